//! Toolchains, and building a solution with one, through a cache.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, SystemTime};
use std::{env, fs, io};

use regex_lite::{NoExpand, escape};
use tempfile::TempDir;

use super::cleanup::Workspace;
use super::process::{Process, Stop, Wiring};
use super::source::regex;

/// The longest that a compiler may take.
const PATIENCE: Duration = Duration::from_secs(120);
/// The most memory that a compiler may take.
const MEMORY: u64 = 4 << 30;
/// The cache keeps this many builds, the last used.
const MOST_BUILDS: usize = 256;

/// The programs that build and run a language.
pub(super) struct Toolchain {
    /// For each program, a command that prints its version.
    pub probes: &'static [&'static [&'static str]],
    /// Where to get them.
    pub install: &'static str,
}

impl Toolchain {
    /// The first of its programs.
    pub fn program(&self) -> &'static str {
        self.probes[0][0]
    }

    /// Its programs' versions, or the name of one that is missing.
    pub fn version(&self, workspace: &Workspace) -> Result<String, &'static str> {
        static KNOWN: Mutex<BTreeMap<&[&str], Option<String>>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock().expect("no probe panics");
        let versions = self.probes.iter().map(|&probe| {
            let version = known.entry(probe).or_insert_with(|| run(workspace.command(probe)).ok());
            version.clone().ok_or(probe[0])
        });
        versions.collect()
    }
}

/// One way to turn a user's file into a program.
#[derive(Default)]
pub(super) struct Recipe {
    files: Vec<(String, String)>,
    steps: Vec<Vec<String>>,
    run: Vec<String>,
    environment: Vec<(&'static str, String)>,
    /// If it leaves out part of the file: a pattern for the errors that justify that.
    pub excuse: Option<&'static str>,
}

impl Recipe {
    /// Adds a file to the build's folder.
    pub fn file(mut self, name: &str, text: &str) -> Self {
        self.files.push((name.to_owned(), text.to_owned()));
        self
    }

    /// Adds a command to run in that folder: the words of `fixed`, then `more`.
    pub fn step(mut self, fixed: &str, more: &[&str]) -> Self {
        self.steps.push(words(fixed, more));
        self
    }

    /// Sets the command that runs the result. In `fixed`, `@` stands for the build's folder.
    pub fn run(self, fixed: &str, more: &[&str]) -> Self {
        Self { run: words(&fixed.replace('@', "\0"), more), ..self }
    }

    /// Marks it as one that leaves out the file's own `main` and tests, which is fair only where
    /// the compiler has said `errors` of the whole: that it lacks what the user's project has.
    pub fn trimmed_for(self, errors: &'static str) -> Self {
        Self { excuse: Some(errors), ..self }
    }

    /// Sets a variable for every command.
    pub fn env(mut self, name: &'static str, value: &str) -> Self {
        self.environment.push((name, value.to_owned()));
        self
    }

    /// The command that runs the build in `folder`.
    pub fn command(&self, folder: &Path, workspace: &Workspace) -> Command {
        let words = self.run.iter().map(|word| word.replace('\0', &folder.to_string_lossy()));
        let mut command = workspace.command(&Vec::from_iter(words));
        command.envs(self.environment.clone());
        command
    }
}

fn words(fixed: &str, more: &[&str]) -> Vec<String> {
    fixed.split_whitespace().chain(more.iter().copied()).map(String::from).collect()
}

/// Finished builds, a folder each, named for all that went into them.
pub(super) struct Cache<'a> {
    root: PathBuf,
    workspace: &'a Workspace,
    version: &'a str,
}

impl<'a> Cache<'a> {
    /// The user's cache, or one that lasts as long as `workspace` if that cannot be written.
    pub fn open(workspace: &'a Workspace, version: &'a str) -> Self {
        let set = |name| env::var_os(name).filter(|path| !path.is_empty()).map(PathBuf::from);
        let root = set("TTT_CACHE_DIR")
            .or_else(|| Some(set("XDG_CACHE_HOME")?.join("ttt")))
            .or_else(|| Some(set("HOME")?.join(".cache/ttt")))
            .map(|root| root.join("builds"))
            .filter(|root| fs::create_dir_all(root).is_ok() && TempDir::new_in(root).is_ok())
            .unwrap_or_else(|| workspace.path().to_owned());
        let root = root.canonicalize().unwrap_or(root);
        Self { root, workspace, version }
    }

