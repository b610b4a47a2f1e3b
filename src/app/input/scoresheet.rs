//! A game as it was written, and the referee's ruling on it.

use std::fmt;

use serde::Serialize;

use crate::game::{Board, Cause, Game, IllegalMove, Move, Player, Rules};

/// No board takes this many moves, so the ruling never depends on later ones.
const MAX_MOVES: usize = Rules::MAX_SIDE * Rules::MAX_SIDE + 1;

/// How a move is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// A row and a column, from 0.
    Pairs,
    /// A square's number, from 1, in reading order.
    Squares,
}

/// A whole number as written. Its size stops growing at `u64::MAX`.
#[derive(Clone, Copy, Default)]
pub(super) struct Number {
    pub negative: bool,
    pub size: u64,
}

impl Number {
    fn saturated(self) -> i64 {
        let size = self.size.try_into().unwrap_or(i64::MAX);
        if self.negative { -size } else { size }
    }

    /// The number, unless it is negative or vast.
    pub fn natural(self) -> Option<usize> {
        u32::try_from(self.saturated()).ok()?.try_into().ok()
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.negative { "-" } else { "" };
        match self.size {
            u64::MAX => write!(f, "{sign}<20 digits or more>"),
            size => write!(f, "{sign}{size}"),
        }
    }
}

/// What a form has read of one game. Its memory serves every game in turn.
pub(super) struct Scoresheet {
    pub rules: Rules,
    pub notation: Notation,
    /// The line on which the game starts.
    pub line: u64,
    /// The number of moves read, which may be more than are kept.
    pub len: usize,
    moves: Vec<Move>,
    /// The line of each move.
    lines: Vec<u64>,
    /// Who made each move, in the form that says so.
    pub players: Option<Vec<Player>>,
    /// The board that was given in place of moves.
    pub board: Option<Board>,
    /// How many of the first moves are in a made-up order.
    pub made_up: usize,
    /// The verdict that a case expects, as it is written.
    pub expected: Option<String>,
    /// Whether the moves are bare numbers with nothing to show that they are all one game.
    pub may_be_several: bool,
    /// The index and text of the first move whose numbers a [`Move`] cannot give back. It is off
    /// the board, so no error ever has to quote a later one.
    unquotable: Option<(usize, String)>,
}

impl Scoresheet {
    pub fn new(rules: Rules, notation: Notation) -> Self {
        Self {
            rules,
            notation,
            line: 0,
            len: 0,
            moves: Vec::new(),
            lines: Vec::new(),
            players: None,
            board: None,
            made_up: 0,
            expected: None,
            may_be_several: false,
            unquotable: None,
        }
    }

    pub fn restart(&mut self, rules: Rules, notation: Notation) {
        self.moves.clear();
        self.lines.clear();
        (self.expected, self.may_be_several) = (None, false);
        (self.rules, self.notation, self.len) = (rules, notation, 0);
        (self.players, self.board, self.made_up, self.unquotable) = (None, None, 0, None);
    }

    #[inline]
    pub fn push_pair(&mut self, line: u64, row: Number, col: Number) {
        if row.size.max(col.size) > i32::MAX as u64 {
            self.unquotable.get_or_insert_with(|| (self.len, format!("[{row},{col}]")));
        }
        self.push(line, Move::saturating(row.saturated(), col.saturated()));
    }

    #[inline]
    pub fn push_square(&mut self, line: u64, square: Number) {
        let cell = match square.natural().filter(|n| (1..=self.rules.area()).contains(n)) {
            Some(square) => self.rules.cell(square - 1),
            None => {
                self.unquotable.get_or_insert_with(|| (self.len, format!("square {square}")));
                // Where the square would be if the rows went on, up and down.
                let (index, cols) = (square.saturated() - 1, self.rules.cols() as i64);
                Move::saturating(index.div_euclid(cols), index.rem_euclid(cols))
            }
        };
        self.push(line, cell);
    }

    #[inline]
    fn push(&mut self, line: u64, cell: Move) {
        if self.len < MAX_MOVES {
            self.moves.push(cell);
            self.lines.push(line);
        }
        self.len += 1;
    }

    /// Has the referee play the game on `game`.
    pub fn judge<'a>(&'a mut self, game: &'a mut Game) -> Refereed<'a> {
        let unreachable = self.find_moves().err();
        if game.rules() != self.rules {
            game.reset(self.rules);
        }
        let illegal = self.replay(game, 0).err().map(|refusal| self.explain(game, refusal));
        game.set_made_up(self.made_up);
        let doubt = self.doubt(illegal.is_some());
        Refereed {
            line: self.line,
            moves: &self.moves,
            players: self.players.as_deref(),
            game,
            board: self.board.as_ref(),
            expected: self.expected.as_deref(),
            illegal: illegal.or(unreachable),
            doubt,
        }
    }

