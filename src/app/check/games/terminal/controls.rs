//! How a game is worked: what is typed before play and for each square, and how its board is read.

use std::borrow::BorrowMut;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::keys;
use super::replayer::{Launch, Replayer, Shown};
use super::screen::BoardReader;
use crate::app::check::games::interface::{
    Failure, Input, Mode, Pace, Session, SetupStep, State, View,
};
use crate::app::check::process::{self, Stop};
use crate::game::{Player, Rules};

#[derive(Clone)]
pub(super) struct Controls<'a> {
    pub launch: Launch<'a>,
    pub setup: Vec<SetupStep>,
    pub format: String,
    /// The nine moves of that format, in its order.
    pub keys: [String; 9],
    pub reader: BoardReader,
    pub bot: Option<Player>,
}

impl Mode for Controls<'_> {
    fn bot(&self) -> Option<Player> {
        self.bot
    }

    fn marks(&self) -> [char; 2] {
        self.reader.marks()
    }

    fn setup(&self) -> &[SetupStep] {
        &self.setup
    }

    fn verbs(&self) -> [&'static str; 2] {
        ["answer", "type"]
    }

    fn spell(&self, input: Input) -> Option<String> {
        match input {
            Input::Square(cell) => {
                let key =
                    self.reader.squares.iter().position(|&at| at == Rules::CLASSIC.index(cell));
                key.map(|key| self.keys[key].clone())
            }
            Input::PastTheEnd => keys::off_the_board(&self.format, 1),
            Input::BeforeTheStart => keys::off_the_board(&self.format, -1),
            Input::Enter => Some(String::new()),
            Input::Letter => keys::letters_for_numbers(&self.format),
        }
    }

    fn open(&self, pace: Pace) -> Box<dyn Session + '_> {
        let mut launch = self.launch;
        match pace {
            // The preloaded library gives each process a time of its own.
            Pace::Later if launch.preload.is_none() => process::sleep(Duration::from_secs(1)),
            Pace::Fast | Pace::Later => {}
            Pace::Untouched { extra_time, .. } => {
                launch.preload = None;
                launch.limits.time += extra_time;
            }
        }
        Box::new(TerminalSession::new(self, Replayer::new(launch)))
    }
}

/// Plays through a [`Replayer`], which it owns or borrows.
pub(super) struct TerminalSession<'a, 'b, R> {
    controls: &'a Controls<'b>,
    replayer: R,
    /// How many inputs the current game has had.
    inputs: usize,
    /// The latest view after each number of inputs. Games that start alike share these.
    views: Vec<(Rc<Shown>, View)>,
}

impl<'a, 'b, R> TerminalSession<'a, 'b, R> {
    pub fn new(controls: &'a Controls<'b>, replayer: R) -> Self {
        Self { controls, replayer, inputs: 0, views: Vec::new() }
    }

    /// The view of `shown`, without its boards.
    fn view(&self, shown: &Shown) -> View {
        let failure = |stop| {
            let (status, sentence) = self.controls.launch.describe(stop, String::new());
            let what = sentence.trim_start_matches("It ").trim_end_matches('.').to_owned();
            Failure { status, what }
        };
        let state = match shown.stop {
            None => State::Waiting,
            Some(stop) if shown.has_failed() => State::Failed(failure(stop)),
            Some(Stop::Exited(exit)) if exit.success() => State::Exited(None),
            Some(stop) => State::Exited(Some(failure(stop))),
        };
        // A name is often on the line above the prompt.
        let prompt = shown.said[shown.said.len().saturating_sub(2)..].join("\n");
        let (lines, screen) = (shown.said.clone(), shown.screen().to_owned());
        View { boards: Vec::new(), lines, prompt, state, screen }
    }

    /// The view of `shown`, which `read` gives unless it is known.
    fn cached(&mut self, shown: Rc<Shown>, read: impl FnOnce(&Self, &Shown) -> View) -> View {
        if !self.views.get(self.inputs).is_some_and(|(known, _)| Rc::ptr_eq(known, &shown)) {
            let view = read(self, &shown);
            self.views.truncate(self.inputs);
            self.views.push((shown, view));
        }
        self.views[self.inputs].1.clone()
    }
}

impl<'b, R: BorrowMut<Replayer<'b>>> Session for TerminalSession<'_, 'b, R> {
    fn start(&mut self) -> io::Result<View> {
        let before_play = self.replayer.borrow_mut().through_setup(&self.controls.setup)?;
        self.inputs = 0;
        Ok(self.cached(before_play[before_play.len() - 1].clone(), |this, shown| View {
            boards: vec![this.controls.reader.opening(&shown.screens)],
            lines: before_play.iter().flat_map(|shown| shown.said.clone()).collect(),
            ..this.view(shown)
        }))
    }

    fn enter(&mut self, input: Input) -> io::Result<View> {
        let keys = self.controls.spell(input).expect("only what can be spelled is entered");
        let shown = self.replayer.borrow_mut().type_move(&keys)?;
        self.inputs += 1;
        Ok(self.cached(shown, |this, shown| {
            let reader = &this.controls.reader;
            let mut boards = reader.boards(&shown.screens);
            // A single mark does not show which row it is in, so the likeliest reading comes first.
            if let (1, Input::Square(cell)) = (this.inputs, input) {
                boards.splice(..0, reader.first_board(&shown.screens, Rules::CLASSIC.index(cell)));
            }
            View { boards, ..this.view(shown) }
        }))
    }

    fn shares_runs(&self) -> bool {
        self.replayer.borrow().has_checkpoints()
    }

    fn end_run(&mut self) {
        self.replayer.borrow_mut().end_process();
    }
}
