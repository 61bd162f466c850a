//! The routes of `dramaturg studio`. There is one story, which every open page shows.
//!
//! A page asks for `/status` a few times a second. That is also when the world's files are looked
//! at, so a studio that nobody has open does no work.

mod desk;
mod draft;
mod game;
mod insight;
mod rehearsals;
mod replay;
mod source;
mod telling;
mod timeline;
mod verbs;

use std::{
    hash::{BuildHasher, RandomState},
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use axum::{
    Json, Router,
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use serde_json::json;

use self::{desk::Desk, rehearsals::Rehearsals};
use crate::{assets, respond::aside};

struct Studio {
    /// Tells a page that was opened on an earlier server to load afresh.
    run: u32,
    desk: Mutex<Desk>,
    rehearsals: Rehearsals,
}

type Shared = State<Arc<Studio>>;

/// The studio's pages and their API, for a WORLD that may have errors.
pub fn routes(world: &Path) -> Router {
    let (run, desk) = (RandomState::new().hash_one(()) as u32, Mutex::new(Desk::open(world)));
    Router::new()
        .route("/", get(async || assets::response("studio/studio.html")))
        .route("/status", get(status))
        .route("/draft", get(draft::describe))
        .route("/source", get(source::excerpt))
        .route("/game", get(async || assets::response("studio/game.html")))
        .route("/game/style.css", get(game::style))
        .route("/game/{page}", post(game::call))
        .route("/game/{page}/picture", get(game::picture))
        .route("/story", post(game::open))
        .route("/story/resume", post(game::resume))
        .route("/story/rewind", post(game::rewind))
        .route("/timeline", get(timeline::window))
        .route("/why", get(insight::why))
        .route("/suppose", post(insight::suppose))
        .route("/chronicle", get(insight::chronicle))
        .route("/relationships", get(insight::relationships))
        .route("/verbs", get(verbs::map))
        .route("/rehearsal", get(rehearsals::summary).post(rehearsals::start).delete(rehearsals::cancel))
        .route("/rehearsal/report", get(rehearsals::report))
        .with_state(Arc::new(Studio { run, desk, rehearsals: Rehearsals::default() }))
}

impl Studio {
    /// It may have to wait for a compilation or a replay, so call it only inside `aside`.
    fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn status(State(studio): Shared) -> Response {
    aside(move || {
        let mut desk = studio.desk();
        desk.notice_edits();
        let story = desk.telling().ok().map(|telling| telling.status());
        Json(json!({
            "run": studio.run,
            "draft": desk.draft.number,
            "turn": desk.turn,
            "story": story,
            "can_resume": desk.can_resume(),
            "rehearsal": studio.rehearsals.status(),
        }))
    })
    .await
}

/// Why a request cannot be answered, in words for the author.
struct Refusal(String);

impl<E: ToString> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (StatusCode::UNPROCESSABLE_ENTITY, self.0).into_response()
    }
}

/// Works out an answer on another thread, and sends it as JSON.
async fn answer<T: serde::Serialize>(work: impl FnOnce() -> Result<T, Refusal> + Send + 'static) -> Response {
    aside(|| work().map(Json)).await
}

/// At most so many characters, and "…" if there were more.
fn shortened(text: &str, most: usize) -> String {
    text.chars().take(most).chain(text.chars().nth(most).map(|_| '…')).collect()
}
