//! One telling of a world.

use std::fmt;

use dramaturg_world::Type;
use serde::{Deserialize, Serialize};

use super::{Budget, Deed, Error, Passage, Step, World};
use crate::cycle::Flow;
use crate::dice::Dice;
use crate::raw::{FATE, NONE, Raw};
use crate::schedule::Position;
use crate::state::State;
use crate::tooling::Observer;

/// One telling of a world, which the host pulls along with [`advance`](Self::advance).
///
/// A clone is a story of its own, so keeping one is all that undo takes.
#[derive(Clone)]
pub struct Story {
    pub(crate) world: World,
    pub(crate) state: State,
    pub(crate) flow: Flow,
    pub(crate) position: Position,
}

/// Who decides for an actor. All but [`Engine`](Self::Engine) make the actor a player's: never
/// bored, and with a storybook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Control {
    /// The actor is one of the cast.
    Engine,
    /// The host is given menus.
    Human,
    /// A stand-in that decides by inclination, and goes through with every `prevent`.
    Auto,
    /// A stand-in that picks evenly from each menu, with random numbers of its own.
    Random,
}

/// For whom text is rendered. It makes no difference to what happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Narration {
    /// Nobody, which is fastest.
    Off,
    /// Players, for the events that they witness. This is how a story starts.
    Players,
    /// Players, and also every [`Page`](crate::Page) as the protagonist would read it.
    Everything,
}

impl Story {
    /// A story about to start, with a human as its protagonist.
    pub fn new(world: &World, seed: u64) -> Self {
        let program = &world.program;
        let state = State { seed, dice: Dice::new(seed), ..program.start.clone() };
        Self { world: world.clone(), state, flow: Flow::new(program, seed), position: program.timetable.start(program) }
    }

    /// Starts over with another seed, and the same controls, narration and subscriptions.
    /// It is quicker than [`new`](Self::new).
    pub fn restart(&mut self, seed: u64) {
        self.state.restart(&self.world.program.start, seed);
        self.flow.restart(seed);
        self.position.restart();
    }

    /// Plays on until there is something for the host, or the budget is spent.
    pub fn advance(&mut self, budget: Budget) -> Step {
        self.advance_observed(budget, &mut ())
    }

    pub(crate) fn advance_observed(&mut self, budget: Budget, observer: &mut impl Observer) -> Step {
        self.flow.unannounced &= matches!(self.flow.outbox.front(), Some(Step::Witnessed(_)));
        self.position.advance((&self.world.program, &mut self.state, &mut self.flow), budget, observer)
    }

    /// The world that it is a story of.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The seed that it was started with.
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// The present storyminute. The first is 0.
    pub fn minute(&self) -> u32 {
        self.state.now
    }

    /// Says who decides for an actor from now on, a pending decision included.
    pub fn set_control(&mut self, actor: &str, control: Control) -> Result<(), Error> {
        let actor = self.cast_member(actor)?;
        self.flow.controls[actor as usize] = control;
        if control != Control::Engine {
            self.flow.players.entry(actor).or_default();
        }
        self.state.wake(actor);
        Ok(())
    }

    /// Says for whom text is rendered from now on.
    pub fn set_narration(&mut self, narration: Narration) {
        self.flow.narration = narration;
    }

    /// All that an actor has been shown as a player's, oldest first.
    pub fn storybook(&self, actor: &str) -> Result<&[Passage], Error> {
        let actor = self.cast_member(actor)?;
        Ok(self.flow.players.get(&actor).map_or(&[], |player| &player.storybook))
    }

    /// Hands the deed's subject a plan, due at once and ahead of his others, as `have` does.
    pub fn give_plan(&mut self, deed: &Deed) -> Result<(), Error> {
        let sentence = self.state.sentence_from(deed)?;
        self.before_change();
        if self.state.have(sentence.borrow(), NONE) {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "`{}` cannot be planned: it must be complete, not negated, not one of Fate's own verbs, and hold neither Fate nor an inactive actor",
            self.state.plain_sentence(sentence.borrow())
        )))
    }

    /// An actor other than Fate.
    pub(super) fn cast_member(&self, name: &str) -> Result<Raw, Error> {
        match self.state.layout.find(&Type::Actor, name)? {
            FATE => Err(Error::Invalid("Fate is not one of the cast".to_owned())),
            actor => Ok(actor),
        }
    }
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
