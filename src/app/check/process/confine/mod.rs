//! Confinement: what a build or a program may use, and learning what it was refused.
//! `docs/safety.md` says what is stopped, and what is not.

mod allowed;
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod landlock;
#[cfg(target_os = "linux")]
mod trace;

pub(crate) use self::allowed::keep_private;
pub(super) use self::allowed::{
    is_shared, libraries_at_home, system_folders, toolchain_folders, toolchain_variables,
    withheld_variables,
};
pub(super) use self::landlock::Sandbox;
#[cfg(target_os = "linux")]
pub(crate) use self::trace::trace;

/// The first argument of `ttt` when it runs as a tracer. Then come its log, and a command.
pub(crate) const TRACE: &str = "--trace-into";

/// How far the user trusts a program.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Confinement {
    /// `--no-sandbox`: it has the user's rights, network and variables.
    Off,
    /// It is confined as far as the system can, unless it is the user's own command.
    BestEffort,
    /// `--sandbox`: so is a command, and it is an error if the system cannot.
    Required,
}

impl Confinement {
    /// The flag that asks for it.
    pub fn flag(self) -> Option<&'static str> {
        match self {
            Self::Off => Some("--no-sandbox"),
            Self::BestEffort => None,
            Self::Required => Some("--sandbox"),
        }
    }
}

/// A system call that failed, as a line of the tracer's log.
#[derive(PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(super) enum FailedCall {
    Network,
    Denied(std::path::PathBuf),
    NotFound(std::path::PathBuf),
}
