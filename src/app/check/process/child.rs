//! One child process, with all that it starts: fed, drained and watched at the same time.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;

use super::copy::PrivateCopy;
use super::group::ProcessGroup;
use super::pause::Stopwatch;
use super::printed::Printed;
use super::{MOST_PRINTED, Process, Response, Stop, signals, system};

/// The longest that a compiler may take.
const TOOL_TIMEOUT: Duration = Duration::from_secs(120);
/// The most memory that a compiler may take.
const TOOL_MEMORY: u64 = 4 << 30;
/// The most answer text that is held at once.
const MOST_RECEIVED: usize = 1 << 20;
/// This many bytes of one answer count as progress: for an object, a byte is a call.
const STRETCH: usize = 100;
/// How often memory and interruptions are looked at.
const TICK: Duration = Duration::from_millis(10);

/// Where a process reads its inputs and writes its answers. All else that it writes is prints.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wiring {
    /// Descriptors 3 and 4, out of reach of the solution's own reading and printing.
    Driver,
    /// Standard input and output. Input is closed once written, and the process must then exit.
    Standard,
    /// Nowhere: it is a compiler or the like, and runs until it exits.
    Tool,
}

pub(crate) struct ChildProcess<'a> {
    group: ProcessGroup,
    /// It is handed on after the group has been killed.
    _copy: Option<PrivateCopy>,
    wiring: Wiring,
    memory_limit: u64,
    cancelled: &'a AtomicBool,
    inputs: Option<PipeWriter>,
    answers: Option<PipeReader>,
    prints: Option<PipeReader>,
    /// The answers to the last request.
    received: Vec<u8>,
    /// What it printed during the last request.
    printed: Printed,
    /// The most memory that it was seen to hold, in bytes.
    peak: u64,
}

impl<'a> ChildProcess<'a> {
    /// Starts `command` in a process group of its own.
    pub fn spawn(
        mut command: Command,
        copy: Option<PrivateCopy>,
        wiring: Wiring,
        memory_limit: u64,
        cancelled: &'a AtomicBool,
    ) -> io::Result<Self> {
        let _spawning = system::spawn_lock();
        let ((its_inputs, inputs), (answers, its_answers)) = (io::pipe()?, io::pipe()?);
        let (prints, its_prints) = io::pipe()?;
        for ours in [inputs.as_fd(), answers.as_fd(), prints.as_fd()] {
            ioctl_fionbio(ours, true)?;
        }
        command.process_group(0).stderr(its_prints.try_clone()?);
        let mut ends = Vec::new();
        if wiring == Wiring::Standard {
            command.stdin(its_inputs).stdout(its_answers);
        } else {
            command.stdin(Stdio::null()).stdout(its_prints);
            if wiring == Wiring::Driver {
                ends.extend([(its_inputs.into(), 3), (its_answers.into(), 4)]);
            }
        }
        Ok(Self {
            group: ProcessGroup::spawn(command, ends)?,
            _copy: copy,
            wiring,
            memory_limit,
            cancelled,
            inputs: Some(inputs),
            answers: Some(answers),
            prints: Some(prints),
            received: Vec::new(),
            printed: Printed::default(),
            peak: 0,
        })
    }

    /// Feeds and drains it until it is done with `request`, as [`Process::ask`] sets out.
    fn converse(
        &mut self,
        mut request: &[u8],
        lines: usize,
        timeout: Duration,
    ) -> Result<(), Stop> {
        self.received.clear();
        self.printed = Printed::default();
        let mut seen = 0;
        let (mut progressed, mut weighed) = (Stopwatch::start(), Stopwatch::start());
        let (mut received_then, mut printed_then) = (0, 0);
        loop {
            // Asked first, so that all that it wrote before its end is read below.
            let exit = self.group.exit_status();
            let (silence, before) = (progressed.elapsed(), self.received.len());
            self.feed(&mut request);
            self.drain();

            let new_lines = memchr::memchr_iter(b'\n', &self.received[before..]).count();
            let done = self.wiring == Wiring::Driver && seen + new_lines >= lines;
            if done || weighed.elapsed() >= TICK {
                self.peak = self.peak.max(system::memory(self.group.leader()));
                weighed = Stopwatch::start();
            }
            let printed = self.printed.total() - printed_then;
            if self.cancelled.load(Ordering::Relaxed) || signals::interrupted() {
                return Err(Stop::Cancelled);
            } else if self.peak > self.memory_limit {
                return Err(Stop::Memory);
            } else if printed > MOST_PRINTED || self.received.len() > MOST_RECEIVED {
                return Err(Stop::Output);
            } else if done
                || exit.is_some_and(|exit| exit.success()) && self.wiring != Wiring::Driver
            {
                return Ok(());
            } else if let Some(exit) = exit {
                return Err(Stop::Exited(exit));
            }

            if seen < lines && (new_lines > 0 || self.received.len() >= received_then + STRETCH) {
                progressed = Stopwatch::start();
                (received_then, printed_then) = (self.received.len(), self.printed.total());
            } else if silence > timeout {
                // A loop that prints is a flood, even where the machine is too slow to fill the limit.
                let flooding = printed + self.received.len() - received_then > MOST_PRINTED / 128;
                return Err(if flooding { Stop::Output } else { Stop::Time });
            }
            seen += new_lines;
            self.wait(!request.is_empty());
        }
    }

