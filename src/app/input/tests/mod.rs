//! The reader, from inside. `tests/api/input.rs` tries it through the program.

mod agree;
mod boards;
mod forms;
mod properties;

use super::{GameReader, Notation};
use crate::game::{Move, Rules};

/// Each game in `text` as compact JSON, or the error.
fn read(text: impl AsRef<[u8]>, rules: Rules, notation: Notation) -> Result<Vec<String>, String> {
    let (mut reader, mut games) = (GameReader::new(text.as_ref(), rules, notation), Vec::new());
    while let Some(entry) = reader.next().map_err(|error| error.to_string())? {
        games.push(Move::list(entry.moves));
    }
    Ok(games)
}
