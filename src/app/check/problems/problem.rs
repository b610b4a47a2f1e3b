//! What a problem is made of.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::Value;

use super::{Call, Candidate, Evidence, PROBLEMS, Script};
use crate::app::check::findings::Findings;
use crate::app::check::games::browser::Page;
use crate::app::check::languages::{Language, Listing, Signature};
use crate::app::check::process::Program;
use crate::app::check::runner::{Inputs, Runner};
use crate::cases::Case;
use crate::game::{Board, Game, Player, Rules};
use crate::grade::{Coverage, GameSet, Sample};

pub(crate) struct Problem {
    /// What `--problem` calls it. Reports use the first.
    pub names: &'static [&'static str],
    pub title: &'static str,
    /// How it is answered by a function, if it can be.
    pub function: Option<Function>,
    /// How it is answered by a program on standard input, if it can be.
    pub program: Option<WholeProgram>,
    /// Whether it can be answered by the code of `--call`.
    pub takes_call: bool,
    /// Whether a file's functions count for it without `--problem`. This is for a site that gives
    /// the same name to the function of every problem.
    pub may_be_meant: fn(&Listing) -> bool,
    /// The time allowed for an input, unless `--time-limit` says otherwise.
    pub time_limit: Duration,
    /// Whether C and C++ are built with the sanitizers, unless the user says not.
    pub is_sanitized: bool,
    /// Whether it can ask about games under these rules.
    pub has_board: fn(Rules) -> bool,
    /// Gets its inputs ready, for any number of solutions.
    pub checker: fn(&Settings) -> Result<Box<dyn Checker>, String>,
}

pub(crate) struct Function {
    /// Its name on the problem's site.
    pub name: &'static str,
    pub signature: Signature,
    /// Picks out the definitions that may be it.
    pub candidates: fn(&Listing) -> Vec<Candidate>,
}

pub(crate) struct WholeProgram {
    /// What it reads and prints, for a report to say.
    pub protocol: &'static str,
    /// The most inputs that one run may be given.
    pub per_run: usize,
    /// What shows that a file which reads standard input is such a program, if anything does.
    pub evidence: fn(&Listing) -> Option<Evidence>,
}

/// What the user has asked for.
pub(crate) struct Settings<'a> {
    pub inputs: Selection,
    /// Whether the user named the problem, so that it is no guess.
    pub is_chosen: bool,
    /// Whether each input will get a process of its own.
    pub starts_anew: bool,
    /// Gives the seed. It is reported if it was asked for, so ask only if chance plays a part.
    pub seed: &'a dyn Fn() -> u64,
    /// How the user's own function is called, if they have said.
    pub call: Option<Call>,
    /// The only side that a bot plays.
    pub side: Option<Player>,
    /// Whether a bot's losses are counted, and are no fault.
    pub rules_only: bool,
    /// The lines to type to a terminal game before play.
    pub setup: &'a [String],
    /// How a move is typed to it.
    pub keys: Option<&'a str>,
}

#[derive(Clone)]
pub(crate) enum Selection {
    All,
    Quick,
    /// Legal games, on boards that the problem has.
    Cases(Vec<Case>),
    /// The input of `--moves`, on a board that the problem has.
    One(Given),
}

/// A legal game, or any board.
#[derive(Clone)]
pub(crate) struct Given {
    pub board: Board,
    /// The game, or one that reaches the board, or else why there is none.
    pub game: Result<Game, String>,
    /// Who made the first move.
    pub first: Player,
    /// The commands that lead to the game, if it was given as those.
    pub script: Option<Script>,
}

impl Given {
    /// Its game as a set, for a problem that is about games.
    pub(super) fn alone(&self) -> Result<GameSet, String> {
        let game = self.game.as_ref()?;
        if game.moves().is_empty() {
            return Err("--moves has no move, and the problem always has one".to_owned());
        }
        // In a set, A is whoever moves first.
        let game =
            Game::from_moves(game.rules(), game.moves()).map_err(|error| error.to_string())?;
        Ok(GameSet::collect(Coverage::Single, |set| set.push(Sample::new(&game, self.first))))
    }
}

/// Judges solutions to one problem.
pub(crate) trait Checker: Send {
    /// An error means that the solution cannot be started.
    fn judge(&self, runnable: &Runnable) -> io::Result<Findings>;

    /// What `ttt compare` times solutions on, if they all meet the same inputs.
    fn inputs_to_time(&self) -> Option<&dyn Inputs> {
        None
    }

    /// Adds to the `findings` on a right solution how its time grows, if the problem asks that.
    fn measure_cost(&self, _: &Runner, _: &mut Findings) -> io::Result<()> {
        Ok(())
    }
}

/// A solution that is ready to be judged.
pub(crate) struct Runnable<'a> {
    pub runner: Runner<'a>,
    pub subject: Subject<'a>,
    /// The user's file, or the files that the user's command names.
    pub files: &'a [PathBuf],
    /// `None` for a command or a page.
    pub language: Option<&'static Language>,
}

/// What a runner's executor is.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    Program(&'a Program<'a>),
    Page(&'a Page<'a>),
}

impl Problem {
    /// What most problems have. Each must give its own names, title and checker.
    pub(super) const USUAL: Self = Self {
        names: &[],
        title: "",
        function: None,
        program: None,
        takes_call: false,
        may_be_meant: |_| true,
        time_limit: Duration::from_secs(2),
        is_sanitized: true,
        has_board: |rules| rules == Rules::CLASSIC,
        checker: |_| unreachable!("each problem has its own checker"),
    };

    /// The problem that goes by `name`, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        let is_called = |it: &&Self| it.names.iter().any(|own| own.eq_ignore_ascii_case(name));
        PROBLEMS.iter().copied().find(is_called)
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// Its name in JSON, where one of LeetCode's is a number.
    pub fn json(&self) -> Value {
        self.name().parse::<u32>().map_or(self.name().into(), Value::from)
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}
