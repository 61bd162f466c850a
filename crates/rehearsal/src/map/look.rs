//! What a node or link looks like, in either format.

use super::{Link, Map, Node, NodeKind};
use crate::prose::{counted, grouped, listed, one_line, shortened};

pub(super) const INK: &str = "#2b2622";
pub(super) const LINK: &str = "#756b60";
pub(super) const UNUSED: &str = "#c2402f";

const LONGEST_LABEL: usize = 36;

/// A sort of node, with its colours.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Look {
    pub(super) meaning: &'static str,
    pub(super) fill: &'static str,
    pub(super) border: &'static str,
}

impl Node {
    pub(super) fn look(&self) -> Look {
        let (meaning, fill, border) = match self.kind {
            NodeKind::Verb if self.own => ("verb", "#ffffff", "#4a433c"),
            NodeKind::Verb => ("library verb", "#edeae4", "#968d82"),
            NodeKind::System | NodeKind::AnyVerb | NodeKind::Plotpoint => ("Fate and the rules", "#dfe9f5", "#4f739f"),
            NodeKind::Scene | NodeKind::Reply => ("scene or reply", "#fbebcb", "#b3802a"),
            NodeKind::Initiative => ("initiative", "#dcefe0", "#47855a"),
            NodeKind::Want => ("want", "#fadfe9", "#b0407a"),
            NodeKind::Thread => ("thread", "#e9e0f6", "#7a4fb0"),
            NodeKind::Act => ("act", "#d5eef0", "#1d6570"),
        };
        Look { meaning, fill, border }
    }

    pub(super) fn caption(&self) -> String {
        shortened(&one_line(&self.label), LONGEST_LABEL)
    }

    /// Its count, on a weighted map.
    pub(super) fn figure(&self) -> Option<String> {
        self.times.map(|times| if times == 0 { "never".to_owned() } else { grouped(times) })
    }

    pub(super) fn tooltip(&self) -> String {
        let ends = if self.can_end { ", can end the story" } else { "" };
        one_line(&format!("{} ({}{ends})", self.name, self.line))
    }
}

impl Map {
    pub(super) fn tooltip_of(&self, link: &Link) -> String {
        let taken = link.times.map(|times| format!(", taken {}", counted(times, "time"))).unwrap_or_default();
        one_line(&format!(
            "{} → {}: {}{taken}",
            self.nodes[link.from].name,
            self.nodes[link.to].name,
            listed(&link.ways, 6)
        ))
    }

    /// How thick each link is drawn. It goes by the square root, so that rare links stay visible.
    pub(super) fn thicknesses(&self) -> Vec<f64> {
        let most = self.links.iter().filter_map(|link| link.times).max().unwrap_or(0).max(1) as f64;
        self.links.iter().map(|link| link.times.map_or(1.2, |times| 0.8 + 5.2 * (times as f64 / most).sqrt())).collect()
    }
}

impl Link {
    pub(super) fn colour(&self) -> &'static str {
        if self.times == Some(0) { UNUSED } else { LINK }
    }
}
