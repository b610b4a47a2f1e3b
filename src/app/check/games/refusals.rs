//! Entering illegal moves: a taken square, one off the board, a letter.

use std::collections::HashSet;
use std::io;
use std::mem::discriminant;

use super::interface::{Input, Mode, Pace};
use super::playthrough::Illegal::{self, *};
use super::playthrough::{Defect, Ending, Mistake, Playthrough, ends};
use super::pool::WorkerPool;
use crate::app::check::runner::Progress;
use crate::game::Move;

/// Each kind of mistake, by each side.
const SINGLE: [Mistake; 7] = [
    Mistake::new(&[OpponentsSquare], 2),
    Mistake::new(&[OwnSquare], 2),
    Mistake::new(&[PastTheEnd], 2),
    Mistake::new(&[BeforeTheStart], 2),
    Mistake::new(&[OpponentsSquare], 3),
    Mistake::new(&[OwnSquare], 3),
    Mistake::new(&[PastTheEnd], 3),
];
/// A game that asks again with `if`, and not with `while`, takes the second of these.
const DOUBLE: [Mistake; 4] = [
    Mistake::new(&[OpponentsSquare, OpponentsSquare], 2),
    Mistake::new(&[OpponentsSquare, PastTheEnd], 2),
    Mistake::new(&[PastTheEnd, OpponentsSquare], 2),
    Mistake::new(&[PastTheEnd, PastTheEnd], 2),
];
/// Each side makes one just before it wins, since a refusal may leave the turn's variables wrong.
const BEFORE_A_WIN: [Mistake; 2] =
    [Mistake::new(&[OpponentsSquare], 4), Mistake::new(&[OpponentsSquare], 5)];
/// A crash on this is only a note.
pub(super) const LETTER: Mistake = Mistake::new(&[Letter], 2);

/// Plays one of `games` that went well again, once with each mistake. So whatever then goes wrong is
/// the mistake's doing. The game is a long one, since a mistake may use up one of nine rounds.
pub(super) fn play<'a>(
    pool: &WorkerPool,
    games: &[Playthrough<'a>],
) -> io::Result<Vec<Playthrough<'a>>> {
    let complete = games.iter().rev().filter(|it| it.is_sound() && it.ending != Ending::Left);
    let Some(model) = complete.clone().max_by_key(|played| played.game.moves().len()) else {
        return Ok(Vec::new());
    };
    let mut played = play_with(pool, model, &SINGLE)?;
    // Many a game says "Invalid move", and then waits for a key without saying so.
    let ends_pause = played.iter().any(|it| matches!(it.ending, Ending::Unread(_)))
        && model.mode.spell(Input::Enter).is_some();
    if ends_pause {
        played = play_with(pool, model, &SINGLE.map(|it| Mistake { ends_pause, ..it }))?;
    }
    if played.iter().all(Playthrough::is_sound) {
        played.extend(play_with(pool, model, &DOUBLE.map(|it| Mistake { ends_pause, ..it }))?);
        for mistake in BEFORE_A_WIN {
            let mut won = complete.clone().filter(|it| it.game.moves().len() == mistake.after + 1);
            if let Some(won) = won.find(|it| it.game.moves().last() == it.entered.last()) {
                played.extend(play_with(pool, won, &[Mistake { ends_pause, ..mistake }])?);
            }
        }
    }
    played.extend(play_with(pool, model, &[LETTER])?);
    // Where a bot moves after the mistake, it may only repeat a fault that legal play has too.
    let defects =
        HashSet::<_>::from_iter(games.iter().filter_map(|it| it.defect().map(discriminant)));
    played.retain(|it| {
        let is_known = it.defect().is_some_and(|defect| defects.contains(&discriminant(defect)));
        !(is_known && it.bot.is_some() && it.is_past_mistake())
    });
    Ok(played)
}

fn play_with<'a>(
    pool: &WorkerPool,
    model: &Playthrough<'a>,
    mistakes: &[Mistake],
) -> io::Result<Vec<Playthrough<'a>>> {
    let mut mistakes = mistakes.to_vec();
    mistakes.retain(|mistake| mistake.moves.iter().all(|&it| can_be_entered(model.mode, it)));
    pool.report(Progress::Planned(mistakes.len()));
    let games = pool.each(model.mode, Pace::Fast, &mistakes, |session, &mistake| {
        pool.play(model.mode, session, Some(mistake), |so_far| {
            model.entered_after(&so_far.game).or_else(|| move_off_course(so_far))
        })
    })?;
    let mut games = Vec::from_iter(games.into_iter().flatten().filter(|it| it.mistake.is_some()));
    for played in &mut games {
        // The model too may end with a square to spare.
        let is_cut_short = !played.is_past_mistake() || model.entered_after(&played.game).is_some();
        if played.defect() == Some(&Defect::EndsEarly) && !is_cut_short {
            played.ending = Ending::Left;
        } else if played.game.moves() == model.game.moves() && is_mute(played) && !is_mute(model) {
            let why = "It does not tell the result, as it does with no illegal move.";
            played.ending = Ending::Unread(why.to_owned());
        }
    }
    Ok(games)
}

/// Whether it said nothing at the end. It may be waiting for a move that it will not draw.
fn is_mute(played: &Playthrough) -> bool {
    matches!(&played.ending, Ending::Finished { closing, .. } if closing.is_empty())
}

/// The next move where a random bot has left the game that was planned. Play stops one move after
/// the mistake, since a later fault could not be laid on that.
pub(super) fn move_off_course(so_far: &Playthrough) -> Option<Move> {
    let quiet = so_far.game.legal_moves().find(|&cell| !ends(&so_far.game, cell));
    quiet.filter(|_| !so_far.is_past_mistake())
}

fn can_be_entered(mode: &dyn Mode, illegal: Illegal) -> bool {
    match illegal {
        OpponentsSquare | OwnSquare => true,
        PastTheEnd => mode.spell(Input::PastTheEnd).is_some(),
        BeforeTheStart => mode.spell(Input::BeforeTheStart).is_some(),
        Letter => mode.spell(Input::Letter).is_some(),
    }
}
