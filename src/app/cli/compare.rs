//! `ttt compare`. The user's own files go to [`check`].

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::{Exit, check, flags, output};
use crate::app::interchange;
use crate::game::Rules;
use crate::grade::GameSet;
use crate::grade::comparison::{Comparison, Row};
use crate::grade::grade_on;
use crate::judge::Solution;
use crate::solutions::SOLUTIONS;

/// Compare your own solutions, or the built-in ones, for correctness and speed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ttt compare scan.py counters.cpp bitmask.rs
  ttt compare --board 15 -k 5 --seed 1")]
pub struct Args {
    #[command(flatten)]
    files: check::Files,

    #[command(flatten)]
    board: flags::BoardFlags,

    /// Use just these cases: a file or folder, in any layout
    #[arg(long, value_name = "PATH", conflicts_with_all = ["board", "k", "scaling"])]
    cases: Option<PathBuf>,

    /// Show time against board size, on n x n with k = n
    #[arg(long, conflicts_with_all = ["board", "k"])]
    scaling: bool,

    #[command(flatten)]
    seed: flags::Seed,

    /// Print one JSON object; with --scaling, one a board
    #[arg(long)]
    json: bool,
}

/// The sides of the boards in `--scaling`.
const SIDES: [usize; 8] = [4, 8, 16, 32, 64, 128, 256, 512];

pub fn run(args: Args) -> Result<Exit> {
    if !args.files.paths.is_empty() {
        return check::compare(args.files, args.cases, args.seed, args.json);
    }
    let compare = |title, games| Compared::run(SOLUTIONS, title, &games);
    let mut comparisons = Vec::new();
    if let Some(path) = &args.cases {
        let cases = interchange::open(path, output::note)?;
        let games = GameSet::of_cases(&cases);
        ensure!(games.len() > 0, "{}: no case is a legal game with a move", path.display());
        let others = cases.len() - games.len();
        let title = format!("the cases given, leaving out {others} illegal, empty or repeated");
        comparisons.push(compare(title, games));
    } else if args.scaling {
        let seed = args.seed.get();
        for n in SIDES {
            comparisons
                .push(compare(format!("{n}x{n}"), GameSet::short(Rules::new(n, n, n)?, seed)));
        }
    } else {
        let rules = args.board.rules()?;
        comparisons.push(match GameSet::every(rules) {
            Some(games) => compare(format!("every legal game on {rules}"), games),
            None => compare(
                format!(
                    "random games, and built wins and near misses; {rules} has too many to try all"
                ),
                GameSet::sampled(rules, args.seed.get()),
            ),
        });
    }

    let failures = String::from_iter(comparisons.iter().flat_map(Compared::failures));
    if args.json {
        output::unless_closed(comparisons.iter().try_for_each(|each| output::json(&each.json())))?;
        failures.lines().for_each(output::note);
    } else {
        let table = if args.scaling {
            scaling_table(&comparisons)
        } else {
            comparisons[0].comparison.table(output::painted)
        };
        output::unless_closed(output::say(format!("{table}\n{failures}").trim_end()))?;
    }
    Ok(if failures.is_empty() { Exit::Yes } else { Exit::No })
}

/// A comparison, with what JSON and `--scaling` say of its games.
struct Compared {
    comparison: Comparison,
    moves: usize,
    exhaustive: bool,
}

impl Compared {
    fn run(solutions: &[Solution], title: String, games: &GameSet) -> Self {
        let graded = output::progress(solutions.len())
            .wrap_iter(solutions.iter())
            .map(|solution| (*solution, grade_on(solution, games)));
        Self {
            comparison: Comparison::timed(title, games, graded.collect()),
            moves: games.iter().map(|game| game.moves.len()).sum(),
            exhaustive: games.is_exhaustive(),
        }
    }

    fn json(&self) -> Value {
        let Comparison { title, games, rows } = &self.comparison;
        let solutions = rows.iter().map(|Row { name, report, ns_per_game, .. }| {
            json!({
                "name": name,
                "status": report.status,
                "games": report.games,
                "failed": report.failed,
                "ns_per_game": ns_per_game.map(|ns| (ns * 10.0).round() / 10.0),
            })
        });
        json!({
            "games": games,
            "moves": self.moves,
            "exhaustive": self.exhaustive,
            "description": title,
            "solutions": Vec::from_iter(solutions),
        })
    }

    /// The report on each solution that failed.
    fn failures(&self) -> impl Iterator<Item = String> {
        let failed = self.comparison.rows.iter().filter(|row| row.report.failed > 0);
        failed.map(|Row { name, report, .. }| format!("\n{name}: {report}"))
    }
}

fn scaling_table(comparisons: &[Compared]) -> String {
    let header = ["board"].into_iter().chain(SOLUTIONS.iter().map(Solution::name));
    let mut table = vec![header.map(String::from).collect()];
    for Compared { comparison: Comparison { title, games, rows }, moves, .. } in comparisons {
        let times = rows.iter().map(|row| match row.ns_per_game {
            Some(ns) => output::time(ns * *games as f64 / *moves as f64),
            None => row.report.status.to_string(),
        });
        table.push([title.clone()].into_iter().chain(times).collect());
    }
    format!(
        "Time a move, on n x n with k = n, over built games of about 2n moves.\n\
         O(1) a move stays level; O(n²) a game doubles from row to row.\n\n{}",
        output::table(&table, 1)
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Judge, Move, Verdict};

    struct NeverOver;

    impl Judge for NeverOver {
        fn new(_: Rules) -> Option<Self> {
            Some(Self)
        }

        fn verdict(&self, _: &[Move]) -> Verdict {
            Verdict::Pending
        }
    }

    #[test]
    fn a_wrong_solution_gets_its_shortest_failing_game_drawn() {
        // On 2x2, each of the 4 x 3 x 2 games of three moves is won.
        let games = GameSet::every(Rules::new(2, 2, 2).unwrap()).unwrap();
        let comparison =
            Compared::run(&[Solution::new::<NeverOver>("never")], String::new(), &games);
        assert_eq!(comparison.json()["solutions"][0]["status"], "WA");
        let failure = String::from_iter(comparison.failures());
        assert!(
            failure.starts_with(
                "\nnever: Wrong answer: 24 of 40 games\nShortest: [[0,0],[0,1],[1,0]]"
            )
        );
        assert!(failure.contains("0 [X]  O\n  1 [X]  .\n"), "{failure}");
    }
}
