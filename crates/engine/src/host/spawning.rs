//! Actors and props that the host makes as the story runs.

use dramaturg_world::{ActorId, KindId, PropId, Type, limits::CAST};

use crate::data::{Call, Error, Spawn};
use crate::facts::{Newcomer, Pattern, normalised};
use crate::limits;
use crate::raw::{FATE, NOWHERE, PROP_THING, Raw, ToRaw};
use crate::story::Story;

impl Story {
    /// Makes an actor or a prop, and gives its identifier, such as `Villager@17`. No event tells of it.
    pub fn spawn(&mut self, spawn: &Spawn) -> Result<String, Error> {
        self.require_standard_rules()?;
        let (pattern, facts) = (self.pattern(&spawn.kind)?, &self.state.facts);
        let refusal = |why: &str| Err(Error::Invalid(format!("`{}` cannot be spawned: {why}", spawn.kind.trim())));
        let Some(usual) = pattern.name(facts.world()) else {
            return refusal("its world was compiled by an earlier release, and has to be built again");
        };
        let name = spawn.name.as_deref().map_or_else(|| usual.display.clone(), normalised);
        let stage = spawn.stage.as_ref().map(|stage| facts.find(&Type::Stage, stage)).transpose()?;
        let carrier = spawn.carrier.as_ref().map(|actor| self.cast_member(actor)).transpose()?;
        let usual_stage = pattern.actor(facts.world()).map(|actor| actor.location);
        let usual_stage = usual_stage.or(pattern.prop(facts.world()).map(|prop| prop.location));
        let place = stage.or(usual_stage.map(ToRaw::raw)).unwrap_or(NOWHERE);
        match (pattern.is_prop(), carrier) {
            _ if name.is_empty() || name.len() > limits::NAME => {
                return refusal(&format!("a name has 1 to {} bytes", limits::NAME));
            }
            _ if !facts.has_room_for(pattern) => {
                return refusal(&format!("a story can have at most {CAST} actors, and as many props"));
            }
            _ if self.state.machine.runaway.is_some() => return refusal("the story has been stopped"),
            (false, Some(_)) => return refusal("only a prop can be carried"),
            (true, _) if spawn.pronouns.is_some() => return refusal("only an actor has pronouns"),
            (true, Some(_)) if stage.is_some() => return refusal("what is carried is on its carrier's stage"),
            (_, None) if place == NOWHERE => return refusal("say which stage it is on"),
            _ => self.before_change(),
        }
        let newcomer = Newcomer { pattern, name, pronouns: spawn.pronouns.map(Into::into) };
        let thing = self.state.spawn(newcomer, place, carrier.unwrap_or(FATE));
        self.log(|| Call::Spawn(spawn.clone()));
        Ok(self.state.facts.identifier(&Type::Thing, thing))
    }

    fn pattern(&self, name: &str) -> Result<Pattern, Error> {
        let (layout, name) = (&self.state.facts.layout, normalised(name));
        let kind = layout.world.kinds.iter().position(|kind| kind.name.id == name);
        match (kind, layout.find(&Type::Thing, &name)) {
            (Some(kind), _) => Ok(Pattern::Kind(KindId(kind as u32))),
            (_, Ok(prop)) if prop & PROP_THING != 0 => Ok(Pattern::Prop(PropId((prop & !PROP_THING) as u32))),
            (_, Ok(actor)) if actor != FATE => Ok(Pattern::Actor(ActorId(actor as u32))),
            _ => Err(Error::Unknown { what: "kind, actor or prop", name }),
        }
    }

    /// Every actor but Fate: the world's, and then those that were spawned. The list only grows.
    pub fn actors(&self) -> impl ExactSizeIterator<Item = &str> {
        let cast = &self.state.facts.cast;
        (1..cast.actors.len()).map(|actor| cast.profile(actor as Raw).name.id.as_str())
    }

    /// Every prop: the world's, and then those that were spawned. The list only grows.
    pub fn props(&self) -> impl ExactSizeIterator<Item = &str> {
        let facts = &self.state.facts;
        (0..facts.cast.props.len())
            .map(|prop| facts.description(dramaturg_world::Entity::Prop(PropId(prop as u32))).0.id.as_str())
    }
}
