//! C++. It uses C's driver, through the functions of `cpp/bridge.h`.

use super::c::{self, Compiler, Dialect, Unit};
use super::c_family;
use super::language::{BuildJob, EntryPoint, Language, Types};
use crate::app::check::build::{BuildResult, Toolchain, or_else};
use crate::app::check::driver_protocol::{Shape, Takes};
use crate::app::check::source::{Grammar, regex};

pub static CPP: Language = Language {
    id: "cpp",
    title: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "hpp", "hh", "h"],
    looks_like: r"\bvector\s*<|\bpublic\s*:|\bstd::|using namespace",
    non_code: c::NON_CODE,
    grammar: Grammar { definitions: &[DEFINITION], scope: SCOPE, indented: false },
    parser: None,
    layout: c_family::LAYOUT,
    types: Some(Types { takes, reads_errors: false }),
    input: INPUT,
    toolchains: &[
        Toolchain {
            probes: &[&["g++", "--version"]],
            oldest: (8, 0),
            install: "it with `apt install g++`",
        },
        Toolchain {
            probes: &[&["clang++", "--version"]],
            oldest: (10, 0),
            install: "it with `xcode-select --install`",
        },
    ],
    debugger: Some(super::debugger::GDB),
    build,
};

const DEFINITION: &str = r"(?x)
    \b (?<result> string | string_view | auto | bool | char | int | short | long | int\d+_t ) \b
    [\s*&]+ (?: const [\s*&]+ )?
    (?: (?<owner> \w+ (?:::\w+)* ) :: )?    # a method that is defined outside its class
    (?<name> \w+ ) \s* \( [^;{]* \{";
const SCOPE: &str = r#"(?x) \b (?:
      (?:class|struct) \s+ (?<class>\w+) \s* (?:final\s*)? (?::[^()]*)?
    | namespace \s* (?<module>[\w:]+)? \s*
    | extern \s* "+ \s*
) \z"#;
const INPUT: &str = r"(?x) \b (?:
      cin \s* (?: >> | \.\s*(?:get|read|peek) | [,)] )
    | stdin \b
    | (?: scanf | getchar\w* | gets ) \s* \(
    | read \s* \( \s* (?: 0 | STDIN_FILENO )
)";

/// The assertions turn a vector's index out of range into a crash, in place of a lucky answer.
static DIALECT: Dialect = Dialect {
    language: &CPP,
    name: "c++",
    extensions: &["cpp", "cc", "cxx"],
    flags: "-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
    prelude: include_str!("cpp/prelude.h"),
};

/// What a compiler says when a file defines a name, such as `count`, that the prelude has too.
const CLASH: &str = "ambiguous|ttt_prelude|in expansion of macro|expanded from macro|/include/";

fn takes(parameter: &str, argument: Takes) -> bool {
    // The type may go by any name, so only those that are plainly something else are refused.
    let other = match argument {
        Takes::Numbers | Takes::Grid => r"[\[*]|\b(?:string|string_view|char|pair|array)\b",
        Takes::Texts => r"[\[*]|\b(?:int|char|array)\b|\A(?:const\s+)?(?:std::)?string",
    };
    !regex(other).is_match(parameter)
}

fn build(job: BuildJob) -> BuildResult {
    let mut compiler = Compiler::new(&job, &DIALECT)?;
    compiler.command +=
        if compiler.is_at_least(11, 13) { " -std=gnu++2b" } else { " -std=gnu++2a" };
    add_library(&mut compiler, &job);
    let unit = match job.entry {
        Some(entry) => {
            add_bridge(&mut compiler, &job);
            let class = (!entry.classes.is_empty()).then(|| entry.scopes().join("::"));
            Unit::with_driver(&CPP, job.source.clone(), entry, adapter(entry, class.as_deref()))
        }
        None => Unit::whole_program(&CPP, job.source.clone()),
    };

    let as_saved = compiler.build(unit.clone());
    let in_class = or_else(as_saved, |_| Some(compiler.build(put_in_class(&job)?)));
    or_else(in_class, |messages| {
        let could_do_without =
            job.source.has(r"^\s*#\s*include") && regex(CLASH).is_match(messages);
        could_do_without.then(|| compiler.without_prelude().build(unit))
    })
}

/// Has the prelude come from a shared build, where GCC precompiles it.
fn add_library(compiler: &mut Compiler, job: &BuildJob) {
    compiler.command += " -idirafter ttt_library";
    let mut library = (compiler.shared_start.clone())
        .file("bits/stdc++.h", include_str!("cpp/stdc++.h"))
        .file("ttt_prelude.h", DIALECT.prelude)
        .file("ttt_bridge.h", include_str!("cpp/bridge.h"));
    // Clang refuses a precompiled header that has been moved.
    if !compiler.is_clang && !job.style.debug {
        library = library.step(&format!("{} -x c++-header ttt_prelude.h", compiler.command), &[]);
    }
    compiler.share("ttt_library", library, None);
    compiler.prelude = Some("ttt_library/ttt_prelude.h");
}

fn add_bridge(compiler: &mut Compiler, job: &BuildJob) {
    let bridge = (compiler.shared_start.clone())
        .file("ttt_bridge.h", include_str!("cpp/bridge.h"))
        .file("bridge.cpp", include_str!("cpp/bridge.cpp"))
        .step(&format!("{} -std=gnu++17 -O2 -c bridge.cpp", job.toolchain.program), &[]);
    compiler.share("ttt_bridge", bridge, Some("bridge.o"));
    compiler.include("ttt_bridge/ttt_bridge.h");
}

/// The file inside the site's class, if its functions may be methods that were saved without it.
fn put_in_class(job: &BuildJob) -> Option<Unit> {
    let entry = job.entry.filter(|entry| entry.classes.is_empty())?;
    let (mut source, class) = (job.source.clone(), entry.signature.class);
    let preamble = r"^[ \t]*(?:#[ \t]*include.*\n|using\s+namespace.*\n)";
    source.enclose(preamble, &format!("struct {class} {{ "), "};");
    Some(Unit::with_driver(&CPP, source, entry, adapter(entry, Some(class))))
}

/// The functions that the driver calls, in terms of the user's function or a method of `class`.
fn adapter(entry: &EntryPoint, class: Option<&str>) -> String {
    let (name, [takes, gives]) = (&entry.name, entry.signature.shape.words());
    let functions = if entry.signature.shape == Shape::Method {
        let class = class.unwrap_or(entry.signature.class);
        format!(
            "void *ttt_create(int ttt_n) {{ return new {class}(ttt_n); }} \
             int ttt_call(void *ttt_object, int ttt_a, int ttt_b, int ttt_c) {{ \
             return (({class} *)ttt_object)->{name}(ttt_a, ttt_b, ttt_c); }} \
             void ttt_free(void *ttt_object) {{ ttt::destroy(({class} *)ttt_object); }}"
        )
    } else {
        let owner = class.map_or(entry.scopes().join("::") + "::", |class| format!("{class}()."));
        format!(
            "void ttt_call(void *ttt_rows, int ttt_count, int *ttt_widths) {{ \
             auto &ttt_argument = ttt::{takes}(ttt_rows, ttt_count, ttt_widths); \
             if (ttt_ready()) ttt::{gives}({owner}{name}(ttt_argument)); }}"
        )
    };
    format!("extern \"C\" {{ {functions} }}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::source::assert_pattern;

    #[test]
    fn a_definition_has_a_result_and_a_body() {
        let found = regex(DEFINITION).captures("string const &A::B::f(int n) const {").unwrap();
        assert_eq!([&found["result"], &found["owner"], &found["name"]], ["string", "A::B", "f"]);
        assert_pattern(DEFINITION, &["int64_t f() {"], &["int f();", "void f() {"]);
    }

    #[test]
    fn classes_and_namespaces_are_scopes() {
        let scopes = ["struct A final : B ", "namespace a::b ", "namespace ", "extern \"\"\" "];
        assert_pattern(SCOPE, &scopes, &["struct A f() ", "if (x) "]);
    }

    #[test]
    fn each_way_to_read_is_known() {
        let reads = ["cin >> n", "cin.get()", "getline(cin, s)", "stdin", "scanf(", "read(0, "];
        assert_pattern(INPUT, &reads, &["cin.tie(0)", "read(file)", "sscanf("]);
    }
}
