//! A sanitizer's report, cut down to what went wrong and where in the user's code.

use crate::app::check::source::{first_group, regex};

/// The most places that are shown of one chain of calls.
const MOST_CALLS: usize = 3;
/// The mark that stands where the middle of a long output was cut.
const CUT: &str = "\n[…]\n";

const START: &str = r"AddressSanitizer:DEADLY|={60}|^.*: runtime error: ";
/// A line that says what happened.
const FACT: &str = r"(?x)
      :\ runtime\ error:\x20
    | ^(?:READ|WRITE)\ of
    | is\ located\ \d | <==\ Memory | points\ to\ the\ zero    # where the address lies
    | by\ thread .* here                                       # before the calls that made a block";
/// The parts of such a line that differ from run to run, or mean nothing to its reader.
const ADDRESSES: &str = r"(?x)
      ^ (?: ==\d+== | 0x\w+\ is\ located\x20 | \s*\[\d+,\ \d+\) ) \s*
    | \ at\ 0x\w+\ thread .*
    | \ \[0x .*
    | \ by\ thread\ \w+";

/// `message` with a few lines in place of the sanitizer's report that it ends in, if it does.
pub(super) fn shortened(message: &str) -> Option<String> {
    let summary = first_group(r"^SUMMARY: (\w+Sanitizer: \S+)", message)?;
    let start = match regex(START).find(message) {
        Some(start) => start.start(),
        None => message.find(CUT)? + CUT.len() - 1,
    };
    let (mut lines, mut calls) = (vec![summary.to_owned()], 0);
    for line in message[start..].lines() {
        if let Some(place) = users_place(line) {
            let line = format!("  at {place}");
            if calls < MOST_CALLS && lines.last() != Some(&line) {
                lines.push(line);
                calls += 1;
            }
        } else if regex(FACT).is_match(line) {
            let fact = line.split_once(": runtime error: ").map_or(line, |(_, fact)| fact);
            lines.push(regex(ADDRESSES).replace_all(fact, "").into_owned());
            calls = 0;
        }
    }
    let before = message[..start].replacen("exited with code 1", "was stopped by a sanitizer", 1);
    Some(format!("{}\n{}", before.trim_end(), lines.join("\n")))
}

/// The file and the line of a call in a chain, if it is in the user's own code.
fn users_place(line: &str) -> Option<&str> {
    let place = first_group(r"^  at (.+?:\d+)", line)?;
    let not_users = regex(r"^/(?:usr|Library|Applications)/|/include/c\+\+/|/ttt_");
    let is_users =
        place.contains("ttt_source") || place.starts_with('/') && !not_users.is_match(place);
    is_users.then_some(place)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::source::assert_pattern;

    #[test]
    fn only_the_facts_and_the_users_lines_are_kept() {
        let report = [
            "it exited with code 1",
            &"=".repeat(65),
            "READ of size 4 at 0x6020 thread T0",
            "  at /usr/include/c++/12/vector:9",
            "  at /tmp/ttt_source.c:3:14",
            "0x6020 is located 0 bytes after 8-byte region [0x6018,0x6020)",
            "allocated by thread T0 here:",
            "  at /home/me/lines.c:7",
            "SUMMARY: AddressSanitizer: heap-buffer-overflow in f",
        ];
        let short = [
            "it was stopped by a sanitizer",
            "AddressSanitizer: heap-buffer-overflow",
            "READ of size 4",
            "  at /tmp/ttt_source.c:3",
            "0 bytes after 8-byte region",
            "allocated here:",
            "  at /home/me/lines.c:7",
        ];
        assert_eq!(shortened(&report.join("\n")), Some(short.join("\n")));
        assert_eq!(shortened("it exited with code 1"), None);
    }

    #[test]
    fn the_rarer_facts_are_known() {
        let facts = [
            "a.c:1:2: runtime error: signed integer overflow",
            "    [32, 44) 'three' <== Memory access at offset 44",
            "==7==Hint: address points to the zero page.",
        ];
        assert_pattern(FACT, &facts, &["Shadow bytes around the buggy address:"]);
        assert_pattern(ADDRESSES, &facts[1..], &facts[..1]);
    }
}
