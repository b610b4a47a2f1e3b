//! The programs that the trials judge. They are kept in `fixtures/*.txt`, all in one format:
//!
//! ```text
//! === body
//! return "Pending"
//! === always_pending | WA | got Pending
//! def tictactoe(moves):
//!     @body
//! === with_a_helper | AC
//! --- mine.py
//! from lines import tictactoe
//! --- lines.py
//! @python/1275
//! ```
//!
//! | Line | Meaning |
//! |---|---|
//! | `=== name` | Starts a fixture |
//! | `=== name \| STATUS` | The same, with the status that its report must have |
//! | `=== name \| STATUS \| text` | The same, with a text that the report must hold too |
//! | `@name` | Stands for an earlier fixture of this file, at that indent |
//! | `@file/name` | Stands for a fixture of `fixtures/file.txt`, at that indent |
//! | `--- path` | Starts a file, in a fixture of several files. The first is the one judged |
//!
//! Any other line is code, such as Java's `@Override`. In a language's file, `projects.txt` and
//! `signatures.txt`, each fixture with a status is a trial: adding one takes no Rust. In a language's
//! file, `FILE` in the text stands for the name that the code is saved under.

use std::fs;
use std::path::{Path, PathBuf};

pub struct Fixture {
    pub name: String,
    /// The status, and any text, that the report must have.
    pub expected: Vec<String>,
    pub code: String,
}

impl Fixture {
    /// The first word of its name, in a file whose fixtures are in several languages.
    pub fn language(&self) -> &str {
        self.name.split('_').next().unwrap()
    }

    /// The path and the code of each file, in a fixture of several files.
    pub fn files(&self) -> Vec<(&str, String)> {
        let mut files = Vec::new();
        for line in self.code.lines() {
            match line.strip_prefix("--- ") {
                Some(path) => files.push((path, String::new())),
                None => files.last_mut().expect("`--- path` comes first").1 += &format!("{line}\n"),
            }
        }
        files
    }
}

/// Where the file `name` of the folder `fixtures` is.
pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/black_box/check/fixtures").join(name)
}

/// The code of the fixture `name` in `fixtures/{file}.txt`.
pub fn fixture(file: &str, name: &str) -> String {
    let found = fixtures(file).into_iter().find(|fixture| fixture.name == name);
    found.unwrap_or_else(|| panic!("{file}.txt has no fixture called {name}")).code
}

/// All of `fixtures/{file}.txt`.
pub fn fixtures(file: &str) -> Vec<Fixture> {
    read(&path(&format!("{file}.txt")))
}

pub fn read(path: &Path) -> Vec<Fixture> {
    let text = fs::read_to_string(path).unwrap_or_else(|why| panic!("{}: {why}", path.display()));
    let mut all: Vec<Fixture> = Vec::new();
    for line in text.lines() {
        if let Some(heading) = line.strip_prefix("=== ") {
            let mut fields = heading.split(" | ").map(String::from);
            let name = fields.next().unwrap();
            all.push(Fixture { name, expected: fields.collect(), code: String::new() });
        } else {
            let code = included(line, &all).unwrap_or_else(|| format!("{line}\n"));
            all.last_mut().expect("`=== name` comes first").code += &code;
        }
    }
    all
}

/// The code that `line` stands for, if it is `@name` or `@file/name`.
fn included(line: &str, earlier: &[Fixture]) -> Option<String> {
    let (indent, name) = line.split_once('@').filter(|(indent, _)| indent.trim().is_empty())?;
    let code = match name.split_once('/') {
        Some((file, name)) if path(&format!("{file}.txt")).exists() => fixture(file, name),
        _ => earlier.iter().find(|fixture| fixture.name == name)?.code.clone(),
    };
    Some(code.lines().map(|line| format!("{indent}{line}\n")).collect())
}
