//! From the time of a move on two boards to how it grows with n.

use crate::app::check::findings::Growth;

/// The larger board's side is this many times the smaller's.
pub(super) const SPAN: usize = 4;
/// On a smaller board than this, a cost can hide behind a slower one that grows less.
pub(super) const ROOMY: usize = 96;

/// The nanoseconds of a move on one board.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub n: usize,
    /// With the driver's and the constructor's share.
    pub whole: f64,
    /// That share alone.
    pub dry: f64,
}

impl Timing {
    /// The time of the method itself.
    pub fn own(self) -> f64 {
        (self.whole - self.dry).max(0.0)
    }
}

impl Growth {
    /// Over a [`SPAN`] of 4, a linear cost grows up to 4 times and a quadratic one up to 16. Fixed
    /// costs make it less, and a board that outgrows a cache makes it more. Between the bands, the
    /// timings settle nothing.
    pub(super) fn of(small: Timing, large: Timing) -> Option<Self> {
        // A difference of two times is no surer than they are, and a few nanoseconds are chance.
        let doubt = small.dry.max(large.dry) / 4.0 + 3.0;
        let (from, to) = (small.own(), large.own());
        let steep = if large.n < ROOMY { 4.8 } else { 6.5 };
        if to >= steep * (from + doubt) {
            Some(Self::Quadratic)
        } else if large.n < ROOMY {
            None
        } else if to <= 1.35 * from + doubt {
            Some(Self::Constant)
        } else {
            (1.7 * (from + doubt)..=5.2 * from).contains(&to).then_some(Self::Linear)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The growth from the whole and dry times of a move at `n` / 4 and at `n`.
    fn growth(n: usize, [small, large]: [[u32; 2]; 2]) -> Option<Growth> {
        let timing = |n, [whole, dry]: [u32; 2]| Timing { n, whole: whole.into(), dry: dry.into() };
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
        // Five times next to nothing is within the doubt of the driver's share.
        assert_eq!(growth(192, [[110, 100], [150, 100]]), None);
    }
}
