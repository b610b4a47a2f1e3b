//! The seam between asking inputs and running processes. All that is above it is tested with a
//! fake, and has no clock: it knows of time only what a [`Response`] says.

use std::io;
use std::process::ExitStatus;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// The most that a solution may print over one input.
pub(crate) const MOST_PRINTED: usize = 8 << 20;

/// What a solution may use.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// For one input.
    pub time: Duration,
    /// In bytes, for one process and its children.
    pub memory: u64,
    /// The number of processes at once.
    pub jobs: usize,
    /// Whether each input gets a process that is started for it.
    pub per_case: bool,
}

/// How a process is spoken to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Protocol {
    /// It is one of our drivers, with the solution inside.
    Driver,
    /// It reads up to so many inputs from standard input, and prints a line for each.
    Program { per_run: usize },
}

/// Starts processes of one solution.
pub(crate) trait Executor: Sync {
    fn protocol(&self) -> Protocol;

    /// A process that may hold `memory` bytes, and that gives up any wait once `cancelled` is set.
    fn start<'a>(
        &'a self,
        memory: u64,
        cancelled: &'a AtomicBool,
    ) -> io::Result<Box<dyn Process + 'a>>;

    /// The same, for a process that confirms a failure. What the sandbox refuses it is logged.
    fn start_traced<'a>(
        &'a self,
        memory: u64,
        cancelled: &'a AtomicBool,
    ) -> io::Result<Box<dyn Process + 'a>> {
        self.start(memory, cancelled)
    }

    /// The same whole program as a server that forks for each input, if its language allows that.
    fn fork_server(&self) -> Option<&dyn Executor> {
        None
    }
}

/// A process, which ends when it is dropped.
pub(crate) trait Process {
    /// Writes `request`, and reads until a driver has sent `lines` lines, or any other process has
    /// exited with success. It may go without progress for as long as `timeout`.
    fn ask(&mut self, request: &[u8], lines: usize, timeout: Duration) -> Response;

    /// The time that it has had on a processor so far, where the system tells.
    fn cpu_time(&self) -> Option<Duration> {
        None
    }

    /// [`Self::ask`], with the time that it took on a processor, or else on the clock. Only the
    /// second grows while other programs have the core.
    fn ask_timed(
        &mut self,
        request: &[u8],
        lines: usize,
        timeout: Duration,
    ) -> (Response, Duration) {
        let before = self.cpu_time();
        let response = self.ask(request, lines, timeout);
        let cpu = self.cpu_time().zip(before).map(|(now, then)| now.saturating_sub(then));
        let time = cpu.unwrap_or(response.time);
        (response, time)
    }
}

/// What a process did with a request.
#[derive(Default)]
pub(crate) struct Response {
    /// Why it did not finish, unless it did.
    pub stop: Option<Stop>,
    pub answers: String,
    /// The start and the end of all else that it wrote.
    pub printed: String,
    pub printed_bytes: usize,
    pub time: Duration,
    /// The most memory that it has been seen to hold, in bytes.
    pub peak: u64,
}

/// Why a process did not finish what it was asked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stop {
    Exited(ExitStatus),
    Time,
    Memory,
    Output,
    /// Its answers are no longer wanted.
    Cancelled,
}
