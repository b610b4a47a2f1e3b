//! Speaking to a whole program: a JSON game a line in, a verdict a line out.
//!
//! Such a program may buffer its output, or answer only at the end of its input, so its silence
//! says nothing about which game it is on. Each block gets a process and an end of input, and a
//! fault is pinned by running smaller parts of the block.

use std::cell::OnceCell;
use std::iter;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::fault::{Cause, Fault, Place};
use super::{Halt, STARTUP, Sheet, Table, Worker, tidy};
use crate::external::process::{Stop, Wiring};
use crate::harness::Sample;

/// A block that is silent for too long is cut into this many parts.
const PARTS: usize = 8;
/// The number of games that are written out at a time.
const PIECE: usize = 1024;

pub(super) struct Program<'a> {
    table: Table<'a>,
    startup: OnceCell<Duration>,
}

/// A process that answered every game that it was given.
struct Run {
    /// A line a game.
    answers: String,
    printed: String,
    time: Duration,
}

impl<'a> Program<'a> {
    pub fn new(table: Table<'a>) -> Self {
        Self { table, startup: OnceCell::new() }
    }

    fn run<'g>(
        &self,
        mut games: impl ExactSizeIterator<Item = Sample<'g>>,
        patience: Duration,
    ) -> Result<Result<Run, Fault>, Halt> {
        let count = games.len();
        let request = iter::from_fn(|| {
            let mut piece = Vec::new();
            for game in games.by_ref().take(PIECE) {
                serde_json::to_writer(&mut piece, game.moves).expect("moves are plain data");
                piece.push(b'\n');
            }
            (!piece.is_empty()).then_some(piece)
        });
        let started = Instant::now();
        let mut process = self.table.spawn(Wiring::Standard)?;
        if let Err(stop) = process.ask(request, count, patience) {
            return Ok(Err(Fault::new(stop, Place::Unknown, &process)));
        }
        let (time, printed) = (started.elapsed(), process.printed.to_string());

        let received = String::from_utf8_lossy(&process.received);
        let lines = received.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
        let lines = lines.filter(|line| !line.is_empty());
        let (cause, printed) = match lines.clone().count().checked_sub(count) {
            Some(0) => {
                let answers = lines.flat_map(|line| [line, "\n"]).collect();
                return Ok(Ok(Run { answers, printed, time }));
            }
            Some(extra) => {
                let last = lines.skip(count - 1).take(10).map(|line| tidy(line) + "\n");
                (Cause::Surplus(extra), last.collect())
            }
            None => (Cause::Unanswered, printed),
        };
        Ok(Err(Fault { cause, place: Place::Unknown, printed }))
    }

    fn run_range(
        &self,
        range: Range<usize>,
        patience: Duration,
    ) -> Result<Result<Run, Fault>, Halt> {
        self.run(range.map(|index| self.table.of.games.get(index)), patience)
    }

    /// How long it takes over no games at all. With `--per-case`, starting is part of the game.
    fn startup(&self) -> Duration {
        *self.startup.get_or_init(|| {
            let started = Instant::now();
            let ends = || {
                let process = self.table.spawn(Wiring::Standard);
                process.is_ok_and(|mut process| process.ask([], 0, STARTUP) != Err(Stop::Time))
            };
            if !self.table.of.limits.per_case && ends() {
                started.elapsed()
            } else {
                Duration::ZERO
            }
        })
    }

    /// The time allowed to a process that has one game.
    fn limit(&self) -> Duration {
        self.table.of.limits.time + self.startup()
    }

    fn note(&self, run: &Run, sheet: &mut Sheet) {
        sheet.extend(&run.answers);
        sheet.busy += run.time;
        (self.table.of.progress)(run.answers.matches('\n').count());
    }

    fn answer(&self, range: Range<usize>, sheet: &mut Sheet) -> Result<(), Halt> {
        // Giving up early on many games costs only time: a game is blamed only when it is alone.
        let hasty = self.limit().min(self.limit() / 4 + 2 * self.startup());
        let patience = if range.len() == 1 { self.limit() } else { hasty };
        let started = Instant::now();
        let fault = match self.run_range(range.clone(), patience)? {
            Ok(run) => {
                self.note(&run, sheet);
                return Ok(());
            }
            Err(fault) => fault,
        };
        if range.len() == 1 || !fault.may_add_up() {
            return Err(self.pin(range, fault, self.limit() + 2 * started.elapsed(), sheet));
        }

        let (before, started) = (sheet.answers.len(), Instant::now());
        let size = range.len().div_ceil(PARTS);
        for start in range.clone().step_by(size) {
            self.answer(start..range.end.min(start + size), sheet)?;
        }
        // If the parts were quick, slowness does not explain the whole: it may hang on what builds up.
        let startups = self.startup() * PARTS as u32;
        if fault.cause == Cause::Stopped(Stop::Time) && started.elapsed() < hasty + startups {
            let patience = self.limit() + 2 * started.elapsed();
            if let Err(fault) = self.run_range(range.clone(), patience)? {
                sheet.answers.truncate(before);
                return Err(self.pin(range, fault, patience, sheet));
            }
        }
        Ok(())
    }

    /// Finds the shortest start of `range` that fails, as all of it did, and blames its last game.
    fn pin(
        &self,
        range: Range<usize>,
        mut fault: Fault,
        patience: Duration,
        sheet: &mut Sheet,
    ) -> Halt {
        let (mut good, mut bad, mut answered) = (range.start, range.end, None);
        while good + 1 < bad {
            let middle = good.midpoint(bad);
            match self.run_range(range.start..middle, patience) {
                Ok(Ok(run)) => (good, answered) = (middle, Some(run)),
                Ok(Err(sooner)) => (bad, fault) = (middle, sooner),
                Err(halt) => return halt,
            }
        }
        answered.inspect(|run| self.note(run, sheet));
        if range.len() > 1 {
            match self.run_range(good..bad, patience) {
                // Alone, it prints nothing of other games.
                Ok(Err(alone)) => fault = alone,
                _ if matches!(self.run_range(range.start..bad, patience), Ok(Ok(_))) => {
                    return fault.at(Place::Unknown);
                }
                _ => {}
            }
        }
        fault.at(Place::Game { index: good, passed: 0 })
    }
}

impl Worker for Program<'_> {
    fn play(&mut self, block: Range<usize>, sheet: &mut Sheet) -> Result<(), Halt> {
        // A program that fails on anything is found out at once, and not by halves.
        let head = if block.start == 0 { 1 } else { block.start };
        let parts = [block.start..head, head..block.end].into_iter();
        parts.filter(|part| !part.is_empty()).try_for_each(|part| self.answer(part, sheet))
    }

    fn alone(&mut self, game: Sample) -> Option<(String, String)> {
        let run = self.run([game].into_iter(), self.limit()).ok()?.ok()?;
        Some((tidy(run.answers.trim_end()), run.printed))
    }
}
