//! A game on a web page, in a real browser.
//!
//! | Step | Modules |
//! |---|---|
//! | Build and serve its files | [`build`], [`site`] |
//! | Load it, click it and see what it shows | [`page`], [`tab`], and `script/`, which runs in it |
//! | Find the way through its menu, and learn its marks | [`menu`], [`marks`] |
//! | Let the judge play it, or call a function in it | [`controls`], [`caller`] |

pub(crate) mod build;
mod caller;
mod controls;
mod marks;
mod menu;
mod page;
mod site;
mod tab;

use std::io;

pub(crate) use self::page::Page;
pub(crate) use self::site::is_address;
use super::interface::Mode;
use super::{Options, report, words};
use crate::app::check::findings::Findings;
use crate::grade::Status;
use menu::{Attempt, Obstacle};
use tab::Tab;

/// Judges the game on `page`. The controls of `setup` are pressed first.
pub(crate) fn judge(page: &Page, setup: &[String], options: Options) -> io::Result<Findings> {
    let attempts = menu::search(page, setup)?;
    if attempts.iter().all(|attempt| attempt.outcome.is_err()) {
        return unplayable(page, &attempts);
    }
    let error = attempts[0].errors[0].clone();
    let modes = menu::best_modes(attempts);
    let findings = super::judge(&Vec::from_iter(modes.iter().map(|it| it as &dyn Mode)), options)?;
    Ok(findings.noting(error.map(|error| format!("Before play, it throws {error}."))))
}

/// The report on the furthest of the `attempts`, none of which led to a game.
fn unplayable(page: &Page, attempts: &[Attempt]) -> io::Result<Findings> {
    let furthest = attempts.iter().rev().max_by_key(|attempt| attempt.outcome.as_ref().err());
    let Some(Attempt { outcome: Err(obstacle), setup, errors, screen, .. }) = furthest else {
        unreachable!("a search makes an attempt");
    };
    let Some(error) = errors.iter().flatten().next() else {
        let reason = format!("{}\n{}", obstacle.explanation(), words::quoted(screen));
        return Ok(report::unplayable(&reason, setup));
    };
    // With a board that does not answer, an error is the page's fault, if real clicks meet it too.
    if *obstacle == Obstacle::NoMarks && setup.is_empty() {
        let again = Attempt::new(page, &mut Tab::open(page, true)?, &[])?;
        if again.outcome.is_err() && again.errors == *errors {
            return Ok(report::failed_at_start(
                Status::RuntimeError,
                &format!("It throws {error}."),
            ));
        }
    }
    Ok(report::unplayable(&format!("{}\nIt throws {error}.", obstacle.explanation()), setup))
}
