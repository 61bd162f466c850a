//! A story that has been played once, with snapshots along the way, so that a question replays only a part of it.

use std::collections::{BTreeMap, BTreeSet};

use dramaturg_engine::tooling::{self, HostCall, Motive, Note, Probe, Raw, Reasoning};
use dramaturg_engine::{Narration, Story};
use dramaturg_world::Place;

use super::Question;
use super::scene::SceneMark;
use super::schemes::SchemeLog;
use super::watch::{Cursor, Position, Watcher};
use crate::{Error, Inspector};

/// When there are more, every second one is let go.
pub(super) const MOST_CHECKPOINTS: usize = 128;
/// Events and minutes, added up, between two checkpoints of a short story.
pub(super) const CLOSEST_SPACING: u64 = 32;

/// What made a plan.
#[derive(Clone, Copy)]
pub(super) enum Maker {
    Decision {
        deliberation: u64,
        option: usize,
    },
    Travel(Motive),
    /// A step of a scheme for this want, or the way to one.
    Scheme(Raw),
    /// A script, or the classic rules, while the story was here.
    Script(Cursor),
    /// A player took one of the game's offers.
    Offer,
    /// The game gave it.
    Game,
    /// It was waiting when the game's recording started.
    Earlier,
}

#[derive(Clone)]
pub(super) struct Checkpoint {
    pub(super) position: Position,
    pub(super) cursor: Cursor,
    /// How many plans had been made.
    pub(super) plans: u32,
    ended: Option<Cursor>,
    /// How long the log of schemes was.
    schemes: usize,
}

impl Checkpoint {
    pub(super) fn pages(&self) -> u32 {
        self.position.story.page_count()
    }

    pub(super) fn minute(&self) -> u32 {
        self.position.story.minute()
    }
}

/// Where the plans and events of a whole story came from.
#[derive(Default)]
pub(super) struct Index {
    /// How many pages and plans there were at the start, as a game's recording may start at any point.
    pub(super) first_page: u32,
    earlier_plans: u32,
    /// The pages that the game recorded.
    recorded: BTreeSet<u32>,
    /// In the order of their serial numbers.
    makers: Vec<Maker>,
    /// For each page, its plan and the number of the last deliberation on it.
    pages: Vec<(u32, u64)>,
    /// The plan that each `prevent` stopped, by its page.
    prevented: BTreeMap<u32, u32>,
    /// Where `end` ran.
    pub(super) ended: Option<Cursor>,
    pub(super) schemes: SchemeLog,
}

impl Index {
    pub(super) fn maker_of(&self, plan: u32) -> Option<Maker> {
        let at = plan.checked_sub(1)?.checked_sub(self.earlier_plans);
        at.map_or(Some(Maker::Earlier), |at| self.makers.get(at as usize).copied())
    }

    fn plans_made(&self) -> u32 {
        self.earlier_plans + self.makers.len() as u32
    }

    pub(super) fn is_recorded(&self, page: u32) -> bool {
        self.recorded.contains(&page)
    }

    fn position_of(&self, page: u32) -> Option<usize> {
        page.checked_sub(self.first_page).map(|at| at as usize)
    }

    pub(super) fn plan_of(&self, page: u32) -> Option<u32> {
        self.pages.get(self.position_of(page)?).map(|&(plan, _)| plan)
    }

    pub(super) fn prevented_by(&self, page: u32) -> Option<u32> {
        self.prevented.get(&page).copied()
    }

    pub(super) fn last_deliberation_on(&self, page: u32) -> u64 {
        self.position_of(page).and_then(|at| self.pages.get(at)).map_or(0, |&(_, deliberation)| deliberation)
    }

    fn credit(&mut self, plan: u32, maker: Maker) {
        // A player may pick again a plan that is waiting already, and it keeps its first maker.
        let is_newest = plan == self.plans_made();
        if let Some(slot @ Maker::Script(_)) = self.makers.last_mut().filter(|_| is_newest) {
            *slot = maker;
        }
    }
}

