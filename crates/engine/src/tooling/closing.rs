//! The state of a story as `run` reports it at the close.

use dramaturg_world::{TraitId, TraitSort, Type};
use serde::Serialize;

use crate::collections::Map;
use crate::data::Value;
use crate::facts::Aspect;
use crate::raw::{FATE, NONE, Raw};
use crate::script::State;
use crate::story::Story;

/// Keys are identifiers, and values are display names.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Closing {
    pub minute: u32,
    pub reason: String,
    vars: Map<String, Value>,
    /// By display name, or by identifier for one who shares his with another.
    actors: Map<String, ActorClosing>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct ActorClosing {
    stage: String,
    traits: Map<String, Keyed>,
    moods: Map<String, Keyed>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
enum Keyed {
    One(Value),
    ByWord(Map<String, Value>),
}

/// The story as it stands, with the reason that it stopped for.
pub fn closing(story: &Story, reason: &str) -> Closing {
    let (state, world) = (&story.state, story.state.world());
    let vars = world.variables.iter().zip(state.facts.variables.iter());
    let mut actors = Map::default();
    for id in FATE + 1..state.facts.cast.actors.len() as Raw {
        let actor = state.facts.cast.profile(id);
        let mut traits = qualities(state, id, TraitSort::Actor);
        traits.insert("male".to_owned(), Keyed::One(actor.male.into()));
        let stage = state.plain(&Type::Stage, state.facts.cast.location(id));
        let name = if actors.contains_key(&actor.name.display) { &actor.name.id } else { &actor.name.display };
        actors.insert(name.clone(), ActorClosing { stage, traits, moods: qualities(state, id, TraitSort::Mood) });
    }
    Closing {
        minute: state.facts.now,
        reason: reason.to_owned(),
        vars: vars.map(|(variable, &value)| (variable.name.id.clone(), shown(state, &variable.ty, value))).collect(),
        actors,
    }
}

fn qualities(state: &State, owner: Raw, sort: TraitSort) -> Map<String, Keyed> {
    let traits = (0..).map(TraitId).zip(&state.world().traits).filter(|(_, each)| each.sort == sort);
    let entry = |(id, declared): (TraitId, &dramaturg_world::Trait)| {
        let value = |key| shown(state, &declared.ty, state.facts.truth(Aspect::Trait { id, owner, key }));
        let members = declared.key.map(|words| state.world().word_types[words.index()].members.iter().zip(0..));
        let by_word = members.map(|members| members.map(|(word, key)| (word.id.clone(), value(key))).collect());
        (declared.name.id.clone(), by_word.map_or_else(|| Keyed::One(value(0)), Keyed::ByWord))
    };
    traits.map(entry).collect()
}

fn shown(state: &State, ty: &Type, value: Raw) -> Value {
    match (ty, state.list(value)) {
        _ if value == NONE => Value::None,
        (Type::List(member), Some(members)) => {
            Value::List(members.iter().map(|&each| shown(state, member, each)).collect())
        }
        (Type::Event, _) if (value as usize) >= state.facts.history.pages.len() => Value::Text(state.plain(ty, value)),
        (Type::Bool | Type::Number | Type::BNumber | Type::Event, _) => state.value_of(ty, value),
        _ => Value::Text(state.plain(ty, value)),
    }
}
