//! Measuring how the cost of a move grows with n.

use std::io;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::json;

use super::growth::{Growth, ROOMY, SPAN, Timing};
use crate::app::check::driver_protocol::{self, Pace};
use crate::app::check::findings::Findings;
use crate::app::check::process::Process;
use crate::app::check::runner::Runner;
use crate::support::text::time;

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

    let mut last = None;
    for n in SIDES {
        let Some([small, large]) = bench.compare(n) else { break };
        last = Some([small, large]);
        let is_growing = Growth::of(small, large).is_some_and(|it| it != Growth::Constant);
        if is_growing || game_time(large) > LONG_GAME {
            break;
        }
    }

    let growth = last.and_then(|[small, large]| Growth::of(small, large)).map(Growth::as_str);
    let times = last.map(|pair| pair.map(|it| format!("{} at n = {}", time(it.own()), it.n)));
    let times = times.map_or(String::new(), |times| format!(": {}", times.join(", ")));
    findings.body = match growth {
        Some(growth) => format!("A move costs {growth}{times}.\n"),
        None => format!("The timings do not settle what a move costs{times}.\n"),
    };
    let timings = last.map(|pair| pair.map(|it| json!({"n": it.n, "ns": it.own().round()})));
    findings.fields.extend([("cost".into(), json!(growth)), ("move_times".into(), json!(timings))]);
    Ok(())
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
            let before = self.process.cpu_time();
            let response = self.process.ask(&request, repeats + 1, self.patience);
            // Unlike the time on the clock, this does not grow while other programs have the core.
            let cpu =
                self.process.cpu_time().zip(before).map(|(now, then)| now.saturating_sub(then));
            let is_right = response.answers == (".".repeat(moves) + "\n").repeat(repeats) + "\n";
            let ns = cpu.unwrap_or(response.time).as_nanos() as f64 / (moves * repeats) as f64;
            is_right.then_some(ns)
        };
        Some(Timing { n, whole: run(Pace::Batched)?, dry: run(Pace::Dry)? })
    }
}
