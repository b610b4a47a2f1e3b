//! A run that ended early, and how that is told.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use signal_hook::consts::{SIGBUS, SIGFPE, SIGSEGV};

use super::{Halt, Match, Protocol, Worker};
use crate::external::process::{Process, Stop};
use crate::external::source::regex;
use crate::harness::{Problem, Report, Status, Tally};
use crate::text::counted;

/// How runtimes say that they were refused memory.
const OUT_OF_MEMORY: &str = r"\b(?:Memory|NoMemory|OutOfMemory)(?:Error|Exception)\b|std::bad_alloc|(?:heap|runtime:|error:) out of memory|^Out of memory|^memory allocation of \d+ bytes failed";

pub(super) struct Fault {
    pub cause: Cause,
    pub place: Place,
    /// What the process printed meanwhile, a traceback included.
    pub printed: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    Stopped(Stop),
    /// A whole program exited in peace, with too few answers.
    Unanswered,
    /// A whole program printed this many lines too many.
    Surplus(usize),
}

#[derive(Clone, Copy)]
pub(super) enum Place {
    /// Before the first game.
    Loading,
    /// In the game at `index`; for 348, after `passed` of its moves.
    Game { index: usize, passed: usize },
    /// Among some games that then went well when they were played again.
    Unknown,
}

impl Fault {
    pub fn new(stop: Stop, place: Place, process: &Process) -> Self {
        Self { cause: Cause::Stopped(stop), place, printed: process.printed.to_string() }
    }

    pub fn at(self, place: Place) -> Halt {
        Halt::Fault(Self { place, ..self })
    }

    /// Whether many games together could cause it, though each is within the limits.
    pub fn may_add_up(&self) -> bool {
        matches!(self.cause, Cause::Stopped(Stop::Time | Stop::Output))
    }

    pub fn report(self, of: &Match, tally: Tally, worker: &mut dyn Worker) -> Report {
        let (status, what) = self.describe(of);
        let message =
            |when: &str| format!("It {what}{when}.\n{}", self.printed).trim_end().to_owned();
        let (index, passed) = match self.place {
            Place::Game { index, passed } => (index, passed),
            Place::Loading => return Report::not_run(status, message(", before the first game")),
            Place::Unknown => {
                let when = ", but not when the same games were played again, so no game is named";
                return Report::not_run(status, message(when));
            }
        };
        let game = of.games.get(index);
        let played = match of.games.problem() {
            Problem::FindWinner => game.moves.len(),
            Problem::Design => game.moves.len().min(passed + 1),
        };
        let mut report = tally.abort(status, index, played, message(""));
        if index > 0 && worker.alone(game).is_some() {
            let hint = match of.protocol {
                _ if of.limits.per_case => "look for a file that it keeps, or for chance",
                Protocol::Driver => "look for a global or a static that is never reset",
                Protocol::Lines => "if the program is meant to read only one, add --per-case",
            };
            report.diagnosis = Some(format!(
                "this does not happen when the game is run alone, so state leaks between games: {hint}."
            ));
        }
        report
    }

    /// The status, and the end of a sentence that starts with "It".
    fn describe(&self, of: &Match) -> (Status, String) {
        match self.cause {
            Cause::Stopped(Stop::Time) => {
                let limit = of.limits.time.as_secs_f64();
                (Status::TimeLimit, format!("ran for more than {limit} s (--time-limit)"))
            }
            Cause::Stopped(Stop::Memory) => {
                let limit = of.limits.memory >> 20;
                (Status::MemoryLimit, format!("used more than {limit} MiB (--memory-limit)"))
            }
            Cause::Stopped(Stop::Output) => (Status::OutputLimit, "flooded its output".to_owned()),
            Cause::Stopped(Stop::Exited(_)) if regex(OUT_OF_MEMORY).is_match(&self.printed) => {
                (Status::MemoryLimit, "ran out of memory".to_owned())
            }
            Cause::Stopped(Stop::Exited(exit)) => (Status::RuntimeError, ending(exit)),
            Cause::Stopped(Stop::Cancelled) => (Status::Skipped, "was interrupted".to_owned()),
            Cause::Unanswered => (Status::RuntimeError, "exited without answering".to_owned()),
            Cause::Surplus(lines) => {
                let lines = counted(lines, "line");
                let rule = "standard output is for verdicts, and standard error for the rest";
                (Status::WrongAnswer, format!("printed {lines} too many: {rule}"))
            }
        }
    }
}

fn ending(exit: ExitStatus) -> String {
    let Some(signal) = exit.signal() else {
        return format!("exited with code {}", exit.code().unwrap_or_default());
    };
    let meaning = match signal {
        SIGSEGV | SIGBUS => ": a bad pointer or index, or endless recursion",
        SIGFPE => ": a division by zero",
        _ => "",
    };
    let name = signal_hook::low_level::signal_name(signal);
    format!("was killed by {}{meaning}", name.map_or(format!("signal {signal}"), String::from))
}
