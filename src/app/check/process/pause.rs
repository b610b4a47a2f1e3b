//! Ctrl-Z. The terminal stops only `ttt`, since children have process groups of their own. So `ttt`
//! stops them itself, and leaves the pause out of every time that it measures.

use std::sync::{RwLock, RwLockReadGuard};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, getpid, kill_process};
use signal_hook::consts::SIGTSTP;
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::system;

/// The length of all pauses so far. It is locked for as long as one lasts.
static PAUSED: RwLock<Duration> = RwLock::new(Duration::ZERO);

/// Starts to listen for Ctrl-Z.
pub(super) fn listen() {
    let mut signals = Signals::new([SIGTSTP]).expect("this signal can be caught");
    thread::spawn(move || {
        for signal in &mut signals {
            let mut paused = PAUSED.write().expect("no holder panics");
            let started = Instant::now();
            signal_descendants(getpid(), Signal::STOP);
            let _ = emulate_default_handler(signal);
            signal_descendants(getpid(), Signal::CONT);
            *paused += started.elapsed();
        }
    });
}

fn signal_descendants(parent: Pid, signal: Signal) {
    for child in system::children(parent) {
        let _ = kill_process(child, signal);
        signal_descendants(child, signal);
    }
}

/// The length of all pauses so far. No pause can begin while this is held.
pub(super) fn paused() -> RwLockReadGuard<'static, Duration> {
    PAUSED.read().expect("no holder panics")
}

/// Measures time, but for pauses.
#[derive(Clone, Copy)]
pub(crate) struct Stopwatch {
    started: Instant,
    paused: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        let paused = paused();
        Self { started: Instant::now(), paused: *paused }
    }

    pub fn elapsed(self) -> Duration {
        let now = Self::start();
        (now.started - self.started).saturating_sub(now.paused - self.paused)
    }
}
