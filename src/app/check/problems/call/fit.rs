//! Whether a call suits its function, going by a few easy boards.
//!
//! A right function fails if it is handed the wrong shape or size of board, or the wrong marks. So
//! before it is blamed, and before a call is suggested, the other ways to call it are tried.

use std::cmp::Reverse;
use std::slice;
use std::time::Duration;

use super::{Answer, Call, Question, Questions, Replies};
use crate::app::check::languages::shell;
use crate::app::check::process::Limits;
use crate::app::check::runner::{Halt, Place, Runner};
use crate::game::{Board, Move, Player, Rules};

/// The least time that a bot is allowed for an easy board.
const LEAST_TIMEOUT: Duration = Duration::from_secs(1);

/// The sides of the other boards that people write games for.
const LARGER_SIDES: [usize; 3] = [4, 5, 15];

/// The empty board; three wins, one of them under an empty row; a game that goes on; and a draw.
const WINNERS_BOARDS: [(&str, Player); 6] = [
    (".........", Player::A),
    ("XXXOO....", Player::A),
    ("...OO.XXX", Player::A),
    ("X.XOOOX..", Player::B),
    ("XO..X.OXO", Player::A),
    ("XOXXOOOXX", Player::A),
];

/// Boards with O to move, each with the index of the square that wins, or else blocks.
const BOTS_BOARDS: [(&str, usize); 3] = [("XX.OO.X..", 5), ("O.X.X....", 6), ("X.X.X.OO.", 8)];

/// What a function is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Winner,
    Bot,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// It crashes on one of the easy boards.
    Crashes,
    /// Its answers show no sign that it sees the board.
    Blind,
    /// It passes so many of its role's checks before it fails one.
    Sees(usize),
    Right,
}

impl Role {
    /// Each is in the top left corner of a board with this `side`.
    fn easy_boards(self, side: usize) -> Vec<Question> {
        let rules = Rules::new(side, side, side).expect("k fits the board");
        let question = |(text, player): (&str, Player)| {
            let mark = |at: Move| text.chars().nth(3 * at.row as usize + at.col as usize);
            let owner = |at: Move| {
                let players = [Player::A, Player::B].into_iter();
                players.filter(|_| at.col < 3).find(|player| Some(player.mark()) == mark(at))
            };
            Question {
                board: Board::new(rules, rules.cells().map(owner).collect()),
                side: Some(player),
            }
        };
        match self {
            Self::Winner => WINNERS_BOARDS.map(question).to_vec(),
            Self::Bot => BOTS_BOARDS.map(|(text, _)| question((text, Player::B))).to_vec(),
        }
    }

    /// The fit of a call that gave these `answers` on the easy boards.
    fn fit(self, answers: &[Answer]) -> Fit {
        let checks = match self {
            _ if answers.iter().any(is_error) => return Fit::Crashes,
            Self::Winner => winners_checks(answers),
            Self::Bot => bots_checks(answers),
        };
        match checks.iter().position(|&is_passed| !is_passed) {
            Some(0) => Fit::Blind,
            Some(passed) => Fit::Sees(passed),
            None => Fit::Right,
        }
    }

    /// What `calls` answer on the easy boards with this `side`, in one process.
    fn ask(self, calls: &[Call], side: usize, runner: &Runner) -> Replies {
        let time = match self {
            Self::Winner => runner.limits.time,
            // With the wrong marks, a bot may seek an empty square for ever.
            Self::Bot => (runner.limits.time / 10).max(LEAST_TIMEOUT),
        };
        let limits = Limits { time, jobs: 1, per_case: false, ..runner.limits };
        let questions = Questions { calls, questions: &self.easy_boards(side), is_trial: true };
        questions.ask(&Runner { limits, progress: &|_| {}, ..*runner })
    }

