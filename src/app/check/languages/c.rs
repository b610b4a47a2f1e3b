//! C, and what C++ shares with it.

mod compiler;
mod messages;
mod project;
mod sanitizers;

use std::io;

pub(super) use self::compiler::{Compiler, Dialect};
pub(super) use self::project::{CONVENTIONS, header_places, skip_reason};
use super::draft::Draft;
use super::language::{BuildJob, EntryPoint, Language, Types};
use crate::app::check::build::{Recipe, Toolchain};
use crate::app::check::driver_protocol::{Shape, Takes};
use crate::app::check::source::{Source, regex};
use crate::app::check::syntax;

pub static C: Language = Language {
    id: "c",
    title: "C",
    extensions: &["c"],
    looks_like: r"\b(?:int|char)\s*\*\s*\*|\btypedef\s+struct\b|<stdio\.h>",
    grammar: &syntax::C,
    import_places: header_places,
    conventions: Some(CONVENTIONS),
    types: Some(Types { takes, reads_errors: false }),
    input: INPUT,
    toolchains: &[Toolchain { too_new: C23, ..GCC }, Toolchain { too_new: C23, ..CLANG }],
    debugger: Some(super::debugger::GDB),
    recipes,
    skip_reason,
};

pub(super) const GCC: Toolchain = Toolchain {
    title: "GCC",
    probes: &[&["gcc", "--version"]],
    oldest: (8, 0),
    current: (14, 0),
    too_new: "",
    install: "it with `apt install gcc g++`",
};
pub(super) const CLANG: Toolchain = Toolchain {
    title: "Clang",
    probes: &[&["clang", "--version"]],
    oldest: (10, 0),
    current: (21, 0),
    too_new: "",
    install: "it with `xcode-select --install`",
};
const C23: &str = r"error: .*\b(?:constexpr|nullptr)\b";

/// C++'s are here too, since a `.h` file may be either.
#[rustfmt::skip]
pub(super) const INPUT: &[&str] = &[
    "stdin", "scanf (", "scanf_s (", "gets (", "getchar (", "getchar_unlocked (", "getch (",
    "_getch (", "getche (", "read ( 0", "read ( STDIN_FILENO",
    "cin >>", "cin ,", "cin )", "cin . get", "cin . getline", "cin . read", "cin . peek",
];

static DIALECT: Dialect = Dialect {
    name: "c",
    extension: "c",
    include_path: "C_INCLUDE_PATH",
    flags: "-fgnu89-inline",
    prelude: include_str!("c/prelude.h"),
};

/// Old C, such as `main()` with no type, is only a warning to older compilers. These flags keep it so,
/// as `-fpermissive` does for GCC.
const OLD_C_FOR_CLANG: &str = " -Wno-error=implicit-int -Wno-error=implicit-function-declaration \
    -Wno-error=int-conversion -Wno-error=incompatible-pointer-types \
    -Wno-error=incompatible-function-pointer-types";

fn takes(types: &str, argument: Takes) -> bool {
    let item = if argument == Takes::Texts { "char" } else { "int" };
    regex(&format!(r"\A(?:const)?{item}\*[*\[]")).is_match(types)
}

/// As C17, then as C23, and then without the prelude.
fn recipes(job: &BuildJob, draft: &Draft) -> io::Result<Vec<Recipe>> {
    let mut compiler = Compiler::new(job, draft, &DIALECT)?;
    if compiler.is_at_least(14, 15) {
        compiler.command += if compiler.is_clang { OLD_C_FOR_CLANG } else { " -fpermissive" };
    }
    let adapter = job.entry.map(|entry| adapter(&draft.source, entry));
    let recipe = |compiler: &Compiler, standard| {
        let mut compiler = compiler.clone();
        compiler.command += standard;
        compiler.recipe(draft.source.edits(), adapter.as_deref())
    };
    let mut recipes = vec![recipe(&compiler, " -std=gnu17")];
    if compiler.may_retry() {
        recipes.extend(compiler.is_at_least(13, 16).then(|| recipe(&compiler, " -std=gnu2x")));
        recipes.push(recipe(&compiler.without_prelude(), " -std=gnu17"));
    }
    Ok(recipes)
}

/// The functions that the driver calls, in terms of the user's.
fn adapter(source: &Source, entry: &EntryPoint) -> String {
    let name = &entry.name;
    if entry.signature.shape == Shape::Method {
        // The three functions of an object differ in their last word.
        let prefix = regex(r"(?:[A-Z][a-z]*|[a-z]+)\z").replace(name, "");
        let [create, free] = ["create", "free"].map(|verb| {
            let mut names = source.used().into_iter();
            names.find(|it| {
                it.strip_prefix(&*prefix).is_some_and(|it| it.eq_ignore_ascii_case(verb))
            })
        });
        let (create, free) =
            (create.unwrap_or(format!("{prefix}Create")), free.unwrap_or("(void)".into()));
        format!(
            "void *ttt_create(int n) {{ return {create}(n); }} \
             int ttt_call(void *object, int a, int b, int c) {{ return {name}(object, a, b, c); }} \
             void ttt_free(void *object) {{ {free}(object); }}"
        )
    } else {
        let arguments = ["rows", "count", "widths"][..entry.parameters.len().min(3)].join(", ");
        let gives = entry.signature.shape.words()[1];
        format!(
            "_Bool ttt_ready(void); void ttt_text(const char *), ttt_integer(long), ttt_boolean(_Bool); \
             void ttt_call(void *rows, int count, int *widths) {{ if (ttt_ready()) ttt_{gives}({name}({arguments})); }}"
        )
    }
}
