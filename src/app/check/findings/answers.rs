//! What a winner function answers on each kind of board.

use serde::{Serialize, Serializer};

use crate::game::Player;

#[derive(Serialize)]
pub(crate) struct Answers {
    /// For each side that it was asked about, or for none.
    #[serde(rename = "answers", serialize_with = "by_name")]
    pub sides: Vec<(Option<Player>, KindAnswers)>,
}

/// A kind of board has no answer if all that it gets belongs to another kind.
#[derive(Serialize)]
pub(crate) struct KindAnswers {
    pub x_won: Option<String>,
    pub o_won: Option<String>,
    pub drawn: Option<String>,
    pub unfinished: Option<String>,
}

fn by_name<S: Serializer>(
    sides: &[(Option<Player>, KindAnswers)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let name = |side: Option<Player>| side.map_or("any".to_owned(), |side| side.mark().to_string());
    serializer.collect_map(sides.iter().map(|(side, answers)| (name(*side), answers)))
}
