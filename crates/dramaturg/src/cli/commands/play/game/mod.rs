//! One sitting: a story, the reply being built, undo and saves.
//!
//! The front ends get only this, and it takes from the story only the protagonist's storybook, her
//! menus and her view. So nothing that she could not know can reach the screen.

mod keeping;

use std::{
    collections::VecDeque,
    mem,
    time::{Duration, Instant},
};

use dramaturg::{Budget, Control, Menu, Step, Story, View, World};

use self::keeping::Autosave;
use super::{
    notebook::{self, Card, Topic},
    prompt::Prompt,
    shelf::Shelf,
    wording::{capitalised, line, span},
};
use crate::output::safe;

/// Choices that can be taken back. Each keeps a copy of the story.
const UNDO_DEPTH: usize = 100;

/// The longest that the screen goes unanswered while the story plays on.
const SLICE: Duration = Duration::from_millis(50);

/// With nothing to decide, the game rests after this many passages, or storyminutes.
const REST_AFTER: (usize, u32) = (100, 10_080);

/// Something that the protagonist read.
pub(super) struct Passage {
    pub(super) text: String,
    pub(super) minute: u32,
    /// Where she was, unless on the road.
    pub(super) place: Option<String>,
}

/// What a pick from the prompt means.
enum Awaiting {
    Nothing,
    Reply(Menu),
    /// Whether to make this pick, which completes the reply.
    Confirmation(usize),
    GoingOn,
}

pub(super) struct Game {
    world: World,
    story: Story,
    shelf: Shelf,
    prompt: Prompt,
    awaiting: Awaiting,
    view: Option<View>,
    passages: Vec<Passage>,
    fresh: usize,
    revision: u32,
    /// The minute of the last choice or rest.
    since: u32,
    /// The story as it was before the first pick of the reply being built.
    before_reply: Option<Story>,
    /// The story before each choice, with what was fresh then.
    earlier: VecDeque<(Story, usize)>,
    autosave: Autosave,
    unsaved: bool,
    notes: Vec<String>,
}

impl Game {
    pub(super) fn new(world: &World, seed: u64, shelf: Shelf) -> Self {
        Self {
            world: world.clone(),
            story: Story::new(world, seed),
            shelf,
            prompt: Prompt::Busy,
            awaiting: Awaiting::Nothing,
            view: None,
            passages: Vec::new(),
            fresh: 0,
            revision: 0,
            since: 0,
            before_reply: None,
            earlier: VecDeque::new(),
            autosave: Autosave::Another,
            unsaved: false,
            notes: Vec::new(),
        }
    }

    pub(super) fn title(&self) -> String {
        line(self.world.title())
    }

    pub(super) fn about(&self) -> String {
        safe(self.world.about().trim())
    }

    pub(super) fn minute(&self) -> u32 {
        self.story.minute()
    }

    pub(super) fn prompt(&self) -> &Prompt {
        &self.prompt
    }

    pub(super) fn passages(&self) -> &[Passage] {
        &self.passages
    }

    /// The position of the first passage since the last choice.
    pub(super) fn fresh(&self) -> usize {
        self.fresh.min(self.passages.len())
    }

    /// What to show when the last choice gave nothing to read, so that it is seen to have been made.
    pub(super) fn lull(&self) -> Option<String> {
        let minutes = self.story.minute().saturating_sub(self.since);
        if minutes == 0 || self.fresh() < self.passages.len() || matches!(self.prompt, Prompt::Busy) {
            return None;
        }
        let gone = format!("{} {} by.", span(minutes), if minutes == 1 { "goes" } else { "go" });
        // Without this, waiting twice would show the same screen twice.
        let quiet = self.story.minute().saturating_sub(self.passages.last().map_or(0, |last| last.minute));
        Some(if quiet > minutes { format!("{gone} All has been quiet for {}.", span(quiet)) } else { gone })
    }

    /// Changes whenever passages are taken away, rather than added.
    pub(super) fn revision(&self) -> u32 {
        self.revision
    }

    pub(super) fn here(&self) -> Card {
        self.view.as_ref().map(notebook::here).unwrap_or_default()
    }

    pub(super) fn cards(&self, topic: Topic) -> Vec<Card> {
        self.view.as_ref().map(|view| topic.cards(view, &self.passages)).unwrap_or_default()
    }

    /// Adds to what the game has to say about itself, as opposed to the story.
    pub(super) fn note(&mut self, note: impl AsRef<str>) {
        self.notes.push(safe(note.as_ref()));
    }

    pub(super) fn take_notes(&mut self) -> Vec<String> {
        mem::take(&mut self.notes)
    }

    /// While the prompt is [`Prompt::Busy`], plays on toward the next one for a moment.
    pub(super) fn advance(&mut self) {
        if !matches!(self.prompt, Prompt::Busy) {
            return;
        }
        let started = Instant::now();
        loop {
            self.step();
            if !matches!(self.prompt, Prompt::Busy) {
                self.autosave();
                break;
            } else if started.elapsed() > SLICE {
                break;
            }
        }
        self.view = self.story.view(self.world.protagonist()).ok();
    }

