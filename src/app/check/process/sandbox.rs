//! `--sandbox`, by Linux's Landlock. `docs/folders.md` says what it stops, and what it does not.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

/// Devices that keep nothing, or that are a terminal game's own screen.
const DEVICES: [&str; 2] = ["/dev/null", "/dev/tty"];

pub(super) struct Sandbox(Arc<RulesetCreated>);

impl Sandbox {
    /// One that allows writing only in `scratch`. It is an error if the system cannot enforce that.
    pub fn new(scratch: &Path) -> io::Result<Self> {
        let rules = Self::rules(scratch).map_err(|error| {
            io::Error::other(format!(
                "--sandbox needs Linux 6.7 or later, with Landlock on ({error})"
            ))
        })?;
        Ok(Self(Arc::new(rules)))
    }

    fn rules(scratch: &Path) -> Result<RulesetCreated, RulesetError> {
        let (needed, known) = (ABI::V4, ABI::V10);
        Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(AccessFs::from_write(needed))?
            .handle_access(AccessNet::from_all(needed))?
            // Later kernels stop more: UDP, local sockets, and signals to other processes.
            .set_compatibility(CompatLevel::BestEffort)
            .handle_access(AccessFs::from_write(known))?
            .handle_access(AccessNet::from_all(known))?
            .scope(Scope::from_all(known))?
            .create()?
            .add_rules(path_beneath_rules(
                [scratch],
                AccessFs::from_write(known) & !(AccessFs::MakeChar | AccessFs::MakeBlock),
            ))?
            .add_rules(path_beneath_rules(DEVICES, AccessFs::from_write(known)))
    }

    /// Has `command`, and all that it starts, run inside. If it cannot be confined, it does not start.
    pub fn confine(&self, command: &mut Command) {
        let rules = Arc::clone(&self.0);
        let enter = move || match rules.try_clone()?.restrict_self() {
            Ok(_) => Ok(()),
            Err(_) => Err(io::ErrorKind::PermissionDenied.into()),
        };
        #[allow(unsafe_code, reason = "only `pre_exec` can make a system call in the child")]
        // SAFETY: the closure makes only system calls, which are safe between fork and exec.
        unsafe {
            command.pre_exec(enter);
        }
    }
}
