//! One child process, with all that it starts: fed, drained and watched at the same time.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{fcntl_dupfd_cloexec, ioctl_fionbio};
use rustix::process::{Pid, Signal, kill_process_group};

use super::printed::Printed;
use super::{cleanup, system};

/// The most that a game may print.
pub(super) const MOST_PRINTED: usize = 8 << 20;
/// The most answer text that is held at once.
const MOST_RECEIVED: usize = 1 << 20;
/// This many bytes of one answer count as progress: in 348, a byte is a move.
const STRETCH: usize = 100;
/// How often memory and interruptions are looked at.
const TICK: Duration = Duration::from_millis(10);

/// Where a process reads its games and writes its answers. All else that it writes is prints.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wiring {
    /// Descriptors 3 and 4, out of reach of the solution's own reading and printing.
    Driver,
    /// Standard input and output. Input is closed once written, and the process must then exit.
    Standard,
    /// Nowhere: it is a compiler or the like, and runs until it exits.
    Tool,
}

/// Why a process did not finish what it was asked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stop {
    Exited(ExitStatus),
    Time,
    Memory,
    Output,
    /// Its answers are no longer wanted.
    Cancelled,
}

pub(super) struct Process<'a> {
    child: Child,
    wiring: Wiring,
    memory_limit: u64,
    cancelled: &'a AtomicBool,
    games: Option<PipeWriter>,
    answers: Option<PipeReader>,
    prints: Option<PipeReader>,
    /// The answers to the last request.
    pub received: Vec<u8>,
    /// What it printed during the last request.
    pub printed: Printed,
    /// The most memory that it was seen to hold, in bytes.
    pub peak: u64,
}

impl<'a> Process<'a> {
    /// Starts `command` in a process group of its own.
    pub fn spawn(
        mut command: Command,
        wiring: Wiring,
        memory_limit: u64,
        cancelled: &'a AtomicBool,
    ) -> io::Result<Self> {
        let ((its_games, games), (answers, its_answers)) = (io::pipe()?, io::pipe()?);
        let (prints, its_prints) = io::pipe()?;
        for ours in [games.as_fd(), answers.as_fd(), prints.as_fd()] {
            ioctl_fionbio(ours, true)?;
        }
        // Above 4, so that moving one into place cannot close the other.
        let ends = [fcntl_dupfd_cloexec(&its_games, 5)?, fcntl_dupfd_cloexec(&its_answers, 5)?];
        command.process_group(0).stderr(its_prints.try_clone()?);
        match wiring {
            Wiring::Standard => command.stdin(its_games).stdout(its_answers),
            Wiring::Driver | Wiring::Tool => command.stdin(Stdio::null()).stdout(its_prints),
        };
        #[allow(unsafe_code, reason = "only `pre_exec` can give a child further descriptors")]
        // SAFETY: the closure makes only system calls, which are safe between fork and exec.
        unsafe {
            command.pre_exec(move || {
                for (end, place) in ends.iter().zip([3, 4]) {
                    if wiring == Wiring::Driver && libc::dup2(end.as_raw_fd(), place) < 0 {
                        return Err(io::Error::last_os_error());
                    }
                }
                system::leave_no_trace()
            });
        }
        Ok(Self {
            child: command.spawn()?,
            wiring,
            memory_limit,
            cancelled,
            games: Some(games),
            answers: Some(answers),
            prints: Some(prints),
            received: Vec::new(),
            printed: Printed::default(),
            peak: 0,
        })
    }

    /// Writes the pieces of `request`, and reads until a driver has sent `lines` lines or any other
    /// process has exited with success. It may go without progress for as long as `patience`.
    pub fn ask(
        &mut self,
        request: impl IntoIterator<Item = Vec<u8>>,
        lines: usize,
        patience: Duration,
    ) -> Result<(), Stop> {
        let mut request = request.into_iter();
        let mut piece = request.next();
        self.received.clear();
        self.printed = Printed::default();
        let mut seen = 0;
        let (mut progressed, mut weighed) = (Instant::now(), Instant::now());
        let (mut received_then, mut printed_then) = (0, 0);
        loop {
            // Asked first, so that all that it wrote before its end is read below.
            let exit = self.child.try_wait().ok().flatten();
            let (silence, before) = (progressed.elapsed(), self.received.len());
            self.feed(&mut piece, &mut request);
            self.drain();

            let new_lines = memchr::memchr_iter(b'\n', &self.received[before..]).count();
            let done = self.wiring == Wiring::Driver && seen + new_lines >= lines;
            if done || weighed.elapsed() >= TICK {
                self.peak = self.peak.max(system::memory(self.pid()));
                weighed = Instant::now();
            }
            let printed = self.printed.total() - printed_then;
            if self.cancelled.load(Ordering::Relaxed) || cleanup::interrupted() {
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
                progressed = Instant::now();
                (received_then, printed_then) = (self.received.len(), self.printed.total());
            } else if silence > patience {
                // A loop that prints is a flood, even where the machine is too slow to fill the limit.
                let flooding = printed + self.received.len() - received_then > MOST_PRINTED / 128;
                return Err(if flooding { Stop::Output } else { Stop::Time });
            }
            seen += new_lines;
            self.wait(piece.is_some());
        }
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    /// Writes as much of `piece` as the pipe takes. Once it is all written, the next takes its place.
    fn feed(&mut self, piece: &mut Option<Vec<u8>>, rest: &mut impl Iterator<Item = Vec<u8>>) {
        if let (Some(games), Some(bytes)) = (&mut self.games, &mut *piece) {
            match games.write(bytes) {
                Ok(written) if written == bytes.len() => *piece = rest.next(),
                Ok(written) => drop(bytes.drain(..written)),
                Err(error) if is_passing(&error) => {}
                Err(_) => *piece = None,
            }
        }
        if piece.is_none() && self.wiring != Wiring::Driver {
            self.games = None;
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
        let writer = self.games.as_ref().filter(|_| writing);
        pipes.extend(writer.map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
        // With every pipe closed, its exit is moments away.
        let pause = if pipes.is_empty() { TICK / 50 } else { TICK };
        let _ = poll(&mut pipes, Timespec::try_from(pause).ok().as_ref());
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        let _ = kill_process_group(self.pid(), Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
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
