//! Asking one of our drivers.
//!
//! Inputs go in batches, since a system call for each would cost more than most solutions do.
//! When a batch fails, a fresh process is taken through the same history, and then through that
//! batch one input at a time. Only an input that fails there is blamed.

use std::ops::Range;
use std::time::Duration;

use super::answers::{lines, tidy};
use super::{Alone, Answers, Fault, Halt, Place, Progress, RunContext, STARTUP, Worker};
use crate::app::check::driver_protocol::signature_note;
use crate::app::check::process::{Limits, MOST_PRINTED, Process, Response};
use crate::app::check::source::LeftOut;

/// Batches grow until they take this long.
const BATCH_TIME: Duration = Duration::from_millis(20);

pub(super) struct DriverWorker<'a> {
    context: RunContext<'a>,
    limits: Limits,
    process: Option<Box<dyn Process + 'a>>,
    /// The most memory that the process has held.
    peak: u64,
    /// The batches that it has answered.
    history: Vec<Range<usize>>,
    /// The size of the next batch.
    size: usize,
}

impl<'a> DriverWorker<'a> {
    pub fn new(context: RunContext<'a>) -> Self {
        let limits = context.runner.limits;
        Self { context, limits, process: None, peak: 0, history: Vec::new(), size: 1 }
    }

    /// A process that has loaded the solution, and a note on what its driver found as it did.
    fn start(&self) -> Result<(Box<dyn Process + 'a>, Option<String>), Halt> {
        let mut process = self.context.start()?;
        let response = process.ask(&[], 1, self.limits.time + STARTUP);
        let response = Fault::of(response, |_| Place::Loading)
            .map_err(|fault| Halt::Fault(fault.in_driver()))?;
        let line = &response.answers;
        Ok((process, signature_note(line).or_else(|| LeftOut::from_driver(line).note())))
    }

    fn ask(
        &self,
        process: &mut dyn Process,
        batch: &Range<usize>,
        timeout: Duration,
    ) -> Result<Response, Fault> {
        // An empty line ends a batch, and its answers.
        let mut request = self.context.write(batch.clone());
        request.push(b'\n');
        Fault::of(process.ask(&request, batch.len() + 1, timeout), |answers| {
            let passed = answers.len() - answers.trim_start_matches('.').len();
            Place::Input { index: batch.start, passed }
        })
        .map_err(Fault::in_driver)
    }

    /// Asks `batch` within the time limit of one input, and records the answers.
    fn record(
        &mut self,
        process: &mut dyn Process,
        batch: Range<usize>,
        answers: &mut Answers,
    ) -> Result<(), Fault> {
        let response = self.ask(process, &batch, self.limits.time)?;
        answers.extend(response.answers.strip_suffix('\n').unwrap_or(&response.answers));
        answers.busy += response.time;
        (self.context.runner.progress)(Progress::Answered(batch.len()));

        let light = response.time < BATCH_TIME && response.printed_bytes < MOST_PRINTED / 8;
        self.size = if light { self.size.max(2 * batch.len()) } else { batch.len().div_ceil(2) };
        self.peak = response.peak;
        self.history.push(batch);
        Ok(())
    }

    /// Finds the input in `batch` that caused `fault`. If they were only slow or chatty
    /// together, gives a process that has answered them.
    fn retrace(
        &mut self,
        batch: Range<usize>,
        fault: Fault,
        answers: &mut Answers,
    ) -> Result<Box<dyn Process + 'a>, Halt> {
        let (mut process, _) = self.start()?;
        let timeout = self.limits.time + STARTUP;
        if self.history.iter().any(|past| self.ask(&mut *process, past, timeout).is_err()) {
            return Err(fault.at(Place::Unknown));
        }
        for index in batch {
            self.record(&mut *process, index..index + 1, answers).map_err(Halt::Fault)?;
        }
        if fault.may_add_up() { Ok(process) } else { Err(fault.at(Place::Unknown)) }
    }
}

impl Worker for DriverWorker<'_> {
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
            if let Err(fault) = self.record(&mut *process, batch.clone(), answers) {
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
        let response = self.ask(&mut *process, &(index..index + 1), self.limits.time).ok()?;
        let answer = tidy(lines(&response.answers).next()?);
        Some(Alone { answer, printed: response.printed })
    }
}
