//! The observer that counts. It runs for every option of every event, so it does little but add.

use std::collections::BTreeMap;

use dramaturg_engine::World;
use dramaturg_engine::tooling::{
    self, Motive, NONE, Note, Observer, Probe, Raw, Reasoning, Stay, TRUE, WantChange, Withdrawal,
};
use dramaturg_world::{Nature, Spot};

use super::pacing::Pacing;
use super::wants::Wants;
use crate::names::condition_of;

/// A reaction to an event older than either of these is pointed to by its minute, not the page.
const RECENT_MINUTES: u32 = 60;
const RECENT_PAGES: usize = 1000;

/// A moment of a story. The page and the actor may be `NONE`.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub(super) seed: u64,
    pub(super) minute: u32,
    pub(super) page: Raw,
    pub(super) actor: Raw,
}

/// How often something has happened, and when it first did.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) times: u64,
    pub(super) first: Mark,
}

impl Tally {
    #[inline(always)]
    pub(super) fn add(&mut self, times: u64, mark: impl FnOnce() -> Mark) {
        if self.times == 0 && times > 0 {
            self.first = mark();
        }
        self.times += times;
    }
}

/// Who is at work, on which event.
#[derive(Clone, Copy, Default)]
pub(super) struct Focus {
    pub(super) seed: u64,
    pub(super) event: Raw,
    pub(super) actor: Raw,
}

impl Focus {
    #[cold]
    #[inline(never)]
    pub(super) fn mark(self, probe: &Probe) -> Mark {
        let is_recent = (self.event as usize) < probe.page_count()
            && probe.page_count() - (self.event as usize) <= RECENT_PAGES
            && probe.event(self.event).is_some_and(|event| probe.now() - event.minute <= RECENT_MINUTES);
        Mark {
            seed: self.seed,
            minute: probe.now(),
            page: if is_recent { self.event } else { NONE },
            actor: self.actor,
        }
    }

    /// An actor's own affairs, apart from any event.
    pub(super) fn on(self, actor: Raw) -> Self {
        Self { event: NONE, actor, ..self }
    }
}

#[derive(Clone, Default)]
pub(super) struct VerbTally {
    pub(super) planned: Tally,
    pub(super) dropped: Tally,
    pub(super) prevented: Tally,
}

#[derive(Clone, Default)]
pub(super) struct SiteTally {
    pub(super) considered: Tally,
    pub(super) taken: Tally,
    pub(super) hijacked: u64,
}

#[derive(Clone, Default)]
pub(super) struct OptionTally {
    pub(super) considered: Tally,
    pub(super) taken: Tally,
    /// By its `when`, `none`, a lack of words, a cooldown, and anything else.
    pub(super) withdrawn: [u64; 5],
}

/// What `none` put a stop to.
#[derive(Clone, Copy)]
pub(super) enum Victim {
    Option(usize),
    Site(usize),
    Statement,
}

/// A page of the story being played.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) verb: Raw,
    pub(super) cause: Raw,
    pub(super) drew_a_role: bool,
    pub(super) drew_a_plan: bool,
}

pub(super) struct Census {
    pub(super) focus: Focus,
    pub(super) pages: Vec<Entry>,
    pub(super) verbs: Vec<VerbTally>,
    pub(super) sites: Vec<SiteTally>,
    pub(super) options: Vec<OptionTally>,
    /// With the first victim at each spot.
    pub(super) nones: BTreeMap<Spot, (Victim, Tally)>,
    pub(super) pacing: Pacing,
    pub(super) wants: Wants,
    /// Of each site's `when`.
    conditions: Vec<Spot>,
}

impl Census {
    /// `wanderer` is the actor who picks at random, or `NONE`.
    pub(super) fn new(world: &World, wanderer: Raw) -> Self {
        let (storyworld, sites) = (tooling::storyworld(world), tooling::sites(world));
        let condition = |&site| condition_of(storyworld, site).map(|when| when.spot).unwrap_or_default();
        Self {
            focus: Focus::default(),
            pages: Vec::new(),
            verbs: vec![VerbTally::default(); storyworld.verbs.len()],
            sites: vec![SiteTally::default(); sites.len()],
            options: vec![OptionTally::default(); tooling::options(world).len()],
            nones: BTreeMap::new(),
            pacing: Pacing::new(storyworld, wanderer),
            wants: Wants::new(world),
            conditions: sites.iter().map(condition).collect(),
        }
    }

    pub(super) fn begin(&mut self, seed: u64) {
        self.focus = Focus { seed, event: NONE, actor: NONE };
        self.pages.clear();
        self.pacing.begin();
        self.wants.begin();
    }

    #[inline(never)]
    fn met_none(&mut self, spot: Spot, victim: Victim, probe: &Probe) {
        let (_, tally) = self.nones.entry(spot).or_insert((victim, Tally::default()));
        tally.add(1, || self.focus.mark(probe));
    }

