//! Playing a story, and saying who plays.

use std::fmt;

use dramaturg_world::Type;

use crate::cycle::Observer;
use crate::data::{Budget, Call, Control, Deed, Error, Narration, Passage, Step};
use crate::raw::{FATE, NONE, Raw};
use crate::story::{Story, World};

impl Story {
    /// Plays on until there is something for the host, or the budget is spent.
    pub fn advance(&mut self, budget: Budget) -> Step {
        advance(self, budget, &mut ())
    }

    /// The world that it is a story of.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The seed that it was started with.
    pub fn seed(&self) -> u64 {
        self.state.facts.seed
    }

    /// The present storyminute. The first is 0.
    pub fn minute(&self) -> u32 {
        self.state.facts.now
    }

    /// The actor whom this story is about.
    pub fn protagonist(&self) -> &str {
        &self.state.facts.cast.profile(self.state.facts.drama.protagonist).name.id
    }

    /// Picks one of the world's [`protagonists`](World::protagonists), who takes over the control that the
    /// usual one had. It has to come before the story starts.
    pub fn set_protagonist(&mut self, actor: &str) -> Result<(), Error> {
        let (new, old) = (self.cast_member(actor)?, self.state.facts.drama.protagonist);
        let (choices, id) = (Vec::from_iter(self.world.protagonists()), self.state.facts.identifier(&Type::Actor, new));
        if !choices.contains(&&*id) {
            return Err(Error::Invalid(format!("this world is played as {}, not as {id}", choices.join(" or "))));
        } else if new != old && self.state.facts.history.pages.len() > 0 {
            return Err(Error::Invalid(format!("this story has begun, and its protagonist is {}", self.protagonist())));
        } else if new != old {
            let control = self.flow.control(old);
            self.flow.seat(&mut self.state, old, Control::Engine);
            self.flow.players.shift_remove(&old);
            self.flow.seat(&mut self.state, new, control);
            self.state.facts.drama.protagonist = new;
            self.log(|| Call::Protagonist(actor.to_owned()));
        }
        Ok(())
    }

    /// Says who decides for an actor from now on, a pending decision included.
    pub fn set_control(&mut self, actor: &str, control: Control) -> Result<(), Error> {
        let player = self.cast_member(actor)?;
        if control == Control::Host {
            self.require_standard_rules()?;
        }
        self.flow.seat(&mut self.state, player, control);
        self.index_for_offers();
        self.state.wake(player);
        self.log(|| Call::Control { actor: actor.to_owned(), control });
        Ok(())
    }

    /// Says for whom text is rendered from now on.
    pub fn set_narration(&mut self, narration: Narration) {
        self.flow.narration = narration;
    }

    /// All that an actor has been shown as a player's, oldest first.
    pub fn storybook(&self, actor: &str) -> Result<&[Passage], Error> {
        let actor = self.cast_member(actor)?;
        Ok(self.flow.players.get(&actor).map_or(&[], |player| player.storybook.worded(&self.state, actor)))
    }

    /// Hands the deed's subject a plan, due at once and ahead of his others, as `have` does.
    pub fn give_plan(&mut self, deed: &Deed) -> Result<(), Error> {
        let sentence = self.state.sentence_from(deed)?;
        self.before_change();
        if self.state.have(sentence.borrow(), NONE) {
            self.log(|| Call::GivePlan(deed.clone()));
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "`{}` cannot be planned: it must be complete, not negated, not one of Fate's own verbs, and hold neither Fate nor an inactive actor",
            self.state.plain_sentence(sentence.borrow())
        )))
    }

    /// An actor other than Fate.
    pub(super) fn cast_member(&self, name: &str) -> Result<Raw, Error> {
        match self.state.facts.find(&Type::Actor, name)? {
            FATE => Err(Error::Invalid("Fate is not one of the cast".to_owned())),
            actor => Ok(actor),
        }
    }
}

/// [`Story::advance`], before an observer.
#[inline]
pub(crate) fn advance(story: &mut Story, budget: Budget, observer: &mut impl Observer) -> Step {
    if story.tape.is_none() { story.play_on(budget, observer) } else { story.advance_on_tape(budget, observer) }
}

impl fmt::Debug for Story {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut story = formatter.debug_struct("Story");
        story
            .field("world", &self.world)
            .field("seed", &self.seed())
            .field("minute", &self.minute())
            .finish_non_exhaustive()
    }
}
