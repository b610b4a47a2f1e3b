//! Asking a whole program, on its standard input and output.
//!
//! Such a program may buffer its output, or answer only at the end of its input, so its silence
//! says nothing about which input it is on. Each block gets a process and an end of input, and a
//! fault is pinned by running smaller parts of the block, down to one [step](super::Inputs::steps).

use std::cell::{Cell, OnceCell};
use std::ops::Range;
use std::time::Duration;

use super::answers::tidy;
use super::fault::Cause;
use super::{Alone, Answers, Fault, Halt, Place, Progress, RunContext, STARTUP, Worker};
use crate::app::check::process::{Response, Stop};

/// A block that is silent for too long is cut into this many parts.
const PARTS: usize = 8;

/// How one run of the program went.
type Run = Result<Response, Fault>;

pub(super) struct ProgramWorker<'a> {
    context: RunContext<'a>,
    startup: OnceCell<Duration>,
    /// The time that all runs so far have taken.
    spent: Cell<Duration>,
}

impl<'a> ProgramWorker<'a> {
    pub fn new(context: RunContext<'a>) -> Self {
        Self { context, startup: OnceCell::new(), spent: Cell::default() }
    }

    /// Runs the program once on `request`, which holds `count` steps. The answers of the response
    /// are trimmed, and none is blank.
    fn run_on(&self, request: &[u8], count: usize, timeout: Duration) -> Result<Run, Halt> {
        let response = self.context.start()?.ask(request, count, timeout);
        self.spent.set(self.spent.get() + response.time);
        Ok(Fault::of(response, |_| Place::Unknown).map(|response| {
            let answers = printed_lines(&response.answers).flat_map(|line| [line, "\n"]).collect();
            Response { answers, ..response }
        }))
    }

    /// Runs the program on the inputs at `range`.
    fn run(&self, range: Range<usize>, timeout: Duration) -> Result<Run, Halt> {
        self.run_steps(range.start, self.steps(range), timeout)
    }

    /// Runs the program on `count` steps, from the input at `start` on. A response has one line for
    /// each, and no other.
    fn run_steps(&self, start: usize, count: usize, timeout: Duration) -> Result<Run, Halt> {
        let (end, more) = self.after(start, count);
        let mut request = self.context.write(start..end);
        if more > 0 {
            let last = self.context.write(end..end + 1);
            request.extend(last.split_inclusive(|&byte| byte == b'\n').take(more).flatten());
        }
        let run = self.run_on(&request, count, timeout)?;
        Ok(run.and_then(|response| miscount(&response, count).map_or(Ok(response), Err)))
    }

    fn steps(&self, range: Range<usize>) -> usize {
        range.map(|index| self.context.inputs.steps(index)).sum()
    }

    /// Where `count` steps from the input at `start` lead: to an input, and so many steps into it.
    fn after(&self, start: usize, count: usize) -> (usize, usize) {
        let (inputs, mut index, mut left) = (self.context.inputs, start, count);
        while left > 0 && left >= inputs.steps(index) {
            (index, left) = (index + 1, left - inputs.steps(index));
        }
        (index, left)
    }

    /// The lines that the program prints for `request`, unless it meets a fault.
    pub fn lines_for(&self, request: &[u8], count: usize) -> Option<Vec<String>> {
        let response = self.run_on(request, count, self.limit()).ok()?.ok()?;
        Some(response.answers.lines().map(tidy).collect())
    }

    /// How long it takes over no inputs at all. Where each has a process, starting is part of it.
    fn startup(&self) -> Duration {
        *self.startup.get_or_init(|| {
            let before = self.spent.get();
            let hangs =
                |run| matches!(run, Ok(Err(Fault { cause: Cause::Stopped(Stop::Time), .. })));
            if self.context.runner.per_process() == 1 || hangs(self.run(0..0, STARTUP)) {
                return Duration::ZERO;
            }
            self.spent.get() - before
        })
    }

    /// The time allowed to a process that has one input.
    fn limit(&self) -> Duration {
        self.context.runner.limits.time + self.startup()
    }

    /// Adds the answers to the inputs at `range`, with which `response` starts.
    fn gather(&self, range: Range<usize>, response: &Response, answers: &mut Answers) {
        let lines = Vec::from_iter(response.answers.lines());
        let mut left = &lines[..];
        for index in range {
            let (own, later) = left.split_at(self.context.inputs.steps(index));
            answers.push(own);
            left = later;
        }
    }

    fn record(&self, range: Range<usize>, response: &Response, answers: &mut Answers) {
        self.gather(range.clone(), response, answers);
        answers.busy += response.time;
        (self.context.runner.progress)(Progress::Answered(range.len()));
    }

