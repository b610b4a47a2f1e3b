//! How the files of a C or C++ program fit together.

use std::collections::BTreeSet;
use std::env;
use std::path::{self, Path, PathBuf};

use super::messages::{MISSING_HEADER, NO_DEFINITION, NO_NAME, missing_symbols};
use crate::app::check::build::Recipe;
use crate::app::check::languages::draft::Draft;
use crate::app::check::languages::language::{
    BadImport, BuildJob, Conventions, Language, Unit, needs_library,
};
use crate::app::check::languages::parts::imported;
use crate::app::check::languages::paths::{files_in, folder, normalised};
use crate::app::check::source::{Source, first_group};
use crate::app::check::syntax::Import;

pub(in super::super) const CONVENTIONS: Conventions = Conventions {
    neighbours,
    unit: Unit::File,
    has_initialisers: false,
    bad_import,
    name_errors: NO_DEFINITION,
    library_errors: NO_NAME,
};

/// Visual Studio puts these in every project, and they hold only standard headers.
const EDITORS_HEADERS: [&str; 2] = ["stdafx.h", "pch.h"];
const WINDOWS_HEADERS: [&str; 2] = ["conio.h", "windows.h"];
/// How many of the linker's missing names are looked up. Each takes a run of the compiler.
const MOST_LOOKED_UP: usize = 4;

/// The folders in one of the compiler's variables, as they are from the user's current folder.
pub(super) fn folders(variable: &str) -> Vec<PathBuf> {
    let list = env::var_os(variable).filter(|list| !list.is_empty());
    let folders = list.iter().flat_map(env::split_paths);
    folders.flat_map(|folder| path::absolute(Path::new(".").join(folder))).collect()
}

/// The folders in which a project's own build would look for headers, if it starts in `start`.
pub(super) fn usual_folders(start: &Path) -> Vec<PathBuf> {
    let folders = ["include", "src", "../include"].map(|name| normalised(&start.join(name)));
    folders.into_iter().filter(|folder| folder.is_dir()).collect()
}

/// The places of a header, but for the system's own.
pub(in super::super) fn header_places(import: &Import, file: &Path, start: &Path) -> Vec<PathBuf> {
    let local = [folder(file), start].map(PathBuf::from).into_iter().filter(|_| import.is_local);
    let listed = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"].into_iter().flat_map(folders);
    local
        .chain(usual_folders(start))
        .chain(listed)
        .map(|folder| folder.join(&import.path))
        .collect()
}

/// The source files that are named for its headers, and then those beside it, beside them or in `src`.
fn neighbours(source: &Source, path: &Path) -> Vec<PathBuf> {
    let language = Language::of(path).filter(|own| own.id == "c");
    let extensions = if language.is_some() { &["c"][..] } else { &["cpp", "cc", "cxx"] };
    let mut headers = imported(language.unwrap_or(&super::C), path, source);
    headers.retain(|_, header| header.is_some());
    let src = folder(path).join("src");
    let folders =
        BTreeSet::from_iter(headers.keys().map(|it| folder(it)).chain([folder(path), &src]));
    let (mut named, mut beside) = (Vec::new(), Vec::new());
    for extension in extensions {
        named.extend(headers.keys().map(|header| header.with_extension(extension)));
        beside.extend(folders.iter().flat_map(|folder| files_in(folder, extension)));
    }
    [named, beside].concat()
}

fn bad_import(_: &Import, draft: &Draft, _: &BuildJob) -> BadImport {
    match first_group(MISSING_HEADER, &draft.errors) {
        None => BadImport::Mistake,
        Some(header) if EDITORS_HEADERS.contains(&header) => BadImport::Unneeded,
        Some(header) => BadImport::Library(needs_header(header)),
    }
}

fn needs_header(header: &str) -> String {
    let advice = match WINDOWS_HEADERS.contains(&&*header.to_lowercase()) {
        true => "which only Windows has",
        false => {
            "which is not here: install the library or the newer compiler that has it, or add its \
             folder to CPATH"
        }
    };
    format!("it needs the header {header}, {advice}")
}

/// A header that a linked file lacks; or a library whose header is here, but which is not linked.
/// For that, the compiler is asked whether the system's headers declare a name that the linker misses.
pub(in super::super) fn skip_reason(job: &BuildJob, draft: &Draft) -> Option<String> {
    if let Some(header) = first_group(MISSING_HEADER, &draft.errors) {
        return Some(needs_header(header));
    }
    let headers = imported(job.language, job.path, &draft.source);
    let imports = headers.values().flatten().chain([&draft.source]).flat_map(|it| &it.imports);
    let includes =
        String::from_iter(imports.filter(|import| !import.is_local).map(|import| {
            format!("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n", import.path)
        }));
    let is_declared = |symbol: &&str| {
        let file = format!("probe.{}", job.language.extensions[0]);
        let code = format!("{includes}int main(void) {{ (void)&{symbol}; }}\n");
        let probe =
            environment(&["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"]).file(&file, code);
        job.builder.compiles(&probe.step(job.toolchain.program, &["-w", "-fsyntax-only", &file]))
    };
    let symbol =
        missing_symbols(&draft.errors).into_iter().take(MOST_LOOKED_UP).find(is_declared)?;
    Some(needs_library("library that has", symbol))
}

/// A recipe that has the compiler's variables as they would be in the user's current folder. The
/// `include_paths` are joined in `CPATH`, since `-MMD` lists no header from the others.
pub(super) fn environment(include_paths: &[&str]) -> Recipe {
    let joined = |variables: &[&str]| {
        let list = env::join_paths(variables.iter().flat_map(|variable| folders(variable)));
        list.unwrap_or_default().to_string_lossy().into_owned()
    };
    let mut recipe = Recipe::default()
        .depending_on_variables(&["GCC_EXEC_PREFIX", "COMPILER_PATH", "SDKROOT"])
        // Its messages are read, so they must be in English.
        .env("LANGUAGE", "C")
        .env("C_INCLUDE_PATH", "")
        .env("CPLUS_INCLUDE_PATH", "");
    for (name, list) in
        [("CPATH", joined(include_paths)), ("LIBRARY_PATH", joined(&["LIBRARY_PATH"]))]
    {
        recipe = if list.is_empty() { recipe } else { recipe.env(name, &list) };
    }
    recipe
}
