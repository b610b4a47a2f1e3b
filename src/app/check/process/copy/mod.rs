//! The private copy that a program runs in.
//!
//! [`Project`] chooses the user's files. A [`Layout`] lists all that a copy holds, and a
//! [`PrivateCopy`] is a folder that is restored to a layout before each process.

mod layout;
mod pool;
mod project;
mod single;

pub(super) use layout::Layout;
pub(super) use pool::{Pool, PrivateCopy, set_variables};
pub(crate) use project::Project;
pub(crate) use single::ProjectCopy;
