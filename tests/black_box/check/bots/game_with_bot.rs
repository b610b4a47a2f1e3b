//! Games in the terminal, against a bot.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Stdio;

use libtest_mimic::Trial;
use pretty_assertions::assert_eq;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::{greedy, verdict};
use crate::check::support::{
    Desk, Fixture, assert_says, eventually, fixtures, slow, trial, trials,
};
use crate::common;

pub fn trials() -> Vec<Trial> {
    let mut all = trials![&["cc"];
        a_game_is_played_to_the_end_of_every_line,
        a_game_that_starts_is_proven_unbeatable,
        a_process_for_each_game_gives_the_same_result,
        a_sheet_has_the_criteria_and_rules_only_leaves_out_losses,
        keys_are_found_or_given,
        the_way_through_a_menu_is_found_or_given,
        both_sides_are_judged_at_the_hardest_level,
        levels_with_unknown_names_are_told_apart_by_play,
        a_broken_rule_is_shown_with_its_game,
        a_last_move_need_not_be_drawn_or_asked_for,
        what_cannot_be_read_is_explained,
        a_loss_must_happen_on_the_untouched_program,
        chance_is_noticed,
        a_crash_or_a_hang_has_its_usual_status,
        a_crash_hides_no_other_result,
        a_signal_ends_the_replay_of_a_loss,
    ];
    all.extend(
        trials![&["cc", "python3"]; the_order_of_a_set_is_chance, marks_may_be_dealt_at_random],
    );
    all.extend(fixtures("pauses").into_iter().map(|Fixture { name, code, .. }| {
        let tool = match Path::new(&name).extension().unwrap().to_str().unwrap() {
            "py" => "python3",
            "rb" => "ruby",
            "js" => "node",
            "ts" => "esbuild",
            "java" => "javac",
            "cs" if common::find("dotnet").is_some() => "dotnet",
            "cs" => "mcs",
            "cpp" => "g++",
            "rs" => "rustc",
            "go" => "go",
            _ => "cc",
        };
        trial(
            &["cc", tool],
            &format!("bots::game_with_bot::{name} is awake when it asks"),
            move || {
                // Were its pauses not skipped, it would pass the limit.
                let flags = [&name, "--problem", "game", "--keys", "[1-9]", "--time-limit", "20"];
                assert_says(
                    &Desk::with(&name, code).report(&flags),
                    "skipped",
                    &["--setup", "> awake"],
                );
            },
        )
    }));
    let mut all = Vec::from_iter(all.into_iter().map(slow));
    all.extend(trials![&["cc"]; a_quick_check_proves_nothing]);
    all
}

/// The report on the game, with these `quirks`.
fn check(quirks: &str, flags: &[&str]) -> Value {
    let has_chance = quirks.contains("dice") || quirks.contains("pauses");
    let lines = include_str!("game_with_bot.c").lines();
    let code = Vec::from_iter(lines.filter(|line| has_chance || !line.ends_with("// chance")));
    let desk = Desk::with("play.c", code.join("\n"));
    desk.report_of(desk.command(&[&["play.c"], flags].concat()).env("TTT_QUIRKS", quirks))
}

fn a_game_that_starts_is_proven_unbeatable() {
    let report = check("first clears again", &[]);
    assert_eq!((&report["problem"], verdict(&report)), (&json!("game"), json!(["AC", true, true])));
    assert_eq!(report["play"], json!({"first": greedy()[0], "second": null}));
    assert_eq!((&report["players"], &report["setup"]), (&json!(1), &json!([])));
}

fn a_process_for_each_game_gives_the_same_result() {
    // A process that is reading a file is not copied.
    let report = check("first reads", &[]);
    assert_eq!(
        (verdict(&report), &report["play"]["first"]),
        (json!(["AC", true, true]), &greedy()[0])
    );
}

fn a_quick_check_proves_nothing() {
    let report = check("first", &["--quick"]);
    assert_eq!(verdict(&report), json!(["AC", null, false]), "{report}");
}

fn a_game_is_played_to_the_end_of_every_line() {
    let report = check("pauses sulks", &[]);
    assert_eq!((&report["status"], &report["unbeatable"]), (&json!("WA"), &json!(false)));
    assert_eq!(report["play"], json!({"first": null, "second": greedy()[1]}));
    let loss = &report["loss"];
    assert_eq!((loss["moves"].as_array().unwrap().len(), &loss["blunder"]), (7, &json!(4)));
    assert_eq!(report["faults"], json!([]));
}

