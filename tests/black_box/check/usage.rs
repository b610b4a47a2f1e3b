//! Daily use: the report, tables, flags, the cache and the files that `check` writes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::check::support::{Desk, GAMES, assert_says, fixture, names_in, slow_trials, trials};
use crate::common;

pub fn trials() -> Vec<libtest_mimic::Trial> {
    let mut trials = trials![&[];
        a_missing_toolchain_is_named_with_how_to_install_it,
        bad_usage_and_unreadable_input_are_errors,
    ];
    trials.extend(trials![&["gcc"];
        a_folder_gives_a_table_and_a_junit_report,
        a_counterexample_is_saved_as_a_case,
        legacy_encodings_and_utf_16_are_judged,
        what_a_solution_prints_cannot_steer_the_terminal,
    ]);
    trials.extend(slow_trials![&["gcc"];
        the_ninth_move_bug_is_counted_and_named,
        a_bitmask_that_overflows_is_caught_on_the_smallest_board,
        a_build_is_reused_until_its_file_or_a_header_changes,
        watch_checks_again_after_a_change,
        watch_follows_a_header_from_before_it_exists,
        flags_settle_the_language_and_the_problem,
    ]);
    trials
}

fn right() -> String {
    fixture("c", "1275")
}

/// A solution that first runs `statement`.
fn starting(statement: &str) -> String {
    right().replacen('{', &format!("{{ {statement}"), 1)
}

