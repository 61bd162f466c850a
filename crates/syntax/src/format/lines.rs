//! Atoms to lines.

use std::collections::HashMap;

use super::atoms::{Atom, BreakPoint, Gap};
use crate::Kind;

/// Lines longer than this many characters are broken, where they can be.
const WIDTH: usize = 120;

/// How many atoms ahead the best place for a break is looked for.
const SIGHT: usize = 400;

pub(super) fn print(mut atoms: Vec<Atom>) -> String {
    let mut groups: HashMap<usize, Vec<usize>> = HashMap::new();
    for (index, group) in atoms.iter().enumerate().filter_map(|(index, atom)| Some((index, atom.break_point?.group?))) {
        groups.entry(group).or_default().push(index);
    }
    let (mut out, mut indents, mut indent) = (String::new(), Vec::with_capacity(atoms.len()), 0);
    for index in 0..atoms.len() {
        let Atom { gap, margin, kind, .. } = atoms[index];
        if index == 0 || gap >= Gap::Line {
            let under = |anchor: usize| margin.aligns && atoms[anchor].gap >= Gap::Line;
            indent = margin.anchor.map_or(0, |anchor| indents[anchor] + if under(anchor) { 0 } else { margin.columns });
            while let Some((at, break_point)) = best_break(&atoms[index..], indent) {
                for at in break_point.group.and_then(|group| groups.remove(&group)).unwrap_or(vec![index + at]) {
                    atoms[at].gap = atoms[at].gap.max(Gap::Line);
                }
            }
            out.push_str(if index == 0 {
                ""
            } else if gap == Gap::Line {
                "\n"
            } else {
                "\n\n"
            });
            out.extend(std::iter::repeat_n(' ', indent));
        } else {
            out.push_str(if kind == Kind::Comment { "  " } else { spacing(gap) });
        }
        indents.push(indent);
        push_atom(&mut out, &atoms[index].text, indent + 2);
    }
    if out.is_empty() { out } else { out + "\n" }
}

fn spacing(gap: Gap) -> &'static str {
    match gap {
        Gap::Space => " ",
        Gap::Semicolon => "; ",
        _ => "",
    }
}

/// Where to break the line that `atoms` start, if it is too long: at its loosest break point, and of
/// several such, the last that fits.
fn best_break(atoms: &[Atom], indent: usize) -> Option<(usize, BreakPoint)> {
    let (mut width, mut best) = (indent, None::<(usize, BreakPoint)>);
    for (at, atom) in atoms.iter().enumerate().take(SIGHT) {
        if at > 0 && atom.gap >= Gap::Line || atom.kind == Kind::Comment {
            break;
        }
        if let Some(break_point) = atom.break_point.filter(|_| at > 0)
            && best
                .is_none_or(|(_, best)| break_point.rank < best.rank || break_point.rank == best.rank && width <= WIDTH)
        {
            best = Some((at, break_point));
        }
        let first_line = atom.text.chars().take(WIDTH + 1).take_while(|c| !matches!(c, '\n' | '\r')).count();
        width += first_line + if at > 0 { spacing(atom.gap).len() } else { 0 };
    }
    best.filter(|_| width > WIDTH)
}

/// Adds an atom. The lines of a `"""` text move together, so that they say the same.
fn push_atom(out: &mut String, text: &str, indent: usize) {
    if !text.contains(['\n', '\r']) {
        return out.push_str(text);
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<_> = text.split('\n').collect();
    let bare = |line: &str| line.trim_start_matches([' ', '\t']).len();
    let is_closer = |line: &str| line.trim_start_matches([' ', '\t']) == "\"\"\"";
    let said = lines[1..].iter().filter(|line| bare(line) > 0 && !is_closer(line));
    let common = said.map(|line| line.len() - bare(line)).min().unwrap_or(0);
    out.push_str(lines[0].trim_end_matches([' ', '\t']));
    for line in &lines[1..] {
        out.push('\n');
        if bare(line) > 0 {
            out.extend(std::iter::repeat_n(' ', indent));
            out.push_str(if is_closer(line) { "\"\"\"" } else { line[common..].trim_end_matches([' ', '\t']) });
        }
    }
}
