//! What a private copy holds, and how a folder is restored to that.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use super::Project;
use crate::app::check::process::confine::libraries_at_home;

/// The folders of a copy, beside the user's files. Those keep their whole paths.
pub(super) const HOME: &str = ".home";
pub(super) const TEMPORARY: &str = ".tmp";
pub(super) const BUILD: &str = ".build";
/// The folders that programs expect a home folder to have.
const USUAL_AT_HOME: [&str; 5] = [".cache", ".config", ".local/share", "Desktop", "Documents"];
/// The most bytes of a program's own writing that a [snapshot](Layout::snapshot) holds.
const MOST_WRITTEN: u64 = 1 << 20;

/// Each entry of a copy, by its path in that. A folder sorts before what it holds.
#[derive(Clone, Default)]
pub(in super::super) struct Layout(BTreeMap<PathBuf, Entry>);

#[derive(Clone)]
enum Entry {
    Folder,
    Link(PathBuf),
    /// One of the user's files.
    Copy(PathBuf, Metadata),
    /// A file of a build. It is our own, so a hard link to it is safe.
    HardLink(PathBuf, Metadata),
    /// A file that the program wrote.
    Written(Vec<u8>),
}

impl Layout {
    /// A temporary folder, and a home folder with no files, but links to the user's libraries.
    pub fn bare() -> Self {
        let mut layout = Self::default();
        layout.add(TEMPORARY.into(), Entry::Folder);
        for name in USUAL_AT_HOME {
            layout.add(Path::new(HOME).join(name), Entry::Folder);
        }
        for (name, library) in libraries_at_home() {
            layout.add(Path::new(HOME).join(name), Entry::Link(library));
        }
        layout
    }

    /// The same, with the files of `project` and of the `build` that was made of it.
    pub fn of(project: &Project, build: &Path) -> io::Result<Self> {
        let mut layout = Self::bare();
        for (path, found) in &project.entries {
            let copy = || Entry::Copy(path.clone(), found.clone());
            layout.add(mirrored(path), if found.is_dir() { Entry::Folder } else { copy() });
        }
        for packages in &project.packages {
            layout.add(mirrored(packages), Entry::Link(packages.clone()));
        }
        walk(build, Path::new(""), &mut |name, path, found| {
            if found.is_file() {
                layout
                    .add(Path::new(BUILD).join(name), Entry::HardLink(path.into(), found.clone()));
            }
            Ok(true)
        })?;
        Ok(layout)
    }

    /// Adds a link to `target`, in place of the user's `path`.
    pub fn link(&mut self, path: &Path, target: &Path) {
        self.add(mirrored(path), Entry::Link(target.to_owned()));
    }

    /// Whether it has the user's `path`.
    pub fn has(&self, path: &Path) -> bool {
        self.0.contains_key(&mirrored(path))
    }

    /// The entry `name` and the folders above it, as far as it lacks them. Under a link it lacks none.
    pub fn lacking<'a>(&self, name: &'a Path) -> impl Iterator<Item = &'a Path> {
        let is_linked = name.ancestors().any(|it| matches!(self.0.get(it), Some(Entry::Link(_))));
        name.ancestors().take_while(move |it| !is_linked && !self.0.contains_key(*it))
    }

    fn add(&mut self, name: PathBuf, entry: Entry) {
        for folder in name.ancestors().skip(1).filter(|folder| *folder != Path::new("")) {
            self.0.insert(folder.to_owned(), Entry::Folder);
        }
        self.0.insert(name, entry);
    }

    /// Makes `folder` hold just this. What has not changed stays, so the usual cost is one listing.
    /// No link that a program has left is followed.
    pub fn restore(&self, folder: &Path) -> io::Result<()> {
        let mut kept = HashSet::new();
        walk(folder, Path::new(""), &mut |name, path, found| {
            if found.is_dir() && found.permissions().mode() & 0o700 != 0o700 {
                fs::set_permissions(path, Permissions::from_mode(0o700))?;
            }
            match self.0.get_key_value(name).filter(|(_, entry)| entry.is(path, found)) {
                Some((name, _)) => Ok(kept.insert(name)),
                None if found.is_dir() => fs::remove_dir_all(path).map(|()| false),
                None => fs::remove_file(path).map(|()| false),
            }
        })?;
        let mut missing = self.0.iter().filter(|(name, _)| !kept.contains(name));
        missing.try_for_each(|(name, entry)| entry.make(&folder.join(name)))
    }

    /// What `folder` holds now that a program has changed it from this, unless that is too much.
    pub fn snapshot(&self, folder: &Path) -> io::Result<Self> {
        let (mut now, mut written) = (BTreeMap::new(), 0);
        walk(folder, Path::new(""), &mut |name, path, found| {
            let entry = match self.0.get(name).filter(|entry| entry.is(path, found)) {
                Some(same) => same.clone(),
                None if found.is_dir() => Entry::Folder,
                None if found.is_file() && written + found.len() <= MOST_WRITTEN => {
                    written += found.len();
                    Entry::Written(fs::read(path)?)
                }
                None => return Err(io::ErrorKind::Unsupported.into()),
            };
            now.insert(name.to_owned(), entry);
            Ok(true)
        })?;
        Ok(Self(now))
    }
}

