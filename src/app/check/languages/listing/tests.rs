use pretty_assertions::assert_eq;

use super::*;

fn listing(language: &str, text: &str) -> Listing {
    Listing::new(text, Language::named(language).unwrap())
}

/// Asserts that each text defines just these functions, written as `path/number of arguments`.
#[track_caller]
fn assert_defines(language: &str, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let found = listing(language, text).definitions(|_| true);
        let found =
            found.iter().map(|found| format!("{}/{}", found.path(), found.parameters.len()));
        assert_eq!(Vec::from_iter(found).join(" "), *expected, "{text}");
    }
}

#[test]
fn python_has_functions_methods_and_lambdas() {
    assert_defines(
        "python",
        &[
            ("def f(a, b=(1, 2)):\n  def inner(): pass", "f/2"),
            ("class A:\n  class B:\n    def f(self, a: Dict[int, int]): pass", "A.B.f/1"),
            ("f = lambda a: a\nA.g = lambda self, a, b: a", "f/1 A.g/2"),
            ("class Lösung:\n  def f(self, a): pass", "Lösung.f/1"),
            ("import os\n    def pasted(self, a): pass", "pasted/1"),
            ("# def f(): pass\n'''\ndef g(): pass\n'''", ""),
        ],
    );
}

#[test]
fn ruby_has_methods_with_and_without_brackets() {
    assert_defines(
        "ruby",
        &[
            ("def f(a)\nend\ndef g a, b\nend", "f/1 g/2"),
            ("module M\n  class A\n    def self.f(a) = a\n  end\nend", "M.A.f/1"),
            ("A = 1<<BC\ndef won?(a)\n  BC\nend", "won?/1"),
            ("=begin\ndef f(a)\n=end\nA = <<~TEXT\n  def g(a)\nTEXT\n__END__\ndef h(a)", ""),
        ],
    );
}

#[test]
fn javascript_has_many_ways_to_define_a_function() {
    assert_defines(
        "javascript",
        &[
            ("function f(a) { function inner() {} }", "f/1"),
            ("export default async function f(a) {}", "f/1"),
            ("module.exports = function f(a) {}", "exports/1 f/1"),
            ("var f = function (a) {}, g = (a, b) => a, h = a => a;", "f/1 g/2 h/1"),
            ("A.prototype.f = function (a) {};", "A.f/1"),
            ("export default (a) => a", "default/1"),
            ("const A = { f: function (a) {}, g: (a) => a, h(a) {} };", "A.f/1 A.g/1 A.h/1"),
            ("class A extends B { static f(a) {} }", "A.f/1"),
            ("const A = class { f(a) {} }", "A.f/1"),
            ("function A(n) { this.f = (a) => a; }", "A/1 A.f/1"),
            ("A.prototype = { f(a) {} }", "A.f/1"),
            ("module.exports = { f(a) {} }", "f/1"),
            ("x = /[/]function f() {/; y = `function g() {}`;", ""),
        ],
    );
}

#[test]
fn a_javascript_function_is_shadowed_by_a_var_of_its_name() {
    let found = listing("js", "var f = (a) => a;\nfunction f(a) {}").definitions(|_| true);
    assert_eq!(Vec::from_iter(found.iter().map(|found| found.is_shadowed)), [false, true]);
}

#[test]
fn typescript_has_types_and_namespaces_too() {
    assert_defines(
        "typescript",
        &[
            ("const f: (a: T) => T = (a: Map<K, V>): T => a;", "f/1"),
            ("namespace N { export function f(a: T): T {} }", "N.f/1"),
            ("class A implements I { private f(a: T, b: T): T {} }", "A.f/2"),
            ("function f(a: T);", ""),
        ],
    );
}

#[test]
fn c_has_functions_and_prototypes_are_none() {
    assert_defines(
        "c",
        &[
            ("int f(int a);\nchar *g(int **a, int n) { }\nint h(void) { }", "g/2 h/0"),
            ("/* int f(int a) { } */", ""),
        ],
    );
}

#[test]
fn cpp_has_classes_namespaces_and_methods_defined_outside() {
    assert_defines(
        "cpp",
        &[
            ("namespace n { class A { public: string f(map<int, int>& a) { } }; }", "n.A.f/1"),
            ("int A::f(int a, int b) { }", "A.f/2"),
        ],
    );
}

#[test]
fn java_has_methods_and_constructors_are_none() {
    assert_defines(
        "java",
        &[(
            "class A { public A(int n) { } static class B { String f(int[][] a) { } } }",
            "A.B.f/1",
        )],
    );
}

#[test]
fn csharp_has_methods_with_either_kind_of_body() {
    assert_defines(
        "csharp",
        &[("namespace N { class A { int F(int a) => a; bool G() { } } }", "N.A.F/1 N.A.G/0")],
    );
}

