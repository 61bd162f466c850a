//! Finding statements in a world without running it.

use std::collections::BTreeSet;

use dramaturg_world::{Block, Constant, Effect, Expr, Statement, Storyworld, Verb};

/// Every statement in some blocks, at any depth, and in the procedures that they call.
pub(crate) fn within<'a>(world: &'a Storyworld, blocks: impl IntoIterator<Item = &'a Block>) -> Vec<&'a Statement> {
    let (mut found, mut called) = (Vec::from_iter(blocks.into_iter().flatten()), BTreeSet::new());
    let mut next = 0;
    while let Some(&statement) = found.get(next) {
        match &statement.effect {
            Effect::If(_, then, otherwise) => found.extend(then.iter().chain(otherwise)),
            Effect::For { body, .. } | Effect::Spawn { body, .. } => found.extend(body),
            Effect::Call(id, _) if called.insert(*id) => found.extend(&world.procedures[id.index()].body),
            _ => {}
        }
        next += 1;
    }
    found
}

/// The statements that an event of this verb can run, those of its notices and roles too.
pub(crate) fn of_verb<'a>(world: &'a Storyworld, verb: &'a Verb) -> Vec<&'a Statement> {
    let notices = [&verb.before, &verb.during, &verb.after].into_iter().flatten().map(|notice| &notice.body);
    let overrides = verb.overrides.iter().flat_map(|each| &each.consequences);
    let roles = verb.roles.iter().map(|role| &role.statements);
    within(world, verb.consequences.iter().chain(overrides).chain(notices).chain(roles))
}

/// The names that a statement can end the story with, as far as they are written out.
pub(crate) fn endings_of(statement: &Statement) -> Vec<&str> {
    fn spelled(name: &Expr) -> Vec<&str> {
        match name {
            Expr::Constant(Constant::Text(name)) => vec![name],
            Expr::If(parts) => parts[1..].iter().flat_map(spelled).collect(),
            _ => Vec::new(),
        }
    }
    match &statement.effect {
        Effect::End(Some(name)) => spelled(name),
        Effect::End(None) => vec!["the end"],
        _ => Vec::new(),
    }
}

pub(crate) fn ends_the_story(statement: &Statement) -> bool {
    matches!(statement.effect, Effect::End(_) | Effect::Set(dramaturg_world::Place::Ended, ..))
}
