//! Warnings about a world that has no errors.

use std::collections::HashSet;

use dramaturg_syntax::{Kind, Node, nearest, quote};
use dramaturg_world::{
    Aim, Constant, Expr, Nature, Reactors, RelationId, Role, Rules, Storyworld, TraitId, TraitSort, Verb, VerbOption,
};

use crate::{
    codes::Code,
    declare::{Names, Quality},
    files::Origin,
    report::Report,
};

/// The verbs that the classic schedule finds by their display names.
const SCHEDULED: &[&str] =
    &["depart for", "arrive at", "penultimate verb", "ClockAlarm", "MeetingAlarm", "PropAlarm", "StageAlarm"];

/// The endings that need no `end` with a name.
const ENDINGS: [&str; 3] = ["the end", "time limit", "stalled"];

pub(crate) fn check(world: &Storyworld, names: &Names, report: &Report) {
    unreachable_verbs(world, names, report);
    unused_traits(names, report);
    unused_endings(world, names, report);
    impossible_verbs(world, names, report);
    crate::means::check(world, report);
    let usage = names.usage.borrow();
    let shared = [&names.shared_roles, &names.shared_options].map(|shared| shared.visible().into_values());
    for node in shared.into_iter().flatten().filter(|node| !usage.included.contains(node)) {
        warn(
            report,
            Code::NeverIncluded,
            node,
            "is never included, so it is not checked",
            "`include` it, or remove it",
        );
    }
}

fn warn(report: &Report, code: Code, declaration: &Node, what: &str, help: &str) {
    if let Some(name) = declaration.name() {
        report.tell(code, &name, format!("`{}` {what}", name.text()), help);
    }
}

fn planned(option: &VerbOption) -> Option<usize> {
    if let Aim::Verb(verb) = option.aim { Some(verb.index()) } else { None }
}

fn unreachable_verbs(world: &Storyworld, names: &Names, report: &Report) {
    let options = |verb: &Verb| {
        verb.roles.iter().flat_map(|role| &role.options).chain(&verb.replies).filter_map(planned).collect()
    };
    let mut leads: Vec<Vec<usize>> = world.verbs.iter().map(options).collect();
    let starts = |(index, verb): &(usize, &Verb)| match world.rules {
        Rules::Classic => *index == 0 || SCHEDULED.contains(&verb.name.display.as_str()),
        Rules::Standard => {
            !matches!(verb.nature, Nature::Ordinary | Nature::Reply)
                || verb.tags.iter().any(|tag| world.tags[tag.index()] == "from_game")
        }
    };
    let mut waiting: Vec<_> = world.verbs.iter().enumerate().filter(starts).map(|(index, _)| index).collect();
    waiting.extend(world.initiatives.iter().flat_map(|initiative| &initiative.options).filter_map(planned));
    for (from, to) in &names.usage.borrow().deeds {
        from.map_or(&mut waiting, |from| &mut leads[from.index()]).push(to.index());
    }
    let mut reached = vec![false; world.verbs.len()];
    while let Some(verb) = waiting.pop() {
        reached[verb] = true;
        waiting.append(&mut leads[verb]);
    }
    for (head, _) in names.verbs.iter().zip(reached).filter(|(_, reached)| !reached) {
        let help = "offer it with an `option` that can itself be reached, or tag it `from_game` if a game records it";
        warn(report, Code::UnreachableVerb, &head.node, "can never happen: nothing leads to it", help);
    }
}

fn unused_traits(names: &Names, report: &Report) {
    let usage = names.usage.borrow();
    let unused = |node| {
        warn(report, Code::UnusedTrait, node, "is never used by a script", "let an inclination read it, or remove it")
    };
    for (id, (node, each)) in (0..).map(TraitId).zip(&names.traits) {
        let by_esteem = usage.esteem && each.hidden && each.sort == TraitSort::Actor;
        let by_schedule = report.files.rules == Rules::Classic && each.name.id == "Spying_until";
        let with_others = each.is_plain() && (by_esteem || usage.sorts.contains(&each.sort));
        if !usage.qualities.contains(&Quality::Trait(id)) && !with_others && !by_schedule {
            unused(node);
        }
    }
    for (id, (node, _)) in (0..).map(RelationId).zip(&names.relations) {
        if !usage.qualities.contains(&Quality::Relation(id)) {
            unused(node);
        }
    }
}

