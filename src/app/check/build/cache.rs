//! Finished builds, a folder each, named for all that went into them.
//!
//! Only `ttt` itself writes in them: a build is made elsewhere and copied in, and a program is copied
//! out before it runs. Each folder has a seal, and one that no longer matches is not used.

use std::fs::{self, DirBuilder, File, Permissions, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{env, io, thread};

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::reads::Reads;
use crate::app::check::process::interrupted;

/// The cache keeps the last used builds, up to so many and so much.
const MOST_BUILDS: usize = 256;
const MOST_BYTES: u64 = 512 << 20;
/// The file that holds a digest of the rest of its folder.
const SEAL: &str = "ttt_seal";
/// A larger file is known by its size and date, since reading it would take too long.
const MOST_READ: u64 = 8 << 20;
/// The longest wait for another `ttt` that is making what this one needs.
const LOCK_TIMEOUT: Duration = Duration::from_secs(120);

pub(crate) struct Cache {
    root: PathBuf,
}

impl Cache {
    /// The user's cache, unless it cannot be made theirs alone.
    pub fn open() -> Option<Self> {
        let set = |name| env::var_os(name).filter(|path| !path.is_empty()).map(PathBuf::from);
        let absolute = |name| set(name).filter(|path| path.is_absolute());
        let home = set("TTT_CACHE_DIR")
            .or_else(|| Some(absolute("XDG_CACHE_HOME")?.join("ttt")))
            .or_else(|| Some(absolute("HOME")?.join(".cache/ttt")))?;
        let root = home.join("builds");
        DirBuilder::new().recursive(true).mode(0o700).create(&root).ok()?;
        let root = root.canonicalize().ok()?;
        let is_ours = root.metadata().ok()?.uid() == rustix::process::geteuid().as_raw();
        is_ours.then(|| fs::set_permissions(&root, Permissions::from_mode(0o700)))?.ok()?;
        Some(Self { root })
    }

    /// A folder for a toolchain's own cache, which builds may write in and programs may not.
    pub fn for_toolchain(&self, program: &str) -> Option<PathBuf> {
        let folder = self.root.join(format!("{program}-cache"));
        fs::create_dir_all(&folder).is_ok().then_some(folder)
    }

    /// The folder that is kept under `key`, and what its build read, if it is whole and up to date.
    pub(super) fn find(&self, key: impl Hash) -> Option<(PathBuf, Reads)> {
        let folder = self.folder(key);
        if fs::read_to_string(folder.join(SEAL)).ok()? != seal(&folder).ok()? {
            return None;
        }
        let reads = Reads::unchanged(&folder)?;
        let _ = File::open(&folder).ok()?.set_modified(SystemTime::now());
        Some((folder, reads))
    }

    /// Keeps a copy of `build` under `key`.
    pub(super) fn keep(
        &self,
        key: impl Hash + Copy,
        build: &Path,
        reads: &Reads,
    ) -> io::Result<()> {
        let draft = TempDir::with_prefix_in("ttt-", &self.root)?;
        copy_folder(build, draft.path())?;
        reads.save(draft.path())?;
        fs::write(draft.path().join(SEAL), seal(draft.path())?)?;
        // Another `ttt` may have finished the same build first, and be using it.
        if self.find(key).is_none() {
            remove(&self.folder(key));
            fs::rename(draft.path(), self.folder(key))?;
        }
        self.prune();
        Ok(())
    }

    /// Waits until no other `ttt` holds the lock for `key`, and holds it for as long as the result.
    pub fn lock(&self, key: impl Hash) -> Option<File> {
        // Sixteen files are enough to keep most keys apart, and need no clearing up.
        let file = File::create(self.root.join(format!("lock-{:x}", digest(key) % 16))).ok()?;
        let started = Instant::now();
        while matches!(file.try_lock(), Err(TryLockError::WouldBlock))
            && started.elapsed() < LOCK_TIMEOUT
            && !interrupted()
        {
            thread::sleep(Duration::from_millis(20));
        }
        Some(file)
    }

    fn folder(&self, key: impl Hash) -> PathBuf {
        self.root.join(format!("ttt-{:016x}", digest((key, env!("CARGO_PKG_VERSION")))))
    }

    fn prune(&self) {
        let mut builds = Vec::from_iter(fs::read_dir(&self.root).into_iter().flatten().flatten());
        builds.retain(|build| build.file_name().to_string_lossy().starts_with("ttt-"));
        builds.sort_by_cached_key(|build| build.metadata().and_then(|facts| facts.modified()).ok());
        let mut bytes = 0;
        for (newer, build) in builds.iter().rev().enumerate() {
            let size: u64 = files(&build.path())
                .flat_map(|file| file?.metadata())
                .map(|facts| facts.len())
                .sum();
            if newer < MOST_BUILDS && bytes + size <= MOST_BYTES {
                bytes += size;
            } else {
                remove(&build.path());
            }
        }
    }
}

pub(crate) fn digest(what: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    what.hash(&mut hasher);
    hasher.finish()
}

/// Copies the files of a build.
pub(crate) fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    for file in files(from) {
        let file = file?.into_path();
        let copy = to.join(file.strip_prefix(from).map_err(io::Error::other)?);
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        fs::copy(file, copy)?;
    }
    Ok(())
}

/// The plain files of a build, in order, but for its seal.
fn files(folder: &Path) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> + use<> {
    let is_other = |entry: &DirEntry| !entry.file_type().is_file() || entry.file_name() == SEAL;
    let all = WalkDir::new(folder).sort_by_file_name().into_iter();
    all.filter(move |found| !found.as_ref().is_ok_and(is_other))
}

fn seal(folder: &Path) -> io::Result<String> {
    let mut hasher = DefaultHasher::new();
    for file in files(folder) {
        let file = file?.into_path();
        let facts = file.metadata()?;
        (file.strip_prefix(folder).ok(), facts.len(), facts.mode() & 0o700).hash(&mut hasher);
        match facts.len() {
            ..=MOST_READ => fs::read(file)?.hash(&mut hasher),
            _ => facts.modified()?.hash(&mut hasher),
        }
    }
    Ok(hasher.finish().to_string())
}

fn remove(path: &Path) {
    let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path));
}
