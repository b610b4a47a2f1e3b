//! Where a page's files come from: a private copy, or the user's own server.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::build;
use crate::app::check::process::{Project, ProjectCopy, Workspace};
use crate::app::check::source::{read_file, regex};
use crate::support::files;

/// The host of a private copy. No server is behind it: the judge answers each request itself.
pub(super) const HOST: &str = "page.localhost";
const LOOPBACK: &str = r"\Ahttp://((?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?)(?:[/?#]|\z)";
const RESERVED: &AsciiSet = &CONTROLS.add(b'%').add(b'?').add(b'#').add(b'\\');
/// The types that a browser will not guess.
const MEDIA_TYPES: [(&str, &str); 8] = [
    ("html", "text/html; charset=utf-8"),
    ("htm", "text/html; charset=utf-8"),
    ("css", "text/css"),
    ("js", "text/javascript"),
    ("mjs", "text/javascript"),
    ("json", "application/json"),
    ("svg", "image/svg+xml"),
    ("wasm", "application/wasm"),
];

pub(super) struct Site {
    pub url: String,
    /// With its port, if it has one.
    pub host: String,
    pub files: Option<Files>,
}

pub(super) struct Files {
    copy: ProjectCopy,
    /// The page, in the copy.
    page: PathBuf,
    is_built: bool,
    /// The user's own files that the page was made of, or that it looked for.
    read: Mutex<BTreeSet<PathBuf>>,
}

/// Whether `path` is meant as an address, and not as a file.
pub(crate) fn is_address(path: &Path) -> bool {
    regex(r"\A[A-Za-z]+://").is_match(&path.to_string_lossy())
}

impl Site {
    /// That of a page, a `package.json` or an address; or else why there is none.
    pub fn open(path: &Path, workspace: &Workspace) -> Result<Self, String> {
        if is_address(path) {
            let url = path.to_string_lossy().into_owned();
            let refusal = "only an http:// address on localhost, 127.0.0.1 or [::1] is played";
            let host = regex(LOOPBACK).captures(&url).ok_or(refusal)?[1].to_owned();
            return Ok(Self { url, host, files: None });
        }
        let cannot_copy = |error| format!("cannot copy it: {error}");
        let project = Project::of_page(path, &read_file(path, 16)?).map_err(cannot_copy)?;
        let copy = ProjectCopy::new(&project, workspace).map_err(cannot_copy)?;
        let (mut page, mut read) = (copy.place_of(path), BTreeSet::new());
        let manifest = build::manifest_of(path);
        if let Some(manifest) = &manifest {
            page = build::run(manifest, &page, &copy, workspace)?;
            read.extend(project.files().filter(|file| build::is_source(file)).cloned());
        }
        // A router expects to be at the root.
        let name = Some(files::name(&page)).filter(|name| name != "index.html").unwrap_or_default();
        let name = utf8_percent_encode(&name, RESERVED);
        let files = Files { copy, page, is_built: manifest.is_some(), read: read.into() };
        Ok(Self { url: format!("http://{HOST}/{name}"), host: HOST.into(), files: Some(files) })
    }

    pub fn origin(&self) -> String {
        format!("http://{}", self.host)
    }

    /// The path in `url`, if that is on this site.
    pub fn path_of<'a>(&self, url: &'a str) -> Option<&'a str> {
        url.strip_prefix(&self.origin())?.strip_prefix('/')?.split(['?', '#']).next()
    }
}

impl Files {
    /// The media type and the contents of the file at a URL's `path`.
    pub fn get(&self, path: &str) -> Option<(&'static str, Vec<u8>)> {
        let path = PathBuf::from(&*percent_decode_str(path).decode_utf8_lossy());
        let file = self.places(&path).into_iter().find(|place| self.copy.holds(place));
        if !self.is_built {
            let sought = file.clone().unwrap_or(self.page.with_file_name(&path));
            self.read.lock().expect("no holder panics").extend(self.copy.original_of(&sought));
        }
        let file = file?;
        let known =
            MEDIA_TYPES.iter().find(|(extension, _)| files::has_extension(&file, extension));
        Some((known.map_or("", |(_, media_type)| media_type), fs::read(file).ok()?))
    }

    /// The page is served at the root, so a path may be meant from any folder above it too. A build
    /// may put a base before each path, such as the name of its repository.
    fn places(&self, path: &Path) -> Vec<PathBuf> {
        let without_base = self.is_built.then(|| PathBuf::from_iter(path.iter().skip(1)));
        let places = self.page.ancestors().skip(1).map(|folder| folder.join(path));
        let places = places.chain(without_base.map(|path| self.page.with_file_name(path)));
        places.map(|place| if place.is_dir() { place.join("index.html") } else { place }).collect()
    }

    pub fn read(&self) -> Vec<PathBuf> {
        Vec::from_iter(self.read.lock().expect("no holder panics").iter().cloned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_addresses_have_a_host() {
        let host = |url| regex(LOOPBACK).captures(url).map(|found| found[1].to_owned());
        assert_eq!(host("http://localhost:5173/game").unwrap(), "localhost:5173");
        assert_eq!(host("http://[::1]").unwrap(), "[::1]");
        for url in ["https://localhost", "http://localhost.test", "http://localhost:1@a.test/"] {
            assert_eq!(host(url), None, "{url}");
        }
    }
}
