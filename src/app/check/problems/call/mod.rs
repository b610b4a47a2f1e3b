//! What the problems that take `--call` share: the call, and putting boards to it.

mod answer;
mod fit;

use std::io;
use std::ops::Range;
use std::slice;
use std::str::FromStr;

use serde_json::{Value, json};

pub(crate) use self::answer::Answer;
pub(crate) use self::fit::Role;
use crate::app::check::process::Protocol;
use crate::app::check::runner::{Halt, Inputs, Place, Runner};
use crate::app::check::source::regex;
use crate::game::{Board, Player};
use crate::grade::Status;

/// The note on a function that fails from the first board on.
pub(super) const SEE_TO_THE_CALL: &str = "See that --call hands it the board, sets all else that it needs, \
and ends with its result; and that --marks are its marks.";

/// A use of the variable `mark` or `other`.
const NAMES_A_SIDE: &str = r#"(?x)
    (?: \A | [^\w.@$"'] )               # not a field, or a string
    (?: mark | other ) \b
    (?: \z | [^=:] | == )               # not the name of an argument
"#;

/// The values that a user's code has for X, O and an empty square.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Marks([Value; 3]);

/// The marks that people use, besides the default.
const USUAL_MARKS: [&str; 11] = [
    r#"["X","O",""]"#,
    r#"["X","O",null]"#,
    r#"["X","O","-"]"#,
    r#"["X","O","_"]"#,
    r#"["X","O","."]"#,
    r#"["x","o"," "]"#,
    r#"["x","o",""]"#,
    r#"["x","o",null]"#,
    "[1,2,0]",
    "[1,-1,0]",
    "[-1,1,0]",
];

impl FromStr for Marks {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Ok([x, o, empty]) = serde_json::from_str::<[Value; 3]>(text) else {
            return Err(
                r#"it is a JSON list of the values for X, O and empty, such as ["X","O",""]"#,
            );
        };
        if x == o || x == empty || o == empty {
            return Err("the three values must differ");
        }
        Ok(Self([x, o, empty]))
    }
}

impl Default for Marks {
    fn default() -> Self {
        Self(["X", "O", " "].map(Value::from))
    }
}

impl Marks {
    pub fn json(&self) -> String {
        json!(self.0).to_string()
    }

    /// The marks of X, O and an empty square, for those that are strings.
    pub fn strings(&self) -> [Option<&str>; 3] {
        self.0.each_ref().map(Value::as_str)
    }

    pub(super) fn of(&self, owner: Option<Player>) -> &Value {
        &self.0[owner.map_or(2, |player| player as usize)]
    }
}

/// How a user's function is called.
#[derive(Clone)]
pub(crate) struct Call {
    pub code: String,
    /// `None` stands for the default.
    pub marks: Option<Marks>,
}

impl Call {
    /// Whether its code is told which side it is asked about.
    pub fn names_a_side(&self) -> bool {
        regex(NAMES_A_SIDE).is_match(&self.code)
    }

    /// The flags that give it.
    pub fn flags(&self) -> Vec<String> {
        let marks = self.marks.iter().flat_map(|marks| ["--marks".to_owned(), marks.json()]);
        marks.chain(["--call".to_owned(), self.code.clone()]).collect()
    }

    /// The same code with each of the usual marks, unless it has its own.
    pub fn with_usual_marks(&self) -> Vec<Self> {
        let others = USUAL_MARKS.iter().filter(|_| self.marks.is_none());
        let others = others.map(|marks| Self { marks: marks.parse().ok(), ..self.clone() });
        [self.clone()].into_iter().chain(others).collect()
    }

    /// The same with `cells` and `grid` swapped, if it names either.
    fn in_other_shape(&self) -> Option<Self> {
        let swap = |found: &regex_lite::Captures| {
            format!("{}{}", &found[1], if &found[2] == "grid" { "cells" } else { "grid" })
        };
        let code =
            regex(r"(\A|[^\w.@$]|\.\.\.)(cells|grid)\b").replace_all(&self.code, swap).into_owned();
        (code != self.code).then(|| Self { code, ..self.clone() })
    }

    /// Its answers to `questions`, up to the first fault.
    pub(super) fn ask(&self, runner: &Runner, questions: &[Question]) -> Replies {
        Questions { calls: slice::from_ref(self), questions, is_trial: false }.ask(runner)
    }

    /// Its answer to `question` in a fresh process, and what it printed, unless it meets a fault.
    pub(super) fn ask_alone(
        &self,
        runner: &Runner,
        question: &Question,
    ) -> Option<(Answer, String)> {
        let (calls, questions) = (slice::from_ref(self), slice::from_ref(question));
        let alone = runner.alone(&Questions { calls, questions, is_trial: false }, 0)?;
        Some((Answer::read(&alone.answer), alone.printed))
    }
}

/// A board, and the side that `mark` stands for, if any.
#[derive(Clone)]
pub(super) struct Question {
    pub board: Board,
    pub side: Option<Player>,
}

/// What came of some questions.
#[derive(Default)]
pub(super) struct Replies {
    pub answers: Vec<Answer>,
    /// Whether the file has used a stub for a window or a page.
    pub has_stubs: bool,
    /// The note on the lines that could not be loaded.
    pub left_out: Option<String>,
    pub halt: Option<Halt>,
}

/// Why a run ended early.
pub(super) struct Stopped {
    pub status: Status,
    pub message: String,
    /// The index of the question at fault.
    pub index: Option<usize>,
}

impl Stopped {
    /// A fault in loading is no fault of the function, which has not yet been called.
    pub fn by(halt: Halt, runner: &Runner) -> io::Result<Self> {
        let fault = match halt {
            Halt::Fault(fault) => fault,
            Halt::CannotStart(error) => return Err(error),
        };
        let (status, message) = fault.describe(runner.limits, "board");
        Ok(match fault.place {
            Place::Input { index, .. } => Self { status, message, index: Some(index) },
            Place::Unknown => Self { status, message, index: None },
            Place::Loading => Self { status: Status::Skipped, message, index: None },
        })
    }
}

/// Each of `questions`, put to each of `calls` in turn.
struct Questions<'a> {
    calls: &'a [Call],
    questions: &'a [Question],
    /// Whether an error is to get an empty answer, and not to end the process.
    is_trial: bool,
}

