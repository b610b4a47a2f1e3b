//! The temporary folder of one check, and the commands that run there but for the solution's.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, waitpid};

use super::confine::{self, Confinement, Sandbox};
use super::copy::{Layout, set_variables};
use super::signals::TemporaryFolder;
use super::system;

/// There is one at a time, and it outlives its processes.
pub(crate) struct Workspace {
    folder: TemporaryFolder,
    pub confinement: Confinement,
    /// Children that a shell started before it became `ttt`. They are not ours to end.
    inherited: Vec<Pid>,
}

/// What a build may use, besides its own folder and its toolchain.
#[derive(Clone, Default)]
pub(crate) struct Access {
    pub readable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
}

impl Workspace {
    pub fn new(confinement: Confinement) -> io::Result<Self> {
        if confinement == Confinement::Required {
            Sandbox::ensure_supported()?;
        }
        system::adopt_orphans();
        let (folder, inherited) = (TemporaryFolder::new()?, system::children(getpid()));
        let workspace = Self { folder, confinement, inherited };
        fs::write(workspace.trace_log(), "")?;
        fs::create_dir(workspace.tools())?;
        fs::create_dir(workspace.scratch())?;
        Layout::bare().restore(&workspace.scratch())?;
        Ok(workspace)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The file in which the tracer lists failed calls.
    pub(super) fn trace_log(&self) -> PathBuf {
        self.path().join("failed-calls")
    }

    /// A folder for files of ours that every program may read.
    pub(super) fn tools(&self) -> PathBuf {
        self.path().join("tools")
    }

    /// The folder that compilers and the user's own command keep their files in.
    fn scratch(&self) -> PathBuf {
        self.path().join("scratch")
    }

    /// The command of a compiler or the like, which runs in `folder` with these `variables`.
    pub fn build_command(
        &self,
        words: &[impl AsRef<str>],
        variables: &[(&'static str, String)],
        folder: &Path,
        access: &Access,
    ) -> io::Result<Command> {
        let mut command = command(words);
        set_variables(&mut command, &self.scratch(), self.confinement);
        command.envs(variables.iter().cloned()).current_dir(folder);
        let Access { mut readable, mut writable } = access.clone();
        readable.extend(confine::toolchain_folders(words[0].as_ref(), variables));
        writable.extend([folder.to_owned(), self.scratch()]);
        self.sandbox(readable, writable)?.inspect(|sandbox| sandbox.confine(&mut command));
        Ok(command)
    }

    /// The user's own command, which runs in the current folder with all their variables.
    pub fn users_command(&self, words: &[impl AsRef<str>]) -> io::Result<Command> {
        self.in_current_folder(words, self.confinement == Confinement::Required)
    }

    /// A command that asks a toolchain about itself. A version manager chooses by the current folder
    /// and by the user's settings, so it may read those.
    pub fn probe(&self, words: &[&str]) -> io::Result<Command> {
        let mut command = self.in_current_folder(words, self.confinement != Confinement::Off)?;
        // Where this is set, Node reads every certificate at its start, which doubles that time.
        command.env_remove("NODE_EXTRA_CA_CERTS").env_remove("FORCE_COLOR");
        Ok(command)
    }

    /// If it `is_confined`, it may read anything, and write only in the scratch folder.
    fn in_current_folder(
        &self,
        words: &[impl AsRef<str>],
        is_confined: bool,
    ) -> io::Result<Command> {
        let (mut command, scratch) = (command(words), self.scratch());
        command.env("TMPDIR", &scratch);
        if is_confined {
            // Where Go and .NET keep what they make.
            command.env("XDG_CACHE_HOME", &scratch).env("DOTNET_CLI_HOME", &scratch);
            let sandbox = Sandbox::new(&["/".into()], &[scratch, self.trace_log()])?;
            sandbox.confine(command.env_remove("GOCACHE"));
        }
        Ok(command)
    }

    /// One that allows these paths, and reading the system's folders, unless confinement is off.
    pub(super) fn sandbox(
        &self,
        mut readable: Vec<PathBuf>,
        writable: Vec<PathBuf>,
    ) -> io::Result<Option<Sandbox>> {
        readable.extend_from_slice(confine::system_folders());
        (self.confinement != Confinement::Off)
            .then(|| Sandbox::new(&readable, &writable))
            .transpose()
    }

    /// Ends the processes that a solution left behind. Each one's children become ours in turn.
    pub fn end_strays(&self) {
        let ours = |pid: &Pid| !self.inherited.contains(pid);
        while let Some(stray) = system::children(getpid()).into_iter().find(ours) {
            let ended = kill_process(stray, Signal::KILL)
                .and_then(|()| waitpid(Some(stray), WaitOptions::empty()));
            if ended.is_err() {
                break;
            }
        }
    }
}

fn command(words: &[impl AsRef<str>]) -> Command {
    let mut command = Command::new(words[0].as_ref());
    command.args(words[1..].iter().map(AsRef::as_ref));
    command
}

impl Drop for Workspace {
    fn drop(&mut self) {
        self.end_strays();
    }
}
