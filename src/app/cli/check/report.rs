//! One file's result, as text and as JSON.

use std::time::Duration;

use serde_json::{Value, json};

use crate::app::check::findings::{Details, Findings};
use crate::app::check::languages::shell;
use crate::app::check::problems::Problem;
use crate::app::check::submission::LanguageName;
use crate::app::cli::{Exit, output};
use crate::grade::{Counterexample, Status};
use crate::support::text::printable;

/// How one file, or one command, did.
pub struct Row {
    pub name: String,
    /// With `--students`: whose work it is.
    pub student: Option<String>,
    pub language: Option<LanguageName>,
    pub problem: Option<&'static Problem>,
    pub findings: Findings,
    /// Whether it was skipped only for holding no solution.
    pub is_empty: bool,
    /// If it failed, the command that repeats that.
    pub again: Option<Vec<String>>,
    /// The whole check, its build included.
    pub time: Duration,
}

/// The exit code for rows with these `statuses`. A failure outranks a file that was skipped.
pub fn exit_of(statuses: impl IntoIterator<Item = Status>) -> Exit {
    statuses.into_iter().fold(Exit::Yes, |exit, status| match status {
        Status::Accepted => exit,
        Status::Skipped if exit != Exit::No => Exit::Unable,
        _ => Exit::No,
    })
}

impl Row {
    /// That of something which could not be read.
    pub fn skipped(name: String, reason: String) -> Self {
        Self {
            name,
            student: None,
            language: None,
            problem: None,
            findings: Findings::not_run(Status::Skipped, reason),
            is_empty: false,
            again: None,
            time: Duration::ZERO,
        }
    }

    pub fn status(&self) -> Status {
        self.findings.report.status
    }

    pub fn has_failed(&self) -> bool {
        !matches!(self.status(), Status::Accepted | Status::Skipped)
    }

    /// The headline and all that follows it.
    pub fn text(&self) -> String {
        let title = output::painted(self.status(), self.headline()) + &self.about();
        let again =
            self.again.iter().map(|words| format!("Run it again: {}", printable(&shell(words))));
        format!("{title}\n{}{}", self.details(), String::from_iter(again)).trim_end().to_owned()
    }

    /// The first line of that, with no colour.
    pub fn title(&self) -> String {
        self.headline() + &self.about()
    }

    /// Its language and its problem, in brackets.
    fn about(&self) -> String {
        let Self { language, problem, .. } = self;
        let language = language.map(|language| language.title.to_owned());
        let problem = problem.map(|problem| format!("problem {}", problem.name()));
        let about = Vec::from_iter(language.into_iter().chain(problem)).join(", ");
        if about.is_empty() { about } else { format!(" ({about})") }
    }

    pub fn headline(&self) -> String {
        self.findings.headline.clone().unwrap_or_else(|| self.findings.report.headline())
    }

    pub fn details(&self) -> String {
        let Findings { report, details, body, notes, .. } = &self.findings;
        // The reason for a skip says all.
        let own = if self.status() == Status::Skipped { String::new() } else { details.text() };
        let notes = String::from_iter(notes.iter().map(|note| printable(note) + "\n"));
        let (own, rest) = (printable(&own), report.details() + &printable(body));
        // A game's criteria sum up its faults. Any other report opens with the bug.
        let text = if matches!(details, Details::Game(_)) { own + &rest } else { rest + &own };
        text + &notes
    }

    pub fn json(&self) -> Value {
        let Findings { report, notes, ns_per_game, details, .. } = &self.findings;
        let ran = report.games > 0;
        let mut json = json!({
            "file": self.name,
            "language": self.language.map(|language| language.id),
            "problem": self.problem.map(Problem::json),
            "status": report.status,
            "games": ran.then_some(report.games),
            "failed": ran.then_some(report.failed),
            "exhaustive": ran.then_some(report.exhaustive),
            "counterexample": report.counterexample.as_ref().map(counterexample),
            "diagnosis": report.diagnosis,
            "message": report.message,
            "notes": notes,
            "ns_per_game": ns_per_game.map(f64::round),
        });
        if let Some(student) = &self.student {
            json["student"] = json!(student);
        }
        for (name, value) in json!(details).as_object().into_iter().flatten() {
            json[name] = value.clone();
        }
        json
    }
}

/// The input, and the answers to it, which are numbers or booleans where the right one is.
fn counterexample(found: &Counterexample) -> Value {
    let typed = |text: &str| {
        serde_json::from_str(text).ok().filter(|value: &Value| value.is_i64() || value.is_boolean())
    };
    let answer = |text: &str| typed(found.expected).and(typed(text)).unwrap_or(json!(text));
    let mut json = found.json.clone();
    json["expected"] = answer(found.expected);
    json["got"] = json!(found.got.as_deref().map(answer));
    json
}
