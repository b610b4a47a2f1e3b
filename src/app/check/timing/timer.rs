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
use crate::app::check::process::{Process, Protocol, cpu_time_of_ended_children};
use crate::app::check::runner::{Inputs, Runner};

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
    pub runner: Runner<'a>,
    cancelled: &'a AtomicBool,
    /// It serves every round, so that it stays warm.
    driver: Option<Box<dyn Process + 'a>>,
    whole: Vec<Request>,
    overhead: Vec<Request>,
    sample: usize,
    has_failed: bool,
}

impl<'a> Timer<'a> {
    pub fn new(runner: Runner<'a>, cancelled: &'a AtomicBool) -> Self {
        let (whole, overhead) = Default::default();
        Self { runner, cancelled, driver: None, whole, overhead, sample: 0, has_failed: false }
    }

    /// Gets ready to time the inputs at `sample`. Gives about how long the solution takes over them.
    pub fn take_up(&mut self, inputs: &dyn Inputs, sample: &[usize]) -> Option<Duration> {
        let protocol = self.runner.executor.protocol();
        let program = |indices: &[usize]| Request {
            bytes: inputs.write_these(indices, protocol),
            lines: indices.iter().map(|&index| inputs.steps(index)).sum(),
        };
        // An empty line ends a batch, and its answers.
        let batch = |pace: Pace, indices: &[usize]| Request {
            bytes: [pace.set(&inputs.write_these(indices, protocol)), vec![b'\n']].concat(),
            lines: indices.len() + 1,
        };
        (self.whole, self.overhead) = match protocol {
            Protocol::Driver => sample
                .chunks(BATCH)
                .map(|indices| (batch(Pace::Batched, indices), batch(Pace::Dry, indices)))
                .unzip(),
            Protocol::Program { per_run: 1 } => (sample.chunks(1).map(program).collect(), vec![]),
            Protocol::Program { per_run } => sample
                .chunks(per_run / 2)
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

    fn try_round(&mut self) -> Option<Round> {
        let Self { runner, cancelled, driver, .. } = self;
        if runner.executor.protocol() == Protocol::Driver && driver.is_none() {
            let process =
                driver.insert(runner.executor.start(runner.limits.memory, cancelled).ok()?);
            ask(&mut **process, &Request { bytes: Vec::new(), lines: 1 })?;
        }
        let mut time = |requests: &[Request]| -> Option<Duration> {
            let times = requests.iter().map(|request| match driver {
                Some(driver) => time_driver(&mut **driver, request),
                None => time_program(runner, cancelled, request),
            });
            times.sum()
        };
        let (started, mut calls) = (Instant::now(), 0);
        let (mut whole, mut overhead) = (Duration::ZERO, Duration::ZERO);
        while calls == 0 || started.elapsed() < LEAST_ROUND {
            whole += time(&self.whole)?;
            overhead += time(&self.overhead)?;
            calls += self.sample;
        }
        let [whole, overhead] = [whole, overhead].map(|time| time.as_nanos() as f64 / calls as f64);
        Some(Round { whole, overhead })
    }
}

/// The time on the wall, unless the process meets a fault.
fn ask(process: &mut dyn Process, request: &Request) -> Option<Duration> {
    let response = process.ask(&request.bytes, request.lines, PATIENCE);
    response.stop.is_none().then_some(response.time)
}

fn time_driver(driver: &mut dyn Process, request: &Request) -> Option<Duration> {
    let before = driver.cpu_time();
    let on_the_wall = ask(driver, request)?;
    let cpu = driver.cpu_time().zip(before).map(|(now, then)| now.saturating_sub(then));
    Some(cpu.unwrap_or(on_the_wall))
}

fn time_program(runner: &Runner, cancelled: &AtomicBool, request: &Request) -> Option<Duration> {
    let before = cpu_time_of_ended_children();
    ask(&mut *runner.executor.start(runner.limits.memory, cancelled).ok()?, request)?;
    Some(cpu_time_of_ended_children() - before)
}
