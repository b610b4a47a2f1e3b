//! One student's work, unpacked into a folder of its own, so that nothing of another's lies near it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::symlink;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

use zip::{DateTime, ZipArchive};

use crate::app::check::process::TemporaryFolder;
use crate::support::files::{self, has_extension};

/// The most that one student's work may unpack to, and how many zips deep it may lie.
const MOST_BYTES: u64 = 256 << 20;
const MOST_FILES: usize = 5000;
const MOST_DEPTH: usize = 3;
/// Folders that hold what tools made or fetched.
const NOT_SOURCE: [&str; 6] = ["node_modules", "target", "__pycache__", "venv", "obj", "__MACOSX"];
/// The file that marks a virtual environment, whatever its folder is called.
const VIRTUAL_ENVIRONMENT: &str = "pyvenv.cfg";

/// Whether a folder of this name may hold somebody's own code.
pub(crate) fn may_hold_source(folder: &Path) -> bool {
    !files::is_hidden(folder) && !NOT_SOURCE.iter().any(|name| folder.ends_with(name))
}

/// Each zip in it has become a folder of the same name.
pub(crate) struct HandIn {
    folder: TemporaryFolder,
    bytes: u64,
    files: usize,
}

impl HandIn {
    /// The file, folder or zip at `path`.
    pub fn unpack(path: &Path) -> io::Result<Self> {
        let mut work = Self { folder: TemporaryFolder::new()?, bytes: 0, files: 0 };
        work.copy(path, &work.path().join(files::name(path)))?;
        Ok(work)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The path of one of its files, from the folder of the class.
    pub fn name_of(&self, file: &Path) -> PathBuf {
        file.strip_prefix(self.path()).unwrap_or(file).to_owned()
    }

    /// `text` with each of its paths as [`Self::name_of`] gives it.
    pub fn with_students_names(&self, text: &str) -> String {
        text.replace(&format!("{}/", self.path().display()), "")
    }

    /// Links are passed over, since one could lead to another student's work.
    fn copy(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        if !from.is_dir() {
            let named = |error| io::Error::other(format!("{}: {error}", files::name(from)));
            let file = File::open(from).map_err(named)?;
            return self.add(&file, file.metadata()?.modified()?, to, 0);
        }
        fs::create_dir_all(to)?;
        for entry in fs::read_dir(from)? {
            let entry = entry?;
            let (kind, from, to) = (entry.file_type()?, entry.path(), to.join(entry.file_name()));
            if kind.is_dir() && from.ends_with("node_modules") {
                symlink(from.canonicalize()?, to)?;
            } else if kind.is_file()
                || kind.is_dir()
                    && may_hold_source(&from)
                    && !from.join(VIRTUAL_ENVIRONMENT).exists()
            {
                self.copy(&from, &to)?;
            }
        }
        Ok(())
    }

    /// Writes `contents` to the file `to`, which lies inside `depth` zips.
    fn add(
        &mut self,
        contents: impl Read,
        saved: SystemTime,
        to: &Path,
        depth: usize,
    ) -> io::Result<()> {
        fs::create_dir_all(to.parent().unwrap_or(to))?;
        let mut file =
            File::options().read(true).write(true).create(true).truncate(true).open(to)?;
        // A zip may understate its sizes, so the bytes are counted as they come.
        self.bytes += io::copy(&mut contents.take(MOST_BYTES - self.bytes + 1), &mut file)?;
        self.files += 1;
        self.ensure_room(0)?;
        file.set_modified(saved)?;
        // A damaged zip is an error only if it is all that was handed in.
        let must_open = || to.parent() == Some(self.path()) || ZipArchive::new(&file).is_ok();
        if has_extension(to, "zip") && !files::is_litter(to) && must_open() {
            fs::remove_file(to)?;
            self.unzip(file, to, depth + 1)?;
        }
        Ok(())
    }

    fn unzip(&mut self, zip: File, to: &Path, depth: usize) -> io::Result<()> {
        let faulty = |why: String| io::Error::other(format!("{}: {why}", files::name(to)));
        if depth > MOST_DEPTH {
            return Err(faulty(format!("zips may be nested only {MOST_DEPTH} deep")));
        }
        let mut zip = ZipArchive::new(zip).map_err(|error| faulty(error.to_string()))?;
        let marks = zip.file_names().flatten().map(|name| PathBuf::from(&*name));
        let marks = Vec::from_iter(marks.filter(|name| name.ends_with(VIRTUAL_ENVIRONMENT)));
        let is_own = |folder: &Path| {
            may_hold_source(folder) && !marks.contains(&folder.join(VIRTUAL_ENVIRONMENT))
        };
        for index in 0..zip.len() {
            let entry = zip.by_index(index).map_err(|error| faulty(error.to_string()))?;
            let is_inside = |name: &PathBuf| name.components().all(|it| it != Component::ParentDir);
            let Some(name) = entry.enclosed_name().filter(is_inside) else {
                return Err(faulty("a name in it leads out of its folder".to_owned()));
            };
            let mut folders = name.ancestors().skip(1).filter(|it| it.file_name().is_some());
            if entry.is_file() && folders.all(is_own) {
                self.ensure_room(entry.size())?;
                let saved = in_order_of_saving(entry.last_modified().unwrap_or_default());
                self.add(entry, saved, &to.join(name), depth)?;
            }
        }
        Ok(())
    }

    /// It is an error if `more` bytes would take it past the limits.
    fn ensure_room(&self, more: u64) -> io::Result<()> {
        if self.bytes.saturating_add(more) > MOST_BYTES || self.files > MOST_FILES {
            let mebibytes = MOST_BYTES >> 20;
            return Err(io::Error::other(format!(
                "it holds over {mebibytes} MiB or {MOST_FILES} files"
            )));
        }
        Ok(())
    }
}

/// A time that sorts as a zip's `date` does. That has no time zone, so only its order is of use.
fn in_order_of_saving(date: DateTime) -> SystemTime {
    let stamp = u64::from(date.datepart()) << 16 | u64::from(date.timepart());
    SystemTime::UNIX_EPOCH + Duration::from_secs(stamp)
}
