//! Copies of a waiting program, so that several keys can be tried from one position without playing
//! up to it again. `checkpoints.c` is the program's side.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

use super::{activity, is_readable};
use crate::app::check::process::system;

/// The signal that asks for a copy.
const REQUEST: Signal = Signal::URG;
/// How long the answer may take.
const TIMEOUT: Duration = Duration::from_secs(10);

/// Whether a copy of `process` would behave as it would itself.
///
/// A copy has only one thread and no children, and shares its place in a file that it reads. A `read`
/// starts again after the signal, where other waits would fail.
pub(super) fn is_safe_to_copy(process: Pid) -> bool {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let field = |name| status.split_once(name).and_then(|(_, rest)| rest.split_whitespace().next());
    let has_request = |name| {
        let signals = field(name).and_then(|hex| u64::from_str_radix(hex, 16).ok());
        signals.is_some_and(|signals| signals >> (REQUEST.as_raw() - 1) & 1 == 1)
    };
    field("Threads:") == Some("1")
        && has_request("SigCgt:")
        && !has_request("SigBlk:")
        && activity::is_in_read(process)
        && system::children(process).is_empty()
        && !is_reading_a_file(process)
}

fn is_reading_a_file(process: Pid) -> bool {
    let mut links = fs::read_dir(format!("/proc/{process}/fd")).into_iter().flatten().flatten();
    // Each is a link, whose own permissions say how the file was opened.
    links.any(|link| {
        link.metadata().is_ok_and(|link| link.permissions().mode() & 0o400 != 0)
            && link.path().is_file()
    })
}

/// A copy of a program. It is our own child, and is killed when this is dropped.
pub(super) struct Fork {
    pub pid: Pid,
    exit: Option<ExitStatus>,
}

impl Fork {
    /// Asks `original` for a copy, and reads the answer from the `master` end of its terminal.
    pub fn of(original: Pid, mut master: &File) -> Option<Self> {
        kill_process(original, REQUEST).ok()?;
        let mut answer = Vec::new();
        while !answer.ends_with(b";") && is_readable(master, TIMEOUT) {
            let mut buffer = [0; 32];
            let length = master.read(&mut buffer).unwrap_or(0);
            answer.extend(&buffer[..length]);
        }
        let id: u32 = str::from_utf8(answer.strip_suffix(b";")?).ok()?.parse().ok()?;
        let pid = Pid::from_raw(id.try_into().ok()?)?;
        // Only a child of ours can be waited for, so no stray number is ever taken for one.
        matches!(waitpid(Some(pid), WaitOptions::NOHANG), Ok(None))
            .then(|| Self { pid, exit: None })
    }

    /// How it ended, if it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        if self.exit.is_none() {
            let ended = waitpid(Some(self.pid), WaitOptions::NOHANG).ok().flatten();
            self.exit = ended.map(|(_, status)| ExitStatus::from_raw(status.as_raw()));
        }
        self.exit
    }
}

impl Drop for Fork {
    fn drop(&mut self) {
        if self.exit.is_none() {
            kill_family(self.pid);
            let _ = waitpid(Some(self.pid), WaitOptions::empty());
        }
    }
}

/// A child that was left would take the keys that are meant for the next copy.
fn kill_family(parent: Pid) {
    let children = system::children(parent);
    let _ = kill_process(parent, Signal::KILL);
    children.into_iter().for_each(kill_family);
}
