//! Writes wants, routines and threads.

use dramaturg_world::Type;

use super::Writer;
use crate::facts::{Pursuit, Sentence, Sighting, Step};
use crate::raw::{FATE, Raw, number, some};
use crate::save::stored;

impl Writer<'_> {
    pub(super) fn drama(&mut self) -> stored::Drama {
        let (drama, before, world) = (&self.state.facts.drama, &self.before.drama, self.world);
        let mut sightings = Vec::new();
        drama.sightings.for_each_change(&before.sightings, |actor, prop, _, packed| {
            sightings.push((self.actor(actor), self.sighting(prop, Sighting::unpack(packed))));
        });
        let routine = |(actor, &routine): (Raw, &Raw)| {
            Some((self.actor(actor), world.routines[some(routine)? as usize].name.id.clone()))
        };
        let appointments = (0..).zip(drama.appointments.iter()).filter_map(routine).collect();
        let pursuits =
            (0..).zip(drama.pursuits.iter()).flat_map(|(actor, all)| all.iter().map(move |each| (actor, each)));
        let threads = drama.threads.open.values();
        let threads = threads.map(|each| {
            (self.deed(Sentence { verb: each.verb, subject: FATE, negated: false, words: &each.words }), each.since)
        });
        stored::Drama {
            threads: threads.collect(),
            pursuits: pursuits.map(|(actor, pursuit)| self.pursuit(actor, pursuit)).collect(),
            protagonist: (!world.other_protagonists.is_empty()).then(|| self.actor(drama.protagonist)),
            skips_to: drama.skips_to,
            appointments,
            served: drama
                .served
                .iter_from(before.served.len())
                .filter(|&&(page, _)| self.keeps(page))
                .map(|&(page, want)| (page as u32, self.want(want)))
                .collect(),
            moves: drama
                .moves
                .iter_from(before.moves.len())
                .filter(|&&(page, ..)| self.keeps(page))
                .map(|&(page, prop, to)| (page as u32, self.sighting(prop, to)))
                .collect(),
            sightings,
        }
    }

    pub(super) fn want(&self, want: Raw) -> stored::Name {
        self.initiatives[self.story.world.program.wants[want as usize].initiative].clone()
    }

    fn sighting(
        &self,
        prop: Raw,
        Sighting { location, owner, carried, visible, pages_then }: Sighting,
    ) -> stored::Sighting {
        let (prop, location, owner) = (self.name(&Type::Prop, prop), self.stage(location), self.actor(owner));
        stored::Sighting { prop, location, owner, carried, visible, pages_then }
    }

    fn pursuit(&mut self, actor: Raw, pursuit: &Pursuit) -> stored::Pursuit {
        stored::Pursuit {
            actor: self.actor(actor),
            want: self.want(pursuit.want),
            scheme: pursuit.scheme.iter().map(|step| self.scheme_step(step)).collect(),
            cost: self.value(&Type::BNumber, number(pursuit.cost)),
            begun: pursuit
                .begun
                .as_ref()
                .map(|begun| (self.scheme_step(&begun.step), begun.minute, self.page_if_any(begun.page))),
            latest: self.page_if_any(pursuit.latest),
            waiting_since: pursuit.waiting_since,
            in_doubt: pursuit.is_in_doubt,
            rest: pursuit.rest,
            failures: pursuit
                .failures
                .iter()
                .map(|&(deed, until)| (self.value(&Type::Sentence, deed), until))
                .collect(),
        }
    }

    fn scheme_step(&mut self, step: &Step) -> stored::SchemeStep {
        let (stage, deed) = (self.stage(step.stage), self.value(&Type::Sentence, step.deed));
        let [answers, replies] = [&step.answers, &step.replies]
            .map(|all| all.iter().map(|&each| self.value(&Type::Sentence, each)).collect());
        stored::SchemeStep { stage, deed, answers, replies }
    }
}
