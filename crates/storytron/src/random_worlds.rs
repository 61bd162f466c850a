//! Whatever the reader accepts must compile. These tests write seeded worlds of random, well-typed scripts, which
//! need the table of operators and so cannot live outside the crate.

#[expect(dead_code, reason = "the other tests use the rest of it")]
#[path = "../tests/it/fixture.rs"]
mod fixture;

use std::collections::BTreeSet;

use fixture::Stw;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::sappho::{Kind, Op, Operator, Operators, Rule, Sentence, Type};

/// The sockets of the verb `act`, one of each kind.
const SOCKETS: [(usize, &str); 9] = [
    (2, "Actor"),
    (3, "Prop"),
    (4, "Stage"),
    (5, "Verb"),
    (6, "ActorTrait"),
    (7, "PropTrait"),
    (8, "StageTrait"),
    (9, "MoodTrait"),
    (10, "Quantifier"),
];

/// What a script may read.
#[derive(Clone, Default)]
struct Place {
    candidates: Vec<Kind>,
    choosing: bool,
    /// The kind of the socket being filled.
    filling: Option<Kind>,
    in_operator: bool,
}

struct Author {
    dice: SplitMix64,
    operators: Vec<(String, Operator)>,
    used: BTreeSet<String>,
}

impl Author {
    fn new() -> Self {
        let mut operators = Operators::built_in();
        for (kinds, label) in Kind::ENTITIES.into_iter().zip(["Mean_Kind", "Cheap_Dear", "Dim_Bright"]) {
            operators.add_trait(kinds, 0, label);
        }
        operators.add("nickname", Op::TextTrait(Kind::Actor, 0), &[Type::ACTOR], Type::Text);
        for ty in [Type::Boolean, Type::BNumber, Type::Text, Type::ACTOR, Type::Group(Kind::Actor)] {
            operators.add(format!("own {}", ty.label()), Op::Custom(0), &[Type::ACTOR, Type::BNumber], ty);
        }
        let mut operators = operators.into_list();
        // Of the numbered readers, keep those that `act` answers, and a few that it does not.
        operators.retain(|(label, operator)| match (&operator.op, operator.result) {
            (Op::Socket(_, index), Type::Word(kind)) => *index == kind as usize + 2 || label.ends_with("15Prop"),
            _ => true,
        });
        Self { dice: SplitMix64::seed_from_u64(1), operators, used: BTreeSet::new() }
    }

    fn below(&mut self, count: usize) -> usize {
        self.dice.next_u32() as usize % count
    }

    fn constant(&mut self, ty: Type) -> String {
        let choices: &[&str] = match ty {
            Type::Number => &["#0", "#2.5", "#-3"],
            Type::BNumber => &["0.0", "0.5", "-0.99", "1.5"],
            Type::Text => &["''", "'a b'", "'. {x}/\"y\" '", "'s'"],
            Type::Word(Kind::Actor) => &["Actor:Fate", "Actor:Ann", "Actor:Zoë"],
            Type::Word(Kind::Prop) => &["Prop:nothing", "Prop:ring"],
            Type::Word(Kind::Stage) => &["Stage:nowhere", "Stage:attic"],
            Type::Word(Kind::Verb) => &["Verb:begin", "Verb:act", "Verb:late"],
            Type::Word(Kind::ActorTrait) => &["ActorTrait:Quiet_Chatty", "ActorTrait:Short_Tall"],
            Type::Word(Kind::PropTrait) => &["PropTrait:Cheap_Dear"],
            Type::Word(Kind::StageTrait) => &["StageTrait:Dim_Bright"],
            Type::Word(Kind::MoodTrait) => &["MoodTrait:Sad_Happy"],
            _ => &["Quantifier:medium-small", "Quantifier:how much?"],
        };
        choices[self.below(choices.len())].to_owned()
    }

