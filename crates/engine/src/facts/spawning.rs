//! Actors and props that are made as a story runs.

use std::sync::Arc;

use dramaturg_world::{Actor, ActorId, KindId, Name, Pronouns, Prop, PropId, StageId, Storyworld, limits};

use super::Facts;
use crate::raw::{PROP_THING, Raw};

/// What a newcomer starts as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pattern {
    Kind(KindId),
    Actor(ActorId),
    Prop(PropId),
    /// What it was made from is no longer declared.
    AnyActor,
    AnyProp,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Newcomer {
    pub(crate) pattern: Pattern,
    pub(crate) name: String,
    /// In place of the pattern's.
    pub(crate) pronouns: Option<Pronouns>,
}

impl Pattern {
    pub(crate) fn is_prop(self) -> bool {
        matches!(self, Self::Prop(_) | Self::AnyProp)
    }

    /// `None` also for a kind in a world that was compiled before kinds could be spawned.
    pub(crate) fn actor(self, world: &Storyworld) -> Option<&Actor> {
        match self {
            Self::Kind(id) => world.kinds[id.index()].member.as_deref(),
            Self::Actor(id) => Some(&world.actors[id.index()]),
            _ => None,
        }
    }

    pub(crate) fn prop(self, world: &Storyworld) -> Option<&Prop> {
        if let Self::Prop(id) = self { Some(&world.props[id.index()]) } else { None }
    }

    pub(crate) fn name(self, world: &Storyworld) -> Option<&Name> {
        self.actor(world).map(|actor| &actor.name).or(self.prop(world).map(|prop| &prop.name))
    }
}

impl Facts {
    pub(crate) fn has_room_for(&self, pattern: Pattern) -> bool {
        (if pattern.is_prop() { self.cast.props.len() } else { self.cast.actors.len() }) < limits::CAST
    }

    /// An identifier that no source can spell, and that nothing in the story has.
    pub(crate) fn next_identifier(&self, pattern: Pattern) -> String {
        let stem = pattern.name(self.world()).map_or("", Name::unmarked_id);
        let mut ids = (self.cast.spawned.len() + 1..).map(|number| format!("{stem}@{number}"));
        ids.find(|id| self.cast.spawned.position(id.as_str()).is_none()).expect("the numbers never end")
    }

    /// Adds a newcomer, on no stage and in nobody's hands, and gives it as a thing. One who is not
    /// `fresh` comes from a save, which has his relations and views.
    pub(crate) fn add_newcomer(&mut self, id: &str, newcomer: Newcomer, is_fresh: bool) -> Raw {
        let (layout, pattern) = (self.layout.clone(), newcomer.pattern);
        let name = Name { id: id.to_owned(), display: newcomer.name.clone(), ..Name::default() };
        let thing = if pattern.is_prop() {
            let like = pattern.prop(&layout.world);
            self.add_prop(&Prop {
                name,
                background: like.map(|like| like.background.clone()).unwrap_or_default(),
                location: StageId::NOWHERE,
                owner: ActorId::FATE,
                carried: false,
                visible: like.is_none_or(|like| like.visible),
                in_play: true,
                traits: like.map(|like| like.traits.clone()).unwrap_or_default(),
            });
            (self.cast.props.len() as Raw - 1) | PROP_THING
        } else {
            let like = pattern.actor(&layout.world).cloned().unwrap_or_default();
            let mut actor = Actor { name, location: StageId::NOWHERE, active: true, ..like };
            if let Some(pronouns) = newcomer.pronouns {
                (actor.pronouns, actor.male) = (pronouns, pronouns == Pronouns::He);
            }
            if !is_fresh {
                (actor.relations, actor.perceptions, actor.unaware_of) = Default::default();
            }
            self.add_actor(&actor);
            self.cast.actors.len() as Raw - 1
        };
        self.cast.spawned.insert(id.into(), (thing, Arc::new(newcomer)));
        thing
    }
}
