//! A child and all that it starts, tied to `ttt`: none of them outlives it.

use std::io::{self, PipeWriter};
use std::os::fd::{OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};

use command_fds::{CommandFdExt, FdMapping};
use rustix::process::{Pid, Signal, kill_process_group};

use super::{pause, system};

/// The group is killed when this is dropped; and on Linux, also if `ttt` is killed outright.
pub(super) struct ProcessGroup {
    leader: Child,
    /// See [`system::tie_to_us`].
    _lifeline: PipeWriter,
}

impl ProcessGroup {
    /// Starts `command`, which must be set to lead a process group. It gets each of `files` as the
    /// descriptor with that number.
    pub fn spawn(mut command: Command, mut files: Vec<(OwnedFd, RawFd)>) -> io::Result<Self> {
        let (childs_end, lifeline) = io::pipe()?;
        files.push((childs_end.into(), system::LIFELINE));
        let files =
            files.into_iter().map(|(parent_fd, child_fd)| FdMapping { parent_fd, child_fd });
        command.fd_mappings(files.collect()).map_err(io::Error::other)?;
        #[allow(unsafe_code, reason = "only `pre_exec` can make a system call in the child")]
        // SAFETY: the function makes only system calls, which are safe between fork and exec.
        unsafe {
            command.pre_exec(system::tie_to_us);
        }
        // A Ctrl-Z that came now would miss this child.
        let _unpaused = pause::paused();
        Ok(Self { leader: command.spawn()?, _lifeline: lifeline })
    }

    pub fn leader(&self) -> Pid {
        Pid::from_child(&self.leader)
    }

    /// How the leader ended, if it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.leader.try_wait().ok().flatten()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _ = kill_process_group(self.leader(), Signal::KILL);
        // It may have moved to another group.
        let _ = self.leader.kill();
        let _ = self.leader.wait();
    }
}
