//! C++. It uses C's driver, through the functions of `cpp/bridge.h`.

use super::c::{self, Dialect, Plan};
use super::c_family;
use super::{BuildJob, EntryPoint, Grammar, Language, Recipe, Shape, Takes, Toolchain, regex};

pub static CPP: Language = Language {
    id: "cpp",
    title: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "hpp", "hh", "h"],
    looks_like: r"\bvector\s*<|\bpublic\s*:|\bstd::|using namespace",
    non_code: c::NON_CODE,
    grammar: Grammar {
        definitions: &[
            r"\b(?<result>string|string_view|auto|bool|char|int|short|long|int\d+_t)\b[\s*&]+(?:const[\s*&]+)?(?:(?<owner>\w+(?:::\w+)*)::)?(?<name>\w+)\s*\([^;{]*\{",
        ],
        scope: r#"\b(?:(?:class|struct)\s+(?<class>\w+)\s*(?:final\s*)?(?::[^()]*)?|namespace\s*(?<module>[\w:]+)?\s*|extern\s*"+\s*)\z"#,
        indented: false,
    },
    parser: None,
    layout: c_family::LAYOUT,
    takes: Some(takes),
    input: r"\b(?:cin\s*(?:>>|\.\s*(?:get|read|peek)|[,)])|stdin\b)|\b(?:scanf|getchar\w*|gets)\s*\(|\bread\s*\(\s*(?:0|STDIN_FILENO)",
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
    recipes,
};

/// The assertions turn a vector's index out of range into a crash, in place of a lucky answer.
static DIALECT: Dialect = Dialect {
    language: &CPP,
    name: "c++",
    extension: "cpp",
    flags: "-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
    prelude: include_str!("cpp/prelude.h"),
};

/// What a compiler says when a file defines a name, such as `count`, that the prelude has too.
const CLASH: &str = "ambiguous|ttt_prelude|in expansion of macro|expanded from macro|/include/";

fn takes(parameter: &str, argument: Takes) -> bool {
    // The type may go by any name, so only those that are plainly something else are refused.
    let other = match argument {
        Takes::Numbers => r"[\[*]|\b(?:string|string_view|char|pair|array)\b",
        Takes::Texts => r"[\[*]|\b(?:int|char|array)\b|\A(?:const\s+)?(?:std::)?string",
    };
    !regex(other).is_match(parameter)
}

fn recipes(job: BuildJob) -> Vec<Recipe> {
    let Some(mut plan) = Plan::new(&job, &DIALECT) else { return Vec::new() };
    let has_23 = job.toolchain.version.0 >= if plan.is_clang { 13 } else { 11 };
    plan.compiler += if has_23 { " -std=gnu++2b" } else { " -std=gnu++2a" };
    plan.compiler += " -idirafter ttt_library";

    let mut library = (plan.part.clone().file("bits/stdc++.h", include_str!("cpp/stdc++.h")))
        .file("ttt_prelude.h", DIALECT.prelude)
        .file("ttt_bridge.h", include_str!("cpp/bridge.h"));
    // Clang refuses a precompiled header that has been moved.
    if !plan.is_clang && !job.style.debug {
        library = library.step(&format!("{} -x c++-header ttt_prelude.h", plan.compiler), &[]);
    }
    plan.base = plan.base.using("ttt_library", library);
    plan.prelude = "ttt_library/ttt_prelude.h";

    let mut recipes = Vec::new();
    let mut whole = plan.clone().joining(job.source.clone(), None);
    if let Some(entry) = job.entry {
        let bridge = (plan.part.clone().file("ttt_bridge.h", include_str!("cpp/bridge.h")))
            .file("bridge.cpp", include_str!("cpp/bridge.cpp"))
            .step(&format!("{} -std=gnu++17 -O2 -c bridge.cpp", job.toolchain.program), &[]);
        plan.base = plan.base.using("ttt_bridge", bridge);
        plan.objects += " ttt_bridge/bridge.o";
        plan.flags.extend(["-include", "ttt_bridge/ttt_bridge.h"].map(String::from));
        if entry.classes.join("::").contains("::") {
            plan.flags.push("-fno-access-control".to_owned());
        }
        let class = (!entry.classes.is_empty()).then(|| entry.scopes().join("::"));
        whole = plan.clone().joining(job.source.clone(), Some(adapter(entry, class.as_deref())));
        // Its functions may be methods that were saved without their class.
        if class.is_none() {
            let (mut wrapped, class) = (job.source.clone(), entry.signature.class);
            let preamble = r"^[ \t]*(?:#[ \t]*include.*\n|using\s+namespace.*\n)";
            wrapped.enclose(preamble, &format!("struct {class} {{ "), "};");
            recipes.push(plan.joining(wrapped, Some(adapter(entry, Some(class)))).recipe());
        }
    }
    recipes.insert(0, whole.clone().recipe());
    if job.source.has(r"^\s*#\s*include") {
        recipes.push(whole.without_prelude().recipe().only_for(CLASH));
    }
    recipes
}

/// The functions that the driver calls, in terms of the user's function or a method of `class`.
fn adapter(entry: &EntryPoint, class: Option<&str>) -> String {
    let (name, [takes, gives]) = (&entry.name, entry.signature.shape.words());
    let functions = if entry.signature.shape == Shape::Method {
        let class = class.unwrap_or(entry.signature.class);
        format!(
            "void *ttt_create(int ttt_n) {{ return new {class}(ttt_n); }} \
             int ttt_call(void *ttt_it, int ttt_a, int ttt_b, int ttt_c) {{ \
             return (({class} *)ttt_it)->{name}(ttt_a, ttt_b, ttt_c); }} \
             void ttt_free(void *ttt_it) {{ delete ({class} *)ttt_it; }}"
        )
    } else {
        let owner = class.map_or(entry.scopes().join("::") + "::", |class| format!("{class}()."));
        format!(
            "void ttt_call(void *ttt_rows, int ttt_count, int *ttt_widths) {{ \
             auto &ttt_it = ttt::{takes}(ttt_rows, ttt_count, ttt_widths); \
             ttt_ready(); ttt::{gives}({owner}{name}(ttt_it)); }}"
        )
    };
    format!("extern \"C\" {{ {functions} }}")
}
