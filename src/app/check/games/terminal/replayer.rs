//! Typing to a game from its start, again and again.
//!
//! Its users write each game as if it had a new process. Where the process can be copied, the
//! [`Replayer`] keeps a checkpoint at each prompt instead, and goes back to the last one that two
//! games share. A bot then thinks only once about their common opening.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::rc::Rc;
use std::time::Duration;

use super::screen::{self, ScreenText};
use crate::app::check::games::interface::SetupStep;
use crate::app::check::games::words;
use crate::app::check::process::{self, GameTerminal, Limits, Preload, Program, Response, Stop};
use crate::app::check::runner::{Fault, Place};
use crate::grade::Status;

/// How many times Enter is pressed after one move.
const MOST_PAUSES: usize = 3;

/// A way to start the game.
#[derive(Clone, Copy)]
pub(super) struct Launch<'a> {
    pub program: &'a Program<'a>,
    pub limits: Limits,
    /// Without it, the program runs untouched.
    pub preload: Option<&'a Preload>,
}

impl Launch<'_> {
    /// The status for `stop`, and what happened, followed by what was `printed`.
    pub fn describe(&self, stop: Stop, printed: String) -> (Status, String) {
        let response = Response { stop: Some(stop), printed, ..Response::default() };
        let fault = Fault::of(response, |_| Place::Input { index: 0, passed: 0 }).err();
        fault.expect("it has stopped").describe(self.limits, "board")
    }
}

/// What a game showed, from some typing until it next waited.
pub(super) struct Shown {
    /// The screens that it cleared, and last the one that it left.
    pub screens: Vec<ScreenText>,
    /// Only what it printed in that time, without the echo of the typing.
    pub new_text: String,
    /// The lines of that which have words in them.
    pub said: Vec<String>,
    /// Why it does not wait, unless it does.
    pub stop: Option<Stop>,
}

impl Shown {
    fn on(terminal: &GameTerminal, typed: &str, stop: Option<Stop>) -> Self {
        let screens = terminal.screens().into_iter().map(ScreenText::new).collect();
        let (printed, echo) = (terminal.new_text(), typed.lines().next().unwrap_or_default());
        let new_text =
            printed.strip_prefix(echo).filter(|rest| rest.is_empty() || rest.starts_with('\n'));
        let new_text = new_text.unwrap_or(&printed).to_owned();
        let said = new_text.lines().filter(|line| !words::gist(line).is_empty());
        let said = said.map(|line| line.trim().to_owned()).collect();
        Self { screens, new_text, said, stop }
    }

    pub fn screen(&self) -> &str {
        self.screens.last().map_or("", ScreenText::text)
    }

    pub fn quoted(&self) -> String {
        words::quoted(self.screen())
    }

    /// The last line that has words in it.
    pub fn prompt(&self) -> &str {
        self.said.last().map_or("", String::as_str)
    }

    /// Whether it crashed or passed a limit. An exit code alone is no crash: many a game ends with
    /// `exit(1)`, or with a `main` that returns nothing.
    pub fn has_failed(&self) -> bool {
        self.stop.is_some_and(|stop| match stop {
            Stop::Exited(exit) if exit.success() => false,
            Stop::Exited(exit) => {
                exit.signal().is_some() || screen::tells_of_a_crash(&self.new_text)
            }
            _ => true,
        })
    }
}

pub(super) struct Replayer<'a> {
    pub launch: Launch<'a>,
    terminal: Option<GameTerminal>,
    /// What was typed to the process, and what it showed. The first step is its start, and each has
    /// the checkpoint of the same index, for as long as there are any.
    steps: Vec<(String, Rc<Shown>)>,
    /// The step that the current game has reached.
    at: usize,
    /// How long its past processes have slept.
    slept: Duration,
}

impl<'a> Replayer<'a> {
    pub fn new(launch: Launch<'a>) -> Self {
        Self { launch, terminal: None, steps: Vec::new(), at: 0, slept: Duration::ZERO }
    }

