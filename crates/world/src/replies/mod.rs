//! The identifiers of scenes' replies, and which reply an old one means after the world is edited.
//!
//! A reply's identifier is its parent's, `/` and its label. The second of two alike ends in `#2`.

mod pairing;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::pairing::Reply;
use crate::{Aim, Nature, ReplyBody, Storyworld, Verb, VerbId};

/// What is kept of a reply, to find it in a later edition of its world.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    /// `None` if it comes from a release that did not keep this.
    pub body: Option<ReplyBody>,
}

/// The identifier of the `nth` reply, from 1, that has this label and this parent.
pub fn id(parent: &str, label: &str, nth: usize) -> String {
    // A label's own `/` or `#` must not read as another reply's path or ordinal.
    let escaped = label.replace('\\', r"\\").replace('/', r"\/").replace('#', r"\#");
    if nth > 1 { format!("{parent}/{escaped}#{nth}") } else { format!("{parent}/{escaped}") }
}

/// The parent and the label that [`id`] was given.
fn parts(id: &str) -> Option<(&str, String)> {
    let (mut parent, mut label, mut in_ordinal) = (None, String::new(), false);
    let mut letters = id.char_indices();
    while let Some((at, letter)) = letters.next() {
        match letter {
            '/' => (parent, label, in_ordinal) = (Some(&id[..at]), String::new(), false),
            '#' => in_ordinal = true,
            '\\' => label.push(letters.next()?.1),
            _ if in_ordinal => {}
            _ => label.push(letter),
        }
    }
    Some((parent?, label))
}

/// One for each reply, with those of one parent in the order written.
pub fn records(world: &Storyworld) -> Vec<Record> {
    let replies = world.verbs.iter().filter(|verb| verb.nature == Nature::Reply);
    replies.map(|verb| Record { id: verb.name.id.clone(), body: verb.reply_body }).collect()
}

/// The reply that each old identifier means now. One that is gone, or in doubt, is left out.
pub fn follow(then: &[Record], now: &Storyworld) -> BTreeMap<String, VerbId> {
    let scenes = (0..).map(VerbId).zip(&now.verbs).filter(|(_, verb)| matches!(verb.nature, Nature::Scene(_)));
    let mut by_name: BTreeMap<&str, VerbId> = BTreeMap::new();
    for (id, scene) in scenes {
        scene.name.was.iter().for_each(|old| _ = by_name.entry(old).or_insert(id));
        by_name.insert(&scene.name.id, id);
    }
    follow_from(then, now, &|scene| by_name.get(scene).copied())
}

/// [`follow`], for a caller that knows what has become of each scene.
pub fn follow_from(
    then: &[Record],
    now: &Storyworld,
    scene: &dyn Fn(&str) -> Option<VerbId>,
) -> BTreeMap<String, VerbId> {
    let mut by_parent: BTreeMap<&str, Vec<(&Record, String)>> = BTreeMap::new();
    for record in then {
        if let Some((parent, label)) = parts(&record.id) {
            by_parent.entry(parent).or_default().push((record, label));
        }
    }
    let scenes = by_parent.keys().filter(|parent| !parent.contains('/'));
    let mut waiting: Vec<(&str, VerbId)> = scenes.filter_map(|&name| Some((name, scene(name)?))).collect();
    let (mut found, mut taken) = (BTreeMap::new(), vec![false; now.verbs.len()]);
    while let Some((old_parent, parent)) = waiting.pop() {
        let Some(old) = by_parent.get(old_parent) else { continue };
        let described = |(record, label): &(&Record, String)| {
            let children =
                by_parent.get(&*record.id).into_iter().flatten().map(|(child, label)| (label.clone(), child.body));
            Reply { label: label.clone(), was: &[], body: record.body, children: children.collect() }
        };
        let new: Vec<VerbId> = replies_of(&now.verbs[parent.index()]).collect();
        let pairs = pairing::pair(
            &old.iter().map(described).collect::<Vec<_>>(),
            &new.iter().map(|&id| describe(id, now)).collect::<Vec<_>>(),
        );
        for ((record, _), position) in old.iter().zip(pairs) {
            if let Some(id) = position.map(|at| new[at]).filter(|id| !std::mem::replace(&mut taken[id.index()], true)) {
                found.insert(record.id.clone(), id);
                waiting.push((&record.id, id));
            }
        }
    }
    found
}

fn replies_of(verb: &Verb) -> impl Iterator<Item = VerbId> {
    verb.replies.iter().filter_map(|option| if let Aim::Verb(reply) = option.aim { Some(reply) } else { None })
}

fn describe(id: VerbId, world: &Storyworld) -> Reply<'_> {
    let label = |id: VerbId| parts(&world.verbs[id.index()].name.id).map(|(_, label)| label).unwrap_or_default();
    let verb = &world.verbs[id.index()];
    Reply {
        label: label(id),
        was: &verb.name.was,
        body: verb.reply_body,
        children: replies_of(verb).map(|id| (label(id), world.verbs[id.index()].reply_body)).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_identifier_gives_back_its_parent_and_label() {
        for label in ["Yes", "", "either/or", "room #2", r"a\", r"\/#"] {
            let parent = id("scene", label, 3);
            assert_eq!(parts(&id(&parent, label, 2)), Some((&*parent, label.to_owned())));
        }
    }
}
