//! Files that lean on others, and toolchains that lean on the user's folder.
//!
//! Each fixture in `fixtures/projects.txt` is a trial. Its name starts with its language.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use libtest_mimic::Trial;
use serde_json::Value;

use super::support::{
    Desk, Fixture, GAMES, assert_says, compilers, fixture, fixtures, slow, trial, trials,
};
use crate::common;

pub fn trials() -> Vec<Trial> {
    let projects = fixtures("projects").into_iter().map(|project| {
        let tools = compilers(project.language());
        trial(tools, &format!("projects::{}", project.name), move || is_judged(&project))
    });
    let dear = [
        trials!(&["go"]; a_change_to_a_file_beside_it_is_seen),
        trials!(&["mcs", "mono"]; what_is_too_new_for_mono_is_no_compile_error),
        trials!(&["g++"]; a_game_with_a_missing_return_is_built_as_at_home),
        trials!(&["javac"]; a_compact_java_program_is_run_or_needs_java_25),
        trials!(&["python3"]; newer_syntax_is_judged_or_skipped),
        trials!(&["python3"]; python_follows_a_version_manager),
        trials!(&["javac"]; java_follows_a_version_manager),
        trials!(&["rustc"]; rust_follows_a_version_manager),
    ];
    let quick = [
        trials!(&["gcc"]; a_relative_path_leads_to_the_compiler),
        trials!(&["sh"]; an_old_jdk_is_no_compile_error, a_toolchain_that_fails_gives_its_reason),
        trials!(&[]; a_class_with_no_main_needs_an_adapter),
    ];
    projects
        .chain(dear.into_iter().flatten())
        .map(slow)
        .chain(quick.into_iter().flatten())
        .collect()
}

fn is_judged(project: &Fixture) {
    let (desk, files) = (Desk::new(), project.files());
    files.iter().for_each(|(path, code)| desk.write(path, code));
    let mut command = desk.command(&[files[0].0, "--problem", "1275", "--cases", GAMES]);
    // A folder `include` stands for the headers of an installed library.
    if desk.path("include").exists() {
        command.env("CPATH", "include");
    }
    let report = desk.report_of(&mut command);
    assert_says(
        &report,
        &project.expected[0],
        project.expected.get(1).map(String::as_str).as_slice(),
    );
}

fn a_change_to_a_file_beside_it_is_seen() {
    let desk = Desk::with("mine.go", "func tictactoe(m [][]int) string { return verdict(m) }");
    for (body, status) in [(&*fixture("go", "body"), "AC"), ("return \"A\"", "WA")] {
        desk.write("lines.go", format!("func verdict(moves [][]int) string {{\n{body}\n}}"));
        assert_says(&desk.report(&["mine.go", "--cases", GAMES]), status, &["lines.go"]);
    }
}

