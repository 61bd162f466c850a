//! Questions about the story. Each is answered from a recording of it, which is extended as the author plays on.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use dramaturg_engine::{Span, Story, tooling};
use dramaturg_rehearsal::{
    Error,
    why::{self, Chronicle, Deliberation, Explanation, Question, Recording, SceneAccount, Values, Web},
};
use dramaturg_world::{Nature, Type};
use serde::{Deserialize, Serialize};

use crate::{
    Build, Refusal,
    landmark::{EventFinder, Landmark},
    lock,
    telling::{Reply, Telling},
};

/// The values that one request can try for an input.
const MOST_POINTS: usize = 41;

/// The last recording that was made of one build, and its question.
pub(crate) type LastRecording = Arc<Mutex<Option<(Question, Recording)>>>;

/// The story as it stood at one moment.
pub(crate) struct Questions {
    build: Arc<Build>,
    question: Question,
    story: Story,
    replies: Vec<Reply>,
    recording: LastRecording,
}

/// A page, a minute or a scene, and whose part in it.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Topic {
    page: Option<u32>,
    /// From an earlier answer about that page. It takes the page's place.
    landmark: Option<Landmark>,
    minute: Option<u32>,
    scene: Option<String>,
    actor: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Answer {
    /// With the last reply that the author made before the event.
    Explained {
        explanation: Box<Explanation>,
        /// The event's text as the game shows it: in its language, with speech and emphasis.
        spans: Vec<Span>,
        reply: Option<Reply>,
        landmark: Option<Landmark>,
    },
    Scene {
        account: SceneAccount,
    },
    /// The story as it now goes has no such thing. It may still have the minute in which that was.
    Gone {
        minute: Option<u32>,
    },
}

#[derive(Deserialize)]
pub(crate) struct Supposition {
    deliberation: u64,
    values: Values,
    /// One input, and the values at which to draw how the options answer to it.
    sweep: Option<(String, Vec<f64>)>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Supposed {
    deliberation: Deliberation,
    /// For each point, the inclination of each option.
    sweep: Vec<BTreeMap<usize, Option<f32>>>,
}

/// Whom or what to follow, through the part of a long story that lies around a page.
#[derive(Deserialize)]
pub(crate) struct Stretch {
    of: Option<String>,
    around: Option<u32>,
}

impl Questions {
    pub(crate) fn about(telling: &mut Telling) -> Self {
        let recording = Arc::clone(&telling.recording);
        let (build, question, replies) = (Arc::clone(&telling.build), telling.question(), telling.replies().collect());
        Self { build, question, story: telling.story().clone(), replies, recording }
    }

    fn ask<T>(&self, ask: impl FnOnce(&mut Recording) -> Result<T, Error>) -> Result<T, Refusal> {
        let mut last = lock(&self.recording);
        let recording = match last.take() {
            Some((question, recording)) if question == self.question => recording,
            earlier => self.build.inspector.record(&self.question, earlier.map(|(_, recording)| recording))?,
        };
        Ok(ask(&mut last.insert((self.question.clone(), recording)).1)?)
    }

    pub(crate) fn why(mut self, Topic { page, landmark, minute, scene, actor }: Topic) -> Result<Answer, Refusal> {
        let (now, pages, world) = (self.story.minute(), self.story.page_count(), self.build.world());
        if let Some(scene) = scene {
            let mut scenes =
                tooling::storyworld(world).verbs.iter().filter(|verb| matches!(verb.nature, Nature::Scene(_)));
            return Ok(match scenes.any(|verb| verb.name.id == scene) {
                true => Answer::Scene {
                    account: self.ask(|recording| self.build.inspector.explain_scene(recording, &scene))?,
                },
                false => Answer::Gone { minute: None },
            });
        }
        let actor = actor.filter(|actor| tooling::probe(&mut self.story).find(&Type::Actor, actor).is_ok());
        let Question { seed, player, choices, handover, .. } = &self.question;
        let player = if choices.is_none() || handover.is_some() { player.to_string() } else { String::new() };
        let story = format!("{seed} {player} {}", self.build.inspector.protagonist());
        let finder = EventFinder { story, replies: &self.replies, probe: tooling::probe(&mut self.story) };
        let page = landmark.as_ref().map_or(page, |landmark| finder.find(landmark));
        let topic = page.map(why::Topic::Page).or(minute.map(why::Topic::Minute));
        let Some(topic) = topic.filter(|topic| topic.is_within(now, pages)) else {
            return Ok(Answer::Gone { minute: landmark.map(|gone| gone.minute).filter(|&then| then <= now) });
        };
        let landmark = page.and_then(|page| finder.landmark(page));
        let reply = page.and_then(|page| self.replies.iter().rfind(|reply| reply.pages <= page)).cloned();
        let explanation =
            Box::new(self.ask(|recording| self.build.inspector.explain(recording, topic, actor.as_deref()))?);
        let spans = page.and_then(|page| self.story.page(page)).map(|page| page.spans).unwrap_or_default();
        Ok(Answer::Explained { explanation, spans, reply, landmark })
    }

    pub(crate) fn suppose(
        &self,
        Supposition { deliberation, values, sweep }: Supposition,
    ) -> Result<Supposed, Refusal> {
        let (path, points) = sweep.unwrap_or_default();
        if points.len() > MOST_POINTS {
            return Err(format!("a sweep has at most {MOST_POINTS} points").into());
        }
        let at = |point| values.clone().into_iter().chain([(path.clone(), point as _)]).collect();
        let cases: Vec<Values> = [values.clone()].into_iter().chain(points.into_iter().map(at)).collect();
        let mut weighed =
            self.ask(|recording| self.build.inspector.reconsider_each(recording, deliberation, &cases))?;
        let inclinations = |each: Deliberation| {
            each.roles.iter().flat_map(|role| &role.options).map(|each| (each.option, each.inclination)).collect()
        };
        Ok(Supposed { deliberation: weighed.remove(0), sweep: weighed.into_iter().map(inclinations).collect() })
    }

    pub(crate) fn chronicle(&self, Stretch { of, around }: Stretch) -> Result<Chronicle, Refusal> {
        self.ask(|recording| self.build.inspector.chronicle(recording, of.as_deref(), around))
    }

    pub(crate) fn relationships(&self, Stretch { of, around }: Stretch) -> Result<Web, Refusal> {
        self.ask(|recording| self.build.inspector.web(recording, &of.unwrap_or_default(), around))
    }
}
