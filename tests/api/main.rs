//! The library and the commands, tried from outside. These need nothing but Rust.

#[cfg(feature = "cli")]
mod analyze;
mod case_files;
#[cfg(feature = "cli")]
mod commands;
#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "cli")]
mod input;
mod leetcode_348;
mod mistakes;
#[cfg(feature = "cli")]
mod play;
mod referee;
#[cfg(feature = "server")]
mod serve;
#[cfg(feature = "cli")]
mod solve;
mod solver;
#[cfg(feature = "cli")]
mod verdict;
