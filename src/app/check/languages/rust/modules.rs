//! The tree of a crate's modules, and our copy of it.

use std::path::{Path, PathBuf};

use crate::app::check::languages::project::{folder, stem};
use crate::app::check::source::{SourceCode, captured_words};

/// A module that is in a file of its own.
const MODULE: &str = r"(?:#\[path[^\]]*\]\s*)?(?:\bpub(?:\([^)]*\))?\s+)?\bmod\s+(\w+)\s*;";

/// The files of the modules that `source` declares, and of all those above it.
pub(super) fn neighbours(source: &SourceCode, path: &Path) -> Vec<PathBuf> {
    let names = captured_words(MODULE, source.code());
    let children = names.into_iter().filter_map(|name| child(path, &name));
    children.chain(std::iter::successors(parent(path), |inner| parent(inner))).collect()
}

/// Our name for a file of the crate. The user's is the first.
pub(super) fn copy_name(file: usize) -> String {
    if file == 0 { "ttt_source.rs".to_owned() } else { format!("ttt_{file}.rs") }
}

/// Points each `mod` at our copy of its file, and gives the crate's root.
pub(super) fn link(files: &mut [(&Path, SourceCode)]) -> usize {
    let paths = Vec::from_iter(files.iter().map(|file| file.0));
    let place = |path: &Path| paths.iter().position(|known| *known == path);
    let mut linked = vec![false; files.len()];
    for (file, (path, source)) in files.iter_mut().enumerate() {
        for range in source.find(MODULE).into_iter().rev() {
            let name = String::from_iter(captured_words(MODULE, &source.code()[range.clone()]));
            match child(path, &name).as_deref().and_then(place) {
                Some(child) => {
                    source.insert(range.start, &format!("#[path = {:?}] ", copy_name(child)));
                    linked[child] = true;
                }
                None if file > 0 => source.blank(range),
                None => {}
            }
        }
    }
    let mut root = 0;
    while let Some(above) = parent(paths[root]).as_deref().and_then(place) {
        if !linked[root] {
            files[above].1.append(&format!("#[path = {:?}] mod ttt_{root};", copy_name(root)));
        }
        root = above;
    }
    root
}

/// The file of the module that holds the one in `path`.
fn parent(path: &Path) -> Option<PathBuf> {
    let folder = match stem(path).as_str() {
        "lib" | "main" => return None,
        "mod" => folder(path).parent()?,
        _ => folder(path),
    };
    let inside = ["mod.rs", "lib.rs", "main.rs"].map(|name| folder.join(name));
    inside.into_iter().chain([folder.with_extension("rs")]).find(|file| file.is_file())
}

/// The file of the module `name`, which the one in `path` declares.
fn child(path: &Path, name: &str) -> Option<PathBuf> {
    let places = [path.with_extension("").join(name), folder(path).join(name)].into_iter();
    places
        .flat_map(|place| [place.with_extension("rs"), place.join("mod.rs")])
        .find(|file| file.is_file())
}
