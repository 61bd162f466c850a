//! A story as its player may handle it. This is what the web player speaks, and no part of the stable API.
//!
//! Unlike a [`Session`](crate::Session), it cannot be asked for anything that the protagonist does not know.

use std::collections::{BTreeSet, VecDeque};

use dramaturg_engine::{Budget, Control, Error, Menu, Narration, Passage, Step, Story, View, World};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::{Failure, Seed, reply, saves};

/// Choices that can be taken back. Each keeps a copy of the story.
const UNDO_DEPTH: usize = 100;

/// How far one `read` plays, so that the page hears back often however little the player is asked.
const SLICE_MINUTES: u32 = 30;
const SLICE_EVENTS: usize = 2000;
const SLICE_PASSAGES: usize = 100;

/// What a player can ask. After anything that changes the story, she reads again.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    /// Gives what [`cover`] does.
    Cover {},
    /// Plays on a little, and gives `{from, passages, view, next, can_undo, seed}`. `from` is how
    /// many passages she has already; it comes back smaller if some have been undone.
    Read {
        from: usize,
    },
    Choose {
        index: usize,
    },
    Answer {
        text: String,
    },
    Back {},
    Undo {},
    Restart {
        seed: Seed,
    },
    Save {},
    Load {
        save: String,
    },
}

/// One player's story, with her choices to undo.
#[derive(Clone, Debug)]
pub struct Reader {
    story: Story,
    menu: Option<Menu>,
    /// The story as it was before each reply, the one being built included.
    earlier: VecDeque<Story>,
    pictures: BTreeSet<String>,
}

/// What anyone may know of a world before playing it: `{id, title, about, picture}`.
pub fn cover(world: &World) -> Json {
    json!({ "id": world.id(), "title": world.title(), "about": world.about(), "picture": world.picture() })
}

impl Reader {
    /// Seats a player as the protagonist of a story, wherever it stands.
    pub fn new(mut story: Story) -> Self {
        let world = story.world().clone();
        story.set_control(world.protagonist(), Control::Human).expect("a protagonist is one of the cast");
        story.set_narration(Narration::Players);
        Self::watching(story)
    }

    /// Leaves the story's controls and narration as they are, so that a stand-in can go on playing it.
    pub fn watching(story: Story) -> Self {
        let pictures = story.world().picture().map(str::to_owned).into_iter().collect();
        Self { story, menu: None, earlier: VecDeque::new(), pictures }
    }

    pub fn story(&self) -> &Story {
        &self.story
    }

    /// For a probe. Whatever moves the story must go through [`handle`](Self::handle).
    pub fn story_mut(&mut self) -> &mut Story {
        &mut self.story
    }

    /// The menu that she was last given, until she answers it.
    pub fn menu(&self) -> Option<&Menu> {
        self.menu.as_ref()
    }

    /// Whether this picture is the cover, or has been on a card that she was given.
    pub fn has_seen(&self, picture: &str) -> bool {
        self.pictures.contains(picture)
    }

    /// Answers one request in JSON with one line of JSON.
    pub fn call(&mut self, request: &str) -> String {
        reply(serde_json::from_str(request).map_err(Failure::from).and_then(|request| self.handle(request)))
    }

    pub fn handle(&mut self, request: Request) -> Result<Json, Failure> {
        match request {
            Request::Cover {} => return Ok(cover(self.story.world())),
            Request::Read { from } => return self.read(from),
            Request::Save {} => return Ok(saves::write(&self.story)),
            Request::Load { save } => {
                let (story, losses) = saves::read(self.story.world(), &save)?;
                *self = Self::new(story);
                return Ok(losses);
            }
            Request::Choose { index } => self.pick(|story| story.choose(index))?,
            Request::Answer { text } => self.pick(|story| story.answer(&text))?,
            Request::Back {} => self.back(),
            Request::Undo {} => self.undo(),
            Request::Restart { seed } => *self = Self::new(Story::new(self.story.world(), seed.0)),
        }
        Ok(Json::Null)
    }

    fn read(&mut self, from: usize) -> Result<Json, Failure> {
        let me = self.story.world().protagonist().to_owned();
        let next = self.play_on(&me)?;
        self.reading(from, next)
    }

    /// What `read` gives of a story that has paused, without playing on.
    pub fn read_at_rest(&mut self, from: usize) -> Result<Json, Failure> {
        self.reading(from, Step::Paused)
    }

    fn reading(&mut self, from: usize, next: Step) -> Result<Json, Failure> {
        let me = self.story.world().protagonist().to_owned();
        self.menu = if let Step::Decision(menu) = &next { Some(menu.clone()) } else { None };
        let view = self.story.view(&me)?;
        self.remember_pictures(&view);
        let storybook = self.story.storybook(&me)?;
        let from = from.min(storybook.len());
        Ok(json!({
            "from": from,
            "passages": storybook[from..].iter().map(passage).collect::<Vec<_>>(),
            "view": view,
            "next": next,
            "can_undo": !self.earlier.is_empty(),
            "seed": Seed(self.story.seed()),
        }))
    }

    /// Her next menu, the end, or a pause.
    fn play_on(&mut self, me: &str) -> Result<Step, Error> {
        let budget = Budget::through(self.story.minute().saturating_add(SLICE_MINUTES)).or_events(SLICE_EVENTS);
        for _ in 0..SLICE_PASSAGES {
            match self.story.advance(budget) {
                // A save from a game with several players: the others' menus are not hers to see.
                Step::Decision(menu) if menu.actor != me => self.story.set_control(&menu.actor, Control::Auto)?,
                step @ (Step::Decision(_) | Step::Ended(_) | Step::Failed(_) | Step::Paused) => return Ok(step),
                _ => {}
            }
        }
        Ok(Step::Paused)
    }

    fn remember_pictures(&mut self, view: &View) {
        let cards = [&view.you].into_iter().chain(&view.stage).chain(&view.people).chain(&view.places);
        self.pictures.extend(cards.chain(&view.things).filter_map(|card| card.picture.clone()));
    }

    fn pick(&mut self, pick: impl FnOnce(&mut Story) -> Result<(), Error>) -> Result<(), Error> {
        let menu = self.menu.as_ref().ok_or(Error::NoDecision)?;
        let before = (!menu.can_go_back || self.earlier.is_empty()).then(|| self.story.clone());
        pick(&mut self.story)?;
        self.menu = None;
        self.earlier.extend(before);
        self.earlier.drain(..self.earlier.len().saturating_sub(UNDO_DEPTH));
        Ok(())
    }

    fn back(&mut self) {
        // Back at the first menu of a reply, there is no choice of it left to undo.
        if self.menu.take().is_some()
            && self.story.back()
            && matches!(self.story.advance(Budget::minutes(1)), Step::Decision(menu) if !menu.can_go_back)
        {
            self.earlier.pop_back();
        }
    }

    fn undo(&mut self) {
        if let Some(story) = self.earlier.pop_back() {
            (self.story, self.menu) = (story, None);
        }
    }
}

/// Without its page number, which would tell her how much has happened out of her sight.
fn passage(told: &Passage) -> Json {
    let Passage { minute, stage, subject, expression, text, .. } = told;
    json!({ "minute": minute, "stage": stage, "subject": subject, "expression": expression, "text": text })
}
