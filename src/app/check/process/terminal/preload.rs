//! The library that is loaded into a game. It skips pauses (`pauses.c`), and makes copies of the
//! game while it waits (`checkpoints.c`).

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use crate::app::check::process::child::run_tool;
use crate::app::check::process::workspace::{Access, Workspace};

const SOURCES: [(&str, &str); 2] = [
    ("ttt_pauses.c", include_str!("pauses.c")),
    ("ttt_checkpoints.c", include_str!("checkpoints.c")),
];
const LIBRARY: &str = "ttt_preload.so";
/// AddressSanitizer refuses to be loaded second, unless it is told not to mind.
const LOAD_ORDER: &str = "verify_asan_link_order=0";

/// The folder of the library, once it is built.
pub(crate) struct Preload(PathBuf);

impl Preload {
    /// Builds it in `workspace`, if this is Linux and has a C compiler.
    pub fn build(workspace: &Workspace) -> Option<Self> {
        if !cfg!(target_os = "linux") {
            return None;
        }
        let folder = workspace.tools();
        for (name, code) in SOURCES {
            fs::write(folder.join(name), code).ok()?;
        }
        let [(pauses, _), (checkpoints, _)] = SOURCES;
        let words = ["cc", "-shared", "-fPIC", "-o", LIBRARY, pauses, checkpoints, "-ldl"];
        run_tool(workspace.build_command(&words, &[], &folder, &Access::default()).ok()?).ok()?;
        Some(Self(folder))
    }

    /// Has `command` load the library, and so all that it starts.
    pub(super) fn load_into(&self, command: &mut Command) {
        // The loader splits `LD_PRELOAD` at spaces, so the folder goes in its search path.
        let folders = env::var_os("LD_LIBRARY_PATH").into_iter().filter(|list| !list.is_empty());
        let folders = Vec::from_iter(folders.chain([self.0.clone().into()])).join(":".as_ref());
        command.env("LD_LIBRARY_PATH", folders).env("LD_PRELOAD", LIBRARY);
        command.env("ASAN_OPTIONS", LOAD_ORDER);
    }
}
