//! Every operator that a world's scripts can name: the fixed ones, the families with a member for each type, and
//! those that the world's traits and custom operators add.

use indexmap::IndexMap;

use super::fixed::{FIXED, Rule};
use super::{Kind, Type};
use crate::stw::{MOODS, SOCKETS};

/// The largest bnumber.
const MAXI: f32 = 0.9999;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sentence {
    This,
    Past,
    Chosen,
}

/// What an operator does with a trait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TraitUse {
    Value,
    Perceived,
    Confidence,
    Weight,
    PerceivedWeight,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Op {
    Fixed(&'static str, Rule),
    /// A constant whose `Arg` is still to be read. No token keeps this.
    Constant,
    Number(f32),
    Text(String),
    Word(usize),
    /// `?Actor?` and the like: a blank that the author left.
    Blank,
    Parameter(usize),
    Custom(usize),
    Socket(Sentence, usize),
    Same,
    Candidate,
    PickBest,
    All,
    Tally(Kind),
    Sum(Kind),
    Average(Kind),
    /// A group of the words that are its arguments.
    Group,
    /// Groups one after another.
    Join,
    WordName,
    GradedText,
    /// Reads the box with this scope ("verb", "role" or "global"; empty for the score), or fills it.
    Box(&'static str),
    /// Reads or sets a trait or mood of this kind: the one with this index, else the one in its last argument.
    Trait(TraitUse, Kind, Option<usize>),
    TextTrait(Kind, usize),
    Feel(usize),
}

#[derive(Clone)]
pub(crate) struct Operator {
    pub op: Op,
    pub parameters: Vec<Type>,
    pub result: Type,
}

/// Operators by label. Of two with one label, the one added later wins.
pub(crate) struct Operators(IndexMap<String, Operator>);

impl Operators {
    pub(crate) fn built_in() -> Self {
        let mut all = Self(IndexMap::new());
        for &(label, parameters, result, rule) in FIXED {
            all.add(label, Op::Fixed(label, rule), parameters, result);
        }
        all.add_values();
        Kind::WORDS.into_iter().for_each(|kind| all.add_word_family(kind));
        all.add_loops();
        all.add_boxes();
        all.add_trait_readers();
        all
    }

    /// A fixed operator and its type, even if the world has taken its label.
    pub(crate) fn fixed(label: &str) -> Option<(Op, Type)> {
        FIXED.iter().find(|row| row.0 == label).map(|&(label, _, result, rule)| (Op::Fixed(label, rule), result))
    }

    #[cfg(test)]
    pub(crate) fn into_list(self) -> Vec<(String, Operator)> {
        self.0.into_iter().collect::<std::collections::BTreeMap<_, _>>().into_iter().collect()
    }

    pub(crate) fn get(&self, label: &str) -> Option<&Operator> {
        self.0.get(label)
    }

    pub(crate) fn add(&mut self, label: impl Into<String>, op: Op, parameters: &[Type], result: Type) {
        self.0.insert(label.into(), Operator { op, parameters: parameters.to_vec(), result });
    }

    /// The operators that a numeric trait brings.
    pub(crate) fn add_trait(&mut self, (owner, kind): (Kind, Kind), index: usize, label: &str) {
        let (owner, op) = (Type::Word(owner), |how| Op::Trait(how, kind, Some(index)));
        let uses = [
            ("", TraitUse::Value, &[owner][..]),
            ("P", TraitUse::Perceived, &[Type::ACTOR, owner]),
            ("C", TraitUse::Confidence, &[Type::ACTOR, owner]),
        ];
        for (prefix, how, parameters) in uses {
            self.add(format!("{prefix}{label}"), op(how), parameters, Type::BNumber);
            self.add(format!("Set{prefix}{label}"), op(how), &[parameters, &[Type::BNumber]].concat(), Type::Procedure);
        }
        if kind == Kind::ActorTrait {
            self.add(format!("{label}Weight"), op(TraitUse::Weight), &[owner], Type::BNumber);
            self.add(format!("P{label}Weight"), op(TraitUse::PerceivedWeight), &[owner; 2], Type::BNumber);
        }
    }

    fn add_values(&mut self) {
        self.add("Maxi", Op::Number(MAXI), &[], Type::BNumber);
        self.add("Mini", Op::Number(-MAXI), &[], Type::BNumber);
        let plain = [Type::Boolean, Type::Number, Type::BNumber, Type::Text, Type::EVENT];
        for ty in plain.into_iter().chain(Kind::WORDS.map(Type::Word)) {
            let label = ty.label();
            self.add(format!("?{label}?"), Op::Blank, &[], ty);
            if !matches!(ty, Type::Boolean | Type::EVENT) {
                self.add(format!("{label}Constant"), Op::Constant, &[], ty);
            }
            if !matches!(ty, Type::Boolean | Type::Text) {
                self.add(format!("AreSame{label}"), Op::Same, &[ty; 2], Type::Boolean);
            }
        }
        for count in [3, 5, 7, 9, 11] {
            let parameters = [vec![Type::Text; count], vec![Type::BNumber]].concat();
            self.add(format!("CalculatedText{count}"), Op::GradedText, &parameters, Type::Text);
        }
        for count in [3, 5, 7, 9] {
            let grades = vec![Type::Word(Kind::Quantifier); count];
            self.add(format!("Group{count}Quantifiers"), Op::Group, &grades, Type::Group(Kind::Quantifier));
        }
    }

    fn add_word_family(&mut self, kind: Kind) {
        let (word, group) = (Type::Word(kind), Type::Group(kind));
        let who = if kind == Kind::Actor { "Who" } else { "Which" };
        self.add(format!("All{kind:?}s{who}"), Op::All, &[Type::Boolean], group);
        self.add(format!("?{kind:?}Group?"), Op::Blank, &[], group);
        self.add(format!("{kind:?}2Group"), Op::Group, &[word], group);
        self.add(format!("{kind:?}Group2"), Op::Join, &[group; 2], group);
        self.add(format!("{kind:?}Group3"), Op::Join, &[group; 3], group);
        self.add(format!("{kind:?}Name"), Op::WordName, &[word], Type::Text);
        for sentence in [Sentence::This, Sentence::Past, Sentence::Chosen] {
            let parameters: &[Type] = if sentence == Sentence::Past { &[Type::EVENT] } else { &[] };
            for index in 2..SOCKETS {
                self.add(format!("{sentence:?}{}{kind:?}", index + 1), Op::Socket(sentence, index), parameters, word);
            }
            if kind == Kind::Actor {
                self.add(format!("{sentence:?}DirObject"), Op::Socket(sentence, 2), parameters, word);
            }
        }
    }

    fn add_loops(&mut self) {
        let scored = [Type::Boolean, Type::BNumber];
        for kind in Kind::WORDS.into_iter().chain([Kind::Event]) {
            self.add(format!("Candidate{kind:?}"), Op::Candidate, &[], Type::Word(kind));
            self.add(format!("PickBest{kind:?}"), Op::PickBest, &scored, Type::Word(kind));
        }
        for kind in [Kind::Actor, Kind::Prop, Kind::Stage, Kind::Event] {
            self.add(format!("{kind:?}@Tally"), Op::Tally(kind), &[Type::Boolean], Type::Number);
            self.add(format!("{kind:?}@Sum"), Op::Sum(kind), &scored, Type::BNumber);
            self.add(format!("{kind:?}@Average"), Op::Average(kind), &scored, Type::BNumber);
        }
    }

    fn add_boxes(&mut self) {
        let words = [Kind::Actor, Kind::Prop, Kind::Stage, Kind::Verb, Kind::Event].map(Type::Word);
        for ty in words.into_iter().chain([Type::BNumber]) {
            for (label, scope) in [("Verb", "verb"), ("Role", "role"), ("Global", "global")] {
                self.add(format!("{label}{}Box", ty.label()), Op::Box(scope), &[], ty);
                self.add(format!("Fill{label}{}Box", ty.label()), Op::Box(scope), &[ty], Type::Procedure);
            }
        }
        self.add("Score", Op::Box(""), &[], Type::BNumber);
        self.add("SetScore", Op::Box(""), &[Type::BNumber], Type::Procedure);
    }

    fn add_trait_readers(&mut self) {
        for (index, mood) in MOODS.into_iter().enumerate() {
            self.add(mood, Op::Trait(TraitUse::Value, Kind::MoodTrait, Some(index)), &[Type::ACTOR], Type::BNumber);
            self.add(format!("Adjust{mood}"), Op::Feel(index), &[Type::BNumber], Type::Procedure);
        }
        for (owner, kind) in Kind::ENTITIES.into_iter().chain([(Kind::Actor, Kind::MoodTrait)]) {
            let op = Op::Trait(TraitUse::Value, kind, None);
            self.add(format!("Corresponding{kind:?}"), op, &[Type::Word(owner), Type::Word(kind)], Type::BNumber);
        }
        let readers = [
            ("Weight", TraitUse::Weight, 1),
            ("PWeight", TraitUse::PerceivedWeight, 2),
            ("PActorTrait", TraitUse::Perceived, 2),
            ("CActorTrait", TraitUse::Confidence, 2),
        ];
        for (label, how, actors) in readers {
            let parameters = [vec![Type::ACTOR; actors], vec![Type::Word(Kind::ActorTrait)]].concat();
            let op = Op::Trait(how, Kind::ActorTrait, None);
            self.add(format!("Corresponding{label}"), op, &parameters, Type::BNumber);
        }
    }
}
