//! Building with the .NET SDK. Its compiler is run by itself: MSBuild takes seconds, and writes
//! outside its folder.

use std::path::{Path, PathBuf};

use crate::app::check::build::{Installed, Recipe};
use crate::app::check::languages::language::BuildJob;
use crate::app::check::languages::paths::files_in;
use crate::app::check::source::regex;

const FLAGS: &str = "-nologo -preferreduilang:en-US -unsafe -warn:0 -langversion:latest \
                     -debug:portable -out:solution.dll @libraries";

/// `recipe`, with the commands that compile with `words` and then run with `arguments`.
pub(super) fn commands(
    recipe: Recipe,
    job: &BuildJob,
    words: &[&str],
    arguments: &[&str],
) -> Recipe {
    let (_, sdk) = newest(job.toolchain, "");
    let (version, runtime) = newest(job.toolchain, "Microsoft.NETCore.App ");
    let libraries = files_in(&runtime, "dll").into_iter();
    let libraries = libraries.map(|library| format!("-r:\"{}\"\n", library.display()));
    let compiler = sdk.join("Roslyn/bincore/csc.dll").display().to_string();
    let optimise = if job.style.debug { "-optimize-" } else { "-optimize+" };
    let flags = Vec::from_iter(FLAGS.split(' '));
    // Garbage is collected every 16 MiB, so that it does not count as memory in use.
    let settings = include_str!("runtimeconfig.json").replace("VERSION", &version);
    recipe
        .file("libraries", String::from_iter(libraries))
        .file("solution.runtimeconfig.json", settings)
        .step("dotnet", &[&[&compiler, optimise], &flags[..], words].concat())
        .run("dotnet @/solution.dll", arguments)
}

/// The version and the folder of the last SDK or runtime that is listed after `prefix`.
fn newest(toolchain: &Installed, prefix: &str) -> (String, PathBuf) {
    let listed = regex(&format!(r"^{prefix}(\S+) \[(.*)\]"));
    let last = listed.captures_iter(&toolchain.description).last();
    last.map(|found| (found[1].to_owned(), Path::new(&found[2]).join(&found[1])))
        .unwrap_or_default()
}