/// Writes the shell script `bin/name`.
fn install(desk: &Desk, name: &str, script: &str) {
    let path = format!("bin/{name}");
    desk.write(&path, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(desk.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
}

/// The report on `file`, with the relative folder `bin` at the head of the `PATH`.
fn report_with_bin(desk: &Desk, file: &str) -> Value {
    let path = format!("bin:{}", std::env::var("PATH").unwrap());
    desk.report_of(desk.command(&[file, "--cases", GAMES]).env("PATH", path))
}

/// Like pyenv's, each shim works only in a folder whose `.version` says where the real program is.
fn follows_a_version_manager(language: &str, file: &str, programs: &[&str]) {
    let desk = Desk::with(file, fixture(language, "1275"));
    for program in programs {
        install(
            &desk,
            program,
            &format!("read home < .version && exec \"$home/{program}\" \"$@\""),
        );
    }
    assert_says(&report_with_bin(&desk, file), "skipped", &[programs[0]]);
    let real = common::find(programs[0]).unwrap();
    desk.write(".version", format!("{}\n", real.parent().unwrap().display()));
    assert_says(&report_with_bin(&desk, file), "AC", &[]);
}

fn python_follows_a_version_manager() {
    follows_a_version_manager("python", "a.py", &["python3"]);
}

fn java_follows_a_version_manager() {
    follows_a_version_manager("java", "A.java", &["javac", "java"]);
}

fn rust_follows_a_version_manager() {
    follows_a_version_manager("rust", "a.rs", &["rustc"]);
}

fn a_relative_path_leads_to_the_compiler() {
    let desk = Desk::with("a.c", fixture("c", "1275"));
    install(
        &desk,
        "gcc",
        "[ \"$1\" = --version ] && echo 'gcc 99.1' || { echo 'mine ran'; exit 1; }",
    );
    assert!(report_with_bin(&desk, "a.c")["message"].to_string().contains("mine ran"));
}

fn an_old_jdk_is_no_compile_error() {
    let desk = Desk::with("A.java", fixture("java", "1275"));
    install(&desk, "javac", "echo 'javac 1.8.0_392' >&2");
    assert_says(
        &report_with_bin(&desk, "A.java"),
        "skipped",
        &["11.0 or later", "1.8, is too old"],
    );
}

fn a_toolchain_that_fails_gives_its_reason() {
    let desk = Desk::with("a.go", fixture("go", "1275"));
    install(&desk, "go", "echo 'go.mod requires go >= 1.99'; exit 1");
    assert_says(&report_with_bin(&desk, "a.go"), "skipped", &["go.mod requires go >= 1.99"]);
}

fn a_class_with_no_main_needs_an_adapter() {
    let desk = Desk::with("Game.java", "class Game { void move(int row, int col) { } }");
    assert_says(&desk.report(&["Game.java", "--problem", "mnk"]), "skipped", &["needs an adapter"]);
}

/// Python 3.12 brought the `type` statement.
fn newer_syntax_is_judged_or_skipped() {
    let probe = Command::new("python3").args(["-c", "type A = int"]).output().unwrap();
    let (status, text) =
        if probe.status.success() { ("AC", "") } else { ("skipped", "too new for Python 3.") };
    let desk = Desk::with("a.py", format!("type Moves = list\n{}", fixture("python", "1275")));
    assert_says(&desk.report(&["a.py", "--cases", GAMES]), status, &[text]);
}

fn what_is_too_new_for_mono_is_no_compile_error() {
    for (body, status, text) in [
        ("return moves.Length switch { 9 => \"Draw\", _ => \"Pending\" };", "skipped", "dotnet"),
        ("List<int> all = new(); return \"A\";", "skipped", "dotnet"),
        ("return \"\" + moves[^1][0];", "skipped", "dotnet"),
        ("bool Won(int who) { return true; } return \"A\";", "skipped", "dotnet"),
        ("return \"A\"; } List<List<(int R, int C)>> all; void Unused() {", "skipped", "dotnet"),
        ("return \"A\" } List<List<(int R, int C)>> all; void Unused() {", "CE", "A.cs(2,"),
        ("int base = 3; return \"A\";", "CE", "A.cs(2,"),
        ("private int n = 3; return \"A\";", "CE", "A.cs(2,"),
        ("switch (moves.Length) { default: return \"A\" }", "CE", "A.cs(2,"),
    ] {
        let code = format!("class Solution {{ string Tictactoe(int[][] moves) {{\n{body}\n}} }}");
        let desk = Desk::with("A.cs", code);
        install(&desk, "dotnet", "exit 1");
        assert_says(&report_with_bin(&desk, "A.cs"), status, &[text]);
    }
}

/// The computer takes the first free square, by a search that lacks a `return` on its second call.
fn a_game_with_a_missing_return_is_built_as_at_home() {
    let game = r#"char cells[] = ".........";
int first_free(int at) { if (cells[at] == '.') return at; first_free(at + 1); }
bool has_line(char mark) {
    for (const char *line = "012345678036147258048246"; *line; line += 3)
        if (all_of(line, line + 3, [=](char at) { return cells[at - '0'] == mark; })) return true;
    return false;
}
int main() {
    for (int turn = 0, square; turn < 9 && !has_line('X') && !has_line('O'); turn++) {
        if (turn % 2) square = first_free(0) + 1;
        else if (printf("Your square (1-9): "); scanf("%d", &square) != 1) return 0;
        cells[square - 1] = "XO"[turn % 2];
        for (int at = 0; at < 9; at++) printf("%c%c", cells[at], at % 3 < 2 ? ' ' : '\n');
        puts("");
    }
}"#;
    let report = Desk::with("game.cpp", game).report(&["game.cpp", "--problem", "game", "--quick"]);
    assert_says(&report, "WA", &["on line 2, with no `return`", "as a plain build"]);
}

/// `Year` is in `java.base`, and in none of the packages that LeetCode imports.
fn a_compact_java_program_is_run_or_needs_java_25() {
    let code = format!(
        "String verdict(int[][] moves) {{\n{}}}
        void main() {{
            for (String line; (line = IO.readln()) != null && Year.isLeap(4);) {{
                int[] digits = line.chars().filter(Character::isDigit).map(c -> c - '0').toArray();
                int[][] moves = new int[digits.length / 2][];
                Arrays.setAll(moves, i -> Arrays.copyOfRange(digits, 2 * i, 2 * i + 2));
                IO.println(verdict(moves));
            }}
        }}",
        fixture("java", "body")
    );
    let version = Command::new("javac").arg("-version").output().unwrap().stdout;
    let version = String::from_utf8(version).unwrap();
    let major: u32 = version.split([' ', '.', '-', '\n']).nth(1).unwrap().parse().unwrap();
    let (status, text) = if major < 25 { ("skipped", "Java 25") } else { ("AC", "whole program") };
    assert_says(&Desk::with("A.java", code).report(&["A.java", "--cases", GAMES]), status, &[text]);
}
