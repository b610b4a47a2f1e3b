//! What is read, and what is refused, by example.

use super::{Notation, Rules};
use crate::support::decode::decode;

const GAME: &str = "[[0,1],[2,0]]";

fn read(text: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    super::read(text, Rules::CLASSIC, Notation::Pairs)
}

fn assert_one_game(texts: &[&str]) {
    for text in texts {
        assert_eq!(read(text), Ok(vec![GAME.to_owned()]), "{text}");
    }
}

/// Asserts that each text is refused at a line and column, with some words in the message.
pub fn assert_refused(notation: Notation, table: &[(&str, (u32, u32), &str)]) {
    for (text, (line, column), words) in table {
        let error = super::read(text, Rules::CLASSIC, notation).expect_err(text);
        let placed = error.starts_with(&format!("line {line}, column {column}: "));
        assert!(placed && error.contains(words), "{text}\n{error}");
    }
}

#[test]
fn literals_are_read_as_programs_write_them() {
    assert_one_game(&[
        "((0, 1), (2, 0))",
        "[[0, 1,], # first\n [+2, -0], // second\n],",
        "\"[[0,1],[2,0]]\"",
        "```json\n[[0,1],[2,0]]\n```",
        "vector<vector<int>> moves = {{0, 1}, {2, 0}};",
        "int[][] game2 = {\n{0, 1},\n{2, 0}\n};",
        "moves =\n[[0,1],[2,0]]",
        "moves: List[List[int]] = [[0,1],[2,0]]",
        "vector<vector<int>> game = { // two moves\n{0,1},{2,0}}; // so far",
        "{'moves': [(0, 1), (2, 0)]}",
        r##"{"name": null, "note": "[[1,1]] \"#\\", "moves": [[0,1],[2,0]], "expected": "unused"}"##,
        r#"["TicTacToe","move","move"], [[3],[0,1,2],[2,0,2]]"#,
        "n = 3, [[0,1,2],[2,0,1]]",
    ]);
}

#[test]
fn tables_are_read_as_people_and_spreadsheets_write_them() {
    assert_one_game(&[
        "0 1, 2 0",
        "0, 1; 2, 0;",
        "0,1 2\t0",
        "Moves: 0,1 2,0",
        "2\n0 1 2 0",
        "sep=;\nFinal 1 2;;\n2024-05-01;;\n;;\n\"Row\";\"Column\";\n\"0\";\"1\";\n\"\";\"\"\n2;0;\n;;",
        ",Col index,Row index\n,1,0\n,0,2",
        "colIndex,rowIndex\n1,0\n0,2",
        "ColumnNumber,RowNumber // swapped\n1,0\n0,2",
        "2,\nc,r\n1,0\n0,2",
        "col,row\n2\n1,0\n0,2",
        "x,y\nrow,col\n0,1\n2,0",
    ]);
    assert_eq!(read(b"Z\xfcge 1\n0 1\n2 0"), Ok(vec![GAME.to_owned()]));
}

#[test]
fn a_wider_table_is_read_by_the_names_of_its_columns() {
    assert_one_game(&[
        "move,row,col\n1,0,1\n2,2,0",
        "Final;;\n\"Col\";\"Move no.\";\"Row\";\n1;0;0;\n;;;\n0;1;2;\nOutput: Pending",
        "player,note,col,row\nX,\"top, middle\",1,0\nO,,0,2",
        ",row,col\n0,0,1\n1,2,0",
        "move\trow\tcol\n1\t0\t1\n2\t2\t0",
        "move row col\n1  0 1\n2  2 0",
        "move,row,col\n0,1\n2,0",
    ]);
    assert_refused(
        Notation::Pairs,
        &[
            ("move,row,col\n1,0,\n2,2,", (2, 1), "the col `` is not"),
            ("move,row,col\n1,x,1\n2,2,0", (2, 1), "the row `x` is not a whole number"),
            ("move,row,col\n1,0,1\n2,0", (3, 1), "the col `` is not"),
            ("move,row,col\n1,0,1\n2,2,0,0", (3, 1), "more cells than the header"),
            ("move,row,col\n2,2,0\n1,0,1", (3, 1), "the move `1` is out of order"),
            ("player,row,col\nO,0,1", (2, 1), "the player `O` is out of order"),
            ("player,row,col\nX,0,1\nX,2,0", (3, 1), "the player `X`"),
            ("game,row,col\n1,0,1\n2,2,0", (3, 1), "the game `2`"),
        ],
    );
}