impl Entry {
    /// Whether what was `found` at `path` is still this.
    fn is(&self, path: &Path, found: &Metadata) -> bool {
        // A copy gets the older date of its original, so that any write changes that.
        let stamp =
            |it: &Metadata| (it.file_type(), it.len(), it.modified().ok(), it.permissions());
        match self {
            Self::Folder => found.is_dir(),
            Self::Link(target) => fs::read_link(path).is_ok_and(|to| to == *target),
            Self::Copy(_, saved) | Self::HardLink(_, saved) => stamp(found) == stamp(saved),
            Self::Written(bytes) => {
                found.is_file()
                    && found.len() == bytes.len() as u64
                    && fs::read(path).is_ok_and(|now| now == *bytes)
            }
        }
    }

    fn make(&self, path: &Path) -> io::Result<()> {
        match self {
            Self::Folder => fs::create_dir(path),
            Self::Link(target) => symlink(target, path),
            Self::HardLink(original, _) => fs::hard_link(original, path),
            Self::Written(bytes) => fs::write(path, bytes),
            // A file that we cannot read, or that has just gone, is of no use to the program either.
            Self::Copy(original, _) if File::open(original).is_err() => Ok(()),
            Self::Copy(original, saved) => {
                fs::copy(original, path)?;
                File::open(path)?.set_modified(saved.modified()?)
            }
        }
    }
}

/// The place in a copy of the user's absolute `path`.
pub(super) fn mirrored(path: &Path) -> PathBuf {
    path.strip_prefix("/").unwrap_or(path).to_owned()
}

/// Is given an entry's path within the walk, its whole path and its metadata. It says whether to
/// enter it, if it is a folder.
type Visit<'a> = dyn FnMut(&Path, &Path, &Metadata) -> io::Result<bool> + 'a;

fn walk(folder: &Path, name: &Path, visit: &mut Visit) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, path, found) = (name.join(entry.file_name()), entry.path(), entry.metadata()?);
        if visit(&name, &path, &found)? && found.is_dir() {
            walk(&path, &name, visit)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    /// A user's folder with `data/scores`, its layout, a copy, and the path of `data` in that.
    fn copied() -> (TempDir, Layout, TempDir, PathBuf) {
        let [own, build, copy] = [(); 3].map(|()| TempDir::new().unwrap());
        fs::create_dir(own.path().join("data")).unwrap();
        fs::write(own.path().join("data/scores"), "1").unwrap();
        fs::write(own.path().join("game.py"), "").unwrap();
        let saved = File::open(own.path().join("data/scores")).unwrap();
        saved.set_modified(std::time::UNIX_EPOCH).unwrap();
        let project = Project::around(&own.path().join("game.py"), "").unwrap();
        let layout = Layout::of(&project, build.path()).unwrap();
        layout.restore(copy.path()).unwrap();
        let data = copy.path().join(mirrored(&project.root)).join("data");
        (own, layout, copy, data)
    }

    #[test]
    fn a_copy_is_restored_to_the_saved_files_or_to_a_snapshot() {
        let (_own, layout, copy, data) = copied();
        let state = || ["scores", "save"].map(|name| fs::read_to_string(data.join(name)).ok());
        fs::write(data.join("scores"), "2").unwrap();
        fs::write(data.join("save"), "X").unwrap();
        let snapshot = layout.snapshot(copy.path()).unwrap();
        layout.restore(copy.path()).unwrap();
        assert_eq!(state(), [Some("1".into()), None]);
        snapshot.restore(copy.path()).unwrap();
        assert_eq!(state(), [Some("2".into()), Some("X".into())]);
    }

    #[test]
    fn restoring_follows_no_link_that_a_program_left() {
        let ((_own, layout, copy, data), outside) = (copied(), TempDir::new().unwrap());
        fs::write(outside.path().join("essay"), "kept").unwrap();
        fs::remove_dir_all(&data).unwrap();
        symlink(outside.path(), &data).unwrap();
        layout.restore(copy.path()).unwrap();
        assert!(!data.is_symlink() && data.join("scores").is_file());
        assert!(outside.path().join("essay").exists() && !outside.path().join("scores").exists());
    }
}
