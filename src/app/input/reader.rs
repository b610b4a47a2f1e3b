//! Finds each game in the input, and picks the form that reads it.

use std::io::Read;

use super::board::nested::{self, Nested};
use super::board::{self, ahead};
use super::columns::Columns;
use super::context::Context;
use super::cursor::Cursor;
use super::error::{MAX_DEPTH, MAX_PROSE, Problem, Result, Spot};
use super::lists::{self, List};
use super::prose::{self, Heading, Label};
use super::punctuation::{closes, opens, separates};
use super::record::{Notation, Record, Refereed};
use super::setting::Setting;
use super::table::BareGame;
use super::tuned::Tuned;
use super::{case, design};
use crate::game::{Game, Rules, RulesError, Verdict};

/// Reads games in any form, one at a time, in bounded memory. For a `&str`, give it the bytes.
pub(crate) struct Reader<'a> {
    cursor: Cursor<'a>,
    setting: Setting,
    /// The rules for moves. A `k` that is too long for them may still suit a board.
    rules: std::result::Result<Rules, RulesError>,
    notation: Notation,
    record: Record,
    game: Game,
    tuned: Option<Tuned>,
    /// The list of games that the cursor is in.
    batch: Option<List>,
    context: Context,
    /// The line on which the last game ended.
    last_game: Option<u64>,
    /// Whether the list that the cursor is in was called a board.
    named: bool,
    /// Whether a board has been read, after which nothing that looks like one is a title.
    has_boards: bool,
}

/// What has been read since the last game.
#[derive(Default)]
struct Lead {
    table: BareGame,
    columns: Option<Columns>,
    /// The lines of text, labels included.
    prose: usize,
    /// The first text that promised a game, which is the fault if none follows.
    promise: Option<Spot>,
    /// Whether `Input` has been seen, after which a title is a mistyped game.
    due: bool,
    /// A header that leaves the order of bare pairs in doubt.
    unclear: Option<Spot>,
    /// Whether moves are known to be ahead, with only titles before them.
    titled: bool,
}

/// Where a line has left the search for a game.
enum Step {
    ReadOn,
    /// A label is next, which ends the bare numbers before it.
    EndOfNumbers,
    /// A whole game has been read.
    Game,
}

impl<'a> Reader<'a> {
    /// A reader of `source`. Moves that name no board of their own are played under `setting`,
    /// which may be [`Rules`].
    pub fn new(source: impl Read + 'a, setting: impl Into<Setting>, notation: Notation) -> Self {
        let setting = setting.into();
        Self {
            cursor: Cursor::new(source),
            setting,
            rules: setting.rules(),
            notation,
            record: Record::new(Rules::CLASSIC, notation),
            game: Game::new(Rules::CLASSIC),
            tuned: None,
            batch: None,
            context: Context::Heading,
            last_game: None,
            named: false,
            has_boards: false,
        }
    }

