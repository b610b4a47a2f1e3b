//! The answers to a block of inputs.

use std::mem;
use std::time::Duration;

use crate::support::text::clipped;

/// The longest answer that is kept whole.
const LONGEST: usize = 120;

/// Separates the lines of an answer that has several. No line can hold it, since it ends a line.
pub(crate) const BETWEEN_STEPS: char = '\r';

/// The answers to a block of inputs, up to its first fault.
pub(crate) struct Answers {
    /// The index of the first input.
    start: usize,
    /// A line an answer.
    pub(super) text: String,
    /// The time that they took.
    pub busy: Duration,
    /// What the driver had to say about loading the solution.
    pub remark: Option<String>,
}

impl Answers {
    /// None yet, for the inputs from `start` on.
    pub(super) fn from(start: usize) -> Self {
        Self { start, text: String::new(), busy: Duration::ZERO, remark: None }
    }

    /// Adds the lines of `text`.
    pub(super) fn extend(&mut self, text: &str) {
        // No line can be too long if every stretch of half that length has a line end.
        if text.as_bytes().chunks(LONGEST / 2).all(|stretch| stretch.contains(&b'\n')) {
            self.text += text;
        } else {
            self.text.extend(lines(text).map(|line| tidy(line) + "\n"));
        }
    }

    /// Adds one answer, which was given in these `steps`.
    pub(super) fn push(&mut self, steps: &[&str]) {
        for (place, step) in steps.iter().enumerate() {
            if step.len() <= LONGEST {
                self.text += step;
            } else {
                self.text += &tidy(step);
            }
            self.text.push(if place + 1 < steps.len() { BETWEEN_STEPS } else { '\n' });
        }
    }

    /// Each answer, after the index of its input.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.start..).zip(lines(&self.text))
    }
}

/// An answer, cut short if it is too long to be right. The dots that stand for calls all stay.
pub(super) fn tidy(line: &str) -> String {
    clipped(line, line.len() - line.trim_start_matches('.').len() + LONGEST)
}

/// The lines of `text` that have an end, without it. A carriage return is part of its line.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let ends = text.bytes().enumerate().filter(|&(_, byte)| byte == b'\n');
    ends.scan(0, |start, (end, _)| Some(&text[mem::replace(start, end + 1)..end]))
}
