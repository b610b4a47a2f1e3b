//! `ttt analyze`.

mod openings;
mod position;

use anyhow::Result;

use super::solve::SolverLimits;
use super::source::GameSource;
use super::{Exit, output};
use crate::game::Game;
use position::PositionReport;

/// Rate each move under perfect play, and show where the game turned
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ttt analyze --squares --moves '1 5 9'\n  ttt analyze --openings"
)]
pub struct Args {
    #[command(flatten)]
    source: GameSource,

    /// Show which replies to each first move are safe
    #[arg(long, conflicts_with_all = ["files", "moves"])]
    openings: bool,

    #[command(flatten)]
    limits: SolverLimits,

    /// Print one JSON object a game; with --openings, one an opening
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let Args { source, limits, json, .. } = &args;
    if args.openings {
        return openings::run(source.rules()?, limits, *json);
    }
    let (mut solver, mut gap) = (limits.solver(), "");
    let answer = |game: &Game| {
        let findings =
            limits.search(&mut solver, |solver, limit| PositionReport::of(solver, game, limit));
        if *json {
            output::json(&findings.json())?;
        } else {
            output::say(format_args!("{gap}{}", findings.text()))?;
            gap = "\n";
        }
        Ok(if findings.is_solved() { Exit::Yes } else { Exit::No })
    };
    source.each_position(*json, answer)
}
