//! A function of the user's own that says who has won, in whatever words it likes.

mod claim;
mod meanings;
mod sheet;

use std::io;

use self::meanings::Kind;
use self::sheet::Sheet;
use super::call::{Call, Question, Role, SEE_TO_THE_CALL, Stopped};
use super::{Checker, Problem, Runnable, Selection, Settings};
use crate::app::check::findings::Findings;
use crate::game::{Board, Game, Player};
use crate::grade::{Report, Status};

pub static PROBLEM: Problem = Problem {
    names: &["winner"],
    title: "A function of your own that says who has won, given by --call",
    takes_call: true,
    checker: |settings| Ok(Box::new(WinnerChecker::new(settings)?)),
    ..Problem::USUAL
};

struct WinnerChecker {
    call: Call,
    /// Every board that a game can reach, with its kind, in order of their number of marks.
    boards: Vec<(Board, Kind)>,
    /// The only ones that are judged, if the user chose some. The rest show what the answers mean.
    chosen: Option<Vec<Board>>,
}

impl Checker for WinnerChecker {
    fn judge(&self, Runnable { runner, .. }: &Runnable) -> io::Result<Findings> {
        let Self { call, boards, chosen } = self;
        let sides = match call.names_a_side() {
            true => vec![Some(Player::A), Some(Player::B)],
            false => vec![None],
        };
        let (mut questions, mut kinds) = (Vec::new(), Vec::new());
        for (board, kind) in boards {
            questions.extend(sides.iter().map(|&side| Question { board: board.clone(), side }));
            kinds.extend(sides.iter().map(|_| *kind));
        }
        let replies = call.ask(runner, &questions);
        let mut findings = match replies.halt {
            Some(halt) => stopped(Stopped::by(halt, runner)?, &questions, sides.len()),
            None => Sheet {
                questions: &questions,
                kinds: &kinds,
                answers: &replies.answers,
                sides: &sides,
                marks: call.marks.clone().unwrap_or_default(),
                chosen: chosen.as_deref(),
            }
            .findings(replies.has_stubs, &|question| call.ask_alone(runner, question)),
        };
        if !matches!(findings.report.status, Status::Accepted | Status::Skipped)
            && let Some(reason) = call.misfit(Role::Winner, runner, replies.left_out.is_some())
        {
            findings = Findings::not_run(Status::Skipped, reason);
        }
        Ok(findings.noting(replies.left_out))
    }
}

impl WinnerChecker {
    fn new(settings: &Settings) -> Result<Self, String> {
        let call = settings.call.clone().ok_or("problem winner needs --call")?;
        let mut boards = Vec::from_iter(Board::every().filter_map(|board| {
            let game = board.game().ok()?;
            Some((board, (game.verdict(), game.to_move())))
        }));
        boards.sort_by_cached_key(|(board, _)| {
            (board.count(Player::A) + board.count(Player::B), board.rows(['1', '2', '3']))
        });
        let chosen = match &settings.inputs {
            Selection::All | Selection::Quick => None,
            Selection::Cases(cases) => {
                let games = cases.iter().flat_map(|case| Game::from_moves(case.rules, &case.moves));
                Some(games.map(|game| Board::from(&game)).collect())
            }
            Selection::One(given) if given.board.game().is_ok() => Some(vec![given.board.clone()]),
            Selection::One(_) => {
                return Err("no game reaches that board, so the problem never asks about it".into());
            }
        };
        Ok(Self { call, boards, chosen })
    }
}

/// The findings on a run that ended early, in which each board had so many `sides`.
fn stopped(
    Stopped { status, message, index }: Stopped,
    questions: &[Question],
    sides: usize,
) -> Findings {
    let Some(index) = index.filter(|_| status != Status::Skipped) else {
        return Findings::not_run(status, message);
    };
    let board = &questions[index].board;
    let report = Report {
        games: index / sides + 1,
        failed: 1,
        counterexample: Some(sheet::counterexample(board, "an answer", None)),
        message: Some(message),
        noun: "board",
        ..Report::new(status)
    };
    let notes = Vec::from_iter((index == 0).then(|| SEE_TO_THE_CALL.to_owned()));
    Findings { notes, game: board.game().ok(), ..report.into() }
}
