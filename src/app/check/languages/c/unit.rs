//! A C or C++ file as it is handed to the compiler, with all that earlier errors have changed.

use std::ops::Range;
use std::path::PathBuf;

use crate::app::check::languages::attempts;
use crate::app::check::languages::c_family::LAYOUT;
use crate::app::check::languages::language::Language;
use crate::app::check::languages::listing::Listing;
use crate::app::check::source::{Definition, SourceCode, regex};

#[derive(Clone)]
pub(in super::super) struct Unit {
    language: &'static Language,
    /// The file with nothing left out, and as it is compiled.
    pub(super) whole: SourceCode,
    pub(super) source: SourceCode,
    /// The function that is judged, and the code by which the driver calls it. A whole program has
    /// neither.
    pub(super) entry: Option<(Definition, String)>,
    /// The other source files that it is linked with.
    pub(super) linked: Vec<PathBuf>,
    /// The headers that are not here, and that it no longer includes.
    pub(super) missing_headers: Vec<String>,
    pub(super) declares_gets: bool,
    /// Whether several files may each define a variable, as old C has it in a header.
    pub(super) shares_variables: bool,
    /// Whether the adapter may use private members, and whether the function is one.
    pub(super) ignores_access: bool,
    pub(super) is_private: bool,
    /// Whether warnings are shown, and a missing `return` is refused.
    pub(super) is_strict: bool,
    /// Where a function ends with no `return`, in words, if a strict build has found one.
    pub(super) missing_return: Option<String>,
    /// Whether it is first compiled alone, so that its errors are not taken for the adapter's.
    pub(super) is_checked_alone: bool,
}

impl Unit {
    pub fn whole_program(language: &'static Language, source: SourceCode) -> Self {
        Self {
            language,
            whole: source.clone(),
            source,
            entry: None,
            linked: Vec::new(),
            missing_headers: Vec::new(),
            declares_gets: false,
            shares_variables: false,
            ignores_access: false,
            is_private: false,
            is_strict: false,
            missing_return: None,
            is_checked_alone: false,
        }
    }

    /// One whose `main` makes way for the driver's, which calls `function` through `adapter`.
    pub fn with_driver(
        language: &'static Language,
        mut source: SourceCode,
        function: &Definition,
        adapter: String,
    ) -> Self {
        // Only `main` may end without a `return`, and it is about to be renamed.
        for main in source.find(r"\b(?:int|signed)\s+main\s*\([^;{]*\{").iter().rev() {
            source.closing(main.end - 1).inspect(|&end| source.insert(end, "return 0;"));
        }
        source.rewrite(r"\bmain\s*\(", |main| format!("ttt_{main}"));
        let entry = Some((function.clone(), adapter));
        Self { entry, ..Self::whole_program(language, source) }
    }

    /// The code without its other attempts, if it has any.
    pub(super) fn one_attempt(&self) -> Option<SourceCode> {
        let (entry, _) = self.entry.as_ref()?;
        // Our edits have moved the function within its line, so it is found anew.
        let functions = Listing::of(self.source.clone(), self.language).definitions(|_| true);
        let is_entry = |found: &&Definition| found.name == entry.name && found.line == entry.line;
        let kept = functions.iter().rfind(is_entry)?;
        let source = attempts::keep_only(kept, self.language, &self.source).source;
        (source.text() != self.source.text()).then_some(source)
    }

    /// Whether the function that is judged is in `range`. In a whole program, all is judged.
    pub(super) fn is_judged(&self, range: &Range<usize>) -> bool {
        let lines = self.source.line_number(range.start)..=self.source.line_number(range.end);
        self.entry.as_ref().is_none_or(|(function, _)| lines.contains(&function.line))
    }

    /// The declarations that hold the byte `at`, outermost first: namespaces and classes, then a member.
    pub(super) fn declarations_around(&self, at: usize) -> Vec<Range<usize>> {
        let holder = |within| {
            let mut statements = self.source.statements(within, LAYOUT.ends_statement).into_iter();
            statements.find(|statement| statement.contains(&at))
        };
        let inner = |outer: &Range<usize>| {
            let (heading, scope) =
                (self.heading(outer), r"\A(?:namespace|class|struct|extern)\b[^(]*\z");
            let body = outer.end.min(outer.start + heading.len() + 1)..outer.end;
            regex(scope).is_match(heading).then(|| holder(body))?
        };
        std::iter::successors(holder(0..self.source.code().len()), inner).collect()
    }

    /// A declaration up to its body.
    pub(super) fn heading(&self, declaration: &Range<usize>) -> &str {
        self.source.code()[declaration.clone()].split('{').next().unwrap_or_default()
    }

    /// The bytes at which the compiler's `messages` have one that starts with the pattern `start`.
    pub(super) fn places(&self, messages: &str, start: &str) -> Vec<usize> {
        let place = regex(&format!(r"ttt_source\.\w+:(\d+)(?::(\d+))?[:,] ?{start}"));
        let text = self.source.text();
        let places = place.captures_iter(messages).filter_map(|found| {
            let from_zero =
                |group| found.get(group)?.as_str().parse::<usize>().ok()?.checked_sub(1);
            let line: usize = text.split_inclusive('\n').take(from_zero(1)?).map(str::len).sum();
            let (column, _) = text[line..].char_indices().nth(from_zero(2).unwrap_or(0))?;
            Some(line + column)
        });
        places.filter(|&at| self.source.code().is_char_boundary(at)).collect()
    }
}
