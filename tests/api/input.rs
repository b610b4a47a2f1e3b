//! The input forms and their limits, through the program.

use std::fs;

use crate::common::{Ran, run};
use pretty_assertions::assert_eq;
use tictactoe_judge::Case;

const LIMIT: usize = 64 << 20;

fn answered(out: &str) -> Ran {
    Ran { code: 0, out: out.to_owned(), err: String::new() }
}

#[test]
fn a_page_of_examples_is_read_whole() {
    let page = r#"1275. Find Winner on a Tic Tac Toe Game
Easy
Two players share a 3 x 3 grid, and moves[i] = [rowi, coli] is turn i.

Example 1:

Input: moves = [[0,0],[2,0],[1,1],[2,1],[2,2]]
Output: "A"
Explanation: A holds (0,0), (1,1) and (2,2) after 5 moves.
"X  "    "X  "
"   " -> " X "
Example 2:

Input: moves = [[0,0],[1,1],[0,1],[0,2],[1,0],[2,0]]
Output: "B"

Constraints:

1 <= moves.length <= 9
0 <= rowi, coli <= 2
"#;
    assert_eq!(run(&[], page), answered("A\nB\n"));
}

#[test]
fn the_two_lists_of_348_print_what_each_call_returns() {
    let example = r#"Input
["TicTacToe", "move", "move", "move", "move"]
[[3], [0, 0, 1], [1, 1, 2], [0, 1, 1], [0, 2, 1]]
Output
[null, 0, 0, 0, 1]

Explanation
TicTacToe ticTacToe = new TicTacToe(3);
ticTacToe.move(0, 0, 1); // return 0
|X| | |

["TicTacToe","move","move"]
[[2],[0,1,2],[1,0,2]]
["TicTacToe"]
[[100]]"#;
    assert_eq!(run(&[], example), answered("[null,0,0,0,1]\n[null,0,2]\n[null]\n"));
}

#[test]
fn an_illegal_call_of_348_is_invalid() {
    let games = [
        ("[1,1,2],[0,0,1]", "occupied"),
        ("[1,1,2],[2,0,1]", "out_of_bounds"),
        ("[0,1,1],[1,1,2]", "game_over"),
    ];
    for (moves, kind) in games {
        let ran = run(&[], format!(r#"["TicTacToe","move","move","move"] [[2],[0,0,1],{moves}]"#));
        assert_eq!((ran.code, &*ran.out), (1, "Invalid\n"));
        assert!(ran.err.contains("move 3") && ran.err.contains(kind), "{ran:?}");
    }
}

#[test]
fn blocks_of_bare_pairs_are_one_game_with_a_note_if_they_look_like_several() {
    for (text, verdict, second_block) in [
        ("0 0\n1 1\n\n0 1\n2 2\n0 2\n", "A\n", 4),
        ("0,0\n1,0\n0,1\n1,1\n0,2\n\n\n2,2\n", "Invalid\n", 8),
        ("row;col\n0;0\n1;1\n;\n0;0\n2;2\n", "Invalid\n", 5),
        ("player,row,col\nX,0,0\nO,1,1\n\nX,0,1\nO,0,2\n", "Pending\n", 5),
    ] {
        let note = format!("line {second_block}: these moves are read as more of the game");
        let ran = run(&[], text);
        assert!(ran.out == verdict && ran.err.contains(&note), "{ran:?}");
        assert!(run(&["solve"], text).err.contains(&note), "{text}");
    }
    for one_game in [
        "0 0\n\n1 1\n\n0 1\n\n2 2\n",
        "0 0\n1 1\n0 1\n\n2 2\n",
        "4\n0 0\n1 1\n\n0 1\n2 2\n",
        "move,row,col\n1,0,0\n2,1,1\n\n3,0,1\n4,2,2\n",
        "[[0,0],\n[1,1],\n\n[0,1],\n[2,2]]",
    ] {
        assert_eq!(run(&[], one_game), answered("Pending\n"), "{one_game}");
    }
}

#[test]
fn squares_count_from_1_in_reading_order() {
    assert_eq!(run(&["--squares"], "1 7 5 8 9"), answered("A\n"));
    let ran = run(&["--squares", "--board", "2x4", "--json"], "[4,1,8]");
    assert_eq!(ran.out, "{\"verdict\":\"A\",\"line\":[[0,3],[1,3]]}\n");
    for square in ["0", "10", "-1", "4294967297"] {
        let ran = run(&["--squares"], format!("5 {square}"));
        assert_eq!((ran.code, &*ran.out), (1, "Invalid\n"));
        assert!(
            ran.err.contains(&format!("square {square},")) && ran.err.contains("1 to 9"),
            "{ran:?}"
        );
    }
}

#[test]
fn vast_numbers_are_off_the_board_and_are_not_misquoted() {
    let beyond = "<20 digits or more>";
    let numbers = [
        ("256", "256"),
        ("4294967296", "4294967296"),
        ("-4294967295", "-4294967295"),
        ("18446744073709551616", beyond),
        (&"9".repeat(999), beyond),
    ];
    for (number, quote) in numbers {
        let ran = run(&[], format!("[]\n[[1,{number}]]\n"));
        let err = format!(
            "line 2: move 1, [1,{quote}], is illegal: the cell is off the board (out_of_bounds)\n"
        );
        assert_eq!(ran, Ran { code: 1, out: "Pending\nInvalid\n".to_owned(), err });
    }
}

#[test]
fn only_a_game_that_would_be_legal_counted_from_1_says_so() {
    for (moves, says) in
        [("[[1,1],[3,3]]", true), ("[[0,1],[3,3]]", false), ("[[3,3],[3,3]]", false)]
    {
        let ran = run(&[], moves);
        assert_eq!((ran.code, ran.err.contains("counted from 1")), (1, says), "{ran:?}");
    }
}

#[test]
fn a_case_file_opens_however_windows_saved_it() {
    let text = "\u{feff}{\r\n\"board\": {\"rows\": 1, \"cols\": 4},\r\n\"moves\": [[0,3]], \"expected\": \"A\"}\r\n";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ONE.JSON");
    for bytes in [text.into(), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))] {
        fs::write(&file, bytes).unwrap();
        assert_eq!(run(&[file.to_str().unwrap()], ""), answered("A\n"));
        assert_eq!(Case::load(&Case::files(folder.path()).unwrap()[0]).unwrap()[0].dispute(), None);
    }
}

