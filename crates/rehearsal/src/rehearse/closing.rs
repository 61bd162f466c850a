//! What is counted once for each story, when it is over.

use std::collections::BTreeMap;

use dramaturg_engine::World;
use dramaturg_engine::tooling::{self, FATE, Gauges, NONE, Probe, Raw, SocietyTotals};
use dramaturg_world::{Nature, Rules};

use super::census::{Census, Focus, Mark, Tally};
use super::loops::{Cycle, Loops};
use super::pacing::Round;
use super::ruts::rut_in;
use super::spreads::{Drift, Drifts};
use crate::playing::Close;
use crate::report::{Lengths, keep_first};

/// A plan that has been due for so many minutes, or for the world's `idle_limit`, is stuck.
const STUCK_AFTER: u32 = 60;

#[derive(Clone, Default)]
pub(super) struct VerbOutcome {
    pub(super) performed: Tally,
    pub(super) stories: u64,
    pub(super) ignored: Tally,
    pub(super) unanswered: Tally,
    pub(super) stuck: Tally,
    pub(super) stalled_after: Tally,
    pub(super) ruts: Tally,
    /// The last story that it was counted in, from 1.
    last_run: u64,
}

#[derive(Default)]
pub(super) struct Closings {
    pub(super) runs: u64,
    pub(super) events: u64,
    pub(super) endings: BTreeMap<String, Tally>,
    pub(super) event_counts: Lengths,
    pub(super) minutes: Lengths,
    pub(super) verbs: Vec<VerbOutcome>,
    /// Stories that stalled before any actor did anything.
    pub(super) stillborn: Tally,
    /// By cause.
    pub(super) runaways: BTreeMap<String, Tally>,
    /// Stories, and the events in the loop.
    pub(super) loops: BTreeMap<Cycle, (Tally, u64)>,
    /// By the stages of the round.
    pub(super) pacing: BTreeMap<String, Tally>,
    /// In the order of the fields of [`Society`](crate::report::Society).
    pub(super) society: [Tally; 7],
    /// One for each of the gauges.
    pub(super) drifts: Vec<Drift>,
    gauges: Gauges,
    loop_finder: Loops,
}

impl Closings {
    pub(super) fn new(world: &World) -> Self {
        let verbs = vec![VerbOutcome::default(); tooling::storyworld(world).verbs.len()];
        let gauges = Gauges::of(world);
        Self { verbs, drifts: Drift::all_of(world, &gauges), gauges, ..Self::default() }
    }

    pub(super) fn add(&mut self, close: &Close, census: &Census, probe: &Probe) {
        let seed = census.focus.seed;
        let end = Mark { seed, minute: probe.now(), page: NONE, actor: NONE };
        self.runs += 1;
        self.events += probe.page_count() as u64;
        self.event_counts.add(probe.page_count() as u64, seed);
        self.minutes.add(probe.now().into(), seed);
        count_under(&mut self.endings, close.reason(), end);
        self.add_pages(census, probe);
        self.add_stuck_plans(census.focus, probe);
        probe.count_changes(&self.gauges, &mut Drifts { all: &mut self.drifts, end });

        self.add_loops(close, census, probe);
        self.add_pacing(census, probe);
        let stalled = if probe.world().rules == Rules::Classic { "inactivity" } else { "stalled" };
        match close {
            Close::Ended(reason) if reason == stalled => self.add_stall(end, probe),
            Close::Runaway(runaway) => {
                // What comes before the cause holds the minute, which would set every story apart.
                let cause = runaway.message.split_once(" because ").map_or(&*runaway.message, |(_, cause)| cause);
                count_under(&mut self.runaways, cause, end);
            }
            _ => {}
        }
        if let Some(all) = probe.society() {
            self.add_society(&all, end);
        }
    }

    fn add_society(&mut self, all: &SocietyTotals, end: Mark) {
        let (tales, promises) = (
            [all.hearsay, all.lies, all.lies_believed, all.truths_doubted],
            [all.promises_made, all.promises_open, all.breaches_untold],
        );
        for (tally, times) in self.society.iter_mut().zip(tales.into_iter().chain(promises)) {
            tally.add(times, || end);
        }
    }

