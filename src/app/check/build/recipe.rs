//! One way to turn a user's file into a program.

use std::hash::Hash;
use std::path::Path;
use std::{env, fs, io};

use super::cache::digest;
use crate::app::check::process::{Access, ToolError, Workspace, run_tool};

#[derive(Clone, Default, Hash)]
pub(crate) struct Recipe {
    files: Vec<(String, Vec<u8>)>,
    steps: Vec<Vec<String>>,
    run: Vec<String>,
    pub environment: Vec<(&'static str, String)>,
    /// A digest of each thing outside its folder that the build depends on.
    dependencies: Vec<u64>,
    /// What the user is told if this is the recipe that builds.
    pub notes: Vec<String>,
    /// Builds that many files share, each by the name of the folder that the steps find it in.
    pub(super) shared: Vec<(&'static str, Recipe)>,
    /// The variable that tells the compiler where to keep a cache of its own.
    pub(super) cache_variable: Option<&'static str>,
    pub is_sanitized: bool,
    pub can_fork: bool,
    /// The bytes of stack that its program gets, if not the system's usual.
    pub stack: Option<u64>,
}

impl Recipe {
    /// Adds a file to the build's folder.
    pub fn file(mut self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.files.push((name.to_owned(), content.as_ref().to_owned()));
        self
    }

    /// Says that the build depends on these variables of the user's.
    pub fn depending_on_variables(self, variables: &[&str]) -> Self {
        self.depending_on(Vec::from_iter(variables.iter().map(env::var_os)))
    }

    /// Says that the build is good only for as long as `what` stays the same.
    pub fn depending_on(mut self, what: impl Hash) -> Self {
        self.dependencies.push(digest(what));
        self
    }

    /// Adds a command to run in that folder: the words of `fixed`, then `more`. It must list in a
    /// dependency file, `*.d`, each file of the user's that it reads where it lies.
    pub fn step(mut self, fixed: &str, more: &[&str]) -> Self {
        self.steps.push(words(fixed, more));
        self
    }

    /// Sets the command that runs the result. In `fixed`, `@` stands for the build's folder.
    pub fn run(self, fixed: &str, more: &[&str]) -> Self {
        Self { run: words(&fixed.replace('@', "\0"), more), ..self }
    }

    /// Lets the steps read, in the folder `name`, what `shared` builds.
    pub fn sharing(mut self, name: &'static str, shared: Self) -> Self {
        self.shared.push((name, shared));
        self
    }

    /// Lets the compiler keep a cache of its own, in the folder that `variable` names.
    pub fn caching_in(self, variable: &'static str) -> Self {
        Self { cache_variable: Some(variable), ..self }
    }

    /// Marks it as one that uses the sanitizers.
    pub fn sanitized(self) -> Self {
        Self { is_sanitized: true, ..self }
    }

    /// Marks it as one that, as a whole program, becomes a fork server when `TTT_FORKS` is set.
    pub fn able_to_fork(self) -> Self {
        Self { can_fork: true, ..self }
    }

    /// Our copy of the user's file.
    pub fn source(&self) -> String {
        let copy = self.files.iter().find(|(name, _)| name.contains("ttt_source."));
        copy.map(|(_, bytes)| String::from_utf8_lossy(bytes).into_owned()).unwrap_or_default()
    }

    /// Adds a sentence for the user.
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// Sets a variable for every command.
    pub fn env(mut self, name: &'static str, value: &str) -> Self {
        self.environment.push((name, value.to_owned()));
        self
    }

    /// Builds it in `folder`, which holds its shared builds.
    pub(super) fn follow(
        &self,
        folder: &Path,
        workspace: &Workspace,
        access: &Access,
    ) -> io::Result<Result<(), ToolError>> {
        for (name, text) in &self.files {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, text)?;
        }
        let command =
            |step: &Vec<_>| workspace.build_command(step, &self.environment, folder, access);
        let commands: Vec<_> = self.steps.iter().map(command).collect::<io::Result<_>>()?;
        Ok(commands.into_iter().try_for_each(|command| run_tool(command).map(drop)))
    }

    /// The words of the command that runs the build in `folder`.
    pub fn command(&self, folder: &Path) -> Vec<String> {
        self.run.iter().map(|word| word.replace('\0', &folder.to_string_lossy())).collect()
    }
}

fn words(fixed: &str, more: &[&str]) -> Vec<String> {
    fixed.split_whitespace().chain(more.iter().copied()).map(String::from).collect()
}
