//! Measuring how the cost of a move grows with n.

use std::io;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::growth::{ROOMY, SPAN, Timing};
use crate::app::check::driver_protocol::{self, Pace};
use crate::app::check::findings::{Cost, Details, Findings, Growth, MoveTime};
use crate::app::check::process::Process;
use crate::app::check::runner::Runner;

/// The larger board of each pair that is timed. Slow solutions settle it on the first.
const SIDES: [usize; 4] = [24, 48, 96, 192];
/// No larger board is tried once a game takes this long: the next would take up to 16 times that.
const LONG_GAME: Duration = Duration::from_millis(250);
/// A pair of boards is timed so many times, or three if that is slow.
const ROUNDS: usize = 5;

/// Adds to `findings` what a move costs. The games go beyond the problem's rules, so a fault in one
/// only ends the measuring.
pub(super) fn measure(runner: &Runner, findings: &mut Findings) -> io::Result<()> {
    let never = AtomicBool::new(false);
    let mut process = runner.executor.start(runner.limits.memory, &never)?;
    let patience = runner.limits.time + 120 * LONG_GAME;
    process.ask(&[], 1, patience);
    let mut bench = Bench { process: &mut *process, patience };

    let (mut last, mut failed_on) = (None, None);
    for n in SIDES {
        let Some([small, large]) = bench.compare(n) else {
            failed_on = Some(n);
            break;
        };
        last = Some([small, large]);
        let is_growing = Growth::of(small, large).is_some_and(|growth| growth != Growth::Constant);
        if is_growing || game_time(large) > LONG_GAME {
            break;
        }
    }

    findings.details = Details::Cost(cost(last, failed_on));
    Ok(())
}

/// What the `last` pair of timings shows. The solution may have `failed_on` a larger board.
fn cost(last: Option<[Timing; 2]>, failed_on: Option<usize>) -> Cost {
    Cost {
        growth: last.and_then(|[small, large]| Growth::of(small, large)),
        move_times: last.map(|pair| pair.map(|it| MoveTime { n: it.n, ns: it.own().round() })),
        failed_on,
    }
}

/// About how long the game that was timed takes.
fn game_time(Timing { n, whole, .. }: Timing) -> Duration {
    Duration::from_nanos((whole * (n * n) as f64) as u64)
}

/// Moves that deny an early exit: one player fills all but one cell of every line, so that a scan
/// gets far before it fails. Some rows fill from the right, for scans that start there.
fn crowding(n: u8) -> impl Iterator<Item = [u8; 3]> {
    (0..n - 1).flat_map(move |row| {
        (0..n - 1).map(move |step| [row, if row % 4 == 3 { n - 1 - step } else { step }, 1])
    })
}

/// A driver that is being timed. Each method gives `None` if it fails.
struct Bench<'a> {
    process: &'a mut dyn Process,
    patience: Duration,
}

impl Bench<'_> {
    /// Times a small board and one of side `n`. They take turns, so that a busy spell slows both.
    fn compare(&mut self, n: usize) -> Option<[Timing; 2]> {
        let mut rounds = Vec::new();
        while rounds.len() < ROUNDS {
            // The small game is repeated, so that both have about as many moves.
            let [small, large] = [self.timing(n / SPAN, SPAN * SPAN)?, self.timing(n, 1)?];
            rounds.push([small, large]);
            // A small pair that settles nothing only leads on to the next.
            let is_idle = rounds.len() == 1 && n < ROOMY && Growth::of(small, large).is_none();
            if is_idle || rounds.len() == 3 && game_time(large) > LONG_GAME / 5 {
                break;
            }
        }
        // A small board can only show steep growth, so there even the gentlest round must show it.
        let growth = |[small, large]: &[Timing; 2]| large.own() / small.own();
        rounds.sort_by(|a, b| growth(a).total_cmp(&growth(b)));
        Some(rounds[if n < ROOMY { 0 } else { rounds.len() / 2 }])
    }

    fn timing(&mut self, n: usize, repeats: usize) -> Option<Timing> {
        let moves = crowding(n as u8).count();
        let mut run = |pace| {
            let mut request =
                driver_protocol::objects(pace, (0..repeats).map(|_| (n as u8, crowding(n as u8))));
            request.push(b'\n');
            let (response, took) = self.process.ask_timed(&request, repeats + 1, self.patience);
            let is_right = response.answers == (".".repeat(moves) + "\n").repeat(repeats) + "\n";
            let ns = took.as_nanos() as f64 / (moves * repeats) as f64;
            is_right.then_some(ns)
        };
        Some(Timing { n, whole: run(Pace::Batched)?, dry: run(Pace::Dry)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_words(last: Option<[Timing; 2]>, failed_on: Option<usize>) -> String {
        cost(last, failed_on).to_string()
    }

    /// The timings of a move that takes these nanoseconds at `n` / 4 and at `n`.
    fn timings(n: usize, own: [f64; 2]) -> Option<[Timing; 2]> {
        let timing = |n, own| Timing { n, whole: own + 100.0, dry: 100.0 };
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
