//! The engine's insides, for Dramaturg's own tools: rehearsal, explanations and world tests.
//!
//! Nothing here is part of the stable API. Values are [`Raw`], and things go by their positions
//! in the [`Storyworld`].

mod closing;
mod gauges;
mod observer;
mod picking;
mod probe;
mod snapshot;
mod society;

use std::sync::Arc;

use dramaturg_world::{Storyworld, Type, VerbId, VerbOption};

pub use closing::{Closing, closing};
pub use gauges::{Gauge, Gauges};
pub use observer::{Hitch, Motive, Note, Notice, Observer, Stay, Withdrawal};
pub use picking::choose_sentence;
pub use probe::{EventFacts, PlanFacts, Probe};
pub use snapshot::{Alarm, Snapshot};
pub use society::{PromiseFacts, SocietyTotals};

use crate::program::Program;
pub use crate::raw::{FATE, INVENTED, NONE, NOWHERE, PROP_THING, Raw, TRUE, float, number, some};
use crate::{Budget, Error, Step, Story, World};

/// Where options stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Site {
    Role { verb: VerbId, index: usize },
    Replies { verb: VerbId },
    Initiative { index: usize },
}

/// An option, by its site and its position there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OptionRef {
    pub site: Site,
    pub index: usize,
}

impl Site {
    pub fn options(self, world: &Storyworld) -> &[VerbOption] {
        match self {
            Self::Role { verb, index } => &world.verbs[verb.index()].roles[index].options,
            Self::Replies { verb } => &world.verbs[verb.index()].replies,
            Self::Initiative { index } => &world.initiatives[index].options,
        }
    }
}

impl OptionRef {
    pub fn get(self, world: &Storyworld) -> &VerbOption {
        &self.site.options(world)[self.index]
    }
}

/// Readies a world for play. It must come from the compiler, or have been validated.
pub fn load(world: Storyworld) -> World {
    World { program: Arc::new(Program::new(world, true)) }
}

/// Like [`load`], with its scripts translated word for word. It tells the same stories, slowly.
pub fn load_unoptimised(world: Storyworld) -> World {
    World { program: Arc::new(Program::new(world, false)) }
}

pub fn storyworld(world: &World) -> &Storyworld {
    world.program.world()
}

/// Something declared, by its identifier.
pub fn find(world: &World, ty: &Type, id: &str) -> Result<Raw, Error> {
    world.program.layout.find(ty, id)
}

/// The sites that [`Note`]s number: every role, initiative, and set of replies.
pub fn sites(world: &World) -> &[Site] {
    &world.program.sites
}

/// The options that [`Note`]s number.
pub fn options(world: &World) -> &[OptionRef] {
    &world.program.options
}

/// [`Story::advance`], before an observer.
pub fn advance(story: &mut Story, budget: Budget, observer: &mut impl Observer) -> Step {
    story.advance_observed(budget, observer)
}

/// Runs statements with no event and no `me`, between two steps, as a change that the host makes.
pub fn execute(story: &mut Story, statements: &[dramaturg_world::Statement]) {
    story.before_change();
    probe(story).execute(statements);
}

/// Looks into a story between two steps.
pub fn probe(story: &mut Story) -> Probe<'_> {
    Probe::new(&story.world.program, &mut story.state)
}
