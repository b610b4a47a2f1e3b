//! A problem's signature in each language, spelled as LeetCode spells it.

use crate::app::check::driver_protocol::{Gives, Shape, Takes};
use crate::app::check::languages::Language;
use crate::app::check::problems::Function;

/// A template for each language, each after a line such as `=== python function`.
const TEMPLATES: &str = include_str!("signatures.txt");

/// A language's id; its types for a list of lists of integers, a list of strings, a string and a
/// boolean; and its empty string and its false.
#[rustfmt::skip]
const TYPES: [[&str; 7]; 10] = [
    ["python", "List[List[int]]", "List[str]", "str", "bool", "\"\"", "False"],
    ["java", "int[][]", "String[]", "String", "boolean", "\"\"", "false"],
    ["csharp", "int[][]", "string[]", "string", "bool", "\"\"", "false"],
    ["cpp", "vector<vector<int>>&", "vector<string>&", "string", "bool", "\"\"", "false"],
    ["c", "int** moves, int movesSize, int* movesColSize", "char** board, int boardSize", "char*", "bool", "\"\"", "false"],
    ["go", "[][]int", "[]string", "string", "bool", "\"\"", "false"],
    ["rust", "Vec<Vec<i32>>", "Vec<String>", "String", "bool", "String::new()", "false"],
    ["javascript", "number[][]", "string[]", "string", "boolean", "\"\"", "false"],
    ["typescript", "number[][]", "string[]", "string", "boolean", "\"\"", "false"],
    ["ruby", "Integer[][]", "String[]", "String", "Boolean", "\"\"", "false"],
];

/// The code of `function`, with a body that gives one answer to all.
pub(super) fn stub(function: &Function, parameter: &str, language: &Language) -> String {
    let Shape::Function(takes, gives) = function.signature.shape else {
        return template(language, "class").to_owned();
    };
    let types = TYPES.into_iter().find(|[id, ..]| *id == language.id);
    let [_, numbers, texts, text, boolean, empty, no] = types.expect("each language has a row");
    let (result, answer) = if gives == Gives::Boolean { (boolean, no) } else { (text, empty) };
    let name = function.name;
    let snake_case = name.chars().map(|letter| match letter.is_uppercase() {
        true => format!("_{}", letter.to_lowercase()),
        false => letter.to_string(),
    });
    template(language, "function")
        .replace("$snake_case", &String::from_iter(snake_case))
        .replace("$PascalCase", &(name[..1].to_uppercase() + &name[1..]))
        .replace("$camelCase", name)
        .replace("$parameter", parameter)
        .replace("$takes", if takes == Takes::Texts { texts } else { numbers })
        .replace("$gives", result)
        .replace("$answer", answer)
}

fn template(language: &Language, kind: &str) -> &'static str {
    let heading = format!("{} {kind}\n", language.id);
    let mut templates = TEMPLATES.split("=== ");
    templates.find_map(|it| it.strip_prefix(&heading)).expect("each language has both kinds")
}
