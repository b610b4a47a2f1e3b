//! Finds each game in the input, and picks the form that reads it.

use std::io::Read;

use super::board::nested::{self, Nested};
use super::board::{self, ahead};
use super::columns::Columns;
use super::context::Context;
use super::cursor::Cursor;
use super::error::{Flaw, MAX_DEPTH, MAX_PROSE, Result, Spot};
use super::fast_path::FastPath;
use super::lists::{self, List};
use super::prose::{self, Heading, Label};
use super::punctuation::{closes, opens, separates};
use super::scoresheet::{Notation, Refereed, Scoresheet};
use super::setting::Setting;
use super::table::BareGame;
use super::{case, leetcode_348};
use crate::game::{Game, Rules, RulesError, Verdict};

/// Reads games in any form, one at a time, in bounded memory. For a `&str`, give it the bytes.
pub(crate) struct GameReader<'a> {
    cursor: Cursor<'a>,
    setting: Setting,
    /// The rules for moves. A `k` that is too long for them may still suit a board.
    rules: std::result::Result<Rules, RulesError>,
    notation: Notation,
    /// Whether a case that names no board is on 3x3, whatever the setting.
    has_classic_cases: bool,
    sheet: Scoresheet,
    game: Game,
    fast_path: Option<FastPath>,
    /// The list of games that the cursor is in.
    batch: Option<List>,
    context: Context,
    /// The line on which the last game ended.
    last_game: Option<u64>,
    /// Whether the list that the cursor is in was called a board.
    is_called_board: bool,
    /// Whether a board has been read, after which nothing that looks like one is a title.
    has_boards: bool,
    /// The first line of the last board, if it had bars. A board on the very next line is one of a
    /// list written as `XO.|.X.|..O`, even if it could start a drawing.
    last_barred_board: Option<u64>,
}

/// What has been read since the last game.
#[derive(Default)]
struct Preamble {
    table: BareGame,
    columns: Option<Columns>,
    /// The lines of text, labels included.
    prose: usize,
    /// The first title, header or label. If no game follows, the error points here.
    first_text: Option<Spot>,
    /// Whether `Input` has been seen, after which a title is a mistyped game.
    saw_input: bool,
    /// A header that leaves the order of bare pairs in doubt.
    unclear_header: Option<Spot>,
    /// A title that may be the first of the bare pairs under it.
    unclear_title: Option<Spot>,
    /// Whether moves are known to be ahead, with only titles before them.
    moves_follow: bool,
}

/// Where a line has left the search for a game.
enum Step {
    ReadOn,
    /// A label is next, which ends the bare numbers before it.
    EndOfNumbers,
    /// A whole game has been read.
    Game,
}

impl<'a> GameReader<'a> {
    /// A reader of `source`. Moves that name no board of their own are played under `setting`,
    /// which may be [`Rules`].
    pub fn new(source: impl Read + 'a, setting: impl Into<Setting>, notation: Notation) -> Self {
        let setting = setting.into();
        Self {
            cursor: Cursor::new(source),
            setting,
            rules: setting.rules(),
            notation,
            has_classic_cases: false,
            sheet: Scoresheet::new(Rules::CLASSIC, notation),
            game: Game::new(Rules::CLASSIC),
            fast_path: None,
            batch: None,
            context: Context::Heading,
            last_game: None,
            is_called_board: false,
            has_boards: false,
            last_barred_board: None,
        }
    }

    /// Has a case that names no board be on 3x3, as the case loader reads it, whatever the setting.
    #[cfg(feature = "server")]
    pub fn use_classic_cases(&mut self) {
        self.has_classic_cases = true;
    }

