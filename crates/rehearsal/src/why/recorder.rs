//! Plays the story again, to record in full what the trace has picked out.

use std::collections::{BTreeMap, BTreeSet};

use dramaturg_engine::Story;
use dramaturg_engine::tooling::{self, HostCall, Motive, NONE, Note, Probe, Raw, Snapshot, some};
use dramaturg_world::{Nature, Socket, Type};

use super::circumstances::Circumstances;
use super::consequences::Accountant;
use super::events::{name, sentence, tale};
use super::origin::Inquiry;
use super::plans::Plans;
use super::recording::{Checkpoint, Maker, Recording};
use super::thinking::Thinking;
use super::trace::Trace;
use super::watch::{Cursor, Position, Watcher};
use super::{Deliberation, Explanation, Happening, Occasion, Origin, OriginKind, Tale, Topic, absence};
use crate::names::{site_title, want_at};
use crate::{Inspector, Line};

const MOST_CAUSES: usize = 100;
const MOST_EVENTS: usize = 100;

pub(super) struct Recorder<'a> {
    inspector: &'a Inspector,
    trace: &'a Trace<'a>,
    cursor: Cursor,
    inquiry: Inquiry<'a>,
    accountant: Accountant<'a>,
    circumstances: Circumstances,
    /// By number.
    thoughts: BTreeMap<u64, Thinking<'a>>,
    plans: Plans,
    /// The serial numbers of plans to follow once they are made.
    awaited: BTreeSet<u32>,
    has_arrived: bool,
    absence: Option<String>,
    tales: Vec<Tale>,
    nones: Vec<Line>,
    /// The story just before it first forgot after the question's moment. It is followed no further.
    before_forgetting: Option<Snapshot>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(inspector: &'a Inspector, trace: &'a Trace) -> Self {
        let inquiry = Inquiry::new(inspector, trace);
        Self {
            inspector,
            trace,
            cursor: Cursor::START,
            awaited: trace
                .waiting
                .iter()
                .copied()
                .chain((inquiry.plan != tooling::NO_PLAN).then_some(inquiry.plan))
                .collect(),
            inquiry,
            accountant: Accountant::new(inspector, trace.topic),
            circumstances: Circumstances::new(trace.topic, trace.actor),
            thoughts: BTreeMap::new(),
            plans: Plans::default(),
            has_arrived: false,
            absence: None,
            tales: Vec::new(),
            nones: Vec::new(),
            before_forgetting: None,
        }
    }

    /// Goes to the last point before anything that is to be recorded.
    pub(super) fn start_in(&mut self, recording: &Recording) -> Position {
        let first = self.inquiry.first_checkpoint(recording).map(|first| first.position.extent());
        let is_early_enough = |checkpoint: &Checkpoint| {
            self.trace.topic.comes_after(checkpoint)
                && first.is_none_or(|first| checkpoint.position.extent() <= first)
                && self.awaited.first().is_none_or(|&plan| checkpoint.plans < plan)
                && self.inquiry.deliberation().is_none_or(|id| checkpoint.cursor.deliberations < id)
        };
        let Checkpoint { position, cursor, .. } = recording.rewound(is_early_enough);
        self.cursor = cursor;
        position
    }

    /// Looks around as the question's moment comes.
    fn arrive(&mut self, probe: &mut Probe) {
        self.has_arrived = true;
        match self.trace.topic {
            Topic::Minute(minute) => {
                self.absence = self.trace.actor.map(|actor| absence::from_minute(probe, minute, actor))
            }
            Topic::Page(number) => {
                let Some(page) = probe.page_numbered(number) else { return };
                let is_recorded = self.trace.index.is_recorded(number);
                self.absence = self.trace.actor.and_then(|actor| absence::from_event(probe, page, actor, is_recorded));
                self.inquiry.conclude(page, probe);
                let Some(event) = probe.event(page) else { return };
                let words = probe.world().verbs[event.verb as usize].spoken_sockets().iter().zip(event.words);
                let events = words.filter(|(socket, _)| socket.ty == Type::Event);
                self.tales = events.filter_map(|(_, &word)| tale(probe, word, event.subject)).collect();
            }
        }
    }

    fn think(&mut self, note: Note, probe: &mut Probe) {
        let Some(thinking) = self.thoughts.get_mut(&self.cursor.deliberations) else { return };
        thinking.note(note, probe);
        if let Note::Pursues { plan, .. } = note {
            self.plans.follow(plan, probe);
        }
        if let Note::Decided { actor, option: Some(option), plan: Some(plan), verb, .. } = note {
            self.plans.follow(plan, probe);
            if self.plans.sentence(plan).is_none() {
                self.plans.follow_reply(plan, actor, verb, probe);
            }
            thinking.name_choice(option, self.plans.sentence(plan).unwrap_or_default());
        }
    }

    pub(super) fn finish(mut self, story: &mut Story, recording: &Recording) -> Explanation {
        let (trace, seed) = (self.trace, story.seed());
        let last = tooling::probe(story);
        let mut snapshot = self.before_forgetting.take().unwrap_or_else(|| last.snapshot());
        let probe = &mut last.earlier(&mut snapshot);
        let (pages, omitted) = pages_of(trace.topic, probe);
        let texts: Vec<_> = pages.iter().map(|&page| recording.text_of(probe.page_number(page)?)).collect();
        if !self.has_arrived {
            self.arrive(probe);
        }
        self.plans.notice_cancellations(probe);
        self.accountant.finish(probe);
        let mut happenings = pages.into_iter().zip(texts).filter_map(|(page, text)| self.happening(page, text, probe));
        let (event, causes, events) = match trace.topic {
            Topic::Page(_) => (happenings.next(), happenings.collect(), Vec::new()),
            Topic::Minute(_) => (None, Vec::new(), happenings.collect()),
        };

        let (beats, served) = match trace.topic {
            Topic::Page(page) if let Some(page) = probe.page_numbered(page) => {
                (self.beats(page, probe), self.served(page, probe))
            }
            _ => Default::default(),
        };

        let told: BTreeSet<u32> = self.thoughts.values().flat_map(|thinking| thinking.plans.iter().copied()).collect();
        let finish = |(id, thinking): (u64, Thinking)| {
            let plans = thinking.plans.iter().filter_map(|&plan| self.plans.history(plan, probe)).collect();
            (id, Deliberation { plans, ..thinking.finish() })
        };
        let mut thoughts: BTreeMap<u64, Deliberation> = self.thoughts.into_iter().map(finish).collect();
        let origin = self.inquiry.finish(&thoughts, self.plans.history(self.inquiry.plan, probe));
        let origin = origin.map(|origin| with_scheme(Origin { beats, ..origin }, served, probe));
        let schemes = match (trace.topic, served) {
            (Topic::Page(page), Some(pursuit)) => recording.index.schemes.behind(page, pursuit),
            (Topic::Page(_), None) => Vec::new(),
            (Topic::Minute(minute), _) => recording.index.schemes.in_minute(minute, trace.actor),
        };
        thoughts.retain(|id, _| trace.deliberations.contains(id));
        let minute =
            event.as_ref().map_or(trace.reached.map_or(probe.now(), |(minute, _)| minute), |event| event.minute);
        let took_part = thoughts
            .values()
            .any(|each| each.minute == minute && (event.is_none() || each.occasion == Occasion::Reaction));
        let waiting = trace
            .waiting
            .iter()
            .filter(|plan| !told.contains(plan))
            .filter_map(|&plan| self.plans.history(plan, probe));
        Explanation {
            seed,
            minute,
            clock: self.inspector.world.clock(minute),
            schemes,
            circumstances: self.circumstances.in_words(probe),
            actor: trace.actor.map(|actor| name(&tooling::probe(&mut recording.end.clone()), actor)),
            event,
            causes,
            causes_omitted: omitted,
            tales: self.tales,
            origin,
            consequences: self.accountant.entries,
            events,
            deliberations: thoughts.into_values().collect(),
            deliberations_omitted: trace.deliberations_omitted,
            absence: self.absence.filter(|_| !took_part && !self.circumstances.account_for_the_turn()),
            nones: self.nones,
            waiting: waiting.filter(|plan| plan.made <= minute).collect(),
        }
    }

    /// If a page is a finished thread, the events that it is made of.
    fn beats(&self, page: Raw, probe: &Probe) -> Vec<Happening> {
        let Some(event) = probe.event(page) else { return Vec::new() };
        let verb = &probe.world().verbs[event.verb as usize];
        let beats = verb.sockets.iter().zip(event.words).skip(verb.spoken_sockets().len());
        let beats = beats.filter(|_| matches!(verb.nature, Nature::Thread(_)));
        let named = |(socket, &page): (&Socket, _)| {
            Some(Happening {
                by_way_of: Some(format!("beat `{}`", socket.name.id)),
                ..self.happening(page, None, probe)?
            })
        };
        beats.filter_map(named).collect()
    }

    /// The actor whose scheme a page served, and the want. An arrival serves what its departure did.
    fn served(&self, page: Raw, probe: &Probe) -> Option<(Raw, Raw)> {
        let event = probe.event(page)?;
        let want =
            match self.trace.index.plan_of(probe.page_number(page)?).and_then(|plan| self.trace.index.maker_of(plan)) {
                Some(Maker::Scheme(want)) => Some(want),
                Some(Maker::Travel(Motive::Journey)) => probe.want_served(event.cause),
                _ => probe.want_served(page),
            };
        Some((event.subject, want?))
    }

    fn happening(&self, page: Raw, text: Option<String>, probe: &Probe) -> Option<Happening> {
        let (event, number) = (probe.event(page)?, probe.page_number(page)?);
        let by_way_of = match self.trace.index.plan_of(number).and_then(|plan| self.trace.index.maker_of(plan)) {
            _ if self.trace.index.is_recorded(number) => Some("the game".to_owned()),
            Some(Maker::Game) => Some("the game".to_owned()),
            Some(Maker::Offer) => Some("the player".to_owned()),
            Some(Maker::Decision { option, .. }) => {
                Some(site_title(probe.world(), tooling::options(&self.inspector.world)[option].site))
            }
            Some(Maker::Scheme(want)) => Some(format!("want `{}`", want_at(probe.world(), want).1.name.id)),
            _ => None,
        };
        let (subject, stage) = (name(probe, event.subject), probe.plain(&Type::Stage, event.stage));
        Some(Happening {
            page: number,
            minute: event.minute,
            subject,
            sentence: sentence(probe, page)?,
            stage,
            text,
            by_way_of,
        })
    }
}

