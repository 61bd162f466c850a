//! Says what a story that exceeded a limit was doing.

use dramaturg_world::Name;

use super::Run;
use crate::host::Runaway;
use crate::limits::Excess;
use crate::raw::Set;
use crate::state::{Overrun, State, register};

/// How many of the last events or plans are looked at for the verbs of a loop.
const SAMPLE: usize = 200;

impl<S, O> Run<'_, S, O> {
    #[inline(always)]
    pub(super) fn runaway(&self) -> Option<Runaway> {
        self.state.failure()
    }
}

impl State {
    #[inline(always)]
    pub(crate) fn failure(&self) -> Option<Runaway> {
        self.runaway.as_ref().map(|overrun| self.describe(overrun))
    }

    #[cold]
    fn describe(&self, overrun: &Overrun) -> Runaway {
        let (state, world) = (self, self.world());
        if let Some(message) = overrun.told.clone() {
            return Runaway { message, minute: state.now };
        }
        let placed = |name: &Name| format!("`{}` ({})", name.id, world.locate(name.spot));
        let last_events = state.history.pages.iter().rev().take(SAMPLE).map(|event| event.verb);
        let verbs: Set<_> = match overrun.excess {
            Excess::Events => last_events.collect(),
            Excess::Memory => [state.registers[register::VERB]].into_iter().chain(last_events).collect(),
            Excess::Waiting => {
                let longest =
                    (0..world.actors.len() as u32).map(|actor| state.plans.of(actor)).max_by_key(|plans| plans.len());
                let waiting = longest.into_iter().flatten().rev().take(SAMPLE).map(|plan| plan.verb);
                last_events.take(1).chain(waiting).collect()
            }
            _ => [state.registers[register::VERB]].into_iter().collect(),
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
        let mut message =
            format!("the story was stopped in minute {} because {}", state.now, overrun.excess.describe());
        if !culprits.is_empty() {
            message += &format!(": look at {}", culprits.join(", "));
        }
        Runaway { message, minute: state.now }
    }
}
