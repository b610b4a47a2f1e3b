//! The judge, on games that run in this process.

mod model;
mod slips;

use pretty_assertions::assert_eq;

use super::interface::{Mark, Mode, Squares};
use super::{Options, judge};
use crate::app::check::findings::Grade::{self, *};
use crate::app::check::findings::{Criterion, Findings};
use crate::grade::Status;
use model::{Afterwards, LINES, Model};

const OPTIONS: Options = Options {
    jobs: 1,
    is_quick: false,
    side: None,
    rules_only: false,
    chance: None,
    progress: &|_| {},
};

fn judged(model: &Model) -> Findings {
    judge(&[model], OPTIONS).unwrap()
}

/// The criteria that do not pass.
fn not_passed(findings: &Findings) -> Vec<(&'static str, Grade)> {
    let graded = Criterion::ALL.into_iter().filter_map(|it| Some((it.name(), findings.grade(it)?)));
    graded.filter(|&(_, grade)| grade != Pass).collect()
}

fn first_free(board: &Squares) -> usize {
    board.iter().position(Option::is_none).unwrap()
}

/// It wins, else blocks, else takes the centre, a corner, then a side.
fn greedy(board: &Squares) -> usize {
    let free = [4, 0, 2, 6, 8, 1, 3, 5, 7].into_iter().filter(|&at| board[at].is_none());
    let completes = |at: usize, mark| {
        LINES.iter().any(|line| {
            line.contains(&at) && line.iter().all(|&it| it == at || board[it] == Some(mark))
        })
    };
    free.min_by_key(|&at| (!completes(at, Mark::O), !completes(at, Mark::X))).unwrap()
}

