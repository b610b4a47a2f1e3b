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

use super::controls::Controls;
use super::key_search::KeySearch;
use super::keys;
use super::replayer::{Replayer, Shown};
use super::screen;
use crate::app::check::games::interface::SetupStep;
use crate::app::check::games::words;
use crate::game::Player;
pub(super) use obstacle::Obstacle;
use question::MenuQuestion;

/// The most lines that are typed before play.
const MOST_LINES: usize = 10;
/// The most screens that are looked at, and for how long.
const MOST_SCREENS: usize = 60;
const TIMEOUT: Duration = Duration::from_secs(60);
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
    found: Vec<Controls<'b>>,
    /// The most telling reason why a screen led nowhere.
    dead_end: Option<DeadEnd>,
    screens_left: usize,
    started: Instant,
}

/// Why a game cannot be played.
pub(super) struct DeadEnd {
    pub obstacle: Obstacle,
    /// The lines that were typed to it, and what it then showed.
    pub setup: Vec<SetupStep>,
    screen: String,
}

impl DeadEnd {
    pub fn reason(&self) -> String {
        format!("{}\n{}", self.obstacle.explanation(), self.screen)
    }
}

impl<'a, 'b> MenuSearch<'a, 'b> {
    pub fn new(
        replayer: &'a mut Replayer<'b>,
        side: Option<Player>,
        format: Option<String>,
    ) -> Self {
        let (found, dead_end, started) = (Vec::new(), None, Instant::now());
        Self { replayer, side, format, found, dead_end, screens_left: MOST_SCREENS, started }
    }

