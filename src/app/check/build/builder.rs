//! Following recipes in the workspace, unless the cache has what they would make.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use tempfile::TempDir;

use super::cache::{Cache, copy_folder};
use super::recipe::Recipe;
use super::toolchain::Installed;
use crate::app::check::process::{Workspace, run_tool};
use crate::app::check::source::regex;

/// The file that holds a build's notes, a line each.
const NOTES: &str = "ttt_notes.txt";
/// A line that shows a build to have failed for want of room, or of its compiler. A line that a
/// compiler quotes from the user's file is indented.
const TROUBLE: &str = r"^(?:\S.*)?(?i:no space left on device|quota exceeded|file size limit exceeded|file too large).*|\Acannot run .*";

pub(crate) struct Builder<'a> {
    toolchain: &'a Installed,
    workspace: &'a Workspace,
    cache: Option<Cache>,
}

/// A finished build, in the workspace.
pub(crate) struct Made<'a> {
    pub recipe: &'a Recipe,
    pub folder: PathBuf,
    pub notes: Vec<String>,
}

/// A recipe that failed, and what the compiler said.
pub(crate) type Complaint = (Recipe, String);

impl<'a> Builder<'a> {
    pub fn new(toolchain: &'a Installed, workspace: &'a Workspace) -> Self {
        Self { toolchain, workspace, cache: Cache::open() }
    }

    /// Builds the first of `recipes` that can be built. A build's key holds all of them, since the
    /// earlier ones decide whether it is reached.
    pub fn first<'r>(&self, recipes: &'r [Recipe]) -> io::Result<Result<Made<'r>, Complaint>> {
        let made = |recipe, folder: PathBuf| {
            let notes = fs::read_to_string(folder.join(NOTES))?.lines().map(String::from).collect();
            Ok(Ok(Made { recipe, folder, notes }))
        };
        let keyed = || (0..).zip(recipes).map(|(at, it)| (it, (recipes, at, self.toolchain)));
        for (recipe, key) in keyed() {
            let Some(kept) = self.cache.as_ref().and_then(|cache| cache.find(key)) else {
                continue;
            };
            let folder = self.folder()?;
            // Another `ttt` may be clearing it away.
            if copy_folder(&kept, &folder).is_ok()
                && self.cache.iter().any(|it| it.find(key).is_some())
            {
                return made(recipe, folder);
            }
        }

        let mut complaints = Vec::<Complaint>::new();
        for (recipe, key) in keyed() {
            let said = complaints.first().map_or("", |(_, said)| said);
            if recipe.only_after.is_some_and(|errors| !regex(errors).is_match(said)) {
                continue;
            }
            match self.follow(recipe)? {
                Ok(folder) => {
                    // A cache that is full only costs time.
                    let _ = self.cache.as_ref().map(|cache| cache.keep(key, &folder));
                    return made(recipe, folder);
                }
                Err(complaint) if complaints.is_empty() || recipe.is_trimmed => {
                    complaints.push(complaint)
                }
                Err(_) => {}
            }
        }
        Ok(Err(complaints.pop().unwrap_or_default()))
    }

    /// Whether `recipe` builds, and its program then succeeds.
    pub fn runs(&self, recipe: &Recipe) -> io::Result<bool> {
        let Ok(folder) = self.part(recipe)? else { return Ok(false) };
        let mut command = self.workspace.command(&recipe.words(&folder));
        command.envs(recipe.environment.clone());
        Ok(run_tool(command).is_ok())
    }

    /// A folder to read, with what `recipe` builds. Where several checks need it, one makes it.
    fn part(&self, recipe: &Recipe) -> io::Result<Result<PathBuf, Complaint>> {
        let Some(cache) = &self.cache else { return self.follow(recipe) };
        // A part is dear, so it outlasts a change to the `PATH` that leads to the same compiler.
        let Installed { program, said, path, .. } = self.toolchain;
        let compiler = env::split_paths(path).map(|it| it.join(program)).find(|it| it.is_file());
        let key = (recipe, said, &compiler);
        let _lock = cache.lock(key);
        if let Some(kept) = cache.find(key) {
            return Ok(Ok(kept));
        }
        Ok(self.follow(recipe)?.inspect(|folder| drop(cache.keep(key, folder))))
    }

    /// Follows `recipe`, and then each that mends the last, until one builds.
    fn follow(&self, recipe: &Recipe) -> io::Result<Result<PathBuf, Complaint>> {
        let folder = self.folder()?;
        self.link_parts(recipe, &folder)?;
        let steps = recipe.clone().env("PATH", &self.toolchain.path);
        let Err(said) = steps.follow(&folder, self.workspace)? else {
            fs::write(folder.join(NOTES), recipe.notes.join("\n"))?;
            return Ok(Ok(folder));
        };
        if let Some(trouble) = regex(TROUBLE).find(&said) {
            return Err(io::Error::other(trouble.as_str()));
        }
        // Not every compiler says that the disk is full.
        fs::write(folder.join(NOTES), [b'\n'; 1 << 16])?;
        match recipe.mended(&said) {
            Some(next) => self.follow(&next),
            None => Ok(Err((recipe.clone(), said))),
        }
    }

    fn link_parts(&self, recipe: &Recipe, folder: &Path) -> io::Result<()> {
        recipe.parts.iter().try_for_each(|(name, part)| {
            symlink(
                self.part(part)?.map_err(|(_, said)| io::Error::other(said))?,
                folder.join(name),
            )
        })
    }

    /// An empty folder, which goes with the workspace.
    fn folder(&self) -> io::Result<PathBuf> {
        TempDir::with_prefix_in("build-", self.workspace.path())?.keep().canonicalize()
    }
}
