//! The scripts of a web page.

use std::path::{Path, PathBuf};

use crate::app::check::source::{read_file, regex};
use crate::support::files::has_extension;

/// A script, or a comment, in which a script does not count.
const SCRIPT: &str = r"(?xis)
      <!-- .*? -->
    | <script \b (?<attributes> [^>]* ) > (?<code> .*? ) </script \s* >";

/// The code that a page runs.
pub(super) struct Page {
    /// Its scripts in order, at their lines in the page, until a file among them pushes the rest down.
    pub code: String,
    /// The files that it names, which are written into `code`.
    pub files: Vec<PathBuf>,
}

pub(super) fn is_page(path: &Path) -> bool {
    has_extension(path, "html") || has_extension(path, "htm")
}

impl Page {
    /// The page `html`, which lies at `path`. A script that is on another site is passed over.
    pub fn new(html: &str, path: &Path) -> Self {
        let mut page = Self { code: String::new(), files: Vec::new() };
        for script in regex(SCRIPT).captures_iter(html) {
            let Some((attributes, code)) = script.name("attributes").zip(script.name("code"))
            else {
                continue;
            };
            let kind = attribute(attributes.as_str(), "type").unwrap_or("module");
            if kind != "module" && !kind.contains("javascript") {
                continue;
            }
            let Some(source) = attribute(attributes.as_str(), "src") else {
                page.add(html[..code.start()].matches('\n').count(), code.as_str());
                continue;
            };
            let name = source.split('?').next().unwrap_or(source).trim_start_matches('/');
            let file = path.with_file_name("").join(name);
            if let Ok(code) = read_file(&file, 1) {
                page.add(0, &code);
                page.files.push(file);
            }
        }
        page
    }

    /// Adds `code` on the `line` given, counted from 0, or else as soon after as it can be.
    fn add(&mut self, line: usize, code: &str) {
        if !self.code.is_empty() {
            self.code += "\n;";
        }
        self.code += &"\n".repeat(line.saturating_sub(self.code.matches('\n').count()));
        self.code += code;
    }
}

fn attribute<'a>(attributes: &'a str, name: &str) -> Option<&'a str> {
    let found = regex(&format!(r#"(?i)\s{name}\s*=\s*["']?([^"'\s]+)"#)).captures(attributes)?;
    Some(found.get(1)?.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scripts_keep_their_lines_and_all_else_is_dropped() {
        let html = "<p>\n<SCRIPT>a()</SCRIPT>\n<!-- <script>b()</script> -->\n\
                    <script type='application/json'>{}</script>\n<script type=module>\nc()</script>";
        assert_eq!(Page::new(html, Path::new("index.html")).code, "\na()\n;\n\n\nc()");
    }

    #[test]
    fn a_script_beside_the_page_is_written_in() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("game.js"), "a()").unwrap();
        let html = r#"<script src="absent.js"></script><script src="game.js?v=2"></script>"#;
        let page = Page::new(html, &folder.path().join("index.html"));
        assert_eq!((&*page.code, page.files), ("a()", vec![folder.path().join("game.js")]));
    }
}
