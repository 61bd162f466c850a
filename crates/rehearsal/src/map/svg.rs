//! A map as a picture.

use super::layout::LETTER;
use super::look::{INK, LINK, Look, UNUSED};
use super::{Link, Map, Node, Shape, Stroke};
use crate::Error;
use crate::prose::{counted, markup};

/// Room for the title and the key.
const HEADER: f64 = 72.0;
const PAPER: &str = "#fbf9f5";

impl Map {
    /// A picture that needs no script, font or other file. Each node is a group with the class
    /// `node`, and its position among the nodes as `data-node`.
    pub fn to_svg(&self) -> Result<String, Error> {
        let drawing = self.draw()?;
        let (key, key_width) = self.key();
        let (width, height) = (drawing.width.max(key_width).ceil(), (drawing.height + HEADER).ceil());
        let title = markup(&self.title);
        let weighted = self.runs.map(|runs| format!(" · weighted by {}", counted(runs, "story"))).unwrap_or_default();
        let links: String =
            self.links.iter().zip(&drawing.strokes).map(|(link, stroke)| self.link(link, stroke)).collect();
        let shapes = self.nodes.iter().zip(&drawing.shapes).enumerate();
        let nodes: String = shapes.map(|(at, (node, shape))| self.node(node, shape, at)).collect();
        let arrowheads: String = [LINK, UNUSED].map(arrowhead).concat();
        Ok(format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="verb-map" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="13" fill="{INK}">
<title>The verbs of {title}</title>
<style>{}</style>
<defs>{arrowheads}</defs>
<rect width="100%" height="100%" fill="{PAPER}"/>
<text x="24" y="32" font-family="Georgia, serif" font-size="20">{title}<tspan font-size="14" fill="{LINK}">{weighted}</tspan></text>
{key}<g transform="translate(0 {HEADER})">
<g fill="none">
{links}</g>
{nodes}</g>
</svg>
"#,
            self.hover_rules()
        ))
    }

    /// Pointing at a node brings out its links, which is what makes a crowded map readable.
    fn hover_rules(&self) -> String {
        let selectors: Vec<_> =
            (0..self.nodes.len()).map(|at| format!(".verb-map:has([data-node=\"{at}\"]:hover) .at{at}")).collect();
        let lit = selectors.into_iter().chain([".verb-map .link:hover".to_owned()]).collect::<Vec<_>>().join(",");
        format!(".verb-map:has(.node:hover) .link{{opacity:.06}}{lit}{{opacity:1!important}}")
    }

    /// The key to what this map has, and its width.
    fn key(&self) -> (String, f64) {
        let mut looks: Vec<Look> = Vec::new();
        for look in self.nodes.iter().map(Node::look) {
            if !looks.contains(&look) {
                looks.push(look);
            }
        }
        let swatch = |fill, border, width| {
            format!(
                r#"<rect y="-10" width="18" height="12" rx="3" fill="{fill}" stroke="{border}" stroke-width="{width}"/>"#
            )
        };
        let stroke = |colour, dashes| {
            format!(r#"<path d="M0 -4h18" stroke="{colour}" stroke-width="1.5" stroke-dasharray="{dashes}"/>"#)
        };
        let mut entries: Vec<_> = looks.iter().map(|look| (look.meaning, swatch(look.fill, look.border, 1))).collect();
        entries
            .extend(self.nodes.iter().any(|node| node.can_end).then(|| ("can end the story", swatch("none", INK, 3))));
        entries.extend(
            self.links.iter().any(|link| !link.is_option).then(|| ("by a script or rule", stroke(LINK, "5 4"))),
        );
        entries.extend(self.runs.map(|_| ("never", stroke(UNUSED, "none"))));
        let (mut key, mut x) = (String::new(), 24.0);
        for (meaning, sample) in entries {
            key += &format!(
                "<g transform=\"translate({x:.0} 58)\">{sample}<text x=\"24\" font-size=\"11\">{meaning}</text></g>\n"
            );
            x += 44.0 + 0.85 * LETTER * meaning.len() as f64;
        }
        (key, x.max(260.0 + 12.0 * self.title.chars().count().min(100) as f64))
    }

    fn node(&self, node: &Node, shape: &Shape, at: usize) -> String {
        let Shape { x, y, width, height, caption, figure, .. } = shape;
        let Look { fill, border, .. } = node.look();
        let (border, faint) = if node.times == Some(0) { (UNUSED, UNUSED) } else { (border, LINK) };
        let (stroke, weight) =
            (if node.can_end { 3 } else { 1 }, if self.focus == Some(at) { r#" font-weight="bold""# } else { "" });
        let figure =
            figure.as_ref().map(|figure| format!(r#"<tspan dx="8" font-size="11" fill="{faint}">{figure}</tspan>"#));
        format!(
            "<g class=\"node\" data-node=\"{at}\" transform=\"translate({x:.1} {y:.1})\"><title>{}</title>\
             <rect x=\"{:.1}\" y=\"{:.1}\" width=\"{width:.1}\" height=\"{height}\" rx=\"7\" fill=\"{fill}\" stroke=\"{border}\" stroke-width=\"{stroke}\"/>\
             <text y=\"4.5\" text-anchor=\"middle\"{weight}>{}{}</text></g>\n",
            markup(&shape.tooltip),
            -width / 2.0,
            -height / 2.0,
            markup(caption),
            figure.unwrap_or_default(),
        )
    }

    fn link(&self, link: &Link, Stroke { path, thickness, opacity, tooltip }: &Stroke) -> String {
        let (colour, dashes) = (link.colour(), if link.is_option { "" } else { r#" stroke-dasharray="5 4""# });
        format!(
            "<path class=\"link at{} at{}\" d=\"{path}\" stroke=\"{colour}\" stroke-width=\"{thickness:.1}\" opacity=\"{opacity}\"{dashes} \
             marker-end=\"url(#head{})\"><title>{}</title></path>\n",
            link.from,
            link.to,
            &colour[1..],
            markup(tooltip),
        )
    }
}

fn arrowhead(colour: &str) -> String {
    format!(
        r#"<marker id="head{}" markerUnits="userSpaceOnUse" markerWidth="10" markerHeight="10" refX="8" refY="5" orient="auto"><path d="M0 1L10 5L0 9z" fill="{colour}"/></marker>"#,
        &colour[1..]
    )
}
