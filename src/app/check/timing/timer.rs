//! Timing one solution, and the share of that time which is not its own.
//!
//! | The solution | A whole pass | The share that is taken out |
//! |---|---|---|
//! | A function | Its driver makes the calls | The driver does all but make them |
//! | A program | It reads the inputs twice over | It reads them once: its start and warm-up |
//! | A program of one input | It is started for each | None |

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::estimate::Round;
use crate::app::check::driver_protocol::Pace;
use crate::app::check::process::{Process, Protocol, Response, cpu_time_of_ended_children};
use crate::app::check::runner::{Inputs, Progress, Runner, printed_lines};

/// A driver is sent so many calls at once.
const BATCH: usize = 1024;
/// A quick function goes through the sample again until a round has taken this long.
const LEAST_ROUND: Duration = Duration::from_millis(15);
/// Timing comes after judging, so only a solution that has hung is given up on.
const PATIENCE: Duration = Duration::from_secs(20);

/// What a process is sent, and how many lines it answers.
struct Request {
    bytes: Vec<u8>,
    lines: usize,
}

pub(super) struct Timer<'a> {
    clock: Clock<'a>,
    whole: Vec<Request>,
    overhead: Vec<Request>,
    sample: usize,
    /// Whether it is a program that has answered each sample in one run.
    takes_any_number: bool,
    has_failed: bool,
}

impl<'a> Timer<'a> {
    pub fn new(runner: Runner<'a>, cancelled: &'a AtomicBool) -> Self {
        let (whole, overhead) = Default::default();
        let clock = Clock { runner, cancelled, driver: None };
        Self { clock, whole, overhead, sample: 0, takes_any_number: true, has_failed: false }
    }

    /// Gets ready to time the inputs at `sample`. Gives about how long the solution takes over them.
    pub fn take_up(&mut self, inputs: &dyn Inputs, sample: &[usize]) -> Option<Duration> {
        let protocol = self.clock.runner.executor.protocol();
        let program = |indices: &[usize]| Request {
            bytes: inputs.write_these(indices, protocol),
            lines: indices.iter().map(|&index| inputs.steps(index)).sum(),
        };
        // An empty line ends a batch, and its answers.
        let batch = |pace: Pace, indices: &[usize]| Request {
            bytes: [pace.set(&inputs.write_these(indices, protocol)), vec![b'\n']].concat(),
            lines: indices.len() + 1,
        };
        // A contest allows so few inputs in a run that the start would swamp them. Most programs can
        // take more.
        self.takes_any_number = self.takes_any_number
            && matches!(protocol, Protocol::Program { per_run: 2.. })
            && self.clock.time_program(&program(&sample.repeat(2))).is_some();
        (self.whole, self.overhead) = match protocol {
            Protocol::Driver => sample
                .chunks(BATCH)
                .map(|indices| (batch(Pace::Batched, indices), batch(Pace::Dry, indices)))
                .unzip(),
            Protocol::Program { per_run: 1 } => (sample.chunks(1).map(program).collect(), vec![]),
            Protocol::Program { per_run } => sample
                .chunks(if self.takes_any_number { sample.len() } else { per_run / 2 })
                .map(|indices| (program(&indices.repeat(2)), program(indices)))
                .unzip(),
        };
        self.sample = sample.len();
        let Round { whole, overhead } = self.round()?;
        // Many starts take long too, though they are no part of its own time. One is unavoidable.
        let one_start = overhead / self.whole.len() as f64;
        let ns = (whole - one_start).max(0.0) * sample.len() as f64;
        Some(Duration::from_nanos(ns as u64))
    }

    /// Times one round. After a fault it gives `None` for good.
    pub fn round(&mut self) -> Option<Round> {
        let round = if self.has_failed { None } else { self.try_round() };
        self.has_failed = round.is_none();
        round
    }

    pub fn report(&self, progress: Progress) {
        (self.clock.runner.progress)(progress);
    }

    fn try_round(&mut self) -> Option<Round> {
        let (started, mut calls) = (Instant::now(), 0);
        let (mut whole, mut overhead) = (Duration::ZERO, Duration::ZERO);
        while calls == 0 || started.elapsed() < LEAST_ROUND {
            whole += self.clock.time_all(&self.whole)?;
            overhead += self.clock.time_all(&self.overhead)?;
            calls += self.sample;
        }
        let [whole, overhead] = [whole, overhead].map(|time| time.as_nanos() as f64 / calls as f64);
        Some(Round { whole, overhead })
    }
}

/// Sends a solution requests, and tells how long it had a processor for them.
struct Clock<'a> {
    runner: Runner<'a>,
    cancelled: &'a AtomicBool,
    /// It serves every round, so that it stays warm.
    driver: Option<Box<dyn Process + 'a>>,
}

impl<'a> Clock<'a> {
    fn time_all(&mut self, requests: &[Request]) -> Option<Duration> {
        let times = requests.iter().map(|request| match self.runner.executor.protocol() {
            Protocol::Driver => self.time_driver(request),
            Protocol::Program { .. } => self.time_program(request),
        });
        times.sum()
    }

    fn time_driver(&mut self, request: &Request) -> Option<Duration> {
        let mut driver = self.driver.take().or_else(|| self.start_driver())?;
        let (response, time) = driver.ask_timed(&request.bytes, request.lines, PATIENCE);
        if response.stop.is_some() {
            return None;
        }
        // A small leak is no fault, though millions of them would pass any limit.
        self.driver = Some(driver).filter(|_| response.peak < self.runner.limits.memory / 2);
        Some(time)
    }

    fn time_program(&self, request: &Request) -> Option<Duration> {
        let before = cpu_time_of_ended_children();
        let response = ask(&mut *self.start()?, request)?;
        let has_answered = printed_lines(&response.answers).count() == request.lines;
        has_answered.then(|| cpu_time_of_ended_children() - before)
    }

    /// A driver that has loaded the solution.
    fn start_driver(&self) -> Option<Box<dyn Process + 'a>> {
        let mut driver = self.start()?;
        ask(&mut *driver, &Request { bytes: Vec::new(), lines: 1 })?;
        Some(driver)
    }

    fn start(&self) -> Option<Box<dyn Process + 'a>> {
        self.runner.executor.start(self.runner.limits.memory, self.cancelled).ok()
    }
}

/// The response, unless the process meets a fault.
fn ask(process: &mut dyn Process, request: &Request) -> Option<Response> {
    Some(process.ask(&request.bytes, request.lines, PATIENCE))
        .filter(|response| response.stop.is_none())
}
