//! The routes that search. A search runs on its own thread, on a copy of the game, under no lock.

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
use super::error::{Body, Refusal, Reply};
use super::store::{Found, Position, Room};
use crate::game::{Cause, Move};
use crate::player::{self, Coach, Level, Review};
use crate::solver::Solver;

const TIME: Duration = Duration::from_secs(1);
const TABLE_BYTES: usize = 16 << 20;

/// More searches than this are refused.
const SEARCHES: usize = 16;

/// More than this in one game wait their turn, so that no game can crowd out the rest.
pub const SEARCHES_A_GAME: usize = 3;

pub struct Searches {
    running: Arc<Semaphore>,
    rng: Mutex<StdRng>,
}

impl Searches {
    pub fn new(seed: u64) -> Self {
        Self { running: Semaphore::new(SEARCHES).into(), rng: StdRng::seed_from_u64(seed).into() }
    }

    async fn run<T: Send + 'static>(
        &self,
        room: &Room,
        search: impl FnOnce(&mut Solver) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn = Arc::clone(&room.searches).acquire_owned().await;
        let Ok(permit) = Arc::clone(&self.running).try_acquire_owned() else {
            let message = "too many searches are running; try again in a second";
            return Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "busy", message));
        };
        let thread = tokio::task::spawn_blocking(move || {
            // The search holds these itself: it goes on even if its caller hangs up.
            let _permits = (turn, permit);
            search(&mut Solver::new(TABLE_BYTES))
        });
        thread
            .await
            .map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", error))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bot {
    #[serde(default)]
    level: Level,
    after: usize,
    revision: Option<u64>,
}

/// Has the bot make the next move, unless the game changes while it thinks.
pub async fn bot(State(app): State<Arc<App>>, Found(room): Found, Body(bot): Body<Bot>) -> Reply {
    let position = room.position().await;
    position.expect(bot.after, bot.revision)?;
    let Position { game, revision } = position;
    let mut rng = StdRng::from_rng(&mut *app.searches.rng.lock().await);
    let choice = app
        .searches
        .run(&room, move |solver| player::choose(solver, &game, bot.level, TIME, &mut rng));
    let choice =
        choice.await?.ok_or_else(|| Refusal::unprocessable("game_over", Cause::GameOver))?;

    let mut game = room
        .change(bot.after, Some(revision), |game| Ok(game.play(choice.cell).map(drop)?))
        .await?;
    game["perfect"] = choice.perfect.into();
    Ok(game)
}

pub async fn analysis(State(app): State<Arc<App>>, Found(room): Found) -> Reply {
    let Position { game, revision } = room.position().await;
    let search = move |solver: &mut Solver| {
        let analysis = player::analyze(solver, &game, TIME * 2 / 3);
        let Review { changes, unjudged } = Review::of(solver, &game, TIME / 3);
        Json(json!({
            "revision": revision,
            "value": analysis.value,
            "moves": analysis.moves,
            "changes": changes,
            "unjudged": unjudged,
        }))
    };
    app.searches.run(&room, search).await
}

/// Tips on the last move of each player, and on what threatens.
pub async fn tips(State(app): State<Arc<App>>, Found(room): Found) -> Reply {
    let Position { game, revision } = room.position().await;
    let search = move |solver: &mut Solver| {
        let tips = Coach::new(solver, TIME, &|cell: Move| cell.to_string()).tips(&game, 2);
        Json(json!({"revision": revision, "tips": tips}))
    };
    app.searches.run(&room, search).await
}