#[test]
fn go_has_functions_and_methods_with_a_receiver() {
    assert_defines(
        "go",
        &[("func f(a [][]int) string { }\nfunc (t *A) G(a int, b int) int { }", "f/1 A.G/2")],
    );
}

#[test]
fn rust_has_functions_in_modules_and_impls() {
    assert_defines(
        "rust",
        &[("mod m { impl A { fn r#move(&mut self, a: i32) { fn inner() {} } } }", "m.A.r#move/1")],
    );
}

#[test]
fn definitions_are_chosen_by_their_plain_names_and_know_their_lines() {
    let listing = listing("python", "def other(): pass\n\ndef Is_Solved(board): pass");
    let found = listing.definitions(|name| name == "issolved");
    assert_eq!(Vec::from_iter(found.iter().map(Definition::to_string)), ["Is_Solved (line 3)"]);
}

#[test]
fn reading_input_counts_in_code_and_not_in_a_comment() {
    for (language, comment, code) in [
        ("python", "#", "input()"),
        ("ruby", "#", "gets"),
        ("javascript", "//", "fs.readFileSync(0)"),
        ("javascript", "//", "const ask = require('prompt-sync')();"),
        ("typescript", "//", "process.stdin"),
        ("c", "//", "scanf(format)"),
        ("cpp", "//", "cin >> n;"),
        ("java", "//", "System.in"),
        ("csharp", "//", "Console.ReadLine()"),
        ("go", "//", "fmt.Scan(&n)"),
        ("rust", "//", "io::stdin()"),
    ] {
        assert!(listing(language, code).reads_input(), "{code}");
        assert!(!listing(language, &format!("{comment} {code}")).reads_input(), "{code}");
    }
}

#[test]
fn a_parameter_has_a_name_a_type_and_perhaps_a_default() {
    for (language, text, expected) in [
        ("c", "int f(const int *a[], int) {}", "a:constint*[] :int"),
        ("cpp", "V f(map<A, B> &a, int b = g(1, 2)) {}", "a:map<A,B>& b:int="),
        ("java", "int f(int[] a[], int... b) {}", "a:int[][] b:int..."),
        ("csharp", "int F(Grid a = null, params int[] b) {}", "a:Grid= b:paramsint[]"),
        ("go", "func f(a, b [3]int) {}", "a:[3]int b:[3]int"),
        ("rust", "fn f<'a>(&self, mut a: &'a [T]) {}", "a:&'a[T]"),
        ("python", "def f(self, a: int, *, b=1): pass", "a:int b:="),
        ("ruby", "def f(a, b = 1, c: 2) end", "a: b:= c:="),
        ("ts", "function f(a: T[], b = 1) {}", "a:T[] b:="),
    ] {
        let found = listing(language, text).definitions(|_| true).remove(0).parameters;
        let shown = found.iter().map(|it| {
            format!("{}:{}{}", it.name, it.type_name, if it.has_default { "=" } else { "" })
        });
        assert_eq!(Vec::from_iter(shown).join(" "), expected, "{text}");
    }
}

#[test]
fn imports_are_read_from_statements_and_never_from_prose() {
    for (language, text, expected) in [
        ("python", "from ..a import b as c\nimport d.e\nf('from 1 to 9')", "..a.b:c d.e:d"),
        ("ruby", "require_relative 'a'\nputs 'require b'", "a:"),
        ("js", "import a, {b} from './c'\nd = require('e') // import 'f'", "./c:a,b e:"),
        ("c", "#include <a.h>\n#include \"b.h\"\n/* #include <c.h> */", "a.h: b.h:"),
        ("java", "import a.B; import static c.D.*;", "a.B:B c.D:"),
        ("csharp", "using A.B; using C = D.E;", "A.B: D.E:C"),
        ("go", "import (\"math/rand/v2\"; . \"a\")", "math/rand/v2:rand a:"),
        ("rust", "mod a; use b::{c as d, e::F};", "a:a b::{c as d, e::F}:d,F"),
    ] {
        let imports = listing(language, text).source.imports.clone();
        let shown = imports.iter().map(|it| format!("{}:{}", it.path, it.names.join(",")));
        assert_eq!(Vec::from_iter(shown).join(" "), expected, "{text}");
    }
}

#[test]
fn a_keyword_for_a_name_is_a_syntax_error() {
    let has_errors = |text| listing("python", text).has_syntax_errors();
    assert!(has_errors("def f():\n  return return"));
    assert!(!has_errors("def f():\n  return match"));
}

#[test]
fn strings_come_without_their_quotes_or_a_line_end() {
    let listing = listing("c", r#"printf("yes\n", 'X'); // "no""#);
    assert_eq!(Vec::from_iter(listing.strings()), ["yes", "X"]);
}
