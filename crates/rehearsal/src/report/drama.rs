//! A report's wants, threads and acts: their order, and their plain text.

use std::cmp::Reverse;

use super::text::LONGEST_NAME;
use super::{Detail, Report, VerbCounts, VerbKind, WantCounts};
use crate::prose::{Sheet, counted, grouped, percent, shortened};

/// Characters of a route.
const LONGEST_ROUTE: usize = 70;

impl Report {
    /// Those that arose, the most frequent first.
    pub fn ranked_wants(&self) -> Vec<&WantCounts> {
        let mut wants: Vec<_> = self.wants.iter().filter(|want| want.arose.times > 0).collect();
        wants.sort_by_key(|want| Reverse(want.arose.times));
        wants
    }

    /// Those that finish in most stories first.
    pub fn ranked_threads(&self) -> Vec<&VerbCounts> {
        let mut threads: Vec<_> = self.verbs.iter().filter(|verb| verb.kind == VerbKind::Thread).collect();
        threads.sort_by_key(|thread| Reverse(thread.stories));
        threads
    }

    /// In the order in which they follow one another.
    pub fn acts(&self) -> Vec<&VerbCounts> {
        self.verbs.iter().filter(|verb| verb.kind == VerbKind::Act).collect()
    }

    pub(super) fn write_wants(&self, sheet: &mut Sheet, detail: Detail) {
        let all = self.ranked_wants();
        if all.is_empty() {
            return;
        }
        let wants = &all[..all.len().min(detail.rows(8))];
        let heads = ["Wants", "arose", "in stories", "met", "failed steps", "searches", "imagined", "at most"];
        let row = |want: &&WantCounts| {
            let name = format!("  {}", shortened(&want.name, LONGEST_NAME));
            [name].into_iter().chain(self.figures_of(want)).collect()
        };
        sheet.gap();
        sheet.table(0, "<>>>>>>>", &[vec![heads.map(String::from).to_vec()], wants.iter().map(row).collect()].concat());
        if wants.len() < all.len() {
            sheet.line(1, format!("--all lists {}", counted((all.len() - wants.len()) as u64, "more want")));
        }
        let imagined = self.wants.iter().fold(0_u64, |sum, want| sum.saturating_add(want.imagined));
        sheet.line(1, format!("Schemers imagined {} events in the average story.", self.per_story(imagined)));
        for want in wants.iter().filter(|want| want.met.times > 0) {
            let routes = want.ranked_routes();
            let mut rows: Vec<_> = (routes.iter().take(detail.rows(3)))
                .map(|(route, count)| {
                    let seed = count.first.as_ref().map(|first| format!("seed {}", first.seed)).unwrap_or_default();
                    vec![percent(count.times, want.met.times), shortened(route, LONGEST_ROUTE), seed]
                })
                .collect();
            let more = (routes.len() - rows.len()) as u64;
            rows.extend((more > 0).then(|| vec![String::new(), format!("and {}", counted(more, "other route"))]));
            sheet.heading(format!("How `{}` was met", want.name));
            sheet.table(1, "><<", &rows);
        }
    }

    /// Times that it arose, its share of stories, the share that was met, failed steps, searches, and events
    /// imagined in all and in one search.
    pub(super) fn figures_of(&self, want: &WantCounts) -> [String; 7] {
        [
            grouped(want.arose.times),
            percent(want.stories, self.runs),
            percent(want.met.times, want.arose.times),
            grouped(want.failed_steps.times),
            grouped(want.searches()),
            grouped(want.imagined),
            grouped(want.most_imagined),
        ]
    }

    pub(super) fn write_threads_and_acts(&self, sheet: &mut Sheet, detail: Detail) {
        let tables = [(["Threads", "finished"], self.ranked_threads()), (["Acts", "began"], self.acts())];
        for ([what, done], verbs) in tables.into_iter().filter(|(_, verbs)| !verbs.is_empty()) {
            let mut rows = vec![[what, done, "in stories", ""].map(String::from).to_vec()];
            rows.extend(verbs.iter().take(detail.rows(10)).map(|verb| {
                let first = verb.performed.first.as_ref();
                vec![
                    format!("  {}", shortened(&verb.name, LONGEST_NAME)),
                    grouped(verb.performed.times),
                    percent(verb.stories, self.runs),
                    first.map(|first| format!("seed {}, minute {}", first.seed, first.minute)).unwrap_or_default(),
                ]
            }));
            sheet.gap();
            sheet.table(0, "<>><", &rows);
            if rows.len() <= verbs.len() {
                sheet.line(1, format!("--all lists {} more", verbs.len() + 1 - rows.len()));
            }
        }
    }
}
