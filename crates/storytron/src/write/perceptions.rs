//! What actors think of everything. A file may spell out thousands of these numbers, most of them the same for
//! everyone or just what the schedule would fill in. Those go into a kind, or go.

use std::collections::{BTreeMap, BTreeSet};

use crate::lower::{Extra, Lowering};
use crate::sappho::Kind;
use crate::source::Item;
use crate::stw::{Aspect, Storyworld};

/// The item that declares each half of a view: the perceived value, and the confidence in it.
const ITEMS: [&str; 2] = ["perceives", "confidence"];
const ENTRIES_IN_A_LINE: usize = 90;

type Views = [BTreeMap<Aspect, f32>; 2];

pub(super) struct Perceptions<'a> {
    lowering: &'a Lowering<'a>,
    kind: String,
    common: Views,
    own: Vec<Views>,
}

impl<'a> Perceptions<'a> {
    pub(super) fn new(lowering: &'a Lowering<'a>, kind: String) -> Self {
        let world = lowering.world;
        let mut all =
            Self { lowering, kind, common: Views::default(), own: vec![Views::default(); world.actors.len()] };
        let is_declared = |aspect: &&Aspect| {
            (aspect.kind, aspect.target) != (Kind::Prop, 0) || lowering.extras.contains_key(&Extra::Nothing)
        };
        for half in 0..ITEMS.len() {
            let written = |actor: usize| [&world.actors[actor].perceptions, &world.actors[actor].confidences][half];
            let aspects: BTreeSet<&Aspect> = (0..world.actors.len()).flat_map(|a| written(a).keys()).collect();
            for aspect in aspects.into_iter().filter(is_declared) {
                let defaults: Vec<f32> = (0..world.actors.len()).map(|a| default(world, a, *aspect)[half]).collect();
                let value = |(actor, default): (usize, &f32)| *written(actor).get(aspect).unwrap_or(default);
                let values: Vec<f32> = defaults.iter().enumerate().map(value).collect();
                all.record(half, *aspect, &values, &defaults);
            }
        }
        all
    }

    /// Writes one number for each actor in the fewest entries. Fate, who has no kind, is first.
    fn record(&mut self, half: usize, aspect: Aspect, values: &[f32], defaults: &[f32]) {
        let others = |value: &&f32| values[1..].iter().filter(|other| other != value).count();
        let unusual = values.iter().zip(defaults).skip(1).filter(|(value, default)| value != default).count();
        let usual = values[1..].iter().min_by_key(others).filter(|usual| others(usual) + 2 < unusual);
        self.common[half].extend(usual.map(|usual| (aspect, *usual)));
        for (actor, (value, default)) in values.iter().zip(defaults).enumerate() {
            if value != usual.filter(|_| actor > 0).unwrap_or(default) {
                self.own[actor][half].insert(aspect, *value);
            }
        }
    }

    pub(super) fn kind_of(&self, actor: usize) -> Option<&str> {
        (actor > 0 && self.common.iter().any(|half| !half.is_empty())).then_some(&self.kind)
    }

    pub(super) fn common(&self) -> Option<Item> {
        let heading = Item::new(format!("kind {}", self.kind_of(1)?));
        Some(heading.noted(["The views that most actors start with.".to_owned()]).block(self.items(&self.common)))
    }

    pub(super) fn of(&self, actor: usize) -> Vec<Item> {
        self.items(&self.own[actor])
    }

    /// A table for each trait, or a plain item where that would have one entry.
    fn items(&self, views: &Views) -> Vec<Item> {
        let names = &self.lowering.names;
        let mut items = Vec::new();
        for (item, half) in ITEMS.into_iter().zip(views) {
            let entries: Vec<(&Aspect, &f32)> = half.iter().collect();
            for table in entries.chunk_by(|(a, _), (b, _)| (a.kind, a.quality) == (b.kind, b.quality)) {
                let (first, value) = table[0];
                let quality = names.word(Kind::ENTITIES[first.kind as usize].1, first.quality);
                let target = |aspect: &Aspect| names.word(aspect.kind, aspect.target);
                items.push(match table {
                    [_] => Item::new(format!("{item} {}.{quality} {value}", target(first))),
                    _ => Item::new(format!("{item} {quality}"))
                        .block(filled(table.iter().map(|(aspect, value)| format!("{} {value}", target(aspect))))),
                });
            }
        }
        items
    }
}

/// As many entries to a line as fit.
fn filled(entries: impl Iterator<Item = String>) -> Vec<Item> {
    let mut lines: Vec<String> = Vec::new();
    for entry in entries {
        match lines.last_mut().filter(|line| line.len() + entry.len() <= ENTRIES_IN_A_LINE) {
            Some(line) => line.extend(["; ", &entry]),
            None => lines.push(entry),
        }
    }
    lines.into_iter().map(Item::new).collect()
}

/// The perception and confidence that the classic schedule gives an actor who declares neither.
fn default(world: &Storyworld, actor: usize, Aspect { kind, quality, target }: Aspect) -> [f32; 2] {
    let sort = world.sort(kind);
    let (truth, knows) = (sort.members[target].values[quality], !sort.members[target].unknown_to.contains(&actor));
    if kind != Kind::Actor {
        return if knows { [truth, 0.99] } else { [0.0, -0.99] };
    }
    let kinship = world.actors[actor].kinships.get(&target).copied().unwrap_or(0.0);
    let closeness = 1.0 - (1.0 - kinship) / 2.0;
    let guess = truth * closeness + world.actors[actor].accordances[quality] * (1.0 - closeness);
    match (sort.traits[quality].visible, knows) {
        (true, true) => [truth, 0.9999],
        (true, false) => [guess, -0.9999],
        (false, _) => [guess, kinship],
    }
}
