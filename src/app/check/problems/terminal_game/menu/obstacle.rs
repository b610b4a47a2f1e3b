//! Why a game cannot be played, and what the user can do about it.

use std::collections::BTreeSet;

use crate::app::check::problems::terminal_game::screen::words::{gist, is_marked_row};

/// Those that are further into the game come later, and tell the user more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Obstacle {
    Ends,
    /// It waits at a question that is not understood, and has drawn no board.
    Question,
    CrashesInMenu,
    NoBoard,
    /// It has drawn a board, which never changed.
    NoKeys,
    OtherMarks,
    NotFollowed,
}

impl Obstacle {
    /// Why no move showed on this `screen`. `answers` are what it printed for each that was typed.
    pub fn of(screen: &str, wants_move: bool, answers: &[&str]) -> Self {
        let drawn = answers.iter().copied().chain([screen]).filter(|text| has_board(text));
        let boards = BTreeSet::from_iter(drawn.map(|text| BTreeSet::from_iter(rows(text))));
        let changed = Vec::from_iter(answers.iter().flat_map(|answer| new_rows(screen, answer)));
        if boards.len() > 1 && !changed.is_empty() {
            if changed.into_iter().any(is_marked_row) {
                Self::NotFollowed
            } else {
                Self::OtherMarks
            }
        } else if has_board(screen) {
            Self::NoKeys
        } else if wants_move && boards.is_empty() {
            Self::NoBoard
        } else {
            Self::Question
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::Ends => "It ended before it asked for a move.",
            Self::Question => {
                "No answer that was tried led to a board. If this is a menu, answer it with --setup."
            }
            Self::CrashesInMenu => {
                "It crashed or hung at an answer that was tried. If it wants another, give that with --setup."
            }
            Self::NoBoard => {
                "It draws no board, before a move or after one, and a game is followed only by its board."
            }
            Self::NoKeys => {
                "Nothing that was typed changed its board. If it is asking for a move, say how one is \
                 typed with --keys. If this is a menu, answer it with --setup."
            }
            Self::OtherMarks => {
                "Its board changes when a move is typed, but the marks are not X and O."
            }
            Self::NotFollowed => {
                "Its board changes when a move is typed, but cannot be followed. It must be 3x3, with \
                 X and O for its marks and its cells in even columns or between bars or commas, and \
                 show each move and then the other side's. If its keys are in an unusual order, give \
                 them with --keys."
            }
        }
    }
}

/// The rows of a board in `answer` that `screen` did not have.
pub(super) fn new_rows<'a>(screen: &str, answer: &'a str) -> Vec<&'a str> {
    let is_new = |row: &&str| has_board(answer) && rows(screen).all(|old| old != *row);
    rows(answer).filter(is_new).collect()
}

/// Whether `text` has three lines that could be the rows of a board.
pub(super) fn has_board(text: &str) -> bool {
    rows(text).count() >= 3
}

/// The lines of `text` that have several signs and no words, and are not just a rule.
fn rows(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| {
        let is_rule = line.len() > 9 && line.chars().all(|letter| "-=_*~#".contains(letter));
        gist(line).is_empty()
            && line.chars().filter(|&letter| letter != ' ').count() > 1
            && !is_rule
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const EMPTY: &str = ". . .\n. . .\n. . .\nMove:";

    #[test]
    fn each_obstacle_is_told_from_the_screens() {
        let of = |screen, answers: &[&str]| Obstacle::of(screen, true, answers);
        assert_eq!(of("Move:", &["I take 5\nMove:"]), Obstacle::NoBoard);
        assert_eq!(of(EMPTY, &[EMPTY, "No such square\nMove:"]), Obstacle::NoKeys);
        assert_eq!(of(EMPTY, &["# . .\n. @ .\n. . ."]), Obstacle::OtherMarks);
        assert_eq!(of(EMPTY, &["X . . .\n. O . .\n. . . ."]), Obstacle::NotFollowed);
        assert_eq!(Obstacle::of("==========\nPassword:", false, &["Wrong"]), Obstacle::Question);
    }
}
