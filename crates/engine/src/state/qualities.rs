//! Traits, moods and relations as they really are.

use dramaturg_world::{Lens, RelationId, TraitId, TraitSort, Type, bnumber};

use super::{Grid, State};
use crate::raw::{FATE, Map, NONE, Raw, float, number, some};

#[derive(Clone, Debug)]
pub(crate) struct Qualities {
    /// Every trait and mood of every owner, as [`TraitLayout`](crate::program::TraitLayout) says.
    pub(crate) values: Vec<Raw>,
    /// From this position on, `values` are as the story started. It is always past the moods.
    pub(crate) unwritten: usize,
    /// When each mood was last written. Moods come first in `values`, at the same positions.
    pub(crate) mood_minutes: Vec<u32>,
    pub(crate) relations: Vec<Grid>,
    /// For each trait and key, by perceiver and owner; `none` where it is not stored.
    pub(crate) perceptions: Vec<Grid>,
    /// Like `perceptions`.
    pub(crate) confidences: Vec<Grid>,
    /// The stored views that have more than two parties: of relations, and nested ones.
    pub(crate) views: Map<(Lens, [Raw; 2], Aspect), Raw>,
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
    pub(crate) fn relation_or_zero(&self, id: RelationId, owner: Raw, other: Raw) -> f32 {
        zero_for_none(self.relations[id.index()].get(owner, other))
    }

    /// The grids of perceptions, or of confidences.
    #[inline(always)]
    pub(crate) fn grids(&self, lens: Lens) -> &[Grid] {
        if lens == Lens::Perceived { &self.perceptions } else { &self.confidences }
    }

    #[inline(always)]
    pub(crate) fn grids_mut(&mut self, lens: Lens) -> &mut [Grid] {
        if lens == Lens::Perceived { &mut self.perceptions } else { &mut self.confidences }
    }

    #[inline(always)]
    pub(crate) fn set_value(&mut self, at: usize, value: Raw) {
        self.values[at] = value;
        self.unwritten = self.unwritten.max(at + 1);
    }

    pub(super) fn restart(&mut self, start: &Self) {
        self.values[..self.unwritten].copy_from_slice(&start.values[..self.unwritten]);
        self.unwritten = start.unwritten;
        self.mood_minutes.fill(0);
        if !(self.views.is_empty() && start.views.is_empty()) {
            self.views.clone_from(&start.views);
        }
        Grid::restart_all(&mut self.relations, &start.relations);
        Grid::restart_all(&mut self.perceptions, &start.perceptions);
        Grid::restart_all(&mut self.confidences, &start.confidences);
    }
}

fn zero_for_none(value: Raw) -> f32 {
    if value == NONE { 0.0 } else { float(value) }
}

impl State {
    /// A mood's value now, given its position.
    #[inline]
    pub(crate) fn mood(&self, at: usize) -> Raw {
        let written = self.qualities.values[at];
        let age = self.now - self.qualities.mood_minutes[at];
        if age == 0 || written == NONE { written } else { (float(written) * self.layout.relaxation(age)).to_bits() }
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
                if layout.relaxes { self.mood(at) } else { self.qualities.values[at] }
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
                self.qualities.set_value(at, value);
                if layout.relaxes {
                    self.qualities.mood_minutes[at] = self.now;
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
    pub(crate) fn adjust_truth(&mut self, aspect: Aspect, amount: f32) -> bool {
        let new = some(self.truth(aspect)).and_then(|old| some(self.adjusted(aspect, float(old), amount)));
        new.map(|new| self.set_truth(aspect, new)).is_some()
    }

    /// What `adjust` makes of a value that is not `none`.
    #[inline(always)]
    pub(super) fn adjusted(&self, aspect: Aspect, value: f32, amount: f32) -> Raw {
        match aspect {
            Aspect::Trait { id, owner, .. } if self.layout.traits[id.index()].sort == TraitSort::Mood => {
                number((self.layout.policy.stir)(value, amount, self.volatility(owner)))
            }
            _ if matches!(self.type_of(aspect), Type::BNumber) => number(bnumber::add(value, amount)),
            _ => number(value + amount),
        }
    }
}
