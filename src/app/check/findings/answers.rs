//! What a winner function answers on each kind of board.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::game::{Player, Verdict};
use crate::support::text::{counted, listed};

/// A row of the table shows so many answers, and counts the rest.
const MOST_SHOWN: usize = 3;

pub(crate) struct Answers {
    /// For each side that it was asked about, or for none, in the order of [`Verdict::ALL`].
    pub sides: Vec<(Option<Player>, [KindAnswers; 4])>,
}

pub(crate) struct KindAnswers {
    /// Each answer with its number of boards, the commonest first.
    pub given: Vec<(String, usize)>,
    /// The commonest that is right, if any is.
    pub right: Option<String>,
}

impl Answers {
    /// The end of "boards where…".
    pub fn words(verdict: Verdict) -> &'static str {
        match verdict {
            Verdict::A => "X has won",
            Verdict::B => "O has won",
            Verdict::Draw => "the game is drawn",
            Verdict::Pending => "the game is not over",
        }
    }
}

impl Serialize for Answers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut sides = json!({});
        for (side, kinds) in &self.sides {
            let [x, o, drawn, unfinished] = kinds.each_ref().map(|kind| &kind.right);
            sides[side.map_or("any".to_owned(), |side| side.mark().to_string())] =
                json!({"x_won": x, "o_won": o, "drawn": drawn, "unfinished": unfinished});
        }
        serializer.collect_map([("answers", sides)])
    }
}

impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (side, kinds) in &self.sides {
            let about = side.map(|side| format!(" when `mark` is {}", side.mark()));
            writeln!(f, "Its answers{}:", about.unwrap_or_default())?;
            for (verdict, KindAnswers { given, .. }) in Verdict::ALL.into_iter().zip(kinds) {
                let shown = given.iter().take(MOST_SHOWN);
                let shown =
                    shown.map(|(text, count)| format!("{text} ({})", counted(*count, "board")));
                let rest =
                    (given.len() > MOST_SHOWN).then(|| counted(given.len() - MOST_SHOWN, "other"));
                writeln!(f, "  where {}: {}", Self::words(verdict), listed(shown.chain(rest)))?;
            }
        }
        Ok(())
    }
}