impl Questions<'_> {
    fn ask(&self, runner: &Runner) -> Replies {
        let mut replies = Replies::default();
        let ended = runner.ask(self, |block| {
            for (_, line) in block.iter() {
                replies.has_stubs |= line.starts_with('~');
                replies.answers.push(Answer::read(line));
            }
            replies.left_out = replies.left_out.take().or(block.remark);
            true
        });
        Replies { halt: ended.err(), ..replies }
    }

    /// A JSON object: the code, and the value of each name that it can use.
    fn line(&self, index: usize) -> String {
        let call = &self.calls[index / self.questions.len()];
        let Question { board, side } = &self.questions[index % self.questions.len()];
        let marks = call.marks.clone().unwrap_or_default();
        let cells = Vec::from_iter(board.rules().cells().map(|cell| marks.of(board.owner(cell))));
        let grid = Vec::from_iter(cells.chunks(board.rules().cols()));
        let mut line =
            json!({"code": call.code, "trial": self.is_trial, "cells": cells, "grid": grid});
        if let Some(side) = *side {
            line["mark"] = marks.of(Some(side)).clone();
            line["other"] = marks.of(Some(side.other())).clone();
        }
        format!("{line}\n")
    }
}

impl Inputs for Questions<'_> {
    fn count(&self) -> usize {
        self.calls.len() * self.questions.len()
    }

    fn write(&self, indices: Range<usize>, _: Protocol) -> Vec<u8> {
        String::from_iter(indices.map(|index| self.line(index))).into_bytes()
    }

    fn weight(&self, _: usize) -> usize {
        32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn call(code: &str) -> Call {
        Call { code: code.to_owned(), marks: None }
    }

    #[test]
    fn only_a_variable_names_a_side() {
        for code in
            ["won(mark)", "mark", "f(grid) == other", "f(mark=mark)", "f() if mark==1 else 0"]
        {
            assert!(call(code).names_a_side(), "{code}");
        }
        for code in ["f(grid).mark", "f(mark='X')", "f(mark: 1)", "f()['mark']", "marks", "remark"]
        {
            assert!(!call(code).names_a_side(), "{code}");
        }
    }

    #[test]
    fn the_other_shape_leaves_fields_alone() {
        let other = |code| call(code).in_other_shape().map(|call| call.code);
        assert_eq!(other("a.grid = grid; f(...cells)").unwrap(), "a.grid = cells; f(...grid)");
        assert_eq!(other("f()"), None);
    }

    #[test]
    fn marks_are_three_different_values() {
        for marks in USUAL_MARKS {
            assert_eq!(marks.parse::<Marks>().unwrap().json(), marks);
        }
        for text in ["XO ", "[1,2]", "[1,2,3,4]", "[1,0,0]", "['X','O','']"] {
            assert!(text.parse::<Marks>().is_err(), "{text}");
        }
    }
}
