//! Alarms that have been set and have not fired.

use std::collections::BTreeMap;

use dramaturg_world::Entity;

use crate::raw::Raw;

#[derive(Clone, Debug, Default)]
pub(crate) struct Alarms {
    /// The owner of each time alarm, by its minute and the order set.
    pub(crate) times: BTreeMap<(u32, u64), Raw>,
    /// In the order set.
    pub(crate) meetings: Vec<Meeting>,
    set: u64,
}

/// A meeting, prop or stage alarm.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting {
    pub(crate) owner: Raw,
    pub(crate) sought: Entity,
}

impl Alarms {
    pub(crate) fn len(&self) -> usize {
        self.times.len() + self.meetings.len()
    }

    pub(crate) fn set_time(&mut self, owner: Raw, minute: u32) {
        self.times.insert((minute, self.set), owner);
        self.set += 1;
    }

    #[inline]
    pub(crate) fn any_due(&self, now: u32) -> bool {
        !self.times.is_empty() && self.times.first_key_value().is_some_and(|(&(minute, _), _)| minute <= now)
    }

    /// Removes the time alarms that are due by `now` and that `fires` accepts, given their minute
    /// and owner. Gives the owners, in the order set.
    pub(crate) fn take_due(&mut self, now: u32, fires: impl Fn(u32, Raw) -> bool) -> Vec<Raw> {
        let mut due: Vec<_> = self.times.extract_if(..=(now, u64::MAX), |&(at, _), owner| fires(at, *owner)).collect();
        due.sort_by_key(|&((_, order), _)| order);
        due.into_iter().map(|(_, owner)| owner).collect()
    }
}
