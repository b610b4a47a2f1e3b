//! Why text cannot be read, and where.

use std::{fmt, io};

use crate::game::RulesError;
use crate::support::text::{counted, grouped, printable};

/// The most text that one game may take, with all that stands between it and the last.
pub(super) const MAX_TEXT: u64 = 64 << 20;

/// The most brackets that may be open at once.
pub(super) const MAX_DEPTH: usize = 16;

/// The most lines of titles and explanations between two games.
pub(super) const MAX_PROSE: usize = 5_000;

pub(super) type Result<T> = std::result::Result<T, ReadError>;

/// Text that cannot be read. It shows as the place and cause, the line with a caret, and a hint.
#[derive(Debug)]
pub(crate) struct ReadError(Box<(Spot, Flaw)>);

/// A place in the input, with the text on either side of it.
#[derive(Clone, Debug)]
pub(super) struct Spot {
    pub line: u64,
    pub column: u64,
    pub excerpt: Option<[String; 2]>,
}

impl Spot {
    pub fn error(self, flaw: Flaw) -> ReadError {
        ReadError(Box::new((self, flaw)))
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Flaw {
    #[error("cannot read the input: {0}")]
    Io(io::Error),
    #[error("the input holds no game")]
    NoGame,
    #[error("the text of one game, from here on, is over the limit of {} MiB", MAX_TEXT >> 20)]
    TooLong,
    #[error("the nesting is over the limit of {MAX_DEPTH} brackets deep")]
    TooDeep,
    #[error("the text before the next game is over the limit of {} lines", grouped(MAX_PROSE))]
    TooMuchProse,
    #[error("this is neither UTF-8 text nor UTF-16 with a byte-order mark")]
    NotText,
    #[error("expected {wanted}, found {found}")]
    Expected { wanted: &'static str, found: String },
    #[error("the input ends inside a game; expected {0}")]
    CutShort(&'static str),
    #[error("this string has a bad escape, or a character that needs one")]
    BadString,
    #[error("`{{}}` is ambiguous: an empty game, or a case with no `moves`?")]
    EmptyBraces,
    #[error("these lists nest deeper than a list of games")]
    NestedGames,
    #[error("expected a whole number, found a fraction or an exponent")]
    Fraction,
    #[error("a move has two numbers, but this has {}", spelled(*.0))]
    MoveSize(usize),
    #[error("this is a list of numbers, not a list of moves")]
    FlatList,
    #[error("this looks like a row and a column")]
    PairAsSquares,
    #[error("a move has two numbers, but this line has an odd count of them: {}", spelled(*.0))]
    OddCount(usize),
    #[error("several lines of several moves are ambiguous: one game or many?")]
    OneGameOrMany,
    #[error("the count is {count}, but the number of pairs under it is {pairs}")]
    WrongCount { count: String, pairs: usize },
    #[error("this header is ambiguous: which number is the row, and which the column?")]
    UnclearHeader,
    #[error("a header belongs above bare pairs, one a line")]
    StrayHeader,
    #[error("this text is not a game")]
    StrayText,
    #[error("this line is ambiguous: a game, or part of the explanation above?")]
    GameOrExplanation,
    #[error("this line is ambiguous: a title, or a move of the game below?")]
    TitleOrMove,
    #[error("{0}")]
    Case(String),
    #[error("{0}")]
    Calls(String),
    #[error("{0}")]
    Columns(String),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("`{0}` is not a mark")]
    UnknownMark(String),
    #[error("this row has {}{}", counted(*.len, "cell"), unlike(*.cols))]
    Ragged { len: usize, cols: usize },
    #[error("no square board has {}", counted(*.0, "cell"))]
    LoneRow(usize),
    #[error("this is ambiguous: is it meant as one board of {rows}x{cols}?")]
    UnclearSize { rows: usize, cols: usize },
    #[error("these lines are ambiguous: nine boards of 3x3, or one of 9x9?")]
    NineByNine,
    #[error("this is ambiguous: with spaces for empty cells, is a blank line a row?")]
    RowOfSpaces,
}

/// How messages name the reader's options, which are flags to one user and controls to another.
pub(crate) struct OptionNames {
    /// What to do to have moves read as square numbers, and to stop that.
    pub use_squares: &'static str,
    pub drop_squares: &'static str,
    /// What square numbers need, and the clause that says it was given.
    pub squares: &'static str,
    pub squares_are_on: &'static str,
    /// What gives the board's size.
    pub size: &'static str,
}

const FLAGS: OptionNames = OptionNames {
    use_squares: "add --squares",
    drop_squares: "leave out --squares",
    squares: "--squares",
    squares_are_on: "--squares was given",
    size: "--board",
};

impl Flaw {
    fn cause(&self, names: &OptionNames) -> String {
        match self {
            Self::PairAsSquares => format!("{self}, but {}", names.squares_are_on),
            _ => self.to_string(),
        }
    }

    /// What to try.
    fn hint(&self, names: &OptionNames) -> String {
        let OptionNames { use_squares, drop_squares, squares, size, .. } = names;
        let hint: &str = match self {
            Self::Io(_) => "give a file of text, or pipe the moves in",
            Self::NoGame | Self::Expected { .. } => {
                "write a game as [[0,0],[1,1]], or as bare pairs: 0,0 1,1"
            }
            Self::TooLong => "look for a bracket that is never closed",
            Self::BadString => r#"escape it as JSON does: \\ and \" and \t"#,
            Self::EmptyBraces => "write an empty game as []",
            Self::TooDeep | Self::NestedGames => {
                "a game is two brackets deep, and a list of games three"
            }
            Self::NotText => "save the file as UTF-8",
            Self::CutShort(_) => "close every bracket and quote, as in [[0,0],[1,1]]",
            Self::Fraction => "write rows and columns with digits alone: 1, not 1.0",
            Self::MoveSize(_) => &format!(
                "give a row and a column; a player goes only in LeetCode 348's two lists, \
                 and square numbers need {squares}"
            ),
            Self::FlatList => &format!(
                "put the moves in one list, [[0,0],[1,1]]; for square numbers, {use_squares}"
            ),
            Self::PairAsSquares => &format!("{drop_squares}, or give each game a list and a line"),
            Self::OddCount(_) => {
                &format!("look for a missing number; for square numbers, {use_squares}")
            }
            Self::OneGameOrMany => {
                "write one game on one line, or a move a line; for many games, put each in brackets"
            }
            Self::WrongCount { .. } => {
                &format!("correct the count or remove it; for square numbers, {use_squares}")
            }
            Self::UnclearHeader => "write the header as row,col or as col,row",
            Self::StrayHeader => "remove it: in brackets, a move is always [row,col]",
            Self::StrayText | Self::TooMuchProse => {
                "write a game as [[0,0],[1,1]], and start a comment with #"
            }
            Self::GameOrExplanation => "put Input: before a game, or # before a comment",
            Self::TitleOrMove => "leave only the numbers of a move, or put # before a title",
            Self::Case(_) => r#"a case is {"board": {"rows": 3, "cols": 3}, "moves": [[0, 0]]}"#,
            Self::Calls(_) => r#"the two lists are ["TicTacToe","move"] and [[3],[0,0,1]]"#,
            Self::Columns(_) => "list the moves of one game, a line each, in turn from X's first",
            Self::Rules(_) => &format!("moves are played on 3x3, unless {size} gives another size"),
            Self::UnknownMark(_) => {
                "a board holds the letters X and O, and . for an empty cell; \
                 0, 1 and 2 are marks only in a list after `board =`"
            }
            Self::Ragged { .. } => "make the rows equally long, with . for each empty cell",
            Self::LoneRow(_) => &format!(
                "write . for each empty cell, and / between rows; or give the size with {size}"
            ),
            Self::UnclearSize { .. } => &format!(
                "write . for each empty cell, and a blank line between boards; \
                 or give the size with {size}"
            ),
            Self::RowOfSpaces => "write . for each empty cell",
            Self::NineByNine => &format!("give the size with {size}"),
        };
        hint.to_owned()
    }
}

fn unlike(cols: usize) -> String {
    if cols == 0 {
        String::new()
    } else {
        format!(", but the board has {}", counted(cols, "column"))
    }
}

fn spelled(count: usize) -> String {
    ["none", "one", "two", "three"]
        .get(count)
        .map_or_else(|| count.to_string(), |&word| word.into())
}

impl ReadError {
    /// The whole message, with the options called by those `names`.
    pub fn worded(&self, names: &OptionNames) -> String {
        let (Spot { line, column, excerpt }, flaw) = &*self.0;
        let mut text = format!("line {line}, column {column}: {}\n", printable(&flaw.cause(names)));
        if let Some(sides) = excerpt {
            let [before, after] = sides.each_ref().map(|side| printable(side).replace('\t', " "));
            text += &format!("  {before}{after}\n  {}^\n", " ".repeat(before.chars().count()));
        }
        text + "hint: " + &flaw.hint(names)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.worded(&FLAGS))
    }
}

impl std::error::Error for ReadError {}