    fn step(&mut self) {
        let step = self.story.advance(Budget::minutes(1).or_events(1000));
        let same_reply = matches!(&step, Step::Decision(menu) if menu.can_go_back);
        if let Some(story) = self.before_reply.take_if(|_| !same_reply) {
            self.earlier.drain(..self.earlier.len().saturating_sub(UNDO_DEPTH - 1));
            self.earlier.push_back((story, self.fresh));
            self.unsaved = true;
            self.turn_the_page();
        }
        self.read_storybook();
        let is_long = self.passages.len() - self.fresh() >= REST_AFTER.0
            || self.story.minute().saturating_sub(self.since) >= REST_AFTER.1;
        (self.prompt, self.awaiting) = match step {
            Step::Decision(menu) if menu.actor == self.world.protagonist() => {
                (Prompt::asking(&menu), Awaiting::Reply(menu))
            }
            // A save from a game with several players: the others' menus are not hers to see.
            Step::Decision(menu) => {
                let _ = self.story.set_control(&menu.actor, Control::Auto);
                return;
            }
            Step::Ended(ending) => {
                let name = match ending.reason.as_str() {
                    "the end" => "The story is over".to_owned(),
                    reason => format!("Your ending: {}", line(reason)),
                };
                (Prompt::Over(format!("{name}. This was seed {}.", self.story.seed())), Awaiting::Nothing)
            }
            Step::Failed(runaway) => {
                // The last autosave can go on once the author has mended the world; this state cannot.
                self.unsaved = false;
                (Prompt::Over(format!("The story cannot go on: {}", line(&runaway.message))), Awaiting::Nothing)
            }
            Step::Paused if is_long => (Prompt::resting(), Awaiting::GoingOn),
            _ => return,
        };
    }

    fn read_storybook(&mut self) {
        let storybook = self.story.storybook(self.world.protagonist()).unwrap_or_default();
        let passage = |told: &dramaturg::Passage| Passage {
            text: safe(told.text.trim()),
            minute: told.minute,
            place: told.stage.as_deref().map(|stage| capitalised(&line(stage))),
        };
        self.passages.extend(storybook.iter().skip(self.passages.len()).map(passage));
    }

    fn turn_the_page(&mut self) {
        (self.fresh, self.since) = (self.passages.len(), self.story.minute());
    }

    /// Picks an entry of a [`Prompt::Menu`].
    pub(super) fn choose(&mut self, index: usize) {
        match &self.awaiting {
            Awaiting::Nothing => {}
            Awaiting::Reply(menu) => match menu.entries.get(index) {
                Some(entry) if entry.completes && menu.can_go_back => {
                    (self.prompt, self.awaiting) = (Prompt::confirming(&entry.sentence), Awaiting::Confirmation(index));
                }
                _ => self.reply(|story| story.choose(index)),
            },
            &Awaiting::Confirmation(pick) if index == 0 => self.reply(|story| story.choose(pick)),
            Awaiting::Confirmation(_) => self.ask_again(),
            Awaiting::GoingOn => {
                self.turn_the_page();
                self.ask_again();
            }
        }
    }

    /// Answers a [`Prompt::Typed`].
    pub(super) fn answer(&mut self, words: &str) {
        self.reply(|story| story.answer(words));
    }

    fn reply(&mut self, pick: impl FnOnce(&mut Story) -> Result<(), dramaturg::Error>) {
        let before = self.before_reply.is_none().then(|| self.story.clone());
        match pick(&mut self.story) {
            Ok(()) => self.before_reply = self.before_reply.take().or(before),
            Err(error) => self.note(format!("That will not do: {error}.")),
        }
        self.ask_again();
    }

    fn ask_again(&mut self) {
        (self.prompt, self.awaiting) = (Prompt::Busy, Awaiting::Nothing);
    }

    /// Takes back the last word of the reply, and says whether there was one.
    pub(super) fn back(&mut self) -> bool {
        if matches!(self.awaiting, Awaiting::Reply(_)) && self.story.back() {
            // Back at the first menu, no choice has been made.
            if matches!(self.story.advance(Budget::minutes(1)), Step::Decision(menu) if !menu.can_go_back) {
                self.before_reply = None;
            }
        } else if !matches!(self.awaiting, Awaiting::Confirmation(_)) {
            return false;
        }
        self.ask_again();
        true
    }

    pub(super) fn undo(&mut self) {
        let Some((story, fresh)) = self.earlier.pop_back() else {
            return self.note("There is no choice to undo.");
        };
        self.switch_to(story);
        (self.fresh, self.unsaved) = (fresh, true);
        self.note("Your last choice is undone.");
    }

    pub(super) fn restart(&mut self) {
        self.switch_to(Story::new(&self.world, self.story.seed().wrapping_add(1)));
        self.earlier.clear();
        (self.fresh, self.autosave, self.unsaved) = (0, Autosave::Another, false);
        self.note("A new story begins.");
    }

    fn switch_to(&mut self, story: Story) {
        (self.since, self.story, self.before_reply) = (story.minute(), story, None);
        self.revision += 1;
        self.passages.clear();
        self.read_storybook();
        self.ask_again();
    }
}
