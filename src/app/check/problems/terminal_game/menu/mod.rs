//! Finding the way from a game's first screen to its first move, by trying.
//!
//! At each screen, the [`question`] says what a player might type. A way counts only once moves that
//! are typed at its end show on a board.

mod obstacle;
mod offers;
mod question;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};
use std::{io, mem};

use super::controls::{self, Controls, SetupLine};
use super::key_search::KeySearch;
use super::keys;
use super::replayer::{Replayer, Shown};
use super::screen::words;
use crate::game::Player;
use obstacle::Obstacle;
use question::MenuQuestion;

/// The most lines that are typed before play.
const MOST_LINES: usize = 10;
/// The most screens that are looked at, and for how long.
const MOST_SCREENS: usize = 60;
const PATIENCE: Duration = Duration::from_secs(60);
/// The same, once there is a way to play and only another is sought.
const MOST_SCREENS_MORE: usize = 15;
/// How many ways to type a move are tried at a screen that does not seem to want one.
const FORMATS_AT_A_MENU: usize = 6;

pub(super) struct MenuSearch<'a, 'b> {
    replayer: &'a mut Replayer<'b>,
    /// The only side that a bot is to play.
    side: Option<Player>,
    /// The format of a move, if the user gave it or it has been found.
    format: Option<String>,
    found: Vec<Controls>,
    /// The most telling reason why a screen led nowhere, with the lines that led to it.
    obstacle: Option<(Obstacle, Vec<SetupLine>, String)>,
    screens_left: usize,
    started: Instant,
}

/// Why a game cannot be played, and the lines that were typed to it.
pub(super) struct NoWay {
    pub reason: String,
    pub setup: Vec<SetupLine>,
}

impl<'a, 'b> MenuSearch<'a, 'b> {
    pub fn new(
        replayer: &'a mut Replayer<'b>,
        side: Option<Player>,
        format: Option<String>,
    ) -> Self {
        let (found, obstacle, started) = (Vec::new(), None, Instant::now());
        Self { replayer, side, format, found, obstacle, screens_left: MOST_SCREENS, started }
    }

    /// The ways to play that matter: one for each side that a bot will take, or else one for two
    /// people. If any lines are `given`, it types just those.
    pub fn run(mut self, given: &[SetupLine]) -> io::Result<Result<Vec<Controls>, NoWay>> {
        if given.is_empty() {
            self.visit(&[], &[])?;
            for way in mem::take(&mut self.found) {
                let way = self.without_refused_lines(way)?;
                self.found.push(way);
            }
        } else {
            let shown = controls::shown_after(self.replayer, given)?;
            self.try_moves(given, &shown, &MenuQuestion::of(&shown.new_text, &[]))?;
        }
        if self.found.iter().any(|way| way.bot.is_some()) {
            self.found.retain(|way| way.bot.is_some());
        }
        if !self.found.is_empty() {
            return Ok(Ok(self.found));
        }
        let (obstacle, setup, screen) = self.obstacle.expect("a screen was looked at");
        let reason = format!("{}\n{screen}", obstacle.explanation());
        Ok(Err(NoWay { reason, setup }))
    }

    /// Looks for ways on from `setup`, on which these questions were `asked`. It tells whether one
    /// leads to a game.
    fn visit(&mut self, setup: &[SetupLine], asked: &[String]) -> io::Result<bool> {
        self.screens_left = self.screens_left.saturating_sub(1);
        let shown = controls::shown_after(self.replayer, setup)?;
        if shown.stop.is_some() {
            self.note(
                if shown.failure().is_some() { Obstacle::CrashesInMenu } else { Obstacle::Ends },
                setup,
                shown.quoted(),
            );
            return Ok(false);
        }
        let typed = Vec::from_iter(setup.iter().map(|line| &*line.text));
        let question = MenuQuestion::of(
            if shown.said.is_empty() { shown.screen() } else { &shown.new_text },
            &typed,
        );
        // A question that comes again has turned its answer down.
        let this_question = question.identity(&shown);
        if asked.contains(&this_question) {
            return Ok(false);
        }
        let asked = [asked, &[this_question]].concat();
        Ok((question.may_want_move && self.try_moves(setup, &shown, &question)?)
            || (!shown.screen().is_empty() && self.try_replies(setup, &asked, &question)?)
            || (!question.may_want_move
                && self.found.is_empty()
                && self.has_time()
                && self.try_moves(setup, &shown, &question)?))
    }

    fn try_replies(
        &mut self,
        setup: &[SetupLine],
        asked: &[String],
        question: &MenuQuestion,
    ) -> io::Result<bool> {
        let labels = question
            .replies
            .iter()
            .filter_map(|reply| reply.label.as_ref())
            .chain(&question.easier);
        let mut leads_to_a_game = false;
        for reply in &question.replies {
            if setup.len() == MOST_LINES || (reply.is_for_two && !self.found.is_empty()) {
                continue;
            }
            let others = labels.clone().filter(|&label| Some(label) != reply.label.as_ref());
            for text in &reply.spellings {
                if self.has_enough() || !self.has_time() {
                    return Ok(leads_to_a_game);
                }
                let line = SetupLine {
                    text: text.clone(),
                    label: reply.label.clone(),
                    others: others.clone().cloned().collect(),
                };
                if self.visit(&[setup, &[line]].concat(), asked)? {
                    leads_to_a_game = true;
                    break;
                }
            }
        }
        Ok(leads_to_a_game)
    }

