//! A table with more columns than a move has numbers, such as `move,row,col`, read by its header.

use super::cursor::Cursor;
use super::error::{Flaw, Result};
use super::prose;
use super::scoresheet::{Number, Scoresheet};

pub(super) struct Columns {
    separator: char,
    names: Vec<String>,
    /// Which of the columns hold the row and the column of a move.
    pair: [usize; 2],
    /// The cells of the last move read.
    above: Option<Vec<String>>,
}

impl Columns {
    /// The columns that `header` names, if it has a row, a column and something more.
    /// Titles have spaces too, so spaces separate columns only if the header is all `known_words`.
    pub fn named(header: &str, known_words: bool) -> Option<Self> {
        let separator = header.chars().find(|c| matches!(c, ',' | ';' | '\t'));
        let separator = separator.or(known_words.then_some(' '))?;
        header.trim_end_matches(separator).matches(separator).nth(1)?;
        let names = cells(&header.to_lowercase(), separator);
        let [row, col] = [&prose::ROW_NAMES[..], &prose::COLUMN_NAMES].map(|known| {
            let is_known = |&at: &usize| matches!(prose::column_names(&names[at])[..], [name] if known.contains(&name));
            let mut found = (0..names.len()).filter(is_known);
            found.next().filter(|_| found.next().is_none())
        });
        let pair = [row?, col?];
        (names.len() > 2).then_some(Self { separator, names, pair, above: None })
    }

    /// Whether the cursor's line is one of the table's. Bare pairs may stand under such a header
    /// too, so the first line decides for all.
    pub fn holds_line(&self, cursor: &mut Cursor, sheet: &Scoresheet) -> bool {
        let is_labelled = prose::label(cursor.peek_line()).is_some();
        if is_labelled || sheet.len > 0 {
            return !is_labelled && self.above.is_some();
        }
        let line = cursor.whole_line();
        let cells = cells(&line, self.separator);
        let is_number = |at: usize| cells.get(at).is_some_and(|cell| cell.parse::<i64>().is_ok());
        // An empty cell at the end of the line still counts.
        let len = match self.separator {
            ' ' => cells.len(),
            separator => line.matches(separator).count() + 1,
        };
        len > self.pair[0].max(self.pair[1]).max(2)
            && cells.len() <= self.names.len()
            && self.pair.into_iter().any(is_number)
    }

    /// Whether a column numbers the moves or names the game, and so shows that there is one game.
    pub fn shows_one_game(&self) -> bool {
        self.above.is_some()
            && self.names.iter().any(|name| matches!(first_word(name), "move" | "ply" | "game"))
    }

    /// Reads the move on the cursor's line.
    pub fn read(&mut self, cursor: &mut Cursor, sheet: &mut Scoresheet) -> Result<()> {
        let cells = cells(&cursor.whole_line(), self.separator);
        let [row, col] = self.numbers(&cells).map_err(|flaw| cursor.error(Flaw::Columns(flaw)))?;
        sheet.push_pair(cursor.place().line, row, col);
        self.above = Some(cells);
        cursor.skip_line();
        Ok(())
    }

    fn numbers(&self, cells: &[String]) -> std::result::Result<[Number; 2], String> {
        if cells.len() > self.names.len() {
            return Err("this line has more cells than the header".into());
        }
        for (at, (name, cell)) in self.names.iter().zip(cells).enumerate() {
            let above = self.above.as_ref().and_then(|above| above.get(at));
            if !can_follow(name, above.map(String::as_str), cell) {
                return Err(format!("the {name} `{cell}` is out of order"));
            }
        }
        let [row, col] = self.pair.map(|at| {
            let cell = cells.get(at).map_or("", String::as_str);
            let number = cell.parse::<i64>();
            number
                .map(|number| Number { negative: number < 0, size: number.unsigned_abs() })
                .map_err(|_| format!("the {} `{cell}` is not a whole number", self.names[at]))
        });
        Ok([row?, col?])
    }
}

/// Whether `cell`, in the column of that `name`, fits one game whose moves are listed in order.
fn can_follow(name: &str, above: Option<&str>, cell: &str) -> bool {
    let number = |cell: &str| cell.parse::<i32>().ok().map(i64::from);
    match (first_word(name), above) {
        ("move" | "ply", Some(above)) => {
            number(above).zip(number(cell)).is_none_or(|(above, cell)| cell == above + 1)
        }
        ("player" | "mark", None) => !["O", "o", "B", "b", "2"].contains(&cell),
        ("player" | "mark", Some(above)) => cell.is_empty() || cell != above,
        ("game", Some(above)) => cell.is_empty() || cell == above,
        _ => true,
    }
}

fn first_word(name: &str) -> &str {
    name.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
}

/// The cells of `line`, without their quotes, up to the last that holds anything.
fn cells(line: &str, separator: char) -> Vec<String> {
    let mut quoted = false;
    let parts = line.split(|c: char| {
        quoted ^= c == '"';
        !quoted && (c == separator || separator == ' ' && c.is_whitespace())
    });
    let cells = parts.map(|cell| cell.trim().trim_matches('"').trim().to_owned());
    let mut cells = Vec::from_iter(cells.filter(|cell| separator != ' ' || !cell.is_empty()));
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}
