//! Writes values, and each text, list, sentence and lie once.

use dramaturg_world::{Entity, Type};

use super::Writer;
use crate::facts::{Sentence, UNTOLD};
use crate::raw::{INVENTED, NONE, PROP_THING, Raw, TRUE, ToRaw, float, pattern_of, wide};
use crate::save::names::sort_name;
use crate::save::stored::{Deed, Shared, Value};

/// A value that has an entry of its own. A list's handle alone does not say what its members are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Held {
    Text(Raw),
    List(Type, Raw),
    Sentence(Raw),
    Pattern(Raw),
    Lie(Raw),
}

impl Held {
    fn of(ty: &Type, value: Raw) -> Option<Self> {
        match ty {
            _ if value == NONE => None,
            Type::Text => Some(Self::Text(value)),
            Type::List(member) => Some(Self::List((**member).clone(), value)),
            Type::Sentence => Some(Self::Sentence(value)),
            Type::Event if value >= INVENTED => Some(pattern_of(value).map_or(Self::Lie(value), Self::Pattern)),
            _ => None,
        }
    }
}

impl<'a> Writer<'a> {
    pub(super) fn value(&mut self, ty: &Type, value: Raw) -> Value {
        if let Some(held) = Held::of(ty, value) {
            return self.reference(&held);
        }
        let sort = match ty {
            _ if value == NONE => return "none".to_owned(),
            Type::Bool => return (value == TRUE).to_string(),
            Type::Number if self.state.facts.layout.policy.numbers_are_wide => return format!("{:?}", wide(value)),
            Type::Number | Type::BNumber => return format!("{:?}", float(value)),
            Type::Event => return format!("page:{}", self.page_if_any(value).unwrap_or_default()),
            Type::Word(words) => &format!("word:{}", self.world.word_types[words.index()].name.id),
            Type::Trait(sort) => sort_name(*sort),
            Type::Verb => "verb",
            Type::Stage => "stage",
            Type::Prop => "prop",
            _ if value & PROP_THING != 0 => "prop",
            _ => "actor",
        };
        format!("{sort}:{}", self.name(ty, value))
    }

    pub(super) fn entity(&mut self, entity: Entity) -> Value {
        match entity {
            Entity::Actor(actor) => self.value(&Type::Actor, actor.raw()),
            Entity::Prop(prop) => self.value(&Type::Prop, prop.raw()),
            Entity::Stage(stage) => self.value(&Type::Stage, stage.raw()),
        }
    }

    pub(super) fn deed(&mut self, sentence: Sentence) -> Deed {
        let words = self.world.verbs[sentence.verb as usize].sockets.iter().zip(sentence.words);
        let words = words.map(|(socket, &word)| self.value(&socket.ty, word)).collect();
        Deed { subject: self.actor_if_any(sentence.subject), verb: self.verb(sentence.verb), words }
    }

    /// A lie that has been told stays so, even if nobody knows of it. Others matter only where used.
    pub(super) fn told_lies(&mut self) {
        let lies = self.state.facts.history.inventions.entries();
        for at in super::changed(lies, self.before.history.inventions.entries()) {
            match Held::Lie(at as Raw | INVENTED) {
                _ if lies[at].1.minute == UNTOLD || !self.keeps(at as Raw | INVENTED) => {}
                // The file has it as untold. Reading a second entry for it amends the first.
                lie if self.written.held.contains_key(&lie) => self.add_entry(&lie),
                lie => drop(self.reference(&lie)),
            }
        }
    }

    fn add_entry(&mut self, held: &Held) {
        let entry = self.entry(held);
        self.shared.push(entry);
        self.written.held.entry(held.clone()).or_insert(self.written.shared);
        self.written.shared += 1;
    }

    /// What refers to a value's entry. Lies can be about lies without end, hence no recursion.
    fn reference(&mut self, wanted: &Held) -> Value {
        let mut waiting = vec![wanted.clone()];
        loop {
            if let Some(position) = self.written.held.get(wanted) {
                return format!("shared:{position}");
            }
            let Some(held) = waiting.pop().filter(|held| !self.written.held.contains_key(held)) else { continue };
            let mut parts = self.parts(&held);
            parts.retain(|part| !self.written.held.contains_key(part));
            if parts.is_empty() {
                self.add_entry(&held);
            } else {
                waiting.push(held);
                waiting.append(&mut parts);
            }
        }
    }

    fn parts(&self, held: &Held) -> Vec<Held> {
        match *held {
            Held::Text(_) => Vec::new(),
            Held::List(ref ty, list) => self.members(list).iter().filter_map(|&member| Held::of(ty, member)).collect(),
            Held::Sentence(sentence) => {
                let sentence = self.sentence(sentence);
                let words = self.world.verbs[sentence.verb as usize].sockets.iter().zip(sentence.words);
                words.filter_map(|(socket, &word)| Held::of(&socket.ty, word)).collect()
            }
            Held::Pattern(sentence) => vec![Held::Sentence(sentence)],
            Held::Lie(lie) => vec![Held::Sentence(self.lie(lie).0.1)],
        }
    }

    /// Its parts have their entries already.
    fn entry(&mut self, held: &Held) -> Shared {
        match *held {
            Held::Text(text) => self.text(text),
            Held::List(ref ty, list) => {
                Shared::List(self.members(list).iter().map(|&each| self.value(ty, each)).collect())
            }
            Held::Sentence(sentence) => match self.sentence(sentence) {
                sentence if sentence.negated => Shared::DoesNot(self.deed(sentence)),
                sentence => Shared::Does(self.deed(sentence)),
            },
            Held::Pattern(sentence) => Shared::Pattern(self.value(&Type::Sentence, sentence)),
            Held::Lie(lie) => {
                let &((inventor, sentence), record) = self.lie(lie);
                let told = (record.minute != UNTOLD).then(|| (record.minute, self.stage(record.stage)));
                Shared::Lie { inventor: self.actor(inventor), sentence: self.value(&Type::Sentence, sentence), told }
            }
        }
    }

    fn members(&self, list: Raw) -> &'a [Raw] {
        self.state.list(list).unwrap_or_default()
    }

    fn sentence(&self, sentence: Raw) -> Sentence<'a> {
        self.state.facts.heap.sentence(sentence).expect("a value of type sentence is in the heap")
    }

    fn lie(&self, lie: Raw) -> &'a ((Raw, Raw), crate::facts::Event) {
        &self.state.facts.history.inventions.entries()[(lie - INVENTED) as usize]
    }
}
