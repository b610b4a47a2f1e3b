//! Source code as text. Nothing here runs a program, or knows a problem.

mod code;
mod file;
mod grammar;
mod left_out;
mod markers;
mod non_code;
mod pattern;
mod statements;
#[cfg(test)]
mod tests;

pub(crate) use code::SourceCode;
pub(crate) use file::read_file;
pub(crate) use grammar::{Definition, Grammar, plain};
pub(crate) use left_out::LeftOut;
pub(crate) use non_code::{
    CHARACTER, DOUBLE_QUOTED, NonCode, SINGLE_QUOTED, SLASH_COMMENTS, TRIPLE_QUOTED,
};
#[cfg(test)]
pub(crate) use pattern::assert_pattern;
pub(crate) use pattern::{Names, captured_words, first_group, groups, regex, words};
pub(crate) use statements::Boundary;
