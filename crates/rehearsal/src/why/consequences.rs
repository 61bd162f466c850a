//! Accounts for all that an event changed, by comparing the state around each script that it ran.
//!
//! Whatever changes between two scripts is the rules' doing, so nothing can be left out.

use dramaturg_engine::tooling::{self, HostCall, NONE, Note, Notice, Probe, Raw, Site, Snapshot, TRUE, some};
use dramaturg_world::Spot;

use super::events::name;
use super::watch::Cursor;
use super::{Consequence, Source, Topic, changes};
use crate::Inspector;
use crate::names::{site_name, statements_of};

/// Each comparison costs as much as the story is large, so in a crowd the later scripts share one.
const MOST_SCRIPTS: usize = 300;

pub(super) struct Accountant<'a> {
    inspector: &'a Inspector,
    topic: Topic,
    /// The page that the action under way has or will have, if it bears on the topic.
    page: Option<u32>,
    /// Where its entries start.
    first_entry: usize,
    /// What is running, and the state before it did.
    open: Option<(Consequence, Snapshot)>,
    scripts: usize,
    pub(super) entries: Vec<Consequence>,
}

impl<'a> Accountant<'a> {
    pub(super) fn new(inspector: &'a Inspector, topic: Topic) -> Self {
        Self { inspector, topic, page: None, first_entry: 0, open: None, scripts: 0, entries: Vec::new() }
    }

    /// `cursor` has taken in the note.
    pub(super) fn note(&mut self, note: Note, cursor: Cursor, probe: &Probe) {
        let (world, next_page) = (probe.world(), probe.next_page());
        match note {
            // A prevention carries on from the action that it stops, and owns what that one's `before` blocks did.
            Note::Starts if self.page == Some(next_page) => {}
            Note::Starts => {
                self.finish(probe);
                if [Topic::Page(next_page), Topic::Minute(probe.now())].contains(&self.topic) {
                    (self.page, self.first_entry) = (Some(next_page), self.entries.len());
                    self.resume_rules(probe);
                }
            }
            Note::Calls(HostCall::Set | HostCall::Spawn) if self.topic == Topic::Minute(probe.now()) => {
                let entry = self.entry(Source::Rules, NONE, None, probe);
                self.start(Consequence { title: "The game".to_owned(), page: None, ..entry }, probe);
            }
            // A call may come in the middle of an action, and is no part of it.
            Note::Calls(HostCall::Set | HostCall::Spawn | HostCall::Forget) => self.close(probe),
            Note::Called(HostCall::Set | HostCall::Spawn | HostCall::Forget) => {
                self.close(probe);
                self.resume_rules(probe);
            }
            Note::Settled | Note::Called(HostCall::Record) => self.finish(probe),
            Note::Notified { notice, actor, verb, block } if self.page.is_some() => {
                let verb = &world.verbs[verb as usize];
                let (source, blocks) = match notice {
                    Notice::Before => (Source::Before, &verb.before),
                    Notice::During => (Source::During, &verb.during),
                    Notice::After => (Source::After, &verb.after),
                };
                let spot = blocks[block].body.first().map(|statement| statement.spot);
                self.start(self.entry(source, actor, spot, probe), probe);
            }
            Note::Happened { .. } if self.page.is_some() => {
                self.start(self.entry(Source::Do, NONE, None, probe), probe)
            }
            Note::Tested { site, actor, verdict: TRUE } => {
                let site = tooling::sites(&self.inspector.world)[site];
                let is_wanted = self.page.is_some() || self.topic.includes(cursor, probe);
                if is_wanted && matches!(site, Site::Role { .. }) && !statements_of(world, site).is_empty() {
                    let (role, spot) = site_name(world, site);
                    let entry = Consequence {
                        role: Some(role.to_owned()),
                        teller: probe.teller().map(|teller| name(probe, teller)),
                        page: self.page.or(cursor.page),
                        later: self.page.is_none(),
                        ..self.entry(Source::Role, actor, Some(spot), probe)
                    };
                    self.start(entry, probe);
                }
            }
            Note::Ran if self.is_running(|source| !matches!(source, Source::Rules | Source::Others)) => {
                self.close(probe);
                self.resume_rules(probe);
            }
            _ => {}
        }
    }

    /// Closes the account of the action under way.
    pub(super) fn finish(&mut self, probe: &Probe) {
        self.close(probe);
        if self.page.take() == Some(probe.next_page()) {
            // The action was given up, and its page goes to another.
            match self.topic {
                Topic::Page(_) => self.entries.truncate(self.first_entry),
                Topic::Minute(_) => self.entries[self.first_entry..].iter_mut().for_each(|entry| entry.page = None),
            }
        }
    }

    fn is_running(&self, fits: impl Fn(Source) -> bool) -> bool {
        self.open.as_ref().is_some_and(|(entry, _)| fits(entry.source))
    }

    fn entry(&self, source: Source, actor: Raw, spot: Option<Spot>, probe: &Probe) -> Consequence {
        Consequence {
            source,
            title: String::new(),
            page: self.page,
            minute: probe.now(),
            later: false,
            actor: some(actor).map(|actor| name(probe, actor)),
            role: None,
            teller: None,
            line: spot.map(|spot| self.inspector.line(spot)),
            changes: Vec::new(),
        }
    }

    fn resume_rules(&mut self, probe: &Probe) {
        if self.page.is_some() {
            self.open = Some((self.entry(Source::Rules, NONE, None, probe), probe.snapshot()));
        }
    }

    fn start(&mut self, mut entry: Consequence, probe: &Probe) {
        self.scripts += 1;
        if self.scripts > MOST_SCRIPTS {
            if self.is_running(|source| source == Source::Others) {
                return;
            }
            entry =
                Consequence { page: entry.page, later: entry.later, ..self.entry(Source::Others, NONE, None, probe) };
        }
        self.close(probe);
        self.open = Some((entry, probe.snapshot()));
    }

    fn close(&mut self, probe: &Probe) {
        let Some((entry, mut snapshot)) = self.open.take() else { return };
        // The plans that options make are told with their deliberations.
        let compare = if entry.source == Source::Rules { changes::since } else { changes::by_script };
        let changes = compare(&mut snapshot, probe);
        self.entries.extend((!changes.is_empty()).then_some(Consequence { title: entry.title(), changes, ..entry }));
    }
}

impl Consequence {
    fn title(&self) -> String {
        let actor = self.actor.as_deref().unwrap_or_default();
        let mut title = match self.source {
            _ if !self.title.is_empty() => self.title.clone(),
            Source::Rules => "The rules".to_owned(),
            Source::Before => format!("`before`, for {actor}"),
            Source::During => format!("`during`, for {actor}"),
            Source::Do => "`do`".to_owned(),
            Source::After => format!("`after`, for {actor}"),
            Source::Role => format!("{actor}'s role `{}`", self.role.as_deref().unwrap_or_default()),
            Source::Others => "The other scripts together".to_owned(),
        };
        title.extend(self.teller.as_ref().map(|teller| format!(", told by {teller}")));
        title.extend(self.later.then(|| format!(", in minute {}", self.minute)));
        title
    }
}
