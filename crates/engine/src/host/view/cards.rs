//! An actor's impressions of people, places and things, in words.

use std::sync::Arc;

use dramaturg_wording::{Noun, Phrase, Pole, Word};
use dramaturg_world::{Entity, Lens, RelationId, Trait, TraitId, TraitSort, Type, bnumber, term_key};

use crate::data::{Card, Impression, Value};
use crate::facts::Aspect;
use crate::raw::{FATE, NONE, NOWHERE, Raw, ToRaw, float, index_of, some, wide};
use crate::script::State;
use crate::script::widened;

/// A mood shows on a face once it is further than this from 0.
const SHOWS_FROM: f32 = 0.3;

/// The `Familiarity` from which she has impressions of someone's hidden traits.
const FAMILIAR_FROM: f32 = 0.3;

/// The middle grade, at which there is nothing to say.
const MEDIUM: u32 = 5;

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
        let (sort, ty) = match entity {
            Entity::Actor(_) => (TraitSort::Actor, Type::Actor),
            Entity::Prop(_) => (TraitSort::Prop, Type::Prop),
            Entity::Stage(_) => (TraitSort::Stage, Type::Stage),
        };
        let noun = Arc::new(self.noun(&ty, owner));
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
            name: self.fragment(&Phrase::Noun(noun.clone())),
            about: self.fragment(&self.background(&ty, owner)),
            picture: portrait.map(|portrait| &portrait.picture).or(background.picture.as_ref()).cloned(),
            here,
            mood: mood.map(|(id, high)| self.fragment(&Word::Mood.with([pole(self.trait_of(id, &noun), high)]))),
            mood_id: mood.map(|(id, high)| {
                let whole = world.traits[id.index()].name.unmarked_id();
                whole.split_once('_').map_or(whole, |(low, top)| if high { top } else { low }).to_owned()
            }),
            carried_by: carrier.map(|prop| self.name(&Type::Actor, prop.owner)),
            carrier_id: carrier.map(|prop| self.facts.identifier(&Type::Actor, prop.owner)),
            yours: carrier.is_some_and(|prop| prop.owner == me),
            impressions: traits.flat_map(|(id, each)| self.impressions(me, id, each, (owner, &noun))).collect(),
            feelings: self.feelings(me, entity),
        }
    }

    fn trait_of(&self, id: TraitId, owner: &Arc<Noun>) -> Noun {
        Noun { said_of: Some(owner.clone()), ..self.noun(&Type::Trait(TraitSort::Actor), id.raw()) }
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
    fn impressions(
        &self,
        me: Raw,
        id: TraitId,
        declared: &Trait,
        (owner, noun): (Raw, &Arc<Noun>),
    ) -> impl Iterator<Item = Impression> {
        (0..self.facts.layout.traits[id.index()].keys).filter_map(move |key| {
            let aspect = Aspect::Trait { id, owner, key };
            let (seen, confidence) =
                (some(self.facts.perceived(me, aspect))?, some(self.facts.confidence(me, aspect))?);
            let is_own = me == owner && declared.sort == TraitSort::Actor;
            let is_count = declared.ty == Type::Number && declared.hidden;
            let grade =
                (declared.ty == Type::BNumber).then(|| bnumber::to_grade(float(seen))).filter(|&grade| grade != MEDIUM);
            if grade.is_none() && !is_count || declared.hidden && !is_own && !self.has_grounds(me, declared, aspect) {
                return None;
            }
            let (name, key) = (self.trait_of(id, noun), declared.key.map(|words| self.noun(&Type::Word(words), key)));
            let keyed = |phrase| Phrase::Words([phrase].into_iter().chain(key.clone().map(Phrase::from)).collect());
            let spaced = Noun { pole: Some(Pole::Both), ..name.clone() }.into();
            let words = match grade {
                Some(grade) if declared.name.display.matches('_').count() == 1 => {
                    keyed(Self::grade_of(declared, name.clone(), grade.into())?)
                }
                // A name without poles may be a noun, which "very" would not suit.
                Some(grade) => Word::Level.with([f64::from(grade).into(), keyed(spaced)]),
                None => {
                    Word::Count.with([spaced, key.clone().map(Phrase::from).unwrap_or_default(), wide(seen).into()])
                }
            };
            let Value::Number(value) = self.value_of(&declared.ty, seen) else { return None };
            Some(Impression {
                name: self.fragment(&keyed(name.into())),
                words: self.fragment(&words),
                value,
                confidence: widened(float(confidence)),
                id: declared.name.id.clone(),
                is_count,
            })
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
                let strength = Some(bnumber::to_grade(value).abs_diff(MEDIUM)).filter(|&strength| strength > 0)?;
                let (id, text) = (each.name.id.clone(), each.name.display.clone());
                let word = if text.contains('_') || value > 0.0 { Word::Feeling } else { Word::Lack };
                let name = Noun { key: term_key::relation(&id), text, ..Noun::default() };
                Some(Impression {
                    words: self.fragment(&word.with([f64::from(strength).into(), pole(name.clone(), value > 0.0)])),
                    name: self.fragment(&name.into()),
                    value: widened(value),
                    confidence: widened(bnumber::MAX),
                    id,
                    is_count: false,
                })
            });
        feelings.collect()
    }
}

/// One pole of `Low_High`, or the whole of another name.
fn pole(name: Noun, high: bool) -> Phrase {
    Noun { pole: Some(if high { Pole::High } else { Pole::Low }), ..name }.into()
}
