//! Telling a story again, in a world that may have been edited since.

use dramaturg_engine::{Budget, Control, Narration, Step, Story, tooling};
use dramaturg_rehearsal::{MINUTES, why::Choice};
use dramaturg_world::replies;
use serde::Serialize;

use crate::{
    Build,
    playthrough::{Pick, Playthrough, StandIn},
    snapshots::{Snapshot, Snapshots},
};

/// A replay rests once the story has this many events. It is more than one runaway minute can add.
const MOST_PAGES: u32 = 300_000;
/// The least minutes between two snapshots of a stand-in's story.
const STAND_IN_SPACING: u32 = 10;

/// Why a replay stopped short of a pick.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Misfit {
    NotOffered,
    NotAsked,
    Ended,
    Failed,
}

/// As much of a playthrough as fits a world.
#[derive(Default)]
pub(crate) struct Played {
    /// As they stand in this world.
    pub(crate) picks: Vec<Pick>,
    /// Each answer that the engine was given, the turns of a long wait too.
    pub(crate) choices: Vec<Choice>,
    pub(crate) misfit: Option<Misfit>,
    pub(crate) snapshots: Snapshots,
}

impl Playthrough {
    /// Gives the story too, and whether it has come to rest with nothing to ask. It starts `from` a snapshot, if there
    /// is one, and `played` is then what led to that.
    pub(crate) fn replay(&self, build: &Build, mut played: Played, from: Option<Snapshot>) -> (Played, Story, bool) {
        let has_stand_in = from.as_ref().is_none_or(|snapshot| snapshot.has_stand_in);
        let mut story = from.map_or_else(|| build.inspector.story(self.seed), |snapshot| snapshot.story);
        story.set_narration(Narration::Everything);
        story.set_language(build.world().language()).expect("a world is in its own language");
        if let Some(StandIn { player, handover }) = self.stand_in.filter(|_| has_stand_in) {
            seat(&mut story, player.control());
            played.watch_stand_in(&mut story, handover.unwrap_or(self.minute));
            // Short of that minute, a human's story would not be the one that `why` tells again.
            if handover.is_some() && story.page_count() < MOST_PAGES {
                seat(&mut story, Control::Human);
            }
        }
        let storyworld = tooling::storyworld(build.world());
        let successors = replies::follow(&self.replies, storyworld);
        let outcome = self.picks[played.picks.len()..].iter().try_for_each(|pick| {
            let meant = match pick.meaning.as_deref() {
                Some(id) if let Some(now) = successors.get(id) => Some(&*storyworld.verbs[now.index()].name.id),
                // A reply that is gone may have left its label to another.
                Some(id) if self.replies.iter().any(|reply| reply.id == id) => return Err(Misfit::NotOffered),
                other => other,
            };
            played.make(pick, meant, &mut story)
        });
        played.misfit = outcome.err();
        let is_paused = play_through(&mut story, self.minute) == Step::Paused;
        (played, story, is_paused)
    }
}

impl Played {
    /// The story as it stands, after all that has been played.
    pub(crate) fn snapshot(&self, story: &Story, has_stand_in: bool) -> Snapshot {
        Snapshot { story: story.clone(), picks: self.picks.len(), choices: self.choices.len(), has_stand_in }
    }

    /// Goes back to the last snapshot that `old`, which was played, shares with `new`.
    pub(crate) fn cut_back(&mut self, old: &Playthrough, new: &Playthrough) -> Option<Snapshot> {
        let shared = self.picks.iter().zip(&new.picks).take_while(|(own, other)| own == other).count();
        let snapshot = self.snapshots.cut_back(old, new, shared);
        let (picks, choices) = snapshot.as_ref().map_or((0, 0), |snapshot| (snapshot.picks, snapshot.choices));
        self.picks.truncate(picks);
        self.choices.truncate(choices);
        snapshot
    }

    fn watch_stand_in(&mut self, story: &mut Story, last: u32) {
        let mut minute = story.minute();
        loop {
            // Nobody knows how long the story will be, so the spacing grows with it.
            minute = last.min(minute.saturating_add(STAND_IN_SPACING.max(minute / 16)));
            if play_through(story, minute) != Step::Paused || story.page_count() >= MOST_PAGES || minute == last {
                return;
            }
            self.snapshots.add(self.snapshot(story, true));
        }
    }

    fn make(&mut self, pick: &Pick, meant: Option<&str>, story: &mut Story) -> Result<(), Misfit> {
        let last = pick.minute.saturating_add(MINUTES);
        let menu = match play_through(story, last) {
            Step::Decision(menu) => menu,
            Step::Ended(_) => return Err(Misfit::Ended),
            Step::Failed(_) => return Err(Misfit::Failed),
            _ => return Err(Misfit::NotAsked),
        };
        if !menu.can_go_back {
            self.snapshots.add(self.snapshot(story, false));
        }
        let made =
            pick.on(&menu, meant).and_then(|choice| Pick::new(choice, &menu, story.minute(), story.page_count()));
        let mut made = made.filter(|made| made.choice.make(story).is_ok()).ok_or(Misfit::NotOffered)?;
        self.choices.push(made.choice.clone());
        // A long wait lasts as long as it did, unless she is asked something that cannot wait.
        while made.waits < pick.waits
            && let Step::Decision(menu) = play_through(story, last.saturating_add(MINUTES))
            && let Some(wait) = menu.entries.iter().position(|entry| entry.waits)
            && story.choose(wait).is_ok()
        {
            self.choices.push(Choice::Entry(wait));
            made.waits += 1;
        }
        self.picks.push(made);
        Ok(())
    }
}

fn seat(story: &mut Story, control: Control) {
    let protagonist = story.protagonist().to_owned();
    story.set_control(&protagonist, control).expect("a protagonist is one of the cast");
}

/// Plays until the story asks or is over, or `minute` is through.
pub(crate) fn play_through(story: &mut Story, minute: u32) -> Step {
    loop {
        let room = MOST_PAGES.saturating_sub(story.page_count());
        let step = story.advance(Budget::through(minute).or_events(room as usize));
        if !matches!(step, Step::Witnessed(_) | Step::Notice(_)) {
            return step;
        }
    }
}
