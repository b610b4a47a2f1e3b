//! The work of `ttt check`: from a user's file to the findings on it.
//!
//! Each module uses only those that are listed after it.
//!
//! | Module | Job |
//! |---|---|
//! | [`submission`] | One file: what it holds, which problem it answers, and its way through the rest |
//! | [`problems`] | A module for each problem: its tests, and how a solution to it is recognised |
//! | [`runner`] | Putting inputs to a program in batches, and pinning a fault to its input |
//! | [`findings`] | All that judging one submission found |
//! | [`languages`] | A module and a driver for each language |
//! | [`build`] | Recipes, toolchains and the cache |
//! | [`source`] | Source code as text: searching it, editing it, and listing what it defines |
//! | [`process`] | Child processes: limits, signals, the sandbox, a terminal |
//! | [`driver_protocol`] | The calls that a driver can make, and how each is written to it |

pub(crate) mod build;
mod driver_protocol;
pub(crate) mod findings;
pub(crate) mod languages;
pub(crate) mod problems;
pub(crate) mod process;
pub(crate) mod runner;
mod source;
pub(crate) mod submission;
