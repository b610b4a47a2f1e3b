//! Timing users' solutions side by side, on the same inputs.
//!
//! | The solution | A round | The overhead, which is subtracted |
//! |---|---|---|
//! | A function | Its driver makes the calls | The driver does all but make them |
//! | A program | It is run on the sample | It is run on one input: its start |
//! | A program of one input | It is run on each | None |
//!
//! No input is timed in a process that has met it before, so a cache of answers gains nothing. A
//! driver warms up on the first sample, again and again, and then gets each of the others once.

mod clock;
mod ties;

use std::iter::successors;
use std::time::Duration;

pub(crate) use self::clock::Clock;
pub(crate) use self::ties::ties;
use super::driver_protocol::Pace;
use super::process::Protocol;
use super::runner::{Inputs, Progress, Runner};
pub(crate) use crate::grade::timing::Estimate;
use crate::grade::timing::{Round, Schedule};

/// A sample starts with the first size, and doubles up to the second.
const SAMPLE_SIZES: [usize; 2] = [16, 16_384];
/// It stops growing once the slowest solution takes this many nanoseconds over it.
const LONG_ROUND: f64 = 25e6;
/// For a driver, the inputs are cut into at least this many samples, if they are enough.
const LEAST_SAMPLES: usize = 16;
/// A driver is sent so many calls at once.
const BATCH: usize = 1024;

const WARM_UP: Schedule = Schedule { rounds: 500, least_rounds: 1, time: Duration::from_secs(3) };
const MEASURING: Schedule = Schedule { rounds: 49, least_rounds: 7, time: Duration::from_secs(10) };

pub(crate) struct Times {
    /// How many inputs a round had.
    pub sample: usize,
    /// For each solution, its time for an input, unless it met a fault.
    pub estimates: Vec<Option<Estimate>>,
}

/// Times the solution of each of the `runners` on samples of `inputs`.
pub(crate) fn time_side_by_side(runners: &[Runner], inputs: &dyn Inputs) -> Times {
    let timers = |size| runners.iter().map(move |&runner| Timer::new(runner, inputs, size));
    let count = inputs.count();
    let has_driver = runners.iter().any(|runner| runner.executor.protocol() == Protocol::Driver);
    let room = if has_driver { (count / LEAST_SAMPLES).max(1) } else { count };
    let [least, most] = SAMPLE_SIZES.map(|size| size.min(room));
    let mut sizes = successors(Some(least), |size| Some(2 * size)).take_while(|&size| size < most);
    let size = sizes.find(|&size| timers(size).any(Timer::takes_long)).unwrap_or(most);

    let (mut timers, mut schedule) = (Vec::from_iter(timers(size)), MEASURING);
    if has_driver {
        let unused = count / size - 1;
        schedule.rounds = schedule.rounds.min(unused.max(1));
        if unused > 0 {
            WARM_UP.measure(timers.len(), |index| timers[index].round(0));
        }
    }
    runners.iter().for_each(|runner| (runner.progress)(Progress::Planned(schedule.rounds)));
    let mut rounds = vec![0; timers.len()];
    let estimates = schedule.measure(timers.len(), |index| {
        (runners[index].progress)(Progress::Answered(1));
        rounds[index] += 1;
        timers[index].round(rounds[index])
    });
    Times { sample: size, estimates }
}

/// `size` of the numbers below `count`, evenly spread. The first `count / size` samples are disjoint.
fn sample(number: usize, size: usize, count: usize) -> Vec<usize> {
    (0..size).map(|stretch| stretch * count / size + number % (count / size)).collect()
}

/// Runs one solution on samples of one size.
struct Timer<'a> {
    clock: Clock<'a>,
    inputs: &'a dyn Inputs,
    size: usize,
    /// The most inputs in one request.
    per_request: usize,
}

impl<'a> Timer<'a> {
    fn new(runner: Runner<'a>, inputs: &'a dyn Inputs, size: usize) -> Self {
        let mut timer = Self { clock: Clock::new(runner), inputs, size, per_request: 1 };
        timer.per_request = match runner.executor.protocol() {
            Protocol::Driver => BATCH,
            Protocol::Program { per_run: 1 } => 1,
            // A contest allows so few inputs in a run that the start would swamp them. Most programs
            // can take more.
            Protocol::Program { per_run } => {
                timer.time(&sample(0, size, inputs.count())).map_or(per_run, |_| size)
            }
        };
        timer
    }

    /// Whether a round takes long. One start of a program is unavoidable, so that does not count.
    fn takes_long(mut self) -> bool {
        let requests = self.size.div_ceil(self.per_request) as f64;
        self.round(0).is_some_and(|Round { whole, overhead }| {
            (whole - overhead / requests) * self.size as f64 >= LONG_ROUND
        })
    }

    /// Times the sample with this `number`.
    fn round(&mut self, number: usize) -> Option<Round> {
        let (mut whole, mut overhead) = (Duration::ZERO, Duration::ZERO);
        for indices in sample(number, self.size, self.inputs.count()).chunks(self.per_request) {
            let [with_solution, without] = self.time(indices)?;
            whole += with_solution;
            overhead += without;
        }
        Some(Round::new(whole, overhead, self.size))
    }

    /// The time of a request for the inputs at `indices`, and the overhead in that.
    fn time(&mut self, indices: &[usize]) -> Option<[Duration; 2]> {
        let protocol = self.clock.runner.executor.protocol();
        let run = |indices: &[usize]| {
            let lines = indices.iter().map(|&index| self.inputs.steps(index)).sum();
            self.clock.time_run(&self.inputs.write_these(indices, protocol), lines)
        };
        match protocol {
            Protocol::Program { per_run: 1 } => Some([run(indices)?, Duration::ZERO]),
            Protocol::Program { .. } => Some([run(indices)?, run(&indices[..1])?]),
            Protocol::Driver => {
                let calls = self.inputs.write_these(indices, protocol);
                let mut time = |pace| Some(self.clock.time_calls(&calls, pace)?.0);
                Some([time(Pace::Batched)?, time(Pace::Dry)?])
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::sample;

    #[test]
    fn samples_are_spread_over_all_the_inputs_and_share_none() {
        let samples = [0, 1, 2, 3].map(|number| sample(number, 3, 11));
        assert_eq!(samples, [[0, 3, 7], [1, 4, 8], [2, 5, 9], [0, 3, 7]]);
        assert_eq!(sample(5, 3, 3), [0, 1, 2]);
    }
}
