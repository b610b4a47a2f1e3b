//! Leaving nothing behind, however a check ends.
//!
//! Processes and folders go when their owners are dropped. So during a check, a signal only raises
//! a flag that makes every wait give up; it takes its usual effect once the workspace is gone.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::{flag, low_level};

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

/// Signals are deferred for as long as this lives.
pub(super) struct Busy;

impl Busy {
    pub fn new() -> Self {
        SIGNALS.idle.store(false, SeqCst);
        Self
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        SIGNALS.idle.store(true, SeqCst);
        if interrupted() {
            let _ = low_level::emulate_default_handler(SIGNALS.pending.load(SeqCst) as i32);
        }
    }
}
