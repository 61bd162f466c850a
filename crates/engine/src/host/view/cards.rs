//! An actor's impressions of people, places and things, in words.

use dramaturg_world::{Entity, Lens, RelationId, Trait, TraitId, TraitSort, Type, bnumber};

use crate::data::{Card, Impression, Value};
use crate::facts::Aspect;
use crate::raw::{FATE, NONE, NOWHERE, Raw, ToRaw, float, index_of, some};
use crate::script::State;
use crate::script::graded;
use crate::script::widened;

/// A mood shows on a face once it is further than this from 0.
const SHOWS_FROM: f32 = 0.3;

/// The `Familiarity` from which she has impressions of someone's hidden traits.
const FAMILIAR_FROM: f32 = 0.3;

/// The middle grade, at which there is nothing to say.
const MEDIUM: u32 = 5;

const LEVELS: [&str; 11] = [
    "extremely low",
    "very low",
    "low",
    "rather low",
    "a little low",
    "middling",
    "a little high",
    "rather high",
    "high",
    "very high",
    "extremely high",
];

impl State {
    pub(super) fn card_if_known(&self, me: Raw, entity: Entity) -> Option<Card> {
        let in_sight = self.is_in_sight(me, entity);
        (in_sight || self.facts.cast.knows(me, entity)).then(|| self.card(me, entity, in_sight))
    }

    fn is_in_sight(&self, me: Raw, entity: Entity) -> bool {
        let (cast, viewer) = (&self.facts.cast, self.facts.cast.actor(me));
        let looks_at = |stage| viewer.is_able() && stage == viewer.location && stage != NOWHERE;
        match entity {
            Entity::Actor(actor) => looks_at(cast.location(actor.raw())) && cast.actor(actor.raw()).is_evident(),
            Entity::Stage(stage) => looks_at(stage.raw()),
            Entity::Prop(id) => {
                let prop = &cast.props[id.index()];
                (prop.carried && prop.owner == me && (prop.visible || cast.knows(me, entity)))
                    || (looks_at(prop.location) && cast.shows(prop))
            }
        }
    }

    pub(super) fn card(&self, me: Raw, entity: Entity, here: bool) -> Card {
        let (world, owner) = (self.world(), index_of(entity));
        let (name, background) = self.facts.description(entity);
        let sort = match entity {
            Entity::Actor(_) => TraitSort::Actor,
            Entity::Prop(_) => TraitSort::Prop,
            Entity::Stage(_) => TraitSort::Stage,
        };
        let mood = (here && sort == TraitSort::Actor).then(|| self.strongest_mood(owner)).flatten();
        let portrait = mood.and_then(|mood| {
            self.facts.cast.profile(owner).portraits.iter().rfind(|each| (each.mood, each.high) == mood)
        });
        let carrier = self
            .facts
            .cast
            .props
            .get(owner as usize)
            .filter(|prop| here && sort == TraitSort::Prop && prop.carried && prop.owner != FATE);
        let traits = (0..).map(TraitId).zip(&world.traits).filter(|(_, each)| each.sort == sort);
        Card {
            id: name.id.clone(),
            name: name.display.clone(),
            about: background.about.clone(),
            picture: portrait.map(|portrait| &portrait.picture).or(background.picture.as_ref()).cloned(),
            here,
            mood: mood.map(|(id, high)| pole(&world.traits[id.index()].name.display, high)),
            carried_by: carrier.map(|prop| self.plain(&Type::Actor, prop.owner)),
            yours: carrier.is_some_and(|prop| prop.owner == me),
            impressions: traits.flat_map(|(id, each)| self.impressions(me, id, each, owner)).collect(),
            feelings: self.feelings(me, entity),
        }
    }

    /// The mood, and whether it is toward its high pole.
    fn strongest_mood(&self, actor: Raw) -> Option<(TraitId, bool)> {
        let moods = (0..).map(TraitId).zip(&self.facts.layout.traits).filter(|(_, each)| each.sort == TraitSort::Mood);
        let moods = moods.filter_map(|(id, _)| {
            Some((id, float(some(self.facts.truth(Aspect::Trait { id, owner: actor, key: 0 }))?)))
        });
        let has_pole =
            |&(id, value): &(TraitId, f32)| value > 0.0 || self.world().traits[id.index()].name.display.contains('_');
        let strongest =
            moods.filter(has_pole).reduce(|best, each| if each.1.abs() > best.1.abs() { each } else { best });
        strongest.filter(|(_, value)| value.abs() > SHOWS_FROM).map(|(id, value)| (id, value > 0.0))
    }

