//! Learning a page's two marks from how its squares change.

use std::collections::BTreeSet;

use crate::app::check::games::interface::{Mark, Squares};
use crate::app::check::games::words;

/// All that could be a mark in one square, by kind: text, pictures, classes and colours. A mark of
/// an earlier kind is less likely to change when a line is highlighted.
pub(super) type Features = [BTreeSet<String>; 4];

const TEXT: usize = 0;
const WORDS_FOR_X: &[&str] = &["x", "cross", "times", "xmark", "close"];
const WORDS_FOR_O: &[&str] = &["o", "circle", "nought", "zero", "ring"];
/// What a report draws for two pictures whose names say nothing.
const UNNAMED: [char; 2] = ['■', '□'];

#[derive(Clone)]
pub(super) struct MarkReader {
    kind: usize,
    /// The features that only [`Mark::X`] has, and those that only [`Mark::O`] has.
    own: [BTreeSet<String>; 2],
}

impl MarkReader {
    /// Each way to tell the mark on the square `first` from that on another, the likeliest first.
    /// Both squares were empty `before`, and are taken `after`.
    pub fn candidates(before: &[Features; 9], after: &[Features; 9], first: usize) -> Vec<Self> {
        let pairs = (0..before[0].len()).flat_map(|kind| (0..9).map(move |second| (kind, second)));
        let readers = pairs.map(|(kind, second)| {
            let own = |at: usize, other: usize| {
                &(&after[at][kind] - &before[at][kind]) - &after[other][kind]
            };
            Self { kind, own: [own(first, second), own(second, first)] }
        });
        readers.filter(|reader| reader.own.iter().all(|own| !own.is_empty())).collect()
    }

    pub fn read(&self, squares: &[Features; 9]) -> Squares {
        squares.each_ref().map(|square| {
            let [x, o] =
                self.own.each_ref().map(|own| own.intersection(&square[self.kind]).count());
            (x != o).then_some(if x > o { Mark::X } else { Mark::O })
        })
    }

    /// The characters that stand for the marks.
    pub fn symbols(&self) -> [char; 2] {
        let symbols = self.own.each_ref().map(|own| {
            let text = Vec::from_iter(own.iter().map(String::as_str)).join(" ");
            // An emoji may have a variation selector, and an icon font has its own code points.
            let mut letters =
                text.chars().filter(|letter| !('\u{e000}'..='\u{fe0f}').contains(letter));
            if let (TEXT, Some(letter), None) = (self.kind, letters.next(), letters.next()) {
                return Some(letter);
            }
            let names = Vec::from_iter(own.iter().filter(|it| it.len() < 100).map(String::as_str));
            match [WORDS_FOR_X, WORDS_FOR_O].map(|known| words::says(&names.join(" "), known)) {
                [true, false] => Some('X'),
                [false, true] => Some('O'),
                _ => None,
            }
        });
        match symbols {
            [Some(one), Some(other)] if one != other => [one, other],
            _ => UNNAMED,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A board whose first squares have these classes.
    fn board(classes: &[&str]) -> [Features; 9] {
        std::array::from_fn(|at| {
            let own = classes.get(at).unwrap_or(&"cell").split(' ').map(String::from);
            [BTreeSet::new(), BTreeSet::new(), own.collect(), BTreeSet::new()]
        })
    }

    #[test]
    fn a_class_is_a_mark_only_if_one_side_has_it() {
        let after = board(&["cell taken ring", "cell taken cross"]);
        let reader = MarkReader::candidates(&board(&[]), &after, 0).remove(0);
        assert_eq!(reader.symbols(), ['O', 'X']);
        let read = reader.read(&board(&["cross won", "taken", "ring taken"]));
        assert_eq!(read[..4], [Some(Mark::O), None, Some(Mark::X), None]);
    }
}
