//! A game in the terminal.
//!
//! | Step | Modules |
//! |---|---|
//! | Type to it, and see what it shows | [`replayer`], [`screen`] |
//! | Find the way through its menu, and how a move is typed | [`menu`], [`key_search`], [`keys`] |
//! | Let the judge play it | [`controls`] |

mod controls;
mod key_search;
pub(crate) mod keys;
mod menu;
mod replayer;
mod screen;

use std::io;
use std::time::Instant;

use super::interface::{Mode, SetupStep};
use super::{Options, report, words};
use crate::app::check::findings::Findings;
use crate::app::check::process::{Limits, Preload, Program, Stop};
use crate::grade::Status;
use menu::{MenuSearch, Obstacle};
use replayer::{Launch, Replayer};

/// The most games at once, when they mostly sleep.
const MOST_SLEEPERS: usize = 48;
/// How often the search starts anew where the random moves of one run may have spoilt it.
const MOST_RETRIES: usize = 4;
const NO_PRELOAD: &str =
    "Its pauses were not skipped: that takes Linux, and a C compiler called cc.";

/// What the user has said of how a game is worked.
pub(crate) struct Hints {
    /// The lines to type before play. With none, they are found by trying.
    pub setup: Vec<String>,
    /// The format of a move: see [`keys::spell`].
    pub keys: Option<String>,
}

pub(crate) fn judge(
    program: &Program,
    limits: Limits,
    hints: &Hints,
    mut options: Options,
) -> io::Result<Findings> {
    let step = |text: &String| SetupStep { text: text.clone(), ..SetupStep::default() };
    let setup = Vec::from_iter(hints.setup.iter().map(step));
    let preload = Preload::build(program.workspace);
    let mut replayer = Replayer::new(Launch { program, limits, preload: preload.as_ref() });
    let mut failure = failure_at_start(&mut replayer, &setup)?;
    // That may be the doing of the library that was loaded into it.
    if failure.is_some() && preload.is_some() {
        replayer = Replayer::new(Launch { program, limits, preload: None });
        failure = failure_at_start(&mut replayer, &setup)?;
    }
    match failure {
        Some((Status::Skipped, reason)) => return Ok(report::unplayable(&reason, &setup)),
        Some((status, message)) => return Ok(report::failed_at_start(status, &message)),
        None => {}
    }

    let (started, slept) = (Instant::now(), replayer.slept());
    let mut retries = if options.chance.is_some() { MOST_RETRIES } else { 0 };
    let modes = loop {
        match MenuSearch::new(&mut replayer, options.side, hints.keys.clone()).run(&setup)? {
            Ok(modes) => break modes,
            Err(end)
                if end.obstacle == Obstacle::NotFollowed
                    && retries > 0
                    && replayer.has_checkpoints() =>
            {
                retries -= 1;
                replayer.end_process();
            }
            Err(end) => {
                // An untouched run is traced, and so shows whether the sandbox was in the way.
                Replayer::new(Launch { program, limits, preload: None }).after_setup(&end.setup)?;
                return Ok(report::unplayable(&end.reason(), &end.setup));
            }
        }
    };
    // A game whose pauses could not be skipped leaves its core free for others.
    let awake = 1.0 - (replayer.slept() - slept).div_duration_f64(started.elapsed());
    let sleepers = (options.jobs as f64 / awake.max(0.01)) as usize;
    options.jobs = sleepers.min(MOST_SLEEPERS).max(options.jobs);
    drop(replayer);

    let modes = Vec::from_iter(modes.iter().map(|mode| mode as &dyn Mode));
    let mut findings = super::judge(&modes, options)?;
    findings.notes.extend(preload.is_none().then(|| NO_PRELOAD.to_owned()));
    Ok(findings)
}

/// The status and what happened, if it fails with only the user's `setup` typed.
fn failure_at_start(
    replayer: &mut Replayer,
    setup: &[SetupStep],
) -> io::Result<Option<(Status, String)>> {
    let shown = replayer.after_setup(setup)?;
    let stop = shown.stop.filter(|stop| !matches!(stop, Stop::Exited(exit) if exit.success()));
    Ok(stop.map(|stop| replayer.launch.describe(stop, words::quoted(shown.screen()))))
}
