//! The designed games are proved by the wrong games that they fail. Those are made from the slips
//! that beginners make.

use std::collections::HashSet;

use super::judged;
use super::model::{Attempt, LINES, Line, Model, Reaction, Rule, Turn};
use crate::app::check::findings::{Criterion, Grade};
use crate::app::check::games::interface::{EMPTY, Input, Mark, with};

/// Wrong rules, each with words for it.
#[derive(Default)]
struct Slips(Vec<(String, Rule<bool>)>);

impl Slips {
    fn add(&mut self, name: String, rule: impl Fn(&Turn) -> bool + Sync + 'static) {
        self.0.push((name, Box::new(rule)));
    }

    /// A test of `lines`, in place of the right ones.
    fn add_lines(&mut self, lines: Vec<Line>) {
        self.add(format!("{lines:?}"), move |turn| lines.iter().any(|line| turn.holds(line)));
    }

    /// A test that overlooks each line for which `is_missed`.
    fn add_misses(
        &mut self,
        name: String,
        is_missed: impl Fn(&Turn, &Line) -> bool + Sync + 'static,
    ) {
        self.add(name, move |turn| {
            LINES.iter().any(|line| turn.holds(line) && !is_missed(turn, line))
        });
    }
}

/// Each move from each position.
fn every_turn() -> Vec<Turn> {
    let (mut turns, mut seen, mut open) = (Vec::new(), HashSet::new(), vec![(EMPTY, Mark::X)]);
    while let Some((board, mover)) = open.pop() {
        for last in (0..9).filter(|&at| board[at].is_none()) {
            let turn = Turn { board: with(board, last, mover), last, mover };
            if !turn.is_won() && seen.insert(turn.board.map(|mark| mark.map(|it| it as u8))) {
                open.push((turn.board, mover.other()));
            }
            turns.push(turn);
        }
    }
    assert_eq!(turns.len(), 16_167);
    turns
}

/// Asserts that each of the `slips` that ever differs from the right test of a win is failed, and
/// that there are `at_least` so many.
#[track_caller]
fn assert_wins_fail(mut slips: Slips, at_least: usize) {
    let turns = every_turn();
    slips.0.retain(|(_, has_won)| turns.iter().any(|turn| has_won(turn) != turn.is_won()));
    assert!(slips.0.len() >= at_least, "{}", slips.0.len());
    for (name, has_won) in slips.0 {
        assert_fails(
            &name,
            &Model { has_won, ..Model::default() },
            &[Criterion::Wins, Criterion::Result],
        );
    }
}

#[track_caller]
fn assert_fails(name: &str, model: &Model, any_of: &[Criterion]) {
    let findings = judged(model);
    assert!(any_of.iter().any(|&it| findings.grade(it) == Some(Grade::Fail)), "{name}");
}

#[test]
#[ignore = "slow"]
fn each_mistyped_line_is_failed() {
    let mut slips = Slips::default();
    for (line, place, square) in (0..8 * 3 * 9).map(|at| (at / 27, at / 9 % 3, at % 9)) {
        let mut lines = LINES.to_vec();
        lines[line][place] = square;
        slips.add_lines(lines);
    }
    assert_wins_fail(slips, 8 * 3 * 8);
}

#[test]
fn each_line_too_many_is_failed() {
    let mut slips = Slips::default();
    for line in (0..729).map(|at| [at / 81, at / 9 % 9, at % 9]) {
        if line[0] < line[1] && line[1] < line[2] {
            slips.add_lines([&LINES[..], &[line]].concat());
        }
    }
    assert_wins_fail(slips, 84 - 8);
}

#[test]
fn each_missed_win_is_failed() {
    let mut slips = Slips::default();
    for missed in LINES {
        for side in Mark::BOTH {
            let name = format!("{missed:?} for {side:?}");
            slips.add_misses(name, move |turn, line| *line == missed && turn.mover == side);
        }
        for last in missed {
            let name = format!("{missed:?} with {last} last");
            slips.add_misses(name, move |turn, line| *line == missed && turn.last == last);
        }
        let name = format!("{missed:?} on a full board");
        slips.add_misses(name, move |turn, line| *line == missed && turn.marks() == 9);
    }
    for count in 5..=9 {
        slips.add_misses(format!("at move {count}"), move |turn, _| turn.marks() == count);
    }
    let lines_held = |turn: &Turn| LINES.iter().filter(|line| turn.holds(line)).count();
    slips.add_misses("two at once".to_owned(), move |turn, _| lines_held(turn) == 2);
    assert_wins_fail(slips, 8 * 6 + 6);
}

