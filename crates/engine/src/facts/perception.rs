//! Traits and relations as actors see them.

use dramaturg_world::{Entity, Lens, PropId, RelationId, StageId, TraitId, TraitSort, Type, bnumber};

use super::{Aspect, Facts};
use crate::raw::{NONE, Raw, ToRaw, float, number, some, wide};

impl Facts {
    /// A quality through a lens. `eyes` holds as many perceivers as the lens has, then `none`.
    #[inline]
    pub(crate) fn seen(&self, lens: Lens, eyes: [Raw; 2], aspect: Aspect) -> Raw {
        match lens {
            Lens::Truth => self.truth(aspect),
            Lens::Perceived => self.perceived(eyes[0], aspect),
            Lens::Confidence => self.confidence(eyes[0], aspect),
            Lens::Nested => some(self.stored(lens, eyes, aspect)).unwrap_or_else(|| self.perceived(eyes[0], aspect)),
        }
    }

    /// Sets what [`Self::seen`] reads. A view that is set to `none` follows its formula again.
    pub(crate) fn set_seen(&mut self, lens: Lens, eyes: [Raw; 2], aspect: Aspect, value: Raw) {
        if lens == Lens::Truth {
            return self.set_truth(aspect, value);
        }
        if !self.keeps_view(lens, eyes, aspect) {
            return;
        }
        match (lens, aspect) {
            (Lens::Perceived | Lens::Confidence, Aspect::Trait { id, owner, key }) => {
                self.qualities.grids_mut(lens)[self.layout.traits[id.index()].grid(key)].set(eyes[0], owner, value);
            }
            _ if self.stored(lens, eyes, aspect) == value => {}
            _ => self.qualities.views.insert((lens, eyes, aspect), value),
        }
    }

    /// Whether a view can be other than the truth.
    #[inline]
    pub(crate) fn keeps_view(&self, lens: Lens, eyes: [Raw; 2], aspect: Aspect) -> bool {
        // What is plain to me can still be hidden from him.
        let perceiver = if lens == Lens::Nested { eyes[1] } else { eyes[0] };
        !self.is_plain_to(perceiver, aspect) && !self.involves_impersonal(eyes[0], aspect)
    }

    /// `adjust`. Gives false if it met `none`.
    pub(crate) fn adjust_seen(&mut self, lens: Lens, eyes: [Raw; 2], aspect: Aspect, by: Raw) -> bool {
        let Some(seen) = some(self.seen(lens, eyes, aspect)) else { return false };
        let (old, amount) = (float(seen), float(by));
        let is_bounded = matches!(self.type_of(aspect), Type::BNumber);
        let new = match lens {
            Lens::Truth => self.adjusted(aspect, seen, by),
            Lens::Perceived if is_bounded => {
                let Some(confidence) = some(self.confidence(eyes[0], aspect)).map(float) else { return false };
                number(bnumber::bound(bnumber::unbound(old) + bnumber::unbound(amount) * (1.0 - confidence)))
            }
            Lens::Confidence => number(bnumber::add(old, amount)),
            Lens::Nested if is_bounded => number(bnumber::add(old, amount)),
            Lens::Perceived | Lens::Nested => self.layout.number(wide(seen) + wide(by)),
        };
        if new != NONE {
            self.set_seen(lens, eyes, aspect, new);
        }
        new != NONE
    }

    /// The view that was declared, set or adjusted, else `none`.
    #[inline(always)]
    pub(crate) fn stored(&self, lens: Lens, eyes: [Raw; 2], aspect: Aspect) -> Raw {
        let (grids, id, owner, key) = match (lens, aspect) {
            (Lens::Perceived, Aspect::Trait { id, owner, key }) => (&self.qualities.perceptions, id, owner, key),
            (Lens::Confidence, Aspect::Trait { id, owner, key }) => (&self.qualities.confidences, id, owner, key),
            _ => return self.qualities.views.get(&(lens, eyes, aspect)).copied().unwrap_or(NONE),
        };
        let layout = &self.layout.traits[id.index()];
        if layout.has_views { grids[layout.grid(key)].get(eyes[0], owner) } else { NONE }
    }

    fn is_personal(&self, aspect: Aspect) -> bool {
        match aspect {
            Aspect::Trait { id, .. } => self.layout.traits[id.index()].is_personal(),
            Aspect::Relation { .. } => true,
        }
    }

    fn involves_impersonal(&self, perceiver: Raw, aspect: Aspect) -> bool {
        self.is_impersonal(perceiver) || (self.is_impersonal(aspect.owner()) && self.is_personal(aspect))
    }

