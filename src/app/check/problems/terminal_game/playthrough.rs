//! One game, as far as it went, and what was wrong with it.

use super::controls::Controls;
use super::screen::Symbol;
use crate::app::check::process::Stop;
use crate::game::{Game, Move, Player};

#[derive(Clone)]
pub(super) struct Playthrough<'a> {
    pub controls: &'a Controls,
    /// The side that a bot played, if one did.
    pub bot: Option<Player>,
    /// The mark of whoever moved first.
    pub first_symbol: Symbol,
    /// All that it said before play, which may tell who has which mark.
    pub greeting: String,
    pub game: Game,
    /// The moves that were typed. The last may not have been taken.
    pub typed: Vec<Move>,
    pub stray: Option<Stray>,
    pub ending: Ending,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Ending {
    /// No more moves were typed.
    Left,
    /// It ended when the rules say, and said these new lines.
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
    /// It crashes, or passes a limit.
    Stops(Stop),
    BotSkipsTurn,
    BotMarksSeveral(Vec<Move>),
    BotOverwrites(Move),
    RefusesMove(Move),
    /// It gives a move the mark of the side that is not to move.
    WrongMark,
    EndsEarly,
    PlaysOn,
    /// Its closing lines are those of another result.
    WrongWords(Vec<String>),
    /// What is no legal move changes the board, or lets the bot move again.
    ChangesBoard,
    GivesBotTheTurn,
}

/// Something that was typed for a move, and is no legal one.
#[derive(Clone, Debug)]
pub(super) struct Stray {
    pub kind: StrayKind,
    pub keys: String,
    /// How many moves had been typed before it.
    pub after: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StrayKind {
    OpponentsSquare,
    OwnSquare,
    PastTheEnd,
    BeforeTheStart,
    Letter,
}

impl StrayKind {
    pub const ALL: [Self; 5] = [
        Self::OpponentsSquare,
        Self::OwnSquare,
        Self::PastTheEnd,
        Self::BeforeTheStart,
        Self::Letter,
    ];

    /// What a report calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::OpponentsSquare | Self::OwnSquare => "a taken square",
            Self::PastTheEnd | Self::BeforeTheStart => "a square off the board",
            Self::Letter => "a letter for a number",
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

    pub fn symbol(&self, player: Player) -> Symbol {
        if player == Player::A { self.first_symbol } else { self.first_symbol.other() }
    }

    /// Whether the program let a person beat its bot.
    pub fn is_lost_by_bot(&self) -> bool {
        let is_beaten =
            self.bot.is_some_and(|bot| self.game.verdict().winner() == Some(bot.other()));
        is_beaten && !matches!(self.ending, Ending::Unread(_))
    }

    /// The move that was typed next, if `game` is this one so far.
    pub fn typed_after(&self, game: &Game) -> Option<Move> {
        let is_on_course = self.game.moves().starts_with(game.moves())
            && game.to_move().is_some_and(|player| Some(player) != self.bot);
        let next = self.typed.iter().find(|cell| !game.moves().contains(cell));
        next.copied().filter(|_| is_on_course)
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
