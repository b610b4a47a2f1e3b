//! A solution that is ready to run.

use std::io;
use std::process::Command;
use std::sync::atomic::AtomicBool;

use super::child::{ChildProcess, Wiring};
use super::terminal::{GameTerminal, Preload};
use super::workspace::Workspace;
use super::{Executor, Limits, Process, Protocol};

#[derive(Clone)]
pub(crate) struct Program<'a> {
    words: Vec<String>,
    environment: Vec<(&'static str, String)>,
    /// Whether it is the user's own command.
    is_given: bool,
    protocol: Protocol,
    fork_server: Option<Box<Self>>,
    pub workspace: &'a Workspace,
}

impl<'a> Program<'a> {
    /// One of our builds, which runs in the workspace.
    pub(crate) fn built(
        words: Vec<String>,
        environment: Vec<(&'static str, String)>,
        protocol: Protocol,
        workspace: &'a Workspace,
    ) -> Self {
        Self { words, environment, is_given: false, protocol, fork_server: None, workspace }
    }

    /// The user's own command, which runs in the current folder.
    pub fn given(words: Vec<String>, protocol: Protocol, workspace: &'a Workspace) -> Self {
        Self { is_given: true, ..Self::built(words, Vec::new(), protocol, workspace) }
    }

    /// The same program, which was built to become a fork server when `TTT_FORKS` is set.
    pub fn able_to_fork(self) -> Self {
        let mut server = Self { protocol: Protocol::Driver, ..self.clone() };
        server.environment.push(("TTT_FORKS", "1".to_owned()));
        Self { fork_server: Some(Box::new(server)), ..self }
    }

    /// The same whole program, which has been found to read just one input.
    pub fn reading_one_input(&self) -> Self {
        Self { protocol: Protocol::Program { per_run: 1 }, ..self.clone() }
    }

    /// The words that run it from the user's shell, which has its own `PATH`.
    pub(crate) fn words(&self) -> Vec<String> {
        let needed = self.environment.iter().filter(|(name, _)| *name != "PATH");
        let variables = Vec::from_iter(needed.map(|(name, value)| format!("{name}={value}")));
        let env = variables.first().map(|_| "env".to_owned());
        env.into_iter().chain(variables).chain(self.words.clone()).collect()
    }

    /// The same program, with another order for what Python keeps in a set. Other languages that
    /// vary that order do so by themselves, in each process.
    pub fn with_hash_seed(&self, seed: usize) -> Self {
        let mut program = self.clone();
        program.environment.push(("PYTHONHASHSEED", seed.to_string()));
        program
    }

    /// The name of the command that runs it.
    pub fn name(&self) -> &str {
        &self.words[0]
    }

    /// Starts it on a terminal of its own. With no `preload`, it runs untouched.
    pub fn start_on_terminal(
        &self,
        limits: Limits,
        preload: Option<&Preload>,
    ) -> io::Result<GameTerminal> {
        let mut command = self.command();
        // The library will fork it for each game. Python can then save most of the time of its exit.
        command.envs(preload.map(|_| ("TTT_HASTY", "1")));
        GameTerminal::start(command, limits, preload)
    }

    fn command(&self) -> Command {
        let mut command = match self.is_given {
            true => self.workspace.users_command(&self.words),
            false => self.workspace.command(&self.words),
        };
        command.envs(self.environment.clone());
        command
    }
}

impl Executor for Program<'_> {
    fn protocol(&self) -> Protocol {
        self.protocol
    }

    fn start<'a>(
        &self,
        memory: u64,
        cancelled: &'a AtomicBool,
    ) -> io::Result<Box<dyn Process + 'a>> {
        let wiring =
            if self.protocol == Protocol::Driver { Wiring::Driver } else { Wiring::Standard };
        Ok(Box::new(ChildProcess::spawn(self.command(), wiring, memory, cancelled)?))
    }

    fn fork_server(&self) -> Option<&dyn Executor> {
        self.fork_server.as_deref().map(|server| server as _)
    }
}
