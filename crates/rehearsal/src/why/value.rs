//! How one value came to be what it is.

use std::collections::VecDeque;

use dramaturg_engine::tooling::{self, HostCall, Note, Notice, Probe, Raw, Site, TRUE};
use dramaturg_engine::{Error as EngineError, Narration};
use dramaturg_world::{Spot, Type};
use serde::Serialize;

use super::Question;
use super::events::{name, sentence};
use super::watch::{Cursor, Position, Watcher};
use crate::inputs::shown;
use crate::names::site_name;
use crate::prose::{Sheet, counted};
use crate::{Error, Inspector, Line};

/// The newest are kept.
const MOST_CHANGES: usize = 200;

/// All that changed a value in one story.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ValueHistory {
    pub path: String,
    /// The last minute that was played, and the value then.
    pub minute: u32,
    pub value: String,
    /// Oldest first.
    pub changes: Vec<ValueChange>,
    pub changes_omitted: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ValueChange {
    pub minute: u32,
    pub before: String,
    pub after: String,
    /// "Tom's role `insulted`", or "the game".
    pub by: String,
    pub line: Option<Line>,
    /// The event that the script ran for: its page, unless it is a lie, and its sentence.
    pub page: Option<u32>,
    pub sentence: Option<String>,
}

/// What is running.
#[derive(Clone, Copy, PartialEq)]
enum Agent {
    Rules,
    Game,
    Do,
    Notice(Notice, Raw),
    Role(Site, Raw),
}

struct ValueWatcher<'a> {
    inspector: &'a Inspector,
    path: &'a str,
    cursor: Cursor,
    agent: Agent,
    /// As it was last read, raw and in words. Nothing until its owner is spawned.
    last: Option<(Raw, String)>,
    /// Whether the newest change is the rules', so that a fading mood makes one entry.
    is_drifting: bool,
    changes: VecDeque<ValueChange>,
    omitted: u64,
}

impl Inspector {
    /// Plays the question's story, and lists what changed the value at a path, such as `Tom.Angry`.
    pub fn why_value(&self, question: &Question, path: &str) -> Result<ValueHistory, Error> {
        let mut start = Position::start(self, question);
        start.story.set_narration(Narration::Off);
        let mut watcher = ValueWatcher {
            inspector: self,
            path,
            cursor: Cursor::START,
            agent: Agent::Rules,
            last: None,
            is_drifting: false,
            changes: VecDeque::new(),
            omitted: 0,
        };
        // Only the identifier of something that is spawned can be unknown now, and known later.
        let first = watcher.read(&tooling::probe(&mut start.story));
        first.or_else(|error| if path.contains('@') { Ok(()) } else { Err(error) })?;
        let mut story = self.tell(question, start, &mut watcher)?.story;
        watcher.read(&tooling::probe(&mut story))?;
        Ok(ValueHistory {
            path: path.trim().to_owned(),
            minute: story.minute(),
            value: watcher.last.map(|(_, words)| words).unwrap_or_default(),
            changes: watcher.changes.into(),
            changes_omitted: watcher.omitted,
        })
    }
}

impl ValueWatcher<'_> {
    /// Puts any change since the last reading down to what has been running.
    fn read(&mut self, probe: &Probe) -> Result<(), EngineError> {
        let (ty, value): (Type, Raw) = probe.read_path(self.path)?;
        if self.last.as_ref().is_some_and(|&(last, _)| last == value) {
            return Ok(());
        }
        let after = shown(probe, &ty, value);
        let last = self.last.replace((value, after.clone()));
        let Some((_, before)) = last.filter(|(_, before)| *before != after) else { return Ok(()) };
        let was_drifting = std::mem::replace(&mut self.is_drifting, self.agent == Agent::Rules);
        if let Some(drift) = self.changes.back_mut().filter(|_| was_drifting && self.agent == Agent::Rules) {
            (drift.minute, drift.after) = (probe.now(), after);
            return Ok(());
        }
        let (by, spot) = self.agent.describe(probe);
        let has_event = matches!(self.agent, Agent::Do | Agent::Role(..) | Agent::Notice(Notice::After, _));
        self.changes.push_back(ValueChange {
            minute: probe.now(),
            before,
            after,
            by,
            line: spot.map(|spot| self.inspector.line(spot)),
            page: self.cursor.page.filter(|_| has_event),
            sentence: sentence(probe, self.cursor.event).filter(|_| has_event),
        });
        if self.changes.len() > MOST_CHANGES {
            self.changes.pop_front();
            self.omitted += 1;
        }
        Ok(())
    }
}

impl Agent {
    fn describe(self, probe: &Probe) -> (String, Option<Spot>) {
        match self {
            Self::Rules => ("time and the rules".to_owned(), None),
            Self::Game => ("the game".to_owned(), None),
            Self::Do => ("`do`".to_owned(), None),
            Self::Notice(notice, actor) => {
                let word = match notice {
                    Notice::Before => "before",
                    Notice::During => "during",
                    Notice::After => "after",
                };
                (format!("`{word}`, for {}", name(probe, actor)), None)
            }
            Self::Role(site, actor) => {
                let (role, spot) = site_name(probe.world(), site);
                let told = probe.teller().map(|teller| format!(", told by {}", name(probe, teller)));
                (format!("{}'s role `{role}`{}", name(probe, actor), told.unwrap_or_default()), Some(spot))
            }
        }
    }
}

impl Watcher for ValueWatcher<'_> {
    fn note(&mut self, note: Note, probe: &mut Probe) {
        let next = match note {
            Note::Notified { notice, actor, .. } => Some(Agent::Notice(notice, actor)),
            Note::Happened { .. } => Some(Agent::Do),
            Note::Tested { site, actor, verdict: TRUE } => {
                let site = tooling::sites(&self.inspector.world)[site];
                matches!(site, Site::Role { .. }).then_some(Agent::Role(site, actor))
            }
            Note::Calls(HostCall::Set | HostCall::Spawn) => Some(Agent::Game),
            Note::Ran | Note::Called(_) | Note::Starts => Some(Agent::Rules),
            Note::Settled if self.agent != Agent::Rules => Some(Agent::Rules),
            _ => None,
        };
        if let Some(next) = next {
            // A path that never comes to exist is refused at the end.
            let _ = self.read(probe);
            self.agent = next;
        }
        self.cursor.follow(note, &self.inspector.world, probe);
    }
}

impl ValueHistory {
    pub fn to_text(&self) -> String {
        let mut sheet = Sheet::default();
        sheet.line(0, format!("{} is {} in minute {}.", self.path, self.value, self.minute));
        if self.changes.is_empty() {
            sheet.line(1, "Nothing changed it.");
            return sheet.finish();
        }
        sheet.heading("What changed it (--page P explains an event)");
        if self.changes_omitted > 0 {
            sheet.line(1, format!("{} left out.", counted(self.changes_omitted, "earlier change")));
        }
        let row = |change: &ValueChange| {
            let source = change.page.map_or("a lie".to_owned(), |page| format!("page {page}"));
            let event = change.sentence.as_ref().map(|sentence| format!(", on {source} ({sentence})"));
            let by = format!("{}{}", change.by, event.unwrap_or_default());
            vec![format!("minute {}", change.minute), format!("{} → {}", change.before, change.after), by]
        };
        sheet.table(1, "<<<", &self.changes.iter().map(row).collect::<Vec<_>>());
        sheet.finish()
    }
}
