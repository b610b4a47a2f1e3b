//! The one copy of a web page's project, which is built there and then served.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use super::layout::mirrored;
use super::{Layout, Project};
use crate::app::check::process::{Access, Workspace};
use crate::support::files;

pub(crate) struct ProjectCopy {
    folder: PathBuf,
    packages: Vec<PathBuf>,
}

impl ProjectCopy {
    pub fn new(project: &Project, workspace: &Workspace) -> io::Result<Self> {
        let folder = TempDir::with_prefix_in("site-", workspace.path())?.keep();
        Layout::of(project, &folder)?.restore(&folder)?;
        // Build tools keep caches in hidden folders of `node_modules`, so each package is linked.
        for packages in &project.packages {
            let own = folder.join(mirrored(packages));
            fs::remove_file(&own)?;
            fs::create_dir(&own)?;
            for entry in fs::read_dir(packages)? {
                let package = entry?.path();
                if !files::is_hidden(&package) || package.ends_with(".bin") {
                    symlink(&package, own.join(package.file_name().unwrap_or_default()))?;
                }
            }
        }
        Ok(Self { folder, packages: project.packages.iter().map(|it| files::real(it)).collect() })
    }

    /// What a build may use.
    pub fn access(&self) -> Access {
        Access { readable: self.packages.clone(), writable: vec![self.folder.clone()] }
    }

    /// Where it has the user's `file`.
    pub fn place_of(&self, file: &Path) -> PathBuf {
        let folder = files::real(&Path::new(".").join(file).with_file_name(""));
        self.folder.join(mirrored(&folder)).join(file.file_name().unwrap_or_default())
    }

    pub fn original_of(&self, place: &Path) -> Option<PathBuf> {
        Some(Path::new("/").join(place.strip_prefix(&self.folder).ok()?))
    }

    /// Whether `place` is one of its files or of its packages', wherever links lead.
    pub fn holds(&self, place: &Path) -> bool {
        let mut own = self.packages.iter().chain([&self.folder]);
        place.canonicalize().is_ok_and(|real| real.is_file() && own.any(|it| real.starts_with(it)))
    }

    pub fn with_users_paths(&self, text: &str) -> String {
        text.replace(&*self.folder.to_string_lossy(), "")
    }
}
