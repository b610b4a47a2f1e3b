//! After a failure: the command that repeats it, one input alone, and a build for a debugger.

use std::process::Command;

use pretty_assertions::assert_eq;
use serde_json::json;

use super::support::{Desk, GAMES, assert_says, fixture, names_in, slow_trials, trials};
use crate::common::Ran;

pub fn trials() -> Vec<libtest_mimic::Trial> {
    let mut trials = trials![&["python3"];
        one_input_shows_the_prints_of_a_right_answer_too,
        an_input_that_the_problem_cannot_have_is_refused,
        player_2_may_start_a_game_of_348_and_win_it,
        a_348_counterexample_is_saved_as_a_case,
    ];
    trials.extend(slow_trials![&["python3"];
        a_failing_report_ends_with_a_command_that_repeats_it,
        a_function_of_any_name_can_be_chosen,
        the_pdb_command_stops_in_a_function_and_in_a_whole_program,
    ]);
    trials.extend(slow_trials![&["gcc", "gdb"]; the_gdb_command_stops_in_the_users_file]);
    trials.extend(slow_trials![&["gcc"];
        a_debug_build_is_kept_with_a_command_that_runs_it,
    ]);
    trials.extend(slow_trials![&["javac", "java"];
        a_typo_that_hides_the_function_is_a_compile_error,
    ]);
    trials
}

/// Runs the last line of `report` in a shell.
fn run_last_line(desk: &Desk, report: &str) -> Ran {
    let line = report.lines().last().unwrap().trim_start_matches("Run it again: ");
    let script = format!("ttt() {{ '{}' \"$@\"; }}; {line}", env!("CARGO_BIN_EXE_ttt"));
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).current_dir(desk.folder.path()).env("TTT_FAULT", "lax");
    shell.env("TTT_CACHE_DIR", desk.path("cache")).output().unwrap().into()
}

fn a_failing_report_ends_with_a_command_that_repeats_it() {
    let starts_with_2 = fixture("python", "348").replace(
        "size = self.n",
        "if sum(self.counts.values()) + 2 == player: return 2\n        size = self.n",
    );
    for (code, flags, shown) in [
        (fixture("python", "794"), &[][..], "--moves '[\"XXX\",\"OO \",\"O  \"]'"),
        (starts_with_2, &["--cases", GAMES], "--moves 'n = 3, [[1,1,2]]'"),
        (fixture("python", "state_in_the_class"), &["--cases", GAMES], "--cases"),
    ] {
        let name = "it's $(odd).py";
        let desk = Desk::with(name, code);
        let first = desk.run(desk.command(&[name]).args(flags).env("TTT_FAULT", "lax"));
        let again = run_last_line(&desk, &first.out);
        assert!(first.out.lines().last().unwrap().contains(shown), "{first:?}");
        assert_eq!(
            (again.code, again.out.lines().nth(1)),
            (1, first.out.lines().nth(1)),
            "{again:?}"
        );
    }
}

fn one_input_shows_the_prints_of_a_right_answer_too() {
    let desk = Desk::with("it.py", fixture("python", "faulty"));
    for moves in ["[[0,0],[1,1]]", "X../.O./..."] {
        let report =
            desk.report_of(desk.command(&["it.py", "--moves", moves]).env("TTT_FAULT", ""));
        assert_says(&report, "AC", &["moves: 2"]);
        assert_eq!(report["games"], 1);
    }
}

fn an_input_that_the_problem_cannot_have_is_refused() {
    let desk = Desk::with("it.py", fixture("python", "1275"));
    for (moves, text) in [
        ("[[0,0],[0,0]]", "the cell is taken"),
        ("XXX/.../...", "take turns"),
        ("[]", "no move"),
        ("X.../..../..../....", "does not have"),
        ("[[0,0]]\n[[1,1]]", "second game"),
    ] {
        let ran = desk.check(&["it.py", "--moves", moves]);
        assert!(ran.code == 2 && ran.err.contains(text), "{ran:?}");
    }
}