    /// Whether the blocks of moves between blank lines look like games of their own. They do if two
    /// of them have several moves, or if one has and together they are illegal. So a game with a
    /// blank line after every move raises no doubt.
    fn doubt(&self, is_illegal: bool) -> Option<Doubt> {
        if !self.may_be_several {
            return None;
        }
        let blocks = Vec::from_iter(self.lines.chunk_by(|above, below| below - above <= 1));
        let second = blocks.get(1)?;
        let long = blocks.iter().filter(|block| block.len() > 1).count();
        (long > 1 || long == 1 && is_illegal).then_some(Doubt { line: second[0], start: self.line })
    }

    /// If a board was given, finds moves that reach it.
    fn find_moves(&mut self) -> Result<(), Illegal> {
        let Some(board) = &self.board else { return Ok(()) };
        self.rules = board.rules();
        self.moves = board.moves().map_err(|why| Illegal {
            refusal: Objection::Board { kind: "unreachable", message: why.to_string() },
            message: format!("line {}: no game reaches this board: {why} (unreachable)", self.line),
        })?;
        self.made_up = self.moves.len();
        Ok(())
    }

    /// Plays the moves as if rows and columns counted from `origin`.
    fn replay(&self, game: &mut Game, origin: i32) -> Result<(), IllegalMove> {
        game.clear();
        self.moves.iter().enumerate().try_for_each(|(index, cell)| {
            let player =
                self.players.as_ref().map_or(Player::after(index), |players| players[index]);
            let cell = Move::new(cell.row.saturating_sub(origin), cell.col.saturating_sub(origin));
            game.play_as(player, cell).map(drop)
        })
    }

    fn explain(&self, game: &mut Game, refusal: IllegalMove) -> Illegal {
        let IllegalMove { cause, number, cell } = refusal;
        let quote = match (&self.unquotable, self.notation) {
            (Some((index, quote)), _) if index + 1 == number => quote.clone(),
            (_, Notation::Squares) => format!("square {}", self.rules.square(cell)),
            (_, Notation::Pairs) => cell.to_string(),
        };
        let line = self.lines[number - 1];
        let mut message = format!("line {line}: move {number}, {quote}, is illegal: {cause}");
        if line != self.line {
            message += &format!("; the game starts on line {}", self.line);
        }
        if cause == Cause::OutOfBounds && self.notation == Notation::Squares {
            message += &format!("; squares are numbered from 1 to {}", self.rules.area());
        } else if cause == Cause::OutOfBounds {
            if self.replay(game, 1).is_ok() {
                message +=
                    "; the game would be legal counted from 1, but rows and columns count from 0";
            }
            // Back to the position before the illegal move.
            let _ = self.replay(game, 0);
        }
        Illegal { refusal: Objection::Move(refusal), message }
    }
}

/// One game of the input, refereed.
pub(crate) struct Refereed<'a> {
    /// The line on which it starts.
    pub line: u64,
    /// Its moves, legal or not.
    pub moves: &'a [Move],
    /// Who made each move, if it came as LeetCode 348's two lists.
    pub players: Option<&'a [Player]>,
    /// The game, with its rules, as far as it is legal. It knows if its order is made up.
    pub game: &'a Game,
    /// The board, if it came as one. One that no game reaches has no moves, and is illegal.
    pub board: Option<&'a Board>,
    /// The verdict that it expects, if it came as a case.
    pub expected: Option<&'a str>,
    /// Why the referee refused it.
    pub illegal: Option<Illegal>,
    /// Why it may have been meant as several games. The user should be told.
    pub doubt: Option<Doubt>,
}

/// Moves after a blank line that were read as more of the game above, but may be another.
pub(crate) struct Doubt {
    line: u64,
    /// The line on which the game starts.
    start: u64,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { line, start } = self;
        write!(
            f,
            "line {line}: these moves are read as more of the game from line {start}, since a blank \
             line does not end a game; if they are another game, put each game in brackets"
        )
    }
}

impl<'a> Refereed<'a> {
    /// The game, if it is legal.
    pub fn ruling(&self) -> Result<&'a Game, &Illegal> {
        self.illegal.as_ref().map_or(Ok(self.game), Err)
    }

    /// The moves that it stands for, legal or not. An unreachable board stands for none.
    pub fn as_moves(&self) -> Result<&'a [Move], &Illegal> {
        self.illegal.as_ref().filter(|_| self.board.is_some()).map_or(Ok(self.moves), Err)
    }

    /// Refuses a game whose players do not take turns, which only LeetCode 348's lists allow.
    pub fn in_turn(&self) -> Result<(), OutOfTurn> {
        let mut players = self.players.unwrap_or_default().iter().enumerate();
        match players.find(|&(index, &player)| player != Player::after(index)) {
            Some((index, _)) => Err(OutOfTurn { line: self.line, number: index + 1 }),
            None => Ok(()),
        }
    }
}

/// An illegal move or an unreachable board. It shows as the place and the cause, with any hint.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Illegal {
    /// What the referee said.
    pub refusal: Objection,
    message: String,
}

/// What the referee said, for JSON.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Objection {
    Move(IllegalMove),
    Board { kind: &'static str, message: String },
}

/// A move out of turn, where turns matter.
#[derive(Debug, thiserror::Error)]
#[error(
    "line {line}: move {number} is out of turn; here the players must alternate, from player 1"
)]
pub(crate) struct OutOfTurn {
    line: u64,
    number: usize,
}
