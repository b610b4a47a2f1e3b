//! The commands of the protocol, and the referee's answers to them.

use std::fmt;
use std::str::FromStr;

use crate::game::{Game, Move, Rules};

pub(super) const OK: &str = "ok";
pub(super) const REFUSED: &str = "refused";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Command {
    New(Rules),
    Move(Move),
    Undo,
}

impl Command {
    /// Carries it out in `game`, and gives the right answer.
    pub fn apply(self, game: &mut Game) -> &'static str {
        let is_done = match self {
            Self::New(rules) => {
                game.reset(rules);
                return OK;
            }
            Self::Move(cell) => game.play(cell).is_ok(),
            Self::Undo => game.undo().is_some(),
        };
        if is_done { game.verdict().as_str() } else { REFUSED }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::New(rules) => write!(f, "new {} {} {}", rules.rows(), rules.cols(), rules.k()),
            Self::Move(cell) => write!(f, "move {} {}", cell.row, cell.col),
            Self::Undo => f.write_str("undo"),
        }
    }
}

impl FromStr for Command {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        fn number<T: FromStr>(word: &str) -> Result<T, String> {
            word.parse().map_err(|_| format!("`{word}` is not a number that fits there"))
        }
        match Vec::from_iter(text.split_whitespace())[..] {
            ["new", rows, cols, k] => {
                let rules = Rules::new(number(rows)?, number(cols)?, number(k)?);
                rules.map(Self::New).map_err(|error| error.to_string())
            }
            ["move", row, col] => Ok(Self::Move(Move::new(number(row)?, number(col)?))),
            ["undo"] => Ok(Self::Undo),
            _ => Err("it is none of `new ROWS COLS K`, `move ROW COL` and `undo`".to_owned()),
        }
    }
}

/// Commands, of which the first is `new`. As text they have semicolons between them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Script(Vec<Command>);

impl Script {
    pub(super) fn new(commands: Vec<Command>) -> Option<Self> {
        matches!(commands.first(), Some(Command::New(_))).then_some(Self(commands))
    }

    /// A new game under `rules`, and then `moves`.
    pub(super) fn playing(rules: Rules, moves: &[Move]) -> Self {
        Self(vec![Command::New(rules)]).and_moves(moves)
    }

    pub(super) fn and(mut self, commands: impl IntoIterator<Item = Command>) -> Self {
        self.0.extend(commands);
        self
    }

    pub(super) fn and_moves(self, moves: &[Move]) -> Self {
        self.and(moves.iter().copied().map(Command::Move))
    }

    pub(super) fn commands(&self) -> &[Command] {
        &self.0
    }

    /// Its first `steps` commands, which must be one or more.
    pub(super) fn start(&self, steps: usize) -> Self {
        Self(self.0[..steps].to_vec())
    }

    /// The right answer to each command.
    pub(super) fn answers(&self) -> impl Iterator<Item = &'static str> {
        let mut game = Game::new(Rules::CLASSIC);
        self.0.iter().map(move |command| command.apply(&mut game))
    }

    /// The game as the last command leaves it.
    pub fn game(&self) -> Game {
        let mut game = Game::new(Rules::CLASSIC);
        for command in &self.0 {
            command.apply(&mut game);
        }
        game
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(Command::to_string)).join("; "))
    }
}

impl FromStr for Script {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let texts = text.split([';', '\n']).map(str::trim).filter(|text| !text.is_empty());
        let commands = texts.zip(1..).map(|(text, number)| {
            text.parse().map_err(|why| format!("command {number}, `{text}`: {why}"))
        });
        Self::new(commands.collect::<Result<_, _>>()?)
            .ok_or_else(|| "the first command must be `new`".to_owned())
    }
}
