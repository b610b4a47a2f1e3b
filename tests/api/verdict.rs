//! `ttt verdict`, as a user or another program runs it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::common::{Ran, run};
use pretty_assertions::assert_eq;
use tictactoe_judge::{Move, Rules, SOLUTIONS};

const A_WINS: &str = "[[0,0],[2,0],[1,1],[2,1],[2,2]]";

/// The three examples of LeetCode 1275, and an unfinished game.
const GAMES: &str = "[[0,0],[2,0],[1,1],[2,1],[2,2]]
[[0,0],[1,1],[0,1],[0,2],[1,0],[2,0]]
[[0,0],[1,1],[2,0],[1,0],[1,2],[2,1],[0,1],[0,2],[2,2]]
[[1,1]]
";
const VERDICTS: &str = "A\nB\nDraw\nPending\n";

fn ttt() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ttt"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn assert_refused(ran: Ran, out: &str, words: &str) {
    assert!(ran.code == 2 && ran.out == out && ran.err.contains(words), "{ran:?}");
}

#[test]
fn each_game_gets_a_line_with_or_without_the_command_name() {
    let expected = Ran { code: 0, out: VERDICTS.repeat(3000), err: String::new() };
    assert_eq!(run(&[], GAMES.repeat(3000)), expected);
    assert_eq!(run(&["verdict"], GAMES.repeat(3000)), expected);
    assert_eq!(run(&["--moves", GAMES], "[]").out, VERDICTS);
}

