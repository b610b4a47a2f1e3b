//! The solver on empty boards, beside plain alpha-beta. Each solve starts with an empty table.

use std::time::{Duration, Instant};

use tictactoe_judge::Verdict::{A, Draw};
use tictactoe_judge::{Game, Move, Outcome, Rules, Solver, Verdict};

/// Rows, columns, k and the published result.
const BOARDS: [(usize, usize, usize, Verdict); 11] = [
    (3, 3, 3, Draw),
    (4, 4, 3, A),
    (4, 4, 4, Draw),
    (5, 5, 4, Draw),
    (6, 4, 4, Draw),
    (6, 5, 4, A),
    (6, 6, 4, A),
    (5, 5, 5, Draw),
    (6, 6, 5, Draw),
    (7, 4, 4, Draw),
    (7, 7, 5, Draw),
];

/// Alpha-beta gives up after this many positions.
const MOST_POSITIONS: u64 = 100_000_000;

fn main() {
    println!("| Board | Result | Positions | Time | Alpha-beta: positions | Time | Ratio |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for (rows, cols, k, value) in BOARDS {
        measure(Rules::new(rows, cols, k).unwrap(), value);
        if rows != cols {
            measure(Rules::new(cols, rows, k).unwrap(), value);
        }
    }
}

fn measure(rules: Rules, value: Verdict) {
    let mut game = Game::new(rules);
    let solve = |_| {
        let start = Instant::now();
        let mut solver = Solver::new(256 << 20);
        assert_eq!(solver.solve(&game, Duration::from_secs(60)), Some(value), "{rules}");
        (start.elapsed(), solver.nodes())
    };
    let (time, nodes) = (0..3).map(solve).min().unwrap();

    let (cells, start, mut plain_nodes) = (Vec::from_iter(rules.cells()), Instant::now(), 0);
    let score = alpha_beta(&mut game, &cells, -1, 1, &mut plain_nodes);
    let plain_time = start.elapsed();
    assert!(score.is_none_or(|score| score == i8::from(value == A)), "{rules}");
    let over = if score.is_some() { "" } else { "over " };
    let ratio = plain_time.div_duration_f64(time);
    println!(
        "| {rules} | {value} | {nodes} | {time:.1?} \
         | {over}{plain_nodes} | {over}{plain_time:.1?} | {over}{ratio:.0}x |"
    );
}

/// The mover's score, 1, 0 or -1, with moves in reading order and no table.
fn alpha_beta(
    game: &mut Game,
    cells: &[Move],
    mut alpha: i8,
    beta: i8,
    nodes: &mut u64,
) -> Option<i8> {
    if *nodes == MOST_POSITIONS {
        return None;
    }
    *nodes += 1;
    match game.outcome() {
        Outcome::Won(..) => return Some(-1),
        Outcome::Drawn => return Some(0),
        Outcome::InProgress => {}
    }
    for &cell in cells {
        if alpha < beta && game.play(cell).is_ok() {
            alpha = alpha.max(-alpha_beta(game, cells, -beta, -alpha, nodes)?);
            game.undo();
        }
    }
    Some(alpha)
}