#[test]
fn digits_in_titles_and_explanations_are_not_moves() {
    let titles = ["1275. Find Winner", "Round 1", "3 in a row", "3x3", "May 1, 2024", "-----"];
    let dated = ["Round: 3,", "Played: 2024-05-01 12:30", "Score: 3-1", "https://example.test/1/2"];
    for title in titles.into_iter().chain(dated) {
        assert_one_game(&[&format!("{title}\n0 1\n2 0"), &format!("{title}\n{GAME}")]);
    }
    // Brackets, a header or a count show where the moves start.
    for game in [GAME, "row,col\n0,1\n2,0", "2\n0 1\n2 0"] {
        assert_one_game(&[&format!("Round 1, 2\n{game}")]);
    }
    let endings = [
        "Output: [[1,1]]",
        "Output\n\n1 1",
        "Explanation: not [[1,1]], nor 1,1.\n1 1\n[[2,2]] is free too.\n\nSo is (0, 0).",
        "Explanation: the free cells are:\n[[0,0],[1,1]]\n[[2,2]]",
        "Explanation\nMoves: 1,1 2,2\n\"X  \" -> \"X  \"\n[[\"X\",\"O\"],[\"O\",\"X\"]]",
        "Constraints:\n\n1 <= moves.length <= 9\nmoves[i].length == 2",
    ];
    for ending in endings {
        assert_one_game(&[&format!("Example 12:\n**Input:** moves = {GAME}\n{ending}")]);
    }
}

#[test]
fn a_game_after_an_example_is_not_lost() {
    let example = format!("Input: moves = {GAME}\nOutput: \"Pending\"\nExplanation: B is done.");
    for text in [
        format!("{example}\n{GAME}"),
        format!("{example}\n\n{GAME} // again"),
        format!("{example}\n\n\"{GAME}\""),
        format!("{example}\n| X |\n\n{GAME}"),
        format!("{example} Thus:\n[[1,1]]\n\n{{\"moves\": {GAME}}}"),
        format!("{example}\nExample 2:\nA title\n0 1\n2 0"),
        format!("{example}\nExample 2: {example}").replace('\n', " "),
        format!("{GAME}\nOutput:\n{GAME}"),
    ] {
        assert_eq!(read(&text), Ok(vec![GAME.to_owned(); 2]), "{text}");
    }
    let squares = "Input: [2,7]\nExplanation: B is done.\n\n[2,7]";
    assert_eq!(
        super::read(squares, Rules::CLASSIC, Notation::Squares),
        Ok(vec![GAME.to_owned(); 2])
    );
}

#[test]
fn empty_games_are_games() {
    for (text, games) in
        [("[]", 1), ("()", 1), ("{};", 1), ("0", 1), ("[[],[]]", 2), ("{{},{}}", 2)]
    {
        assert_eq!(read(text), Ok(vec!["[]".to_owned(); games]), "{text}");
    }
}

