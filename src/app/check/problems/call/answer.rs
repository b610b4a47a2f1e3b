//! What the code of `--call` gave.

use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Answer {
    /// As the user's language shows it. It is empty after an error in a trial.
    pub text: String,
    /// Whether that language's `if` takes it for false.
    pub is_falsy: bool,
}

impl Answer {
    /// Reads a caller's line: `~` if the file has used a GUI stub and else `=`, then `0` for a falsy
    /// value and else `1`, then the text.
    pub(super) fn read(line: &str) -> Self {
        let text = line.get(2..).unwrap_or_default().to_owned();
        Self { text, is_falsy: line.get(1..2) == Some("0") }
    }

    /// The index of the square that it names: by that index, or by its row and its column.
    pub fn square(&self) -> Option<usize> {
        self.square_counted_from(0)
    }

    pub fn square_counted_from(&self, first: u64) -> Option<usize> {
        let below =
            |limit, value: &Value| value.as_u64()?.checked_sub(first).filter(|&n| n < limit);
        let square = match serde_json::from_str(&self.text).ok()? {
            Value::Array(pair) if pair.len() == 2 => 3 * below(3, &pair[0])? + below(3, &pair[1])?,
            index => below(9, &index)?,
        };
        Some(square as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_is_an_index_or_a_row_and_a_column() {
        let square = |text| Answer::read(&format!("=1{text}")).square();
        for (text, index) in [("0", 0), ("8", 8), ("[1, 2]", 5), ("[ 2, 0 ]", 6)] {
            assert_eq!(square(text), Some(index), "{text}");
        }
        for text in ["9", "-1", "1.5", "true", "None", "\"4\"", "[0, 3]", "[1]", "[1, 1, 1]"] {
            assert_eq!(square(text), None, "{text}");
        }
    }
}
