//! Putting a set of games to a program, on several cores, with the same result every time.
//!
//! The set is cut into blocks, which are dealt to the workers in turn and scored in order. So each
//! process meets the same games on every run, and the fault reported is the first in the set.

mod driver;
mod fault;
mod program;

use std::ops::Range;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;
use std::{io, mem, thread};

use super::Limits;
use super::printed::clipped;
use super::process::{Process, Wiring};
use crate::harness::{Answer, GameSet, Problem, Report, Sample, Status, Tally};
use fault::Fault;

/// The time that a runtime may take to start, beyond the limit for a game.
const STARTUP: Duration = Duration::from_secs(3);
/// A run that takes this long is cut short if state leaks between its games.
const LONG_RUN: Duration = Duration::from_secs(20);
/// The longest answer that is shown in full.
const LONGEST_ANSWER: usize = 60;

/// How a program is spoken to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Protocol {
    /// It is one of our drivers, with the solution inside.
    Driver,
    /// It reads a JSON game a line, and prints a verdict a line.
    Lines,
}

/// A program that is ready to be judged.
pub(super) struct Match<'a> {
    pub command: &'a (dyn Fn() -> Command + Sync),
    pub protocol: Protocol,
    pub games: &'a GameSet,
    pub limits: Limits,
    /// Told of each further number of games answered.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

/// What came of a match.
pub(super) struct Played {
    pub report: Report,
    /// The time that the processes spent on games, added up.
    pub busy: Duration,
    /// What the driver had to say about loading the solution.
    pub remark: Option<String>,
}

/// The answers to a block of games, up to its first fault.
#[derive(Default)]
struct Sheet {
    /// A line a game.
    answers: String,
    busy: Duration,
    remark: Option<String>,
}

/// One thread's way of getting answers.
trait Worker {
    /// Puts the answers to the games at `block` on `sheet`.
    fn play(&mut self, block: Range<usize>, sheet: &mut Sheet) -> Result<(), Halt>;

    /// The answer that a fresh process gives to `game`, and what it prints meanwhile.
    fn alone(&mut self, game: Sample) -> Option<(String, String)>;
}

/// Why a worker gave up.
enum Halt {
    Fault(Fault),
    CannotStart(io::Error),
}

/// What the workers of a match share.
#[derive(Clone, Copy)]
struct Table<'a> {
    of: &'a Match<'a>,
    cancelled: &'a AtomicBool,
}

impl<'a> Table<'a> {
    fn worker(self) -> Box<dyn Worker + 'a> {
        match self.of.protocol {
            Protocol::Driver => Box::new(driver::Driver::new(self)),
            Protocol::Lines => Box::new(program::Program::new(self)),
        }
    }

    fn spawn(self, wiring: Wiring) -> Result<Process<'a>, Halt> {
        Process::spawn((self.of.command)(), wiring, self.of.limits.memory, self.cancelled)
            .map_err(Halt::CannotStart)
    }
}

