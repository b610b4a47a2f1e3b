//! Typing what is no legal move: a taken square, one off the board, a letter.

use std::io;

use super::playthrough::{Defect, Ending, Playthrough, StrayKind};
use super::replayer::Replayer;
use super::session;

/// Plays a game that went well again, once with each kind of stray. So whatever goes wrong in one of
/// them is the stray's doing. The game is a long one, since a stray may use up one of nine rounds.
pub(super) fn play<'a>(
    replayer: &mut Replayer,
    games: &[Playthrough<'a>],
) -> io::Result<Vec<Playthrough<'a>>> {
    let sound = games
        .iter()
        .rev()
        .filter(|played| matches!(played.ending, Ending::Finished { .. } | Ending::CalledDraw));
    let Some(model) = sound.max_by_key(|played| played.game.moves().len()) else {
        return Ok(Vec::new());
    };
    let mut strayed = Vec::new();
    for kind in StrayKind::ALL {
        let mut played = session::play(replayer, model.controls, Some(kind), |game| {
            // A bot that moves at random may leave the model. Then the game ends with the stray.
            model.typed_after(game).or(game.legal_moves().next().filter(|_| game.moves().len() < 2))
        })?;
        let Some(stray) = &played.stray else { continue };
        let is_comparable = played.typed.len() == stray.after
            || model.game.moves().starts_with(played.game.moves());
        let is_as_long = played.typed.len() > stray.after
            && played
                .game
                .moves()
                .iter()
                .filter(|cell| played.typed.contains(cell))
                .eq(&model.typed);
        let is_excused = match played.defect() {
            Some(Defect::EndsEarly) => is_as_long,
            // After a stray it may ask for something else, and then its board would not be understood.
            Some(Defect::RefusesMove(_)) => true,
            _ => false,
        };
        if !is_comparable || is_excused {
            played.ending = Ending::Left;
        }
        strayed.push(played);
    }
    Ok(strayed)
}
