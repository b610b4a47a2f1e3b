//! Text to games. `docs/input.md` lists the forms that users may write.
//!
//! Bytes become UTF-8 in [`crate::support::decode`]. A [`cursor`] walks over them and reads
//! [`tokens`]. The [`reader`] looks at how the next line starts, and hands the cursor to one form:
//! [`lists`], [`case`], [`leetcode_348`], [`table`], [`columns`] or [`board`]. The text around games
//! is the job of [`prose`] and [`context`]. A form writes the moves or the board that it finds on a
//! [`scoresheet`], on which the referee then rules. [`fast_path`] is a short cut past all this, for plain
//! JSON lines.
//!
//! # Adding a form
//!
//! 1. Write a function that reads from the `Cursor` into the `Scoresheet`.
//! 2. Add a branch in `reader.rs` that picks it.
//! 3. Add a row to `FORMS` in `tests/properties.rs`, or in `tests/boards.rs` for a board.
//!
//! A new label, such as `Input:`, is a row of `LABELS` in `prose.rs`. After a change, run the fuzzer;
//! `.ci/fuzz/reader.rs` says how.

mod board;
mod case;
mod columns;
mod context;
mod cursor;
mod error;
mod fast_path;
mod leetcode_348;
mod lists;
mod prose;
mod punctuation;
mod reader;
mod scoresheet;
mod setting;
mod table;
#[cfg(test)]
mod tests;
mod tokens;

pub(crate) use case::made_up_note;
#[cfg(feature = "server")]
pub(crate) use error::OptionNames;
pub(crate) use reader::GameReader;
pub(crate) use scoresheet::{Illegal, Notation, Refereed};
pub(crate) use setting::Setting;
