//! The markers that an editor's LeetCode plug-in puts around the code that it submits.

use super::code::SourceCode;
use super::pattern::regex;

/// Those of the VS Code extension and leetgo, of leetcode.nvim, and of the JetBrains plug-in.
const MARKER: &str = r"(?:@lc code=|@leet |leetcode submit region )(start|begin|end)\b";
/// An import from the standard library, in the languages where people keep those above the markers.
const STANDARD_IMPORT: &str =
    r"^(?:use std::|(?:import|using) (?:static )?(?:java\.|System\b))[^;]*;";

impl SourceCode {
    /// Only what the plug-in would submit, if the file has its markers.
    pub fn marked(&self) -> Option<Self> {
        let (mut marked, mut has_pair) = (self.clone(), false);
        // Where the code that is not submitted began. It is `None` between two markers.
        let mut outside_since = Some(0);
        for found in regex(MARKER).captures_iter(self.text()) {
            let at = found.get(0).expect("the whole match is a group").start();
            let is_in_comment = self.code().as_bytes()[at] == b' ';
            match (&found[1], outside_since) {
                _ if !is_in_comment => {}
                ("end", None) => {
                    outside_since = Some(self.code()[..at].trim_end().len());
                    has_pair = true;
                }
                ("start" | "begin", Some(from)) => {
                    marked.blank(from..self.line_around(at).end);
                    outside_since = None;
                }
                _ => {}
            }
        }
        marked.blank(outside_since.filter(|_| has_pair)?..self.text().len());
        for import in self.find(STANDARD_IMPORT) {
            if !marked.code().contains(&self.code()[import.clone()]) {
                marked.restore(import, self);
            }
        }
        Some(marked)
    }
}
