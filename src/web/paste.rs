//! The route that reads pasted text.

use axum::Json;
use serde::Deserialize;
use serde_json::json;

use super::error::{Body, Refusal, Reply};
use super::store::servable;
use crate::game::Rules;
use crate::input::{Notation, Reader};

/// Games beyond this many are counted, but not sent back.
const MAX_LISTED: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Paste {
    text: String,
    board: Option<Rules>,
    #[serde(default)]
    squares: bool,
}

/// The games in the text, each as far as it is legal.
pub async fn read(Body(Paste { text, board, squares }): Body<Paste>) -> Reply {
    let rules = servable(board.unwrap_or(Rules::CLASSIC))?;
    let mut reader = Reader::new(
        text.as_bytes(),
        rules,
        if squares { Notation::Squares } else { Notation::Pairs },
    );
    let (mut games, mut total) = (Vec::new(), 0);
    while let Some(entry) = reader.next().map_err(unreadable)? {
        entry.in_turn().map_err(unreadable)?;
        let board = servable(entry.game.rules())?;
        total += 1;
        if total <= MAX_LISTED {
            games.push(json!({
                "board": board,
                "moves": entry.game.moves(),
                "verdict": entry.ruling().map_or("Invalid", |game| game.verdict().as_str()),
                "message": entry.illegal.map(|illegal| illegal.to_string()),
            }));
        }
    }
    Ok(Json(json!({"games": games, "total": total})))
}

fn unreadable(error: impl ToString) -> Refusal {
    Refusal::unprocessable("unreadable", error)
}
