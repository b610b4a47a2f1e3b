//! Each solution against the referee: on every 3x3 game, and on other boards.

use std::process::ExitCode;

use libtest_mimic::{Arguments, Completion, Failed, Trial};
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
        let name = format!("{}::agrees on random boards", solution.name());
        trials.push(Trial::test(name, move || random_boards(solution)));
        trials.push(graded(solution, Rules::CLASSIC, Some(549_945)));
        for (rows, cols, k) in BOARDS {
            trials.push(graded(solution, Rules::new(rows, cols, k).unwrap(), None));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// The trial that `solution` is accepted under `rules`, on exactly that many `games` if given.
fn graded(solution: Solution, rules: Rules, games: Option<usize>) -> Trial {
    let which = games.map_or(rules.to_string(), |games| format!("all {games} games"));
    let test = move || match solution.grade(rules) {
        Err(unsupported) => Ok(Completion::ignored_with(unsupported)),
        Ok(report) if report.status != Status::Accepted => Err(report.into()),
        Ok(report) if games.is_some_and(|games| games != report.games) => Err(report.into()),
        Ok(_) => Ok(Completion::Completed),
    };
    Trial::ignorable_test(format!("{}::agrees on {which}", solution.name()), test)
        .with_ignored_flag(solution.judge(rules).is_err())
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
