//! Says what a story that exceeded a limit was doing.

use dramaturg_world::Name;

use crate::collections::Set;
use crate::data::Runaway;
use crate::limits::Excess;
use crate::script::{Overrun, State, register};

/// How many of the last events or plans are looked at for the verbs of a loop.
const SAMPLE: usize = 200;

#[inline(always)]
pub(crate) fn failure(state: &State) -> Option<Runaway> {
    state.machine.runaway.as_ref().map(|overrun| describe(state, overrun))
}

#[cold]
fn describe(state: &State, overrun: &Overrun) -> Runaway {
    let world = state.world();
    if let Some(message) = overrun.told.clone() {
        return Runaway { message, minute: state.facts.now };
    }
    let placed = |name: &Name| format!("`{}` ({})", name.id, world.locate(name.spot));
    let last_events = state.facts.history.pages.iter().rev().take(SAMPLE).map(|event| event.verb);
    let verbs: Set<_> = match overrun.excess {
        Excess::Events => last_events.collect(),
        Excess::Memory => [state.machine.registers[register::VERB]].into_iter().chain(last_events).collect(),
        Excess::Waiting => {
            let longest = state.facts.plans.lists.iter().max_by_key(|plans| plans.len());
            let waiting = longest.into_iter().flatten().rev().take(SAMPLE).map(|plan| plan.verb);
            last_events.take(1).chain(waiting).collect()
        }
        _ => [state.machine.registers[register::VERB]].into_iter().collect(),
    };
    let verbs = verbs.iter().rev().filter_map(|&verb| world.verbs.get(verb as usize));
    let mut names: Vec<&Name> = verbs.map(|verb| &verb.name).collect();
    names.extend(overrun.script.as_ref().filter(|script| !names.iter().any(|name| name.id == script.id)));
    // A built-in verb is of use to the author only when nothing of her own can be named.
    if names.iter().any(|name| name.spot.line > 0) {
        names.retain(|name| name.spot.line > 0);
    }
    let mut culprits: Vec<String> = names.into_iter().map(placed).collect();
    if culprits.is_empty() {
        culprits.extend(world.initiatives.iter().take(SAMPLE).map(|initiative| placed(&initiative.name)));
    }
    let mut message = format!(
        "the story was stopped in minute {} because {}",
        state.facts.now,
        overrun.excess.describe(state.facts.cast.actors.len())
    );
    if !culprits.is_empty() {
        message += &format!(": look at {}", culprits.join(", "));
    }
    Runaway { message, minute: state.facts.now }
}
