//! Finds each game in the input, and picks the form that reads it.

use std::io::Read;

use super::context::Context;
use super::cursor::Cursor;
use super::error::{MAX_DEPTH, MAX_PROSE, Problem, Result, Spot};
use super::lists::{self, List, closes, opens};
use super::prose::{self, Heading, Label};
use super::record::{Entry, Notation, Record};
use super::table::{self, Table};
use super::tuned::Tuned;
use super::{case, design};
use crate::game::{Game, Rules, Verdict};

/// Reads games in any form, one at a time, in bounded memory. For a `&str`, give it the bytes.
pub(crate) struct Reader<'a> {
    cursor: Cursor<'a>,
    rules: Rules,
    notation: Notation,
    record: Record,
    game: Game,
    tuned: Option<Tuned>,
    /// The list of games that the cursor is in.
    batch: Option<List>,
    context: Context,
    /// The line on which the last game ended.
    last_game: Option<u64>,
}

/// What has been read since the last game.
#[derive(Default)]
struct Lead {
    table: Table,
    /// The lines of text, labels included.
    prose: usize,
    /// The first text that promised a game, which is the fault if none follows.
    promise: Option<Spot>,
    /// Whether `Input` has been seen, after which a title is a mistyped game.
    due: bool,
    /// A header that leaves the order of bare pairs in doubt.
    unclear: Option<Spot>,
}

impl<'a> Reader<'a> {
    /// A reader of `source`. A game that names no board of its own is played under `rules`.
    pub fn new(source: impl Read + 'a, rules: Rules, notation: Notation) -> Self {
        Self {
            cursor: Cursor::new(Box::new(source)),
            rules,
            notation,
            record: Record::new(rules, notation),
            game: Game::new(rules),
            tuned: None,
            batch: None,
            context: Context::Heading,
            last_game: None,
        }
    }

