//! Reading a board from a screen.
//!
//! However a board is drawn, its squares are evenly spaced, and stay in their columns. So a
//! [`Layout`] is a few numbers, and needs no idea of bars, labels or what an empty square looks
//! like. Only its row must be found each time, and the marks that are known to stand pin that down.

use std::cmp::Reverse;
use std::collections::BTreeSet;

/// What a square shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Square {
    Empty,
    Person,
    Bot,
}

/// The squares in reading order.
pub(super) type Squares = [Square; 9];

/// The text of a screen, by row and column.
pub(super) struct Screen(Vec<Vec<char>>);

impl Screen {
    pub fn new(text: &str) -> Self {
        let plain = |letter: char| match letter {
            '❌' | '✕' | '✖' | '✗' | '×' => 'X',
            '⭕' | '○' | '◯' => 'O',
            _ => letter.to_ascii_uppercase(),
        };
        Self(text.lines().map(|line| line.chars().map(plain).collect()).collect())
    }

    fn at(&self, row: usize, column: usize) -> char {
        self.0.get(row).and_then(|line| line.get(column)).copied().unwrap_or(' ')
    }
}

/// Where a game draws its squares, and with what.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Layout {
    /// The column of the first square.
    left: usize,
    /// The distances between squares.
    across: usize,
    down: usize,
    /// The person's mark, and the bot's.
    marks: [char; 2],
}

/// Nine places on a screen that could be a board.
struct Reading {
    squares: Squares,
    /// What is drawn between the squares.
    frame: String,
}

impl Layout {
    /// Every layout that has a mark of `screen` on one of its squares.
    fn all(screen: &Screen) -> BTreeSet<Self> {
        let is_word = |letter: &char| letter.is_alphabetic() && !"XO".contains(*letter);
        let columns = screen.0.iter().flat_map(|line| {
            let is_alone =
                move |at: usize| !line[at.saturating_sub(1)..].iter().take(3).any(is_word);
            (0..line.len()).filter(move |&at| "XO0".contains(line[at]) && is_alone(at))
        });
        let mut all = BTreeSet::new();
        for column in BTreeSet::from_iter(columns) {
            for (across, down) in (1..=16).flat_map(|across| (1..=6).map(move |it| (across, it))) {
                for left in (0..3).filter_map(|steps| column.checked_sub(steps * across)) {
                    let marks = [['X', 'O'], ['O', 'X'], ['X', '0'], ['0', 'X']];
                    all.extend(marks.map(|marks| Self { left, across, down, marks }));
                }
            }
        }
        all
    }

    /// The boards on which all the `known` marks stand, the latest first.
    fn boards(self, screens: &[Screen], known: Squares) -> impl Iterator<Item = Reading> {
        screens.iter().rev().flat_map(move |screen| {
            let stands = move |top: usize, at: usize| {
                let letter = screen.at(top + at / 3 * self.down, self.left + at % 3 * self.across);
                self.square(letter) == Some(known[at])
            };
            (0..screen.0.len())
                .rev()
                .filter(move |&top| (0..9).all(|at| known[at] == Square::Empty || stands(top, at)))
                .filter_map(move |top| self.reading(screen, top))
        })
    }

    /// The latest board with only the bot's marks. None is known to stand, so only the `frame` can
    /// tell where it is.
    fn opening(self, screens: &[Screen], frame: &str) -> Option<Reading> {
        self.boards(screens, [Square::Empty; 9]).find(|board| {
            board.frame == frame && board.count(Square::Bot) > 0 && board.count(Square::Person) == 0
        })
    }

    /// The board whose first row is `top`, unless words run through it.
    fn reading(self, screen: &Screen, top: usize) -> Option<Reading> {
        let mut reading = Reading { squares: [Square::Empty; 9], frame: String::new() };
        for row in 0..3 {
            let at = |column| screen.at(top + row * self.down, column);
            let mut beside = self.left.checked_sub(1).into_iter().chain([self.right() + 1]);
            if beside.any(|column| at(column).is_alphabetic()) {
                return None;
            }
            for column in self.left..=self.right() {
                let (letter, steps) = (at(column), column - self.left);
                if steps % self.across == 0 {
                    reading.squares[row * 3 + steps / self.across] = self.square(letter)?;
                } else if letter.is_alphanumeric() {
                    return None;
                } else {
                    reading.frame.push(letter);
                }
            }
        }
        Some(reading)
    }

