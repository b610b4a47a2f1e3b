//! A function of the user's own that says who has won, in whatever words it likes.

mod meanings;
mod sheet;

use std::io;

use self::sheet::Sheet;
use super::call::{Call, Fit, Question, Role, SEE_TO_THE_CALL, Stopped};
use super::{Checker, Problem, Runnable, Selection, Settings};
use crate::app::check::findings::Findings;
use crate::app::check::runner::Runner;
use crate::game::{Board, Game, Player, Verdict};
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
    boards: Vec<(Board, Verdict)>,
    /// The only ones that are judged, if the user chose some. The rest show what the answers mean.
    chosen: Option<Vec<Board>>,
}

impl Checker for WinnerChecker {
    fn judge(&self, Runnable { runner, .. }: &Runnable) -> io::Result<Findings> {
        let (findings, left_out) = self.judge_call(&self.call, runner)?;
        let has_failed = !matches!(findings.report.status, Status::Accepted | Status::Skipped);
        let excuse =
            has_failed.then(|| self.why_not_to_blame(runner, &findings, left_out.is_some()));
        let skipped = excuse.flatten().map(|reason| Findings::not_run(Status::Skipped, reason));
        Ok(skipped.unwrap_or(findings).noting(left_out))
    }
}

impl WinnerChecker {
    fn new(settings: &Settings) -> Result<Self, String> {
        let call = settings.call.clone().ok_or("problem winner needs --call")?;
        let with_kind = |board: Board| Some((board.game().ok()?.verdict(), board));
        let boards = Board::every().filter_map(with_kind).map(|(kind, board)| (board, kind));
        let mut boards = Vec::from_iter(boards);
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

    /// The findings on `call`, and the note on any lines that were left out.
    fn judge_call(&self, call: &Call, runner: &Runner) -> io::Result<(Findings, Option<String>)> {
        let sides = match call.names_a_side() {
            true => vec![Some(Player::A), Some(Player::B)],
            false => vec![None],
        };
        let (mut questions, mut kinds) = (Vec::new(), Vec::new());
        for (board, kind) in &self.boards {
            questions.extend(sides.iter().map(|&side| Question { board: board.clone(), side }));
            kinds.extend(sides.iter().map(|_| *kind));
        }
        let replies = call.ask(runner, &questions);
        let findings = match replies.halt {
            Some(halt) => stopped(Stopped::by(halt, runner)?, &questions, sides.len()),
            None => {
                let (answers, chosen) = (&replies.answers[..], self.chosen.as_deref());
                let sheet =
                    Sheet { questions: &questions, kinds: &kinds, answers, sides: &sides, chosen };
                sheet.findings(replies.has_stand_ins, &|question| call.ask_alone(runner, question))
            }
        };
        Ok((findings, replies.left_out))
    }

    /// The reason, if the failure in `findings` may be that of the call, and not of the function.
    fn why_not_to_blame(
        &self,
        runner: &Runner,
        findings: &Findings,
        has_left_out: bool,
    ) -> Option<String> {
        let fit = self.call.fit(Role::Winner, runner);
        if fit == Fit::Right {
            return None;
        }
        let passes = |call: &Call| {
            let again = self.judge_call(call, &Runner { progress: &|_| {}, ..*runner });
            again.is_ok_and(|(findings, _)| findings.report.status == Status::Accepted)
        };
        // One that sees the board as it was called is excused only if it is right another way.
        let tried = Role::Winner.try_calls(&self.call.near_misses(), runner).into_iter();
        let mut right = tried.filter(|&(_, fit)| fit == Fit::Right).map(|(call, _)| call);
        if let Some(call) = right.find(|call| fit < Fit::Sees || passes(call)) {
            return Some(call.as_advice());
        }
        let message = findings.report.message.as_deref().unwrap_or_default();
        let stops_at_once = fit == Fit::Crashes && findings.report.games == 1;
        (stops_at_once && has_left_out).then(|| {
            format!("It stops on the empty board, perhaps for want of a line that was left out.\n{message}")
        })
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
