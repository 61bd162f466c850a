//! Records one deliberation: the roles tested, what they changed, and their options.

use dramaturg_engine::tooling::{self, FATE, NONE, Note, Probe, Raw, Site, Snapshot, TRUE};
use dramaturg_world::{Nature, Reactors, SystemVerb};

use super::events::{name, sentence, tale};
use super::idleness::idleness;
use super::watch::Cursor;
use super::weighing::Weighing;
use super::{Deliberation, Method, Occasion, RoleOutcome, RoleTrial, changes};
use crate::Inspector;
use crate::inputs::{self, Scope};
use crate::names::{condition_of, site_name, statements_of, want_at};
use crate::report::RoleKind;

struct Trial<'a> {
    site: Site,
    role: RoleTrial,
    options: Vec<Weighing<'a>>,
}

pub(super) struct Thinking<'a> {
    inspector: &'a Inspector,
    actor: Raw,
    event: Raw,
    deliberation: Deliberation,
    trials: Vec<Trial<'a>>,
    /// The position of the one whose options are coming up.
    current: usize,
    /// The state before the statements of the role just taken.
    before: Option<Snapshot>,
    is_closing: bool,
    /// The serial numbers of the plans that it made.
    pub(super) plans: Vec<u32>,
}

impl<'a> Thinking<'a> {
    /// `note` is the one that it starts with, which should then be passed in as the rest are.
    pub(super) fn new(inspector: &'a Inspector, cursor: Cursor, note: Note, probe: &Probe) -> Self {
        let Cursor { deliberations: id, actor, event, .. } = cursor;
        let occasion = match note {
            Note::Reacts { .. } if probe.teller().is_some() => Occasion::Hearsay,
            Note::Reacts { .. } => Occasion::Reaction,
            Note::Resumes { .. } => Occasion::Reply,
            _ if probe.world().open_turns && actor == probe.protagonist() => Occasion::OpenTurn,
            _ => Occasion::Initiative,
        };
        let deliberation = Deliberation {
            id,
            actor: name(probe, actor),
            minute: probe.now(),
            occasion,
            method: Method::Inclination,
            page: probe.page_number(event),
            prompt: sentence(probe, event),
            tale: (occasion == Occasion::Hearsay).then(|| tale(probe, event, actor)).flatten(),
            roles: Vec::new(),
            nones: Vec::new(),
            plans: Vec::new(),
            pursued: None,
            idleness: None,
        };
        let newest = probe.event((probe.page_count() as Raw).wrapping_sub(1));
        let is_closing = newest
            .is_some_and(|event| probe.world().verbs[event.verb as usize].nature == Nature::System(SystemVerb::TheEnd));
        Self {
            inspector,
            actor,
            event,
            deliberation,
            trials: Vec::new(),
            current: 0,
            before: None,
            is_closing,
            plans: Vec::new(),
        }
    }

    pub(super) fn note(&mut self, note: Note, probe: &mut Probe) {
        match note {
            Note::Tested { site, verdict, .. } => {
                self.tested(tooling::sites(&self.inspector.world)[site], verdict, probe)
            }
            Note::Resumes { site, event, .. } => self.resume(tooling::sites(&self.inspector.world)[site], event, probe),
            Note::MetNone { spot } => {
                let line = self.inspector.line(spot);
                if !self.deliberation.nones.contains(&line) {
                    self.deliberation.nones.push(line);
                }
            }
            Note::Decided { actor, option: Some(option), plan, cause, .. } if actor == self.actor => {
                self.decided(option, plan, cause)
            }
            Note::Pursues { actor, want, plan } if actor == self.actor && self.is_idle_now(probe) => {
                self.deliberation.pursued = Some(want_at(probe.world(), want).1.name.id.clone());
                self.plans.push(plan);
            }
            _ => {}
        }
        let Some(trial) = self.trials.get_mut(self.current) else { return };
        match note {
            Note::Ran if let Some(mut before) = self.before.take() => {
                trial.role.changes = changes::by_script(&mut before, probe);
            }
            Note::Hijacked { .. } => trial.role.outcome = RoleOutcome::Hijacked,
            Note::Considers { option } => trial.options.push(Weighing::new(self.inspector, option)),
            Note::Offered { .. } => self.deliberation.method = Method::Menu,
            Note::Scored { option, .. }
            | Note::Tried { option, .. }
            | Note::Term { option, .. }
            | Note::Weighed { option, .. }
            | Note::Withdrawn { option, .. } => {
                trial
                    .options
                    .iter_mut()
                    .rfind(|each| each.trial.option == option)
                    .into_iter()
                    .for_each(|each| each.note(note, probe));
            }
            _ => {}
        }
    }

