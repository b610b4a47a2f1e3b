//! Judging a whole game, just as it was written: against a bot, or for two people.
//!
//! Only [`terminal`] and [`browser`] know what a game runs on. All else sees it through the traits
//! of [`interface`].
//!
//! | Step | Modules |
//! |---|---|
//! | Play one game by the rules | [`rules`], [`playthrough`] |
//! | Choose the games, and play them on all cores | [`against_bot`], [`designed`], [`refusals`], [`pool`] |
//! | Decide what is held against the program | [`evidence`], [`result`], [`claims`], [`confirm`], [`bot`] |
//! | Tell the user | [`criteria`], [`report`], [`pattern`], [`instructions`] |

mod against_bot;
pub(super) mod bot;
pub(crate) mod browser;
mod claims;
mod confirm;
mod criteria;
mod designed;
mod evidence;
mod instructions;
mod interface;
mod pattern;
mod playthrough;
mod pool;
mod refusals;
mod report;
mod result;
mod rules;
pub(super) mod terminal;
#[cfg(test)]
mod tests;
mod words;

use std::io;

use crate::app::check::findings::Findings;
use crate::app::check::runner::Progress;
use crate::game::Player;
use evidence::Evidence;
use interface::Mode;
use pool::WorkerPool;

const WRONG_SIDE: &str = "It did not play the side that --side names. --setup can answer its menu.";

#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    /// How many games are played at once.
    pub jobs: usize,
    pub is_quick: bool,
    /// The only side of a bot that is judged.
    pub side: Option<Player>,
    /// Whether a bot's losses are no fault.
    pub rules_only: bool,
    /// A sign that the program draws on chance or the clock, in words for the report.
    pub chance: Option<&'a str>,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// Judges a program that can be played in these `modes`, of which there is at least one.
///
/// If any has a bot, only those are played. Several in which it takes the same side are taken for
/// levels, and the hardest is judged.
fn judge(modes: &[&dyn Mode], options: Options) -> io::Result<Findings> {
    let pool = WorkerPool::new(options);
    let mut games = match modes.iter().any(|mode| mode.bot().is_some()) {
        true => against_bot::play(&pool, modes)?,
        false if options.side.is_none() => designed::play(&pool, modes[0])?,
        false => Vec::new(),
    };
    games.retain(|played| options.side.is_none() || played.bot == options.side);
    if games.is_empty() {
        return Ok(report::unplayable(WRONG_SIDE, &[]));
    }
    let with_mistakes = refusals::play(&pool, &games)?;
    Ok(Evidence::confirmed(games, with_mistakes, options)?.findings())
}
