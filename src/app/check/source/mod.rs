//! Source code as text. Nothing here runs a program, or knows a problem.

mod code;
mod file;
mod grammar;
mod left_out;

pub(crate) use code::{
    CHARACTER, DOUBLE_QUOTED, Noise, SINGLE_QUOTED, SLASH_COMMENTS, SourceCode, TRIPLE_QUOTED,
    regex,
};
pub(crate) use file::read_file;
pub(crate) use grammar::{Definition, Grammar, plain};
pub(crate) use left_out::LeftOut;
