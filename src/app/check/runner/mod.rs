//! Putting inputs to a program, on several cores, with the same result every time.
//!
//! The inputs are cut into blocks, which are dealt to the workers in turn and scored in order. So
//! each process meets the same ones on every run, and the fault reported is the first in the list.

mod answers;
mod driver;
mod fault;
mod forks;
mod judging;
#[cfg(test)]
mod tests;
mod whole_program;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

pub(crate) use answers::{Answers, BETWEEN_STEPS};
pub(crate) use fault::{Fault, Halt, Place};
pub(crate) use whole_program::printed_lines;

use super::process::{Executor, Limits, Process, Protocol};
use crate::grade::Counterexample;

/// The time that a runtime may take to start, beyond the limit for an input.
const STARTUP: Duration = Duration::from_secs(3);

/// A list of things to ask, each of which gets an answer.
pub(crate) trait Inputs: Sync {
    fn count(&self) -> usize;

    /// The inputs at `indices`: [calls](call) for a driver, or a program's whole input.
    fn write(&self, indices: Range<usize>, protocol: Protocol) -> Vec<u8>;

    /// The same, for inputs that need not be neighbours.
    fn write_these(&self, indices: &[usize], protocol: Protocol) -> Vec<u8> {
        indices.iter().flat_map(|&index| self.write(index..index + 1, protocol)).collect()
    }

    /// The work that an input takes, where that of one move is 1.
    fn weight(&self, index: usize) -> usize;

    /// How many lines a whole program prints for an input. One that has several such steps is
    /// written a line a step, and its answer has [`BETWEEN_STEPS`] between the lines.
    fn steps(&self, _index: usize) -> usize {
        1
    }
}

/// News for whoever is waiting.
pub(crate) enum Progress<'a> {
    /// So many more inputs will be asked.
    Planned(usize),
    /// So many more have their answers.
    Answered(usize),
    /// This is the first wrong answer.
    Failed(&'a Counterexample),
    /// The same, in a problem's own words.
    Found(&'a str),
}

/// A solution that is ready to be asked.
#[derive(Clone, Copy)]
pub(crate) struct Runner<'a> {
    pub executor: &'a dyn Executor,
    pub limits: Limits,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// What a fresh process made of one input.
pub(crate) struct Alone {
    pub answer: String,
    pub printed: String,
}

/// One thread's way of getting answers.
trait Worker {
    /// Adds the answers to the inputs at `block`, up to the first fault.
    fn answer(&mut self, block: Range<usize>, answers: &mut Answers) -> Result<(), Halt>;

    /// Puts the input at `index` to a fresh process.
    fn alone(&mut self, index: usize) -> Option<Alone>;
}

/// What the workers share.
#[derive(Clone, Copy)]
struct RunContext<'a> {
    runner: Runner<'a>,
    inputs: &'a dyn Inputs,
    cancelled: &'a AtomicBool,
    /// Whether the run confirms a failure, so that its processes are traced.
    is_traced: bool,
}

impl<'a> RunContext<'a> {
    fn worker(self) -> Box<dyn Worker + 'a> {
        if let Some(server) = self.runner.fork_server() {
            return Box::new(forks::ForkWorker::new(self, server));
        }
        match self.runner.executor.protocol() {
            Protocol::Driver => Box::new(driver::DriverWorker::new(self)),
            Protocol::Program { .. } => Box::new(whole_program::ProgramWorker::new(self)),
        }
    }

    fn start(self) -> Result<Box<dyn Process + 'a>, Halt> {
        let Runner { executor, limits, .. } = self.runner;
        let process = match self.is_traced {
            true => executor.start_traced(limits.memory, self.cancelled),
            false => executor.start(limits.memory, self.cancelled),
        };
        process.map_err(Halt::CannotStart)
    }

    fn write(self, indices: Range<usize>) -> Vec<u8> {
        self.inputs.write(indices, self.runner.executor.protocol())
    }
}

impl<'a> Runner<'a> {
    /// Asks every input, or up to the first fault. `score` gets the answers a block at a time,
    /// in order, for as long as it says to go on.
    pub fn ask(&self, inputs: &dyn Inputs, score: impl FnMut(Answers) -> bool) -> Result<(), Halt> {
        self.deal(inputs, &self.blocks(inputs), score)
    }

