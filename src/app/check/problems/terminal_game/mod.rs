//! A game in the terminal, just as it was written: against a bot, or for two people.
//!
//! | Step | Modules |
//! |---|---|
//! | Type to it, and see what it shows | [`replayer`], [`screen`] |
//! | Find the way through its menu, and how a move is typed | [`menu`], [`key_search`], [`controls`], [`keys`] |
//! | Play one game by the rules | [`session`], [`playthrough`] |
//! | Choose the games, and play them on all cores | [`against_bot`], [`two_people`], [`strays`], [`crew`] |
//! | Decide what is held against it | [`results`], [`closing`], [`confirm`] |
//! | Tell the user | [`report`], [`pattern`], [`instructions`] |

mod against_bot;
mod closing;
mod confirm;
mod controls;
mod crew;
mod instructions;
mod key_search;
mod keys;
mod menu;
mod pattern;
mod playthrough;
mod replayer;
mod report;
mod results;
mod screen;
mod session;
mod strays;
mod two_people;

use std::io;
use std::time::{Duration, Instant};

use super::{Checker, Evidence, Problem, Runnable, Settings, WholeProgram, bot};
use crate::app::check::findings::{Details, Findings, GameResult};
use crate::app::check::languages::Listing;
use crate::app::check::problems::bot_play::{Survey, chance};
use crate::app::check::process::{Preload, Stop};
use crate::game::Player;
use crate::grade::Status;
use against_bot::Challenger;
use controls::{Controls, SetupLine};
use crew::Crew;
use menu::{MenuSearch, NoWay};
use replayer::{Launch, Replayer};
use results::Results;

/// The most games at once, when they mostly sleep.
const MOST_SLEEPERS: usize = 48;
const NO_PRELOAD: &str =
    "Its pauses were not skipped: that takes Linux, and a C compiler called cc.";
const WRONG_SIDE: &str = "It did not play the side that --side names. --setup can answer its menu.";

pub static PROBLEM: Problem = Problem {
    names: &["game"],
    title: "A terminal game against a bot or for two people, as it was written",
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
        keys::spell(format).map_err(|why| format!("--keys {format}: {why}"))?;
    }
    let line = |text: &String| SetupLine { text: text.clone(), ..SetupLine::default() };
    Ok(Box::new(GameChecker {
        is_quick: bot::is_quick(settings)?,
        side: settings.side,
        setup: settings.setup.iter().map(line).collect(),
        keys: settings.keys.map(String::from),
    }))
}

struct GameChecker {
    is_quick: bool,
    side: Option<Player>,
    setup: Vec<SetupLine>,
    keys: Option<String>,
}

impl Checker for GameChecker {
    fn judge(&self, runnable: &Runnable) -> io::Result<Findings> {
        let (program, limits) = (runnable.program, runnable.runner.limits);
        let preload = Preload::build(program.workspace);
        let mut launch = Launch { program, limits, preload: preload.as_ref() };
        let mut replayer = Replayer::new(launch);
        let mut failure = self.failure_at_start(&mut replayer)?;
        // That may be the doing of the library that was loaded into it.
        if failure.is_some() && launch.preload.take().is_some() {
            replayer = Replayer::new(launch);
            failure = self.failure_at_start(&mut replayer)?;
        }
        if let Some((stop, screen)) = failure {
            return Ok(report::stopped_at_start(stop, limits, screen));
        }

        let (started, slept) = (Instant::now(), replayer.slept());
        let mut ways =
            match MenuSearch::new(&mut replayer, self.side, self.keys.clone()).run(&self.setup)? {
                Ok(ways) => ways,
                Err(no_way) => return Ok(unplayable(no_way)),
            };
        if self.side.is_some() && ways.iter().any(|way| way.bot == self.side) {
            ways.retain(|way| way.bot == self.side);
        }
        // A game whose pauses could not be skipped leaves its core free for others.
        let awake = 1.0 - (replayer.slept() - slept).div_duration_f64(started.elapsed());
        let jobs = (limits.jobs as f64 / awake.max(0.01)) as usize;
        launch.limits.jobs = jobs.min(MOST_SLEEPERS).max(limits.jobs);

        let crew = Crew::new(launch, runnable.runner.progress);
        let mut findings = self.play(&crew, replayer, &ways, chance::sign(runnable.files))?;
        findings.notes.extend(preload.is_none().then(|| NO_PRELOAD.to_owned()));
        Ok(findings)
    }
}

impl GameChecker {
    /// How it stops and what it leaves on its screen, if it fails with only the user's lines typed.
    fn failure_at_start(&self, replayer: &mut Replayer) -> io::Result<Option<(Stop, String)>> {
        let shown = controls::shown_after(replayer, &self.setup)?;
        let stop = shown.stop.filter(|stop| !matches!(stop, Stop::Exited(exit) if exit.success()));
        Ok(stop.map(|stop| (stop, shown.quoted())))
    }

    /// Plays it in each of its `ways`. `replayer` is the one that found them.
    fn play(
        &self,
        crew: &Crew,
        mut replayer: Replayer,
        ways: &[Controls],
        chance: Option<chance::Sign>,
    ) -> io::Result<Findings> {
        let mut may_vary = chance.is_some();
        let (mut games, mut survey) = (Vec::new(), None);
        if ways[0].bot.is_some() {
            let challenger = Challenger::new(crew, self.side, chance);
            for way in ways {
                games.extend(if self.is_quick {
                    challenger.play_quickly(way)?
                } else {
                    challenger.play_fully(way)?
                });
            }
            let record = challenger.record(&games);
            may_vary |= record.is_random;
            survey = Some(record.survey());
        } else if self.side.is_none() {
            games = two_people::play(crew, &ways[0], replayer.has_checkpoints(), self.is_quick)?;
        }
        games.retain(|played| self.side.is_none() || played.bot == self.side);
        if games.is_empty() {
            return Ok(Survey::unfinished(Status::Skipped, WRONG_SIDE.to_owned()));
        }
        let strayed = strays::play(&mut replayer, &games)?;
        drop(replayer);
        let results = Results::confirmed(crew.launch, ways, games, strayed, survey, may_vary)?;
        Ok(results.findings(crew.launch.limits))
    }
}

fn unplayable(NoWay { reason, setup }: NoWay) -> Findings {
    let typed = if setup.is_empty() { String::new() } else { instructions::before_play(&setup) };
    let mut findings = Survey::unfinished(Status::Skipped, format!("{reason}\n{typed}"));
    findings.details =
        Details::Game(GameResult { setup: report::texts(&setup), ..GameResult::default() });
    findings
}
