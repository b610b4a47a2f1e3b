//! Typing to a game from its start, again and again.
//!
//! Its users write each game as if it had a new process. Where the process can be copied, the
//! [`Replayer`] keeps a checkpoint at each prompt instead, and goes back to the last one that two
//! games share. A bot then thinks only once about their common opening.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::rc::Rc;
use std::time::Duration;

use super::screen::{self, ScreenText, words};
use crate::app::check::process::{self, GameTerminal, Limits, Preload, Program, Stop};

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

/// What a game showed, from some typing until it next waited.
pub(super) struct Shown {
    /// The screens that it cleared, and last the one that it left.
    pub screens: Vec<ScreenText>,
    /// Only what it printed in that time, without the echo of the typing.
    pub new_text: String,
    /// The lines of that which have words in them.
    pub said: Vec<Said>,
    /// Why it does not wait, unless it does.
    pub stop: Option<Stop>,
}

pub(super) struct Said {
    pub line: String,
    /// See [`words::gist`].
    pub gist: String,
}

impl Shown {
    fn on(terminal: &GameTerminal, typed: &str, stop: Option<Stop>) -> Self {
        let screens = terminal.screens().into_iter().map(ScreenText::new).collect();
        let (printed, echo) = (terminal.new_text(), typed.lines().next().unwrap_or_default());
        let new_text =
            printed.strip_prefix(echo).filter(|rest| rest.is_empty() || rest.starts_with('\n'));
        let new_text = new_text.unwrap_or(&printed).to_owned();
        let said = new_text
            .lines()
            .map(|line| Said { line: line.trim().to_owned(), gist: words::gist(line) });
        let said = said.filter(|said| !said.gist.is_empty()).collect();
        Self { screens, new_text, said, stop }
    }

    pub fn screen(&self) -> &str {
        self.screens.last().map_or("", ScreenText::text)
    }

    pub fn quoted(&self) -> String {
        screen::quoted(self.screen())
    }

    /// The last line that has words in it.
    pub fn prompt(&self) -> &str {
        self.said.last().map_or("", |said| &said.line)
    }

    /// How it crashed or passed a limit, if it did. An exit code alone is no crash: many a game ends
    /// with `exit(1)`, or with a `main` that returns nothing.
    pub fn failure(&self) -> Option<Stop> {
        self.stop.filter(|&stop| match stop {
            Stop::Exited(exit) if exit.success() => false,
            Stop::Exited(exit) => {
                exit.signal().is_some() || words::tells_of_a_crash(&self.new_text)
            }
            _ => true,
        })
    }
}

pub(super) struct Replayer<'a> {
    launch: Launch<'a>,
    terminal: Option<GameTerminal>,
    /// What was typed to the process, and what it showed. The first step is its start, and each has
    /// the checkpoint of the same index, for as long as there are any.
    steps: Vec<(String, Rc<Shown>)>,
    /// The step that the current game has reached.
    at: usize,
    /// What has kept it from going on. The game then seems to have stopped.
    error: Option<io::Error>,
    /// How long its past processes have slept.
    slept: Duration,
}

impl<'a> Replayer<'a> {
    pub fn new(launch: Launch<'a>) -> Self {
        Self {
            launch,
            terminal: None,
            steps: Vec::new(),
            at: 0,
            error: None,
            slept: Duration::ZERO,
        }
    }

    /// Starts a game, and gives what it shows first.
    pub fn begin(&mut self) -> io::Result<Rc<Shown>> {
        self.check()?;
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
        Ok(self.steps[0].1.clone())
    }

    /// Makes the next game that of a new process, with its own time, hash seed and random numbers.
    pub fn end_process(&mut self) {
        self.slept += self.terminal.take().map_or(Duration::ZERO, |terminal| terminal.slept);
        self.steps.clear();
    }

    /// Types a line of a menu.
    pub fn type_line(&mut self, line: &str) -> Rc<Shown> {
        self.step(line, 0)
    }

    /// Types the `keys` of a move, and presses Enter if the game then asks for just that.
    pub fn type_move(&mut self, keys: &str) -> Rc<Shown> {
        self.step(keys, MOST_PAUSES)
    }

    /// Whether its games share a process, and so their random numbers.
    pub fn has_checkpoints(&self) -> bool {
        self.checkpoints() > 0
    }

    /// An error, if what was shown since the game began is not to be trusted.
    pub fn check(&mut self) -> io::Result<()> {
        let interrupted = process::interrupted().then(|| io::ErrorKind::Interrupted.into());
        self.error.take().or(interrupted).map_or(Ok(()), Err)
    }

    /// How long its processes have slept.
    pub fn slept(&self) -> Duration {
        self.slept + self.terminal.as_ref().map_or(Duration::ZERO, |terminal| terminal.slept)
    }

    fn checkpoints(&self) -> usize {
        self.terminal.as_ref().map_or(0, GameTerminal::checkpoints)
    }

    fn step(&mut self, lines: &str, most_pauses: usize) -> Rc<Shown> {
        if self.steps[self.at].1.stop.is_none() {
            // A line of a menu and a move may have the same keys.
            let name = format!("{most_pauses} {lines}");
            if self.steps.get(self.at + 1).is_none_or(|(typed, _)| *typed != name) {
                let shown = self.type_anew(lines, most_pauses);
                self.steps.truncate(self.at + 1);
                self.steps.push((name, shown.into()));
            }
            self.at += 1;
        }
        self.steps[self.at].1.clone()
    }

    fn type_anew(&mut self, lines: &str, most_pauses: usize) -> Shown {
        let may_copy = self.launch.preload.is_some();
        let terminal = self.terminal.as_mut().expect("a game has begun");
        if self.at < terminal.checkpoints() {
            if let Err(error) = terminal.go_back_to(self.at) {
                self.error = Some(error);
                return Shown::on(terminal, lines, Some(Stop::Cancelled));
            }
        } else if self.at == terminal.checkpoints() && may_copy {
            terminal.add_checkpoint();
        }

        let stop = terminal.enter(lines).err();
        let mut shown = Shown::on(terminal, lines, stop);
        for _ in 0..most_pauses {
            if shown.stop.is_some() || !words::is_pause(shown.prompt()) {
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
        shown
    }
}
