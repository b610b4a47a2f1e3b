//! The routes that analyse a position: at a glance, or at length and told as it is proven.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::response::IntoResponse;
use axum::response::sse::{Event, Sse};
use futures_util::stream;
use serde::Serialize;
use serde_json::json;
use tokio::sync::mpsc;

use super::App;
use super::error::JsonReply;
use super::record::GameRecord;
use super::search::{self, TIME};
use super::store::NamedRoom;
use crate::app::play::{self, Review};
use crate::solver::{Analysis, Solver};

/// The time that a study gives to the moves, and then again to the game's past.
const STUDY_TIME: Duration = Duration::from_secs(60);

/// What is proven so far.
#[derive(Serialize)]
struct Proven {
    revision: u64,
    #[serde(flatten)]
    analysis: Analysis,
    #[serde(flatten)]
    review: Review,
}

impl Proven {
    fn at_a_glance(solver: &mut Solver, record: &GameRecord) -> Self {
        let game = record.game();
        let analysis = play::analyze(solver, &game, TIME * 2 / 3);
        Self { revision: record.revision, analysis, review: Review::of(solver, &game, TIME / 3) }
    }
}

pub async fn analysis(State(app): State<Arc<App>>, NamedRoom(room): NamedRoom) -> JsonReply {
    let record = room.record().await;
    let search = move |solver: &mut Solver| Json(json!(Proven::at_a_glance(solver, &record)));
    app.searches.run(&room, search).await
}

/// Sends what is proven whenever it grows, until all is proven, time is up or the caller hangs up.
pub async fn study(State(app): State<Arc<App>>, NamedRoom(room): NamedRoom) -> impl IntoResponse {
    let record = room.record().await;
    let turn = Arc::clone(&app.searches.studies).acquire_owned().await;
    let (sender, mut events) = mpsc::unbounded_channel::<Result<Event, Infallible>>();
    tokio::task::spawn_blocking(move || {
        let _turn = turn;
        let caller = sender.clone();
        let solver = &mut search::solver(move || caller.is_closed());
        let tell = |proven: &Proven, done: bool| {
            let mut data = json!(proven);
            data["done"] = done.into();
            drop(sender.send(Ok(Event::default().data(data.to_string()))));
        };

        let mut proven = Proven::at_a_glance(solver, &record);
        tell(&proven, false);
        solver.analyze_aloud(&record.game(), STUDY_TIME, |more| {
            if proven.analysis.learn(more) {
                tell(&proven, false);
            }
        });
        if proven.review.unjudged > record.made_up {
            proven.review = Review::of(solver, &record.game(), STUDY_TIME);
        }
        tell(&proven, true);
    });
    Sse::new(stream::poll_fn(move |context| events.poll_recv(context)))
}
