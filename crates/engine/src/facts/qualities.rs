//! Traits, moods and relations as they really are.

use dramaturg_world::{Lens, RelationId, TraitId, TraitSort, Type, bnumber};

use super::layout::TraitLayout;
use super::{Facts, Grid, Grids};
use crate::collections::{SharedMap, Table, store};
use crate::raw::{FATE, NONE, Raw, float, number, some, wide};

store! {
    pub(crate) struct Qualities {
        /// A row of values for each owner, as [`TraitLayout`] says.
        pub(crate) actor_traits: Table<Raw>,
        pub(crate) prop_traits: Table<Raw>,
        pub(crate) stage_traits: Table<Raw>,
        /// Likewise, in fours. A NaN is `none`.
        pub(crate) moods: Table<[f32; 4]>,
        /// When each mood was last written, if moods relax.
        pub(crate) mood_minutes: Table<[u32; 4]>,
        pub(crate) relations: Grids,
        /// For each trait and key, by perceiver and owner; `none` where it is not stored.
        pub(crate) perceptions: Grids,
        /// Like `perceptions`.
        pub(crate) confidences: Grids,
        /// The stored views that have more than two parties: of relations, and nested ones.
        pub(crate) views: SharedMap<(Lens, [Raw; 2], Aspect), Raw>,
        /// By actor and trait.
        pub(super) weights: Grid,
        pub(super) accordances: Grid,
    }
}

/// One value of one owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Aspect {
    /// `key` is 0 for a trait without one.
    Trait {
        id: TraitId,
        owner: Raw,
        key: Raw,
    },
    Relation {
        id: RelationId,
        owner: Raw,
        other: Raw,
    },
}

impl Aspect {
    #[inline]
    pub(crate) fn owner(self) -> Raw {
        match self {
            Self::Trait { owner, .. } | Self::Relation { owner, .. } => owner,
        }
    }
}

impl Qualities {
    /// Takes them as they are for the start of every story.
    pub(crate) fn settle(&mut self) {
        [&mut self.relations, &mut self.perceptions, &mut self.confidences].into_iter().for_each(Grids::settle);
    }

    pub(crate) fn relation_or_zero(&self, id: RelationId, owner: Raw, other: Raw) -> f32 {
        zero_for_none(self.relations[id.index()].get(owner, other))
    }

    /// The grids of perceptions, or of confidences.
    #[inline(always)]
    pub(crate) fn grids(&self, lens: Lens) -> &[Grid] {
        if lens == Lens::Perceived { &self.perceptions } else { &self.confidences }
    }

    #[inline(always)]
    pub(crate) fn grids_mut(&mut self, lens: Lens) -> &mut Grids {
        if lens == Lens::Perceived { &mut self.perceptions } else { &mut self.confidences }
    }

    /// The values of one sort of trait. Moods are not among them.
    #[inline(always)]
    pub(crate) fn table(&self, sort: TraitSort) -> &Table<Raw> {
        match sort {
            TraitSort::Prop => &self.prop_traits,
            TraitSort::Stage => &self.stage_traits,
            TraitSort::Actor | TraitSort::Mood => &self.actor_traits,
        }
    }

    #[inline(always)]
    pub(crate) fn table_mut(&mut self, sort: TraitSort) -> &mut Table<Raw> {
        match sort {
            TraitSort::Prop => &mut self.prop_traits,
            TraitSort::Stage => &mut self.stage_traits,
            TraitSort::Actor | TraitSort::Mood => &mut self.actor_traits,
        }
    }

    /// A mood as it was written and, if moods relax, when that was.
    #[inline(always)]
    pub(crate) fn written_mood(&self, at: usize) -> (f32, Option<u32>) {
        (self.moods[at / 4][at % 4], self.mood_minutes.get(at / 4).map(|minutes| minutes[at % 4]))
    }

    #[inline(always)]
    pub(crate) fn write_mood(&mut self, at: usize, mood: f32, minute: u32) {
        self.moods[at / 4][at % 4] = mood;
        if let Some(minutes) = self.mood_minutes.get_mut(at / 4) {
            minutes[at % 4] = minute;
        }
    }
}

