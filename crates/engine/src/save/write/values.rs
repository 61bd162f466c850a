//! Writes values, and each text, list, sentence and lie once.

use dramaturg_world::{Entity, Type};

use super::Writer;
use crate::raw::{INVENTED, NONE, PROP_THING, Raw, TRUE, float, pattern_of, some};
use crate::save::names::sort_name;
use crate::save::stored::{Deed, Shared, Value};
use crate::state::Sentence;

/// A value that has an entry of its own. A list's handle alone does not say what its members are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Held<'a> {
    Text(Raw),
    List(&'a Type, Raw),
    Sentence(Raw),
    Pattern(Raw),
    Lie(Raw),
}

impl<'a> Held<'a> {
    fn of(ty: &'a Type, value: Raw) -> Option<Self> {
        match ty {
            _ if value == NONE => None,
            Type::Text => Some(Self::Text(value)),
            Type::List(member) => Some(Self::List(member, value)),
            Type::Sentence => Some(Self::Sentence(value)),
            Type::Event if value >= INVENTED => Some(pattern_of(value).map_or(Self::Lie(value), Self::Pattern)),
            _ => None,
        }
    }
}

impl<'a> Writer<'a> {
    pub(super) fn value(&mut self, ty: &'a Type, value: Raw) -> Value {
        if let Some(held) = Held::of(ty, value) {
            return format!("shared:{}", self.share(held));
        }
        let sort = match ty {
            _ if value == NONE => return "none".to_owned(),
            Type::Bool => return (value == TRUE).to_string(),
            Type::Number | Type::BNumber => return format!("{:?}", float(value)),
            Type::Event => return format!("page:{value}"),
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
            Entity::Actor(actor) => self.value(&Type::Actor, actor.0),
            Entity::Prop(prop) => self.value(&Type::Prop, prop.0),
            Entity::Stage(stage) => self.value(&Type::Stage, stage.0),
        }
    }

    pub(super) fn deed(&mut self, sentence: Sentence) -> Deed {
        let words = self.world.verbs[sentence.verb as usize].sockets.iter().zip(sentence.words);
        let words = words.map(|(socket, &word)| self.value(&socket.ty, word)).collect();
        Deed(self.actor_if_any(sentence.subject), self.verb(sentence.verb), words)
    }

    /// A lie that has been told stays so, even if nobody knows of it. Others matter only where used.
    pub(super) fn told_lies(&mut self) {
        for (lie, record) in (INVENTED..).zip(self.state.history.inventions.values()) {
            if record.minute != NONE {
                self.share(Held::Lie(lie));
            }
        }
    }

    /// The position of a value's entry. Lies can be about lies without end, hence no recursion.
    fn share(&mut self, wanted: Held<'a>) -> usize {
        let mut waiting = vec![wanted];
        loop {
            if let Some(position) = self.held.get_index_of(&wanted) {
                return position;
            }
            let Some(held) = waiting.pop().filter(|held| !self.held.contains(held)) else { continue };
            let mut parts = self.parts(held);
            parts.retain(|part| !self.held.contains(part));
            if parts.is_empty() {
                let entry = self.entry(held);
                self.shared.push(entry);
                self.held.insert(held);
            } else {
                waiting.push(held);
                waiting.append(&mut parts);
            }
        }
    }

    fn parts(&self, held: Held<'a>) -> Vec<Held<'a>> {
        match held {
            Held::Text(_) => Vec::new(),
            Held::List(ty, list) => self.members(list).iter().filter_map(|&member| Held::of(ty, member)).collect(),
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
    fn entry(&mut self, held: Held<'a>) -> Shared {
        match held {
            Held::Text(text) => Shared::Text(self.state.heap.text(text).unwrap_or_default().to_owned()),
            Held::List(ty, list) => Shared::List(self.members(list).iter().map(|&each| self.value(ty, each)).collect()),
            Held::Sentence(sentence) => match self.sentence(sentence) {
                sentence if sentence.negated => Shared::DoesNot(self.deed(sentence)),
                sentence => Shared::Does(self.deed(sentence)),
            },
            Held::Pattern(sentence) => Shared::Pattern(self.value(&Type::Sentence, sentence)),
            Held::Lie(lie) => {
                let (&(inventor, sentence), record) = self.lie(lie);
                let told = some(record.minute).map(|minute| (minute, self.stage(record.stage)));
                Shared::Lie(self.actor(inventor), self.value(&Type::Sentence, sentence), told)
            }
        }
    }

    fn members(&self, list: Raw) -> &'a [Raw] {
        self.state.heap.list(list).unwrap_or_default()
    }

    fn sentence(&self, sentence: Raw) -> Sentence<'a> {
        self.state.heap.sentence(sentence).expect("a value of type sentence is in the heap")
    }

    fn lie(&self, lie: Raw) -> (&'a (Raw, Raw), &'a crate::state::Event) {
        self.state.history.inventions.get_index((lie - INVENTED) as usize).expect("an invented event is on record")
    }
}
