//! A program on a pseudo-terminal, with someone at its keys who types only when it waits.

mod activity;
mod checkpoints;
mod emulator;
mod preload;

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::event::{FdSetElement, Timespec, fd_set_insert, fd_set_num_elements, select};
use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd, ioctl_fionbio};
use rustix::process::{Pid, ioctl_tiocsctty, setsid};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{
    LocalModes, OptionalActions, QueueSelector, Termios, Winsize, tcflush, tcgetattr, tcsetattr,
    tcsetwinsize,
};

pub(crate) use preload::Preload;

use super::copy::{Layout, PrivateCopy};
use super::group::ProcessGroup;
use super::pause::Stopwatch;
use super::{Limits, Stop, signals, system};
use activity::Activity;
use checkpoints::Fork;
use emulator::{COLUMNS, Emulator, ROWS};

/// The most that it may print in answer to one line.
const MOST_PRINTED: usize = 1 << 20;
const SHOWN_OF_A_FLOOD: usize = 4 << 10;
/// How often it may ask where the cursor is, in answer to one line.
const MOST_QUERIES: usize = 200;
/// The least time between two looks at a silent program, and the most.
const SHORTEST_GLANCE: Duration = Duration::from_micros(200);
const LONGEST_GLANCE: Duration = Duration::from_millis(20);
/// A program that has been silent for this long has its memory looked at.
const BRIEF_SILENCE: Duration = Duration::from_millis(10);
/// Where the system does not say what a program is doing, this much silence means that it waits.
const SILENCE: Duration = Duration::from_millis(300);
/// The same, for a program whose pauses must be sat out.
const LONG_SILENCE: Duration = Duration::from_secs(3);

pub(crate) struct GameTerminal {
    group: ProcessGroup,
    /// The copy of the program that gets the keys. With none, the program itself does.
    running: Option<Fork>,
    checkpoints: Vec<Checkpoint>,
    /// Its files. They are handed on after its processes have been killed.
    files: Option<PrivateCopy>,
    /// The end that a terminal's window would hold.
    master: File,
    /// The program's end, and its path.
    slave: OwnedFd,
    path: PathBuf,
    limits: Limits,
    silence: Duration,
    emulator: Emulator,
    /// What it has printed since the last lines were entered.
    printed: Vec<u8>,
    /// How long it has slept.
    pub slept: Duration,
}

/// The program as it waited at some moment, and the terminal and its files as they were then.
struct Checkpoint {
    /// With none, it is the program itself.
    process: Option<Fork>,
    screen: vt100::Screen,
    modes: Termios,
    files: Option<Layout>,
}

impl GameTerminal {
    /// Starts `command` in a session of its own. With no `preload`, it runs untouched.
    pub(super) fn start(
        mut command: Command,
        files: Option<PrivateCopy>,
        limits: Limits,
        preload: Option<&Preload>,
    ) -> io::Result<Self> {
        let _spawning = system::spawn_lock();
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
        preload.inspect(|preload| preload.load_into(&mut command));
        #[allow(unsafe_code, reason = "only the child can make this its controlling terminal")]
        // SAFETY: the closure makes only system calls, which are safe between fork and exec.
        unsafe {
            command
                .pre_exec(|| Ok(setsid().and_then(|_| ioctl_tiocsctty(rustix::stdio::stdin()))?));
        }
        Ok(Self {
            group: ProcessGroup::spawn(command, Vec::new())?,
            running: None,
            checkpoints: Vec::new(),
            files,
            master: master.into(),
            slave,
            path,
            limits,
            silence: if preload.is_some() { SILENCE } else { LONG_SILENCE },
            emulator: Emulator::new(),
            printed: Vec::new(),
            slept: Duration::ZERO,
        })
    }

    /// All that it has shown since the last lines were entered, the latest screen last.
    pub fn screens(&self) -> Vec<String> {
        self.emulator.screens()
    }

    /// Only what it has printed since then, as that would look on a blank screen.
    pub fn new_text(&self) -> String {
        let mut blank = Emulator::new();
        blank.print(&self.printed);
        blank.screens().join("\n")
    }

    /// Types `lines`, and waits for it after each.
    pub fn enter(&mut self, lines: &str) -> Result<(), Stop> {
        self.emulator.forget_cleared();
        self.printed.clear();
        lines.split('\n').try_for_each(|line| self.enter_also(line))
    }

    /// Types one more `line`, whose effect counts with that of the last lines.
    pub fn enter_also(&mut self, line: &str) -> Result<(), Stop> {
        let modes = tcgetattr(&self.slave).map(|settings| settings.local_modes);
        if line.is_empty() || modes.is_ok_and(|modes| modes.contains(LocalModes::ICANON)) {
            return self.press(&format!("{line}\r"));
        }
        // A program that takes keys as they come gets them one by one: with a second key in its
        // buffer, Mono seems to wait for more. It wants Enter only if it is echoing a line.
        line.split_inclusive(|_| true).try_for_each(|key| self.press(key))?;
        if self.emulator.before_cursor().ends_with(line) { self.press("\r") } else { Ok(()) }
    }

    /// How many checkpoints there are.
    pub fn checkpoints(&self) -> usize {
        self.checkpoints.len()
    }

