//! What a terminal's window would show.

use std::num::NonZero;

pub(super) const ROWS: NonZero<u16> = NonZero::new(60).unwrap();
pub(super) const COLUMNS: NonZero<u16> = NonZero::new(120).unwrap();
/// How many cleared screens are kept.
const MOST_CLEARED: usize = 8;
const ESCAPE: u8 = 0x1b;
/// The codes that clear a screen, or leave the one that a full-screen program draws on.
const CLEARS: [&[u8]; 5] = [b"\x1b[2J", b"\x1b[J", b"\x1b[0J", b"\x1bc", b"\x1b[?1049l"];
/// The code that asks where the cursor is. C#'s console waits for the answer.
const CURSOR_QUERY: &[u8] = b"\x1b[6n";

/// The codes that switch to the line-drawing set, and back.
const LINES_ON: &[u8] = b"\x1b(0";
const LINES_OFF: &[u8] = b"\x1b(B";
/// What that set draws for the bytes from `` ` `` to `~`.
const LINE_DRAWING: &str = "◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·";

pub(super) struct Emulator {
    parser: vt100::Parser,
    /// What it has shown and then cleared away.
    cleared: Vec<String>,
    is_drawing_lines: bool,
}

impl Emulator {
    pub fn new() -> Self {
        Self {
            parser: vt100::Parser::new(ROWS, COLUMNS, 0),
            cleared: Vec::new(),
            is_drawing_lines: false,
        }
    }

    pub fn print(&mut self, bytes: &[u8]) {
        for piece in bytes.chunk_by(|_, &next| next != ESCAPE) {
            if CLEARS.iter().any(|clear| piece.starts_with(clear)) {
                self.cleared.push(self.text());
                self.cleared.drain(..self.cleared.len().saturating_sub(MOST_CLEARED));
            }
            if piece.starts_with(LINES_ON) || piece.starts_with(LINES_OFF) {
                self.is_drawing_lines = piece.starts_with(LINES_ON);
            }
            match self.is_drawing_lines {
                true => self.parser.process(&with_lines(piece)),
                false => self.parser.process(piece),
            }
        }
    }

    /// What a terminal would type by itself, now that it has printed `bytes`.
    pub fn answer_to(&self, bytes: &[u8]) -> Option<String> {
        let (row, column) = self.parser.screen().cursor_position();
        bytes.ends_with(CURSOR_QUERY).then(|| format!("\x1b[{};{}R", row + 1, column + 1))
    }

    /// The screens that were cleared, and last the one that it shows now.
    pub fn screens(&self) -> Vec<String> {
        [&self.cleared[..], &[self.text()]].concat()
    }

    pub fn forget_cleared(&mut self) {
        self.cleared.clear();
    }

    /// The line that the cursor is on, up to the cursor.
    pub fn before_cursor(&self) -> String {
        let (row, column) = self.parser.screen().cursor_position();
        self.parser.screen().contents_between(row, 0, row, column)
    }

    pub fn snapshot(&self) -> vt100::Screen {
        self.parser.screen().clone()
    }

    pub fn go_back_to(&mut self, snapshot: &vt100::Screen) {
        self.parser.screen_mut().clone_from(snapshot);
    }

    fn text(&self) -> String {
        Vec::from_iter(self.parser.screen().rows(0, COLUMNS.get())).join("\n").trim_end().into()
    }
}

/// `piece`, with the text after its escape code turned into what the line-drawing set shows.
fn with_lines(piece: &[u8]) -> Vec<u8> {
    let code_length = match piece {
        [ESCAPE, b'[', rest @ ..] => 3 + rest.iter().take_while(|&&byte| byte < b'@').count(),
        [ESCAPE, b'(', ..] => 3,
        [ESCAPE, ..] => 2,
        _ => 0,
    };
    let (code, text) = piece.split_at(code_length.min(piece.len()));
    let drawn =
        |letter: char| LINE_DRAWING.chars().nth((letter as usize).wrapping_sub('`' as usize));
    let text =
        String::from_iter(String::from_utf8_lossy(text).chars().map(|it| drawn(it).unwrap_or(it)));
    [code, text.as_bytes()].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_told_where_the_cursor_is() {
        let mut emulator = Emulator::new();
        emulator.print(b"\r\nMove");
        assert_eq!(emulator.answer_to(b"Move\x1b[6n").unwrap(), "\x1b[2;5R");
        assert_eq!(emulator.answer_to(b"Move"), None);
    }

    #[test]
    fn letters_of_the_line_drawing_set_are_lines() {
        let mut emulator = Emulator::new();
        emulator.print(b"\x1b(0lq\x1b[1mqk\r\nx\x1b(Bx\x1b(0 x\x1b(B");
        assert_eq!(emulator.screens(), ["┌──┐\n│x │"]);
    }

    #[test]
    fn a_screen_that_is_cleared_is_kept_without_its_colours() {
        let mut emulator = Emulator::new();
        emulator.print(b"\x1b[1mX\x1b[0m wins\r\n\x1b[2J\x1b[HAgain? ");
        assert_eq!(emulator.screens(), ["X wins", "Again?"]);
        emulator.forget_cleared();
        assert_eq!(emulator.screens(), ["Again?"]);
    }
}
