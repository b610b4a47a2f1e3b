//! Each solution against the referee: on every 3x3 game, and on other boards.

use std::process::ExitCode;

use libtest_mimic::{Arguments, Failed, Trial};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use tictactoe_judge::{Rules, SOLUTIONS, Solution, Status};

mod common;

/// Boards, each here for a way to go wrong: one row, one column, k = 1, oblong both ways, a k
/// above the shorter side, and either side of each size of machine word.
const BOARDS: [(usize, usize, usize); 10] = [
    (1, 8, 3),
    (8, 1, 2),
    (5, 5, 1),
    (2, 4, 3),
    (4, 2, 2),
    (8, 8, 8),
    (5, 13, 5),
    (16, 16, 16),
    (17, 17, 5),
    (32, 32, 32),
];

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for &solution in SOLUTIONS {
        let name = solution.name();
        let unsupported = |rules| solution.judge(rules).is_err();
        let every_game = Trial::test(format!("{name}::agrees on all 549,945 games"), move || {
            every_game(solution)
        });
        trials.push(every_game.with_ignored_flag(unsupported(Rules::CLASSIC)));
        trials.push(Trial::test(format!("{name}::agrees on random boards"), move || {
            random_boards(solution)
        }));
        for rules in BOARDS.map(|(rows, cols, k)| Rules::new(rows, cols, k).unwrap()) {
            let trial = Trial::test(format!("{name}::agrees on {rules}"), move || {
                accepted(solution, rules).map(drop)
            });
            trials.push(trial.with_ignored_flag(unsupported(rules)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// The number of games that `solution` was accepted on.
fn accepted(solution: Solution, rules: Rules) -> Result<usize, Failed> {
    let report = solution.grade(rules)?;
    if report.status == Status::Accepted { Ok(report.games) } else { Err(report.into()) }
}

fn every_game(solution: Solution) -> Result<(), Failed> {
    assert_eq!(accepted(solution, Rules::CLASSIC)?, 549_945);
    Ok(())
}

fn random_boards(solution: Solution) -> Result<(), Failed> {
    let games =
        common::games().prop_filter("supported", move |game| solution.judge(game.rules()).is_ok());
    let outcome = TestRunner::new(common::seeded(500)).run(&games, |game| {
        prop_assert_eq!(solution.judge(game.rules())?.verdict(game.moves()), game.verdict());
        Ok(())
    });
    Ok(outcome?)
}
