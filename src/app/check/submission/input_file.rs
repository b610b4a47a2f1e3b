//! A program that reads a file such as `input.txt`, as it did on its author's machine, where a judge
//! gives it standard input. Its failure says nothing about any one input.

use std::path::Path;

use crate::app::check::findings::Findings;
use crate::app::check::languages::Listing;
use crate::app::check::process::Program;
use crate::app::check::source::regex;
use crate::grade::Status;

/// The last part of a path that may be that of the input.
const INPUT_NAME: &str = r"(?xi)
    (?: \A | [/\\] )
    (?<name>
        [\w-]+ \.inp?
      | (?: [\w-]* [_-] )?                      # sample_input.txt
        (?: in | input | sample | test | data | \d+ )
        [\d_-]* \.txt
    ) \z";

/// How the languages say that a file is not there.
const NOT_FOUND: &str = r"No such file|ENOENT|no such file|NotFound";

/// Whether the file at `path` may hold a sample input, which no judge would have.
pub(super) fn is_sample(path: &Path) -> bool {
    input_name(&path.to_string_lossy()).is_some()
}

/// What to report in place of `failure`, if the program fails because it opens such a file.
/// `judge` judges it again.
pub(super) fn explain(
    failure: &Findings,
    listing: &Listing,
    program: &Program,
    judge: impl Fn(&Program) -> Findings,
) -> Option<Findings> {
    if matches!(failure.report.status, Status::Accepted | Status::Skipped) {
        return None;
    }
    let message = failure.report.message.as_deref().unwrap_or_default();
    let mut paths = listing.strings().filter_map(|path| Some((path, input_name(path)?)));
    let (path, name) = paths.next()?;
    let says_so = message.contains(name) && regex(NOT_FOUND).is_match(message);
    let is_here = path.trim_start_matches("./") == name;
    let opens_it = says_so || is_here && fares_otherwise_with(name, failure, program, judge);
    opens_it.then(|| {
        let cure = "A judge gives the input on standard input, so read that.";
        Findings::not_run(Status::RuntimeError, format!("It opens {path}. {cure}"))
    })
}

fn input_name(path: &str) -> Option<&str> {
    Some(regex(INPUT_NAME).captures(path)?.name("name")?.as_str())
}

/// Whether the result changes once `file` holds the input. C's `freopen` fails without a word, so
/// only a trial can tell.
fn fares_otherwise_with(
    file: &str,
    failure: &Findings,
    program: &Program,
    judge: impl Fn(&Program) -> Findings,
) -> bool {
    let outcome = |findings: &Findings| (findings.report.status, findings.report.failed);
    // Chance could make a difference too, so the first result must come again without the file.
    outcome(&judge(&program.with_input_at(file))) != outcome(failure)
        && outcome(&judge(program)) == outcome(failure)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_names_of_an_input_file_are_known() {
        for name in ["input.txt", "IN.TXT", "input2.txt", "sample_input.txt", "7682.txt", "toe.in"]
        {
            assert_eq!(input_name(name), Some(name));
            assert_eq!(input_name(&format!(r"C:\\work/{name}")), Some(name));
        }
        for other in ["output.txt", "wins.txt", "join.txt", "input.txt is missing", "input"] {
            assert_eq!(input_name(other), None, "{other}");
        }
    }
}
