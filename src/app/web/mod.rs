//! The server behind `ttt serve`, and its page. The rules and the bot run here, not in the page.
//!
//! The page is plain modules in `page/`, with no build step; `page/app.js` maps them. Its tests are
//! scenes played in real browsers; `tests/black_box/browser/main.mjs` says how to run them.

mod error;
mod games;
mod guard;
mod paste;
mod record;
mod search;
mod store;
mod study;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::http::{StatusCode, header};
use axum::routing::{get, post};
use axum::{Router, middleware};

use error::Refusal;
use search::Searches;
use store::Store;

/// The largest request body, in bytes.
const MAX_BODY: usize = 256 * 1024;

/// The page's files: route, media type and text.
const PAGE: [(&str, &str, &str); 16] = [
    ("/", "text/html", include_str!("page/index.html")),
    ("/style.css", "text/css", include_str!("page/style.css")),
    ("/icon.svg", "image/svg+xml", include_str!("page/icon.svg")),
    ("/actions.js", "text/javascript", include_str!("page/actions.js")),
    ("/api.js", "text/javascript", include_str!("page/api.js")),
    ("/app.js", "text/javascript", include_str!("page/app.js")),
    ("/board.js", "text/javascript", include_str!("page/board.js")),
    ("/dom.js", "text/javascript", include_str!("page/dom.js")),
    ("/facts.js", "text/javascript", include_str!("page/facts.js")),
    ("/presses.js", "text/javascript", include_str!("page/presses.js")),
    ("/reading.js", "text/javascript", include_str!("page/reading.js")),
    ("/render.js", "text/javascript", include_str!("page/render.js")),
    ("/searches.js", "text/javascript", include_str!("page/searches.js")),
    ("/state.js", "text/javascript", include_str!("page/state.js")),
    ("/tab.js", "text/javascript", include_str!("page/tab.js")),
    ("/words.js", "text/javascript", include_str!("page/words.js")),
];

/// All that the server remembers.
struct App {
    store: Store,
    searches: Searches,
}

/// Answers requests on `listener` until the process ends. `seed` drives the bots.
pub(crate) fn serve(listener: TcpListener, seed: u64) -> io::Result<()> {
    let loopback = listener.local_addr()?.ip().is_loopback();
    let app = App { store: Store::default(), searches: Searches::new(seed) };
    let router = routes()
        .layer(middleware::from_fn_with_state(loopback, guard::admit))
        .with_state(Arc::new(app));

    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}

fn routes() -> Router<Arc<App>> {
    let page = PAGE.into_iter().fold(Router::new(), |router, (route, media, text)| {
        router
            .route(route, get(([(header::CONTENT_TYPE, format!("{media}; charset=utf-8"))], text)))
    });
    page.route("/api/read", post(paste::read))
        .route("/api/games", post(games::create))
        .route("/api/games/{id}", get(games::show).put(games::restore))
        .route("/api/games/{id}/enter", post(games::enter))
        .route("/api/games/{id}/seats", post(games::seat))
        .route("/api/games/{id}/case", get(games::case))
        .route("/api/games/{id}/moves", post(games::play))
        .route("/api/games/{id}/seek", post(games::seek))
        .route("/api/games/{id}/bot", post(search::bot))
        .route("/api/games/{id}/analysis", get(study::analysis))
        .route("/api/games/{id}/study", get(study::study))
        .route("/api/games/{id}/tips", get(search::tips))
        .fallback(async || {
            Refusal::new(StatusCode::NOT_FOUND, "not_found", "there is no such route")
        })
        .method_not_allowed_fallback(async || {
            Refusal::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "bad_method",
                "the route does not take this method",
            )
        })
        .layer(DefaultBodyLimit::max(MAX_BODY))
}
