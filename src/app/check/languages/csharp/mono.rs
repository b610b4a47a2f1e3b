//! Building with Mono, whose compiler knows most of C# 7 and nothing later.

use crate::app::check::build::Recipe;
use crate::app::check::source::Edits;
use crate::app::check::syntax::Node;

const MCS: &str =
    "mcs -debug -unsafe -warn:0 -langversion:latest -r:System.Numerics -out:solution.exe";
/// Its errors of syntax, those for what it has not implemented, and those at .NET's newer classes.
pub(super) const TOO_NEW: &str = r"(?x) \bCS (?: 10[0-4]\d | 15[12]\d | 1644 | 0453 | 8\d{3} ) \b
    | ` (?: PriorityQueue | BitOperations | Chunk | MinBy | MaxBy | HttpClient | Shared
          | (?:ReadOnly)?Span | Http | Json | Immutable | Frozen ) '";

/// `recipe`, with the commands that compile with `words` and then run with `arguments`.
pub(super) fn commands(recipe: Recipe, words: &[&str], arguments: &[&str]) -> Recipe {
    let recipe = recipe.step(MCS, words).env("MONO_DEBUG", "no-gdb-backtrace");
    // New objects then stay in the processor's cache.
    let recipe = recipe.env("MONO_GC_PARAMS", "nursery-size=1m");
    recipe.run("mono --debug @/solution.exe", arguments)
}

/// Changes `node`, if Mono would refuse or misread it and another spelling means the same.
pub(super) fn respell(node: Node, edits: &mut Edits) {
    let tuple = |field| node.field(field).filter(|side| side.kind() == "tuple_expression");
    match node.kind() {
        "file_scoped_namespace_declaration" => {
            node.child(";").into_iter().for_each(|sign| edits.replace(sign.range(), "{"));
            edits.append("}");
        }
        // It takes `(a, b) = (b, a)` for `a = b; b = a` if they are fields, unless a call makes the pair.
        "assignment_expression" if tuple("left").is_some() => {
            tuple("right")
                .into_iter()
                .for_each(|it| edits.insert(it.range().start, "System.ValueTuple.Create"));
        }
        _ => {}
    }
}
