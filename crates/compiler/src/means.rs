//! Warns of a want whose means cannot touch what it is for.

use std::collections::HashSet;

use dramaturg_syntax::Kind;
use dramaturg_world::{
    Aim, Collection, Effect, Expr, Given, Initiative, Nature, Op, Place, Property, Quality, Reads, Statement,
    Storyworld, SystemVerb, Verb, VerbOption,
};

use crate::{codes::Code, report::Report};

/// A part of the story that one script reads and another may change.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Variable(usize),
    Trait(usize),
    Relation(usize),
    /// Who has a prop, and where it is.
    Whereabouts,
    Property(u8),
    /// What any deed or journey may change, and whatever is too hard to tell.
    Anything,
}

/// Follows scripts through all that they call and lead to.
struct Walk<'a> {
    world: &'a Storyworld,
    parts: HashSet<Part>,
    visited: HashSet<usize>,
    waiting: Vec<Script<'a>>,
}

#[derive(Clone, Copy)]
enum Script<'a> {
    Verb(&'a Verb),
    Procedure(&'a [Statement]),
    Function(&'a Expr),
}

pub(crate) fn check(world: &Storyworld, report: &Report) {
    let nodes = report.files.declarations().filter(|node| node.kind() == Kind::Want);
    for (node, (at, want)) in nodes.zip(world.wants()) {
        let means = &world.initiatives[at];
        // One without means only colours other choices, through `wants`.
        if means.options.is_empty() || !report.afford(world.verbs.len(), &node) {
            continue;
        }
        let (read, written) = (read_by(world, means, &want.until.test), written_by(world, &means.options));
        let is_hopeless = read.is_disjoint(&written) && !read.union(&written).any(|part| *part == Part::Anything);
        if let Some(name) = node.name().filter(|_| is_hopeless) {
            let message = format!("no option of `{}` leads to any change in what its `until` reads", name.text());
            report.tell(Code::HopelessWant, &name, message, "add an option whose verb, or a reply to it, changes that");
        }
    }
}

fn read_by<'a>(world: &'a Storyworld, want: &'a Initiative, until: &'a Expr) -> HashSet<Part> {
    let mut walk = Walk::new(world);
    let mut needed = vec![until];
    // Each `let` reads only earlier ones.
    for statement in want.statements.iter().rev() {
        if let Effect::Let(binding, value) = &statement.effect
            && needed.iter().any(|expr| mentions(expr, &Expr::Local(binding.local)))
        {
            needed.push(value);
        }
    }
    needed.into_iter().for_each(|expr| walk.read(expr));
    walk.finish()
}

fn mentions(expr: &Expr, sought: &Expr) -> bool {
    let mut found = expr == sought;
    expr.for_each_child(&mut |child| found = found || mentions(child, sought));
    found
}

fn written_by<'a>(world: &'a Storyworld, options: &'a [VerbOption]) -> HashSet<Part> {
    let mut walk = Walk::new(world);
    walk.offer(options);
    for verb in &world.verbs {
        if let Nature::System(SystemVerb::DepartFor | SystemVerb::ArriveAt | SystemVerb::Prevent) = verb.nature {
            walk.visit(Script::Verb(verb));
        }
    }
    walk.finish()
}

fn part_at(place: &Place) -> Part {
    match *place {
        Place::Variable(id) => Part::Variable(id.index()),
        Place::Quality(_, Quality::Trait(id)) => Part::Trait(id.index()),
        Place::Quality(_, Quality::Relation(id)) => Part::Relation(id.index()),
        Place::Property(Property::Owner | Property::Carried) => Part::Whereabouts,
        Place::Property(Property::ActorLocation | Property::PropLocation | Property::OccupiedUntil) => Part::Anything,
        Place::Property(property) => Part::Property(property as u8),
        _ => Part::Anything,
    }
}

impl<'a> Walk<'a> {
    fn new(world: &'a Storyworld) -> Self {
        Self { world, parts: HashSet::new(), visited: HashSet::new(), waiting: Vec::new() }
    }

    fn visit(&mut self, script: Script<'a>) {
        let address = match script {
            Script::Verb(verb) => std::ptr::from_ref(verb).addr(),
            Script::Procedure(body) => body.as_ptr().addr(),
            Script::Function(body) => std::ptr::from_ref(body).addr(),
        };
        if self.visited.insert(address) {
            self.waiting.push(script);
        }
    }

    fn finish(mut self) -> HashSet<Part> {
        while let Some(script) = self.waiting.pop() {
            match script {
                Script::Function(body) => self.read(body),
                Script::Procedure(body) => self.run(body),
                Script::Verb(verb) => {
                    let notices = verb.before.iter().chain(&verb.during).chain(&verb.after).map(|notice| &notice.body);
                    let overrides = verb.overrides.iter().flat_map(|each| &each.consequences);
                    let roles = verb.roles.iter().map(|role| &role.statements);
                    notices.chain(&verb.consequences).chain(overrides).chain(roles).for_each(|block| self.run(block));
                    verb.roles.iter().for_each(|role| self.offer(&role.options));
                }
            }
        }
        self.parts
    }

    fn read(&mut self, expr: &'a Expr) {
        let part = match expr {
            Expr::Apply(Op::Read(place), _) => Some(part_at(place)),
            Expr::Apply(Op::Collection(Collection::Actors), _) => Some(Part::Property(Property::Active as u8)),
            Expr::Apply(Op::Collection(Collection::Props), _) => Some(Part::Property(Property::InPlay as u8)),
            Expr::Apply(op, _) if op.effects().reads == Reads::Story => Some(Part::Anything),
            Expr::Given(Given::Here | Given::Settled | Given::Ended | Given::Ending) => Some(Part::Anything),
            _ => None,
        };
        self.parts.extend(part);
        if let Expr::Call(id, _) = expr {
            self.visit(Script::Function(&self.world.functions[id.index()].body));
        }
        expr.for_each_child(&mut |child| self.read(child));
    }

    fn offer(&mut self, options: &[VerbOption]) {
        for option in options {
            match option.aim {
                Aim::Nothing => {}
                Aim::Verb(verb) => self.visit(Script::Verb(&self.world.verbs[verb.index()])),
                Aim::Perform(_) => _ = self.parts.insert(Part::Anything),
            }
        }
    }

    fn run(&mut self, block: &'a [Statement]) {
        for statement in block {
            match &statement.effect {
                Effect::Set(place, ..) | Effect::Adjust(place, ..) => {
                    let is_any_trait = matches!(place, Place::Quality(_, Quality::AnyTrait(_)));
                    self.parts.extend(Some(part_at(place)).filter(|&part| part != Part::Anything || is_any_trait));
                }
                Effect::If(_, then, otherwise) => [then, otherwise].into_iter().for_each(|branch| self.run(branch)),
                Effect::For { body, .. } => self.run(body),
                Effect::Call(id, _) => self.visit(Script::Procedure(&self.world.procedures[id.index()].body)),
                Effect::Have(Expr::Sentence(does)) => self.visit(Script::Verb(&self.world.verbs[does.verb.index()])),
                // Any event may be the one revealed, and its roles may lead anywhere.
                Effect::Have(_) | Effect::Reveal { .. } => _ = self.parts.insert(Part::Anything),
                _ => {}
            }
        }
    }
}
