//! Playing every line against a bot that is shown a board at a time, and seeing whether it repeats
//! itself.
//!
//! To ask twice in one process, or in one second, proves nothing: a set keeps its order for as long
//! as its process lives, and a generator that is seeded from the clock stands still for a second.

pub(super) mod chance;

use std::io;
use std::time::{Duration, Instant};

use super::{Runnable, Subject};
use crate::app::check::findings::Findings;
pub(super) use crate::app::check::games::bot::{
    BotMove, MovesByBoard, Record, Survey, best_moves, squares,
};
use crate::app::check::process::{self, Limits};
use crate::app::check::runner::{Halt, Place, Runner};
use crate::game::{Game, Player};

/// How many times each board is asked about again, in fresh processes.
const ROUNDS: usize = 12;
/// Once those rounds have taken this long, a slow bot gets the fewest.
const SLOW: Duration = Duration::from_secs(4);
const FEWEST_ROUNDS: usize = 3;

/// The record of the bot, on the `side` given or on both. It starts from the moves that are `known`.
///
/// `ask` has a runner choose a move in each of some games, and adds those moves.
pub(crate) fn play_every_line<E>(
    bot: &Runnable,
    side: Option<Player>,
    mut known: MovesByBoard,
    mut ask: impl FnMut(Runner, &[&Game], &mut MovesByBoard) -> Result<(), E>,
) -> Result<Record, E> {
    let first = Record::of_boards(side, &mut known, |games, known| ask(bot.runner, games, known))?;
    let is_beaten = !first.survey().losses.is_empty();
    if !is_beaten {
        process::sleep(Duration::from_secs(1));
    }

    let (turns, started) = (first.turns(), Instant::now());
    for round in 1..=if is_beaten { FEWEST_ROUNDS } else { ROUNDS } {
        let executor = match bot.subject {
            Subject::Program(program) => &program.with_hash_seed(round),
            Subject::Page(_) => bot.runner.executor,
        };
        ask(Runner { executor, ..bot.runner }, &Vec::from_iter(&turns), &mut known)?;
        if round >= FEWEST_ROUNDS && started.elapsed() > SLOW {
            break;
        }
    }

    // A new move opens new lines.
    let mut record =
        Record::of_boards(side, &mut known, |games, known| ask(bot.runner, games, known))?;
    record.may_be_random = chance::sign(bot.files);
    Ok(record)
}

/// The report on a bot that crashed or passed a limit. `question` gives the game at an index, and
/// words for it.
pub(super) fn halted(
    halt: Halt,
    limits: Limits,
    question: impl FnOnce(usize) -> (Game, String),
) -> io::Result<Findings> {
    let fault = match halt {
        Halt::Fault(fault) => fault,
        Halt::CannotStart(error) => return Err(error),
    };
    let (status, message) = fault.describe(limits, "board");
    let Place::Input { index, .. } = fault.place else {
        return Ok(Survey::unfinished(status, message));
    };
    let (game, words) = question(index);
    Ok(Survey::stopped_in(&game, status, format!("{words}:\n{message}")))
}
