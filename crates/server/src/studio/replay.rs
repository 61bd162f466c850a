//! Telling a story again, in a world that may have been edited since.

use dramaturg_engine::{Budget, Control, Entry, Menu, MenuKind, Narration, Step, Story, World};
use dramaturg_rehearsal::{MINUTES, Player, why::Choice};
use serde::Serialize;

/// A replay rests once the story has this many events. It is more than one runaway minute can add.
const MOST_PAGES: u32 = 300_000;

/// All that it takes to tell a story again.
#[derive(Clone)]
pub(super) struct Script {
    pub(super) seed: u64,
    pub(super) stand_in: Option<StandIn>,
    pub(super) picks: Vec<Pick>,
    /// The minute that the story is played through after the last pick, unless it asks or ends before.
    pub(super) minute: u32,
    /// Whether it had nothing to ask there, and was waiting for the author to read on.
    pub(super) rests: bool,
}

impl Default for Script {
    fn default() -> Self {
        Self { seed: 1, stand_in: None, picks: Vec::new(), minute: 0, rests: false }
    }
}

/// Plays the protagonist from the start.
#[derive(Clone, Copy, Serialize)]
pub(super) struct StandIn {
    pub(super) player: Player,
    /// Its last minute, if the author takes over.
    pub(super) handover: Option<u32>,
}

/// One answer to one menu.
#[derive(Clone)]
pub(super) struct Pick {
    pub(super) choice: Choice,
    kind: MenuKind,
    entry: Entry,
    /// How many earlier entries of its menu looked the same.
    twins: usize,
    /// Whether its verb or word alone told it from the rest of its menu.
    is_distinct: bool,
    pub(super) starts_reply: bool,
    /// The reply as far as this pick takes it.
    pub(super) sentence: String,
    /// Where the story stood.
    pub(super) minute: u32,
    pub(super) pages: u32,
}

/// What an entry stands for, whatever its label says.
fn meaning(kind: MenuKind, entry: &Entry) -> Option<&str> {
    if kind == MenuKind::Word { entry.word.as_deref() } else { entry.verb.as_deref() }
}

fn looks_like(entry: &Entry, other: &Entry) -> bool {
    (&entry.label, &entry.verb, &entry.word) == (&other.label, &other.verb, &other.word)
}

impl Pick {
    /// Nothing if the menu has no such entry.
    pub(super) fn new(choice: Choice, menu: &Menu, story: &Story) -> Option<Self> {
        let index = if let Choice::Entry(index) = choice { index } else { 0 };
        let (kind, entry) = (menu.kind, menu.entries.get(index)?.clone());
        let namesakes = menu.entries.iter().filter(|each| meaning(kind, each) == meaning(kind, &entry));
        Some(Self {
            twins: menu.entries[..index].iter().filter(|each| looks_like(each, &entry)).count(),
            is_distinct: meaning(kind, &entry).is_some() && namesakes.count() == 1,
            starts_reply: !menu.can_go_back,
            sentence: match &choice {
                Choice::Words(words) if menu.sentence.contains('…') => menu.sentence.replacen('…', words, 1),
                Choice::Words(words) => format!("{}: {words}", menu.sentence),
                Choice::Entry(_) => entry.sentence.clone(),
            },
            minute: story.minute(),
            pages: story.page_count(),
            choice,
            kind,
            entry,
        })
    }

    /// The same choice on a menu whose entries may have been added to, moved or reworded.
    fn on(&self, menu: &Menu) -> Option<Choice> {
        let positions = |fits: &dyn Fn(&Entry) -> bool| -> Vec<usize> {
            (0..menu.entries.len()).filter(|&at| fits(&menu.entries[at])).collect()
        };
        let reworded = || match positions(&|each| meaning(self.kind, each) == meaning(self.kind, &self.entry))[..] {
            [only] if self.is_distinct => Some(only),
            _ => None,
        };
        match self.kind {
            _ if menu.kind != self.kind || menu.can_go_back == self.starts_reply => None,
            MenuKind::Text | MenuKind::Prevent => Some(self.choice.clone()),
            _ => {
                let alike = positions(&|each| looks_like(each, &self.entry));
                alike.get(self.twins).copied().or_else(reworded).map(Choice::Entry)
            }
        }
    }
}

/// Why a replay stopped short of a pick.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Misfit {
    NotOffered,
    NotAsked,
    Ended,
    Failed,
}

pub(super) struct Replay {
    pub(super) story: Story,
    /// The picks that were made, as they stand in this story.
    pub(super) picks: Vec<Pick>,
    pub(super) misfit: Option<Misfit>,
    /// Whether it has come to rest, with nothing to ask.
    pub(super) is_paused: bool,
}

impl Script {
    pub(super) fn replay(&self, world: &World) -> Replay {
        let mut story = Story::new(world, self.seed);
        story.set_narration(Narration::Everything);
        let mut misfit = None;
        if let Some(StandIn { player, handover }) = self.stand_in {
            seat(&mut story, player.control());
            if let Some(last) = handover {
                play_through(&mut story, last);
                // Short of that minute, a human's story would not be the one that `why` tells again.
                if story.page_count() < MOST_PAGES {
                    seat(&mut story, Control::Human);
                }
            }
        }
        let mut picks = Vec::new();
        for pick in &self.picks {
            match make(pick, &mut story) {
                Ok(made) => picks.push(made),
                Err(why) => misfit = Some(why),
            }
            if misfit.is_some() {
                break;
            }
        }
        let is_paused = play_through(&mut story, self.minute) == Step::Paused;
        Replay { story, picks, misfit, is_paused }
    }
}

fn seat(story: &mut Story, control: Control) {
    let world = story.world().clone();
    story.set_control(world.protagonist(), control).expect("a protagonist is one of the cast");
}

fn make(pick: &Pick, story: &mut Story) -> Result<Pick, Misfit> {
    let menu = match play_through(story, pick.minute.saturating_add(MINUTES)) {
        Step::Decision(menu) => menu,
        Step::Ended(_) => return Err(Misfit::Ended),
        Step::Failed(_) => return Err(Misfit::Failed),
        _ => return Err(Misfit::NotAsked),
    };
    let made = pick.on(&menu).and_then(|choice| Pick::new(choice, &menu, story)).ok_or(Misfit::NotOffered)?;
    let done = match &made.choice {
        Choice::Entry(index) => story.choose(*index),
        Choice::Words(words) => story.answer(words),
    };
    done.map(|()| made).map_err(|_| Misfit::NotOffered)
}

/// Plays until the story asks or is over, or `minute` is through.
fn play_through(story: &mut Story, minute: u32) -> Step {
    loop {
        let room = MOST_PAGES.saturating_sub(story.page_count());
        let step = story.advance(Budget::through(minute).or_events(room as usize));
        if !matches!(step, Step::Witnessed(_) | Step::Notice(_)) {
            return step;
        }
    }
}
