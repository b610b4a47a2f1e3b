//! Following a recipe in the workspace, unless the cache has what would come of it.
//!
//! Once a recipe builds, the errors of those that were tried before it are cached too, so the next
//! check takes the same way with no compiler.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::hash::Hash;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use tempfile::TempDir;

use super::cache::{Cache, copy_folder};
use super::reads::Reads;
use super::recipe::Recipe;
use super::toolchain::Installed;
use crate::app::check::process::{Access, Project, ToolError, Workspace, run_tool};
use crate::app::check::source::regex;

/// The file that holds the compiler's messages, in the cached folder of a recipe that it rejected.
const MESSAGES: &str = "ttt_messages.txt";
/// The lines that show the machine or the compiler to be at fault, each with the cure. Lines that
/// a compiler quotes from the user's file are indented, and so do not count.
const FAULTS: [(&str, &str); 4] = [
    (REFUSED, "the sandbox may have refused it that. If you trust it, run it with --no-sandbox"),
    (NO_ROOM, "make room on the disk"),
    (NO_MEMORY, TRY_AGAIN),
    (COMPILER_BUG, "that is a bug in the compiler, so try another version of it"),
];
const REFUSED: &str = r"^\S.*: ?(?i:permission denied).*";
const NO_ROOM: &str = r"(?x) ^ (?:\S.*)? (?i:
    no\ space\ left\ on\ device | quota\ exceeded | file\ size\ limit\ exceeded | file\ too\ large
) .*";
const NO_MEMORY: &str = r"(?x) ^ (?:
      \S+ (?:\ error)? :\ (?:runtime:\ )? out\ of\ memory .* | virtual\ memory\ exhausted .*
    | [^\s:]+ : \ (?:fatal\ )?error: .* (?:Killed|signal\ 9) .*    # the system ended a part of it
    | \S+ .* :\ signal:\ killed
    | (?:Exception\ in\ thread\ \S+\ )? java\.lang\.OutOfMemoryError .*
)";
const COMPILER_BUG: &str = r"(?x) ^ (?:
      \S.*:\ (?i:internal\ compiler\ error) .* | An\ exception\ has\ occurred\ in\ the\ compiler .*
    | clang\S*:\ error:\ .* command\ failed\ (?:due\ to\ signal|with\ exit\ code\ (?:70|13\d)) .*
)";
const TRY_AGAIN: &str = "try again when the machine has less to do, or build it yourself and give \
                         the program with --cmd";

/// What a compiler printed as it rejected a recipe.
type Messages = String;

pub(crate) struct Builder<'a> {
    toolchain: &'a Installed,
    workspace: &'a Workspace,
    project: &'a Project,
    cache: Option<Cache>,
    /// The recipes that were rejected so far, with the compiler's messages.
    rejected: RefCell<Vec<(Recipe, Messages)>>,
    /// What the compiler has read so far.
    reads: RefCell<Reads>,
    /// The other files that the outcome depends on.
    recorded: RefCell<BTreeSet<PathBuf>>,
}

impl<'a> Builder<'a> {
    pub fn new(toolchain: &'a Installed, workspace: &'a Workspace, project: &'a Project) -> Self {
        let (rejected, reads, recorded) = Default::default();
        Self { toolchain, workspace, project, cache: Cache::open(), rejected, reads, recorded }
    }

    /// Records that the outcome depends on the user's files at `paths`.
    pub fn record_read(&self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) {
        self.recorded.borrow_mut().extend(paths.into_iter().map(Into::into));
    }

    /// In order, those and all that the compiler has read.
    pub fn files_read(&self) -> Vec<PathBuf> {
        let read = BTreeSet::from_iter(self.reads.borrow().0.keys().cloned());
        read.union(&self.recorded.borrow()).cloned().collect()
    }

    /// The folder with what `recipe` builds. An error means that the compiler could not do its work,
    /// so that no recipe would fare better.
    pub fn build(&self, recipe: &Recipe) -> io::Result<Result<PathBuf, Messages>> {
        let outcome = match self.copy_from_cache(recipe)? {
            Some(folder) => fs::read_to_string(folder.join(MESSAGES)).map_or(Ok(folder), Err),
            None => self.compile(recipe)?,
        };
        if outcome.is_ok() {
            // A cache that is full only costs time.
            let _ = self.cache_rejections();
        }
        Ok(outcome)
    }

    /// Whether `recipe` builds. It is a question to the compiler, and nothing is cached.
    pub fn compiles(&self, recipe: &Recipe) -> bool {
        matches!(self.follow(recipe), Ok(Ok(_)))
    }

    /// Whether `recipe` builds, and its program then succeeds.
    pub fn runs(&self, recipe: &Recipe) -> io::Result<bool> {
        let Ok(folder) = self.shared_build(recipe)? else { return Ok(false) };
        let (words, variables) = (recipe.command(&folder), &recipe.environment);
        let access = Access { readable: vec![folder], ..Access::default() };
        let command =
            self.workspace.build_command(&words, variables, &self.new_folder()?, &access)?;
        Ok(run_tool(command).is_ok())
    }

    /// The cached folder for `key`, unless a file that its build read has changed.
    fn find(&self, key: impl Hash) -> Option<PathBuf> {
        let (folder, reads) = self.cache.as_ref()?.find(key)?;
        self.reads.borrow_mut().0.extend(reads.0);
        Some(folder)
    }

    fn keep(&self, key: impl Hash + Copy, folder: &Path) -> io::Result<()> {
        self.cache.as_ref().map_or(Ok(()), |cache| cache.keep(key, folder, &self.reads.borrow()))
    }

