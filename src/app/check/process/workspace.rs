//! Leaving nothing behind, however a check ends.
//!
//! Processes and folders go when their owners are dropped. So during a check, a signal only raises
//! a flag that makes every wait give up; it takes its usual effect once the [`Workspace`] is gone.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{io, thread};

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, waitpid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::{flag, low_level};
use tempfile::TempDir;

use super::pause;
use super::sandbox::Sandbox;
use super::system;

struct Signals {
    /// Whether there is nothing to clean up.
    idle: Arc<AtomicBool>,
    /// The signal that came, or 0.
    pending: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { idle: Arc::new(true.into()), pending: Arc::default() };
    if !system::is_ignored(SIGTSTP) {
        pause::listen();
    }
    for signal in
        [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !system::is_ignored(signal))
    {
        flag::register_conditional_default(signal, signals.idle.clone())
            .and_then(|_| flag::register_usize(signal, signals.pending.clone(), signal as usize))
            .expect("these signals can be caught");
    }
    signals
});

/// Whether a signal has asked `ttt` to end.
pub(crate) fn interrupted() -> bool {
    SIGNALS.pending.load(SeqCst) != 0
}

/// Waits for `length`, unless a signal asks `ttt` to end first.
pub(crate) fn sleep(length: Duration) {
    let started = Instant::now();
    while started.elapsed() < length && !interrupted() {
        thread::sleep(Duration::from_millis(10));
    }
}

/// The temporary folder of one check. There is one at a time, and it outlives its processes.
pub(crate) struct Workspace {
    folder: TempDir,
    sandbox: Option<Sandbox>,
    /// Dropped after the folder.
    _busy: Busy,
    /// Children that a shell started before it became `ttt`. They are not ours to end.
    inherited: Vec<Pid>,
}

impl Workspace {
    /// With `is_sandboxed`, its commands can write nowhere else.
    pub fn new(is_sandboxed: bool) -> io::Result<Self> {
        SIGNALS.idle.store(false, SeqCst);
        let busy = Busy;
        system::adopt_orphans();
        let folder = TempDir::with_prefix("ttt-").map_err(|error| {
            io::Error::other(format!("cannot make a temporary folder: {error}"))
        })?;
        let sandbox = is_sandboxed.then(|| Sandbox::new(folder.path())).transpose()?;
        Ok(Self { folder, sandbox, _busy: busy, inherited: system::children(getpid()) })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The command of `words`, which runs here and keeps its temporary files here.
    pub fn command(&self, words: &[impl AsRef<str>]) -> Command {
        let mut command = self.users_command(words);
        // Where this is set, Node reads every certificate at each start, which doubles that time.
        command.current_dir(self.path()).env_remove("NODE_EXTRA_CA_CERTS");
        command
    }

    /// The same for the user's own command, which runs in the current folder with all its variables.
    pub fn users_command(&self, words: &[impl AsRef<str>]) -> Command {
        let mut command = Command::new(words[0].as_ref());
        command.args(words[1..].iter().map(AsRef::as_ref)).env("TMPDIR", self.path());
        if let Some(sandbox) = &self.sandbox {
            // Where Go and .NET keep what they make.
            command.env("XDG_CACHE_HOME", self.path()).env("DOTNET_CLI_HOME", self.path());
            sandbox.confine(command.env_remove("GOCACHE"));
        }
        command
    }

    /// Ends the processes that a solution left behind. Each one's children become ours in turn.
    pub fn end_strays(&self) {
        let ours = |pid: &Pid| !self.inherited.contains(pid);
        while let Some(stray) = system::children(getpid()).into_iter().find(ours) {
            let ended = kill_process(stray, Signal::KILL)
                .and_then(|()| waitpid(Some(stray), WaitOptions::empty()));
            if ended.is_err() {
                break;
            }
        }
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        self.end_strays();
    }
}

struct Busy;

impl Drop for Busy {
    fn drop(&mut self) {
        SIGNALS.idle.store(true, SeqCst);
        if interrupted() {
            let _ = low_level::emulate_default_handler(SIGNALS.pending.load(SeqCst) as i32);
        }
    }
}
