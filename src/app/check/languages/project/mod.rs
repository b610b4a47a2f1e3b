//! A file that is part of a project: what it needs from the files beside it, and what it can do
//! without.
//!
//! It is built alone and as saved first. If the compiler then misses a name, it is given the
//! declarations that it uses from those files, and no others. If that fails too, more and more is
//! left out: imports that lead nowhere, other attempts, its tests, its `main`.
//!
//! A neighbour that answers the same problem lends nothing. One that changes the file without being
//! named, as Go's `init` can, is taken from the start.

mod conventions;
mod forms;
mod paths;
mod siblings;
#[cfg(test)]
mod tests;

pub(super) use self::conventions::{Conventions, Exports, Project, blank_imports};
pub(super) use self::forms::Form;
pub(super) use self::paths::{file_name, files_in, folder, loan_note, rival_note, stem};
pub(super) use self::siblings::Sibling;