    /// Plain numbers and references are the author's bookkeeping, unless they are hidden: then
    /// what she thinks of them is part of the game.
    fn impressions(&self, me: Raw, id: TraitId, declared: &Trait, owner: Raw) -> impl Iterator<Item = Impression> {
        (0..self.facts.layout.traits[id.index()].keys).filter_map(move |key| {
            let aspect = Aspect::Trait { id, owner, key };
            let (seen, confidence) =
                (some(self.facts.perceived(me, aspect))?, some(self.facts.confidence(me, aspect))?);
            let key = declared.key.map_or(String::new(), |words| format!(" {}", self.plain(&Type::Word(words), key)));
            let is_own = me == owner && declared.sort == TraitSort::Actor;
            let words = match declared.ty {
                _ if declared.hidden && !is_own && !self.has_grounds(me, declared, aspect) => return None,
                Type::BNumber if bnumber::to_grade(float(seen)) == MEDIUM => return None,
                Type::BNumber if declared.name.display.matches('_').count() == 1 => {
                    graded(declared, bnumber::to_grade(float(seen)).into())? + &key
                }
                // A name without poles may be a noun, which "very" would not suit.
                Type::BNumber => {
                    let level = LEVELS[bnumber::to_grade(float(seen)) as usize];
                    format!("{}{key}: {level}", declared.name.display.replace('_', " "))
                }
                Type::Number if declared.hidden => {
                    format!(
                        "{}{key}: {}",
                        declared.name.display.to_lowercase().replace('_', " "),
                        self.plain(&Type::Number, seen)
                    )
                }
                _ => return None,
            };
            let name = declared.name.display.clone() + &key;
            let Value::Number(value) = self.value_of(&declared.ty, seen) else { return None };
            Some(Impression { name, words, value, confidence: widened(float(confidence)) })
        })
    }

    /// Whether the story has given her a view of a hidden trait, or she knows its owner well enough to guess.
    fn has_grounds(&self, me: Raw, declared: &Trait, aspect: Aspect) -> bool {
        let is_familiar = declared.sort == TraitSort::Actor
            && self.facts.qualities.relation_or_zero(RelationId::FAMILIARITY, me, aspect.owner()) >= FAMILIAR_FROM;
        self.facts.stored(Lens::Perceived, [me, NONE], aspect) != NONE
            || (is_familiar && self.facts.shows_through(me, aspect))
    }

    fn feelings(&self, me: Raw, toward: Entity) -> Vec<Impression> {
        let applies = |id| match toward {
            Entity::Actor(other) => id != RelationId::UNWELCOMING_HOMEY && other.raw() != me,
            Entity::Stage(_) => id == RelationId::UNWELCOMING_HOMEY,
            Entity::Prop(_) => false,
        };
        let relations = (0..).map(RelationId).zip(&self.world().relations);
        let feelings =
            relations.filter(|&(id, each)| applies(id) && each.ty == Type::BNumber).filter_map(|(id, each)| {
                let value = float(some(self.facts.truth(Aspect::Relation { id, owner: me, other: index_of(toward) }))?);
                let (grade, name) = (bnumber::to_grade(value), each.name.display.clone());
                let strength = ["a little", "some", "real", "strong", "overwhelming"]
                    .get((grade.abs_diff(MEDIUM) as usize).checked_sub(1)?)?;
                let words = match name.contains('_') || value > 0.0 {
                    true => format!("{strength} {}", pole(&name, value > 0.0)),
                    false => {
                        format!("{} {}", if grade + 2 < MEDIUM { "the opposite of" } else { "no" }, name.to_lowercase())
                    }
                };
                Some(Impression { name, words, value: widened(value), confidence: widened(bnumber::MAX) })
            });
        feelings.collect()
    }
}

/// One pole of `Low_High`, or the whole of another name, in small letters.
fn pole(name: &str, high: bool) -> String {
    name.split_once('_').map_or(name, |(low, top)| if high { top } else { low }).to_lowercase().replace('_', " ")
}
