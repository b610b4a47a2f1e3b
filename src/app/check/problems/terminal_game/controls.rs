//! How a game is worked: what is typed before play and for each square, and how its board is read.

use std::io;
use std::rc::Rc;

use super::replayer::{Replayer, Shown};
use super::screen::BoardReader;
use crate::game::{Move, Player, Rules};

/// A line that is typed before play.
#[derive(Clone, Debug, Default)]
pub(super) struct SetupLine {
    pub text: String,
    /// What the menu called it.
    pub label: Option<String>,
    /// What the menu called its other choices.
    pub others: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Controls {
    pub setup: Vec<SetupLine>,
    pub format: String,
    /// What to type for each square.
    keys: [String; 9],
    pub reader: BoardReader,
    /// The side that a bot played in a test game. With none, it is a game for two people.
    pub bot: Option<Player>,
}

/// Begins a game and types its `setup`. It gives what was shown at the start and after each line.
pub(super) fn open(replayer: &mut Replayer, setup: &[SetupLine]) -> io::Result<Vec<Rc<Shown>>> {
    let start = replayer.begin()?;
    Ok([start].into_iter().chain(setup.iter().map(|line| replayer.type_line(&line.text))).collect())
}

/// Begins a game and types its `setup`. It gives just what was shown last.
pub(super) fn shown_after(replayer: &mut Replayer, setup: &[SetupLine]) -> io::Result<Rc<Shown>> {
    Ok(open(replayer, setup)?.pop().expect("a game has a start"))
}

impl Controls {
    /// Those of a game in which `keys` are the nine moves of `format`, in order.
    pub fn new(
        setup: &[SetupLine],
        format: &str,
        keys: &[String; 9],
        reader: &BoardReader,
    ) -> Self {
        let mut by_square = keys.clone();
        for (&square, key) in reader.squares.iter().zip(keys) {
            by_square[square] = key.clone();
        }
        let (setup, format) = (setup.to_vec(), format.to_owned());
        Self { setup, format, keys: by_square, reader: reader.clone(), bot: None }
    }

    pub fn key(&self, cell: Move) -> &str {
        &self.keys[Rules::CLASSIC.index(cell)]
    }
}
