//! `ttt compare`, `case add`, `export` and `completions`, and the help of every command.

use std::fs;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use tictactoe_judge::{Case, Rules, SOLUTIONS, Status};

use crate::common::{self, Ran, run};

const WON: &str = "[[0,0],[2,0],[1,1],[2,1],[2,2]]";

/// LeetCode 348 on 2x2, where player 2 starts and wins.
const CALLS: &str = "[\"TicTacToe\",\"move\",\"move\",\"move\"]\n[[2],[0,0,2],[1,1,1],[0,1,2]]";

/// An empty folder to run `ttt` in.
struct WorkFolder(tempfile::TempDir);

impl WorkFolder {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            let path = desk.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        desk
    }

    fn run(&self, args: &str, input: &str) -> Ran {
        common::fed(common::ttt().args(args.split(' ')).current_dir(&self.0), input)
    }

    /// Asserts that the command exits with `code`, and says `words` on standard error.
    #[track_caller]
    fn refuses(&self, args: &str, input: &str, code: i32, words: &str) {
        let ran = self.run(args, input);
        assert!(ran.code == code && ran.out.is_empty() && ran.err.contains(words), "{ran:?}");
    }

    /// Asserts that `--cases .` finds that many `games`, and returns its notes.
    #[track_caller]
    fn finds(&self, games: usize) -> String {
        let ran = self.run("compare --json --cases .", "");
        assert!(ran.json().first().is_some_and(|found| found["games"] == games), "{ran:?}");
        ran.err
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

// Whether the solutions are right is for `tests/cases` to say, under its table. These hold either way.
#[test]
fn compare_tries_every_game_of_a_small_board() {
    let ran = run(&["compare", "--json", "--board", "2"], "");
    let [comparison] = &ran.json()[..] else { panic!("{ran:?}") };
    // On 2x2 the third move wins.
    assert_eq!(
        (&comparison["games"], &comparison["exhaustive"]),
        (&json!(4 + 4 * 3 + 4 * 3 * 2), &json!(true))
    );
    let rows = comparison["solutions"].as_array().unwrap();
    assert_eq!(rows.len(), SOLUTIONS.len());
    for (row, solution) in rows.iter().zip(SOLUTIONS) {
        let report = solution.grade(Rules::new(2, 2, 2).unwrap());
        let status = report.map_or(Status::Skipped, |report| report.status);
        assert_eq!((&row["name"], &row["status"]), (&json!(solution.name()), &json!(status)));
        assert!(status != Status::Accepted || row["ns_per_game"].as_f64() > Some(0.0), "{row}");
    }
    assert_eq!(ran.code, i32::from(rows.iter().any(|row| row["failed"] != 0)));
}

#[test]
fn compare_says_that_it_sampled_and_what_it_skipped() {
    let ran = run(&["compare", "--board", "3x4"], "");
    assert!(
        ran.out.contains("too many to try all")
            && ran.out.contains("counter   skipped")
            && ran.out.contains("1.0x"),
        "{ran:?}"
    );
    assert!(ran.err.contains("--seed"), "{ran:?}");
    let desk = WorkFolder::with(&[]);
    desk.refuses("compare --board 3x", "", 2, "4x5");
    desk.refuses("compare -k 4", "", 2, "k must be 1 to 3");
}

#[test]
#[ignore = "slow: times each solution on eight boards"]
fn compare_shows_scaling() {
    let ran = run(&["compare", "--scaling", "--seed", "1"], "");
    let largest = ran.out.lines().find(|line| line.starts_with("512x512"));
    assert!(largest.is_some_and(|row| row.contains("skipped")), "{ran:?}");
}

#[test]
fn case_add_writes_a_tidy_file_with_the_referees_verdict() {
    let desk = WorkFolder::with(&[]);
    assert_eq!(desk.run("case add wins/v1.2 --expect a --note why", WON).code, 0);
    let tidy = "{\n  \"note\": \"why\",\n  \"moves\": [[0, 0], [2, 0], [1, 1], [2, 1], [2, 2]],\n  \"expected\": \"A\"\n}\n";
    assert_eq!(desk.read("cases/wins/v1.2.json"), tidy);

    assert_eq!(desk.run("case add taken.json --board 2x4 --squares", "5 5 1").code, 0);
    let illegal = json!({
        "board": {"rows": 2, "cols": 4, "k": 2},
        "moves": [[1, 0], [1, 0], [0, 0]],
        "expected": "Invalid",
        "error": {"kind": "occupied", "move": 2},
    });
    assert_eq!(serde_json::from_str::<Value>(&desk.read("cases/taken.json")).unwrap(), illegal);
}

#[test]
fn case_add_refuses_to_disagree_overwrite_or_leave_the_folder() {
    let desk = WorkFolder::with(&[("cases/old.json", "precious")]);
    desk.refuses("case add new --expect B", WON, 1, "the referee says A");
    desk.refuses("case add new", "[[0,0]]\n[[1,1]]", 2, "line 2: a second game");
    desk.refuses("case add old", WON, 2, "already exists");
    desk.refuses("case add folder/", WON, 2, "cannot name");
    for name in ["../out", "a/../../out", &format!("{}/out", desk.0.path().display())] {
        desk.refuses(&format!("case add {name}"), WON, 2, "leaves the folder");
    }
    assert_eq!(desk.read("cases/old.json"), "precious");
    assert_eq!(
        ["", "cases"].map(|folder| desk.0.path().join(folder).read_dir().unwrap().count()),
        [1, 1]
    );

    assert_eq!(desk.run("case add old --force", WON).code, 0);
    assert!(desk.read("cases/old.json").contains("expected"));
}

#[test]
fn an_export_has_each_tools_layout_and_reads_back() {
    let cases = format!(
        r#"[{{"name": "../Won!", "moves": {WON}, "expected": "A"}}, {{"moves": [[1, 1]], "expected": "Pending"}},
            {{"moves": [[3, 3]], "expected": "Invalid"}},
            {{"board": {{"rows": 3, "cols": 4}}, "moves": [[0, 3]], "expected": "Pending"}}]"#
    );
    let desk = WorkFolder::with(&[("my.json", &cases)]);
    for format in ["oj", "leetgo", "kattis"] {
        let export = format!("export --format {format} --out {format} --cases my.json");
        assert!(
            desk.run(&export, "")
                .out
                .starts_with(&format!("Wrote 2 cases to {format}; left out 2 others"))
        );
        desk.refuses(&export, "", 2, "not empty");
        assert_eq!(desk.run(&format!("compare --json --cases {format}"), "").json()[0]["games"], 2);
    }
    assert_eq!(
        [desk.read("oj/test/1-my-won.in"), desk.read("oj/test/1-my-won.out")],
        [format!("{WON}\n"), "A\n".into()]
    );
    assert_eq!(
        desk.read("leetgo/testcases.txt"),
        format!("input:\n{WON}\noutput:\n\"A\"\n\ninput:\n[[1,1]]\noutput:\n\"Pending\"\n")
    );
    assert_eq!(
        [desk.read("kattis/data/sample/1-my-won.ans"), desk.read("kattis/data/secret/2-my.ans")],
        ["A\n", "Pending\n"]
    );

    let mixed = desk.run("compare --cases my.json", "").out;
    assert!(
        mixed.contains("leaving out 1 illegal") && mixed.contains("counter   AC (1 skipped)"),
        "{mixed}"
    );
}