    /// The next game, as soon as its end is sure. Input with no game in it is an error, and
    /// nothing can be read after an error.
    pub fn next(&mut self) -> Result<Option<Refereed<'_>>> {
        self.record.restart(self.rules.unwrap_or(Rules::CLASSIC), self.notation);
        self.cursor.peek();
        self.cursor.leave_line();
        let found = self.find();
        self.cursor.check()?;
        if !found? {
            return Ok(None);
        }
        self.has_boards |= self.record.board.is_some();
        if let (Err(error), None) = (self.rules, &self.record.board) {
            let spot = Spot { line: self.record.line, column: 1, excerpt: None };
            return Err(spot.error(error.into()));
        }
        Ok(Some(self.record.judge(&mut self.game)))
    }

    /// Takes the next games by the tuned path, as many as it can without waiting, and gives their
    /// `verdicts` alone. Call it between calls of [`Reader::next`], which reads what it leaves.
    pub fn skim(&mut self, verdicts: &mut Vec<Verdict>) {
        verdicts.clear();
        if self.context == Context::AfterGame
            && self.batch.is_none()
            && self.notation == Notation::Pairs
            && let Ok(rules) = self.rules
        {
            self.cursor.leave_line();
            let tuned = self.tuned.get_or_insert_with(|| Tuned::new(rules));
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
        self.named = false;
        let mut lead = Lead::default();
        while let Some(byte) = self.cursor.skip_blanks(separates) {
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
            } else {
                match self.line(byte, &mut lead)? {
                    Step::ReadOn => {}
                    Step::EndOfNumbers => break,
                    Step::Game => return Ok(true),
                }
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
        if self.named
            || !first.is_ascii_digit()
                && nested::starts_with_mark((0..).map_while(|skipped| cursor.peek_past(skipped)))
        {
            let mut around = &open[..depth];
            let form = Nested { setting: self.setting, named: self.named };
            record.board = Some(form.read(cursor, &mut around)?);
            let start = open[around.len()].start;
            record.line = start.line;
            cursor.at(start, enter(&mut self.batch, around))?;
            self.end_game();
            return Ok(true);
        }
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
        cursor.at(innermost.start, enter(&mut self.batch, around))?;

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
            case::read(cursor, game, self.setting, record)?;
        } else if self.batch.is_none() {
            design::read(cursor, game, record)?;
        } else {
            return Err(cursor.unexpected("a number without quotes"));
        }
        self.end_game();
        Ok(true)
    }

    fn end_game(&mut self) {
        self.context = Context::AfterGame;
        self.last_game = Some(self.cursor.place().line);
    }

    /// Reads from a line that starts with `byte`, which is no bracket.
    fn line(&mut self, byte: u8, lead: &mut Lead) -> Result<Step> {
        let (has_begun, is_row) = (lead.table.has_begun(&self.record), self.is_row(byte));
        if let Some(columns) = &mut lead.columns
            && columns.claim(&mut self.cursor, &self.record)
        {
            if !has_begun {
                self.record.line = self.cursor.place().line;
            }
            columns.read(&mut self.cursor, &mut self.record)?;
        } else if !is_row && let Some((label, len)) = self.sees_label(lead) {
            if has_begun {
                return Ok(Step::EndOfNumbers);
            }
            self.label(label, len, lead);
        } else if byte == b'n' && !has_begun && design::is_sized(self.cursor.peek_line()) {
            design::read_sized(&mut self.cursor, &mut self.record)?;
            self.end_game();
            return Ok(Step::Game);
        } else if !has_begun && self.sees_board(lead) {
            return self.board().map(|()| Step::Game);
        } else if is_row {
            self.row(lead)?;
        } else {
            self.heading(lead)?;
        }
        Ok(Step::ReadOn)
    }

    fn sees_board(&mut self, lead: &mut Lead) -> bool {
        if lead.titled || lead.table.header.is_some() || !ahead::sees_board(&mut self.cursor) {
            return false;
        }
        let may_be_title = self.context == Context::Heading && !lead.due && !self.has_boards;
        lead.titled = may_be_title && ahead::moves_follow(&mut self.cursor, self.notation);
        !lead.titled
    }

    /// Reads the board that starts here, perhaps with its name.
    fn board(&mut self) -> Result<()> {
        let cursor = &mut self.cursor;
        if let Some(len) = board::declaration(cursor.peek_line()) {
            cursor.advance(len);
            if opens(cursor.token("a board")?) {
                self.named = true;
                return self.bracketed().map(drop);
            }
        }
        if !self.has_boards && self.setting.size.is_none() && ahead::is_nine_by_nine(cursor) {
            return Err(cursor.error(Problem::NineByNine));
        }
        self.record.line = cursor.place().line;
        self.record.board = Some(board::rows::read(cursor, self.setting)?);
        // The cursor may be at the next game already, so its line is not the board's.
        (self.context, self.last_game) = (Context::AfterGame, Some(self.record.line));
        Ok(())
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

    /// The label that starts the line and its length, if such a label can stand here.
    fn sees_label(&mut self, lead: &Lead) -> Option<(Label, usize)> {
        let follows_game = self.last_game.is_some() || self.record.len > 0;
        prose::label(self.cursor.peek_line()).filter(|&(label, _)| match label {
            Label::Output | Label::Explanation if !follows_game => false,
            _ => label == Label::Name || !lead.due || lead.table.has_begun(&self.record),
        })
    }

    fn label(&mut self, label: Label, len: usize, lead: &mut Lead) {
        let spot = self.cursor.spot(self.cursor.place());
        self.cursor.advance(len);
        self.context = Context::after(label, &mut self.cursor);
        lead.prose += 1;
        lead.due |= label == Label::Input;
        if self.context == Context::Heading {
            lead.promise.get_or_insert(spot);
        }
    }

    /// Reads a title or a header.
    fn heading(&mut self, lead: &mut Lead) -> Result<()> {
        let spot = self.cursor.spot(self.cursor.place());
        let line = self.cursor.peek_line();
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
        if self.notation == Notation::Pairs {
            lead.columns = Columns::named(&self.cursor.whole_line(), lead.table.header.is_some());
        }
        lead.prose += 1;
        lead.promise.get_or_insert(spot);
        self.cursor.skip_line();
        Ok(())
    }
}

/// Takes the list that is open `around` a game, if one is, as the `batch`.
fn enter(batch: &mut Option<List>, around: &[List]) -> std::result::Result<(), Problem> {
    match (around, &batch) {
        ([], _) => {}
        ([list], None) => *batch = Some(list.begun()),
        _ => return Err(Problem::NestedGames),
    }
    Ok(())
}
