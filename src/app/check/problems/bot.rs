//! A bot in any language: it reads a board a line, and prints a square a line. With `--call` it is
//! a function instead, which [`CalledBot`] judges.

use std::io;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::called_bot::CalledBot;
use super::{Checker, Problem, Runnable, Selection, Settings, WholeProgram};
use crate::app::check::findings::{BotResult, Details, Findings};
use crate::app::check::problems::bot_play::{self, BotMove, MovesByBoard};
use crate::app::check::process::{self, Executor, Process, Protocol};
use crate::app::check::runner::{Inputs, Runner};
use crate::game::{Board, Game, Player};
use crate::grade::Status;
use crate::support::text::counted;

pub static PROBLEM: Problem = Problem {
    names: &["bot"],
    title: "A bot: a function given by --call, or a program that reads a board a line",
    program: Some(WholeProgram {
        protocol: "a board a line in, a square a line out",
        per_run: usize::MAX,
        evidence: |_| None,
    }),
    takes_call: true,
    time_limit: Duration::from_secs(30),
    checker: |settings| {
        is_quick(settings)?;
        let checker: Box<dyn Checker> = match settings.call.clone() {
            Some(call) => Box::new(CalledBot { call, side: settings.side }),
            None => Box::new(BotChecker { side: settings.side }),
        };
        Ok(if settings.rules_only { Box::new(RulesOnly(checker)) } else { checker })
    },
    ..Problem::USUAL
};

/// Whether a bot is to get fewer games. It cannot be given chosen ones, since it makes half the moves.
pub(super) fn is_quick(settings: &Settings) -> Result<bool, String> {
    match settings.inputs {
        Selection::All => Ok(false),
        Selection::Quick => Ok(true),
        _ => Err("a bot is judged on every line of play, and not on chosen games".to_owned()),
    }
}

/// Judges as another checker does, but accepts a bot whose only fault is that it loses.
struct RulesOnly(Box<dyn Checker>);

impl Checker for RulesOnly {
    fn judge(&self, runnable: &Runnable) -> io::Result<Findings> {
        let mut findings = self.0.judge(runnable)?;
        if let Details::Bot(BotResult { loss: Some(_), foul: None, .. }) = findings.details {
            (findings.report.status, findings.report.failed) = (Status::Accepted, 0);
            let games = counted(findings.report.games, "game");
            findings.headline = Some(format!("Keeps the rules: {games}"));
        }
        Ok(findings)
    }
}

struct BotChecker {
    side: Option<Player>,
}

impl Checker for BotChecker {
    fn judge(&self, runnable: &Runnable) -> io::Result<Findings> {
        let mut last_asked = BotBoards(Vec::new());
        let ask = |runner: Runner, games: &[&Game], moves: &mut MovesByBoard| {
            last_asked = BotBoards(games.iter().copied().cloned().collect());
            let runner = Runner { executor: &Endless(runner.executor), ..runner };
            runner.ask(&last_asked, |block| {
                for (index, answer) in block.iter() {
                    let game = games[index];
                    moves.entry(game.into()).or_default().insert(read_move(game, answer));
                }
                true
            })
        };
        match bot_play::play_every_line(runnable, self.side, MovesByBoard::new(), ask) {
            Ok(record) => {
                let typed = |moves: &_| format!("play squares {}", bot_play::squares(moves));
                Ok(record.survey().findings(typed))
            }
            Err(halt) => bot_play::halted(halt, runnable.runner.limits, |index| {
                let game = &last_asked.0[index];
                (game.clone(), format!("On the board {}", line(game)))
            }),
        }
    }
}

/// The move that a bot's `answer` makes in `game`.
fn read_move(game: &Game, answer: &str) -> BotMove {
    match answer.parse::<usize>() {
        Ok(square @ 1..=9) => BotMove::refereed(game, game.rules().cell(square - 1)),
        _ => BotMove::garbled(answer),
    }
}

/// The boards of some games, on each of which the bot is to move.
struct BotBoards(Vec<Game>);

impl Inputs for BotBoards {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn write(&self, indices: Range<usize>, _: Protocol) -> Vec<u8> {
        self.0[indices].iter().flat_map(|game| (line(game) + "\n").into_bytes()).collect()
    }

    /// To choose a move is far more work than to make one.
    fn weight(&self, _: usize) -> usize {
        32
    }
}

fn line(game: &Game) -> String {
    Board::from(game).rows(['X', 'O', '.']).concat()
}

/// A program that need not expect its input to end. Once it has answered, it may crash or run on.
pub(super) struct Endless<T>(pub T);

impl<T: Executor + ?Sized> Executor for Endless<&T> {
    fn protocol(&self) -> Protocol {
        self.0.protocol()
    }

    fn start<'a>(&'a self, memory: u64, stop: &'a AtomicBool) -> io::Result<Box<dyn Process + 'a>> {
        Ok(Box::new(Endless(self.0.start(memory, stop)?)))
    }
}

impl Process for Endless<Box<dyn Process + '_>> {
    fn ask(&mut self, request: &[u8], lines: usize, timeout: Duration) -> process::Response {
        let response = self.0.ask(request, lines, timeout);
        let answers = response.answers.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        let mut answers = Vec::from_iter(answers.filter(|line| !line.trim().is_empty()));
        match response.stop {
            // A loop that misses the end answers its last board for ever.
            Some(process::Stop::Output | process::Stop::Time) => answers.truncate(lines),
            Some(process::Stop::Exited(_)) => {}
            _ => return response,
        }
        if answers.len() < lines {
            return response;
        }
        process::Response { stop: None, answers: answers.concat(), ..response }
    }
}
