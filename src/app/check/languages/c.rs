//! C, and what C++ shares with it.

mod companions;
mod compiler;
mod excuses;
mod headers;
mod mend;
mod messages;
mod sanitizers;
mod unit;

pub(super) use self::compiler::{Compiler, Dialect};
pub(super) use self::unit::Unit;
use super::c_family;
use super::language::{BuildJob, EntryPoint, Language, Types};
use crate::app::check::build::{BuildResult, Toolchain, or_else};
use crate::app::check::driver_protocol::{Shape, Takes};
use crate::app::check::source::{CHARACTER, DOUBLE_QUOTED, Grammar, NonCode, SourceCode, regex};

pub static C: Language = Language {
    id: "c",
    title: "C",
    extensions: &["c"],
    looks_like: r"\b(?:int|char)\s*\*\s*\*|\btypedef\s+struct\b|<stdio\.h>",
    non_code: NON_CODE,
    grammar: Grammar {
        definitions: &[
            r"\b(?<result>char|int|bool|_Bool)\b[\s*]+(?:const[\s*]+)?(?<name>\w+)\s*\(",
        ],
        scope: r#"extern\s*"+\s*\z"#,
        indented: false,
    },
    parser: None,
    layout: c_family::LAYOUT,
    types: Some(Types { takes, reads_errors: false }),
    input: r"\bstdin\b|\b(?:scanf|getchar\w*|gets)\s*\(|\bread\s*\(\s*(?:0|STDIN_FILENO)",
    toolchains: &[
        Toolchain {
            probes: &[&["gcc", "--version"]],
            oldest: (8, 0),
            install: "it with `apt install gcc`",
        },
        Toolchain {
            probes: &[&["clang", "--version"]],
            oldest: (10, 0),
            install: "it with `xcode-select --install`",
        },
    ],
    debugger: Some(super::debugger::GDB),
    build,
};

pub(super) const NON_CODE: NonCode = NonCode {
    comments: &[
        r"//(?:\\\n|.)*",
        r"(?s:/\*.*?\*/)",
        r"^[ \t]*#[ \t]*if[ \t]+0\b(?s:.*?)^[ \t]*#[ \t]*e(?:ndif|lse|lif)",
    ],
    strings: &[r#"(?s:\bR"\(.*?\)"|\bR"\w+\(.*?\)\w+")"#, DOUBLE_QUOTED, CHARACTER],
};

static DIALECT: Dialect = Dialect {
    language: &C,
    name: "c",
    extensions: &["c"],
    flags: "-std=gnu17 -fgnu89-inline",
    prelude: include_str!("c/prelude.h"),
};

/// Old C, such as `main()` with no type, is only a warning to older compilers. These flags keep it so,
/// as `-fpermissive` does for GCC.
const OLD_C_FOR_CLANG: &str = " -Wno-error=implicit-int -Wno-error=implicit-function-declaration \
    -Wno-error=int-conversion -Wno-error=incompatible-pointer-types \
    -Wno-error=incompatible-function-pointer-types";

fn takes(parameter: &str, argument: Takes) -> bool {
    let item = if argument == Takes::Texts { "char" } else { "int" };
    regex(&format!(r"\A(?:const\s+)?{item}\s*\*\s*(?:\*|\w+\s*\[)")).is_match(parameter)
}

fn build(job: BuildJob) -> BuildResult {
    let (mut compiler, source) = (Compiler::new(&job, &DIALECT)?, job.source.clone());
    if compiler.is_at_least(14, 15) {
        compiler.command += if compiler.is_clang { OLD_C_FOR_CLANG } else { " -fpermissive" };
    }
    let unit = match job.entry {
        Some(entry) => Unit::with_driver(&C, source, entry, adapter(&job.source, entry)),
        None => Unit::whole_program(&C, source),
    };
    or_else(compiler.build(unit.clone()), |_| Some(compiler.without_prelude().build(unit)))
}

/// The functions that the driver calls, in terms of the user's.
fn adapter(source: &SourceCode, entry: &EntryPoint) -> String {
    let name = &entry.name;
    if entry.signature.shape == Shape::Method {
        // The three functions of an object differ in their last word.
        let prefix = regex(r"(?:[A-Z][a-z]*|[a-z]+)\z").replace(name, "");
        let [create, free] = ["create", "free"].map(|verb| {
            let found = source.find(&format!(r"\b{prefix}(?i:{verb})\b"));
            found.last().map(|found| source.code()[found.clone()].to_owned())
        });
        let (create, free) =
            (create.unwrap_or(format!("{prefix}Create")), free.unwrap_or("(void)".into()));
        format!(
            "void *ttt_create(int n) {{ return {create}(n); }} \
             int ttt_call(void *object, int a, int b, int c) {{ return {name}(object, a, b, c); }} \
             void ttt_free(void *object) {{ {free}(object); }}"
        )
    } else {
        let arguments = ["rows", "count", "widths"][..entry.arguments().len().min(3)].join(", ");
        let gives = entry.signature.shape.words()[1];
        format!(
            "_Bool ttt_ready(void); void ttt_text(const char *), ttt_integer(long), ttt_boolean(_Bool); \
             void ttt_call(void *rows, int count, int *widths) {{ if (ttt_ready()) ttt_{gives}({name}({arguments})); }}"
        )
    }
}
