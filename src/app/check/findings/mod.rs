//! All that judging a solution found.

mod answers;
mod cost;
mod criteria;
mod play;

use std::path::PathBuf;

use serde::Serialize;

pub(crate) use answers::{Answers, KindAnswers};
pub(crate) use cost::{Cost, Growth, MoveTime};
pub(crate) use criteria::{Criteria, Criterion, Grade};
pub(crate) use play::*;

use crate::game::Game;
use crate::grade::{Report, Status};

pub(crate) struct Findings {
    pub report: Report,
    /// What else the user should know.
    pub notes: Vec<String>,
    /// The time of an input in the median round, with any overhead, if all were answered.
    pub ns_per_game: Option<f64>,
    /// The result in one line, where the problem has its own words for it.
    pub headline: Option<String>,
    /// Lines of the problem's own, which follow the report.
    pub body: String,
    pub details: Details,
    /// The game that it failed, for a case file.
    pub game: Option<Game>,
    /// The index of the input that the report shows.
    pub failed_input: Option<usize>,
    /// Whether its counterexample fails with no other input before it.
    pub fails_alone: bool,
    /// Whether it was found to read one input and end, where its problem allows many.
    pub reads_one_input: bool,
    /// If there was just one input, the bytes that the program was sent.
    pub request: Option<Vec<u8>>,
    /// The headers and neighbours that its build read, and the places where that missed a header.
    pub files_read: Vec<PathBuf>,
}

/// What only some problems find. Its fields are added to the JSON, and replace any of the same name.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Details {
    None,
    Cost(Cost),
    /// A solution to 348 that was not timed, since it is wrong. Its `cost` is null.
    Untimed {
        cost: (),
    },
    Answers(Answers),
    Bot(BotResult),
    Course(CourseResult),
    Game(GameResult),
}

impl Details {
    /// Its lines of the report.
    pub fn text(&self) -> String {
        match self {
            Self::Cost(cost) => cost.to_string(),
            Self::Answers(answers) => answers.to_string(),
            Self::Game(game) => game.criteria.to_string(),
            _ => String::new(),
        }
    }
}

impl From<Report> for Findings {
    fn from(report: Report) -> Self {
        Self {
            report,
            notes: Vec::new(),
            ns_per_game: None,
            headline: None,
            body: String::new(),
            details: Details::None,
            game: None,
            failed_input: None,
            fails_alone: false,
            reads_one_input: false,
            request: None,
            files_read: Vec::new(),
        }
    }
}

impl Findings {
    /// How a whole game meets `criterion`, or `None` where that does not apply.
    pub fn grade(&self, criterion: Criterion) -> Option<Grade> {
        match &self.details {
            Details::Game(game) => game.criteria.grade(criterion),
            _ => None,
        }
    }

    pub fn fails_every_input(&self) -> bool {
        self.report.failed > 0 && self.report.failed == self.report.games
    }

    /// The same, with a `note` if there is one. Of a skipped file only the reason is shown, so
    /// there it joins that.
    pub fn noting(mut self, note: Option<String>) -> Self {
        match (&mut self.report.message, note) {
            (Some(reason), Some(note)) if self.report.status == Status::Skipped => {
                *reason += &format!("\n{note}");
            }
            (_, note) => self.notes.extend(note),
        }
        self
    }

    /// Applies `change` to all its prose.
    pub fn rewrite(&mut self, change: impl Fn(&str) -> String) {
        for text in self.report.message.iter_mut().chain(&mut self.notes).chain([&mut self.body]) {
            *text = change(text);
        }
    }

    /// Those on a solution that met no input.
    pub fn not_run(status: Status, message: String) -> Self {
        Report { message: Some(message), ..Report::new(status) }.into()
    }
}