fn zero_for_none(value: Raw) -> f32 {
    if value == NONE { 0.0 } else { float(value) }
}

impl Facts {
    /// A mood's value now, given its position.
    #[inline]
    pub(crate) fn mood(&self, at: usize) -> Raw {
        number(match self.qualities.written_mood(at) {
            (mood, Some(minute)) => mood * self.layout.relaxation(self.now - minute),
            (mood, None) => mood,
        })
    }

    /// How many have a trait.
    pub(crate) fn owners(&self, of: &TraitLayout) -> Raw {
        (match of.sort {
            TraitSort::Actor | TraitSort::Mood => self.cast.actors.len(),
            TraitSort::Prop => self.cast.props.len(),
            TraitSort::Stage => self.cast.stages.len(),
        }) as Raw
    }

    pub(crate) fn type_of(&self, aspect: Aspect) -> &Type {
        match aspect {
            Aspect::Trait { id, .. } => &self.world().traits[id.index()].ty,
            Aspect::Relation { id, .. } => &self.world().relations[id.index()].ty,
        }
    }

    /// Whether this is an actor who has no traits, relations or views.
    #[inline]
    pub(super) fn is_impersonal(&self, actor: Raw) -> bool {
        actor == FATE && !self.layout.policy.fate_has_personality
    }

    #[inline(always)]
    pub(crate) fn truth(&self, aspect: Aspect) -> Raw {
        match aspect {
            Aspect::Trait { id, owner, key } => {
                let layout = &self.layout.traits[id.index()];
                let at = layout.position(owner, key);
                if layout.sort == TraitSort::Mood { self.mood(at) } else { self.qualities.table(layout.sort)[at] }
            }
            Aspect::Relation { owner, .. } if self.is_impersonal(owner) => NONE,
            Aspect::Relation { id, owner, other } => self.qualities.relations[id.index()].get(owner, other),
        }
    }

    #[inline]
    pub(crate) fn set_truth(&mut self, aspect: Aspect, value: Raw) {
        match aspect {
            Aspect::Trait { id, owner, key } => {
                let layout = &self.layout.traits[id.index()];
                if layout.is_personal() && self.is_impersonal(owner) {
                    return;
                }
                let at = layout.position(owner, key);
                match layout.sort {
                    TraitSort::Mood => self.qualities.write_mood(at, float(value), self.now),
                    sort => self.qualities.table_mut(sort).set(at, value),
                }
            }
            Aspect::Relation { owner, .. } if self.is_impersonal(owner) => {}
            Aspect::Relation { id, owner, other } => self.qualities.relations[id.index()].set(owner, other, value),
        }
    }

    /// An actor's `Cool_Volatile`.
    #[inline]
    pub(crate) fn volatility(&self, actor: Raw) -> f32 {
        zero_for_none(self.truth(Aspect::Trait { id: TraitId::COOL_VOLATILE, owner: actor, key: 0 }))
    }

    /// `adjust`. Gives false if it met `none`.
    #[inline(always)]
    pub(crate) fn adjust_truth(&mut self, aspect: Aspect, amount: Raw) -> bool {
        let new = some(self.truth(aspect)).and_then(|old| some(self.adjusted(aspect, old, amount)));
        new.map(|new| self.set_truth(aspect, new)).is_some()
    }

    /// What `adjust` makes of a value that is not `none`.
    #[inline(always)]
    pub(super) fn adjusted(&self, aspect: Aspect, value: Raw, amount: Raw) -> Raw {
        match aspect {
            Aspect::Trait { id, owner, .. } if self.layout.traits[id.index()].sort == TraitSort::Mood => {
                number((self.layout.policy.stir)(float(value), float(amount), self.volatility(owner)))
            }
            _ if matches!(self.type_of(aspect), Type::BNumber) => number(bnumber::add(float(value), float(amount))),
            _ => self.layout.number(wide(value) + wide(amount)),
        }
    }
}
