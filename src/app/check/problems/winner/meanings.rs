//! What a function's answers mean, going by their claims and by the boards that get them.
//!
//! Each kind of board has one answer, or several that are alike. No answer serves both a won kind
//! and an unwon one, or a kind that its claim contradicts. Of the meanings that obey these rules,
//! those under which most boards are right are taken.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::claim::Claim;
use crate::app::check::problems::call::{Answer, Marks};
use crate::game::{Player, Verdict};

/// A function with more answers than this says more than who has won.
pub(super) const MOST_ANSWERS: usize = 6;

/// A verdict, and for an unfinished board the side to move, which the answer may name.
pub(super) type Kind = (Verdict, Option<Player>);

/// What a function may be meant to say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reading {
    /// Who has won. An answer that names one side says that it has.
    Winner,
    /// The same, in codes: an answer may name the loser, or be a score.
    Codes,
    /// Only whether the game is over. A function that is asked about a side cannot mean that.
    Over,
}

impl Reading {
    /// The plainest is first.
    pub const ALL: [Self; 3] = [Self::Winner, Self::Codes, Self::Over];

    /// The claim of `answer`, if it holds under this reading and contradicts `verdict`.
    pub fn false_claim(self, answer: &Answer, verdict: Verdict, marks: &Marks) -> Option<Claim> {
        let claim = Claim::of(&answer.text, marks)?;
        let holds = self == Self::Winner || !matches!(claim, Claim::Names(_));
        (holds && claim.contradicts(verdict)).then_some(claim)
    }
}

/// All that a function answered about one side, or about none.
pub(super) struct Census<'a> {
    pub side: Option<Player>,
    /// How many boards of each kind got each answer.
    pub counts: BTreeMap<(Kind, &'a Answer), usize>,
    pub on_empty_board: &'a Answer,
}

/// Answers with the same likeness count as one, within a kind of board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness<'a> {
    Falsy,
    /// One of many that only wins get, such as the winning line.
    Detailed,
    Text(&'a str),
}

impl<'a> Census<'a> {
    /// If it was asked about a side, only that side's wins count.
    pub fn is_won(&self, verdict: Verdict) -> bool {
        verdict.winner().is_some_and(|winner| self.side.is_none_or(|side| side == winner))
    }

