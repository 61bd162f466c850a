//! What an event changed, as plain text.

use super::WIDTH;
use crate::prose::{Sheet, counted};
use crate::report::Detail;
use crate::why::{Change, Consequence, Source};

/// Changes of one script that the brief form lists.
const BRIEF_CHANGES: usize = 60;

pub(super) fn write_consequences(sheet: &mut Sheet, consequences: &[Consequence], has_page: bool, detail: Detail) {
    if !consequences.is_empty() {
        sheet.heading(if has_page { "What it changed" } else { "What changed" });
    }
    for each in consequences {
        let page = each.page.filter(|_| !has_page).map(|page| format!("Page {page}: ")).unwrap_or_default();
        let line = each.line.as_ref().map(|line| format!("  ({line})")).unwrap_or_default();
        sheet.line(1, format!("{page}{}{line}", each.title()));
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

impl Consequence {
    /// "Tom's role `insulted`".
    pub fn title(&self) -> String {
        let actor = self.actor.as_deref().unwrap_or_default();
        let mut title = match self.source {
            Source::Rules => "The rules".to_owned(),
            Source::Before => format!("`before`, for {actor}"),
            Source::During => format!("`during`, for {actor}"),
            Source::Do => "`do`".to_owned(),
            Source::After => format!("`after`, for {actor}"),
            Source::Role => format!("{actor}'s role `{}`", self.role.as_deref().unwrap_or_default()),
            Source::Others => "The other scripts together".to_owned(),
        };
        title.extend(self.teller.as_ref().map(|teller| format!(", told by {teller}")));
        title.extend(self.later.then(|| format!(", in minute {}", self.minute)));
        title
    }
}