    #[inline(always)]
    fn happened(&mut self, page: Raw, probe: &Probe) {
        let Some((verb, cause)) = probe.verb_and_cause(page) else { return };
        (self.focus.event, self.focus.actor) = (page, NONE);
        self.pages.push(Entry { verb, cause, drew_a_role: false, drew_a_plan: false });
        self.pacing.happened(page, verb, probe);
        // A plan from `have` or from the rules is not seen until it happens.
        if let Some(cause) = self.pages.get_mut(cause as usize) {
            cause.drew_a_plan = true;
        }
    }

    #[inline(always)]
    fn tested(&mut self, site: usize, verdict: Raw, probe: &Probe) {
        let tally = &mut self.sites[site];
        tally.considered.add(1, || self.focus.mark(probe));
        if verdict == TRUE {
            tally.taken.add(1, || self.focus.mark(probe));
            if let Some(page) = self.pages.get_mut(self.focus.event as usize) {
                page.drew_a_role = true;
            }
        } else if verdict == NONE {
            self.met_none(self.conditions[site], Victim::Site(site), probe);
        }
    }

    #[inline(always)]
    fn withdrawn(&mut self, option: usize, reason: Withdrawal, probe: &Probe) {
        self.options[option].withdrawn[match reason {
            Withdrawal::Condition => 0,
            Withdrawal::None(_) => 1,
            Withdrawal::NoWord(_) => 2,
            Withdrawal::Cooldown => 3,
            Withdrawal::OutOfTheStory(_) | Withdrawal::NotPerformable => 4,
        }] += 1;
        if let Withdrawal::None(spot) = reason {
            self.met_none(spot, Victim::Option(option), probe);
        }
    }

    /// On an open turn the focus is on the last offer, which need not be the one that is taken.
    #[inline(always)]
    fn decided(&mut self, option: usize, verb: Raw, cause: Raw, probe: &Probe) {
        let mark = || Focus { event: cause, ..self.focus }.mark(probe);
        self.options[option].taken.add(1, mark);
        if let Some(tally) = self.verbs.get_mut(verb as usize) {
            tally.planned.add(1, mark);
        }
        if let Some(page) = self.pages.get_mut(cause as usize) {
            page.drew_a_plan = true;
        }
    }

    #[inline(never)]
    fn want_changes(&mut self, actor: Raw, want: Raw, change: WantChange, probe: &Probe) {
        let focus = self.focus.on(actor);
        self.wants.change(want, change, focus, probe);
        let site = &mut self.sites[self.wants.sites[want as usize]];
        for tally in [&mut site.considered, &mut site.taken] {
            tally.add((change == WantChange::Arises).into(), || focus.mark(probe));
        }
    }

    #[inline(never)]
    fn pursues(&mut self, actor: Raw, want: Raw, plan: u32, probe: &Probe) {
        self.focus = self.focus.on(actor);
        let Some(plan) = probe.plans(actor).find(|each| each.serial == plan) else { return };
        let is_travel = matches!(probe.world().verbs[plan.verb as usize].nature, Nature::System(_));
        if let Some(option) = self.wants.step(actor, want, plan.verb).filter(|_| !is_travel) {
            self.options[option].considered.add(1, || self.focus.mark(probe));
            self.decided(option, plan.verb, NONE, probe);
        }
    }
}

impl Observer for Census {
    fn reasoned(&mut self, reasoning: &Reasoning, probe: &mut Probe) {
        self.wants.reasoned(reasoning, self.focus.on(reasoning.actor), probe);
    }

    #[inline(always)]
    fn note(&mut self, note: Note, probe: &mut Probe) {
        match note {
            Note::Happened { page, .. } => self.happened(page, probe),
            Note::Reacts { event, actor } | Note::Resumes { event, actor, .. } => {
                (self.focus.event, self.focus.actor) = (event, actor);
            }
            Note::Idles { actor } => self.focus = self.focus.on(actor),
            Note::Attempts { .. } => self.focus = self.focus.on(NONE),
            Note::Tested { site, verdict, .. } => self.tested(site, verdict, probe),
            Note::Hijacked { site, .. } => self.sites[site].hijacked += 1,
            Note::Considers { option } => self.options[option].considered.add(1, || self.focus.mark(probe)),
            Note::Withdrawn { option, reason } => self.withdrawn(option, reason, probe),
            Note::Decided { actor, option: Some(option), verb, cause, .. } => {
                self.decided(option, verb, cause, probe);
                self.wants.picked(actor, option, verb);
            }
            Note::Wants { actor, want, change } => self.want_changes(actor, want, change, probe),
            Note::Pursues { actor, want, plan } => self.pursues(actor, want, plan, probe),
            Note::StepFails { actor, want, deed, .. } => self.wants.step_fails(want, deed, self.focus.on(actor), probe),
            Note::Travels { actor, motive: Motive::Boredom, .. } => self.pacing.strolls(actor),
            Note::Dropped { reason: Stay::Replaced, .. } => {}
            Note::Dropped { actor, verb, .. } => {
                self.verbs[verb as usize].dropped.add(1, || self.focus.on(actor).mark(probe));
            }
            Note::Prevented { verb, .. } => self.verbs[verb as usize].prevented.add(1, || self.focus.mark(probe)),
            Note::MetNone { spot } => self.met_none(spot, Victim::Statement, probe),
            _ => {}
        }
    }
}
