//! A source file: its bytes and its outline, and edits that move no line. Nothing here runs a
//! program, or knows a problem.

mod code;
mod edits;
mod file;
mod left_out;
mod markers;
mod pattern;
#[cfg(test)]
mod tests;

pub(crate) use code::{Names, Source, words};
pub(crate) use edits::Edits;
pub(crate) use file::{read_file, read_source};
pub(crate) use left_out::LeftOut;
#[cfg(test)]
pub(crate) use pattern::assert_pattern;
pub(crate) use pattern::{first_group, groups, regex};

pub(crate) use super::syntax::{Definition, plain};
