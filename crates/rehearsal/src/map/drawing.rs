//! A map as shapes and strokes, for anything to paint.

use serde::Serialize;

use super::layout::{Frame, Layout, Point};
use super::{Link, Map, Node};
use crate::Error;
use crate::prose::counted;

/// More nodes than this are no use as one picture, and slow to lay out.
const MOST_NODES: usize = 1000;

/// A shape for each node and a stroke for each link, in the map's order. Captions are set in a
/// monospaced font of size 13, and figures of size 11.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Drawing {
    pub width: f64,
    pub height: f64,
    pub shapes: Vec<Shape>,
    pub strokes: Vec<Stroke>,
}

/// A box round a centre.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Shape {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub caption: String,
    /// Its count, on a weighted map.
    pub figure: Option<String>,
    pub tooltip: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Stroke {
    /// SVG path data.
    pub path: String,
    pub thickness: f64,
    pub opacity: f64,
    pub tooltip: String,
}

impl Map {
    pub fn draw(&self) -> Result<Drawing, Error> {
        if self.nodes.len() > MOST_NODES {
            let verbs = counted(self.nodes.len() as u64, "verb");
            return Err(Error::Invalid(format!(
                "a picture holds at most {MOST_NODES} verbs, and this map has {verbs}; map one verb's neighbourhood, or ask for DOT"
            )));
        }
        let layout = self.lay_out();
        let shape = |(node, &Frame { centre: (x, y), width, height }): (&Node, &Frame)| Shape {
            x,
            y,
            width,
            height,
            caption: node.caption(),
            figure: node.figure(),
            tooltip: node.tooltip(),
        };
        let links = self.links.iter().zip(self.thicknesses()).enumerate();
        Ok(Drawing {
            width: layout.size.0,
            height: layout.size.1,
            shapes: self.nodes.iter().zip(&layout.frames).map(shape).collect(),
            strokes: links.map(|(at, (link, thickness))| self.stroke(link, thickness, &layout, at)).collect(),
        })
    }

    fn stroke(&self, link: &Link, thickness: f64, layout: &Layout, at: usize) -> Stroke {
        let (from, to, route) = (layout.frames[link.from], layout.frames[link.to], &layout.routes[at]);
        let is_onward = to.centre.0 - from.centre.0 > (from.width + to.width) / 2.0;
        let (path, opacity) = match route[..] {
            _ if link.from == link.to => (ring(from), 0.8),
            [_, _, ..] => (smoothed(route), 0.8),
            _ if is_onward => (curve((from, 1.0), (to, -1.0)), 0.5),
            _ if from.centre.0 - to.centre.0 > (from.width + to.width) / 2.0 => (curve((from, -1.0), (to, 1.0)), 0.2),
            _ => (curve((from, 1.0), (to, 1.0)), 0.2),
        };
        Stroke { path, thickness, opacity, tooltip: self.tooltip_of(link) }
    }
}

/// A curve along a line of points, which rounds off each corner.
fn smoothed(points: &[Point]) -> String {
    let mut path = format!("M{:.1} {:.1}", points[0].0, points[0].1);
    for (at, pair) in points.windows(2).enumerate().skip(1) {
        let ((x, y), (next_x, next_y)) = (pair[0], pair[1]);
        let (to_x, to_y) = if at + 2 == points.len() { pair[1] } else { ((x + next_x) / 2.0, (y + next_y) / 2.0) };
        path += &format!("Q{x:.1} {y:.1} {to_x:.1} {to_y:.1}");
    }
    path
}

/// A curve between two nodes, each left or entered on its right (1) or its left (−1).
fn curve((from, out): (Frame, f64), (to, into): (Frame, f64)) -> String {
    let edge = |frame: Frame, side: f64| (frame.centre.0 + side * frame.width / 2.0, frame.centre.1);
    let ((x, y), (end_x, end_y)) = (edge(from, out), edge(to, into));
    let reach = if out == into { 24.0 + (end_y - y).abs().min(400.0) / 10.0 } else { (end_x - x).abs() / 2.0 };
    format!("M{x:.1} {y:.1}C{:.1} {y:.1} {:.1} {end_y:.1} {end_x:.1} {end_y:.1}", x + out * reach, end_x + into * reach)
}

/// A link from a node to itself, over its top right corner.
fn ring(frame: Frame) -> String {
    format!(
        "M{:.1} {:.1}c26 -8 -2 -36 -16 -7",
        frame.centre.0 + frame.width / 2.0,
        frame.centre.1 - frame.height / 2.0 + 7.0
    )
}
