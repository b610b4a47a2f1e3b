//! Measuring how the cost of a move grows with n.

use std::time::Duration;

use super::growth::{SPAN, Timing};
use crate::app::check::driver_protocol::{self, Pace};
use crate::app::check::findings::{Cost, Growth, MoveTime};
use crate::app::check::runner::Runner;
use crate::app::check::timing::Clock;
use crate::grade::timing::{Round, Schedule};

/// The larger board of each pair that is timed. Slow solutions settle it on the first.
const SIDES: [usize; 4] = [24, 48, 96, 192];
/// No larger board is tried once a game takes this many nanoseconds: the next could take 16 times that.
const LONG_GAME: f64 = 250e6;
const SCHEDULE: Schedule =
    Schedule { rounds: 5, least_rounds: 3, time: Duration::from_millis(300) };

/// What a move costs. The games go beyond the problem's rules, so a fault in one only ends the measuring.
pub(super) fn measure(runner: Runner) -> Cost {
    let (mut clock, mut last) = (Clock::new(runner), None);
    for n in SIDES {
        // The small game is repeated, so that both have about as many moves.
        let boards = [(n / SPAN, SPAN * SPAN), (n, 1)];
        let times = SCHEDULE.measure(2, |index| round(&mut clock, boards[index]));
        let [Some(small), Some(large)] = times[..] else { return cost(last, Some(n)) };
        let [small, large] = [Timing { n: n / SPAN, time: small }, Timing { n, time: large }];
        last = Some([small, large]);
        let is_growing = Growth::of(small, large).is_some_and(|growth| growth != Growth::Constant);
        if is_growing || large.time.median * (n * n) as f64 > LONG_GAME {
            break;
        }
    }
    cost(last, None)
}

/// The time of a move over so many `games` on a board of side `n`, unless the solution fails one.
fn round(clock: &mut Clock, (n, games): (usize, usize)) -> Option<Round> {
    let moves = crowding(n as u8).count();
    let calls =
        driver_protocol::objects(Pace::Batched, (0..games).map(|_| (n as u8, crowding(n as u8))));
    let (whole, answers) = clock.time_calls(&calls, Pace::Batched)?;
    let (overhead, _) = clock.time_calls(&calls, Pace::Dry)?;
    let is_right = answers == (".".repeat(moves) + "\n").repeat(games) + "\n";
    is_right.then(|| Round::new(whole, overhead, moves * games))
}

/// What the `last` pair of timings shows. The solution may have `failed_on` a larger board.
fn cost(last: Option<[Timing; 2]>, failed_on: Option<usize>) -> Cost {
    Cost {
        growth: last.and_then(|[small, large]| Growth::of(small, large)),
        move_times: last
            .map(|pair| pair.map(|it| MoveTime { n: it.n, ns: it.time.median.round() })),
        failed_on,
    }
}

/// Moves that deny an early exit: one player fills all but one cell of every line, so that a scan
/// gets far before it fails. Some rows fill from the right, for scans that start there.
fn crowding(n: u8) -> impl Iterator<Item = [u8; 3]> {
    (0..n - 1).flat_map(move |row| {
        (0..n - 1).map(move |step| [row, if row % 4 == 3 { n - 1 - step } else { step }, 1])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_words(last: Option<[Timing; 2]>, failed_on: Option<usize>) -> String {
        cost(last, failed_on).to_string()
    }

    /// The timings of a move that takes these nanoseconds at `n` / 4 and at `n`.
    fn timings(n: usize, own: [f64; 2]) -> Option<[Timing; 2]> {
        let timing = |n, own| Timing::of_one_round(n, own + 100.0, 100.0);
        Some([timing(n / SPAN, own[0]), timing(n, own[1])])
    }

    #[test]
    fn a_cost_is_told_with_its_timings() {
        let level = in_words(timings(192, [7000.0, 6900.0]), None);
        assert_eq!(level, "A move costs O(1): 7.0 µs at n = 48, 6.9 µs at n = 192.\n");
        let lost_in_noise = in_words(timings(192, [14.0, -3.0]), None);
        assert!(
            lost_in_noise.ends_with("48, too little to measure at n = 192.\n"),
            "{lost_in_noise}"
        );
        // An array that is too short for 192 leaves the timings at 96, which are enough.
        let linear = in_words(timings(96, [500.0, 2000.0]), Some(192));
        assert_eq!(linear, "A move costs O(n): 500.0 ns at n = 24, 2.0 µs at n = 96.\n");
    }

    #[test]
    fn timings_that_settle_nothing_say_what_cut_them_short() {
        let between = in_words(timings(192, [4000.0, 6000.0]), None);
        assert!(between.starts_with("The timings do not settle") && between.ends_with("192.\n"));
        let cut_short = in_words(timings(48, [7000.0, 6900.0]), Some(96));
        assert!(cut_short.contains("at n = 48. It could not be timed at n = 96"), "{cut_short}");
        assert!(in_words(None, Some(24)).contains("a move costs. It could not be timed at n = 24"));
    }
}
