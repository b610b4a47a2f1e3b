//! The solver against published results. Its comparison with minimax is in `src/solver/tests.rs`.

use std::collections::HashSet;
use std::time::Duration;

use tictactoe_judge::Verdict::{A, B, Draw};
use tictactoe_judge::{Game, Move, Player, Rules, Solver};

use crate::common::walk::walk;

const AMPLE: Duration = Duration::from_secs(600);

fn empty(rows: usize, cols: usize, k: usize) -> Game {
    Game::new(Rules::new(rows, cols, k).unwrap())
}

#[test]
#[ignore = "slow: solves boards of up to 7x7"]
fn empty_boards_have_their_published_results_either_way_round() {
    let draws = [(3, 3, 3), (4, 4, 4), (5, 5, 4), (6, 4, 4), (5, 5, 5), (6, 6, 5), (7, 7, 5)];
    let wins = [(4, 3, 3), (4, 4, 3), (6, 5, 4), (6, 6, 4)];
    let mut solver = Solver::new(64 << 20);
    for (value, boards) in [(Draw, &draws[..]), (A, &wins[..])] {
        for &(rows, cols, k) in boards {
            for game in [empty(rows, cols, k), empty(cols, rows, k)] {
                assert_eq!(solver.solve(&game, AMPLE), Some(value), "{}", game.rules());
            }
        }
    }
}

#[test]
fn small_empty_boards_have_their_published_results() {
    let mut solver = Solver::new(1 << 20);
    let boards = [empty(3, 3, 3), empty(4, 3, 3), empty(4, 4, 4)];
    assert_eq!(boards.map(|game| solver.solve(&game, AMPLE).unwrap()), [Draw, A, Draw]);
}

#[test]
fn b_has_lost_after_48_of_the_72_two_move_openings() {
    let mut solver = Solver::new(1 << 20);
    let cells = || Rules::CLASSIC.cells();
    let openings = cells().flat_map(|first| cells().map(move |reply| [first, reply]));
    let games = openings.filter_map(|moves| Game::from_moves(Rules::CLASSIC, &moves).ok());
    let values = Vec::from_iter(games.map(|game| solver.solve(&game, AMPLE).unwrap()));
    assert_eq!(
        [A, Draw].map(|value| values.iter().filter(|&&found| found == value).count()),
        [48, 24]
    );
}

#[test]
fn boards_of_128_cells_are_solved() {
    let mut solver = Solver::new(1 << 20);
    // With room all round, A's second mark makes an open two.
    assert_eq!(solver.solve(&empty(8, 16, 3), AMPLE), Some(A));
    // In one row, B answers within the pairs of neighbours; and B spoils the only line at once.
    assert_eq!(solver.solve(&empty(1, 128, 4), AMPLE), Some(Draw));
    assert_eq!(solver.solve(&empty(128, 1, 128), AMPLE), Some(Draw));
}

#[test]
fn a_larger_board_has_a_value_only_once_the_game_is_over() {
    let (mut solver, mut game) = (Solver::new(1 << 20), empty(3, 43, 2));
    for cell in [[0, 0], [2, 2], [0, 1]] {
        assert_eq!(solver.solve(&game, AMPLE), None);
        game.play(cell.into()).unwrap();
    }
    assert_eq!(solver.solve(&game, AMPLE), Some(A));
}

#[test]
fn out_of_time_there_is_no_answer_and_the_solver_stays_sound() {
    let mut solver = Solver::new(1 << 20);
    assert_eq!(solver.solve(&empty(8, 8, 5), Duration::from_millis(20)), None);
    assert_eq!(solver.solve(&empty(6, 5, 4), Duration::ZERO), None);
    assert_eq!(solver.solve(&empty(6, 5, 4), Duration::MAX), Some(A));
}

#[test]
fn a_solver_moves_to_another_thread_and_remembers_what_it_proved() {
    let mut solver = Solver::new(16 << 20);
    solver.solve(&empty(5, 5, 4), AMPLE);
    let first = solver.nodes();
    let again = std::thread::spawn(move || (solver.solve(&empty(5, 5, 4), AMPLE), solver.nodes()));
    // One look at the table for each player.
    assert_eq!(again.join().unwrap(), (Some(Draw), first + 2));
}

/// A number for a position on 4x4, the same for all its symmetric forms.
fn shape(game: &Game) -> u32 {
    let image = |turns: usize, mirrored: bool| {
        let marks = game.moves().iter().enumerate().map(|(played, &cell)| {
            let Move { row, col } =
                (0..turns).fold(cell, |cell, _| Move::new(cell.col, 3 - cell.row));
            let place = if mirrored { 4 * col + row } else { 4 * row + col };
            1 << (place + if Player::after(played) == Player::A { 0 } else { 16 })
        });
        marks.sum::<u32>()
    };
    (0..8).map(|at| image(at / 2, at % 2 == 1)).min().unwrap()
}

/// OEIS A317575, A317573 and A317574.
#[test]
#[ignore = "slow: solves 1.2 million positions"]
fn the_forced_wins_on_4x4_are_as_many_as_published() {
    let (mut solver, mut seen, mut values) = (Solver::new(256 << 20), HashSet::new(), Vec::new());
    walk(&mut empty(4, 4, 4), &mut |game| {
        let new = seen.insert(shape(game));
        values.extend(new.then(|| solver.solve(game, AMPLE).unwrap()));
        new
    });
    let wins = [A, B].map(|value| values.iter().filter(|&&found| found == value).count());
    assert_eq!((values.len(), wins), (1_217_977, [288_573, 173_752]));
}