fn a_sheet_has_the_criteria_and_rules_only_leaves_out_losses() {
    let desk = Desk::with("play.c", include_str!("game_with_bot.c"));
    for (flags, status, unbeaten) in [(&[][..], "WA", "fail"), (&["--rules-only"], "AC", "")] {
        let mut command = desk.command(&["play.c", "--csv", "rows.csv"]);
        let report = desk.report_of(command.args(flags).env("TTT_QUIRKS", ""));
        assert_eq!((&report["status"], &report["play"]["second"]), (&json!(status), &greedy()[1]));
        let mut csv = csv::Reader::from_path(desk.path("rows.csv")).unwrap();
        let names = Vec::from_iter(csv.headers().unwrap().iter().skip(8)).join(" ");
        assert_eq!(names, "moves refusals wins draws result runs unbeaten");
        let row = csv.records().next().unwrap().unwrap();
        assert_eq!((&row[8], &row[14]), ("pass", unbeaten));
    }
}

fn keys_are_found_or_given() {
    let ways: [(_, &[_]); 6] = [
        ("stars", &[]),
        ("keypad raw", &[]),
        ("pairs", &[]),
        ("letters", &["--keys", "[q,w,e,a,s,d,z,x,c]"]),
        ("waits", &[]),
        ("waits", &["--keys", r"[1-9]\n"]),
    ];
    for (quirks, flags) in ways {
        let report = check(&format!("first {quirks}"), flags);
        assert_eq!(
            (&report["status"], &report["play"]["first"]),
            (&json!("AC"), &greedy()[0]),
            "{quirks}: {report}"
        );
    }
    assert_says(&check("letters", &[]), "skipped", &["--keys", "> Your move, X:"]);
    assert_says(&check("", &["--keys", "[1-8]"]), "skipped", &["nine moves"]);
}

fn the_way_through_a_menu_is_found_or_given() {
    let report = check("menu first", &[]);
    assert_eq!((&report["setup"], &report["play"]["first"]), (&json!(["Ada"]), &greedy()[0]));
    assert_says(&check("locked first", &[]), "skipped", &["--setup", "> What is the password?"]);
    let report = check("locked first", &["--setup", "42"]);
    assert_eq!((&report["setup"], &report["play"]["first"]), (&json!(["42"]), &greedy()[0]));
    assert_says(&check("first", &["--side", "second"]), "skipped", &["--side"]);
}

