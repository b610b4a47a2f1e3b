//! Building a user's file, by the first of its language's recipes that works.

use std::path::Path;

use super::attempts;
use super::language::{BuildJob, EntryPoint};
use super::listing::Listing;
use crate::app::check::build::{BuildError, BuildOptions, Builder, Built, Recipe, with_name};
use crate::app::check::process::{Program, Protocol, Workspace};
use crate::app::check::source::regex;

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

pub(crate) fn build<'a>(
    order: BuildRequest,
    workspace: &'a Workspace,
) -> Result<Built<'a>, BuildError> {
    let BuildRequest { path, listing: Listing { language, source, .. }, entry, protocol, style } =
        order;
    let toolchain = &language.toolchain(workspace).map_err(BuildError::Unable)?;
    let absolute = std::path::absolute(path)?;
    let folder = absolute.parent().unwrap_or(&absolute).canonicalize()?;
    let (absolute, folder) =
        (&folder.join(path.file_name().unwrap_or_default()), &folder.to_string_lossy());
    // No compiler would say that one attempt hides another, so a script is cut down first.
    let script_entry = entry.filter(|_| language.layout.is_script);
    let one_attempt = script_entry.map(|entry| attempts::keep_only(entry, language, source));
    let source = one_attempt.as_ref().map_or(source, |one| &one.source);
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
    let notes = one_attempt.and_then(|one| one.note()).into_iter().chain(made.notes).collect();
    Ok(Built { program, notes, sanitized: probe.map(|_| style), origin })
}
