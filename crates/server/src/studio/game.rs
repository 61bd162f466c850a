//! Playing the studio's story, starting another and rewinding.

use axum::{
    Json,
    extract::{Path, Query, State},
    response::{IntoResponse, Response},
};
use dramaturg_project::named_files;
use dramaturg_protocol::{Failure, Seed, reader::Request, reply};
use dramaturg_rehearsal::{MINUTES, Player};
use serde::Deserialize;

use super::{
    Refusal, Shared, answer,
    replay::{Script, StandIn},
    telling::Rewind,
};
use crate::respond::{aside, if_found, json};

/// A request from the player in one of the open pages, each of which makes up a number for itself.
pub(super) async fn call(State(studio): Shared, Path(page): Path<u32>, request: String) -> Response {
    aside(move || -> Result<_, Refusal> {
        let mut desk = studio.desk();
        let request = serde_json::from_str(&request).map_err(Failure::from);
        let only_looks = matches!(request, Ok(Request::Read { .. } | Request::Cover {} | Request::Save {}));
        let telling = desk.telling()?;
        let result = request.and_then(|request| telling.handle(request));
        if result.is_ok() && !only_looks {
            desk.turn.pass(Some(page));
        }
        Ok(json(reply(result)))
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct Opening {
    seed: Seed,
    /// Nothing for the author herself.
    player: Option<Player>,
    /// How far a stand-in plays.
    minutes: Option<u32>,
}

pub(super) async fn open(State(studio): Shared, Json(Opening { seed, player, minutes }): Json<Opening>) -> Response {
    answer(move || {
        let stand_in = player.map(|player| StandIn { player, handover: None });
        let minute = stand_in.map_or(Ok(0), |_| super::rehearsals::checked_minutes(minutes.unwrap_or(MINUTES)))?;
        studio.desk().start(Script { seed: seed.0, stand_in, picks: Vec::new(), minute, rests: stand_in.is_some() })
    })
    .await
}

pub(super) async fn resume(State(studio): Shared) -> Response {
    answer(move || studio.desk().resume()).await
}

pub(super) async fn rewind(State(studio): Shared, Json(to): Json<Rewind>) -> Response {
    answer(move || {
        let mut desk = studio.desk();
        desk.telling()?.rewind(to)?;
        desk.turn.pass(None);
        Ok(())
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct Wanted {
    path: String,
}

/// Any picture that the world names, since its author has no secrets from herself.
pub(super) async fn picture(State(studio): Shared, Query(Wanted { path }): Query<Wanted>) -> Response {
    aside(move || {
        let production = studio.desk().production().ok();
        let named = production.filter(|production| named_files(&production.edition.world).contains(&path));
        if_found(named.and_then(|production| production.edition.picture(&path)))
    })
    .await
}

/// An empty one for a world that has none.
pub(super) async fn style(State(studio): Shared) -> Response {
    aside(move || {
        let production = studio.desk().production().ok();
        let style = production.and_then(|production| production.edition.style());
        style.map_or_else(|| [("content-type", "text/css")].into_response(), IntoResponse::into_response)
    })
    .await
}
