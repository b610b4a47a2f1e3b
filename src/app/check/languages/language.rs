//! What a language is made of, and what it is given to build.

use std::ops::Deref;
use std::path::Path;

use super::debugger::Debugger;
use super::layout::Layout;
use crate::app::check::build::{BuildOptions, BuildResult, Builder, Installed, Toolchain};
use crate::app::check::driver_protocol::{Gives, Shape, Takes};
use crate::app::check::process::Workspace;
use crate::app::check::source::{Definition, Grammar, NonCode, SourceCode, regex};

/// All that `check` knows of a language.
pub(crate) struct Language {
    /// Its name in `--lang` and in JSON.
    pub id: &'static str,
    /// Its name in prose.
    pub title: &'static str,
    pub(super) extensions: &'static [&'static str],
    /// A pattern for code that gives it away, in a file whose extension does not.
    pub(super) looks_like: &'static str,
    pub(crate) non_code: NonCode,
    pub(crate) grammar: Grammar,
    /// Asks the language's own parser what a file defines. That takes a process, so it is for files
    /// in which the grammar's patterns find no solution.
    pub(super) parser: Option<Parser>,
    pub(super) layout: Layout,
    /// `None` if its driver can call any function.
    pub(super) types: Option<Types>,
    /// A pattern for code that reads standard input.
    pub(crate) input: &'static str,
    /// The first that is installed is used.
    pub(super) toolchains: &'static [Toolchain],
    /// How to run a build under a debugger, if a command can.
    pub(crate) debugger: Option<Debugger>,
    /// Builds a file. It saves it as `ttt_source` with an extension, and keeps every line where it was.
    pub(super) build: fn(BuildJob) -> BuildResult,
}

type Parser = fn(&SourceCode) -> Option<Vec<Definition>>;

/// The types that a language's driver can pass and read back.
#[derive(Clone, Copy)]
pub(super) struct Types {
    /// Whether parameters, as they are written, take what the driver passes.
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
    pub source: SourceCode,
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
    /// Whether some code, in the same language, answers the same problem. Such a file lends nothing.
    pub is_rival: &'a dyn Fn(&SourceCode) -> bool,
}

impl Language {
    /// Whether a driver can call `definition` as `shape`.
    pub fn can_call(&self, definition: &Definition, shape: Shape) -> bool {
        let is_boolean =
            definition.result.as_ref().is_some_and(|result| result.to_lowercase().contains("bool"));
        let mut arguments = definition.arguments();
        let integer = regex(r"\b(?:u?int|[iu](?:\d+|size)\b|long|short|unsigned|size_t|auto)");
        match (self.types, shape) {
            (None, _) => true,
            (_, Shape::Method) => {
                !is_boolean && arguments.last().is_some_and(|last| integer.is_match(last))
            }
            (Some(Types { takes, reads_errors }), Shape::Function(argument, gives)) => {
                arguments.retain(|argument| !argument.contains('='));
                !arguments.is_empty()
                    && takes(&arguments.join(", "), argument)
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