    /// Writes as much of `request` as the pipe takes, and leaves the rest.
    fn feed(&mut self, request: &mut &[u8]) {
        if let Some(inputs) = self.inputs.as_mut().filter(|_| !request.is_empty()) {
            match inputs.write(request) {
                Ok(written) => *request = &request[written..],
                Err(error) if is_passing(&error) => {}
                Err(_) => *request = &[],
            }
        }
        if request.is_empty() && self.wiring != Wiring::Driver {
            self.inputs = None;
        }
    }

    /// Reads what is waiting. Answers come first, since a driver prints before it answers.
    fn drain(&mut self) {
        read(&mut self.answers, |bytes| self.received.extend(bytes));
        read(&mut self.prints, |bytes| self.printed.push(bytes));
    }

    /// Sleeps until a pipe is ready, or for a tick.
    fn wait(&self, writing: bool) {
        let readers = [&self.answers, &self.prints].into_iter().flatten();
        let mut pipes = Vec::from_iter(readers.map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        let writer = self.inputs.as_ref().filter(|_| writing);
        pipes.extend(writer.map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
        // With every pipe closed, its exit is moments away.
        let pause = if pipes.is_empty() { TICK / 50 } else { TICK };
        let _ = poll(&mut pipes, Timespec::try_from(pause).ok().as_ref());
    }
}

impl Process for ChildProcess<'_> {
    fn ask(&mut self, request: &[u8], lines: usize, timeout: Duration) -> Response {
        let started = Stopwatch::start();
        let stop = self.converse(request, lines, timeout).err();
        Response {
            stop,
            time: started.elapsed(),
            answers: String::from_utf8_lossy(&self.received).into_owned(),
            printed: self.printed.to_string(),
            printed_bytes: self.printed.total(),
            peak: self.peak,
        }
    }

    fn cpu_time(&self) -> Option<Duration> {
        system::cpu_time(self.group.leader())
    }
}

/// How a compiler or the like failed.
pub(crate) enum ToolError {
    /// It found errors, and printed this.
    Errors(String),
    /// It did not run to its end, for this reason.
    Unfinished(String),
}

/// What a compiler or the like printed, if it succeeded.
pub(crate) fn run_tool(command: Command) -> Result<String, ToolError> {
    let (name, never) = (command.get_program().display().to_string(), AtomicBool::new(false));
    let mut process = ChildProcess::spawn(command, None, Wiring::Tool, TOOL_MEMORY, &never)
        .map_err(|error| ToolError::Unfinished(format!("cannot run {name}: {error}")))?;
    let Response { stop, printed, .. } = process.ask(&[], 0, TOOL_TIMEOUT);
    let end = match stop {
        None => return Ok(printed),
        Some(Stop::Exited(exit)) if exit.code().is_none() => format!("was ended by {exit}"),
        Some(Stop::Exited(_) | Stop::Output) => return Err(ToolError::Errors(printed)),
        Some(Stop::Time) => format!("took more than {} s", TOOL_TIMEOUT.as_secs()),
        Some(Stop::Memory) => format!("took more than {} GiB", TOOL_MEMORY >> 30),
        Some(Stop::Cancelled) => "was interrupted".to_owned(),
    };
    Err(ToolError::Unfinished(format!("{name} {end}")))
}

/// Hands `take` what is waiting in `pipe`, up to a full pipe's worth, and closes it at its end.
fn read(pipe: &mut Option<PipeReader>, mut take: impl FnMut(&[u8])) {
    let mut buffer = [0; 1 << 14];
    for _ in 0..8 {
        match pipe.as_mut().map(|pipe| pipe.read(&mut buffer)) {
            Some(Ok(length @ 1..)) => take(&buffer[..length]),
            Some(Err(error)) if is_passing(&error) => break,
            _ => return *pipe = None,
        }
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
