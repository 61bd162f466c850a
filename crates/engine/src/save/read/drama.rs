//! Reads wants, routines and threads. A scheme that no longer fits the world is dropped, and she finds another.

use dramaturg_world::{Nature, Term, Type};

use super::Reader;
use crate::facts::{Begun, OpenThread, Pursuit, Sighting, Step};
use crate::limits;
use crate::raw::{FATE, NONE, NOWHERE, Raw, float, some};
use crate::save::stored;

impl Reader<'_> {
    pub(super) fn drama(&mut self) -> Option<()> {
        let saved = &self.saved.drama;
        if let Some(actor) = saved.protagonist.as_ref().and_then(|name| self.names.actors.find(name)) {
            self.report.require(actor != FATE, "Fate is its protagonist")?;
            self.state.facts.drama.protagonist = actor;
        }
        self.state.facts.drama.skips_to = self.in_reach(saved.skips_to)?;
        for (actor, name) in &saved.appointments {
            // Appointments are made anew each minute, so one that is gone is no loss.
            let mut routines = self.world.routines.iter();
            let routine = routines.position(|routine| routine.name.id == *name || routine.name.was_called(name));
            if let Some((actor, routine)) = self.names.actors.find(actor).zip(routine) {
                self.state.facts.drama.appointments.grow(actor as usize + 1, NONE);
                self.state.facts.drama.appointments[actor as usize] = routine as Raw;
            }
        }
        let is_in_order = saved.served.is_sorted_by(|a, b| a.0 < b.0) && saved.moves.is_sorted_by_key(|each| each.0);
        self.report
            .require(is_in_order && saved.threads.len() <= limits::OPEN_THREADS, "its wants or threads are amiss")?;
        for (page, want) in &saved.served {
            self.page(*page).zip(self.want(want)).into_iter().for_each(|each| self.state.facts.drama.served.push(each));
        }
        for (page, sighting) in &saved.moves {
            if let Some((page, (prop, sighting))) = self.page(*page).zip(self.sighting(sighting)) {
                self.state.facts.drama.moves.push((page, prop, sighting));
            }
        }
        for (actor, sighting) in &saved.sightings {
            if let Some((actor, (prop, sighting))) = self.names.actors.find(actor).zip(self.sighting(sighting)) {
                self.state.facts.drama.sightings.set(actor, prop, sighting.pack());
            }
        }
        saved.pursuits.iter().for_each(|pursuit| _ = self.pursuit(pursuit));
        for (deed, since) in &saved.threads {
            self.thread(deed, *since).or_else(|| self.report.lose("an open {} thread was dropped", &deed.verb));
        }
        Some(())
    }

    pub(super) fn want(&self, name: &str) -> Option<Raw> {
        let initiative = self.names.initiatives.find(name)? as usize;
        self.program.wants.binary_search_by_key(&initiative, |want| want.initiative).ok().map(|want| want as Raw)
    }

    fn sighting(&self, saved: &stored::Sighting) -> Option<(Raw, Sighting)> {
        let (location, owner) = (self.names.stages.find(&saved.location), self.names.actors.find(&saved.owner));
        let (location, owner) = (location.unwrap_or(NOWHERE), owner.unwrap_or(FATE));
        let (carried, pages_then) = (saved.carried && owner != FATE, self.pages_kept(saved.pages_then)?);
        Some((
            self.names.props.find(&saved.prop)?,
            Sighting { location, owner, carried, visible: saved.visible, pages_then },
        ))
    }

    fn pursuit(&mut self, saved: &stored::Pursuit) -> Option<()> {
        let (actor, want) = (self.names.actors.find(&saved.actor)?, self.want(&saved.want)?);
        let is_new = actor != FATE && self.state.facts.drama.pursuit(actor, want).is_none();
        self.report.require(is_new, "someone in it has a want twice")?;
        let scheme: Option<Vec<Step>> = saved.scheme.iter().map(|step| self.scheme_step(actor, step)).collect();
        let begun = saved.begun.as_ref().and_then(|(step, minute, page)| {
            let step = self.scheme_step(actor, step).filter(|step| step.deed != NONE)?;
            Some(Begun { step, minute: self.past(*minute)?, page: self.page_if_any(*page) })
        });
        let failure = |(deed, until): &(stored::Value, u32)| {
            self.value(&Type::Sentence, deed).and_then(some).zip(self.in_reach(*until))
        };
        let pursuit = Pursuit {
            failures: saved.failures.iter().filter_map(failure).collect(),
            want,
            scheme: scheme.unwrap_or_default(),
            cost: self.value(&Type::BNumber, &saved.cost).and_then(some).map_or(0.0, float),
            begun,
            latest: self.page_if_any(saved.latest),
            waiting_since: saved.waiting_since.and_then(|minute| self.past(minute)),
            is_in_doubt: saved.in_doubt,
            rest: saved.rest.and_then(|(since, until)| self.past(since).zip(self.in_reach(until))),
        };
        self.state.facts.drama.take_up(actor, pursuit);
        Some(())
    }

    fn scheme_step(&mut self, actor: Raw, saved: &stored::SchemeStep) -> Option<Step> {
        let [answers, replies] = [&saved.answers, &saved.replies]
            .map(|all| all.iter().map(|each| self.value(&Type::Sentence, each)).collect::<Option<Vec<Raw>>>());
        let (stage, deed) = (self.names.stages.find(&saved.stage)?, self.value(&Type::Sentence, &saved.deed)?);
        let (heap, replies) = (&self.state.facts.heap, replies?);
        let is_sound = heap.sentence(deed).is_none_or(|deed| deed.subject == actor && deed.is_complete())
            && replies.iter().all(|&reply| heap.sentence(reply).is_some_and(|reply| reply.subject != NONE));
        (is_sound && stage != NOWHERE).then_some(Step { stage, deed, answers: answers?, replies })
    }

    fn thread(&mut self, deed: &stored::Deed, since: u32) -> Option<()> {
        let deed = self.deed(deed, false).filter(|deed| !deed.has_gaps)?;
        let (verb, words) = (self.program.layout.verb(deed.verb), deed.sentence().words);
        let Nature::Thread(declared) = &verb.nature else { return None };
        let beats = &words[verb.spoken_sockets().len()..];
        let beat = beats.iter().position(|&event| event == NONE).filter(|&beat| beat > 0)?;
        let mut terms = declared.beats[..beat].iter().flat_map(|beat| beat.pattern.terms());
        let has_cast = terms.all(|term| !matches!(term, Term::Name(name) if words[*name as usize] == NONE));
        (has_cast && beats[beat..].iter().all(|&event| event == NONE)).then_some(())?;
        let thread = OpenThread { verb: deed.verb, words: words.into(), beat, since: self.past(since)? };
        let threads = &mut *self.state.facts.drama.threads;
        threads.made += 1;
        threads.open.insert(threads.made, thread);
        Some(())
    }
}
