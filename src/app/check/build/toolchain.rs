//! The programs that build and run a language, as the user's shell would find them.

use std::collections::BTreeMap;
use std::env;
use std::path::{self, Path, PathBuf};
use std::sync::Mutex;

use crate::app::check::process::{Workspace, run_tool};
use crate::app::check::source::regex;

/// A version's first two numbers.
pub(crate) type Version = (u32, u32);

pub(crate) struct Toolchain {
    /// Commands that print its programs' versions. A version manager chooses by the current folder,
    /// and builds run in another; so one may also print a line with the path of its program, or of
    /// the folder above its `bin`, or Java's settings.
    pub probes: &'static [&'static [&'static str]],
    /// The first version of the first program that is of use.
    pub oldest: Version,
    /// Where to get them.
    pub install: &'static str,
}

/// A toolchain on this machine.
#[derive(Hash)]
pub(crate) struct Installed {
    /// The first of its programs.
    pub program: &'static str,
    pub version: Version,
    /// All that its probes printed.
    pub said: String,
    /// The `PATH` that leads to it from any folder.
    pub path: String,
}

impl Toolchain {
    /// Where it is, or else what is needed: the end of a sentence that starts "The language needs".
    pub fn find(&self, workspace: &Workspace) -> Result<Installed, String> {
        let Self { probes, oldest, install } = *self;
        let said = probes.iter().map(|probe| ask(probe, workspace).ok_or(probe[0]));
        let said: String = said.collect::<Result<_, _>>().map_err(|program| {
            format!("`{program}`, and none that works is on the PATH (install {install})")
        })?;

        let said = regex(r"^ +(?:java\.home = (.*\n)|.*\n)").replace_all(&said, "$1").into_owned();
        let (program, version) = (probes[0][0], version(&said));
        if version < oldest {
            let [oldest, version] =
                [oldest, version].map(|(major, minor)| format!("{major}.{minor}"));
            return Err(format!(
                "`{program}` {oldest} or later, and the one on the PATH, {version}, is too old (install {install})"
            ));
        }
        let homes = said.lines().map(Path::new).filter(|it| it.is_absolute()).filter_map(|it| {
            if it.is_dir() { Some(it.join("bin")) } else { it.parent().map(PathBuf::from) }
        });
        let usual = env::var_os("PATH").unwrap_or_default();
        let usual = env::split_paths(&usual).flat_map(|it| path::absolute(Path::new(".").join(it)));
        let path = env::join_paths(homes.chain(usual)).unwrap_or_default();
        Ok(Installed { program, version, path: path.to_string_lossy().into_owned(), said })
    }
}

/// What `probe` prints in the user's current folder, if it succeeds.
fn ask(probe: &'static [&'static str], workspace: &Workspace) -> Option<String> {
    static KNOWN: Mutex<BTreeMap<&[&str], Option<String>>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().expect("no probe panics");
    let said = known.entry(probe).or_insert_with(|| {
        let mut command = workspace.command(probe);
        command.current_dir(".");
        Some(run_tool(command).ok()? + "\n")
    });
    said.clone()
}

/// The first version in `said` that is not in a path. Where there is none, the toolchain is not held to be too old.
fn version(said: &str) -> Version {
    let found = regex(r"^(?:|[^/\n].*?[ (]|[^/\n].*? go|v)(\d+)(?:\.(\d+)|$)").captures(said);
    let number = |group| found.as_ref()?.get(group)?.as_str().parse().ok();
    (number(1).unwrap_or(u32::MAX), number(2).unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_read_as_toolchains_print_them() {
        for (said, expected) in [
            ("javac 1.8.0_392", (1, 8)),
            ("Picked up JAVA_TOOL_OPTIONS: -Xmx2g\njavac 21\n", (21, 0)),
            ("x86_64-linux-gnu-g++ (Debian 12.2.0-14) 12.2.0", (12, 2)),
            ("go version go1.19.8 linux/amd64", (1, 19)),
            ("Property settings:\n/opt/jdk v1.2\n\njavac 17.0.15", (17, 0)),
            ("v20.20.2\n/opt/node/bin/node", (20, 20)),
        ] {
            assert_eq!(version(said), expected, "{said}");
        }
    }
}