fn hasty() -> String {
    starting(r#"if (movesSize == 9) return "Draw";"#)
}

fn a_missing_toolchain_is_named_with_how_to_install_it() {
    let desk = Desk::with("it.go", fixture("go", "1275"));
    let report = desk.report_of(desk.command(&["it.go"]).env("PATH", desk.folder.path()));
    assert_says(&report, "skipped", &["`go`", "apt install golang-go"]);
    assert_eq!([&report["games"], &report["counterexample"]], [&Value::Null; 2]);
}

fn bad_usage_and_unreadable_input_are_errors() {
    let desk = Desk::with("notes/readme.md", "Hello");
    desk.write("other/sum.py", "def two_sum(numbers): pass");
    desk.write("pictures/a.png", "");
    desk.write("huge.py", "#".repeat(2 << 20));
    for (args, text) in [
        (&["gone.py"][..], "gone.py: cannot read it"),
        (&["notes"], "no file holds a solution"),
        (&["pictures"], "no source file was found in pictures"),
        (&["notes/readme.md"], "readme.md: "),
        (&["other"], "no file holds a solution"),
        (&["huge.py"], "too large"),
        (&["other", "--lang", "cobol"], "none of"),
        (&["other", "--problem", "1"], "none of 1275, 348"),
        (&["other", "--time-limit", "0"], "above 0"),
        (&["other", "--jobs", "0"], "--jobs"),
        (&["other", "--cases", "gone"], "gone"),
    ] {
        let ran = desk.check(args);
        assert!(ran.code == 2 && ran.err.contains(text), "{ran:?}");
    }
}

fn the_ninth_move_bug_is_counted_and_named() {
    let ran = Desk::with("1275. Find Winner.c", hasty()).check(&["1275. Find Winner.c"]);
    let lines = Vec::from_iter(ran.out.lines());
    assert_eq!(lines[0], "Wrong answer: 81,792 of 549,945 games (C, problem 1275)");
    assert_eq!(lines[1], "Shortest: [[0,0],[0,1],[0,2],[1,0],[1,1],[1,2],[2,1],[2,0],[2,2]]");
    assert!(ran.out.contains("every game that is won on move 9, and no other"), "{ran:?}");
    assert_eq!((ran.code, ran.err.as_str()), (1, ""));
}

/// A word of 32 bits holds a row up to n = 32. The next size tried is 33.
fn a_bitmask_that_overflows_is_caught_on_the_smallest_board() {
    let row = "__builtin_popcount(counts[row] |= 1u << col % 32)";
    let desk = Desk::with("it.c", fixture("c", "348").replace("++counts[row]", row));
    let report = desk.report(&["it.c", "--quick", "--seed", "1"]);
    assert_eq!((&report["status"], &report["counterexample"]["n"]), (&json!("WA"), &json!(33)));
    assert_eq!(report["exhaustive"], false);
}

fn a_build_is_reused_until_its_file_or_a_header_changes() {
    let desk = Desk::with(
        "it.c",
        format!("#include \"last.h\"\n{}", hasty().replacen("== 9", "== LAST", 1)),
    );
    let gcc = common::find("gcc").unwrap();
    desk.write(
        "bin/gcc",
        format!("#!/bin/sh\necho \"$*\" >> \"$LOG\"\nexec '{}' \"$@\"", gcc.display()),
    );
    fs::set_permissions(desk.path("bin/gcc"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
    let check = || {
        let mut command = desk.command(&["it.c", "--cases", GAMES, "--no-sandbox"]);
        command
            .env("PATH", &path)
            .env("LOG", desk.path("log"))
            .env("TTT_CACHE_DIR", desk.path("cache"));
        let status = desk.report_of(&mut command)["status"].clone();
        let log = fs::read_to_string(desk.path("log")).unwrap();
        (status, log.lines().filter(|&line| line.contains("ttt_source")).count())
    };
    desk.write("last.h", "#define LAST 9");
    assert_eq!([check(), check()], [(json!("WA"), 1), (json!("WA"), 1)]);
    desk.write("last.h", "#define LAST 10");
    assert_eq!(check(), (json!("AC"), 2));
    desk.write("it.c", hasty());
    assert_eq!(check(), (json!("WA"), 3));
}

fn a_folder_gives_a_table_and_a_junit_report() {
    let desk = Desk::with("all/a <&>.c", starting("oops"));
    desk.write("all/b.c", hasty());
    desk.write("all/deep/c.C", right());
    desk.write("all/other.c", "int two_sum(void) { return 0; }");
    desk.write("all/node_modules/d.c", hasty());
    let ran = desk.check(&["all", "--cases", GAMES, "--junit", "out/report.xml"]);
    assert_eq!(ran.code, 1, "{ran:?}");
    assert!(ran.err.contains("Left out 2 of 10 cases"), "{ran:?}");
    let table = ran.out.lines().skip_while(|line| !line.starts_with("file "));
    let table = Vec::from_iter(table.map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
    let starts = [
        "file language problem status games failed time a game",
        "all/a <&>.c C 1275 CE - - -",
        "all/b.c C 1275 WA 8 1 ",
        "all/deep/c.C C 1275 AC 8 0 ",
        "all/other.c C - skipped - - -",
        "",
        "1 of 4 accepted",
    ];
    assert_eq!(table.len(), starts.len(), "{ran:?}");
    assert!(table.iter().zip(starts).all(|(line, start)| line.starts_with(start)), "{table:#?}");

    let xml = fs::read_to_string(desk.path("out/report.xml")).unwrap();
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let cases = xml.descendants().filter(|node| node.has_tag_name("testcase")).map(|case| {
        let result = case.first_element_child().map(|result| result.tag_name().name());
        (case.attribute("name").unwrap(), result)
    });
    let expected = [
        ("all/a <&>.c", Some("error")),
        ("all/b.c", Some("failure")),
        ("all/deep/c.C", None),
        ("all/other.c", Some("skipped")),
    ];
    assert_eq!(Vec::from_iter(cases), expected);
}

fn a_counterexample_is_saved_as_a_case() {
    let desk = Desk::with("it.c", hasty());
    let save = || desk.check(&["it.c", "--cases", GAMES, "--save", "found"]).code;
    assert_eq!([save(), save()], [1, 1]);
    assert_eq!(names_in(&desk.path("found")), ["counterexample-123456879.json"]);
    let again = desk.report(&["it.c", "--cases", "found"]);
    assert_eq!([&again["games"], &again["failed"]], [1, 1]);

    desk.write("found/counterexample-123456879.json", "mine");
    assert_eq!(save(), 2);
    assert_eq!(fs::read(desk.path("found/counterexample-123456879.json")).unwrap(), b"mine");
}

/// The status that `--watch` gives to `it.c` at first, and after each of `changes` to a file.
fn watched(desk: &Desk, changes: &[(&str, &str)]) -> Vec<Value> {
    let mut command = desk.command(&["it.c", "--cases", GAMES, "--watch", "--json"]);
    let mut ttt = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(ttt.stdout.take().unwrap()).lines();
    let mut reports = vec![lines.next()];
    for (name, text) in changes {
        desk.write(name, text);
        reports.push(lines.next());
    }
    ttt.kill().and_then(|()| ttt.wait()).unwrap();
    let reports = reports.into_iter().map(|line| line.unwrap().unwrap());
    reports.map(|line| serde_json::from_str::<Value>(&line).unwrap()["status"].clone()).collect()
}

fn watch_checks_again_after_a_change() {
    assert_eq!(watched(&Desk::with("it.c", hasty()), &[("it.c", &right())]), ["WA", "AC"]);
}

fn watch_follows_a_header_from_before_it_exists() {
    let desk = Desk::with("it.c", format!("#include \"mine.h\"\n{}", starting("EARLY;")));
    let changes = [("mine.h", "#define EARLY return \"A\"\n"), ("mine.h", "#define EARLY\n")];
    assert_eq!(watched(&desk, &changes), ["skipped", "WA", "AC"]);
}

fn legacy_encodings_and_utf_16_are_judged() {
    let utf_16 = format!("\u{feff}{}", right()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [[b"// caf\xe9 \xbe\xae\xd7\xd6\n", right().as_bytes()].concat(), utf_16] {
        assert_says(&Desk::with("it.c", bytes).report(&["it.c", "--cases", GAMES]), "AC", &[]);
    }
}

fn flags_settle_the_language_and_the_problem() {
    let desk = Desk::with("both.py", hasty() + &fixture("c", "348"));
    let args = ["both.py", "--cases", GAMES, "--lang", "C", "--problem", "348"];
    assert_says(&desk.report(&args[..5]), "WA", &["--problem 348 judges ticTacToeMove"]);
    assert_says(&desk.report(&args), "AC", &[]);
}

fn what_a_solution_prints_cannot_steer_the_terminal() {
    let desk = Desk::with("it.c", starting(r#"puts("\33[2J"); return "\33]0;x\a";"#));
    let ran = desk.run(
        desk.command(&["it.c", "--cases", GAMES, "--junit", "r.xml"]).env("CLICOLOR_FORCE", "1"),
    );
    assert!(
        ran.out.contains("\\u{1b}[2J") && !ran.out.contains("\x1b[2J") && !ran.out.contains('\x07'),
        "{ran:?}"
    );
    roxmltree::Document::parse(&fs::read_to_string(desk.path("r.xml")).unwrap()).unwrap();
}
