//! All that `check` prints, as text, JSON and JUnit, for right, wrong and faulty files.
//!
//! `fixtures/snapshot.out` has, under the name of each file in `fixtures/snapshot.txt`, what
//! programs and people rely on. After a change that is meant, write it anew, and read the diff:
//!
//! ```sh
//! TTT_UPDATE_SNAPSHOTS=1 cargo test --test black_box snapshots
//! ```

use std::{env, fs};

use pretty_assertions::assert_eq;
use regex_lite::Regex;

use super::fixtures::{self, fixtures};
use super::support::{Desk, GAMES, trial};

const SAVED: &str = "snapshot.out";

pub fn trials() -> Vec<libtest_mimic::Trial> {
    if env::var_os("TTT_UPDATE_SNAPSHOTS").is_some() {
        return vec![trial(&["python3"], "snapshots::are written anew", write_anew)];
    }
    let trials = fixtures("snapshot").into_iter().map(|file| {
        trial(&["python3"], &format!("snapshots::{}", file.name), move || {
            let all_saved = fixtures::read(&fixtures::path(SAVED));
            let saved = all_saved.into_iter().find(|saved| saved.name == file.name);
            assert_eq!(
                steady(&printed(&file.name, &file.code)),
                saved.map(|saved| saved.code).unwrap_or_default(),
                "if this is meant: TTT_UPDATE_SNAPSHOTS=1 cargo test --test black_box snapshots"
            );
        })
    });
    trials.collect()
}

fn write_anew() {
    let snapshots = fixtures("snapshot")
        .into_iter()
        .map(|file| format!("=== {}\n{}", file.name, steady(&printed(&file.name, &file.code))));
    fs::write(fixtures::path(SAVED), String::from_iter(snapshots)).unwrap();
}

fn printed(name: &str, code: &str) -> String {
    let desk = Desk::with(name, code);
    desk.write("games.json", fs::read(GAMES).unwrap());
    let args = [name, "--cases", "games.json", "--jobs", "1", "--junit", "report.xml", "--json"];
    let (text, json) = (desk.check(&args[..7]), desk.check(&args));
    let junit = fs::read_to_string(desk.path("report.xml")).unwrap();
    format!("{}{}exit {}\n{}{junit}", text.err, text.out, text.code, json.out)
}

/// `text` without its times, the version of Python, or the marks that some versions put under an error.
fn steady(text: &str) -> String {
    let text =
        Regex::new(r#"(time="|"ns_per_game":)[\d.]+"#).unwrap().replace_all(text, "${1}TIME");
    let text = Regex::new(r"Python 3\.\d+").unwrap().replace_all(&text, "Python 3");
    Regex::new(r"(\n|\\n) *[~^]+").unwrap().replace_all(&text, "").into_owned()
}
