//! The tree of a crate's modules, and our copy of it.

use std::path::{Path, PathBuf};

use crate::app::check::languages::paths::{folder, stem};
use crate::app::check::source::{Edits, Source};
use crate::app::check::syntax::Import;

/// The files of the modules that `source` declares, and of all those above it.
pub(super) fn neighbours(source: &Source, path: &Path) -> Vec<PathBuf> {
    let children = source.imports.iter().filter_map(|import| child(path, import));
    children.chain(std::iter::successors(parent(path), |inner| parent(inner))).collect()
}

/// Our name for a file of the crate. The user's is the first.
pub(super) fn copy_name(file: usize) -> String {
    if file == 0 { "ttt_source.rs".to_owned() } else { format!("ttt_{file}.rs") }
}

/// Points each `mod` at our copy of its file, and gives the crate's root.
pub(super) fn link(files: &mut [(&Path, &Source, Edits)]) -> usize {
    let paths = Vec::from_iter(files.iter().map(|file| file.0));
    let place = |path: &Path| paths.iter().position(|known| *known == path);
    let mut linked = vec![false; files.len()];
    for (file, (path, source, edits)) in files.iter_mut().enumerate() {
        for module in source.imports.iter().filter(|import| import.is_local) {
            match child(path, module).as_deref().and_then(place) {
                Some(child) => {
                    edits.insert(module.range.start, format!("#[path = {:?}] ", copy_name(child)));
                    linked[child] = true;
                }
                None if file > 0 => edits.blank(module.range.clone()),
                None => {}
            }
        }
    }
    let mut root = 0;
    while let Some(above) = parent(paths[root]).as_deref().and_then(place) {
        if !linked[root] {
            files[above].2.append(&format!("#[path = {:?}] mod ttt_{root};", copy_name(root)));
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

/// The file of the module that `import`, in the file at `path`, declares.
pub(super) fn child(path: &Path, import: &Import) -> Option<PathBuf> {
    let name = import.is_local.then_some(&import.path)?;
    let places = [path.with_extension("").join(name), folder(path).join(name)].into_iter();
    places
        .flat_map(|place| [place.with_extension("rs"), place.join("mod.rs")])
        .find(|file| file.is_file())
}
