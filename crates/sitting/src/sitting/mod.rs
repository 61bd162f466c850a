//! A sitting's state, and how it plays on to its next prompt.

mod casting;
mod choosing;
mod comings;
mod drawing;
mod language;
mod saving;
mod switching;
mod waiting;

use std::collections::VecDeque;

use dramaturg_engine::{Budget, Control, Menu, MenuKind, Passage, Step, Story, View};

use self::{
    casting::{Casting, seat},
    comings::Company,
    saving::Progress,
    waiting::LongWait,
};
pub use self::{
    choosing::{Choice, Move},
    switching::Opening,
};
use crate::{Error, Prompt, Words, keeping::Autosaves, reading::Figures};

/// One call of [`Sitting::advance`] stops after this many steps or events, so that a front end stays alive.
const SLICE_STEPS: usize = 100;
const SLICE_EVENTS: u32 = 1000;

/// With nothing to decide, a sitting rests after this many passages, or storyminutes.
const REST_AFTER_PASSAGES: usize = 100;
const REST_AFTER_MINUTES: u32 = 10_080;

/// One player at one story after another.
pub struct Sitting {
    story: Story,
    actor: String,
    casting: Casting,
    words: Words,
    prompt: Prompt,
    awaiting: Awaiting,
    serial: u32,
    revision: u32,
    /// The position of the first passage since the last choice or rest, and the minute of that.
    fresh: usize,
    since: u32,
    moved: bool,
    /// So that someone who has left by the time of the prompt still has his face beside his passage.
    figures: Figures,
    /// As it was at her last choice.
    company: Option<Company>,
    long_wait: Option<LongWait>,
    /// From before the first pick of the reply that is being built.
    before_reply: Option<Snapshot>,
    /// From before each choice that can be undone.
    earlier: VecDeque<Snapshot>,
    progress: Progress,
    /// Nothing in a sitting that only watches.
    autosaves: Option<Autosaves>,
    /// Only in a sitting that watches.
    moves: Option<Vec<Move>>,
    notes: Vec<String>,
}

/// What an answer to the prompt means.
enum Awaiting {
    Nothing,
    Pick(Menu),
    /// Whether to make this choice, which completes the reply.
    Confirmation(Menu, Choice),
    GoingOn,
    /// Which of these to play.
    Protagonist(Vec<String>),
}

struct Snapshot {
    story: Story,
    fresh: usize,
    choices: u32,
}

impl Sitting {
    /// Seats a human as this actor of a story, wherever it stands.
    pub fn new(mut story: Story, actor: &str) -> Result<Self, Error> {
        seat(&mut story, actor)?;
        Ok(Self { autosaves: Some(Autosaves::default()), ..Self::at(story, actor) })
    }

    /// Leaves the story's controls and narration as they are, so that a stand-in can go on playing it.
    /// It keeps no autosaves, and records its [moves](Self::take_moves) instead.
    pub fn watching(story: Story, actor: &str) -> Result<Self, Error> {
        story.storybook(actor)?;
        Ok(Self { moves: Some(Vec::new()), ..Self::at(story, actor) })
    }

    fn at(story: Story, actor: &str) -> Self {
        Self {
            actor: actor.to_owned(),
            casting: Casting::of(&story, actor),
            words: Words::of(story.world()),
            prompt: Prompt::Busy,
            awaiting: Awaiting::Nothing,
            serial: 0,
            revision: 0,
            fresh: switching::recap(&story, actor),
            since: story.minute(),
            moved: true,
            figures: Figures::default(),
            company: None,
            long_wait: None,
            before_reply: None,
            earlier: VecDeque::new(),
            progress: Progress::from_count((story.page_count() == 0).then_some(0)),
            autosaves: None,
            moves: None,
            notes: Vec::new(),
            story,
        }
    }

    pub fn story(&self) -> &Story {
        &self.story
    }

    /// For a probe. Whatever moves the story must go through the sitting.
    pub fn story_mut(&mut self) -> &mut Story {
        &mut self.story
    }

    pub fn prompt(&self) -> &Prompt {
        &self.prompt
    }

