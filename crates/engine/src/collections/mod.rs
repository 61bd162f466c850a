//! Collections whose copies share what neither has changed, so that a snapshot of a story is cheap.
//!
//! While one is small it is a plain vector, which is what keeps small worlds fast. General persistent
//! collections pay for their sharing at every read, whatever their size.

mod bit_set;
mod chunks;
mod runs;
mod shared;
mod shared_map;
mod table;

pub(crate) use bit_set::BitSet;
pub(crate) use chunks::{Chunk, unshared};
pub(crate) use runs::{FEW, Runs, Span};
pub(crate) use shared::Shared;
pub(crate) use shared_map::SharedMap;
pub(crate) use table::Table;

/// A hash map that iterates in the order of insertion, the same on every platform.
pub(crate) type Map<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
/// The set that goes with [`Map`].
pub(crate) type Set<K> = indexmap::IndexSet<K, rustc_hash::FxBuildHasher>;

/// Visits the positions at which two runs of one length differ. Few do, so they are compared eight at a time.
#[inline(always)]
pub(crate) fn for_each_difference<T: PartialEq>(old: &[T], new: &[T], mut visit: impl FnMut(usize)) {
    let ((old_eights, old_rest), (new_eights, new_rest)) = (old.as_chunks::<8>(), new.as_chunks::<8>());
    let mut compare = |start: usize, old: &[T], new: &[T]| {
        for (at, (old, new)) in old.iter().zip(new).enumerate() {
            if old != new {
                visit(start + at);
            }
        }
    };
    for (eight, (old, new)) in old_eights.iter().zip(new_eights).enumerate() {
        if old != new {
            compare(8 * eight, old, new);
        }
    }
    compare(8 * old_eights.len(), old_rest, new_rest);
}

/// A part of a story that can be marked, by cloning it, and rolled back.
pub(crate) trait Store: Clone {
    /// Goes back to an earlier copy of itself, at a cost that follows what has changed since.
    /// Any copy made after that one is then no longer a mark to go back to.
    #[inline]
    fn roll_back(&mut self, mark: &Self) {
        self.clone_from(mark);
    }

    /// Roughly how much it holds, if that can grow.
    fn bytes(&self) -> usize {
        0
    }

    /// Goes up with every change, if it is a collection.
    fn changes(&self) -> usize {
        0
    }
}

impl Store for bool {}
impl Store for u32 {}
impl Store for u64 {}
impl Store for usize {}
impl<T: Clone> Store for Vec<T> {}
impl<T: Clone> Store for std::collections::VecDeque<T> {}

/// Declares a struct of stores, and makes it one, so that no field can be left out of a rollback.
macro_rules! store {
    ($(#[$about:meta])* $seen:vis struct $name:ident { $($(#[$doc:meta])* $visible:vis $field:ident: $ty:ty,)* }) => {
        $(#[$about])*
        #[derive(Clone)]
        $seen struct $name { $($(#[$doc])* $visible $field: $ty,)* }

        impl $crate::collections::Store for $name {
            #[inline]
            fn roll_back(&mut self, mark: &Self) {
                $(self.$field.roll_back(&mark.$field);)*
            }

            fn bytes(&self) -> usize {
                0 $(+ self.$field.bytes())*
            }

            fn changes(&self) -> usize {
                0_usize $(.wrapping_add(self.$field.changes()))*
            }
        }
    };
}
pub(crate) use store;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    store! {
        #[derive(Default)]
        struct All {
            numbers: Table<u64>,
            lists: Table<Vec<u64>>,
            map: SharedMap<u64, u64>,
            runs: Runs<u64>,
        }
    }

    #[derive(Clone, Default)]
    struct Model {
        numbers: Vec<u64>,
        lists: Vec<Vec<u64>>,
        map: Map<u64, u64>,
        runs: Vec<(Span, Vec<u64>)>,
    }

    fn assert_alike(all: &All, model: &Model) {
        assert!(all.numbers.iter().eq(&model.numbers) && all.lists.iter().eq(&model.lists));
        assert!(all.map.iter().eq(&model.map));
        assert!((0..9000).step_by(7).all(|key| all.map.get(&key) == model.map.get(&key)));
        assert!(model.runs.iter().all(|(span, run)| all.runs.get(*span) == run));
        assert_eq!(all.numbers.get(model.numbers.len()), None);
    }

    #[test]
    fn copies_are_independent_and_marks_are_returned_to() {
        for seed in 0..12 {
            let (mut dice, mut all, mut model) = (Dice::new(seed), All::default(), Model::default());
            let mut marks = vec![(all.clone(), model.clone())];
            for _ in 0..30 {
                let only_adds = dice.pick(2) == 0;
                for _ in 0..dice.pick(1500) {
                    let value = dice.pick(9000) as u64;
                    all.numbers.push(value);
                    model.numbers.push(value);
                    all.lists.push(vec![value]);
                    model.lists.push(vec![value]);
                    let run = vec![value; dice.pick(9)];
                    model.runs.push((all.runs.push(&run), run));
                    if !only_adds || !model.map.contains_key(&value) {
                        let at = dice.pick(model.numbers.len());
                        all.map.insert(value, at as u64);
                        model.map.insert(value, at as u64);
                    }
                    if !only_adds {
                        let at = dice.pick(model.numbers.len());
                        (all.numbers[at], model.numbers[at]) = (value, value);
                        all.lists[at].push(value);
                        model.lists[at].push(value);
                    }
                }
                let (earlier, as_it_was) = &marks[marks.len() - 1];
                let differs = |&at: &usize| model.numbers.get(at) != as_it_was.numbers.get(at);
                let mut differences = Vec::new();
                all.numbers.for_each_difference(&earlier.numbers, |at| differences.push(at));
                assert_eq!(differences, Vec::from_iter((0..model.numbers.len()).filter(differs)));
                if dice.pick(4) == 0 {
                    marks.truncate(1 + dice.pick(marks.len()));
                    all.roll_back(&marks[marks.len() - 1].0);
                    model = marks[marks.len() - 1].1.clone();
                } else {
                    marks.push((all.clone(), model.clone()));
                }
                assert_alike(&all, &model);
            }
            marks.iter().for_each(|(all, model)| assert_alike(all, model));
        }
    }
}