    /// The next game, as soon as its end is sure. Input with no game in it is an error, and
    /// nothing can be read after an error.
    pub fn next(&mut self) -> Result<Option<Refereed<'_>>> {
        self.sheet.restart(self.rules.unwrap_or(Rules::CLASSIC), self.notation);
        self.cursor.peek();
        self.cursor.leave_line();
        let found = self.find();
        self.cursor.check()?;
        if !found? {
            return Ok(None);
        }
        self.has_boards |= self.sheet.board.is_some();
        if let (Err(error), None) = (self.rules, &self.sheet.board) {
            let spot = Spot { line: self.sheet.line, column: 1, excerpt: None };
            return Err(spot.error(error.into()));
        }
        Ok(Some(self.sheet.judge(&mut self.game)))
    }

    /// Takes the next games by the fast path, as many as it can without waiting, and gives their
    /// `verdicts` alone. Call it between calls of [`GameReader::next`], which reads what it leaves.
    pub fn skim(&mut self, verdicts: &mut Vec<Verdict>) {
        verdicts.clear();
        if self.context == Context::AfterGame
            && self.batch.is_none()
            && self.notation == Notation::Pairs
            && let Ok(rules) = self.rules
        {
            self.cursor.leave_line();
            let fast_path = self.fast_path.get_or_insert_with(|| FastPath::new(rules));
            let len = fast_path.skim(self.cursor.unread(), verdicts);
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
        self.is_called_board = false;
        let mut preamble = Preamble::default();
        while let Some(byte) = self.cursor.skip_blanks(separates) {
            if preamble.prose > MAX_PROSE {
                return Err(self.cursor.error(Flaw::TooMuchProse));
            } else if self.context.is_in_prose()
                && self.context.skip_prose(&mut self.cursor, self.notation)?
            {
                preamble.prose += 1;
            } else if opens(byte) {
                if preamble.table.has_begun(&self.sheet) {
                    break;
                }
                return match preamble.table.header {
                    Some((spot, _)) => Err(spot.error(Flaw::StrayHeader)),
                    None => self.bracketed(),
                };
            } else {
                match self.line(byte, &mut preamble)? {
                    Step::ReadOn => {}
                    Step::EndOfNumbers => break,
                    Step::Game => return Ok(true),
                }
            }
        }

        if preamble.table.has_begun(&self.sheet) {
            self.context = Context::AfterGame;
            self.last_game = Some(self.sheet.line);
            self.sheet.may_be_several = !preamble.table.is_counted()
                && !preamble.columns.is_some_and(|columns| columns.shows_one_game());
            return preamble.table.finish(&self.sheet).map(|()| true);
        }
        match preamble.first_text {
            Some(spot) => Err(spot.error(if self.last_game.is_some() {
                Flaw::StrayText
            } else {
                Flaw::NoGame
            })),
            None if self.last_game.is_some() => Ok(false),
            None => Err(self.cursor.error(Flaw::NoGame)),
        }
    }

    /// Reads the game that starts at a bracket. What follows the run of brackets shows its form.
    fn bracketed(&mut self) -> Result<bool> {
        let Self { cursor, sheet, .. } = self;
        let mut open = [List::open(cursor, "a game")?; MAX_DEPTH];
        let mut depth = 1;
        let first = loop {
            match cursor.token("a move or a closing bracket")? {
                byte if !opens(byte) => break byte,
                _ if depth == MAX_DEPTH => return Err(cursor.error(Flaw::TooDeep)),
                _ => open[depth] = List::open(cursor, "a list")?,
            }
            depth += 1;
        };
        if self.is_called_board
            || !first.is_ascii_digit()
                && nested::starts_with_mark((0..).map_while(|skipped| cursor.peek_past(skipped)))
        {
            let mut around = &open[..depth];
            let form = Nested { setting: self.setting, is_called_board: self.is_called_board };
            sheet.board = Some(form.read(cursor, &mut around)?);
            let start = open[around.len()].start;
            sheet.line = start.line;
            cursor.at(start, enter_batch(&mut self.batch, around))?;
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
                return Err(cursor.error_at(innermost.start, Flaw::FlatList));
            }
            ([], true) if innermost.closer == b'}' => {
                return Err(cursor.unexpected("a key in quotes"));
            }
            ([], true) => return Err(cursor.unexpected("a move such as [0,0]")),
            (around, false) => (innermost, around),
        };
        cursor.at(innermost.start, enter_batch(&mut self.batch, around))?;

        sheet.line = game.start.line;
        if in_pair {
            lists::pair(cursor, innermost, sheet)?;
            lists::moves(cursor, game.begun(), sheet)?;
        } else if !quoted {
            lists::moves(cursor, game, sheet)?;
            if self.batch.is_some() && sheet.len == 2 {
                return Err(cursor.error_at(game.start, Flaw::PairAsSquares));
            }
            // Only C++ ends a list with a semicolon, or keeps its games in braces.
            if sheet.len == 0
                && game.closer == b'}'
                && self.batch.is_none_or(|batch| batch.closer != b'}')
                && cursor.skip_spaces() != Some(b';')
            {
                return Err(cursor.error_at(game.start, Flaw::EmptyBraces));
            }
        } else if game.closer == b'}' {
            if self.has_classic_cases {
                sheet.rules = Rules::CLASSIC;
            }
            case::read(cursor, game, self.setting, sheet)?;
        } else if self.batch.is_none() {
            leetcode_348::read(cursor, game, sheet)?;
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
    fn line(&mut self, byte: u8, preamble: &mut Preamble) -> Result<Step> {
        let (has_begun, is_row) = (preamble.table.has_begun(&self.sheet), self.is_row(byte));
        if let Some(columns) = &mut preamble.columns
            && columns.holds_line(&mut self.cursor, &self.sheet)
        {
            if !has_begun {
                self.sheet.line = self.cursor.place().line;
            }
            columns.read(&mut self.cursor, &mut self.sheet)?;
        } else if !is_row && let Some((label, len)) = self.sees_label(preamble) {
            if has_begun {
                return Ok(Step::EndOfNumbers);
            }
            self.label(label, len, preamble);
        } else if byte == b'n'
            && !has_begun
            && leetcode_348::starts_with_size(self.cursor.peek_line())
        {
            leetcode_348::read_with_size(&mut self.cursor, &mut self.sheet)?;
            self.end_game();
            return Ok(Step::Game);
        } else if !has_begun && self.sees_board(preamble) {
            return self.board().map(|()| Step::Game);
        } else if is_row {
            self.row(preamble)?;
        } else {
            self.heading(preamble)?;
        }
        Ok(Step::ReadOn)
    }

    fn sees_board(&mut self, preamble: &mut Preamble) -> bool {
        if preamble.moves_follow
            || preamble.table.header.is_some()
            || !ahead::sees_board(&mut self.cursor)
        {
            return false;
        }
        let may_be_title =
            self.context == Context::Heading && !preamble.saw_input && !self.has_boards;
        preamble.moves_follow =
            may_be_title && ahead::moves_follow(&mut self.cursor, self.notation);
        !preamble.moves_follow
    }

    /// Reads the board that starts here, perhaps with its name.
    fn board(&mut self) -> Result<()> {
        let cursor = &mut self.cursor;
        if let Some(len) = board::declaration(cursor.peek_line()) {
            cursor.advance(len);
            if opens(cursor.token("a board")?) {
                self.is_called_board = true;
                return self.bracketed().map(drop);
            }
        }
        if !self.has_boards && self.setting.size.is_none() && ahead::is_nine_by_nine(cursor) {
            return Err(cursor.error(Flaw::NineByNine));
        }
        let (line, has_bars) = (cursor.place().line, cursor.peek_line().contains(&b'|'));
        let is_in_list = self.last_barred_board == Some(line - 1);
        let drawn = if is_in_list { None } else { board::underlined::read(cursor, self.setting)? };
        let board = drawn.map_or_else(|| board::rows::read(cursor, self.setting), Ok)?;
        self.last_barred_board = has_bars.then_some(line);
        (self.sheet.line, self.sheet.board) = (line, Some(board));
        // The cursor may have reached the next game's line, so the board's first line is noted.
        (self.context, self.last_game) = (Context::AfterGame, Some(line));
        Ok(())
    }

    /// Whether the line, which starts with `byte`, is meant as bare numbers.
    fn is_row(&mut self, byte: u8) -> bool {
        (byte.is_ascii_digit() || matches!(byte, b'-' | b'+' | b'.'))
            && (self.context != Context::Heading
                || prose::heading(self.cursor.peek_line()).is_none())
    }

    fn row(&mut self, preamble: &mut Preamble) -> Result<()> {
        let line = self.cursor.place().line;
        if let Some(spot) = preamble.unclear_header.take() {
            return Err(spot.error(Flaw::UnclearHeader));
        }
        if !preamble.table.has_begun(&self.sheet) {
            if self.context == Context::AfterGame && self.last_game == Some(line) {
                return Err(self.cursor.unexpected("the end of the line"));
            }
            self.sheet.line = line;
        }
        preamble.table.row(&mut self.cursor, &mut self.sheet)?;
        let may_start_earlier = self.notation == Notation::Pairs
            && preamble.table.header.is_none()
            && !preamble.table.is_counted();
        if let Some(spot) = preamble.unclear_title.take().filter(|_| may_start_earlier) {
            return Err(spot.error(Flaw::TitleOrMove));
        }
        // A header may still follow a count, but not a move.
        self.context = if self.sheet.len == 0 { Context::Heading } else { Context::AfterGame };
        Ok(())
    }

    /// The label that starts the line and its length, if such a label can stand here.
    fn sees_label(&mut self, preamble: &Preamble) -> Option<(Label, usize)> {
        let follows_game = self.last_game.is_some() || self.sheet.len > 0;
        prose::label(self.cursor.peek_line()).filter(|&(label, _)| match label {
            Label::Output | Label::Explanation if !follows_game => false,
            _ => {
                label == Label::Name || !preamble.saw_input || preamble.table.has_begun(&self.sheet)
            }
        })
    }

    fn label(&mut self, label: Label, len: usize, preamble: &mut Preamble) {
        let spot = self.cursor.spot(self.cursor.place());
        self.cursor.advance(len);
        self.context = Context::after(label, &mut self.cursor);
        preamble.prose += 1;
        preamble.saw_input |= label == Label::Input;
        if self.context == Context::Heading {
            preamble.first_text.get_or_insert(spot);
        }
    }

    /// Reads a title or a header.
    fn heading(&mut self, preamble: &mut Preamble) -> Result<()> {
        let spot = self.cursor.spot(self.cursor.place());
        let line = self.cursor.peek_line();
        match prose::heading(line).filter(|_| self.context == Context::Heading) {
            Some(Heading::Title) if !preamble.saw_input && preamble.table.header.is_none() => {
                if prose::holds_move(line, self.sheet.rules) {
                    preamble.unclear_title.get_or_insert(spot.clone());
                }
            }
            Some(Heading::UnclearHeader) => preamble.unclear_header = Some(spot.clone()),
            Some(Heading::Header(order)) => {
                (preamble.table.header, preamble.unclear_header) =
                    (Some((spot.clone(), order)), None);
            }
            _ if line.utf8_chunks().next().is_some_and(|text| text.valid().is_empty())
                || line.contains(&0) =>
            {
                return Err(spot.error(Flaw::NotText));
            }
            _ => return Err(spot.error(Flaw::StrayText)),
        }
        if self.notation == Notation::Pairs {
            preamble.columns =
                Columns::named(&self.cursor.whole_line(), preamble.table.header.is_some());
        }
        preamble.prose += 1;
        preamble.first_text.get_or_insert(spot);
        self.cursor.skip_line();
        Ok(())
    }
}

/// If a list is open `around` a game, it is a list of games, and becomes the `batch`.
fn enter_batch(batch: &mut Option<List>, around: &[List]) -> std::result::Result<(), Flaw> {
    match (around, &batch) {
        ([], _) => {}
        ([list], None) => *batch = Some(list.begun()),
        _ => return Err(Flaw::NestedGames),
    }
    Ok(())
}
