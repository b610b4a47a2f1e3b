//! The keys of a case, for everything that reads one.

use serde::Deserialize;

use crate::game::{Cause, Move, Rules};

/// A case as it is written. `Word` is what `expected` may be: any string, where only the game is
/// wanted.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Written<Word> {
    pub name: Option<String>,
    pub note: Option<String>,
    pub board: Option<Rules>,
    pub moves: Option<Vec<Move>>,
    pub expected: Option<Word>,
    pub error: Option<WrittenError>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an error such as {\"kind\": \"occupied\", \"move\": 3}")]
pub(crate) struct WrittenError {
    pub kind: Cause,
    pub r#move: usize,
}
