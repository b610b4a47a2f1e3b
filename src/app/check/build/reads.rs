//! The files outside its folder that a build read, as the compiler itself lists them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use super::cache::digest;

/// The file that holds a cached build's [`Reads`].
const MANIFEST: &str = "ttt_reads.json";

/// Each file, with a digest of its content. One that changed during the build has none.
#[derive(Default)]
pub(super) struct Reads(pub BTreeMap<PathBuf, Option<u64>>);

impl Reads {
    /// Adds those in the dependency files, `*.d`, of a build in `folder` that began at `start`.
    pub fn add_listed(&mut self, folder: &Path, start: SystemTime) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let list = entry?.path();
            if list.extension() != Some("d".as_ref()) {
                continue;
            }
            let paths = prerequisites(&String::from_utf8_lossy(&fs::read(list)?)).into_iter();
            for path in paths.filter(|path| path.is_absolute() && !path.starts_with(folder)) {
                let content = content(&path);
                let modified = path.metadata().and_then(|facts| facts.modified());
                self.0.insert(path, modified.is_ok_and(|time| time < start).then_some(content));
            }
        }
        Ok(())
    }

    pub fn save(&self, folder: &Path) -> io::Result<()> {
        fs::write(folder.join(MANIFEST), serde_json::to_vec(&self.0)?)
    }

    /// Those that were saved in `folder`, if none of the files has changed since.
    pub fn unchanged(folder: &Path) -> Option<Self> {
        let reads = Self(serde_json::from_slice(&fs::read(folder.join(MANIFEST)).ok()?).ok()?);
        reads.0.iter().all(|(path, then)| *then == Some(content(path))).then_some(reads)
    }
}

fn content(path: &Path) -> u64 {
    digest(path.is_file().then(|| fs::read(path).ok()))
}

/// What the targets of a Makefile's `rules` depend on.
fn prerequisites(rules: &str) -> Vec<PathBuf> {
    let rules = rules.replace("\\\n", " ").replace("\\ ", "\0");
    let lists = rules.lines().filter_map(|rule| Some(rule.split_once(": ")?.1));
    let unescaped = |path: &str| path.replace('\0', " ").replace("\\#", "#").replace("$$", "$");
    lists.flat_map(str::split_ascii_whitespace).map(|path| unescaped(path).into()).collect()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_rule_is_read_through_its_escapes() {
        let rules = "a.o: a.c /my\\ work/C\\#/$$.h \\\n /b.h\n\n/b.h:\n";
        assert_eq!(prerequisites(rules), ["a.c", "/my work/C#/$.h", "/b.h"].map(PathBuf::from));
    }

    #[test]
    fn a_build_is_stale_if_a_file_changed_during_it_or_after_it() {
        let (build, header) =
            (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
        fs::write(build.path().join("a.d"), format!("a.o: {}", header.path().display())).unwrap();
        let is_fresh_from = |start| {
            let mut reads = Reads::default();
            reads.add_listed(build.path(), start).unwrap();
            reads.save(build.path()).unwrap();
            Reads::unchanged(build.path()).is_some()
        };
        assert!(!is_fresh_from(SystemTime::UNIX_EPOCH));
        assert!(is_fresh_from(SystemTime::now() + Duration::from_secs(60)));
        fs::write(header.path(), "changed").unwrap();
        assert!(Reads::unchanged(build.path()).is_none());
    }
}
