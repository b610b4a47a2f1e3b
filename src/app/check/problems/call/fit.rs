//! Whether a call suits its function, going by a few easy boards.
//!
//! A right function fails if it is handed the wrong shape of board, or the wrong marks. So before
//! it is blamed, and before a call is suggested, the other ways to call it are tried.

use std::cmp::Reverse;
use std::slice;
use std::time::Duration;

use super::{Call, Question, Questions};
use crate::app::check::languages::shell;
use crate::app::check::problems::called_bot::read_square;
use crate::app::check::process::Limits;
use crate::app::check::runner::{Halt, Place, Runner};
use crate::game::{Board, Player, Rules};

/// The least time that a bot is allowed for an easy board.
const LEAST_PATIENCE: Duration = Duration::from_secs(1);

/// What a function is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Winner,
    Bot,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// It crashes on one of the easy boards.
    Crashes,
    /// Its answers show no sign that it sees the board.
    Blind,
    /// It tells a win from an empty board, or it makes legal moves.
    Sees,
    /// It gets all the easy boards right.
    Right,
}

impl Role {
    fn easy_boards(self) -> Vec<Question> {
        let question = |text, side| Question { board: board(text), side: Some(side) };
        match self {
            Self::Winner => WINNERS_BOARDS.map(|text| question(text, Player::A)).to_vec(),
            Self::Bot => BOTS_BOARDS.map(|(text, _)| question(text, Player::B)).to_vec(),
        }
    }

    /// The fit of a call that gave these `answers` on the easy boards.
    fn fit(self, answers: &[String]) -> Fit {
        match self {
            _ if answers.iter().any(String::is_empty) => Fit::Crashes,
            Self::Winner => as_winner(answers),
            Self::Bot => as_bot(answers),
        }
    }

    /// Each of `calls` with its fit, or enough of them to include one that is right. They share a
    /// process, until one of them ends it. If the file does not load, there are none.
    pub fn try_calls(self, calls: &[Call], runner: &Runner) -> Vec<(Call, Fit)> {
        let time = match self {
            Self::Winner => runner.limits.time,
            // With the wrong marks, a bot may seek an empty square for ever.
            Self::Bot => (runner.limits.time / 10).max(LEAST_PATIENCE),
        };
        let limits = Limits { time, jobs: 1, per_case: false, ..runner.limits };
        let runner = Runner { limits, progress: &|_| {}, ..*runner };
        let (questions, mut fits) = (&self.easy_boards()[..], Vec::new());
        while fits.len() < calls.len() && !fits.contains(&Fit::Right) {
            let replies =
                Questions { calls: &calls[fits.len()..], questions, is_trial: true }.ask(&runner);
            fits.extend(
                replies.answers.chunks_exact(questions.len()).map(|answers| self.fit(answers)),
            );
            match replies.halt {
                Some(Halt::Fault(fault)) if !matches!(fault.place, Place::Loading) => {
                    fits.push(Fit::Crashes)
                }
                _ => break,
            }
        }
        calls.iter().cloned().zip(fits).collect()
    }

    /// The first of `calls` that fits as well as any, unless none sees the board.
    pub fn best_call(self, calls: &[Call], runner: &Runner) -> Option<Call> {
        let best = self.try_calls(calls, runner).into_iter().min_by_key(|&(_, fit)| Reverse(fit));
        best.filter(|&(_, fit)| fit >= Fit::Sees).map(|(call, _)| call)
    }
}

impl Call {
    pub fn fit(&self, role: Role, runner: &Runner) -> Fit {
        role.try_calls(slice::from_ref(self), runner).pop().map_or(Fit::Crashes, |(_, fit)| fit)
    }

    /// The calls that its author may have meant in its place.
    pub fn near_misses(&self) -> Vec<Self> {
        let shapes = [self.clone()].into_iter().chain(self.in_other_shape());
        shapes.flat_map(|shape| shape.with_usual_marks()).skip(1).collect()
    }

    /// Why a function is not judged, if it did better with this call than with the one given.
    pub fn as_advice(&self) -> String {
        format!(
            "It fails as it was called, and does better with {}\nIf that is how your code holds a \
             board, check it so. Marks that you give with --marks are never changed.",
            shell(&self.flags())
        )
    }
}

/// Two games that go on, and two that X has won.
const WINNERS_BOARDS: [&str; 4] = [".........", "XO..X.OXO", "XXXOO....", "...OO.XXX"];

fn as_winner(answers: &[String]) -> Fit {
    match answers {
        [empty, open, top, bottom] if empty == open && top == bottom && top != empty => Fit::Right,
        [empty, _, top, _] if top != empty => Fit::Sees,
        _ => Fit::Blind,
    }
}

/// Boards with O to move, each with the index of the square that wins, or else blocks.
const BOTS_BOARDS: [(&str, usize); 3] = [("XX.OO.X..", 5), ("O.X.X....", 6), ("X.X.X.OO.", 8)];

fn as_bot(answers: &[String]) -> Fit {
    let fits =
        BOTS_BOARDS.iter().zip(answers).map(|(&(board, best), answer)| match read_square(answer) {
            Some(square) if square == best => Fit::Right,
            Some(square) if board.as_bytes()[square] == b'.' => Fit::Sees,
            _ => Fit::Blind,
        });
    fits.min().unwrap_or(Fit::Blind)
}

fn board(text: &str) -> Board {
    let owner = |mark| [Player::A, Player::B].into_iter().find(|player| player.mark() == mark);
    Board::new(Rules::CLASSIC, text.chars().map(owner).collect())
}
