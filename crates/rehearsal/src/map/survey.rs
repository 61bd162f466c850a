//! Reads the web of verbs off a world.

use std::collections::BTreeMap;

use dramaturg_engine::tooling::{self, Site};
use dramaturg_world::{Aim, Effect, Expr, Nature, Spot, Statement, Storyworld, SystemVerb, Type, Verb, VerbId};

use super::triggers::Triggers;
use super::{Link, Map, Node, NodeKind};
use crate::names::{VerbKind, aim_of, is_own, reply_label, site_name};
use crate::{Inspector, Report, statements};

impl Inspector {
    /// Its nodes are every verb, then every initiative, then the one for any verb.
    pub(super) fn survey(&self, report: Option<&Report>) -> Map {
        let world = self.storyworld();
        let mut nodes = self.nodes(report);
        let any_verb = nodes.len() - 1;
        let mut links: BTreeMap<(usize, usize), Link> = BTreeMap::new();
        let mut link = |from, to, way: &str, taken: Option<u64>| {
            let link =
                links.entry((from, to)).or_insert(Link { from, to, ways: Vec::new(), is_option: false, times: None });
            if !link.ways.iter().any(|known| known == way) {
                link.ways.push(way.to_owned());
            }
            link.is_option |= taken.is_some();
            if let Some(taken) = taken.filter(|_| report.is_some()) {
                link.times = Some(link.times.unwrap_or(0).saturating_add(taken));
            }
        };

        for (number, option) in
            tooling::options(&self.world).iter().enumerate().filter(|(_, option)| option.get(world).aim != Aim::Nothing)
        {
            let taken = report.and_then(|report| report.options.get(number)).map_or(0, |option| option.taken.times);
            let from = match option.site {
                Site::Role { verb, .. } | Site::Replies { verb } => verb.index(),
                Site::Initiative { index } => world.verbs.len() + index,
            };
            if let Some(plans) = nodes[from].times.as_mut().filter(|_| from >= world.verbs.len()) {
                *plans = plans.saturating_add(taken);
            }
            link(
                from,
                aim_of(option.get(world)).map_or(any_verb, |verb| verb.index()),
                site_name(world, option.site).0,
                Some(taken),
            );
        }
        let system = |wanted| world.verbs.iter().position(|verb| verb.nature == Nature::System(wanted));
        let scenes = world.verbs.iter().enumerate().filter_map(|(at, verb)| match &verb.nature {
            Nature::Scene(scene) => Some((at, Triggers::of(world, scene))),
            _ => None,
        });
        let scenes: Vec<_> = scenes.collect();
        for (from, verb) in world.verbs.iter().enumerate() {
            let statements = statements::of_verb(world, verb);
            for (to, triggers) in &scenes {
                if *to != from && triggers.include(VerbId(from as u32), verb, &statements) {
                    link(from, *to, "when", None);
                }
            }
            for statement in statements {
                match &statement.effect {
                    Effect::Have(Expr::Sentence(does)) => link(from, does.verb.index(), "have", None),
                    Effect::Have(_) => link(from, any_verb, "have", None),
                    _ => {
                        let (way, verbs) = system_verbs_after(statement);
                        verbs.iter().filter_map(|&verb| system(verb)).for_each(|to| link(from, to, way, None));
                    }
                }
            }
        }
        if let (Some(depart), Some(arrive)) = (system(SystemVerb::DepartFor), system(SystemVerb::ArriveAt))
            && has_travel(world, &world.verbs[arrive])
        {
            link(depart, arrive, "the journey", None);
        }
        Map {
            title: world.title.clone(),
            runs: report.map(|report| report.runs),
            nodes,
            links: links.into_values().collect(),
            focus: None,
        }
    }

    fn nodes(&self, report: Option<&Report>) -> Vec<Node> {
        let world = self.storyworld();
        let verbs = world.verbs.iter().enumerate().map(|(at, verb)| Node {
            name: verb.name.id.clone(),
            label: if verb.nature == Nature::Reply { reply_label(verb) } else { verb.name.id.clone() },
            kind: match VerbKind::of(verb) {
                VerbKind::Verb => NodeKind::Verb,
                VerbKind::System => NodeKind::System,
                VerbKind::Plotpoint => NodeKind::Plotpoint,
                VerbKind::Scene => NodeKind::Scene,
                VerbKind::Reply => NodeKind::Reply,
            },
            own: is_own(verb),
            can_end: statements::of_verb(world, verb).into_iter().any(statements::ends_the_story),
            line: self.line(verb.name.spot),
            times: report.and_then(|report| Some(report.verbs.get(at)?.performed.times)),
        });
        let other = |name: &str, kind, spot, times| {
            let line = self.line(spot);
            Node {
                name: name.to_owned(),
                label: name.to_owned(),
                kind,
                own: line.is_own(),
                can_end: false,
                line,
                times,
            }
        };
        let initiatives = world
            .initiatives
            .iter()
            .map(|each| other(&each.name.id, NodeKind::Initiative, each.name.spot, report.map(|_| 0)));
        verbs.chain(initiatives).chain([other("any verb", NodeKind::AnyVerb, Spot::default(), None)]).collect()
    }
}

fn has_travel(world: &Storyworld, arrival: &Verb) -> bool {
    // Nowhere is a stage too.
    world.stages.len() > 2 || !arrival.roles.is_empty()
}

/// A statement's keyword, and the system verbs that it can bring about.
fn system_verbs_after(statement: &Statement) -> (&'static str, &'static [SystemVerb]) {
    match &statement.effect {
        Effect::TimeAlarm { .. } => ("alarm", &[SystemVerb::TimeAlarm]),
        Effect::MeetingAlarm { ty: Type::Actor, .. } => ("alarm", &[SystemVerb::MeetingAlarm]),
        Effect::MeetingAlarm { ty: Type::Prop, .. } => ("alarm", &[SystemVerb::PropAlarm]),
        Effect::MeetingAlarm { ty: Type::Stage, .. } => ("alarm", &[SystemVerb::StageAlarm]),
        Effect::MeetingAlarm { .. } => ("alarm", &[SystemVerb::MeetingAlarm, SystemVerb::PropAlarm]),
        Effect::Prevent(_) => ("prevent", &[SystemVerb::Prevent]),
        Effect::Promise { .. } => ("promise", &[SystemVerb::PromiseKept, SystemVerb::PromiseBroken]),
        _ => ("", &[]),
    }
}
