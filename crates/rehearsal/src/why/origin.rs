//! How an event came about, whether or not anyone decided on it.

use std::collections::{BTreeMap, HashMap};

use dramaturg_engine::tooling::{FATE, Motive, NO_PLAN, NONE, Note, Probe, Raw, TRUE};
use dramaturg_world::{
    ActorId, Constant, Effect, Expr, Given, Lens, Nature, Op, Place, Property, Quality, Rules, Spot, Statement,
    SystemVerb, TraitId, Type, Verb,
};

use super::circumstances::routine_title;
use super::events::{name, sentence};
use super::recording::{Checkpoint, Maker, Recording};
use super::trace::Trace;
use super::watch::Cursor;
use super::{Deliberation, Origin, OriginKind, PlanHistory, Topic};
use crate::inputs::{Scope, inputs_of, shown};
use crate::prose::{counted, listed};
use crate::{Input, Inspector, statements};

/// Watches, up to the page in question, for what that sort of event needs explained.
pub(super) struct Inquiry<'a> {
    inspector: &'a Inspector,
    trace: &'a Trace<'a>,
    system_verb: Option<SystemVerb>,
    /// The serial number of the page's plan, or of the plan that it prevents.
    pub(super) plan: u32,
    /// For an alarm, where its owner's were set, and how many he has.
    alarms: (Vec<Cursor>, usize),
    /// By whom to and terms: where each promise was made, and its deadline.
    promises: HashMap<(Raw, String), (Cursor, Option<u32>)>,
    promises_seen: u64,
    /// The line behind the last `prevent` or journey, and what it read.
    evidence: (Option<Spot>, Vec<Input>),
    /// The position of the routine that a journey is for.
    routine: Option<usize>,
    origin: Option<Origin>,
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(inspector: &'a Inspector, trace: &'a Trace) -> Self {
        let nature = trace.deed.as_ref().map(|&(verb, _)| &inspector.storyworld().verbs[verb as usize].nature);
        let system_verb = if let Some(&Nature::System(verb)) = nature { Some(verb) } else { None };
        let plan = match trace.topic {
            Topic::Page(page) if system_verb == Some(SystemVerb::Prevent) => trace.index.prevented_by(page),
            Topic::Page(page) => trace.index.plan_of(page),
            Topic::Minute(_) => None,
        };
        let plan = plan.unwrap_or(NO_PLAN);
        let (alarms, promises, evidence) = Default::default();
        Self {
            inspector,
            trace,
            system_verb,
            plan,
            alarms,
            promises,
            promises_seen: 0,
            evidence,
            routine: None,
            origin: None,
        }
    }

    /// The number of the deliberation that made the plan.
    pub(super) fn deliberation(&self) -> Option<u64> {
        if let Maker::Decision { deliberation, .. } = self.trace.index.maker_of(self.plan)? {
            Some(deliberation)
        } else {
            None
        }
    }

    /// For an event that comes of an alarm or a promise, which may date from any time: a checkpoint from before that.
    pub(super) fn first_checkpoint<'r>(&self, recording: &'r Recording) -> Option<&'r Checkpoint> {
        use SystemVerb::*;
        let ((_, words), (minute, _)) = self.trace.deed.as_ref().zip(self.trace.reached)?;
        // It may have gone off, or been settled, in the minute before Fate's event.
        let minute = minute.saturating_sub(1);
        match self.system_verb? {
            TimeAlarm | MeetingAlarm | PropAlarm | StageAlarm => {
                Some(recording.last_before(minute, |probe| probe.alarms().all(|(owner, _)| owner != words[0])))
            }
            PromiseKept | PromiseBroken => Some(recording.last_before(minute, |probe| {
                probe.promises().all(|promise| (promise.who, promise.to) != (words[0], words[1]))
            })),
            _ => None,
        }
    }

    /// `cursor` is where the story was before this note.
    pub(super) fn note(&mut self, note: Note, cursor: Cursor, probe: &mut Probe) {
        use SystemVerb::*;
        match (self.system_verb, note) {
            (Some(TimeAlarm | MeetingAlarm | PropAlarm | StageAlarm), _) => {
                let set = self
                    .trace
                    .deed
                    .as_ref()
                    .map_or(0, |(_, words)| probe.alarms().filter(|&(owner, _)| owner == words[0]).count());
                if set > std::mem::replace(&mut self.alarms.1, set) {
                    self.alarms.0.push(cursor);
                }
            }
            (Some(PromiseKept | PromiseBroken), _) if probe.promises_made() > self.promises_seen => {
                for promise in probe.promises().filter(|promise| promise.order >= self.promises_seen) {
                    self.promises
                        .insert((promise.to, probe.plain(&Type::Sentence, promise.terms)), (cursor, promise.deadline));
                }
                self.promises_seen = probe.promises_made();
            }
            (Some(Prevent), Note::Objects { plan, .. }) if plan == self.plan => self.evidence = self.objection(probe),
            (_, Note::Travels { actor, plan, motive }) if plan == self.plan && self.system_verb != Some(Prevent) => {
                let place = match motive {
                    Motive::Spying => Place::Property(Property::SpyingOn),
                    Motive::Target => Place::Property(Property::TargetStage),
                    Motive::Boredom => Place::Quality(Lens::Truth, Quality::Trait(TraitId::COOL_VOLATILE)),
                    Motive::Routine => return self.routine = probe.routine(actor),
                    Motive::Seeking | Motive::Journey => return,
                };
                let read = Expr::Apply(Op::Read(place), vec![Expr::Constant(Constant::Actor(ActorId(actor as u32)))]);
                self.evidence = (None, inputs_of(probe, [&read], Scope::default()));
            }
            _ => {}
        }
    }

    /// The first `before` block that holds for the blocker and can prevent.
    fn objection(&self, probe: &mut Probe) -> (Option<Spot>, Vec<Input>) {
        let world = self.inspector.storyworld();
        let attempt = self.trace.deed.as_ref().and_then(|(_, words)| world.verbs.get(words[1] as usize));
        for block in attempt.into_iter().flat_map(|verb| &verb.before) {
            let all = statements::within(world, [&block.body]);
            let prevent = all.iter().find(|statement| matches!(statement.effect, Effect::Prevent(_)));
            if let Some(prevent) =
                prevent.filter(|_| block.when.as_ref().is_none_or(|when| probe.evaluate(&when.test, None) == TRUE))
            {
                let spot = block.when.as_ref().map_or(prevent.spot, |when| when.spot);
                return (Some(spot), inputs_of(probe, block.when.iter().map(|when| &when.test), Scope::default()));
            }
        }
        (None, Vec::new())
    }

    /// Gives the account, as the page happens.
    pub(super) fn conclude(&mut self, page: Raw, probe: &mut Probe) {
        let Some((verb, words)) = &self.trace.deed else { return };
        let verb = &self.inspector.storyworld().verbs[*verb as usize];
        let Some((subject, cause)) = probe.event(page).map(|event| (event.subject, event.cause)) else { return };
        let (kind, account) = match (&verb.nature, self.trace.index.maker_of(self.plan)) {
            (Nature::System(SystemVerb::Prevent), _) => {
                let (blocker, whom) = (name(probe, subject), name(probe, words[0]));
                (OriginKind::Prevention, format!("A `before` block had {blocker} stop what {whom} was about to do."))
            }
            _ if probe.page_number(page).is_some_and(|page| self.trace.index.is_recorded(page)) => {
                (OriginKind::Order, "It was done in the game, which recorded it.".to_owned())
            }
            (_, Some(Maker::Offer)) => {
                (OriginKind::Decision, format!("The player chose it from {}'s offers.", name(probe, subject)))
            }
            (_, Some(Maker::Game)) => (OriginKind::Order, format!("The game gave {} the plan.", name(probe, subject))),
            (_, Some(Maker::Earlier)) => (OriginKind::Order, "It was planned before the recording starts.".to_owned()),
            (_, Some(Maker::Decision { .. })) => {
                (OriginKind::Decision, format!("{} decided on it.", name(probe, subject)))
            }
            (_, Some(Maker::Scheme(_))) => (OriginKind::Scheme, String::new()),
            (_, Some(Maker::Travel(_))) if let Some(at) = self.routine => {
                let routine = &probe.world().routines[at];
                self.evidence.0 = Some(routine.name.spot);
                let title = routine_title(probe.world(), routine);
                (OriginKind::Travel, format!("{} set out in time for {title}.", name(probe, subject)))
            }
            (Nature::Thread(_), _) => {
                self.evidence.0 = Some(verb.name.spot);
                (OriginKind::Thread, "Its last beat finished the thread, and Fate marks that with an event.".to_owned())
            }
            (Nature::Act(_), _) => (OriginKind::Act, self.act(verb, probe)),
            (_, Some(Maker::Travel(motive))) => {
                (OriginKind::Travel, journey(&name(probe, subject), motive, probe.page_number(cause)))
            }
            (_, Some(Maker::Script(cursor))) => self.order(cursor, (subject, verb), probe),
            (Nature::Scene(scene), _) => {
                let when = scene.when.as_ref();
                self.evidence = (
                    Some(when.map_or(verb.name.spot, |when| when.spot)),
                    inputs_of(probe, when.map(|when| &when.test), Scope::default()),
                );
                (
                    OriginKind::Scene,
                    "It was the first scene ready to play: its cast was together, and its condition held.".to_owned(),
                )
            }
            (Nature::System(SystemVerb::TheEnd), _) => (OriginKind::Ending, self.ending(probe)),
            (Nature::System(SystemVerb::PromiseKept | SystemVerb::PromiseBroken), _) => {
                (OriginKind::Promise, self.promise(page, probe))
            }
            (
                Nature::System(
                    SystemVerb::TimeAlarm | SystemVerb::MeetingAlarm | SystemVerb::PropAlarm | SystemVerb::StageAlarm,
                ),
                _,
            ) => {
                let places: Vec<_> = self.alarms.0.iter().rev().map(|&cursor| whereabouts(cursor, probe)).collect();
                self.point_at(self.alarms.0.last().copied(), probe, |statement| {
                    matches!(statement.effect, Effect::TimeAlarm { .. } | Effect::MeetingAlarm { .. })
                });
                let set = match &places[..] {
                    [] => String::new(),
                    [only] => format!(" It was set {only}."),
                    _ => format!(" The latest were set {}.", listed(&places, 3)),
                };
                (OriginKind::Alarm, format!("An alarm of {}'s went off.{set}", name(probe, words[0])))
            }
            (Nature::Ordinary | Nature::Reply, _) if self.inspector.replay.is_some() => {
                (OriginKind::Order, "The recording does not show who planned it.".to_owned())
            }
            (nature, _) => {
                self.evidence.0 = self.system_verb.is_none().then_some(verb.name.spot);
                (OriginKind::Schedule, format!("Fate performs it {}.", occasion(nature)))
            }
        };
        let (spot, inputs) = std::mem::take(&mut self.evidence);
        self.origin = Some(Origin {
            kind,
            account,
            line: spot.map(|spot| self.inspector.line(spot)),
            inputs,
            beats: Vec::new(),
            deliberation: None,
            plan: None,
        });
    }

    /// Takes as evidence the statement that must have run at `cursor`, if only one could have.
    fn point_at(&mut self, cursor: Option<Cursor>, probe: &Probe, fits: impl Fn(&Statement) -> bool) -> usize {
        let world = probe.world();
        let verb = cursor
            .and_then(|cursor| probe.event(cursor.event_in(probe)))
            .map(|event| &world.verbs[event.verb as usize]);
        let found =
            verb.into_iter().flat_map(|verb| statements::of_verb(world, verb)).filter(|statement| fits(statement));
        let spots: Vec<Spot> = found.map(|statement| statement.spot).collect();
        self.evidence.0 = spots.first().copied().filter(|_| spots.len() == 1);
        spots.len()
    }

    fn order(&mut self, cursor: Cursor, (subject, verb): (Raw, &Verb), probe: &mut Probe) -> (OriginKind, String) {
        let world = self.inspector.storyworld();
        let found = self.point_at(Some(cursor), probe, |statement| match &statement.effect {
            Effect::Have(Expr::Sentence(does)) => std::ptr::eq(&world.verbs[does.verb.index()], verb),
            effect => matches!(effect, Effect::Have(_)),
        });
        match world.rules {
            Rules::Classic if found == 0 && subject == FATE && probe.read(&Place::Ended, &[]) == TRUE => {
                (OriginKind::Ending, self.ending(probe))
            }
            Rules::Classic if found == 0 && subject == FATE => (
                OriginKind::Schedule,
                "The classic rules have Fate plan it: to open the story, or when an alarm goes off.".to_owned(),
            ),
            _ => (
                OriginKind::Order,
                format!("{} was given the plan by a `have`, {}.", name(probe, subject), whereabouts(cursor, probe)),
            ),
        }
    }

    fn act(&mut self, act: &Verb, probe: &mut Probe) -> String {
        let earlier = self.inspector.storyworld().verbs.iter().take_while(|&verb| !std::ptr::eq(verb, act));
        let acts =
            earlier.filter_map(|verb| if let Nature::Act(act) = &verb.nature { Some((verb, act)) } else { None });
        let Some((before, until)) = acts.last().and_then(|(verb, act)| Some((verb, act.until.as_ref()?))) else {
            self.evidence.0 = Some(act.name.spot);
            return "It is the first act, which begins in minute 0.".to_owned();
        };
        self.evidence = (Some(until.spot), inputs_of(probe, [&until.test], Scope::default()));
        format!("The act before it, `{}`, ended, as its `until` held.", before.name.id)
    }

    fn ending(&mut self, probe: &mut Probe) -> String {
        let (world, reason) = (self.inspector.storyworld(), probe.evaluate(&Expr::Given(Given::Ending), None));
        let idle = counted(world.idle_limit.into(), "minute");
        match &*probe.plain(&Type::Text, reason) {
            "time limit" if world.time_limit.is_some_and(|limit| probe.now() >= limit) => {
                "The story reached the world's `time_limit`.".to_owned()
            }
            "stalled" if world.rules == Rules::Standard => {
                format!("The story stalled: for {idle} nobody did anything, and nothing was still to come.")
            }
            "inactivity" if world.rules == Rules::Classic => {
                format!("The cast, or the protagonist, was idle for more than {idle}.")
            }
            "event limit" if world.rules == Rules::Classic => {
                "The story reached the classic rules' limit on events.".to_owned()
            }
            name => {
                self.point_at(self.trace.index.ended, probe, |statement| {
                    let names = statements::endings_of(statement);
                    statements::ends_the_story(statement) && (names.is_empty() || names.contains(&name))
                });
                let place = self.trace.index.ended.map(|cursor| whereabouts(cursor, probe)).unwrap_or_default();
                format!("A script ended the story with {}, {place}.", shown(probe, &Type::Text, reason))
            }
        }
    }

    fn promise(&mut self, page: Raw, probe: &Probe) -> String {
        let Some(event) = probe.event(page) else { return String::new() };
        let (who, to, terms) = (event.words[0], event.words[1], probe.plain(&Type::Sentence, event.words[2]));
        let made = self.promises.get(&(to, terms.clone())).copied();
        self.point_at(made.map(|(cursor, _)| cursor), probe, |statement| {
            matches!(statement.effect, Effect::Promise { .. })
        });
        let place = made.map(|(cursor, _)| format!(", {}", whereabouts(cursor, probe))).unwrap_or_default();
        let settled = if self.system_verb == Some(SystemVerb::PromiseKept) { "kept" } else { "broken" };
        let how = match (sentence(probe, event.cause), made.and_then(|(_, deadline)| deadline)) {
            (Some(deed), _) => format!("by page {} ({deed})", probe.page_number(event.cause).unwrap_or_default()),
            (None, Some(minute)) => format!("when its deadline, minute {minute}, passed without the deed"),
            (None, None) => "when its deadline passed without the deed".to_owned(),
        };
        format!("{} promised {} \"{terms}\"{place}. It was {settled} {how}.", name(probe, who), name(probe, to))
    }

    pub(super) fn finish(&self, thoughts: &BTreeMap<u64, Deliberation>, plan: Option<PlanHistory>) -> Option<Origin> {
        let deliberation = self.deliberation().and_then(|id| thoughts.get(&id)).cloned();
        let plan = plan.or_else(|| deliberation.as_ref()?.plans.first().cloned());
        Some(Origin { deliberation, plan, ..self.origin.clone()? })
    }
}

