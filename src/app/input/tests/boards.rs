//! Boards, by example and by round trip.

use super::agree::assert_agreement;
use super::forms::assert_refused;
use crate::app::input::{GameReader, Notation, Setting};
use crate::game::{Board, Game, Rules};

const BOARD: &str = "XXO/XO./O..";

/// Each board in `text`, reachable or not, as its rows. A game of moves is `moves`.
fn read_with(text: &str, setting: Setting) -> Vec<String> {
    let (mut reader, mut boards) =
        (GameReader::new(text.as_bytes(), setting, Notation::Pairs), vec![]);
    while let Some(game) = reader.next().unwrap_or_else(|error| panic!("{text}\n{error}")) {
        boards
            .push(game.board.map_or("moves".into(), |board| board.rows(['X', 'O', '.']).join("/")));
    }
    boards
}

fn read(text: &str) -> Vec<String> {
    read_with(text, Setting::default())
}

const FORMS: [&str; 33] = [
    r#"["XXO","XO ","O  "]"#,
    "board = [\n  'xxo',\n  'xo ',\n  'o  ',\n]",
    "Example 1:\nInput: board = [\"XXO\",\"XO \",\"O  \"]\nOutput: false",
    "board =\n[\"XXO\",\"XO \",\"O  \"]",
    r#"vector<string> board = {"XXO", "XO ", "O  "};"#,
    r#"{"board": ["XXO", "XO.", "O.."]}"#,
    "[['X','X','O'],['X','O',None],['O',None,None]]",
    r#"[["x","x","o"],["x","o",""],["o"," ",null]]"#,
    "[[X, X, O],\n [X, O, EMPTY],\n [O, EMPTY, EMPTY]]",
    "['X','X','O','X','O','-','O','-','-']",
    "board = [[1,1,2],[1,2,0],[2,0,0]]",
    "int[][] board = {\n{1,1,2},\n{1,2,0},\n{2,0,0}};",
    "Board:\n[[1,1,2],[1,2,0],[2,0,0]]",
    "XXOXO.O..",
    "XXO/XO_/O__ # lost",
    "XXO XO- O--",
    "x,x,o,x,o,b,o,b,b",
    "XXO\nXO.\nO..",
    "Board 2:\nX X O\nX O .\nO . .",
    "\"x\";\"x\";\"o\";\nx;o;b;\no;b;b;",
    "x | x | o\n---+---+---\nx | o |  \n---+---+---\no |   |",
    " X | X | O\n-----------\n X | O | -\n-----------\n O | - | -",
    "-------------\n| X | X | O |\n| X | O |   |\n| O |   |   |\n-------------",
    "  +-+-+-+\n  |X|X|O|\n  +-+-+-+\n  |X|O| |\n  +-+-+-+\n  |O| | |\n  +-+-+-+",
    "┌─┬─┬─┐\n│X│X│O│\n├─┼─┼─┤\n│X│O│ │\n├─┼─┼─┤\n│O│ │ │\n└─┴─┴─┘",
    "_X_|_X_|_O_\n_X_|_O_|___\n_O_|___|___",
    "_x_|_x_|_o_\n_x_|_o_|_ _\n o |   |",
    "X_|_X_|_O\nX_|_O_|__\nO |   |",
    " ___ ___ ___\n|_X_|_X_|_O_|\n|_X_|_O_|___|\n|_O_|___|___|",
    " X | X | O\n___|___|___\n X | O |\n___|___|___\n O |   |",
    "   |   |\n X | X | O\n___|___|___\n   |   |\n X | O | -\n___|___|___\n   |   |\n O |   |\n   |   |",
    "```\n|XXO|\n|XO.|\n|O..|\n```",
    "B\n   0   1   2\n0  X   X  [O]\n1  X  [O]  .\n2 [O]  .   .",
];

#[test]
fn every_form_reads_the_same_however_it_is_saved() {
    for form in FORMS {
        let spaced = format!("\n{}\n\n", form.replace('\n', "\n\n"));
        let windows = format!("\u{feff}{}\r\n", form.replace('\n', "\r\n"));
        for text in [form, &spaced, &windows, &format!("My game\n{form}")] {
            assert_eq!(read(text), [BOARD], "{text}");
            assert_agreement(text.as_bytes(), Rules::CLASSIC, Notation::Pairs, &[1]);
        }
    }
}

#[test]
#[ignore = "slow: every pair of forms"]
fn any_form_may_follow_any_other() {
    for (first, second) in FORMS.iter().flat_map(|first| FORMS.map(|second| (first, second))) {
        let text = format!("[[0,0]]\n{first}\n\n{second}\n\n[[1,1]]");
        assert_eq!(read(&text), ["moves", BOARD, BOARD, "moves"], "{text}");
        let text = format!("{first}\n\n{second}");
        assert_eq!(read(&text), [BOARD; 2], "{text}");
    }
    for text in [r#"[["XXO","XO ","O  "], ["XXO","XO ","O  "]]"#, "XXO\nXO.\nO..\nXXOXO.O.."] {
        assert_eq!(read(text), [BOARD; 2], "{text}");
    }
}