    fn add_pages(&mut self, census: &Census, probe: &Probe) {
        for (page, entry) in (0..).zip(&census.pages) {
            let (verb, mark) = (&mut self.verbs[entry.verb as usize], || page_mark(census.focus.seed, page, probe));
            verb.performed.add(1, mark);
            verb.stories += u64::from(std::mem::replace(&mut verb.last_run, self.runs) != self.runs);
            if !entry.drew_a_plan {
                verb.unanswered.add(1, mark);
                verb.ignored.add((!entry.drew_a_role).into(), mark);
            }
        }
    }

    fn add_loops(&mut self, close: &Close, census: &Census, probe: &Probe) {
        let (seed, mut in_loops) = (census.focus.seed, 0);
        for found in self.loop_finder.in_story(census.pages.iter().map(|page| (page.verb, page.cause))) {
            let (stories, events) = self.loops.entry(found.cycle).or_default();
            stories.add(1, || page_mark(seed, found.page, probe));
            *events += found.events;
            in_loops += found.events;
            keep_first(&mut self.loops);
        }
        let was_cut_off = match close {
            Close::Ended(reason) => probe.world().rules == Rules::Classic && reason == "event limit",
            _ => true,
        };
        // A rut that is mostly loops has been reported, and more exactly.
        if was_cut_off
            && let Some(rut) = rut_in(&census.pages, self.verbs.len())
            && in_loops < rut.events / 2
        {
            self.verbs[rut.verb as usize].ruts.add(1, || page_mark(seed, rut.page, probe));
        }
    }

    fn add_pacing(&mut self, census: &Census, probe: &Probe) {
        for Round { stages, page } in census.pacing.rounds(&mut self.loop_finder) {
            let names = stages.iter().chain(stages.first()).map(|&stage| &*probe.world().stages[stage].name.id);
            let actor = probe.event(page).map_or(NONE, |event| event.subject);
            let mark = Mark { actor, ..page_mark(census.focus.seed, page, probe) };
            count_under(&mut self.pacing, &names.collect::<Vec<_>>().join(" → "), mark);
        }
    }

    fn add_stuck_plans(&mut self, focus: Focus, probe: &Probe) {
        let Some(long_ago) = probe.now().checked_sub(STUCK_AFTER.min(probe.world().idle_limit)) else { return };
        for actor in probe.actors() {
            for plan in probe.plans(actor).filter(|plan| plan.due <= long_ago) {
                self.verbs[plan.verb as usize].stuck.add(1, || focus.on(actor).mark(probe));
            }
        }
    }

    /// A stall is put down to the last thing that an actor did, and shown where its consequences ran out.
    fn add_stall(&mut self, end: Mark, probe: &Probe) {
        let deed = |page| {
            let event = probe.event(page).filter(|event| event.subject != FATE)?;
            matches!(probe.world().verbs[event.verb as usize].nature, Nature::Ordinary | Nature::Reply)
                .then_some((page, event.verb))
        };
        match (0..probe.page_count() as Raw).rev().find_map(deed) {
            Some((page, verb)) => {
                let mark = || page_mark(end.seed, last_consequence(page, probe), probe);
                self.verbs[verb as usize].stalled_after.add(1, mark);
            }
            None => self.stillborn.add(1, || page_mark(end.seed, 0, probe)),
        }
    }
}

/// The end of the first chain of causes that starts from a page.
#[cold]
fn last_consequence(first: Raw, probe: &Probe) -> Raw {
    let follows = |last, page| if probe.event(page).is_some_and(|event| event.cause == last) { page } else { last };
    (first + 1..probe.page_count() as Raw).fold(first, follows)
}

#[cold]
fn page_mark(seed: u64, page: Raw, probe: &Probe) -> Mark {
    Mark { seed, minute: probe.event(page).map_or(0, |event| event.minute), page, actor: NONE }
}

pub(super) fn count_under(tallies: &mut BTreeMap<String, Tally>, key: &str, mark: Mark) {
    match tallies.get_mut(key) {
        Some(tally) => tally.times += 1,
        None => {
            tallies.insert(key.to_owned(), Tally { times: 1, first: mark });
            keep_first(tallies);
        }
    }
}
