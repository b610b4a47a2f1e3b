//! A case file's object, for its board and moves. Only the looser syntax of this reader is dealt
//! with here: [`Written`] knows the keys, and what each may hold.

use std::iter;

use serde::Deserialize;
use serde::de::value::MapDeserializer;
use serde_json::{Map, Value};

use super::board::nested::Nested;
use super::cursor::{Cursor, Location};
use super::error::{Flaw, Result};
use super::lists::{self, List};
use super::punctuation::opens;
use super::scoresheet::{Notation, Scoresheet};
use super::setting::Setting;
use crate::cases::written::Written;
use crate::game::{Board, Game};

/// More keys than any object in a case has.
const MAX_KEYS: usize = 8;

/// How a case's note says that it came from a board. The number of a move follows.
const MADE_UP: &str = "The order of the moves is made up to fit a board, as far as move ";

/// What the note of a case that holds `game` must say, for the reader to know of its order.
pub(crate) fn made_up_note(game: &Game) -> Option<String> {
    (game.made_up() > 0).then(|| format!("{MADE_UP}{}.", game.made_up()))
}

fn made_up(note: &str) -> Option<usize> {
    note.split_once(MADE_UP)?.1.split('.').next()?.parse().ok()
}

pub(super) fn read(
    cursor: &mut Cursor,
    case: List,
    setting: Setting,
    sheet: &mut Scoresheet,
) -> Result<()> {
    sheet.notation = Notation::Pairs;
    let keys = object(cursor, case, |cursor, key, start| {
        match key {
            "moves" => {
                let game = List::open(cursor, "a list of moves")?;
                lists::moves(cursor, game, sheet)?;
            }
            "board" if cursor.sees("[") => sheet.board = Some(marks(cursor, setting)?),
            _ => {
                // The key is checked alone first, so that an unknown one is reported before its value.
                check(cursor, start, key, Value::Null)?;
                let (start, value) = (cursor.place(), value(cursor)?);
                let Written { board, note, expected, .. } = check(cursor, start, key, value)?;
                sheet.rules = board.unwrap_or(sheet.rules);
                sheet.expected = expected.or(sheet.expected.take());
                sheet.made_up = note.as_deref().and_then(made_up).unwrap_or(sheet.made_up);
            }
        }
        Ok(())
    })?;
    match (keys.iter().any(|key| key == "moves"), &sheet.board) {
        (false, None) => refuse(cursor, case.start, "missing field `moves`"),
        (true, Some(_)) => {
            refuse(cursor, case.start, "beside `moves`, `board` gives a size and not marks")
        }
        _ => Ok(()),
    }
}

fn marks(cursor: &mut Cursor, setting: Setting) -> Result<Board> {
    let mut open = vec![List::open(cursor, "a board")?];
    if opens(cursor.token("a row")?) {
        open.push(List::open(cursor, "a row")?);
    }
    let mut around = &open[..];
    let board = Nested { setting, is_called_board: true }.read(cursor, &mut around)?;
    around.first().map_or(Ok(board), |list| Err(cursor.error_at(list.start, Flaw::NestedGames)))
}

fn check(cursor: &mut Cursor, start: Location, key: &str, value: Value) -> Result<Written<String>> {
    let field = MapDeserializer::new(iter::once((key, value)));
    Written::deserialize(field).or_else(|error| refuse(cursor, start, &error.to_string()))
}

fn refuse<T>(cursor: &mut Cursor, place: Location, why: &str) -> Result<T> {
    // It may quote a string of any length.
    Err(cursor.error_at(place, Flaw::Case(why.chars().take(200).collect())))
}

/// A scalar, or an object of them.
fn value(cursor: &mut Cursor) -> Result<Value> {
    if !cursor.sees("{") {
        return scalar(cursor);
    }
    let list = List::open(cursor, "an object")?;
    let mut fields = Map::new();
    object(cursor, list, |cursor, key, _| {
        fields.insert(key.to_owned(), scalar(cursor)?);
        Ok(())
    })?;
    Ok(Value::Object(fields))
}

fn scalar(cursor: &mut Cursor) -> Result<Value> {
    if cursor.sees("null") {
        cursor.advance("null".len());
        return Ok(Value::Null);
    }
    if !cursor.peek().is_some_and(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-')) {
        return cursor.string("a string, a number or an object").map(Value::String);
    }
    let (start, number) = (cursor.place(), cursor.number()?);
    let unfit = || refuse(cursor, start, &format!("{number} is out of range"));
    number.natural().map_or_else(unfit, |number| Ok(number.into()))
}

/// Has `value` read what follows each key of `list`, and returns the keys. It is told the key, and
/// where that stands.
fn object(
    cursor: &mut Cursor,
    mut list: List,
    mut value: impl FnMut(&mut Cursor, &str, Location) -> Result<()>,
) -> Result<Vec<String>> {
    let mut keys = Vec::new();
    while list.has_next(cursor)? {
        let (start, key) = (cursor.place(), cursor.string("a name in quotes")?);
        if keys.contains(&key) {
            return refuse(cursor, start, &format!("duplicate field `{key}`"));
        } else if keys.len() == MAX_KEYS {
            return refuse(cursor, start, "too many fields");
        }
        cursor.expect(b':', "`:`")?;
        cursor.token("a value")?;
        value(cursor, &key, start)?;
        keys.push(key);
    }
    Ok(keys)
}
