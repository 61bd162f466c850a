//! The routes of `dramaturg studio`. They hand the [`Studio`] its files and threads.
//!
//! A page asks for the `status` a few times a second. That is also when the world's files are looked
//! at, so a studio that nobody has open does no work.

mod files;
mod game;
mod storage;

use std::{
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
};

use axum::{
    Router,
    extract::{self, State},
    http::{
        StatusCode,
        header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE},
    },
    response::Response,
    routing::{get, post},
};
use dramaturg_engine::Story;
use dramaturg_studio::{Draft, GameRecording, Refusal, Studio};

use self::{files::WorldFiles, storage::Folder};
use crate::{
    assets,
    respond::{aside, if_found, json},
};

/// Its locks may have to wait for a compilation or a replay, so take them only inside `aside`.
struct Host {
    files: Mutex<WorldFiles>,
    studio: Studio,
}

type Shared = State<Arc<Host>>;

/// The studio's pages and their API, for a WORLD that may have errors. Tellings are kept under the folder of `saves`.
///
/// # Errors
///
/// If the world compiles, and is not in the `language` that its story is to be shown in.
pub fn routes(world: &Path, saves: Option<PathBuf>, language: Option<&str>) -> Result<Router, String> {
    serve(WorldFiles::open(world, None), world, saves, language)
}

/// Like [`routes`], with the story that a game has recorded in a file of this `name`. No tellings are kept.
///
/// # Errors
///
/// Also if the world compiles, and the recording does not open in it.
pub fn recording_routes(world: &Path, name: &str, recording: &[u8], language: Option<&str>) -> Result<Router, String> {
    let (files, draft) =
        WorldFiles::open(world, Some(GameRecording { name: name.to_owned(), bytes: recording.into() }));
    if let Some(world) = &draft.world {
        Story::replay(world, recording).map_err(|error| format!("cannot open `{name}`: {error}"))?;
    }
    serve((files, draft), world, None, language)
}

fn serve(
    (files, draft): (WorldFiles, Draft),
    world: &Path,
    saves: Option<PathBuf>,
    language: Option<&str>,
) -> Result<Router, String> {
    let run = RandomState::new().hash_one(()) as u32;
    let storage = Folder::of(world, draft.world.as_ref().map(|world| world.id()), saves, run);
    let studio = Studio::new(draft, Box::new(storage), run);
    studio.call("language", &serde_json::json!(language).to_string()).map_err(|Refusal(reason)| reason)?;
    let routes = Router::new()
        .route("/", get(async || assets::response("studio/studio.html")))
        .route("/call/{request}", post(call))
        .route("/report", get(report))
        .route("/game", get(async || assets::response("studio/game.html")))
        .route("/game/style.css", get(game::style))
        .route("/game/picture", get(game::picture))
        .with_state(Arc::new(Host { files: Mutex::new(files), studio }));
    Ok(routes)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

async fn call(State(host): Shared, extract::Path(request): extract::Path<String>, body: String) -> Response {
    let answer = move || -> Result<String, Refusal> {
        if request == "status" {
            // The files stay locked, so that drafts arrive in order.
            let mut files = lock(&host.files);
            files.edited().into_iter().for_each(|draft| host.studio.edit(draft));
        }
        let answer = host.studio.call(&request, &body)?;
        if request == "rehearse" {
            thread::Builder::new().spawn(move || host.studio.rehearse())?;
        }
        Ok(answer)
    };
    aside(|| answer().map(json).map_err(|Refusal(reason)| (StatusCode::UNPROCESSABLE_ENTITY, reason))).await
}

/// Its style is inline, and it has no script.
async fn report(State(host): Shared) -> Response {
    let policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'";
    let headers = [(CONTENT_TYPE, "text/html; charset=utf-8"), (CONTENT_SECURITY_POLICY, policy)];
    aside(move || if_found(host.studio.report_page().map(|page| (headers, page)))).await
}
