//! Actors, props and stages. Only what differs from the language's defaults is written.

use std::collections::BTreeSet;

use super::perceptions::Perceptions;
use super::{PICTURES, about, display_name};
use crate::lower::{Extra, Lowering};
use crate::sappho::Kind;
use crate::source::{Item, quote};

pub(super) struct Cast<'a> {
    lowering: &'a Lowering<'a>,
    has_picture: &'a dyn Fn(&str) -> bool,
    perceptions: Perceptions<'a>,
    /// The file names of the pictures that the declarations so far show.
    pub pictures: BTreeSet<String>,
}

/// The items of a block.
#[derive(Default)]
struct Items(Vec<Item>);

impl Items {
    fn flag(&mut self, holds: bool, item: &str) {
        self.0.extend(holds.then(|| Item::new(item)));
    }

    fn number(&mut self, words: &str, value: f32) {
        self.flag(value != 0.0, &format!("{words} {value}"));
    }
}

impl<'a> Cast<'a> {
    pub(super) fn new<'w: 'a>(lowering: &'a mut Lowering<'w>, has_picture: &'a dyn Fn(&str) -> bool) -> Self {
        let world = lowering.world;
        let needed = [
            (Extra::StageOwner, world.stages.iter().any(|stage| stage.owner != 0)),
            (Extra::SpyingUntil, world.actors.iter().any(|actor| actor.spying_until != 0)),
        ];
        for (extra, _) in needed.into_iter().filter(|(_, needed)| *needed) {
            lowering.need(extra);
        }
        let kind = lowering.names.top.claim("Everyone", "kind");
        let lowering = &*lowering;
        Self { lowering, has_picture, perceptions: Perceptions::new(lowering, kind), pictures: BTreeSet::new() }
    }

    pub(super) fn declarations(&mut self, kind: Kind) -> Vec<Item> {
        let has_nothing = self.lowering.extras.contains_key(&Extra::Nothing);
        let first = usize::from(kind == Kind::Stage || (kind == Kind::Prop && !has_nothing));
        let members = first..self.lowering.world.sort(kind).members.len();
        let common = self.perceptions.common().filter(|_| kind == Kind::Actor);
        members.map(|index| self.declaration(kind, index)).chain(common).collect()
    }

    fn declaration(&mut self, kind: Kind, index: usize) -> Item {
        let Lowering { world, names, .. } = self.lowering;
        let (name, entity) = (names.word(kind, index), &world.sort(kind).members[index]);
        let mut items = Items::default();
        items.0.extend(display_name(&world.labels.of(kind)[index], &name.replace('_', " ")));
        items.0.extend(about(&entity.about));
        if let Some(picture) = entity.picture.as_ref().filter(|picture| (self.has_picture)(picture)) {
            items.flag(true, &format!("picture {}", quote(&format!("{PICTURES}/{picture}"))));
            self.pictures.insert(picture.clone());
        }
        match kind {
            Kind::Actor => self.actor(index, &mut items),
            Kind::Prop => self.prop(index, &mut items),
            _ => self.stage(index, &mut items),
        }
        for (quality, value) in entity.values.iter().enumerate() {
            items.number(names.word(Kind::ENTITIES[kind as usize].1, quality), *value);
        }
        for (quality, text) in entity.texts.iter().enumerate() {
            items.flag(!text.is_empty(), &format!("{} {}", names.text_trait(kind, quality), quote(text)));
        }
        let mut heading = format!("{} {name}", kind.keyword());
        if kind == Kind::Actor {
            self.outlook(index, &mut items);
            heading.extend(self.perceptions.kind_of(index).map(|kind| format!(" : {kind}")));
        }
        Item::new(heading).block(items.0)
    }

    /// An item that names a word, unless that is Fate or Nowhere.
    fn reference(&self, items: &mut Items, item: &str, kind: Kind, index: usize) {
        items.flag(index != 0, &format!("{item} {}", self.lowering.names.word(kind, index)));
    }

    fn actor(&self, index: usize, items: &mut Items) {
        let Lowering { world, names, extras, .. } = self.lowering;
        let actor = &world.actors[index];
        items.flag(!actor.male, "male false");
        items.flag(actor.inactive, "active false");
        items.flag(actor.unconscious, "unconscious");
        items.flag(actor.dont_move_me, "dont_move_me");
        self.reference(items, "location", Kind::Stage, actor.location);
        self.reference(items, "target_stage", Kind::Stage, actor.target_stage);
        self.reference(items, "spying_on", Kind::Actor, actor.spying_on);
        for (extra, value) in [(Extra::SpyingUntil, actor.spying_until as f32), (Extra::CastNumber, index as f32)] {
            extras.get(&extra).into_iter().for_each(|name| items.number(name, value));
        }
        for (mood, value) in actor.moods.into_iter().enumerate() {
            items.number(names.word(Kind::MoodTrait, mood), value);
        }
    }

    /// What an actor looks for, feels and knows about the rest of the world.
    fn outlook(&self, index: usize, items: &mut Items) {
        let Lowering { world, names, .. } = self.lowering;
        let actor = &world.actors[index];
        for (item, values) in [("weight", &actor.weights), ("accordance", &actor.accordances)] {
            for (quality, value) in values.iter().enumerate() {
                items.number(&format!("{item} {}", names.word(Kind::ActorTrait, quality)), *value);
            }
        }
        for (relation, values) in [("Stranger_Kin", &actor.kinships), ("Debt_Grace", &actor.debts)] {
            for (other, value) in values {
                items.number(&format!("{relation} {}", names.word(Kind::Actor, *other)), *value);
            }
        }
        for (place, stage) in world.stages.iter().enumerate() {
            let value = stage.homeliness.get(&index).copied().unwrap_or(0.0);
            items.number(&format!("Unwelcoming_Homey {}", names.word(Kind::Stage, place)), value);
        }
        let mut unknown = Vec::new();
        for (kind, _) in Kind::ENTITIES {
            let members = world.sort(kind).members.iter().enumerate();
            unknown
                .extend(members.filter(|(_, it)| it.unknown_to.contains(&index)).map(|(it, _)| names.word(kind, it)));
        }
        let lines: Vec<String> = unknown.chunks(4).map(|line| line.join(", ")).collect();
        items.flag(!lines.is_empty(), &format!("unaware_of {}", lines.join(",\n  ")));
        items.0.extend(self.perceptions.of(index));
    }

    fn prop(&self, index: usize, items: &mut Items) {
        let prop = &self.lowering.world.props[index];
        self.reference(items, "location", Kind::Stage, prop.location);
        self.reference(items, "owner", Kind::Actor, prop.owner);
        items.flag(prop.carried, "carried");
        items.flag(!prop.visible, "visible false");
        // Storytron's loops pass over `nothing`, as ours do over a prop that is out of play.
        items.flag(prop.out_of_play || index == 0, "in_play false");
    }

    fn stage(&self, index: usize, items: &mut Items) {
        let stage = &self.lowering.world.stages[index];
        items.flag(stage.position != [0.0; 2], &format!("at {}, {}", stage.position[0], stage.position[1]));
        items.flag(stage.closed, "door_open false");
        if let Some(name) = self.lowering.extras.get(&Extra::StageOwner) {
            self.reference(items, name, Kind::Actor, stage.owner);
        }
    }
}
