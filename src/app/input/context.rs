//! Where the reader is among the parts of an example, and so what a line there would be.

use super::cursor::Cursor;
use super::error::{Flaw, Result};
use super::prose::{self, Ending, Heading, Label};
use super::scoresheet::Notation;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    /// A game is due, so text is a title or a header.
    Heading,
    /// Text with no label is a mistake.
    AfterGame,
    /// The next line is the answer that a bare `Output` promised.
    Answer,
    /// Text is more of an explanation, which last had some on `line`.
    Explanation { line: u64, ending: Ending },
}

impl Context {
    /// Takes up what `label` announces, from just after it.
    pub fn after(label: Label, cursor: &mut Cursor) -> Self {
        let bare = matches!(cursor.skip_spaces(), None | Some(b'\n'));
        let context = match label {
            Label::Example | Label::Input | Label::Name => return Self::Heading,
            Label::Output if bare => Self::Answer,
            Label::Output => Self::AfterGame,
            Label::Explanation => {
                let ending = if bare { Ending::Colon } else { prose::ending(cursor.peek_line()) };
                Self::Explanation { line: cursor.place().line, ending }
            }
        };
        skip_text(cursor);
        context
    }

    pub fn is_in_prose(self) -> bool {
        matches!(self, Self::Answer | Self::Explanation { .. })
    }

    /// Skips the line if it belongs to an answer or an explanation, and says whether it did.
    pub fn skip_prose(&mut self, cursor: &mut Cursor, notation: Notation) -> Result<bool> {
        let here = cursor.place().line;
        let text = cursor.peek_line();
        let value = match prose::label(text) {
            Some((Label::Name, len)) => &text[len..],
            Some(_) => return Ok(false),
            None => text,
        };
        let list =
            prose::is_list(value) || notation == Notation::Squares && prose::is_flat_list(value);
        let is_header = || matches!(prose::heading(text), Some(Heading::Header(_)));
        *self = match *self {
            Self::Explanation { line, ending } => {
                let apart = here > line + 1;
                let ending = match ending {
                    _ if is_header() => return Err(cursor.error(Flaw::GameOrExplanation)),
                    _ if !list && !prose::is_numbers(value) => prose::ending(text),
                    Ending::Colon | Ending::Quote if !apart => Ending::Quote,
                    Ending::Stop | Ending::Open if !apart && !list => Ending::Open,
                    // A list after the end of a sentence or a paragraph is the next game.
                    Ending::Stop if list => return Ok(false),
                    Ending::Open | Ending::Quote if apart && list => return Ok(false),
                    _ => return Err(cursor.error(Flaw::GameOrExplanation)),
                };
                Self::Explanation { line: here, ending }
            }
            _ if list => return Ok(false),
            _ => Self::AfterGame,
        };
        skip_text(cursor);
        Ok(true)
    }
}

/// Skips the rest of a line of prose, or as much of it as comes before the example's next part.
fn skip_text(cursor: &mut Cursor) {
    match prose::next_part(cursor.peek_line()) {
        Some(len) => cursor.advance(len),
        None => cursor.skip_line(),
    }
}
