//! Finds the qualities that differ between two copies of a story's facts, without reading what they share.

use dramaturg_world::{Lens, RelationId, TraitId, TraitSort};

use super::{Aspect, Facts};
use crate::raw::{NONE, Raw, number};

impl Facts {
    /// Visits each trait, mood, relation and view of one that is stored otherwise than it was.
    pub(crate) fn for_each_changed_quality(&self, before: &Self, mut visit: impl FnMut(Lens, [Raw; 2], Aspect)) {
        let (now, then) = (&self.qualities, &before.qualities);
        for sort in [TraitSort::Actor, TraitSort::Prop, TraitSort::Stage] {
            now.table(sort).for_each_difference(then.table(sort), |at| {
                self.layout.aspect_at(sort, at).into_iter().for_each(|aspect| visit(Lens::Truth, [NONE; 2], aspect));
            });
        }
        let mut rows = Vec::new();
        now.moods.for_each_difference(&then.moods, |row| rows.push(row));
        now.mood_minutes.for_each_difference(&then.mood_minutes, |row| rows.push(row));
        rows.sort_unstable();
        rows.dedup();
        for at in rows.into_iter().flat_map(|row| 4 * row..4 * row + 4) {
            let differs = |&aspect: &Aspect| {
                at / 4 >= then.moods.len()
                    || self.as_written(Lens::Truth, [NONE; 2], aspect)
                        != before.as_written(Lens::Truth, [NONE; 2], aspect)
            };
            self.layout
                .aspect_at(TraitSort::Mood, at)
                .filter(differs)
                .into_iter()
                .for_each(|aspect| visit(Lens::Truth, [NONE; 2], aspect));
        }
        for (id, layout) in (0..).map(TraitId).zip(&self.layout.traits).filter(|(_, layout)| layout.has_views) {
            for (key, lens) in (0..layout.keys).flat_map(|key| [(key, Lens::Perceived), (key, Lens::Confidence)]) {
                now.grids(lens)[layout.grid(key)].for_each_change(
                    &then.grids(lens)[layout.grid(key)],
                    |eye, owner, _, _| {
                        visit(lens, [eye, NONE], Aspect::Trait { id, owner, key });
                    },
                );
            }
        }
        for (id, (now, then)) in (0..).map(RelationId).zip(now.relations.iter().zip(then.relations.iter())) {
            now.for_each_change(then, |owner, other, _, _| {
                visit(Lens::Truth, [NONE; 2], Aspect::Relation { id, owner, other })
            });
        }
        now.views.entries().for_each_difference(then.views.entries(), |at| {
            let (lens, eyes, aspect) = now.views.entries()[at].0;
            visit(lens, eyes, aspect);
        });
    }

    /// A quality as it is stored and, for a mood that relaxes, the minute in which it was.
    pub(crate) fn as_written(&self, lens: Lens, eyes: [Raw; 2], aspect: Aspect) -> (Raw, Option<u32>) {
        match (lens, aspect) {
            (Lens::Truth, Aspect::Trait { id, owner, key })
                if self.layout.traits[id.index()].sort == TraitSort::Mood =>
            {
                let (mood, minute) = self.qualities.written_mood(self.layout.traits[id.index()].position(owner, key));
                (number(mood), minute)
            }
            (Lens::Truth, _) => (self.truth(aspect), None),
            _ => (self.stored(lens, eyes, aspect), None),
        }
    }
}
