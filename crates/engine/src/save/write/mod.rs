//! From a story to its stored form.

mod cast;
mod flow;
mod history;
mod values;

use std::borrow::Cow;

use dramaturg_world::{Storyworld, Type};

use super::names::distinct;
use super::stored;
use crate::Story;
use crate::raw::{Raw, Set};
use crate::state::State;

struct Writer<'a> {
    story: &'a Story,
    state: &'a State,
    world: &'a Storyworld,
    initiatives: Vec<stored::Name>,
    /// What each entry of `shared` holds.
    held: Set<values::Held<'a>>,
    shared: Vec<stored::Shared>,
}

pub(super) fn story(story: &Story) -> stored::Story {
    // Following a player's picks runs scripts, which only a copy may do.
    let mut story = Cow::Borrowed(story);
    let trail = flow::Trail::of(&mut story);
    let (state, world) = (&story.state, story.state.world());
    let initiatives = distinct(world.initiatives.iter().map(|each| &each.name.id));
    let mut writer = Writer { story: &story, state, world, initiatives, held: Set::default(), shared: Vec::new() };
    writer.told_lies();
    let (audiences, pages) = writer.pages();
    let variables = world.variables.iter().zip(&state.variables);
    stored::Story {
        world: world.id.clone(),
        seed: state.seed,
        dice: state.dice.state(),
        whim: story.flow.whim.state(),
        minute: state.now,
        ended: state.ended,
        ending: writer.value(&Type::Text, state.ending),
        verbs: world.verbs.iter().map(verb_names).collect(),
        words: world.word_types.iter().map(|each| (each.name.id.clone(), ids(&each.members))).collect(),
        hints: Some(super::names::hints(world)),
        variables: variables.map(|(each, &value)| (each.name.id.clone(), writer.value(&each.ty, value))).collect(),
        actors: writer.actors(),
        props: writer.props(),
        stages: writer.stages(),
        qualities: writer.qualities(),
        audiences,
        pages,
        hearings: writer.hearings(),
        time_alarms: writer.time_alarms(),
        meeting_alarms: writer.meeting_alarms(),
        promises: writer.promises(),
        attempts: state.attempts.iter().map(|(&deed, &minute)| (writer.value(&Type::Sentence, deed), minute)).collect(),
        played: state.played.iter().map(|(&scene, &minute)| (writer.verb(scene), minute)).collect(),
        players: writer.players(),
        narration: writer.narration(),
        transcript: story.flow.transcript.iter().map(|(&page, text)| (page, text.clone())).collect(),
        unread: writer.unread(),
        flow: writer.flow(&trail),
        schedule: writer.schedule(),
        initiatives: writer.initiatives,
        shared: writer.shared,
    }
}

fn ids(names: &[dramaturg_world::Name]) -> Vec<stored::Name> {
    distinct(names.iter().map(|name| &name.id))
}

fn verb_names(verb: &dramaturg_world::Verb) -> (stored::Name, Vec<stored::Name>, Vec<stored::Name>) {
    let sockets = distinct(verb.sockets.iter().map(|socket| &socket.name.id));
    (verb.name.id.clone(), sockets, distinct(verb.roles.iter().map(|role| &role.name.id)))
}

impl Writer<'_> {
    fn name(&self, ty: &Type, value: Raw) -> stored::Name {
        self.state.name_of(ty, value).map_or_else(String::new, |name| name.id.clone())
    }

    fn actor(&self, actor: Raw) -> stored::Name {
        self.name(&Type::Actor, actor)
    }

    fn actor_if_any(&self, actor: Raw) -> Option<stored::Name> {
        self.world.actors.get(actor as usize).map(|actor| actor.name.id.clone())
    }

    fn actor_list(&self, actors: &[Raw]) -> Vec<stored::Name> {
        actors.iter().map(|&actor| self.actor(actor)).collect()
    }

    fn stage(&self, stage: Raw) -> stored::Name {
        self.name(&Type::Stage, stage)
    }

    fn verb(&self, verb: Raw) -> stored::Name {
        self.name(&Type::Verb, verb)
    }
}
