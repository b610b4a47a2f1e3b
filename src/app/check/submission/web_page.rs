//! A web page: an HTML file, a project that builds one, or the address of one.

use std::path::{Path, PathBuf};

use super::choice::Condition;
use super::possible_game::answers_another;
use super::{Candidates, Code, Hints, NotRecognised, Submission, is_write_up};
use crate::app::check::findings::Findings;
use crate::app::check::games::browser::{Page, build, is_address};
use crate::app::check::problems::{Checker, Runnable, Subject, whole_game};
use crate::app::check::runner::{Progress, Runner};
use crate::app::check::source::{read_file, regex};
use crate::grade::Status;
use crate::support::files::{self, has_extension};

const INDEX: &str = "index.html";
/// Signs in a page's text: that it runs code, and that it is meant as the game.
const HAS_CODE: &str = r"(?i)<script|\sonclick";
const NAMES_THE_GAME: &str = r"(?i)tic.?tac.?toe|noughts";

fn is_html(path: &Path) -> bool {
    has_extension(path, "html") || has_extension(path, "htm")
}

pub(super) fn is_page(path: &Path) -> bool {
    is_html(path) || is_address(path) || path.ends_with(build::MANIFEST)
}

fn text_of(path: &Path) -> String {
    read_file(path, 16).unwrap_or_default()
}

/// Those of the page at `path`. A folder may hold other pages, such as its documentation. So unless
/// one `is_named` by the user or names the game, it counts only once it has been played.
pub(super) fn candidates(path: &Path, is_named: bool, hints: Hints) -> Candidates {
    let (problem, text) = (&whole_game::PROBLEM, text_of(path));
    let is_meant = is_named
        || build::manifest_of(path).is_some()
        || regex(NAMES_THE_GAME).is_match(&text) && regex(HAS_CODE).is_match(&text);
    let nothing = |reason: &str| NotRecognised::empty(None, reason.to_owned());
    if !hints.allow(problem) || hints.function.is_some() {
        return Err(nothing("a web page is played as a game, or else judged with --call")).into();
    } else if !is_meant && !regex(HAS_CODE).is_match(&text) {
        return Err(nothing("it is a web page with no script")).into();
    }
    let condition = if is_meant { Condition::None } else { Condition::IsPlayed };
    let page = Submission { condition, ..Submission::new(problem, Code::Page(path.to_owned())) };
    Candidates { list: vec![page], otherwise: nothing("no game was found on the page") }
}

/// Whether the file at `path` stands for a project that has no HTML file of its own.
pub(super) fn is_project(path: &Path) -> bool {
    path.ends_with(build::MANIFEST) && build::builds_a_page(path)
}

/// `files` without those that are only parts of a page among them.
pub(crate) fn without_parts_of_pages(mut files: Vec<PathBuf>, hints: Hints) -> Vec<PathBuf> {
    let mut pages = Vec::from_iter(files.iter().filter(|file| is_page(file)).cloned());
    // Of two that hold or link to each other, the one that a visitor would start at stays.
    pages.sort_by_key(|it| (build::manifest_of(it).is_none(), !it.ends_with(INDEX), !is_html(it)));
    for page in pages {
        if files.contains(&page) {
            let mut parts = parts(&page, &files);
            parts.extend(files.iter().filter(|file| is_text_beside(&page, file)).cloned());
            files.retain(|file| !parts.contains(file) || answers_another(file, hints));
        }
    }
    files
}

/// Whether `file` is a README or the like, beside a `page` that is an index, or its manifest.
fn is_text_beside(page: &Path, file: &Path) -> bool {
    let is_beside = |other: &Path| files::real(other).parent() == files::real(file).parent();
    (is_write_up(file) || has_extension(file, "txt"))
        && (page.ends_with(INDEX) && is_beside(page)
            || build::manifest_of(page).is_some_and(|it| is_beside(&it)))
}

/// The others of `files` that are sources of the project of `page`, or that it names, at any remove.
fn parts(page: &Path, files: &[PathBuf]) -> Vec<PathBuf> {
    let mut others = Vec::from_iter(files.iter().filter(|it| *it != page && build::is_source(it)));
    if let Some(manifest) = build::manifest_of(page) {
        others.retain(|file| files::real(file).starts_with(manifest.with_file_name("")));
        return others.into_iter().cloned().collect();
    }
    // Another folder's index is another game, as in a portfolio.
    others.retain(|file| file.starts_with(page.with_file_name("")) && !file.ends_with(INDEX));
    let (mut parts, mut unread) = (Vec::new(), vec![page]);
    while let Some(text) = unread.pop().map(text_of) {
        for named in others.extract_if(.., |file| text.contains(&files::name(file))) {
            unread.push(named);
            parts.push(named.clone());
        }
    }
    parts
}

impl Submission {
    /// The path or address of its page, if it is one. A page is not built as a program is.
    pub fn page(&self) -> Option<&Path> {
        match &self.code {
            Code::Page(path) => Some(path),
            _ => None,
        }
    }
}

/// Has `checker` judge `page`.
pub(crate) fn judge_page(
    page: &Page,
    checker: &dyn Checker,
    progress: &(dyn Fn(Progress) + Sync),
) -> Findings {
    let judged = page.load_once().and_then(|()| {
        let runner = Runner { executor: page, limits: page.limits, progress };
        let (subject, files) = (Subject::Page(page), &page.files_read());
        checker.judge(&Runnable { runner, subject, files, language: None })
    });
    let findings = judged.unwrap_or_else(|error| {
        Findings::not_run(Status::Skipped, format!("cannot play the page: {error}"))
    });
    Findings { files_read: page.files_read(), ..page.unless_files_are_missing(findings) }
}
