//! The work of `ttt check`: from a user's file to the findings on it.
//!
//! [`submission`] leads one file through the rest. `docs/architecture.md` gives the job of each
//! module, and the order in which they may use one another.

pub(crate) mod build;
mod driver_protocol;
pub(crate) mod findings;
pub(crate) mod games;
pub(crate) mod languages;
pub(crate) mod problems;
pub(crate) mod process;
pub(crate) mod runner;
mod source;
pub(crate) mod starter;
pub(crate) mod submission;
mod syntax;
pub(crate) mod timing;