    fn is_idle_now(&self, probe: &Probe) -> bool {
        self.event == NONE && self.deliberation.minute == probe.now()
    }

    fn add_trial(&mut self, site: Site, outcome: RoleOutcome) -> &mut RoleTrial {
        let world = self.inspector.storyworld();
        let (name, spot) = site_name(world, site);
        let role = RoleTrial {
            name: name.to_owned(),
            kind: RoleKind::of(world, site),
            line: self.inspector.line(spot),
            outcome,
            page: None,
            inputs: Vec::new(),
            none: None,
            changes: Vec::new(),
            options: Vec::new(),
        };
        self.current = self.trials.len();
        self.trials.push(Trial { site, role, options: Vec::new() });
        &mut self.trials[self.current].role
    }

    fn tested(&mut self, site: Site, verdict: Raw, probe: &mut Probe) {
        let test = condition_of(self.inspector.storyworld(), site).map(|when| &when.test);
        let role = self.add_trial(site, if verdict == TRUE { RoleOutcome::Taken } else { RoleOutcome::PassedOver });
        role.inputs = inputs::inputs_of(probe, test, Scope::default());
        if verdict == NONE {
            let blame = test.and_then(|test| inputs::source_of_none(probe, test, Scope::default()));
            role.none = Some(blame.unwrap_or_else(|| "part of its condition had no value".to_owned()));
        } else if verdict == TRUE && matches!(site, Site::Role { .. }) {
            self.before = (!statements_of(probe.world(), site).is_empty()).then(|| probe.snapshot());
        }
    }

    /// The options of a role or initiative come up for a player. If it was tested just now, they join it.
    fn resume(&mut self, site: Site, event: Raw, probe: &Probe) {
        match self.trials.iter().position(|trial| trial.site == site).filter(|_| event == self.event) {
            Some(at) => self.current = at,
            None => {
                self.add_trial(site, RoleOutcome::Taken).page = probe.page_number(event).filter(|_| event != self.event)
            }
        }
    }

    /// On an open turn one option can come up for several events.
    fn decided(&mut self, option: usize, plan: Option<u32>, cause: Raw) {
        let rank = |page: Option<u32>, each: &Weighing| {
            (page.map(Raw::from) == Some(cause), each.trial.inclination.unwrap_or(0.0))
        };
        let all = self
            .trials
            .iter_mut()
            .flat_map(|trial| trial.options.iter_mut().map(|each| (rank(trial.role.page, each), each)));
        let fitting = all.filter(|(_, each)| each.trial.option == option && each.trial.withdrawn.is_none());
        if let Some((_, each)) = fitting.reduce(|best, next| if next.0 > best.0 { next } else { best }) {
            each.trial.taken = true;
        }
        self.plans.extend(plan);
    }

    /// Names the option that a player has just taken, whose words were not known on the menu.
    pub(super) fn name_choice(&mut self, option: usize, sentence: &str) {
        let all = self.trials.iter_mut().flat_map(|trial| &mut trial.options);
        all.filter(|each| each.trial.taken && each.trial.option == option)
            .for_each(|each| each.trial.sentence = sentence.to_owned());
    }

    pub(super) fn finish(mut self) -> Deliberation {
        let world = self.inspector.storyworld();
        let is_reaction = matches!(self.deliberation.occasion, Occasion::Reaction | Occasion::Hearsay);
        for trial in self.trials.iter_mut().filter(|trial| is_reaction && trial.role.outcome == RoleOutcome::Taken) {
            if trial.options.is_empty() && !trial.site.options(world).is_empty() {
                trial.role.outcome = if self.is_closing { RoleOutcome::TooLate } else { RoleOutcome::Deferred };
            }
        }
        if let Some(Site::Role { verb, index }) =
            self.trials.last().map(|trial| trial.site).filter(|_| is_reaction && self.actor != FATE)
        {
            let is_hearsay = self.deliberation.occasion == Occasion::Hearsay;
            let later = world.verbs[verb.index()].roles.iter().enumerate().skip(index + 1);
            for (index, _) in later.filter(|(_, role)| role.open_to != Reactors::Fate && role.hearsay == is_hearsay) {
                self.add_trial(Site::Role { verb, index }, RoleOutcome::NotReached);
            }
        }
        let role = |trial: Trial| RoleTrial {
            options: trial.options.into_iter().map(|each| each.trial).collect(),
            ..trial.role
        };
        let deliberation = Deliberation { roles: self.trials.into_iter().map(role).collect(), ..self.deliberation };
        Deliberation { idleness: idleness(&deliberation).map(str::to_owned), ..deliberation }
    }
}
