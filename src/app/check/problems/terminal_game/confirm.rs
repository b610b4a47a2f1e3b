//! Seeing each fault again on the untouched program: a process of its own, with its real pauses and
//! its real clock. Nothing else is held against it.

use std::io;
use std::mem::discriminant;
use std::time::{Duration, Instant};

use rand::prelude::*;

use super::crew::strong_move;
use super::playthrough::{Defect, Ending, Playthrough};
use super::replayer::{Launch, Replayer};
use super::session;
use crate::app::check::process::{self, Stop};

/// How long a program that leaves things to chance is asked to repeat a loss, and any other fault.
const PATIENCE_FOR_A_LOSS: Duration = Duration::from_secs(90);
const PATIENCE_FOR_A_FAULT: Duration = Duration::from_secs(15);
/// How many tries follow one another at once. Later ones are a second apart, since
/// `srand(time(NULL))` changes no sooner. A program with no sign of chance gets no later ones.
const HASTY_TRIES: usize = 20;
/// The time that a move's pauses may take, beyond the limit.
const PAUSES: Duration = Duration::from_secs(60);

/// Whether two games go wrong in the same way.
pub(super) fn is_same_fault(one: &Playthrough, other: &Playthrough) -> bool {
    let stray = |played: &Playthrough| played.stray.as_ref().map(|stray| stray.kind.name());
    let is_same_defect = match (one.defect(), other.defect()) {
        (Some(Defect::Stops(one)), Some(Defect::Stops(other))) => {
            discriminant(one) == discriminant(other)
        }
        (Some(one), Some(other)) => discriminant(one) == discriminant(other),
        _ => false,
    };
    is_same_defect && stray(one) == stray(other)
}

/// A game that goes wrong as the `faulty` ones do, which are alike. It tries the first of them first.
pub(super) fn fault<'a>(
    launch: Launch,
    faulty: &[&Playthrough<'a>],
    may_vary: bool,
) -> io::Result<Option<Playthrough<'a>>> {
    let is_hang = faulty[0].defect() == Some(&Defect::Stops(Stop::Time));
    let extra = if is_hang { Duration::ZERO } else { PAUSES };
    replay(launch, extra, faulty, Tries::new(may_vary, PATIENCE_FOR_A_FAULT), |mut again| {
        // Words are wrong only beside those of other games, so it must say the very same.
        if let Ending::Finished { closing, .. } = &again.ending {
            let said = Defect::WrongWords(closing.clone());
            let is_alike = |played: &&&Playthrough| {
                played.defect() == Some(&said)
                    && played.game.verdict() == again.game.verdict()
                    && played.greeting == again.greeting
            };
            again.ending = faulty.iter().find(is_alike)?.ending.clone();
        }
        is_same_fault(&again, faulty[0]).then_some(again)
    })
}

/// A game that the bot loses. It tries the first of the `lost` ones first.
pub(super) fn loss<'a>(
    launch: Launch,
    lost: &[&Playthrough<'a>],
    may_vary: bool,
) -> io::Result<Option<Playthrough<'a>>> {
    let is_alike = |again: &Playthrough| {
        again.is_lost_by_bot() && lost.iter().any(|lost| lost.bot == again.bot)
    };
    replay(launch, PAUSES, lost, Tries::new(may_vary, PATIENCE_FOR_A_LOSS), |again| {
        is_alike(&again).then_some(again)
    })
}

/// The same, with one try.
pub(super) fn loss_at_once<'a>(
    launch: Launch,
    lost: &Playthrough<'a>,
) -> io::Result<Option<Playthrough<'a>>> {
    replay(launch, PAUSES, &[lost], Tries { most: 1, patience: Duration::MAX }, |again| {
        again.is_lost_by_bot().then_some(again)
    })
}

struct Tries {
    most: usize,
    patience: Duration,
}

impl Tries {
    fn new(may_vary: bool, patience: Duration) -> Self {
        Self { most: if may_vary { usize::MAX } else { HASTY_TRIES }, patience }
    }
}

/// Follows the first of `games` that it can, until `find` sees what was seen before. Each move has
/// `extra` time.
fn replay<'a>(
    mut launch: Launch,
    extra: Duration,
    games: &[&Playthrough<'a>],
    tries: Tries,
    find: impl Fn(Playthrough<'a>) -> Option<Playthrough<'a>>,
) -> io::Result<Option<Playthrough<'a>>> {
    launch.preload = None;
    launch.limits.time += extra;
    let (started, mut random) = (Instant::now(), StdRng::seed_from_u64(0));
    let (controls, stray) = (games[0].controls, games[0].stray.as_ref().map(|stray| stray.kind));
    for tried in (0..tries.most).take_while(|_| started.elapsed() < tries.patience) {
        if tried >= HASTY_TRIES {
            process::sleep(Duration::from_secs(1));
        }
        let again = session::play(&mut Replayer::new(launch), controls, stray, |game| {
            let planned = games.iter().find_map(|played| played.typed_after(game));
            // Off the plan, a fault could not be laid on a stray.
            let may_go_on = stray.is_none() || game.moves().len() < 2;
            planned.or_else(|| strong_move(game, &mut random).filter(|_| may_go_on))
        })?;
        let is_same_game = again.game.moves().starts_with(games[0].game.moves());
        if let Some(found) = find(again) {
            return Ok(Some(found));
        } else if is_same_game && tries.most <= HASTY_TRIES {
            break;
        }
    }
    Ok(None)
}
