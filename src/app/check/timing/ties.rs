//! Which solutions cannot be told apart by their times.

use crate::grade::timing::Estimate;

/// The groups, by their places in `estimates`, in which every two intervals overlap. The quickest come
/// first. One solution may be in two groups, if it lies between others that can be told apart.
pub(crate) fn ties(estimates: &[Option<Estimate>]) -> Vec<Vec<usize>> {
    let timed = || estimates.iter().enumerate().filter_map(|(place, own)| Some((place, (*own)?)));
    // Intervals that all overlap have the top of one of them in common.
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

    #[test]
    fn only_intervals_that_overlap_are_tied() {
        let range = |low: f64, high| {
            Some(Estimate { median: low.midpoint(high), low, high, overhead: 0.0 })
        };
        assert!(ties(&[range(1.0, 2.0), None, range(3.0, 4.0)]).is_empty());
        assert_eq!(ties(&[range(5.0, 7.0), range(4.0, 6.0), range(5.5, 9.0)]), [[0, 1, 2]]);
        let chain = [range(6.0, 8.0), range(1.0, 3.0), range(2.0, 7.0), range(20.0, 21.0)];
        assert_eq!(ties(&chain), [[1, 2], [0, 2]]);
    }
}
