//! The scripts that a class is put through. `tests.rs` proves them by the wrong classes they fail.
//!
//! The protocol never shows the board. So what a refusal or an undo has done to it is seen only in
//! later answers, and a script goes on from there to the end of the game.

use std::collections::HashSet;
use std::iter::repeat_n;

use rand::prelude::*;

use super::script::{Command, Script};
use crate::game::{Game, Move, Rules, Verdict};
use crate::grade::{GameBuilder, Positions};

/// Rows, columns and k.
type Size = (usize, usize, usize);

/// Every position of these is tried. They have so few that each refusal gets a script of its own,
/// which makes for the shortest failures.
const TINY: &[Size] =
    &[(2, 2, 2), (2, 2, 1), (1, 2, 2), (2, 1, 2), (1, 3, 2), (3, 1, 2), (1, 1, 1)];
/// Every position of these is tried, even in a quick run.
const SMALL: &[Size] = &[(2, 3, 2), (3, 2, 2), (2, 3, 3), (3, 2, 3), (1, 6, 2), (6, 1, 2)];
/// Every position of these is tried in a full run.
const SMALL_IN_FULL: &[Size] = &[(3, 3, 3), (3, 3, 2), (3, 4, 2), (4, 3, 2)];
/// Every line of these is won in a full run.
const MEDIUM: &[Size] = &[
    (3, 3, 3),
    (3, 4, 3),
    (4, 3, 3),
    (4, 4, 3),
    (4, 4, 4),
    (5, 5, 3),
    (3, 8, 4),
    (8, 3, 4),
    (6, 7, 4),
    (7, 6, 4),
    (9, 9, 5),
];
/// These have a long line, more cells than a byte counts, or a side longer than a word has bits.
const LARGE: &[Size] = &[(12, 12, 11), (15, 15, 5), (19, 19, 6), (4, 70, 4), (70, 4, 4)];

/// The scripts of a full run, or else of a quick one.
pub(super) fn scripts(is_full: bool, seed: u64) -> Vec<Script> {
    let mut plan = Plan { scripts: Vec::new(), seed, random: StdRng::seed_from_u64(seed) };
    let (lines, games) = if is_full { (usize::MAX, 100) } else { (2, 10) };
    for rules in boards(MEDIUM) {
        plan.built_games(rules, lines.min(rules.area()), games);
        (0..games).for_each(|_| plan.wander(rules));
    }
    for rules in boards(LARGE) {
        plan.built_games(rules, if is_full { 4 } else { 0 }, 1);
    }
    for rules in walked(is_full) {
        plan.every_position(rules);
    }
    plan.scripts
}

/// The boards on which every move is made from every position.
fn walked(is_full: bool) -> impl Iterator<Item = Rules> {
    boards(if is_full { SMALL_IN_FULL } else { &[] }).chain(boards(SMALL)).chain(boards(TINY))
}

fn boards(sizes: &[Size]) -> impl Iterator<Item = Rules> {
    sizes.iter().map(|&(rows, cols, k)| Rules::new(rows, cols, k).expect("k fits the board"))
}

struct Plan {
    scripts: Vec<Script>,
    seed: u64,
    random: StdRng,
}

impl Plan {
    /// Makes every move from every position, with no need of undo, and probes each position.
    fn every_position(&mut self, rules: Rules) {
        self.probe(&Game::new(rules));
        let mut seen = HashSet::new();
        Positions::new(rules, usize::MAX).expect("no limit").walk(|moves, verdict, position| {
            let is_new = seen.insert(position);
            if is_new {
                self.probe(&Game::from_moves(rules, moves).expect("the walk is of legal games"));
            } else {
                self.scripts.push(Script::playing(rules, moves));
            }
            is_new && verdict == Verdict::Pending
        });
    }

