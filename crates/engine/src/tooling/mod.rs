//! The engine's insides, for Dramaturg's own tools: rehearsal, explanations and world tests.
//!
//! Nothing here is part of the stable API. Values are [`Raw`], and things go by their positions
//! in the [`Storyworld`].

mod closing;
mod drama;
mod gauges;
mod picking;
mod probe;
mod snapshot;
mod society;

use dramaturg_world::{Storyworld, Type};

pub use closing::{Closing, closing};
pub use drama::{PursuitFacts, StepFacts, ThreadFacts};
pub use gauges::{Changes, Gauge, Gauges};
pub use picking::choose_sentence;
pub use probe::{EventFacts, PlanFacts};
pub use snapshot::{Alarm, Snapshot};
pub use society::{PromiseFacts, SocietyTotals};

pub use crate::cycle::{Observer, Probe};
pub use crate::raw::{FATE, INVENTED, NONE, NOWHERE, PROP_THING, Raw, TRUE, ToRaw, float, number, some, wide};
use crate::script::Translation;
pub use crate::watch::{
    ExpectedStep, FalseBelief, Hitch, HostCall, Motive, NO_PLAN, Note, Notice, OptionRef, Outcome, Reasoning, Site,
    Stay, StepFailure, WantChange, Withdrawal,
};
use crate::{Budget, Error, Step, Story, World};

/// A number or a bnumber, without the digits that only 64 bits would show of a bnumber.
pub fn readable(value: Raw) -> f64 {
    let is_bnumber = wide(value).abs() < 1.0 && number(float(value)) == value;
    if is_bnumber { crate::script::widened(float(value)) } else { wide(value) }
}

/// Readies a world for play. It must come from the compiler, or have been validated.
pub fn load(world: Storyworld) -> World {
    World::translate(world, Translation::Optimised)
}

/// Like [`load`], with its scripts translated word for word. It tells the same stories, slowly.
pub fn load_unoptimised(world: Storyworld) -> World {
    World::translate(world, Translation::WordForWord)
}

/// The same world, with a counter of steps on each line of its scripts. It tells the same stories.
pub fn profiled(world: &World) -> World {
    World { language: world.language, ..World::translate(storyworld(world).clone(), Translation::Profiled) }
}

/// What the stories of a [`profiled`] world have cost: each counted part of a line, its steps, and how often it ran.
pub fn line_costs(world: &World) -> Vec<(dramaturg_world::Spot, u64, u64)> {
    world.program.routines.profile.as_ref().map(|profile| profile.counts()).unwrap_or_default()
}

pub fn storyworld(world: &World) -> &Storyworld {
    world.program.world()
}

/// The language that a world is read in.
pub fn lexicon(world: &World) -> &dramaturg_wording::Lexicon {
    world.lexicon()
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
    crate::host::advance(story, budget, observer)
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
