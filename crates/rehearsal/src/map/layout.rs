//! Where the nodes and links of a map go. Layers run from left to right.

use dagre::graph::Graph;
use dagre::{EdgeLabel, GraphLabel, LayoutOptions, NodeLabel, RankDir};
use unicode_width::UnicodeWidthStr;

use super::{Link, Map, Node, NodeKind};

/// With more links than this, routing each round the nodes would make a picture too large to read.
const MOST_ROUTED: usize = 70;

/// Of a monospaced letter in a caption, and in a figure.
pub(super) const LETTER: f64 = 7.9;
const DIGIT: f64 = 6.7;
const MARGIN: f64 = 40.0;

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) centre: Point,
    pub(super) width: f64,
    pub(super) height: f64,
}

pub(super) struct Layout {
    pub(super) size: Point,
    pub(super) frames: Vec<Frame>,
    /// For each link, the points that it was routed through, or none.
    pub(super) routes: Vec<Vec<Point>>,
}

fn size_of(node: &Node) -> Point {
    let figure = node.figure().map_or(0.0, |figure| DIGIT * figure.len() as f64 + 8.0);
    (LETTER * node.caption().width() as f64 + figure + 20.0, 26.0)
}

impl Map {
    pub(super) fn lay_out(&self) -> Layout {
        let mut graph: Graph<NodeLabel, EdgeLabel> = Graph::new();
        for (at, (width, height)) in self.nodes.iter().map(size_of).enumerate() {
            graph.set_node(at.to_string(), Some(NodeLabel { width, height, ..NodeLabel::default() }));
        }
        let is_crowded = self.links.len() > MOST_ROUTED;
        let skeleton =
            if is_crowded { self.skeleton() } else { self.links.iter().filter(|link| link.from != link.to).collect() };
        for link in skeleton {
            graph.set_edge(link.from.to_string(), link.to.to_string(), Some(EdgeLabel::default()), None);
        }
        let ranksep = if is_crowded { 130.0 } else { 64.0 };
        let options = LayoutOptions {
            rankdir: RankDir::LR,
            nodesep: 18.0,
            edgesep: 10.0,
            ranksep,
            marginx: MARGIN,
            marginy: MARGIN / 2.0,
            ..LayoutOptions::default()
        };
        if !self.nodes.is_empty() {
            dagre::layout(&mut graph, Some(options));
        }

        let frame = |(at, (width, height)): (usize, Point)| {
            let centre = graph.node(&at.to_string()).and_then(|node| node.x.zip(node.y));
            Frame { centre: centre.unwrap_or_default(), width, height }
        };
        let route = |link: &Link| {
            let edge = graph.edge(&link.from.to_string(), &link.to.to_string(), None).filter(|_| !is_crowded);
            edge.iter().flat_map(|edge| &edge.points).map(|point| (point.x, point.y)).collect()
        };
        Layout {
            size: graph.graph_label::<GraphLabel>().map_or((0.0, 0.0), |whole| (whole.width, whole.height)),
            frames: self.nodes.iter().map(size_of).enumerate().map(frame).collect(),
            routes: self.links.iter().map(route).collect(),
        }
    }

    /// For each node, the busiest link by which a story can reach it soonest. What no story can
    /// reach is placed afterwards, so that it does not pull the rest out of shape.
    fn skeleton(&self) -> Vec<&Link> {
        let (mut onward, mut is_led_to) = (vec![Vec::new(); self.nodes.len()], vec![false; self.nodes.len()]);
        for link in self.links.iter().filter(|link| link.from != link.to) {
            onward[link.from].push(link);
            is_led_to[link.to] = true;
        }
        let (mut sources, led_to): (Vec<usize>, Vec<usize>) = (0..self.nodes.len()).partition(|&at| !is_led_to[at]);
        // A classic world has only plain verbs, and opens with the first.
        let openings = sources.extract_if(.., |&mut at| at == 0 || self.nodes[at].kind != NodeKind::Verb).collect();
        let (mut skeleton, mut is_placed) = (Vec::new(), vec![false; self.nodes.len()]);
        for mut layer in [openings].into_iter().chain(sources.into_iter().chain(led_to).map(|stray| vec![stray])) {
            layer.retain(|&at| !std::mem::replace(&mut is_placed[at], true));
            while !layer.is_empty() {
                let mut links: Vec<&Link> = layer.iter().flat_map(|&at| onward[at].iter().copied()).collect();
                links.sort_by_key(|link| std::cmp::Reverse(link.times));
                links.retain(|link| !std::mem::replace(&mut is_placed[link.to], true));
                layer = links.iter().map(|link| link.to).collect();
                skeleton.extend(links);
            }
        }
        skeleton
    }
}