/// "in Tom's reaction to page 3 (Mara: insult (Tom))".
fn whereabouts(cursor @ Cursor { page, actor, .. }: Cursor, probe: &Probe) -> String {
    let forgotten = || page.map(|_| "since forgotten".to_owned());
    let Some(deed) = sentence(probe, cursor.event_in(probe)).or_else(forgotten) else {
        return "outside any event".to_owned();
    };
    let event = page.map_or(format!("a lie ({deed})"), |page| format!("page {page} ({deed})"));
    if actor == NONE { format!("on {event}") } else { format!("in {}'s reaction to {event}", name(probe, actor)) }
}

fn journey(traveller: &str, motive: Motive, cause: Option<u32>) -> String {
    match (motive, cause) {
        (Motive::Spying, _) => format!("{traveller} was spying, and set out to follow."),
        (Motive::Target, _) => format!("{traveller} set out for the `target_stage`."),
        (Motive::Routine, _) => format!("{traveller} set out to keep a routine."),
        (Motive::Seeking, _) => {
            format!("{traveller} had a plan that was waiting for someone, and set out to find them.")
        }
        (Motive::Boredom, _) => format!(
            "{traveller} had no plans and grew bored, as the volatile do sooner. The odds of each stage follow `Unwelcoming_Homey`."
        ),
        (Motive::Journey, Some(page)) => format!("It ends the journey that {traveller} started on page {page}."),
        (Motive::Journey, None) => format!("It ends {traveller}'s journey."),
    }
}

fn occasion(nature: &Nature) -> String {
    match *nature {
        Nature::At(minute) => format!("in minute {minute}"),
        Nature::Every(period) => format!("every {}", counted(period.into(), "minute")),
        Nature::System(SystemVerb::HourlyPlotpoint) => "every hour".to_owned(),
        Nature::System(SystemVerb::DailyPlotpoint) => "every day".to_owned(),
        _ => "to open every story".to_owned(),
    }
}