#[test]
fn what_is_ambiguous_is_refused() {
    assert_refused(
        Notation::Pairs,
        &[
            ("0,0 1,1\n2,2 0,1", (2, 1), "one game or many"),
            ("0,0\n2,2 0,1", (2, 1), "one game or many"),
            ("0,0 1,1\n2,2", (2, 1), "one game or many"),
            ("1 7 5 8 9", (1, 1), "--squares"),
            ("5", (1, 1), "--squares"),
            ("[1,7]", (1, 1), "--squares"),
            ("0 0\n1\n2 2", (2, 1), "odd count"),
            ("3\n0 0\n1 1", (1, 1), "the count is 3, but the number of pairs under it is 2"),
            ("1\n0 0\n1 1", (1, 1), "the count is 1"),
            ("18446744073709551617\n0 0", (1, 1), "the count is <20 digits or more>"),
            ("[[0,0.5]]", (1, 5), "fraction"),
            ("[[1e0,0]]", (1, 3), "fraction"),
            ("0.5 1\n1 1", (1, 1), "fraction"),
            ("0 1/2", (1, 3), "fraction"),
            ("[[0,0],[1,1,2]]", (1, 8), "has three"),
            ("0,0,1\n1,1,2", (1, 1), "three"),
            ("0,0,1 1,1,2", (1, 1), "three"),
            ("0,0 1,1,2 2", (1, 1), "three"),
            ("row,col\n0,0,1,1", (2, 1), "has 4"),
            ("x,y\n0,1", (1, 1), "which number is the row"),
            ("move,row\n1,0\n2,2", (1, 1), "which number is the row"),
            ("posX,posY\n0,1", (1, 1), "which number is the row"),
            ("X coordinate,Y coordinate\n0,1", (1, 1), "which number is the row"),
            ("row,col\n,1\n0,0", (2, 2), "odd count"),
            ("row,col\n1,\n0,0", (2, 1), "odd count"),
            ("[]\nExplanation: none.\n\nrow,col\n0,0", (4, 1), "part of the explanation"),
            ("col,row,note\n0,1", (1, 1), "which number is the row"),
            ("col,row\n[[0,1]]", (1, 1), "header"),
            ("{}", (1, 1), "an empty game, or a case"),
            ("[]\nExplanation: A holds\n[[0,0]]", (3, 1), "part of the explanation"),
            ("[]\nExplanation: none.\n\n0 0", (4, 1), "part of the explanation"),
        ],
    );
    assert_refused(
        Notation::Squares,
        &[
            ("1 2\n3 4", (2, 1), "one game or many"),
            ("[[1,1],[2,2]]", (1, 2), "--squares was given"),
        ],
    );
}

#[test]
fn a_damaged_move_is_never_skipped_as_a_title_or_a_comment() {
    assert_refused(
        Notation::Pairs,
        &[
            ("O,0\n1,1", (1, 1), "not a game"),
            ("0,zero\n1,1", (1, 3), "expected a number"),
            ("0,0 first\n1,1", (1, 5), "expected a number"),
            ("NaN,0\n1,1", (1, 1), "not a game"),
            ("0x0 0x1\n1 1", (1, 2), "found `x`"),
            ("#DIV/0!,0\n1,1", (1, 1), "not a game"),
            ("0,0\n#N/A,1", (2, 1), "not a game"),
            ("row,col\nabout 0,0\n1,1", (2, 1), "not a game"),
            ("about 0,0\n1,1", (1, 1), "a title, or a move"),
            ("Final\nX takes (2, 2) first\n\n1 1", (2, 1), "a title, or a move"),
            ("\"approx.0\";\"0\"\n1;1", (1, 2), "a title, or a move"),
            ("0 0\nl 1\n2 2", (2, 1), "not a game"),
            ("0-1", (1, 2), "found `-`"),
            ("Game 1: 0,0\n1,1", (1, 1), "not a game"),
            ("Game 1: (0,0) (2,0)\n1,1", (1, 1), "not a game"),
            ("Game 1,0,0\n1,1", (1, 1), "not a game"),
            ("first move 0,0\n1,1", (1, 1), "not a game"),
            ("let moves = vec![vec![0,0]];\n[[1,1]]", (1, 1), "not a game"),
            ("first [[0,0]]\n[[1,1]]", (1, 1), "not a game"),
            ("n = 4, moves = [[0,0]]", (1, 1), "not a game"),
            ("Input: lost\nInput: [[0,0]]", (1, 8), "not a game"),
            ("[]\nInput: moves =", (2, 1), "not a game"),
            ("[]\nsome words\n[]", (2, 1), "not a game"),
            ("[[0,0]] 1 1", (1, 9), "the end of the line"),
        ],
    );
}

