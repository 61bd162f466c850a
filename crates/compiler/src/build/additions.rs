//! `on` blocks: which verbs each one reaches, through their tags too.

use std::collections::{BTreeSet, HashMap, HashSet};

use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{Constant, Inclination, TagId, Verb, VerbId};

use super::verbs::Draft;
use crate::{
    declare::{Meaning, Names},
    script::{Givens, Planned, Script},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reach {
    Verb(VerbId),
    Tag(TagId),
    Anything,
}

/// The `on` blocks, and which reach what.
pub(super) struct Additions {
    nodes: Vec<Node>,
    tags: Vec<Vec<TagId>>,
    by_reach: HashMap<Reach, Vec<usize>>,
    /// The lines of each `on anything`, which are the same for every verb.
    for_anything: HashMap<usize, Vec<Inclination>>,
}

fn tags_of(script: &Script, node: &Node) -> Vec<TagId> {
    Names::tag_names(node).filter_map(|token| Some(script.names.tag(&token, script.report)?.0)).collect()
}

impl Additions {
    pub(super) fn new(script: &Script) -> Self {
        let nodes: Vec<_> = script.report.files.declarations().filter(|node| node.kind() == Kind::On).collect();
        let tags = nodes.iter().map(|node| tags_of(script, node)).collect();
        let (mut by_reach, mut for_anything) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for (index, node) in nodes.iter().enumerate() {
            let Some(reach) = reach(script, node) else { continue };
            by_reach.entry(reach).or_default().push(index);
            if reach == Reach::Anything {
                let (lines, others): (Vec<_>, Vec<_>) = node.items().partition(|item| item.kind() == Kind::Inclination);
                others
                    .iter()
                    .for_each(|item| script.misplaced(item, "`on anything`, which holds only `inclination` lines"));
                for_anything
                    .insert(index, lines.iter().filter_map(|line| added_inclination(script, line, None)).collect());
            }
        }
        Self { nodes, tags, by_reach, for_anything }
    }

    /// Gives a verb its tags, those that `on` adds too, and then every `on` that reaches it, in order.
    pub(super) fn apply(&self, draft: &mut Draft, node: &Node, replies: &mut Vec<Verb>) {
        let report = draft.script.report;
        let mut waiting: Vec<_> = tags_of(&draft.script, node).into_iter().map(Reach::Tag).collect();
        waiting.extend([Reach::Verb(draft.id)].into_iter().chain(draft.is_planned().then_some(Reach::Anything)));
        let (mut seen, mut reached) = (HashSet::new(), BTreeSet::new());
        while let Some(reach) = waiting.pop() {
            if !seen.insert(reach) {
                continue;
            }
            if let Reach::Tag(tag) = reach {
                draft.verb.tags.push(tag);
            }
            for &index in self.by_reach.get(&reach).into_iter().flatten() {
                if !report.afford(self.nodes[index].range().len(), &self.nodes[index]) {
                    return;
                }
                reached.insert((index, matches!(reach, Reach::Tag(_))));
                waiting.extend(self.tags[index].iter().copied().map(Reach::Tag));
            }
        }
        draft.verb.tags.sort();
        for (index, by_tag) in reached {
            match self.for_anything.get(&index) {
                Some(lines) => draft.verb.inclinations.extend_from_slice(lines),
                None if by_tag => {
                    report.for_verb(&draft.verb.name.id.clone(), || draft.add(&self.nodes[index], replies))
                }
                None => draft.add(&self.nodes[index], replies),
            }
        }
    }
}

fn reach(script: &Script, node: &Node) -> Option<Reach> {
    let token = node.name()?;
    if token.text() == "anything" && script.names.globals.get(&token, script.report).is_none() {
        return Some(Reach::Anything);
    }
    let reached = |meaning: &Meaning| match meaning {
        Meaning::Value(Constant::Verb(verb)) => Some(Reach::Verb(*verb)),
        Meaning::Tag(tag) => Some(Reach::Tag(*tag)),
        _ => None,
    };
    let found = script.names.find(&token, "verb or tag", script.report, reached);
    found.or_else(|| reached(script.names.guess(&token, script.report)?))
}

pub(super) fn added_inclination(script: &Script, node: &Node, verb: Option<VerbId>) -> Option<Inclination> {
    let givens = Givens::ME | Givens::PLAN | Givens::HERE;
    let mut script = Script::new(script.names, script.report, "the `inclination` of an `on`", givens);
    script.planned = verb.map(|verb| Planned { verb, filled: None });
    script.inclination(node)
}
