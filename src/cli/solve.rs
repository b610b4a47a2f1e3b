//! `ttt solve`.

use std::fmt::Write;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::Exit;
use crate::solver::Solver;
use crate::text::grouped;

#[derive(clap::Args)]
pub struct Args {}

/// The flags that bound a search.
#[derive(clap::Args)]
pub struct Limits {
    /// Give up on a game after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,

    /// The most memory for the table of solved positions, which all the games share
    #[arg(long, value_name = "MIB", default_value_t = 256)]
    table_size: usize,
}

impl Limits {
    /// A solver for all the games of a run.
    pub fn solver(&self) -> Solver {
        Solver::new(self.table_size.saturating_mul(1 << 20))
    }

    /// Runs `search` with the time limit, under a spinner:
    /// `limits.search(&mut solver, |solver, limit| solver.solve(&game, limit))`.
    pub fn search<T>(
        &self,
        solver: &mut Solver,
        search: impl FnOnce(&mut Solver, Duration) -> T,
    ) -> T {
        let (nodes, before) = (solver.watch(), solver.nodes());
        let style = ProgressStyle::with_template("{spinner} {nodes} positions in {elapsed}")
            .expect("the template is valid")
            .with_key("nodes", move |_: &ProgressState, out: &mut dyn Write| {
                let _ = out.write_str(&grouped((nodes() - before) as usize));
            });
        let spinner =
            ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        spinner.enable_steady_tick(Duration::from_millis(100));
        search(solver, self.time_limit)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 2 or 0.5")
}

pub fn run(_: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("not written yet")
}