#[test]
fn cases_that_cannot_be_trusted_are_errors_that_name_the_file() {
    for (files, words) in [
        (&[("t/a.in", WON)][..], "t/a.in: has no answer file"),
        (
            &[("t/a.in", WON), ("t/a.out", "B\r\n")],
            "t/a.out: [[0,0],[2,0],[1,1],[2,1],[2,2]] expects B, but the referee says A",
        ),
        (&[("t/a.in", WON), ("t/a.ans", "")], "t/a.ans: expected one answer a game"),
        (&[("t/a.in", "[[0,0]"), ("t/a.ans", "A")], "t/a.in: line 1"),
        (
            &[("t/testcases.txt", "\ninput:\n[[0,0]]\noutput:\n\ninput:\n[[0,0]]\n")],
            "t/testcases.txt: the block at line 6: expected `input:`",
        ),
        (&[("t/testcases.txt", "\n[[0,0]]\n")], "the block at line 2: expected `input:`"),
        (
            &[("t/testcases.txt", &format!("input:\n{CALLS}\noutput:\n[null,0,0,1]"))],
            "the calls expect [null,0,0,1], but the referee says [null,0,0,2]",
        ),
        (
            &[("t/testcases.txt", "input:\n[[0,0]]\noutput:\n\"Draw\"")],
            "the block at line 1: [[0,0]] expects Draw",
        ),
        (&[("t/a.json", r#"{"moves": [[0, 0]], "expected": "A"}"#)], "t/a.json: [[0,0]] expects A"),
        (&[("t/a.in", "XXX/XXX/..."), ("t/a.ans", "A")], "t/a.in: line 1"),
        (&[("t/notes.md", "")], "t: holds no cases"),
    ] {
        WorkFolder::with(files).refuses("compare --cases t", "", 2, words);
    }
}

#[test]
fn leetgo_files_may_hold_calls_and_blank_outputs() {
    let twice = CALLS.replace("[1,1,1]", "[1,1,2]");
    let blocks = [(CALLS, "[null, 0, 0, 2]"), (WON, ""), (&twice, "[null,0,2,0]"), ("[[1,1]]", "")];
    let text =
        blocks.map(|(input, output)| format!("input:\r\n{input}\r\noutput:\r\n{output}\r\n"));
    let notes = WorkFolder::with(&[("testcases.txt", &text.join("\r\n"))]).finds(3);
    assert!(notes.contains("took the referee's answer for 2 blank outputs"), "{notes}");
    assert!(notes.contains("1 game in which the players do not take turns"), "{notes}");
}

#[test]
fn what_a_kattis_package_keeps_for_its_validators_is_passed_over() {
    let desk = WorkFolder::with(&[
        ("data/secret/1.in", WON),
        ("data/secret/1.ans", "A"),
        ("data/invalid_input/words.in", "three in a row"),
        ("data/invalid_output/late/1.in", "[[0,0]]"),
        ("data/invalid_output/late/1.ans", "Pending"),
        ("data/invalid_output/late/1.out", "B"),
        ("ours/invalid_input/1.json", r#"{"moves": [[1, 1]], "expected": "Pending"}"#),
    ]);
    let notes = desk.finds(2);
    assert!(notes.contains("2 files meant for Kattis's validators"), "{notes}");
}

#[test]
#[cfg(unix)]
fn litter_is_passed_over_and_links_are_followed_once() {
    let attributes = "\0\u{5}\u{16}\u{7}";
    let case = r#"{"moves": [[1, 1]], "expected": "Pending"}"#;
    let desk = WorkFolder::with(&[
        ("t/.a.json", case),
        ("t/._a.json", attributes),
        ("._b.in", attributes),
    ]);
    let link = |to, name| std::os::unix::fs::symlink(to, desk.0.path().join(name)).unwrap();
    link("someone@somewhere.1", "t/.#a.json");
    link("..", "t/up");
    link("t", "twin");
    let notes = desk.finds(1);
    assert!(notes.contains("3 files left by macOS or an editor: ./._b.in, ..."), "{notes}");
    assert_eq!(Case::files(desk.0.path()).unwrap(), [desk.0.path().join("t/.a.json")]);

    link("nowhere", "t/lost.json");
    desk.refuses("compare --cases t", "", 2, "t/lost.json: No such file");
}

#[test]
fn too_much_is_refused_before_it_is_read() {
    let desk = WorkFolder::with(&[("t/a.json", ""), ("t/b.in", ""), ("t/b.ans", "")]);
    let grow =
        |name, len| fs::File::create(desk.0.path().join(name)).unwrap().set_len(len).unwrap();
    grow("t/b.in", 16 << 20);
    grow("t/b.ans", 16 << 20);
    desk.refuses("compare --cases t", "", 2, "a.json: EOF");
    grow("t/a.json", 1);
    desk.refuses("compare --cases t", "", 2, "t: is over the limit of 32 MiB");
    grow("t/a.json", (32 << 20) + 1);
    assert!(
        Case::load(&desk.0.path().join("t/a.json")).unwrap_err().to_string().contains("32 MiB")
    );
    if cfg!(unix) {
        desk.refuses("compare --cases /dev/zero", "", 2, "over the limit of 32 MiB");
    }
}

#[test]
#[ignore = "slow: reads 600,000 cases twice, and the longest game"]
fn the_limits_leave_room_for_every_game_of_3x3_and_for_the_longest() {
    let (games, answers) = ("[[0,0]]\n".repeat(600_000), "Pending\n".repeat(600_000));
    WorkFolder::with(&[("a.in", &games), ("a.out", &answers)]).finds(1);
    let more =
        WorkFolder::with(&[("a.in", &games), ("a.out", &answers), ("b.in", WON), ("b.out", "A")]);
    more.refuses("compare --cases .", "", 2, "limit of 600,000 cases");

    let (desk, moves) =
        (WorkFolder::with(&[]), "-2147483647 -2147483647\n".repeat(1024 * 1024 + 1));
    assert_eq!(desk.run("case add long", &moves).code, 0);
    let cases = Case::load(&desk.0.path().join("cases/long.json")).unwrap();
    assert_eq!(cases[0].moves.len(), 1024 * 1024 + 1);
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let help = run(&["--help"], "").out;
    let listed =
        help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let commands = Vec::from_iter(
        listed
            .filter(|line| !line.starts_with("   "))
            .filter_map(|line| line.split_whitespace().next())
            .filter(|&name| name != "help"),
    );
    assert!(commands.len() >= 9 && help.contains("Example"), "{help}");
    let scripts = ["bash", "zsh", "fish"].map(|shell| run(&["completions", shell], "").out);
    for command in commands {
        assert!(run(&[command, "--help"], "").out.contains("Example"), "{command}");
        assert!(scripts.iter().all(|script| script.contains(command)), "{command}");
    }
}

#[test]
fn a_slip_in_the_arguments_gets_a_hint() {
    let desk = WorkFolder::with(&[]);
    desk.refuses("[[0,0]]", "", 2, "with --moves");
    desk.refuses("--board 4 solve", "", 2, "a command comes first");
}

#[test]
#[cfg(target_os = "linux")]
fn help_that_cannot_be_written_is_an_error() {
    let ran = Ran::from(
        common::ttt()
            .arg("--help")
            .stdout(fs::File::create("/dev/full").unwrap())
            .output()
            .unwrap(),
    );
    assert!(ran.code == 2 && ran.err.contains("cannot write"), "{ran:?}");
}
