//! A bot in any language: it reads a board a line, and prints a square a line.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{io, iter, thread};

use super::{Checker, Problem, Runnable, Selection, Settings, WholeProgram};
use crate::app::check::findings::Findings;
use crate::app::check::problems::bot_play::{self, BotMove, MovesByBoard, Record};
use crate::app::check::process::{self, Executor, Process, Protocol};
use crate::app::check::runner::{Halt, Inputs, Runner};
use crate::game::{Board, Game, Player};

pub static PROBLEM: Problem = Problem {
    names: &["bot"],
    title: "A bot that reads a board a line, and prints a square a line",
    program: Some(WholeProgram {
        protocol: "a board a line in, a square a line out",
        per_run: usize::MAX,
        claim: |_| None,
    }),
    time_limit: Duration::from_secs(30),
    checker: |settings| {
        is_quick(settings)?;
        Ok(Box::new(Opponent { side: settings.side }))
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

struct Opponent {
    side: Option<Player>,
}

impl Checker for Opponent {
    fn judge(&self, runnable: &Runnable) -> io::Result<Findings> {
        let runner = Runner { executor: &Endless(runnable.program), ..runnable.runner };
        let mut session = Session { runner, last: Boards(Vec::new()), busy: Duration::ZERO };
        match session.play(self.side, bot_play::may_be_random(runnable.source)) {
            Ok(record) => {
                let typed = |moves: &_| format!("play squares {}", bot_play::squares(moves));
                Ok(record.survey().findings(typed))
            }
            Err(halt) => bot_play::halted(halt, runner.limits, |index| {
                let board = &session.last.0[index];
                (board.clone(), format!("On the board {}", line(board)))
            }),
        }
    }
}

struct Session<'a> {
    runner: Runner<'a>,
    /// The latest questions.
    last: Boards,
    /// The time that the bot has taken so far.
    busy: Duration,
}

impl Session<'_> {
    /// Plays every line, then asks about each board again, and follows any new reply too.
    fn play(&mut self, side: Option<Player>, may_be_random: bool) -> Result<Record, Halt> {
        let (mut answers, mut asked) = (MovesByBoard::new(), Vec::new());
        let record = Record::of_boards(side, &mut answers, |games, answers| {
            asked.extend(games.iter().copied().cloned());
            self.ask(games.iter().copied(), |_| 1, answers)
        })?;
        if may_be_random && record.survey().losses.is_empty() {
            // A generator that is seeded from the clock may repeat itself for a second.
            thread::sleep(Duration::from_secs(1));
        }
        // Openings are few, and often left to chance. But a slow bot is slowest on them.
        let is_slow = self.busy > Duration::from_secs(5);
        let times = |game: &Game| if game.moves().len() > 1 || is_slow { 2 } else { 16 };
        self.ask(asked.iter(), times, &mut answers)?;
        Record::of_boards(side, &mut answers, |games, answers| {
            self.ask(games.iter().copied(), |_| 3, answers)
        })
    }

    /// Asks about the board of each of `games`, so many `times`.
    fn ask<'a>(
        &mut self,
        games: impl Iterator<Item = &'a Game>,
        times: impl Fn(&Game) -> usize,
        answers: &mut MovesByBoard,
    ) -> Result<(), Halt> {
        self.last.0 = games.flat_map(|game| iter::repeat_n(game.clone(), times(game))).collect();
        self.runner.ask(&self.last, |block| {
            self.busy += block.busy;
            for (index, answer) in block.iter() {
                let game = &self.last.0[index];
                let reply = match answer.parse::<usize>() {
                    Ok(square @ 1..=9) => BotMove::refereed(game, game.rules().cell(square - 1)),
                    _ => BotMove::garbled(answer),
                };
                answers.entry(game.into()).or_default().insert(reply);
            }
            true
        })
    }
}

struct Boards(Vec<Game>);

impl Inputs for Boards {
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
struct Endless<T>(T);

impl<T: Executor> Executor for Endless<&T> {
    fn protocol(&self) -> Protocol {
        self.0.protocol()
    }

    fn start<'a>(&self, memory: u64, stop: &'a AtomicBool) -> io::Result<Box<dyn Process + 'a>> {
        Ok(Box::new(Endless(self.0.start(memory, stop)?)))
    }
}

impl Process for Endless<Box<dyn Process + '_>> {
    fn ask(&mut self, request: &[u8], lines: usize, patience: Duration) -> process::Response {
        let reply = self.0.ask(request, lines, patience);
        let answers = reply.answers.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        let mut answers = Vec::from_iter(answers.filter(|line| !line.trim().is_empty()));
        match reply.stop {
            // A loop that misses the end answers its last board for ever.
            Some(process::Stop::Output | process::Stop::Time) => answers.truncate(lines),
            Some(process::Stop::Exited(_)) => {}
            _ => return reply,
        }
        if answers.len() < lines {
            return reply;
        }
        process::Response { stop: None, answers: answers.concat(), ..reply }
    }
}
