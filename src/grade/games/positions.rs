//! Every game on a board, as the paths through its positions.
//!
//! Half a million games on 3x3 pass through 5,478 positions, and the referee judges each only once.

use std::collections::HashMap;

use crate::game::{Game, Move, Player, Rules, Verdict};

pub(crate) struct Positions {
    /// Each comes after all that it leads to, so the empty board is last.
    all: Vec<Position>,
}

struct Position {
    verdict: Verdict,
    /// Each legal move, and the place of the position that it makes.
    next: Vec<(Move, usize)>,
    /// The number of ways to go on from here, by one move or more.
    games: usize,
}

impl Positions {
    /// The positions under `rules`, unless they make more than `limit` games.
    pub fn new(rules: Rules, limit: usize) -> Option<Self> {
        let mut positions = Self { all: Vec::new() };
        positions.add(&mut Game::new(rules), &mut HashMap::new(), limit)?;
        Some(positions)
    }

    /// The place of the position in `game`, which is added if it is not `known`.
    fn add(
        &mut self,
        game: &mut Game,
        known: &mut HashMap<Vec<(Move, Player)>, usize>,
        limit: usize,
    ) -> Option<usize> {
        let mut marks = Vec::from_iter(game.moves().iter().copied().zip((0..).map(Player::after)));
        marks.sort_unstable();
        if let Some(&place) = known.get(&marks) {
            return Some(place);
        }
        let mut position = Position { verdict: game.verdict(), next: Vec::new(), games: 0 };
        let is_open = game.to_move().is_some();
        for cell in game.rules().cells().take_while(|_| is_open) {
            if game.play(cell).is_ok() {
                let place = self.add(game, known, limit)?;
                game.undo();
                position.next.push((cell, place));
                position.games += 1 + self.all[place].games;
                (position.games <= limit).then_some(())?;
            }
        }
        known.insert(marks, self.all.len());
        self.all.push(position);
        Some(self.all.len() - 1)
    }

    /// A game for each position on 3x3, the empty one included. The shortest come first.
    #[cfg(feature = "cli")]
    pub fn a_game_each() -> Vec<Game> {
        let rules = Rules::CLASSIC;
        let (mut games, mut seen) = (vec![Game::new(rules)], std::collections::HashSet::new());
        Self::new(rules, usize::MAX).expect("no limit").walk(|moves, _, position| {
            let is_new = seen.insert(position);
            if is_new {
                games.push(Game::from_moves(rules, moves).expect("the walk is of legal games"));
            }
            is_new
        });
        games.sort_by_key(|game| game.moves().len());
        games
    }

    /// Shows `visit` each game, depth first, with its verdict and a number that stands for its
    /// position. The walk goes on from a game only if `visit` says so.
    pub fn walk(&self, mut visit: impl FnMut(&[Move], Verdict, usize) -> bool) {
        self.walk_from(self.all.len() - 1, &mut Vec::new(), &mut visit);
    }

    fn walk_from(
        &self,
        from: usize,
        moves: &mut Vec<Move>,
        visit: &mut impl FnMut(&[Move], Verdict, usize) -> bool,
    ) {
        for &(cell, place) in &self.all[from].next {
            moves.push(cell);
            if visit(moves, self.all[place].verdict, place) {
                self.walk_from(place, moves, visit);
            }
            moves.pop();
        }
    }
}
