//! The routes of `dramaturg studio`. They hand the [`Studio`] its files, threads and clock.
//!
//! A page asks for `/status` a few times a second. That is also when the world's files are looked
//! at, so a studio that nobody has open does no work.

mod files;
mod game;
mod rehearsals;
mod storage;

use std::{
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use axum::{
    Json, Router,
    extract::{Query, State},
    http::StatusCode,
    response::Response,
    routing::{MethodRouter, get, post},
};
use dramaturg_studio::{Questions, Refusal, Studio, Verbs, VerbsQuery};
use serde::{Serialize, de::DeserializeOwned};

use self::{files::WorldFiles, rehearsals::Rehearsals, storage::Folder};
use crate::{assets, respond::aside};

/// Its locks may have to wait for a compilation or a replay, so take them only inside `aside`.
struct Host {
    files: Mutex<WorldFiles>,
    studio: Mutex<Studio>,
    rehearsals: Rehearsals,
}

type Shared = State<Arc<Host>>;

/// The studio's pages and their API, for a WORLD that may have errors. Tellings are kept under the folder of `saves`.
pub fn routes(world: &Path, saves: Option<PathBuf>) -> Router {
    let (run, (files, draft)) = (RandomState::new().hash_one(()) as u32, WorldFiles::open(world));
    let storage = Folder::of(world, draft.world.as_ref().map(|world| world.id()), saves, run);
    let studio = Mutex::new(Studio::new(draft, Box::new(storage), run));
    Router::new()
        .route("/", get(async || assets::response("studio/studio.html")))
        .route("/status", get(status))
        .route("/draft", asking(|host, Nothing {}| Ok(host.studio().draft())))
        .route("/source", asking(|host, query| host.studio().source(&query)))
        .route("/game", get(async || assets::response("studio/game.html")))
        .route("/game/style.css", get(game::style))
        .route("/game/{page}", post(game::call))
        .route("/game/{page}/picture", get(game::picture))
        .route("/story", sending(|host, story| host.studio().start(story)))
        .route("/story/resume", sending(|host, id| host.studio().resume(id)))
        .route("/story/rewind", sending(|host, to| host.studio().rewind(to)))
        .route("/tellings", asking(|host, Nothing {}| Ok(host.studio().tellings())))
        .route("/tellings/delete", sending(|host, id| host.studio().delete(id)))
        .route("/timeline", asking(|host, query| host.studio().timeline(&query)))
        .route("/why", sending(|host, topic| host.questions()?.why(topic)))
        .route("/suppose", sending(|host, supposition| host.questions()?.suppose(supposition)))
        .route("/chronicle", asking(|host, stretch| host.questions()?.chronicle(stretch)))
        .route("/relationships", asking(|host, stretch| host.questions()?.relationships(stretch)))
        .route("/verbs", asking(verbs))
        .route("/rehearsal", asking(|host, Nothing {}| host.rehearsals.summary()))
        .route("/rehearsal", sending(rehearsals::start).delete(rehearsals::cancel))
        .route("/rehearsal/report", get(rehearsals::report))
        .with_state(Arc::new(Host { files: Mutex::new(files), studio, rehearsals: Rehearsals::default() }))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Host {
    fn studio(&self) -> MutexGuard<'_, Studio> {
        lock(&self.studio)
    }

    /// The studio is not held while they are answered.
    fn questions(&self) -> Result<Questions, Refusal> {
        self.studio().questions()
    }
}

async fn status(State(host): Shared) -> Response {
    answer(move || {
        let mut files = lock(&host.files);
        if let Some(draft) = files.edited() {
            host.studio().edit(draft);
        }
        Ok(host.studio().status(host.rehearsals.status()))
    })
    .await
}

fn verbs(host: &Arc<Host>, query: VerbsQuery) -> Result<Verbs, Refusal> {
    let build = host.studio().build()?;
    build.verbs(query, host.rehearsals.last().as_deref())
}

#[derive(serde::Deserialize)]
struct Nothing {}

type Work<Request, Reply> = fn(&Arc<Host>, Request) -> Result<Reply, Refusal>;

/// A route whose request is in its query.
fn asking<Q: DeserializeOwned + Send + 'static, R: Serialize + 'static>(work: Work<Q, R>) -> MethodRouter<Arc<Host>> {
    get(move |State(host): Shared, Query(request)| answer(move || work(&host, request)))
}

/// A route whose request is its body.
fn sending<Q: DeserializeOwned + Send + 'static, R: Serialize + 'static>(work: Work<Q, R>) -> MethodRouter<Arc<Host>> {
    post(move |State(host): Shared, Json(request)| answer(move || work(&host, request)))
}

/// Works out an answer on another thread, and sends it as JSON.
async fn answer<T: Serialize>(work: impl FnOnce() -> Result<T, Refusal> + Send + 'static) -> Response {
    aside(|| work().map(Json).map_err(|Refusal(reason)| (StatusCode::UNPROCESSABLE_ENTITY, reason))).await
}
