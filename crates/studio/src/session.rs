//! What the author has before her: the world as last saved, and a story of its last version that compiled.

use std::sync::Arc;

use dramaturg_engine::tooling;
use dramaturg_protocol::{Failure, FailureKind, Seed, sitting::Request};
use dramaturg_rehearsal::{MINUTES, Player};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::{
    Build, Draft, Refusal, Storage,
    draft::DraftSummary,
    playthrough::{Playthrough, StandIn},
    questions::Questions,
    rehearsal::check_minutes,
    rehearsals::RehearsalStatus,
    shelf::{Shelf, TellingList},
    source::{self, Excerpt, SourceQuery},
    telling::{Progress, Rewind, StoryStatus, Telling},
    threads::Threads,
    timeline::{self, Timeline, TimelineQuery},
};

const NO_STORY: &str = "there is no story until the world's errors are mended";
const RECORDED: &str = "this is a game's recording, which cannot be played; start the studio without `--recording`";

/// There is one story, which every open page shows.
pub(crate) struct Session {
    run: u32,
    draft: Draft,
    drafts: u64,
    revision: Revision,
    /// Nothing until the world has compiled once.
    telling: Option<Telling>,
    shelf: Shelf,
    /// The language that was asked for before there was a telling.
    language: Option<String>,
}

/// Counts the changes to the story, other than reading on, so that the pages which did not make one catch up.
#[derive(Clone, Copy, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Revision {
    number: u64,
    /// The page in whose game it was made.
    by: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Status {
    /// Tells a page that was opened on an earlier studio to load afresh.
    run: u32,
    /// Counts the saves, from 1.
    draft: u64,
    revision: Revision,
    story: Option<StoryStatus>,
    /// While she is in a stand-in's story, the telling that is her own.
    own_telling: Option<u32>,
    /// Differs whenever the list of tellings does.
    tellings: (u32, usize),
    /// Why her tellings cannot be stored.
    storage_failure: Option<String>,
    rehearsal: RehearsalStatus,
}

#[derive(Deserialize)]
pub(crate) struct NewStory {
    seed: Seed,
    /// Nothing for the author herself.
    player: Option<Player>,
    /// Whom to play, in a world that offers a choice.
    protagonist: Option<String>,
    /// How far a stand-in plays.
    minutes: Option<u32>,
}

impl Session {
    pub(crate) fn new(draft: Draft, storage: Box<dyn Storage>, run: u32) -> Self {
        let (revision, shelf) = (Revision::default(), Shelf::open(storage));
        let mut session =
            Self { run, draft: Draft::default(), drafts: 0, revision, telling: None, shelf, language: None };
        session.edit(draft);
        session
    }

    pub(crate) fn edit(&mut self, draft: Draft) {
        (self.draft, self.drafts) = (draft, self.drafts + 1);
        let Some(build) = self.draft.build(self.drafts) else { return };
        match &mut self.telling {
            Some(telling) => telling.replay_in(build),
            None => {
                let playthrough = self.shelf.take_up_newest().unwrap_or(Playthrough::new(1, None));
                self.telling = Some(Telling::new(build, playthrough, self.language.take(), self.run));
            }
        }
        self.revise(None);
    }

    fn revise(&mut self, by: Option<u32>) {
        self.revision = Revision { number: self.revision.number + 1, by };
    }

    fn telling(&mut self) -> Result<&mut Telling, Refusal> {
        Ok(self.telling.as_mut().ok_or(NO_STORY)?)
    }

    fn check_playable(&self) -> Result<(), Refusal> {
        if self.draft.recording.is_some() { Err(RECORDED.into()) } else { Ok(()) }
    }

    pub(crate) fn build(&mut self) -> Result<Arc<Build>, Refusal> {
        Ok(Arc::clone(&self.telling()?.build))
    }

    pub(crate) fn status(&self, rehearsal: RehearsalStatus) -> Status {
        let has_stand_in = self.telling.as_ref().is_some_and(|telling| telling.playthrough.stand_in.is_some());
        Status {
            run: self.run,
            draft: self.drafts,
            revision: self.revision,
            story: self.telling.as_ref().map(Telling::status),
            own_telling: self.shelf.her_own().filter(|_| has_stand_in),
            tellings: self.shelf.version(),
            storage_failure: self.shelf.failure.clone().filter(|_| self.draft.recording.is_none()),
            rehearsal,
        }
    }

    pub(crate) fn draft(&self) -> DraftSummary {
        self.draft.summary(self.telling.as_ref())
    }

    pub(crate) fn source(&self, query: &SourceQuery) -> Result<Excerpt, Refusal> {
        let compiled = self.telling.as_ref().filter(|_| !query.latest).map(|telling| &telling.build.draft);
        source::excerpt(compiled.unwrap_or(&self.draft), query)
    }