/// Asserts the grade of `result` for each list of endings, which lacks the win on the last square
/// where that is like any other.
#[track_caller]
fn assert_results(model: fn() -> Model, grade: Grade, all: &[&[&'static str]]) {
    for endings in all {
        let model =
            Model { endings: [0, 1, 2, 3 % endings.len()].map(|at| endings[at]), ..model() };
        let findings =
            judge(&[&model], Options { is_quick: true, rules_only: true, ..OPTIONS }).unwrap();
        let expected = Vec::from_iter((grade != Pass).then_some(("result", grade)));
        assert_eq!(not_passed(&findings), expected, "{endings:?}");
    }
}

fn with_names() -> Model {
    Model {
        prompts: ["Ada, player 1: choose 1-9", "Bob, player 2: choose 1-9"],
        ..Model::default()
    }
}

fn with_bot() -> Model {
    Model { bot: Some(greedy), ..Model::default() }
}

#[test]
fn a_right_game_passes_whoever_starts_and_whatever_follows_its_end() {
    for afterwards in [Afterwards::Exits, Afterwards::IgnoresMoves, Afterwards::ClearsTheBoard] {
        for first in Mark::BOTH {
            let findings = judged(&Model { first, afterwards, ..Model::default() });
            assert_eq!((findings.report.status, not_passed(&findings)), (Status::Accepted, vec![]));
        }
    }
}

#[test]
fn a_move_or_an_error_after_the_end_is_a_fault() {
    let plays_on = judged(&Model { afterwards: Afterwards::TakesMoves, ..Model::default() });
    assert_eq!(plays_on.grade(Criterion::Wins), Some(Fail));
    assert!(plays_on.body.contains("after the game has ended"), "{}", plays_on.body);
    let throws = judged(&Model { afterwards: Afterwards::Throws, ..Model::default() });
    assert_eq!(
        (throws.report.status, throws.grade(Criterion::Runs)),
        (Status::RuntimeError, Some(Fail))
    );
}

#[test]
fn missed_draws_are_a_fault_apart_from_missed_wins_and_leave_the_result_unknown() {
    let findings = judged(&Model {
        has_won: Box::new(|turn| turn.is_won() && turn.mover == Mark::X),
        is_full: Box::new(|_| false),
        ..Model::default()
    });
    assert_eq!(not_passed(&findings), [("wins", Fail), ("draws", Fail), ("result", Unknown)]);
}

#[test]
fn a_result_that_is_not_told_after_a_refusal_is_suspect() {
    let react = Box::new(|_| model::Reaction::MissesTheNextWin);
    // It sees a line a move late, and then ends without drawing that move.
    let has_won = Box::new(|turn: &model::Turn| {
        turn.is_won() || model::Turn { mover: turn.mover.other(), ..*turn }.is_won()
    });
    let findings = judged(&Model { react, has_won, draws_last_move: false, ..Model::default() });
    assert_eq!(not_passed(&findings), [("refusals", Suspect)]);
}

#[test]
fn right_results_pass() {
    assert_results(
        Model::default,
        Pass,
        &[
            &["You win!", "You win!", "Nobody wins"],
            &["You won against O!", "You won against X!", "A tie"],
            &["Sorry O, you lose", "Sorry X, you lose", "No winner"],
            &["Congratulations X", "Congratulations O", "Cat's game"],
            &["O jogador X venceu", "O jogador O venceu", "Empate"],
            &["X赢了", "O赢了", "平局"],
            &[
                "X wins\nX wins: 1\nO wins: 0",
                "O wins\nX wins: 0\nO wins: 1",
                "Tie\nX wins: 0\nO wins: 0",
            ],
            &["X wins", "O wins", "Full!\nA draw", "Full!\nX wins"],
        ],
    );
    assert_results(
        with_names,
        Pass,
        &[
            &["Ada wins!", "Bob wins!", "Draw"],
            &["Sorry Bob, X wins", "Sorry Ada, O wins", "Draw"],
            &["Gana el jugador 1", "Gana el jugador 2", "Empate"],
        ],
    );
    assert_results(
        with_bot,
        Pass,
        &[
            &["You win", "I win. Can you win?", "Congratulations, a tie"],
            &["Player wins", "You lost to the computer", "Nobody has won"],
        ],
    );
}

#[test]
fn wrong_results_fail() {
    assert_results(
        Model::default,
        Fail,
        &[
            &["O wins", "X wins", "A draw"],
            &["X wins", "X wins", "A draw"],
            &["Player O, you win!", "Player X, you win!", "A draw"],
            &["X wins", "O wins", "X wins"],
            &["We have a winner", "We have a winner", "We have a winner"],
            &["X wins\nA tie", "O wins\nA tie", "A tie"],
            &["X wins", "O wins", "A tie", "X wins\nA tie"],
            &["X gewinnt", "O gewinnt", "Remis", "Remis"],
        ],
    );
    assert_results(
        with_names,
        Fail,
        &[
            &["The winner is Bob", "The winner is Ada", "Draw"],
            &["Player2 has won", "Player1 has won", "Draw"],
        ],
    );
    assert_results(
        with_bot,
        Fail,
        &[&["Computer wins!", "You win!", "Draw"], &["You win", "You lose", "You lose"]],
    );
}

#[test]
fn a_sign_of_a_wrong_result_is_suspect() {
    assert_results(
        Model::default,
        Suspect,
        &[
            &["¡Ha ganado O!", "¡Ha ganado X!", "¡Empate!"],
            &["Player {p} wins!", "Player {p} wins!", "A draw"],
            &["X wins", "O wins", ""],
            &["X wins", "O wins", "Player - wins"],
            &["Game over", "Game over", "Game over"],
            &["X gewinnt", "O gewinnt", "Remis", "X gewinnt\nRemis"],
        ],
    );
    let findings = judged(&Model { endings: ["Fin"; 4], ..Model::default() });
    assert_eq!(findings.report.status, Status::Skipped);
    assert!(findings.report.message.unwrap().contains("it says \"Fin\""));
}

#[test]
fn names_that_cannot_be_placed_leave_the_result_unknown() {
    assert_results(Model::default, Unknown, &[&["Ada wins", "Bob wins", "Draw"]]);
    assert_results(with_bot, Unknown, &[&["Gewonnen", "Verloren", "Remis"]]);
    // These prompts do not tell whose turn it is.
    let one_name = || Model { prompts: ["Your move", "Ada played. Your move"], ..Model::default() };
    assert_results(one_name, Unknown, &[&["Ada wins", "Bob wins", "Draw"]]);
    let findings = judged(&Model {
        endings: ["Ada wins", "Bob wins", "Draw", "Ada wins"],
        ..Model::default()
    });
    assert_eq!(findings.report.status, Status::Accepted);
    assert!(findings.headline.unwrap().ends_with("; unknown: result"));
}

/// The greedy bot loses 12 of its 489 games when it moves second.
#[test]
fn the_level_that_loses_least_is_judged() {
    let (easy, hard) = (Model { bot: Some(first_free), ..Model::default() }, with_bot());
    let levels: [&dyn Mode; 2] = [&hard, &easy];
    let findings = judge(&levels, OPTIONS).unwrap();
    assert_eq!(findings.headline.as_deref(), Some("Beaten: it loses 12 of 489 games"));
    assert_eq!(not_passed(&findings), [("unbeaten", Fail)]);
}

#[test]
fn losses_are_only_counted_where_only_the_rules_are_judged() {
    let findings = judge(&[&with_bot()], Options { rules_only: true, ..OPTIONS }).unwrap();
    assert_eq!(
        (findings.report.status, findings.grade(Criterion::Unbeaten)),
        (Status::Accepted, None)
    );
    assert_eq!(findings.body, "Moving second: 350 won, 127 drawn, 12 lost\n");
}
