//! A game that runs in this process, and whose parts a test can replace with wrong ones.

use std::io;

use crate::app::check::games::interface::{
    EMPTY, Failure, Input, Mark, Mode, Pace, Session, SetupStep, Squares, State, View,
};
use crate::game::{Player, Rules};
use crate::grade::Status;

pub type Line = [usize; 3];

pub const LINES: [Line; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// The board just after a move on the square `last`.
pub struct Turn {
    pub board: Squares,
    pub last: usize,
    pub mover: Mark,
}

impl Turn {
    pub fn holds(&self, line: &Line) -> bool {
        line.iter().all(|&at| self.board[at] == Some(self.mover))
    }

    pub fn is_won(&self) -> bool {
        LINES.iter().any(|line| self.holds(line))
    }

    pub fn marks(&self) -> usize {
        self.board.iter().flatten().count()
    }
}

pub type Rule<T> = Box<dyn Fn(&Turn) -> T + Sync>;

/// What a game does with an illegal move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reaction {
    Refuses,
    /// It writes on the taken square, or on the one that an index wraps round to.
    Accepts,
    PassesTheTurn,
    UsesUpARound,
    DropsTheNextMove,
    MissesTheNextWin,
    Quits,
    Crashes,
}

/// An illegal move, as a game sees it.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub input: Input,
    pub mover: Mark,
    /// The mark on its square, if that is on the board.
    pub owner: Option<Mark>,
    pub is_second_in_a_row: bool,
}

/// What a game does once it has told the result.
#[derive(Clone, Copy, PartialEq)]
pub enum Afterwards {
    Exits,
    IgnoresMoves,
    ClearsTheBoard,
    TakesMoves,
    Throws,
}

pub struct Model {
    pub first: Mark,
    /// The square that a bot takes. It moves second.
    pub bot: Option<fn(&Squares) -> usize>,
    pub has_won: Rule<bool>,
    pub is_full: Rule<bool>,
    pub react: Box<dyn Fn(Attempt) -> Reaction + Sync>,
    /// What it says to X and to O before a move.
    pub prompts: [&'static str; 2],
    /// What it says when X wins, when O wins, for a draw, and when X wins on the last square.
    pub endings: [&'static str; 4],
    pub afterwards: Afterwards,
    pub draws_last_move: bool,
}

impl Default for Model {
    fn default() -> Self {
        Self {
            first: Mark::X,
            bot: None,
            has_won: Box::new(Turn::is_won),
            is_full: Box::new(|turn| turn.marks() == 9),
            react: Box::new(|_| Reaction::Refuses),
            prompts: ["Your move, X", "Your move, O"],
            endings: ["X wins", "O wins", "A draw", "X wins"],
            afterwards: Afterwards::Exits,
            draws_last_move: true,
        }
    }
}

impl Mode for Model {
    fn bot(&self) -> Option<Player> {
        self.bot.and(Some(Player::B))
    }

    fn marks(&self) -> [char; 2] {
        ['X', 'O']
    }

    fn setup(&self) -> &[SetupStep] {
        &[]
    }

    fn verbs(&self) -> [&'static str; 2] {
        ["choose", "play"]
    }

    fn spell(&self, input: Input) -> Option<String> {
        match input {
            Input::Square(cell) => Some(Rules::CLASSIC.square(cell).to_string()),
            Input::PastTheEnd => Some("high".to_owned()),
            Input::BeforeTheStart => Some("low".to_owned()),
            Input::Letter | Input::Enter => None,
        }
    }

    fn open(&self, _: Pace) -> Box<dyn Session + '_> {
        Box::new(Run::new(self))
    }
}

struct Run<'a> {
    model: &'a Model,
    board: Squares,
    mover: Mark,
    rounds: usize,
    /// Its reaction to the last input, if that was illegal.
    reaction: Option<Reaction>,
    misses_a_win: bool,
    ending: Option<&'static str>,
    state: State,
}

impl<'a> Run<'a> {
    fn new(model: &'a Model) -> Self {
        let (board, mover, state) = (EMPTY, model.first, State::Waiting);
        Self {
            model,
            board,
            mover,
            rounds: 0,
            reaction: None,
            misses_a_win: false,
            ending: None,
            state,
        }
    }

    fn take(&mut self, input: Input) {
        let previous = self.reaction.take();
        self.misses_a_win = previous == Some(Reaction::MissesTheNextWin);
        let (square, is_on_board) = match input {
            Input::Square(cell) => (Rules::CLASSIC.index(cell), true),
            _ => (self.board.iter().rposition(Option::is_none).unwrap(), false),
        };
        if previous == Some(Reaction::DropsTheNextMove) {
            return;
        } else if is_on_board && self.board[square].is_none() {
            return self.play_round(square);
        }
        let (mover, owner, is_second_in_a_row) =
            (self.mover, self.board[square], previous.is_some());
        let reaction = (self.model.react)(Attempt { input, mover, owner, is_second_in_a_row });
        self.reaction = Some(reaction);
        match reaction {
            Reaction::Refuses | Reaction::DropsTheNextMove | Reaction::MissesTheNextWin => {}
            Reaction::Accepts => self.play_round(square),
            Reaction::PassesTheTurn => self.mover = mover.other(),
            Reaction::UsesUpARound => self.rounds += 1,
            Reaction::Quits => self.state = State::Exited(None),
            Reaction::Crashes => self.crash(),
        }
    }

    fn play_round(&mut self, square: usize) {
        self.mark(square);
        if let Some(bot) = self.model.bot.filter(|_| self.ending.is_none()) {
            self.mark(bot(&self.board));
        }
    }

    fn mark(&mut self, last: usize) {
        self.board[last] = Some(self.mover);
        let turn = Turn { board: self.board, last, mover: self.mover };
        self.mover = self.mover.other();
        let is_out_of_rounds = self.rounds > 0 && turn.marks() + self.rounds >= 9;
        let ending = match (self.model.has_won)(&turn) && !self.misses_a_win {
            true if turn.marks() == 9 && turn.mover == Mark::X => 3,
            true => turn.mover as usize,
            false if (self.model.is_full)(&turn) || is_out_of_rounds => 2,
            false => return,
        };
        self.ending = Some(self.model.endings[ending]);
        match self.model.afterwards {
            Afterwards::Exits => self.state = State::Exited(None),
            Afterwards::Throws => self.crash(),
            _ => {}
        }
    }

    fn crash(&mut self) {
        self.state = State::Failed(Failure { status: Status::RuntimeError, what: "throws".into() });
    }

    fn view(&self) -> View {
        let text = self.ending.unwrap_or(self.model.prompts[self.mover as usize]);
        let is_cleared =
            self.ending.is_some() && self.model.afterwards == Afterwards::ClearsTheBoard;
        let is_drawn = self.ending.is_none() || self.model.draws_last_move;
        View {
            boards: Vec::from_iter(is_drawn.then_some(if is_cleared { EMPTY } else { self.board })),
            lines: text.lines().map(String::from).collect(),
            prompt: text.to_owned(),
            state: self.state.clone(),
            screen: text.to_owned(),
        }
    }
}

impl Session for Run<'_> {
    fn start(&mut self) -> io::Result<View> {
        *self = Self::new(self.model);
        Ok(self.view())
    }

    fn enter(&mut self, input: Input) -> io::Result<View> {
        let is_open = self.ending.is_none() || self.model.afterwards == Afterwards::TakesMoves;
        if is_open && self.state == State::Waiting {
            self.take(input);
        }
        Ok(self.view())
    }
}
