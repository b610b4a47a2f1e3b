//! From the time of a move on two boards to how it grows with n.

use crate::app::check::findings::Growth;
use crate::grade::timing::Estimate;

/// The larger board's side is this many times the smaller's.
pub(super) const SPAN: usize = 4;
/// On a smaller board than this, a cost can hide behind a slower one that grows less.
const ROOMY: usize = 96;

/// The time of a move on one board. Its overhead is the driver's and the constructor's.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub n: usize,
    pub time: Estimate,
}

#[cfg(test)]
impl Timing {
    pub fn of_one_round(n: usize, whole: f64, overhead: f64) -> Self {
        Self { n, time: Estimate::of([crate::grade::timing::Round { whole, overhead }]) }
    }
}

impl Growth {
    /// Over a [`SPAN`] of 4, a linear cost grows up to 4 times and a quadratic one up to 16. Fixed
    /// costs make it less, and a board that outgrows a cache makes it more. Between the bands, the
    /// timings settle nothing.
    pub(super) fn of(small: Timing, large: Timing) -> Option<Self> {
        // A difference of two times is no surer than they are, and a few nanoseconds are chance.
        let noise = small.time.overhead.max(large.time.overhead) / 4.0 + 3.0;
        let (from, to) = (small.time.median, large.time.median);
        if large.n < ROOMY {
            // A small board can only show steep growth, so the whole interval must show it.
            (large.time.low >= 4.8 * (from + noise)).then_some(Self::Quadratic)
        } else if to >= 6.5 * (from + noise) {
            Some(Self::Quadratic)
        } else if to <= 1.35 * from + noise {
            Some(Self::Constant)
        } else {
            (1.7 * (from + noise)..=5.2 * from).contains(&to).then_some(Self::Linear)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The growth from the whole and dry times of a move at `n` / 4 and at `n`.
    fn growth(n: usize, [small, large]: [[u32; 2]; 2]) -> Option<Growth> {
        let timing = |n, [whole, dry]: [u32; 2]| Timing::of_one_round(n, whole.into(), dry.into());
        Growth::of(timing(n / SPAN, small), timing(n, large))
    }

    /// These were recorded on a busy machine, in Python and then in C++, from solutions that count,
    /// that scan a move's four lines, and that scan the board.
    #[test]
    fn solutions_of_known_cost_are_told_apart() {
        for (n, times, expected) in [
            (192, [[536, 137], [574, 122]], Growth::Constant),
            (96, [[6_181, 176], [12_260, 159]], Growth::Linear),
            (24, [[10_707, 354], [80_216, 281]], Growth::Quadratic),
            (192, [[8, 5], [10, 4]], Growth::Constant),
            (96, [[67, 9], [165, 9]], Growth::Linear),
            (96, [[770, 17], [3_820, 17]], Growth::Linear),
            (48, [[98, 7], [1_465, 14]], Growth::Quadratic),
        ] {
            assert_eq!(growth(n, times), Some(expected), "{times:?}");
        }
    }

    /// The first two were recorded from scans that stopped early: of the board, and of four lines.
    #[test]
    fn timings_that_could_be_of_two_kinds_settle_nothing() {
        assert_eq!(growth(48, [[28_120, 269], [117_517, 259]]), None);
        assert_eq!(growth(192, [[4_003, 105], [6_040, 117]]), None);
        assert_eq!(growth(48, [[500, 100], [500, 100]]), None);
        // Five times next to nothing is within the noise of the driver's overhead.
        assert_eq!(growth(192, [[110, 100], [150, 100]]), None);
    }
}
