//! Whether a program is waiting for its terminal. Linux shows the call that each thread is in.

use std::path::Path;

use rustix::process::Pid;

/// What a program is doing. Of its threads, the one that comes last here speaks for all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Activity {
    /// The system does not say.
    Unknown,
    /// It waits for something else, such as the end of a pause.
    Asleep,
    /// It waits for a key.
    Reading,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux says so"))]
    Running,
}

#[cfg(not(target_os = "linux"))]
pub(super) fn of(_: Pid, _: &Path) -> Activity {
    Activity::Unknown
}

/// Whether the first thread of `process` is in a plain `read`.
pub(super) fn is_in_read(process: Pid) -> bool {
    #[cfg(target_os = "linux")]
    let read = Some(libc::SYS_read);
    #[cfg(not(target_os = "linux"))]
    let read = None::<libc::c_long>;
    let call = std::fs::read_to_string(format!("/proc/{process}/syscall")).unwrap_or_default();
    read.is_some_and(|read| call.starts_with(&format!("{read} ")))
}

/// What `process` and its descendants are doing, on the `terminal` of that path.
#[cfg(target_os = "linux")]
pub(super) fn of(process: Pid, terminal: &Path) -> Activity {
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten();
    let mut most = Activity::Unknown;
    for folder in threads.flatten() {
        most = most.max(linux::Thread { folder: &folder.path(), terminal }.activity());
        if most == Activity::Running {
            return most;
        }
    }
    let children = crate::app::check::process::system::children(process).into_iter();
    children.map(|child| of(child, terminal)).fold(most, Ord::max)
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::{self, File};
    use std::os::unix::fs::FileExt;

    use libc::c_long;

    use super::{Activity, Path};

    /// The calls of each kind. Only older processors have the ones without a `p`.
    #[cfg(target_arch = "x86_64")]
    const OLD: [c_long; 3] = [libc::SYS_poll, libc::SYS_select, libc::SYS_epoll_wait];
    #[cfg(not(target_arch = "x86_64"))]
    const OLD: [c_long; 3] = NEW;
    const NEW: [c_long; 3] = [libc::SYS_ppoll, libc::SYS_pselect6, libc::SYS_epoll_pwait];

    pub struct Thread<'a> {
        /// Its folder in `/proc`.
        pub folder: &'a Path,
        pub terminal: &'a Path,
    }

    impl Thread<'_> {
        pub fn activity(&self) -> Activity {
            match fs::read_to_string(self.folder.join("syscall")) {
                Err(_) => Activity::Unknown,
                Ok(call) if call.starts_with("running") => Activity::Running,
                Ok(call) if self.awaited(&call).is_some_and(|files| self.has_terminal(&files)) => {
                    if self.is_idle() {
                        Activity::Reading
                    } else {
                        Activity::Running
                    }
                }
                Ok(_) => Activity::Asleep,
            }
        }

        /// Whether its sleep is interruptible. A `poll` that only looks for more keys may block for
        /// a moment too, while the kernel finishes delivering the last, but not in that state.
        fn is_idle(&self) -> bool {
            let stat = fs::read_to_string(self.folder.join("stat")).unwrap_or_default();
            stat.rsplit_once(") ").is_some_and(|(_, fields)| fields.starts_with('S'))
        }

        /// The descriptors that `call` waits for. It is a number, and then the arguments.
        fn awaited(&self, call: &str) -> Option<Vec<u64>> {
            let (number, arguments) = call.split_once(" 0x")?;
            let number: c_long = number.parse().ok()?;
            let mut arguments = arguments.split(" 0x").map(|hex| u64::from_str_radix(hex, 16).ok());
            let (first, second) = (arguments.next()??, arguments.next()??);
            let [polls, selects, epolls] = [0, 1, 2].map(|at| [OLD[at], NEW[at]].contains(&number));
            if [libc::SYS_read, libc::SYS_readv].contains(&number) {
                Some(vec![first])
            } else if polls {
                let entries = self.memory(first, second.min(64) * 8)?;
                let files = entries.as_chunks().0.iter().step_by(2);
                Some(files.map(|&file| u32::from_ne_bytes(file).into()).collect())
            } else if selects {
                let set = u64::from_ne_bytes(self.memory(second, 8)?.try_into().ok()?);
                Some((0..first.min(64)).filter(|file| set >> file & 1 == 1).collect())
            } else if epolls && arguments.nth(1)?? as u32 > 30_000 {
                // An event loop watches the terminal all the time, even while a timer runs. So it
                // counts only if it has no timeout, or one of more milliseconds than any pause.
                let set = fs::read_to_string(self.folder.join(format!("fdinfo/{first}"))).ok()?;
                let file = |entry: &str| entry.split_whitespace().next()?.parse().ok();
                Some(set.split("tfd:").filter_map(file).collect())
            } else {
                None
            }
        }

        fn has_terminal(&self, files: &[u64]) -> bool {
            let paths = files.iter().map(|file| self.folder.join(format!("fd/{file}")));
            paths
                .flat_map(fs::read_link)
                .any(|to| to == self.terminal || to == Path::new("/dev/tty"))
        }

        fn memory(&self, address: u64, length: u64) -> Option<Vec<u8>> {
            let mut bytes = vec![0; length as usize];
            File::open(self.folder.join("mem")).ok()?.read_exact_at(&mut bytes, address).ok()?;
            Some(bytes)
        }
    }
}