    fn square(self, letter: char) -> Option<Square> {
        match self.marks.iter().position(|&mark| mark == letter) {
            Some(owner) => Some([Square::Person, Square::Bot][owner]),
            // A square may show the letter that plays it.
            None => (!('J'..='Z').contains(&letter)).then_some(Square::Empty),
        }
    }

    fn right(self) -> usize {
        self.left + 2 * self.across
    }
}

/// What a new game showed before and after its first key.
pub(super) struct Trial {
    pub before: Vec<Screen>,
    pub after: Vec<Screen>,
}

/// How one game's screens are read.
pub(super) struct Reader {
    layout: Layout,
    frame: String,
    /// For each of the nine keys, the square that it plays.
    pub squares: [usize; 9],
}

impl Reader {
    /// Finds the layout, and the order of the keys, that explain what `try_key` shows of each key.
    /// Keys may run along rows or columns, from any corner. It stops as soon as nothing fits.
    pub fn learn<E>(mut try_key: impl FnMut(usize) -> Result<Trial, E>) -> Result<Option<Self>, E> {
        let mut guesses: Vec<Guess> = Vec::new();
        // The last key and the first tell most formats apart.
        for key in [8, 0, 1, 2, 3, 4, 5, 6, 7] {
            let trial = try_key(key)?;
            if guesses.is_empty() {
                let layouts = BTreeSet::from_iter(trial.after.iter().flat_map(Layout::all));
                guesses.extend(layouts.into_iter().flat_map(Guess::all));
            }
            guesses.retain_mut(|guess| guess.explains(key, &trial));
            if guesses.is_empty() {
                return Ok(None);
            }
        }
        let best = guesses.into_iter().min_by_key(Guess::doubt).filter(|best| best.replies > 1);
        Ok(best.map(|Guess { layout, squares, mut readings, .. }| Self {
            layout,
            squares,
            frame: readings.swap_remove(0).frame,
        }))
    }

    /// The latest board on which all the `known` marks stand.
    pub fn read(&self, screens: &[Screen], known: Squares) -> Option<Squares> {
        self.layout.boards(screens, known).next().map(|board| board.squares)
    }

    /// The board before the person's first move.
    pub fn opening(&self, screens: &[Screen]) -> Squares {
        self.layout.opening(screens, &self.frame).map_or([Square::Empty; 9], |board| board.squares)
    }
}

impl Reading {
    fn count(&self, square: Square) -> usize {
        self.squares.iter().filter(|&&shown| shown == square).count()
    }
}

/// A layout and an order of keys, with the boards that they have found so far.
struct Guess {
    layout: Layout,
    squares: [usize; 9],
    readings: Vec<Reading>,
    /// How many of them show a new mark of the bot's.
    replies: usize,
}

impl Guess {
    fn all(layout: Layout) -> [Self; 8] {
        std::array::from_fn(|way| {
            let flip = |bit: usize, place: usize| if way & bit == 0 { place } else { 2 - place };
            let squares = std::array::from_fn(|key| {
                let (row, column) = if way < 4 { (key / 3, key % 3) } else { (key % 3, key / 3) };
                flip(1, row) * 3 + flip(2, column)
            });
            Self { layout, squares, readings: Vec::new(), replies: 0 }
        })
    }

    /// Whether `key` put the person's only mark on its square, or the bot had opened there.
    fn explains(&mut self, key: usize, trial: &Trial) -> bool {
        let only = |square| {
            std::array::from_fn(|at| if at == self.squares[key] { square } else { Square::Empty })
        };
        let reading = self.layout.boards(&trial.after, only(Square::Person)).next();
        let Some(reading) = reading.filter(|reading| reading.count(Square::Person) == 1) else {
            return self.layout.boards(&trial.before, only(Square::Bot)).next().is_some();
        };
        let opening = self.layout.opening(&trial.before, &reading.frame);
        let marks = opening.map_or(0, |opening| opening.count(Square::Bot));
        self.replies += usize::from(reading.count(Square::Bot) > marks);
        self.readings.push(reading);
        true
    }

