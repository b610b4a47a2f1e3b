//! AddressSanitizer and UndefinedBehaviorSanitizer, and our own check for memory that is never set.

use crate::app::check::build::Recipe;
use crate::app::check::source::Source;
use crate::app::check::syntax::Node;

/// The checks that LeetCode builds with. Each finding ends the program.
pub(super) const FLAGS: &str =
    "-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer";
/// Leaks are no fault. `memory.c` fills new memory, and needs locals to be on the real stack. The
/// rest keep the sanitizer small and quick, and give a place for every kind of crash.
const ADDRESS_OPTIONS: &str = "detect_leaks=0:detect_stack_use_after_return=0:\
    detect_container_overflow=0:quarantine_size_mb=1:thread_local_quarantine_size_kb=64:\
    malloc_context_size=4:handle_abort=1:handle_sigill=1:handle_sigtrap=1:\
    verify_asan_link_order=0:stack_trace_format=\"  at %S\"";
const UNDEFINED_OPTIONS: &str = "print_stacktrace=1:print_summary=1:stack_trace_format=\"  at %S\"";
/// An optimiser removes the reads and writes that the sanitizers look for. So the user's own
/// functions are not optimised, though the library's templates, which come before this, are.
pub(super) const UNOPTIMISED: &str = "#ifdef __clang__\n#pragma clang optimize off\n\
    #else\n#pragma GCC optimize(\"O0\")\n#endif\n";

/// Whether it has a variable or a member with no initialiser, or gets memory from the heap.
pub(super) fn may_leave_memory_unset(source: &Source) -> bool {
    let has_no_value = |node: Node| match node.kind() {
        "declaration" | "field_declaration" => {
            let is_bare =
                |it: &&Node| !["init_declarator", "function_declarator"].contains(&it.kind());
            node.fields("declarator").iter().filter(is_bare).count()
                > node.fields("default_value").len()
        }
        _ => false,
    };
    ["malloc", "realloc", "alloca", "new", "reserve"].iter().any(|name| source.has(name))
        || source.has_syntax_errors
        || source.tree().is_none_or(|tree| tree.root().descendants().any(has_no_value))
}

/// `recipe`, with the sanitizers' options set for its program.
pub(super) fn with_options(recipe: Recipe) -> Recipe {
    recipe.env("ASAN_OPTIONS", ADDRESS_OPTIONS).env("UBSAN_OPTIONS", UNDEFINED_OPTIONS)
}

/// Builds `memory.o`, which fills new memory, and a program that runs only if the sanitizers work.
pub(super) fn memory_filler(start: Recipe, compiler: &str, with_zeros: bool) -> Recipe {
    let zeroed = with_zeros.then_some("-DTTT_ZEROED");
    with_options(start.file("memory.c", include_str!("memory.c")))
        .file("probe.c", "int main(void) { return 0; }")
        .step(&format!("{compiler} -O3 -c -x c memory.c"), zeroed.as_slice())
        .step(&format!("{compiler} {FLAGS} memory.o -x c probe.c -o probe"), &[])
        .run("@/probe", &[])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::syntax::CPP;

    #[test]
    fn memory_with_no_initialiser_is_noticed() {
        let is_unset =
            |code| may_leave_memory_unset(&Source::new(format!("void f() {{ {code} }}"), &CPP));
        for code in [
            "{ unsigned int n; }",
            "{ for (int i; ;); }",
            "{ char *cells[3][3]; }",
            "{ array<int, 9> cells; }",
            "{ int a = 0, b; }",
            "p = malloc(9);",
        ] {
            assert!(is_unset(code), "{code}");
        }
        for code in ["{ int n = 0; return n; }", "{ using namespace std; }", "{ n++; }"] {
            assert!(!is_unset(code), "{code}");
        }
    }
}
