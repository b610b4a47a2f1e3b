//! The library that is loaded into a game. It skips pauses (`pauses.c`), and makes copies of the
//! game while it waits (`checkpoints.c`).

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use crate::app::check::process::child::run_tool;
use crate::app::check::process::workspace::Workspace;

const SOURCES: [(&str, &str); 2] = [
    ("ttt_pauses.c", include_str!("pauses.c")),
    ("ttt_checkpoints.c", include_str!("checkpoints.c")),
];
const LIBRARY: &str = "ttt_preload.so";
/// AddressSanitizer refuses to be loaded second, unless it is told not to mind.
const LOAD_ORDER: &str = "verify_asan_link_order=0";

/// The library, once it is built.
pub(crate) struct Preload(PathBuf);

impl Preload {
    /// Builds it in `workspace`, if this is Linux and has a C compiler.
    pub fn build(workspace: &Workspace) -> Option<Self> {
        if !cfg!(target_os = "linux") {
            return None;
        }
        for (name, code) in SOURCES {
            fs::write(workspace.path().join(name), code).ok()?;
        }
        let [(pauses, _), (checkpoints, _)] = SOURCES;
        let words = ["cc", "-shared", "-fPIC", "-o", LIBRARY, pauses, checkpoints, "-ldl"];
        run_tool(workspace.command(&words)).ok()?;
        Some(Self(workspace.path().join(LIBRARY)))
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
