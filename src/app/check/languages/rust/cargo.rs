//! The Cargo package that a file is in.

use std::fs;
use std::path::{Path, PathBuf};

use crate::app::check::languages::paths::folder;
use crate::app::check::source::{first_group, regex};

pub(super) struct Package {
    root: PathBuf,
    manifest: String,
}

impl Package {
    pub fn around(path: &Path) -> Option<Self> {
        let root = folder(path).ancestors().find(|above| above.join("Cargo.toml").is_file())?;
        let manifest = fs::read_to_string(root.join("Cargo.toml")).ok()?;
        Some(Self { root: root.to_owned(), manifest })
    }

    /// Whether its manifest names the crate that code calls `name`.
    pub fn depends_on(&self, name: &str) -> bool {
        let entry = format!(r"^(?:\[[\w-]*dependencies\.)?{}\s*[=.\]]", name.replace('_', "[-_]"));
        regex(&entry).is_match(&self.manifest)
    }

    /// The name by which its programs use its library, and that library's root, if it has one.
    pub fn library(&self) -> Option<(String, PathBuf)> {
        let name_in = |table| {
            first_group(&format!(r#"^\[{table}\][^\[]*?^name\s*=\s*"([\w-]+)""#), &self.manifest)
        };
        let name = name_in("lib").or_else(|| name_in("package"))?.replace('-', "_");
        Some((name, self.root.join("src/lib.rs"))).filter(|(_, root)| root.is_file())
    }

    pub fn edition(&self) -> &str {
        first_group(r#"^edition\s*=\s*"(\d+)""#, &self.manifest).unwrap_or("2021")
    }
}
