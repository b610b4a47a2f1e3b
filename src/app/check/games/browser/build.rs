//! A project whose page is made by its own build script.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::Value;

use crate::app::check::process::{ProjectCopy, ToolError, Workspace, run_tool};
use crate::support::files;

pub(crate) const MANIFEST: &str = "package.json";
/// The folders, beside a manifest, in which a build's template may lie.
const TEMPLATE_FOLDERS: [&str; 2] = ["public", "src"];
/// Packages that make a page with no template.
const FRAMEWORKS: [&str; 3] = ["react-dom", "svelte", "vue"];
/// A page that may be written by hand, and is then only as new as its last build.
const BUILT_PAGE: &str = "dist/index.html";
const SOURCES: &str = "cjs css htm html js json jsx mjs sass scss svelte ts tsx vue";
const USE_A_SERVER: &str = "If its development server works, start that and check its address, as \
                            in `ttt check http://localhost:3000`";

/// The manifest with a build script that `path` is, or whose template it is.
pub(crate) fn manifest_of(path: &Path) -> Option<PathBuf> {
    let folder = files::real(path).parent()?.to_owned();
    let is_inner = TEMPLATE_FOLDERS.iter().any(|name| folder.ends_with(name));
    let manifests = folder.ancestors().take(1 + usize::from(is_inner)).map(|it| it.join(MANIFEST));
    manifests.into_iter().find(|manifest| read(manifest)["scripts"]["build"].is_string())
}

/// Whether the manifest at `path` builds a page, though it may have no template.
pub(crate) fn builds_a_page(path: &Path) -> bool {
    let has_framework = packages(&read(path)).iter().any(|name| FRAMEWORKS.contains(&&**name));
    manifest_of(path).is_some() && (has_framework || path.with_file_name(BUILT_PAGE).is_file())
}

pub(crate) fn is_source(file: &Path) -> bool {
    SOURCES.split(' ').any(|extension| files::has_extension(file, extension))
}

/// A manifest that cannot be read is null.
fn read(manifest: &Path) -> Value {
    serde_json::from_slice(&fs::read(manifest).unwrap_or_default()).unwrap_or_default()
}

fn packages(manifest: &Value) -> Vec<String> {
    let lists = ["dependencies", "devDependencies"].map(|list| manifest[list].as_object());
    lists.into_iter().flatten().flat_map(|list| list.keys().cloned()).collect()
}

/// Runs the build script of the user's `manifest` in the `copy`. It gives the page that was made, or
/// one that was written by hand, such as the `template`, if only its scripts or styles were.
pub(super) fn run(
    manifest: &Path,
    template: &Path,
    copy: &ProjectCopy,
    workspace: &Workspace,
) -> Result<PathBuf, String> {
    let is_installed =
        |name: &&String| manifest.ancestors().any(|it| it.join("node_modules").join(name).exists());
    if let Some(name) = packages(&read(manifest)).iter().find(|name| !is_installed(name)) {
        let folder = manifest.parent().unwrap_or(manifest).display();
        return Err(format!(
            "it needs {name}, which is not installed: run `npm install` in {folder}"
        ));
    }

    let (folder, started) = (copy.place_of(manifest).with_file_name(""), SystemTime::now());
    let variables = [("NO_COLOR", "1".into()), ("npm_config_update_notifier", "false".into())];
    let command = workspace
        .build_command(&["npm", "run", "build"], &variables, &folder, &copy.access())
        .map_err(|error| format!("cannot build it: {error}"))?;
    // The cause may as well be the sandbox or the version of Node, so this is no compile error.
    run_tool(command).map_err(|(ToolError::Errors(said) | ToolError::Unfinished(said))| {
        format!("`npm run build` failed. {USE_A_SERVER}.\n{}", copy.with_users_paths(said.trim()))
    })?;

    let is_output = |inner: &Path| !files::is_hidden(inner) && !inner.ends_with("node_modules");
    let mut made =
        files::under(&folder, |it| is_output(it) && !it.is_symlink()).unwrap_or_default();
    made.retain(|file| {
        let modified = file.metadata().and_then(|found| found.modified());
        files::has_extension(file, "html") && modified.is_ok_and(|time| time >= started)
    });
    let name = template.file_name();
    made.sort_by_key(|it| (it.file_name() != name, !it.ends_with("index.html"), it.iter().count()));
    let has_script =
        |page: &PathBuf| fs::read_to_string(page).is_ok_and(|it| it.contains("<script"));
    let by_hand = [folder.join(BUILT_PAGE), template.to_owned()].into_iter().filter(has_script);
    let page = made.into_iter().chain(by_hand).next();
    page.ok_or(format!("`npm run build` made no HTML file. {USE_A_SERVER}"))
}
