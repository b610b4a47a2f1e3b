//! A game in the terminal or on a web page, just as it was written: against a bot, or for two people.

use std::io;
use std::time::Duration;

use super::bot_play::chance;
use super::{Checker, Evidence, Problem, Runnable, Settings, Subject, WholeProgram, bot};
use crate::app::check::findings::{Details, Findings, GameResult};
use crate::app::check::games::{Options, browser, terminal};
use crate::app::check::languages::Listing;
use crate::game::Player;

pub static PROBLEM: Problem = Problem {
    names: &["game"],
    title: "A terminal game or a web page, against a bot or for two people",
    program: Some(WholeProgram { protocol: "a game on a terminal", per_run: 1, evidence }),
    time_limit: Duration::from_secs(30),
    is_sanitized: false,
    checker,
    ..Problem::USUAL
};

/// A game speaks to its player, and tells how it ended. In another language, it still draws bars.
pub(crate) fn evidence(listing: &Listing) -> Option<Evidence> {
    let text = Vec::from_iter(listing.strings()).join(" ").to_lowercase().replace(r"\n", " ");
    let says = |words: &str| {
        let mut said = text.split(|letter: char| !letter.is_alphabetic());
        said.any(|word| words.split(' ').any(|wanted| wanted == word))
    };
    let asks = says("you your enter choose chose pick select");
    if asks && says("win wins won winner lose lost draw tie") {
        Some(Evidence::OwnWords)
    } else {
        (asks || text.contains('|')).then_some(Evidence::FewWords)
    }
}

/// Whether the `findings` are those on a program that did show a game on its board.
pub(crate) fn was_played(findings: &Findings) -> bool {
    matches!(findings.details, Details::Game(GameResult { players: Some(_), .. }))
}

fn checker(settings: &Settings) -> Result<Box<dyn Checker>, String> {
    if let Some(format) = settings.keys {
        terminal::keys::spell(format).map_err(|why| format!("--keys {format}: {why}"))?;
    }
    Ok(Box::new(GameChecker {
        is_quick: bot::is_quick(settings)?,
        side: settings.side,
        rules_only: settings.rules_only,
        hints: terminal::Hints {
            setup: settings.setup.to_vec(),
            keys: settings.keys.map(String::from),
        },
    }))
}

struct GameChecker {
    is_quick: bool,
    side: Option<Player>,
    rules_only: bool,
    hints: terminal::Hints,
}

impl Checker for GameChecker {
    fn judge(&self, Runnable { runner, subject, files, .. }: &Runnable) -> io::Result<Findings> {
        let options = Options {
            jobs: runner.limits.jobs,
            is_quick: self.is_quick,
            side: self.side,
            rules_only: self.rules_only,
            chance: None,
            progress: runner.progress,
        };
        match subject {
            Subject::Page(page) => browser::judge(page, &self.hints.setup, options),
            Subject::Program(program) => {
                let chance = chance::sign(files);
                let options = Options { chance: chance.as_deref(), ..options };
                terminal::judge(program, runner.limits, &self.hints, options)
            }
        }
    }
}
