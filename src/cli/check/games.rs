//! Which games are played, and the bar that counts them.

use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use super::Args;
use crate::cases::{self, Case, Expected};
use crate::cli::output;
use crate::external::Host;
use crate::game::Rules;
use crate::harness::{GameSet, Problem};
use crate::text::{counted, printable};

/// The sets of games that the flags call for.
pub struct Games<'a> {
    args: &'a Args,
    /// Those of `--cases`.
    cases: Option<Vec<Case>>,
    seed: OnceLock<u64>,
    /// Only the last set is kept, since a set is most of our memory.
    last: Mutex<Option<Arc<GameSet>>>,
}

impl<'a> Games<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
        let cases = args.cases.as_deref().map(cases::open).transpose()?;
        Ok(Self { args, cases, seed: OnceLock::new(), last: Mutex::default() })
    }

    /// A host for one check, which shows its progress under `name` until it is dropped.
    pub fn host(&self, name: &str) -> impl Host {
        let bar = output::progress(1).with_message(printable(name));
        bar.tick();
        Progress { games: self, bar }
    }

    fn make(&self, problem: Problem) -> Result<GameSet> {
        let quick = self.args.quick || self.args.per_case;
        Ok(match (&self.cases, problem) {
            (Some(cases), _) => chosen(cases, problem)?,
            (None, Problem::FindWinner) if quick => GameSet::quick(&cases::shipped()?),
            (None, Problem::FindWinner) => GameSet::every(Rules::CLASSIC).expect("3x3 is small"),
            (None, Problem::Design) => {
                GameSet::design(*self.seed.get_or_init(|| self.args.seed.get()), !quick)
            }
        })
    }
}

/// Those of `cases` that `problem` could ask. Says how many others there are.
fn chosen(cases: &[Case], problem: Problem) -> Result<GameSet> {
    let fits = |rules: Rules| match problem {
        Problem::FindWinner => rules == Rules::CLASSIC,
        Problem::Design => {
            rules.rows() == rules.k() && rules.cols() == rules.k() && (2..=100).contains(&rules.k())
        }
    };
    let (asked, others): (Vec<_>, Vec<_>) = cases.iter().partition(|case| {
        fits(case.rules) && !case.moves.is_empty() && matches!(case.expected, Expected::Legal(_))
    });
    let why =
        format!("illegal, empty, or on a board that problem {} does not have", problem.number());
    ensure!(!asked.is_empty(), "every case in --cases is {why}");
    if !others.is_empty() {
        output::note(format_args!(
            "Left out {} of {}: {why}.",
            others.len(),
            counted(cases.len(), "case")
        ));
    }
    Ok(GameSet::of_cases(problem, asked))
}

struct Progress<'a> {
    games: &'a Games<'a>,
    bar: ProgressBar,
}

impl Host for Progress<'_> {
    fn games(&self, problem: Problem) -> Result<Arc<GameSet>, String> {
        let mut last = self.games.last.lock().expect("making a set does not panic");
        last.take_if(|set| set.problem() != problem);
        let set = match last.clone() {
            Some(set) => set,
            None => Arc::new(
                self.bar.suspend(|| self.games.make(problem)).map_err(|error| error.to_string())?,
            ),
        };
        self.bar.set_length(set.len() as u64);
        Ok(last.insert(set).clone())
    }

    fn advance(&self, games: usize) {
        self.bar.inc(games as u64);
    }
}
