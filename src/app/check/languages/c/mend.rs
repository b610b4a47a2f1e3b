//! What to change when a C or C++ file does not build. Only what the compiler points at is left
//! out, and each change leaves less to change, so the tries come to an end.

use std::ops::Range;

use super::{Plan, SourceCode, regex};
use crate::app::check::languages::c_family::LAYOUT;

/// What GCC and Clang say of a header, a name and a definition that are not there.
const NO_HEADER: &str = "fatal error: .*(?:No such file|file not found)";
const NO_NAME: &str = "not (?:been )?declared|undeclared|unknown type|not name a type|not a namespace|forbids declaration|implicit declaration";
const NO_DEFINITION: &str = "undefined reference|Undefined symbol";
/// The heading of a declaration that is there only to try the solution.
const TEST: &str = r"\bttt_main\b|(?:\b|_)(?i:test|scenario|benchmark)|Test|\Ausing\b";
/// Older contest programs call a function that the library still has, but no longer declares.
const GETS: &str = "#ifdef __cplusplus\nextern \"C\"\n#endif\nchar *gets(char *);\n";

impl Plan {
    /// The next plan to try, now that the compiler has `said` this.
    pub(super) fn mended(mut self, said: &str) -> Option<Self> {
        let said =
            &self.traced_to.as_ref().map_or(said.into(), |it| said.replace(it, "ttt_source.c"));
        let has = |pattern| regex(pattern).is_match(said);
        let cuts = [self.missing_header(said), self.broken_tests(said)];
        if let Some(one_attempt) = self.one_attempt.take() {
            self.source = one_attempt;
        } else if let Some(cuts) = cuts.into_iter().find(|cuts| !cuts.is_empty()) {
            cuts.into_iter().for_each(|cut| self.source.blank(cut));
        } else if has(r"error: .*\bgets\b") && !self.flags.iter().any(|it| it == "ttt_gets.h") {
            self.base = self.base.file("ttt_gets.h", GETS);
            self.flags.extend(["-include", "ttt_gets.h"].map(String::from));
        } else if has(NO_DEFINITION) && !self.companions.is_empty() {
            self.flags.extend(self.companions.drain(..).map(|it| it.display().to_string()));
        } else if has(NO_DEFINITION) && has("ttt_main") {
            let main = self.source.find(r"\bttt_main\s*\([^;{]*\{").pop()?;
            self.source.blank(declarations_around(&self.source, main.start).pop()?);
        } else if self.is_strict && has(r"warning:|-Werror|^\[…\]") {
            self.is_strict = false;
            let missing = self.places(said, "error: (?:control reaches|no return|non-void)");
            if let Some(line) = missing.first().map(|&at| self.source.line_number(at)) {
                self.base = self.base.note(format!(
                    "A function can reach its end, on line {line}, with no `return`. LeetCode's \
                     compiler refuses that."
                ));
            }
        } else if has("ttt_adapter") && !self.is_careful {
            self.is_careful = true;
        } else {
            return None;
        }
        Some(self)
    }

    /// The `#include` that leads to a header which is not here: an editor's, or a project's.
    fn missing_header(&self, said: &str) -> Vec<Range<usize>> {
        let Some(error) = regex(NO_HEADER).find(said) else { return Vec::new() };
        let place = self.places(&said[..error.end()], "").pop();
        let line = place.map(|at| self.source.line_around(at));
        Vec::from_iter(line.filter(|line| self.source.code()[line.clone()].contains("include")))
    }

    /// A `main` or a test that needs what is not here.
    fn broken_tests(&self, said: &str) -> Vec<Range<usize>> {
        let has_lost_header =
            self.source.find("#[ \t]*include").len() < self.whole.find("#[ \t]*include").len();
        let (errors, tests) = match has_lost_header {
            true => ("error".to_owned(), regex(TEST)),
            false => (format!("error: .*(?:{NO_NAME})"), regex(r"\bttt_main\b")),
        };
        let outermost = |at| {
            let is_namespace = |it: &_| regex(r"\Anamespace\b").is_match(heading(&self.source, it));
            declarations_around(&self.source, at).into_iter().find(|it| !is_namespace(it))
        };
        let broken = self.places(said, &errors).into_iter().filter_map(outermost);
        broken
            .filter(|it| tests.is_match(heading(&self.source, it)) && !self.holds_entry(it))
            .collect()
    }

    /// Whether the function that is judged is in `range`. In a whole program, all is judged.
    fn holds_entry(&self, range: &Range<usize>) -> bool {
        let lines = self.source.line_number(range.start)..=self.source.line_number(range.end);
        self.entry.as_ref().is_none_or(|(_, line)| lines.contains(line))
    }

    /// The bytes of the file of which the compiler has `said` something that starts with `what`.
    fn places(&self, said: &str, what: &str) -> Vec<usize> {
        let place = regex(&format!(r"ttt_source\.\w+:(\d+)(?::(\d+))?[:,] ?{what}"));
        let (text, lines) = (self.source.text(), || self.source.text().split_inclusive('\n'));
        let places = place.captures_iter(said).filter_map(|found| {
            let before = |group| found.get(group)?.as_str().parse::<usize>().ok()?.checked_sub(1);
            let start: usize = lines().take(before(1)?).map(str::len).sum();
            let column = text[start..].char_indices().nth(before(2).unwrap_or(0))?;
            Some(start + column.0)
        });
        places.filter(|&at| self.source.code().is_char_boundary(at)).collect()
    }
}

/// The declarations that hold the byte `at`, outermost first: namespaces and classes, then a member.
fn declarations_around(source: &SourceCode, at: usize) -> Vec<Range<usize>> {
    let holder = |within| {
        let mut statements = source.statements(within, LAYOUT.ends_statement).into_iter();
        statements.find(|statement| statement.contains(&at))
    };
    let inner = |outer: &Range<usize>| {
        let heading = heading(source, outer);
        let is_scope = regex(r"\A(?:namespace|class|struct|extern)\b[^(]*\z").is_match(heading);
        is_scope.then(|| holder(outer.start + heading.len() + 1..outer.end))?
    };
    std::iter::successors(holder(0..source.code().len()), inner).collect()
}

/// A declaration up to its body.
fn heading<'a>(source: &'a SourceCode, declaration: &Range<usize>) -> &'a str {
    source.code()[declaration.clone()].split('{').next().unwrap_or_default()
}
