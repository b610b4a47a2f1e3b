//! What the caller has chosen of the rules. The input may say the rest.

use crate::game::{Rules, RulesError};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Setting {
    /// The rows and columns.
    pub size: Option<(usize, usize)>,
    pub k: Option<usize>,
}

impl Setting {
    /// The rules for moves that name no board.
    pub fn rules(self) -> Result<Rules, RulesError> {
        let (rows, cols) = self.size.unwrap_or((3, 3));
        Rules::with_default_k(rows, cols, self.k)
    }

    /// The rules for a board that shows its own size. A `k` meant for another size is not used.
    pub(super) fn rules_for(self, rows: usize, cols: usize) -> Result<Rules, RulesError> {
        let k = self.k.filter(|_| self.size.is_none_or(|size| size == (rows, cols)));
        Rules::with_default_k(rows, cols, k)
    }
}

/// The classic rules stand for no choice at all.
impl From<Rules> for Setting {
    fn from(rules: Rules) -> Self {
        match rules {
            Rules::CLASSIC => Self::default(),
            _ => Self { size: Some((rules.rows(), rules.cols())), k: Some(rules.k()) },
        }
    }
}
