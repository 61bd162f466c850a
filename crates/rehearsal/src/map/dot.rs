//! A map in Graphviz's language.

use super::Map;
use super::look::{INK, UNUSED};
use crate::prose::one_line;

/// Text inside a quoted label. Graphviz reads backslashes and HTML entities there.
fn escaped(text: &str) -> String {
    one_line(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

impl Map {
    pub fn to_dot(&self) -> String {
        let mut lines = vec![
            format!("graph [rankdir=LR, labelloc=t, fontname=\"sans-serif\", label=\"{}\"]", escaped(&self.title)),
            format!("node [shape=box, style=\"rounded,filled\", fontname=\"sans-serif\", fontcolor=\"{INK}\"]"),
        ];
        let ids = self.dot_ids();
        for (at, node) in self.nodes.iter().enumerate() {
            let label =
                escaped(&node.caption()) + &node.figure().map(|figure| format!("\\n{figure}")).unwrap_or_default();
            let (look, tooltip) = (node.look(), escaped(&node.tooltip()));
            let border = if node.times == Some(0) { UNUSED } else { look.border };
            let mut traits =
                format!("label=\"{label}\", tooltip=\"{tooltip}\", fillcolor=\"{}\", color=\"{border}\"", look.fill);
            traits += if node.can_end { ", peripheries=2" } else { "" };
            traits += if self.focus == Some(at) { ", penwidth=3" } else { "" };
            lines.push(format!("{} [{traits}]", ids[at]));
        }
        for (link, thickness) in self.links.iter().zip(self.thicknesses()) {
            let mut traits = format!(
                "tooltip=\"{}\", color=\"{}\", penwidth={thickness:.1}",
                escaped(&self.tooltip_of(link)),
                link.colour()
            );
            traits += if link.is_option { "" } else { ", style=dashed" };
            lines.push(format!("{} -> {} [{traits}]", ids[link.from], ids[link.to]));
        }
        format!("digraph verbs {{\n{}}}\n", lines.iter().map(|line| format!("  {line};\n")).collect::<String>())
    }

    /// Identifiers, so that the file can be read and searched. An initiative may share a verb's.
    fn dot_ids(&self) -> Vec<String> {
        let mut taken = std::collections::HashSet::new();
        let id = |(at, node): (usize, &super::Node)| {
            let name = escaped(&node.name);
            if taken.insert(name.clone()) { format!("\"{name}\"") } else { format!("\"{name} {at}\"") }
        };
        self.nodes.iter().enumerate().map(id).collect()
    }
}
