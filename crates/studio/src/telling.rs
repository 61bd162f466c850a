//! The story that the author is playing, with the choices that led to it.

use std::sync::Arc;

use dramaturg_engine::{Menu, Narration, Step, Story};
use dramaturg_protocol::{
    Failure,
    sitting::{Request, Seat},
};
use dramaturg_rehearsal::why::{Choice, Question};
use dramaturg_sitting::{self as sitting, Move, Opening, Prompt, Purpose, Sitting};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::{
    Build, Refusal,
    playthrough::{Pick, Playthrough, StandIn, by_reply},
    questions::LastRecording,
    replay::{Misfit, Played, play_through},
    snapshots::Snapshot,
};

/// How far a replay is played on toward its next prompt.
const FIRST_SLICES: usize = 5;

pub(crate) struct Telling {
    pub(crate) build: Arc<Build>,
    seat: Seat,
    /// As she played it. No edit changes this, so undoing an edit always brings her story back.
    pub(crate) playthrough: Playthrough,
    played: Played,
    /// The one that the story is shown in, whenever the world has it. Picks are always kept and replayed in the
    /// world's own, as they go by their labels.
    pub(crate) language: Option<String>,
    pub(crate) recording: LastRecording,
}

/// A whole reply of the author's.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Reply {
    /// From 0.
    number: usize,
    sentence: String,
    minute: u32,
    /// How many events came before it.
    pub(crate) pages: u32,
}

