//! One file's result, as text, JSON, JUnit XML and a case file.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value, json};

use crate::cases::Case;
use crate::cli::output;
use crate::external::Checked;
use crate::files::{self, Existing};
use crate::harness::{Counterexample, Problem, Status};
use crate::text::{grouped, printable};

/// How one file, or one command, did.
pub struct Row {
    pub name: String,
    pub checked: Checked,
    /// The whole check, its build included.
    pub time: Duration,
}

impl Row {
    pub fn status(&self) -> Status {
        self.checked.report.status
    }

    /// The headline and all that follows it.
    pub fn text(&self) -> String {
        let Checked { language, problem, report, .. } = &self.checked;
        let language = language.map(|language| language.title.to_owned());
        let problem = problem.map(|problem| format!("problem {}", problem.number()));
        let about = Vec::from_iter(language.into_iter().chain(problem)).join(", ");
        let about = if about.is_empty() { about } else { format!(" ({about})") };
        let headline = output::painted(report.status, report.headline());
        format!("{headline}{about}\n{}", self.details()).trim_end().to_owned()
    }

    fn details(&self) -> String {
        let notes = self.checked.notes.iter().map(|note| printable(note) + "\n");
        self.checked.report.details() + &notes.collect::<String>()
    }

    pub fn json(&self) -> Value {
        let Checked { language, problem, report, notes, ns_per_game, .. } = &self.checked;
        let ran = report.games > 0;
        json!({
            "file": self.name,
            "language": language.map(|language| language.id),
            "problem": problem.map(Problem::number),
            "status": report.status,
            "games": ran.then_some(report.games),
            "failed": ran.then_some(report.failed),
            "exhaustive": ran.then_some(report.exhaustive),
            "counterexample": report.counterexample.as_ref().map(|game| counterexample(game, *problem)),
            "diagnosis": report.diagnosis,
            "message": report.message,
            "notes": notes,
            "ns_per_game": ns_per_game.map(f64::round),
        })
    }

    /// Writes a 1275 counterexample into `folder`, and gives its path. The name holds the game's
    /// square numbers, so another game never takes its place.
    pub fn save(&self, folder: &Path) -> Result<Option<PathBuf>> {
        let game = self.checked.report.counterexample.as_ref();
        let Some(game) = game.filter(|_| self.checked.problem == Some(Problem::FindWinner)) else {
            return Ok(None);
        };
        let squares: String =
            game.moves.iter().map(|&cell| game.rules.square(cell).to_string()).collect();
        let path = folder.join(format!("counterexample-{squares}.json"));
        let mut case = Case::refereed(game.rules, &game.moves);
        let result =
            game.got.as_ref().map_or(self.status().to_string(), |got| format!("the answer {got}"));
        case.note = Some(format!("{} failed this game, with {result}.", self.name));

        match files::write(&path, case.to_json().as_bytes(), Existing::Keep) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && holds(&path, &case) => Ok(()),
            written => written.with_context(|| format!("cannot write {}", path.display())),
        }?;
        Ok(Some(path))
    }

    fn test_case(&self) -> TestCase {
        let mut status = match self.status() {
            Status::Accepted => TestCaseStatus::success(),
            Status::Skipped => TestCaseStatus::skipped(),
            Status::WrongAnswer => TestCaseStatus::non_success(NonSuccessKind::Failure),
            _ => TestCaseStatus::non_success(NonSuccessKind::Error),
        };
        status.set_type(self.status().to_string());
        status.set_message(self.checked.report.headline()).set_description(xml(&self.details()));
        let mut case = TestCase::new(xml(&printable(&self.name)), status);
        case.set_classname("ttt check").set_time(self.time);
        case
    }
}

/// Whether the file at `path` already has the game of `case`.
fn holds(path: &Path, case: &Case) -> bool {
    Case::load(path).is_ok_and(|cases| cases.iter().any(|saved| saved.moves == case.moves))
}

/// `text` without the two characters that are no controls, and that XML still cannot hold.
fn xml(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn counterexample(game: &Counterexample, problem: Option<Problem>) -> Value {
    if problem != Some(Problem::Design) {
        return json!({"moves": game.moves, "expected": game.expected, "got": game.got});
    }
    let result = |text: &str| text.parse::<i64>().map_or(json!(text), Value::from);
    json!({
        "n": game.rules.k(),
        "moves": game.calls(),
        "expected": result(game.expected),
        "got": game.got.as_deref().map(result),
    })
}

/// A line for each row, and a count of each status.
pub fn table(rows: &[Row]) -> String {
    let header = ["file", "language", "problem", "status", "games", "failed", "time a game"];
    let mut table = vec![header.map(String::from).to_vec()];
    for row in rows {
        let Checked { language, problem, report, ns_per_game, .. } = &row.checked;
        let cells = [
            Some(printable(&row.name).replace('\n', "\\n")),
            language.map(|language| language.title.to_owned()),
            problem.map(|problem| problem.number().to_string()),
            Some(output::painted(report.status, report.status)),
            (report.games > 0).then(|| grouped(report.games)),
            (report.games > 0).then(|| grouped(report.failed)),
            ns_per_game.map(output::time),
        ];
        table.push(cells.map(|cell| cell.unwrap_or("-".to_owned())).to_vec());
    }
    let accepted = rows.iter().filter(|row| row.status() == Status::Accepted).count();
    format!("{}\n\n{accepted} of {} accepted", output::table(&table, 4), rows.len())
}

/// Writes the JUnit report, with a test case for each row.
pub fn write_junit(rows: &[Row], path: &Path) -> Result<()> {
    let mut suite = TestSuite::new("ttt check");
    suite.add_test_cases(rows.iter().map(Row::test_case));
    let mut report = quick_junit::Report::new("ttt");
    let text = report.add_test_suite(suite).to_string()?;
    // A device or a pipe, such as /dev/stdout, cannot be replaced.
    match fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        true => fs::write(path, text),
        false => files::write(path, text.as_bytes(), Existing::Replace),
    }
    .with_context(|| format!("cannot write {}", path.display()))
}
