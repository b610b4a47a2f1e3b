//! The pieces that every form is made of: spaces, comments, numbers and strings.

use super::cursor::Cursor;
use super::error::{Flaw, ReadError, Result};
use super::scoresheet::Number;

/// Spaces beyond ASCII: no-break ones of three widths, thin, ideographic, and two of no width.
const WIDE_SPACES: [&str; 7] =
    ["\u{a0}", "\u{202f}", "\u{2007}", "\u{2009}", "\u{3000}", "\u{200b}", "\u{feff}"];

/// What a spreadsheet writes in a cell that it cannot compute. These are not comments.
const CELL_ERRORS: [&str; 8] =
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];

impl Cursor<'_> {
    /// Skips spaces and a comment, and peeks at what follows them on this line.
    #[inline]
    pub fn skip_spaces(&mut self) -> Option<u8> {
        loop {
            match self.peek()? {
                b' ' | b'\t' => self.step(),
                b'#' | b'/' | b'`' | 0x80.. if self.skip_rare_space() => {}
                byte => return Some(byte),
            }
        }
    }

    #[cold]
    fn skip_rare_space(&mut self) -> bool {
        let capital = self.peek_past(1).is_some_and(|byte| byte.is_ascii_uppercase());
        if capital && CELL_ERRORS.iter().any(|error| self.sees(error)) {
            return false;
        }
        if self.sees("#") || self.sees("//") || self.sees("```") {
            self.skip_line();
            return true;
        }
        let space = WIDE_SPACES.into_iter().find(|space| self.sees(space));
        space.inspect(|space| self.advance(space.len())).is_some()
    }

    /// Skips spaces, comments and line ends, and peeks at what follows. At the end of the input
    /// that is an error, which says what was `wanted`.
    #[inline]
    pub fn token(&mut self, wanted: &'static str) -> Result<u8> {
        match self.peek() {
            Some(byte @ (b'0'..=b'~' | b',' | b'"' | b'(' | b')')) => Ok(byte),
            _ => self.distant_token(wanted),
        }
    }

    fn distant_token(&mut self, wanted: &'static str) -> Result<u8> {
        let start = self.place();
        self.skip_blanks(|_| false).ok_or_else(|| self.error_at(start, Flaw::CutShort(wanted)))
    }

    /// Skips spaces, comments, line ends and the ASCII that is `also` blank, and peeks at what follows.
    #[inline]
    pub fn skip_blanks(&mut self, also: impl Fn(u8) -> bool) -> Option<u8> {
        loop {
            match self.skip_spaces()? {
                b'\n' => self.step_down(1, 1),
                byte if also(byte) => self.step(),
                byte => return Some(byte),
            }
        }
    }

    /// Steps over the next token, which must be `byte`.
    #[inline]
    pub fn expect(&mut self, byte: u8, wanted: &'static str) -> Result<()> {
        if self.token(wanted)? != byte {
            return Err(self.unexpected(wanted));
        }
        self.step();
        Ok(())
    }

    /// Reads a whole number of any size.
    #[inline(always)]
    pub fn number(&mut self) -> Result<Number> {
        let first = self.token("a number")?;
        let start = self.place();
        if matches!(first, b'-' | b'+') {
            self.step();
        }
        let mut size = None;
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            size = Some(
                size.unwrap_or(0_u64).saturating_mul(10).saturating_add((digit - b'0').into()),
            );
            self.step();
        }
        match (size, self.peek()) {
            (Some(_), Some(b'.' | b'e' | b'E' | b'/')) | (None, Some(b'.')) if !self.sees("//") => {
                Err(self.error_at(start, Flaw::Fraction))
            }
            (Some(size), _) => Ok(Number { negative: first == b'-', size }),
            (None, _) => Err(self.unexpected("a number")),
        }
    }

    /// Reads a string in double quotes, as JSON does, or in single ones.
    pub fn string(&mut self, wanted: &'static str) -> Result<String> {
        let quote @ (b'"' | b'\'') = self.token(wanted)? else {
            return Err(self.unexpected(wanted));
        };
        let (start, mut json, mut escaped) = (self.place(), Vec::with_capacity(16), false);
        json.push(b'"');
        self.step();
        loop {
            let Some(byte) = self.peek().filter(|&byte| byte != b'\n') else {
                return Err(self.unexpected("a closing quote"));
            };
            self.advance(1);
            if byte == quote && !escaped {
                break;
            }
            escaped = byte == b'\\' && !escaped;
            json.push(byte);
        }
        json.push(b'"');
        serde_json::from_slice(&json).map_err(|_| {
            self.error_at(
                start,
                if str::from_utf8(&json).is_ok() { Flaw::BadString } else { Flaw::NotText },
            )
        })
    }

    /// The error for finding what is next, when something else was `wanted`.
    #[cold]
    pub fn unexpected(&mut self, wanted: &'static str) -> ReadError {
        let flaw =
            match self.peek_line().utf8_chunks().next().map(|text| text.valid().chars().next()) {
                None => Flaw::Expected { wanted, found: "the end of the line".to_owned() },
                Some(None | Some('\0')) => Flaw::NotText,
                Some(Some(c)) => Flaw::Expected { wanted, found: format!("`{c}`") },
            };
        self.error(flaw)
    }
}