/// One story of one world, ready to be asked about.
pub struct Recording {
    pub(super) question: Question,
    /// The first is the story's start.
    checkpoints: Vec<Checkpoint>,
    spacing: u64,
    pub(super) index: Index,
    /// With the text of its pages.
    pub(super) end: Story,
    /// How the scene that was last asked about had fared, at points along the way.
    pub(super) scene_marks: Vec<SceneMark>,
}

impl Recording {
    pub(super) fn start(&self) -> &Story {
        &self.checkpoints[0].position.story
    }

    /// A page's text, though the page may be forgotten by the end.
    pub(super) fn text_of(&self, page: u32) -> Option<String> {
        let earlier = self.checkpoints.iter().rev().map(|checkpoint| &checkpoint.position.story);
        std::iter::once(&self.end).chain(earlier).find_map(|story| story.page(page))?.text
    }

    /// The last checkpoint that is early enough, or else the start. It renders no text.
    pub(super) fn rewound(&self, is_early_enough: impl Fn(&Checkpoint) -> bool) -> Checkpoint {
        let mut checkpoint =
            self.checkpoints[self.checkpoints.partition_point(is_early_enough).saturating_sub(1)].clone();
        checkpoint.position.story.set_narration(Narration::Off);
        checkpoint
    }

    /// The last checkpoint before a minute at which something is so, or else the start.
    pub(super) fn last_before(&self, minute: u32, is_so: impl Fn(&Probe) -> bool) -> &Checkpoint {
        let mut earlier = self.checkpoints.iter().rev().filter(|checkpoint| checkpoint.minute() < minute);
        let found = earlier.find(|checkpoint| is_so(&tooling::probe(&mut checkpoint.position.story.clone())));
        found.unwrap_or(&self.checkpoints[0])
    }

    /// Drops the checkpoints that another question's story does not pass through.
    fn cut_back_to(&mut self, question: &Question) {
        let (old, new) = (&self.question, question);
        let is_alike = (old.seed, old.player, old.handover, old.choices.is_some(), old.test)
            == (new.seed, new.player, new.handover, new.choices.is_some(), None);
        let shared = old.choices().iter().zip(new.choices()).take_while(|(old, new)| old == new).count();
        let is_shared = |at: &Position| is_alike && at.choices_made <= shared && at.story.minute() <= new.minutes;
        self.checkpoints.truncate(self.checkpoints.partition_point(|each| is_shared(&each.position)));
        self.scene_marks.truncate(self.scene_marks.partition_point(|each| is_shared(&each.position)));
    }
}

/// Is given the minute, the number of pages and the number of deliberations.
pub(super) type Enough<'a> = &'a mut dyn FnMut(u32, u32, u64) -> bool;

struct Indexer<'a> {
    inspector: &'a Inspector,
    cursor: Cursor,
    index: Index,
    checkpoints: Vec<Checkpoint>,
    spacing: u64,
    enough: Enough<'a>,
    /// Whether the game is recording a deed.
    is_recording: bool,
}

impl Inspector {
    /// Plays the question's story. What it shares with an `earlier` recording of this world is not played again.
    pub fn record(&self, question: &Question, earlier: Option<Recording>) -> Result<Recording, Error> {
        self.record_until(question, earlier, &mut |_, _, _| false)
    }