    /// The next game, as soon as its end is sure. Input with no game in it is an error, and
    /// nothing can be read after an error.
    pub fn next(&mut self) -> Result<Option<Entry<'_>>> {
        self.record.restart(self.rules, self.notation);
        self.cursor.peek();
        self.cursor.leave_line();
        let found = self.find();
        self.cursor.check()?;
        Ok(found?.then(|| self.record.judge(&mut self.game)))
    }

    /// Takes the next games by the tuned path, as many as it can without waiting, and gives their
    /// `verdicts` alone. Call it between calls of [`Reader::next`], which reads what it leaves.
    pub fn skim(&mut self, verdicts: &mut Vec<Verdict>) {
        verdicts.clear();
        if self.context == Context::AfterGame
            && self.batch.is_none()
            && self.notation == Notation::Pairs
        {
            self.cursor.leave_line();
            let tuned = self.tuned.get_or_insert_with(|| Tuned::new(self.rules));
            let len = tuned.skim(self.cursor.unread(), verdicts);
            self.cursor.leave_lines(len, verdicts.len());
        }
    }

    /// Reads up to the end of the next game, and says whether there was one.
    fn find(&mut self) -> Result<bool> {
        if let Some(batch) = &mut self.batch {
            if batch.has_next(&mut self.cursor)? {
                return self.bracketed();
            }
            self.batch = None;
            self.last_game = Some(self.cursor.place().line);
        }
        let mut lead = Lead::default();
        while let Some(byte) = self.cursor.skip_blanks(table::separates) {
            if lead.prose > MAX_PROSE {
                return Err(self.cursor.error(Problem::TooMuchProse));
            } else if self.context.is_in_prose()
                && self.context.skip_prose(&mut self.cursor, self.notation)?
            {
                lead.prose += 1;
            } else if opens(byte) {
                if lead.table.has_begun(&self.record) {
                    break;
                }
                return match lead.table.header {
                    Some((spot, _)) => Err(spot.error(Problem::StrayHeader)),
                    None => self.bracketed(),
                };
            } else if self.is_row(byte) {
                self.row(&mut lead)?;
            } else if !self.text(&mut lead)? {
                break;
            }
        }

        if lead.table.has_begun(&self.record) {
            self.context = Context::AfterGame;
            self.last_game = Some(self.record.line);
            return lead.table.finish(&self.record).map(|()| true);
        }
        match lead.promise {
            Some(spot) => Err(spot.error(if self.last_game.is_some() {
                Problem::StrayText
            } else {
                Problem::NoGame
            })),
            None if self.last_game.is_some() => Ok(false),
            None => Err(self.cursor.error(Problem::NoGame)),
        }
    }

    /// Reads the game that starts at a bracket. What follows the run of brackets shows its form.
    fn bracketed(&mut self) -> Result<bool> {
        let Self { cursor, record, .. } = self;
        let mut open = [List::open(cursor, "a game")?; MAX_DEPTH];
        let mut depth = 1;
        let first = loop {
            match cursor.token("a move or a closing bracket")? {
                byte if !opens(byte) => break byte,
                _ if depth == MAX_DEPTH => return Err(cursor.error(Problem::TooDeep)),
                _ => open[depth] = List::open(cursor, "a list")?,
            }
            depth += 1;
        };
        let quoted = matches!(first, b'"' | b'\'');
        let in_pair = !quoted && !closes(first) && self.notation == Notation::Pairs;
        let innermost = open[depth - 1];

        // The lists around the innermost are the game, if that is a pair, and then a batch.
        let (game, around) = match (&open[..depth - 1], in_pair) {
            ([around @ .., game], true) => (*game, around),
            ([], true) if first.is_ascii_digit() => {
                return Err(cursor.error_at(innermost.start, Problem::FlatList));
            }
            ([], true) if innermost.closer == b'}' => {
                return Err(cursor.unexpected("a key in quotes"));
            }
            ([], true) => return Err(cursor.unexpected("a move such as [0,0]")),
            (around, false) => (innermost, around),
        };
        match (around, self.batch) {
            ([], _) => {}
            ([batch], None) => self.batch = Some(batch.begun()),
            _ => return Err(cursor.error_at(innermost.start, Problem::NestedGames)),
        }

        record.line = game.start.line;
        if in_pair {
            lists::pair(cursor, innermost, record)?;
            lists::moves(cursor, game.begun(), record)?;
        } else if !quoted {
            lists::moves(cursor, game, record)?;
            if self.batch.is_some() && record.len == 2 {
                return Err(cursor.error_at(game.start, Problem::PairAsSquares));
            }
            // Only C++ ends a list with a semicolon, or keeps its games in braces.
            if record.len == 0
                && game.closer == b'}'
                && self.batch.is_none_or(|batch| batch.closer != b'}')
                && cursor.skip_spaces() != Some(b';')
            {
                return Err(cursor.error_at(game.start, Problem::EmptyBraces));
            }
        } else if game.closer == b'}' {
            case::read(cursor, game, record)?;
        } else if self.batch.is_none() {
            design::read(cursor, game, record)?;
        } else {
            return Err(cursor.unexpected("a number without quotes"));
        }
        self.context = Context::AfterGame;
        self.last_game = Some(cursor.place().line);
        Ok(true)
    }

    /// Whether the line, which starts with `byte`, is meant as bare numbers.
    fn is_row(&mut self, byte: u8) -> bool {
        (byte.is_ascii_digit() || matches!(byte, b'-' | b'+' | b'.'))
            && (self.context != Context::Heading
                || prose::heading(self.cursor.peek_line()).is_none())
    }

    fn row(&mut self, lead: &mut Lead) -> Result<()> {
        let line = self.cursor.place().line;
        if let Some(spot) = lead.unclear.take() {
            return Err(spot.error(Problem::UnclearHeader));
        }
        if !lead.table.has_begun(&self.record) {
            if self.context == Context::AfterGame && self.last_game == Some(line) {
                return Err(self.cursor.unexpected("the end of the line"));
            }
            self.record.line = line;
        }
        lead.table.row(&mut self.cursor, &mut self.record)?;
        // A header may still follow a count, but not a move.
        self.context = if self.record.len == 0 { Context::Heading } else { Context::AfterGame };
        Ok(())
    }

    /// Reads a label or a heading. It says no, and reads nothing, if that ends a bare game.
    fn text(&mut self, lead: &mut Lead) -> Result<bool> {
        let spot = self.cursor.spot(self.cursor.place());
        let line = self.cursor.peek_line();
        let follows_game = self.last_game.is_some() || self.record.len > 0;
        lead.prose += 1;
        match prose::label(line) {
            Some((Label::Output | Label::Explanation, _)) if !follows_game => {}
            Some(_) if lead.table.has_begun(&self.record) => return Ok(false),
            Some((label, len)) if label == Label::Name || !lead.due => {
                self.cursor.advance(len);
                self.context = Context::after(label, &mut self.cursor);
                lead.due |= label == Label::Input;
                if self.context == Context::Heading {
                    lead.promise.get_or_insert(spot);
                }
                return Ok(true);
            }
            _ => {}
        }

        match prose::heading(line).filter(|_| self.context == Context::Heading) {
            Some(Heading::Title) if !lead.due && lead.table.header.is_none() => {}
            Some(Heading::UnclearHeader) => lead.unclear = Some(spot.clone()),
            Some(Heading::Header(order)) => {
                (lead.table.header, lead.unclear) = (Some((spot.clone(), order)), None);
            }
            _ if line.utf8_chunks().next().is_some_and(|text| text.valid().is_empty())
                || line.contains(&0) =>
            {
                return Err(spot.error(Problem::NotText));
            }
            _ => return Err(spot.error(Problem::StrayText)),
        }
        lead.promise.get_or_insert(spot);
        self.cursor.skip_line();
        Ok(true)
    }
}
