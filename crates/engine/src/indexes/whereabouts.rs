//! Who and what is on each stage, and what each actor owns.

use crate::collections::{Shared, Table, store};
use crate::facts::Cast;
use crate::raw::{FATE, NOWHERE, Raw};

store! {
    /// Each list is in order.
    pub(crate) struct Whereabouts {
        /// The actors on each stage, whatever their state. Fate is on none.
        pub(crate) rosters: Table<Vec<Raw>>,
        /// The props on each stage.
        pub(crate) inventories: Table<Vec<Raw>>,
        /// The props that each actor owns.
        pub(crate) holdings: Table<Vec<Raw>>,
        /// The active actors but Fate.
        pub(crate) active: Shared<Vec<Raw>>,
        /// Whether a meeting may have come about since the schedule last looked.
        pub(crate) changed: bool,
        /// Goes up whenever an actor becomes able or unable.
        pub(crate) ability_changes: u64,
        /// Goes up whenever a stage's coordinates change.
        pub(crate) map_changes: u64,
    }
}

impl Whereabouts {
    pub(super) fn of(cast: &Cast) -> Self {
        let lists = |count: usize, members: &mut dyn Iterator<Item = (Raw, Raw)>| {
            let mut lists = vec![Vec::new(); count];
            members.for_each(|(member, list)| lists[list as usize].push(member));
            lists.into_iter().collect()
        };
        let actors = || (0..).zip(cast.actors.iter()).filter(|&(id, _)| id != FATE);
        let props = || (0..).zip(cast.props.iter());
        Self {
            rosters: lists(cast.stages.len(), &mut actors().map(|(id, actor)| (id, actor.location))),
            inventories: lists(cast.stages.len(), &mut props().map(|(id, prop)| (id, prop.location))),
            holdings: lists(cast.actors.len(), &mut props().map(|(id, prop)| (id, prop.owner))),
            active: Shared::new(actors().filter(|(_, actor)| actor.active).map(|(id, _)| id).collect()),
            changed: true,
            ability_changes: 0,
            map_changes: 0,
        }
    }

    /// Those on a stage, whatever their state. Nobody is on Nowhere.
    #[inline]
    pub(crate) fn roster(&self, stage: Raw) -> &[Raw] {
        if stage == NOWHERE { &[] } else { &self.rosters[stage as usize] }
    }

    /// A stage's `actors`.
    #[inline]
    pub(crate) fn evident_on(&self, cast: &Cast, stage: Raw) -> impl Iterator<Item = Raw> {
        self.roster(stage).iter().copied().filter(|&actor| cast.actor(actor).is_evident())
    }

    /// Moves a member from one list of a table to another.
    pub(crate) fn transfer(lists: &mut Table<Vec<Raw>>, member: Raw, from: Raw, to: Raw) {
        if from != to {
            Self::set_member(&mut lists[from as usize], member, false);
            Self::set_member(&mut lists[to as usize], member, true);
        }
    }

    /// Adds to or removes from a sorted list.
    pub(crate) fn set_member(list: &mut Vec<Raw>, member: Raw, present: bool) {
        match list.binary_search(&member) {
            Ok(at) if !present => {
                list.remove(at);
            }
            Err(at) if present => list.insert(at, member),
            _ => {}
        }
    }
}
