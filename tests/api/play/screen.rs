//! Keys, clicks and signals, on a real screen.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::time::{Duration, Instant};

use rustix::process::Signal;
use serde_json::json;
use vt100::Color;

use super::saved;
use super::terminal::EmulatedTerminal;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

#[test]
fn numbers_arrows_and_clicks_play_on_one_board_that_is_redrawn_in_place() {
    let mut terminal = EmulatedTerminal::play(&["--two-players"]);
    terminal.expect(">5<").press("1\r").expect("0 (X)  2   3").expect("O to move");
    terminal.press(&[UP, LEFT, DOWN].concat()).expect(">4<").press("\r").expect("1 (O)");
    terminal.click(" 9").expect("2  7   8  (X)");
    terminal.press(&[RIGHT, UP, " "].concat()).expect("1  O   5  (O)");
    terminal.press("5").expect("0 [X]").expect("[X]  O").expect("8  [X]").expect("X won.");
    assert_eq!(terminal.screen().contents().matches("0   1   2").count(), 1);
    terminal.expect("X 1, O 0").press("y").expect("0  1   2   3").expect("X 1, O 0");
}

#[test]
fn a_bad_key_a_taken_square_or_a_stray_click_asks_again() {
    let mut terminal = EmulatedTerminal::play(&["--delay", "0"]);
    terminal.expect("to move").press("1").expect("The bot plays 5.");
    terminal.press("5").expect("Square 5 is taken.");
    terminal.press("x").expect("Choose a square from 1 to 9");
    terminal.press("0").expect("no such square");
    terminal.click("Score").click("1   2").click("to move").press("2").expect("0  X  >X< (O)");
}

#[test]
fn a_hint_moves_the_cursor_tips_explain_and_undo_takes_back_a_turn() {
    let mut terminal = EmulatedTerminal::play(&["--delay", "0", "--tips"]);
    terminal.expect("to move").press("12").expect("O threatens to win at 7.");
    terminal.press("h").expect("Try 7: it blocks").expect(">7<");
    terminal.press("9").expect("O (bot) won.").expect("The game was decided at move 5.");
    terminal.press("u").expect("O threatens to win at 7.").expect("O (bot) 0");
}

#[test]
fn the_bot_pauses_before_it_moves_but_quitting_does_not_wait() {
    let start = Instant::now();
    EmulatedTerminal::play(&["--delay", "700", "--first", "bot"]).expect("The bot plays");
    assert!(start.elapsed() >= Duration::from_millis(700));

    let mut terminal = EmulatedTerminal::play(&["--delay", "100000000"]);
    terminal.expect("to move").press("1").expect("O (bot) to move.");
    assert!(terminal.press("q").exit().success());
}

#[test]
fn without_colour_the_last_move_and_the_winning_line_still_stand_out() {
    for no_color in ["", "1"] {
        let mut terminal = EmulatedTerminal::start(&["play", "--two-players"], |command| {
            command.env("NO_COLOR", no_color);
        });
        terminal.expect("to move").press("1425").expect("(O)").press("3");
        let (y, x) = terminal.find("[X] [X] [X]");
        let colour = terminal.screen().cell(y, x).unwrap().fgcolor();
        assert_eq!(colour == Color::Default, no_color == "1");
    }
}

#[test]
fn a_board_larger_than_the_window_scrolls_and_follows_a_resize() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.json");
    let mut terminal = EmulatedTerminal::play(&[
        "--two-players",
        "--board",
        "100",
        "--save",
        file.to_str().unwrap(),
    ]);
    terminal.expect("Arrows scroll").press("100009\x7f").expect("Square 10000,").press("\r");
    terminal.expect("to 99, columns 81 to 99").expect("(X)");
    terminal.press(&LEFT.repeat(19)).expect("columns 80 to 98").click(">.<").expect("(O)");
    terminal.resize(1, 1).resize(12, 60).expect("Showing rows 97 to 99").expect("(O)");
    assert_eq!(saved(&file)["moves"], json!([[99, 99], [99, 80]]));
}

#[test]
fn every_key_that_quits_restores_the_terminal_and_leaves_the_board_behind() {
    for key in ["q", "\x03", "\x04"] {
        let mut terminal = EmulatedTerminal::play(&["--two-players"]);
        terminal.expect("to move").press("5").expect("(X)");
        assert!(terminal.screen().alternate_screen());
        terminal.press(key).expect_restored().expect("(X)").expect("Score: X 0");
        assert!(terminal.exit().success());
    }
}

#[test]
fn a_signal_restores_the_terminal_and_loses_no_move() {
    let folder = tempfile::tempdir().unwrap();
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let file = folder.path().join(signal.as_raw().to_string());
        let mut terminal =
            EmulatedTerminal::play(&["--two-players", "--save", file.to_str().unwrap()]);
        terminal.expect("to move").press("5").expect("(X)").signal(signal).expect_restored();
        assert_eq!(terminal.exit().signal(), Some(signal.as_raw()));
        assert_eq!(saved(&file)["moves"], json!([[1, 1]]));
    }
}

#[test]
fn a_stopped_game_gives_the_terminal_back_until_it_is_continued() {
    let mut terminal = EmulatedTerminal::play(&["--two-players"]);
    terminal.expect("to move").press("5").expect("(X)").signal(Signal::TSTP).expect_stopped();
    terminal.expect_restored().signal(Signal::CONT).expect("(X)").press("1").expect("(O)");
}

#[test]
fn closing_the_terminal_ends_the_program() {
    let exit = EmulatedTerminal::play(&[]).expect("to move").hang_up().exit();
    assert!(exit.success() || exit.signal() == Some(Signal::HUP.as_raw()), "{exit}");
}

#[test]
fn a_save_that_fails_restores_the_terminal_and_prints_the_moves() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.json");
    let mut terminal = EmulatedTerminal::play(&["--save", file.to_str().unwrap()]);
    terminal.expect("to move");
    fs::remove_file(&file).and_then(|()| fs::create_dir(&file)).unwrap();
    terminal.press("5").expect_restored().expect("cannot save the game [[1,1]]");
    assert_eq!(terminal.exit().code(), Some(2));
}

#[test]
fn analyze_on_a_terminal_with_no_input_takes_the_empty_board() {
    let mut terminal = EmulatedTerminal::start(&["analyze"], |_| {});
    assert!(terminal.expect("after 0 moves").expect("D9    D9    D9").exit().success());
}