    /// Tells whether the game takes moves after `setup`, where it has `shown` this `question`.
    fn try_moves(
        &mut self,
        setup: &[SetupLine],
        shown: &Shown,
        question: &MenuQuestion,
    ) -> io::Result<bool> {
        if shown.stop.is_some() {
            self.note(Obstacle::Ends, setup, shown.quoted());
            return Ok(false);
        }
        let known = self.format.clone();
        let mut formats =
            known.as_deref().map_or_else(|| keys::likely(shown.prompt()), |format| vec![format]);
        let could_be_play = setup.is_empty() || obstacle::has_board(shown.screen());
        if !(question.wants_move || (question.may_want_move && could_be_play)) {
            formats.truncate(FORMATS_AT_A_MENU);
        }
        let mut search = KeySearch { replayer: self.replayer, setup, tried: Vec::new() };
        for format in formats {
            if let Some(way) = search.try_format(format)? {
                self.add(way);
                return Ok(true);
            }
        }
        let tried = search.tried;
        let answers = Vec::from_iter(tried.iter().map(|(_, after)| &*after.new_text));
        let obstacle = Obstacle::of(shown.screen(), question.wants_move, &answers);
        let has_changed =
            |after: &Shown| !obstacle::new_rows(shown.screen(), &after.new_text).is_empty();
        let screen = match (tried.iter().find(|(_, after)| has_changed(after)), &tried[..]) {
            (Some((keys, after)), _) if obstacle > Obstacle::NoKeys => {
                format!("After {keys:?} was typed: {}", after.quoted())
            }
            (_, [(keys, after), ..]) if question.wants_move && after.failure().is_some() => {
                format!("When {keys:?} is typed, it crashes or hangs. {}", after.quoted())
            }
            _ => shown.quoted(),
        };
        if obstacle > Obstacle::NoKeys {
            // Moves do change its board, so the menu is not what is in the way.
            self.screens_left = 0;
        }
        self.note(obstacle, setup, screen);
        Ok(false)
    }

    /// The same `way`, less the lines that the game turned down: those without which it comes to
    /// the same prompt, and is played alike.
    fn without_refused_lines(&mut self, mut way: Controls) -> io::Result<Controls> {
        for line in (0..way.setup.len()).rev() {
            let mut setup = way.setup.clone();
            setup.remove(line);
            if self.prompt_after(&setup)? == self.prompt_after(&way.setup)? {
                let mut search =
                    KeySearch { replayer: self.replayer, setup: &setup, tried: Vec::new() };
                let shorter = search.try_format(&way.format)?;
                way = shorter.filter(|shorter| shorter.bot == way.bot).unwrap_or(way);
            }
        }
        Ok(way)
    }

    fn prompt_after(&mut self, setup: &[SetupLine]) -> io::Result<String> {
        Ok(words::gist(controls::shown_after(self.replayer, setup)?.prompt()))
    }

    fn add(&mut self, way: Controls) {
        self.format = Some(way.format.clone());
        if self.found.is_empty() && way.bot.is_some() {
            self.screens_left = MOST_SCREENS_MORE;
        }
        if self.found.iter().all(|earlier| earlier.bot != way.bot) {
            self.found.push(way);
        }
    }

    /// Of two reasons that are as telling, the one that was reached with more lines is kept.
    fn note(&mut self, obstacle: Obstacle, setup: &[SetupLine], screen: String) {
        let is_better = |(known, lines, _): &(Obstacle, Vec<SetupLine>, _)| {
            obstacle > *known
                || (obstacle == Obstacle::Question
                    && obstacle == *known
                    && setup.len() > lines.len())
        };
        if self.obstacle.as_ref().is_none_or(is_better) {
            self.obstacle = Some((obstacle, setup.to_vec(), screen));
        }
    }

    fn has_enough(&self) -> bool {
        let is_found = |side| self.found.iter().any(|way| way.bot == Some(side));
        self.side.map_or(is_found(Player::A) && is_found(Player::B), is_found)
    }

    fn has_time(&self) -> bool {
        self.screens_left > 0
            && (self.obstacle.is_none() && self.found.is_empty()
                || self.started.elapsed() < PATIENCE)
    }
}

impl MenuQuestion {
    /// What is the same each time that it is asked: its prompt, and the replies that it gets.
    fn identity(&self, shown: &Shown) -> String {
        let labels =
            self.replies.iter().map(|reply| reply.label.as_ref().unwrap_or(&reply.spellings[0]));
        words::words(shown.prompt()).chain(labels.cloned()).collect()
    }
}
