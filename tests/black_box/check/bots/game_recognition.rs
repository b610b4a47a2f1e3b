//! Which files are taken for games.

use libtest_mimic::Trial;
use pretty_assertions::assert_eq;

use crate::check::support::{Desk, assert_says, slow_trials};

const GAME: &str = include_str!("../../../../docs/examples/game.py");
const QUICK: [&str; 3] = ["--quick", "--side", "first"];

pub fn trials() -> Vec<Trial> {
    let trials = slow_trials![&["cc", "python3"];
        a_program_that_draws_a_board_is_a_game_in_any_words,
        a_games_folder_gets_one_row,
        a_program_that_draws_none_is_not_blamed,
    ];
    trials.chain(slow_trials![&["cc", "node"]; a_package_may_read_the_input]).collect()
}

/// The game, with no English in what it says.
fn in_german() -> String {
    let words = [
        ("Your move: ", "Dein Zug: "),
        ("Choose a free square.", "Besetzt."),
        ("Do you want to start?", "Anfangen?"),
        ("You win.", "Gewonnen."),
        ("I win.", "Verloren."),
        ("A draw.", "Remis."),
        (" | ", " "),
    ];
    let code = GAME.split_once('\n').unwrap().1.to_owned();
    words.iter().fold(code, |code, (english, german)| code.replace(english, german))
}

fn a_program_that_draws_a_board_is_a_game_in_any_words() {
    let desk = Desk::with("spiel.py", in_german());
    let report = desk.report(&[&["spiel.py"], &QUICK[..]].concat());
    assert_eq!((&report["problem"], &report["status"]), (&"game".into(), &"AC".into()), "{report}");
    assert_eq!(report["criteria"]["result"], "unknown");
    let rows = desk.check(&[&[".", "--json"], &QUICK[..]].concat()).json();
    assert_eq!(rows[0]["status"], "AC");
}

fn a_games_folder_gets_one_row() {
    let desk = Desk::with("ada/main.py", "import kit.rules");
    desk.write("ada/kit/rules.py", GAME);
    let rows = desk.check(&[&["ada", "--json"], &QUICK[..]].concat()).json();
    let rows =
        Vec::from_iter(rows.iter().map(|row| [&row["file"], &row["problem"], &row["status"]]));
    assert_eq!(rows, [["ada/main.py", "game", "AC"]]);
}

fn a_package_may_read_the_input() {
    let code = "const readlineSync = require('no-such-package');\n\
                console.log(readlineSync.question('Your move: '), 'wins');";
    let report = Desk::with("play.js", code).report(&["play.js"]);
    assert_eq!(report["problem"], "game");
    assert_says(&report, "skipped", &["no-such-package"]);
}

fn a_program_that_draws_none_is_not_blamed() {
    for code in ["print(int(input()) + 1)", "raise ValueError(input)\ninput()"] {
        assert_says(
            &Desk::with("sum.py", code).report(&["sum.py"]),
            "skipped",
            &["no solution in the file"],
        );
    }
}
