//! Plays the part of the story that a question is about, to find which deliberations and plans bear on it.

use std::collections::BTreeSet;

use dramaturg_engine::tooling::{Note, Probe, Raw};

use super::Topic;
use super::recording::Index;
use super::watch::{Cursor, Watcher};
use crate::Inspector;

/// How far past the question a story is followed, for late reactions and what becomes of plans.
const MINUTES_AHEAD: u32 = 1440;
const PAGES_AHEAD: u32 = 20_000;

const MOST_DELIBERATIONS: usize = 200;
const MOST_WAITING: usize = 30;

pub(super) struct Trace<'a> {
    inspector: &'a Inspector,
    pub(super) index: &'a Index,
    pub(super) topic: Topic,
    pub(super) actor: Option<Raw>,
    cursor: Cursor,
    /// The minute and the page at which the question's moment came.
    pub(super) reached: Option<(u32, u32)>,
    /// The verb and the words of the page in question.
    pub(super) deed: Option<(Raw, Vec<Raw>)>,
    pub(super) deliberations: BTreeSet<u64>,
    pub(super) deliberations_omitted: u64,
    last_omitted: u64,
    pub(super) waiting: Vec<u32>,
}

impl<'a> Trace<'a> {
    pub(super) fn new(
        inspector: &'a Inspector,
        index: &'a Index,
        cursor: Cursor,
        topic: Topic,
        actor: Option<Raw>,
    ) -> Self {
        Self {
            inspector,
            topic,
            actor,
            index,
            cursor,
            reached: None,
            deed: None,
            deliberations: BTreeSet::new(),
            deliberations_omitted: 0,
            last_omitted: 0,
            waiting: Vec::new(),
        }
    }

    /// Whether the story has gone further past the question than is ever followed.
    pub(super) fn is_out_of_reach(&self, minute: u32, pages: u32) -> bool {
        self.reached.is_some_and(|reached| is_out_of_reach(reached, minute, pages))
    }

    pub(super) fn is_past(&self, minute: u32) -> bool {
        self.reached.is_some_and(|(then, _)| minute > then)
    }

    /// Whether the story is at or past the question's moment with this note.
    pub(super) fn has_come(&self, note: Note, probe: &Probe) -> bool {
        match self.topic {
            Topic::Page(asked) => matches!(note, Note::Happened { page, .. } if probe.page_number(page) == Some(asked)),
            Topic::Minute(minute) => probe.now() >= minute,
        }
    }

    /// Notes the plans that are waiting as the question's moment comes.
    pub(super) fn arrive(&mut self, probe: &Probe) {
        let minute = if let Topic::Minute(minute) = self.topic { minute } else { probe.now() };
        self.reached = Some((minute, probe.next_page()));
        let actors = self.actor.map_or(probe.actors(), |actor| actor..actor + 1);
        let plans =
            actors.flat_map(|actor| probe.plans(actor)).filter(|plan| self.actor.is_some() || plan.due < minute);
        self.waiting = plans.map(|plan| plan.serial).take(MOST_WAITING).collect();
    }

    fn want_deliberation(&mut self) {
        let Cursor { deliberations: id, actor, .. } = self.cursor;
        if self.actor.is_some_and(|asked| asked != actor) {
        } else if self.deliberations.len() < MOST_DELIBERATIONS {
            self.deliberations.insert(id);
        } else if !self.deliberations.contains(&id) && std::mem::replace(&mut self.last_omitted, id) != id {
            self.deliberations_omitted += 1;
        }
    }
}

impl Watcher for Trace<'_> {
    fn note(&mut self, note: Note, probe: &mut Probe) {
        let starts = self.cursor.follow(note, &self.inspector.world, probe);
        if self.reached.is_none() && self.has_come(note, probe) {
            self.arrive(probe);
        }
        let is_in_the_minute = self.topic == Topic::Minute(probe.now());
        match note {
            Note::Happened { page, .. } if self.topic.is_page(page, probe) => {
                self.deed = probe.event(page).map(|event| (event.verb, event.words.to_vec()));
            }
            Note::Reacts { event, .. } | Note::Resumes { event, .. } if self.topic.is_page(event, probe) => {
                self.want_deliberation()
            }
            // The hearers of a tale react to it before anything else happens.
            Note::Reacts { .. }
                if probe.teller().is_some() && self.topic == Topic::Page(probe.next_page().wrapping_sub(1)) =>
            {
                self.want_deliberation()
            }
            _ if starts && is_in_the_minute => self.want_deliberation(),
            _ => {}
        }
        // A plan that is settled in this very minute may have left its list before the first note.
        if let Note::Dropped { actor, plan, .. } | Note::Attempts { actor, plan } = note
            && is_in_the_minute
            && self.actor.map_or(matches!(note, Note::Dropped { .. }), |asked| asked == actor)
            && self.waiting.len() < 2 * MOST_WAITING
            && !self.waiting.contains(&plan)
        {
            self.waiting.push(plan);
        }
    }

    fn has_seen_enough(&mut self, minute: u32, pages: u32) -> bool {
        let last = if let Topic::Page(page) = self.topic { self.index.last_deliberation_on(page) } else { 0 };
        (self.is_past(minute) && self.cursor.deliberations > last) || self.is_out_of_reach(minute, pages)
    }
}

/// `reached` is the minute and the number of pages at the question's moment.
pub(super) fn is_out_of_reach((then, pages_then): (u32, u32), minute: u32, pages: u32) -> bool {
    minute > then && (minute - then > MINUTES_AHEAD || pages.saturating_sub(pages_then) > PAGES_AHEAD)
}