    /// The modes that matter: one for each side and level of a bot, and one for two people. If any
    /// lines are `given`, it types just those.
    pub fn run(mut self, given: &[SetupStep]) -> io::Result<Result<Vec<Controls<'b>>, DeadEnd>> {
        if given.is_empty() {
            self.visit(&[], &[])?;
            for mode in mem::take(&mut self.found) {
                let mode = self.without_refused_lines(mode)?;
                self.found.push(mode);
            }
        } else {
            let shown = self.replayer.after_setup(given)?;
            self.try_moves(given, &shown, &MenuQuestion::of(&shown.new_text, &[]))?;
        }
        Ok(match self.found.is_empty() {
            true => Err(self.dead_end.expect("a screen was looked at")),
            false => Ok(self.found),
        })
    }

    /// Looks for ways on from `setup`, on which these questions were `asked`. It tells whether one
    /// leads to a game.
    fn visit(&mut self, setup: &[SetupStep], asked: &[String]) -> io::Result<bool> {
        self.screens_left = self.screens_left.saturating_sub(1);
        let shown = self.replayer.after_setup(setup)?;
        if shown.stop.is_some() {
            self.note(
                if shown.has_failed() { Obstacle::CrashesInMenu } else { Obstacle::Ends },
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
        setup: &[SetupStep],
        asked: &[String],
        question: &MenuQuestion,
    ) -> io::Result<bool> {
        let labels = question
            .replies
            .iter()
            .filter_map(|reply| reply.label.as_ref())
            .chain(&question.easier);
        let found_before = self.found.len();
        let (mut leads_to_a_game, mut levels) = (false, Vec::new());
        for reply in question.replies.iter().filter(|_| setup.len() < MOST_LINES) {
            if reply.is_for_two && !(self.found.is_empty() && levels.is_empty()) {
                continue;
            }
            if question.may_be_levels && leads_to_a_game {
                // What the last reply led to is set aside, so that this one may find the same sides.
                levels.extend(self.found.drain(found_before..));
                self.screens_left = self.screens_left.max(MOST_SCREENS_MORE);
            }
            let others = labels.clone().filter(|&label| Some(label) != reply.label.as_ref());
            for text in &reply.spellings {
                let (label, others) = (reply.label.clone(), others.clone().cloned().collect());
                let longer = [setup, &[SetupStep { text: text.clone(), label, others }]].concat();
                if !self.has_enough() && self.has_time() && self.visit(&longer, asked)? {
                    leads_to_a_game = true;
                    break;
                }
            }
        }
        self.found.splice(found_before..found_before, levels);
        Ok(leads_to_a_game)
    }

    /// Tells whether the game takes moves after `setup`, where it has `shown` this `question`.
    fn try_moves(
        &mut self,
        setup: &[SetupStep],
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
        let could_be_play = setup.is_empty() || screen::has_board(shown.screen());
        if !(question.wants_move || (question.may_want_move && could_be_play)) {
            formats.truncate(FORMATS_AT_A_MENU);
        }
        let mut search = KeySearch::new(self.replayer, setup);
        for format in formats {
            if let Some(mode) = search.try_format(format)? {
                let side = search.side_of_board(&mode)?;
                match side {
                    3 => self.add(mode),
                    _ => self.note(Obstacle::LargerBoard(side), setup, shown.quoted()),
                }
                return Ok(side == 3);
            }
        }
        let tried = search.tried;
        let answers = Vec::from_iter(tried.iter().map(|(_, after)| &*after.new_text));
        let obstacle = Obstacle::of(shown.screen(), question.wants_move, &answers);
        let has_changed =
            |after: &Shown| !screen::new_rows(shown.screen(), &after.new_text).is_empty();
        let screen = match (tried.iter().find(|(_, after)| has_changed(after)), &tried[..]) {
            (Some((keys, after)), _) if obstacle > Obstacle::NoKeys => {
                format!("After {keys:?} was typed: {}", after.quoted())
            }
            (_, [(keys, after), ..]) if question.wants_move && after.has_failed() => {
                format!("When {keys:?} is typed, it crashes or hangs. {}", after.quoted())
            }
            _ => shown.quoted(),
        };
        if obstacle > Obstacle::NoKeys {
            // Moves do change its board, so the menu is not the obstacle.
            self.screens_left = 0;
        }
        self.note(obstacle, setup, screen);
        Ok(false)
    }

    /// The same `mode`, less the lines that the game turned down: those without which it comes to
    /// the same prompt, and is played alike.
    fn without_refused_lines(&mut self, mut mode: Controls<'b>) -> io::Result<Controls<'b>> {
        for line in (0..mode.setup.len()).rev() {
            let mut setup = mode.setup.clone();
            setup.remove(line);
            if self.prompt_after(&setup)? == self.prompt_after(&mode.setup)? {
                let mut search = KeySearch::new(self.replayer, &setup);
                let shorter = search.try_format(&mode.format)?;
                mode = shorter.filter(|shorter| shorter.bot == mode.bot).unwrap_or(mode);
            }
        }
        Ok(mode)
    }

    fn prompt_after(&mut self, setup: &[SetupStep]) -> io::Result<String> {
        Ok(words::gist(self.replayer.after_setup(setup)?.prompt()))
    }

    fn add(&mut self, mode: Controls<'b>) {
        self.format = Some(mode.format.clone());
        if self.found.is_empty() && mode.bot.is_some() {
            self.screens_left = MOST_SCREENS_MORE;
        }
        if self.found.iter().all(|earlier| earlier.bot != mode.bot) {
            self.found.push(mode);
        }
    }

    /// Of two reasons that are as telling, the one that was reached with more lines is kept.
    fn note(&mut self, obstacle: Obstacle, setup: &[SetupStep], screen: String) {
        let is_better = |known: &DeadEnd| match (obstacle, known.obstacle) {
            (Obstacle::Question, Obstacle::Question) => setup.len() > known.setup.len(),
            (new, old) => new > old,
        };
        if self.dead_end.as_ref().is_none_or(is_better) {
            self.dead_end = Some(DeadEnd { obstacle, setup: setup.to_vec(), screen });
        }
    }

    fn has_enough(&self) -> bool {
        let is_found = |side| self.found.iter().any(|mode| mode.bot == Some(side));
        self.side.map_or(is_found(Player::A) && is_found(Player::B), is_found)
    }

    fn has_time(&self) -> bool {
        let has_outcome = self.dead_end.is_some() || !self.found.is_empty();
        self.screens_left > 0 && (!has_outcome || self.started.elapsed() < TIMEOUT)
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
