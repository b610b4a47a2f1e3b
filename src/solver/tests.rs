//! Values and lengths against plain minimax, which knows only the referee.

use std::collections::{HashMap, HashSet};

use rand::prelude::*;

use super::*;
use crate::game::{Move, Rules};

const AMPLE: Duration = Duration::from_secs(600);

fn rules(rows: usize, cols: usize, k: usize) -> Rules {
    Rules::new(rows, cols, k).unwrap()
}

/// Minimax on one board, with no pruning. It remembers each position's value and length.
#[derive(Default)]
struct LengthMinimax(HashMap<[u128; 2], (Verdict, usize)>);

impl LengthMinimax {
    fn marks(game: &Game) -> [u128; 2] {
        [0, 1].map(|first| {
            board::set(game.rules(), game.moves().iter().copied().skip(first).step_by(2))
        })
    }

    /// The result of perfect play, and its plies. `visit` sees each position that is new, with
    /// its right analysis.
    fn play(
        &mut self,
        game: &mut Game,
        visit: &mut impl FnMut(&Game, Analysis),
    ) -> (Verdict, usize) {
        if let Some(&known) = self.0.get(&Self::marks(game)) {
            return known;
        }
        let cells = Vec::from_iter(game.legal_moves());
        let results = Vec::from_iter(cells.iter().map(|&cell| {
            game.play(cell).unwrap();
            let (value, plies) = self.play(game, visit);
            game.undo();
            (value, plies + 1)
        }));
        let best = results.iter().copied().max_by_key(|&(value, plies)| match value.winner() {
            None => 0,
            winner if winner == game.to_move() => 1000 - plies as i32,
            Some(_) => plies as i32 - 1000,
        });
        let best = best.unwrap_or((game.verdict(), 0));
        let moves = cells.into_iter().zip(results).map(|(cell, (value, plies))| Evaluation {
            cell,
            value: Some(value),
            plies: Some(plies),
        });
        visit(game, Analysis { value: Some(best.0), moves: moves.collect() });
        self.0.insert(Self::marks(game), best);
        best
    }
}

fn check(solver: &mut Solver, game: &Game, right: &Analysis) {
    assert_eq!(solver.solve(game, AMPLE), right.value, "{}\n{game}", game.rules());
    assert_eq!(&solver.analyze(game, AMPLE), right, "{}\n{game}", game.rules());
}

/// Checks every position of a board, and counts them.
fn check_all(solver: &mut Solver, rules: Rules) -> usize {
    let mut minimax = LengthMinimax::default();
    minimax.play(&mut Game::new(rules), &mut |game, right| check(solver, game, &right));
    minimax.0.len()
}

/// A random game with `free` cells left, in which neither player can win at once. Its moves
/// avoid such threats, or most games would end at the next move.
fn quiet_game(rules: Rules, free: usize, rng: &mut StdRng) -> Game {
    let lines = Vec::from_iter(rules.lines().map(|line| board::set(rules, line.cells())));
    let mut game = Game::new(rules);
    while game.moves().len() + free < rules.area() {
        let marks = LengthMinimax::marks(&game);
        let mover = game.moves().len() % 2;
        let quiet = game.legal_moves().filter(|&cell| {
            let mine = marks[mover] | 1 << rules.index(cell);
            lines.iter().all(|line| line & marks[1 - mover] != 0 || (line & !mine).count_ones() > 1)
        });
        match quiet.choose(rng) {
            Some(cell) => drop(game.play(cell).unwrap()),
            None => game.clear(),
        }
    }
    game
}

/// Checks `games` seeded games on each of some larger boards, and the positions soon after them.
fn check_seeded(games: usize, free: usize) {
    let mut rng = StdRng::seed_from_u64(1275);
    let mut solver = Solver::new(16 << 20);
    let mut lengths = HashSet::new();
    let boards =
        [(4, 4, 3), (4, 5, 4), (5, 5, 4), (6, 4, 4), (2, 9, 3), (1, 20, 3), (6, 6, 4), (6, 7, 5)];
    for (rows, cols, k) in boards {
        for _ in 0..games {
            let mut game = quiet_game(rules(rows, cols, k), free, &mut rng);
            let deepest = game.moves().len() + 2;
            LengthMinimax::default().play(&mut game, &mut |game, right| {
                if game.moves().len() <= deepest {
                    check(&mut solver, game, &right);
                    lengths.extend(
                        right.moves.iter().map(|evaluation| (evaluation.value, evaluation.plies)),
                    );
                }
            });
        }
    }
    for winner in [Verdict::A, Verdict::B] {
        assert!(lengths.contains(&(Some(winner), Some(7))), "no long win for {winner} was tried");
    }
}

#[test]
fn every_3x3_position_agrees_with_minimax() {
    assert_eq!(check_all(&mut Solver::new(1 << 20), Rules::CLASSIC), 5478);
}

