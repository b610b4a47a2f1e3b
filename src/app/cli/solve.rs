//! `ttt solve`.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;
use serde_json::json;

use super::source::GameSource;
use super::{Exit, flags, output};
use crate::game::{Game, Verdict};
use crate::solver::{MAX_CELLS, Solver};
use crate::support::text::{counted, grouped};

/// Print the result of each game under perfect play: A, B, Draw, Unknown or Invalid
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ttt solve --board 6x5 -k 4 --moves '[[0,0],[2,2]]'")]
pub struct Args {
    #[command(flatten)]
    source: GameSource,

    #[command(flatten)]
    limits: SolverLimits,

    /// Print one JSON object a game
    #[arg(long)]
    json: bool,
}

/// The flags that bound a search.
#[derive(clap::Args)]
pub struct SolverLimits {
    /// Give up on a game after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = flags::seconds)]
    time_limit: Duration,

    /// The most memory for the table of positions, which all the games share
    #[arg(long, value_name = "MIB", default_value_t = 256, value_parser = clap::value_parser!(u32).range(1..))]
    table_size: u32,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut solver = args.limits.solver();
    let answer = |game: &Game| {
        let before = solver.nodes();
        let value = args.limits.search(&mut solver, |solver, limit| solver.solve(game, limit));
        if args.json {
            let (verdict, to_move, nodes) =
                (game.verdict(), game.to_move(), solver.nodes() - before);
            output::json(
                &json!({"verdict": verdict, "to_move": to_move, "value": value, "nodes": nodes}),
            )?;
        } else {
            output::say(value.map_or("Unknown", Verdict::as_str))?;
        }
        if value.is_some() {
            return Ok(Exit::Yes);
        }
        output::note(args.limits.why_unknown(game));
        Ok(Exit::No)
    };
    args.source.each_position(args.json, answer)
}

impl SolverLimits {
    /// A solver for all the games of a run.
    pub fn solver(&self) -> Solver {
        Solver::new((self.table_size as usize).saturating_mul(1 << 20))
    }

    /// Runs `search` with the time limit, under a spinner that a short search never shows.
    pub fn search<T>(
        &self,
        solver: &mut Solver,
        search: impl FnOnce(&mut Solver, Duration) -> T,
    ) -> T {
        let spinner = ProgressBar::new_spinner();
        let (shown, before, start) = (spinner.clone(), solver.nodes(), Instant::now());
        let limit = self.time_limit.as_secs_f64();
        solver.watch(move |nodes| {
            let (nodes, seconds) =
                (counted((nodes - before) as usize, "position"), start.elapsed().as_secs_f64());
            if seconds > 0.2 {
                shown.set_message(format!("Searched {nodes} in {seconds:.1} s of {limit} s"));
                shown.tick();
            }
        });
        let result = search(solver, self.time_limit);
        spinner.finish_and_clear();
        result
    }

    /// Why a search of `game` left something unproven.
    pub fn why_unknown(&self, game: &Game) -> String {
        match game.rules().area() {
            cells if cells > MAX_CELLS => {
                format!(
                    "The solver takes boards of up to {MAX_CELLS} cells, and this has {}.",
                    grouped(cells)
                )
            }
            _ => format!(
                "Out of time after {} s; try a higher --time-limit.",
                self.time_limit.as_secs_f64()
            ),
        }
    }
}
