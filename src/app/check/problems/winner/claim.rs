//! What an answer says in so many words. Most answers say nothing, and only the boards that get them
//! show what they mean.

use serde_json::Value;

use crate::app::check::problems::call::Marks;
use crate::game::{Player, Verdict};

const DRAW_WORDS: [&str; 4] = ["draw", "drawn", "tie", "tied"];
const WIN_WORDS: [&str; 4] = ["win", "wins", "won", "winner"];
/// Beside one of these, a word may mean its opposite: `no tie`, `{draw: false}`, `O lost, you win`.
const NEGATIONS: [&str; 11] =
    ["no", "not", "false", "none", "null", "nil", "undefined", "0", "lose", "loses", "lost"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Claim {
    Draw,
    /// It is that side's mark, or says that the side has won.
    Won(Player),
    /// It may mean the same. Or it may name the loser in words that we do not know, or be a mark only
    /// by chance, as a score of 1 or -1 is.
    Names(Player),
}

impl Claim {
    /// The claim of an answer with this `text`, from a function that was given `marks`.
    pub fn of(text: &str, marks: &Marks) -> Option<Self> {
        let words = text.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation());
        let has = |known: &[&str]| words.clone().any(|word| known.contains(&&*word.to_lowercase()));
        let says = |known| has(known) && !has(&NEGATIONS);
        let bare = text.trim_matches(['\'', '"', ':']);
        let about = |side| {
            let is_sure = match marks.of(Some(side)) {
                Value::String(mark) if bare == mark => true,
                Value::String(mark) => {
                    words.clone().find(|word| word == mark || *word == mark.to_uppercase())?;
                    says(&WIN_WORDS)
                }
                mark if bare.to_lowercase().parse::<Value>().is_ok_and(|it| it == *mark) => {
                    mark.as_i64().is_some_and(|number| !(-1..=1).contains(&number))
                }
                _ => return None,
            };
            Some(if is_sure { Self::Won(side) } else { Self::Names(side) })
        };
        let says_draw = says(&DRAW_WORDS).then_some(Self::Draw);
        says_draw.or(about(Player::A).xor(about(Player::B)))
    }

    /// Whether it is wrong on a board with this `verdict`. On an unwon board, a mark may be the side
    /// to move.
    pub fn contradicts(self, verdict: Verdict) -> bool {
        match self {
            Self::Draw => verdict != Verdict::Draw,
            Self::Won(side) | Self::Names(side) => verdict.winner() == Some(side.other()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Claim::{Draw, Names, Won};
    use super::*;
    use crate::game::Player::{A, B};

    #[test]
    fn only_plain_words_and_marks_make_a_claim() {
        for (marks, text, claim) in [
            (r#"["X","O"," "]"#, "'O'", Some(Won(B))),
            (r#"["x","o"," "]"#, "<Result.X_WON: 2>", Some(Won(A))),
            (r#"["❌","⭕",""]"#, "\"Winner: ⭕\"", Some(Won(B))),
            (r#"["X","O"," "]"#, "'Gana O'", Some(Names(B))),
            (r#"["X","O"," "]"#, "'O lost, you win'", Some(Names(B))),
            (r#"["X","O"," "]"#, "{ winner: 'X', next: 'O' }", None),
            (r#"["X","O"," "]"#, "\"It's a tie!\"", Some(Draw)),
            (r#"["X","O"," "]"#, "{ winner: null, draw: false }", None),
            ("[1,2,0]", "2", Some(Won(B))),
            ("[1,2,0]", "1", Some(Names(A))),
            ("[0,1,null]", "'Player 1 wins'", None),
        ] {
            assert_eq!(Claim::of(text, &marks.parse().unwrap()), claim, "{text}");
        }
    }
}
