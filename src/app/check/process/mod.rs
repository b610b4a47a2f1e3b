//! Child processes: started under limits, spoken to over pipes or a terminal, and cleared away.

mod child;
mod executor;
mod pause;
mod printed;
mod program;
#[cfg_attr(not(target_os = "linux"), path = "no_sandbox.rs")]
mod sandbox;
mod system;
mod terminal;
mod workspace;

pub(crate) use child::run_tool;
pub(crate) use executor::{Limits, MOST_PRINTED, Protocol, Reply, Runner, Running, Stop};
pub(crate) use program::Program;
pub(crate) use terminal::{Shim, Terminal};
pub(crate) use workspace::{Workspace, interrupted};