#[test]
fn a_case_file_gets_the_verdict_of_its_moves() {
    let folders = ["cases/examples", "cases/boards", "cases/illegal"];
    let files = folders.iter().flat_map(|folder| Case::files(folder.as_ref()).unwrap());
    // A file that is wrong is for the tests of the cases to report.
    let (files, cases): (Vec<_>, Vec<_>) =
        files.filter_map(|file| Case::load(&file).ok().map(|cases| (file, cases))).unzip();
    let words = cases.iter().flatten().map(|case| {
        let right = case.dispute().unwrap_or(case.expected).to_string();
        right.split(' ').next().unwrap().to_owned() + "\n"
    });
    let paths = Vec::from_iter(files.iter().map(|file| file.to_str().unwrap()));
    assert_eq!(run(&paths, "").out, String::from_iter(words));
}

#[test]
#[ignore = "slow: 128 MiB of input"]
fn a_game_may_take_64_mib_and_no_more() {
    let game = |len: usize| format!("[#{}\n]", "x".repeat(len - 4));
    let ran = run(&[], format!("[]\n{}\n{}", game(LIMIT), game(LIMIT + 1)));
    assert_eq!((ran.code, &*ran.out), (2, "Pending\nPending\n"));
    assert!(ran.err.contains("line 4, column 1") && ran.err.contains("64 MiB"), "{ran:?}");
}

#[test]
#[ignore = "slow: 96 MiB of input"]
fn the_limit_is_for_a_game_and_not_for_a_list_of_games() {
    let game = format!("[#{}\n],", "x".repeat(LIMIT / 2));
    assert_eq!(run(&[], format!("[{}]", game.repeat(3))), answered(&"Pending\n".repeat(3)));
}

