//! The web of verbs: what can lead to what.

mod dot;
mod drawing;
mod layout;
mod look;
mod survey;
mod svg;
mod triggers;

use std::collections::VecDeque;

use dramaturg_engine::tooling;
use serde::{Deserialize, Serialize};

pub use self::drawing::{Drawing, Shape, Stroke};
use crate::prose::listed;
use crate::testing::loosely;
use crate::{Error, Inspector, Line, Report};

/// Verbs and initiatives, and the links between them. System verbs without a link are left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "VerbMap"))]
pub struct Map {
    pub title: String,
    /// How many stories it is weighted by, if any.
    pub runs: Option<u64>,
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    /// The position of the node whose neighbourhood it is.
    pub focus: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "VerbNode"))]
pub struct Node {
    /// The identifier.
    pub name: String,
    pub label: String,
    pub kind: NodeKind,
    /// Whether the world declares it, rather than a library or the rules.
    pub own: bool,
    /// Whether its scripts can end the story.
    pub can_end: bool,
    pub line: Line,
    /// Its events, or the plans that an initiative or a want made.
    pub times: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum NodeKind {
    Verb,
    System,
    Plotpoint,
    Scene,
    Reply,
    Initiative,
    Want,
    Thread,
    Act,
    /// Whatever an `option perform` is given as the story runs.
    AnyVerb,
}

/// All the ways in which one node leads to another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "VerbLink"))]
pub struct Link {
    /// Positions among the nodes.
    pub from: usize,
    pub to: usize,
    /// The roles with an option for it, and the statements that bring it about, such as `have`. Also a
    /// `when` or an `until` that it can make true, and the beats of a thread that it can be.
    pub ways: Vec<String>,
    /// Whether any of them is an option.
    pub is_option: bool,
    /// How often those options were taken.
    pub times: Option<u64>,
}

impl Inspector {
    /// The whole web, weighted by a rehearsal of this world if one is given.
    pub fn map(&self, report: Option<&Report>) -> Result<Map, Error> {
        if let Some(report) = report.filter(|report| !self.is_subject_of(report)) {
            let what = if report.world.title == self.world.title() {
                "another version of this world".to_owned()
            } else {
                format!("\"{}\"", report.world.title)
            };
            return Err(Error::Invalid(format!("the report is of {what}; rehearse this one again")));
        }
        let map = self.survey(report);
        let mut wanted: Vec<bool> =
            map.nodes.iter().map(|node| !matches!(node.kind, NodeKind::System | NodeKind::AnyVerb)).collect();
        for link in &map.links {
            (wanted[link.from], wanted[link.to]) = (true, true);
        }
        Ok(map.only(&wanted))
    }

    /// A report whose fingerprint cannot be compared has to have the same verbs and options, on the same lines.
    fn is_subject_of(&self, report: &Report) -> bool {
        if !report.world.is_from_first_release() {
            return report.world.fingerprint == self.fingerprint();
        }
        let world = self.storyworld();
        let options = tooling::options(&self.world).iter().map(|option| option.get(world).spot.line);
        report.world.title == world.title
            && report.verbs.iter().map(|verb| &verb.name).eq(world.verbs.iter().map(|verb| &verb.name.id))
            && report.options.iter().map(|option| option.line.line).eq(options)
    }
}

impl Map {
    /// A verb or initiative, with what leads to it and what it leads to in at most `depth` steps.
    pub fn around(self, name: &str, depth: u32) -> Result<Self, Error> {
        let loose = |text: &str| loosely(&text.replace('_', " "));
        let exact = self.nodes.iter().position(|node| node.name == name);
        let alike = || {
            self.nodes.iter().position(|node| [&node.name, &node.label].iter().any(|text| loose(text) == loose(name)))
        };
        let focus = exact.or_else(alike).ok_or_else(|| {
            let mut names: Vec<&str> = self.nodes.iter().map(|node| node.name.as_str()).collect();
            names.sort_by_cached_key(|known| strsim::damerau_levenshtein(known, name));
            Error::Invalid(format!(
                "the map has no verb called `{name}`; the nearest names are {}",
                listed(&names[..names.len().min(3)], 3)
            ))
        })?;
        let (ahead, behind) =
            (self.steps_from(focus, |link| (link.from, link.to)), self.steps_from(focus, |link| (link.to, link.from)));
        let wanted: Vec<bool> = ahead
            .into_iter()
            .zip(behind)
            .map(|(ahead, behind)| ahead.into_iter().chain(behind).any(|steps| steps <= depth))
            .collect();
        Ok(Self { focus: Some(focus), ..self }.only(&wanted))
    }

    /// The world's own verbs and initiatives, with only those others that are linked to one.
    #[must_use]
    pub fn own(mut self) -> Self {
        self.links.retain(|link| self.nodes[link.from].own || self.nodes[link.to].own);
        let mut wanted: Vec<bool> = self.nodes.iter().map(|node| node.own).collect();
        for at in self.links.iter().flat_map(|link| [link.from, link.to]).chain(self.focus) {
            wanted[at] = true;
        }
        self.only(&wanted)
    }

    /// For each node, the fewest links to it from `start`, following them as `ends` says.
    fn steps_from(&self, start: usize, ends: fn(&Link) -> (usize, usize)) -> Vec<Option<u32>> {
        let mut onward = vec![Vec::new(); self.nodes.len()];
        self.links.iter().map(ends).for_each(|(from, to)| onward[from].push(to));
        let mut steps = vec![None; self.nodes.len()];
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((node, so_far)) = queue.pop_front() {
            if steps[node].is_none() {
                steps[node] = Some(so_far);
                queue.extend(onward[node].iter().map(|&next| (next, so_far + 1)));
            }
        }
        steps
    }

    fn only(self, wanted: &[bool]) -> Self {
        let mut next = 0..;
        let places: Vec<Option<usize>> =
            wanted.iter().map(|&is_wanted| is_wanted.then(|| next.next()).flatten()).collect();
        let moved = |link: Link| Some(Link { from: places[link.from]?, to: places[link.to]?, ..link });
        Self {
            nodes: self
                .nodes
                .into_iter()
                .zip(wanted)
                .filter(|(_, is_wanted)| **is_wanted)
                .map(|(node, _)| node)
                .collect(),
            links: self.links.into_iter().filter_map(moved).collect(),
            focus: self.focus.and_then(|focus| places[focus]),
            ..self
        }
    }
}
