//! Finds each game in the input, and picks the form that reads it.

use std::io::Read;

use super::cursor::Cursor;
use super::error::{MAX_DEPTH, Problem, Result, Spot};
use super::lists::{self, List, closes, opens};
use super::prose::{self, Heading, Label};
use super::record::{Entry, Notation, Record};
use super::table::{self, Table};
use super::tuned::Tuned;
use super::{case, design};
use crate::game::{Game, Rules, Verdict};

/// The most lines of text above a game. A problem's whole statement has fewer.
const MAX_HEADINGS: usize = 200;

/// Reads games in any form, one at a time, in bounded memory. For a `&str`, give it the bytes.
pub(crate) struct Reader<'a> {
    cursor: Cursor<'a>,
    rules: Rules,
    notation: Notation,
    record: Record,
    game: Game,
    tuned: Tuned,
    /// The list of games that the cursor is in.
    batch: Option<List>,
    context: Context,
    /// The line on which the last game ended.
    last_game: Option<u64>,
}

/// What a line of text would be, here.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    /// A title or a header: a game is due.
    Heading,
    /// A mistake.
    AfterGame,
    /// The answer that a bare `Output` promised.
    Answer,
    /// More of an explanation, whose last text was on `line`, and may have ended with a colon.
    Explanation { line: u64, introduces: bool },
}

/// What has been read since the last game.
#[derive(Default)]
struct Lead {
    table: Table,
    headings: usize,
    /// The first title, which is the fault if no game follows.
    title: Option<Spot>,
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
            tuned: Tuned::new(rules),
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
            let len = self.tuned.skim(self.cursor.unread(), verdicts);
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
        while let Some(byte) = self.cursor.skip_spaces() {
            let in_prose = matches!(self.context, Context::Answer | Context::Explanation { .. });
            if byte == b'\n' {
                self.cursor.step_down();
            } else if table::separates(byte) {
                self.cursor.step();
            } else if in_prose && self.skip_prose()? {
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
        match lead.title {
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
            _ => {
                let found = "lists nested deeper".to_owned();
                let problem = Problem::Expected { wanted: "a game or a list of games", found };
                return Err(cursor.error_at(innermost.start, problem));
            }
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

    /// Reads a label or a heading. It says no, and reads nothing, if that ends a game of bare numbers.
    fn text(&mut self, lead: &mut Lead) -> Result<bool> {
        let (place, begun) = (self.cursor.place(), lead.table.has_begun(&self.record));
        let line = self.cursor.peek_line();
        let label = prose::label(line)
            .filter(|&(label, _)| {
                label == Label::Game || self.last_game.is_some() || self.record.len > 0
            })
            .or_else(|| prose::assignment(line).map(|len| (Label::Game, len)));
        if let Some((label, len)) = label {
            if !begun {
                self.cursor.advance(len);
                self.enter(label);
            }
            return Ok(!begun);
        }

        let heading = prose::heading(line).filter(|_| self.context == Context::Heading);
        if line.contains(&0) || (heading.is_none() && str::from_utf8(line).is_err()) {
            return Err(self.cursor.error(Problem::NotText));
        }
        let spot = self.cursor.spot(place);
        lead.headings += 1;
        match heading {
            None => return Err(spot.error(Problem::StrayText)),
            Some(Heading::Title) => {}
            Some(Heading::UnclearHeader) => lead.unclear = Some(spot.clone()),
            Some(Heading::Header(order)) => {
                (lead.table.header, lead.unclear) = (Some((spot.clone(), order)), None);
            }
        }
        let title = lead.title.get_or_insert(spot);
        if lead.headings > MAX_HEADINGS {
            return Err(title.clone().error(Problem::StrayText));
        }
        self.cursor.skip_line();
        Ok(true)
    }

    /// Takes up what a label announces, from just after it.
    fn enter(&mut self, label: Label) {
        let bare = matches!(self.cursor.skip_spaces(), None | Some(b'\n'));
        self.context = match label {
            Label::Game => Context::Heading,
            Label::Answer => Context::Answer,
            Label::Explanation => {
                let introduces = bare || prose::introduces(self.cursor.peek_line());
                self.cursor.skip_line();
                Context::Explanation { line: self.cursor.place().line, introduces }
            }
        };
    }

    /// Skips the line if it belongs to an answer or an explanation, and says whether it did.
    fn skip_prose(&mut self) -> Result<bool> {
        let here = self.cursor.place().line;
        let text = self.cursor.peek_line();
        if prose::label(text).is_some() {
            return Ok(false);
        }
        self.context = match self.context {
            Context::Explanation { line, introduces } => {
                let (list, apart) = (prose::is_list(text), here > line + 1);
                let data = list || prose::is_numbers(text);
                if list && apart && !introduces {
                    return Ok(false);
                } else if data && (list || apart) && !(introduces && !apart) {
                    return Err(self.cursor.error(Problem::GameOrExplanation));
                }
                let introduces = prose::introduces(text) || (introduces && data);
                Context::Explanation { line: here, introduces }
            }
            _ if prose::holds_game(text) => return Ok(false),
            _ => Context::AfterGame,
        };
        self.cursor.skip_line();
        Ok(true)
    }
}
