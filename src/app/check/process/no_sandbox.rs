//! `--sandbox`, on a system that has no Landlock.

use std::io;
use std::path::Path;
use std::process::Command;

pub(super) enum Sandbox {}

impl Sandbox {
    pub fn new(_: &Path) -> io::Result<Self> {
        Err(io::Error::other("--sandbox needs Linux's Landlock, which this system lacks"))
    }

    pub fn confine(&self, _: &mut Command) {
        match *self {}
    }
}
