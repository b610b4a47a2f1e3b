//! The one way in which solutions are timed: in rounds, of which the median is reported.
//!
//! A round gives the mean time of an input. Solutions take turns, so a busy spell slows them all.

use std::time::{Duration, Instant};

/// Two processes of one program can differ by this fraction, in every round alike.
const BIAS: f64 = 0.05;

/// The mean nanoseconds of an input in one round.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    pub whole: f64,
    /// The part of that which is not the solution's own.
    pub overhead: f64,
}

impl Round {
    pub fn new(whole: Duration, overhead: Duration, inputs: usize) -> Self {
        let mean = |time: Duration| time.as_nanos() as f64 / inputs as f64;
        Self { whole: mean(whole), overhead: mean(overhead) }
    }
}

/// How many rounds to run.
pub(crate) struct Schedule {
    pub rounds: usize,
    /// Once it has run this many, it stops as soon as `time` has passed.
    pub least_rounds: usize,
    pub time: Duration,
}

impl Schedule {
    /// Times `count` solutions in turns. `round` runs the one with the given index once. If it gives
    /// `None`, that one is run no more, and has no estimate.
    pub fn measure(
        &self,
        count: usize,
        mut round: impl FnMut(usize) -> Option<Round>,
    ) -> Vec<Option<Estimate>> {
        let (started, mut all) = (Instant::now(), vec![Some(Vec::new()); count]);
        for done in 0..self.rounds {
            if done >= self.least_rounds && started.elapsed() > self.time {
                break;
            }
            for (index, own) in all.iter_mut().enumerate() {
                *own = own.take().and_then(|mut rounds| {
                    rounds.push(round(index)?);
                    Some(rounds)
                });
            }
        }
        let slowdowns = slowdowns(&Vec::from_iter(all.iter().flatten()));
        let corrected = |(round, slowdown): (Round, &f64)| Round {
            whole: round.whole / slowdown,
            overhead: round.overhead / slowdown,
        };
        let estimate =
            |own: Vec<Round>| Estimate::of(own.into_iter().zip(&slowdowns).map(corrected));
        all.into_iter().map(|own| own.map(estimate)).collect()
    }
}

/// For each round, how many times as long as usual the machine took: a geometric mean over `all` the
/// solutions. Even CPU time grows while another program fills the caches.
fn slowdowns(all: &[&Vec<Round>]) -> Vec<f64> {
    let mut slowdowns = vec![1.0; all.first().map_or(0, |own| own.len())];
    for own in all {
        let [_, usual, _] = median_in_interval(own.iter().map(|round| round.whole));
        for (slowdown, round) in slowdowns.iter_mut().zip(own.iter()) {
            *slowdown *= (round.whole.max(1.0) / usual.max(1.0)).powf(1.0 / all.len() as f64);
        }
    }
    slowdowns
}

/// A solution's own nanoseconds for an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub median: f64,
    /// The median's 95% confidence interval, widened by the [`BIAS`].
    pub low: f64,
    pub high: f64,
    /// The median overhead, which has been subtracted.
    pub overhead: f64,
}

impl Estimate {
    /// There must be a round.
    pub fn of(rounds: impl IntoIterator<Item = Round>) -> Self {
        let rounds = Vec::from_iter(rounds);
        let own = rounds.iter().map(|round| (round.whole - round.overhead).max(0.0));
        let [low, median, high] = median_in_interval(own);
        let [_, overhead, _] = median_in_interval(rounds.iter().map(|round| round.overhead));
        let bias = BIAS * (median + overhead);
        Self { median, low: (low - bias).max(0.0), high: high + bias, overhead }
    }

    /// Whether it is too quick to tell from no time at all.
    pub fn is_lost_in_noise(self) -> bool {
        self.low == 0.0
    }

    /// The time to show. For one that is lost in the noise, that is the most that it can be.
    pub fn ns(self) -> f64 {
        if self.is_lost_in_noise() { self.high } else { self.median }
    }
}

/// The median of n `values`, between those √n places to each side of it: its 95% confidence interval.
fn median_in_interval(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    let middle = (values.len() - 1) / 2;
    let reach = values.len().isqrt().min(middle);
    [values[middle - reach], values[middle], values[middle + reach]]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(wholes: &[u32], overhead: f64) -> Estimate {
        Estimate::of(wholes.iter().map(|&whole| Round { whole: whole.into(), overhead }))
    }

    #[test]
    fn the_overhead_is_subtracted_and_an_outlier_counts_for_nothing() {
        let own = estimate(&[1000, 9000, 990, 1010, 980, 1020, 970], 400.0);
        assert_eq!((own.ns(), own.low, own.high), (600.0, 530.0, 670.0));
    }

    #[test]
    fn a_machine_that_slows_them_all_widens_no_interval() {
        let slowdowns = [1.0, 3.0, 1.0, 2.0, 2.0, 4.0, 1.0];
        let rounds = |ns: f64| slowdowns.map(|by| Round { whole: ns * by, overhead: 0.0 }).to_vec();
        let fails_in_round_3 = rounds(50.0)[..2].to_vec();
        let mut all = [rounds(100.0), fails_in_round_3, rounds(130.0)].map(Vec::into_iter);
        let schedule = Schedule { rounds: 7, least_rounds: 7, time: Duration::ZERO };
        let found = schedule.measure(3, |index| all[index].next()).into_iter();
        let found = found.map(|own| own.map(|own| [own.low, own.median, own.high].map(f64::round)));
        let expected = [Some([190.0, 200.0, 210.0]), None, Some([247.0, 260.0, 273.0])];
        assert_eq!(Vec::from_iter(found), expected);
    }

    #[test]
    fn a_time_that_is_lost_in_the_overhead_is_shown_as_its_bound() {
        let own = estimate(&[100, 100, 100], 98.0);
        assert!(own.is_lost_in_noise());
        assert_eq!(own.ns(), 7.0);
        assert_eq!(estimate(&[100], 120.0).ns(), 6.0);
    }
}
