//! A case from JSON.

use serde::{Deserialize, Deserializer, de};

use super::{Case, Expected};
use crate::cases::written::Written;
use crate::game::Rules;

/// An `expected` that is one of the five words.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct ExpectedWord(Expected);

impl TryFrom<String> for ExpectedWord {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        Expected::parse(&word).map(Self)
    }
}

/// Reads a case from an object and nothing else: serde would also take its fields as an array.
struct FromObject(Case);

impl<'de> Deserialize<'de> for FromObject {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ObjectVisitor).map(Self)
    }
}

struct ObjectVisitor;

impl<'de> de::Visitor<'de> for ObjectVisitor {
    type Value = Case;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(r#"a case such as {"moves": [[0, 0]], "expected": "Pending"}"#)
    }

    fn visit_map<M: de::MapAccess<'de>>(self, map: M) -> Result<Case, M::Error> {
        let Written { name, note, board, moves, expected, error } =
            <Written<ExpectedWord>>::deserialize(de::value::MapAccessDeserializer::new(map))?;
        let moves = moves.ok_or_else(|| de::Error::missing_field("moves"))?;
        let ExpectedWord(expected) =
            expected.ok_or_else(|| de::Error::missing_field("expected"))?;
        let expected = match (expected, error) {
            (expected, None) => expected,
            (Expected::Invalid(_), Some(error)) => {
                Expected::Invalid(Some((error.kind, error.r#move)))
            }
            (Expected::Legal(_), Some(_)) => {
                return Err(de::Error::custom("`error` needs \"expected\": \"Invalid\""));
            }
        };
        Ok(Case { name, note, rules: board.unwrap_or(Rules::CLASSIC), moves, expected })
    }
}

/// The case, or the array of cases, in `text`.
pub(super) fn parse(text: &str) -> serde_json::Result<Vec<Case>> {
    let cases = match text.trim_start().starts_with('[') {
        true => serde_json::from_str(text)?,
        false => vec![serde_json::from_str(text)?],
    };
    Ok(cases.into_iter().map(|FromObject(case)| case).collect())
}
