//! What a front end asks for in order to draw a sitting.

use std::mem;

use dramaturg_engine::View;

use super::Sitting;
use crate::{Here, NotebookPage, Reading, Relationships, Storybook, Topic, passage::Narrator, reading::Figures};

impl Sitting {
    /// The prompt, and what has happened since her last choice.
    pub fn reading(&mut self) -> Reading {
        let (view, fresh) = (self.look_round(), self.fresh.min(self.told().len()));
        Reading {
            serial: self.serial,
            prompt: self.prompt.clone(),
            revision: self.revision,
            fresh,
            passages: self.narrator(&view, &self.figures).passages(&self.told()[fresh..]),
            moved: self.moved,
            lull: self.untold(&view),
            here: self.here_in(&view),
            minute: self.story.minute(),
            clock: view.clock,
            seed: self.story.seed().to_string(),
            can_undo: self.can_undo(),
            notes: mem::take(&mut self.notes),
        }
    }

    /// Up to `count` of the passages that she has read, from this position on.
    pub fn storybook(&self, from: usize, count: usize) -> Storybook {
        let rest = self.told().get(from..).unwrap_or_default();
        let passages = self.with_all_she_knows(|narrator| narrator.passages(&rest[..count.min(rest.len())]));
        Storybook { total: self.told().len(), passages }
    }

    /// Up to `count` of a topic's cards, from this position on.
    pub fn notebook(&self, topic: Topic, from: usize, count: usize) -> NotebookPage {
        if self.is_casting() {
            return topic.blank_page(&self.words);
        }
        self.with_all_she_knows(|narrator| topic.page(narrator, self.told(), from, count))
    }

    pub fn relationships(&self) -> Relationships {
        let mut view = self.view();
        view.people.retain(|_| !self.is_casting());
        Relationships::new(&view, &self.words)
    }

    fn narrator<'a>(&'a self, view: &'a View, figures: &'a Figures) -> Narrator<'a> {
        Narrator { story: &self.story, words: &self.words, view, figures }
    }

    fn with_all_she_knows<T>(&self, tell: impl FnOnce(&Narrator) -> T) -> T {
        let (view, mut figures) = (self.view(), self.figures.clone());
        figures.note(&view);
        tell(&self.narrator(&view, &figures))
    }

    fn here_in(&self, view: &View) -> Here {
        let world = self.story.world();
        if self.is_casting() { Here::cover(world) } else { Here::new(view, world, &self.words) }
    }

    fn untold(&self, view: &View) -> Option<String> {
        let sentences = Vec::from_iter(self.lull().into_iter().chain(self.comings_and_goings(view)));
        (!sentences.is_empty() && !self.prompt.is_busy()).then(|| sentences.join(" "))
    }

    /// It counts the quiet from the last passage, so that waiting twice does not show the same screen twice.
    fn lull(&self) -> Option<String> {
        let (now, told) = (self.story.minute(), self.told());
        let minutes = now.saturating_sub(self.since);
        let quiet = now.saturating_sub(told.last().map_or(0, |last| last.minute));
        if minutes == 0 || self.fresh < told.len() {
            return None;
        }
        let words = &self.words;
        let lull = words.fill("time.lull", &[("time", (&words.duration(minutes)).into()), ("minutes", minutes.into())]);
        if quiet <= minutes {
            return Some(lull);
        }
        Some(words.fill("time.quiet", &[("lull", (&lull).into()), ("time", (&words.duration(quiet)).into())]))
    }
}
