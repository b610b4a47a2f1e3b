//! Games in the terminal.

use std::path::Path;

use libtest_mimic::Trial;
use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::{greedy, verdict};
use crate::check::support::{Desk, Fixture, assert_says, fixtures, slow, trial, trials};

pub fn trials() -> Vec<Trial> {
    if !cfg!(target_os = "linux") {
        return Vec::new();
    }
    let mut all = trials![&["cc"];
        a_game_is_played_to_the_end_of_every_line,
        a_game_that_starts_is_proven_unbeatable,
        keys_are_found_or_given,
        a_menu_needs_setup,
        a_broken_rule_is_shown_with_its_game,
        what_cannot_be_read_is_not_judged,
        a_loss_must_happen_on_the_untouched_program,
        chance_is_noticed,
        a_crash_or_a_hang_has_its_usual_status,
    ];
    all.extend(fixtures("pauses").into_iter().map(|Fixture { name, code, .. }| {
        let tool = match Path::new(&name).extension().unwrap().to_str().unwrap() {
            "py" => "python3",
            "rb" => "ruby",
            "js" => "node",
            "ts" => "esbuild",
            "java" => "javac",
            "cs" => "dotnet",
            "cpp" => "g++",
            "rs" => "rustc",
            "go" => "go",
            _ => "cc",
        };
        trial(&["cc", tool], &format!("bots::game::{name} is awake when it asks"), move || {
            // Were its pauses not skipped, it would pass the limit.
            let flags = [&name, "--problem", "game", "--keys", "[1-9]", "--time-limit", "20"];
            assert_says(
                &Desk::with(&name, code).report(&flags),
                "skipped",
                &["--setup", "> awake"],
            );
        })
    }));
    let mut all = Vec::from_iter(all.into_iter().map(slow));
    all.extend(trials![&["cc"]; a_quick_check_proves_nothing]);
    all
}

/// The report on the game, with these `quirks`.
fn check(quirks: &str, flags: &[&str]) -> Value {
    let desk = Desk::with("play.c", include_str!("game.c"));
    desk.report_of(desk.command(&[&["play.c"], flags].concat()).env("QUIRKS", quirks))
}

fn a_game_that_starts_is_proven_unbeatable() {
    let report = check("first clears again", &[]);
    assert_eq!((&report["problem"], verdict(&report)), (&json!("game"), json!(["AC", true, true])));
    assert_eq!(report["play"], json!({"first": greedy()[0], "second": null}));
}

fn a_quick_check_proves_nothing() {
    let report = check("first", &["--quick"]);
    assert_eq!(verdict(&report), json!(["AC", null, false]), "{report}");
}

fn a_game_is_played_to_the_end_of_every_line() {
    let report = check("pauses sulks", &[]);
    assert_eq!(verdict(&report), json!(["WA", false, true]));
    assert_eq!(report["play"], json!({"first": null, "second": greedy()[1]}));
    assert_eq!(
        (report["loss"]["moves"].as_array().unwrap().len(), &report["loss"]["blunder"]),
        (7, &json!(4))
    );
}

fn keys_are_found_or_given() {
    let letters = ["--keys", "[q,w,e,a,s,d,z,x,c]"];
    let ways: [(_, &[_]); 4] = [
        ("keypad raw", &[]),
        ("pairs", &[]),
        ("letters", &letters),
        ("waits", &["--keys", r"[1-9]\n"]),
    ];
    for (quirks, flags) in ways {
        let report = check(&format!("first {quirks}"), flags);
        assert_eq!(report["play"]["first"], greedy()[0], "{quirks}: {report}");
    }
    assert_says(&check("letters", &[]), "skipped", &["--keys", "> Your move, X:"]);
    assert_says(&check("", &["--keys", "[1-8]"]), "skipped", &["nine moves"]);
}

fn a_menu_needs_setup() {
    assert_says(
        &check("menu first", &[]),
        "skipped",
        &["--setup", "> The computer asks your name:"],
    );
    assert_eq!(check("menu first", &["--setup", "Ada"])["play"]["first"], greedy()[0]);
    assert_says(&check("first", &["--side", "second"]), "skipped", &["--side"]);
}

fn a_broken_rule_is_shown_with_its_game() {
    for (quirk, said) in [("skips", "it skips its turn"), ("twice", "it makes 2 marks in one turn")]
    {
        let report = check(quirk, &[]);
        // Opposite corners can be played in either order.
        let foul = &report["foul"];
        assert_eq!((&foul["moves"], &foul["games"]), (&json!([[0, 0], [1, 1], [2, 2]]), &json!(2)));
        assert!(foul["message"].as_str().unwrap().starts_with(said), "{report}");
    }
}

fn what_cannot_be_read_is_not_judged() {
    assert_says(&check("first coy", &[]), "skipped", &["could not be followed", "Its screen"]);
    assert_says(&check("waits", &[]), "skipped", &["Its screen"]);
    assert_eq!(verdict(&check("coy", &[])), json!(["WA", false, false]));
    // A mark that is overwritten looks like a misreading. The losses elsewhere are sure.
    let report = check("overwrites", &[]);
    assert_eq!((verdict(&report), &report["foul"]), (json!(["WA", false, false]), &Value::Null));
}

fn a_loss_must_happen_on_the_untouched_program() {
    for quirk in ["hurries", "cheats"] {
        let report = check(quirk, &[]);
        assert_says(&report, "skipped", &["lost a game", "not seen again"]);
        assert_eq!(report["unbeatable"], Value::Null);
    }
}

fn chance_is_noticed() {
    let report = check("first dice", &["--quick"]);
    assert!(report["unbeatable"] != true && report["exhaustive"] == false, "{report}");
    assert!(report["notes"].to_string().contains("at random"), "{report}");
}

fn a_crash_or_a_hang_has_its_usual_status() {
    assert_says(&check("broken", &[]), "skipped", &[r#"When "5" is typed, it crashes"#]);
    assert_says(&check("crashes", &[]), "RE", &["type 1, 9", "SIGABRT"]);
    assert_says(&check("hangs", &["--time-limit", "2"]), "TLE", &["type 1, 9"]);
}
