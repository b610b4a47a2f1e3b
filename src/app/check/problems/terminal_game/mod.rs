//! A game in the terminal, just as it was written.
//!
//! The [`controls`] are found by trying the usual [`keys`], and by reading the [`screen`] after
//! each. Then a [`tournament`] plays every line.

mod controls;
mod keys;
mod screen;
mod tournament;

use std::io;
use std::time::Duration;

use super::{Checker, Evidence, Problem, Runnable, Settings, WholeProgram, bot};
use crate::app::check::findings::Findings;
use crate::app::check::languages::Listing;
use crate::app::check::problems::bot_play::{self, Survey};
use crate::app::check::process::{Limits, PauseSkipper, Response};
use crate::app::check::runner::{Fault, Halt, Place};
use crate::game::{Game, Player, Rules};
use crate::grade::Status;
use controls::{Controls, Failure, Launch};
use tournament::Tournament;

pub static PROBLEM: Problem = Problem {
    names: &["game"],
    title: "A terminal game against a bot, as it was written",
    program: Some(WholeProgram { protocol: "a game on a terminal", per_run: 1, evidence }),
    time_limit: Duration::from_secs(30),
    is_sanitized: false,
    checker,
    ..Problem::USUAL
};

/// A game speaks to its player, and tells how it ended. In another language, it still draws bars.
fn evidence(listing: &Listing) -> Option<Evidence> {
    let text = Vec::from_iter(listing.strings()).join(" ").to_lowercase().replace(r"\n", " ");
    let says = |words: &str| {
        let mut said = text.split(|letter: char| !letter.is_alphabetic());
        said.any(|word| words.split(' ').any(|it| it == word))
    };
    let asks = says("you your enter choose chose pick select");
    if asks && says("win wins won winner lose lost draw tie") {
        Some(Evidence::OwnWords)
    } else {
        (asks || text.contains('|')).then_some(Evidence::FewWords)
    }
}

fn checker(settings: &Settings) -> Result<Box<dyn Checker>, String> {
    if let Some(format) = settings.keys {
        keys::spell(format).map_err(|why| format!("--keys {format}: {why}"))?;
    }
    Ok(Box::new(Person {
        is_quick: bot::is_quick(settings)?,
        side: settings.side,
        setup: settings.setup.to_vec(),
        keys: settings.keys.map(String::from),
    }))
}

/// Whoever sits at the terminal.
struct Person {
    is_quick: bool,
    side: Option<Player>,
    setup: Vec<String>,
    keys: Option<String>,
}

impl Checker for Person {
    fn judge(&self, runnable: &Runnable) -> io::Result<Findings> {
        let (program, limits) = (runnable.program, runnable.runner.limits);
        let skipper = PauseSkipper::build(program.workspace);
        let mut launch = Launch { program, limits, skipper: skipper.as_ref(), setup: &self.setup };
        let mut controls = Controls::find(launch, self.keys.as_deref());
        // A crash at the start may be the pause skipper's doing.
        if matches!(controls, Err(Failure::Stopped { .. })) && launch.skipper.take().is_some() {
            controls = Controls::find(launch, self.keys.as_deref());
        }
        let controls = match controls {
            Ok(controls) => controls,
            Err(failure) => return failed(failure, limits, None),
        };
        let tournament = Tournament {
            controls: &controls,
            launch,
            side: self.side,
            is_quick: self.is_quick,
            may_be_random: bot_play::chance::sign(runnable.files).is_some(),
            progress: runnable.runner.progress,
        };
        let mut findings = match tournament.run() {
            Ok(survey) => survey.findings(|moves| controls.typed(moves)),
            Err(failure) => return failed(failure, limits, Some(&controls)),
        };
        if skipper.is_none() {
            let why = "Its pauses were not skipped: that takes Linux, and a C compiler called cc.";
            findings.notes.push(why.to_owned());
        }
        Ok(findings)
    }
}

fn failed(failure: Failure, limits: Limits, controls: Option<&Controls>) -> io::Result<Findings> {
    let (stop, moves, screen) = match failure {
        Failure::Stopped { stop, moves, screen } => (stop, moves, screen),
        Failure::Skipped(why) => return Ok(Survey::unfinished(Status::Skipped, why)),
    };
    let game = Game::from_moves(Rules::CLASSIC, &moves).expect("the moves were legal");
    let when = match controls.filter(|_| !moves.is_empty()) {
        Some(controls) => format!("To see it, {}", controls.typed(&bot_play::last_movers(&game))),
        None => "Before the first move".to_owned(),
    };
    let reply = Response { stop: Some(stop), printed: screen, ..Response::default() };
    let fault = Fault::of(reply, |_| Place::Input { index: 0, passed: 0 }).err();
    let halt = Halt::Fault(fault.expect("it has stopped"));
    bot_play::halted(halt, limits, |_| (game, when))
}
