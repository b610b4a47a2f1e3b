//! All that the judge needs of a program: to start a game, to play a square, and to see what it shows.

use std::io;
use std::time::Duration;

use crate::game::{Move, Player};
use crate::grade::Status;

/// The names that players are given, in turn, where a game asks for them.
pub(super) const PLAYER_NAMES: [&str; 2] = ["Ada", "Bob"];

/// One way to play a program, such as against its bot with the bot moving first.
pub(super) trait Mode: Sync {
    /// The side that a bot took in a test game. With none, it is a game for two people.
    fn bot(&self) -> Option<Player>;

    /// What the program draws for [`Mark::X`] and [`Mark::O`].
    fn marks(&self) -> [char; 2];

    /// What is done before play.
    fn setup(&self) -> &[SetupStep];

    /// What a person does with a step of the setup and with a move, such as "answer" and "type".
    fn verbs(&self) -> [&'static str; 2];

    /// What a person enters for `input`, or `None` if the program has no such input. Every square
    /// has one.
    fn spell(&self, input: Input) -> Option<String>;

    /// A sign of chance that was seen in its games so far.
    fn chance(&self) -> Option<&str> {
        None
    }

    /// A session for one thread. It runs nothing until its first game starts.
    fn open(&self, pace: Pace) -> Box<dyn Session + '_>;
}

/// Plays games one after another. An error is the judge's own, and never the program's.
pub(super) trait Session {
    /// Starts a new game, and goes through the setup.
    fn start(&mut self) -> io::Result<View>;

    /// Enters `input`, which may be a taken square or come after the end, and lets the program
    /// finish its answer. Once the program has stopped, it shows the same again.
    fn enter(&mut self, input: Input) -> io::Result<View>;

    /// The seed of the current game's random numbers, where the judge chooses those.
    fn seed(&self) -> u64 {
        0
    }

    /// Whether its games are copies of one run of the program. Such games are cheap, and all draw
    /// the same random numbers.
    fn shares_runs(&self) -> bool {
        false
    }

    /// Gives the next game a run of its own.
    fn end_run(&mut self) {}
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// By any shortcut, such as skipping pauses.
    Fast,
    /// The same, later by the program's clock than any earlier session: see `srand(time(NULL))`.
    Later,
    /// As a person would play it. A fault counts only once it has been seen so. Each move has
    /// `extra_time` for its pauses, beyond the limit. It repeats the game that had this `seed`.
    Untouched { extra_time: Duration, seed: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Input {
    Square(Move),
    /// A square just off the board, at either end.
    PastTheEnd,
    BeforeTheStart,
    /// A letter where a number is wanted.
    Letter,
    /// Enter alone, to end a pause.
    Enter,
}

/// What a program showed, from its start or an input until it next waited.
#[derive(Clone)]
pub(super) struct View {
    /// The boards that it showed in that time, the latest first. One that it went on to clear
    /// belongs here too, and so may others: the first on which the known marks stand is used.
    pub boards: Vec<Squares>,
    /// The lines of text that it showed in that time. They may repeat those of earlier views.
    pub lines: Vec<String>,
    /// The part of that which asks for the next move, and so may name the player.
    pub prompt: String,
    pub state: State,
    /// What a report quotes of it.
    pub screen: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum State {
    /// It may take more input.
    Waiting,
    /// It has exited. A bad exit code is a failure only if the game was not over.
    Exited(Option<Failure>),
    Failed(Failure),
}

/// A crash, an uncaught error or a broken limit.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Failure {
    pub status: Status,
    /// Words that can follow "it".
    pub what: String,
}

/// A step that is taken before play.
#[derive(Clone, Debug, Default)]
pub(super) struct SetupStep {
    /// What is typed or pressed. If it is empty, that is Enter.
    pub text: String,
    /// What the menu called it.
    pub label: Option<String>,
    /// What the menu called its other choices.
    pub others: Vec<String>,
}

/// One of a game's two marks, whatever it looks like. Either may move first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    X,
    O,
}

/// What each square holds, in reading order.
pub(super) type Squares = [Option<Mark>; 9];

pub(super) const EMPTY: Squares = [None; 9];

/// `squares`, with `mark` put on the one at `index`.
pub(super) fn with(mut squares: Squares, index: usize, mark: Mark) -> Squares {
    squares[index] = Some(mark);
    squares
}

impl Mark {
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    pub fn other(self) -> Self {
        if self == Self::X { Self::O } else { Self::X }
    }
}

impl View {
    /// The latest board on which all the `known` marks stand.
    pub fn board_with(&self, known: Squares) -> Option<Squares> {
        let fits = |board: &Squares| (0..9).all(|at| known[at].is_none() || board[at] == known[at]);
        self.boards.iter().copied().find(fits)
    }

    pub fn is_waiting(&self) -> bool {
        self.state == State::Waiting
    }

    pub fn failure(&self) -> Option<&Failure> {
        match &self.state {
            State::Failed(failure) => Some(failure),
            _ => None,
        }
    }
}

impl Failure {
    pub fn is_time_out(&self) -> bool {
        self.status == Status::TimeLimit
    }

    pub fn is_hang(&self) -> bool {
        matches!(self.status, Status::TimeLimit | Status::OutputLimit)
    }
}
