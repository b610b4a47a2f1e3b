//! A window that moves over the text, and knows its place in it.

use std::borrow::Cow;
use std::io::{self, Read};

use memchr::{memchr, memrchr};

use super::error::{Flaw, MAX_TEXT, ReadError, Result, Spot};
use super::punctuation::uncommented;
use crate::support::decode::decoder;

/// The window's size. A read of this much stays in the processor's cache.
const WINDOW: usize = 128 << 10;

/// How far the cursor can see back, and along a line.
const SIGHT: usize = 4096;

/// How far the cursor can see over several lines. Two lines of the widest board fit in it.
const REACH: usize = 32 << 10;

/// The most characters that an error shows on either side of its caret.
const EXCERPT: usize = 60;

/// A place in the input. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy)]
pub(super) struct Location {
    offset: u64,
    pub line: u64,
    pub column: u64,
}

impl Location {
    /// The place after `text`, which starts here and is on one line.
    pub fn after(self, text: &str) -> Self {
        let (len, chars) = (text.len() as u64, text.chars().count() as u64);
        Self { offset: self.offset + len, column: self.column + chars, ..self }
    }
}

/// The system copies a file fastest to memory that is aligned as the file is.
#[repr(align(64))]
struct Window([u8; WINDOW]);

/// A failed read, or too much text, looks like the end of the input until [`Cursor::check`].
pub(super) struct Cursor<'a> {
    decoder: Box<dyn Read + 'a>,
    window: Box<Window>,
    /// The unread text is `window[at..end]`.
    at: usize,
    end: usize,
    /// How many bytes have left the window.
    gone: u64,
    line: u64,
    /// The offset that columns count from. It starts where the line does, and moves on by the
    /// extra bytes of each wide character, so that columns count characters.
    column_origin: u64,
    /// Where the text that counts towards [`MAX_TEXT`] starts.
    game_start: Location,
    failure: Option<io::Error>,
}

