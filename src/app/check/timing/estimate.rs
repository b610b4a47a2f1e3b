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

/// The estimate from each solution's rounds, for those that have any.
pub(super) fn estimates(all: &[Option<Vec<Round>>]) -> Vec<Option<Estimate>> {
    let paces = paces(&Vec::from_iter(all.iter().flatten()));
    let at_usual_pace = |(round, pace): (&Round, &f64)| Round {
        whole: round.whole / pace,
        overhead: round.overhead / pace,
    };
    let estimate =
        |own: &Vec<Round>| Estimate::of(own.iter().zip(&paces).map(at_usual_pace).collect());
    all.iter().map(|own| own.as_ref().map(estimate)).collect()
}

/// For each round, how many times as long as usual the machine took: a geometric mean over `all` the
/// solutions. Even a processor's own clock runs on while a neighbour hogs its caches.
fn paces(all: &[&Vec<Round>]) -> Vec<f64> {
    let mut paces = vec![1.0; all.first().map_or(0, |own| own.len())];
    for own in all {
        let [_, usual, _] = median_in_range(own.iter().map(|round| round.whole));
        for (pace, round) in paces.iter_mut().zip(own.iter()) {
            *pace *= (round.whole.max(1.0) / usual.max(1.0)).powf(1.0 / all.len() as f64);
        }
    }
    paces
}

impl Estimate {
    /// The range is that of the median, widened by the [`BIAS`] of a whole pass.
    fn of(rounds: Vec<Round>) -> Self {
        let [low, median, high] =
            median_in_range(rounds.iter().map(|round| round.whole - round.overhead));
        let [_, whole, _] = median_in_range(rounds.iter().map(|round| round.whole));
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

/// The median of n `values`, between those √n places to each side of it. The true median lies
/// between these about 19 times in 20.
fn median_in_range(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    let middle = (values.len() - 1) / 2;
    let reach = values.len().isqrt().min(middle);
    [values[middle - reach], values[middle], values[middle + reach]]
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
    fn the_overhead_is_taken_out_and_a_stray_round_counts_for_nothing() {
        let own = estimate(&[1000, 9000, 990, 1010, 980, 1020, 970], 400.0);
        assert_eq!((own.ns(), own.low, own.high), (600.0, 530.0, 670.0));
    }

    #[test]
    fn a_machine_that_slows_them_all_neither_ties_nor_reorders_them() {
        let paces = [1.0, 3.0, 1.0, 2.0, 2.0, 4.0, 1.0];
        let rounds =
            |ns: f64| Some(paces.map(|pace| Round { whole: ns * pace, overhead: 0.0 }).to_vec());
        let found = estimates(&[rounds(100.0), None, rounds(130.0), rounds(104.0)]);
        let times = found.iter().map(|own| own.map(|own| own.ns().round()));
        assert_eq!(Vec::from_iter(times), [Some(200.0), None, Some(260.0), Some(208.0)]);
        assert_eq!(ties(&found), [[0, 3]]);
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
