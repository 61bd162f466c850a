//! A copy of a story as one actor believes it to be.

use dramaturg_world::{Entity, Lens, Property, RelationId, TraitId, TraitSort, Type};

use crate::collections::{BitSet, Set};
use crate::facts::{Aspect, Facts, Sighting};
use crate::limits;
use crate::raw::{FALSE, FATE, INVENTED, NONE, Raw, index_of, wide};
use crate::script::State;
use crate::watch::FalseBelief;

/// In a world with no more actors, props or stages than this, she has every one of them in mind.
const FEW: usize = 64;
/// A guess at a bnumber that is out by less than this is not worth reporting.
const NEAR_ENOUGH: f64 = 0.25;

/// The story as an actor imagines it, but for its props. `stages` are those that she might go to.
pub(super) fn guessed(real: &State, me: Raw, stages: &[Raw]) -> State {
    let mut mind = real.clone();
    (mind.machine.imaginer, mind.machine.gathers_nones) = (me, false);
    mind.allow_steps(limits::IMAGINED_STEPS);
    // She knows nobody's plans. From here on, only those who are given one are awake.
    mind.indexes.awake = BitSet::default();
    let people = in_mind(real, me, stages);
    for &actor in &people {
        if mind.facts.cast.actor(actor).by_hand {
            mind.facts.cast.actor_mut(actor).by_hand = false;
        }
    }
    for_each_hidden(real, me, &people, stages, |aspect| {
        let guess = real.facts.perceived(me, aspect);
        // Her view would otherwise be worked out anew, from the guess.
        mind.facts.set_seen(Lens::Perceived, [me, NONE], aspect, guess);
        mind.facts.set_truth(aspect, guess);
    });
    for entity in real.facts.cast.unknown_to(me) {
        match entity {
            Entity::Actor(_) if index_of(entity) != me => mind.set_property(Property::Active, index_of(entity), FALSE),
            Entity::Prop(id) => mind.facts.cast.props[id.index()].in_play = false,
            _ => {}
        }
    }
    mind
}

fn in_mind(real: &State, me: Raw, stages: &[Raw]) -> Vec<Raw> {
    let actors = real.facts.cast.actors.len();
    if actors <= FEW {
        return (FATE + 1..actors as Raw).collect();
    }
    let known = real.facts.qualities.relations[RelationId::FAMILIARITY.index()].row(me).map(|(other, _)| other);
    let near = stages.iter().flat_map(|&stage| real.roster(stage)).copied();
    Set::from_iter(near.chain(known)).into_iter().collect()
}

/// Visits the hidden traits and relations of these people but herself, and of the props and stages near her.
fn for_each_hidden(real: &State, me: Raw, people: &[Raw], stages: &[Raw], mut visit: impl FnMut(Aspect)) {
    let (facts, others) = (&real.facts, people.iter().copied().filter(|&actor| actor != me));
    for (id, layout) in (0..).map(TraitId).zip(&facts.layout.traits).filter(|(_, layout)| layout.has_views) {
        let owners: Vec<Raw> = match layout.sort {
            TraitSort::Actor | TraitSort::Mood => others.clone().collect(),
            _ if facts.owners(layout) as usize <= FEW => (0..facts.owners(layout)).collect(),
            TraitSort::Stage => stages.to_vec(),
            TraitSort::Prop => stages
                .iter()
                .flat_map(|&stage| &real.indexes.whereabouts.inventories[stage as usize])
                .copied()
                .collect(),
        };
        for (owner, key) in owners.into_iter().flat_map(|owner| (0..layout.keys).map(move |key| (owner, key))) {
            visit(Aspect::Trait { id, owner, key });
        }
    }
    for (id, _) in (0..).map(RelationId).zip(&facts.world().relations).filter(|(_, relation)| relation.hidden) {
        for owner in others.clone() {
            if people.len() <= FEW {
                people.iter().for_each(|&other| visit(Aspect::Relation { id, owner, other }));
            } else {
                let held = facts.qualities.relations[id.index()].row(owner).map(|(other, _)| other);
                held.chain([me]).for_each(|other| visit(Aspect::Relation { id, owner, other }));
            }
        }
    }
}

/// The props in play that are not where an actor thinks, each with where she does.
pub(super) fn misplaced_props(facts: &Facts, me: Raw) -> Vec<(Raw, Sighting)> {
    let props = (0..).zip(facts.cast.props.iter()).filter(|(_, prop)| prop.in_play);
    let known = props.map(|(prop, _)| (prop, facts.last_known(me, prop)));
    known.filter(|&(prop, known)| !known.agrees_with(facts.true_sighting(prop))).collect()
}

/// Puts the props where the imaginer last knew them to be.
pub(super) fn misplace_props(mind: &mut State) {
    for (prop, known) in misplaced_props(&mind.facts, mind.machine.imaginer) {
        mind.put_prop(prop, known);
    }
}

/// What she is wrong about: props, the hidden qualities of these people, and lies.
pub(super) fn false_beliefs(real: &State, me: Raw, people: &[Raw]) -> Vec<FalseBelief> {
    let facts = &real.facts;
    let parts = |sighting: Sighting| (facts.stage_of(sighting), sighting.owner, sighting.carried);
    let whereabouts = |(prop, known)| FalseBelief::Whereabouts {
        prop,
        believed: parts(known),
        truth: parts(facts.true_sighting(prop)),
    };
    let mut all: Vec<_> = misplaced_props(facts, me).into_iter().map(whereabouts).collect();
    let people: Vec<Raw> = people.iter().copied().chain([me]).collect::<Set<_>>().into_iter().collect();
    for_each_hidden(real, me, &people, &[], |aspect| {
        let (guess, truth, ty) = (facts.perceived(me, aspect), facts.truth(aspect), facts.type_of(aspect));
        if guess != truth && !(*ty == Type::BNumber && (wide(guess) - wide(truth)).abs() < NEAR_ENOUGH) {
            let (believed, truth) = (real.plain(ty, guess), real.plain(ty, truth));
            all.push(FalseBelief::Quality { path: path_of(facts, aspect), believed, truth });
        }
    });
    let lies =
        facts.knowledge.learned_by(me).filter(|&(event, hearing)| event & INVENTED != 0 && hearing.belief >= 0.0);
    all.extend(lies.map(|(event, _)| FalseBelief::Lie { event }));
    all
}

fn path_of(facts: &Facts, aspect: Aspect) -> String {
    let (world, actor) = (facts.world(), |actor| facts.identifier(&Type::Actor, actor));
    match aspect {
        Aspect::Relation { id, owner, other } => {
            format!("{}.{}({})", actor(owner), world.relations[id.index()].name.id, actor(other))
        }
        Aspect::Trait { id, owner, key } => {
            let declared = &world.traits[id.index()];
            let key = declared.key.map(|words| format!("({})", facts.identifier(&Type::Word(words), key)));
            format!(
                "{}.{}{}",
                facts.identifier(&declared.sort.owner(), owner),
                declared.name.id,
                key.unwrap_or_default()
            )
        }
    }
}
