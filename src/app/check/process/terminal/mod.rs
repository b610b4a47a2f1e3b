//! A program on a pseudo-terminal, with someone at its keys who types only when it waits.

mod activity;
mod pauses;

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Write};
use std::num::NonZero;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd, ioctl_fionbio};
use rustix::process::{ioctl_tiocsctty, setsid};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

pub(crate) use pauses::PauseSkipper;

use super::group::ProcessGroup;
use super::pause::Stopwatch;
use super::{Limits, Stop, system, workspace};
use activity::Activity;

const ROWS: NonZero<u16> = NonZero::new(60).unwrap();
const COLUMNS: NonZero<u16> = NonZero::new(120).unwrap();
/// The most that it may print in answer to one line.
const MOST_PRINTED: usize = 1 << 20;
/// How many cleared screens are kept.
const MOST_CLEARED: usize = 8;
/// The least time between two looks at a silent program.
const GLANCE: Duration = Duration::from_millis(1);
/// Where the system does not say what a program is doing, this much silence means that it waits.
const SILENCE: Duration = Duration::from_millis(300);
/// The same, for a program whose pauses must be sat out.
const LONG_SILENCE: Duration = Duration::from_secs(3);

pub(crate) struct Terminal {
    group: ProcessGroup,
    /// The end that a terminal's window would hold.
    master: File,
    /// The program's end, and its path.
    slave: OwnedFd,
    path: PathBuf,
    limits: Limits,
    silence: Duration,
    emulator: vt100::Parser,
    /// What it has shown and then cleared away, since the last line was typed.
    cleared: Vec<String>,
    /// How long it has slept.
    pub slept: Duration,
}

impl Terminal {
    /// Starts `command` in a session of its own. With a `skipper`, its pauses are skipped.
    pub(super) fn start(
        mut command: Command,
        limits: Limits,
        skipper: Option<&PauseSkipper>,
    ) -> io::Result<Self> {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        fcntl_setfd(&master, FdFlags::CLOEXEC)?;
        grantpt(&master).and_then(|()| unlockpt(&master))?;
        let path = PathBuf::from(OsStr::from_bytes(ptsname(&master, [])?.as_bytes()));
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = rustix::fs::open(&path, flags, Mode::empty())?;
        ioctl_fionbio(&master, true)?;
        let (ws_row, ws_col) = (ROWS.get(), COLUMNS.get());
        tcsetwinsize(&slave, Winsize { ws_row, ws_col, ws_xpixel: 0, ws_ypixel: 0 })?;

        command.stdin(slave.try_clone()?).stdout(slave.try_clone()?).stderr(slave.try_clone()?);
        command.env("TERM", "xterm").env_remove("LINES").env_remove("COLUMNS");
        skipper.inspect(|skipper| skipper.load_into(&mut command));
        #[allow(unsafe_code, reason = "only the child can make this its controlling terminal")]
        // SAFETY: the closure makes only system calls, which are safe between fork and exec.
        unsafe {
            command
                .pre_exec(|| Ok(setsid().and_then(|_| ioctl_tiocsctty(rustix::stdio::stdin()))?));
        }
        Ok(Self {
            group: ProcessGroup::spawn(command, Vec::new())?,
            master: master.into(),
            slave,
            path,
            limits,
            silence: if skipper.is_some() { SILENCE } else { LONG_SILENCE },
            emulator: vt100::Parser::new(ROWS, COLUMNS, 0),
            cleared: Vec::new(),
            slept: Duration::ZERO,
        })
    }

    /// What it shows now.
    pub fn screen(&self) -> String {
        Vec::from_iter(self.emulator.screen().rows(0, COLUMNS.get())).join("\n").trim_end().into()
    }

    /// All that it has shown since the last line was typed, the latest screen last.
    pub fn screens(&self) -> Vec<String> {
        [&self.cleared[..], &[self.screen()]].concat()
    }

    /// Types `lines`, and waits for it after each.
    pub fn enter(&mut self, lines: &str) -> Result<(), Stop> {
        self.cleared.clear();
        for line in lines.split('\n') {
            // A program that takes keys as they come wants Enter only if it is echoing a line.
            let modes = tcgetattr(&self.slave).map(|settings| settings.local_modes);
            if line.is_empty() || modes.is_ok_and(|modes| modes.contains(LocalModes::ICANON)) {
                self.press(&format!("{line}\r"))?;
            } else {
                self.press(line)?;
                let (row, column) = self.emulator.screen().cursor_position();
                if self.emulator.screen().contents_between(row, 0, row, column).ends_with(line) {
                    self.press("\r")?;
                }
            }
        }
        Ok(())
    }

    fn press(&mut self, keys: &str) -> Result<(), Stop> {
        // If the keys are lost, the screen will show that they had no effect.
        let _ = self.master.write_all(keys.as_bytes());
        self.wait()
    }

    /// Reads what it prints, until it has taken all that was typed and waits for more.
    pub fn wait(&mut self) -> Result<(), Stop> {
        let pid = self.group.leader();
        let (mut waited, mut silent, mut printed) = (Duration::ZERO, Duration::ZERO, 0);
        loop {
            let lap = Stopwatch::start();
            // In this order: it cannot be in a new read before it has had its keys, and all that it
            // printed before that read is there to be drained.
            let has_keys_left = is_readable(&self.slave, Duration::ZERO);
            let activity = activity::of(pid, &self.path);
            let exit = self.group.exit_status();
            let more = self.drain();
            printed += more;

            let is_waiting = match activity {
                Activity::Unknown => silent > self.silence,
                known => known == Activity::Reading,
            };
            if workspace::interrupted() {
                return Err(Stop::Cancelled);
            } else if printed > MOST_PRINTED {
                return Err(Stop::Output);
            } else if more > 0 {
                silent = Duration::ZERO;
            } else if let Some(exit) = exit {
                return Err(Stop::Exited(exit));
            } else if is_waiting && !has_keys_left {
                return self.weigh();
            } else if !is_readable(&self.master, (silent / 2).clamp(GLANCE, 20 * GLANCE))
                && silent > 10 * GLANCE
            {
                self.weigh()?;
            }

            let lap = lap.elapsed();
            (waited, silent) = (waited + lap, silent + lap);
            if activity <= Activity::Asleep {
                self.slept += lap;
            }
            if waited > self.limits.time {
                return Err(Stop::Time);
            }
        }
    }

    fn weigh(&self) -> Result<(), Stop> {
        let memory = system::memory(self.group.leader());
        if memory > self.limits.memory { Err(Stop::Memory) } else { Ok(()) }
    }

    /// Shows some of what it has printed, and tells how many bytes that was.
    fn drain(&mut self) -> usize {
        let mut buffer = [0; 1 << 14];
        let length = self.master.read(&mut buffer).unwrap_or(0);
        for piece in buffer[..length].chunk_by(|_, &next| next != 0x1b) {
            let clears = [&b"\x1b[2J"[..], b"\x1b[J", b"\x1b[0J", b"\x1bc", b"\x1b[?1049l"];
            if clears.iter().any(|clear| piece.starts_with(clear)) {
                self.cleared.push(self.screen());
                self.cleared.drain(..self.cleared.len().saturating_sub(MOST_CLEARED));
            }
            self.emulator.process(piece);
        }
        length
    }
}

/// Whether `end` has something to read, within `patience`.
fn is_readable(end: impl AsFd, patience: Duration) -> bool {
    let mut ends = [PollFd::new(&end, PollFlags::IN)];
    poll(&mut ends, Timespec::try_from(patience).ok().as_ref()) != Ok(0)
}