impl Match<'_> {
    /// Plays every game, or up to the first fault. An error means that the program cannot start.
    pub fn play(&self) -> io::Result<Played> {
        let never = AtomicBool::new(false);
        let mut worker = Table { of: self, cancelled: &never }.worker();
        let mut tally = Tally::new(self.games);
        let (mut busy, mut remark, mut first_wrong) = (Duration::ZERO, None, None);
        let ended = self.deal(|block, sheet| {
            for (index, line) in block.zip(lines(&sheet.answers)) {
                let game = self.games.get(index);
                let answer = self.answer(game, line);
                if first_wrong.is_none() && !answer.is_right(self.games.problem(), game) {
                    first_wrong = Some(game);
                }
                tally.record(index, answer);
            }
            let was_short = busy < LONG_RUN;
            busy += sheet.busy;
            remark = remark.take().or(sheet.remark);
            // State that leaks often grows too, and slows each game, so that the run would never end.
            let suspect = first_wrong.filter(|_| was_short && busy >= LONG_RUN);
            !suspect.is_some_and(|game| self.passes_alone(game, &mut *worker))
        });

        let report = match ended {
            Ok(()) => self.conclude(tally, &mut *worker),
            Err(Halt::Fault(fault)) => fault.report(self, tally, &mut *worker),
            Err(Halt::CannotStart(error)) => return Err(error),
        };
        Ok(Played { report, busy, remark })
    }

    /// Has the workers play the blocks, and hands each one's sheet to `score`, in order, for as
    /// long as that says to go on.
    fn deal(&self, mut score: impl FnMut(Range<usize>, Sheet) -> bool) -> Result<(), Halt> {
        let blocks = &self.blocks();
        let jobs = self.limits.jobs.min(blocks.len());
        let table = Table { of: self, cancelled: &AtomicBool::new(false) };
        thread::scope(|scope| {
            let workers = Vec::from_iter((0..jobs).map(|first| {
                let (sender, sheets) = mpsc::sync_channel(8);
                scope.spawn(move || {
                    let mut worker = table.worker();
                    for block in blocks.iter().skip(first).step_by(jobs) {
                        let mut sheet = Sheet::default();
                        let result = worker.play(block.clone(), &mut sheet);
                        let halted = result.is_err();
                        if sender.send((sheet, result)).is_err() || halted {
                            break;
                        }
                    }
                });
                sheets
            }));
            let mut ended = Ok(());
            for (block, sheets) in blocks.iter().zip(workers.iter().cycle()) {
                let (sheet, result) = sheets.recv().expect("a worker sends until it halts");
                ended = result;
                if !score(block.clone(), sheet) || ended.is_err() {
                    break;
                }
            }
            table.cancelled.store(true, Ordering::Relaxed);
            ended
        })
    }

    /// Blocks of about equal work: enough of them to keep the cores level, and no more.
    fn blocks(&self) -> Vec<Range<usize>> {
        let (wanted, least) = match self.protocol {
            _ if self.limits.per_case => (usize::MAX, 0),
            Protocol::Driver => (256, 1024),
            Protocol::Lines => (16, 16_384),
        };
        let lengths = || self.games.iter().map(|game| game.moves.len());
        let share = (lengths().sum::<usize>() / wanted).max(least);
        let (mut blocks, mut start, mut moves) = (Vec::new(), 0, 0);
        for (index, length) in lengths().enumerate() {
            moves += length;
            if moves > share || index + 1 == self.games.len() {
                blocks.push(start..index + 1);
                (start, moves) = (index + 1, 0);
            }
        }
        blocks
    }

    /// Reads a line of a sheet. For 348 it has a dot for each result of 0, then any other result.
    fn answer<'line>(&self, game: Sample, line: &'line str) -> Answer<&'line str> {
        let all = game.moves.len();
        if self.games.problem() == Problem::FindWinner {
            return Answer { played: all, text: line };
        }
        match line.trim_start_matches('.') {
            "" => Answer { played: line.len().min(all), text: "0" },
            text => Answer { played: (line.len() - text.len() + 1).min(all), text },
        }
    }

    fn passes_alone(&self, game: Sample, worker: &mut dyn Worker) -> bool {
        let is_right = |line: &str| self.answer(game, line).is_right(self.games.problem(), game);
        worker.alone(game).is_some_and(|(line, _)| is_right(&line))
    }

    /// The report on a run with no fault, with what the solution prints in the game that it shows.
    fn conclude(&self, tally: Tally, worker: &mut dyn Worker) -> Report {
        let mut prints = String::new();
        let mut report = tally.finish(|game| {
            let (line, printed) = worker.alone(game)?;
            let answer = self.answer(game, &line);
            if !answer.is_right(self.games.problem(), game) {
                prints = printed;
            }
            Some(Answer { played: answer.played, text: answer.text.to_owned() })
        });
        if report.status == Status::WrongAnswer && !prints.is_empty() {
            report.message = Some(format!("In that game it printed:\n{prints}"));
        }
        report
    }
}

impl Sheet {
    /// Adds `answers`, a line each.
    fn extend(&mut self, answers: &str) {
        // No line can be too long if every stretch of half that length has a line end.
        if answers.as_bytes().chunks(LONGEST_ANSWER / 2).all(|stretch| stretch.contains(&b'\n')) {
            self.answers += answers;
        } else {
            self.answers.extend(lines(answers).map(|line| tidy(line) + "\n"));
        }
    }
}

/// An answer, cut short if it is too long to be right. All of 348's dots stay.
fn tidy(line: &str) -> String {
    clipped(line, line.len() - line.trim_start_matches('.').len() + LONGEST_ANSWER)
}

/// The lines of `text` that have an end, without it. A carriage return is part of its line.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let ends = text.bytes().enumerate().filter(|&(_, byte)| byte == b'\n');
    ends.scan(0, |start, (end, _)| Some(&text[mem::replace(start, end + 1)..end]))
}