/// A point that the story can be taken back to.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Rewind {
    /// The first menu of the reply with this number.
    Reply(usize),
    /// The start of this minute, from which the author plays in place of the stand-in.
    Minute(u32),
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct StoryStatus {
    seed: String,
    protagonist: String,
    language: String,
    stand_in: Option<StandIn>,
    minute: u32,
    pages: u32,
    actors: usize,
    replies: usize,
    misfit: Option<StoppedReplay>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct StoppedReplay {
    reason: Misfit,
    /// The first reply that no longer fits, how many came before it, and how many there are.
    sentence: String,
    fitted: usize,
    of: usize,
}

/// What a request from the player did to the playthrough.
#[derive(PartialEq)]
pub(crate) enum Progress {
    Continued,
    /// She has left a stopped replay, and so the playthrough no longer holds the choices that did not fit.
    Branched,
}

fn watch(story: Story, serial: u32) -> Seat {
    let actor = story.protagonist().to_owned();
    let mut sitting = Sitting::watching(story, &actor).expect("a protagonist is one of the cast");
    sitting.count_from(serial);
    Seat::new(sitting)
}

impl Telling {
    /// Its prompts are numbered from `serial`.
    pub(crate) fn new(build: Build, playthrough: Playthrough, language: Option<String>, serial: u32) -> Self {
        let seat = watch(build.inspector.story(playthrough.seed), serial);
        let (played, recording) = Default::default();
        let mut telling = Self { build: Arc::new(build.clone()), seat, playthrough, played, language, recording };
        telling.replay_in(build);
        telling
    }

    pub(crate) fn replay_in(&mut self, build: Build) {
        self.build = Arc::new(build.played_as(self.playthrough.protagonist.as_deref()));
        (self.played, self.recording) = Default::default();
        self.replay_from(None);
    }

    pub(crate) fn switch_to(&mut self, playthrough: Playthrough) {
        let old = std::mem::replace(&mut self.playthrough, playthrough);
        if old.protagonist != self.playthrough.protagonist {
            return self.replay_in(Build::clone(&self.build));
        }
        // Picks that were made before an edit may mean other replies now.
        if self.playthrough.replies != self.build.replies && !self.playthrough.picks.is_empty() {
            self.played = Played::default();
        }
        let snapshot = self.played.cut_back(&old, &self.playthrough);
        self.replay_from(snapshot);
    }

    pub(crate) fn set_language(&mut self, language: Option<String>) -> Result<(), Refusal> {
        language.as_ref().map(|tag| self.build.world().in_language(tag)).transpose()?;
        self.language = language;
        self.switch_to(self.playthrough.clone());
        Ok(())
    }

    /// The menu that is waiting, in the world's own language, if it is shown in another.
    fn untranslated_menu(&self) -> Option<Menu> {
        let (shown, own) = (self.sitting().story(), self.build.world().language());
        let mut story = (shown.world().language() != own).then(|| shown.clone())?;
        story.set_language(own).ok()?;
        if let Step::Decision(menu) = play_through(&mut story, shown.minute()) { Some(menu) } else { None }
    }

    fn replay_from(&mut self, snapshot: Option<Snapshot>) {
        if let Some(mut story) = self.build.inspector.replayed(Narration::Everything) {
            self.language.iter().for_each(|tag| drop(story.set_language(tag)));
            return self.seat.sitting.show(story, Opening::Rest);
        }
        let (played, mut story, is_paused) =
            self.playthrough.replay(&self.build, std::mem::take(&mut self.played), snapshot);
        // An edit may have taken the language away. It is shown again once it is back.
        self.language.iter().for_each(|tag| drop(story.set_language(tag)));
        let opening = match self.playthrough.stand_in {
            _ if is_paused && self.playthrough.rests => Opening::Rest,
            None if played.picks.is_empty() && self.playthrough.minute == 0 => Opening::Start,
            _ => Opening::Recap,
        };
        self.seat.sitting.show(story, opening);
        // An edit may have put off what came of her last choice. The page plays on if this is not far enough.
        (0..FIRST_SLICES).for_each(|_| self.seat.sitting.advance());
        self.played = played;
    }

    /// Where a game's recording does not fit the world.
    pub(crate) fn recording_faults(&self) -> Vec<String> {
        let failed = self.sitting().story().replay_faults().iter().map(|fault| format!("a call failed in {fault}"));
        self.build.losses.iter().cloned().chain(failed).collect()
    }

    pub(crate) fn sitting(&self) -> &Sitting {
        &self.seat.sitting
    }

    pub(crate) fn story(&mut self) -> &mut Story {
        self.seat.sitting.story_mut()
    }

    /// Asks about the story as far as it has gone.
    pub(crate) fn question(&self) -> Question {
        let Playthrough { seed, stand_in, .. } = self.playthrough;
        let (player, handover) = stand_in.map(|each| (each.player, each.handover)).unwrap_or_default();
        let choices = (stand_in.is_none() || handover.is_some()).then(|| self.played.choices.clone());
        Question { seed, player, choices, handover, minutes: self.sitting().story().minute(), ..Question::default() }
    }

    pub(crate) fn replies(&self) -> impl Iterator<Item = Reply> {
        by_reply(&self.played.picks).enumerate().map(|(number, picks)| {
            let last = &picks[picks.len() - 1];
            Reply { number, sentence: last.wording(), minute: last.minute, pages: last.pages }
        })
    }

    pub(crate) fn status(&self) -> StoryStatus {
        let (story, all) = (self.sitting().story(), &self.playthrough.picks);
        let misfit = self.played.misfit.and_then(|reason| {
            let fitted = by_reply(all.get(..=self.played.picks.len())?).count() - 1;
            let sentence = by_reply(all).nth(fitted)?.last()?.wording();
            Some(StoppedReplay { reason, sentence, fitted, of: by_reply(all).count() })
        });
        StoryStatus {
            seed: story.seed().to_string(),
            protagonist: story.protagonist().to_owned(),
            language: story.world().language().to_owned(),
            stand_in: self.playthrough.stand_in,
            minute: story.minute(),
            pages: story.page_count(),
            actors: story.actors().len(),
            replies: by_reply(&self.played.picks).count(),
            misfit,
        }
    }

    /// The playthrough that ends at an earlier point.
    pub(crate) fn rewound(&self, to: Rewind) -> Result<Playthrough, Refusal> {
        let mut earlier = Playthrough::new(self.playthrough.seed, self.playthrough.protagonist.clone());
        match to {
            Rewind::Reply(number) => {
                let reply = by_reply(&self.played.picks).nth(number).ok_or("the story has no such choice")?;
                earlier.picks = by_reply(&self.played.picks).take(number).flatten().cloned().collect();
                earlier.replies.clone_from(&self.build.replies);
                (earlier.stand_in, earlier.minute) = (self.playthrough.stand_in, reply[0].minute);
            }
            Rewind::Minute(minute) => {
                let played = |each: &StandIn| minute <= each.handover.unwrap_or(self.sitting().story().minute());
                let stand_in = self.playthrough.stand_in.filter(played).ok_or("no stand-in has played that minute")?;
                earlier.stand_in = minute.checked_sub(1).map(|last| StandIn { handover: Some(last), ..stand_in });
                earlier.minute = minute;
            }
        }
        Ok(earlier)
    }

    /// Has the sitting answer the player's page, and keeps track of what is chosen.
    pub(crate) fn handle(&mut self, request: Request) -> (Result<Json, Failure>, Progress) {
        let is_a_choice = matches!(request, Request::Choose { .. } | Request::Answer { .. });
        let before = is_a_choice.then(|| self.played.snapshot(self.sitting().story(), false));
        let mut menu = is_a_choice.then(|| self.untranslated_menu()).flatten();
        let mut reply = self.seat.handle(request);
        let (moves, mut progress) = (self.seat.sitting.take_moves(), Progress::Continued);
        if !moves.is_empty() {
            moves.into_iter().for_each(|made| self.note(made, menu.take()));
            let starts_reply =
                |before: &Snapshot| self.played.picks.get(before.picks).is_some_and(|it| it.starts_reply);
            if let Some(before) = before.filter(starts_reply) {
                self.played.snapshots.add(before);
            }
            progress = if self.played.misfit.take().is_some() { Progress::Branched } else { progress };
            self.playthrough.picks.clone_from(&self.played.picks);
            self.playthrough.replies.clone_from(&self.build.replies);
            self.playthrough.minute = 0;
        }
        if self.played.misfit.is_none() {
            self.playthrough.minute = self.playthrough.minute.max(self.sitting().story().minute());
            self.playthrough.rests = matches!(self.sitting().prompt(), Prompt::Menu { purpose: Purpose::Rest, .. });
        }
        // The studio undoes by replaying from a snapshot, and so can go further back than the sitting.
        if let Some(can_undo) = reply.as_mut().ok().and_then(|reading| reading.get_mut("can_undo")) {
            *can_undo = (!self.played.picks.is_empty()).into();
        }
        (reply, progress)
    }

    fn note(&mut self, made: Move, untranslated: Option<Menu>) {
        let Played { picks, choices, .. } = &mut self.played;
        let Move::Pick { menu, choice, minute, pages, automatic } = made else {
            picks.pop();
            choices.pop();
            return;
        };
        let choice = match choice {
            sitting::Choice::Entry(index) => Choice::Entry(index),
            sitting::Choice::Words(words) => Choice::Words(words),
        };
        choices.push(choice.clone());
        match picks.last_mut() {
            Some(wait) if automatic => wait.waits += 1,
            _ => picks.extend(Pick::new(choice, &untranslated.unwrap_or(menu), minute, pages)),
        }
    }
}
