//! The games that stand in for a board with too many to try.

use std::collections::HashSet;

use rand::prelude::*;

use crate::game::{Direction, Game, Line, Move, Player, Rules};

/// Builds games on one board. Random play on a big board almost never wins, so most have a plan.
pub(crate) struct GameBuilder<'a> {
    /// Takes each game that is built.
    keep: &'a mut dyn FnMut(&mut Game),
    game: Game,
    rng: StdRng,
}

impl<'a> GameBuilder<'a> {
    pub fn new(rules: Rules, seed: u64, keep: &'a mut dyn FnMut(&mut Game)) -> Self {
        Self { keep, game: Game::new(rules), rng: StdRng::seed_from_u64(seed) }
    }

    /// Adds games around the first and last line in each direction, and up to `count` random ones.
    pub fn lines(mut self, count: usize) -> Self {
        let rules = self.game.rules();
        for direction in Direction::ALL {
            let all = || rules.lines().filter(move |line| line.direction() == direction);
            let mut chosen = all().sample(&mut self.rng, count);
            chosen.extend(all().next().into_iter().chain(all().last()));
            chosen.sort();
            chosen.dedup();
            for line in chosen {
                self.around(line);
            }
        }
        self
    }

    /// Adds a win on the last line in each direction, by each player in turn.
    #[cfg(all(feature = "cli", unix))]
    pub fn wins(mut self) {
        let rules = self.game.rules();
        for (turn, direction) in Direction::ALL.into_iter().enumerate() {
            if let Some(line) = rules.lines().filter(|line| line.direction() == direction).last() {
                let moves = self.chase(line.cells().collect(), Player::after(turn));
                self.add(&moves);
            }
        }
    }

    /// Adds wins in each direction that end by filling a gap: each cell of a line in turn, and the
    /// middle of the longest run that a game can have.
    #[cfg(all(feature = "cli", unix))]
    pub fn gaps(mut self) -> Self {
        let (rules, k) = (self.game.rules(), self.game.rules().k());
        for direction in Direction::ALL {
            for (length, gap) in (0..k).map(|gap| (k, gap)).chain([(2 * k - 1, k - 1)]) {
                let mut runs = rules.cells().map(|start| Line::new(start, direction, length));
                if let Some(run) = runs.find(|run| rules.contains(run.end())) {
                    let mut targets = Vec::from_iter(run.cells());
                    targets.swap(0, gap);
                    let moves = self.chase_from_last(targets, Player::after(gap));
                    self.add(&moves);
                }
            }
        }
        self
    }

    /// Adds games that look won and are not.
    pub fn oddities(mut self) -> Self {
        self.wrap_round_edges();
        self.fill_without_a_line();
        self
    }

    /// Adds `count` games of random moves.
    pub fn random(mut self, count: usize) {
        let mut cells = Vec::from_iter(self.game.rules().cells());
        for _ in 0..count {
            cells.shuffle(&mut self.rng);
            self.add(&cells);
        }
    }

    /// For each player: a win on `line`, a run one longer, and a near miss that the other blocks.
    fn around(&mut self, line: Line) {
        let rules = self.game.rules();
        let longer = Line::new(line.start(), line.direction(), rules.k() + 1);
        for player in [Player::A, Player::B] {
            let mut moves = self.chase(line.cells().collect(), player);
            self.add(&moves);
            if let [.., filler, last] = &mut moves[..] {
                std::mem::swap(filler, last);
                self.add(&moves);
            }
            if rules.contains(longer.end()) {
                let moves = self.chase(longer.cells().collect(), player);
                self.add(&moves);
            }
        }
    }

    /// Shapes that are lines only to code that forgets where a row ends.
    fn wrap_round_edges(&mut self) {
        let rules = self.game.rules();
        let cols = rules.cols();
        for (start, stride) in [(cols - 1, 1), (cols - 1, cols + 1), (0, (cols - 1).max(1))] {
            let indices = (start..rules.area()).step_by(stride).take(rules.k());
            let moves = self.chase(indices.map(|index| rules.cell(index)).collect(), Player::A);
            self.add(&moves);
        }
    }

    /// A full board of alternating dominoes, which has no three in a row.
    fn fill_without_a_line(&mut self) {
        let rules = self.game.rules();
        // With this shift, an odd row out leaves A level with B or one mark ahead.
        let shift = i32::from(rules.cols() % 4 == 2);
        let (a, b): (Vec<_>, Vec<_>) =
            rules.cells().partition(|cell| (cell.row + (cell.col + shift) / 2) % 2 == 0);
        let turns = (0..a.len()).flat_map(|turn| [a.get(turn), b.get(turn)]);
        self.add(&Vec::from_iter(turns.flatten().copied()));
    }

    /// A game in which `player` takes `targets` in a random order, and the other plays idly.
    fn chase(&mut self, mut targets: Vec<Move>, player: Player) -> Vec<Move> {
        targets.shuffle(&mut self.rng);
        self.chase_from_last(targets, player)
    }

    /// The same, with `targets` taken from the last to the first.
    fn chase_from_last(&mut self, mut targets: Vec<Move>, player: Player) -> Vec<Move> {
        let rules = self.game.rules();
        let reserved: HashSet<Move> = targets.iter().copied().collect();
        self.game.clear();
        while let (Some(turn), Some(&target)) = (self.game.to_move(), targets.last()) {
            let played = if turn == player {
                targets.pop();
                self.game.play(target).is_ok()
            } else {
                let offset = self.rng.random_range(0..rules.area());
                let cells =
                    (0..rules.area()).map(|index| rules.cell((index + offset) % rules.area()));
                cells.filter(|cell| !reserved.contains(cell)).any(|cell| self.play_idly(cell))
            };
            if !played {
                break;
            }
        }
        self.game.moves().to_vec()
    }

    /// Plays `cell` if it is free and does not win.
    fn play_idly(&mut self, cell: Move) -> bool {
        let played = self.game.play(cell).is_ok();
        if self.game.line().is_some() {
            self.game.undo();
            return false;
        }
        played
    }

    /// Adds as much of `moves` as is legal.
    fn add(&mut self, moves: &[Move]) {
        let _ = self.game.replay(moves);
        (self.keep)(&mut self.game);
    }
}
