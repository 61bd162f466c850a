//! Which verbs can make a condition come true.

use std::collections::HashSet;

use dramaturg_world::{
    CastMember, Constant, Effect, Expr, FunctionId, Initiative, Nature, Op, Place, Property, Quality, QueryKind, Scene,
    Statement, Storyworld, SystemVerb, Type, Verb, VerbId,
};

/// Which way a part of a condition has to go for the whole to hold, if that can be told.
type Wanted = Option<bool>;

/// What some conditions wait for.
pub(super) struct Triggers<'a> {
    world: &'a Storyworld,
    verbs: HashSet<VerbId>,
    places: Vec<(&'a Place, Wanted)>,
    followed: HashSet<(FunctionId, Wanted)>,
}

impl<'a> Triggers<'a> {
    /// A scene's `when`, and the `where`s of its cast.
    pub(super) fn of_scene(world: &'a Storyworld, scene: &'a Scene) -> Self {
        let wheres = scene.cast.iter().filter_map(|member| match member {
            CastMember::Chosen(choose) => choose.acceptable.as_ref(),
            CastMember::Named(_) => None,
        });
        Self::of(world, scene.when.iter().map(|when| &when.test).chain(wheres))
    }

    /// A want's `when`, and the `let`s that have to have a value.
    pub(super) fn of_want(world: &'a Storyworld, want: &'a Initiative) -> Self {
        let lets = want.statements.iter().filter_map(|statement| match &statement.effect {
            Effect::Let(_, value) => Some(value),
            _ => None,
        });
        Self::of(world, want.when.iter().map(|when| &when.test).chain(lets))
    }

    pub(super) fn of(world: &'a Storyworld, tests: impl Iterator<Item = &'a Expr>) -> Self {
        let mut triggers = Self { world, verbs: HashSet::new(), places: Vec::new(), followed: HashSet::new() };
        let mut pending: Vec<_> = tests.map(|test| (test, Some(true))).collect();
        while let Some((expr, wanted)) = pending.pop() {
            triggers.visit(expr, wanted, &mut pending);
        }
        triggers
    }

    /// Whether the condition looks for this verb's events, or reads what its statements write.
    pub(super) fn include(&self, id: VerbId, verb: &Verb, statements: &[&Statement]) -> bool {
        let reads_location =
            || self.places.iter().any(|(place, _)| **place == Place::Property(Property::ActorLocation));
        let helps = |statement: &&Statement| match &statement.effect {
            Effect::Set(place, _, Expr::Constant(Constant::Bool(value))) => self.reads(place, Some(*value)),
            Effect::Set(place, ..) | Effect::Adjust(place, ..) => self.reads(place, None),
            Effect::Move { .. } | Effect::Spawn { .. } => reads_location(),
            _ => false,
        };
        self.verbs.contains(&id)
            || statements.iter().any(helps)
            || (verb.nature == Nature::System(SystemVerb::ArriveAt) && reads_location())
    }

    fn reads(&self, written: &Place, value: Option<bool>) -> bool {
        let is_same = |read: &Place| match (read, written) {
            (Place::Quality(one, Quality::AnyTrait(_)), Place::Quality(other, Quality::Trait(_)))
            | (Place::Quality(one, Quality::Trait(_)), Place::Quality(other, Quality::AnyTrait(_))) => one == other,
            _ => read == written,
        };
        self.places.iter().any(|&(read, wanted)| is_same(read) && wanted.zip(value).is_none_or(|(a, b)| a == b))
    }

    fn visit(&mut self, expr: &'a Expr, wanted: Wanted, pending: &mut Vec<(&'a Expr, Wanted)>) {
        let world = self.world;
        match expr {
            // An event cannot bring about a condition that needs it not to have happened.
            _ if wanted == Some(false) => {}
            Expr::Constant(Constant::List(_, members)) => self.verbs.extend(members.iter().filter_map(verb_in)),
            Expr::Constant(constant) => self.verbs.extend(verb_in(constant)),
            Expr::Sentence(does) => self.verbs.extend([does.verb]),
            Expr::Apply(Op::HasTag(tag), _) => {
                let tagged = (0..).map(VerbId).zip(&world.verbs).filter(|(_, verb)| verb.tags.contains(tag));
                self.verbs.extend(tagged.map(|(id, _)| id));
            }
            _ => {}
        }
        match expr {
            Expr::Apply(Op::Read(place), _) => self.places.push((place, wanted)),
            Expr::Call(id, _) if self.followed.insert((*id, wanted)) => {
                pending.push((&world.functions[id.index()].body, wanted));
            }
            _ => {}
        }
        let inside = match expr {
            Expr::Apply(Op::Not, _) => wanted.map(|wanted| !wanted),
            Expr::Apply(Op::Equal(Type::Bool | Type::Number) | Op::Compare(..), _) | Expr::If(_) => None,
            Expr::Query(query) if matches!(query.kind, QueryKind::Count | QueryKind::Sum) => None,
            _ => wanted,
        };
        expr.for_each_child(&mut |child| pending.push((child, inside)));
    }
}

fn verb_in(constant: &Constant) -> Option<VerbId> {
    if let Constant::Verb(verb) = constant { Some(*verb) } else { None }
}
