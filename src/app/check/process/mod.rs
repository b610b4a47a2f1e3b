//! Child processes: started under limits, spoken to over pipes or a terminal, and cleared away.

mod browser;
mod child;
mod confine;
mod copy;
mod executor;
mod group;
mod pause;
mod printed;
mod program;
mod signals;
mod system;
mod terminal;
mod workspace;

pub(crate) use browser::Browser;
pub(crate) use child::{ToolError, run_tool};
pub(crate) use confine::{Confinement, keep_private};
#[cfg(target_os = "linux")]
pub(crate) use confine::{TRACE, trace};
pub(crate) use copy::{Project, ProjectCopy};
pub(crate) use executor::{Executor, Limits, MOST_PRINTED, Process, Protocol, Response, Stop};
pub(crate) use pause::Stopwatch;
pub(crate) use program::{Program, Refusal};
pub(crate) use signals::{TemporaryFolder, interrupted, sleep};
pub(crate) use system::cpu_time_of_ended_children;
pub(crate) use terminal::{GameTerminal, Preload};
pub(crate) use workspace::{Access, Workspace};
