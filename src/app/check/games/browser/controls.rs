//! One way to play a page: what is pressed first, and how its board is read.

use std::io::{self, ErrorKind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::marks::MarkReader;
use super::page::Page;
use super::tab::{Seen, Tab};
use crate::app::check::games::interface::{
    EMPTY, Failure, Input, Mode, Pace, Session, SetupStep, State, View,
};
use crate::game::{Move, Player, Rules};
use crate::grade::Status;

pub(super) struct Controls<'a> {
    pub page: &'a Page<'a>,
    pub setup: Vec<SetupStep>,
    pub reader: MarkReader,
    pub bot: Option<Player>,
    /// Whether a random number has been drawn on the way to a move.
    pub is_random: AtomicBool,
}

impl Mode for Controls<'_> {
    fn bot(&self) -> Option<Player> {
        self.bot
    }

    fn marks(&self) -> [char; 2] {
        self.reader.symbols()
    }

    fn setup(&self) -> &[SetupStep] {
        &self.setup
    }

    fn verbs(&self) -> [&'static str; 2] {
        ["press", "click squares"]
    }

    fn spell(&self, input: Input) -> Option<String> {
        let Input::Square(cell) = input else { return None };
        Some(Rules::CLASSIC.square(cell).to_string())
    }

    fn chance(&self) -> Option<&str> {
        (self.bot.is_some() && self.is_random.load(Relaxed)).then_some("random numbers")
    }

    fn open(&self, pace: Pace) -> Box<dyn Session + '_> {
        let (tab, seed, clicks, view, was_cleared_late) = Default::default();
        Box::new(PageSession { controls: self, pace, tab, seed, clicks, view, was_cleared_late })
    }
}

/// Presses the control with this `label`, once any names are filled in. It says whether there were.
pub(super) fn press(tab: &mut Tab, label: &str) -> io::Result<(Seen, bool)> {
    let has_names = tab.evaluate("fillInNames()")?;
    Ok((tab.click(label)?, has_names))
}

struct PageSession<'a> {
    controls: &'a Controls<'a>,
    pace: Pace,
    tab: Option<Tab<'a>>,
    seed: u64,
    /// The squares of the current game.
    clicks: Vec<Move>,
    /// The latest of the current game.
    view: Option<View>,
    /// Whether the latest step left its board standing for a while, and then cleared it.
    was_cleared_late: bool,
}

impl PageSession<'_> {
    /// Loads the page with the current seed, and goes through the setup.
    fn load(&mut self) -> io::Result<Seen> {
        let tab = self.tab.as_mut().expect("a game has started");
        let mut seen = tab.load(self.seed)?;
        for step in &self.controls.setup {
            seen = press(tab, &step.text)?.0;
        }
        // The test game was played in spite of any error so far. Only the last frame is a greeting.
        Ok(Seen { frames: Vec::from_iter(seen.frames.pop()), error: None })
    }

    /// A click after the end is meant for the board that ended. If that is gone, the game is played
    /// again up to there, without waiting for the page to clear it.
    fn click(&mut self, cell: Move) -> io::Result<Seen> {
        let is_too_late =
            self.was_cleared_late && self.controls.bot.is_none() && !self.clicks.contains(&cell);
        self.clicks.push(cell);
        if is_too_late {
            self.load()?;
        }
        let tab = self.tab.as_mut().expect("a game has started");
        if is_too_late {
            tab.evaluate::<()>("hurry()")?;
            for &earlier in &self.clicks[..self.clicks.len() - 1] {
                tab.click(Rules::CLASSIC.index(earlier))?;
            }
        }
        tab.click(Rules::CLASSIC.index(cell))
    }

    /// The view of what was `seen`. A page that hangs or crashes has failed, and the judge has not.
    fn view(&mut self, seen: io::Result<Seen>) -> io::Result<View> {
        let Controls { page, reader, is_random, .. } = self.controls;
        let failed = |status, what| State::Failed(Failure { status, what });
        let (state, seen) = match seen {
            Ok(seen) => match &seen.error {
                Some(error) => (failed(Status::RuntimeError, format!("throws {error}")), seen),
                None => (State::Waiting, seen),
            },
            Err(error) if error.kind() == ErrorKind::TimedOut => {
                let limit = page.limits.time.as_secs_f64();
                let what = format!("ran for more than {limit} s (--time-limit)");
                (failed(Status::TimeLimit, what), Seen::default())
            }
            Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                let what = "crashes its tab, most likely for want of memory (--memory-limit)";
                (failed(Status::MemoryLimit, what.to_owned()), Seen::default())
            }
            Err(error) => return Err(error),
        };
        is_random.fetch_or(seen.frames.iter().any(|frame| frame.is_random), Relaxed);
        let boards = seen.frames.iter().rev().filter_map(|frame| frame.squares.as_ref());
        self.was_cleared_late = !self.clicks.is_empty()
            && seen.frames.iter().any(|frame| frame.is_late)
            && seen.squares().is_none_or(|squares| reader.read(squares) == EMPTY);
        let mut lines = Vec::new();
        for line in seen.frames.iter().flat_map(|frame| &frame.lines) {
            lines.extend((!lines.contains(line)).then(|| line.clone()));
        }
        let (boards, screen) = (boards.map(|it| reader.read(it)).collect(), seen.screen());
        let view = View { boards, lines, prompt: screen.clone(), state, screen };
        Ok(self.view.insert(view).clone())
    }

    fn take_screenshot(&mut self) -> io::Result<()> {
        if let (Pace::Untouched { .. }, Some(screenshots)) =
            (self.pace, &self.controls.page.screenshots)
            && let Some(tab) = self.tab.as_mut().filter(|tab| !tab.is_broken())
        {
            let picture = tab.screenshot()?;
            let keys = self.clicks.iter().map(|&cell| Rules::CLASSIC.square(cell).to_string());
            screenshots.lock().expect("no holder panics").insert(keys.collect(), picture);
        }
        Ok(())
    }
}

impl Session for PageSession<'_> {
    fn start(&mut self) -> io::Result<View> {
        let page = self.controls.page;
        let is_untouched = matches!(self.pace, Pace::Untouched { .. }) || page.limits.per_case;
        self.tab.take_if(|tab| is_untouched || tab.is_broken());
        let tab = match &mut self.tab {
            Some(tab) => tab,
            None => self.tab.insert(Tab::open(page, is_untouched)?),
        };
        (self.seed, self.clicks) = (page.new_seed(), Vec::new());
        if let Pace::Untouched { extra_time, seed } = self.pace {
            (tab.timeout, self.seed) = (page.limits.time + extra_time, seed);
        }
        let seen = self.load();
        self.view(seen)
    }

    fn enter(&mut self, input: Input) -> io::Result<View> {
        let Input::Square(cell) = input else { unreachable!("only a square has a spelling") };
        if let Some(view) = self.view.as_ref().filter(|view| !view.is_waiting()) {
            return Ok(view.clone());
        }
        let seen = self.click(cell);
        self.take_screenshot()?;
        self.view(seen)
    }

    fn seed(&self) -> u64 {
        self.seed
    }
}