impl<'a> Cursor<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            decoder: Box::new(decoder(source)),
            window: Box::new(Window([0; WINDOW])),
            at: 0,
            end: 0,
            gone: 0,
            line: 1,
            column_origin: 0,
            game_start: Location { offset: 0, line: 1, column: 1 },
            failure: None,
        }
    }

    pub fn place(&self) -> Location {
        let offset = self.gone + self.at as u64;
        Location { offset, line: self.line, column: offset - self.column_origin + 1 }
    }

    /// The text that has arrived and is not yet read.
    pub fn unread(&self) -> &[u8] {
        &self.window.0[self.at..self.end]
    }

    fn is_over_limit(&self) -> bool {
        self.place().offset - self.game_start.offset > MAX_TEXT
    }

    /// Waits for more text, and says whether any came.
    #[cold]
    fn fill(&mut self) -> bool {
        if self.failure.is_some() || self.is_over_limit() {
            return false;
        }
        if self.end > WINDOW / 2 {
            let old = (self.at - SIGHT) & !(align_of::<Window>() - 1);
            self.window.0.copy_within(old..self.end, 0);
            (self.at, self.end, self.gone) =
                (self.at - old, self.end - old, self.gone + old as u64);
        }
        let len = self.decoder.read(&mut self.window.0[self.end..]).unwrap_or_else(|error| {
            self.failure = Some(error);
            0
        });
        self.end += len;
        len > 0
    }

    /// Reports a failed read, or a game that is over [`MAX_TEXT`]. If there is neither, the next
    /// game's text is counted from here.
    pub fn check(&mut self) -> Result<()> {
        if let Some(error) = self.failure.take() {
            return Err(self.error(Flaw::Io(error)));
        }
        if self.is_over_limit() {
            return Err(self.error_at(self.game_start, Flaw::TooLong));
        }
        self.game_start = self.place();
        Ok(())
    }

    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        (self.at < self.end || self.fill()).then(|| self.window.0[self.at])
    }

    /// The rest of the line, or its next [`SIGHT`] bytes.
    pub fn peek_line(&mut self) -> &[u8] {
        let end = self.line_end(0, SIGHT);
        &self.unread()[..end]
    }

    /// The line that starts `skipped` bytes on, if it ends within [`REACH`]. The lines before it
    /// must have been peeked at.
    pub fn peek_line_past(&mut self, skipped: usize) -> Option<&[u8]> {
        if skipped > self.unread().len() {
            return None;
        }
        let end = self.line_end(skipped, REACH);
        (end < REACH).then(|| &self.unread()[skipped..end])
    }

    /// The distance to the first line end that is at least `len` bytes on, or else `limit`.
    fn line_end(&mut self, mut len: usize, limit: usize) -> usize {
        loop {
            let seen = self.unread().len().min(limit);
            let line_end = memchr(b'\n', &self.unread()[len..seen]);
            len = line_end.map_or(seen, |more| len + more);
            if line_end.is_some() || len == limit || !self.fill() {
                return len;
            }
        }
    }

    /// The line as far as it is in sight, from its start up to any comment.
    pub fn whole_line(&mut self) -> Cow<'_, str> {
        let ahead = self.peek_line().len();
        let text = &self.window.0[self.at.saturating_sub(SIGHT)..self.at + ahead];
        let line = &text[memrchr(b'\n', text).map_or(0, |end| end + 1)..];
        String::from_utf8_lossy(uncommented(line))
    }

    /// Reads up to the end of the line, however far that is.
    pub fn take_line(&mut self) -> Vec<u8> {
        let mut line = Vec::new();
        while let part @ [_, ..] = self.peek_line() {
            let len = part.len();
            line.extend(part);
            self.advance(len);
        }
        line
    }

    /// The byte that is `skipped` bytes on. Those before it must have been peeked at.
    #[inline]
    pub fn peek_past(&mut self, skipped: usize) -> Option<u8> {
        (skipped < self.unread().len() || self.fill()).then(|| self.unread()[skipped])
    }

    /// Whether `text` is next.
    #[inline]
    pub fn sees(&mut self, text: &str) -> bool {
        text.bytes().enumerate().all(|(skipped, byte)| self.peek_past(skipped) == Some(byte))
    }

    /// Steps over an ASCII character that has been peeked at, and is not a line end.
    #[inline]
    pub fn step(&mut self) {
        self.at += 1;
    }

    /// Steps over `len` bytes of this line that have been peeked at.
    pub fn advance(&mut self, len: usize) {
        let inner = self.unread()[..len].iter().filter(|&&byte| byte & 0xc0 == 0x80).count();
        self.column_origin += inner as u64;
        self.at += len;
    }

    /// Steps over `len` bytes that have been peeked at. They hold `lines` line ends, and end in one.
    #[inline]
    pub fn step_down(&mut self, len: usize, lines: usize) {
        self.at += len;
        self.line += lines as u64;
        self.column_origin = self.gone + self.at as u64;
    }

    /// Steps over the line end just after a game, if it has arrived.
    pub fn leave_line(&mut self) {
        if self.place().column > 1 && self.unread().starts_with(b"\n") {
            self.leave_lines(1, 1);
        }
    }

    /// Like [`Self::step_down`], for finished games: their text does not count towards the next.
    pub fn leave_lines(&mut self, len: usize, lines: usize) {
        if lines > 0 {
            self.step_down(len, lines);
            self.game_start = self.place();
        }
    }

    /// Goes to the end of the line.
    pub fn skip_line(&mut self) {
        while self.peek().is_some_and(|byte| byte != b'\n') {
            self.advance(self.unread().iter().take_while(|&&byte| byte != b'\n').count());
        }
    }

    pub fn error(&mut self, flaw: Flaw) -> ReadError {
        self.error_at(self.place(), flaw)
    }

    /// `result`, with any flaw put at `place`.
    pub fn at<T>(&mut self, place: Location, result: std::result::Result<T, Flaw>) -> Result<T> {
        result.map_err(|flaw| self.error_at(place, flaw))
    }

    #[cold]
    pub fn error_at(&mut self, place: Location, flaw: Flaw) -> ReadError {
        self.spot(place).error(flaw)
    }

    /// `place` with the text around it, if that is still in sight.
    pub fn spot(&mut self, place: Location) -> Spot {
        let back = self.place().offset - place.offset;
        let excerpt = (back < SIGHT as u64 / 2).then(|| {
            let ahead = self.peek_line().len();
            let at = self.at - back as usize;
            let before = &self.window.0[at.saturating_sub(SIGHT / 2)..at];
            let before = &before[memrchr(b'\n', before).map_or(0, |end| end + 1)..];
            let after = &self.window.0[at..self.at + ahead];
            let after = &after[..memchr(b'\n', after).unwrap_or(after.len())];
            let before = shortened(String::from_utf8_lossy(before).chars().rev());
            [before.chars().rev().collect(), shortened(String::from_utf8_lossy(after).chars())]
        });
        Spot {
            line: place.line,
            column: place.column,
            excerpt: excerpt.filter(|sides| *sides != [""; 2]),
        }
    }
}

fn shortened(mut chars: impl Iterator<Item = char>) -> String {
    let text: String = chars.by_ref().take(EXCERPT).collect();
    if chars.next().is_some() { text + "..." } else { text }
}
