//! Building a user's file, by the first of its language's recipes that works.

mod builder;
mod cache;
mod recipe;
mod toolchain;

use std::io;
use std::path::{Path, PathBuf};

use regex_lite::{NoExpand, escape};

use self::builder::Builder;
use self::cache::copy_folder;
pub(crate) use self::recipe::Recipe;
pub(crate) use self::toolchain::{Installed, Toolchain};
use crate::app::check::languages::{BuildJob, EntryPoint};
use crate::app::check::process::{Program, Protocol, Workspace};
use crate::app::check::source::{Listing, regex};

/// What to build.
#[derive(Clone, Copy)]
pub(crate) struct BuildRequest<'a> {
    pub path: &'a Path,
    pub listing: &'a Listing,
    /// The function for a driver to call, or `None` for a whole program.
    pub entry: Option<&'a EntryPoint>,
    pub protocol: Protocol,
    pub style: BuildOptions,
}

/// How to build it.
#[derive(Clone, Copy)]
pub(crate) struct BuildOptions {
    /// With the sanitizers, in a language that has them.
    pub sanitize: bool,
    /// For a debugger: unoptimised, and with its lines traced to the user's own file.
    pub debug: bool,
    /// With zeros in all memory that the file does not set. A file that has none such is refused.
    pub zeroed: bool,
}

pub(crate) enum BuildError {
    /// The file is at fault, and the compiler said this.
    Refused(String),
    /// The file is not at fault; this is the reason.
    Unable(String),
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::Unable(format!("cannot build it: {error}"))
    }
}

/// A program, and what became of the file that it was built from.
pub(crate) struct Built<'a> {
    pub program: Program<'a>,
    /// What was done to the file, that the user should know.
    pub notes: Vec<String>,
    /// Its style, if it has the sanitizers in it.
    pub sanitized: Option<BuildOptions>,
    /// Its folder, and the user's name for its file, unless it is the user's own command.
    origin: Option<(PathBuf, PathBuf)>,
}

impl<'a> From<Program<'a>> for Built<'a> {
    fn from(program: Program<'a>) -> Self {
        Self { program, notes: Vec::new(), sanitized: None, origin: None }
    }
}

impl Built<'_> {
    /// What the program `said`, with the user's name for the file in place of ours.
    pub fn with_users_names(&self, said: &str) -> String {
        let named = |(_, file): &(_, PathBuf)| with_name(said, file, self.program.workspace);
        self.origin.as_ref().map_or(said.to_owned(), named)
    }

    /// Copies the build into `folder`, and gives the words of a command that runs it there.
    pub fn keep_in(&self, folder: &Path) -> io::Result<Vec<String>> {
        let words = self.program.words();
        let Some((ours, _)) = &self.origin else { return Ok(words) };
        copy_folder(ours, folder)?;
        let folder = std::path::absolute(folder)?;
        let moved =
            |word: &String| word.replace(&*ours.to_string_lossy(), &folder.to_string_lossy());
        Ok(words.iter().map(moved).collect())
    }
}

pub(crate) fn build<'a>(
    order: BuildRequest,
    workspace: &'a Workspace,
) -> Result<Built<'a>, BuildError> {
    let BuildRequest { path, listing: Listing { language, source }, entry, protocol, style } =
        order;
    let toolchain = &language.toolchain(workspace).map_err(BuildError::Unable)?;
    let absolute = std::path::absolute(path)?;
    let folder = absolute.parent().unwrap_or(&absolute).canonicalize()?;
    let (absolute, folder) =
        (&folder.join(path.file_name().unwrap_or_default()), &folder.to_string_lossy());
    let job = BuildJob { source: source.clone(), entry, toolchain, path: absolute, folder, style };
    let recipes = (language.recipes)(job);

    // Nothing that an earlier run has left behind may touch what goes into the cache.
    workspace.end_strays();
    let builder = Builder::new(toolchain, workspace);
    let probe = recipes.first().and_then(|recipe| recipe.probe.as_ref());
    if let Some(probe) = probe
        && !builder.runs(probe)?
    {
        let style = BuildOptions { sanitize: false, ..style };
        let mut built = build(BuildRequest { style, ..order }, workspace)?;
        built.notes.push(format!(
            "Judged without the sanitizers, which LeetCode uses: a program that `{}` builds with \
             them does not link or start here.",
            toolchain.program
        ));
        return Ok(built);
    }

    let made = builder.first(&recipes)?.map_err(|(recipe, said)| {
        let shown = with_name(&source.requoted(recipe.source(), &said), path, workspace);
        match &recipe.lack {
            Some((errors, reason)) if regex(errors).is_match(&said) => {
                BuildError::Unable(format!("{reason}\n{shown}"))
            }
            _ => BuildError::Refused([&[shown], &recipe.notes[..]].concat().join("\n")),
        }
    })?;
    let Recipe { environment, .. } = made.recipe.clone().env("PATH", &toolchain.path);
    let program = Program::built(made.recipe.words(&made.folder), environment, protocol, workspace);
    let origin = Some((made.folder, path.to_owned()));
    Ok(Built { program, notes: made.notes, sanitized: probe.map(|_| style), origin })
}

/// What was `said` of a build, with the name of the user's `file` in place of that of our copy.
fn with_name(said: &str, file: &Path, workspace: &Workspace) -> String {
    // A build from the cache was made in an earlier workspace, beside this one.
    let temporary = escape(&workspace.path().with_file_name("").to_string_lossy());
    let folder = format!(r"(?:file://)?(?:/private)?(?:{temporary}|/[^\s:]*/)ttt-\w+/build-\w+/");
    let said = regex(&folder).replace_all(said, "");
    let copy = regex(r"(?:\./|/_/)?ttt_source\.[a-z]+");
    copy.replace_all(&said, NoExpand(&file.to_string_lossy())).into_owned()
}
