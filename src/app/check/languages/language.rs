//! What a language is made of, and what it is given to build.

use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use super::debugger::Debugger;
use super::dependencies::Target;
use super::draft::Draft;
use crate::app::check::build::{BuildOptions, Builder, Installed, Recipe, Toolchain};
use crate::app::check::driver_protocol::{Gives, Shape, Takes};
use crate::app::check::process::Workspace;
use crate::app::check::source::{Definition, Source, regex};
use crate::app::check::syntax::{Grammar, Import, Parameter};

/// All that `check` knows of a language.
pub(crate) struct Language {
    /// Its name in `--lang` and in JSON.
    pub id: &'static str,
    /// Its name in prose.
    pub title: &'static str,
    pub(super) extensions: &'static [&'static str],
    /// A pattern for code that gives it away, in a file whose extension does not.
    pub(super) looks_like: &'static str,
    pub(super) grammar: &'static Grammar,
    /// The places where an import looks for a file of the user's, given the file that has the import
    /// and the folder in which the program starts.
    pub(super) import_places: fn(&Import, &Path, &Path) -> Vec<PathBuf>,
    /// `None` for a script, which is run from top to bottom, and finds its other files itself.
    pub(super) conventions: Option<Conventions>,
    /// `None` if its driver can call any function.
    pub(super) types: Option<Types>,
    /// Packages and phrases of code that read standard input. A phrase has spaces between its tokens.
    pub(super) input: &'static [&'static str],
    /// The first that is installed is used.
    pub(super) toolchains: &'static [Toolchain],
    /// How to run a build under a debugger, if a command can.
    pub(crate) debugger: Option<Debugger>,
    /// The ways to build a draft, the best first. Each saves it as `ttt_source` with an extension,
    /// and keeps every line where it was.
    pub(super) recipes: fn(&BuildJob, &Draft) -> io::Result<Vec<Recipe>>,
    /// A cause of a draft's errors that is not its author's fault, and that only this language has.
    pub(super) skip_reason: fn(&BuildJob, &Draft) -> Option<String>,
}

/// How the files of a compiled language fit together.
pub(super) struct Conventions {
    /// The files whose names some code may use, given its own file's path.
    pub neighbours: fn(&Source, &Path) -> Vec<PathBuf>,
    pub unit: Unit,
    /// Whether a file can change another without being named in it.
    pub has_initialisers: bool,
    /// What it means that the compiler has rejected an import.
    pub bad_import: fn(&Import, &Draft, &BuildJob) -> BadImport,
    /// A pattern for the errors that a declaration in another file could cure.
    pub name_errors: &'static str,
    /// A pattern for the errors that a library could cure, where its import does not show its names.
    pub library_errors: &'static str,
}

/// What is taken from a neighbour.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    /// Single declarations. All files share their names.
    Declaration,
    /// The same, but each file is a module, with names of its own.
    Module,
    /// The whole file, which is linked in.
    File,
}

pub(super) enum BadImport {
    /// It is the author's error, such as a misspelt part of the standard library.
    Mistake,
    /// It is left out, and excuses no other error.
    Unneeded,
    /// It is left out. If a name is then missing, the file is skipped with this advice.
    Library(String),
}

/// The advice for a file that needs the library `name`, which is a `kind` of thing such as a crate.
pub(super) fn needs_library(kind: &str, name: &str) -> String {
    format!(
        "it needs the {kind} {name}, and ttt builds with the standard library alone: build it \
         yourself, and give the program with --cmd"
    )
}

/// `recipe` for a caller: it keeps from the screen a window library that is not stubbed.
pub(super) fn with_no_screen(recipe: Recipe) -> Recipe {
    recipe.env("DISPLAY", "").env("WAYLAND_DISPLAY", "").env("SDL_VIDEODRIVER", "dummy")
}

/// The types that a language's driver can pass and read back.
#[derive(Clone, Copy)]
pub(super) struct Types {
    /// Whether the types of the parameters, with commas between, take what the driver passes.
    pub takes: fn(&str, Takes) -> bool,
    /// Whether it can read [`Gives::TextOrError`].
    pub reads_errors: bool,
}

