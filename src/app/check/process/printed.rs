//! What a process printed, in bounded memory.

use std::fmt;

use crate::support::text::clipped;

/// The bytes kept from each end. Compilers say what matters first, and Python says it last.
const KEPT: usize = 8 << 10;
/// The lines shown from each end.
const SHOWN: usize = 25;

/// It shows as the start and the end of the text, with a mark where the middle is left out.
#[derive(Default)]
pub(crate) struct Printed {
    ends: Vec<u8>,
    total: usize,
}

impl Printed {
    pub fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len();
        self.ends.extend(bytes);
        if self.ends.len() > 2 * KEPT {
            self.ends.drain(KEPT..self.ends.len() - KEPT);
        }
    }

    /// The number of bytes printed, kept or not.
    pub fn total(&self) -> usize {
        self.total
    }
}

impl fmt::Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = String::from_utf8_lossy(&self.ends);
        let mut lines = Vec::from_iter(text.trim_end().lines().map(|line| clipped(line, 400)));
        if lines.len() > 2 * SHOWN {
            lines.splice(SHOWN..lines.len() - SHOWN, ["[…]".to_owned()]);
        }
        f.write_str(&lines.join("\n"))
    }
}
