//! The signatures that Codewars and Exercism have in typed languages, on every board.
//!
//! Each fixture with a status in `fixtures/signatures.txt` is a trial. Its name starts with its
//! language.

use libtest_mimic::Trial;

use super::support::{Desk, Fixture, assert_says, compilers, fixtures, slow, trial};

pub fn trials() -> Vec<Trial> {
    let solutions = fixtures("signatures").into_iter().filter(|found| !found.expected.is_empty());
    let trials = solutions.map(|solution| {
        let name = format!("signatures::{}", solution.name);
        trial(compilers(solution.language()), &name, move || is_judged(&solution))
    });
    trials.map(slow).collect()
}

fn is_judged(solution: &Fixture) {
    let (desk, files) = (Desk::new(), solution.files());
    files.iter().for_each(|(path, code)| desk.write(path, code));
    let (status, texts) = solution.expected.split_first().unwrap();
    let report = desk.report(&[files[0].0]);
    assert_says(&report, status, &Vec::from_iter(texts.iter().map(String::as_str)));
    assert!(status != "AC" || report["exhaustive"] == true, "{report}");
}
