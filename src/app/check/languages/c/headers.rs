//! The headers of the user's own that a build may read. They count in the cache's key.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use crate::app::check::build::Recipe;
use crate::app::check::source::regex;

/// The variables that list folders of headers.
const INCLUDE_PATHS: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

/// Each place where an included file may be, and its text if it is there.
pub(super) type Headers = BTreeMap<PathBuf, Option<String>>;

/// A recipe that has the compiler's variables as they would be in the user's current folder.
pub(super) fn environment() -> Recipe {
    let recipe =
        Recipe::default().depending_on_variables(&["GCC_EXEC_PREFIX", "COMPILER_PATH", "SDKROOT"]);
    // Its messages are read, so they must be in English.
    let recipe = recipe.env("LANGUAGE", "C");
    INCLUDE_PATHS.into_iter().chain(["LIBRARY_PATH"]).fold(recipe, |recipe, name| {
        match env::join_paths(folders(name)) {
            Ok(list) if !list.is_empty() => recipe.env(name, &list.to_string_lossy()),
            _ => recipe,
        }
    })
}

/// What `text`, in a file of `folder`, may include. The system's own headers are left out.
pub(super) fn included(text: &str, folder: Option<&Path>) -> Headers {
    let include = regex(r#"^[ \t]*#[ \t]*include[ \t]*(?:"(.+?)"|<(.+?)>|\w)"#);
    let listed = Vec::from_iter(INCLUDE_PATHS.into_iter().flat_map(folders));
    let mut headers = Headers::new();
    let mut pending = vec![(text.to_owned(), folder.map(PathBuf::from))];
    while let Some((text, beside)) = pending.pop() {
        for found in include.captures_iter(&text) {
            let Some(name) = found.get(1).or(found.get(2)) else {
                // A macro could name any file, so the build is never used again.
                headers.insert(PathBuf::new(), Some(format!("{:?}", SystemTime::now())));
                continue;
            };
            let local =
                beside.as_deref().into_iter().chain(folder).filter(|_| found.get(1).is_some());
            for place in local.chain(listed.iter().map(PathBuf::as_path)) {
                let path = place.join(name.as_str());
                headers.entry(path.canonicalize().unwrap_or(path.clone())).or_insert_with(|| {
                    let bytes = path.is_file().then(|| fs::read(&path).ok())??;
                    let text = String::from_utf8_lossy(&bytes).into_owned();
                    pending.push((text.clone(), path.parent().map(PathBuf::from)));
                    Some(text)
                });
            }
        }
    }
    headers
}

fn folders(variable: &str) -> Vec<PathBuf> {
    let list = env::var_os(variable).filter(|list| !list.is_empty());
    let folders = list.iter().flat_map(env::split_paths);
    folders.flat_map(|folder| path::absolute(Path::new(".").join(folder))).collect()
}
