//! The route that reads pasted text.

use axum::Json;
use serde::Deserialize;
use serde_json::json;

use super::error::{Body, JsonReply, Refusal};
use super::record::servable;
use crate::app::input::{GameReader, Notation, OptionNames, Refereed};
use crate::game::{Player, Rules};

/// Games beyond this many are counted, but not sent back.
const MAX_LISTED: usize = 100;

/// What the page has in place of the command line's flags.
const PAGE_CONTROLS: OptionNames = OptionNames {
    use_squares: "tick “Square numbers”",
    drop_squares: "untick “Square numbers”",
    squares: "a tick in the “Square numbers” box",
    squares_are_on: "“Square numbers” is ticked",
    size: "“Rows” and “Columns”",
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PasteRequest {
    text: String,
    board: Option<Rules>,
    #[serde(default)]
    squares: bool,
    /// Whether `board` is for plain moves only, so that a case which names no board is on 3x3.
    #[serde(default)]
    classic_cases: bool,
}

/// The games in the text, each as far as it is legal.
pub async fn read(Body(paste): Body<PasteRequest>) -> JsonReply {
    let rules = servable(paste.board.unwrap_or(Rules::CLASSIC))?;
    let notation = if paste.squares { Notation::Squares } else { Notation::Pairs };
    let mut reader = GameReader::new(paste.text.as_bytes(), rules, notation);
    if paste.classic_cases {
        reader.use_classic_cases();
    }
    let (mut games, mut total) = (Vec::new(), 0);
    while let Some(entry) =
        reader.next().map_err(|error| unreadable(error.worded(&PAGE_CONTROLS)))?
    {
        let swapped = starter(&entry)? == Player::B;
        let board = servable(entry.game.rules())?;
        total += 1;
        if total <= MAX_LISTED {
            let mut game = json!({
                "board": board,
                "moves": entry.game.moves(),
                "later": entry.moves[entry.game.moves().len()..],
                "made_up": entry.game.made_up(),
                "swapped": swapped,
                "verdict": entry.ruling().map_or("Invalid", |game| game.verdict().as_str()),
                "message": entry.illegal.map(|illegal| illegal.to_string()),
            });
            if let Some(doubt) = entry.doubt {
                game["note"] = doubt.to_string().into();
            }
            games.push(game);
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
