//! From a file, as its author saved it, to the code in it.

mod foreign;
mod notebook;
mod write_up;

use std::path::Path;

use super::web_page;
use crate::app::check::languages::{Language, Listing};
use crate::app::check::source::read_file;
use crate::support::files::has_extension;

/// Why a file gives no code.
#[derive(Debug, PartialEq)]
pub(crate) enum Unreadable {
    /// It is sound, but of a kind or in a language that is not judged.
    Unsupported(String),
    /// It is missing, damaged or too large.
    Faulty(String),
}

const WRITE_UPS: [&str; 3] = ["md", "markdown", "mdx"];

pub(crate) fn is_write_up(path: &Path) -> bool {
    WRITE_UPS.iter().any(|extension| has_extension(path, extension))
}

/// The code in the file at `path`, in `language` if the user has named one. There is one listing,
/// or for a write-up one or more, best first. Each has its lines where the file has them.
pub(crate) fn listings(
    path: &Path,
    language: Option<&'static Language>,
) -> Result<Vec<Listing>, Unreadable> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let is_notebook = has_extension(path, "ipynb");
    if let Some(refusal) = foreign::container(&extension).filter(|_| path.is_file()) {
        return Err(refusal);
    }
    if let Some(own) = Language::of(path) {
        return Ok(vec![Listing::read(path, language.unwrap_or(own)).map_err(Unreadable::Faulty)?]);
    }
    // A notebook also holds the pictures that it drew.
    let text = read_file(path, if is_notebook { 64 } else { 1 }).map_err(Unreadable::Faulty)?;
    if is_notebook {
        return Ok(vec![notebook::listing(&text, language)?]);
    }
    if foreign::named(&extension).is_none()
        && let Some(listings) = write_up::listings(&text, language)
    {
        return listings;
    }
    let language = language.map_or_else(|| identify(&extension, &text), Ok)?;
    Ok(vec![Listing::new(&text, language)])
}

/// Whether, by its name, someone might have handed in the file at `path` as a solution.
pub(crate) fn could_be_submission(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_litter = name.starts_with(['.', '#']) || name.starts_with("~$") || name.ends_with('~');
    let is_known = |extension: &str| {
        Language::of(path).is_some()
            || foreign::named(extension).is_some()
            || foreign::container(extension).is_some()
            || is_write_up(path)
            || ["ipynb", "txt"].contains(&extension)
            || web_page::is_project(path)
    };
    // The dot of "12. A Title" starts no extension.
    !is_litter && name.rsplit_once('.').is_some_and(|(_, end)| is_known(end) || end.contains(' '))
}

/// The language of `code` that has the extension or the `label`, which may say nothing.
fn identify(label: &str, code: &str) -> Result<&'static Language, Unreadable> {
    let label = label.to_lowercase();
    let label = match &*label {
        "node" => "js",
        "python2" => "py",
        other => other,
    };
    if let Some(language) = Language::named(label) {
        return Ok(language);
    }
    if let Some(title) = foreign::named(label).or_else(|| foreign::recognised(code)) {
        return Err(foreign::refusal(title));
    }
    Language::guess(code).ok_or_else(|| {
        Unreadable::Unsupported("its language is unknown: name it with --lang, or use --cmd".into())
    })
}

/// Joins `pieces` of code. Each starts on the line that it comes with, counted from 0, or else
/// straight after the piece before.
fn laid_out<'a>(pieces: impl IntoIterator<Item = (usize, &'a str)>) -> String {
    let mut lines = Vec::new();
    for (start, code) in pieces {
        lines.resize(start.max(lines.len()), "");
        lines.extend(code.lines());
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The language and the text of each listing of a file.
    fn read(name: &str, text: &str) -> Result<Vec<(&'static str, String)>, Unreadable> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
        let listings = listings(&folder.path().join(name), None)?.into_iter();
        Ok(listings.map(|listing| (listing.language.id, listing.text().to_owned())).collect())
    }

    #[test]
    fn a_write_up_gives_each_attempt_at_its_own_lines_with_what_it_needs() {
        let text = "```py\nSIZE = 3\n```\n```py\nelse:\n```\n```Python3 [one]\ndef f(): pass\n```\n\
                    - Or:\n  ```\n  function f() {}\n  ```\n```python\ndef f(): return SIZE\n```\n";
        let last = format!("\nSIZE = 3{}def f(): return SIZE\n", "\n".repeat(13));
        let first = format!("{}def f(): pass\n", "\n".repeat(7));
        let other = format!("{}function f() {{}}\n", "\n".repeat(11));
        let expected = vec![("python", last), ("python", first), ("javascript", other)];
        assert_eq!(read("README.md", text), Ok(expected));
    }

    #[test]
    fn the_tags_of_a_blog_are_fences() {
        let text = "<div>\n{{< highlight python \"x\" >}}\ndef f(): pass\n{{< / highlight >}}\n\
                    {% highlight js %}\nfunction f() {}\n{% endhighlight %}";
        let expected =
            [("python", "\n\ndef f(): pass\n"), ("javascript", "\n\n\n\n\nfunction f() {}\n")];
        assert_eq!(read("a.md", text), Ok(expected.map(|(id, code)| (id, code.into())).to_vec()));
    }

    #[test]
    fn a_notebook_gives_its_code_at_its_own_lines_without_magics() {
        let text = r#"{"cells": [{"cell_type": "markdown",
            "source": ["Prose"]}, {"cell_type": "code",
            "source": ["%%bash\n", "ls"]}, {"cell_type": "code",
            "source": [
            "!pip install it\n",
            "odd = 3 % 2"]}]}"#;
        assert_eq!(read("a.ipynb", text), Ok(vec![("python", "\n\n\n\n\nodd = 3 % 2\n".into())]));
        assert!(matches!(read("a.ipynb", "{"), Err(Unreadable::Faulty(_))));
    }

    #[test]
    fn what_is_not_supported_is_refused_by_name() {
        for (name, text, start) in [
            ("a.kt", "class Solution {}", "Kotlin is not"),
            ("a.md", "```sh\nmake\n```\n```swift\nlet a = 1\n```", "Swift is not"),
            ("a", "<?php\nfunction f() {}", "PHP is not"),
            ("a.txt", "defmodule Solution do\n  def f(a) do\n  end\nend", "Elixir is not"),
            ("1. A", "object Solution {\n  def f(a: Int): Int = a\n}", "Scala is not"),
            ("a.zip", "", "it is a .zip archive"),
            ("a.PDF", "", "it is a .PDF document"),
        ] {
            let read = read(name, text);
            assert!(
                matches!(&read, Err(Unreadable::Unsupported(why)) if why.starts_with(start)),
                "{read:?}"
            );
        }
    }

    #[test]
    fn submissions_are_told_from_litter_by_name() {
        for name in ["a.py", "a.KT", "a.zip", "a.md", "a.ipynb", "a.txt", "a.docx", "1. A Title"] {
            assert!(could_be_submission(Path::new(name)), "{name}");
        }
        for name in ["a.png", "a.class", "a.out", "a.py~", "._a.py", "~$a.docx", "Makefile"] {
            assert!(!could_be_submission(Path::new(name)), "{name}");
        }
    }
}
