//! `ttt compare`.

use anyhow::Result;
use serde_json::{Value, json};

use super::{Exit, flags, output};
use crate::game::Rules;
use crate::harness::{GameSet, Report, Status, grade_on, time_per_game};
use crate::judge::Solution;
use crate::solutions::SOLUTIONS;
use crate::text::{counted, grouped};

/// Compare the built-in solutions, for correctness and speed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ttt compare --board 15 -k 5 --seed 1")]
pub struct Args {
    #[command(flatten)]
    board: flags::Board,

    /// Show time against board size, on n x n with k = n
    #[arg(long, conflicts_with_all = ["board", "k"])]
    scaling: bool,

    #[command(flatten)]
    seed: flags::Seed,

    /// Print one JSON object; with --scaling, one a board
    #[arg(long)]
    json: bool,
}

/// The boards of `--scaling`. Each side is twice the last, so O(n²) shows as four times the time.
const SIDES: [usize; 8] = [4, 8, 16, 32, 64, 128, 256, 512];

/// How one solution did.
struct Row {
    name: &'static str,
    /// `None` if it does not support the board.
    report: Option<Report>,
    ns_per_game: Option<f64>,
}

impl Row {
    fn status(&self) -> Status {
        self.report.as_ref().map_or(Status::Skipped, |report| report.status)
    }

    fn failed(&self) -> Option<usize> {
        self.report.as_ref().map(|report| report.failed)
    }
}

/// Every solution on one set of games.
struct Comparison {
    rules: Rules,
    games: usize,
    moves: usize,
    exhaustive: bool,
    rows: Vec<Row>,
}

pub fn run(args: Args) -> Result<Exit> {
    let comparisons = if args.scaling {
        let seed = args.seed.get();
        let boards =
            SIDES.map(|n| Rules::new(n, n, n)).into_iter().collect::<Result<Vec<_>, _>>()?;
        boards
            .into_iter()
            .map(|rules| Comparison::run(rules, &GameSet::short(rules, seed)))
            .collect()
    } else {
        let rules = args.board.rules()?;
        let games =
            GameSet::every(rules).unwrap_or_else(|| GameSet::sampled(rules, args.seed.get()));
        vec![Comparison::run(rules, &games)]
    };

    if args.json {
        comparisons.iter().try_for_each(|comparison| output::json(&comparison.json()))?;
    } else {
        output::say(if args.scaling {
            scaling_table(&comparisons)
        } else {
            comparisons[0].table()
        })?;
    }
    let mut exit = Exit::Yes;
    for Comparison { rules, rows, .. } in &comparisons {
        for (name, report) in rows.iter().filter_map(|row| Some((row.name, row.report.as_ref()?))) {
            if report.status != Status::Accepted {
                exit = Exit::No;
                let text = format!("\n{name} on {rules}\n{}", report.to_string().trim_end());
                if args.json { output::note(text) } else { output::say(text)? }
            }
        }
    }
    Ok(exit)
}

impl Comparison {
    fn run(rules: Rules, games: &GameSet) -> Self {
        let bar = output::progress(SOLUTIONS.len()).with_message(rules.to_string());
        let rows = bar.wrap_iter(SOLUTIONS.iter()).map(|solution| {
            let report = grade_on(solution, games).ok();
            let finishes =
                report.as_ref().is_some_and(|report| report.status != Status::RuntimeError);
            let ns_per_game = finishes.then(|| time_per_game(solution, games).ok()).flatten();
            Row { name: solution.name(), report, ns_per_game }
        });
        let moves = games.iter().map(|game| game.moves.len()).sum();
        Self {
            rules,
            games: games.len(),
            moves,
            exhaustive: games.is_exhaustive(),
            rows: rows.collect(),
        }
    }

    fn json(&self) -> Value {
        let solutions = self.rows.iter().map(|row| {
            let ns_per_game = row.ns_per_game.map(|ns| (ns * 10.0).round() / 10.0);
            let failed = row.failed().unwrap_or(0);
            json!({"name": row.name, "status": row.status(), "failed": failed, "ns_per_game": ns_per_game})
        });
        let solutions = Vec::from_iter(solutions);
        json!({"board": self.rules, "games": self.games, "exhaustive": self.exhaustive, "solutions": solutions})
    }

    fn table(&self) -> String {
        let fastest =
            self.rows.iter().filter_map(|row| row.ns_per_game).fold(f64::INFINITY, f64::min);
        let mut table = vec![
            ["solution", "result", "failed", "time a game", "ratio"].map(String::from).to_vec(),
        ];
        for row in &self.rows {
            let figures = [
                row.failed().map(grouped),
                row.ns_per_game.map(output::time),
                row.ns_per_game.map(|ns| format!("{:.1}x", ns / fastest)),
            ];
            let words = [row.name.to_owned(), output::painted(row.status(), row.status())];
            table.push(
                words
                    .into_iter()
                    .chain(figures.map(|figure| figure.unwrap_or("-".into())))
                    .collect(),
            );
        }
        let games = counted(self.games, "game");
        let which = match self.exhaustive {
            true => format!("every legal game, {games}"),
            false => format!(
                "too many games to try all, so {games}: random ones, and built wins and near misses"
            ),
        };
        format!("{}: {which}\n\n{}", self.rules, output::table(&table, 2))
    }
}

fn scaling_table(comparisons: &[Comparison]) -> String {
    let header = ["board"].into_iter().chain(SOLUTIONS.iter().map(Solution::name));
    let mut table = vec![header.map(String::from).collect()];
    for Comparison { rules, games, moves, rows, .. } in comparisons {
        let times = rows.iter().map(|row| match row.ns_per_game {
            Some(ns) => output::time(ns * *games as f64 / *moves as f64),
            None => row.status().to_string(),
        });
        table.push([format!("{0}x{0}", rules.k())].into_iter().chain(times).collect());
    }
    format!(
        "Time a move, on n x n with k = n, over built games of about 2n moves.\n\
         O(1) a move stays level; O(n²) a game doubles from row to row.\n\n{}",
        output::table(&table, 1)
    )
}
