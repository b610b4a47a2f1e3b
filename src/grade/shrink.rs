//! Cutting a failing input down to the steps that matter.

use std::ops::Range;

/// Each try may start a process, so shrinking stops once this many have been in vain.
const MOST_TRIES: usize = 60;

/// Offers `fails` stretches to cut out of an input of `length` steps. If the input still fails
/// without one, `fails` keeps the cut, and says how many steps are left. But for the last step,
/// no stretch is shorter than `least`.
///
/// It works back from the end, where the steps that show a fault lie. At each place it cuts as much
/// as it can: twice as much after each success, and after the first failure, half as much each time.
/// So a stretch of thousands of idle moves goes in a few dozen tries.
pub(super) fn shrink(
    mut length: usize,
    least: usize,
    mut fails: impl FnMut(Range<usize>) -> Option<usize>,
) {
    let (mut end, mut in_vain) = (length, 0);
    while end > 0 {
        let least = if end == length { 1 } else { least };
        let (mut size, mut is_growing) = (least, true);
        while size >= least && in_vain < MOST_TRIES {
            let fits = size <= end && size < length;
            match fits.then(|| fails(end - size..end)).flatten() {
                Some(left) => (length, end) = (left, left.min(end - size)),
                None => (is_growing, in_vain) = (false, in_vain + usize::from(fits)),
            }
            size = if is_growing { size * 2 } else { size / 2 };
        }
        end = end.saturating_sub(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps left of an input that fails while it has all of `needed`, and the number of tries
    /// that took.
    fn shrunk(length: usize, needed: &[usize]) -> (Vec<usize>, usize) {
        let (mut left, mut tries) = (Vec::from_iter(0..length), 0);
        shrink(length, 2, |cut| {
            tries += 1;
            let steps = [&left[..cut.start], &left[cut.end..]].concat();
            assert!(
                !steps.is_empty() && steps.iter().zip(0..).all(|(step, at)| step % 2 == at % 2)
            );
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
    }

    #[test]
    fn thousands_of_idle_moves_go_on_either_side_of_one_that_matters() {
        let needed = Vec::from_iter((0..200).chain([3000, 6001]));
        assert_eq!(shrunk(6002, &needed).0, needed);
    }
}
