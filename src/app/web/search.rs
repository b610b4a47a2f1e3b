//! Running searches, and the routes of the bot and the tips. A search has its own thread and a copy
//! of the game, holds no lock, and stops when its caller hangs up.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::Deserialize;
use serde_json::json;
use tokio::sync::{Mutex, Semaphore};

use super::App;
use super::error::{Body, JsonReply, Refusal};
use super::record::GameRecord;
use super::store::{NamedRoom, Room};
use crate::app::play::{self, Coach, Level};
use crate::game::{Cause, Move};
use crate::solver::Solver;

pub const TIME: Duration = Duration::from_secs(1);
const TABLE_BYTES: usize = 16 << 20;

/// More searches than this are refused.
const SEARCHES: usize = 16;

/// More studies than this wait their turn. They are long, so they are counted apart from searches.
const STUDIES: usize = 8;

pub struct Searches {
    running: Arc<Semaphore>,
    pub studies: Arc<Semaphore>,
    rng: Mutex<StdRng>,
}

/// A solver that gives up once its answer is `unwanted`.
pub fn solver(unwanted: impl Fn() -> bool + Send + Sync + 'static) -> Solver {
    let mut solver = Solver::new(TABLE_BYTES);
    solver.stop_when(unwanted);
    solver
}

impl Searches {
    pub fn new(seed: u64) -> Self {
        Self {
            running: Semaphore::new(SEARCHES).into(),
            studies: Semaphore::new(STUDIES).into(),
            rng: StdRng::seed_from_u64(seed).into(),
        }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        room: &Room,
        search: impl FnOnce(&mut Solver) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn = Arc::clone(&room.searches).acquire_owned().await;
        let Ok(permit) = Arc::clone(&self.running).try_acquire_owned() else {
            let message = "too many searches are running; try again in a second";
            return Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "busy", message));
        };
        // When the caller hangs up, this future is dropped with `caller`, and the search sees that.
        let caller = Arc::new(());
        let watched = Arc::downgrade(&caller);
        let thread = tokio::task::spawn_blocking(move || {
            let _permits = (turn, permit);
            search(&mut solver(move || watched.strong_count() == 0))
        });
        thread
            .await
            .map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", error))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BotRequest {
    #[serde(default)]
    level: Level,
    after: usize,
    revision: Option<u64>,
}

/// Has the bot make the next move, unless the game changes while it thinks.
pub async fn bot(
    State(app): State<Arc<App>>,
    NamedRoom(room): NamedRoom,
    Body(bot): Body<BotRequest>,
) -> JsonReply {
    let record = room.record().await;
    record.expect(bot.after, bot.revision)?;
    let game = record.game();
    let mut rng = StdRng::from_rng(&mut *app.searches.rng.lock().await);
    let choice = app
        .searches
        .run(&room, move |solver| play::choose(solver, &game, bot.level, TIME, &mut rng));
    let choice =
        choice.await?.ok_or_else(|| Refusal::unprocessable("game_over", Cause::GameOver))?;

    let play = |record: &mut GameRecord| {
        record.guessed = bot.level == Level::Perfect && !choice.perfect;
        record.play(choice.cell)
    };
    let mut game = room.change(bot.after, Some(record.revision), play).await?;
    game["perfect"] = choice.perfect.into();
    Ok(game)
}

/// Tips on the last move of each player, and on what threatens.
pub async fn tips(State(app): State<Arc<App>>, NamedRoom(room): NamedRoom) -> JsonReply {
    let record = room.record().await;
    let search = move |solver: &mut Solver| {
        let tips = Coach::new(solver, TIME, &|cell: Move| cell.to_string()).tips(&record.game(), 2);
        Json(json!({"revision": record.revision, "tips": tips}))
    };
    app.searches.run(&room, search).await
}
