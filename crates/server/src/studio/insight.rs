//! Questions about the story. Each is answered by telling it again, while the author plays on.

use std::{collections::BTreeMap, sync::Arc};

use axum::{
    Json,
    extract::{Query, State},
    response::Response,
};
use dramaturg_rehearsal::why::{Deliberation, OptionTrial, Question};
use serde::Deserialize;
use serde_json::json;

use super::{Refusal, Shared, Studio, answer, draft::Production};

/// The values that one request can try for an input.
const MOST_POINTS: usize = 41;

fn story_so_far(studio: &Studio) -> Result<(Arc<Production>, Question), Refusal> {
    let mut desk = studio.desk();
    Ok((desk.production()?, desk.telling()?.question()))
}

#[derive(Deserialize)]
pub(super) struct Topic {
    page: Option<u32>,
    minute: Option<u32>,
    actor: Option<String>,
}

/// The explanation, and the last reply that the author made before the event.
pub(super) async fn why(State(studio): Shared, Query(Topic { page, minute, actor }): Query<Topic>) -> Response {
    answer(move || {
        let (production, question) = story_so_far(&studio)?;
        let explanation = production.book.why(&Question { page, minute, actor, ..question })?;
        let mut desk = studio.desk();
        let reply = page.and_then(|page| desk.telling().ok()?.replies().take_while(|reply| reply.pages <= page).last());
        Ok(json!({ "explanation": explanation, "reply": reply }))
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct Supposition {
    deliberation: u64,
    /// The minute of that deliberation, past which nothing need be told.
    minute: u32,
    /// By the paths of inputs.
    values: BTreeMap<String, f32>,
    /// One input, and the values at which to draw how the options answer to it.
    sweep: Option<(String, Vec<f32>)>,
}

fn options(deliberation: &Deliberation) -> impl Iterator<Item = &OptionTrial> {
    deliberation.roles.iter().flat_map(|role| &role.options)
}

/// The deliberation with those values, and for each point of the sweep the inclination of each option.
pub(super) async fn suppose(State(studio): Shared, Json(asked): Json<Supposition>) -> Response {
    answer(move || {
        let (path, points) = asked.sweep.unwrap_or_default();
        if points.len() > MOST_POINTS {
            return Err(format!("a sweep has at most {MOST_POINTS} points").into());
        }
        let (production, question) = story_so_far(&studio)?;
        let question = Question { minutes: question.minutes.min(asked.minute), ..question };
        let weigh = |values: &BTreeMap<String, f32>| production.book.reconsider(&question, asked.deliberation, values);
        let deliberation = weigh(&asked.values)?;
        let (mut values, mut sweep) = (asked.values.clone(), Vec::new());
        for point in points {
            values.insert(path.clone(), point);
            sweep.push(
                options(&weigh(&values)?).map(|each| (each.option, each.inclination)).collect::<BTreeMap<_, _>>(),
            );
        }
        Ok(json!({ "deliberation": deliberation, "sweep": sweep }))
    })
    .await
}

pub(super) async fn chronicle(State(studio): Shared, Query(Topic { actor, .. }): Query<Topic>) -> Response {
    answer(move || {
        let (production, question) = story_so_far(&studio)?;
        Ok(production.book.chronicle(&Question { actor, ..question })?)
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct Measure {
    #[serde(default)]
    measure: String,
}

pub(super) async fn relationships(State(studio): Shared, Query(Measure { measure }): Query<Measure>) -> Response {
    answer(move || {
        let (production, question) = story_so_far(&studio)?;
        Ok(production.book.web(&question, &measure)?)
    })
    .await
}
