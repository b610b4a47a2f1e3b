use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Line, Player};

/// How a game stands, with the evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The player has won, on that line: the whole run, which may be longer than `k`.
    Won(Player, Line),
    /// The board is full, and nobody has won.
    Drawn,
    /// There are moves left to play.
    InProgress,
}

/// The answer to a legal game, as LeetCode 1275 words it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Verdict {
    /// The first player has won.
    A,
    /// The second player has won.
    B,
    /// The board is full, and nobody has won.
    Draw,
    /// Cells remain, even if nobody can win on them.
    Pending,
}

impl Verdict {
    pub(crate) const ALL: [Self; 4] = [Self::A, Self::B, Self::Draw, Self::Pending];

    /// The verdict's exact spelling.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
            Self::Draw => "Draw",
            Self::Pending => "Pending",
        }
    }

    /// The player who has won, if one has.
    pub fn winner(self) -> Option<Player> {
        match self {
            Self::A => Some(Player::A),
            Self::B => Some(Player::B),
            Self::Draw | Self::Pending => None,
        }
    }
}

impl From<Player> for Verdict {
    fn from(winner: Player) -> Self {
        match winner {
            Player::A => Self::A,
            Player::B => Self::B,
        }
    }
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Won(winner, _) => winner.into(),
            Outcome::Drawn => Self::Draw,
            Outcome::InProgress => Self::Pending,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}
