use super::others;
use crate::app::check::languages::{Language, Listing};

/// The numbers of the `lines` that are blanked, to keep each function `solve` in turn.
fn blanked(language: &str, lines: &[&str]) -> Vec<Vec<usize>> {
    let listing = Listing::new(lines.join("\n"), Language::named(language).unwrap());
    let attempts = listing.definitions(|name| name == "solve").into_iter().map(|kept| {
        let one = listing.source.without(others(&kept, &listing.source));
        assert_eq!(one.text().len(), listing.text().len());
        let numbered = (1..).zip(one.text().lines());
        numbered.filter(|(_, line)| line.trim().is_empty()).map(|(number, _)| number).collect()
    });
    attempts.collect()
}

#[test]
fn any_of_three_classes_can_be_kept() {
    let class = "class Solution { int solve(int n) { return 1; } };";
    for language in ["java", "csharp", "cpp"] {
        assert_eq!(blanked(language, &[class; 3]), [[2, 3], [1, 3], [1, 2]], "{language}");
    }
}

#[test]
fn a_helper_goes_with_its_attempt_whether_it_leads_or_follows() {
    let (helper, solve) = ("func help() {}", "func solve() { help() }");
    assert_eq!(blanked("go", &[helper, solve, helper, solve]), [[3, 4], [1, 2]]);
    assert_eq!(blanked("go", &[solve, helper, solve, helper]), [[3, 4], [1, 2]]);
    assert_eq!(
        blanked("go", &["func solve() {}", helper, solve, helper, solve]),
        [[3, 4, 5], [1, 4, 5], [1, 2, 3]]
    );
}

#[test]
fn overloads_are_no_attempts() {
    let class = [
        "class Solution { public:",
        "void help(int n) { }",
        "int solve(int first) { }",
        "void help(string text) { }",
        "void help(int other) { }",
        "int solve(int second) { }",
        "int solve(int n, int m) { }",
        "};",
    ];
    assert_eq!(blanked("cpp", &class), [vec![5, 6], vec![2, 3], vec![]]);
}

#[test]
fn a_file_with_one_attempt_is_never_changed() {
    let helper = "int help() { return 0; }";
    assert_eq!(blanked("c", &[helper, helper, "int solve() { }"]), [[0; 0]]);
    let class = "class Solution { int Solve() { } }";
    assert_eq!(blanked("csharp", &["namespace Old {", class, "}", class]), [[0; 0]; 2]);
}

#[test]
fn blocks_of_one_name_share_their_members() {
    let block = ["use a::B;", "impl Solution {", "pub fn solve() {}", "}"];
    assert_eq!(blanked("rust", &[block, block].concat()), [[5, 7], [3, 5]]);
    let class = ["class Solution", "  def solve", "    1", "  end", "end"];
    assert_eq!(blanked("ruby", &[class, class].concat()), [vec![7, 8, 9], vec![]]);
}

#[test]
fn python_loses_only_what_would_take_the_place_of_the_attempt() {
    let attempt = ["LINES = []", "@tag", "class Solution:", "  def solve(self): pass"];
    assert_eq!(blanked("python", &[attempt, attempt].concat()), [vec![5, 6, 7, 8], vec![]]);
}

#[test]
fn what_builds_on_an_attempt_stays_unless_it_is_another() {
    let first = ["class Solution:", "  def solve(self): pass", "class Solution(Solution):"];
    let with = |method| blanked("python", &[&first[..], &[method]].concat());
    assert_eq!(with("  def help(self): pass"), [[0; 0]]);
    assert_eq!(with("  def solve(self): pass"), [vec![3, 4], vec![]]);
    assert_eq!(blanked("python", &["def solve(): pass", "solve = other"]), [[0; 0]]);
}

#[test]
fn javascript_loses_what_it_would_refuse_or_call_instead() {
    let attempt = ["let n = 0", "n = 1", "export const solve = () =>", "  n"];
    assert_eq!(blanked("js", &[attempt, attempt].concat()), [[5, 7, 8], [1, 3, 4]]);
    assert_eq!(blanked("js", &["function solve() {}"; 2]), [vec![2], vec![]]);
    assert_eq!(blanked("js", &["var solve = () => 1;", "function solve() {}"]), [[2], [1]]);
    assert_eq!(blanked("js", &["let solve = () => 1", "solve = () => 2"]), [vec![2], vec![]]);
    assert_eq!(blanked("js", &["class A {", "solve() {}", "solve() {}", "}"]), [vec![3], vec![]]);
}