/// Says what part a page had in a scheme, if it had one.
fn with_scheme(origin: Origin, served: Option<(Raw, Raw)>, probe: &Probe) -> Origin {
    let Some((actor, want)) = served else { return origin };
    let scheme = format!("{}'s scheme for want `{}`", name(probe, actor), want_at(probe.world(), want).1.name.id);
    match origin.kind {
        OriginKind::Scheme => Origin { account: format!("It is part of {scheme}."), plan: None, ..origin },
        OriginKind::Travel => {
            let account = format!("It is on the way to the next step of {scheme}.");
            Origin { kind: OriginKind::Scheme, account, inputs: Vec::new(), ..origin }
        }
        OriginKind::Decision => {
            let account = format!("It is the answer that {scheme} needed, so it was given whatever the inclinations.");
            Origin { kind: OriginKind::Scheme, account, ..origin }
        }
        _ => origin,
    }
}

/// A page and its causes, with how many are left out; or the pages of a minute.
fn pages_of(topic: Topic, probe: &Probe) -> (Vec<Raw>, u32) {
    match topic {
        Topic::Page(page) => {
            let mut chain = std::iter::successors(probe.page_numbered(page), |&page| {
                some(probe.event(page)?.cause).filter(|&cause| cause < page)
            });
            let mut pages: Vec<Raw> = chain.by_ref().take(MOST_CAUSES).collect();
            let (first, omitted) = chain.zip(0..).last().unzip();
            pages.extend(first);
            (pages, omitted.unwrap_or(0))
        }
        Topic::Minute(minute) => {
            let is_then = |&page: &Raw| probe.event(page).is_some_and(|event| event.minute == minute);
            ((0..probe.page_count() as Raw).filter(is_then).take(MOST_EVENTS).collect(), 0)
        }
    }
}

