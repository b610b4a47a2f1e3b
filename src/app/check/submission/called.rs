//! A file in which the code of `--call` is run. Nothing in it has to be recognised.

use std::path::Path;

use super::{Code, NotRecognised, Submission, Unreadable, saved, web_page};
use crate::app::check::languages::{CALLABLE, Language, Listing};
use crate::app::check::problems::Problem;
use crate::support::files::has_extension;
use crate::support::text::listed;

/// How a script starts that is all inside one function, which runs at once or when the page has loaded.
const WRAPPERS: [&str; 5] =
    ["document.addEventListener", "window.addEventListener", "window.onload", "$(", "("];

impl Submission {
    /// The file at `path`, to be called for `problem`.
    pub fn called(
        path: &Path,
        language: Option<&'static Language>,
        problem: &'static Problem,
    ) -> Result<Self, NotRecognised> {
        if web_page::is_page(path) {
            return Ok(Self::new(problem, Code::Page(path.to_owned())));
        }
        let listing =
            read(path, language).map_err(|error| NotRecognised::unreadable(language, error))?;
        if !listing.language.has_caller() {
            let titles = listed(CALLABLE.map(|language| language.title));
            let reason = format!("--call is for {titles}, and not for {}", listing.language.title);
            return Err(NotRecognised::empty(Some(listing.language), reason));
        }
        let listing = unwrapped(&listing).unwrap_or(listing);
        let code = Code::Called { path: path.to_owned(), listing };
        Ok(Self::new(problem, code))
    }
}

/// The code of the file at `path`.
fn read(path: &Path, language: Option<&'static Language>) -> Result<Listing, Unreadable> {
    let typescript = Language::named("ts");
    // Node cannot read JSX, and TypeScript's compiler can.
    let is_for_jsx = has_extension(path, "jsx") || has_extension(path, "tsx");
    let listing = saved::listings(path, language.or(typescript.filter(|_| is_for_jsx)))?.remove(0);
    let has_jsx = listing.language.id == "javascript" && listing.has_jsx();
    let as_typescript =
        typescript.filter(|_| has_jsx).map(|language| Listing::new(listing.text(), language));
    Ok(as_typescript.unwrap_or(listing))
}

/// The script without the function that it is all in, if it starts as one of the [`WRAPPERS`].
fn unwrapped(listing: &Listing) -> Option<Listing> {
    let tree = listing.source.tree()?;
    let mut statements = tree.root().children();
    statements.retain(|statement| statement.kind() != "empty_statement");
    let [statement] = statements[..] else { return None };
    WRAPPERS.iter().find(|start| statement.text().starts_with(*start))?;
    let body = statement.descendants().find(|node| node.kind() == "statement_block")?.range();
    let source = listing.source.without([0..body.start + 1, body.end - 1..listing.text().len()]);
    Some(Listing { source, ..*listing })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inside(text: &str) -> Option<String> {
        let listing = Listing::new(text, Language::named("js").unwrap());
        unwrapped(&listing).map(|listing| listing.text().trim().to_owned())
    }

    #[test]
    fn only_a_function_around_the_whole_script_is_taken_off() {
        for text in [
            "document.addEventListener('DOMContentLoaded', () => { if (a) {} });",
            "window.onload = function () { if (a) {} }",
            "$(document).ready(function() { if (a) {} })",
            "(() => { if (a) {} })();\n",
        ] {
            assert_eq!(inside(text).as_deref(), Some("if (a) {}"), "{text}");
        }
        for text in ["(() => { a() })(); function b() {}", "let a; $(() => { b() })"] {
            assert_eq!(inside(text), None, "{text}");
        }
    }
}
