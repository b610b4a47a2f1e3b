//! `ttt` in a pseudo-terminal, with an emulator to read its screen.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Pid, Signal, WaitOptions, ioctl_tiocsctty, kill_process, setsid, waitpid};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

/// How long to wait for something that should come at once.
const TIMEOUT: Duration = Duration::from_secs(20);

pub struct EmulatedTerminal {
    /// The end that a terminal emulator would hold, until it hangs up.
    master: Option<File>,
    slave: File,
    emulator: vt100::Parser,
    child: Child,
}

impl EmulatedTerminal {
    /// Starts `ttt play` on 24 lines of 80 columns.
    pub fn play(flags: &[&str]) -> Self {
        Self::start(&[&["play", "--seed", "1"], flags].concat(), |_| {})
    }

    pub fn start(args: &[&str], adjust: impl FnOnce(&mut Command)) -> Self {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        fcntl_setfd(&master, FdFlags::CLOEXEC).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let (path, flags) =
            (ptsname(&master, []).unwrap(), OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC);
        let slave = File::from(rustix::fs::open(path, flags, Mode::empty()).unwrap());
        tcsetwinsize(&slave, size(24, 80)).unwrap();

        let mut command = Command::new(env!("CARGO_BIN_EXE_ttt"));
        let end = || slave.try_clone().unwrap();
        command.args(args).stdin(end()).stdout(end()).stderr(end());
        command.env_clear().env("TERM", "xterm");
        adjust(&mut command);
        #[allow(unsafe_code, reason = "only the child can make this its controlling terminal")]
        // SAFETY: between fork and exec there are two system calls, and no allocation or lock.
        unsafe {
            command
                .pre_exec(|| Ok(setsid().and_then(|_| ioctl_tiocsctty(rustix::stdio::stdin()))?));
        }
        let emulator = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        let child = command.spawn().unwrap();
        Self { master: Some(master.into()), slave, emulator, child }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.master.as_ref().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Clicks on the start of `text`, where it first shows.
    pub fn click(&mut self, text: &str) -> &mut Self {
        let (y, x) = self.find(text);
        self.press(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1))
    }

    /// The line and column at which `text` first shows.
    pub fn find(&mut self, text: &str) -> (u16, u16) {
        let contents = self.expect(text).screen().contents();
        contents.lines().zip(0..).find_map(|(line, y)| Some((y, line.find(text)? as u16))).unwrap()
    }

    pub fn resize(&mut self, rows: u16, cols: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        tcsetwinsize(&self.slave, size(rows, cols)).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    pub fn hang_up(&mut self) -> &mut Self {
        self.master = None;
        self
    }

    /// Waits for `text` to be on the screen.
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.until(text, |terminal| terminal.screen().contents().contains(text))
    }

    /// Waits for the terminal to be as a shell needs it.
    pub fn expect_restored(&mut self) -> &mut Self {
        self.until("the terminal to be restored", |terminal| {
            let modes = tcgetattr(terminal.master.as_ref().unwrap()).unwrap().local_modes;
            let screen = terminal.screen();
            modes.contains(LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG)
                && !screen.alternate_screen()
                && !screen.hide_cursor()
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        })
    }

    /// Waits for a signal to have stopped the program.
    pub fn expect_stopped(&mut self) -> &mut Self {
        self.until("a stop", |terminal| {
            let pid = Pid::from_child(&terminal.child);
            let changed = waitpid(Some(pid), WaitOptions::UNTRACED | WaitOptions::NOHANG).unwrap();
            changed.is_some_and(|(_, status)| status.stopped())
        })
    }

    /// Waits for the program to end.
    pub fn exit(&mut self) -> ExitStatus {
        self.until("the end", |terminal| terminal.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap()
    }

    fn until(&mut self, what: &str, mut is_met: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !is_met(self) {
            assert!(
                start.elapsed() < TIMEOUT,
                "waited for {what:?}:\n{}",
                self.screen().contents()
            );
            let Some(mut master) = self.master.as_ref() else { continue };
            let moment = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };
            if poll(&mut [PollFd::new(master, PollFlags::IN)], Some(&moment)) == Ok(1) {
                let mut bytes = [0; 4096];
                let count = master.read(&mut bytes).unwrap_or(0);
                self.emulator.process(&bytes[..count]);
            }
        }
        self
    }
}

impl Drop for EmulatedTerminal {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn size(ws_row: u16, ws_col: u16) -> Winsize {
    Winsize { ws_row, ws_col, ws_xpixel: 0, ws_ypixel: 0 }
}
