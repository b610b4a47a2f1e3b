//! Building a user's file in its language, and putting the outcome in the user's terms.

use std::collections::BTreeSet;
use std::io;
use std::path::{self, Path, PathBuf};

use super::draft::Draft;
use super::language::{BuildJob, EntryPoint};
use super::listing::{Listing, could_start};
use super::parts::imported;
use crate::app::check::build::{
    BuildError, BuildOptions, Builder, Built, Recipe, digest, with_users_name,
};
use crate::app::check::process::{Program, Project, Protocol, Workspace};
use crate::grade::Status;

/// What to build.
#[derive(Clone, Copy)]
pub(crate) struct BuildRequest<'a> {
    pub path: &'a Path,
    pub listing: &'a Listing,
    /// The files around it that it may use.
    pub project: &'a Project,
    /// The function for a driver to call, or `None` for a whole program.
    pub entry: Option<&'a EntryPoint>,
    pub protocol: Protocol,
    pub style: BuildOptions,
    /// Whether a site would build it, and not its author at home.
    pub is_for_a_site: bool,
    /// Whether a neighbour answers the same problem.
    pub is_other_solution: &'a dyn Fn(&Listing) -> bool,
}

/// The last build that was tried. It has no folder if the compiler rejected it.
struct Outcome {
    draft: Draft,
    recipe: Recipe,
    folder: Option<PathBuf>,
}

pub(crate) fn build<'a>(
    request: BuildRequest,
    workspace: &'a Workspace,
) -> Result<Built<'a>, BuildError> {
    let BuildRequest { path, listing, project, entry, protocol, style, is_for_a_site, .. } =
        request;
    let language = listing.language;
    if entry.is_none() && !could_start(listing) && !listing.has_syntax_errors() {
        return Err(BuildError::skipped(NO_MAIN.to_owned()));
    }
    let toolchain = &language.toolchain(workspace).map_err(BuildError::skipped)?;
    let folder = real_folder(path)?;

    // Nothing that an earlier run has left behind may touch what goes into the cache.
    workspace.end_strays();
    let builder = &Builder::new(toolchain, workspace, project);
    let mut job = BuildJob {
        language,
        source: listing.source.clone(),
        entry,
        is_called: entry.is_none() && protocol == Protocol::Driver,
        toolchain,
        builder,
        path: &folder.join(path.file_name().unwrap_or_default()),
        folder: &folder.to_string_lossy(),
        style,
        is_for_a_site,
        is_other_solution: &|source| {
            (request.is_other_solution)(&Listing { language, source: source.clone() })
        },
    };
    let imports = imported(language, job.path, &job.source).into_iter();
    builder.record_read(imports.filter_map(|(path, source)| source.map(|_| path)));

    let mut outcome = first_that_builds(&job)?;
    // A site is given text, so bytes that are not UTF-8 are no error there.
    if let (None, Some(source)) = (&outcome.folder, job.source.as_utf8()) {
        job.source = source;
        outcome = first_that_builds(&job)?;
    }
    let Some(folder) = outcome.folder.take() else {
        return Err(outcome.error(&job, path, workspace));
    };
    let (notes, recipe) = (outcome.notes(&job), outcome.recipe);
    let recipe = recipe.env("PATH", &toolchain.path);
    let program = Program::given(recipe.command(&folder), protocol, workspace);
    let mut program = program.in_copy_of(project.clone(), &folder, recipe.environment)?;
    if let Some(bytes) = recipe.stack {
        program = program.with_stack(bytes);
    }
    Ok(Built {
        program: if recipe.can_fork { program.able_to_fork() } else { program },
        notes,
        sanitized: recipe.is_sanitized.then_some(style),
        origin: Some((folder, path.to_owned())),
        toolchain: Some(toolchain.sentence()),
        files_read: builder.files_read(),
    })
}

const NO_MAIN: &str = "it has no `main`, so it needs an adapter: a short program beside it that reads \
                       the problem's input, calls this code and prints the answers. Check that file";

impl Outcome {
    fn notes(&self, job: &BuildJob) -> Vec<String> {
        [self.draft.notes(job), self.recipe.notes.clone()].concat()
    }

    /// Its errors, with the user's own lines and `path` in place of those of our copy.
    fn error(&self, job: &BuildJob, path: &Path, workspace: &Workspace) -> BuildError {
        let messages = job.source.requoted(&self.recipe.source(), &self.draft.errors);
        let messages = with_users_name(&messages, path, workspace);
        let (refusals, files_read) = (self.draft.refusals(job), job.builder.files_read());
        if refusals.is_empty()
            && let Some(reason) = skip_reason(&self.draft, job)
        {
            return BuildError {
                files_read,
                ..BuildError::skipped(format!("{reason}\n{messages}"))
            };
        }
        let lines = [vec![messages], self.notes(job), refusals, vec![job.toolchain.sentence()]];
        BuildError { status: Status::CompileError, message: lines.concat().join("\n"), files_read }
    }
}

/// Tries each recipe for each draft in turn. If none builds, the errors are those of the last
/// draft's first recipe: no change of ours has cured them, and none has caused them.
fn first_that_builds(job: &BuildJob) -> io::Result<Outcome> {
    let (mut draft, mut tried) = (Draft::first(job), BTreeSet::new());
    let mut rejected = Recipe::default();
    loop {
        // The recipes depend on the errors so far, so they are made anew after each.
        let mut recipes = (job.language.recipes)(job, &draft)?.into_iter().enumerate();
        let Some((rank, recipe)) = recipes.find(|(_, recipe)| tried.insert(digest(recipe))) else {
            match draft.next(job) {
                Some(next) => draft = next,
                None => return Ok(Outcome { draft, recipe: rejected, folder: None }),
            }
            continue;
        };
        job.builder.record_read(draft.dependencies().map(|(path, _)| path));
        match job.builder.build(&recipe)? {
            Ok(folder) => return Ok(Outcome { draft, recipe, folder: Some(folder) }),
            Err(messages) => {
                draft.all_errors += &format!("{messages}\n");
                if rank == 0 {
                    (draft.errors, rejected) = (messages, recipe);
                }
            }
        }
    }
}

/// Why the errors of `draft` may be no fault of its author's, and what to do about them.
fn skip_reason(draft: &Draft, job: &BuildJob) -> Option<String> {
    let BuildJob { language, toolchain, source, .. } = job;
    // The parser knows a later version of the language, and finds no error.
    let is_too_new = toolchain.too_new.is_some_and(|errors| draft.errors_say(errors))
        && !source.has_syntax_errors;
    let too_new = is_too_new.then(|| {
        let preferred = language.toolchains[0].probes[0][0];
        let other = (preferred != toolchain.program).then(|| format!(", or {preferred}"));
        format!(
            "it may be too new for {toolchain}: install a later version{}",
            other.unwrap_or_default()
        )
    });
    let library = || draft.missing_library(language.conventions.as_ref()?);
    (language.skip_reason)(job, draft).or(too_new).or_else(library)
}

/// The folder of the file at `path`, with no link on the way to it.
fn real_folder(path: &Path) -> io::Result<PathBuf> {
    let absolute = path::absolute(path)?;
    absolute.parent().unwrap_or(&absolute).canonicalize()
}
