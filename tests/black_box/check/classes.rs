//! A folder of other people's files: its rows, and its spreadsheet.

use std::fs;

use pretty_assertions::assert_eq;

use super::support::{Desk, GAMES, fixture, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![&["python3"];
        no_file_vanishes_and_those_that_cannot_be_judged_do_not_count,
        an_empty_folder_gets_a_row_and_strict_minds_it,
        a_closed_pipe_hides_no_failure_and_loses_no_sheet,
        a_spreadsheet_gets_a_row_a_file_and_no_formula,
        a_signature_in_a_readme_fails_no_folder,
        a_file_loses_its_row_only_to_a_game_that_imports_it,
    ]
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

fn a_signature_in_a_readme_fails_no_folder() {
    let desk = Desk::with("a.py", fixture("python", "1275"));
    desk.write("README.md", "```python\ndef tictactoe(moves): ...\n```");
    assert_eq!([".", "README.md"].map(|path| desk.check(&[path, "--cases", GAMES]).code), [0, 1]);
}

/// The game speaks no English, and runs when its test imports it.
fn a_file_loses_its_row_only_to_a_game_that_imports_it() {
    let game =
        fixture("confinement", "autosave.py").replace("enter your move", "elige from 1 to 9");
    let desk = Desk::with("duelo.py", format!("import reglas\n{game}"));
    desk.write("reglas.py", "");
    desk.write("9.py", "print('X')");
    desk.write("prueba.py", "import unittest, duelo");
    let rows = desk.check(&[".", "--quick", "--json"]).json();
    let rows = Vec::from_iter(rows.iter().map(|row| [&row["file"], &row["status"]]));
    assert_eq!(rows, [["./9.py", "skipped"], ["./duelo.py", "AC"], ["./prueba.py", "skipped"]]);
}
