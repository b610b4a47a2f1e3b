//! Bytes to UTF-8, with no byte-order mark, and with `\n` at the end of every line.

use std::io::{self, Read};

use memchr::memchr;

/// Stands for broken UTF-16. No UTF-8 holds it, so the fault is found later, in its place.
const BROKEN: u8 = 0xff;

/// Bytes that are not text.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is neither UTF-8 nor UTF-16 text, at line {line} column {column}")]
pub(crate) struct NotText {
    line: usize,
    column: usize,
}

/// A whole file as text: UTF-8, or UTF-16 with a byte-order mark. Every line ends in `\n`.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let (mut decoder, mut text, mut chunk) = (Decoder::new(bytes), Vec::new(), [0; 4096]);
    while let len @ 1.. = decoder.read(&mut chunk).expect("memory can be read") {
        text.extend(&chunk[..len]);
    }
    String::from_utf8(text).map_err(|error| {
        let sound = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        let column = sound.chars().rev().take_while(|&c| c != '\n').count() + 1;
        NotText { line: sound.split('\n').count(), column }
    })
}

#[derive(Clone, Copy)]
enum Encoding {
    Unknown,
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

/// Decodes a stream, and never waits for more of it than the next character needs.
pub(super) struct Decoder<R> {
    source: R,
    encoding: Encoding,
    /// Bytes that wait for the rest of their character.
    held: Vec<u8>,
    after_cr: bool,
    ended: bool,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            encoding: Encoding::Unknown,
            held: Vec::new(),
            after_cr: false,
            ended: false,
        }
    }

    /// Like [`Read::read`], for an `out` of 16 bytes or more.
    pub fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while !self.ended {
            // Text may grow by half as it is decoded.
            let room = if let Encoding::Utf8 = self.encoding { out.len() } else { out.len() / 2 };
            let mut len = match self.source.read(&mut out[..room]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result?,
            };
            self.ended = len == 0;
            if !matches!(self.encoding, Encoding::Utf8) {
                self.held.extend(&out[..len]);
                len = self.release(out);
            }
            if let len @ 1.. = self.unify_line_ends(&mut out[..len]) {
                return Ok(len);
            }
        }
        Ok(0)
    }

    /// Moves the whole characters that are held to `out`, and returns their length there.
    fn release(&mut self, out: &mut [u8]) -> usize {
        let (used, len) = match (self.encoding, &self.held[..]) {
            (Encoding::Unknown, [0xff] | [0xfe] | [0xef] | [0xef, 0xbb]) if !self.ended => (0, 0),
            (Encoding::Unknown, start) => {
                let mark;
                (self.encoding, mark) = match start {
                    [0xff, 0xfe, ..] => (Encoding::Utf16(u16::from_le_bytes), 2),
                    [0xfe, 0xff, ..] => (Encoding::Utf16(u16::from_be_bytes), 2),
                    [0xef, 0xbb, 0xbf, ..] => (Encoding::Utf8, 3),
                    _ => (Encoding::Utf8, 0),
                };
                self.held.drain(..mark);
                return self.release(out);
            }
            (Encoding::Utf8, held) => {
                out[..held.len()].copy_from_slice(held);
                (held.len(), held.len())
            }
            (Encoding::Utf16(_), held) if self.ended => {
                out[0] = BROKEN;
                (held.len(), held.len().min(1))
            }
            (Encoding::Utf16(unit), held) => {
                let mut units = held.as_chunks().0;
                if let [whole @ .., last] = units
                    && (0xd800..0xdc00).contains(&unit(*last))
                {
                    units = whole;
                }
                let mut len = 0;
                for c in char::decode_utf16(units.iter().copied().map(unit)) {
                    out[len] = BROKEN;
                    len += c.map_or(1, |c| c.encode_utf8(&mut out[len..]).len());
                }
                (2 * units.len(), len)
            }
        };
        self.held.drain(..used);
        len
    }

    /// Turns CRLF and CR into `\n`, and returns the new length.
    fn unify_line_ends(&mut self, text: &mut [u8]) -> usize {
        let (mut from, mut to) = (0, 0);
        while from < text.len() {
            if std::mem::take(&mut self.after_cr) && text[from] == b'\n' {
                from += 1;
            }
            let mut end = text.len();
            // A search is not worth starting for an empty line.
            if let Some(cr) = text[from..]
                .starts_with(b"\r")
                .then_some(0)
                .or_else(|| memchr(b'\r', &text[from..]))
            {
                (text[from + cr], end, self.after_cr) = (b'\n', from + cr + 1, true);
            }
            if from != to {
                text.copy_within(from..end, to);
            }
            (from, to) = (end, to + end - from);
        }
        to
    }
}
