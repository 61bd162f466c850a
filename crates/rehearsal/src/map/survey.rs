//! Reads the web of verbs off a world.

use std::collections::BTreeMap;

use dramaturg_engine::tooling::{self, Site};
use dramaturg_world::{
    Aim, Condition, Effect, Expr, Nature, Spot, Statement, Storyworld, SystemVerb, Type, Verb, VerbId,
};

use super::triggers::Triggers;
use super::{Link, Map, Node, NodeKind};
use crate::names::{VerbKind, aim_of, is_own, reply_label, site_name};
use crate::report::RoleKind;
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
            let to = aim_of(option.get(world)).map_or(any_verb, |verb| verb.index());
            match RoleKind::of(world, option.site) {
                RoleKind::Routine => link(from, to, "routine", None),
                _ => link(from, to, site_name(world, option.site).0, Some(taken)),
            }
        }
        let system = |wanted| world.verbs.iter().position(|verb| verb.nature == Nature::System(wanted));
        let (awaited, acts) = awaited(world);
        acts.windows(2).for_each(|pair| link(pair[0], pair[1], "the next act", None));
        let mut scripts = Vec::new();
        for (from, verb) in world.verbs.iter().enumerate() {
            let (id, statements) = (VerbId(from as u32), statements::of_verb(world, verb));
            for (to, way, triggers) in &awaited {
                if *to != from && triggers.include(id, verb, &statements) {
                    link(from, *to, way, None);
                }
            }
            if let Nature::Thread(thread) = &verb.nature {
                for (beat, socket) in thread.beats.iter().zip(&verb.sockets[verb.spoken_sockets().len()..]) {
                    let fitting =
                        (0..).zip(&world.verbs).filter(|&(id, verb)| beat.pattern.verbs.include(VerbId(id), verb));
                    fitting.for_each(|(id, _)| link(id as usize, from, &format!("beat {}", socket.name.id), None));
                }
            }
            scripts.push((from, statements));
        }
        let when_met =
            world.wants().map(|(at, want)| (world.verbs.len() + at, statements::within(world, [&want.consequences])));
        for (from, statements) in scripts.into_iter().chain(when_met) {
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
                VerbKind::Thread => NodeKind::Thread,
                VerbKind::Act => NodeKind::Act,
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
        let initiatives = world.initiatives.iter().enumerate().map(|(index, each)| {
            let node = other(&each.name.id, NodeKind::Initiative, each.name.spot, report.map(|_| 0));
            match (&each.want, RoleKind::of(world, Site::Initiative { index })) {
                (Some(want), _) => {
                    let can_end =
                        statements::within(world, [&want.consequences]).into_iter().any(statements::ends_the_story);
                    Node { kind: NodeKind::Want, can_end, ..node }
                }
                // Everyone but a player keeps a routine without it, so its count would mislead.
                (_, RoleKind::Routine) => {
                    Node { label: "routines".to_owned(), kind: NodeKind::System, times: None, ..node }
                }
                _ => node,
            }
        });
        verbs.chain(initiatives).chain([other("any verb", NodeKind::AnyVerb, Spot::default(), None)]).collect()
    }
}

/// The nodes of the scenes, acts and wants, each with the clause that it waits on. Also the acts, in order.
fn awaited(world: &Storyworld) -> (Vec<(usize, &'static str, Triggers<'_>)>, Vec<usize>) {
    let (mut awaited, mut acts, mut until) = (Vec::new(), Vec::new(), None::<&Condition>);
    for (at, verb) in world.verbs.iter().enumerate() {
        match &verb.nature {
            Nature::Scene(scene) => awaited.push((at, "when", Triggers::of_scene(world, scene))),
            Nature::Act(act) => {
                awaited.push((at, "until", Triggers::of(world, until.map(|until| &until.test).into_iter())));
                acts.push(at);
                until = act.until.as_ref();
            }
            _ => {}
        }
    }
    for (at, _) in world.wants() {
        awaited.push((world.verbs.len() + at, "when", Triggers::of_want(world, &world.initiatives[at])));
    }
    (awaited, acts)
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
