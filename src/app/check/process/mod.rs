//! Child processes: started under limits, spoken to over pipes or a terminal, and cleared away.

mod child;
mod executor;
mod group;
mod pause;
mod printed;
mod program;
#[cfg_attr(not(target_os = "linux"), path = "no_sandbox.rs")]
mod sandbox;
mod system;
mod terminal;
mod workspace;

pub(crate) use child::{ToolError, run_tool};
pub(crate) use executor::{Executor, Limits, MOST_PRINTED, Process, Protocol, Response, Stop};
pub(crate) use program::Program;
pub(crate) use system::cpu_time_of_ended_children;
pub(crate) use terminal::{GameTerminal, Preload};
pub(crate) use workspace::{Workspace, interrupted, sleep};
