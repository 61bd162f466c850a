//! Where each actor last knew each prop to be.

use dramaturg_world::{Property, limits};

use super::{Facts, PropState};
use crate::raw::{FALSE, FATE, NONE, NOWHERE, Raw, ToRaw, some};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sighting {
    /// Nowhere for what is carried, as it goes with its owner, and for what she has lost track of.
    pub(crate) location: Raw,
    pub(crate) owner: Raw,
    pub(crate) carried: bool,
    /// Whether she would expect to see it there.
    pub(crate) visible: bool,
    /// How many pages there were. Older news does not replace it.
    pub(crate) pages_then: u32,
}

/// Bits for an actor or a stage.
const BITS: u32 = 17;
const _: () = assert!(limits::CAST < 1 << BITS);

impl Sighting {
    pub(crate) fn of(prop: &PropState, pages_then: u32) -> Self {
        let PropState { location, owner, carried, visible, .. } = *prop;
        let carried = carried && owner != FATE;
        Self { location: if carried { NOWHERE } else { location }, owner, carried, visible, pages_then }
    }

    /// What is left of it once she finds that the prop is not there.
    pub(crate) fn lost(self, pages_then: u32) -> Self {
        Self {
            location: NOWHERE,
            owner: if self.carried { FATE } else { self.owner },
            carried: false,
            pages_then,
            ..self
        }
    }

    /// Whether the two put a prop in the same hands and the same place.
    pub(crate) fn agrees_with(self, other: Self) -> bool {
        (self.location, self.owner, self.carried) == (other.location, other.owner, other.carried)
    }

    pub(crate) fn pack(self) -> Raw {
        let rest = Raw::from(self.pages_then) << 2 | Raw::from(self.carried) << 1 | Raw::from(self.visible);
        (rest << BITS | self.owner) << BITS | self.location
    }

    pub(crate) fn unpack(packed: Raw) -> Self {
        let (mask, rest) = ((1 << BITS) - 1, packed >> (2 * BITS));
        let (location, owner) = (packed & mask, packed >> BITS & mask);
        Self { location, owner, carried: rest & 2 != 0, visible: rest & 1 != 0, pages_then: (rest >> 2) as u32 }
    }
}

impl Facts {
    /// A prop as it is now.
    pub(crate) fn true_sighting(&self, prop: Raw) -> Sighting {
        Sighting::of(&self.cast.props[prop as usize], self.history.pages.len() as u32)
    }

    /// What an actor has noted of a prop, or else how it started.
    fn noted_sighting(&self, actor: Raw, prop: Raw) -> Sighting {
        some(self.drama.sightings.get(actor, prop)).map(Sighting::unpack).unwrap_or_else(|| {
            // Nobody knows where one that was spawned is until she sees it.
            let Some(&dramaturg_world::Prop { location, owner, carried, visible, in_play, .. }) =
                self.world().props.get(prop as usize)
            else {
                return Sighting { location: NOWHERE, owner: FATE, carried: false, visible: false, pages_then: 0 };
            };
            Sighting::of(&PropState { location: location.raw(), owner: owner.raw(), carried, visible, in_play }, 0)
        })
    }

    /// Where an actor takes a prop to be. She always knows what she carries.
    pub(crate) fn last_known(&self, actor: Raw, prop: Raw) -> Sighting {
        let (truth, noted) = (self.true_sighting(prop), self.noted_sighting(actor, prop));
        let is_hers = |sighting: Sighting| sighting.carried && sighting.owner == actor;
        match (actor == FATE || is_hers(truth), is_hers(noted)) {
            (true, _) => truth,
            (_, true) => noted.lost(noted.pages_then),
            _ => noted,
        }
    }

    /// The stage that a sighting puts a prop on.
    pub(crate) fn stage_of(&self, sighting: Sighting) -> Raw {
        if sighting.carried { self.cast.location(sighting.owner) } else { sighting.location }
    }

    /// `a.perceived(prop.location)` and the like.
    pub(crate) fn last_known_part(&self, property: Property, actor: Raw, prop: Raw) -> Raw {
        let sighting = self.last_known(actor, prop);
        match property {
            Property::Owner => sighting.owner,
            Property::Carried => sighting.carried.into(),
            _ => self.stage_of(sighting),
        }
    }

    /// Sets what [`Self::last_known_part`] reads. What lies on a stage is not carried.
    pub(crate) fn set_last_known_part(&mut self, property: Property, actor: Raw, prop: Raw, given: Raw) {
        let (old, value) = (self.last_known(actor, prop), if given == NONE { 0 } else { given });
        let (location, owner, carried) = match property {
            Property::Owner => (old.location, value, old.carried || old.location == NOWHERE),
            Property::Carried => (self.stage_of(old), old.owner, value != FALSE),
            _ => (value, old.owner, false),
        };
        let told = PropState { location, owner, carried, visible: old.visible, in_play: true };
        self.note_sighting(actor, prop, Sighting::of(&told, self.history.pages.len() as u32));
    }

    /// An actor learns where a prop is, unless she has later news.
    pub(crate) fn note_sighting(&mut self, actor: Raw, prop: Raw, new: Sighting) {
        let old = self.noted_sighting(actor, prop);
        if actor != FATE && old.pages_then <= new.pages_then && !(old.agrees_with(new) && old.visible == new.visible) {
            self.drama.sightings.set(actor, prop, new.pack());
            self.give_pause(actor);
        }
    }

    /// An actor who believes an event learns what it did to props.
    pub(crate) fn take_in(&mut self, actor: Raw, event: Raw) {
        if self.world().tracks_props && self.remembers(actor, event) {
            for (prop, sighting) in self.drama.moved_by(event).collect::<Vec<_>>() {
                self.note_sighting(actor, prop, sighting);
            }
            self.give_pause(actor);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Sighting;

    #[test]
    fn packing_loses_nothing_at_the_limits() {
        let sighting =
            Sighting { location: 99_999, owner: 99_998, carried: true, visible: false, pages_then: 200_000_000 };
        assert_eq!(Sighting::unpack(sighting.pack()), sighting);
    }
}
