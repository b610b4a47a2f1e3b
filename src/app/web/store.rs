//! The games in memory, each under its own lock.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, Path};
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde_json::Value;
use tokio::sync::{Mutex, Semaphore};

use super::App;
use super::error::{JsonReply, Refusal};
use super::record::GameRecord;

/// A new game beyond this many evicts the one that has been idle longest.
const MAX_GAMES: usize = 1000;

/// More searches than this in one game wait their turn, so that no game can crowd out the rest.
const SEARCHES_A_GAME: usize = 3;

#[derive(Default)]
pub struct Store(Mutex<Rooms>);

#[derive(Default)]
struct Rooms {
    /// Each game by its id, with the value of `tick` when it was last used.
    by_id: HashMap<Id, (u64, Arc<Room>)>,
    /// Counts the uses of all games.
    tick: u64,
}

/// One game, and what its players share.
pub struct Room {
    pub id: Id,
    record: Mutex<GameRecord>,
    /// The game that a player has left this one for, so that the others can follow.
    next: Mutex<Option<Id>>,
    pub searches: Arc<Semaphore>,
}

/// A game's name: 32 hexadecimal digits.
#[derive(Clone, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Id(String);

impl Id {
    pub fn random() -> Self {
        // The thread's generator is a cryptographic one, seeded by the system.
        Self(format!("{:032x}", rand::random::<u128>()))
    }
}

impl Store {
    /// Keeps `record` as the game of that `id`, unless that game is here and no older.
    pub async fn put(&self, id: Id, record: GameRecord) -> Arc<Room> {
        let Rooms { by_id, tick } = &mut *self.0.lock().await;
        if by_id.len() >= MAX_GAMES && !by_id.contains_key(&id) {
            let idlest = by_id.values().map(|&(used, _)| used).min();
            by_id.retain(|_, &mut (used, _)| Some(used) != idlest);
        }
        let (used, room) = by_id.entry(id.clone()).or_insert_with(|| {
            let searches = Semaphore::new(SEARCHES_A_GAME).into();
            (0, Room { id, record: record.clone().into(), next: None.into(), searches }.into())
        });
        *tick += 1;
        *used = *tick;
        let mut kept = room.record.lock().await;
        if kept.revision < record.revision {
            *kept = record;
        }
        Arc::clone(room)
    }

    pub async fn get(&self, id: &Id) -> Option<Arc<Room>> {
        let Rooms { by_id, tick } = &mut *self.0.lock().await;
        let (used, room) = by_id.get_mut(id)?;
        *tick += 1;
        *used = *tick;
        Some(Arc::clone(room))
    }

    /// Leads the players of the game that was `left` to `room`, with any who have gone on from it.
    ///
    /// So when two tabs leave one game at the same moment, both end at the game that was entered
    /// last. The store stays locked meanwhile, or each could miss the other's step.
    pub async fn lead_to(&self, room: &Room, mut left: Option<Id>) {
        let rooms = self.0.lock().await;
        while let Some(id) = left.filter(|id| *id != room.id)
            && let Some((_, earlier)) = rooms.by_id.get(&id)
        {
            left = earlier.next.lock().await.replace(room.id.clone());
        }
        *room.next.lock().await = None;
    }
}

impl Room {
    /// A copy of the record, so that nobody holds the lock for long.
    pub async fn record(&self) -> GameRecord {
        self.record.lock().await.clone()
    }

    /// Makes a change, if the game still stands as the caller last saw it, and gives the game.
    pub async fn change(
        &self,
        after: usize,
        revision: Option<u64>,
        change: impl FnOnce(&mut GameRecord) -> Result<(), Refusal>,
    ) -> JsonReply {
        let mut kept = self.record.lock().await;
        kept.expect(after, revision)?;
        let revision = kept.revision.saturating_add(1);
        let mut record = GameRecord { revision, guessed: false, ..kept.clone() };
        change(&mut record)?;
        *kept = record;
        Ok(self.describe(&kept).await)
    }

    pub async fn show(&self) -> Json<Value> {
        self.describe(&self.record().await).await
    }

    async fn describe(&self, record: &GameRecord) -> Json<Value> {
        let mut game = record.describe();
        game["id"] = self.id.0.as_str().into();
        game["next"] = self.next.lock().await.clone().map(|Id(id)| id).into();
        Json(game)
    }
}

fn not_found() -> Refusal {
    let message = "there is no such game; games live in memory, and idle ones are dropped";
    Refusal::new(StatusCode::NOT_FOUND, "not_found", message)
}

/// A route's `{id}`, whether or not there is such a game.
impl FromRequestParts<Arc<App>> for Id {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refusal> {
        let Path(Self(id)) = Path::from_request_parts(parts, app).await.map_err(|_| not_found())?;
        let well_formed = id.len() == 32 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
        well_formed.then_some(Self(id)).ok_or_else(not_found)
    }
}

/// The game that a route's `{id}` names.
pub struct NamedRoom(pub Arc<Room>);

impl FromRequestParts<Arc<App>> for NamedRoom {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refusal> {
        let id = Id::from_request_parts(parts, app).await?;
        app.store.get(&id).await.map(Self).ok_or_else(not_found)
    }
}
