//! The markers that an editor's LeetCode plug-in puts around the code that it submits.

use super::code::Source;
use super::pattern::first_group;

/// Those of the VS Code extension and leetgo, of leetcode.nvim, and of the JetBrains plug-in.
const MARKER: &str = r"(?:@lc code=|@leet |leetcode submit region )(start|begin|end)\b";
/// The standard libraries of the languages in which people keep their imports above the markers.
const STANDARD: [&str; 3] = ["std::", "java.", "System"];

impl Source {
    /// Only what the plug-in would submit, if the file has its markers.
    pub fn marked(&self) -> Option<Self> {
        // Where the code that is not submitted began. It is `None` between two markers.
        let (mut outside, mut outside_since) = (Vec::new(), Some(0));
        for comment in &self.comments {
            match (first_group(MARKER, &self.text()[comment.clone()]), outside_since) {
                (Some("end"), None) => outside_since = Some(comment.start),
                (Some("start" | "begin"), Some(from)) => {
                    outside.push(from..comment.end);
                    outside_since = None;
                }
                _ => {}
            }
        }
        outside.push(outside_since.filter(|_| !outside.is_empty())?..self.text().len());

        let inside = self.without(outside.clone());
        for import in self.outer_imports() {
            let is_kept = STANDARD.iter().any(|root| import.path.starts_with(root))
                && inside.imports.iter().all(|own| own.path != import.path);
            let around = outside.iter().position(|range| range.contains(&import.range.start));
            if let Some(around) = around.filter(|_| is_kept) {
                outside.push(outside[around].start..import.range.start);
                outside[around].start = import.range.end.min(outside[around].end);
            }
        }
        Some(self.without(outside))
    }
}
