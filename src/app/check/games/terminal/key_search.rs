//! Finding how a move is typed and how the board is read, by trying.

use std::io;
use std::rc::Rc;

use super::controls::{Controls, TerminalSession};
use super::keys;
use super::replayer::{Replayer, Shown};
use super::screen::{self, BoardReader, FirstKey, Learner};
use crate::app::check::games::interface::{EMPTY, Mark, SetupStep, with};
use crate::app::check::games::playthrough::Ending;
use crate::app::check::games::rules;
use crate::game::{Game, Move, Player};

/// The keys of a game that two people draw, whichever way the keys run.
const DRAWN_GAME: [usize; 9] = [0, 4, 8, 1, 7, 6, 2, 5, 3];
/// The fewest moves of a test game that must be followed. They reach more than one row.
const FEWEST_FOLLOWED: usize = 3;

/// A search for the controls, at the screen that `setup` leads to.
pub(super) struct KeySearch<'a, 'b> {
    replayer: &'a mut Replayer<'b>,
    setup: &'a [SetupStep],
    /// Each first move that was typed, and what it led to.
    pub tried: Vec<(String, Rc<Shown>)>,
}

impl<'a, 'b> KeySearch<'a, 'b> {
    pub fn new(replayer: &'a mut Replayer<'b>, setup: &'a [SetupStep]) -> Self {
        Self { replayer, setup, tried: Vec::new() }
    }

