//! Speaking to one of our drivers. `docs/checking.md` sets out the protocol.
//!
//! Games go in batches, since a system call for each would cost more than most solutions do. When
//! a batch fails, a fresh process is taken through the same history, and then through that batch
//! one game at a time. Only a game that fails there is blamed.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::fault::{Fault, Place};
use super::{Halt, STARTUP, Sheet, Table, Worker, lines, tidy};
use crate::external::process::{MOST_PRINTED, Process, Wiring};
use crate::harness::{Problem, Sample};

/// Added to each number, which makes it one ASCII byte that is no line end.
const OFFSET: u8 = 16;
/// Batches grow until they take this long.
const BATCH_TIME: Duration = Duration::from_millis(20);

pub(super) struct Driver<'a> {
    table: Table<'a>,
    process: Option<Process<'a>>,
    /// The batches that the process has answered.
    history: Vec<Range<usize>>,
    /// The size of the next batch.
    size: usize,
}

impl<'a> Driver<'a> {
    pub fn new(table: Table<'a>) -> Self {
        Self { table, process: None, history: Vec::new(), size: 1 }
    }

    /// A process that has loaded the solution.
    fn start(&self) -> Result<Process<'a>, Halt> {
        let mut process = self.table.spawn(Wiring::Driver)?;
        match process.ask([], 1, self.table.of.limits.time + STARTUP) {
            Ok(()) => Ok(process),
            Err(stop) => Err(Halt::Fault(Fault::new(stop, Place::Loading, &process))),
        }
    }

    fn request<'g>(&self, games: impl ExactSizeIterator<Item = Sample<'g>>) -> Vec<u8> {
        let step = games.len() == 1;
        let mut bytes = Vec::with_capacity(games.len() * 10 + 1);
        for game in games {
            let cells = game.moves.iter().map(|cell| [cell.row as u8, cell.col as u8]);
            match self.table.of.games.problem() {
                Problem::FindWinner => bytes.extend(cells.map(|[row, col]| 3 * row + col + OFFSET)),
                Problem::Design => {
                    let header = [game.rules.k() as u8, game.first.number(), step.into()];
                    bytes.extend(header.into_iter().chain(cells.flatten()).map(|n| n + OFFSET));
                }
            }
            bytes.push(b'\n');
        }
        bytes.push(b'\n');
        bytes
    }

    /// Has `process` answer `batch`, and gives the time that it took.
    fn ask(
        &self,
        process: &mut Process,
        batch: &Range<usize>,
        patience: Duration,
    ) -> Result<Duration, Fault> {
        let request = self.request(batch.clone().map(|index| self.table.of.games.get(index)));
        let started = Instant::now();
        process.ask([request], batch.len() + 1, patience).map_err(|stop| {
            let passed = process.received.iter().take_while(|&&byte| byte == b'.').count();
            Fault::new(stop, Place::Game { index: batch.start, passed }, process)
        })?;
        Ok(started.elapsed())
    }

    /// Plays `batch` within the time limit of one game, and notes the answers.
    fn answer(
        &mut self,
        process: &mut Process,
        batch: Range<usize>,
        sheet: &mut Sheet,
    ) -> Result<(), Fault> {
        let time = self.ask(process, &batch, self.table.of.limits.time)?;
        let answers = String::from_utf8_lossy(&process.received);
        // The last line only ends the batch.
        sheet.extend(answers.strip_suffix('\n').unwrap_or(&answers));
        sheet.busy += time;
        (self.table.of.progress)(batch.len());

        let light = time < BATCH_TIME && process.printed.total() < MOST_PRINTED / 8;
        self.size = if light { self.size.max(2 * batch.len()) } else { batch.len().div_ceil(2) };
        self.history.push(batch);
        Ok(())
    }

    /// Finds the game in `batch` that caused `fault`. If they were only slow or chatty together,
    /// gives a process that has answered them.
    fn retrace(
        &mut self,
        batch: Range<usize>,
        fault: Fault,
        sheet: &mut Sheet,
    ) -> Result<Process<'a>, Halt> {
        let mut process = self.start()?;
        let patience = self.table.of.limits.time + STARTUP;
        if self.history.iter().any(|past| self.ask(&mut process, past, patience).is_err()) {
            return Err(fault.at(Place::Unknown));
        }
        for index in batch {
            self.answer(&mut process, index..index + 1, sheet).map_err(Halt::Fault)?;
        }
        if fault.may_add_up() { Ok(process) } else { Err(fault.at(Place::Unknown)) }
    }
}

impl Worker for Driver<'_> {
    fn play(&mut self, mut block: Range<usize>, sheet: &mut Sheet) -> Result<(), Halt> {
        // A small leak is no fault, though half a million of them would pass any limit.
        let lean = |process: &Process| process.peak < self.table.of.limits.memory / 2;
        let mut process = match self.process.take().filter(lean) {
            Some(process) => process,
            None => {
                self.history.clear();
                let process = self.start()?;
                let remark = String::from_utf8_lossy(process.received.trim_ascii());
                sheet.remark = (!remark.is_empty()).then(|| remark.into_owned());
                process
            }
        };
        while !block.is_empty() {
            let batch = block.start..block.end.min(block.start + self.size);
            block.start = batch.end;
            if let Err(fault) = self.answer(&mut process, batch.clone(), sheet) {
                drop(process);
                if batch.len() == 1 {
                    return Err(Halt::Fault(fault));
                }
                process = self.retrace(batch, fault, sheet)?;
            }
        }
        self.process = Some(process).filter(|_| !self.table.of.limits.per_case);
        Ok(())
    }

    fn alone(&mut self, game: Sample) -> Option<(String, String)> {
        let mut process = self.start().ok()?;
        process.ask([self.request([game].into_iter())], 2, self.table.of.limits.time).ok()?;
        let answer = tidy(lines(&String::from_utf8_lossy(&process.received)).next()?);
        Some((answer, process.printed.to_string()))
    }
}
