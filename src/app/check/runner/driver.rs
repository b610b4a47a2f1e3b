//! Asking one of our drivers.
//!
//! Questions go in batches, since a system call for each would cost more than most solutions do.
//! When a batch fails, a fresh process is taken through the same history, and then through that
//! batch one question at a time. Only a question that fails there is blamed.

use std::ops::Range;
use std::time::Duration;

use super::answers::{lines, tidy};
use super::{Alone, Answers, Assignment, Fault, Halt, Place, Progress, STARTUP, Worker};
use crate::app::check::process::{Limits, MOST_PRINTED, Reply, Running};

/// Batches grow until they take this long.
const BATCH_TIME: Duration = Duration::from_millis(20);

pub(super) struct Batches<'a> {
    assignment: Assignment<'a>,
    limits: Limits,
    process: Option<Box<dyn Running + 'a>>,
    /// The most memory that the process has held.
    peak: u64,
    /// The batches that it has answered.
    history: Vec<Range<usize>>,
    /// The size of the next batch.
    size: usize,
}

impl<'a> Batches<'a> {
    pub fn new(assignment: Assignment<'a>) -> Self {
        let limits = assignment.interview.limits;
        Self { assignment, limits, process: None, peak: 0, history: Vec::new(), size: 1 }
    }

    /// A process that has loaded the solution, and its remark on that.
    fn start(&self) -> Result<(Box<dyn Running + 'a>, Option<String>), Halt> {
        let mut process = self.assignment.start()?;
        let reply = process.ask(&[], 1, self.limits.time + STARTUP);
        let reply =
            Fault::of(reply, |_| Place::Loading).map_err(|it| Halt::Fault(it.in_driver()))?;
        Ok((process, Some(reply.answers.trim().to_owned()).filter(|remark| !remark.is_empty())))
    }

    fn ask(
        &self,
        process: &mut dyn Running,
        batch: &Range<usize>,
        patience: Duration,
    ) -> Result<Reply, Fault> {
        // An empty line ends a batch, and its answers.
        let mut request = self.assignment.write(batch.clone());
        request.push(b'\n');
        Fault::of(process.ask(&request, batch.len() + 1, patience), |answers| {
            let passed = answers.len() - answers.trim_start_matches('.').len();
            Place::Question { index: batch.start, passed }
        })
        .map_err(Fault::in_driver)
    }

    /// Asks `batch` within the time limit of one question, and notes the answers.
    fn note(
        &mut self,
        process: &mut dyn Running,
        batch: Range<usize>,
        answers: &mut Answers,
    ) -> Result<(), Fault> {
        let reply = self.ask(process, &batch, self.limits.time)?;
        answers.extend(reply.answers.strip_suffix('\n').unwrap_or(&reply.answers));
        answers.busy += reply.time;
        (self.assignment.interview.progress)(Progress::Answered(batch.len()));

        let light = reply.time < BATCH_TIME && reply.printed_bytes < MOST_PRINTED / 8;
        self.size = if light { self.size.max(2 * batch.len()) } else { batch.len().div_ceil(2) };
        self.peak = reply.peak;
        self.history.push(batch);
        Ok(())
    }

    /// Finds the question in `batch` that caused `fault`. If they were only slow or chatty
    /// together, gives a process that has answered them.
    fn retrace(
        &mut self,
        batch: Range<usize>,
        fault: Fault,
        answers: &mut Answers,
    ) -> Result<Box<dyn Running + 'a>, Halt> {
        let (mut process, _) = self.start()?;
        let patience = self.limits.time + STARTUP;
        if self.history.iter().any(|past| self.ask(&mut *process, past, patience).is_err()) {
            return Err(fault.at(Place::Unknown));
        }
        for index in batch {
            self.note(&mut *process, index..index + 1, answers).map_err(Halt::Fault)?;
        }
        if fault.may_add_up() { Ok(process) } else { Err(fault.at(Place::Unknown)) }
    }
}

impl Worker for Batches<'_> {
    fn answer(&mut self, mut block: Range<usize>, answers: &mut Answers) -> Result<(), Halt> {
        // A small leak is no fault, though half a million of them would pass any limit.
        let mut process = match self.process.take().filter(|_| self.peak < self.limits.memory / 2) {
            Some(process) => process,
            None => {
                self.history.clear();
                let (process, remark) = self.start()?;
                answers.remark = remark;
                process
            }
        };
        while !block.is_empty() {
            let batch = block.start..block.end.min(block.start + self.size);
            block.start = batch.end;
            if let Err(fault) = self.note(&mut *process, batch.clone(), answers) {
                drop(process);
                if batch.len() == 1 {
                    return Err(Halt::Fault(fault));
                }
                process = self.retrace(batch, fault, answers)?;
            }
        }
        self.process = Some(process).filter(|_| !self.limits.per_case);
        Ok(())
    }

    fn alone(&mut self, index: usize) -> Option<Alone> {
        let (mut process, _) = self.start().ok()?;
        let reply = self.ask(&mut *process, &(index..index + 1), self.limits.time).ok()?;
        let answer = tidy(lines(&reply.answers).next()?);
        Some(Alone { answer, printed: reply.printed })
    }
}
