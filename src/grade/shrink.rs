//! Cutting a failing input down to the steps that matter.

use std::ops::Range;

/// Each try may start a process, so shrinking stops once this many have been in vain.
const MOST_TRIES: usize = 60;

/// Offers `fails` ever smaller stretches to cut out of an input of `length` steps. If the input
/// still fails without one, `fails` keeps the cut, and says how many steps are left.
pub(super) fn shrink(mut length: usize, mut fails: impl FnMut(Range<usize>) -> Option<usize>) {
    let mut tries = 0;
    // Cutting an even number of moves leaves each of the rest with its player.
    let mut cut = length.next_power_of_two();
    while cut >= 2 {
        let mut at = 0;
        while at < length && tries < MOST_TRIES {
            let leaves_some = at > 0 || cut < length;
            match leaves_some.then(|| fails(at..length.min(at + cut))).flatten() {
                Some(left) => length = left,
                None => (at, tries) = (at + cut / 2, tries + usize::from(leaves_some)),
            }
        }
        cut /= 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps left of an input that fails while it has all of `needed`, and the number of tries
    /// that took.
    fn shrunk(length: usize, needed: &[usize]) -> (Vec<usize>, usize) {
        let (mut left, mut tries) = (Vec::from_iter(0..length), 0);
        shrink(length, |cut| {
            tries += 1;
            let steps = [&left[..cut.start], &left[cut.end..]].concat();
            assert!(!steps.is_empty() && steps.iter().zip(0..).all(|(it, at)| it % 2 == at % 2));
            needed.iter().all(|step| steps.contains(step)).then(|| {
                left = steps;
                left.len()
            })
        });
        (left, tries)
    }

    #[test]
    fn only_the_moves_that_matter_are_left_each_with_its_player() {
        assert_eq!(shrunk(40, &[10, 33]).0, [10, 33]);
        assert_eq!(shrunk(9, &[0]).0, [0]);
        assert_eq!(shrunk(4, &[2, 3]).0, [2, 3]);
    }

    #[test]
    fn a_game_that_cannot_shrink_costs_a_bounded_number_of_tries() {
        let all = Vec::from_iter(0..200);
        assert_eq!(shrunk(200, &all), (all, MOST_TRIES));
        // Each of four moves starts a cut of two, and the last two can go as a cut of four.
        assert_eq!(shrunk(4, &[0, 1, 2, 3]).1, 4 + 1);
    }
}