    /// The best of `calls`, if it can be recommended: as a bot it makes legal moves, or as a winner
    /// function it sees every win. One that does less may have marks that none of `calls` has.
    pub fn working_call(self, calls: &[Call], runner: &Runner) -> Option<Call> {
        let least = Fit::Sees(if self == Self::Winner { 2 } else { 1 });
        self.best_call(calls, runner).filter(|&(_, fit)| fit >= least).map(|(call, _)| call)
    }

    /// The first of `calls` that fits as well as any, unless none sees the board.
    fn best_call(self, calls: &[Call], runner: &Runner) -> Option<(Call, Fit)> {
        let (boards, mut fits) = (self.easy_boards(3).len(), Vec::new());
        // A call may end the process, and then the rest need another.
        while fits.len() < calls.len() && !fits.contains(&Fit::Right) {
            let Replies { answers, halt, .. } = self.ask(&calls[fits.len()..], 3, runner);
            fits.extend(answers.chunks_exact(boards).map(|answers| self.fit(answers)));
            match halt {
                Some(Halt::Fault(fault)) if !matches!(fault.place, Place::Loading) => {
                    fits.push(Fit::Crashes)
                }
                _ => break,
            }
        }
        let best = calls.iter().cloned().zip(fits).min_by_key(|&(_, fit)| Reverse(fit));
        best.filter(|&(_, fit)| fit > Fit::Blind)
    }
}

fn is_error(answer: &Answer) -> bool {
    answer.text.is_empty()
}

/// Whether it sees a win, whether it sees them all, and whether it sees that a board is full.
fn winners_checks(answers: &[Answer]) -> Vec<bool> {
    let [empty, top, bottom, by_o, open, drawn] = answers else { unreachable!("one a board") };
    let is_like_empty = open == empty || open.is_falsy && empty.is_falsy;
    vec![top != empty, bottom != empty && by_o != empty, is_like_empty && drawn != empty]
}

/// Whether its moves are legal, and whether they are the best.
fn bots_checks(answers: &[Answer]) -> Vec<bool> {
    let moves = || BOTS_BOARDS.iter().zip(answers.iter().map(Answer::square));
    vec![
        moves().all(|((board, _), square)| square.is_some_and(|at| board.as_bytes()[at] == b'.')),
        moves().all(|(&(_, best), square)| square == Some(best)),
    ]
}

impl Call {
    /// Why a function that failed is not judged, if this call can be seen not to fit it. Some lines
    /// of its file may have been `left_out`.
    pub fn misfit(&self, role: Role, runner: &Runner, left_out: bool) -> Option<String> {
        let own = slice::from_ref(self);
        let fit = role.best_call(own, runner).map_or(Fit::Blind, |(_, fit)| fit);
        // A bot that makes legal moves may find the best ones with other marks by luck.
        if fit == Fit::Right || role == Role::Bot && fit > Fit::Blind {
            return None;
        }
        let shapes = [self.clone()].into_iter().chain(self.in_other_shape());
        let others = Vec::from_iter(shapes.flat_map(|shape| shape.with_usual_marks()).skip(1));
        if let Some((call, _)) = role.best_call(&others, runner).filter(|&(_, other)| other > fit) {
            return Some(format!(
                "It fails as it was called, and does better with {}\nIf that is how your code holds \
                 a board, check it so. Marks that you give with --marks are never changed.",
                shell(&call.flags())
            ));
        }

        if !role.ask(own, 3, runner).answers.iter().all(is_error) {
            return None;
        }
        let runs_on = |&side: &usize| {
            let Replies { answers, halt, .. } = role.ask(own, side, runner);
            halt.is_none() && !answers.iter().any(is_error)
        };
        match LARGER_SIDES.into_iter().find(runs_on) {
            Some(side) => Some(format!(
                "It crashes on 3x3 and runs on {side}x{side}, and only 3x3 is tried. If it numbers \
                 its squares from 1, have --call put an unused square before `cells`."
            )),
            None => left_out.then(|| {
                "It stops on every board tried, perhaps for want of a line that was left out."
                    .into()
            }),
        }
    }
}
