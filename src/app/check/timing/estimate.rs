//! From rounds of timings to a time, its doubt, and which solutions cannot be told apart.

/// Two processes of one program can differ by this much, in every round alike.
const BIAS: f64 = 0.05;

/// The nanoseconds of an input in one round.
#[derive(Clone, Copy)]
pub(super) struct Round {
    pub whole: f64,
    /// The part of that which is not the solution's own.
    pub overhead: f64,
}

/// A solution's own nanoseconds for an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    median: f64,
    /// The range that it surely lies in.
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// The range is the middle half of the `rounds`, widened by the [`BIAS`] of a whole pass.
    pub(super) fn of(rounds: Vec<Round>) -> Self {
        let [low, median, high] =
            quartiles(rounds.iter().map(|round| round.whole - round.overhead));
        let [_, whole, _] = quartiles(rounds.iter().map(|round| round.whole));
        let bias = BIAS * whole;
        Self { median, low: (low - bias).max(0.0), high: high.max(0.0) + bias }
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

fn quartiles(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    let last = values.len() - 1;
    [values[last / 4], values[last / 2], values[last - last / 4]]
}

/// The groups, by their places in `estimates`, in which every two ranges overlap. The quickest come
/// first. One solution may be in two groups, if it lies between others that can be told apart.
pub(crate) fn ties(estimates: &[Option<Estimate>]) -> Vec<Vec<usize>> {
    let timed = || estimates.iter().enumerate().filter_map(|(place, own)| Some((place, (*own)?)));
    // Ranges that all overlap have the top of one of them in common.
    let mut tops = Vec::from_iter(timed().map(|(_, own)| own.high));
    tops.sort_by(f64::total_cmp);
    let mut groups = Vec::<Vec<usize>>::new();
    for top in tops {
        let holders = timed().filter(|(_, own)| (own.low..=own.high).contains(&top));
        let group = Vec::from_iter(holders.map(|(place, _)| place));
        let is_known = |last: &Vec<usize>| group.iter().all(|place| last.contains(place));
        if group.len() > 1 && !groups.last().is_some_and(is_known) {
            groups.push(group);
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(wholes: &[u32], overhead: f64) -> Estimate {
        Estimate::of(wholes.iter().map(|&whole| Round { whole: whole.into(), overhead }).collect())
    }

    #[test]
    fn the_overhead_is_taken_out_and_a_busy_spell_counts_for_nothing() {
        let own = estimate(&[1000, 9000, 990, 1010, 980], 400.0);
        assert_eq!((own.ns(), own.low, own.high), (600.0, 540.0, 660.0));
    }

    #[test]
    fn a_time_that_is_lost_in_the_overhead_is_shown_as_its_bound() {
        let own = estimate(&[100, 100, 100], 98.0);
        assert!(own.is_lost_in_noise());
        assert_eq!(own.ns(), 7.0);
        assert_eq!(estimate(&[100], 120.0).ns(), 5.0);
    }

    #[test]
    fn only_ranges_that_overlap_are_tied() {
        let range = |low: f64, high| Some(Estimate { median: low.midpoint(high), low, high });
        assert!(ties(&[range(1.0, 2.0), None, range(3.0, 4.0)]).is_empty());
        assert_eq!(ties(&[range(5.0, 7.0), range(4.0, 6.0), range(5.5, 9.0)]), [[0, 1, 2]]);
        let chain = [range(6.0, 8.0), range(1.0, 3.0), range(2.0, 7.0), range(20.0, 21.0)];
        assert_eq!(ties(&chain), [[1, 2], [0, 2]]);
    }
}
