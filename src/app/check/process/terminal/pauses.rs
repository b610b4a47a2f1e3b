//! Skipping a program's pauses, with a library that stands in for the C library's clocks and sleeps.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use crate::app::check::process::child::run_tool;
use crate::app::check::process::workspace::Workspace;

/// AddressSanitizer refuses to be loaded second, unless it is told not to mind.
const LOAD_ORDER: &str = "verify_asan_link_order=0";

/// The library, once it is built.
pub(crate) struct PauseSkipper(PathBuf);

impl PauseSkipper {
    /// Builds it in `workspace`, if this is Linux and has a C compiler.
    pub fn build(workspace: &Workspace) -> Option<Self> {
        if !cfg!(target_os = "linux") {
            return None;
        }
        fs::write(workspace.path().join("ttt_pauses.c"), include_str!("pauses.c")).ok()?;
        let words = ["cc", "-shared", "-fPIC", "-o", "ttt_pauses.so", "ttt_pauses.c", "-ldl"];
        run_tool(workspace.command(&words)).ok()?;
        Some(Self(workspace.path().join("ttt_pauses.so")))
    }

    /// Has `command` load the library, and so all that it starts.
    pub(super) fn load_into(&self, command: &mut Command) {
        let settings = [("LD_PRELOAD", self.0.as_os_str()), ("ASAN_OPTIONS", LOAD_ORDER.as_ref())];
        for (name, ours) in settings {
            let theirs = env::var_os(name).unwrap_or_default();
            command.env(name, [ours, &theirs].join(":".as_ref()));
        }
    }
}
