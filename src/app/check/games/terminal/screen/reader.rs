//! Learning how one game's boards are read, from what it shows of each key as the first move.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::grid::{Frame, Grid, Reading, ScreenText};
use super::rows;
use crate::app::check::games::interface::{EMPTY, Mark, Squares, with};

/// A key may fail to show, since a bug may be what the check is to find.
const MOST_MISSES: usize = 1;
/// The fewest keys that must show. The others may be those of a square that the bot opened on.
const FEWEST_SHOWN: usize = 5;

/// How one game's screens are read.
#[derive(Clone)]
pub(crate) struct BoardReader {
    grid: Grid,
    frame: Frame,
    /// The mark that the first key made, most of the time.
    usual: Mark,
    /// For each of the nine keys, the square that it plays.
    pub squares: [usize; 9],
    /// Whether a second mark appears by itself.
    pub has_bot: bool,
}

impl BoardReader {
    pub fn is_evened(&self) -> bool {
        self.grid.is_evened
    }

    pub fn marks(&self) -> [char; 2] {
        self.grid.marks
    }

    /// All that could be a board with a mark on it, the latest first.
    pub fn boards(&self, screens: &[ScreenText]) -> Vec<Squares> {
        let readings = screens.iter().rev().flat_map(|screen| self.grid.readings(screen));
        readings.map(|board| board.squares).filter(|&squares| squares != EMPTY).collect()
    }

    /// Whether a row in `text` has a mark at this `distance` to the left or right of the squares.
    pub fn has_mark_beside(&self, text: &str, distance: usize) -> bool {
        let is_row = |line: &&str| rows(line).next().is_some();
        let rows = Vec::from_iter(text.lines().filter(is_row)).join("\n");
        self.grid.has_mark_beside(&ScreenText::new(rows), distance)
    }

    /// The latest board on which all the `known` marks stand. At least one is known.
    pub fn read(&self, screens: &[ScreenText], known: Squares) -> Option<Squares> {
        self.grid.boards(screens, known).next().map(|board| board.squares)
    }

    /// The board before the first key.
    pub fn opening(&self, screens: &[ScreenText]) -> Squares {
        opening(self.grid, screens, &self.frame).unwrap_or_default()
    }

    /// The board after the first key of a game, which played the square at `index`.
    pub fn first_board(&self, screens: &[ScreenText], index: usize) -> Option<Squares> {
        let likeliest = |mark| {
            let boards = self.grid.boards(screens, with(EMPTY, index, mark));
            let board = boards.min_by_key(|board| board.frame != self.frame)?;
            Some(((board.frame == self.frame, board.marks(), mark == self.usual), board.squares))
        };
        Mark::BOTH.into_iter().filter_map(likeliest).max().map(|(_, squares)| squares)
    }
}

/// For each mark, the latest board that has it on the square at `index`, if it is nowhere else.
fn first_moves(
    grid: Grid,
    screens: &[ScreenText],
    index: usize,
) -> impl Iterator<Item = (Mark, Reading)> {
    Mark::BOTH.into_iter().filter_map(move |mark| {
        let board = grid.boards(screens, with(EMPTY, index, mark)).next()?;
        (board.count(mark) == 1).then_some((mark, board))
    })
}

/// The latest board with the marks of just one side. None is known to stand, so only the `frame`
/// can tell where it is. If the same board follows without its marks, it was only an example.
fn opening(grid: Grid, screens: &[ScreenText], frame: &Frame) -> Option<Squares> {
    let mut later: Vec<Reading> = Vec::new();
    for screen in screens.iter().rev() {
        later.iter_mut().for_each(|board| board.top = usize::MAX);
        for board in grid.readings(screen).filter(|board| board.frame == *frame) {
            if (board.count(Mark::X) > 0) != (board.count(Mark::O) > 0) {
                let is_example = later.iter().any(|next| is_wiped(&board, next));
                return (!is_example).then_some(board.squares);
            }
            later.push(board);
        }
    }
    None
}

/// Whether `next` comes after `board`, and is the same but for having no marks.
fn is_wiped(board: &Reading, next: &Reading) -> bool {
    let is_visible = next.frame.between.chars().chain(next.cells).any(|letter| letter != ' ');
    let is_same =
        |index: usize| board.squares[index].is_some() || board.cells[index] == next.cells[index];
    is_visible && next.top > board.bottom && next.marks() == 0 && (0..9).all(is_same)
}

