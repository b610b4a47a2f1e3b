//! The routes that make, show and change a game.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::App;
use super::error::{Body, Refusal, Reply};
use super::store::{Found, servable};
use crate::cases::Case;
use crate::game::{Game, Move, Rules};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NewGame {
    board: Option<Rules>,
    moves: Vec<Move>,
    // The rest of a case file, so that one can be posted whole.
    name: IgnoredAny,
    note: IgnoredAny,
    expected: IgnoredAny,
    error: IgnoredAny,
}

pub async fn create(
    State(app): State<Arc<App>>,
    Body(new): Body<NewGame>,
) -> Result<(StatusCode, Json<Value>), Refusal> {
    let rules = servable(new.board.unwrap_or(Rules::CLASSIC))?;
    let room = app.store.add(Game::from_moves(rules, &new.moves)?).await;
    Ok((StatusCode::CREATED, room.describe(&room.position().await)))
}

pub async fn show(Found(room): Found) -> Json<Value> {
    room.describe(&room.position().await)
}

/// The game as the text of a case file.
pub async fn case(Found(room): Found) -> String {
    let game = room.position().await.game;
    Case::refereed(game.rules(), game.moves()).to_json()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    r#move: Move,
    after: usize,
    revision: Option<u64>,
}

pub async fn play(Found(room): Found, Body(play): Body<Play>) -> Reply {
    room.change(play.after, play.revision, |game| Ok(game.play(play.r#move).map(drop)?)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seek {
    to: usize,
    after: usize,
    revision: Option<u64>,
}

/// Undoes or redoes moves until `to` of them stand.
pub async fn seek(Found(room): Found, Body(Seek { to, after, revision }): Body<Seek>) -> Reply {
    let step = |game: &mut Game| {
        let known = game.moves().len() + game.undone();
        if to > known {
            return Err(Refusal::unprocessable(
                "no_such_move",
                format!("the game stops at move {known}"),
            ));
        }
        while game.moves().len() > to {
            game.undo();
        }
        while game.moves().len() < to {
            game.redo();
        }
        Ok(())
    };
    room.change(after, revision, step).await
}
