//! What to type to a game, so as to see what the check saw.

use super::controls::{Controls, SetupLine};
use super::playthrough::{Defect, Playthrough};
use crate::app::check::problems::bot_play::squares;
use crate::game::Move;
use crate::support::text::listed;

pub(super) fn before_play(setup: &[SetupLine]) -> String {
    format!("Before play, its questions were answered with {}.", answers(setup))
}

/// `"Ada", Enter and "3" (Hard)`.
pub(super) fn answers(setup: &[SetupLine]) -> String {
    listed(setup.iter().map(|SetupLine { text, label, .. }| match label {
        _ if text.is_empty() => "Enter".to_owned(),
        Some(label) => format!("{text:?} ({label})"),
        None => format!("{text:?}"),
    }))
}

pub(super) fn to_see(played: &Playthrough) -> String {
    format!("To see it, {}.", instructions(played))
}

pub(super) fn instructions(played: &Playthrough) -> String {
    let (moves, keys) = keys(played);
    typing(played.controls, if played.stray.is_some() { &[] } else { &moves }, keys)
}

/// The moves that lead to the ending of `played`, and all that is typed for them.
pub(super) fn keys<'a>(played: &'a Playthrough) -> (Vec<Move>, Vec<&'a str>) {
    let mut moves = played.typed.clone();
    // A move that was typed after an early end only showed that the game was over.
    if played.defect() == Some(&Defect::EndsEarly) {
        moves.retain(|cell| played.game.moves().contains(cell));
    }
    let mut keys = Vec::from_iter(moves.iter().map(|&cell| played.controls.key(cell)));
    if let Some(stray) = &played.stray {
        keys.insert(stray.after.min(keys.len()), &stray.keys);
    }
    (moves, keys)
}

/// What to do to make `moves`, for which these `keys` are typed.
pub(super) fn typing(controls: &Controls, moves: &[Move], keys: Vec<&str>) -> String {
    let keys = Vec::from_iter(keys.into_iter().map(|key| key.replace('\n', "⏎")));
    let play = match squares(moves) {
        _ if keys.is_empty() => "type no move".to_owned(),
        squares if squares == keys.join(", ") => format!("type {squares}"),
        _ if moves.is_empty() => format!("type `{}`", keys.join("`, `")),
        squares => format!("play squares {squares}: type `{}`", keys.join("`, `")),
    };
    match &controls.setup[..] {
        [] => play,
        setup => format!("answer {}, then {play}", answers(setup)),
    }
}
