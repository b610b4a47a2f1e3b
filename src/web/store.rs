//! The games in memory, each under its own lock.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, Path};
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde_json::{Value, json};
use tokio::sync::{Mutex, Semaphore};

use super::App;
use super::error::{Refusal, Reply};
use super::search::SEARCHES_A_GAME;
use crate::game::{Game, Rules};

/// A new game beyond this many evicts the one that has been idle longest.
const MAX_GAMES: usize = 1000;

/// The longest side of a board.
const MAX_SIDE: usize = 19;

#[derive(Default)]
pub struct Store(Mutex<Rooms>);

#[derive(Default)]
struct Rooms {
    /// Each game by its id, with the tick of its last use.
    by_id: HashMap<String, (u64, Arc<Room>)>,
    tick: u64,
}

/// One game, and what its players share.
pub struct Room {
    id: String,
    position: Mutex<Position>,
    pub searches: Arc<Semaphore>,
}

#[derive(Clone)]
pub struct Position {
    pub game: Game,
    /// Counts changes. An undo and another move leave as many moves standing, but change this.
    pub revision: u64,
}

/// Refuses a board that is too large to serve.
pub fn servable(rules: Rules) -> Result<Rules, Refusal> {
    if rules.rows().max(rules.cols()) <= MAX_SIDE {
        return Ok(rules);
    }
    let message = format!(
        "a board can be at most {MAX_SIDE}x{MAX_SIDE} here, not {}x{}",
        rules.rows(),
        rules.cols()
    );
    Err(Refusal::unprocessable("board_too_large", message))
}

impl Store {
    pub async fn add(&self, game: Game) -> Arc<Room> {
        // The thread's generator is a cryptographic one, seeded by the system.
        let id = format!("{:032x}", rand::random::<u128>());
        let position = Mutex::new(Position { game, revision: 0 });
        let room = Arc::new(Room {
            id: id.clone(),
            position,
            searches: Semaphore::new(SEARCHES_A_GAME).into(),
        });

        let Rooms { by_id, tick } = &mut *self.0.lock().await;
        if by_id.len() >= MAX_GAMES {
            let idlest = by_id.values().map(|&(used, _)| used).min();
            by_id.retain(|_, &mut (used, _)| Some(used) != idlest);
        }
        *tick += 1;
        by_id.insert(id, (*tick, Arc::clone(&room)));
        room
    }

    async fn get(&self, id: &str) -> Option<Arc<Room>> {
        let Rooms { by_id, tick } = &mut *self.0.lock().await;
        let (used, room) = by_id.get_mut(id)?;
        *tick += 1;
        *used = *tick;
        Some(Arc::clone(room))
    }
}

impl Room {
    /// A copy of the position, so that nobody holds the lock for long.
    pub async fn position(&self) -> Position {
        self.position.lock().await.clone()
    }

    /// Makes a change, if the game still stands as the caller last saw it, and gives the game.
    pub async fn change(
        &self,
        after: usize,
        revision: Option<u64>,
        change: impl FnOnce(&mut Game) -> Result<(), Refusal>,
    ) -> Reply {
        let mut position = self.position.lock().await;
        position.expect(after, revision)?;
        change(&mut position.game)?;
        position.revision += 1;
        Ok(self.describe(&position))
    }

    pub fn describe(&self, Position { game, revision }: &Position) -> Json<Value> {
        Json(json!({
            "id": self.id,
            "board": game.rules(),
            "moves": game.moves(),
            "verdict": game.verdict(),
            "to_move": game.to_move(),
            "line": game.line(),
            "undone": game.undone(),
            "revision": revision,
        }))
    }
}

impl Position {
    /// Refuses unless exactly `after` moves stand, at that `revision` if one is given.
    pub fn expect(&self, after: usize, revision: Option<u64>) -> Result<(), Refusal> {
        let standing = self.game.moves().len();
        if standing == after && revision.is_none_or(|revision| revision == self.revision) {
            return Ok(());
        }
        let message =
            format!("the game has changed: it is at move {standing}, revision {}", self.revision);
        Err(Refusal::new(StatusCode::CONFLICT, "stale", message))
    }
}

/// The game that a route's `{id}` names.
pub struct Found(pub Arc<Room>);

impl FromRequestParts<Arc<App>> for Found {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refusal> {
        let id = Path::<String>::from_request_parts(parts, app).await.map(|Path(id)| id);
        let message = "there is no such game; games live in memory, and idle ones are dropped";
        let room = app.store.get(&id.unwrap_or_default()).await;
        room.map(Self).ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "not_found", message))
    }
}
