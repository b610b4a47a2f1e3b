//! The programs that build and run a language, as the user's shell would find them.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::sync::Mutex;
use std::{env, fmt, thread};

use crate::app::check::process::{ToolError, Workspace, run_tool};
use crate::app::check::source::regex;

/// A version's first two numbers.
pub(crate) type Version = (u32, u32);

type Probes = &'static [&'static [&'static str]];

pub(crate) struct Toolchain {
    /// Its name in prose.
    pub title: &'static str,
    /// Commands that print its programs' versions. A version manager chooses by the current folder,
    /// and builds run in another; so one may also print a line with the path of its program, or of
    /// the folder above its `bin`, or Java's settings.
    pub probes: Probes,
    /// The first version of the first program that is of use.
    pub oldest: Version,
    /// The first version that knows all the syntax that our parser does.
    pub current: Version,
    /// A pattern for the errors that an earlier version gives on code for a later one.
    pub too_new: &'static str,
    /// Where to get them.
    pub install: &'static str,
}

/// A toolchain on this machine.
#[derive(Hash)]
pub(crate) struct Installed {
    pub title: &'static str,
    /// Its [`Toolchain::too_new`], unless it is current.
    pub too_new: Option<&'static str>,
    /// The first of its programs.
    pub program: &'static str,
    pub version: Version,
    /// All that its probes printed.
    pub description: String,
    /// The `PATH` that leads to it from any folder.
    pub path: String,
}

impl Toolchain {
    /// Where it is, or else what is needed: the end of a sentence that starts "The language needs".
    pub fn find(&self, workspace: &Workspace) -> Result<Installed, String> {
        let Self { title, probes, oldest, current, too_new, install } = *self;
        let printed = ask_all(probes, workspace).map_err(|(program, said)| match said {
            Some(said) => format!("`{program}`, and the one on the PATH fails here:\n{said}\n"),
            None => format!("`{program}`, and none is on the PATH (install {install})"),
        })?;
        // Of Java's settings, which are indented, only its home is of use.
        let description = regex(r"^ +(?:java\.home = (.*\n)|.*\n)").replace_all(&printed, "$1");
        let (program, version) = (probes[0][0], version(&description));
        if version < oldest {
            let [oldest, version] =
                [oldest, version].map(|(major, minor)| format!("{major}.{minor}"));
            return Err(format!(
                "`{program}` {oldest} or later, and the one on the PATH, {version}, is too old (install {install})"
            ));
        }
        let (path, too_new) = (search_path(&description), (version < current).then_some(too_new));
        Ok(Installed {
            title,
            too_new,
            program,
            version,
            path,
            description: description.into_owned(),
        })
    }
}

impl Installed {
    /// The last line of a `CE` or an `RE`.
    pub fn sentence(&self) -> String {
        format!("Toolchain: {self}.")
    }
}

impl fmt::Display for Installed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.version {
            (u32::MAX, _) => f.write_str(self.title),
            (major, 0) => write!(f, "{} {major}", self.title),
            (major, minor) => write!(f, "{} {major}.{minor}", self.title),
        }
    }
}

/// A program that fails, and what it printed, if it ran at all.
type Failure = (&'static str, Option<String>);

/// What the `probes` print, or else the first program that fails. They are run once, side by side.
fn ask_all(probes: Probes, workspace: &Workspace) -> Result<String, Failure> {
    static KNOWN: Mutex<BTreeMap<Probes, Result<String, Failure>>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().expect("no probe panics");
    let printed = known.entry(probes).or_insert_with(|| {
        thread::scope(|scope| {
            let running = probes.iter().map(|probe| scope.spawn(|| ask(probe, workspace)));
            Vec::from_iter(running)
                .into_iter()
                .map(|probe| probe.join().expect("no probe panics"))
                .collect()
        })
    });
    printed.clone()
}

/// What `probe` prints in the user's current folder.
fn ask(probe: &[&'static str], workspace: &Workspace) -> Result<String, Failure> {
    let command = workspace.probe(probe).map_err(|_| (probe[0], None))?;
    match run_tool(command) {
        Ok(printed) => Ok(printed + "\n"),
        Err(ToolError::Errors(said)) => Err((probe[0], Some(said))),
        Err(ToolError::Unfinished(_)) => Err((probe[0], None)),
    }
}

/// A `PATH` that works from any folder: the places that `description` names, and then the user's.
fn search_path(description: &str) -> String {
    let named = description.lines().map(Path::new).filter(|place| place.is_absolute());
    let named = named.filter_map(|place| match place.is_dir() {
        true => Some(place.join("bin")),
        false => place.parent().map(PathBuf::from),
    });
    let usual = env::var_os("PATH").unwrap_or_default();
    let usual =
        env::split_paths(&usual).flat_map(|place| path::absolute(Path::new(".").join(place)));
    env::join_paths(named.chain(usual)).unwrap_or_default().to_string_lossy().into_owned()
}

const VERSION: &str = r#"(?x)
    ^ (?:                       # it starts its line,
        | [^/\n].*? [\ ("]      # or follows a word, in a line that is no path,
        | [^/\n].*? \ go | v    # or has Go's prefix or Node's
    )
    (\d+) (?: \.(\d+) | " | $ )"#;

/// The first version in `description`. Where there is none, the toolchain is taken to be new enough.
fn version(description: &str) -> Version {
    let found = regex(VERSION).captures(description);
    let number = |group| found.as_ref()?.get(group)?.as_str().parse().ok();
    (number(1).unwrap_or(u32::MAX), number(2).unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_read_as_toolchains_print_them() {
        for (description, expected) in [
            ("openjdk version \"1.8.0_392\"", (1, 8)),
            ("Picked up JAVA_TOOL_OPTIONS: -Xmx2g\njava version \"21\" 2023-09-19\n", (21, 0)),
            ("x86_64-linux-gnu-g++ (Debian 12.2.0-14) 12.2.0", (12, 2)),
            ("go version go1.19.8 linux/amd64", (1, 19)),
            ("Property settings:\n/opt/jdk v1.2\n\nopenjdk version \"17.0.15\"", (17, 0)),
            ("v20.20.2\n/opt/node/bin/node", (20, 20)),
        ] {
            assert_eq!(version(description), expected, "{description}");
        }
    }
}
