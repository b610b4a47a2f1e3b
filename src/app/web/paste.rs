//! The route that reads pasted text.

use axum::Json;
use serde::Deserialize;
use serde_json::json;

use super::error::{Body, JsonReply, Refusal};
use super::record::servable;
use crate::app::input::{GameReader, Notation, Refereed};
use crate::game::{Player, Rules};

/// Games beyond this many are counted, but not sent back.
const MAX_LISTED: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PasteRequest {
    text: String,
    board: Option<Rules>,
    #[serde(default)]
    squares: bool,
}

/// The games in the text, each as far as it is legal.
pub async fn read(Body(PasteRequest { text, board, squares }): Body<PasteRequest>) -> JsonReply {
    let rules = servable(board.unwrap_or(Rules::CLASSIC))?;
    let mut reader = GameReader::new(
        text.as_bytes(),
        rules,
        if squares { Notation::Squares } else { Notation::Pairs },
    );
    let (mut games, mut total) = (Vec::new(), 0);
    while let Some(entry) = reader.next().map_err(unreadable)? {
        let swapped = starter(&entry)? == Player::B;
        let board = servable(entry.game.rules())?;
        total += 1;
        if total <= MAX_LISTED {
            games.push(json!({
                "board": board,
                "moves": entry.game.moves(),
                "later": entry.moves[entry.game.moves().len()..],
                "made_up": entry.game.made_up(),
                "swapped": swapped,
                "verdict": entry.ruling().map_or("Invalid", |game| game.verdict().as_str()),
                "message": entry.illegal.map(|illegal| illegal.to_string()),
            }));
        }
    }
    Ok(Json(json!({"games": games, "total": total})))
}

/// Who moves first. LeetCode 348's lists may name either player, but here they must take turns.
fn starter(entry: &Refereed) -> Result<Player, Refusal> {
    let players = entry.players.unwrap_or_default();
    if let Some(at) = players.windows(2).position(|pair| pair[0] == pair[1]) {
        let (line, number) = (entry.line, at + 2);
        let message =
            format!("line {line}: move {number} is out of turn; here the players must alternate");
        return Err(unreadable(message));
    }
    Ok(players.first().copied().unwrap_or(Player::A))
}

fn unreadable(error: impl ToString) -> Refusal {
    Refusal::unprocessable("unreadable", error)
}
