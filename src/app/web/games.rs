//! The routes that make, show and change a game.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::App;
use super::error::{Body, JsonReply, Refusal};
use super::record::GameRecord;
use super::store::{Id, NamedRoom};
use crate::app::play::Level;
use crate::game::{Move, Player};

/// What a case file holds besides a game. It is passed over, so that one can be posted whole.
const CASE_KEYS: [&str; 4] = ["name", "note", "expected", "error"];

pub async fn create(
    State(app): State<Arc<App>>,
    Body(mut fields): Body<Map<String, Value>>,
) -> Result<(StatusCode, Json<Value>), Refusal> {
    fields.retain(|key, value| !(CASE_KEYS.contains(&&**key) || key == "board" && value.is_null()));
    let record: GameRecord = serde_json::from_value(fields.into()).map_err(Refusal::bad_request)?;
    let room = app.store.put(Id::random(), record.checked()?).await;
    Ok((StatusCode::CREATED, room.show().await))
}

/// Takes a page's copy of a game, if the server has lost the game or has an older copy.
pub async fn restore(
    State(app): State<Arc<App>>,
    id: Id,
    Body(record): Body<GameRecord>,
) -> JsonReply {
    Ok(app.store.put(id, record.checked()?).await.show().await)
}

pub async fn show(NamedRoom(room): NamedRoom) -> Json<Value> {
    room.show().await
}

/// The moves that stand, as the text of a case file.
pub async fn case(NamedRoom(room): NamedRoom) -> String {
    let record = room.record().await;
    record.case(&record.moves)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnterRequest {
    from: Option<Id>,
}

/// Notes that a player has come to this game, and points the one that they left to it.
pub async fn enter(
    State(app): State<Arc<App>>,
    NamedRoom(room): NamedRoom,
    Body(EnterRequest { from }): Body<EnterRequest>,
) -> Json<Value> {
    app.store.lead_to(&room, from).await;
    room.show().await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveRequest {
    r#move: Move,
    after: usize,
    revision: Option<u64>,
}

pub async fn play(NamedRoom(room): NamedRoom, Body(play): Body<MoveRequest>) -> JsonReply {
    room.change(play.after, play.revision, |record| record.play(play.r#move)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeekRequest {
    to: usize,
    after: usize,
    revision: Option<u64>,
}

pub async fn seek(NamedRoom(room): NamedRoom, Body(seek): Body<SeekRequest>) -> JsonReply {
    room.change(seek.after, seek.revision, |record| record.seek(seek.to)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeatsRequest {
    bot: Option<Player>,
    #[serde(default)]
    level: Level,
    after: usize,
    revision: Option<u64>,
}

pub async fn seat(NamedRoom(room): NamedRoom, Body(seats): Body<SeatsRequest>) -> JsonReply {
    room.change(seats.after, seats.revision, |record| record.seat(seats.bot, seats.level)).await
}