    fn copy_from_cache(&self, recipe: &Recipe) -> io::Result<Option<PathBuf>> {
        let find = || self.find((recipe, self.toolchain));
        let Some(cached) = find() else { return Ok(None) };
        let folder = self.new_folder()?;
        // Another `ttt` may have been clearing it away meanwhile.
        let is_whole = copy_folder(&cached, &folder).is_ok() && find().is_some();
        Ok(is_whole.then_some(folder))
    }

    /// Follows `recipe`, and caches the build or notes the errors.
    fn compile(&self, recipe: &Recipe) -> io::Result<Result<PathBuf, Messages>> {
        let result = self.follow(recipe)?;
        match &result {
            Ok(folder) => drop(self.keep((recipe, self.toolchain), folder)),
            Err(messages) => self.rejected.borrow_mut().push((recipe.clone(), messages.clone())),
        }
        Ok(result)
    }

    /// Errors that led to no build are never cached: installing a library may cure them.
    fn cache_rejections(&self) -> io::Result<()> {
        for (recipe, messages) in self.rejected.take() {
            let folder = self.new_folder()?;
            fs::write(folder.join(MESSAGES), messages)?;
            self.keep((&recipe, self.toolchain), &folder)?;
        }
        Ok(())
    }

    /// A folder to read, with what `recipe` builds. Where several checks need it, one makes it.
    fn shared_build(&self, recipe: &Recipe) -> io::Result<Result<PathBuf, Messages>> {
        let Some(cache) = &self.cache else { return self.follow(recipe) };
        // It is slow to make, so it outlasts a change to the `PATH` that leads to the same compiler.
        let Installed { program, description, path, .. } = self.toolchain;
        let compiler =
            env::split_paths(path).map(|folder| folder.join(program)).find(|file| file.is_file());
        let key = (recipe, description, &compiler);
        let _lock = cache.lock(key);
        if let Some(cached) = self.find(key) {
            return Ok(Ok(cached));
        }
        Ok(self.follow(recipe)?.inspect(|folder| drop(self.keep(key, folder))))
    }

    /// A new folder with what `recipe` builds, or else the compiler's messages.
    fn follow(&self, recipe: &Recipe) -> io::Result<Result<PathBuf, Messages>> {
        let folder = self.new_folder()?;
        let mut access = Access { readable: self.project.readable(), ..Access::default() };
        for (name, shared) in &recipe.shared {
            let shared = self.shared_build(shared)?.map_err(io::Error::other)?;
            symlink(&shared, folder.join(name))?;
            access.readable.push(shared);
        }
        let mut recipe = recipe.clone().env("PATH", &self.toolchain.path);
        if let Some(variable) = recipe.cache_variable
            && let Some(cache) =
                self.cache.as_ref().and_then(|it| it.for_toolchain(self.toolchain.program))
        {
            recipe = recipe.env(variable, &cache.to_string_lossy());
            access.writable.push(cache);
        }
        let start = SystemTime::now();
        let result = recipe.follow(&folder, self.workspace, &access)?;
        self.reads.borrow_mut().add_listed(&folder, start)?;
        let messages = match result {
            Ok(()) => return Ok(Ok(folder)),
            Err(ToolError::Errors(messages)) => messages,
            Err(ToolError::Unfinished(why)) => {
                return Err(io::Error::other(format!("{why}; {TRY_AGAIN}")));
            }
        };
        for (fault, cure) in FAULTS {
            if let Some(line) = regex(fault).find(&messages) {
                return Err(io::Error::other(format!("{}; {cure}", line.as_str())));
            }
        }
        // Not every compiler says that the disk is full, so we try to write to it.
        fs::write(folder.join("ttt_room"), [b'\n'; 1 << 16])?;
        Ok(Err(messages))
    }

    /// An empty folder, which goes with the workspace.
    fn new_folder(&self) -> io::Result<PathBuf> {
        Ok(TempDir::with_prefix_in("build-", self.workspace.path())?.keep())
    }
}

#[cfg(test)]
mod tests {
    use super::{COMPILER_BUG, NO_MEMORY, NO_ROOM};
    use crate::app::check::source::assert_pattern;

    #[test]
    fn faults_are_told_from_the_users_own_words() {
        let quoted = [
            "a.c:1: error: x\n    1 | puts(\"file too large: internal compiler error\")",
            "a.c:1:2: error: #error out of memory",
            "a.c:1:2: error: 'Killed' undeclared",
        ];
        let no_room = [
            "ld: final link failed: No space left on device",
            "write: disk quota exceeded",
            "as: File size limit exceeded",
            "error: File too large",
        ];
        assert_pattern(NO_ROOM, &no_room, &quoted);
        let no_memory = [
            "cc1plus: out of memory allocating 8 bytes",
            "fatal error: runtime: out of memory",
            "virtual memory exhausted: Cannot allocate memory",
            "g++: fatal error: Killed signal terminated program cc1plus",
            "collect2: fatal error: ld terminated with signal 9 [Killed]",
            "main: /go/compile: signal: killed",
            "java.lang.OutOfMemoryError: Java heap space",
        ];
        assert_pattern(NO_MEMORY, &no_memory, &quoted);
        let bugs = [
            "a.cpp:3:1: internal compiler error: in tsubst",
            "a.cs(3,1): error CS0584: Internal compiler error: null",
            "An exception has occurred in the compiler (17).",
            "clang: error: clang frontend command failed with exit code 139 (use -v to see",
        ];
        assert_pattern(COMPILER_BUG, &bugs, &quoted);
    }
}
