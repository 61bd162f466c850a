//! The story that the author is playing, with the choices that led to it.

use std::sync::Arc;

use dramaturg_engine::Story;
use dramaturg_protocol::{
    Failure, FailureKind,
    reader::{Reader, Request},
};
use dramaturg_rehearsal::why::{Choice, Question};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::{
    Refusal,
    draft::Production,
    replay::{Misfit, Pick, Replay, Script, StandIn},
};

pub(super) struct Telling {
    pub(super) production: Arc<Production>,
    reader: Reader,
    /// Its picks are those that have been made.
    script: Script,
    /// The picks from the first that no longer fits. They are tried again after each edit, until the author makes another.
    unplayed: Vec<Pick>,
    misfit: Option<Misfit>,
    /// Whether the story had come to rest, so that the next reading must not carry it further.
    rests: bool,
}

/// A whole reply of the author's.
#[derive(Serialize)]
pub(super) struct Reply<'a> {
    /// From 0.
    number: usize,
    sentence: &'a str,
    minute: u32,
    /// How many events came before it.
    pub(super) pages: u32,
}

/// A point that the story can be taken back to.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Rewind {
    /// The first menu of the reply with this number.
    Reply(usize),
    /// The start of this minute, from which the author plays in place of the stand-in.
    Minute(u32),
}

fn replies(picks: &[Pick]) -> impl Iterator<Item = &[Pick]> {
    picks.chunk_by(|_, next| !next.starts_reply)
}

impl Telling {
    pub(super) fn new(production: Arc<Production>, mut script: Script) -> Self {
        let Replay { story, picks, misfit, is_paused } = script.replay(&production.edition.world);
        let unplayed = script.picks.split_off(picks.len());
        let rests = is_paused && script.rests;
        Self {
            production,
            reader: Reader::watching(story),
            script: Script { picks, ..script },
            unplayed,
            misfit,
            rests,
        }
    }

    pub(super) fn into_script(self) -> Script {
        Script { picks: [self.script.picks, self.unplayed].concat(), ..self.script }
    }

    pub(super) fn story(&mut self) -> &mut Story {
        self.reader.story_mut()
    }

    /// Asks about the story as far as it has gone.
    pub(super) fn question(&self) -> Question {
        let Script { seed, stand_in, ref picks, .. } = self.script;
        let (player, handover) = stand_in.map(|each| (each.player, each.handover)).unwrap_or_default();
        let choices =
            (stand_in.is_none() || handover.is_some()).then(|| picks.iter().map(|pick| pick.choice.clone()).collect());
        Question { seed, player, choices, handover, minutes: self.reader.story().minute(), ..Question::default() }
    }

    pub(super) fn replies(&self) -> impl Iterator<Item = Reply<'_>> {
        replies(&self.script.picks).enumerate().map(|(number, picks)| {
            let Pick { sentence, minute, pages, .. } = &picks[picks.len() - 1];
            Reply { number, sentence, minute: *minute, pages: *pages }
        })
    }

    pub(super) fn status(&self) -> Json {
        let (story, made) = (self.reader.story(), replies(&self.script.picks).count());
        let misfit = self.misfit.zip(replies(&self.unplayed).next()).map(|(reason, reply)| {
            let (fitted, lost) = (made - usize::from(!reply[0].starts_reply), replies(&self.unplayed).count());
            json!({ "reason": reason, "sentence": reply[reply.len() - 1].sentence, "fitted": fitted, "of": fitted + lost })
        });
        json!({
            "seed": story.seed().to_string(),
            "stand_in": self.script.stand_in,
            "minute": story.minute(),
            "pages": story.page_count(),
            "replies": made,
            "misfit": misfit,
        })
    }

    pub(super) fn rewind(&mut self, to: Rewind) -> Result<(), Refusal> {
        let mut script = Script { rests: false, ..self.script.clone() };
        match to {
            Rewind::Reply(number) => {
                let reply = replies(&self.script.picks).nth(number).ok_or("the story has no such choice")?;
                script.minute = reply[0].minute;
                script.picks.truncate(replies(&self.script.picks).take(number).map(<[Pick]>::len).sum());
            }
            Rewind::Minute(minute) => {
                let played = |each: &StandIn| minute <= each.handover.unwrap_or(self.reader.story().minute());
                let stand_in = script.stand_in.filter(played).ok_or("no stand-in has played that minute")?;
                script.stand_in = minute.checked_sub(1).map(|last| StandIn { handover: Some(last), ..stand_in });
                (script.picks, script.minute) = (Vec::new(), minute);
            }
        }
        *self = Self::new(Arc::clone(&self.production), script);
        Ok(())
    }

    /// Answers the player's page as a [`Reader`] does, and keeps track of what is chosen.
    pub(super) fn handle(&mut self, request: Request) -> Result<Json, Failure> {
        match request {
            Request::Read { from } => return self.read(from),
            Request::Cover {} | Request::Save {} => return self.reader.handle(request),
            Request::Load { .. } => {
                return Err(Failure::new(FailureKind::Invalid, "a save holds no choices for the studio to replay"));
            }
            Request::Choose { index } => self.pick(Choice::Entry(index), request)?,
            Request::Answer { ref text } => self.pick(Choice::Words(text.clone()), request)?,
            Request::Back {} if self.reader.menu().is_some_and(|menu| menu.can_go_back) => {
                self.reader.handle(request)?;
                self.script.picks.pop();
                self.leave_the_old_path();
            }
            Request::Back {} => {}
            Request::Undo {} => {
                let last = self.replies().count().saturating_sub(1);
                // As in any player, undoing with no choice made does nothing.
                self.rewind(Rewind::Reply(last)).ok();
            }
            Request::Restart { seed } => {
                *self = Self::new(Arc::clone(&self.production), Script { seed: seed.0, ..Script::default() });
            }
        }
        Ok(Json::Null)
    }

    fn read(&mut self, from: usize) -> Result<Json, Failure> {
        let rests = std::mem::take(&mut self.rests) && from == 0;
        let mut reading =
            if rests { self.reader.read_at_rest(from) } else { self.reader.handle(Request::Read { from }) }?;
        self.script.minute = self.script.minute.max(self.reader.story().minute());
        self.script.rests = reading["next"]["step"] == "paused";
        reading["can_undo"] = json!(!self.script.picks.is_empty());
        reading["rests"] = json!(rests);
        Ok(reading)
    }

    fn pick(&mut self, choice: Choice, request: Request) -> Result<(), Failure> {
        let pick = self.reader.menu().and_then(|menu| Pick::new(choice, menu, self.reader.story()));
        self.reader.handle(request)?;
        self.script.picks.extend(pick);
        self.leave_the_old_path();
        Ok(())
    }

    fn leave_the_old_path(&mut self) {
        (self.unplayed, self.misfit) = (Vec::new(), None);
        (self.script.minute, self.script.rests) = (self.reader.story().minute(), false);
    }
}
