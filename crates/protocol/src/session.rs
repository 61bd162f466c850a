//! A story that answers an all-powerful host's requests.

use dramaturg_engine::{Budget, Story, World};
use serde_json::{Value as Json, json};

use crate::{Failure, FailureKind, Request, Seed, reply, saves};

/// How far `advance` plays if the request does not say.
const DEFAULT_MINUTES: u32 = 60;

/// One story behind the protocol. A clone is a story of its own.
#[derive(Clone, Debug)]
pub struct Session {
    story: Story,
}

/// A world's `{id, title, about, picture, protagonist, protagonists, actors, props, stages}`, and
/// `{languages, language, language_name, right_to_left}`.
pub fn describe(world: &World) -> Json {
    json!({
        "id": world.id(),
        "title": world.title(),
        "about": world.about(),
        "picture": world.picture(),
        "protagonist": world.protagonist(),
        "protagonists": world.protagonists().collect::<Vec<_>>(),
        "languages": world.languages().collect::<Vec<_>>(),
        "language": world.language(),
        "language_name": world.language_name(),
        "right_to_left": world.is_right_to_left(),
        "actors": world.actors().collect::<Vec<_>>(),
        "props": world.props().collect::<Vec<_>>(),
        "stages": world.stages().collect::<Vec<_>>(),
    })
}

impl From<Story> for Session {
    fn from(story: Story) -> Self {
        Self { story }
    }
}

impl Session {
    /// A story about to start, with a human as its protagonist.
    pub fn new(world: &World, seed: u64) -> Self {
        Story::new(world, seed).into()
    }

    /// The story, for a binding that also calls it directly.
    pub fn story(&self) -> &Story {
        &self.story
    }

    /// Answers one request in JSON with one line of JSON.
    pub fn call(&mut self, request: &str) -> String {
        reply(serde_json::from_str(request).map_err(Failure::from).and_then(|request| self.handle(request)))
    }

    /// Answers a request that has already been parsed.
    pub fn handle(&mut self, request: Request) -> Result<Json, Failure> {
        let world = self.story.world().clone();
        let protagonist = self.story.protagonist().to_owned();
        let or_protagonist = |actor: Option<String>| actor.unwrap_or_else(|| protagonist.clone());
        let story = &mut self.story;
        Ok(match request {
            Request::World {} => describe(&world),
            Request::Status {} => {
                json!({ "seed": Seed(story.seed()), "minute": story.minute(), "pages": story.page_count(), "protagonist": protagonist })
            }
            Request::Advance { minutes, through, events, steps } => {
                let budget = budget(minutes, through, events)?;
                json!(story.advance(steps.map_or(budget, |steps| budget.or_steps(steps))))
            }
            Request::Choose { index } => json!(story.choose(index)?),
            Request::Answer { text } => json!(story.answer(&text)?),
            Request::Back {} => json!(story.back()),
            Request::Control { actor, control } => json!(story.set_control(&or_protagonist(actor), control)?),
            Request::Narration { narration } => json!(story.set_narration(narration)),
            Request::Language { language } => json!(story.set_language(&language)?),
            Request::Protagonist { actor } => json!(story.set_protagonist(&actor)?),
            Request::Name { actor } => json!(story.name(&actor)?),
            Request::Clock { minute } => json!(world.clock(minute)),
            Request::Restart { seed } => json!(story.restart(seed.0)),
            Request::View { actor } => json!(story.view(&or_protagonist(actor))?),
            Request::Glance { actor } => json!(story.glance(&or_protagonist(actor))?),
            Request::Storybook { actor, from } => {
                json!(story.storybook(&or_protagonist(actor))?.get(from..).unwrap_or_default())
            }
            Request::Page { page } => json!(story.page(page)),
            Request::Get { path } => json!(story.get(&path)?),
            Request::Set { path, value } => json!(story.set(&path, value)?),
            Request::GivePlan { deed } => json!(story.give_plan(&deed)?),
            Request::Subscribe { to } => json!(story.subscribe(&to)?),
            Request::Unsubscribe { id } => json!(story.unsubscribe(id)),
            Request::Veto { blocker, reason } => json!(story.veto(blocker.as_deref(), &reason)?),
            Request::Save {} => saves::write(story),
            Request::Load { save } => {
                let (loaded, losses) = saves::read(&world, &save)?;
                *story = loaded;
                losses
            }
            Request::Declarations {} => json!(world.declarations()),
            Request::IsMinuteOver {} => json!(story.is_minute_over()),
            Request::Record { happening } => json!(story.record(happening)?),
            Request::Offers { actor, toward } => json!(story.offers(&or_protagonist(actor), toward.as_deref())?),
            Request::Act { offer } => json!(story.act(&offer)?),
            Request::Travel { travel } => json!(story.set_travel(travel)?),
            Request::Journeys {} => json!(story.journeys()),
            Request::Depart { actor, to } => json!(story.depart(&actor, &to)?),
            Request::Arrive { actor, at } => json!(story.arrive(&actor, &at)?),
            Request::Spawn { spawn } => json!(story.spawn(&spawn)?),
            Request::Actors {} => story.actors().collect(),
            Request::Props {} => story.props().collect(),
            Request::VetoSilently {} => json!(story.veto_silently()?),
            Request::ForgetBefore { minute } => json!(story.forget_before(minute)?),
            Request::StartRecording {} => json!(story.start_recording()?),
            Request::Recording {} => json!(story.recording().as_deref().map(String::from_utf8_lossy)),
            Request::StopRecording {} => json!(story.stop_recording().as_deref().map(String::from_utf8_lossy)),
            Request::Replay { recording } => {
                let (replay, losses) = Story::replay(&world, recording.as_bytes())?;
                *story = replay;
                losses.iter().map(ToString::to_string).collect()
            }
            Request::ReplayStatus {} => json!({ "until": story.replays_until(), "faults": story.replay_faults() }),
        })
    }
}

fn budget(minutes: Option<u32>, through: Option<u32>, events: Option<usize>) -> Result<Budget, Failure> {
    let budget = match (minutes, through) {
        (Some(_), Some(_)) => {
            return Err(Failure::new(FailureKind::BadRequest, "`advance` takes `minutes` or `through`, not both"));
        }
        (None, Some(minute)) => Budget::through(minute),
        (minutes, None) => Budget::minutes(minutes.unwrap_or(DEFAULT_MINUTES)),
    };
    Ok(events.map_or(budget, |events| budget.or_events(events)))
}