    /// The place of the first of `recipes` that builds, and its folder; or else what the compiler
    /// said of the very first.
    pub fn first(&self, recipes: &[Recipe]) -> io::Result<Result<(usize, PathBuf), String>> {
        let each = recipes.iter().enumerate();
        if let Some(built) = each.clone().find_map(|(at, recipe)| Some((at, self.find(recipe)?))) {
            return Ok(Ok(built));
        }
        let mut complaint: Option<String> = None;
        for (at, recipe) in each {
            let said = complaint.as_deref().unwrap_or_default();
            if recipe.excuse.is_none_or(|errors| regex(errors).is_match(said)) {
                match self.build(recipe)? {
                    Ok(folder) => return Ok(Ok((at, folder))),
                    Err(said) => complaint = complaint.or(Some(said)),
                }
            }
        }
        Ok(Err(complaint.unwrap_or_default()))
    }

    /// What a compiler or a program said, with `path` in place of our copy of the user's file.
    pub fn with_users_name(&self, said: &str, path: &Path) -> String {
        let folder = format!(r"(?:file://)?{}/ttt-\w+/", escape(&self.root.to_string_lossy()));
        let said = regex(&folder).replace_all(said, "");
        let copy = regex(r"(?:\./|/_/)?ttt_source\.[a-z]+");
        copy.replace_all(&said, NoExpand(&path.to_string_lossy())).into_owned()
    }

    /// The folder of the build of `recipe`, if it has been built.
    fn find(&self, recipe: &Recipe) -> Option<PathBuf> {
        let folder = self.folder(recipe);
        let _ = fs::File::open(&folder).ok()?.set_modified(SystemTime::now());
        Some(folder)
    }

    /// Builds `recipe`, and gives its folder, or else what the compiler said.
    fn build(&self, recipe: &Recipe) -> io::Result<Result<PathBuf, String>> {
        let draft = TempDir::with_prefix_in("ttt-", &self.root)?;
        for (name, text) in &recipe.files {
            let path = draft.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(draft.path()))?;
            fs::write(path, text)?;
        }
        for step in &recipe.steps {
            let mut command = self.workspace.command(step);
            command.current_dir(draft.path()).envs(recipe.environment.clone());
            if let Err(said) = run(command) {
                return Ok(Err(said));
            }
        }
        // Another `ttt` may have finished the same build first.
        let folder = self.folder(recipe);
        fs::rename(draft.path(), &folder)
            .or_else(|error| folder.is_dir().then_some(()).ok_or(error))?;
        self.prune();
        Ok(Ok(folder))
    }

    fn folder(&self, recipe: &Recipe) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        (&recipe.files, &recipe.steps, self.version).hash(&mut hasher);
        self.root.join(format!("ttt-{:016x}", hasher.finish()))
    }

    fn prune(&self) {
        let mut builds = Vec::from_iter(fs::read_dir(&self.root).into_iter().flatten().flatten());
        builds.retain(|build| build.file_name().to_string_lossy().starts_with("ttt-"));
        builds.sort_by_cached_key(|build| build.metadata().and_then(|it| it.modified()).ok());
        for build in builds.iter().rev().skip(MOST_BUILDS) {
            let _ = fs::remove_dir_all(build.path());
        }
    }
}

/// What a tool printed, as it succeeded or failed.
fn run(command: Command) -> Result<String, String> {
    let (name, never) = (command.get_program().display().to_string(), AtomicBool::new(false));
    let mut process = Process::spawn(command, Wiring::Tool, MEMORY, &never)
        .map_err(|error| format!("cannot run {name}: {error}"))?;
    match process.ask([], 0, PATIENCE) {
        Ok(()) => Ok(process.printed.to_string()),
        Err(Stop::Exited(_) | Stop::Output) => Err(process.printed.to_string()),
        Err(_) => Err(format!("{name} was stopped: it took too much time or memory.")),
    }
}