    pub(crate) fn timeline(&mut self, query: &TimelineQuery) -> Result<Timeline, Refusal> {
        timeline::window(self.telling()?, query)
    }

    pub(crate) fn threads(&mut self) -> Result<Threads, Refusal> {
        Ok(Threads::of(&tooling::probe(self.telling()?.story())))
    }

    /// The story as it stands, to be asked about while the author plays on.
    pub(crate) fn questions(&mut self) -> Result<Questions, Refusal> {
        Ok(Questions::about(self.telling()?))
    }

    /// Nothing stands for the language that the world is written in.
    pub(crate) fn set_language(&mut self, language: Option<String>) -> Result<(), Refusal> {
        match &mut self.telling {
            Some(telling) if telling.language == language => return Ok(()),
            Some(telling) => telling.set_language(language)?,
            None => self.language = language,
        }
        self.revise(None);
        Ok(())
    }

    pub(crate) fn tellings(&mut self) -> TellingList {
        self.shelf.list()
    }

    pub(crate) fn resume(&mut self, id: u32) -> Result<(), Refusal> {
        self.check_playable()?;
        let telling = self.telling.as_mut().ok_or(NO_STORY)?;
        self.shelf.keep(&telling.playthrough);
        telling.switch_to(self.shelf.take_up(id)?);
        self.revise(None);
        Ok(())
    }

    pub(crate) fn delete(&mut self, id: u32) -> Result<(), Refusal> {
        self.shelf.delete(id)
    }

    pub(crate) fn start(&mut self, NewStory { seed, player, protagonist, minutes }: NewStory) -> Result<(), Refusal> {
        let mut playthrough = Playthrough::new(seed.0, self.telling()?.build.choice_of(protagonist)?);
        if let Some(player) = player {
            playthrough.stand_in = Some(StandIn { player, handover: None });
            (playthrough.minute, playthrough.rests) = (check_minutes(minutes.unwrap_or(MINUTES))?, true);
        }
        self.branch(playthrough, None)
    }

    pub(crate) fn rewind(&mut self, to: Rewind) -> Result<(), Refusal> {
        let earlier = self.telling()?.rewound(to)?;
        self.branch(earlier, None)
    }

    /// Goes over to another telling, and leaves the present one on the shelf.
    fn branch(&mut self, playthrough: Playthrough, by: Option<u32>) -> Result<(), Refusal> {
        self.check_playable()?;
        let telling = self.telling.as_mut().ok_or(NO_STORY)?;
        self.shelf.keep(&telling.playthrough);
        self.shelf.leave();
        self.shelf.keep(&playthrough);
        telling.switch_to(playthrough);
        self.revise(by);
        Ok(())
    }

    /// Answers the player in one of the open pages, each of which makes up a number for itself.
    pub(crate) fn play(&mut self, page: u32, request: Request) -> Result<Json, Failure> {
        let refused = |Refusal(reason)| Failure::new(FailureKind::Invalid, reason);
        if matches!(request, Request::Choose { .. } | Request::Answer { .. } | Request::Back { .. }) {
            self.check_playable().map_err(refused)?;
        }
        let telling = self.telling().map_err(refused)?;
        let other = match request {
            Request::Load { .. } => return Err(refused("a save holds no choices for the studio to replay".into())),
            Request::Undo { serial } if serial != telling.sitting().serial() => {
                return Err(dramaturg_sitting::Error::Stale.into());
            }
            Request::Undo { .. } => telling.rewound(Rewind::Reply(telling.replies().count().saturating_sub(1))),
            Request::Restart { seed, .. } => Ok(Playthrough::new(seed.0, telling.playthrough.protagonist.clone())),
            request => return self.pass_on(page, request),
        };
        other.and_then(|other| self.branch(other, Some(page))).map_err(refused)?;
        self.pass_on(page, Request::Read {})
    }

    fn pass_on(&mut self, page: u32, request: Request) -> Result<Json, Failure> {
        let telling = self.telling.as_mut().ok_or_else(|| Failure::new(FailureKind::Invalid, NO_STORY))?;
        let is_a_move = matches!(request, Request::Choose { .. } | Request::Answer { .. } | Request::Back { .. });
        let (reply, progress) = telling.handle(request);
        if progress == Progress::Branched {
            self.shelf.leave();
        }
        if is_a_move || !telling.sitting().prompt().is_busy() {
            self.shelf.keep(&telling.playthrough);
        }
        if is_a_move && reply.is_ok() {
            self.revise(Some(page));
        }
        reply
    }
}
