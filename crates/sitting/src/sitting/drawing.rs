//! What a front end asks for in order to draw a sitting.

use std::mem;

use dramaturg_engine::View;

use super::Sitting;
use crate::{
    Here, NotebookPage, Reading, Relationships, Storybook, Topic, english,
    reading::{self, Faces},
};

impl Sitting {
    /// The prompt, and what has happened since her last choice.
    pub fn reading(&mut self) -> Reading {
        let (view, fresh) = (self.look_round(), self.fresh.min(self.told().len()));
        Reading {
            serial: self.serial,
            prompt: self.prompt.clone(),
            revision: self.revision,
            fresh,
            passages: reading::passages(&self.told()[fresh..], &view, &self.faces),
            moved: self.moved,
            lull: self.lull(),
            here: self.here_in(&view),
            minute: self.story.minute(),
            seed: self.story.seed().to_string(),
            can_undo: self.can_undo(),
            notes: mem::take(&mut self.notes),
        }
    }

    /// Up to `count` of the passages that she has read, from this position on.
    pub fn storybook(&self, from: usize, count: usize) -> Storybook {
        let rest = self.told().get(from..).unwrap_or_default();
        let (view, mut faces) = (self.view(), Faces::default());
        faces.note(&view);
        let passages = reading::passages(&rest[..count.min(rest.len())], &view, &faces);
        Storybook { total: self.told().len(), passages }
    }

    /// Up to `count` of a topic's cards, from this position on.
    pub fn notebook(&self, topic: Topic, from: usize, count: usize) -> NotebookPage {
        topic.page(&self.view(), self.told(), from, count)
    }

    pub fn relationships(&self) -> Relationships {
        Relationships::new(&self.view())
    }

    fn here_in(&self, view: &View) -> Here {
        Here::new(view, self.story.world().stages().next().is_some())
    }

    fn lull(&self) -> Option<String> {
        let (now, told) = (self.story.minute(), self.told());
        let minutes = now.saturating_sub(self.since);
        let quiet = now.saturating_sub(told.last().map_or(0, |last| last.minute));
        (minutes > 0 && self.fresh >= told.len() && !self.prompt.is_busy()).then(|| english::lull(minutes, quiet))
    }
}
