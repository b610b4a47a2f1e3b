//! C++. It uses C's driver, through the functions of `cpp/bridge.h`.

use std::io;

use super::c::{self, Compiler, Dialect};
use super::draft::Draft;
use super::language::{BuildJob, EntryPoint, Language, Types};
use crate::app::check::build::{Recipe, Toolchain};
use crate::app::check::driver_protocol::{Shape, Takes};
use crate::app::check::source::regex;
use crate::app::check::syntax;

pub static CPP: Language = Language {
    id: "cpp",
    title: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "hpp", "hh", "h"],
    looks_like: r"\bvector\s*<|\bpublic\s*:|\bstd::|using namespace",
    grammar: &syntax::CPP,
    import_places: c::header_places,
    conventions: Some(c::CONVENTIONS),
    types: Some(Types { takes, reads_errors: false }),
    input: c::INPUT,
    toolchains: &[
        Toolchain { probes: &[&["g++", "--version"]], too_new: TOO_NEW, ..c::GCC },
        Toolchain { probes: &[&["clang++", "--version"]], too_new: TOO_NEW, ..c::CLANG },
    ],
    debugger: Some(super::debugger::GDB),
    recipes,
    skip_reason: c::skip_reason,
};

/// An error at a word or a sign that C++20 or C++23 has given a new use.
const TOO_NEW: &str = r"(?x) error:\ (?:
      .* ['‘] (?:std::)? (?:ranges|views|span|format|println|concept) (?:::\w+)* ['’]
    | .print.\ is\ not | expected .* ['‘] (?:this|>) ['’] | expected\ parameter\ declarator
)";

/// The assertions turn a vector's index out of range into a crash, in place of a lucky answer.
static DIALECT: Dialect = Dialect {
    name: "c++",
    extension: "cpp",
    include_path: "CPLUS_INCLUDE_PATH",
    flags: "-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
    prelude: include_str!("cpp/prelude.h"),
};

/// What a compiler says when a file defines a name, such as `count`, that the prelude has too.
const CLASH: &str = "ambiguous|ttt_prelude|in expansion of macro|expanded from macro|/include/";

fn takes(types: &str, argument: Takes) -> bool {
    // The type may go by any name, so only those that are plainly something else are refused.
    let other = match argument {
        Takes::Numbers | Takes::Grid => {
            r"[\[*]|\b(?:const)?(?:string|string_view|char|pair|array)\b"
        }
        Takes::Texts => r"[\[*]|\b(?:const)?(?:int|char|array)\b|\A(?:const)?(?:std::)?string",
    };
    !regex(other).is_match(types)
}

/// As it is, then inside the site's class, and then without the prelude.
fn recipes(job: &BuildJob, draft: &Draft) -> io::Result<Vec<Recipe>> {
    let (mut compiler, source) = (Compiler::new(job, draft, &DIALECT)?, &draft.source);
    compiler.command +=
        if compiler.is_at_least(11, 13) { " -std=gnu++2b" } else { " -std=gnu++2a" };
    add_library(&mut compiler, job);
    let as_it_is = job.entry.map(|entry| {
        add_bridge(&mut compiler, job);
        adapter(entry, (!entry.classes.is_empty()).then(|| entry.scopes().join("::")).as_deref())
    });
    let mut recipes = vec![compiler.recipe(source.edits(), as_it_is.as_deref())];
    // Its functions may be methods that were saved without their class.
    if let Some(entry) = job.entry.filter(|entry| entry.classes.is_empty() && compiler.may_retry())
    {
        let (mut edits, class) = (source.edits(), entry.signature.class);
        let start = source.items.first().map_or(0, |first| first.range.start);
        let start = source.find("private :").fold(start, |start, label| start.min(label.start));
        let start = source.find("public :").fold(start, |start, label| start.min(label.start));
        edits.enclose(start, &format!("struct {class} {{ "), "};");
        recipes.push(compiler.recipe(edits, Some(&adapter(entry, Some(class)))));
    }
    if compiler.may_retry() && draft.errors_say(CLASH) && !source.imports.is_empty() {
        recipes.push(compiler.without_prelude().recipe(source.edits(), as_it_is.as_deref()));
    }
    Ok(recipes)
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
        library =
            library.step(&format!("{} -MMD -x c++-header ttt_prelude.h", compiler.command), &[]);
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