fn player_2_may_start_a_game_of_348_and_win_it() {
    let desk = Desk::with("it.py", fixture("python", "348").replace("return player", "return 1"));
    let report = desk.report(&["it.py", "--moves", "n = 2, [[0,0,2],[1,1,1],[0,1,2]]"]);
    assert_eq!([&report["counterexample"]["expected"], &report["counterexample"]["got"]], [2, 1]);
}

fn a_348_counterexample_is_saved_as_a_case() {
    let desk = Desk::with("it.py", fixture("python", "348").replace("size = self.n", "size = 3"));
    let first = desk.report(&["it.py", "--cases", GAMES, "--save", "found"]);
    assert!(names_in(&desk.path("found"))[0].starts_with("counterexample-4x4-"));
    let again = desk.report(&["it.py", "--cases", "found"]);
    assert_eq!((&again["counterexample"], &again["failed"]), (&first["counterexample"], &json!(2)));
}

fn a_function_of_any_name_can_be_chosen() {
    let right = fixture("python", "1275");
    let desk = Desk::with("it.py", right.replace("tictactoe", "outcome"));
    let args = ["it.py", "--cases", GAMES, "--function"];
    assert_says(&desk.report(&args[..3]), "skipped", &["--function"]);
    for (name, status) in [("outcome", "AC"), ("Solution.outcome", "AC"), ("come", "skipped")] {
        assert_eq!(desk.report(&[&args[..], &[name]].concat())["status"], status);
    }
    desk.write("it.py", right.replace("tictactoe", "tictactoe1") + "def tictactoe2(moves): pass");
    assert_says(
        &desk.report(&args[..3]),
        "skipped",
        &["unclear", "tictactoe2 (line", "--function"],
    );
}

fn a_typo_that_hides_the_function_is_a_compile_error() {
    let desk = Desk::with("It.java", fixture("java", "348").replace("class", "clas"));
    assert_says(&desk.report(&["It.java"]), "CE", &["It.java:1"]);
}

fn a_debug_build_is_kept_with_a_command_that_runs_it() {
    let desk = Desk::with("it.c", fixture("c", "1275"));
    let mut command =
        desk.command(&["it.c", "--moves", "[[0,0],[2,0],[1,1],[2,1],[2,2]]", "--debug"]);
    let ran = Ran::from(command.output().unwrap());
    assert_eq!(ran.code, 0, "{ran:?}");
    let again = run_last_line(&desk, &ran.out);
    assert_eq!((again.code, again.out.trim()), (0, "A"), "{again:?}");
}

/// What the debugger's command for the file `name` prints, when it is told to break at line 2 and
/// then `typed` is typed.
fn debugged(name: &str, code: &str, typed: &str) -> String {
    let desk = Desk::with(name, code);
    let mut command = desk.command(&[name, "--moves", "[[0,0],[2,1]]", "--debug"]);
    let report = Ran::from(command.output().unwrap()).out;
    let mut lines = report.lines().skip_while(|line| !line.starts_with("To debug it"));
    let breakpoint = lines.next().and_then(|how| how.split('`').nth(1)).expect(&report);
    desk.write("typed", format!("{}\n{typed}", breakpoint.replace("LINE", "2")));
    let script = format!("exec <typed; {}", lines.next().unwrap());
    let mut shell = Command::new("sh");
    let ran = Ran::from(shell.args(["-c", &script]).current_dir(desk.path("")).output().unwrap());
    ran.out + &ran.err
}

fn the_pdb_command_stops_in_a_function_and_in_a_whole_program() {
    let function = "def tictactoe(moves):\n    return 'Pending'\n";
    let program = "moves = eval(input())\nprint('Pending')\n";
    for code in [function, program] {
        let said = debugged("it's.py", code, "continue\np moves\ncontinue\n");
        assert!(said.contains("[[0, 0], [2, 1]]") && said.contains("Pending\n"), "{said}");
    }
}

fn the_gdb_command_stops_in_the_users_file() {
    let code = "char* tictactoe(int** moves, int size, int* widths) {\n  return \"Pending\";\n}\n";
    let said = debugged("a.c", code, "run\nprint moves[1][0]\ncontinue\n");
    assert!(said.contains("$1 = 2") && said.contains("Pending\n"), "{said}");
}
