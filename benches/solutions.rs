//! The time that each solution takes over a game, on the boards that it supports.

use divan::Bencher;
use rand::prelude::*;
use tictactoe_judge::{Game, Rules, SOLUTIONS, Solution};

const GAMES: usize = 1000;

fn main() {
    divan::main();
}

/// A solution on a board.
#[derive(Clone)]
struct Entry(Solution, Rules);

impl std::fmt::Display for Entry {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}: {}", self.1, self.0.name())
    }
}

fn entries() -> impl Iterator<Item = Entry> {
    let boards =
        [(3, 3), (8, 8), (15, 5), (32, 32)].map(|(side, k)| Rules::new(side, side, k).unwrap());
    let all = boards
        .into_iter()
        .flat_map(|rules| SOLUTIONS.iter().map(move |&solution| Entry(solution, rules)));
    all.filter(|Entry(solution, rules)| solution.judge(*rules).is_ok())
}

/// Seeded games of random moves, played to the end. One item is one game.
#[divan::bench(args = entries())]
fn random_games(bencher: Bencher, &Entry(solution, rules): &Entry) {
    let (mut rng, mut cells) = (StdRng::seed_from_u64(1275), Vec::from_iter(rules.cells()));
    let games = Vec::from_iter((0..GAMES).map(|_| {
        cells.shuffle(&mut rng);
        let mut game = Game::new(rules);
        let _ = cells.iter().try_for_each(|&cell| game.play(cell).map(drop));
        (game.moves().to_vec(), game.verdict())
    }));
    let judge = solution.judge(rules).unwrap();
    bencher.counter(GAMES).bench_local(|| {
        for (moves, verdict) in &games {
            assert_eq!(judge.verdict(moves), *verdict);
        }
    });
}