#[test]
fn broken_lists_are_refused() {
    assert_refused(
        Notation::Pairs,
        &[
            ("", (1, 1), "no game"),
            ("# nothing\n", (2, 1), "no game"),
            ("row,col\n", (1, 1), "no game"),
            ("[[0,0],[1,1]\n\n", (1, 13), "ends inside a game"),
            ("[[0,0]\n[[1,1]]", (2, 1), "expected `,` or `]`"),
            ("[[0,0)]", (1, 6), "found `)`"),
            ("[[0,0],,[1,1]]", (1, 8), "found `,`"),
            ("[[0,0],[]]", (1, 8), "has none"),
            ("[[\"0\",\"0\"]]", (1, 3), "without quotes"),
            ("[[[[0,0]]]]", (1, 4), "nest deeper"),
            (&"[".repeat(17), (1, 17), "limit of 16"),
            (&"words\n".repeat(6000), (5002, 1), "limit of 5,000 lines"),
            ("[\0[\0", (1, 2), "UTF-16"),
        ],
    );
}

#[test]
fn broken_cases_and_calls_are_refused() {
    assert_refused(
        Notation::Pairs,
        &[
            (r#"{"moves": [], "bord": 3}"#, (1, 15), "unknown field `bord`"),
            (r#"{"moves": [], "moves": []}"#, (1, 15), "duplicate field `moves`"),
            (r#"{"expected": "A"}"#, (1, 1), "missing field `moves`"),
            (r#"{"board": {"rows": 3}}"#, (1, 11), "missing field `cols`"),
            (r#"{"board": {"rows": 3, "cols": 3, "k": 4}}"#, (1, 11), "k must be 1 to 3"),
            (r#"{"board": {"rows": 4294967299}}"#, (1, 20), "4294967299 is out of range"),
            (r#"{"error": {"kind": "taken"}}"#, (1, 11), "`taken`"),
            (r#"{"note": "\x"}"#, (1, 10), "escape"),
            (r#"{"note": "open"#, (1, 15), "closing quote"),
            (r#"["TicTacToe","undo"] [[3],[]]"#, (1, 14), "expected \"move\""),
            (r#"["TicTacToe","move"]"#, (1, 21), "list of arguments"),
            (r#"["TicTacToe","move"] [[3]]"#, (1, 22), "2 calls, but this has 1 list"),
            (r#"["TicTacToe","move"] [[3],[0,0]]"#, (1, 27), "not 2 numbers"),
            (r#"["TicTacToe","move"] [[3],[0,0,3]]"#, (1, 27), "1 or 2, not 3"),
            (r#"["TicTacToe"] [[0]]"#, (1, 16), "n must be 1 to 1024"),
        ],
    );
}

#[test]
fn an_error_shows_the_line_a_caret_and_a_hint() {
    let error = "line 2, column 8: expected a number, found `\\u{1b}`\n  \
                 [\u{a0} [0, \\u{1b}]]\n         ^\n\
                 hint: write a game as [[0,0],[1,1]], or as bare pairs: 0,0 1,1";
    assert_eq!(read("[]\r\n[\u{a0}\t[0, \x1b]]\r\n"), Err(error.to_owned()));

    let side = "[0,0],".repeat(10);
    let error = read(format!("[{0}x{0}", side.repeat(9000))).unwrap_err();
    assert!(error.starts_with("line 1, column 540002: "), "{error}");
    assert!(error.contains(&format!("\n  ...{side}x{}...\n{:65}^\n", &side[..59], "")), "{error}");
}

#[test]
fn a_whole_file_is_decoded_whatever_it_holds() {
    assert_eq!(decode(b"\xfe\xff\0a\0\r\0\n\xd8\x3d\xde\x00\0\r"), "a\n😀\n");
    assert_eq!(decode(b"\xef\xbb\xbfa\r\n\xc3\xa9\xe9"), "a\né\u{fffd}");
    assert_eq!(decode(b"\xff\xfea\0\x00\xdcc\0"), "a\u{fffd}c");
    assert_eq!([&b""[..], b"a", b"\xff\xfe"].map(decode), ["", "a", ""]);
}