#[test]
#[ignore = "slow: a million moves"]
fn the_largest_board_can_be_filled_and_one_more_move_is_too_many() {
    // Columns alternate between the players, but for a swap on the second row that breaks each line.
    let square =
        |index: usize| (if index / 1024 == 1 { index ^ 1 } else { index } + 1).to_string() + " ";
    let full = String::from_iter((0..1 << 20).map(square));
    let args = ["--board", "1024", "--squares", "--json"];
    assert_eq!(run(&args, full.clone()), answered("{\"verdict\":\"Draw\"}\n"));
    assert_eq!(
        run(&args, full + "1 2 3").json()[0]["error"],
        serde_json::json!({"kind": "game_over", "move": 1_048_577})
    );
}

#[test]
fn a_board_has_the_verdict_of_a_game_that_reaches_it() {
    let boards = "XXX/OO./...\nXX./OOO/X..\nXOX/XOO/OXX\n.../.X./...\n";
    assert_eq!(run(&[], boards), answered("A\nB\nDraw\nPending\n"));
    assert_eq!(run(&["solve"], boards), answered("A\nB\nDraw\nDraw\n"));
}

#[test]
fn a_drawing_of_underscores_and_bars_is_one_board() {
    assert_eq!(run(&[], "_O_|_X_|___\n_O_|_X_|___\n___|_X_|___\n"), answered("A\n"));
}

#[test]
fn an_unreachable_board_is_invalid_and_says_why() {
    for (board, why) in [
        ("O../.../...", "O has more marks"),
        ("XX./.../...", "X is ahead"),
        ("XXX/OOO/...", "both X and O have a line"),
        ("XXX/OO./O..", "play went on after X had won"),
    ] {
        for command in ["verdict", "solve", "analyze"] {
            let ran = run(&[command], format!("\n{board}"));
            assert_eq!((ran.code, &*ran.out), (1, "Invalid\n"));
            assert!(ran.err.starts_with("line 2: ") && ran.err.contains(why), "{ran:?}");
        }
        let error = &run(&["--json"], board).json()[0]["error"];
        assert_eq!(error["kind"], "unreachable");
        assert!(error["message"].as_str().unwrap().contains(why));
    }
}

#[test]
fn a_larger_board_takes_k_which_moves_on_3x3_cannot() {
    let board = "XXXX.\nOOO..\n.....\n.....\n.....\n";
    assert_eq!(run(&[], board), answered("Pending\n"));
    assert_eq!(run(&["-k", "4"], board), answered("A\n"));
    for input in ["[[0,0]]", "X../.../..."] {
        let ran = run(&["-k", "4"], input);
        assert!(ran.code == 2 && ran.err.contains("k must be 1 to 3"), "{ran:?}");
    }
}

#[test]
fn what_show_draws_reads_back_with_no_last_move() {
    let shown = run(&["--show"], "[[0,0],[1,1]]\n[[0,0],[2,0],[1,1],[2,1],[2,2]]").out;
    assert!(shown.contains("(O)"));
    assert_eq!(run(&["--show"], shown.clone()), answered(&shown.replace("(O)", " O ")));
}

#[test]
fn sizes_may_alternate_in_one_input() {
    let large = r#"{"board":{"rows":1024,"cols":1024,"k":2},"moves":[[0,0],[1023,0],[0,1]]}"#;
    let input = format!("{large}\n[[0,1],[0,0],[2,2]]\n").repeat(3);
    assert_eq!(run(&[], input), answered(&"A\nPending\n".repeat(3)));
}

#[test]
fn a_case_saved_from_a_board_says_that_its_order_is_made_up() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    let add = |name, board| run(&["case", "add", name, "--dir", dir, "--note", "Mine."], board);
    assert_eq!(add("won", "XXX/OO./...").code, 0);
    let file = folder.path().join("won.json");
    let case = Case::load(&file).unwrap().remove(0);
    assert_eq!((case.moves.len(), case.expected.to_string()), (5, "A".into()));
    assert!(case.note.unwrap().starts_with("Mine. The order of the moves is made up"));
    assert_eq!(run(&["analyze", file.to_str().unwrap()], ""), run(&["analyze"], "XXX/OO./..."));

    let refused = add("never", "XXX/OOO/...");
    assert!(refused.code == 1 && refused.err.contains("both X and O"), "{refused:?}");
    assert!(!folder.path().join("never.json").exists());
}
