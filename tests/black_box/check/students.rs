//! `--students` and `--feedback`.

use std::fs;
use std::io::{Cursor, Write};

use pretty_assertions::assert_eq;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::support::{Desk, GAMES, SANDBOX, assert_says, fixture, names_in, slow_trials, trials};
use crate::common::Ran;

pub fn trials() -> Vec<libtest_mimic::Trial> {
    let mut trials = trials![&["python3"];
        each_student_gets_one_row_whatever_their_work_is_made_of,
        the_newest_source_that_was_filled_in_is_picked,
        a_zip_that_leads_out_or_is_too_deep_or_too_large_is_refused,
        feedback_has_no_path_of_the_teachers_and_replaces_only_feedback,
    ];
    trials.extend(slow_trials![&["python3", SANDBOX]; no_student_can_read_anothers_work]);
    trials
}

const WRONG: &str = "def tictactoe(moves): return 'A'";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn check(desk: &Desk, flags: &[&str]) -> Ran {
    desk.run(desk.command(&["class", "--students", "--cases", GAMES]).args(flags))
}

fn each_student_gets_one_row_whatever_their_work_is_made_of() {
    let right = fixture("python", "1275");
    let desk = Desk::with("class/ann.py", &right);
    desk.write("class/bo/week 1/work/final.py", &right);
    desk.write("class/bo/week 1/draft.py", WRONG);
    desk.write("class/bo/README.md", "See work/.");
    let inner = zip(&[("a.py", WRONG.as_bytes()), ("venv/lib/b.py", right.as_bytes())]);
    desk.write("class/cy.zip", zip(&[("__MACOSX/._a.zip", b"\0"), ("late/a.zip", &inner)]));
    desk.write("class/di/photo.png", "");
    desk.write("class/ed.zip", "PK");
    desk.write("class/.DS_Store", "");
    let expected = [
        "ann|class/ann.py|AC",
        "bo|class/bo/week 1/work/final.py|AC",
        "cy|class/cy.zip/late/a.zip/a.py|WA",
        "di|class/di|skipped",
        "ed|class/ed.zip|skipped",
    ];
    // The second time, the sheet is no student, and is replaced.
    for _ in 0..2 {
        let ran = check(&desk, &["--json", "--csv", "class/marks.csv"]);
        assert_eq!(ran.code, 1, "{ran:?}");
        assert_says(&ran.json()[1], "AC", &["could also have picked bo/week 1/draft.py."]);
        assert_says(&ran.json()[3], "skipped", &["no source file"]);
        let mut csv = csv::Reader::from_path(desk.path("class/marks.csv")).unwrap();
        assert_eq!(&csv.headers().unwrap()[0], "student");
        let rows = csv.records().map(|row| row.map(|row| [&row[0], &row[1], &row[4]].join("|")));
        assert_eq!(Vec::from_iter(rows.flatten()), expected);
    }
}

fn a_zip_that_leads_out_or_is_too_deep_or_too_large_is_refused() {
    let desk = Desk::with("class/a.zip", zip(&[("../../../escaped.py", WRONG.as_bytes())]));
    let nested = (0..3).fold(zip(&[("a.py", WRONG.as_bytes())]), |it, _| zip(&[("a.zip", &it)]));
    desk.write("class/b.zip", nested);
    // In the central directory, an entry's size is 24 bytes past its signature.
    let mut large = zip(&[("a.py", WRONG.as_bytes())]);
    let size = 24 + large.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    large[size..size + 4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    desk.write("class/c.zip", large);
    let rows = check(&desk, &["--json"]).json();
    assert_eq!(rows.len(), 3);
    for (row, reason) in rows.iter().zip(["leads out", "only 3 deep", "over 256 MiB"]) {
        assert_says(row, "skipped", &[reason]);
    }
}

fn feedback_has_no_path_of_the_teachers_and_replaces_only_feedback() {
    let desk = Desk::with("class/ann/a.py", "import lines\ndef tictactoe(moves): lines.crash()");
    desk.write("class/ann/lines.py", "def crash(): 1 / 0");
    desk.write("class/bo.py", WRONG);
    let class = desk.path("class").display().to_string();
    let check = || desk.check(&[&class, "--students", "--cases", GAMES, "--feedback", "back"]);
    let read = |name| fs::read_to_string(desk.path("back").join(name)).unwrap();
    assert_eq!([check().code, check().code], [1, 1]);
    assert_eq!(names_in(&desk.path("back")).len(), 2);
    let text = read("ann.txt");
    assert!(text.contains("File \"ann/lines.py\", line 1"), "{text}");
    assert!(!text.contains("class") && !text.contains("/tmp"), "{text}");
    assert!(read("bo.txt").contains("Wrong answer: 6 of 8 games"));

    for own in [read("bo.txt") + "Well done", "Well done".to_owned()] {
        desk.write("back/bo.txt", &own);
        assert_eq!((check().code, read("bo.txt")), (2, own));
    }
    for folder in ["class", "class/ann", "class/bo.py"] {
        let ran = desk.check(&["class", "--students", "--feedback", folder]);
        assert!(ran.code == 2 && ran.err.contains("holds other work"), "{ran:?}");
    }
}

fn the_newest_source_that_was_filled_in_is_picked() {
    let right = fixture("python", "1275");
    let long = |code: &str| format!("{code}\n#{}\n", "-".repeat(9999));
    let desk = Desk::with("class/ann/README.md", format!("```python\n{}```", long(WRONG)));
    desk.write("class/bo/starter.py", long("def tictactoe(moves): return ''"));
    desk.write("class/cy/draft.py", long(WRONG));
    let draft = fs::File::open(desk.path("class/cy/draft.py")).unwrap();
    draft.set_modified(std::time::UNIX_EPOCH).unwrap();
    desk.write("class/di/screenshots.zip", "");
    desk.write("class/di/myenv/pyvenv.cfg", "");
    desk.write("class/di/myenv/main.py", WRONG);
    desk.write("class/Thumbs.db", "");
    for student in ["ann", "bo", "cy", "di"] {
        desk.write(&format!("class/{student}/work.py"), &right);
    }
    desk.write("class/ed/main.py", "def validTicTacToe(board): return False");
    desk.write("class/ed/warmup.py", &right);
    let rows = check(&desk, &["--json"]).json();
    let statuses = Vec::from_iter(rows.iter().map(|row| &row["status"]));
    assert_eq!(statuses, ["AC", "AC", "AC", "AC", "WA"], "{rows:?}");
}

fn no_student_can_read_anothers_work() {
    let desk = Desk::with("class/ann.py", fixture("python", "1275") + "# hunter2\n");
    let copying =
        |path: &str| format!("def tictactoe(moves): raise Exception(open({path:?}).read())");
    desk.write("class/bo.py", copying("ann.py"));
    desk.write("class/cy/a.py", copying("../ann.py"));
    desk.write("class/di.py", copying(&desk.path("class/ann.py").to_string_lossy()));
    desk.write("class/ed/a.py", copying("link"));
    std::os::unix::fs::symlink("../ann.py", desk.path("class/ed/link")).unwrap();
    let rows = check(&desk, &["--json"]).json();
    let statuses = Vec::from_iter(rows.iter().map(|row| row["status"].as_str().unwrap()));
    assert_eq!(statuses, ["AC", "RE", "RE", "skipped", "RE"]);
    assert!(rows.iter().all(|row| !row["message"].to_string().contains("hunter2")), "{rows:?}");
}