    fn ask(&self, range: Range<usize>, answers: &mut Answers) -> Result<(), Halt> {
        // Giving up early on many inputs costs only time: one is blamed only when it is alone.
        let short_timeout = self.limit().min(self.limit() / 4 + 2 * self.startup());
        let timeout = if range.len() == 1 { self.limit() } else { short_timeout };
        let since = |start: Duration| self.spent.get() - start;
        let started = self.spent.get();
        let fault = match self.run(range.clone(), timeout)? {
            Ok(response) => {
                self.record(range, &response, answers);
                return Ok(());
            }
            Err(fault) => fault,
        };
        if range.len() == 1 || !fault.may_add_up() {
            return Err(self.pin(range, fault, self.limit() + 2 * since(started), answers));
        }

        let (before, started) = (answers.text.len(), self.spent.get());
        let size = range.len().div_ceil(PARTS);
        for start in range.clone().step_by(size) {
            self.ask(start..range.end.min(start + size), answers)?;
        }
        // If the parts were quick, slowness does not explain the whole: it may hang on what builds up.
        let startups = self.startup() * PARTS as u32;
        if fault.cause == Cause::Stopped(Stop::Time) && since(started) < short_timeout + startups {
            let timeout = self.limit() + 2 * since(started);
            if let Err(fault) = self.run(range.clone(), timeout)? {
                answers.text.truncate(before);
                return Err(self.pin(range, fault, timeout, answers));
            }
        }
        Ok(())
    }

    /// Finds the shortest start of `range` that fails, as all of it did, and blames its last step.
    fn pin(
        &self,
        range: Range<usize>,
        mut fault: Fault,
        timeout: Duration,
        answers: &mut Answers,
    ) -> Halt {
        let (mut good, mut bad, mut answered) = (0, self.steps(range.clone()), None);
        while good + 1 < bad {
            let middle = good.midpoint(bad);
            match self.run_steps(range.start, middle, timeout) {
                Ok(Ok(response)) => (good, answered) = (middle, Some(response)),
                Ok(Err(sooner)) => (bad, fault) = (middle, sooner),
                Err(halt) => return halt,
            }
        }
        let (index, passed) = self.after(range.start, good);
        if let Some(response) = &answered {
            self.record(range.start..index, response, answers);
            // For one more step it printed more, and yet no new line.
            if matches!(fault.cause, Cause::TooFewLines { bytes } if bytes > response.answers.len())
            {
                fault.cause = Cause::RunTogether;
            }
        }
        if range.len() > 1 && fault.cause != Cause::RunTogether {
            match self.run_steps(index, passed + 1, timeout) {
                // Alone, it prints nothing of other inputs.
                Ok(Err(alone)) => fault = alone,
                _ if matches!(self.run_steps(range.start, bad, timeout), Ok(Ok(_))) => {
                    return fault.at(Place::Unknown);
                }
                _ => {}
            }
        }
        fault.at(Place::Input { index, passed })
    }
}

impl Worker for ProgramWorker<'_> {
    fn answer(&mut self, block: Range<usize>, answers: &mut Answers) -> Result<(), Halt> {
        // A program that fails on anything is found out at once, and not by halves.
        let head = if block.start == 0 { 1 } else { block.start };
        let parts = [block.start..head, head..block.end].into_iter();
        parts.filter(|part| !part.is_empty()).try_for_each(|part| self.ask(part, answers))
    }

    fn alone(&mut self, index: usize) -> Option<Alone> {
        let response = self.run(index..index + 1, self.limit()).ok()?.ok()?;
        let mut answers = Answers::from(index);
        self.gather(index..index + 1, &response, &mut answers);
        Some(Alone { answer: answers.text.trim_end().to_owned(), printed: response.printed })
    }
}

/// The lines of a program's `output` that are not blank, trimmed.
pub(crate) fn printed_lines(output: &str) -> impl Iterator<Item = &str> {
    let lines = output.trim_start_matches('\u{feff}').split(['\n', '\r']);
    lines.map(str::trim).filter(|line| !line.is_empty())
}

/// The fault of a `response` that has not a line for each of `count` steps.
fn miscount(response: &Response, count: usize) -> Option<Fault> {
    let lines = Vec::from_iter(response.answers.lines());
    let too_few = Cause::TooFewLines { bytes: response.answers.len() };
    let (cause, printed) = match (lines.len().checked_sub(count), lines.last()) {
        (Some(0), _) => return None,
        (Some(extra), _) => {
            let from_last_due = lines.iter().skip(count.saturating_sub(1)).take(10);
            (Cause::TooManyLines(extra), from_last_due.map(|line| tidy(line) + "\n").collect())
        }
        (None, None) => (too_few, response.printed.clone()),
        (None, Some(last)) => {
            let (given, last) = (lines.len(), tidy(last));
            let seen = format!("Of {count} lines it printed {given}, and the last was: {last}");
            (too_few, format!("{seen}\n{}", response.printed))
        }
    };
    Some(Fault { cause, place: Place::Unknown, printed })
}