    /// Tries the refusals and the undo of one position.
    fn probe(&mut self, game: &Game) {
        let rules = game.rules();
        let so_far = || Script::playing(rules, game.moves());
        let is_over = game.to_move().is_none();
        let on_board = if is_over { rules.cells().collect() } else { game.moves().to_vec() };
        self.play_out(so_far().and_moves(&on_board));

        // Two refusals can cancel out, as when each passes the turn. So they come singly too.
        let illegal = [on_board, off_board(rules)].concat();
        let is_tiny = boards(TINY).any(|tiny| tiny == rules);
        let count = if is_tiny || game.moves().is_empty() { illegal.len() } else { 1 };
        for &cell in illegal.sample(&mut self.random, count) {
            self.play_out(so_far().and_moves(&[cell]));
            if is_tiny {
                self.play_out(so_far().and_moves(&[cell]).and([Command::Undo]));
            }
        }

        self.play_out(so_far().and([Command::Undo]));
        if is_tiny {
            self.play_out(so_far().and(repeat_n(Command::Undo, game.moves().len() + 1)));
        }
    }

    /// Wins on `lines` lines in each direction, games that only look won, and `random` others.
    fn built_games(&mut self, rules: Rules, lines: usize, random: usize) {
        let last = rules.cell(rules.area() - 1);
        for cell in off_board(rules).into_iter().chain([last]) {
            self.scripts.push(Script::playing(rules, &[cell]));
        }
        let seed = self.seed;
        let mut keep = |game: &mut Game| self.with_endings(game);
        GameBuilder::new(rules, seed, &mut keep).lines(lines).gaps().oddities().random(random);
    }

    /// Adds `game` with one more move, and again with its last moves taken back and made anew.
    fn with_endings(&mut self, game: &Game) {
        let (rules, moves) = (game.rules(), game.moves());
        let free = rules.cells().filter(|&cell| game.owner(cell).is_none());
        let one_more = free.choose(&mut self.random).unwrap_or(Move::new(0, 0));
        self.scripts.push(Script::playing(rules, moves).and_moves(&[one_more]));

        // For a history that forgets, some games and all full boards go back to the empty one.
        let undoes_all = self.random.random_ratio(1, 8) || moves.len() == rules.area();
        let most = if undoes_all { moves.len() } else { 3 };
        let kept = moves.len().saturating_sub(most);
        let undone = Script::playing(rules, moves).and(repeat_n(Command::Undo, moves.len() - kept));
        self.scripts.push(undone.and_moves(&moves[kept..]));
    }

    /// Adds random commands of every kind, for a bug that takes several of them to show.
    fn wander(&mut self, rules: Rules) {
        let (off_board, has_undo) = (off_board(rules), self.random.random_ratio(3, 4));
        let commands = Vec::from_iter((0..40).map(|_| match self.random.random_range(0..40) {
            0 => Command::New(rules),
            1..4 => Command::Move(*off_board.choose(&mut self.random).expect("there are some")),
            4..14 if has_undo => Command::Undo,
            _ => Command::Move(rules.cell(self.random.random_range(0..rules.area()))),
        }));
        self.play_out(Script::playing(rules, &[]).and(commands));
    }

    /// Adds `script`, with random moves to the end of its game.
    fn play_out(&mut self, script: Script) {
        let mut game = script.game();
        let (played, mut free) = (game.moves().len(), Vec::from_iter(game.legal_moves()));
        free.shuffle(&mut self.random);
        // The referee takes them up to the end of the game.
        let _ = free.into_iter().try_for_each(|cell| game.play(cell).map(drop));
        self.scripts.push(script.and_moves(&game.moves()[played..]));
    }
}

/// Squares off the board, most of which some careless sum puts on it.
fn off_board(rules: Rules) -> Vec<Move> {
    let (rows, cols) = (rules.rows() as i32, rules.cols() as i32);
    let just_off = [[-1, 0], [0, -1], [rows, 0], [0, cols], [-1, -1], [rows, cols]];
    let on_it_if_rows_are_joined = [[1, -1], [-1, cols], [rows, -1]];
    let on_it_in_a_narrow_type = [[65_536, 0], [0, 65_536], [-65_536, 0], [0, -65_536]];
    let all = just_off.into_iter().chain(on_it_if_rows_are_joined).chain(on_it_in_a_narrow_type);
    all.map(Move::from).collect()
}
