//! Reads values as the types that the world now wants.

use dramaturg_world::{ActorId, Entity, PropId, StageId, Type, bnumber, limits::SOCKETS};

use super::Reader;
use crate::facts::Sentence;
use crate::raw::{FALSE, INVENTED, NONE, NOWHERE, PATTERN, PROP_THING, Raw, TRUE, ToRaw, finite, some};
use crate::save::names::sort_name;
use crate::save::stored::{Deed, Shared, Value};

/// An entry of `shared`, once it is read.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    stored: &'a Shared,
    /// `None` if it is lost. A list has no value until it is wanted as some type.
    value: Option<Raw>,
    horizon: u32,
}

/// A deed with a word for each socket that its verb has now.
pub(super) struct Words {
    pub(super) subject: Raw,
    pub(super) verb: Raw,
    words: [Raw; SOCKETS],
    count: usize,
    /// Whether a word that was there is `none` now.
    pub(super) has_gaps: bool,
}

impl Words {
    pub(super) fn sentence(&self) -> Sentence<'_> {
        Sentence { verb: self.verb, subject: self.subject, negated: false, words: &self.words[..self.count] }
    }
}

impl<'a> Reader<'a> {
    pub(super) fn shared_values(&mut self) {
        for stored in &self.saved.shared {
            self.horizon = 0;
            let value = self.shared_value(stored);
            self.shared.push(Entry { stored, value, horizon: self.horizon });
        }
    }

    fn shared_value(&mut self, stored: &'a Shared) -> Option<Raw> {
        match stored {
            Shared::Text(text) => some(self.state.intern_text(text)),
            Shared::Worded(text, wordings) => self.worded_text(text, wordings),
            Shared::List(members) => {
                // Its members must be earlier entries, though they are read later.
                for member in members {
                    match member.split_once(':') {
                        Some(("shared", position)) => drop(self.entry(position)),
                        Some(("page", page)) => drop(self.page_value(page)),
                        _ => self.report.require(member != "none", "a list in it has a gap")?,
                    }
                }
                None
            }
            Shared::Does(deed) | Shared::DoesNot(deed) => {
                // With a gap it would be open to more than it was.
                let words = self.deed(deed, true).filter(|words| !words.has_gaps)?;
                let sentence = Sentence { negated: matches!(stored, Shared::DoesNot(_)), ..words.sentence() };
                some(self.state.intern_sentence(&sentence.to_owned()))
            }
            Shared::Pattern(sentence) => {
                some(self.value(&Type::Sentence, sentence)?).map(|sentence| sentence | PATTERN)
            }
            Shared::Lie { inventor, sentence, told } => {
                let (inventor, sentence) = (self.names.actors.find(inventor), self.value(&Type::Sentence, sentence));
                let lie = inventor.zip(sentence).and_then(|(by, sentence)| some(self.state.facts.invent(by, sentence)));
                let lie = lie.or_else(|| self.report.lose("a lie was forgotten", ""))?;
                if let Some((minute, stage)) = told {
                    let told = (self.past(*minute)?, self.names.stages.find(stage).unwrap_or(NOWHERE));
                    let record = self.state.facts.history.inventions.value_mut((lie - INVENTED) as usize);
                    (record.minute, record.stage) = told;
                }
                Some(lie)
            }
        }
    }

