//! Wants and schemes as plain text.

use super::deliberation::{signed, write_term};
use super::{WIDTH, write_line};
use crate::prose::{Sheet, counted, decimal};
use crate::report::Detail;
use crate::why::{SchemeStep, Scheming, Thought};

/// Of the things that were tried in vain, the brief form lists the first.
const FIRST_TRIED: usize = 8;

/// Each pursuit under its want, with the thoughts in full.
pub(super) fn write_schemes(sheet: &mut Sheet, depth: usize, entries: &[Scheming], detail: Detail) {
    for pursuit in entries.chunk_by(|one, next| (&one.actor, &one.want) == (&next.actor, &next.want)) {
        let Scheming { actor, want, report, line, .. } = &pursuit[pursuit.len() - 1];
        let report = report.as_ref().map(|report| format!(": {report}")).unwrap_or_default();
        sheet.wrapped(depth, WIDTH, &format!("{actor}'s want `{want}`{report}"));
        write_line(sheet, depth + 2, line);
        if let Some(Thought { inclination, terms, .. }) = pursuit.iter().rev().find_map(|entry| entry.thought.as_ref())
        {
            sheet.line(depth + 1, format!("It mattered {}", signed(*inclination)));
            terms.iter().for_each(|term| write_term(sheet, depth + 2, term));
        }
        for entry in pursuit {
            sheet.wrapped(depth + 1, WIDTH, &format!("In minute {}, {}.", entry.minute, entry.account));
            entry.thought.iter().for_each(|thought| write_thought(sheet, depth + 2, actor, thought, detail));
        }
    }
}

/// An entry in one line.
pub(super) fn outline(Scheming { actor, want, account, .. }: &Scheming) -> String {
    format!("{actor}'s want `{want}`: {account}.")
}

fn write_thought(sheet: &mut Sheet, depth: usize, actor: &str, thought: &Thought, detail: Detail) {
    (1..).zip(&thought.steps).for_each(|(number, step)| write_step(sheet, depth, number, step));
    for belief in &thought.false_beliefs {
        sheet.wrapped(depth, WIDTH, &format!("{actor} wrongly believed {belief}."));
    }
    let shown = if detail == Detail::Brief { thought.tried.len().min(FIRST_TRIED) } else { thought.tried.len() };
    for attempt in &thought.tried[..shown] {
        let deeds = if attempt.deeds.is_empty() { "going elsewhere".to_owned() } else { attempt.deeds.join(", then ") };
        let replies = (!attempt.replies.is_empty()).then(|| format!(", expecting {}", attempt.replies.join(", then ")));
        sheet.wrapped(depth, WIDTH, &format!("Tried in vain: {deeds}{}.", replies.unwrap_or_default()));
    }
    if shown < thought.tried.len() {
        sheet.line(depth, format!("--all lists {}.", counted((thought.tried.len() - shown) as u64, "more attempt")));
    }
    for (deed, inclination) in &thought.too_costly {
        sheet.wrapped(depth, WIDTH, &format!("Not worth it: {deed} ({}).", signed(*inclination)));
    }
}

fn write_step(sheet: &mut Sheet, depth: usize, number: usize, step: &SchemeStep) {
    let mut words =
        step.deed.as_ref().map_or(format!("go to {}", step.stage), |deed| format!("at {}: {deed}", step.stage));
    words.extend(step.waits.then_some(", after a wait"));
    words.extend((step.scruple < 0.0).then(|| format!(", against a scruple of {}", decimal(step.scruple.into(), 3))));
    sheet.wrapped(depth, WIDTH, &format!("{} {number}. {words}", if step.begun { "▶" } else { "·" }));
    if !step.replies.is_empty() {
        sheet.wrapped(depth + 3, WIDTH, &format!("expecting {}", step.replies.join(", then ")));
    }
}
