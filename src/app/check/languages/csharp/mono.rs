//! Building with Mono, whose compiler knows most of C# 7 and nothing later.

use crate::app::check::build::{Builder, Recipe};
use crate::app::check::languages::errors::Errors;
use crate::app::check::languages::language::Language;
use crate::app::check::source::{SourceCode, regex};

const MCS: &str =
    "mcs -debug -unsafe -warn:0 -langversion:latest -r:System.Numerics -out:solution.exe";
/// Code that Mono does not know.
const NEWER: &str = r"(?x)
      [\w)\]] \s+ switch\b                                  # a switch expression
    | \bnew \s* \(                                          # `new` with no type
    | \[ \s* \^ | \.\.                                      # an index from the end, or a range
    | (?: [=(,] | \breturn ) \s* \[                         # a collection expression
    | \bis \s+ (?: not\b | [<>{\[(] | .*\s(?:or|and)\s )    # a pattern
    | \) \s* = \s* \( | \bforeach \s* \( \s* (?:var\s*)? \( # some ways to take a tuple apart
    | \?\?=
    | \b (?:string|object) \?                               # a nullable reference
    | \brecord \s+ \w | \binit\b
    | \busing \s+ var\b
    | \b (?:PriorityQueue|BitOperations) \b | \. (?:Chunk|MinBy|MaxBy) \(
    | \b (?:HttpClient|Random\.Shared) \b | \b (?:ReadOnly)?Span \s* <
    | \b System \. (?:Net\.Http|Text\.Json|Collections\.(?:Immutable|Frozen)) \b";
/// A tuple that is an argument of a generic type.
const TUPLE_ARGUMENT: &str = r"\w<(?:[\w\s.\[\]]+,)*\s*\([\w\s,.\[\]?]+\)";

/// `recipe`, with the commands that compile with `words` and then run with `arguments`.
pub(super) fn commands(recipe: Recipe, words: &[&str], arguments: &[&str]) -> Recipe {
    let recipe = recipe.step(MCS, words).env("MONO_DEBUG", "no-gdb-backtrace");
    // New objects then stay in the processor's cache.
    let recipe = recipe.env("MONO_GC_PARAMS", "nursery-size=1m");
    recipe.run("mono --debug @/solution.exe", arguments)
}

/// Mono takes `(a, b) = (b, a)` for `a = b; b = a` if they are fields, unless a call makes the pair.
pub(super) fn mend_swaps(source: &mut SourceCode) {
    for swap in source.find(r"\((?:\s*[\w.]+\s*,)+\s*[\w.]+\s*\)\s*=\s*\(").iter().rev() {
        source.insert(swap.end - 1, "System.ValueTuple.Create");
    }
}

/// Whether one of the `errors` is at code that is too new for Mono.
pub(super) fn is_too_new(csharp: &Language, errors: Errors) -> bool {
    let source = errors.source;
    let mut local_functions = source.find(r"\b(?:void|bool|int|char|string)\S*\s+\w+\s*\(");
    local_functions.retain(|function| csharp.grammar.scopes(source, function.start).is_none());
    // A program may now be statements alone, with no `Main`.
    let has_no_main = source.has(csharp.input) && !source.has(r"\bMain\b");
    errors.say(if has_no_main { "CS1525|CS1644" } else { "CS1644" })
        || errors.are_at(NEWER)
        || local_functions.iter().any(|function| errors.are_on_line_of(function.end))
}

/// Whether Mono cannot parse `code`, but can once its tuples in generic types are plain `int`s.
/// It takes such as `List<List<(int, int)>>` for a comparison.
pub(super) fn misreads_tuples(mut code: SourceCode, builder: &Builder) -> bool {
    let parses = |code: &SourceCode| {
        let recipe = Recipe::default().file("probe.cs", code.text());
        builder.compiles(&recipe.step("mcs --parse -unsafe -langversion:latest probe.cs", &[]))
    };
    if !code.has(TUPLE_ARGUMENT) || parses(&code) {
        return false;
    }
    code.rewrite(TUPLE_ARGUMENT, |found| regex(r"\([^)]*\)").replace(found, "int").into_owned());
    parses(&code)
}

#[cfg(test)]
mod tests {
    use super::NEWER;
    use crate::app::check::source::assert_pattern;

    #[test]
    fn newer_code_is_told_from_older() {
        let newer = "n switch {|a = new();|a[^1]|a[1..]|a = [1];|n is not 1|n is 1 or 2|\
                     (a, b) = (1, 2)|foreach (var (a, b) in|a ??= b|string? a|record A(|{ init; }|\
                     using var a|PriorityQueue<|all.MaxBy(|Random.Shared|Span<int>|System.Text.Json";
        let older =
            ["switch (n) {", "new A()", "a[b[1]]", "n is int", "a ?? b", "int? a", "a.Max("];
        assert_pattern(NEWER, &Vec::from_iter(newer.split('|')), &older);
    }
}
