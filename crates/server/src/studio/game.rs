//! The pictures and the style sheet of the player inside the studio.

use axum::{
    extract::{Query, State},
    response::{IntoResponse, Response},
};
use dramaturg_project::named_files;
use serde::Deserialize;

use super::{Shared, lock};
use crate::respond::{aside, if_found, inert};

#[derive(Deserialize)]
pub(super) struct Wanted {
    path: String,
}

/// Any picture that the world names, since its author has no secrets from herself.
pub(super) async fn picture(State(host): Shared, Query(Wanted { path }): Query<Wanted>) -> Response {
    aside(move || {
        let files = lock(&host.files);
        let named = files.edition.as_ref().filter(|edition| named_files(&edition.world).contains(&path));
        if_found(named.and_then(|edition| edition.picture(&path)).map(inert))
    })
    .await
}

/// An empty one for a world that has none.
pub(super) async fn style(State(host): Shared) -> Response {
    aside(move || {
        let style = lock(&host.files).edition.as_ref().and_then(|edition| edition.style());
        style.map_or_else(|| [("content-type", "text/css")].into_response(), inert)
    })
    .await
}
