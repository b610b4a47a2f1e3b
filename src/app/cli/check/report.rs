//! One file's result, as text and as JSON.

use std::time::Duration;

use serde_json::{Value, json};

use crate::app::check::findings::Findings;
use crate::app::check::languages::Language;
use crate::app::check::problems::Problem;
use crate::app::cli::{Exit, output};
use crate::grade::{Counterexample, Status};
use crate::support::text::printable;

/// How one file, or one command, did.
pub struct Row {
    pub name: String,
    pub language: Option<&'static Language>,
    pub problem: Option<&'static Problem>,
    pub findings: Findings,
    /// Whether it was skipped only for holding no solution.
    pub is_empty: bool,
    /// If it failed, the command that repeats that.
    pub again: Option<String>,
    /// The whole check, its build included.
    pub time: Duration,
}

impl Row {
    pub fn status(&self) -> Status {
        self.findings.report.status
    }

    pub fn exit(&self) -> Exit {
        match self.status() {
            Status::Accepted => Exit::Yes,
            Status::Skipped => Exit::Unable,
            _ => Exit::No,
        }
    }

    /// The headline and all that follows it.
    pub fn text(&self) -> String {
        let Self { language, problem, .. } = self;
        let language = language.map(|language| language.title.to_owned());
        let problem = problem.map(|problem| format!("problem {}", problem.name()));
        let about = Vec::from_iter(language.into_iter().chain(problem)).join(", ");
        let about = if about.is_empty() { about } else { format!(" ({about})") };
        let headline = output::painted(self.status(), self.headline());
        let again =
            self.again.as_ref().map(|command| format!("Run it again: {}", printable(command)));
        let text = format!("{headline}{about}\n{}{}", self.details(), again.unwrap_or_default());
        text.trim_end().to_owned()
    }

    pub fn headline(&self) -> String {
        self.findings.headline.clone().unwrap_or_else(|| self.findings.report.headline())
    }

    pub fn details(&self) -> String {
        let notes = self.findings.notes.iter().map(|note| printable(note) + "\n");
        self.findings.report.details()
            + &printable(&self.findings.details.text())
            + &printable(&self.findings.body)
            + &notes.collect::<String>()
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
