//! How the names in a save find what a world declares.

use dramaturg_world::{Name, TraitSort};

use crate::raw::{Map, Raw, Set};

/// What a save calls each sort of trait, and a message too once `_` is a space.
pub(super) const SORTS: [(TraitSort, &str); 4] = [
    (TraitSort::Actor, "trait"),
    (TraitSort::Prop, "prop_trait"),
    (TraitSort::Stage, "stage_trait"),
    (TraitSort::Mood, "mood"),
];

pub(super) const RELATION: &str = "relation";

pub(super) fn sort_name(sort: TraitSort) -> &'static str {
    SORTS.iter().find(|(each, _)| *each == sort).map_or("", |(_, name)| name)
}

/// The identifiers, with `#2`, `#3` and so on after those that repeat, as roles and `let`s can.
pub(super) fn distinct<'a>(ids: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut seen: Map<&str, u32> = Map::default();
    let number = |id: &'a String| match *seen.entry(id).and_modify(|count| *count += 1).or_insert(1) {
        1 => id.clone(),
        count => format!("{id}#{count}"),
    };
    ids.map(number).collect()
}

/// Something that the world declares, with the names that a save may know it by.
pub(super) struct Declared {
    pub(super) value: Raw,
    pub(super) id: String,
    pub(super) was: Vec<String>,
}

impl Declared {
    pub(super) fn all<'a>(names: impl Iterator<Item = &'a Name>) -> Vec<Self> {
        let names: Vec<&Name> = names.collect();
        let ids = distinct(names.iter().map(|name| &name.id));
        (0..).zip(names).zip(ids).map(|((value, name), id)| Self { value, id, was: name.was.clone() }).collect()
    }
}

/// The names of one sort that a save lists, each with what it stands for now, if anything.
/// No two stand for the same.
#[derive(Default)]
pub(super) struct Roll<'a> {
    pub(super) names: Map<&'a str, Option<Raw>>,
    claimed: Set<Raw>,
}

impl<'a> Roll<'a> {
    /// `None` if the save lists a name twice.
    pub(super) fn call(listed: &[&'a String], declared: &[Declared]) -> Option<Self> {
        let names = listed.iter().map(|name| (name.as_str(), None)).collect();
        let mut roll = Some(Self { names, claimed: Set::default() }).filter(|roll| roll.names.len() == listed.len())?;
        // A rename since the save comes first, as something new may have taken the old name.
        for each in declared {
            if !roll.names.contains_key(&*each.id) {
                roll.claim(each.value, &each.was);
            }
        }
        declared.iter().for_each(|each| roll.claim(each.value, std::slice::from_ref(&each.id)));
        declared.iter().for_each(|each| roll.claim(each.value, &each.was));
        Some(roll)
    }

    fn claim(&mut self, value: Raw, names: &[String]) {
        for name in names {
            if let Some(meaning @ None) = self.names.get_mut(name.as_str())
                && self.claimed.insert(value)
            {
                *meaning = Some(value);
            }
        }
    }

    /// Whether the world has gained this since the save.
    pub(super) fn is_new(&self, value: Raw) -> bool {
        !self.claimed.contains(&value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meanings(listed: &[&str], declared: &[(&str, &[&str])]) -> Vec<Option<Raw>> {
        let owned = |names: &[&str]| names.iter().map(|name| name.to_string()).collect::<Vec<_>>();
        let declare =
            |(value, (id, was)): (Raw, &(&str, &[&str]))| Declared { value, id: id.to_string(), was: owned(was) };
        let (listed, declared) = (owned(listed), (0..).zip(declared).map(declare).collect::<Vec<_>>());
        Roll::call(&listed.iter().collect::<Vec<_>>(), &declared).unwrap().names.into_values().collect()
    }

    #[test]
    fn an_old_name_that_is_taken_again_means_the_renamed_one_only_in_old_saves() {
        let world: &[(&str, &[&str])] = &[("Tom", &[]), ("Thomas", &["Tom"])];
        assert_eq!(meanings(&["Tom"], world), [Some(1)]);
        assert_eq!(meanings(&["Tom", "Thomas"], world), [Some(0), Some(1)]);
    }

    #[test]
    fn names_can_move_along_a_chain() {
        assert_eq!(meanings(&["a", "b"], &[("b", &["a"]), ("c", &["b"])]), [Some(0), Some(1)]);
    }

    #[test]
    fn two_names_never_come_to_mean_one_thing() {
        assert_eq!(meanings(&["a", "b"], &[("c", &["a", "b"])]), [Some(0), None]);
    }
}