    /// Names the present prompt. No two prompts of a sitting have the same.
    pub fn serial(&self) -> u32 {
        self.serial
    }

    /// Numbers prompts from here on, so that a page left over from another sitting is seen to be stale.
    pub fn count_from(&mut self, serial: u32) {
        self.serial = serial;
    }

    /// While the prompt is [`Prompt::Busy`], plays on toward the next one for a moment.
    pub fn advance(&mut self) {
        let last_page = self.story.page_count().saturating_add(SLICE_EVENTS);
        for _ in 0..SLICE_STEPS {
            if !self.prompt.is_busy() || self.story.page_count() >= last_page {
                break;
            }
            let step = self.step();
            self.take(step);
        }
    }

    fn step(&mut self) -> Step {
        self.story.advance(Budget::minutes(1).or_events(SLICE_EVENTS as usize))
    }

    /// Sets the prompt that a step calls for, if any.
    fn take(&mut self, step: Step) {
        match step {
            Step::Decision(menu) if menu.actor != self.actor => {
                // A save from a game with several players: the others' menus are not hers to see.
                return self.story.set_control(&menu.actor, Control::Auto).expect("whoever is asked is in the cast");
            }
            Step::Decision(menu) if self.waits_on(&menu) => return,
            Step::Decision(menu) => self.ask(menu),
            Step::Ended(ending) => {
                self.set_prompt(Prompt::ended(&ending, self.story.seed(), &self.words), Awaiting::Nothing)
            }
            Step::Failed(runaway) => self.set_prompt(Prompt::failed(&runaway, &self.words), Awaiting::Nothing),
            Step::Paused if self.is_time_to_rest() => self.set_prompt(Prompt::resting(&self.words), Awaiting::GoingOn),
            Step::Witnessed(passage) if self.has_a_stranger(&passage) => {
                self.look_round();
                return;
            }
            _ => return,
        }
        self.long_wait = None;
        self.keep_now();
    }

    fn has_a_stranger(&self, passage: &Passage) -> bool {
        let speakers = passage.spans.iter().map(|span| &span.speaker);
        speakers.chain([&passage.subject]).flatten().any(|id| self.figures.get(id).is_none())
    }

    fn is_time_to_rest(&self) -> bool {
        let is_long = self.story.minute().saturating_sub(self.since) >= REST_AFTER_MINUTES;
        is_long || self.told().len().saturating_sub(self.fresh) >= REST_AFTER_PASSAGES
    }

    fn ask(&mut self, menu: Menu) {
        if menu.kind == MenuKind::Word {
            self.look_round();
        }
        let prompt = Prompt::asking(&menu, &self.words, |id| self.figures.get(id).cloned());
        self.set_prompt(prompt, Awaiting::Pick(menu));
    }

    fn set_prompt(&mut self, prompt: Prompt, awaiting: Awaiting) {
        (self.prompt, self.awaiting, self.serial) = (prompt, awaiting, self.serial.wrapping_add(1));
    }

    fn play_on(&mut self) {
        self.set_prompt(Prompt::Busy, Awaiting::Nothing);
    }

    fn check(&self, serial: u32) -> Result<(), Error> {
        if serial == self.serial { Ok(()) } else { Err(Error::Stale) }
    }

    /// Refuses a request, for the reason with this key.
    fn refuse<T>(&self, reason: &str) -> Result<T, Error> {
        Err(Error::Refused(self.words.get(reason)))
    }

    fn told(&self) -> &[Passage] {
        self.story.storybook(&self.actor).unwrap_or_default()
    }

    /// All that she knows. This costs in proportion to the story, so it is only for a page that she opens.
    fn view(&self) -> View {
        self.story.view(&self.actor).expect("she was seated as one of the cast")
    }

    fn look_round(&mut self) -> View {
        let view = self.surroundings();
        self.figures.note(&view);
        view
    }

    /// What is in her sight.
    fn surroundings(&self) -> View {
        self.story.glance(&self.actor).expect("she was seated as one of the cast")
    }
}