impl Watcher for Recorder<'_> {
    fn note(&mut self, note: Note, probe: &mut Probe) {
        let is_past = self.has_arrived && self.trace.topic != Topic::Minute(probe.now());
        if note == Note::Calls(HostCall::Forget) && is_past && self.before_forgetting.is_none() {
            self.before_forgetting = Some(probe.snapshot());
        }
        if self.before_forgetting.is_some() {
            return;
        }
        while let Some(&plan) = self.awaited.first().filter(|&&plan| plan <= probe.plans_made()) {
            self.awaited.pop_first();
            self.plans.follow(plan, probe);
        }
        if !self.has_arrived {
            self.inquiry.note(note, self.cursor, probe);
        }
        if self.cursor.follow(note, &self.inspector.world, probe) {
            let id = self.cursor.deliberations;
            if self.trace.deliberations.contains(&id) || self.inquiry.deliberation() == Some(id) {
                self.thoughts.insert(id, Thinking::new(self.inspector, self.cursor, note, probe));
            }
        }
        if !self.has_arrived && self.trace.has_come(note, probe) {
            self.arrive(probe);
        }
        self.plans.note(note, probe);
        self.circumstances.note(note, probe);
        self.accountant.note(note, self.cursor, probe);
        if matches!(note, Note::Calls(_) | Note::Called(_)) {
            return;
        }
        if self.cursor.actor != NONE {
            self.think(note, probe);
        } else if let Note::MetNone { spot } = note
            && self.trace.topic.includes(self.cursor, probe)
            && !self.nones.contains(&self.inspector.line(spot))
        {
            self.nones.push(self.inspector.line(spot));
        }
    }

    fn has_seen_enough(&mut self, minute: u32, pages: u32) -> bool {
        let has_all = self.trace.is_past(minute)
            && self.trace.deliberations.last().is_none_or(|&last| self.cursor.deliberations > last)
            && self.plans.are_all_settled();
        has_all || self.before_forgetting.is_some() || self.trace.is_out_of_reach(minute, pages)
    }
}