#[test]
#[ignore = "slow: 19,683 boards in seven forms"]
fn every_board_reads_back_from_a_line_and_from_its_drawings() {
    let boards = Vec::from_iter(Board::every());
    let rows = |board: &Board| board.rows(['X', 'O', '.']);
    let drawn = |board: &Board| {
        let rows = board.rows(['X', 'O', ' ']).into_iter();
        let rows = rows.map(|row| Vec::from_iter(row.chars().map(String::from)).join(" | "));
        Vec::from_iter(rows).join("\n--+---+--\n") + "\n"
    };
    let dashed = |board: &Board| board.rows(['x', 'o', '-']).join("\n") + "\n";
    let underlined = |board: &Board| draw(board, ["_?_|_?_|_?_"; 3]);
    let open_below = |board: &Board| draw(board, ["_?_|_?_|_?_", "_?_|_?_|_?_", " ? | ? | ? "]);
    let tall = |board: &Board| draw(board, ["   |   |\n ? | ? | ?\n___|___|___"; 3]);
    let expected = Vec::from_iter(boards.iter().map(|board| rows(board).join("/")));
    let forms: [&dyn Fn(&Board) -> String; 7] = [
        &|board| rows(board).concat(),
        &Board::to_string,
        &drawn,
        &dashed,
        &underlined,
        &open_below,
        &tall,
    ];
    for form in forms {
        assert!(read(&Vec::from_iter(boards.iter().map(form)).join("\n")) == expected);
    }
}

/// `board` with each row drawn by its pattern. An empty cell repeats what stands before its `?`.
fn draw(board: &Board, patterns: [&str; 3]) -> String {
    let mut drawing = String::new();
    for (row, pattern) in board.rows(['X', 'O', '.']).iter().zip(patterns) {
        let mut marks = row.chars();
        for c in pattern.chars() {
            let c = if c == '?' { marks.next().unwrap() } else { c };
            drawing.push(if c == '.' { drawing.chars().last().unwrap() } else { c });
        }
        drawing.push('\n');
    }
    drawing
}

#[test]
fn underscores_between_bars_are_a_drawing_unless_each_line_is_a_board() {
    let texts: [(&str, &[&str]); 12] = [
        ("___|___|___\n___|_X_|___\n___|___|___", &[".../.X./..."]),
        ("___|___|___\n___|___|___\n   | X |", &[".../.../.X."]),
        ("___|___|___\n___|___|___\n___|___|___", &[".../.../..."]),
        ("X__|O__|___\n___|X__|___\n___|___|___", &["XO./.X./..."]),
        ("_X_|_O_|___\n---+---+---\n___|_X_|___\n---+---+---\n___|___|___", &["XO./.X./..."]),
        ("___|___|___\n X |   |\n___|___|___\n   | O |\n___|___|___\n   |   |", &["X../.O./..."]),
        ("_X_|_O_|___\n___|_X_|___\n\n___|___|___", &["XO./.X./..."]),
        (" | |\nX| |\n__|_|__\n | |\n | |\n__|_|__\n | |\n\n | |O", &["X../.../..O"]),
        ("_X_|_O_|___", &[".X./.O./..."]),
        ("X__|___|___\nX__|_O_|___", &["X../.../...", "X../.O./..."]),
        ("___|_X_|___\n_O_|_X_|___\nXO_|_X_|___", &[".../.X./...", ".O./.X./...", "XO./.X./..."]),
        ("X__|___|___\n_X_|___|___\n___|_X_|___", &["X../.../...", ".X./.../...", ".../.X./..."]),
    ];
    for (text, boards) in texts {
        assert_eq!(read(text), boards, "{text}");
    }
}

