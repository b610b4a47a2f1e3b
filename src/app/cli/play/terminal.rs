//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, Write};
use std::panic;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};

/// Whether the terminal is taken. Whoever writes to it holds the lock, so that no frame is drawn
/// after a signal has restored the terminal.
static TAKEN: Mutex<bool> = Mutex::new(false);

/// The terminal in raw mode, on its alternate screen and reporting the mouse, until this is dropped.
pub struct RawTerminal(());

impl RawTerminal {
    pub fn take() -> io::Result<Self> {
        // A panic's message must not be printed on the screen that is about to vanish.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if let Ok(mut taken) = TAKEN.try_lock() {
                restore(&mut taken);
            }
            report(panic);
        }));
        #[cfg(unix)]
        signals::watch()?;
        let terminal = Self(());
        let entered = enter(&mut lock());
        entered.map(|()| terminal)
    }

    pub fn show(&self, frame: &[u8]) -> io::Result<()> {
        let _taken = lock();
        io::stdout().write_all(frame)?;
        io::stdout().flush()
    }

    /// Does what Ctrl-Z does outside raw mode.
    pub fn suspend(&self) -> io::Result<()> {
        #[cfg(unix)]
        signals::suspend()?;
        Ok(())
    }
}

impl Drop for RawTerminal {
    fn drop(&mut self) {
        restore(&mut lock());
    }
}

fn lock() -> MutexGuard<'static, bool> {
    TAKEN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn enter(taken: &mut bool) -> io::Result<()> {
    terminal::enable_raw_mode()?;
    *taken = true;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, DisableLineWrap)
}

/// Undoes [`enter`] as far as it can: the terminal may be gone.
fn restore(taken: &mut bool) {
    if std::mem::take(taken) {
        let _ = execute!(
            io::stdout(),
            EnableLineWrap,
            DisableMouseCapture,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(unix)]
mod signals {
    use std::{io, process, thread};

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
    use signal_hook::consts::{
        SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGUSR1, SIGUSR2, SIGWINCH,
    };
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::{emulate_default_handler, raise};

    use super::{enter, lock, restore};

    /// Stops this job, unless it leads its session: then there is no shell to continue it.
    pub fn suspend() -> io::Result<()> {
        if getsid(None)? != getpgrp() {
            kill_current_process_group(Signal::TSTP)?;
        }
        Ok(())
    }

    /// Has each signal that ends or stops the program restore the terminal first.
    pub fn watch() -> io::Result<()> {
        let mut signals =
            Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGTSTP])?;
        thread::spawn(move || {
            for signal in &mut signals {
                let mut taken = lock();
                let was_taken = *taken;
                restore(&mut taken);
                let _ = emulate_default_handler(signal);
                // Only a stopped program gets here, once it is continued. A resize redraws it.
                if was_taken {
                    let _ = enter(&mut taken).and_then(|()| raise(SIGWINCH));
                }
            }
        });
        // A terminal can close without a signal, and crossterm would then read it for ever.
        thread::spawn(|| {
            let mut input = [PollFd::from_borrowed_fd(rustix::stdio::stdin(), PollFlags::empty())];
            while poll(&mut input, None) == Err(rustix::io::Errno::INTR) {}
            if input[0].revents().contains(PollFlags::HUP) {
                process::exit(0);
            }
        });
        Ok(())
    }
}
