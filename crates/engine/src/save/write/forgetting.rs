//! Finds what a story cannot forget: whatever the rest of its save refers to.

use dramaturg_world::Type;

use super::flow::Trail;
use super::values::Held;
use super::{Writer, Written, write};
use crate::collections::BitSet;
use crate::facts::UNTOLD;
use crate::raw::{INVENTED, Raw};
use crate::save::stored;
use crate::story::Story;

pub(super) struct Kept {
    pub(super) minute: u32,
    pages: BitSet,
    lies: BitSet,
}

/// A story with blanks for the pages that it can forget from before a minute, and the pages that it keeps.
pub(in crate::save) fn without_the_past(story: &Story, minute: u32) -> (stored::Story, BitSet) {
    let (stored, kept) = write(story, None, &mut Written::default(), Some(minute.min(story.state.facts.now)));
    (stored, kept.map(|kept| kept.pages).unwrap_or_default())
}

fn may_hold_events(ty: &Type) -> bool {
    matches!(ty, Type::Event | Type::Sentence | Type::List(_))
}

impl Writer<'_> {
    /// Writes all that is not history, only to see what it refers to.
    pub(super) fn find_what_is_kept(&mut self, minute: u32, trail: &Trail) -> Kept {
        let (facts, world) = (&self.state.facts, self.world);
        self.kept = Some(Kept { minute: u32::MAX, pages: BitSet::default(), lies: BitSet::default() });
        let _ = (
            self.actors(),
            self.stages(),
            self.promises(),
            self.players(),
            self.drama(),
            self.flow(trail),
            self.schedule(),
        );
        world.variables.iter().zip(facts.variables.iter()).for_each(|(each, &value)| drop(self.value(&each.ty, value)));
        if world
            .traits
            .iter()
            .map(|each| &each.ty)
            .chain(world.relations.iter().map(|each| &each.ty))
            .any(may_hold_events)
        {
            self.qualities();
        }
        for &attempt in facts.attempts.entries().iter() {
            if self.is_cooling_down(attempt) {
                self.value(&Type::Sentence, attempt.0);
            }
        }
        let lies = facts.history.inventions.entries();
        for (lie, _) in (INVENTED..).zip(lies.iter()).filter(|(_, (_, lie))| (minute..UNTOLD).contains(&lie.minute)) {
            self.value(&Type::Event, lie);
        }
        // A page refers only to earlier ones.
        for (page, event) in facts.history.pages.iter().enumerate().rev() {
            if event.minute >= minute || self.referred.get_mut().contains(page as Raw) {
                self.referred.get_mut().insert(page as Raw);
                if facts.layout.shape(event.verb).holds_events {
                    self.deed(facts.history.sentence_of(event));
                }
            }
        }
        let lies = self
            .written
            .held
            .keys()
            .filter_map(|held| if let Held::Lie(lie) = held { Some(lie - INVENTED) } else { None });
        Kept { minute, pages: self.referred.take(), lies: lies.collect() }
    }

    /// Whether a page or a lie stays.
    pub(super) fn keeps(&self, event: Raw) -> bool {
        self.kept.as_ref().is_none_or(|kept| match event.checked_sub(INVENTED) {
            Some(lie) => kept.lies.contains(lie),
            None => kept.pages.contains(event),
        })
    }

    pub(super) fn is_cooling_down(&self, (sentence, _): (Raw, u32)) -> bool {
        let facts = &self.state.facts;
        facts
            .heap
            .sentence(sentence)
            .is_some_and(|deed| facts.is_cooling_down(deed, facts.layout.verb(deed.verb).cooldown))
    }
}