    /// The controls, if moves are typed in this `format`.
    pub fn try_format(&mut self, format: &str) -> io::Result<Option<Controls<'b>>> {
        let keys = keys::spell(format).map_err(io::Error::other)?;
        let mut readers = self.readers(&keys)?;
        let (launch, setup) = (self.replayer.launch, self.setup);
        let controls = |reader: &BoardReader| Controls {
            launch,
            setup: setup.to_vec(),
            format: format.to_owned(),
            keys: keys.clone(),
            reader: reader.clone(),
            bot: reader.has_bot.then_some(Player::B),
        };
        if let Some(best) = readers.first().filter(|best| best.has_bot) {
            // If the likeliest loses track, the cells may need evening out.
            let evened = readers.iter().find(|reader| reader.is_evened() && reader.has_bot);
            let found = self.best_against_bot([best].into_iter().chain(evened).map(controls))?;
            if found.is_some() {
                return Ok(found);
            }
            // What looked like a reply may have been a square's label, such as a zero.
            readers.retain(|reader| !reader.has_bot);
        }
        Ok(if readers.is_empty() {
            None
        } else {
            self.best_for_two(&keys, &readers)?.map(controls)
        })
    }

    /// The side of the board of which `controls` work nine squares. It is more than 3 if a move off
    /// those squares puts a mark beside them.
    pub fn side_of_board(&mut self, controls: &Controls) -> io::Result<usize> {
        let mut side = 3;
        for direction in [1, -1] {
            for distance in 1.. {
                let Some(keys) = keys::off_the_board(&controls.format, direction * distance) else {
                    break;
                };
                let has_mark = |shown: &Shown| {
                    controls.reader.has_mark_beside(&shown.new_text, distance as usize)
                };
                let mut legal = self.tried.iter().filter(|(keys, _)| controls.keys.contains(keys));
                let is_telling = legal.any(|(_, shown)| !has_mark(shown));
                if !(is_telling && has_mark(&self.first_move(&keys)?[1])) {
                    break;
                }
                side += 1;
            }
        }
        Ok(side)
    }

    /// The ways to read it that fit each of `keys` as the first move.
    fn readers(&mut self, keys: &[String; 9]) -> io::Result<Vec<BoardReader>> {
        fn first_key(key: usize, [before, after]: &[Rc<Shown>; 2]) -> FirstKey<'_> {
            FirstKey { key, before: &before.screens, after: &after.screens }
        }
        let [first, second, rest @ ..] = Learner::KEYS;
        let shown = [self.first_move(&keys[first])?, self.first_move(&keys[second])?];
        let marks = self.likely_marks(keys, &shown[1])?;
        let mut learner =
            Learner::new(&marks, [first_key(first, &shown[0]), first_key(second, &shown[1])]);
        for key in rest {
            if learner.is_lost() {
                break;
            }
            learner.see(first_key(key, &self.first_move(&keys[key])?));
        }
        Ok(learner.readers())
    }

    /// The pairs that its marks may be. It goes on with the game whose first move was just `shown`.
    fn likely_marks(
        &mut self,
        keys: &[String; 9],
        shown: &[Rc<Shown>; 2],
    ) -> io::Result<Vec<[char; 2]>> {
        let [before, first] = shown;
        if !screen::new_rows(before.screen(), &first.new_text).is_empty() {
            for &key in &DRAWN_GAME[1..4] {
                let later = self.replayer.type_move(&keys[key])?;
                if let Some(marks) = screen::growing_marks(&first.new_text, &later.new_text) {
                    return Ok(vec![marks, ['X', 'O']]);
                }
            }
        }
        Ok(vec![['X', 'O'], ['X', '0']])
    }

    /// What a new game shows before and after `keys`. Wrong keys may well crash it.
    fn first_move(&mut self, keys: &str) -> io::Result<[Rc<Shown>; 2]> {
        let before = self.replayer.after_setup(self.setup)?;
        let after = self.replayer.type_move(keys)?;
        self.tried.push((keys.to_owned(), after.clone()));
        Ok([before, after])
    }

    /// The one of `candidates` that follows a test game the furthest.
    fn best_against_bot(
        &mut self,
        candidates: impl Iterator<Item = Controls<'b>>,
    ) -> io::Result<Option<Controls<'b>>> {
        let (mut best, mut furthest) = (None, FEWEST_FOLLOWED - 1);
        for controls in candidates {
            let mut session = TerminalSession::new(&controls, &mut *self.replayer);
            for column in 0..3 {
                let test =
                    rules::play(&controls, &mut session, None, |it| spread(&it.game, column))?;
                let is_lost = matches!(test.ending, Ending::Unread(_));
                let followed =
                    test.game.moves().len() - usize::from(is_lost && !test.entered.is_empty());
                let tested = Some(Controls { bot: test.bot, ..controls.clone() });
                if followed > FEWEST_FOLLOWED && !is_lost {
                    return Ok(tested);
                } else if followed > furthest {
                    (best, furthest) = (tested, followed);
                }
            }
        }
        Ok(best)
    }

    /// Types a whole game for both sides, and chooses the reader that follows it the furthest.
    fn best_for_two<'r>(
        &mut self,
        keys: &[String; 9],
        readers: &'r [BoardReader],
    ) -> io::Result<Option<&'r BoardReader>> {
        let before = self.replayer.after_setup(self.setup)?;
        let shown = DRAWN_GAME.iter().map(|&key| self.replayer.type_move(&keys[key]));
        let shown = shown.collect::<io::Result<Vec<_>>>()?;
        let scored = readers.iter().rev().map(|reader| (moves_followed(reader, &shown), reader));
        let best = scored.max_by_key(|&(followed, _)| followed).filter(|&(followed, reader)| {
            // A mark that is there already may be that of a move which was taken for an answer.
            let has_begun = !self.setup.is_empty() && reader.opening(&before.screens) != EMPTY;
            followed >= FEWEST_FOLLOWED && !has_begun
        });
        Ok(best.map(|(_, reader)| reader))
    }
}

/// A move near `column`, in the top and bottom rows by turns. One move alone cannot prove its row.
fn spread(game: &Game, column: i32) -> Option<Move> {
    let row = [0, 2][game.moves().len() / 2 % 2];
    game.legal_moves().min_by_key(|cell| (cell.row != row, cell.col != column))
}

/// For how many moves of [`DRAWN_GAME`] `reader` sees just the marks that should stand.
fn moves_followed(reader: &BoardReader, shown: &[Rc<Shown>]) -> usize {
    let followed = |first: Mark| {
        let mut squares = EMPTY;
        let turns = (0..9).take_while(|&turn| {
            squares =
                with(squares, reader.squares[DRAWN_GAME[turn]], [first, first.other()][turn % 2]);
            reader.read(&shown[turn].screens, squares) == Some(squares)
        });
        turns.count()
    };
    followed(Mark::X).max(followed(Mark::O))
}