    /// Starts a game and types its `setup`. It gives what was shown at the start and after each line.
    pub fn through_setup(&mut self, setup: &[SetupStep]) -> io::Result<Vec<Rc<Shown>>> {
        let start = self.begin();
        [start].into_iter().chain(setup.iter().map(|step| self.step(&step.text, 0))).collect()
    }

    /// The same, but it gives just what was shown last.
    pub fn after_setup(&mut self, setup: &[SetupStep]) -> io::Result<Rc<Shown>> {
        Ok(self.through_setup(setup)?.pop().expect("a game has a start"))
    }

    fn begin(&mut self) -> io::Result<Rc<Shown>> {
        self.at = 0;
        if self.steps.len() > self.checkpoints() + 1 {
            self.steps.truncate(self.checkpoints());
        }
        if self.steps.is_empty() {
            self.end_process();
            let Launch { program, limits, preload } = self.launch;
            // The user's own environment may have fixed the seed.
            let program = program.with_hash_seed(1 + rand::random::<u16>() as usize);
            let terminal = self.terminal.insert(program.start_on_terminal(limits, preload)?);
            let stop = terminal.wait().err();
            self.steps.push((String::new(), Shown::on(terminal, "", stop).into()));
        }
        self.current()
    }

    /// Makes the next game that of a new process, with its own time, hash seed and random numbers.
    pub fn end_process(&mut self) {
        self.slept += self.terminal.take().map_or(Duration::ZERO, |terminal| terminal.slept);
        self.steps.clear();
    }

    /// Types the `keys` of a move, and presses Enter if the game then asks for just that.
    pub fn type_move(&mut self, keys: &str) -> io::Result<Rc<Shown>> {
        self.step(keys, MOST_PAUSES)
    }

    /// Whether its games share a process, and so their random numbers.
    pub fn has_checkpoints(&self) -> bool {
        self.checkpoints() > 0
    }

    /// How long its processes have slept.
    pub fn slept(&self) -> Duration {
        self.slept + self.terminal.as_ref().map_or(Duration::ZERO, |terminal| terminal.slept)
    }

    fn checkpoints(&self) -> usize {
        self.terminal.as_ref().map_or(0, GameTerminal::checkpoints)
    }

    fn current(&self) -> io::Result<Rc<Shown>> {
        match process::interrupted() {
            true => Err(io::ErrorKind::Interrupted.into()),
            false => Ok(self.steps[self.at].1.clone()),
        }
    }

    fn step(&mut self, lines: &str, most_pauses: usize) -> io::Result<Rc<Shown>> {
        if self.steps[self.at].1.stop.is_none() {
            // A line of a menu and a move may have the same keys.
            let name = format!("{most_pauses} {lines}");
            if self.steps.get(self.at + 1).is_none_or(|(typed, _)| *typed != name) {
                let shown = self.type_anew(lines, most_pauses)?;
                self.steps.truncate(self.at + 1);
                self.steps.push((name, shown.into()));
            }
            self.at += 1;
        }
        self.current()
    }

    fn type_anew(&mut self, lines: &str, most_pauses: usize) -> io::Result<Shown> {
        let may_copy = self.launch.preload.is_some();
        let terminal = self.terminal.as_mut().expect("a game has begun");
        if self.at < terminal.checkpoints() {
            terminal.go_back_to(self.at)?;
        } else if self.at == terminal.checkpoints() && may_copy {
            terminal.add_checkpoint();
        }

        let stop = terminal.enter(lines).err();
        let mut shown = Shown::on(terminal, lines, stop);
        for _ in 0..most_pauses {
            if shown.stop.is_some() || !screen::is_pause(shown.prompt()) {
                break;
            }
            let stop = terminal.enter_also("").err();
            let lines_said = shown.said.len();
            shown = Shown::on(terminal, lines, stop);
            // With no new words, the pause is over though it is still the last thing said.
            if shown.said.len() == lines_said {
                break;
            }
        }
        Ok(shown)
    }
}
