//! The copies of one program. Each process that runs has one to itself, and hands it on at its end.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::{env, io};

use tempfile::TempDir;

use super::layout::{BUILD, HOME, TEMPORARY, mirrored};
use super::{Layout, Project};
use crate::app::check::process::confine::{self, Sandbox};
use crate::app::check::process::{Confinement, Workspace};

/// A folder, and the sandbox that lets a process write there.
type Slot = (PathBuf, Option<Sandbox>);

#[derive(Clone)]
pub(in super::super) struct Pool {
    project: Project,
    build: PathBuf,
    layout: Arc<Layout>,
    idle: Arc<Mutex<Vec<Slot>>>,
}

/// A copy that is in use.
pub(in super::super) struct PrivateCopy {
    slot: Slot,
    layout: Arc<Layout>,
    idle: Arc<Mutex<Vec<Slot>>>,
}

impl Pool {
    pub fn new(project: Project, build: &Path) -> io::Result<Self> {
        let layout = Arc::new(Layout::of(&project, build)?);
        Ok(Self { project, build: build.to_owned(), layout, idle: Arc::default() })
    }

    /// Gives each copy a link to `target`, at `name` in the program's current folder.
    pub fn link(&mut self, name: &str, target: &str) {
        Arc::make_mut(&mut self.layout).link(&self.project.current.join(name), Path::new(target));
    }

    /// A copy as the files were saved, and in it the command of `words`, which starts `program`. A
    /// word that is a path in the project or the build leads to the copy, and so do `=$HOME` and
    /// `=$TMPDIR` at the end of one.
    pub fn command(
        &self,
        program: &str,
        words: &[String],
        variables: &[(&'static str, String)],
        workspace: &Workspace,
    ) -> io::Result<(Command, PrivateCopy)> {
        let idle = self.idle.lock().expect("no holder panics").pop();
        // A copy that a program has damaged past repair is abandoned.
        let slot = match idle.filter(|(folder, _)| self.layout.restore(folder).is_ok()) {
            Some(slot) => slot,
            None => self.new_slot(program, variables, workspace)?,
        };
        let (folder, sandbox) = &slot;
        let words = Vec::from_iter(words.iter().map(|word| self.in_copy(word, folder, workspace)));
        let mut command = Command::new(&words[0]);
        let current = folder.join(mirrored(&self.project.current));
        command.args(&words[1..]).current_dir(&current);
        set_variables(&mut command, folder, workspace.confinement).envs(variables.iter().cloned());
        command.env("PWD", current);
        sandbox.iter().for_each(|sandbox| sandbox.confine(&mut command));
        Ok((command, PrivateCopy { slot, layout: self.layout.clone(), idle: self.idle.clone() }))
    }

    fn new_slot(
        &self,
        program: &str,
        variables: &[(&'static str, String)],
        workspace: &Workspace,
    ) -> io::Result<Slot> {
        let folder = TempDir::with_prefix_in("run-", workspace.path())?.keep();
        self.layout.restore(&folder)?;
        let mut readable = confine::toolchain_folders(program, variables);
        readable.extend(self.project.packages.iter().cloned());
        readable.extend(env::current_exe().into_iter().chain([workspace.tools()]));
        let sandbox = workspace.sandbox(readable, vec![folder.clone(), workspace.trace_log()])?;
        Ok((folder, sandbox))
    }

    fn in_copy(&self, word: &str, folder: &Path, workspace: &Workspace) -> PathBuf {
        if let Some((option, variable)) = word.split_once("=$").filter(|_| word.starts_with('-')) {
            let own_home = env::home_dir().filter(|_| workspace.confinement == Confinement::Off);
            let place = match variable {
                "HOME" => own_home.unwrap_or(folder.join(HOME)),
                _ => folder.join(TEMPORARY),
            };
            return format!("{option}={}", place.display()).into();
        }
        let path = Path::new(word);
        match path.strip_prefix(&self.build) {
            Ok(inside) => folder.join(BUILD).join(inside),
            Err(_) if path.is_absolute() && self.layout.has(path) => folder.join(mirrored(path)),
            Err(_) => path.to_owned(),
        }
    }

    /// The user's own file that a program was after, when it looked for `path` in a copy under
    /// `workspace`. There is none if the copy was given that file, or if it is no file of the user's.
    pub fn left_out(&self, path: &Path, workspace: &Workspace) -> Option<PathBuf> {
        let inside = PathBuf::from_iter(path.strip_prefix(workspace.path()).ok()?.iter().skip(1));
        let original = |name: &Path| match name.strip_prefix(HOME) {
            Ok(name) => Some(env::home_dir()?.join(name)),
            Err(_) => Some(Path::new("/").join(name)),
        };
        // A new file needs the folder that it is to go in.
        let mut lacking = self.layout.lacking(&inside);
        let wanted = lacking.find_map(|name| original(name).filter(|it| it.exists()))?;
        (wanted.parent().is_some() && !self.project.can_do_without(&wanted)).then_some(wanted)
    }

    /// Whether the program's source has `word` in it.
    pub fn spells(&self, word: &str) -> bool {
        self.project.spells(word)
    }
}

/// Gives `command` the variables that it may have, with its home and temporary folders in `copy`.
pub(in super::super) fn set_variables<'a>(
    command: &'a mut Command,
    copy: &Path,
    confinement: Confinement,
) -> &'a mut Command {
    if confinement != Confinement::Off {
        command.env_clear().envs(confine::toolchain_variables()).env("HOME", copy.join(HOME));
    }
    command.env("TMPDIR", copy.join(TEMPORARY)).env_remove("FORCE_COLOR")
}

impl PrivateCopy {
    /// What it holds now, unless that is too much to keep.
    pub fn snapshot(&self) -> io::Result<Layout> {
        self.layout.snapshot(&self.slot.0)
    }

    pub fn restore(&self, snapshot: &Layout) -> io::Result<()> {
        snapshot.restore(&self.slot.0)
    }
}

impl Drop for PrivateCopy {
    fn drop(&mut self) {
        self.idle.lock().expect("no holder panics").push(self.slot.clone());
    }
}
