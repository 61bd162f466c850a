//! Classic perceptions are plain numbers: worked out once at the start, and corrected on arrival.

use std::borrow::Cow;

use dramaturg_world::{ActorId, Entity, Lens, PropId, RelationId, StageId, TraitId, TraitSort, bnumber};

use super::conventions::Conventions;
use crate::facts::{Aspect, Facts, Qualities};
use crate::raw::{FATE, NONE, Raw, ToRaw, float, number};
use crate::script::State;

/// The confidence that an actor starts with about a prop or stage that he knows.
const SURE_OF_THINGS: f32 = 0.99;

/// The most perceptions that are filled in: more than the original's largest world has. In a
/// larger one the rest follow the standard formula.
const MOST_PERCEPTIONS: usize = 2_000_000;

/// Fills in each perception and confidence that the world does not declare.
pub(super) fn fill_in_defaults(state: &mut State) {
    let layout = state.facts.layout.clone();
    let traits = (0..).map(TraitId).zip(layout.world.traits.iter().zip(&layout.traits));
    let traits =
        traits.filter(|(_, (declared, each))| declared.is_plain() && each.has_views && state.facts.owners(each) > 0);
    let cast_size = state.facts.cast.actors.len() as Raw;
    let traits: Vec<_> = traits.map(|(id, (_, each))| (id, state.facts.owners(each))).collect();
    let views = traits
        .into_iter()
        .flat_map(|(id, owners)| (0..cast_size).flat_map(move |eye| (0..owners).map(move |owner| (id, eye, owner))));
    for (id, eye, owner) in views.take(MOST_PERCEPTIONS) {
        let aspect = Aspect::Trait { id, owner, key: 0 };
        let (value, confidence) = first_impression(state, eye, id, owner);
        for (lens, default) in [(Lens::Perceived, value), (Lens::Confidence, confidence)] {
            if state.facts.stored(lens, [eye, NONE], aspect) == NONE {
                state.facts.set_seen(lens, [eye, NONE], aspect, number(default));
            }
        }
    }
}

fn first_impression(state: &State, eye: Raw, id: TraitId, owner: Raw) -> (f32, f32) {
    let declared = &state.world().traits[id.index()];
    let truth = float(state.facts.truth(Aspect::Trait { id, owner, key: 0 }));
    let thing = match declared.sort {
        TraitSort::Prop => Entity::Prop(PropId(owner as u32)),
        TraitSort::Stage => Entity::Stage(StageId(owner as u32)),
        TraitSort::Actor | TraitSort::Mood => {
            let kinship = if eye == owner {
                0.0
            } else {
                state.facts.qualities.relation_or_zero(RelationId::STRANGER_KIN, eye, owner)
            };
            let guess = bnumber::blend(float(state.facts.accordance(eye, id.raw())), truth, kinship);
            return match state.facts.cast.knows(eye, Entity::Actor(ActorId(owner as u32))) {
                _ if declared.hidden => (guess, kinship),
                true => (truth, bnumber::MAX),
                false => (guess, -bnumber::MAX),
            };
        }
    };
    if state.facts.cast.knows(eye, thing) { (truth, SURE_OF_THINGS) } else { (0.0, -SURE_OF_THINGS) }
}

/// What an arrival and those present learn of each other and of the stage. Confidence stays as it is.
pub(super) fn discover(state: &mut State, conventions: &Conventions, arrival: Raw, stage: Raw) {
    let [actor_traits, prop_traits, stage_traits] = &conventions.visible;
    let (actors, things) = (
        state.indexes.whereabouts.rosters[stage as usize].len(),
        state.indexes.whereabouts.inventories[stage as usize].len(),
    );
    if !state.spend((1 + actors) * (1 + 2 * actor_traits.len() + things * (1 + prop_traits.len()))) {
        return;
    }
    let (Facts { cast, qualities, layout, .. }, whereabouts) = (&mut state.facts, &state.indexes.whereabouts);
    let mut present = Cow::Borrowed(&whereabouts.rosters[stage as usize][..]);
    if cast.location(FATE) == stage {
        present.to_mut().push(FATE);
    }
    let inventory = &whereabouts.inventories[stage as usize];
    let is_stranger = cast.unknown_to(arrival).len() > 0;
    for &other in present.iter() {
        if is_stranger {
            cast.set_knows(arrival, Entity::Actor(ActorId(other as u32)), true);
        }
        if cast.unknown_to(other).len() > 0 {
            cast.set_knows(other, Entity::Actor(ActorId(arrival as u32)), true);
            for &prop in inventory {
                if cast.props[prop as usize].visible {
                    cast.set_knows(other, Entity::Prop(PropId(prop as u32)), true);
                }
            }
        }
    }
    let Qualities { actor_traits: of_actors, prop_traits: of_props, stage_traits: of_stages, perceptions, .. } =
        qualities;
    for layout in actor_traits.iter().map(|id| &layout.traits[id.index()]) {
        let (perceptions, his) = (&mut perceptions[layout.grid(0)], of_actors[layout.position(arrival, 0)]);
        for &other in present.iter() {
            perceptions.set(other, arrival, his);
            perceptions.set(arrival, other, of_actors[layout.position(other, 0)]);
        }
    }
    for &prop in inventory.iter().filter(|&&prop| cast.props[prop as usize].visible) {
        for layout in prop_traits.iter().map(|id| &layout.traits[id.index()]) {
            let (perceptions, truth) = (&mut perceptions[layout.grid(0)], of_props[layout.position(prop, 0)]);
            present.iter().for_each(|&eye| perceptions.set(eye, prop, truth));
        }
    }
    for layout in stage_traits.iter().map(|id| &layout.traits[id.index()]) {
        perceptions[layout.grid(0)].set(arrival, stage, of_stages[layout.position(stage, 0)]);
    }
}
