//! Bytes to UTF-8, with no byte-order mark, and with `\n` at the end of every line.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memchr;

/// A whole file as text: UTF-8, or UTF-16 with a byte-order mark. Other bytes become U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let mut text = Vec::new();
    decoder(bytes).read_to_end(&mut text).expect("memory can be read");
    String::from_utf8_lossy(&text).into_owned()
}

/// Decodes a stream as it arrives. UTF-8 passes through unchecked, which costs nothing.
pub(crate) fn decoder(source: impl Read) -> impl Read {
    // After Ctrl-D, a terminal would wait for more if it were read again. `chain` never reads its
    // first part again once that has ended.
    let source = source.chain(io::empty());
    let source = DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(source);
    LineEnds { source, after_cr: false }
}

/// Turns CRLF and CR into `\n`.
struct LineEnds<R> {
    source: R,
    after_cr: bool,
}

impl<R: Read> Read for LineEnds<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.source.read(out) {
                Ok(len @ 1..) => match self.unify(&mut out[..len]) {
                    0 => {}
                    len => return Ok(len),
                },
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                end => return end,
            }
        }
    }
}

impl<R> LineEnds<R> {
    /// Rewrites `text` in place, and returns its new length.
    fn unify(&mut self, text: &mut [u8]) -> usize {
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
