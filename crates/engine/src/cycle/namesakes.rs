//! Tells apart the entries of a menu that would read alike.

use dramaturg_world::Type;

use super::wording::Listing;
use crate::collections::{Map, Set};
use crate::data::BLANK;
use crate::data::Entry;
use crate::facts::Sentence;
use crate::raw::{FATE, NONE, Raw, entity};
use crate::script::State;

/// The entries, each with a label of its own. Those that share one get the names of whom or what
/// they concern or, failing that, a number.
pub(super) fn told_apart(mut listings: Vec<Listing>, state: &State, actor: Raw) -> Vec<Entry> {
    let mut alike: Map<String, Vec<usize>> = Map::default();
    for (at, listing) in listings.iter().enumerate() {
        alike.entry(listing.entry.label.clone()).or_default().push(at);
    }
    for group in alike.values().filter(|group| group.len() > 1) {
        let names = |&at: &usize| {
            listings[at].deed.as_ref().map_or(Vec::new(), |deed| known_names(state, actor, deed.borrow()))
        };
        let names: Vec<Vec<String>> = group.iter().map(names).collect();
        let mut shared = names[0].clone();
        shared.retain(|name| names.iter().all(|others| others.contains(name)));
        for (&at, mut own) in group.iter().zip(names) {
            own.retain(|name| !shared.contains(name));
            if !own.is_empty() {
                add_note(&mut listings[at].entry, &own.join(", "));
            }
        }
    }

    let mut taken: Set<String> = listings.iter().map(|listing| listing.entry.label.clone()).collect();
    // The engine's own "Wait" is never the one to be numbered.
    let waits = listings.iter().filter(|each| each.entry.waits);
    let mut numbers: Map<String, u32> = waits.map(|each| (each.entry.label.clone(), 1)).collect();
    for entry in listings.iter_mut().map(|listing| &mut listing.entry).filter(|entry| !entry.waits) {
        let number = numbers.entry(entry.label.clone()).and_modify(|number| *number += 1).or_insert(1);
        if *number > 1 {
            while !taken.insert(format!("{} ({number})", entry.label)) {
                *number += 1;
            }
            add_note(entry, &number.to_string());
        }
    }
    listings.into_iter().map(|listing| listing.entry).collect()
}

/// The actors, props and stages in a deed that its subject knows.
fn known_names(state: &State, actor: Raw, deed: Sentence) -> Vec<String> {
    let is_known = |&(ty, word): &(&Type, Raw)| match ty {
        _ if word == NONE => false,
        Type::Actor | Type::Thing if word == FATE => false,
        Type::Actor | Type::Prop | Type::Thing | Type::Stage => state.facts.cast.knows(actor, entity(ty, word)),
        _ => false,
    };
    state.facts.spoken_words(deed).filter(is_known).map(|(ty, word)| state.name(ty, word)).collect()
}

fn add_note(entry: &mut Entry, note: &str) {
    for (text, pieces) in
        [(&mut entry.label, &mut entry.label_pieces), (&mut entry.sentence, &mut entry.sentence_pieces)]
    {
        pieces.last_mut().into_iter().for_each(|last| *last += &format!(" ({note})"));
        *text = pieces.join(BLANK);
    }
}