/// What a new game showed before and after its first key.
#[derive(Clone, Copy)]
pub(crate) struct FirstKey<'a> {
    pub key: usize,
    pub before: &'a [ScreenText],
    pub after: &'a [ScreenText],
}

/// The grids, and the orders of the keys, that explain all that has been seen. Keys may run along
/// rows or columns, from any corner.
pub(crate) struct Learner(Vec<Guess>);

impl Learner {
    /// The order in which to try the keys. The last and the first tell most formats apart.
    pub const KEYS: [usize; 9] = [8, 0, 1, 2, 3, 4, 5, 6, 7];

    /// Starts from two keys, of which one may have failed. Its marks are one of these `pairs`.
    pub fn new(pairs: &[[char; 2]], tries: [FirstKey; 2]) -> Self {
        let screens = tries.iter().flat_map(|tried| tried.after);
        let grids = BTreeSet::from_iter(
            screens.flat_map(|screen| pairs.iter().flat_map(|&marks| Grid::all(screen, marks))),
        );
        let mut learner = Self(grids.into_iter().flat_map(Guess::all).collect());
        tries.into_iter().for_each(|tried| learner.see(tried));
        learner
    }

    pub fn see(&mut self, tried: FirstKey) {
        self.0.retain_mut(|guess| {
            guess.see(tried);
            guess.misses <= MOST_MISSES
        });
    }

    pub fn is_lost(&self) -> bool {
        self.0.is_empty()
    }

    /// The ways to read it that are left, the likeliest first. With no reply from a bot, one move
    /// cannot prove its row, so there are several.
    pub fn readers(mut self) -> Vec<BoardReader> {
        self.0.retain(|guess| guess.shown.len() >= FEWEST_SHOWN);
        self.0.sort_by_cached_key(Guess::doubt);
        self.0.into_iter().map(Guess::reader).collect()
    }
}

/// A grid and an order of keys, with what they have found so far.
struct Guess {
    grid: Grid,
    squares: [usize; 9],
    /// For each key that showed, its mark and the board.
    shown: Vec<(Mark, Reading)>,
    /// How many of those boards have a new mark of the other side's.
    replies: usize,
    misses: usize,
}

impl Guess {
    fn all(grid: Grid) -> [Self; 8] {
        std::array::from_fn(|way| {
            let flip = |bit: usize, place: usize| if way & bit == 0 { place } else { 2 - place };
            let squares = std::array::from_fn(|key| {
                let (row, column) = if way < 4 { (key / 3, key % 3) } else { (key % 3, key / 3) };
                flip(1, row) * 3 + flip(2, column)
            });
            Self { grid, squares, shown: Vec::new(), replies: 0, misses: 0 }
        })
    }

    /// A key is explained if it made a mark on its square, or if the bot had opened there.
    fn see(&mut self, FirstKey { key, before, after }: FirstKey) {
        let index = self.squares[key];
        let best = first_moves(self.grid, after, index).max_by_key(|(_, board)| board.marks());
        let Some((mark, board)) = best else {
            let was_taken = first_moves(self.grid, before, index).next().is_some();
            return self.misses += usize::from(!was_taken);
        };
        let opening = opening(self.grid, before, &board.frame).unwrap_or_default();
        if opening[index].is_none() {
            let opened = opening.iter().flatten().count();
            self.replies += usize::from(board.count(mark.other()) > opened);
            self.shown.push((mark, board));
        }
    }

    /// A guess that is off by some rows misses the bot's marks, or sees a frame that changes.
    fn doubt(&self) -> impl Ord + use<> {
        let frames = BTreeSet::from_iter(self.shown.iter().map(|(_, board)| &board.frame));
        let marks: usize = self.shown.iter().map(|(_, board)| board.marks()).sum();
        let steadiness = self.times_shown(self.usual());
        let (replies, is_uneven) = (Reverse(self.replies), !self.grid.has_even_rows());
        (replies, frames.len(), self.misses, is_uneven, Reverse(steadiness), Reverse(marks))
    }

    fn times_shown(&self, mark: Mark) -> usize {
        self.shown.iter().filter(|(shown, _)| *shown == mark).count()
    }

    fn usual(&self) -> Mark {
        if self.times_shown(Mark::O) > self.times_shown(Mark::X) { Mark::O } else { Mark::X }
    }

    fn reader(mut self) -> BoardReader {
        BoardReader {
            grid: self.grid,
            usual: self.usual(),
            squares: self.squares,
            has_bot: self.replies > 1,
            frame: self.shown.swap_remove(0).1.frame,
        }
    }
}