#[test]
fn each_search_that_an_empty_line_ends_is_failed() {
    let mut slips = Slips::default();
    for order in [[0, 1, 2, 3, 4, 5, 6, 7], [0, 3, 1, 4, 2, 5, 6, 7], [7, 6, 5, 4, 3, 2, 1, 0]] {
        // The test for an empty square is forgotten in one line, or in all.
        for careless in (0..8).map(Some).chain([None]) {
            slips.add(format!("{careless:?} in {order:?}"), move |turn| {
                let is_empty = |line: usize| LINES[line].iter().all(|&at| turn.board[at].is_none());
                let ends_search = |&line: &usize| {
                    turn.holds(&LINES[line])
                        || (is_empty(line) && careless.is_none_or(|it| it == line))
                };
                order.into_iter().find(ends_search).is_some_and(|line| !is_empty(line))
            });
        }
    }
    // In each order, two rows and two columns come before another.
    assert_wins_fail(slips, 3 * (4 + 1));
}

#[test]
fn each_loose_comparison_is_failed() {
    let mut slips = Slips::default();
    for (line, loose) in LINES.into_iter().flat_map(|line| line.map(|loose| (line, loose))) {
        // As `a == b and c` does, it only asks whether one square is taken.
        slips.add(format!("{loose} in {line:?}"), move |turn| {
            let fits =
                |at: usize| turn.board[at].is_some_and(|mark| at == loose || mark == turn.mover);
            turn.is_won() || line.into_iter().all(fits)
        });
    }
    assert_wins_fail(slips, 8 * 3);
}

#[test]
fn each_wrong_test_of_a_full_board_is_failed() {
    let mut slips = Slips::default();
    for count in [5, 6, 7, 8, 10] {
        slips.add(format!("at move {count}"), move |turn| turn.marks() == count);
    }
    for square in 0..9 {
        let is_full = move |turn: &Turn| (0..9).all(|at| at == square || turn.board[at].is_some());
        slips.add(format!("without {square}"), is_full);
    }
    for line in LINES {
        slips.add(format!("only {line:?}"), move |turn| {
            line.iter().all(|&at| turn.board[at].is_some())
        });
    }
    for (name, is_full) in slips.0 {
        assert_fails(
            &name,
            &Model { is_full, ..Model::default() },
            &[Criterion::Wins, Criterion::Draws],
        );
    }
}

#[test]
fn each_wrong_answer_to_an_illegal_move_is_failed() {
    use Reaction::*;
    let occasions: [fn(Attempt) -> bool; 8] = [
        |it| it.owner == Some(it.mover),
        |it| it.owner == Some(it.mover.other()),
        |it| it.owner == Some(Mark::X) && it.mover == Mark::O,
        |it| it.owner == Some(Mark::O) && it.mover == Mark::O,
        |it| it.input == Input::PastTheEnd,
        |it| it.input == Input::PastTheEnd && it.mover == Mark::O,
        |it| it.is_second_in_a_row && it.owner.is_some(),
        |it| it.is_second_in_a_row && it.owner.is_none(),
    ];
    for reaction in [Accepts, PassesTheTurn, UsesUpARound, DropsTheNextMove, Quits, Crashes] {
        for (number, occasion) in occasions.into_iter().enumerate() {
            let react = Box::new(move |attempt| if occasion(attempt) { reaction } else { Refuses });
            let name = format!("{reaction:?} on occasion {number}");
            assert_fails(&name, &Model { react, ..Model::default() }, &[Criterion::Refusals]);
        }
    }
}

#[test]
fn a_win_that_is_missed_just_after_a_refusal_is_failed() {
    for side in Mark::BOTH {
        let react = Box::new(move |attempt: Attempt| match attempt.mover == side {
            true => Reaction::MissesTheNextWin,
            false => Reaction::Refuses,
        });
        let model = Model { react, ..Model::default() };
        assert_fails(&format!("{side:?}"), &model, &[Criterion::Refusals]);
    }
}