#[test]
fn a_case_that_expects_another_verdict_is_pointed_out() {
    let cases = format!(
        r#"{{"expected": "B", "moves": {A_WINS}}}
        {{"moves": []}}
        {{"moves": [], "expected": "PENDING"}}
        {{"moves": [], "expected": "Invalid"}}"#
    );
    let err = "line 1: the case expects \"B\", but the verdict is A\n\
               line 4: the case expects \"Invalid\", but the verdict is Pending\n";
    let out = "A\nPending\nPending\nPending\n";
    assert_eq!(run(&[], cases), Ran { code: 0, out: out.into(), err: err.into() });
    let illegal = |word| run(&[], format!(r#"{{"moves": [[3, 0]], "expected": "{word}"}}"#)).err;
    assert!(illegal("A").ends_with("expects \"A\", but the verdict is Invalid\n"));
    assert!(!illegal("invalid").contains("expects"));
}

#[test]
fn files_are_read_in_order_and_messages_name_them() {
    let folder = tempfile::tempdir().unwrap();
    let [good, illegal, broken] = [("good", GAMES), ("illegal", "\n[[3,0]]"), ("broken", "[[")]
        .map(|(name, text)| {
            fs::write(folder.path().join(name), text).unwrap();
            folder.path().join(name).display().to_string()
        });
    let ran = run(&[&illegal, "-", &good], A_WINS);
    assert_eq!((ran.code, ran.out), (1, format!("Invalid\nA\n{VERDICTS}")));
    assert!(ran.err.starts_with(&format!("{illegal}: line 2: move 1")), "{}", ran.err);
    assert_refused(
        run(&[&good, &broken, &good], ""),
        VERDICTS,
        &format!("{broken}: line 1, column 3"),
    );
    assert_refused(run(&[&good, "absent.json"], ""), VERDICTS, "cannot read absent.json");
    assert_refused(run(&[folder.path().to_str().unwrap()], ""), "", "directory");
    assert_refused(run(&[&good, "--moves", "[]"], ""), "", "--moves");
}

#[test]
fn an_illegal_game_is_explained_and_later_games_are_judged() {
    let ran = run(
        &[],
        format!(
            "{GAMES}[[0,0],[1,1],[0,0]]\n[[0,0],\n[-1,0]]\n{}\n{A_WINS}",
            A_WINS.replace("]]", "],[9,9]]")
        ),
    );
    let err = "line 5: move 3, [0,0], is illegal: the cell is taken (occupied)\n\
        line 7: move 2, [-1,0], is illegal: the cell is off the board (out_of_bounds); the game starts on line 6\n\
        line 8: move 6, [9,9], is illegal: the game is already over (game_over)\n";
    assert_eq!(
        ran,
        Ran { code: 1, out: format!("{VERDICTS}Invalid\nInvalid\nInvalid\nA\n"), err: err.into() }
    );
}

#[test]
fn unreadable_text_ends_the_run_after_the_verdicts_so_far() {
    assert_refused(run(&[], format!("{GAMES}[[0,x]]\n{GAMES}")), VERDICTS, "line 5, column 5");
    assert_refused(run(&[], " \n"), "", "no game");
}

#[test]
fn json_gives_the_line_the_turn_or_the_fault() {
    let design = r#"["TicTacToe","move"] [[1],[0,0,2]]"#;
    let ran = run(&["--json", "--show"], format!("{GAMES}[[0,0],[1,1],[1,1]]\n{design}"));
    let out = r#"{"verdict":"A","line":[[0,0],[1,1],[2,2]]}
{"verdict":"B","line":[[0,2],[1,1],[2,0]]}
{"verdict":"Draw"}
{"verdict":"Pending","to_move":"B"}
{"verdict":"Invalid","error":{"kind":"occupied","move":3}}
{"verdict":"B","line":[[0,0]],"returns":[null,2]}
"#;
    assert_eq!((ran.code, &*ran.out), (1, out));
    assert!(ran.err.contains("2  O   O  [X]"), "{ran:?}");
}

#[test]
fn show_draws_the_winning_line_or_the_position_before_an_illegal_move() {
    let out = "A\n   0   1   2\n0 [X]  .   .\n1  .  [X]  .\n2  O   O  [X]\n\n\
               Invalid\n   0   1   2\n0  .   .   .\n1  .  (X)  .\n2  .   .   .\n\n";
    assert_eq!(run(&["--show"], format!("{A_WINS}\n[[1,1],[3,3]]")).out, out);
}

#[test]
fn the_flags_set_the_board_unless_a_case_has_its_own() {
    let own = format!(r#"{{"moves": {A_WINS}, "board": {{"rows": 3, "cols": 3}}}}"#);
    let games = format!("{A_WINS}\n{own}\n{A_WINS}\n{{\"moves\": {A_WINS}}}");
    assert_eq!(run(&["--board", "4"], games.clone()).out, "Pending\nA\nPending\nPending\n");
    assert_eq!(run(&["--board", "4x5", "-k", "3"], games).out, "A\nA\nA\nA\n");
    assert_refused(run(&["-k", "4"], "[]"), "", "k must be 1 to 3");
}

#[test]
fn a_solution_judges_the_legal_games_of_boards_that_it_supports() {
    for solution in SOLUTIONS {
        let ran = run(&["--solution", solution.name()], format!("[[7,7]]\n{GAMES}"));
        // A solution that is wrong is for the tests of the cases to report.
        let judge = solution.judge(Rules::CLASSIC).unwrap();
        let games = GAMES.lines().map(|game| serde_json::from_str::<Vec<Move>>(game).unwrap());
        let verdicts = String::from_iter(games.map(|moves| format!("{}\n", judge.verdict(&moves))));
        assert_eq!((ran.code, ran.out), (1, format!("Invalid\n{verdicts}")));
    }
    assert_refused(
        run(&["--solution", "counter", "--board", "3x4"], GAMES),
        "",
        "does not support 3x4",
    );
    assert_refused(run(&["--solution", "magic"], GAMES), "", "bitmask");
    let design = |player| format!(r#"["TicTacToe","move"] [[1],[0,0,{player}]]"#);
    assert_refused(
        run(&["--solution", "naive"], design(1) + &design(2)),
        "[null,1]\n",
        "out of turn",
    );
}

#[test]
fn each_game_is_answered_as_soon_as_its_line_arrives() {
    let mut child = ttt().spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (send, answers) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| send.send(line.unwrap()))
    });
    let talk = [
        ("[]\n", "Pending"),
        (&format!("{A_WINS}\n"), "A"),
        ("[[0,0],[0,0]]\r", "Invalid"),
        ("\n{\"moves\": []}\n[[0,", "Pending"),
        ("0]]\n", "Pending"),
        ("Input: moves = [(1, 1)]\n", "Pending"),
    ];
    for (text, answer) in talk {
        input.write_all(text.as_bytes()).unwrap();
        assert_eq!(answers.recv_timeout(Duration::from_secs(30)).as_deref(), Ok(answer));
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_while_input_is_still_open() {
    let mut child = ttt().spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    while input.write_all(GAMES.as_bytes()).is_ok() {}
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!((ran.code, &*ran.err), (0, ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_exit_code_2() {
    for moves in [A_WINS, "[[3,3]]", "0 0"] {
        let full = fs::File::create("/dev/full").unwrap();
        let ran = ttt().args(["--moves", moves]).stdout(full).output().unwrap().into();
        assert_refused(ran, "", "cannot write the output");
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_is_told_how_to_give_input() {
    use rustix::pty::{self, OpenptFlags};

    let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&keyboard).and_then(|()| pty::unlockpt(&keyboard)).unwrap();
    let terminal = fs::File::open(pty::ptsname(&keyboard, []).unwrap().to_str().unwrap()).unwrap();
    let mut keyboard = fs::File::from(keyboard);
    write!(keyboard, "{A_WINS}\n\x04").unwrap();
    let ran = Ran::from(ttt().stdin(terminal).output().unwrap());
    assert!(ran.code == 0 && ran.out == "A\n" && ran.err.contains("Ctrl-D"), "{ran:?}");
}
