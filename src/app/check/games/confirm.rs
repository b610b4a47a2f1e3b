//! Seeing each fault again on the untouched program: a run of its own, with its real pauses and its
//! real clock. Nothing else is held against it.

use std::io;
use std::time::{Duration, Instant};

use rand::prelude::*;

use super::bot::strong_move;
use super::interface::{Failure, Pace};
use super::playthrough::Playthrough;
use super::{refusals, result, rules};
use crate::app::check::process;

/// How long a program that leaves things to chance is asked to repeat a loss, and any other fault.
const TIME_FOR_A_LOSS: Duration = Duration::from_secs(90);
const TIME_FOR_A_FAULT: Duration = Duration::from_secs(15);
/// How many tries follow one another at once. Later ones are a second apart, since
/// `srand(time(NULL))` changes no sooner. A program with no sign of chance gets no later ones.
const IMMEDIATE_TRIES: usize = 20;
/// The time that a move's pauses may take, beyond the limit.
const PAUSES: Duration = Duration::from_secs(60);

/// A game that goes wrong as the `faulty` ones do, which are alike. It tries the first of them first.
pub(super) fn fault<'a>(
    faulty: &[&Playthrough<'a>],
    may_vary: bool,
) -> io::Result<Option<Playthrough<'a>>> {
    replay(faulty, may_vary, TIME_FOR_A_FAULT, |again| {
        result::judge_like(again, faulty);
        again.has_same_fault(faulty[0])
    })
}

/// A game that the bot loses. It tries the first of the `lost` ones first.
pub(super) fn loss<'a>(
    lost: &[&Playthrough<'a>],
    may_vary: bool,
) -> io::Result<Option<Playthrough<'a>>> {
    replay(lost, may_vary, TIME_FOR_A_LOSS, |again| {
        again.is_lost_by_bot() && lost.iter().any(|lost| lost.bot == again.bot)
    })
}

/// Follows the first of `games` that it can, until a game `is_alike` or `timeout` has passed.
fn replay<'a>(
    games: &[&Playthrough<'a>],
    may_vary: bool,
    timeout: Duration,
    is_alike: impl Fn(&mut Playthrough<'a>) -> bool,
) -> io::Result<Option<Playthrough<'a>>> {
    let first = games[0];
    let is_time_out = first.failure().is_some_and(Failure::is_time_out);
    let extra_time = if is_time_out { Duration::ZERO } else { PAUSES };
    let mistake = first.mistake.as_ref().map(|made| made.plan);
    let (started, mut random) = (Instant::now(), StdRng::seed_from_u64(0));
    let most = if may_vary { usize::MAX } else { IMMEDIATE_TRIES };
    for tried in (0..most).take_while(|_| started.elapsed() < timeout) {
        if tried >= IMMEDIATE_TRIES {
            process::sleep(Duration::from_secs(1));
        }
        let pace = Pace::Untouched { extra_time, seed: first.seed + tried as u64 };
        let mut again = rules::play(first.mode, &mut *first.mode.open(pace), mistake, |so_far| {
            let planned = games.iter().find_map(|played| played.entered_after(&so_far.game));
            planned.or_else(|| match mistake {
                Some(_) => refusals::move_off_course(so_far),
                None => strong_move(&so_far.game, &mut random),
            })
        })?;
        if is_alike(&mut again) {
            return Ok(Some(again));
        } else if !may_vary && again.game.moves().starts_with(first.game.moves()) {
            break;
        }
    }
    Ok(None)
}
