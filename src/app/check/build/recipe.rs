//! One way to turn a user's file into a program.

use std::hash::{Hash, Hasher};
use std::path::Path;
use std::rc::Rc;
use std::{env, fs, io};

use super::cache::digest;
use crate::app::check::process::{Workspace, run_tool};
use crate::app::check::source::{LeftOut, SourceCode};

#[derive(Clone, Default, Hash)]
pub(crate) struct Recipe {
    files: Vec<(String, Vec<u8>)>,
    steps: Vec<Vec<String>>,
    run: Vec<String>,
    pub environment: Vec<(&'static str, String)>,
    /// A digest of each thing outside its folder that the build depends on.
    outside: Vec<u64>,
    /// If it is a last resort: a pattern for the errors that justify it.
    pub only_after: Option<&'static str>,
    /// Whether it leaves out what the first recipe failed on, so that its errors matter more.
    pub is_trimmed: bool,
    /// What the user is told if this is the recipe that builds.
    pub notes: Vec<String>,
    /// Builds that many files share, each by the name of the folder that the steps find it in.
    pub parts: Vec<(&'static str, Recipe)>,
    /// If it uses the sanitizers: a program that runs only where they work.
    pub probe: Option<Box<Recipe>>,
    /// A pattern for errors that are the toolchain's fault, and what to say of them.
    pub lack: Option<(String, &'static str)>,
    mend: Option<Mend>,
}

/// From what the compiler said of a recipe, the one to try next.
#[derive(Clone)]
struct Mend(Rc<Mender>);

type Mender = dyn Fn(&str) -> Option<Recipe>;

impl Hash for Mend {
    /// It follows from the rest of its recipe.
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Recipe {
    /// Adds a file to the build's folder.
    pub fn file(mut self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.files.push((name.to_owned(), content.as_ref().to_owned()));
        self
    }

    /// Says that the build reads the file at `path` where it lies.
    pub fn reading(self, path: &Path) -> Self {
        self.depending_on((path, fs::read(path).ok()))
    }

    /// Says that the build heeds these variables of the user's.
    pub fn heeding(self, variables: &[&str]) -> Self {
        self.depending_on(Vec::from_iter(variables.iter().map(env::var_os)))
    }

    /// Says that the build is good only for as long as `what` stays the same.
    pub fn depending_on(mut self, what: impl Hash) -> Self {
        self.outside.push(digest(what));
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
        Self { is_trimmed: true, ..self.only_for(errors) }
    }

    /// Has it tried only where the compiler has said `errors` of the first recipe.
    pub fn only_for(self, errors: &'static str) -> Self {
        Self { only_after: Some(errors), ..self }
    }

    /// Says that an error which matches `pattern` is no fault of the file's, for `reason`.
    pub fn too_new(self, pattern: String, reason: &'static str) -> Self {
        Self { lack: Some((pattern, reason)), ..self }
    }

    /// Lets the steps read, in the folder `name`, what `part` builds.
    pub fn using(mut self, name: &'static str, part: Self) -> Self {
        self.parts.push((name, part));
        self
    }

    /// Marks it as one that uses the sanitizers, which work if `probe` runs.
    pub fn sanitized(self, probe: Self) -> Self {
        Self { probe: Some(probe.into()), ..self }
    }

    /// If it fails, `mend` is given what the compiler said, and may give a recipe to take its place.
    /// That one must run in the same way.
    pub fn mended_by(self, mend: impl Fn(&str) -> Option<Self> + 'static) -> Self {
        Self { mend: Some(Mend(Rc::new(mend))), ..self }
    }

    pub fn mended(&self, said: &str) -> Option<Self> {
        self.mend.as_ref()?.0(said)
    }

    /// Our copy of the user's file.
    pub fn source(&self) -> &str {
        let copy = self.files.iter().find(|(name, _)| name.contains("ttt_source."));
        copy.and_then(|(_, text)| str::from_utf8(text).ok()).unwrap_or_default()
    }

    /// Adds a sentence for the user.
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// Notes the lines of `whole` that have code which is blanked in `kept`, if there are any.
    pub fn leaving_out(self, whole: &SourceCode, kept: &SourceCode) -> Self {
        LeftOut::of_build(whole, kept).note().into_iter().fold(self, Self::note)
    }

    /// Sets a variable for every command.
    pub fn env(mut self, name: &'static str, value: &str) -> Self {
        self.environment.push((name, value.to_owned()));
        self
    }

    /// Builds it in `folder`, which holds its parts, or else gives what the compiler said.
    pub fn follow(&self, folder: &Path, workspace: &Workspace) -> io::Result<Result<(), String>> {
        for (name, text) in &self.files {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, text)?;
        }
        Ok(self.steps.iter().try_for_each(|step| {
            let mut command = workspace.command(step);
            command.current_dir(folder).envs(self.environment.clone());
            run_tool(command).map(drop)
        }))
    }

    /// The words of the command that runs the build in `folder`.
    pub fn words(&self, folder: &Path) -> Vec<String> {
        self.run.iter().map(|word| word.replace('\0', &folder.to_string_lossy())).collect()
    }
}

fn words(fixed: &str, more: &[&str]) -> Vec<String> {
    fixed.split_whitespace().chain(more.iter().copied()).map(String::from).collect()
}