    /// Keeps the waiting program as a checkpoint, and goes on with a copy. It tells whether it could.
    pub fn add_checkpoint(&mut self) -> bool {
        let Ok(modes) = tcgetattr(&self.slave) else { return false };
        if !checkpoints::is_safe_to_copy(self.pid()) {
            return false;
        }
        let Ok(files) = self.files.as_ref().map(PrivateCopy::snapshot).transpose() else {
            return false;
        };
        let Some(copy) = Fork::of(self.pid(), &self.master) else { return false };
        let (process, screen) = (self.running.replace(copy), self.emulator.snapshot());
        self.checkpoints.push(Checkpoint { process, screen, modes, files });
        true
    }

    /// Goes on with a new copy of the checkpoint at `index`, and drops all later ones.
    pub fn go_back_to(&mut self, index: usize) -> io::Result<()> {
        self.running = None;
        self.checkpoints.truncate(index + 1);
        let Checkpoint { process, screen, modes, files } = &self.checkpoints[index];
        if let Some((now, then)) = self.files.as_ref().zip(files.as_ref()) {
            now.restore(then)?;
        }
        // Keys that the last copy left, and text that it printed, are not the next one's.
        tcflush(&self.slave, QueueSelector::IFlush)?;
        while (&self.master).read(&mut [0; 1 << 12]).is_ok_and(|length| length > 0) {}
        tcsetattr(&self.slave, OptionalActions::Now, modes)?;
        self.emulator.go_back_to(screen);
        let original = process.as_ref().map_or(self.group.leader(), |fork| fork.pid);
        let copy = Fork::of(original, &self.master);
        self.running = Some(copy.ok_or_else(|| io::Error::other("its process cannot be copied"))?);
        Ok(())
    }

    fn pid(&self) -> Pid {
        self.running.as_ref().map_or(self.group.leader(), |fork| fork.pid)
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        match &mut self.running {
            Some(fork) => fork.exit_status(),
            None => self.group.exit_status(),
        }
    }

    fn press(&mut self, keys: &str) -> Result<(), Stop> {
        // If the keys are lost, the screen will show that they had no effect.
        let _ = self.master.write_all(keys.as_bytes());
        self.wait()
    }

    /// Shows what it prints, until it has taken all that was typed and waits for more.
    pub fn wait(&mut self) -> Result<(), Stop> {
        for _ in 0..MOST_QUERIES {
            let start = self.printed.len();
            let result = self.read_until_it_waits();
            if result == Err(Stop::Output) {
                self.printed.truncate(start + SHOWN_OF_A_FLOOD);
            }
            self.emulator.print(&self.printed[start..]);
            result?;
            // What it waits for may be no key, but the terminal's own answer.
            let Some(answer) = self.emulator.answer_to(&self.printed[start..]) else {
                return Ok(());
            };
            let _ = self.master.write_all(answer.as_bytes());
        }
        Err(Stop::Output)
    }

    fn read_until_it_waits(&mut self) -> Result<(), Stop> {
        let pid = self.pid();
        let (mut waited, mut silent, mut printed) = (Duration::ZERO, Duration::ZERO, 0);
        loop {
            let lap = Stopwatch::start();
            // In this order: it cannot be in a new read before it has had its keys, and all that it
            // printed before that read is there to be drained.
            let has_keys_left = is_readable(&self.slave, Duration::ZERO);
            let activity = activity::of(pid, &self.path);
            let exit = self.exit_status();
            let more = self.drain();
            printed += more;

            let is_waiting = match activity {
                Activity::Unknown => silent > self.silence,
                known => known == Activity::Reading,
            };
            if signals::interrupted() {
                return Err(Stop::Cancelled);
            } else if printed > MOST_PRINTED {
                return Err(Stop::Output);
            } else if more > 0 {
                silent = Duration::ZERO;
            } else if let Some(exit) = exit {
                return Err(Stop::Exited(exit));
            } else if is_waiting && !has_keys_left {
                return self.weigh();
            } else if !is_readable(
                &self.master,
                (silent / 2).clamp(SHORTEST_GLANCE, LONGEST_GLANCE),
            ) && silent > BRIEF_SILENCE
            {
                self.weigh()?;
            }

            let lap = lap.elapsed();
            (waited, silent) = (waited + lap, silent + lap);
            if activity <= Activity::Asleep {
                self.slept += lap;
            }
            // A silence that may turn out to be a wait for a key is not the program's time.
            let unsure = if activity == Activity::Unknown { silent } else { Duration::ZERO };
            if waited - unsure > self.limits.time {
                return Err(Stop::Time);
            }
        }
    }

    fn weigh(&self) -> Result<(), Stop> {
        let memory = system::memory(self.pid());
        if memory > self.limits.memory { Err(Stop::Memory) } else { Ok(()) }
    }

    /// Reads some of what it has printed, and tells how many bytes that was.
    fn drain(&mut self) -> usize {
        let mut buffer = [0; 1 << 14];
        let length = self.master.read(&mut buffer).unwrap_or(0);
        self.printed.extend(&buffer[..length]);
        length
    }
}

/// Whether `end` has something to read, within `timeout`. On macOS, `poll` refuses terminals.
fn is_readable(end: impl AsFd, timeout: Duration) -> bool {
    let end = end.as_fd().as_raw_fd();
    let mut ends = vec![FdSetElement::default(); fd_set_num_elements(1, end + 1)];
    fd_set_insert(&mut ends, end);
    let timeout = Timespec::try_from(timeout).ok();
    #[allow(unsafe_code, reason = "select takes raw descriptors")]
    // SAFETY: the one descriptor in the set is borrowed, and so is open.
    let ready = unsafe { select(end + 1, Some(&mut ends), None, None, timeout.as_ref()) };
    ready != Ok(0)
}
