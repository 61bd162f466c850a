//! A report as plain text.

use super::{Finding, FindingKind, Lengths, Report, RoleKind, Scale};
use crate::prose::{Sheet, decimal, grouped, listed, percent, shortened};

/// How much of a report to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// A screen or two.
    Brief,
    /// Every verb, role, option and finding.
    Full,
}

impl Detail {
    pub(super) fn rows(self, brief: usize) -> usize {
        if self == Self::Brief { brief } else { usize::MAX }
    }
}

const BAR: f64 = 24.0;
const COLUMNS: usize = 21;
pub(super) const LONGEST_NAME: usize = 40;

impl Report {
    pub fn to_text(&self, detail: Detail) -> String {
        let mut sheet = Sheet::default();
        sheet.line(0, format!("{}: {} in {} s", self.world.title, self.headline(), decimal(self.seconds, 2)));
        self.write_endings(&mut sheet, detail);
        self.write_lengths(&mut sheet);
        self.write_wants(&mut sheet, detail);
        self.write_threads_and_acts(&mut sheet, detail);
        self.write_verbs(&mut sheet, detail);
        if detail == Detail::Full {
            self.write_roles(&mut sheet);
        }
        self.write_society(&mut sheet);
        self.write_spreads(&mut sheet, detail);
        self.findings_by_kind().for_each(|findings| write_findings(&mut sheet, findings, detail));
        if self.findings.is_empty() {
            sheet.heading("No findings.");
        }
        sheet.finish()
    }

    fn write_endings(&self, sheet: &mut Sheet, detail: Detail) {
        sheet.heading(format!("Endings (to read one: {})", self.replay(0).replacen("--seed 0", "--seed N", 1)));
        let endings = self.ranked_endings();
        let row = |&(name, count): &(&str, u64)| {
            let bar = "█".repeat((BAR * (count as f64 / self.runs as f64).min(1.0)).ceil() as usize);
            let seed = format!("seed {}", self.ending_seeds[name]);
            vec![shortened(name, LONGEST_NAME), grouped(count), percent(count, self.runs), bar, seed]
        };
        let rows: Vec<_> = endings.iter().take(detail.rows(10)).map(row).collect();
        sheet.table(1, "<>><<", &rows);
        let rest = endings[..rows.len()].iter().fold(self.runs, |rest, (_, count)| rest.saturating_sub(*count));
        if rest > 0 {
            sheet.line(1, format!("and other endings in {}", percent(rest, self.runs)));
        }
    }

    fn write_lengths(&self, sheet: &mut Sheet) {
        let row = |what: &str, lengths: &Lengths| {
            let [shortest, longest] = [lengths.shortest, lengths.longest]
                .map(|each| format!("{} (seed {})", grouped(each.length), each.seed));
            vec![
                format!("  {what}"),
                shortest,
                grouped(lengths.median()),
                grouped(lengths.mean().round() as u64),
                longest,
            ]
        };
        let heads = ["Length", "shortest", "median", "mean", "longest"].map(String::from).to_vec();
        sheet.gap();
        sheet.table(
            0,
            "<>>>>",
            &[heads, row("events", &self.length_in_events), row("minutes", &self.length_in_minutes)],
        );
    }

    fn write_verbs(&self, sheet: &mut Sheet, detail: Detail) {
        let heads = ["Verbs", "considered", "planned", "performed", "in stories", "unanswered"];
        let mut rows = vec![heads.map(String::from).to_vec()];
        rows.extend(self.ranked_verbs().into_iter().take(detail.rows(6)).map(|verb| {
            let counts = [verb.considered, verb.planned.times, verb.performed.times].map(grouped);
            let shares = [percent(verb.stories, self.runs), percent(verb.unanswered.times, verb.performed.times)];
            [format!("  {}", shortened(&verb.name, LONGEST_NAME))].into_iter().chain(counts).chain(shares).collect()
        }));
        sheet.gap();
        sheet.table(0, "<>>>>>", &rows);
        let used: Vec<_> = self
            .coverage()
            .iter()
            .map(|part| format!("{} of {} {}", grouped(part.used), grouped(part.all), part.what))
            .collect();
        if !used.is_empty() {
            let more = if detail == Detail::Brief { "; --all lists each" } else { "" };
            sheet.line(1, format!("{} were used{more}", listed(&used, used.len())));
        }
    }

