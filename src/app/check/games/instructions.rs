//! What went wrong in a game, and what to enter so as to see it.

use super::bot::squares;
use super::interface::{Input, Mode, SetupStep};
use super::playthrough::{Defect, Playthrough};
use super::result::{outcome, quote};
use crate::game::Move;
use crate::support::text::listed;

/// What a faulty game does, in words that start with "it", or with the mistake that it was given.
pub(super) fn describe(played: &Playthrough) -> String {
    let square = |&cell: &Move| squares(&[cell]);
    let has_mistake = played.mistake.is_some();
    let what = match played.defect().expect("the game is faulty") {
        Defect::Fails(failure) => failure.what.clone(),
        Defect::BotSkipsTurn => "skips its turn".to_owned(),
        Defect::BotMarksSeveral(cells) => {
            format!("makes {} marks in one turn, on squares {}", cells.len(), squares(cells))
        }
        Defect::BotOverwrites(cell) => format!("plays square {}, which is taken", square(cell)),
        Defect::BotHasWrongMark(cell) => {
            format!("draws its move on square {} with the other side's mark", square(cell))
        }
        Defect::RefusesMove(cell) => format!("refuses square {}, which is free", square(cell)),
        Defect::DropsMove(cell) => {
            format!("ignores square {} until it is entered again", square(cell))
        }
        Defect::WrongMark if !has_mistake => "gives a move the other side's mark".to_owned(),
        Defect::WrongMark | Defect::GivesBotTheTurn => {
            "passes the turn to the other side".to_owned()
        }
        Defect::EndsEarly if played.is_past_mistake() => {
            "uses up a round, and so ends before the game is over".to_owned()
        }
        Defect::EndsEarly if has_mistake => "ends the game".to_owned(),
        Defect::EndsEarly => "ends the game, though nobody has won and a square is free".to_owned(),
        Defect::PlaysOn => format!("plays on, though {}", outcome(played)),
        Defect::MovesAfterEnd(cell) => {
            format!("takes square {} after the game has ended", square(cell))
        }
        Defect::WrongResult(lines) => format!("says {}, though {}", quote(lines), outcome(played)),
        Defect::ChangesBoard => "changes the board".to_owned(),
    };
    match played.mistake_name() {
        Some(mistake) => format!("given {mistake}, it {what}"),
        None => format!("it {what}"),
    }
}

/// `"Ada", Enter and "3" (Hard)`.
pub(super) fn steps(setup: &[SetupStep]) -> String {
    listed(setup.iter().map(|SetupStep { text, label, .. }| match label {
        _ if text.is_empty() => "Enter".to_owned(),
        Some(label) => format!("{text:?} ({label})"),
        None => format!("{text:?}"),
    }))
}

pub(super) fn to_see(played: &Playthrough) -> String {
    format!("To see it, {}.", instructions(played.mode, &inputs(played)))
}

/// All that leads to the ending of `played`.
pub(super) fn inputs(played: &Playthrough) -> Vec<Input> {
    let mut moves = played.entered.clone();
    match played.defect() {
        // A move that was entered after an early end only showed that the game was over.
        Some(Defect::EndsEarly) => moves.retain(|cell| played.game.moves().contains(cell)),
        Some(&Defect::MovesAfterEnd(cell)) => moves.push(cell),
        _ => {}
    }
    let mut inputs = Vec::from_iter(moves.into_iter().map(Input::Square));
    if let Some(made) = &played.mistake {
        inputs.splice(made.entered_before..made.entered_before, made.inputs.iter().copied());
    }
    inputs
}

pub(super) fn spelled(mode: &dyn Mode, inputs: &[Input]) -> Vec<String> {
    inputs.iter().filter_map(|&input| mode.spell(input)).collect()
}

/// What to do to go through the setup, and then to enter `inputs`.
pub(super) fn instructions(mode: &dyn Mode, inputs: &[Input]) -> String {
    let [answer, enter] = mode.verbs();
    let keys = Vec::from_iter(
        spelled(mode, inputs)
            .iter()
            .map(|keys| if keys.is_empty() { "⏎".to_owned() } else { keys.replace('\n', "⏎") }),
    );
    let moves = inputs.iter().map(|input| match input {
        Input::Square(cell) => Some(*cell),
        _ => None,
    });
    let play = match moves.collect::<Option<Vec<_>>>().map(|moves| squares(&moves)) {
        _ if inputs.is_empty() => format!("{enter} no move"),
        Some(squares) if squares == keys.join(", ") => format!("{enter} {squares}"),
        Some(squares) => format!("play squares {squares}: {enter} `{}`", keys.join("`, `")),
        None => format!("{enter} `{}`", keys.join("`, `")),
    };
    match mode.setup() {
        [] => play,
        setup => format!("{answer} {}, then {play}", steps(setup)),
    }
}