/// How a problem's function is called.
pub(crate) struct Signature {
    pub shape: Shape,
    /// The class that its site has it in.
    pub class: &'static str,
    /// What stands between the driver and a module of many functions.
    pub adapter: Option<Adapter>,
    /// An enum that its site declares outside the solution's file, as a Java track does.
    pub site_enum: Option<SiteEnum>,
}

#[derive(Clone, Copy)]
pub(crate) struct SiteEnum {
    pub name: &'static str,
    pub members: &'static [&'static str],
}

/// A file that imports the solution as `ttt_source`, and whose function `answer` is called in its
/// place. Only a solution in the same language can be judged through it.
#[derive(Clone, Copy)]
pub(crate) struct Adapter {
    pub(super) language: &'static Language,
    pub(super) code: &'static str,
}

impl Signature {
    /// That of a function, which LeetCode would have in a class `Solution`.
    pub const fn function(takes: Takes, gives: Gives) -> Self {
        let shape = Shape::Function(takes, gives);
        Self { shape, class: "Solution", adapter: None, site_enum: None }
    }

    /// That of a method of `class`.
    pub const fn method(class: &'static str) -> Self {
        Self { shape: Shape::Method, class, adapter: None, site_enum: None }
    }

    /// Whether a solution may be written in `language`.
    pub fn allows(&self, language: &Language) -> bool {
        self.adapter.is_none_or(|adapter| adapter.language.id == language.id)
    }
}

/// The function for a driver to call, and how.
pub(crate) struct EntryPoint {
    pub definition: Definition,
    pub signature: &'static Signature,
}

impl Deref for EntryPoint {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        &self.definition
    }
}

/// A file to build.
pub(crate) struct BuildJob<'a> {
    pub language: &'static Language,
    pub source: Source,
    /// The function for a driver to call, or `None` for a whole program.
    pub entry: Option<&'a EntryPoint>,
    /// Whether a caller is to run the code of `--call` in it. It then has no `entry`.
    pub is_called: bool,
    pub toolchain: &'a Installed,
    pub builder: &'a Builder<'a>,
    /// The user's file, from any folder.
    pub path: &'a Path,
    /// Where the user keeps the file.
    pub folder: &'a str,
    pub style: BuildOptions,
    /// Whether a site would build it, with flags of its own. If not, its author builds it at home.
    pub is_for_a_site: bool,
    /// Whether some code, in the same language, answers the same problem.
    pub is_other_solution: &'a dyn Fn(&Source) -> bool,
}

impl BuildJob<'_> {
    pub(super) fn target(&self) -> Target<'_> {
        let Self { language, path, is_other_solution, entry, .. } = *self;
        Target { language, path, is_other_solution, judged: entry.map_or("main", |it| &it.name) }
    }
}

impl Language {
    /// Whether a driver can call `definition` as `shape`.
    pub fn can_call(&self, definition: &Definition, shape: Shape) -> bool {
        let Some(Types { takes, reads_errors }) = self.types else { return true };
        let Definition { parameters, result, .. } = definition;
        let is_boolean = result.as_ref().is_some_and(|it| it.to_lowercase().contains("bool"));
        let is_integer = |parameter: &Parameter| {
            regex(r"(?:\b|const|final|signed|u)int(?:\b|\d)|\b[iu](?:\d+|size)\b|long|short|unsigned|size_t|auto")
                .is_match(&parameter.type_name)
        };
        match shape {
            _ if result.as_deref() == Some("void") => false,
            Shape::Method => !is_boolean && parameters.last().is_some_and(is_integer),
            Shape::Function(argument, gives) => {
                let required = parameters.iter().filter(|parameter| !parameter.has_default);
                let types = Vec::from_iter(required.map(|parameter| &*parameter.type_name));
                !types.is_empty()
                    && takes(&types.join(","), argument)
                    && (gives == Gives::Boolean || !is_boolean)
                    && (gives != Gives::TextOrError || reads_errors)
            }
        }
    }

    /// The toolchain to use, or else how to get one.
    pub(crate) fn toolchain(&self, workspace: &Workspace) -> Result<Installed, String> {
        let mut needs = Vec::new();
        for toolchain in self.toolchains {
            match toolchain.find(workspace) {
                Ok(installed) => return Ok(installed),
                Err(need) => needs.push(need),
            }
        }
        Err(format!("{} needs {}", self.title, needs.join("; or else ")))
    }
}
