//! The map of verbs, laid out for the page to paint.

use axum::{
    extract::{Query, State},
    response::Response,
};
use serde::Deserialize;
use serde_json::json;

use super::{Shared, answer};

/// A page that paints more links than this is slow, and nobody could read it.
const MOST_LINKS: usize = 3000;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Wanted {
    /// The verb whose neighbours are to be shown. A name that the world lacks gives the whole map.
    focus: String,
    libraries: bool,
}

/// It is weighted by the last rehearsal, if that was of this version of the world.
pub(super) async fn map(State(studio): Shared, Query(Wanted { focus, libraries }): Query<Wanted>) -> Response {
    answer(move || {
        let production = studio.desk().production()?;
        let weighted = studio.rehearsals.last().and_then(|last| production.book.map(Some(&last.report)).ok());
        let whole = weighted.map_or_else(|| production.book.map(None), Ok)?;
        let names: Vec<_> = whole.nodes.iter().map(|node| node.name.clone()).collect();
        let map = match names.contains(&focus) {
            true => whole.around(&focus, 1)?,
            false if libraries => whole,
            false => whole.own(),
        };
        let drawing = (map.links.len() <= MOST_LINKS).then(|| map.draw().ok()).flatten();
        Ok(json!({ "names": names, "map": drawing.is_some().then_some(map), "drawing": drawing }))
    })
    .await
}
