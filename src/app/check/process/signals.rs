//! Leaving nothing behind, however a check ends.
//!
//! Processes and folders go when their owners are dropped. So during a check, a signal only raises
//! a flag that makes every wait give up; it takes its usual effect once each [`TemporaryFolder`] is gone.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{io, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::{flag, low_level};
use tempfile::TempDir;

use super::{pause, system};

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

/// A folder that is deleted when this is dropped. A signal to end `ttt` waits for that.
pub(crate) struct TemporaryFolder {
    _folder: TempDir,
    /// Its path, with no link on the way.
    path: PathBuf,
    /// Dropped after the folder.
    _busy: Busy,
}

impl TemporaryFolder {
    pub fn new() -> io::Result<Self> {
        let busy = Busy { was_idle: SIGNALS.idle.swap(false, SeqCst) };
        let folder = TempDir::with_prefix("ttt-").map_err(|error| {
            io::Error::other(format!("cannot make a temporary folder: {error}"))
        })?;
        Ok(Self { path: folder.path().canonicalize()?, _folder: folder, _busy: busy })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

struct Busy {
    /// If not, an outer folder is yet to be deleted.
    was_idle: bool,
}

impl Drop for Busy {
    fn drop(&mut self) {
        SIGNALS.idle.store(self.was_idle, SeqCst);
        if self.was_idle && interrupted() {
            let _ = low_level::emulate_default_handler(SIGNALS.pending.load(SeqCst) as i32);
        }
    }
}
