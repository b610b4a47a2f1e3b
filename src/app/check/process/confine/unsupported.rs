//! The sandbox of a system that has no Landlock. It stops nothing.

use std::io;
use std::path::PathBuf;
use std::process::Command;

#[derive(Clone)]
pub(in super::super) struct Sandbox;

impl Sandbox {
    pub fn ensure_supported() -> io::Result<()> {
        Err(io::Error::other("--sandbox needs Linux's Landlock, which this system lacks"))
    }

    pub fn new(_: &[PathBuf], _: &[PathBuf]) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn confine(&self, _: &mut Command) {}
}
