use std::fmt;

use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize, Serializer};

use super::Verdict;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Player {
    /// Moves first, and is drawn as `X`.
    A,
    /// Moves second, and is drawn as `O`.
    B,
}

impl Player {
    /// The player who moves once `played` moves stand.
    #[inline]
    pub fn after(played: usize) -> Self {
        if played.is_multiple_of(2) { Self::A } else { Self::B }
    }

    /// The opponent.
    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }

    /// The player's number in LeetCode 348: 1 or 2.
    pub(crate) fn number(self) -> u8 {
        self as u8 + 1
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Verdict::from(*self).fmt(f)
    }
}

/// A cell, counted from 0 at the top left. In JSON it is `[row, col]`.
///
/// The coordinates are signed, so that a move off any edge can be put to the referee and refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The row, from the top.
    pub row: i32,
    /// The column, from the left.
    pub col: i32,
}

impl Move {
    /// The cell in that row and column.
    #[inline]
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// Like [`Move::new`], for numbers of any size: one that is too big stays off the board.
    pub(crate) fn saturating(row: i64, col: i64) -> Self {
        [row, col].map(|number| number.clamp(i32::MIN.into(), i32::MAX.into()) as i32).into()
    }

    /// A game as compact JSON, ready to paste.
    pub(crate) fn list(moves: &[Self]) -> String {
        serde_json::json!(moves).to_string()
    }
}

impl From<[i32; 2]> for Move {
    fn from([row, col]: [i32; 2]) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{},{}]", self.row, self.col)
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row, self.col].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Vec::deserialize(deserializer)?[..] {
            [row, col] => Ok(Self::saturating(row, col)),
            ref numbers => {
                Err(de::Error::invalid_length(numbers.len(), &"a move of two numbers, [row, col]"))
            }
        }
    }
}

/// A move that the referee refused. In JSON it is `{"kind": "occupied", "move": 3}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("move {number}, {cell}, is illegal: {cause}")]
#[non_exhaustive]
pub struct IllegalMove {
    /// What is wrong with it.
    #[serde(rename = "kind")]
    pub cause: Cause,
    /// Its place in the game, from 1.
    #[serde(rename = "move")]
    pub number: usize,
    /// The move itself.
    #[serde(skip)]
    pub cell: Move,
}

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// The game had ended. This is the cause reported when several hold.
    GameOver,
    /// The cell is not on the board.
    OutOfBounds,
    /// The cell is taken.
    Occupied,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::GameOver => "the game is already over (game_over)",
            Self::OutOfBounds => "the cell is off the board (out_of_bounds)",
            Self::Occupied => "the cell is taken (occupied)",
        })
    }
}