fn unused_endings(world: &Storyworld, names: &Names, report: &Report) {
    let usage = names.usage.borrow();
    let mut given: Vec<_> = usage.endings.iter().flatten().map(String::as_str).chain(ENDINGS).collect();
    given.sort_unstable();
    let nodes = crate::build::endings(report).into_iter().filter_map(|node| node.expr());
    for (ending, node) in world.endings.iter().zip(nodes).filter(|_| !usage.endings.contains(&None)) {
        if given.binary_search(&ending.name.as_str()).is_err() {
            let help = match nearest(&ending.name, given.iter().copied().take(1000)) {
                Some(meant) => format!("did you mean `{}`?", quote(meant)),
                None => format!("finish the story somewhere with `end {node}`"),
            };
            report.tell(Code::NoEffect, &node, format!("no story ends as {node}, so this text is never shown"), help);
        }
    }
}

fn impossible_verbs(world: &Storyworld, names: &Names, report: &Report) {
    for (verb, head) in world.verbs.iter().zip(&names.verbs) {
        let what = match verb.present.iter().find(|socket| verb.absent.contains(socket)) {
            Some(socket) => format!("`{}` both `present` and `absent`", head.sockets[usize::from(*socket)].name),
            None if verb.alone && verb.witnessed => "to be both `alone` and `witnessed`".to_owned(),
            None => continue,
        };
        warn(
            report,
            Code::NoEffect,
            &head.node,
            &format!("can never happen: it needs {what}"),
            "remove one of the two",
        );
    }
}

/// Warns of each role of a verb that no actor can get past an earlier one to take.
pub(crate) fn hidden_roles<'a>(roles: impl Iterator<Item = (&'a Role, &'a Node)>, report: &Report) {
    let mut catch_alls: [Option<&Node>; 2] = [None, None];
    for (role, node) in roles.filter(|(role, _)| role.open_to != Reactors::Fate) {
        let catch_all = &mut catch_alls[usize::from(role.hearsay)];
        if let Some(earlier) = catch_all.filter(|_| role.open_to == Reactors::Actors) {
            if report.origin(node) != Origin::Own {
                let what = format!("takes everyone, and so hides the roles {}", report.whereabouts(node));
                warn(report, Code::HiddenRole, earlier, &what, "give it a `when`");
            }
            let what = format!("is never taken, because the role {} takes everyone", report.whereabouts(earlier));
            warn(
                report,
                Code::HiddenRole,
                node,
                &what,
                "move it up, write `first role` in an `on`, or give the other a `when`",
            );
        }
        let is_unconditional = match &role.when {
            Some(when) => when.test == Expr::Constant(Constant::Bool(true)),
            None => node.clause("when").is_none(),
        };
        if is_unconditional {
            catch_all.get_or_insert(node);
        }
    }
}

/// Warns of what one block of a verb gives twice, apart from its settings.
pub(crate) fn repeated_items(holder: &Node, report: &Report) {
    let mut seen = HashSet::new();
    for item in holder.items() {
        let (word, harm, help) = match item.kind() {
            Kind::Choice | Kind::Report => (item.head(), "only the last one counts", "vary one with `{if …}`"),
            Kind::Until => (item.head(), "only the last one counts", "join them with `and`"),
            Kind::Cause => (item.head(), "only the last one counts", "join them with `otherwise`"),
            Kind::Role => (item.name(), "`extend` cannot tell them apart", "give this role another name"),
            _ => continue,
        };
        if let Some(word) = word.filter(|word| !seen.insert((item.kind(), word.name().into_owned()))) {
            report.tell(Code::RepeatedItem, &word, format!("`{}` is given again here, and {harm}", word.text()), help);
        }
    }
}
