//! How the names in a save find what a world declares.

use dramaturg_world::{LIBRARY_MARK, Name, Storyworld, TraitSort, replies};

use super::stored;
use crate::collections::{Map, Set};
use crate::raw::Raw;

/// What a save calls each sort of trait, and a message too once `_` is a space.
pub(super) const SORTS: [(TraitSort, &str); 4] = [
    (TraitSort::Actor, "trait"),
    (TraitSort::Prop, "prop_trait"),
    (TraitSort::Stage, "stage_trait"),
    (TraitSort::Mood, "mood"),
];

pub(crate) const RELATION: &str = "relation";

pub(crate) fn sort_name(sort: TraitSort) -> &'static str {
    SORTS.iter().find(|(each, _)| *each == sort).map_or("", |(_, name)| name)
}

/// The identifiers, with `#2`, `#3` and so on after those that repeat, as roles and `let`s can.
pub(super) fn distinct<'a, S: AsRef<str> + ?Sized + 'a>(ids: impl Iterator<Item = &'a S>) -> Vec<String> {
    let mut seen: Map<&str, u32> = Map::default();
    let number = |id: &'a str| match *seen.entry(id).and_modify(|count| *count += 1).or_insert(1) {
        1 => id.to_owned(),
        count => format!("{id}#{count}"),
    };
    ids.map(S::as_ref).map(number).collect()
}

/// What a save keeps of its world, beyond names, to tell what they mean after an edit.
pub(super) fn hints(world: &Storyworld) -> stored::Hints {
    let mut from_libraries = Vec::new();
    let mut add = |list: &str, names: &mut dyn Iterator<Item = &Name>| {
        from_libraries.extend(names.filter(|name| name.from_library).map(|name| format!("{list}:{}", name.id)));
    };
    add("actor", &mut world.actors.iter().map(|each| &each.name));
    add("prop", &mut world.props.iter().map(|each| &each.name));
    add("stage", &mut world.stages.iter().map(|each| &each.name));
    add("verb", &mut world.verbs.iter().map(|each| &each.name));
    add("variable", &mut world.variables.iter().map(|each| &each.name));
    add("initiative", &mut world.initiatives.iter().map(|each| &each.name));
    add("words type", &mut world.word_types.iter().map(|each| &each.name));
    add(RELATION, &mut world.relations.iter().map(|each| &each.name));
    for (sort, list) in SORTS {
        add(list, &mut world.traits.iter().filter(|each| each.sort == sort).map(|each| &each.name));
    }
    for verb in &world.verbs {
        let roles = distinct(verb.roles.iter().map(|role| &role.name.id)).into_iter().zip(&verb.roles);
        let roles = roles.filter(|(_, role)| role.name.from_library);
        from_libraries.extend(roles.map(|(id, _)| format!("role:{}:{id}", verb.name.id)));
    }
    let bodies = replies::records(world).into_iter().filter_map(|record| Some((record.id, record.body?)));
    stored::Hints {
        from_libraries,
        reply_bodies: bodies.map(|(id, body)| (id, body.wording, body.behaviour)).collect(),
    }
}

/// Something that the world declares, with the names that a save may know it by.
pub(super) struct Declared {
    pub(super) value: Raw,
    pub(super) id: String,
    pub(super) was: Vec<String>,
    pub(super) from_library: bool,
}

impl Declared {
    pub(super) fn all<'a>(names: impl Iterator<Item = &'a Name>) -> Vec<Self> {
        let names: Vec<&Name> = names.collect();
        let ids = distinct(names.iter().map(|name| &name.id));
        let declared = |((value, name), id): ((Raw, &Name), String)| Self {
            value,
            id,
            was: name.was.clone(),
            from_library: name.from_library,
        };
        (0..).zip(names).zip(ids).map(declared).collect()
    }
}

/// An identifier without what tells it from others of the same name.
fn bare(id: &str) -> &str {
    let id = id.split_once('#').map_or(id, |(id, _)| id);
    id.strip_suffix(LIBRARY_MARK).unwrap_or(id)
}

/// For a save that does not say: which of its names were a library's.
pub(super) fn guess_libraries(listed: &[&String], declared: &[Declared]) -> Vec<bool> {
    let (is_listed, mut own, mut library) =
        (Set::from_iter(listed.iter().map(|name| name.as_str())), Set::default(), Set::default());
    for each in declared {
        let side = if each.from_library { &mut library } else { &mut own };
        side.insert(each.id.as_str());
        if !is_listed.contains(&*each.id) {
            side.extend(each.was.iter().map(String::as_str).chain([bare(&each.id)]));
        }
    }
    // The libraries' declarations are listed ahead of the world's.
    let last_of_library =
        listed.iter().rposition(|name| library.contains(name.as_str()) && !own.contains(name.as_str()));
    let was_library = |(at, name): (usize, &&String)| match own.contains(name.as_str()) {
        true => Some(at) < last_of_library && library.contains(&*format!("{name}{LIBRARY_MARK}")),
        false => library.contains(name.as_str()),
    };
    listed.iter().enumerate().map(was_library).collect()
}

