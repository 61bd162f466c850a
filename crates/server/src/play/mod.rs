//! The routes of `play --web`. Each page that is open has a seat, with a story of its own.

mod seats;

use std::sync::Arc;

use axum::{
    Router,
    extract::{DefaultBodyLimit, Path, Query, State},
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use dramaturg_engine::Story;
use dramaturg_project::limits::SAVE_BYTES;
use dramaturg_protocol::sitting::{Seat, cover};
use dramaturg_sitting::Sitting;
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::seats::{Seats, TakenSeat};
use crate::{
    Edition, assets,
    respond::{aside, if_found, inert, json, not_found},
};

/// A world that can be played, and where its stories start.
#[derive(Debug)]
pub struct Offer {
    pub edition: Edition,
    pub opening: Opening,
    /// Whom she plays, if the page is not to ask. It must be one of the world's protagonists.
    pub protagonist: Option<String>,
    /// Whether the world's present language was asked for, so that the page does not go by the browser's.
    pub is_language_chosen: bool,
}

/// The story that a page gets.
#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum Opening {
    /// A new one, with a seed of the page's choosing.
    New,
    /// A new one with this seed.
    Seeded {
        #[serde(skip)]
        seed: u64,
    },
    /// A copy of this one.
    Loaded {
        #[serde(skip)]
        story: Box<Story>,
    },
}

struct Players {
    offers: Vec<Offer>,
    seats: Seats,
}

type Shared = State<Arc<Players>>;

/// The player's page and its API. With more than one offer, the page first asks which.
pub fn routes(offers: Vec<Offer>) -> Router {
    Router::new()
        .route("/", get(async || assets::response("served.html")))
        .route("/worlds", get(worlds))
        .route("/worlds/{world}/cover", get(cover_picture))
        .route("/worlds/{world}/style.css", get(style))
        .route("/worlds/{world}/seats", post(sit))
        // Whatever a page can export, it can import.
        .route("/seats/{seat}", post(call).layer(DefaultBodyLimit::max(SAVE_BYTES as usize)))
        .route("/seats/{seat}/picture", get(picture))
        .with_state(Arc::new(Players { offers, seats: Seats::default() }))
}

async fn worlds(State(players): Shared) -> Response {
    let describe = |Offer { edition, opening, is_language_chosen, .. }: &Offer| {
        json!({
            "cover": cover(&edition.world),
            "opening": opening,
            "styled": edition.style_path().is_some(),
            "is_language_chosen": is_language_chosen,
        })
    };
    json(players.offers.iter().map(describe).collect::<serde_json::Value>().to_string())
}

async fn cover_picture(State(players): Shared, Path(world): Path<usize>) -> Response {
    let find = move || {
        let edition = &players.offers.get(world)?.edition;
        edition.picture(edition.world.picture()?)
    };
    aside(move || if_found(find().map(inert))).await
}

async fn style(State(players): Shared, Path(world): Path<usize>) -> Response {
    aside(move || if_found(players.offers.get(world).and_then(|offer| offer.edition.style()).map(inert))).await
}

#[derive(Deserialize)]
struct Start {
    seed: u64,
}

async fn sit(State(players): Shared, Path(world): Path<usize>, Query(start): Query<Start>) -> Response {
    aside(move || {
        let Some(Offer { edition, opening, protagonist, .. }) = players.offers.get(world) else { return not_found() };
        let mut story = match opening {
            Opening::New => Story::new(&edition.world, start.seed),
            Opening::Seeded { seed } => Story::new(&edition.world, *seed),
            Opening::Loaded { story } => Story::clone(story),
        };
        let sitting = match protagonist {
            Some(actor) => {
                story.set_protagonist(actor).expect("she is a protagonist of a story that has not begun");
                Sitting::new(story, actor).expect("a protagonist is one of the cast")
            }
            None => Sitting::as_protagonist(story),
        };
        let seat = players.seats.add(TakenSeat::new(world, Seat::new(sitting)));
        json(json!(format!("/seats/{seat}")).to_string())
    })
    .await
}

async fn call(State(players): Shared, Path(seat): Path<u64>, request: String) -> Response {
    let Some(taken) = players.seats.get(seat) else { return StatusCode::GONE.into_response() };
    let mut seat = taken.seat.lock_owned().await;
    aside(move || json(seat.call(&request))).await
}

#[derive(Deserialize)]
struct Wanted {
    path: String,
}

async fn picture(State(players): Shared, Path(seat): Path<u64>, Query(Wanted { path }): Query<Wanted>) -> Response {
    let Some(taken) = players.seats.get(seat) else { return not_found() };
    if !taken.seat.lock().await.has_seen(&path) {
        return not_found();
    }
    aside(move || if_found(players.offers[taken.offer].edition.picture(&path).map(inert))).await
}
