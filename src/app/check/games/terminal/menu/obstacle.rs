//! Why a game cannot be played, and what the user can do about it.

use std::collections::BTreeSet;

use crate::app::check::games::terminal::screen::{has_board, new_rows, rows};

/// Those that are further into the game come later, and tell the user more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Obstacle {
    Ends,
    /// It waits at a question that is not understood, and has drawn no board.
    Question,
    CrashesInMenu,
    NoBoard,
    /// It has drawn a board, which never changed.
    NoKeys,
    NotFollowed,
    /// Its board has this side.
    LargerBoard(usize),
}

impl Obstacle {
    /// Why no move showed on this `screen`. `answers` are what it printed for each that was typed.
    pub fn of(screen: &str, wants_move: bool, answers: &[&str]) -> Self {
        let drawn = answers.iter().copied().chain([screen]).filter(|text| has_board(text));
        let boards = BTreeSet::from_iter(drawn.map(|text| BTreeSet::from_iter(rows(text))));
        let changed = Vec::from_iter(answers.iter().flat_map(|answer| new_rows(screen, answer)));
        // The boards that follow a menu's answers may differ too, by a bot's first move.
        if (wants_move || has_board(screen)) && boards.len() > 1 && !changed.is_empty() {
            Self::NotFollowed
        } else if has_board(screen) {
            Self::NoKeys
        } else if wants_move && boards.is_empty() {
            Self::NoBoard
        } else {
            Self::Question
        }
    }

    pub fn explanation(self) -> String {
        let words = match self {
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
            Self::NotFollowed => {
                "Its board changes when a move is typed, but cannot be followed. It must be 3x3, with \
                 one character for each side's mark and its cells in even columns or between bars or \
                 commas, and show each move and then the other side's. If its keys are in an unusual \
                 order, give them with --keys."
            }
            Self::LargerBoard(side) => {
                &format!("Its board is {side}x{side}, and only 3x3 is played.")
            }
        };
        words.to_owned()
    }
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
        assert_eq!(of(EMPTY, &["X . . .\n. O . .\n. . . ."]), Obstacle::NotFollowed);
        assert_eq!(Obstacle::of("==========\nPassword:", false, &["Wrong"]), Obstacle::Question);
        let openings = [EMPTY, "X . .\n. . .\n. . .\nMove:"];
        assert_eq!(Obstacle::of("Who starts?", false, &openings), Obstacle::Question);
    }
}
