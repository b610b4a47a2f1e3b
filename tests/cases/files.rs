//! The referee and each solution, on each case in a folder.

use std::path::Path;

use libtest_mimic::{Failed, Trial};
use optimised::{Case, Expected, Game, SOLUTIONS, Solution};
use pretty_assertions::StrComparison;

use crate::on_board;
use crate::scores::Scores;

pub fn trials(folder: &Path, scores: &'static Scores) -> Vec<Trial> {
    match Case::files(folder) {
        Ok(files) => files.iter().flat_map(|file| of_file(folder, file, scores)).collect(),
        Err(error) => vec![Trial::test("cases", || Err(error.into()))],
    }
}

fn of_file(folder: &Path, file: &Path, scores: &'static Scores) -> Vec<Trial> {
    let path = file.strip_prefix(folder).unwrap_or(file).display().to_string();
    let cases = match Case::load(file) {
        Ok(cases) => cases,
        Err(error) => return vec![Trial::test(plain(&path), || Err(error.into()))],
    };
    let mut trials = Vec::new();
    for (number, case) in (1..).zip(&cases) {
        let place = (cases.len() > 1).then(|| format!("#{number}"));
        let parts = [Some(path.clone()), place, case.name.clone()];
        let label = plain(&Vec::from_iter(parts.into_iter().flatten()).join(" "));

        let complaint = "the referee disputes this file, so no solution was tried on the case";
        let dispute = case.dispute().map(|ruling| mismatch(file, case, complaint, ruling));
        // Solutions are promised legal games, so an illegal one tests the referee alone.
        if dispute.is_none() && matches!(case.expected, Expected::Legal(_)) {
            trials.extend(SOLUTIONS.iter().map(|&solution| {
                let (file, case) = (file.to_owned(), case.clone());
                let name = format!("{}::{label}", solution.name());
                on_board(solution, case.rules, name, move || solve(solution, &file, &case, scores))
            }));
        }
        trials.push(Trial::test(format!("referee::{label}"), || dispute.map_or(Ok(()), Err)));
    }
    trials
}

pub fn solve(solution: Solution, file: &Path, case: &Case, scores: &Scores) -> Result<(), Failed> {
    scores.count(solution, || {
        match Expected::Legal(solution.judge(case.rules)?.verdict(&case.moves)) {
            answer if answer == case.expected => Ok(()),
            answer => {
                Err(mismatch(file, case, &format!("{} answers wrongly", solution.name()), answer))
            }
        }
    })
}

/// The file, the complaint, the diff, and the board as far as the moves are legal.
fn mismatch(file: &Path, case: &Case, complaint: &str, found: Expected) -> Failed {
    let mut game = Game::new(case.rules);
    let _ = case.moves.iter().try_for_each(|&cell| game.play(cell).map(drop));
    let (file, expected, found) =
        (plain(&file.display().to_string()), case.expected.to_string(), found.to_string());
    let diff = StrComparison::new(&expected, &found);
    format!(
        "{file}: {complaint}.\nThe file expects {expected} (<), not {found} (>).\n{diff}\n{game}"
    )
    .into()
}

/// `text` without the characters that would steer a terminal, or split a trial's name.
fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}
