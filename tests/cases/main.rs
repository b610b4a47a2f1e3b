//! The data-driven runner: the referee and each solution, on each case under `cases/`.
//!
//! A trial is named `SOLUTION::FILE`, then the case's place in an array and its name, so
//! `cargo test bitmask` and `cargo test diagonal` both filter. `TTT_CASES` names another folder.

use std::env;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::{Arguments, Completion, Failed, Trial};
use pretty_assertions::StrComparison;
use tictactoe_judge::{Case, Expected, Game, SOLUTIONS, Solution};

mod itself;

fn main() -> ExitCode {
    let elsewhere = env::var_os("TTT_CASES");
    let folder = PathBuf::from(elsewhere.clone().unwrap_or("cases".into()));
    let mut trials: Vec<Trial> = match Case::files(&folder) {
        Ok(files) => files.iter().flat_map(|file| trials(&folder, file)).collect(),
        Err(error) => vec![Trial::test("cases", || Err(error.into()))],
    };
    if elsewhere.is_none() {
        trials.extend(itself::trials());
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trials(folder: &Path, file: &Path) -> Vec<Trial> {
    let path = file.strip_prefix(folder).unwrap_or(file).display().to_string();
    let cases = match Case::load(file) {
        Ok(cases) => cases,
        Err(error) => return vec![Trial::test(plain(&path), || Err(error.into()))],
    };
    let mut trials = Vec::new();
    for (number, case) in (1..).zip(&cases) {
        let place = (cases.len() > 1).then(|| format!("#{number}"));
        let label = plain(
            &Vec::from_iter([Some(path.clone()), place, case.name.clone()].into_iter().flatten())
                .join(" "),
        );
        let subject = Subject { file: file.to_owned(), case: case.clone() };

        // Solutions are promised legal games, so an illegal one tests the referee alone.
        for &solution in SOLUTIONS.iter().filter(|_| matches!(case.expected, Expected::Legal(_))) {
            let (name, subject) = (format!("{}::{label}", solution.name()), subject.clone());
            let unsupported = solution.judge(case.rules).is_err();
            trials.push(
                Trial::ignorable_test(name, move || subject.solve(solution))
                    .with_ignored_flag(unsupported),
            );
        }
        trials.push(Trial::test(format!("referee::{label}"), move || subject.referee()));
    }
    trials
}

/// `text` without the characters that would steer a terminal, or split a trial's name.
fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[derive(Clone)]
struct Subject {
    file: PathBuf,
    case: Case,
}

impl Subject {
    fn referee(&self) -> Result<(), Failed> {
        self.case.dispute().map_or(Ok(()), |ruling| Err(self.mismatch(ruling)))
    }

    fn solve(&self, solution: Solution) -> Result<Completion, Failed> {
        let judge = match solution.judge(self.case.rules) {
            Ok(judge) => judge,
            Err(unsupported) => return Ok(Completion::ignored_with(unsupported)),
        };
        Game::from_moves(self.case.rules, &self.case.moves)
            .map_err(|illegal| self.mismatch(illegal))?;
        match Expected::Legal(judge.verdict(&self.case.moves)) {
            answer if answer == self.case.expected => Ok(Completion::Completed),
            answer => Err(self.mismatch(answer)),
        }
    }

    /// The file, the diff, and the board as far as the moves are legal.
    fn mismatch(&self, got: impl Display) -> Failed {
        let mut game = Game::new(self.case.rules);
        let _ = self.case.moves.iter().try_for_each(|&cell| game.play(cell).map(drop));
        let (expected, got) = (self.case.expected.to_string(), got.to_string());
        let (file, diff) =
            (plain(&self.file.display().to_string()), StrComparison::new(&expected, &got));
        format!("{file}: expected (<) is not what was found (>)\n{diff}\n{game}").into()
    }
}