/// The names of one sort that a save lists, each with what it stands for now, if anything.
/// No two stand for the same.
#[derive(Default)]
pub(super) struct Roll<'a> {
    pub(super) names: Map<&'a str, Option<Raw>>,
    claimed: Set<Raw>,
}

impl<'a> Roll<'a> {
    /// `were_library` has an entry for each listed name. `None` if the save lists a name twice.
    pub(super) fn call(listed: &[&'a String], were_library: &[bool], declared: &[Declared]) -> Option<Self> {
        let names = listed.iter().map(|name| (name.as_str(), None)).collect();
        let mut roll = Some(Self { names, claimed: Set::default() }).filter(|roll| roll.names.len() == listed.len())?;
        // The world's names and the libraries' are kept apart, until one has nothing left on its own side.
        for side in [Some(false), Some(true), None] {
            let is_open = |at: &usize| roll.names[*at].is_none() && side.is_none_or(|side| were_library[*at] == side);
            let positions: Vec<usize> = (0..listed.len()).filter(is_open).collect();
            let on_side =
                |each: &&Declared| roll.is_new(each.value) && side.is_none_or(|side| each.from_library == side);
            let declared: Vec<&Declared> = declared.iter().filter(on_side).collect();
            let ids = distinct(positions.iter().map(|&at| bare(listed[at])));
            let meanings = Roll::among(&ids, &declared);
            for (at, value) in positions.into_iter().zip(meanings).filter_map(|(at, value)| Some((at, value?))) {
                roll.names[at] = Some(value);
                roll.claimed.insert(value);
            }
        }
        Some(roll)
    }

    /// What each of these distinct names stands for.
    fn among(listed: &'a [String], declared: &[&Declared]) -> Vec<Option<Raw>> {
        let mut roll =
            Self { names: listed.iter().map(|name| (name.as_str(), None)).collect(), claimed: Set::default() };
        let ids = distinct(declared.iter().map(|each| bare(&each.id)));
        // A rename since the save comes first, as something new may have taken the old name.
        for (each, id) in declared.iter().zip(&ids) {
            if !roll.names.contains_key(&**id) {
                roll.claim(each.value, &each.was);
            }
        }
        declared.iter().zip(&ids).for_each(|(each, id)| roll.claim(each.value, std::slice::from_ref(id)));
        declared.iter().for_each(|each| roll.claim(each.value, &each.was));
        roll.names.into_values().collect()
    }

    /// Lists one more name. `None` if it is there already.
    pub(super) fn add(&mut self, name: &'a str, value: Option<Raw>) -> Option<()> {
        let value = value.filter(|&value| self.claimed.insert(value));
        self.names.insert(name, value).is_none().then_some(())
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
        let declare = |(value, (id, was)): (Raw, &(&str, &[&str]))| Declared {
            value,
            id: id.to_string(),
            was: owned(was),
            from_library: false,
        };
        let (listed, declared) = (owned(listed), (0..).zip(declared).map(declare).collect::<Vec<_>>());
        Roll::call(&listed.iter().collect::<Vec<_>>(), &vec![false; listed.len()], &declared)
            .unwrap()
            .names
            .into_values()
            .collect()
    }

    #[test]
    fn an_old_name_that_is_taken_again_means_the_renamed_one_only_in_old_saves() {
        let world: &[(&str, &[&str])] = &[("Tom", &[]), ("Thomas", &["Tom"])];
        assert_eq!(meanings(&["Tom"], world), [Some(1)]);
        assert_eq!(meanings(&["Tom", "Thomas"], world), [Some(0), Some(1)]);
    }

    #[test]
    fn a_save_without_hints_shows_by_its_order_which_names_were_a_librarys() {
        let declare = |(value, (id, from_library)): (Raw, (&str, bool))| Declared {
            value,
            id: id.to_owned(),
            was: Vec::new(),
            from_library,
        };
        let declared: Vec<_> = (0..).zip([("x@library", true), ("y", true), ("x", false)]).map(declare).collect();
        let [x, y] = ["x", "y"].map(str::to_owned);
        assert_eq!(guess_libraries(&[&x, &y], &declared), [true, true]);
        assert_eq!(guess_libraries(&[&y, &x], &declared), [true, false]);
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
