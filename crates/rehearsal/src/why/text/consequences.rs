//! What an event changed, as plain text.

use super::WIDTH;
use crate::prose::{Sheet, counted};
use crate::report::Detail;
use crate::why::{Change, Consequence};

/// Changes of one script that the brief form lists.
const BRIEF_CHANGES: usize = 60;

pub(super) fn write_consequences(sheet: &mut Sheet, consequences: &[Consequence], has_page: bool, detail: Detail) {
    if !consequences.is_empty() {
        sheet.heading(if has_page { "What it changed" } else { "What changed" });
    }
    for each in consequences {
        let page = each.page.filter(|_| !has_page).map(|page| format!("Page {page}: ")).unwrap_or_default();
        let line = each.line.as_ref().map(|line| format!("  ({line})")).unwrap_or_default();
        sheet.line(1, format!("{page}{}{line}", each.title));
        let shown = if detail == Detail::Brief { each.changes.len().min(BRIEF_CHANGES) } else { each.changes.len() };
        write_changes(sheet, 2, &each.changes[..shown]);
        if shown < each.changes.len() {
            let more = counted((each.changes.len() - shown) as u64, "more change");
            sheet.line(2, format!("and {more}, which --all lists"));
        }
    }
}

pub(super) fn write_changes(sheet: &mut Sheet, depth: usize, changes: &[Change]) {
    sheet.packed(depth, WIDTH, changes.iter().map(|each| format!("{} {} → {}", each.path, each.before, each.after)));
}
