//! Whom she plays, in a world that lets her pick.

use dramaturg_engine::{Control, Narration, Story};

use super::{Awaiting, Sitting};
use crate::{Error, Prompt};

/// How the sitting finds her actor in each story.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Casting {
    /// It is always the same.
    Fixed,
    /// It is the story's protagonist. A new story has the last one's.
    Protagonist,
    /// It is the story's protagonist, whom she picks if the story has not begun.
    Asked,
}

impl Casting {
    pub(super) fn of(story: &Story, actor: &str) -> Self {
        if story.protagonist() == actor { Self::Protagonist } else { Self::Fixed }
    }
}

pub(super) fn seat(story: &mut Story, actor: &str) -> Result<(), Error> {
    story.set_control(actor, Control::Human)?;
    story.set_narration(Narration::Players);
    Ok(())
}

impl Sitting {
    /// Seats a human as a story's protagonist. Where a world has several, each new story first asks her which.
    pub fn as_protagonist(story: Story) -> Self {
        let actor = story.protagonist().to_owned();
        let mut sitting = Self::new(story, &actor).expect("a protagonist is one of the cast");
        sitting.casting = Casting::Asked;
        sitting.offer_protagonists();
        sitting
    }

    pub(super) fn actor_in(&self, story: &Story) -> String {
        if self.casting == Casting::Fixed { self.actor.clone() } else { story.protagonist().to_owned() }
    }

    /// Until she has picked, nothing is shown that only one of them knows.
    pub(super) fn is_casting(&self) -> bool {
        matches!(self.awaiting, Awaiting::Protagonist(_))
    }

    pub(super) fn offer_protagonists(&mut self) {
        let ids: Vec<_> = self.story.world().protagonists().map(str::to_owned).collect();
        if self.casting == Casting::Asked && ids.len() > 1 && self.story.page_count() == 0 {
            let cards = ids.iter().map(|id| self.story.glance(id).expect("a protagonist is one of the cast").you);
            self.set_prompt(Prompt::casting(cards, &self.words), Awaiting::Protagonist(ids));
        }
    }

    pub(super) fn play_as(&mut self, actor: String) -> Result<(), Error> {
        self.story.set_protagonist(&actor)?;
        seat(&mut self.story, &actor)?;
        self.actor = actor;
        self.play_on();
        Ok(())
    }
}
