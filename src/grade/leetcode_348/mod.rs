//! The tests of LeetCode 348: an object that is told each move, and answers with the winner's number
//! or 0.

mod large_boards;
mod move_judge;

use std::collections::HashSet;
use std::ops::Range;

use serde_json::json;

pub use self::move_judge::{MoveJudge, grade_moves};
use super::games::facts;
use super::{
    Counterexample, Coverage, GameBuilder, GameSet, Mistakes, Positions, Sample, TestSet, Wrong,
};
use crate::game::{Game, Move, Player, Rules, Verdict};

/// LeetCode's own example, by the numbers of its squares.
pub(crate) const EXAMPLE: [usize; 7] = [1, 3, 9, 5, 7, 4, 8];

/// Games on n x n with k = n. Each call's result is checked, so finished games cover the unfinished.
///
/// An answer has a dot for each result of 0, and then the first other result, if there is one.
pub(crate) struct MoveTests(pub GameSet);

impl MoveTests {
    /// Games are spent where they find bugs. Those of logic show on small boards, where games are
    /// cheap. Those of size show either side of a word's width, and at LeetCode's limit.
    pub fn full(seed: u64) -> Self {
        Self(GameSet::collect(Coverage::Sampled, |set| {
            [2, 3].into_iter().for_each(|n| every_move(set, n));
            push_example(set);
            for n in 3..=10 {
                build(set, n, seed, |games| games.lines(n).oddities().random(3_000 / (n * n)));
            }
            for n in [15, 16] {
                build(set, n, seed, |games| games.lines(4).oddities().random(2));
            }
            for n in [31, 32, 33, 63, 64, 65, 100] {
                build(set, n, seed, |games| drop(games.oddities()));
                let mut game = Game::new(square(n));
                for moves in large_boards::games(n, seed) {
                    // A game ends early if its random moves happen to fill a line.
                    let _ = game.replay(&moves);
                    set.push(Sample::new(&game, Player::A));
                }
            }
        }))
    }

    /// Fewer games, on fewer sizes.
    #[cfg(all(feature = "cli", unix))]
    pub fn quick(seed: u64) -> Self {
        Self(GameSet::collect(Coverage::Sampled, |set| {
            push_example(set);
            for n in 2..=6 {
                build(set, n, seed, |games| games.lines(n).oddities().random(1_000 / (n * n)));
            }
            build(set, 12, seed, |games| games.lines(0).oddities().random(2));
            for n in [33, 65] {
                build(set, n, seed, |games| games.wins());
            }
            // For an array that is too short.
            let corners = [[0, 0], [99, 99], [0, 99], [99, 0]].map(Move::from);
            let game = Game::from_moves(square(100), &corners).expect("the cells differ");
            set.push(Sample::new(&game, Player::A));
        }))
    }

    /// Just `games`, with each player starting.
    #[cfg(all(feature = "cli", unix))]
    pub fn of(games: &GameSet) -> Self {
        Self(GameSet::collect(Coverage::Chosen, |set| {
            games.iter().for_each(|game| push_twice(set, game))
        }))
    }

    /// Each move of the game at `index`, with its player.
    pub fn turns(&self, index: usize) -> impl Iterator<Item = (Move, Player)> {
        let Sample { first, moves, .. } = self.0.get(index);
        moves.iter().copied().zip([first, first.other()].into_iter().cycle())
    }
}

fn push_example(set: &mut GameSet) {
    let moves = &EXAMPLE.map(|square| Rules::CLASSIC.cell(square - 1));
    set.push(Sample { rules: Rules::CLASSIC, first: Player::A, moves, verdict: Verdict::A });
}

fn square(n: usize) -> Rules {
    Rules::new(n, n, n).expect("the sizes are within the limit")
}

/// Adds games that between them make every move from every position.
fn every_move(set: &mut GameSet, n: usize) {
    let (rules, mut seen) = (square(n), HashSet::new());
    Positions::new(rules, usize::MAX).expect("no limit").walk(|moves, verdict, position| {
        let goes_on = seen.insert(position) && verdict == Verdict::Pending;
        if !goes_on {
            push_twice(set, Sample { rules, first: Player::A, moves, verdict });
        }
        goes_on
    });
}

/// Adds the games that `plan` builds. Past n = 10 each is played once, and the sizes take turns at
/// who starts.
fn build(set: &mut GameSet, n: usize, seed: u64, plan: impl FnOnce(GameBuilder)) {
    plan(GameBuilder::new(square(n), seed, &mut |game| match n {
        ..=10 => push_twice(set, Sample::new(game, Player::A)),
        _ => set.push(Sample::new(game, Player::after(n))),
    }));
}

/// Adds `game` once with each player starting.
fn push_twice(set: &mut GameSet, game: Sample) {
    for first in [Player::A, Player::B] {
        set.push(Sample { first, ..game });
    }
}

impl TestSet for MoveTests {
    const NOUN: &str = "game";

    fn len(&self) -> usize {
        self.0.len()
    }

    fn coverage(&self) -> Coverage {
        self.0.coverage
    }

    fn labels(&self) -> &[&'static str] {
        &["0", "1", "2"]
    }

    fn mark<'a>(&self, index: usize, answer: &'a str) -> Option<Wrong<&'a str>> {
        let all = self.0.get(index).moves.len();
        let (steps, got) = match answer.trim_start_matches('.') {
            "" => (answer.len().min(all), "0"),
            got => ((answer.len() - got.len() + 1).min(all), got),
        };
        (steps != all || got != self.expected(index, all)).then_some(Wrong { steps, got })
    }

    fn expected(&self, index: usize, steps: usize) -> &'static str {
        let game = self.0.get(index);
        match game.verdict.winner().filter(|_| steps >= game.moves.len()) {
            Some(winner) if winner == game.first => "1",
            Some(_) => "2",
            None => "0",
        }
    }

    fn show(&self, index: usize, steps: usize) -> Counterexample {
        let rules = self.0.get(index).rules;
        let (mut game, mut calls) = (Game::new(rules), Vec::new());
        for (cell, player) in self.turns(index).take(steps) {
            game.play_as(player, cell).expect("a set holds legal games");
            calls.push([cell.row, cell.col, player.number().into()]);
        }
        Counterexample {
            rules,
            moves: game.moves().to_vec(),
            expected: self.expected(index, steps),
            got: None,
            text: format!("n = {}, {}", rules.k(), json!(calls)),
            drawing: game.to_string(),
            json: json!({"n": rules.k(), "moves": calls}),
        }
    }

    fn explain(&self, mistakes: &Mistakes) -> String {
        let pattern =
            facts::pattern(self, &self.0, mistakes, |player| format!("player {}", player.number()));
        let first = mistakes.indices().min().unwrap_or_default();
        match self.0.boards().take_while(|(_, indices)| indices.end <= first).last() {
            Some((passed, _)) => {
                format!("{pattern} It is right on every game tried with n up to {}.", passed.k())
            }
            None => pattern,
        }
    }

    fn size(&self, index: usize, steps: usize) -> impl Ord {
        (self.0.get(index).rules, steps, index)
    }

    fn shortened(&self, index: usize, steps: usize, cut: Range<usize>) -> Option<Self> {
        self.0.without(index, steps, cut).map(Self)
    }
}
