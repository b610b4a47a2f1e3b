//! The check that the property tests and the fuzzer share.

use std::io::{self, Read};

use crate::app::input::{GameReader, Notation};
use crate::game::Rules;

/// Bytes that arrive in pieces of the given sizes, over and over.
struct Pieces<'a>(&'a [u8], std::iter::Cycle<std::slice::Iter<'a, usize>>);

impl Read for Pieces<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let size = self.1.next().map_or(out.len(), |&size| size.min(out.len()));
        self.0.read(&mut out[..size])
    }
}

/// All that a reader says: each verdict, each illegal move, and the error if there is one.
fn transcript(mut reader: GameReader, is_fast: bool) -> Vec<String> {
    let (mut said, mut skimmed) = (Vec::new(), Vec::new());
    loop {
        match reader.next() {
            Ok(Some(entry)) => said.push(match entry.ruling() {
                Ok(game) => game.verdict().to_string(),
                Err(illegal) => illegal.to_string(),
            }),
            Ok(None) => return said,
            Err(error) => return [said, vec![error.to_string()]].concat(),
        }
        if is_fast {
            reader.skim(&mut skimmed);
            said.extend(skimmed.iter().map(ToString::to_string));
        }
    }
}

/// Asserts that `bytes` read the same by the general and the fast path, whole and in `pieces`.
pub fn assert_agreement(bytes: &[u8], rules: Rules, notation: Notation, pieces: &[usize]) {
    let read = |pieces: &[usize], is_fast| {
        transcript(GameReader::new(Pieces(bytes, pieces.iter().cycle()), rules, notation), is_fast)
    };
    let general = read(&[], false);
    assert!(!general.is_empty(), "input gives a game or an error");
    assert_eq!(read(&[], true), general);
    assert_eq!(read(pieces, true), general);
}
