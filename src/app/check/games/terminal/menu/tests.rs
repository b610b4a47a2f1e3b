use pretty_assertions::assert_eq;

use super::question::MenuQuestion;

/// The first spelling of each reply to `text`, in order.
fn replies(text: &str) -> Vec<String> {
    let replies = MenuQuestion::of(text, &[]).replies.into_iter();
    replies.map(|mut reply| reply.spellings.remove(0)).collect()
}

#[track_caller]
fn assert_replies(cases: &[(&str, &[&str])]) {
    for &(text, expected) in cases {
        assert_eq!(replies(text), expected, "{text}");
    }
}

#[test]
fn plain_questions_get_what_a_player_would_type() {
    assert_replies(&[
        ("Welcome!\nPress Enter to start", &[""]),
        ("What is your name?", &["Ada"]),
        ("Do you want to be X or O?", &["X", "O"]),
        ("Choose 'x' or 'o':", &["x", "o"]),
        ("Pick your symbol:", &["X"]),
        ("Willst du X oder O?", &["X"]),
        ("Do you want to move first? [Y/n]", &["Y", "n"]),
        ("Would you like to start?", &["y", "n"]),
        ("Who goes first? (me/computer)", &["computer", "me"]),
        ("Go first?\nType 'yes', 'no' or 'quit'", &["yes", "no"]),
        ("Press p to play and q to quit:", &["p"]),
        ("Board size:", &["3"]),
        ("How many players? (1 or 2)", &["1", "2"]),
        ("How many rounds?", &["1"]),
    ]);
    assert_eq!(MenuQuestion::of("Name of player 2:", &["Ada"]).replies[0].spellings, ["Bob"]);
    assert_eq!(MenuQuestion::of("And you? X or O:", &["X"]).replies[0].spellings, ["O", "o"]);
    assert_ne!(MenuQuestion::of("Nome do segundo:", &["1"]).replies[0].spellings[0], "1");
}

#[test]
fn only_the_hardest_level_is_chosen() {
    assert_replies(&[
        ("1. Easy\n2. Medium\n3. Hard\nChoose (1-3):", &["3"]),
        ("[1] Impossible  [2] Easy\n>", &["1"]),
        ("Difficulty (easy/hard/medium):", &["hard"]),
        ("Press 1 for hard, 2 for easy:", &["1"]),
        ("For easy press 1, for hard press 2:", &["2"]),
        ("Easy (1) or hard (2)?", &["2"]),
        ("(E)asy, (M)edium or (H)ard?", &["H"]),
        ("Type 'e' for easy or 'h' for hard", &["h"]),
        ("Select a level\na) Easy\nb) Hard\nc) Nightmare\nd) Quit", &["b", "c"]),
        ("Hard or easy mode?\nh/e:", &["h"]),
        ("Level (1-10):", &["10"]),
        ("Play the unbeatable mode? (y/n)", &["y"]),
    ]);
    for text in ["1 - Easy\n2 - Hard", "Easy(1) or Hard(2):"] {
        let question = MenuQuestion::of(text, &[]);
        assert_eq!(
            (question.replies[0].label.as_deref(), question.easier),
            (Some("Hard"), vec!["Easy".to_owned()])
        );
    }
}

#[test]
fn levels_with_unknown_names_are_left_to_play() {
    let may_be_levels = |text| MenuQuestion::of(text, &[]).may_be_levels;
    assert!(may_be_levels("1) Pawn  2) Rook  3) King") && may_be_levels("1. Level A\n2. Level B"));
    assert!(!may_be_levels("1. Play as X\n2. Play as O") && !may_be_levels("X or O?"));
}

#[test]
fn a_bot_comes_before_a_second_person_and_nothing_else_is_chosen() {
    let text = "1) Human vs Human\n2) Human vs Computer\n3) Computer vs Computer\n4) Exit\nChoice:";
    assert_replies(&[
        (text, &["2", "1"]),
        ("1. 2 Players\n2. 1 Player\n3. Delete scores", &["2", "1"]),
        ("1: Two players\n2: Easy AI\n3: Hard AI", &["3", "1"]),
        ("Your enemy? (H - human / C - cpu)", &["C", "H"]),
        ("1. Play first\n2. Play second\n3. Random", &["1", "2", "3"]),
        ("Erase the saved games? (y/n)", &["n"]),
    ]);
    assert!(MenuQuestion::of(text, &[]).replies[1].is_for_two);
}

#[test]
fn a_move_is_told_from_a_menu() {
    let board = " 1 | 2 | 3\n 4 | 5 | 6\n 7 | 8 | 9\n";
    for prompt in ["Player 1, choose 1-9:", "Enter row (1, 2 or 3):", "X's turn\n>"] {
        assert!(MenuQuestion::of(&format!("{board}{prompt}"), &[]).wants_move, "{prompt}");
    }
    assert!(MenuQuestion::of(&format!("{board}Dein Zug:"), &[]).may_want_move);
    assert!(MenuQuestion::of(&format!("3 x 3, for 2\n{board}Player 1:"), &[]).may_want_move);
    assert!(!MenuQuestion::of(&format!("{board}Start? (y/n)"), &[]).may_want_move);
    assert_eq!(replies("1 2 3\n4 5 6\n7 8 9\n1) X\n2) O"), ["1", "2"]);
}