#[test]
#[ignore = "slow: minimax on many positions"]
fn every_3x4_position_agrees_with_minimax() {
    for k in [3, 4] {
        check_all(&mut Solver::new(1 << 20), rules(3, 4, k));
    }
}

#[test]
#[ignore = "slow: minimax on many positions"]
fn one_table_serves_boards_whose_cells_have_the_same_bits() {
    let mut solver = Solver::new(16 << 20);
    for (rows, cols) in [(1, 1), (1, 8), (8, 1), (2, 4), (4, 2), (3, 3), (1, 9), (2, 5), (5, 2)] {
        for k in 1..=rows.max(cols).min(4) {
            check_all(&mut solver, rules(rows, cols, k));
        }
    }
}

#[test]
fn a_table_of_one_bucket_gives_the_same_answers() {
    check_all(&mut Solver::new(0), Rules::CLASSIC);
    assert_eq!(Solver::new(0).solve(&Game::new(rules(5, 4, 4)), AMPLE), Some(Verdict::Draw));
}

#[test]
#[ignore = "slow: minimax on many positions"]
fn seeded_positions_of_larger_boards_agree_with_minimax() {
    check_seeded(5, 10);
}

#[test]
#[ignore = "slow: minimax on millions of positions"]
fn many_deeper_seeded_positions_agree_with_minimax() {
    check_seeded(6, 13);
}

#[test]
fn the_last_cell_of_the_largest_board_counts() {
    // A has two in a row just before the last cell.
    let moves = [[0, 125], [0, 0], [0, 126], [0, 9]].map(Move::from);
    let game = Game::from_moves(rules(1, MAX_CELLS, 3), &moves).unwrap();
    let last = *Solver::new(1 << 20).analyze(&game, Duration::ZERO).moves.last().unwrap();
    assert_eq!(
        last,
        Evaluation { cell: Move::new(0, 127), value: Some(Verdict::A), plies: Some(1) }
    );
}

#[test]
fn out_of_time_an_analysis_leaves_gaps_and_never_guesses() {
    let (mut known, mut gaps) = (0, 0);
    LengthMinimax::default().play(&mut Game::new(Rules::CLASSIC), &mut |game, right| {
        let hurried = Solver::new(1 << 20).analyze(game, Duration::ZERO);
        assert!(hurried.value.is_none() || hurried.value == right.value, "{game}");
        for (got, right) in hurried.moves.into_iter().zip(right.moves) {
            let value_only = Evaluation { plies: None, ..right };
            assert!(
                [right, value_only, Evaluation { value: None, ..value_only }].contains(&got),
                "{game}"
            );
            *(if got == right { &mut known } else { &mut gaps }) += 1;
        }
    });
    assert!(known > 0 && gaps > 0);
}

#[test]
fn on_a_board_too_large_only_a_winning_move_is_known() {
    let moves = [[0, 0], [5, 5], [0, 1], [7, 7]].map(Move::from);
    let game = Game::from_moves(rules(12, 12, 3), &moves).unwrap();
    let analysis = Solver::new(0).analyze(&game, AMPLE);
    assert_eq!((analysis.value, analysis.moves.len()), (Some(Verdict::A), 140));
    let known =
        Vec::from_iter(analysis.moves.into_iter().filter(|evaluation| evaluation.value.is_some()));
    assert_eq!(
        known,
        [Evaluation { cell: Move::new(0, 2), value: Some(Verdict::A), plies: Some(1) }]
    );
}

#[test]
fn a_long_search_reports_its_progress() {
    let (sender, reports) = std::sync::mpsc::channel();
    let mut solver = Solver::new(16 << 20);
    solver.watch(move |nodes| sender.send(nodes).unwrap());
    solver.analyze(&Game::new(rules(5, 5, 4)), AMPLE);
    let reports = Vec::from_iter(reports.try_iter());
    assert!(reports.len() > 1 && reports.is_sorted() && reports.last() <= Some(&solver.nodes()));
}

#[test]
fn an_analysis_aloud_tells_some_values_before_it_has_all() {
    let game = Game::new(Rules::CLASSIC);
    let (mut known, mut proven) = (super::analysis::analyze(None, &game, None), Vec::new());
    Solver::new(1 << 20).analyze_aloud(&game, AMPLE, |more| {
        if known.learn(more) {
            proven.push(
                known
                    .moves
                    .iter()
                    .filter(|evaluation| evaluation.value == Some(Verdict::Draw))
                    .count(),
            );
        }
    });
    assert!(proven.is_sorted() && proven.iter().any(|count| (1..9).contains(count)), "{proven:?}");
    assert_eq!(proven.last(), Some(&9));
}

#[test]
fn a_search_that_is_stopped_claims_nothing() {
    let mut solver = Solver::new(1 << 20);
    solver.stop_when(|| true);
    assert_eq!(solver.solve(&Game::new(rules(5, 5, 4)), AMPLE), None);
}
