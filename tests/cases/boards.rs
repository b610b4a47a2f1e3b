//! A solution against the referee: on every 3x3 game, and on other boards.

use libtest_mimic::{Failed, Trial};
use optimised::{Game, Move, Report, Rules, Solution, Status};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::common::trials::slow;
use crate::scores::Scores;
use crate::{common, on_board};

/// Boards small enough to try every game: one row, one column, k = 1, oblong both ways, and a k above
/// the shorter side.
const SMALL: [(usize, usize, usize); 5] = [(1, 6, 3), (6, 1, 2), (5, 5, 1), (2, 3, 3), (4, 2, 2)];

/// Boards on either side of each size of machine word. Their games take long to build.
const LARGE: [(usize, usize, usize); 5] =
    [(8, 8, 8), (5, 13, 5), (16, 16, 16), (17, 17, 5), (32, 32, 32)];

pub fn trials(solution: Solution, scores: &'static Scores) -> Vec<Trial> {
    let name = |games: &str| format!("{}::agrees on {games}", solution.name());
    let mut trials = vec![
        on_board(solution, Rules::CLASSIC, name("all 549945 games"), move || {
            every_game(solution, scores)
        }),
        Trial::test(name("random boards"), move || random_boards(solution)),
        slow(Trial::test(name("large boards"), move || large_boards(solution))),
    ];
    for (rows, cols, k) in SMALL {
        let rules = Rules::new(rows, cols, k).unwrap();
        let test = move || accepted(&solution.grade(rules)?);
        trials.push(on_board(solution, rules, name(&rules.to_string()), test));
    }
    trials
}

pub fn every_game(solution: Solution, scores: &Scores) -> Result<(), Failed> {
    let report = solution.grade(Rules::CLASSIC)?;
    scores.grade(solution, report.clone());
    accepted(&report)?;
    assert_eq!(report.games, 549_945);
    Ok(())
}

fn large_boards(solution: Solution) -> Result<(), Failed> {
    let boards = LARGE.into_iter().map(|(rows, cols, k)| Rules::new(rows, cols, k).unwrap());
    let mut supported = boards.filter(|&rules| solution.judge(rules).is_ok());
    supported.try_for_each(|rules| accepted(&solution.grade(rules)?))
}

fn accepted(report: &Report) -> Result<(), Failed> {
    if report.status == Status::Accepted { Ok(()) } else { Err(report.into()) }
}

/// Fails with the shortest of the games that `solution` gets wrong.
pub fn random_boards(solution: Solution) -> Result<(), Failed> {
    let (games, mut runner) = (common::games(), TestRunner::new(common::seeded(1)));
    // They are the crate's own games, and the solution is the optimised copy's.
    let games = (0..400).map(|_| games.new_tree(&mut runner).unwrap().current()).map(|game| {
        let (rules, moves) = (game.rules(), game.moves().iter());
        let moves = Vec::from_iter(moves.map(|cell| Move::new(cell.row, cell.col)));
        let rules = Rules::new(rules.rows(), rules.cols(), rules.k()).unwrap();
        Game::from_moves(rules, &moves).unwrap()
    });
    let wrong = games.filter_map(|game| {
        let answer = solution.judge(game.rules()).ok()?.verdict(game.moves());
        (answer != game.verdict()).then_some((game, answer))
    });
    wrong.min_by_key(|(game, _)| game.moves().len()).map_or(Ok(()), |(game, answer)| {
        let (rules, moves) = (game.rules(), serde_json::json!(game.moves()));
        Err(format!("On {rules}: {moves}\n{game}\nexpected {}, got {answer}", game.verdict())
            .into())
    })
}
