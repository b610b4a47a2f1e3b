//! The `ttt` program. [`cli`] reads the arguments and prints; the other modules do its work.

#[cfg(unix)]
mod check;
mod cli;
mod input;
mod interchange;
mod play;
#[cfg(feature = "server")]
mod web;

pub use cli::main;
