//! The sandbox, by Linux's Landlock.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::termios::isatty;

/// Devices that keep nothing, a terminal game's own screen, and the folder of POSIX semaphores.
const WRITABLE: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/tty", "/dev/shm"];
/// A game that opens `/dev/stdin` is led to `/dev/pts`.
const READABLE: [&str; 3] = ["/dev/random", "/dev/urandom", "/dev/pts"];
/// The first version that can stop TCP, which `--sandbox` needs, and the last that we know.
const NEEDED: ABI = ABI::V4;
const KNOWN: ABI = ABI::V10;

#[derive(Clone)]
pub(in super::super) struct Sandbox(Arc<RulesetCreated>);

impl Sandbox {
    /// It is an error if the system cannot do all that `--sandbox` promises.
    pub fn ensure_supported() -> io::Result<()> {
        let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        rules.handle_access(AccessNet::from_all(NEEDED)).map(drop).map_err(|error| {
            io::Error::other(format!(
                "--sandbox needs Linux 6.7 or later, with Landlock on ({error})"
            ))
        })
    }

    /// One that allows no network, and only these files and folders, as far as the kernel can.
    pub fn new(readable: &[PathBuf], writable: &[PathBuf]) -> io::Result<Self> {
        Self::rules(readable, writable).map(|rules| Self(Arc::new(rules))).map_err(io::Error::other)
    }

    fn rules(readable: &[PathBuf], writable: &[PathBuf]) -> Result<RulesetCreated, RulesetError> {
        let read = AccessFs::from_read(KNOWN);
        let write = AccessFs::from_all(KNOWN) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
        Ruleset::default()
            .handle_access(AccessFs::from_all(KNOWN))?
            .handle_access(AccessNet::from_all(KNOWN))?
            .scope(Scope::from_all(KNOWN))?
            .create()?
            .add_rules(path_beneath_rules(readable, read))?
            .add_rules(path_beneath_rules(READABLE, read))?
            .add_rules(path_beneath_rules(writable, write))?
            .add_rules(path_beneath_rules(WRITABLE, write))
    }

    /// Has `command`, and all that it starts, run inside. If it cannot be confined, it does not start.
    pub fn confine(&self, command: &mut Command) {
        let rules = Arc::clone(&self.0);
        let enter = move || {
            // A game may open its terminal again, in `/dev/pts`. Node does, to set its modes.
            let (screen, access) =
                (rustix::stdio::stdout(), AccessFs::WriteFile | AccessFs::IoctlDev);
            let rule = isatty(screen).then(|| Ok(PathBeneath::new(screen, access)));
            match rules.try_clone()?.add_rules(rule).and_then(RulesetCreated::restrict_self) {
                Ok(_) => Ok(()),
                Err::<_, RulesetError>(_) => Err(io::ErrorKind::PermissionDenied.into()),
            }
        };
        #[allow(unsafe_code, reason = "only `pre_exec` can make a system call in the child")]
        // SAFETY: the closure makes only system calls, which are safe between fork and exec.
        unsafe {
            command.pre_exec(enter);
        }
    }
}
