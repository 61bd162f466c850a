//! From a stored story to a story of the world as it is now.
//!
//! Nothing in a save is trusted. A method gives `None` for what cannot be carried over, having
//! told the [`Report`] why: a loss if the world has changed, and damage if the save contradicts itself.

mod cast;
mod decision;
mod directory;
mod drama;
mod flow;
mod history;
mod plans;
mod qualities;
mod report;
mod schedule;
mod spawned;
mod text;
mod values;

use dramaturg_world::{Storyworld, Type};

use self::directory::Directory;
use self::report::Report;
use super::{Loss, damaged, quoted, stored};
use crate::collections::{BitSet, Map};
use crate::cycle::Flow;
use crate::data::Error;
use crate::dice::Dice;
use crate::limits;
use crate::program::Program;
use crate::raw::{NONE, Raw};
use crate::script::{Overrun, State};
use crate::story::Position;
use crate::story::{Story, World};

struct Reader<'a> {
    saved: &'a stored::Story,
    program: &'a Program,
    world: &'a Storyworld,
    rules: &'a World,
    names: &'a Directory<'a>,
    report: &'a Report,
    state: &'a mut State,
    flow: &'a mut Flow,
    remembered: Option<&'a BitSet>,
    /// For each stored page and one past the last: how many of those before it are kept.
    kept_before: Vec<u32>,
    /// The entries of `shared` that have been read, and its lists as each type that has been wanted.
    shared: Vec<values::Entry<'a>>,
    lists: Map<(usize, &'a Type), Raw>,
    /// How many pages the values read since it was last cleared need to have gone before them.
    horizon: u32,
}

/// `pages` are those that are not forgotten, if any are.
pub(super) fn story(world: &World, saved: &stored::Story, pages: Option<&BitSet>) -> Result<(Story, Vec<Loss>), Error> {
    if saved.world != world.id() {
        let (theirs, ours) = (quoted(&saved.world), quoted(world.id()));
        return Err(Error::Unreadable(format!("the save is of another world: {theirs}, not {ours}")));
    }
    let mut story = Story::new(world, saved.seed);
    if matches!(saved.schedule, stored::Schedule::Classic(_)) != matches!(story.position, Position::Classic(_)) {
        return Err(Error::Unreadable("the save was made under other rules than the world has now".to_owned()));
    }
    let (program, report) = (&*world.program, Report::default());
    spawned::add(saved, &mut story.state.facts, &report);
    report.check()?;
    let names = Directory::new(saved, &story.state.facts, &report).ok_or_else(|| damaged("it lists a name twice"))?;
    let mut reader = Reader {
        saved,
        program,
        world: program.world(),
        rules: world,
        names: &names,
        report: &report,
        state: &mut story.state,
        flow: &mut story.flow,
        remembered: pages,
        kept_before: Vec::new(),
        shared: Vec::new(),
        lists: Map::default(),
        horizon: 0,
    };
    reader.state();
    report.check()?;
    // Only now may scripts run, as following a player's picks makes them.
    reader.players();
    reader.flow();
    reader.schedule(&mut story.position);
    report.check()?;

    if let Some(message) = &saved.flow.failure {
        story.state.exceed(limits::Excess::Steps);
        let told = Some(message.chars().filter(|letter| !letter.is_control()).collect());
        story.state.machine.runaway = story.state.machine.runaway.take().map(|overrun| Overrun { told, ..overrun });
    }
    drop(names);
    Ok((story, report.into_losses()))
}

impl Reader<'_> {
    /// All that scripts can see.
    fn state(&mut self) -> Option<()> {
        let saved = self.saved;
        self.report.require(saved.minute <= limits::LAST_MINUTE, "its minute is past the last")?;
        (self.state.facts.now, self.state.facts.ended) = (saved.minute, saved.ended);
        // Nothing is weighed meanwhile: a story that is too large is stopped when it goes on.
        self.state.machine.steps = i64::MAX / 2;
        (self.state.facts.dice, self.flow.players_dice) = (Dice::new(saved.dice), Dice::new(saved.players_dice));
        self.number_pages();
        self.numbering();
        self.shared_values();
        self.pages();
        self.state.facts.ending = self.value(&Type::Text, &saved.ending).unwrap_or(NONE);
        self.variables();
        self.cast();
        self.qualities();
        self.hearings();
        self.alarms();
        self.promises();
        self.cooldowns();
        self.drama();
        self.as_stood();
        self.state.reindex();
        self.introduce_newcomers();

        // A story that was stopped for its size is as large as it was then.
        let fits = self.state.machine.runaway.take().is_none() || saved.flow.failure.is_some();
        self.state.machine.steps = 0;
        self.state.renew_steps();
        self.report.require(fits, "it holds more than any story can")
    }

    /// A minute that has come.
    fn past(&self, minute: u32) -> Option<u32> {
        self.report.require(minute <= self.saved.minute, "something in it has happened in the future").map(|()| minute)
    }

    /// A minute that declared spans of time can reach: a preparation, and a journey after it.
    fn in_reach(&self, minute: u32) -> Option<u32> {
        let reach = self.saved.minute + 2 * dramaturg_world::limits::MINUTES;
        self.report.require(minute <= reach, "something in it is too far in the future").map(|()| minute)
    }
}