    /// Whether the perceiver always sees it as it is.
    fn is_plain_to(&self, perceiver: Raw, aspect: Aspect) -> bool {
        let has_views = match aspect {
            Aspect::Trait { id, .. } => self.layout.traits[id.index()].has_views,
            Aspect::Relation { id, .. } => self.world().relations[id.index()].hidden,
        };
        let is_own = perceiver == aspect.owner() && self.is_personal(aspect);
        !has_views || (is_own && !matches!(self.type_of(aspect), Type::BNumber))
    }

    /// Whether something hidden shows more truly the better its owner is known.
    pub(crate) fn shows_through(&self, perceiver: Raw, aspect: Aspect) -> bool {
        let is_secret = match aspect {
            Aspect::Trait { id, .. } => self.world().traits[id.index()].secret,
            Aspect::Relation { id, .. } => self.world().relations[id.index()].secret,
        };
        let is_own = perceiver == aspect.owner() && self.is_personal(aspect);
        matches!(self.type_of(aspect), Type::BNumber) && (!is_secret || is_own)
    }

    pub(crate) fn perceived(&self, perceiver: Raw, aspect: Aspect) -> Raw {
        if let Some(stored) = some(self.stored(Lens::Perceived, [perceiver, NONE], aspect)) {
            return stored;
        }
        if self.involves_impersonal(perceiver, aspect) {
            return NONE;
        }
        let truth = self.truth(aspect);
        if self.is_plain_to(perceiver, aspect) {
            return truth;
        }
        if !self.shows_through(perceiver, aspect) {
            return match aspect {
                Aspect::Trait { id, .. } => self.layout.traits[id.index()].default,
                Aspect::Relation { id, .. } => self.layout.relation_defaults[id.index()],
            };
        }
        let Some(truth) = some(truth).map(float) else { return NONE };
        let glimpse = bnumber::blend(0.0, truth, self.familiarity(perceiver, aspect));
        number(match aspect {
            Aspect::Trait { id, .. } if self.is_personal(aspect) => {
                bnumber::add(glimpse, float(self.qualities.accordances.get(perceiver, id.raw())))
            }
            _ => glimpse,
        })
    }

    pub(crate) fn confidence(&self, perceiver: Raw, aspect: Aspect) -> Raw {
        match self.stored(Lens::Confidence, [perceiver, NONE], aspect) {
            NONE if self.involves_impersonal(perceiver, aspect) => NONE,
            NONE if self.is_plain_to(perceiver, aspect) => number(bnumber::MAX),
            NONE if self.shows_through(perceiver, aspect) => number(self.familiarity(perceiver, aspect)),
            NONE => number(-bnumber::MAX),
            stored => stored,
        }
    }

    /// How well the perceiver knows the owner.
    fn familiarity(&self, perceiver: Raw, aspect: Aspect) -> f32 {
        let owner = aspect.owner();
        let sort = match aspect {
            Aspect::Trait { id, .. } => self.layout.traits[id.index()].sort,
            Aspect::Relation { .. } => TraitSort::Actor,
        };
        let known = match sort {
            TraitSort::Prop => self.cast.knows(perceiver, Entity::Prop(PropId(owner as u32))),
            TraitSort::Stage => self.cast.knows(perceiver, Entity::Stage(StageId(owner as u32))),
            _ if owner == perceiver => true,
            _ => return self.qualities.relation_or_zero(RelationId::FAMILIARITY, perceiver, owner),
        };
        if known { bnumber::MAX } else { -bnumber::MAX }
    }

    pub(crate) fn weight(&self, actor: Raw, id: Raw) -> Raw {
        if self.is_impersonal(actor) { NONE } else { self.qualities.weights.get(actor, id) }
    }

    pub(crate) fn accordance(&self, actor: Raw, id: Raw) -> Raw {
        if self.is_impersonal(actor) { NONE } else { self.qualities.accordances.get(actor, id) }
    }

    /// How near `other` seems to the personality that `actor` hopes to find.
    pub(crate) fn esteem(&self, actor: Raw, other: Raw) -> Raw {
        let traits = &self.layout.personality;
        let distance = |&id: &TraitId| {
            let seen = self.perceived(actor, Aspect::Trait { id, owner: other, key: 0 });
            (float(self.weight(actor, id.raw())) - float(seen)).abs()
        };
        // `none` is a NaN, and so spreads by itself.
        number(bnumber::clamp(1.0 - traits.iter().map(distance).sum::<f32>() / traits.len() as f32))
    }
}