fn both_sides_are_judged_at_the_hardest_level() {
    let report = check("levels order", &[]);
    assert_eq!(report["play"], json!({"first": greedy()[0], "second": greedy()[1]}));
    // Those are the answers of the game that it lost.
    assert_eq!(report["setup"], json!(["2", "1"]));
    assert_says(&report, "WA", &[r#"Not judged, of its menu's choices: "Easy""#]);
    let report = check("levels order", &["--side", "first"]);
    assert_eq!(
        (verdict(&report), &report["setup"]),
        (json!(["AC", true, true]), &json!(["2", "2"]))
    );
}

fn levels_with_unknown_names_are_told_apart_by_play() {
    let report = check("ranks first", &[]);
    assert_eq!((verdict(&report), &report["setup"]), (json!(["AC", true, true]), &json!(["2"])));
}

fn a_broken_rule_is_shown_with_its_game() {
    for (quirk, said) in [
        ("skips", "it skips its turn"),
        ("twice", "it makes 2 marks in one turn"),
        ("overwrites", "it plays square 1, which is taken"),
        ("quits", "it ends the game, though nobody has won"),
    ] {
        let report = check(quirk, &[]);
        // Opposite corners can be played in either order.
        let foul = &report["foul"];
        assert_eq!(
            (&foul["moves"], &foul["games"]),
            (&json!([[0, 0], [1, 1], [2, 2]]), &json!(2)),
            "{report}"
        );
        assert!(foul["message"].as_str().unwrap().starts_with(said), "{report}");
    }
    assert_eq!(check("smudges", &["--quick"])["criteria"]["moves"], "fail");
    let report = check("first forfeits", &[]);
    assert_eq!((&report["status"], &report["unbeatable"]), (&json!("WA"), &json!(true)));
    assert_eq!(
        report["foul"]["message"],
        "given a taken square, it passes the turn to the other side"
    );
}

fn a_last_move_need_not_be_drawn_or_asked_for() {
    for quirks in ["coy", "fills", "coy fills again"] {
        let report = check(quirks, &[]);
        assert_eq!(
            (&report["play"]["second"], &report["faults"]),
            (&greedy()[1], &json!([])),
            "{quirks}: {report}"
        );
    }
}

fn what_cannot_be_read_is_explained() {
    let report = check("blind", &[]);
    assert_says(&report, "skipped", &["It draws no board"]);
    assert!(!report["message"].as_str().unwrap().contains(" --"), "no flag can help: {report}");
}

fn a_loss_must_happen_on_the_untouched_program() {
    let report = check("hurries first", &[]);
    assert_says(&report, "skipped", &["lost a game", "not seen again"]);
    assert_eq!(report["unbeatable"], Value::Null);
    // It turns down a winning move, which breaks a rule and loses no game.
    let report = check("cheats", &[]);
    assert_eq!((&report["status"], &report["loss"]), (&json!("WA"), &Value::Null));
    assert!(
        report["foul"]["message"].as_str().unwrap().starts_with("it refuses square"),
        "{report}"
    );
}

fn chance_is_noticed() {
    let report = check("first dice", &["--quick"]);
    assert!(report["unbeatable"] != true && report["exhaustive"] == false, "{report}");
    assert!(report["notes"].to_string().contains("at random"), "{report}");
    // It reads the clock, though only to pause.
    let report = check("first pauses", &[]);
    assert_eq!(verdict(&report), json!(["AC", null, false]));
    assert_says(&report, "AC", &["not seen to vary"]);
}

/// The manual's game, with the text `from` changed `to` another.
fn example(from: &str, to: &str) -> Desk {
    let code = include_str!("../../../../docs/examples/game.py");
    assert!(code.contains(from), "{from}");
    Desk::with("game.py", code.replace(from, to))
}

/// A set of strings has one order in each process, and the user may have fixed the seed for that.
fn the_order_of_a_set_is_chance() {
    let desk = example(r#""513792468""#, r#"["5", *set("1379"), *"2468"]"#);
    let report =
        desk.report_of(desk.command(&["game.py", "--side", "first"]).env("PYTHONHASHSEED", "0"));
    assert_ne!(report["unbeatable"], true, "{report}");
    assert!(report["notes"].to_string().contains("at random"), "{report}");
}

fn marks_may_be_dealt_at_random() {
    let desk =
        example(r#"YOU, BOT = "X", "O""#, r#"YOU, BOT = __import__("random").sample("XO", 2)"#);
    let report = desk.report(&["game.py", "--side", "first"]);
    assert_eq!(
        (&report["status"], &report["play"]["first"]),
        (&json!("AC"), &greedy()[0]),
        "{report}"
    );
}

fn a_crash_or_a_hang_has_its_usual_status() {
    assert_says(&check("broken", &[]), "skipped", &["is typed, it crashes"]);
    assert_says(&check("hangs", &["--time-limit", "2"]), "TLE", &["type 1, 9"]);
}

fn a_crash_hides_no_other_result() {
    let report = check("crashes", &[]);
    assert_says(&report, "RE", &["type 1, 9", "SIGABRT"]);
    assert_eq!((&report["unbeatable"], &report["loss"]["blunder"]), (&json!(false), &json!(4)));
    let report = check("full", &[]);
    assert_eq!((&report["status"], &report["play"]["second"]), (&json!("RE"), &greedy()[1]));
    assert_eq!(report["faults"][0]["games"], greedy()[1]["drawn"]);
}

/// Untouched, this game tells that it has started, and then pauses for longer than any test.
fn a_signal_ends_the_replay_of_a_loss() {
    let pause = r#"if (!getenv("LD_PRELOAD")) fclose(fopen(getenv("STARTED"), "w")), sleep(9999);"#;
    let code = include_str!("game_with_bot.c")
        .replace("char name[40];", &format!("{pause} char name[40];"));
    let desk = Desk::with("play.c", code);
    let mut command = desk.command(&["play.c", "--no-sandbox"]);
    let mut ttt =
        command.env("STARTED", desk.path("started")).stdout(Stdio::null()).spawn().unwrap();
    eventually(|| desk.path("started").exists().then_some(()));
    kill_process(Pid::from_child(&ttt), Signal::TERM).unwrap();
    assert_eq!(eventually(|| ttt.try_wait().unwrap()).signal(), Some(Signal::TERM.as_raw()));
    desk.assert_tidy();
}
