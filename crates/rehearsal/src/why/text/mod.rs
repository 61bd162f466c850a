//! An explanation as plain text.

mod consequences;
mod deliberation;
mod schemes;

use self::consequences::write_consequences;
use self::deliberation::{outline, write_deliberation, write_open_turn};
use self::schemes::write_schemes;
use super::{Deliberation, Explanation, Happening, Occasion, Origin, OriginKind, Outcome, PlanHistory, Tale};
use crate::prose::{Sheet, counted, decimal, listed, shortened};
use crate::report::Detail;
use crate::{Input, Line};

/// Causes that the brief form lists, besides the very first.
const NEAREST_CAUSES: usize = 6;
const WIDTH: usize = 100;

impl Explanation {
    /// In brief, the reactions of actors who were not asked about take a line each.
    pub fn to_text(&self, detail: Detail) -> String {
        let mut sheet = Sheet::default();
        match &self.event {
            Some(event) => self.write_event(&mut sheet, event, detail),
            None => {
                sheet.line(0, format!("Minute {}", self.time()));
                sheet.table(1, "<<<", &self.events.iter().map(|event| row(event, false)).collect::<Vec<_>>());
                if self.events.is_empty() {
                    sheet.line(1, "Nothing happened.");
                }
            }
        }
        self.circumstances.iter().for_each(|words| sheet.wrapped(1, WIDTH, words));
        if !self.nones.is_empty() {
            sheet.heading("Lines that met `none`, and did nothing");
            self.nones.iter().for_each(|line| write_line(&mut sheet, 1, line));
        }
        if let Some(origin) = self.origin.as_ref().filter(|_| self.actor.is_none() || detail == Detail::Full) {
            write_origin(&mut sheet, origin, detail);
        }
        if self.actor.is_none() && self.event.is_none() && detail == Detail::Brief && !self.schemes.is_empty() {
            sheet.heading("Wants (--actor NAME shows them in full)");
            self.schemes.iter().for_each(|entry| sheet.wrapped(1, WIDTH, &schemes::outline(entry)));
        } else if !self.schemes.is_empty() && (self.actor.is_none() || self.event.is_none() || detail == Detail::Full) {
            sheet.heading(if self.event.is_some() { "The scheme" } else { "Wants" });
            write_schemes(&mut sheet, 1, &self.schemes, detail);
        }
        write_consequences(&mut sheet, &self.consequences, self.event.is_some(), detail);
        self.write_deliberations(&mut sheet, detail);
        if !self.waiting.is_empty() {
            sheet.heading(if self.actor.is_some() { "Plans that were waiting" } else { "Plans that were overdue" });
            self.waiting.iter().for_each(|plan| write_plan(&mut sheet, 1, plan));
        }
        sheet.finish()
    }

    /// "12 (18:12)".
    fn time(&self) -> String {
        self.clock.as_ref().map_or(self.minute.to_string(), |clock| format!("{} ({clock})", self.minute))
    }

    fn write_event(&self, sheet: &mut Sheet, event: &Happening, detail: Detail) {
        sheet.line(0, format!("Page {}, minute {}, at {}. {}", event.page, self.time(), event.stage, event.sentence));
        event.text.iter().flat_map(|text| text.lines()).for_each(|line| sheet.wrapped(1, WIDTH, line));
        self.tales.iter().for_each(|tale| write_tale(sheet, 1, tale));
        let Some((first, later)) = self.causes.split_last() else { return };
        let shown = if detail == Detail::Brief { later.len().min(NEAREST_CAUSES) } else { later.len() };
        let mut rows = vec![row(first, true)];
        let skipped = (later.len() - shown) as u64 + u64::from(self.causes_omitted);
        rows.extend((skipped > 0).then(|| vec!["…".to_owned(), String::new(), counted(skipped, "more cause")]));
        rows.extend(later[..shown].iter().rev().chain([event]).map(|cause| row(cause, true)));
        sheet.heading("Its chain of causes");
        sheet.table(1, "<<<<", &rows);
    }

