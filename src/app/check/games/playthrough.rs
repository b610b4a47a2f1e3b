//! One game, as far as it went, and what was wrong with it.

use std::mem::discriminant;

use super::criteria::broken_by;
use super::interface::{Failure, Input, Mark, Mode};
use crate::game::{Game, Move, Player};

#[derive(Clone)]
pub(super) struct Playthrough<'a> {
    pub mode: &'a dyn Mode,
    /// The side that a bot played, if one did.
    pub bot: Option<Player>,
    /// See [`Session::seed`](super::interface::Session::seed).
    pub seed: u64,
    /// The mark of whoever moved first.
    pub first_mark: Mark,
    /// All that it said before play, which may tell who has which mark.
    pub greeting: Vec<String>,
    pub game: Game,
    /// The legal moves that were entered. The last may not have been taken.
    pub entered: Vec<Move>,
    /// The prompt for each of those.
    pub prompts: Vec<String>,
    pub mistake: Option<MadeMistake>,
    pub ending: Ending,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Ending {
    /// No more moves were entered.
    Left,
    /// It ended when the rules say, and showed these new lines.
    Finished { closing: Vec<String>, is_last_move_drawn: bool },
    /// It ended sooner, when neither side could win any more.
    CalledDraw,
    /// It went wrong, and left this screen.
    Faulty(Defect, String),
    /// It could not be followed, for this reason.
    Unread(String),
}

/// What a program does wrong.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Defect {
    Fails(Failure),
    BotSkipsTurn,
    BotMarksSeveral(Vec<Move>),
    BotOverwrites(Move),
    /// It draws the bot's move on this square with the person's mark.
    BotHasWrongMark(Move),
    RefusesMove(Move),
    /// It takes this move only when it is entered again.
    DropsMove(Move),
    /// It gives a move the mark of the side that is not to move.
    WrongMark,
    EndsEarly,
    PlaysOn,
    /// It tells of the end, and then takes this move.
    MovesAfterEnd(Move),
    /// Its closing lines are those of another result.
    WrongResult(Vec<String>),
    /// An illegal move changes the board, or lets the bot move again.
    ChangesBoard,
    GivesBotTheTurn,
}

/// Illegal moves that are entered one after another, once a game has so many moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mistake {
    pub moves: &'static [Illegal],
    pub after: usize,
    /// Whether a refusal that asks nothing is answered with Enter.
    pub ends_pause: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Illegal {
    OpponentsSquare,
    OwnSquare,
    PastTheEnd,
    BeforeTheStart,
    Letter,
}

#[derive(Clone, Debug)]
pub(super) struct MadeMistake {
    pub plan: Mistake,
    pub inputs: Vec<Input>,
    /// How many legal moves had been entered before it.
    pub entered_before: usize,
}

impl Mistake {
    pub const fn new(moves: &'static [Illegal], after: usize) -> Self {
        Self { moves, after, ends_pause: false }
    }

    /// What a report calls it.
    pub fn name(self) -> &'static str {
        match self.moves {
            [Illegal::OpponentsSquare | Illegal::OwnSquare] => "a taken square",
            [Illegal::PastTheEnd | Illegal::BeforeTheStart] => "a square off the board",
            [Illegal::Letter] => "a letter for a number",
            _ => "two illegal moves in a row",
        }
    }
}

impl Playthrough<'_> {
    pub fn defect(&self) -> Option<&Defect> {
        match &self.ending {
            Ending::Faulty(defect, _) => Some(defect),
            _ => None,
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        match self.defect()? {
            Defect::Fails(failure) => Some(failure),
            _ => None,
        }
    }

    /// Whether it was followed as far as it went, and nothing was wrong.
    pub fn is_sound(&self) -> bool {
        !matches!(self.ending, Ending::Faulty(..) | Ending::Unread(_))
    }

    pub fn mark(&self, player: Player) -> Mark {
        if player == Player::A { self.first_mark } else { self.first_mark.other() }
    }

    /// What the program draws for `player`.
    pub fn symbol(&self, player: Player) -> char {
        self.mode.marks()[self.mark(player) as usize]
    }

    /// Whether the program let a person beat its bot.
    pub fn is_lost_by_bot(&self) -> bool {
        let is_beaten =
            self.bot.is_some_and(|bot| self.game.verdict().winner() == Some(bot.other()));
        is_beaten && !matches!(self.ending, Ending::Unread(_))
    }

    /// The move that was entered next, if `game` is this one so far.
    pub fn entered_after(&self, game: &Game) -> Option<Move> {
        let is_on_course = self.game.moves().starts_with(game.moves())
            && game.to_move().is_some_and(|player| Some(player) != self.bot);
        let next = self.entered.iter().find(|cell| !game.moves().contains(cell));
        next.copied().filter(|_| is_on_course)
    }

    /// Whether a legal move has been entered since a mistake.
    pub fn is_past_mistake(&self) -> bool {
        self.mistake.as_ref().is_some_and(|made| self.entered.len() > made.entered_before)
    }

    pub fn mistake_name(&self) -> Option<&'static str> {
        self.mistake.as_ref().map(|made| made.plan.name())
    }

    /// Whether both go wrong, and in the same way.
    pub fn has_same_fault(&self, other: &Self) -> bool {
        let kind = |played: &Self| {
            let status = played.failure().map(|failure| failure.status);
            (played.defect().map(discriminant), status, played.mistake_name(), broken_by(played))
        };
        self.defect().is_some() && kind(self) == kind(other)
    }
}

/// Whether a move on `cell` would end `game`.
pub(super) fn ends(game: &Game, cell: Move) -> bool {
    let mut next = game.clone();
    next.play(cell).is_ok() && next.to_move().is_none()
}

/// Whether a move on `cell` would win `game`.
pub(super) fn wins(game: &Game, cell: Move) -> bool {
    let mut next = game.clone();
    next.play(cell).is_ok() && next.line().is_some()
}

/// Whether nobody can win `game`, however it goes on.
pub(super) fn is_dead(game: &Game) -> bool {
    game.line().is_none()
        && game.legal_moves().all(|cell| {
            let mut next = game.clone();
            next.play(cell).is_ok() && is_dead(&next)
        })
}
