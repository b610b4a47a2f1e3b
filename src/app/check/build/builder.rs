//! Following a recipe in the workspace, unless the cache has what would come of it.
//!
//! A language that has another recipe to try after an error just asks again. Once one builds, the
//! errors that led to it are cached with it, so the next check takes the same way with no compiler.

use std::cell::RefCell;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use tempfile::TempDir;

use super::cache::{Cache, copy_folder};
use super::outcome::{Build, Failure, Outcome, Rejection, or_else};
use super::recipe::Recipe;
use super::toolchain::Installed;
use crate::app::check::process::{Workspace, run_tool};
use crate::app::check::source::regex;

/// The file that holds the compiler's messages, in the cached folder of a recipe that it rejected.
const MESSAGES: &str = "ttt_messages.txt";
/// A line that shows the machine to be at fault. Lines that a compiler quotes from the user's file
/// are indented, and so do not count.
const MACHINE_FAULT: &str = r"(?x)
      ^ (?:\S.*)? (?i: no\ space\ left\ on\ device | quota\ exceeded
                     | file\ size\ limit\ exceeded | file\ too\ large ) .*
    | \A cannot\ run\ .*";

pub(crate) struct Builder<'a> {
    toolchain: &'a Installed,
    workspace: &'a Workspace,
    cache: Option<Cache>,
    /// The recipes that were rejected so far, with the compiler's messages.
    rejected: RefCell<Vec<(Recipe, String)>>,
}

impl<'a> Builder<'a> {
    pub fn new(toolchain: &'a Installed, workspace: &'a Workspace) -> Self {
        Self { toolchain, workspace, cache: Cache::open(), rejected: RefCell::default() }
    }

    pub fn build(&self, recipe: Recipe) -> Outcome {
        let folder = match self.copy_from_cache(&recipe)? {
            Some(folder) => match fs::read_to_string(folder.join(MESSAGES)) {
                Ok(messages) => Err(messages),
                Err(_) => Ok(folder),
            },
            None => self.compile(&recipe)?,
        };
        match folder {
            Ok(folder) => {
                // A cache that is full only costs time.
                let _ = self.cache_rejections();
                Ok(Build { recipe, folder })
            }
            Err(messages) => {
                Err(Failure::Rejected(Box::new(Rejection { recipe, messages, excuse: None })))
            }
        }
    }

    /// The first of `recipes` that builds, or else the errors of the first of all.
    pub fn first_of(&self, recipes: impl IntoIterator<Item = Recipe>) -> Outcome {
        let mut recipes = recipes.into_iter();
        let first = self.build(recipes.next().expect("a language has a recipe"));
        recipes.fold(first, |outcome, next| or_else(outcome, |_| Some(self.build(next))))
    }

    /// Whether `recipe` builds, and its program then succeeds.
    pub fn runs(&self, recipe: &Recipe) -> io::Result<bool> {
        let Ok(folder) = self.shared_build(recipe)? else { return Ok(false) };
        let mut command = self.workspace.command(&recipe.command(&folder));
        command.envs(recipe.environment.clone());
        Ok(run_tool(command).is_ok())
    }

    fn copy_from_cache(&self, recipe: &Recipe) -> io::Result<Option<PathBuf>> {
        let find = || self.cache.as_ref()?.find((recipe, self.toolchain));
        let Some(cached) = find() else { return Ok(None) };
        let folder = self.new_folder()?;
        // Another `ttt` may have been clearing it away meanwhile.
        let is_whole = copy_folder(&cached, &folder).is_ok() && find().is_some();
        Ok(is_whole.then_some(folder))
    }

    /// Follows `recipe`, and caches the build or notes the errors.
    fn compile(&self, recipe: &Recipe) -> io::Result<Result<PathBuf, String>> {
        let result = self.follow(recipe)?;
        match (&result, &self.cache) {
            (Ok(folder), Some(cache)) => drop(cache.keep((recipe, self.toolchain), folder)),
            (Ok(_), None) => {}
            (Err(messages), _) => {
                self.rejected.borrow_mut().push((recipe.clone(), messages.clone()))
            }
        }
        Ok(result)
    }

    /// Errors that led to no build are never cached: installing a library may cure them.
    fn cache_rejections(&self) -> io::Result<()> {
        let Some(cache) = &self.cache else { return Ok(()) };
        for (recipe, messages) in self.rejected.take() {
            let folder = self.new_folder()?;
            fs::write(folder.join(MESSAGES), messages)?;
            cache.keep((&recipe, self.toolchain), &folder)?;
        }
        Ok(())
    }

    /// A folder to read, with what `recipe` builds. Where several checks need it, one makes it.
    fn shared_build(&self, recipe: &Recipe) -> io::Result<Result<PathBuf, String>> {
        let Some(cache) = &self.cache else { return self.follow(recipe) };
        // It is slow to make, so it outlasts a change to the `PATH` that leads to the same compiler.
        let Installed { program, description, path, .. } = self.toolchain;
        let compiler =
            env::split_paths(path).map(|folder| folder.join(program)).find(|file| file.is_file());
        let key = (recipe, description, &compiler);
        let _lock = cache.lock(key);
        if let Some(cached) = cache.find(key) {
            return Ok(Ok(cached));
        }
        Ok(self.follow(recipe)?.inspect(|folder| drop(cache.keep(key, folder))))
    }

    /// A new folder with what `recipe` builds, or else the compiler's messages.
    fn follow(&self, recipe: &Recipe) -> io::Result<Result<PathBuf, String>> {
        let folder = self.new_folder()?;
        self.link_shared_builds(recipe, &folder)?;
        let recipe = recipe.clone().env("PATH", &self.toolchain.path);
        let Err(messages) = recipe.follow(&folder, self.workspace)? else { return Ok(Ok(folder)) };
        if let Some(fault) = regex(MACHINE_FAULT).find(&messages) {
            return Err(io::Error::other(fault.as_str()));
        }
        // Not every compiler says that the disk is full, so we try to write to it.
        fs::write(folder.join("ttt_room"), [b'\n'; 1 << 16])?;
        Ok(Err(messages))
    }

    fn link_shared_builds(&self, recipe: &Recipe, folder: &Path) -> io::Result<()> {
        for (name, shared) in &recipe.shared {
            symlink(self.shared_build(shared)?.map_err(io::Error::other)?, folder.join(name))?;
        }
        Ok(())
    }

    /// An empty folder, which goes with the workspace.
    fn new_folder(&self) -> io::Result<PathBuf> {
        TempDir::with_prefix_in("build-", self.workspace.path())?.keep().canonicalize()
    }
}

#[cfg(test)]
mod tests {
    use super::MACHINE_FAULT;
    use crate::app::check::source::assert_pattern;

    #[test]
    fn the_machines_faults_are_told_from_quoted_code() {
        assert_pattern(
            MACHINE_FAULT,
            &[
                "ld: final link failed: No space left on device",
                "write: disk quota exceeded",
                "as: File size limit exceeded",
                "error: File too large",
                "cannot run gcc: not found",
            ],
            &["a.c:1: error: x\n    1 | puts(\"file too large\")", "error\ncannot run away"],
        );
    }
}