    fn write_deliberations(&self, sheet: &mut Sheet, detail: Detail) {
        if let Some(absence) = &self.absence {
            sheet.gap();
            sheet.wrapped(0, WIDTH, absence);
        }
        if self.actor.is_some() || detail == Detail::Full {
            for deliberation in &self.deliberations {
                sheet.gap();
                write_deliberation(sheet, 0, deliberation);
            }
        } else if self.event.is_some() || !self.deliberations.is_empty() {
            sheet.heading(if self.event.is_some() {
                "Reactions (--actor NAME shows one in full)"
            } else {
                "Decisions (--actor NAME shows them in full)"
            });
            let mut unmoved: Vec<&String> = Vec::new();
            for Deliberation { actor, .. } in &self.deliberations {
                if !unmoved.contains(&actor) {
                    unmoved.push(actor);
                }
            }
            for deliberation in &self.deliberations {
                if let Some(outline) = outline(deliberation, self.minute) {
                    sheet.wrapped(1, WIDTH, &outline);
                    unmoved.retain(|&actor| *actor != deliberation.actor);
                }
            }
            if self.deliberations.is_empty() {
                sheet.line(1, "Nobody witnessed it, or heard of it soon after.");
            } else if !unmoved.is_empty() {
                sheet.wrapped(1, WIDTH, &format!("No role was taken by {}.", listed(&unmoved, 12)));
            }
        }
        if self.deliberations_omitted > 0 {
            sheet.line(1, format!("{} left out.", counted(self.deliberations_omitted, "more deliberation")));
        }
    }
}

impl Deliberation {
    pub fn to_text(&self) -> String {
        let mut sheet = Sheet::default();
        write_deliberation(&mut sheet, 0, self);
        sheet.finish()
    }
}

fn row(event: &Happening, with_minute: bool) -> Vec<String> {
    let minute = with_minute.then(|| format!("minute {}", event.minute));
    let rest = [shortened(&event.sentence, 70), event.by_way_of.clone().unwrap_or_default()];
    [format!("page {}", event.page)].into_iter().chain(minute).chain(rest).collect()
}

fn write_origin(sheet: &mut Sheet, origin: &Origin, detail: Detail) {
    sheet.heading("How it came about");
    if origin.kind != OriginKind::Decision || origin.deliberation.is_none() {
        sheet.wrapped(1, WIDTH, &origin.account);
    }
    origin.line.iter().for_each(|line| write_line(sheet, 2, line));
    write_inputs(sheet, 2, &origin.inputs);
    sheet.table(2, "<<<<", &origin.beats.iter().map(|beat| row(beat, true)).collect::<Vec<_>>());
    match (&origin.deliberation, &origin.plan) {
        (Some(deliberation), _) if detail == Detail::Brief && deliberation.occasion == Occasion::OpenTurn => {
            write_open_turn(sheet, 1, deliberation);
        }
        (Some(deliberation), _) => write_deliberation(sheet, 1, deliberation),
        (None, Some(plan)) => write_plan(sheet, 1, plan),
        (None, None) => {}
    }
}

fn write_line(sheet: &mut Sheet, depth: usize, line: &Line) {
    sheet.line(depth, line.quoted());
}

fn write_inputs(sheet: &mut Sheet, depth: usize, inputs: &[Input]) {
    sheet.packed(depth, WIDTH, inputs.iter().map(Input::to_string));
}

fn write_tale(sheet: &mut Sheet, depth: usize, tale: &Tale) {
    let truth = match (&tale.inventor, tale.page) {
        (Some(inventor), _) => format!("a lie that {inventor} made up"),
        (None, page) => format!("true (page {})", page.unwrap_or(0)),
    };
    let mut account = format!("The tale \"{}\" is {truth}.", tale.sentence);
    if let [holder, sources @ ..] = &tale.tellers[..] {
        let belief = tale.belief.map(|belief| {
            format!(
                "{} ({})",
                if belief < 0.0 { "does not believe it" } else { "believes it" },
                decimal(belief.into(), 2)
            )
        });
        let source = (!sources.is_empty()).then(|| format!("had it from {}", sources.join(", who had it from ")));
        let facts: Vec<_> = belief.into_iter().chain(source).collect();
        account += &format!(
            " {holder} {}.",
            if facts.is_empty() { "does not know of it".to_owned() } else { facts.join(", and ") }
        );
    }
    sheet.wrapped(depth, WIDTH, &account);
}

fn write_plan(sheet: &mut Sheet, depth: usize, plan: &PlanHistory) {
    sheet.line(
        depth,
        format!("{} planned {} in minute {}, due in minute {}.", plan.actor, plan.sentence, plan.made, plan.due),
    );
    for delay in &plan.delays {
        let when = if delay.from == delay.to {
            format!("In minute {}", delay.from)
        } else {
            format!("From minute {} to {}", delay.from, delay.to)
        };
        sheet.line(depth + 1, format!("{when} it waited: {}.", delay.reason));
    }
    sheet.line(depth + 1, format!("It {}.", outcome(&plan.outcome)));
}

/// Completes "it …".
fn outcome(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Performed { page, minute } => format!("happened on page {page}, in minute {minute}"),
        Outcome::Prevented { by, minute } => format!("was prevented by {by} in minute {minute}"),
        Outcome::Dropped { reason, minute } => format!("was dropped in minute {minute}: {reason}"),
        Outcome::Waiting { reason, minute } => format!("was still waiting in minute {minute}: {reason}"),
    }
}
