//! Cases to and from the layouts of other judges.

mod export;
mod import;
mod plain;

pub(crate) use export::{ExportFormat, PortableCase};
pub(crate) use import::{open, shipped};
