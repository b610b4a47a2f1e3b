//! Building a user's file in its language, and putting the outcome in the user's terms.

use std::io;
use std::path::{self, Path, PathBuf};

use super::attempts;
use super::language::{BuildJob, EntryPoint};
use super::listing::Listing;
use crate::app::check::build::{
    Build, BuildError, BuildFailure, BuildOptions, Builder, Built, with_users_name,
};
use crate::app::check::process::{Program, Project, Protocol, Workspace};
use crate::app::check::source::SourceCode;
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
    pub is_rival: &'a dyn Fn(&Listing) -> bool,
}

pub(crate) fn build<'a>(
    request: BuildRequest,
    workspace: &'a Workspace,
) -> Result<Built<'a>, BuildError> {
    let BuildRequest { path, listing, project, entry, protocol, style, is_for_a_site, is_rival } =
        request;
    let toolchain = &listing.language.toolchain(workspace).map_err(BuildError::skipped)?;
    let folder = real_folder(path)?;
    let (source, attempt_note) = request.source();

    // Nothing that an earlier run has left behind may touch what goes into the cache.
    workspace.end_strays();
    let builder = &Builder::new(toolchain, workspace, project);
    let outcome = (listing.language.build)(BuildJob {
        source,
        entry,
        is_called: entry.is_none() && protocol == Protocol::Driver,
        toolchain,
        builder,
        path: &folder.join(path.file_name().unwrap_or_default()),
        folder: &folder.to_string_lossy(),
        style,
        is_for_a_site,
        is_rival: &|code| is_rival(&Listing::of(code.clone(), listing.language)),
    });

    let Build { recipe, folder } = outcome.map_err(|failure| BuildError {
        files_read: builder.files_read(),
        ..request.error(failure, workspace)
    })?;
    let recipe = recipe.env("PATH", &toolchain.path);
    let program = Program::given(recipe.command(&folder), protocol, workspace);
    let program = program.in_copy_of(project.clone(), &folder, recipe.environment)?;
    Ok(Built {
        program: if recipe.can_fork { program.able_to_fork() } else { program },
        notes: attempt_note.into_iter().chain(recipe.notes).collect(),
        sanitized: recipe.is_sanitized.then_some(style),
        origin: Some((folder, path.to_owned())),
        files_read: builder.files_read(),
    })
}

impl BuildRequest<'_> {
    /// The code to build, with a note if that is not all of the file. No compiler would say that one
    /// attempt in a script hides another, so a script is cut down to one attempt from the start.
    fn source(&self) -> (SourceCode, Option<String>) {
        let Listing { language, source, .. } = self.listing;
        let Some(entry) = self.entry.filter(|_| language.layout.is_script) else {
            return (source.clone(), None);
        };
        let one_attempt = attempts::keep_only(entry, language, source);
        let note = one_attempt.note();
        (one_attempt.source, note)
    }

    /// `failure`, with the user's own lines and file name in place of those of our copy.
    fn error(&self, failure: BuildFailure, workspace: &Workspace) -> BuildError {
        let rejection = match failure {
            BuildFailure::Rejected(rejection) => rejection,
            BuildFailure::Unable(reason) => return io::Error::other(reason).into(),
        };
        let messages = self.listing.source.requoted(rejection.recipe.source(), &rejection.messages);
        let messages = with_users_name(&messages, self.path, workspace);
        if let Some(excuse) = rejection.excuse {
            return BuildError::skipped(format!("{excuse}\n{messages}"));
        }
        let message = [vec![messages], rejection.recipe.notes].concat().join("\n");
        BuildError { status: Status::CompileError, message, files_read: Vec::new() }
    }
}

/// The folder of the file at `path`, with no link on the way to it.
fn real_folder(path: &Path) -> io::Result<PathBuf> {
    let absolute = path::absolute(path)?;
    absolute.parent().unwrap_or(&absolute).canonicalize()
}
