//! What a function's answers mean, going by the answers themselves.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::game::{Player, Verdict};

/// The kinds of board.
pub(super) const KINDS: [Verdict; 4] = [Verdict::A, Verdict::B, Verdict::Draw, Verdict::Pending];

/// The answer of each of the [`KINDS`]. A kind has none if all that it gets belongs to another.
#[derive(Debug, PartialEq)]
pub(super) struct Meanings<'a>([Option<&'a str>; 4]);

impl<'a> Meanings<'a> {
    /// The meanings under which most `answers` are right, where none serves both a won kind and an
    /// unwon one. If the function is asked about a `side`, only that side's wins count as won.
    pub fn of(answers: impl Iterator<Item = (Verdict, &'a str)>, side: Option<Player>) -> Self {
        let mut counts = BTreeMap::<&str, [usize; 4]>::new();
        answers.for_each(|(kind, answer)| counts.entry(answer).or_default()[place(kind)] += 1);

        // Each answer is for won kinds or for unwon ones. There are few, so every split is tried:
        // it is a word with a bit set for each answer that says "won".
        let under = |split: usize| {
            KINDS.map(|kind| {
                let all = counts.iter().enumerate();
                let allowed = all.filter(|(bit, _)| (split >> bit & 1 == 1) == is_won(kind, side));
                let given = allowed.map(|(_, (&answer, counts))| (counts[place(kind)], answer));
                given.filter(|&(count, _)| count > 0).max()
            })
        };
        let right = |kinds: &[Option<(usize, &str)>; 4]| -> usize {
            kinds.iter().flatten().map(|(count, _)| count).sum()
        };
        let best = (0..1 << counts.len()).map(under).min_by_key(|kinds| Reverse(right(kinds)));
        Self(best.unwrap_or_default().map(|kind| kind.map(|(_, answer)| answer)))
    }

    pub fn answer(&self, kind: Verdict) -> Option<&'a str> {
        self.0[place(kind)]
    }
}

pub(super) fn is_won(kind: Verdict, side: Option<Player>) -> bool {
    kind.winner().is_some_and(|winner| side.is_none_or(|side| side == winner))
}

fn place(kind: Verdict) -> usize {
    KINDS.iter().position(|&known| known == kind).expect("every verdict is a kind")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The meanings, where each letter is the answer on one board of its kind.
    fn meanings(kinds: [&'static str; 4], side: Option<Player>) -> String {
        let answers = KINDS.into_iter().zip(kinds).flat_map(|(kind, letters)| {
            (0..letters.len()).map(move |at| (kind, &letters[at..=at]))
        });
        Meanings::of(answers, side).0.map(|answer| answer.unwrap_or("?")).concat()
    }

    #[test]
    fn kinds_may_share_an_answer_unless_one_is_won_and_the_other_not() {
        assert_eq!(meanings(["tt", "tt", "f", "ffff"], None), "ttff");
        assert_eq!(meanings(["tt", "tt", "t", "ffff"], None), "tt?f");
        assert_eq!(meanings(["ttt", "tt", "f", "ffff"], Some(Player::A)), "t?ff");
    }

    #[test]
    fn a_function_that_misses_most_wins_is_still_held_to_the_rest() {
        assert_eq!(meanings(["xnn", "onn", "n", "nnnnnn"], None), "xonn");
        assert_eq!(meanings(["nn", "nn", "n", "nnnnnn"], None), "??nn");
    }
}
