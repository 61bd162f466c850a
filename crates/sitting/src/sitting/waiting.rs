//! Waiting until something happens: one choice that passes turn after turn.

use std::collections::BTreeSet;

use dramaturg_engine::{Menu, View};

use super::{Choice, Sitting};
use crate::Error;

/// How things stood when she began to wait.
pub(super) struct LongWait {
    verbs: BTreeSet<Option<String>>,
    in_sight: Vec<String>,
}

fn verbs(menu: &Menu) -> BTreeSet<Option<String>> {
    menu.entries.iter().map(|entry| entry.verb.clone()).collect()
}

fn in_sight(view: View) -> Vec<String> {
    view.stage.into_iter().chain(view.people).chain(view.things).map(|card| card.id).collect()
}

fn wait_on(menu: &Menu) -> Option<Choice> {
    menu.entries.iter().position(|entry| entry.waits).map(Choice::Entry)
}

impl Sitting {
    pub(super) fn wait_long(&mut self, menu: Menu) -> Result<(), Error> {
        let long_wait = LongWait { verbs: verbs(&menu), in_sight: in_sight(self.look_round()) };
        let step = self.commit(&menu, wait_on(&menu).ok_or(Error::Stale)?)?;
        self.long_wait = Some(long_wait);
        self.take(step);
        Ok(())
    }

    /// Passes this turn for her, if she is waiting and there is nothing new to read, to see or to do.
    pub(super) fn waits_on(&mut self, menu: &Menu) -> bool {
        let (Some(before), Some(wait)) = (&self.long_wait, wait_on(menu)) else { return false };
        self.told().len() == self.fresh
            && !self.is_time_to_rest()
            && verbs(menu).is_subset(&before.verbs)
            && in_sight(self.surroundings()) == before.in_sight
            && self.pass(menu, wait, true).is_ok()
    }
}
