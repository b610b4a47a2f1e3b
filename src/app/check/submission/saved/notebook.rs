//! The code cells of a Jupyter notebook.

use serde::Deserialize;
use serde_json::Value;

use super::{Language, Listing, Unreadable, identify, laid_out};
use crate::app::check::source::regex;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
    #[serde(default)]
    metadata: Value,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Text,
    #[serde(default)]
    outputs: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    Lines(Vec<String>),
    Whole(String),
}

/// All its code, in order. Jupyter saves a line of code to a line, and there each keeps its number.
pub(super) fn listing(
    text: &str,
    language: Option<&'static Language>,
) -> Result<Listing, Unreadable> {
    let Notebook { cells, metadata } = serde_json::from_str(text)
        .map_err(|error| Unreadable::Faulty(format!("it is not a notebook: {error}")))?;
    let kernel = metadata["kernelspec"]["language"].as_str();
    let label = metadata["language_info"]["name"].as_str().or(kernel).unwrap_or("python");

    let keys = text.lines().zip(1..).filter(|(line, _)| line.trim().starts_with("\"source\":"));
    let starts = keys.map(|(_, next)| next).chain(std::iter::repeat(0));
    let code = starts.zip(cells).filter(|(_, cell)| cell.cell_type == "code");
    let code = Vec::from_iter(code.map(|(start, cell)| (start, cell.code())));
    let code = laid_out(code.iter().map(|(start, code)| (*start, &**code)));
    Ok(Listing::new(&code, language.map_or_else(|| identify(label, &code), Ok)?))
}

impl Cell {
    /// Its code. Jottings that did not parse become a line that fails, so that the rest can load.
    fn code(self) -> String {
        let code = match self.source {
            Text::Lines(lines) => lines.concat(),
            Text::Whole(whole) => whole,
        };
        let mut errors = self.outputs.iter().filter_map(|output| output["ename"].as_str());
        match errors.find(|error| ["SyntaxError", "IndentationError"].contains(error)) {
            Some(error) if !code.contains("def ") => format!("raise {error}('in this cell')"),
            _ => without_magics(&code),
        }
    }
}

/// A line at the margin that is addressed to IPython or to a shell.
const MAGIC: &str = r"(?x)
    ^ (?: [%!] [%A-Za-z./]            # %time, !ls
        | pip3? \ install \x20
        | [\w,\ ]+ = \ * [%!]         # files = !ls
        | [\w.]+ \?+ \ * $ | \?+ \w   # len?, ?len
    ) .*";

/// A `cell` without what is addressed to IPython or to a shell.
fn without_magics(cell: &str) -> String {
    let has_cell_magic = regex(r"\A\s*%%").is_match(cell);
    let is_still_code = regex(r"\A\s*%%(?:time|capture|prun|writefile)").is_match(cell);
    if has_cell_magic && !is_still_code {
        return String::new();
    }
    let cell = regex(MAGIC).replace_all(cell, "");
    regex(r"^([ \t]+)(?:%time|![a-z]+ ).*").replace_all(&cell, "${1}pass").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn magics_go_and_code_stays() {
        for magic in ["%time f()", "!ls", "pip install a", "a, b = !ls", "os.path?", "??len"] {
            assert_eq!(without_magics(&format!("a = 1\n{magic}\nb")), "a = 1\n\nb");
        }
        assert_eq!(without_magics("if a != 3 % 2:\n  !ls -l"), "if a != 3 % 2:\n  pass");
        assert_eq!(without_magics("%%time\nf()"), "\nf()");
    }
}