    /// Like [`Self::ask`], for just the inputs at `indices`, each the first of a fresh process.
    pub fn ask_afresh(
        &self,
        inputs: &dyn Inputs,
        indices: &[usize],
        score: impl FnMut(Answers) -> bool,
    ) -> Result<(), Halt> {
        let blocks = Vec::from_iter(indices.iter().map(|&index| index..index + 1));
        self.per_case().deal(inputs, &blocks, score)
    }

    /// What a fresh process makes of the input at `index`, unless it meets a fault.
    pub fn alone(&self, inputs: &dyn Inputs, index: usize) -> Option<Alone> {
        let cancelled = &AtomicBool::new(false);
        RunContext { runner: *self, inputs, cancelled, is_traced: true }.worker().alone(index)
    }

    /// The lines that a whole program prints for `request`, which holds `count` of `inputs`, unless
    /// it meets a fault.
    pub fn lines_for(
        &self,
        inputs: &dyn Inputs,
        request: &[u8],
        count: usize,
    ) -> Option<Vec<String>> {
        let cancelled = &AtomicBool::new(false);
        let context = RunContext { runner: *self, inputs, cancelled, is_traced: false };
        whole_program::ProgramWorker::new(context).lines_for(request, count)
    }

    /// The same runner, with a fresh process for each input, and no forks.
    pub fn per_case(self) -> Self {
        Self { limits: Limits { per_case: true, ..self.limits }, ..self }
    }

    /// The most inputs that one process gets.
    pub fn per_process(&self) -> usize {
        match self.executor.protocol() {
            _ if self.limits.per_case => 1,
            Protocol::Driver => usize::MAX,
            Protocol::Program { per_run } => per_run,
        }
    }

    /// What forks the program for each input, if that can stand in for starting it.
    fn fork_server(&self) -> Option<&'a dyn Executor> {
        self.executor.fork_server().filter(|_| self.per_process() == 1 && !self.limits.per_case)
    }

    fn deal(
        &self,
        inputs: &dyn Inputs,
        blocks: &[Range<usize>],
        mut score: impl FnMut(Answers) -> bool,
    ) -> Result<(), Halt> {
        (self.progress)(Progress::Planned(blocks.iter().map(Range::len).sum()));
        let jobs = self.limits.jobs.min(blocks.len());
        let cancelled = &AtomicBool::new(false);
        let context = RunContext { runner: *self, inputs, cancelled, is_traced: false };
        thread::scope(|scope| {
            let workers = Vec::from_iter((0..jobs).map(|first| {
                let (sender, receiver) = mpsc::sync_channel(256);
                scope.spawn(move || {
                    let mut worker = context.worker();
                    for block in blocks.iter().skip(first).step_by(jobs) {
                        let mut answers = Answers::from(block.start);
                        let result = worker.answer(block.clone(), &mut answers);
                        let halted = result.is_err();
                        if sender.send((answers, result)).is_err() || halted {
                            break;
                        }
                    }
                });
                receiver
            }));
            let mut ended = Ok(());
            for receiver in workers.iter().cycle().take(blocks.len()) {
                let (answers, result) = receiver.recv().expect("a worker sends until it halts");
                ended = result;
                if !score(answers) || ended.is_err() {
                    break;
                }
            }
            cancelled.store(true, Ordering::Relaxed);
            ended
        })
    }

    /// Blocks of about equal work: enough of them to keep the cores level, and no more.
    fn blocks(&self, inputs: &dyn Inputs) -> Vec<Range<usize>> {
        let (wanted, least) = match self.executor.protocol() {
            Protocol::Driver => (256, 1024),
            Protocol::Program { .. } => (16, 16_384),
        };
        let most = self.fork_server().map_or(self.per_process(), |_| forks::INPUTS_A_SERVER);
        let count = inputs.count();
        let total: usize = (0..count).map(|index| inputs.weight(index)).sum();
        let share = (total / wanted).max(least);
        let (mut blocks, mut start, mut work) = (Vec::new(), 0, 0);
        for end in 1..=count {
            work += inputs.weight(end - 1);
            if work > share || end - start == most || end == count {
                blocks.push(start..end);
                (start, work) = (end, 0);
            }
        }
        blocks
    }
}