    fn write_roles(&self, sheet: &mut Sheet) {
        let mut rows = vec![["Roles and options", "considered", "withdrawn", "taken", ""].map(String::from).to_vec()];
        let mut options = self.options.iter().peekable();
        for (at, role) in self.roles.iter().enumerate() {
            let shown = |times| if role.kind == RoleKind::Replies { String::new() } else { grouped(times) };
            let title = format!("  {}", shortened(&self.role_title(role), 2 * LONGEST_NAME));
            rows.push(vec![
                title,
                shown(role.considered.times),
                String::new(),
                shown(role.taken.times),
                role.line.to_string(),
            ]);
            while let Some(option) = options.next_if(|option| option.role == at) {
                let counts = [option.considered.times, option.withdrawn.total(), option.taken.times].map(grouped);
                let name = format!("    {}", shortened(&option.name, LONGEST_NAME));
                rows.push([name].into_iter().chain(counts).chain([option.line.to_string()]).collect());
            }
        }
        sheet.gap();
        sheet.table(0, "<>>><", &rows);
    }

    fn write_society(&self, sheet: &mut Sheet) {
        let rows = self.society_rows();
        let parts: Vec<_> =
            rows.iter().map(|(what, count)| format!("{} {what}", self.per_story(count.times))).collect();
        if !parts.is_empty() {
            sheet.heading("In the average story");
            sheet.packed(1, 100, parts);
        }
    }

    fn write_spreads(&self, sheet: &mut Sheet, detail: Detail) {
        let spreads = self.ranked_spreads();
        let rows = spreads.iter().take(detail.rows(6)).map(|spread| {
            let (low, high) = spread.range();
            let chart = match spread.scale {
                Scale::Bool => Default::default(),
                _ => [
                    spread.shown(low as f64),
                    sparkline(&spread.end.columns(low, high, COLUMNS)),
                    spread.shown(high as f64),
                ],
            };
            let name = [shortened(&spread.name, LONGEST_NAME), spread.kind.noun().to_owned()];
            name.into_iter().chain(chart).chain([spread.movement()]).collect()
        });
        let rows: Vec<Vec<String>> = rows.collect();
        if !rows.is_empty() {
            sheet.heading(format!(
                "At the end ({} of {} traits, moods, relations and variables change)",
                spreads.len(),
                self.spreads.len()
            ));
            sheet.table(1, "<<><<<", &rows);
        }
    }
}

/// An empty column is a dot, so that one with anything in it can be told from it.
fn sparkline(columns: &[u64]) -> String {
    const HEIGHTS: [char; 9] = ['·', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let tallest = columns.iter().copied().max().unwrap_or(0).max(1) as f64;
    columns.iter().map(|&count| HEIGHTS[(8.0 * count as f64 / tallest).ceil() as usize]).collect()
}

fn write_findings(sheet: &mut Sheet, findings: &[Finding], detail: Detail) {
    let kind = findings[0].kind;
    let (shown, rest) =
        findings.split_at(findings.len().min(detail.rows(if kind <= FindingKind::None { 2 } else { 1 })));
    sheet.heading(format!("{} ({})", kind.title(), grouped(findings.len() as u64)));
    for finding in shown {
        match &finding.line {
            Some(line) if kind == FindingKind::None && !line.text.is_empty() => {
                sheet.line(1, &finding.message);
                sheet.line(2, format!("{line}: {}", shortened(&line.text, 80)));
            }
            Some(line) => sheet.line(1, format!("{} ({line})", finding.message)),
            None => sheet.line(1, &finding.message),
        }
        sheet.line(2, &finding.replay);
    }
    if !rest.is_empty() {
        let subjects: Vec<_> = rest.iter().map(|finding| shortened(&finding.subject, LONGEST_NAME)).collect();
        let mut room = 80_usize;
        let fitting =
            subjects.iter().map_while(|subject| room.checked_sub(subject.chars().count() + 2).map(|left| room = left));
        sheet.line(1, format!("also {}", listed(&subjects, fitting.count().max(1))));
    }
}
