//! A run that ended early, and how that is told.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use signal_hook::consts::{SIGBUS, SIGFPE, SIGSEGV};

use super::STARTUP;
use crate::app::check::driver_protocol::{
    BEFORE_REASON, CANNOT_TELL, LACKS_LIBRARY, MissingLibrary, OUT_OF_MEMORY,
};
use crate::app::check::process::{Limits, Response, Stop};
use crate::grade::Status;
use crate::support::text::counted;

/// Why not every input has an answer.
pub(crate) enum Halt {
    Fault(Fault),
    CannotStart(io::Error),
}

pub(crate) struct Fault {
    pub(super) cause: Cause,
    pub place: Place,
    /// What the process printed meanwhile, a traceback included.
    pub(super) printed: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    Stopped(Stop),
    /// A driver said that the solution was refused memory.
    OutOfMemory,
    /// It needs a library which is not here.
    LacksLibrary,
    /// A caller said that it has no answer, through no fault of the solution.
    CannotTell,
    /// A whole program ended normally, with too few answers, which took so many `bytes`.
    TooFewLines {
        bytes: usize,
    },
    /// A whole program printed an answer on the same line as the one before.
    RunTogether,
    /// A whole program printed this many lines too many.
    TooManyLines(usize),
}

#[derive(Clone, Copy)]
pub(crate) enum Place {
    /// Before the first input.
    Loading,
    /// In the input at `index`; for an object, after `passed` of its calls.
    Input { index: usize, passed: usize },
    /// Among some inputs that then went well when they were asked again.
    Unknown,
}

impl Fault {
    /// `response` if it is whole, or else its fault. `place` is given the answers that did come.
    pub fn of(response: Response, place: impl FnOnce(&str) -> Place) -> Result<Response, Self> {
        let Some(stop) = response.stop else { return Ok(response) };
        // Any program may exit with that code, so it counts only with the name of a library.
        let lacks_library = matches!(stop, Stop::Exited(exit) if exit.code() == Some(LACKS_LIBRARY))
            && MissingLibrary::named_in(&response.printed).is_some();
        let (cause, place) = match lacks_library {
            true => (Cause::LacksLibrary, Place::Loading),
            false => (Cause::Stopped(stop), place(&response.answers)),
        };
        Err(Self { cause, place, printed: response.printed })
    }

    /// The same fault, where an exit code may be a driver's own.
    pub(super) fn in_driver(self) -> Self {
        let cause = match self.cause {
            Cause::Stopped(Stop::Exited(exit)) if exit.code() == Some(OUT_OF_MEMORY) => {
                Cause::OutOfMemory
            }
            Cause::Stopped(Stop::Exited(exit))
                if exit.code() == Some(CANNOT_TELL) && self.printed.contains(BEFORE_REASON) =>
            {
                Cause::CannotTell
            }
            other => other,
        };
        Self { cause, ..self }
    }

    /// Whether it printed the wrong number of lines, which says nothing of state that leaks.
    pub(super) fn is_miscount(&self) -> bool {
        matches!(
            self.cause,
            Cause::TooFewLines { .. } | Cause::RunTogether | Cause::TooManyLines(_)
        )
    }

    pub(super) fn at(self, place: Place) -> Halt {
        // No input is to blame for a library that is missing.
        let place = if self.cause == Cause::LacksLibrary { self.place } else { place };
        Halt::Fault(Self { place, ..self })
    }

    /// Whether many inputs together could cause it, though each is within the limits.
    pub(super) fn may_add_up(&self) -> bool {
        matches!(self.cause, Cause::Stopped(Stop::Time | Stop::Output))
    }

    /// The status, and what happened, with what the process printed. `noun` is what an input is.
    pub fn describe(&self, limits: Limits, noun: &str) -> (Status, String) {
        if self.cause == Cause::LacksLibrary
            && let Some(library) = MissingLibrary::named_in(&self.printed)
        {
            return (Status::Skipped, library.to_string());
        }
        if self.cause == Cause::CannotTell
            && let Some((_, reason)) = self.printed.rsplit_once(BEFORE_REASON)
        {
            return (Status::Skipped, reason.trim_end().to_owned());
        }
        let (status, what) = self.what(limits);
        let when = match self.place {
            Place::Input { .. } => String::new(),
            Place::Loading => format!(", before the first {noun}"),
            Place::Unknown => {
                format!(", but not when the same {noun}s were played again, so no {noun} is named")
            }
        };
        (status, format!("It {what}{when}.\n{}", self.printed).trim_end().to_owned())
    }

    /// The status, and the end of a sentence that starts with "It".
    fn what(&self, limits: Limits) -> (Status, String) {
        match self.cause {
            Cause::Stopped(Stop::Time) if matches!(self.place, Place::Loading) => {
                let [limit, more] = [limits.time + STARTUP, STARTUP].map(|time| time.as_secs_f64());
                let what =
                    format!("took more than {limit} s to start (--time-limit, and {more} s)");
                (Status::TimeLimit, what)
            }
            Cause::Stopped(Stop::Time) => {
                let limit = limits.time.as_secs_f64();
                (Status::TimeLimit, format!("ran for more than {limit} s (--time-limit)"))
            }
            Cause::Stopped(Stop::Memory) => {
                let limit = limits.memory >> 20;
                (Status::MemoryLimit, format!("used more than {limit} MiB (--memory-limit)"))
            }
            Cause::Stopped(Stop::Output) => (Status::OutputLimit, "flooded its output".to_owned()),
            Cause::OutOfMemory => (Status::MemoryLimit, "ran out of memory".to_owned()),
            Cause::LacksLibrary => (Status::Skipped, "lacks a library".to_owned()),
            Cause::CannotTell => (Status::Skipped, "cannot be called".to_owned()),
            Cause::Stopped(Stop::Exited(exit)) => (Status::RuntimeError, ending(exit)),
            Cause::Stopped(Stop::Cancelled) => (Status::Skipped, "was interrupted".to_owned()),
            Cause::RunTogether => {
                let what = "printed its answers together on one line: end each with a newline";
                (Status::WrongAnswer, what.to_owned())
            }
            Cause::TooFewLines { .. } => {
                (Status::RuntimeError, "exited without answering".to_owned())
            }
            Cause::TooManyLines(lines) => {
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