    pub(super) fn record_until(
        &self,
        question: &Question,
        earlier: Option<Recording>,
        enough: Enough,
    ) -> Result<Recording, Error> {
        let mut scene_marks = Vec::new();
        let reused = earlier.and_then(|mut earlier| {
            earlier.cut_back_to(question);
            scene_marks = earlier.scene_marks;
            (!earlier.checkpoints.is_empty()).then_some((earlier.checkpoints, earlier.spacing, earlier.index))
        });
        let (checkpoints, spacing, mut index) = reused.unwrap_or_else(|| {
            let mut position = Position::start(self, question);
            position.story.set_narration(Narration::Everything);
            let (first_page, plans) = (position.story.page_count(), tooling::probe(&mut position.story).plans_made());
            let start = Checkpoint { position, cursor: Cursor::START, plans, ended: None, schemes: 0 };
            (vec![start], CLOSEST_SPACING, Index { first_page, earlier_plans: plans, ..Index::default() })
        });
        let Checkpoint { position, cursor, plans, ended, schemes } = checkpoints[checkpoints.len() - 1].clone();
        index.makers.truncate(plans.saturating_sub(index.earlier_plans) as usize);
        index.pages.truncate((position.story.page_count() - index.first_page) as usize);
        index.ended = ended;
        index.schemes.0.truncate(schemes);

        let mut indexer = Indexer { inspector: self, cursor, index, checkpoints, spacing, enough, is_recording: false };
        let end = self.tell(question, position, &mut indexer)?.story;
        let Indexer { index, checkpoints, spacing, .. } = indexer;
        Ok(Recording { question: question.clone(), checkpoints, spacing, index, end, scene_marks })
    }
}

impl Watcher for Indexer<'_> {
    fn note(&mut self, note: Note, probe: &mut Probe) {
        let index = &mut self.index;
        let maker = match note {
            Note::Called(HostCall::Act) => Maker::Offer,
            Note::Called(HostCall::GivePlan) => Maker::Game,
            _ => Maker::Script(self.cursor),
        };
        index.makers.resize(probe.plans_made().saturating_sub(index.earlier_plans) as usize, maker);
        if index.ended.is_none() && probe.read(&Place::Ended, &[]) != 0 {
            index.ended = Some(self.cursor);
        }
        self.cursor.follow(note, &self.inspector.world, probe);
        index.schemes.note(note, self.inspector, probe);
        let deliberation = self.cursor.deliberations;
        match note {
            Note::Calls(HostCall::Record) => self.is_recording = true,
            Note::Called(_) => self.is_recording = false,
            Note::Happened { plan, .. } => {
                index.pages.push((plan, 0));
                index.recorded.extend(self.cursor.page.filter(|_| self.is_recording));
            }
            Note::Decided { option: Some(option), plan: Some(plan), .. } => {
                index.credit(plan, Maker::Decision { deliberation, option });
            }
            Note::Travels { plan, motive, .. } => index.credit(plan, Maker::Travel(motive)),
            Note::Pursues { plan, want, .. } => index.credit(plan, Maker::Scheme(want)),
            Note::Prevented { plan, .. } => drop(index.prevented.insert(probe.next_page(), plan)),
            Note::Reacts { event, .. } | Note::Resumes { event, .. } => {
                let at = probe.page_number(event).and_then(|page| index.position_of(page));
                at.and_then(|at| index.pages.get_mut(at)).into_iter().for_each(|(_, last)| *last = deliberation);
            }
            _ => {}
        }
    }

    fn reasoned(&mut self, reasoning: &Reasoning, probe: &mut Probe) {
        self.index.schemes.reasoned(reasoning, self.inspector, probe);
    }

    fn has_seen_enough(&mut self, minute: u32, pages: u32) -> bool {
        (self.enough)(minute, pages, self.cursor.deliberations)
    }

    fn pass(&mut self, position: &mut Position) {
        if self.checkpoints.last().is_some_and(|last| position.extent() < last.position.extent() + self.spacing) {
            return;
        }
        if self.checkpoints.len() == MOST_CHECKPOINTS {
            self.checkpoints = std::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
        let (plans, ended, schemes) = (self.index.plans_made(), self.index.ended, self.index.schemes.0.len());
        self.checkpoints.push(Checkpoint { position: position.clone(), cursor: self.cursor, plans, ended, schemes });
    }
}