#[test]
fn a_board_gives_its_own_size() {
    for (text, board) in [
        ("X...\n.O..\n....\n...X", "X.../.O../..../...X"),
        ("X O\n X \n  O", "X.O/.X./..O"),
        ("X....O.........X", "X.../.O../..../...X"),
        ("X...\n.O..\n....", "X.../.O../...."),
        ("X..\n.O.\n...\n...", "X../.O./.../..."),
        (r#"["XXX XXX","OO OO O"]"#, "XXX.XXX/OO.OO.O"),
        ("   0   1\n0 (X)  .", "X."),
    ] {
        assert_eq!(read(text), [board], "{text}");
    }
    for (rows, cols) in [(1, 1), (12, 1), (9, 9), (2, 1024)] {
        let game = Game::from_moves(Rules::new(rows, cols, 1).unwrap(), &[[0, 0].into()]).unwrap();
        let rows = Board::from(&game).rows(['X', 'O', '.']);
        assert_eq!(read(&format!("A\n{game}\n")), [rows.join("/")]);
    }
}

#[test]
fn a_chosen_size_settles_what_is_ambiguous() {
    let sized =
        |text: &str, rows, cols| read_with(text, Setting { size: Some((rows, cols)), k: None });
    assert_eq!(sized("XXO\nXO.\nO..\nXXO\nXO.\nO..", 3, 3), [BOARD; 2]);
    assert_eq!(sized("XO.\n...", 2, 3), ["XO./..."]);
    assert_eq!(sized("XO....\nX.....", 2, 3), ["XO./...", "X../..."]);
    assert_eq!(sized(&"_X_|_X_|_O_\n_X_|_O_|___\n_O_|___|___\n".repeat(2), 3, 3), [BOARD; 2]);
    assert_eq!(sized("_X_|_O_|___\n___|___|___", 2, 3), ["XO./..."]);
    let empty = ".........\n".repeat(9);
    assert_eq!([sized(&empty, 3, 3).len(), sized(&empty, 9, 9).len()], [9, 1]);
    // X is nine marks ahead, so these are not the rows of one board.
    assert_eq!(read(&"X........\n".repeat(9)).len(), 9);
}

#[test]
fn what_can_be_a_title_is_one_above_moves() {
    for title in
        ["XOXO", "XXOXO.O..", "OXO\nXOX\nOXO", "Board:", "board =", "-----", "Bob\nA title"]
    {
        for game in
            ["[[0,0]]", "[\n[\n0,\n0]]", "[]", "+0 1\n1 1", "row,col\n0,0", "Input: [[0,0]]"]
        {
            assert_eq!(read(&format!("{title}\n\n{game}")), ["moves"], "{title}\n{game}");
        }
    }
    assert_eq!(read("gameBoard = [[0,0],[1,1]]"), ["moves"]);
    assert_eq!(read("Input: XXOXO.O..\n[[0,0]]"), [BOARD, "moves"]);
    assert_eq!(read("XXO\nXO.\nO..\n[[0,0]]"), [BOARD, "moves"]);
}

#[test]
fn a_damaged_or_ambiguous_board_is_refused_with_the_place() {
    assert_refused(
        Notation::Pairs,
        &[
            ("XXO\nXO\nO..", (2, 1), "has 2 cells, but the board has 3 columns"),
            ("XXO\nXO.\nO..\nX", (4, 1), "has 1 cell"),
            ("XXO/XO../O..", (1, 5), "has 4 cells"),
            (r#"["XXO","XO","O  "]"#, (1, 8), "has 2 cells"),
            ("[['X','O'],['X']]", (1, 12), "has 1 cell"),
            ("   0   1   2\n0  X   .", (2, 4), "has 2 cells"),
            ("XQO\nXO.\nO..", (1, 2), "`Q` is not a mark"),
            ("XXO\nQ?!\nO..", (2, 1), "`Q` is not a mark"),
            ("XXOX0.O..", (1, 5), "`0` is not a mark"),
            ("x | é | o", (1, 5), "`é` is not a mark"),
            ("x,x,o,x,o,b,o,b,b,won", (1, 19), "`won` is not a mark"),
            (r#"["XXO","X? ","O  "]"#, (1, 10), "`?` is not a mark"),
            ("board = [[1,1,2],[1,3,0],[2,0,0]]", (1, 21), "`3` is not a mark"),
            ("[[0,0,1],[1,1,2],[0,1,1]]", (1, 2), "has three"),
            ("_X_|_O_|___\n___|_Q_|___\n___|___|___", (2, 6), "`Q` is not a mark"),
            ("_X_|_O_|___\n___|_X_\n___|___|___", (2, 1), "has 2 cells"),
            ("_X_|_O_|___\n___|_X_|___", (1, 1), "one board of 2x3"),
            ("XXOXO.O.", (1, 1), "no square board has 8 cells"),
            ("XOXO OXOX", (1, 1), "one board of 2x4"),
            ("XO \n   \n X \n\nO  ", (1, 1), "is a blank line a row"),
            ("XXO\nXO.", (1, 1), "one board of 2x3"),
            ("board = [[0,0],[1,1],[2,2]]", (1, 9), "one board of 3x2"),
            ("XXO\nXO.\nO..\nXXO\nXO.\nO..", (1, 1), "one board of 6x3"),
            ("X|X|O\n-|-|-\nX|O|.\n-|-|-\nO|.|.", (1, 1), "one board of 5x3"),
            ("| | | |\n|--|--|--|\n|X|X|O|\n|X|O| |\n|O| | |", (1, 1), "one board of 4x3"),
            ("X...\n....\n\n....", (1, 1), "one board of 3x4"),
            (&"X...............\n".repeat(2), (1, 1), "one board of 2x16"),
            (&".........\n".repeat(9), (1, 1), "or one of 9x9"),
            (&"....\n".repeat(1025), (1025, 1), "must be 1 to 1024"),
            (r#"{"board": ["X"], "moves": []}"#, (1, 11), "one board of 1x1"),
            (r#"{"board": ["X..","...","..."], "moves": []}"#, (1, 1), "a size and not marks"),
        ],
    );
}