    /// A guess that is off by some rows misses the bot's marks, or sees a frame that changes.
    fn doubt(&self) -> impl Ord + use<> {
        let frames = BTreeSet::from_iter(self.readings.iter().map(|reading| &reading.frame));
        let marks = self.readings.iter().map(|reading| reading.count(Square::Bot)).sum::<usize>();
        (Reverse(self.replies), frames.len(), Reverse(marks))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const IN_ORDER: [usize; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
    const KEYPAD: [usize; 9] = [6, 7, 8, 3, 4, 5, 0, 1, 2];
    const BARS: &str = " @ | @ | @\n---+---+---\n @ | @ | @\n---+---+---\n @ | @ | @\n";

    /// `picture` with the `marks` in place of its `@`s. A `.` shows what `empty` has for its square.
    fn draw(picture: &str, empty: &str, marks: &str) -> String {
        let squares = marks.chars().zip(empty.chars().cycle());
        let squares = squares.map(|(mark, empty)| if mark == '.' { empty } else { mark });
        squares.fold(picture.to_owned(), |text, mark| text.replacen('@', &mark.to_string(), 1))
    }

    fn squares(marks: &str) -> Squares {
        let square = |mark| [Square::Person, Square::Bot, Square::Empty]["XO.".find(mark).unwrap()];
        Vec::from_iter(marks.chars().map(square)).try_into().unwrap()
    }

    /// The reader for a game whose bot takes the centre, or else the first corner.
    fn learn(order: [usize; 9], show: impl Fn(&str) -> String) -> Option<Reader> {
        let trial = |key: usize| {
            let mut marks = ['.'; 9];
            marks[order[key]] = 'X';
            marks[if order[key] == 4 { 0 } else { 4 }] = 'O';
            let before = show(".........");
            let after = before.clone() + &show(&String::from_iter(marks));
            Ok::<_, ()>(Trial {
                before: vec![Screen::new(&before)],
                after: vec![Screen::new(&after)],
            })
        };
        Reader::learn(trial).unwrap()
    }

    #[test]
    fn boards_are_read_however_they_are_drawn() {
        let tall = "     |     |\n  @  |  @  |  @\n_____|_____|_____\n".repeat(3);
        let pictures = [
            (BARS, " "),
            (BARS, "012345678"),
            (&tall, " "),
            ("@@@\n@@@\n@@@\n", "-"),
            ("Board:\n@ @ @\n@ @ @\n@ @ @\n", " "),
            ("['@', '@', '@']\n['@', '@', '@']\n['@', '@', '@']\n", "_"),
            ("  1 2 3\nA│@│@│@│\nB│@│@│@│\nC│@│@│@│\n", "·"),
            ("@|@|@   1|2|3\n@|@|@   4|5|6\n@|@|@   7|8|9\n", " "),
            ("You are X\n@|@|@\n@|@|@\n@|@|@\nKeys:\n1|2|3\n4|5|6\n7|8|9\nX to move: ", " "),
        ];
        for ((picture, empty), order) in pictures.into_iter().zip([IN_ORDER, KEYPAD].iter().cycle())
        {
            let show = |marks: &str| draw(picture, empty, marks);
            let reader = learn(*order, show).expect(picture);
            assert_eq!(reader.squares, *order, "{picture}");
            let screen = [Screen::new(&(show("X...O...X") + &show("X.O.O...X")))];
            assert_eq!(reader.read(&screen, squares("X...O...X")), Some(squares("X.O.O...X")));
            assert_eq!(reader.read(&screen, squares("XX..O...X")), None, "{picture}");
        }
    }

    #[test]
    fn marks_may_be_small_letters_or_a_zero() {
        for [person, bot] in [["o", "x"], ["X", "0"], ["❌", "⭕"]] {
            let show = |marks: &str| draw(BARS, " ", &marks.replace('X', person).replace('O', bot));
            let reader = learn(IN_ORDER, show).unwrap();
            let screen = [Screen::new(&show("X...O...."))];
            assert_eq!(reader.read(&screen, squares("X........")), Some(squares("X...O....")));
        }
    }

    #[test]
    fn an_opening_is_placed_by_the_frame() {
        let show = |marks: &str| format!("\n\n\n\n{}\n\n\n\n O\n", draw(BARS, " ", marks));
        let reader = learn(IN_ORDER, show).unwrap();
        for marks in [".........", "O........", "...O.....", "........O"] {
            assert_eq!(reader.opening(&[Screen::new(&show(marks))]), squares(marks));
        }
    }

    #[test]
    fn a_legend_or_a_board_with_no_reply_teaches_nothing() {
        assert!(learn(IN_ORDER, |_| draw(BARS, "123456789", ".........") + "X: ").is_none());
        assert!(learn(IN_ORDER, |marks| draw(BARS, " ", &marks.replace('O', "."))).is_none());
        assert!(learn([4; 9], |marks| draw(BARS, " ", marks)).is_none());
    }
}
