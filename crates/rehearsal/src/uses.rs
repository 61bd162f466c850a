//! What a world's scripts do with each verb, apart from offering it in an option.

use dramaturg_world::{Aim, Effect, Expr, Fill, Op, Storyworld, VerbOption};

use crate::names::aim_of;
use crate::statements;

#[derive(Clone, Default)]
pub(crate) struct Uses {
    /// The positions of the verbs whose scripts plan it with `have`.
    pub(crate) ordered_by: Vec<usize>,
    /// Whether it exists only to be named in sentences, such as lies: nothing plans it.
    pub(crate) only_named: bool,
}

/// For each verb.
pub(crate) fn of_verbs(world: &Storyworld) -> Vec<Uses> {
    let mut uses = vec![Uses::default(); world.verbs.len()];
    let roles = world.verbs.iter().flat_map(|verb| &verb.roles).map(|role| &role.options);
    let options: Vec<&VerbOption> = roles.chain(world.initiatives.iter().map(|each| &each.options)).flatten().collect();

    let mut values: Vec<&Expr> = world.functions.iter().map(|function| &function.body).collect();
    options.iter().for_each(|option| add_words(option, &mut values));
    let when_met = world.wants().map(|(_, want)| &want.consequences);
    for statement in statements::within(world, world.initiatives.iter().map(|each| &each.statements).chain(when_met)) {
        add_values(&statement.effect, &mut values);
    }
    for (at, verb) in world.verbs.iter().enumerate() {
        for statement in statements::of_verb(world, verb) {
            add_values(&statement.effect, &mut values);
            if let Effect::Have(Expr::Sentence(does)) = &statement.effect
                && uses[does.verb.index()].ordered_by.last() != Some(&at)
            {
                uses[does.verb.index()].ordered_by.push(at);
            }
        }
    }
    while let Some(expr) = values.pop() {
        if let Expr::Sentence(does) = expr {
            let named = &mut uses[does.verb.index()];
            named.only_named = named.ordered_by.is_empty();
        }
        // A pattern only looks for the verb, and so is no use of it.
        if !matches!(expr, Expr::Apply(Op::Matches | Op::Keeps | Op::Breaks, _)) {
            expr.for_each_child(&mut |child| values.push(child));
        }
    }
    options.into_iter().filter_map(aim_of).for_each(|verb| uses[verb.index()].only_named = false);
    uses
}

fn add_words<'a>(option: &'a VerbOption, values: &mut Vec<&'a Expr>) {
    if let Aim::Perform(sentence) = &option.aim {
        values.push(sentence);
    }
    values.extend(option.fills.iter().map(|fill| match fill {
        Fill::Word { value, .. } => value,
        Fill::Choose(choose) => &choose.from,
        Fill::Ask { fallback, .. } => fallback,
    }));
}

/// The expressions whose sentences a statement keeps or passes on.
fn add_values<'a>(effect: &'a Effect, values: &mut Vec<&'a Expr>) {
    match effect {
        Effect::Let(_, value)
        | Effect::Set(_, _, value)
        | Effect::For { from: value, .. }
        | Effect::Reveal { what: value, .. }
        | Effect::Promise { terms: value, .. }
        | Effect::Have(value) => values.push(value),
        Effect::Call(_, arguments) => values.extend(arguments),
        _ => {}
    }
}
