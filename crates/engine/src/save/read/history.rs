//! Reads the history book, and who has heard of what.

use dramaturg_world::Type;

use super::Reader;
use crate::facts::{Hearing, Numbering, Plan, Sentence, UNTOLD, Witnesses};
use crate::raw::{FATE, NONE, NOWHERE, Raw, float, some};
use crate::save::stored::{self, Deed, PageNumber};

impl Reader<'_> {
    /// A page is dropped if its subject or its verb is gone, and the later ones move up.
    pub(super) fn number_pages(&mut self) {
        let mut kept = 0;
        for (page, stored::Page { deed: Deed { subject, verb, .. }, .. }) in (0..).zip(&self.saved.pages) {
            self.kept_before.push(kept);
            if self.is_forgotten(page) {
                continue;
            }
            match (self.actor_if_any(subject.as_ref()), self.names.verbs.find(verb)) {
                (NONE, _) | (_, None) => drop(self.report.lose::<()>("a {} event was dropped from history", verb)),
                _ => kept += 1,
            }
        }
        self.kept_before.push(kept);
    }

    fn is_forgotten(&self, page: PageNumber) -> bool {
        self.remembered.is_some_and(|pages| !pages.contains(page.into()))
    }

    pub(super) fn numbering(&mut self) -> Option<()> {
        let (kept, forgotten) = (&self.saved.numbering.0, self.saved.numbering.1);
        let is_sound = kept.is_sorted_by(|a, b| a < b)
            && kept.len() <= self.saved.pages.len()
            && forgotten <= u32::MAX / 2
            && kept.last().is_none_or(|&last| last < kept.len() as u32 + forgotten);
        self.report.require(is_sound, "its pages are numbered out of order")?;
        let left: Vec<u32> =
            (0..).zip(kept).filter(|&(page, _)| self.page(page).is_some()).map(|(_, &number)| number).collect();
        let forgotten = forgotten + (kept.len() - left.len()) as u32;
        *self.state.facts.history.numbering = Numbering { kept: left, forgotten };
        Some(())
    }

    /// How many are kept of the first `count` stored pages.
    pub(super) fn pages_kept(&self, count: u32) -> Option<u32> {
        let kept = self.kept_before.get(count as usize).copied();
        kept.or_else(|| self.report.damage("it refers to a page that it does not hold"))
    }

    pub(super) fn page(&self, page: PageNumber) -> Option<Raw> {
        let (now, next) = (self.pages_kept(page)?, self.pages_kept(page + 1)?);
        (next > now).then_some(now.into())
    }

    /// `none` for no page, and for one that was dropped.
    pub(super) fn page_if_any(&self, page: Option<PageNumber>) -> Raw {
        page.and_then(|page| self.page(page)).unwrap_or(NONE)
    }

    pub(super) fn pages(&mut self) -> Option<()> {
        let audiences: Vec<Witnesses> = self.saved.audiences.iter().map(|names| self.audience(names)).collect();
        let mut last_minute = 0;
        for (number, stored::Page { minute, deed, stage, cause, audience, hijacked }) in (0..).zip(&self.saved.pages) {
            if self.is_forgotten(number) {
                continue;
            }
            self.report.require(*minute >= last_minute, "its pages are out of order")?;
            (last_minute, self.horizon) = (self.past(*minute)?, 0);
            let words = self.deed(deed, false);
            let is_in_order = self.horizon <= number && cause.is_none_or(|cause| cause < number);
            self.report.require(is_in_order, "a page in it follows from a later one")?;
            let witnesses =
                audiences.get(*audience as usize).or_else(|| self.report.damage("a page in it has no audience"))?;
            let Some(words) = words else { continue };
            if words.has_gaps {
                self.report.lose::<()>("a {} event has lost a word", &deed.verb);
            }
            let (stage, cause) = (self.names.stages.find(stage).unwrap_or(NOWHERE), self.page_if_any(*cause));
            let Sentence { subject, verb, words, .. } = words.sentence();
            let page = self.state.record(&Plan::new(subject, verb, words, *minute, cause), stage);
            let event = &mut self.state.facts.history.pages[page as usize];
            (event.minute, event.witnesses, event.hijacked) = (*minute, *witnesses, *hijacked);
        }
        // The classic rules add witnesses to the newest page in place, so it cannot share them.
        let history = &mut self.state.facts.history;
        let newest = history.pages.len().checked_sub(1)?;
        let witnesses = Vec::from_iter(history.actors_in(history.pages[newest].witnesses));
        history.pages[newest].witnesses = history.witnesses_of(&witnesses, Witnesses::default());
        Some(())
    }

    fn audience(&mut self, names: &[stored::Name]) -> Witnesses {
        let mut actors = self.distinct_actors(names);
        self.report.require(!actors.contains(&FATE), "Fate is a witness in it");
        actors.sort_unstable();
        self.state.facts.history.witnesses_of(&actors, Witnesses::default())
    }

    /// Those who still exist.
    pub(super) fn distinct_actors(&self, names: &[stored::Name]) -> Vec<Raw> {
        let actors: Vec<Raw> = names.iter().filter_map(|name| self.names.actors.find(name)).collect();
        let is_distinct = crate::collections::Set::from_iter(actors.iter().copied()).len() == actors.len();
        self.report.require(is_distinct, "an actor in it is in one list twice");
        actors
    }

    /// A page, or a lie that has been told.
    pub(super) fn known_event(&mut self, event: &str) -> Option<Raw> {
        let event = self.value(&Type::Event, event)?;
        let is_out = self.state.facts.history.event(event).is_some_and(|record| record.minute != UNTOLD);
        self.report.require(is_out, "someone in it knows of what was never told").map(|()| event)
    }

    pub(super) fn hearings(&mut self) {
        let mut latest = vec![0; self.state.facts.cast.actors.len()];
        for hearing in &self.saved.hearings {
            self.hearing(hearing, &mut latest);
        }
    }

    /// `latest` holds, for each actor, how many pages there were when he last learned anything.
    fn hearing(&mut self, saved: &stored::Hearing, latest: &mut [u32]) -> Option<()> {
        let stored::Hearing { actor, event, source, belief, pages_then } = saved;
        self.horizon = 0;
        let (actor, event) = (self.names.actors.find(actor)?, self.known_event(event)?);
        let belief = self.value(&Type::BNumber, belief).and_then(some);
        let belief = float(belief.or_else(|| self.report.damage("a belief in it is not a bnumber"))?);
        let is_possible = match *pages_then {
            None => {
                source.is_none() && self.state.facts.history.witnessed(actor, self.state.facts.history.event(event)?)
            }
            Some(count) => count >= self.horizon && count >= std::mem::replace(&mut latest[actor as usize], count),
        };
        self.report.require(is_possible && actor != FATE, "someone in it has learned what he could not")?;
        let pages_then = pages_then.map_or(Some(None), |count| self.pages_kept(count).map(Some))?;
        // Two lies become one if the socket that told them apart is gone.
        if self.state.facts.knowledge.hearings.get(&(actor, event)).is_none() {
            let source = self.actor_if_any(source.as_ref());
            self.state.facts.add_hearing(actor, event, Hearing { source, belief, pages_then });
        }
        Some(())
    }
}