    fn script(&mut self, ty: Type, depth: usize, place: &Place) -> String {
        if place.in_operator && self.below(3) == 0 && [Type::ACTOR, Type::BNumber].contains(&ty) {
            return format!("${}", usize::from(ty == Type::BNumber));
        }
        let wants_candidate = self.below(2) == 0 && place.candidates.iter().any(|kind| ty == Type::Word(*kind));
        let fits = |operator: &Operator| match (&operator.op, ty) {
            _ if wants_candidate && operator.op != Op::Candidate => false,
            _ if operator.result != ty || (depth == 0 && !operator.parameters.is_empty()) => false,
            (Op::Candidate, Type::Word(kind)) => place.candidates.contains(&kind),
            (Op::Socket(Sentence::Chosen, _), _) => place.choosing,
            (Op::Custom(_), _) => !place.in_operator,
            (Op::Fixed("MainClauseIs", _), _) => place.candidates.contains(&Kind::Event),
            (Op::Fixed("SameAsThisOne", _), _) => place.filling.is_some() && !place.candidates.is_empty(),
            (Op::Fixed("IHaventDoneThisBefore" | "IHaventDoneThisSince", _), _) => {
                place.choosing && place.filling.is_none_or(|kind| place.candidates.contains(&kind))
            }
            _ => true,
        };
        let choices: Vec<usize> = (0..self.operators.len()).filter(|index| fits(&self.operators[*index].1)).collect();
        let unused = choices.iter().copied().find(|index| !self.used.contains(&self.operators[*index].0));
        let choice = unused.unwrap_or(choices[self.below(choices.len())]);
        let (label, operator) = self.operators[choice].clone();
        self.used.insert(label.clone());
        let mut inner = place.clone();
        match (&operator.op, ty) {
            (Op::Constant, _) => return self.constant(ty),
            (Op::PickBest | Op::All, Type::Word(kind) | Type::Group(kind)) => inner.candidates.push(kind),
            (Op::Tally(kind) | Op::Sum(kind) | Op::Average(kind), _) => inner.candidates.push(*kind),
            (Op::Fixed(_, Rule::History), _) => inner.candidates.push(Kind::Event),
            _ => {}
        }
        let mut argument = |ty: &Type| {
            let depth = depth - 1 - self.below(depth.min(2));
            self.script(*ty, depth, &inner)
        };
        let args: Vec<String> = operator.parameters.iter().map(&mut argument).collect();
        let note = if self.below(12) == 0 { "{a note}" } else { "" };
        let label = label.replace('(', "[").replace(')', "]");
        if args.is_empty() { format!("{label}{note}") } else { format!("{label}({}){note}", args.join(", ")) }
    }

    fn world(&mut self) -> Stw {
        let plain = Place::default();
        let mut world = Stw::new().verb("late", &[(2, "Prop"), (5, "Actor")]);
        for ty in [Type::Boolean, Type::BNumber, Type::Text, Type::ACTOR, Type::Group(Kind::Actor)] {
            let body = self.script(ty, 3, &Place { in_operator: true, ..Place::default() });
            let parameters = [("who", "Actor"), ("how far", "BNumber")];
            world = world.operator(&format!("own {}", ty.label()), &ty.label(), &parameters, &body);
        }
        world = world.verb("act", &SOCKETS).abort(&self.script(Type::Boolean, 4, &plain));
        for (index, ty) in [(0, "Subject"), (1, "Verb"), (2, "Actor")] {
            world = world.text(index, ty, &self.script(Type::Text, 3, &plain), &self.script(Type::Text, 1, &plain));
        }
        for _ in 0..4 {
            world = world.consequence(&self.script(Type::Procedure, 4, &plain));
        }
        let reactions = [(); 4].map(|()| self.script(Type::Procedure, 4, &plain));
        world = world.role("one", &self.script(Type::Boolean, 3, &plain), &reactions.each_ref().map(String::as_str));
        let choosing = Place { choosing: true, ..Place::default() };
        let sockets = Kind::WORDS.map(|kind| {
            let filling = Place { filling: Some(kind), ..choosing.clone() };
            let words = self.script(Type::Group(kind), 4, &filling);
            (words, self.script(Type::BNumber, 3, &Place { candidates: vec![kind], ..filling }))
        });
        let sockets = sockets.each_ref().map(|(words, score)| (words.as_str(), score.as_str()));
        let (acceptable, desirable) = (self.script(Type::Boolean, 3, &plain), self.script(Type::BNumber, 4, &choosing));
        // The second link makes every formula a repeated one.
        world.option("act", &acceptable, &desirable, &sockets).option("act", "true", &desirable, &sockets)
    }
}

#[test]
fn every_operator_translates_to_source_that_compiles() {
    let mut author = Author::new();
    for number in 0..40 {
        let world = author.world();
        if let Err(errors) = world.try_compile() {
            panic!("world {number}:\n{errors}");
        }
    }
    let unused: Vec<&String> =
        author.operators.iter().map(|(label, _)| label).filter(|l| !author.used.contains(*l)).collect();
    assert!(unused.is_empty(), "never written: {unused:?}");
}
