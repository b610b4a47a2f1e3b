//! The layout that C, C++, Java and C# share.

use super::layout::{Declares, Layout, squeezed};
use crate::app::check::source::{Boundary, first_group, regex};

pub(super) const LAYOUT: Layout = Layout { ends_statement, declares, is_script: false };

/// What may come before a declaration, and is no part of its name.
const PREFIXES: &str = r"(?x)\A(?:\s*(?:
      @\w+ (?:\([^)]*\))?           # Java's annotations
    | \[[^\]]*\]+                   # the attributes of C# and C++
    | template \s* <[^>]*>
))*";
const OPEN_BLOCK: &str = r#"(?x)\A(?:
      (?:inline\s+)? (namespace\b [^{;=]*)
    | (extern) \s* "+ \s*
    | [\w\s]* \bpartial \s+ \w+ \s+ (\w+) [^{]*
)\{"#;
/// A type with a body. The name of a specialised template has its arguments.
const TYPE: &str = r"(?x)\A [\w\s]* \b(?:class|struct|union|enum|interface|record) \s+
    (\w+ (?:<[^>]*>)?) \s*
    (?: \{ | : | \( | (?:extends|implements|final)\b )";
/// A function that has a body: its name, its parameters, and C++'s `const`.
const FUNCTION: &str = r"(?x)\A [^=({]*?
    ( (?:\w+::)* (?: operator\s*(?:\(\))?[^(]* | ~?\w+ ) ) \s*
    \( ([^{;]*?) \) \s* (const\b)?
    [^;]*? (?:\{|=>)";
/// A name after its type, before what may follow a variable or a property.
const VARIABLE: &str = r"\A[^=({]*?[\w>\]*&][\s*&]+(\w+)\s*(?:\[[^\]]*\]\s*)*(?:[=;{]|,[^>]*\z)";

fn ends_statement(boundary: Boundary) -> bool {
    let Boundary { statement, .. } = boundary;
    if statement.starts_with('#') {
        boundary.is_line_end() && !statement.ends_with('\\')
    } else if statement.ends_with(':') {
        regex(r"\A(?:public|protected|private)\s*:\z").is_match(statement)
    } else {
        boundary.is_semicolon_or_brace() && !names_follow_the_brace(boundary)
    }
}

/// As in `typedef struct { … } Board;` and `int a[] = {1}, b;`.
fn names_follow_the_brace(boundary: Boundary) -> bool {
    let names = regex(r"\A(?:,|\(\s*\)|\**\w+\s*[;,\[])");
    boundary.statement.ends_with('}') && names.is_match(boundary.next_code())
}

fn declares(statement: &str) -> Declares {
    let statement = regex(PREFIXES).replace(statement, "");
    let statement = statement.trim_start();
    if let Some(name) = first_group(OPEN_BLOCK, statement) {
        Declares::OpenBlock(squeezed(name))
    } else if statement.starts_with("typedef") {
        Declares::once(first_group(r"(\w+)\s*(?:\[[^\]]*\]\s*)*;\z", statement))
    } else if let Some(name) = first_group(TYPE, statement) {
        Declares::once(Some(name))
    } else if let Some(found) = regex(FUNCTION).captures(statement) {
        let constant = found.get(3).map_or("", |word| word.as_str());
        let types = parameter_types(&found[2]);
        Declares::once(Some(format!("{}({types}){constant}", squeezed(&found[1]))))
    } else if regex(r"\A(?:#|(?:using|import|package|extern)\b|(?:class|struct)\s+\w+\s*;)")
        .is_match(statement)
    {
        Declares::Nothing
    } else {
        Declares::once(first_group(VARIABLE, statement))
    }
}

/// `parameters` without their names and default values.
fn parameter_types(parameters: &str) -> String {
    let name = regex(r"([\s*&\]>.])\w+\s*((?:\[[^\]]*\]\s*)*)(?:=[^,]*)?(,|\z)");
    squeezed(&name.replace_all(parameters, "$1$2$3"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::languages::c::C;
    use crate::app::check::source::SourceCode;

    #[test]
    fn each_kind_of_statement_is_split_off() {
        let statements = [
            "#define TWO \\\n 2",
            "typedef struct { int n; } Board;",
            "int a[] = {1}, b;",
            "auto fast = [] { return 0; }();",
            "public:",
            "struct A : B { };",
            "int f() { }",
            "int n;",
        ];
        let text = statements.join("\n");
        let found = SourceCode::new(&text, &C.non_code).statements(0..text.len(), ends_statement);
        assert_eq!(Vec::from_iter(found.into_iter().map(|range| &text[range])), statements);
    }

    #[test]
    fn a_name_is_read_with_what_sets_it_apart() {
        for (statement, name) in [
            ("@Tag(1) public final class A extends B { }", Some("A")),
            ("[Serializable] struct A { }", Some("A")),
            ("template <class T> struct hash<A> { };", Some("hash<A>")),
            ("typedef struct node { int n; } Node;", Some("Node")),
            ("struct Board *make(int n) { }", Some("make(int)")),
            (
                "int A::at(vector<int> &row, int i = 0) const { }",
                Some("A::at(vector<int>&,int)const"),
            ),
            ("bool operator==(A other) { }", Some("operator==(A)")),
            ("static int Sum(int[] all) => 0;", Some("Sum(int[])")),
            ("const int LINES[8][3] = { };", Some("LINES")),
            ("Map<A, B> seen = new HashMap<>();", Some("seen")),
            ("int f(int n);", None),
            ("struct Board;", None),
            ("using namespace std;", None),
        ] {
            assert_eq!(declares(statement), Declares::once(name), "{statement}");
        }
    }

    #[test]
    fn open_blocks_are_named() {
        for (statement, name) in [
            ("namespace a::b { }", "namespacea::b"),
            ("extern \"\"\" { }", "extern"),
            ("public partial class A : B { }", "A"),
        ] {
            assert_eq!(declares(statement), Declares::OpenBlock(name.into()));
        }
    }
}
