//! A solution that is ready to run.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::{env, fs, io};

use super::child::{ChildProcess, Wiring};
use super::confine::{FailedCall, TRACE, withheld_variables};
use super::copy::{Pool, PrivateCopy, Project};
use super::terminal::{GameTerminal, Preload};
use super::workspace::Workspace;
use super::{Confinement, Executor, Limits, Process, Protocol, system};

#[derive(Clone)]
pub(crate) struct Program<'a> {
    words: Vec<String>,
    environment: Vec<(&'static str, String)>,
    /// Its private copies. The user's own command has none.
    copies: Option<Pool>,
    /// Whether all its processes are traced, and not just those that confirm a failure.
    is_traced: bool,
    /// The size of its stack in bytes, if that is not the system's.
    stack: Option<u64>,
    protocol: Protocol,
    fork_server: Option<Box<Self>>,
    pub workspace: &'a Workspace,
}

/// Something that a program asked for, and that confinement kept from it.
pub(crate) enum Refusal {
    Network,
    /// A file outside its copy.
    Outside(PathBuf),
    /// A file of the user's that was not copied.
    NotCopied(PathBuf),
}

impl<'a> Program<'a> {
    /// The user's own command, which runs in the current folder.
    pub fn given(words: Vec<String>, protocol: Protocol, workspace: &'a Workspace) -> Self {
        let (environment, copies, is_traced, stack, fork_server) = Default::default();
        Self { words, environment, copies, is_traced, stack, protocol, fork_server, workspace }
    }

    /// The same words, which run what is in the folder `build`, in a private copy of `project`.
    pub fn in_copy_of(
        self,
        project: Project,
        build: &Path,
        environment: Vec<(&'static str, String)>,
    ) -> io::Result<Self> {
        let program = Self { copies: Some(Pool::new(project, build)?), environment, ..self };
        // On Baekjoon this is standard input, since programs there run in `/`.
        Ok(program.with_input_at("dev/stdin"))
    }

    /// The same program, with its standard input as the file `name` in its current folder too.
    pub fn with_input_at(&self, name: &str) -> Self {
        self.changed(&|program| {
            program.copies.iter_mut().for_each(|it| it.link(name, "/dev/stdin"))
        })
    }

    /// The same program, with a stack of so many `bytes`, as far as the system allows.
    pub fn with_stack(&self, bytes: u64) -> Self {
        self.changed(&|program| program.stack = Some(bytes))
    }

    /// The same program, with every process traced.
    pub fn traced(&self) -> Self {
        self.changed(&|program| program.is_traced = true)
    }

    fn changed(&self, change: &dyn Fn(&mut Self)) -> Self {
        let fork_server = self.fork_server.as_ref().map(|server| Box::new(server.changed(change)));
        let mut program = Self { fork_server, ..self.clone() };
        change(&mut program);
        program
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

    /// The words that run it from the user's shell, which has its own `PATH` and home folder.
    pub(crate) fn words(&self) -> Vec<String> {
        let needed = self.environment.iter().filter(|(name, _)| *name != "PATH");
        let variables = Vec::from_iter(needed.map(|(name, value)| format!("{name}={value}")));
        let env = variables.first().map(|_| "env".to_owned());
        let words = self.words.iter().filter(|word| !word.contains("=$")).cloned();
        env.into_iter().chain(variables).chain(words).collect()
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

    /// Starts it on a terminal of its own. With no `preload`, it runs untouched, to confirm a failure.
    pub fn start_on_terminal(
        &self,
        limits: Limits,
        preload: Option<&Preload>,
    ) -> io::Result<GameTerminal> {
        let (mut command, copy) = self.command(self.is_traced || preload.is_none())?;
        // The library will fork it for each game. Python can then save most of the time of its exit.
        command.envs(preload.map(|_| ("TTT_FAST_EXIT", "1")));
        GameTerminal::start(command, copy, limits, preload)
    }

    /// Whether it can be traced, and none of its processes has been.
    pub fn is_yet_to_be_traced(&self) -> bool {
        self.can_be_traced()
            && fs::metadata(self.workspace.trace_log()).is_ok_and(|log| log.len() == 0)
    }

    /// The last thing that a traced process was refused.
    pub fn refusal(&self) -> Option<Refusal> {
        let log = fs::read_to_string(self.workspace.trace_log()).ok()?;
        log.lines().rev().find_map(|line| match serde_json::from_str(line).ok()? {
            FailedCall::Network => Some(Refusal::Network),
            FailedCall::Denied(_) if self.workspace.confinement == Confinement::Off => None,
            FailedCall::Denied(path) => self.is_users(&path).then_some(Refusal::Outside(path)),
            FailedCall::NotFound(path) => {
                self.copies.as_ref()?.left_out(&path, self.workspace).map(Refusal::NotCopied)
            }
        })
    }

    /// The variables of the user's that it does not get, and whose names its source has.
    pub fn withheld_variables(&self) -> Vec<&'static str> {
        let copies = self.copies.iter().filter(|_| self.workspace.confinement != Confinement::Off);
        copies.flat_map(|it| withheld_variables().filter(|name| it.spells(name))).collect()
    }

    /// The same program, with a made-up value for each of these variables.
    pub fn with_placeholders(&self, names: &[&'static str]) -> Self {
        self.changed(&|program| {
            program.environment.extend(names.iter().map(|&it| (it, "1".into())))
        })
    }

    /// Whether `path` is outside the copy, and none of those that runtimes try by themselves.
    fn is_users(&self, path: &Path) -> bool {
        !path.starts_with(self.workspace.path())
            && !["/dev/pts", "/proc", "/sys"].iter().any(|folder| path.starts_with(folder))
            && !path.iter().any(|name| name == "__pycache__" || name == "package.json")
    }

    fn can_be_traced(&self) -> bool {
        cfg!(target_os = "linux")
            && (self.copies.is_some() || self.workspace.confinement == Confinement::Required)
    }

    fn command(&self, is_traced: bool) -> io::Result<(Command, Option<PrivateCopy>)> {
        let mut words = self.words.clone();
        if is_traced && self.can_be_traced() {
            let [ttt, log] = [env::current_exe()?, self.workspace.trace_log()];
            let [ttt, log] = [ttt, log].map(|path| path.to_string_lossy().into_owned());
            words.splice(..0, [ttt, TRACE.to_owned(), log]);
        }
        let Some(copies) = &self.copies else {
            return Ok((self.workspace.users_command(&words)?, None));
        };
        let (mut command, copy) =
            copies.command(self.name(), &words, &self.environment, self.workspace)?;
        self.stack.inspect(|&bytes| system::set_stack(&mut command, bytes));
        Ok((command, Some(copy)))
    }

    fn spawn<'c>(
        &self,
        is_traced: bool,
        memory: u64,
        cancelled: &'c AtomicBool,
    ) -> io::Result<Box<dyn Process + 'c>> {
        let wiring =
            if self.protocol == Protocol::Driver { Wiring::Driver } else { Wiring::Standard };
        let (command, copy) = self.command(is_traced)?;
        Ok(Box::new(ChildProcess::spawn(command, copy, wiring, memory, cancelled)?))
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
        self.spawn(self.is_traced, memory, cancelled)
    }

    fn start_traced<'a>(
        &self,
        memory: u64,
        cancelled: &'a AtomicBool,
    ) -> io::Result<Box<dyn Process + 'a>> {
        self.spawn(true, memory, cancelled)
    }

    fn fork_server(&self) -> Option<&dyn Executor> {
        self.fork_server.as_deref().map(|server| server as _)
    }
}
