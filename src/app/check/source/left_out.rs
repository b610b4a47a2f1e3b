//! The note on lines of a file that had to be left out, so that the rest could be judged.

use std::ops::RangeInclusive;

use super::code::Source;
use crate::support::text::{clipped, listed};

/// The most characters of an error that the note quotes.
const LONGEST_ERROR: usize = 200;

pub(crate) struct LeftOut {
    /// Runs of line numbers, in order.
    spans: Vec<RangeInclusive<usize>>,
    /// What the first of them raised, if they failed in a script. If not, they do not build.
    error: Option<String>,
}

impl LeftOut {
    /// Reads a driver's first line: spans such as `3-5 9-9`, a tab, and the error.
    pub fn from_driver(line: &str) -> Self {
        let (spans, error) = line.split_once('\t').unwrap_or_default();
        let spans = spans.split(' ').filter_map(|span| {
            let (first, last) = span.split_once('-')?;
            Some(first.parse().ok()?..=last.parse().ok()?)
        });
        Self { spans: spans.collect(), error: Some(clipped(error.trim(), LONGEST_ERROR)) }
    }

    /// The lines of `whole` that have code which is blanked in `kept`. A span runs on over lines
    /// that have no code.
    pub fn of_build(whole: &Source, kept: &Source) -> Self {
        let size = |line: &str| line.split_whitespace().map(str::len).sum::<usize>();
        let (mut spans, mut is_open) = (Vec::<RangeInclusive<usize>>::new(), false);
        for (number, (whole, kept)) in (1..).zip(whole.code.lines().zip(kept.code.lines())) {
            let is_cut = size(kept) < size(whole);
            match spans.last_mut() {
                Some(span) if is_cut && is_open => *span = *span.start()..=number,
                _ if is_cut => spans.push(number..=number),
                _ => {}
            }
            is_open = is_cut || is_open && size(whole) == 0;
        }
        Self { spans, error: None }
    }

    /// What to tell the user, if any line was left out.
    pub fn note(&self) -> Option<String> {
        let is_one_line = self.spans.first()?.start() == self.spans.last()?.end();
        let (lines, verb) = if is_one_line { ("line", "does") } else { ("lines", "do") };
        let mut spans = Vec::from_iter(self.spans.iter().map(in_words));
        Some(match &self.error {
            Some(error) => {
                spans[0] += &format!(" ({error})");
                format!("Left out {lines} {}, to load the rest.", spans.join(", "))
            }
            None => format!("Left out {lines} {}, which {verb} not build here.", listed(spans)),
        })
    }
}

fn in_words(span: &RangeInclusive<usize>) -> String {
    let (first, last) = (span.start(), span.end());
    if last > first { format!("{first} to {last}") } else { first.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::syntax::C;

    #[test]
    fn what_a_driver_left_out_is_told_with_the_first_error() {
        for (line, lines) in [
            ("9-9\tNameError: x\n", "line 9 (NameError: x)"),
            ("2-4\tOops\n", "lines 2 to 4 (Oops)"),
            ("1-1 5-6 8-8\ta\tb\n", "lines 1 (a\tb), 5 to 6, 8"),
        ] {
            let expected = format!("Left out {lines}, to load the rest.");
            assert_eq!(LeftOut::from_driver(line).note(), Some(expected));
        }
        assert_eq!(LeftOut::from_driver("\n").note(), None);
    }

    #[test]
    fn a_long_error_is_cut_short() {
        let note = LeftOut::from_driver(&format!("1-1\t{}", "é".repeat(500))).note().unwrap();
        assert_eq!(note.matches('é').count(), LONGEST_ERROR);
    }

    #[test]
    fn what_does_not_build_is_told_in_runs_that_span_empty_lines() {
        let whole = Source::new("a;\nb;\nc;\n// why\nd;\n", &C);
        let without = |names: &str| {
            let kept = whole.without(names.split(' ').flat_map(|name| whole.find(name)));
            LeftOut::of_build(&whole, &kept).note()
        };
        assert_eq!(without("z"), None);
        assert_eq!(without("b").unwrap(), "Left out line 2, which does not build here.");
        assert_eq!(
            without("a c d").unwrap(),
            "Left out lines 1 and 3 to 5, which do not build here."
        );
    }
}
