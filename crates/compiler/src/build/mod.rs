//! The second pass: each declaration becomes its part of the storyworld.

mod actors;
mod acts;
mod additions;
mod functions;
mod grammar;
mod header;
mod hidden_names;
mod initiatives;
mod perceptions;
mod roles;
mod routines;
mod scenes;
mod setting;
mod stages_and_props;
mod tests;
mod threads;
mod verbs;
mod world;

use std::collections::{HashMap, HashSet};

use dramaturg_syntax::vocabulary::QualitySetting;
use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{Constant, EndingText, Name, Nature, Storyworld, SystemVerb, Type, VerbId, limits};

use crate::{
    codes::Code,
    declare::Names,
    report::{Candidate, Report},
    script::{Givens, Script},
};
use setting::Setting;

/// Whether a picture or a style sheet is there, by its path.
pub(crate) type FileExists<'a> = &'a dyn Fn(&str) -> bool;

/// Builds the world. It is sound only if nothing has been refused.
pub(crate) fn build(names: &Names, report: &Report, exists: FileExists) -> Storyworld {
    let script = &mut Script::declaration(names, report);
    let mut world = world::heading(script, exists);
    state(script, &mut world);
    (world.functions, world.procedures) = functions::build(script);
    world.stages = names.stages.iter().map(|node| stages_and_props::stage(script, node, exists)).collect();
    world.props = names.props.iter().map(|node| stages_and_props::prop(script, node, exists)).collect();
    (world.kinds, world.actors) = actors::build(script, exists, world.rules == dramaturg_world::Rules::Standard);
    world.verbs = verbs::build(script);
    let protagonists = [&[world.protagonist], &world.other_protagonists[..]].concat();
    for node in report.files.declarations() {
        match node.kind() {
            Kind::Initiative | Kind::Want => world.initiatives.push(initiatives::build(script, &node)),
            Kind::Routine => world.routines.extend(routines::build(script, &node)),
            Kind::Test => world.tests.extend(tests::build(script, &node, &protagonists)),
            _ => {}
        }
    }
    world.endings = endings(report).iter().filter_map(|node| ending(script, node)).collect();
    world.initiatives.extend(routines::journey(&world));
    world.tracks_props = names.wants.is_some() || names.usage.borrow().whereabouts;
    acts::add_favours(script, &mut world.verbs);
    let name = |node: &Node| Some(node.name()?.name().into_owned());
    distinct(script, &[Kind::Initiative, Kind::Want], name);
    distinct(script, &[Kind::Routine], name);
    distinct(script, &[Kind::Ending], ending_name);
    count_trait_values(script, &world);
    hidden_names::mark(&mut world);
    world
}

fn ending_name(node: &Node) -> Option<String> {
    Some(dramaturg_syntax::nfc(&node.expr()?.to_string()).into_owned())
}

/// The `ending` declarations, but for those of libraries that the world has its own of.
pub(crate) fn endings(report: &Report) -> Vec<Node> {
    let mut all: Vec<_> = report.files.declarations().filter(|node| node.kind() == Kind::Ending).collect();
    let own: HashSet<_> = all.iter().filter(|node| report.is_own(*node)).map(ending_name).collect();
    all.retain(|node| report.is_own(node) || !own.contains(&ending_name(node)));
    all
}

/// The traits, relations and variables, with their starting values.
fn state(script: &mut Script, world: &mut Storyworld) {
    let names = script.names;
    let start = |script: &mut Script, node: &Node, ty: &Type, value: &mut Constant| {
        let typed = node.child(Kind::Type).is_none_or(|ty| names.resolve_type(&ty, script.report).is_some());
        if let Some(given) = node.clause("=").filter(|_| typed).and_then(|given| script.initial(&given, ty)) {
            *value = given;
        }
    };
    for (node, declared) in &names.traits {
        let mut each = declared.clone();
        start(script, node, &each.ty, &mut each.default);
        describe_quality(script, node, &mut each.name, &mut each.about);
        world.traits.push(each);
    }
    for (node, declared) in &names.relations {
        let mut each = declared.clone();
        start(script, node, &each.ty, &mut each.default);
        describe_quality(script, node, &mut each.name, &mut each.about);
        world.relations.push(each);
    }
    for (node, declared) in &names.variables {
        let mut each = declared.clone();
        start(script, node, &each.ty, &mut each.initial);
        world.variables.push(each);
    }
}

fn describe_quality(script: &mut Script, node: &Node, name: &mut Name, about: &mut String) {
    for setting in Setting::all(script, node, "a trait") {
        if !setting.describes(script, name, about) {
            setting.unknown(script, "a trait", || Candidate::keywords(QualitySetting::WORDS));
        }
    }
}

fn ending(script: &mut Script, node: &Node) -> Option<EndingText> {
    script.standard_only(node, "`ending` texts");
    let name = script.string(&node.expr()?);
    let the_end = script.names.verbs.iter().position(|verb| verb.nature == Nature::System(SystemVerb::TheEnd))?;
    let mut inner = script.of_verb(VerbId(the_end as u32), "an ending's text", Givens::VIEWER);
    let mut text = Vec::new();
    for item in node.items() {
        match item.kind() {
            Kind::TextLine => text.extend(inner.text_line(&item)),
            _ => script.misplaced(&item, "an ending, which holds only `text` lines"),
        }
    }
    Some(EndingText { name: name?, text, spot: script.report.spot(node) })
}

/// Refuses two declarations of a kind that have the same name, unless one is the world's and hides the other.
fn distinct(script: &Script, kinds: &[Kind], name: impl Fn(&Node) -> Option<String>) {
    let mut seen = HashMap::new();
    for node in script.report.files.declarations().filter(|node| kinds.contains(&node.kind())) {
        let Some(name) = name(&node) else { continue };
        if let Some(earlier) = seen.insert((name.clone(), script.report.is_own(&node)), node.clone()) {
            if (earlier.kind(), node.kind()) == (Kind::Want, Kind::Want) {
                // Wants are values too, and were told apart as such.
                continue;
            }
            let message = format!("`{name}` is already declared {}", script.report.whereabouts(&earlier));
            script.report.tell(Code::DuplicateName, &node, message, "give this one another name, or join the two");
        }
    }
}

fn count_trait_values(script: &Script, world: &Storyworld) {
    let mut total = 0;
    for (node, each) in &script.names.traits {
        let owners = [world.actors.len(), world.props.len(), world.stages.len()].map(|n| n.max(limits::LEAST_OWNERS));
        let keys = each.key.map_or(1, |key| world.word_types[key.index()].members.len());
        total = keys.saturating_mul(owners[crate::declare::Owner::of_sort(each.sort) as usize]).saturating_add(total);
        if total > limits::TRAIT_VALUES {
            let message = format!("with this trait, the world holds more than {} trait values", limits::TRAIT_VALUES);
            return script.report.tell(Code::TooLarge, node, message, "use fewer traits or keys, or a smaller cast");
        }
    }
}