    /// `None` if what it refers to is gone, or if it is of another type.
    pub(super) fn value(&mut self, ty: &'a Type, value: &str) -> Option<Raw> {
        let names = self.names;
        let Some((sort, name)) = value.split_once(':') else { return self.plain_value(ty, value) };
        match (ty, sort) {
            (Type::Actor | Type::Thing, "actor") => names.actors.find(name),
            (Type::Prop, "prop") => names.props.find(name),
            (Type::Thing, "prop") => names.props.find(name).map(|prop| prop | PROP_THING),
            (Type::Stage, "stage") => names.stages.find(name),
            (Type::Verb, "verb") => names.verbs.find(name),
            (Type::Trait(wanted), _) if sort == sort_name(*wanted) => {
                names.qualities[sort].find(name).filter(|&id| self.world.traits[id as usize].is_plain())
            }
            (Type::Word(wanted), "word") => self.word(wanted.raw(), value),
            (Type::Event, "page") => self.page_value(name),
            (_, "shared") => {
                let (position, entry) = self.entry(name)?;
                match (ty, entry.stored) {
                    (Type::List(member), Shared::List(members)) => Some(self.list(position, member, members)),
                    (Type::Text, Shared::Text(_) | Shared::Worded(..))
                    | (Type::Sentence, Shared::Does(_) | Shared::DoesNot(_))
                    | (Type::Event, Shared::Lie { .. }) => entry.value,
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn plain_value(&self, ty: &Type, value: &str) -> Option<Raw> {
        let number = match value {
            "none" => return Some(NONE),
            "true" | "false" => return (*ty == Type::Bool).then_some(if value == "true" { TRUE } else { FALSE }),
            _ => value.parse::<f64>().ok().filter(|number| number.is_finite()),
        };
        let number = number.or_else(|| self.report.damage("a value in it is of no type"))?;
        // Rounding twice could give another float than the one that was written.
        let narrow = value.parse::<f32>().ok().filter(|number| number.is_finite());
        match ty {
            Type::Number if self.program.layout.policy.numbers_are_wide => Some(finite(number)),
            Type::Number => narrow.map(finite),
            Type::BNumber => narrow.filter(|number| number.abs() <= bnumber::MAX).map(finite),
            _ => None,
        }
    }

    /// A member of the `words` type at this position.
    pub(super) fn word(&self, wanted: Raw, value: &str) -> Option<Raw> {
        let (words, member) = value.strip_prefix("word:")?.split_once(':')?;
        let words = self.names.word_types.find(words).filter(|&words| words == wanted)?;
        self.names.word_parts.get(&words)?.members.find(member)
    }

    fn page_value(&mut self, page: &str) -> Option<Raw> {
        let page: u32 = page.parse().ok().or_else(|| self.report.damage("a page in it has no number"))?;
        self.horizon = self.horizon.max(page.saturating_add(1));
        self.page(page)
    }

    fn entry(&mut self, position: &str) -> Option<(usize, Entry<'a>)> {
        let found = position.parse().ok().and_then(|position: usize| Some((position, *self.shared.get(position)?)));
        let (position, entry) = found.or_else(|| self.report.damage("it refers to a value that it does not hold"))?;
        self.horizon = self.horizon.max(entry.horizon);
        Some((position, entry))
    }

    /// A list goes on without the members that are lost.
    fn list(&mut self, position: usize, ty: &'a Type, members: &[Value]) -> Raw {
        if let Some(&known) = self.lists.get(&(position, ty)) {
            return known;
        }
        let kept: Vec<Raw> = members.iter().filter_map(|member| some(self.value(ty, member)?)).collect();
        if kept.len() < members.len() {
            self.report.lose::<()>("a list has lost members", "");
        }
        let list = self.state.facts.heap.add_list(&kept);
        self.lists.insert((position, ty), list);
        list
    }

    pub(super) fn entity(&self, value: &str) -> Option<Entity> {
        match value.split_once(':') {
            Some(("actor", name)) => self.names.actors.find(name).map(|id| Entity::Actor(ActorId(id as u32))),
            Some(("prop", name)) => self.names.props.find(name).map(|id| Entity::Prop(PropId(id as u32))),
            Some(("stage", name)) => self.names.stages.find(name).map(|id| Entity::Stage(StageId(id as u32))),
            _ => self.report.damage("something in it is not the actor, prop or stage that it should be"),
        }
    }

    /// `none` for nobody, and for one who is gone.
    pub(super) fn actor_if_any(&self, name: Option<&String>) -> Raw {
        name.and_then(|name| self.names.actors.find(name)).unwrap_or(NONE)
    }

    /// `None` if its subject or its verb is gone. Only a sentence can have patterns for words.
    pub(super) fn deed(&mut self, Deed { subject, verb, words: stored }: &Deed, is_sentence: bool) -> Option<Words> {
        self.report.require(is_sentence || subject.is_some(), "a deed in it has no subject")?;
        let subject = subject.as_ref().map_or(Some(NONE), |name| self.names.actors.find(name));
        let (verb, subject) = (self.names.verbs.find(verb)?, subject?);
        let (sockets, listed) = (&self.world.verbs[verb as usize].sockets, &self.names.verb_parts.get(&verb)?.members);
        self.report.require(stored.len() == listed.roll.names.len(), "a deed in it has too few or too many words")?;
        let mut deed = Words { subject, verb, words: [NONE; SOCKETS], count: sockets.len(), has_gaps: false };
        for (word, name) in stored.iter().zip(listed.roll.names.keys()) {
            let Some(at) = listed.find(name).map(|at| at as usize) else { continue };
            let ty = &sockets[at].ty;
            let word =
                self.value(ty, word).or_else(|| self.pattern(word).filter(|_| is_sentence && *ty == Type::Event));
            deed.words[at] = word.unwrap_or(NONE);
            deed.has_gaps |= word.is_none();
        }
        Some(deed)
    }

    fn pattern(&mut self, value: &str) -> Option<Raw> {
        let (_, entry) = self.entry(value.strip_prefix("shared:")?)?;
        entry.value.filter(|_| matches!(entry.stored, Shared::Pattern(_)))
    }
}
