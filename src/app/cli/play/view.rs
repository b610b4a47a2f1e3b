//! The part of a board that is on show.

use std::ops::Range;

use anstyle::{AnsiColor, Style};

use crate::app::cli::output;
use crate::game::{Game, Move, Player, Rules};

/// The most rows, and columns, that are printed as plain lines.
const PRINTED_SIDE: usize = 20;

/// On a screen, more squares than this show as dots: their numbers would drown the marks.
const MOST_NUMBERED: usize = 99;

pub struct BoardView {
    rules: Rules,
    /// Whether a free square shows its number.
    numbered: bool,
    rows: Range<i32>,
    cols: Range<i32>,
}

impl BoardView {
    /// A view for a screen. It is empty until it is fitted.
    pub fn new(rules: Rules) -> Self {
        Self { rules, numbered: rules.area() <= MOST_NUMBERED, rows: 0..0, cols: 0..0 }
    }

    /// The board as plain lines: all of it, or if it is large, the part around `focus`.
    pub fn print(game: &Game, focus: Option<Move>) -> String {
        let mut view = Self { numbered: true, ..Self::new(game.rules()) };
        view.frame(PRINTED_SIDE, PRINTED_SIDE, focus.unwrap_or(view.middle()));
        Vec::from_iter([view.draw(game, None)].into_iter().chain(view.extent())).join("\n")
    }

    /// Takes as many cells as fit in `width` by `height` characters, and scrolls to show `focus`.
    pub fn fit(&mut self, width: usize, height: usize, focus: Move) {
        let cols = width.saturating_sub(self.margin()) / (self.cell_width() + 1);
        self.frame(height.saturating_sub(1), cols, focus);
    }

    fn frame(&mut self, rows: usize, cols: usize, focus: Move) {
        self.rows = scrolled(self.rows.start, rows, self.rules.rows(), focus.row);
        self.cols = scrolled(self.cols.start, cols, self.rules.cols(), focus.col);
    }

    pub fn middle(&self) -> Move {
        Move::new(self.rules.rows() as i32 / 2, self.rules.cols() as i32 / 2)
    }

    pub fn shows(&self, cell: Move) -> bool {
        self.rows.contains(&cell.row) && self.cols.contains(&cell.col)
    }

    /// Which part is on show, unless it is the whole board.
    pub fn extent(&self) -> Option<String> {
        let Self { rules, rows, cols, .. } = self;
        let span = |range: &Range<i32>| format!("{} to {}", range.start, range.end - 1);
        (rows.len() * cols.len() < rules.area())
            .then(|| format!("Showing rows {}, columns {}.", span(rows), span(cols)))
    }

    /// The square drawn `x` characters across and `y` lines down.
    pub fn square_at(&self, x: usize, y: usize) -> Option<usize> {
        let col = x.checked_sub(self.margin() + 1)? / (self.cell_width() + 1);
        let cell = Move::new(self.rows.start + y as i32 - 1, self.cols.start + col as i32);
        self.shows(cell).then(|| self.rules.square(cell))
    }

    /// How far across and down the middle of a cell on show is drawn.
    pub fn place_of(&self, cell: Move) -> (usize, usize) {
        let (row, col) =
            ((cell.row - self.rows.start) as usize, (cell.col - self.cols.start) as usize);
        let width = self.cell_width();
        (self.margin() + 1 + col * (width + 1) + (width - 1) / 2, row + 1)
    }

    /// Draws the cells on show. Whatever has a colour also has a shape.
    pub fn draw(&self, game: &Game, cursor: Option<Move>) -> String {
        let width = self.cell_width();
        game.rules().excerpt(self.rows.clone(), self.cols.clone(), width, |cell| {
            let mut text = match game.owner(cell) {
                None if self.numbered => format!(" {} ", self.rules.square(cell)),
                _ => game.glyph(cell),
            };
            let mut style = match game.owner(cell) {
                _ if game.line().is_some_and(|line| line.contains(cell)) => output::GOOD,
                Some(Player::A) => AnsiColor::Cyan.on_default().bold(),
                Some(Player::B) => AnsiColor::Magenta.on_default().bold(),
                None => Style::new().dimmed(),
            };
            if cursor == Some(cell) {
                style = style.invert();
                if text.starts_with(' ') {
                    text = format!(">{}<", text.trim());
                }
            }
            format!("{style}{text:^width$}{style:#}")
        })
    }

    /// The width of the rows' labels.
    fn margin(&self) -> usize {
        digits(self.rules.rows() - 1)
    }

    fn cell_width(&self) -> usize {
        let inside = if self.numbered { digits(self.rules.area()) } else { 1 };
        digits(self.rules.cols() - 1).max(inside + 2)
    }
}

fn digits(number: usize) -> usize {
    number.to_string().len()
}

/// `len` of the places `0..side`, with `focus` among them. They slide from `start` to a focus that
/// is a step away, and centre on one that is further.
fn scrolled(start: i32, len: usize, side: usize, focus: i32) -> Range<i32> {
    let len = len.clamp(1, side) as i32;
    let slid = start.clamp(focus - len + 1, focus);
    let start = if slid.abs_diff(start) <= 1 { slid } else { focus - len / 2 };
    let start = start.clamp(0, side as i32 - len);
    start..start + len
}
