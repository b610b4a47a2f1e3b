//! Playing every line against a bot that is shown a board at a time, and seeing whether it repeats
//! itself.
//!
//! To ask twice in one process, or in one second, proves nothing: a set keeps its order for as long
//! as its process lives, and a generator that is seeded from the clock stands still for a second.

use std::time::{Duration, Instant};

use super::{MovesByBoard, Record, chance};
use crate::app::check::problems::Runnable;
use crate::app::check::process::{self, Program};
use crate::game::{Game, Player};

/// How many times each board is asked about again, in fresh processes.
const ROUNDS: usize = 12;
/// Once those rounds have taken this long, a slow bot gets the fewest.
const PATIENCE: Duration = Duration::from_secs(4);
const FEWEST_ROUNDS: usize = 3;

/// The record of the bot, on the `side` given or on both. It starts from the moves that are `known`.
///
/// `ask` has a program choose a move in each of some games, and adds those moves.
pub(crate) fn play_every_line<E>(
    bot: &Runnable,
    side: Option<Player>,
    mut known: MovesByBoard,
    mut ask: impl FnMut(&Program, &[&Game], &mut MovesByBoard) -> Result<(), E>,
) -> Result<Record, E> {
    let first = Record::of_boards(side, &mut known, |games, known| ask(bot.program, games, known))?;
    let is_beaten = !first.survey().losses.is_empty();
    if !is_beaten {
        process::sleep(Duration::from_secs(1));
    }

    let (turns, started) = (first.turns(), Instant::now());
    for round in 1..=if is_beaten { FEWEST_ROUNDS } else { ROUNDS } {
        ask(&bot.program.with_hash_seed(round), &Vec::from_iter(&turns), &mut known)?;
        if round >= FEWEST_ROUNDS && started.elapsed() > PATIENCE {
            break;
        }
    }

    // A new move opens new lines.
    let record =
        Record::of_boards(side, &mut known, |games, known| ask(bot.program, games, known))?;
    Ok(Record { may_be_random: chance::sign(bot.files), ..record })
}
