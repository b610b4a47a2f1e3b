//! A folder of other people's files: its rows, its spreadsheet, and the sandbox.

use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;

use pretty_assertions::assert_eq;

use super::support::{Desk, GAMES, SANDBOX, assert_says, fixture, slow_trials, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    let mut trials = trials![&["python3"];
        no_file_vanishes_and_those_that_cannot_be_judged_do_not_count,
        an_empty_folder_gets_a_row_and_strict_minds_it,
        a_closed_pipe_hides_no_failure_and_loses_no_sheet,
        a_spreadsheet_gets_a_row_a_file_and_no_formula,
    ];
    trials.extend(trials![&["python3", SANDBOX];
        a_sandboxed_solution_cannot_connect,
    ]);
    trials.extend(slow_trials![&["gcc", SANDBOX];
        a_sandboxed_compiler_writes_only_in_its_scratch_folder,
    ]);
    trials.extend(
        slow_trials![&["python3", SANDBOX]; a_sandboxed_solution_writes_only_in_its_scratch_folder],
    );
    trials
}

fn no_file_vanishes_and_those_that_cannot_be_judged_do_not_count() {
    let desk = Desk::with("class/a/right.py", fixture("python", "1275"));
    desk.write("class/b/work.zip", "PK");
    desk.write("class/c/Solution.kt", "fun tictactoe() {}");
    desk.write("class/d/notes.md", "I ran out of time.");
    desk.write("class/a/._right.py", "\0\x05");
    desk.write("late/photo.png", "");
    let ran = desk.check(&["class", "late", "--cases", GAMES]);
    assert_eq!(ran.code, 0, "{ran:?}");
    for file in ["class/b/work.zip", "class/c/Solution.kt", "class/d/notes.md", "late"] {
        assert!(ran.out.contains(&format!("Skipped {file}: ")), "{ran:?}");
        assert!(
            ran.out.lines().any(|line| line.starts_with(file) && line.contains("skipped")),
            "{ran:?}"
        );
    }
    assert!(
        ran.out.contains("Kotlin") && ran.out.ends_with("1 of 5 accepted; 4 skipped\n"),
        "{ran:?}"
    );
}

fn an_empty_folder_gets_a_row_and_strict_minds_it() {
    let desk = Desk::with("class/ann/right.py", fixture("python", "1275"));
    fs::create_dir_all(desk.path("class/ann/pictures")).unwrap();
    let code = |flags: &[&str]| desk.check(&[&["class", "--cases", GAMES], flags].concat()).code;
    assert_eq!(code(&["--strict"]), 0);

    fs::create_dir(desk.path("class/bob")).unwrap();
    let rows = desk.check(&["class", "--cases", GAMES, "--json"]).json();
    let rows = Vec::from_iter(rows.iter().map(|row| [&row["file"], &row["status"]]));
    assert_eq!(rows, [["class/ann/right.py", "AC"], ["class/bob", "skipped"]]);
    assert_eq!([code(&[]), code(&["--strict"])], [0, 2]);

    desk.write("class/cy/wrong.py", "def tictactoe(moves): return 'A'");
    assert_eq!(code(&["--strict"]), 1);
}

fn a_closed_pipe_hides_no_failure_and_loses_no_sheet() {
    let desk = Desk::with("class/a.py", fixture("python", "1275"));
    desk.write("class/b.py", "def tictactoe(moves): return 'A'");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = desk.command(&["class", "--cases", GAMES, "--json", "--csv", "rows.csv"]);
    let ran = desk.run(command.stdout(writer));
    assert_eq!(ran.code, 1, "{ran:?}");
    let sheet = fs::read_to_string(desk.path("rows.csv")).unwrap();
    assert!(sheet.contains("a.py,python,1275,AC") && sheet.contains("b.py,python,1275,WA"));
}

fn a_spreadsheet_gets_a_row_a_file_and_no_formula() {
    let desk = Desk::with("=1+1.py", fixture("python", "1275"));
    desk.write("a, \"b\".py", "def tictactoe(moves): return 'A'");
    let ran = desk.check(&["=1+1.py", "a, \"b\".py", "--cases", GAMES, "--csv", "rows.csv"]);
    assert_eq!(ran.code, 1, "{ran:?}");
    let mut csv = csv::Reader::from_path(desk.path("rows.csv")).unwrap();
    let header = csv.headers().unwrap().clone();
    let rows = [header].into_iter().chain(csv.records().map(Result::unwrap));
    let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.iter().take(6)).join("|")));
    let expected = [
        "file|language|problem|status|games|failed",
        "'=1+1.py|python|1275|AC|8|0",
        "a, \"b\".py|python|1275|WA|8|6",
    ];
    assert_eq!(rows, expected);
}

/// A right solution that first runs `statement`.
fn starting(statement: &str) -> String {
    let body: String =
        fixture("python", "body").lines().map(|line| format!("    {line}\n")).collect();
    format!("import os, socket\ndef tictactoe(moves):\n    {statement}\n{body}")
}

fn a_sandboxed_solution_writes_only_in_its_scratch_folder() {
    let desk = Desk::with("grades", "kept");
    let outside = desk.path("grades");
    let check = |statement: &str, flags: &[&str]| {
        desk.write("it.py", starting(statement));
        desk.report_of(
            desk.command(&["it.py", "--moves", "[[0,0]]"]).args(flags).env("OUTSIDE", &outside),
        )
    };
    assert_says(&check("open('scratch', 'w').write('x')", &["--sandbox"]), "AC", &[]);
    for statement in ["open(IT, 'w')", "open(IT + '2', 'w')", "os.remove(IT)", "os.truncate(IT, 0)"]
    {
        let statement = statement.replace("IT", "os.environ['OUTSIDE']");
        assert_says(&check(&statement, &["--sandbox"]), "RE", &["PermissionError"]);
    }
    assert_eq!(fs::read_to_string(&outside).unwrap(), "kept");
    assert_says(&check("open(os.environ['OUTSIDE'], 'w')", &[]), "AC", &[]);
    assert_eq!(fs::read_to_string(&outside).unwrap(), "");
}

fn a_sandboxed_solution_cannot_connect() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let port = server.local_addr().unwrap().port();
    let desk =
        Desk::with("it.py", starting(&format!("socket.create_connection(('127.0.0.1', {port}))")));
    let args = ["it.py", "--moves", "[[0,0]]", "--sandbox"];
    assert_says(&desk.report(&args), "RE", &["PermissionError", "The sandbox may be the cause"]);
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_says(&desk.report(&args[..3]), "AC", &[]);
    server.accept().unwrap();
}

fn a_sandboxed_compiler_writes_only_in_its_scratch_folder() {
    let desk = Desk::with("it.c", fixture("c", "1275"));
    // GCC lists the headers that it reads in the file that this variable names.
    let check = |flags: &[&str]| {
        let mut command = desk.command(&["it.c", "--moves", "[[0,0]]", "--no-sanitize"]);
        command
            .env("DEPENDENCIES_OUTPUT", desk.path("read"))
            .env("TTT_CACHE_DIR", desk.path("cache"));
        desk.run(command.args(flags));
        desk.path("read").exists()
    };
    assert_eq!([check(&["--sandbox"]), check(&[])], [false, true]);
}
