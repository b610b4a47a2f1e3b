//! Finding how a move is typed and how the board is read, by trying.

use std::io;
use std::rc::Rc;

use super::controls::{Controls, SetupLine, shown_after};
use super::playthrough::Ending;
use super::replayer::{Replayer, Shown};
use super::screen::{BoardReader, FirstKey, Learner, Squares, Symbol, with};
use super::{keys, session};
use crate::game::{Game, Move};

/// The keys of a game that two people draw, whichever way the keys run.
const DRAWN_GAME: [usize; 9] = [0, 4, 8, 1, 7, 6, 2, 5, 3];
/// The fewest moves of a test game that must be followed. They reach more than one row.
const FEWEST_FOLLOWED: usize = 3;

/// A search for the controls, at the screen that `setup` leads to.
pub(super) struct KeySearch<'a, 'b> {
    pub replayer: &'a mut Replayer<'b>,
    pub setup: &'a [SetupLine],
    /// Each first move that was typed, and what it led to.
    pub tried: Vec<(String, Rc<Shown>)>,
}

impl KeySearch<'_, '_> {
    /// The controls, if moves are typed in this `format`.
    pub fn try_format(&mut self, format: &str) -> io::Result<Option<Controls>> {
        let keys = keys::spell(format).map_err(io::Error::other)?;
        let mut readers = self.readers(&keys)?;
        if readers.first().is_some_and(|best| best.has_bot) {
            if let Some(controls) = self.best_against_bot(format, &keys, &readers)? {
                return Ok(Some(controls));
            }
            // What looked like a reply may have been a square's label, such as a zero.
            readers.retain(|reader| !reader.has_bot);
        }
        if readers.is_empty() { Ok(None) } else { self.best_for_two(format, &keys, &readers) }
    }

    /// The ways to read it that fit each of `keys` as the first move.
    fn readers(&mut self, keys: &[String; 9]) -> io::Result<Vec<BoardReader>> {
        fn first_key(key: usize, [before, after]: &[Rc<Shown>; 2]) -> FirstKey<'_> {
            FirstKey { key, before: &before.screens, after: &after.screens }
        }
        let [first, second, rest @ ..] = Learner::KEYS;
        let shown = [self.first_move(&keys[first])?, self.first_move(&keys[second])?];
        let mut learner = Learner::new([first_key(first, &shown[0]), first_key(second, &shown[1])]);
        for key in rest {
            if learner.is_lost() {
                break;
            }
            learner.see(first_key(key, &self.first_move(&keys[key])?));
        }
        Ok(learner.readers())
    }

    /// What a new game shows before and after `keys`. Wrong keys may well crash it.
    fn first_move(&mut self, keys: &str) -> io::Result<[Rc<Shown>; 2]> {
        let before = shown_after(self.replayer, self.setup)?;
        let after = self.replayer.type_move(keys);
        self.tried.push((keys.to_owned(), after.clone()));
        Ok([before, after])
    }

    /// Tests the likeliest reader in a game. If it loses track, the cells may need evening out.
    fn best_against_bot(
        &mut self,
        format: &str,
        keys: &[String; 9],
        readers: &[BoardReader],
    ) -> io::Result<Option<Controls>> {
        let evened = readers.iter().find(|reader| reader.is_evened() && reader.has_bot);
        let mut best: Option<(usize, Controls)> = None;
        for reader in readers.first().into_iter().chain(evened) {
            let controls = Controls::new(self.setup, format, keys, reader);
            for column in 0..3 {
                let test =
                    session::play(self.replayer, &controls, None, |game| spread(game, column))?;
                let is_lost = matches!(test.ending, Ending::Unread(_));
                let followed =
                    test.game.moves().len() - usize::from(is_lost && !test.typed.is_empty());
                let mut controls = controls.clone();
                controls.bot = test.bot;
                if followed > FEWEST_FOLLOWED && !is_lost {
                    return Ok(Some(controls));
                } else if followed >= FEWEST_FOLLOWED
                    && best.as_ref().is_none_or(|best| followed > best.0)
                {
                    best = Some((followed, controls));
                }
            }
        }
        Ok(best.map(|(_, controls)| controls))
    }

    /// Types a whole game for both sides, and chooses the reader that follows it the furthest.
    fn best_for_two(
        &mut self,
        format: &str,
        keys: &[String; 9],
        readers: &[BoardReader],
    ) -> io::Result<Option<Controls>> {
        let before = shown_after(self.replayer, self.setup)?;
        let shown = DRAWN_GAME.map(|key| self.replayer.type_move(&keys[key]));
        let scored = readers.iter().rev().map(|reader| (moves_followed(reader, &shown), reader));
        let best = scored.max_by_key(|&(followed, _)| followed);
        let best = best.filter(|&(followed, reader)| {
            // A mark that is there already may be that of a move which was taken for an answer.
            let has_begun = !self.setup.is_empty() && reader.opening(&before.screens) != [None; 9];
            followed >= FEWEST_FOLLOWED && !has_begun
        });
        Ok(best.map(|(_, reader)| Controls::new(self.setup, format, keys, reader)))
    }
}

/// A move near `column`, in the top and bottom rows by turns. One move alone cannot prove its row.
fn spread(game: &Game, column: i32) -> Option<Move> {
    let row = [0, 2][game.moves().len() / 2 % 2];
    game.legal_moves().min_by_key(|cell| (cell.row != row, cell.col != column))
}

/// For how many moves of [`DRAWN_GAME`] `reader` sees just the marks that should stand.
fn moves_followed(reader: &BoardReader, shown: &[Rc<Shown>; 9]) -> usize {
    let first = reader.first_symbol(&shown[0].screens, reader.squares[DRAWN_GAME[0]]);
    let symbols: [Symbol; 2] = [first, first.other()];
    let mut squares: Squares = [None; 9];
    let followed = (0..9).take_while(|&turn| {
        squares = with(squares, reader.squares[DRAWN_GAME[turn]], symbols[turn % 2]);
        reader.read(&shown[turn].screens, squares) == Some(squares)
    });
    followed.count()
}