    /// The answers that boards get, of those whose verdict is `wanted`.
    pub fn answers(&self, wanted: impl Fn(Verdict) -> bool) -> BTreeSet<&'a Answer> {
        let given = self.counts.keys().filter(|((verdict, _), _)| wanted(*verdict));
        given.map(|&(_, answer)| answer).collect()
    }

    pub fn unwon_answers(&self) -> BTreeSet<&'a Answer> {
        self.answers(|verdict| !self.is_won(verdict))
    }

    /// Whether it says more of a win than who has won.
    pub fn is_detailed(&self) -> bool {
        self.answers(|_| true).difference(&self.unwon_answers()).count() > MOST_ANSWERS
    }

    /// Whether no answer is given both on boards with one verdict and on those with the other.
    pub fn tells_apart(&self, verdicts: [Verdict; 2]) -> bool {
        let [first, second] = verdicts.map(|wanted| self.answers(|verdict| verdict == wanted));
        first.is_disjoint(&second)
    }

    /// The answers that are right under `reading`. It takes 2^n steps for n unwon answers.
    pub fn right_answers(&self, reading: Reading, marks: &Marks) -> Vec<(Kind, &'a Answer)> {
        let (unwon, is_detailed) = (Vec::from_iter(self.unwon_answers()), self.is_detailed());
        let mut possible = Vec::from_iter(self.counts.keys().copied());
        possible.retain(|&((verdict, to_move), answer)| {
            // What most boards get may be the bug. A falsy answer to the empty board is none.
            let must_be_falsy = to_move == Some(Player::A) && self.on_empty_board.is_falsy;
            reading.false_claim(answer, verdict, marks).is_none()
                && (answer.is_falsy || !must_be_falsy)
        });
        let boards = |entries: &Vec<_>| entries.iter().map(|it| self.counts[it]).sum::<usize>();

        // A split has a bit for each of `unwon`, which is set if that answer means "won" after all.
        let under = |split: usize| {
            let mut kinds = BTreeMap::<Kind, BTreeMap<Likeness, Vec<_>>>::new();
            for &(kind, answer) in &possible {
                let (judged_as, is_won) = match (reading, kind) {
                    (Reading::Over, (_, None)) if self.side.is_none() => {
                        ((Verdict::Draw, None), true)
                    }
                    _ => (kind, self.is_won(kind.0)),
                };
                let bit = unwon.iter().position(|&other| other == answer);
                let likeness = match bit {
                    _ if answer.is_falsy => Likeness::Falsy,
                    None if is_detailed => Likeness::Detailed,
                    _ => Likeness::Text(&answer.text),
                };
                if is_won == bit.is_none_or(|bit| split >> bit & 1 == 1) {
                    let alike = kinds.entry(judged_as).or_default().entry(likeness).or_default();
                    alike.push((kind, answer));
                }
            }
            let commonest =
                kinds.into_values().flat_map(|all| all.into_values().max_by_key(boards));
            Vec::from_iter(commonest.flatten())
        };
        let best = (0..1 << unwon.len()).map(under).min_by_key(|right| Reverse(boards(right)));
        best.unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The right answers of each kind. Each letter is the answer on one board, and `-` and `_` are
    /// falsy. The kinds are X's wins, O's wins, draws, X to move with the empty board first, and O to move.
    fn right(letters: [&str; 5], reading: Reading, side: Option<Player>) -> [String; 5] {
        let over = [Verdict::A, Verdict::B, Verdict::Draw].map(|verdict| (verdict, None));
        let open = [Player::A, Player::B].map(|side| (Verdict::Pending, Some(side)));
        let kinds = [&over[..], &open].concat();
        let answer = |letter: char| Answer { text: letter.into(), is_falsy: "-_".contains(letter) };
        let answers = letters.map(|letters| Vec::from_iter(letters.chars().map(answer)));
        let mut census = Census { side, counts: BTreeMap::new(), on_empty_board: &answers[3][0] };
        for (&kind, answers) in kinds.iter().zip(&answers) {
            answers.iter().for_each(|it| *census.counts.entry((kind, it)).or_default() += 1);
        }
        let right = census.right_answers(reading, &Marks::default());
        std::array::from_fn(|at| {
            right.iter().filter(|(kind, _)| *kind == kinds[at]).map(|(_, it)| &*it.text).collect()
        })
    }

    fn as_winner(letters: [&str; 5]) -> [String; 5] {
        right(letters, Reading::Winner, None)
    }

    #[test]
    fn kinds_may_share_an_answer_unless_one_is_won_and_the_other_not() {
        assert_eq!(as_winner(["tt", "tt", "f", "ff", "ff"]), ["t", "t", "f", "f", "f"]);
        let game_over = ["tt", "tt", "t", "ff", "ff"];
        assert_eq!(as_winner(game_over), ["t", "t", "", "f", "f"]);
        assert_eq!(right(game_over, Reading::Over, None), ["t", "t", "t", "f", "f"]);
        let for_x = right(["ttt", "tt", "f", "ff", "ff"], Reading::Winner, Some(Player::A));
        assert_eq!(for_x, ["t", "", "f", "f", "f"]);
    }

    #[test]
    fn a_function_that_misses_most_wins_is_still_held_to_the_rest() {
        assert_eq!(as_winner(["Xnn", "Onn", "n", "nnn", "nnn"]), ["X", "O", "n", "n", "n"]);
        assert_eq!(as_winner(["nn", "nn", "n", "nnn", "nnn"]), ["", "", "n", "n", "n"]);
    }

    #[test]
    fn falsy_answers_are_alike_unless_one_of_them_means_a_win() {
        assert_eq!(as_winner(["t", "t", "-", "-_", "_-"]), ["t", "t", "-", "-_", "-_"]);
        assert_eq!(as_winner(["__-", "t", "-", "--", "--"]), ["_", "t", "-", "-", "-"]);
    }

    #[test]
    fn a_falsy_answer_to_the_empty_board_outvotes_the_rest() {
        assert_eq!(as_winner(["X", "O", "e", "-eee", "eee"]), ["X", "O", "e", "-", "e"]);
    }
}
