//! Timing several solutions fairly, on the same inputs.
//!
//! Each is timed by the processor's clock, which stands still while other programs have the core.
//! They take turns in short rounds, so a busy spell slows them all. The first rounds only warm up.

mod estimate;
mod timer;

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

pub(crate) use self::estimate::{Estimate, ties};
use self::estimate::{Round, estimates};
use self::timer::Timer;
use super::runner::{Inputs, Progress, Runner};

/// The sample starts with the first size, and doubles up to the second.
const SAMPLE_SIZES: [usize; 2] = [16, 16_384];
/// It stops growing once the slowest solution takes this long over it.
const LONG_PASS: Duration = Duration::from_millis(25);

/// A number of rounds, which is cut short for slow solutions.
struct Stage {
    rounds: usize,
    least_rounds: usize,
    time: Duration,
}

const WARM_UP: Stage = Stage { rounds: 12, least_rounds: 1, time: Duration::from_secs(3) };
const MEASURING: Stage = Stage { rounds: 49, least_rounds: 7, time: Duration::from_secs(10) };

pub(crate) struct Times {
    /// How many of the inputs were timed.
    pub sample: usize,
    /// For each solution, its time for an input, unless it met a fault.
    pub estimates: Vec<Option<Estimate>>,
}

/// Times the solution of each of the `runners` on a sample of `inputs`.
pub(crate) fn time_side_by_side(runners: &[Runner], inputs: &dyn Inputs) -> Times {
    let never = AtomicBool::new(false);
    let mut timers = Vec::from_iter(runners.iter().map(|&runner| Timer::new(runner, &never)));
    for timer in &timers {
        timer.report(Progress::Planned(WARM_UP.rounds + MEASURING.rounds));
    }
    let sample = choose_sample(&mut timers, inputs);
    WARM_UP.run(&mut timers);
    let rounds = MEASURING.run(&mut timers);
    Times {
        sample,
        estimates: estimates(&Vec::from_iter(rounds.into_iter().map(Option::from_iter))),
    }
}

/// Sets the `timers` to the largest sample that the slowest gets through quickly. Gives its size.
fn choose_sample(timers: &mut [Timer], inputs: &dyn Inputs) -> usize {
    let [least, most] = SAMPLE_SIZES.map(|size| size.min(inputs.count()));
    let mut size = least;
    loop {
        let sample = spread(size, inputs.count());
        let passes = timers.iter_mut().filter_map(|timer| timer.take_up(inputs, &sample));
        if passes.max().is_none_or(|slowest| slowest >= LONG_PASS) || size == most {
            return size;
        }
        size = most.min(2 * size);
    }
}

/// `size` of the numbers below `count`: the middle one of each equal stretch.
fn spread(size: usize, count: usize) -> Vec<usize> {
    (0..size).map(|stretch| (2 * stretch + 1) * count / (2 * size)).collect()
}

impl Stage {
    /// Each timer's rounds.
    fn run(&self, timers: &mut [Timer]) -> Vec<Vec<Option<Round>>> {
        let (started, mut rounds) = (Instant::now(), vec![Vec::new(); timers.len()]);
        for done in 0..self.rounds {
            if done >= self.least_rounds && started.elapsed() > self.time {
                break;
            }
            for (timer, own) in timers.iter_mut().zip(&mut rounds) {
                own.push(timer.round());
                timer.report(Progress::Answered(1));
            }
        }
        rounds
    }
}

#[cfg(test)]
mod tests {
    use super::spread;

    #[test]
    fn a_sample_is_spread_over_all_the_inputs() {
        assert_eq!(spread(4, 80), [10, 30, 50, 70]);
        assert_eq!(spread(3, 3), [0, 1, 2]);
    }
}
