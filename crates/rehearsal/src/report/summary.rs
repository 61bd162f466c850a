//! Figures that both the text and the page show.

use std::cmp::Reverse;

use super::{Count, Report, RoleCounts, RoleKind, Scale, Spread, VerbCounts, VerbKind};
use crate::prose::{counted, decimal, grouped, percent};

/// How much of one part of a world was used.
#[derive(serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Coverage {
    pub what: &'static str,
    pub used: u64,
    pub all: u64,
}

impl Report {
    /// "1,000 stories (seeds 1 to 1000, player auto), 52,310 events".
    pub fn headline(&self) -> String {
        let seeds = if self.runs == 1 { "seed" } else { "seeds" };
        let (stories, events) = (counted(self.runs, "story"), counted(self.events, "event"));
        let played = self.protagonist.as_ref().map(|id| format!(" as {id}")).unwrap_or_default();
        format!("{stories} ({seeds} {}, player {}{played}), {events}", self.seed_ranges(), self.player)
    }

    pub fn coverage(&self) -> Vec<Coverage> {
        let of = |what, counts: Vec<&Count>| Coverage {
            what,
            used: counts.iter().filter(|count| count.times > 0).count() as u64,
            all: counts.len() as u64,
        };
        let verbs = |kinds: &[VerbKind]| {
            self.verbs
                .iter()
                .filter(|verb| kinds.contains(&verb.kind) && !verb.only_named)
                .map(|verb| &verb.performed)
                .collect()
        };
        let is_role = |role: &&RoleCounts| !matches!(role.kind, RoleKind::Replies | RoleKind::Want | RoleKind::Routine);
        let options = self.options.iter().filter(|option| self.roles[option.role].kind != RoleKind::Routine);
        let parts = [
            of("verbs", verbs(&[VerbKind::Verb, VerbKind::Plotpoint])),
            of("scenes", verbs(&[VerbKind::Scene])),
            of("roles", self.roles.iter().filter(is_role).map(|role| &role.taken).collect()),
            of("options", options.map(|option| &option.taken).collect()),
            of("wants", self.wants.iter().map(|want| &want.arose).collect()),
            of("threads", verbs(&[VerbKind::Thread])),
            of("acts", verbs(&[VerbKind::Act])),
        ];
        parts.into_iter().filter(|part| part.all > 0).collect()
    }

    /// The most performed first. System verbs that never happened are left out.
    pub fn ranked_verbs(&self) -> Vec<&VerbCounts> {
        let mut verbs: Vec<_> =
            self.verbs.iter().filter(|verb| verb.kind != VerbKind::System || verb.performed.times > 0).collect();
        verbs.sort_by_key(|verb| Reverse(verb.performed.times));
        verbs
    }

    /// Those that stories change: by scale, and then by the share of their values that change.
    pub(super) fn ranked_spreads(&self) -> Vec<&Spread> {
        let share = |spread: &Spread| spread.changed.times as f64 / spread.end.total().max(1) as f64;
        let mut spreads: Vec<_> = self.spreads.iter().filter(|spread| spread.changed.times > 0).collect();
        spreads.sort_by(|a, b| a.scale.cmp(&b.scale).then(share(b).total_cmp(&share(a))));
        spreads
    }

    /// The counts of tales and promises that are above 0, each with what it counts.
    pub(super) fn society_rows(&self) -> Vec<(&'static str, &Count)> {
        let society = &self.society;
        let system = |name| {
            self.verbs
                .iter()
                .find(|verb| verb.kind == VerbKind::System && verb.name == name)
                .map(|verb| &verb.performed)
        };
        let rows = [
            ("tales heard", Some(&society.hearsay)),
            ("lies told", Some(&society.lies)),
            ("lies believed", Some(&society.lies_believed)),
            ("truths doubted", Some(&society.truths_doubted)),
            ("promises made", Some(&society.promises_made)),
            ("promises kept", system("promise_kept")),
            ("promises broken", system("promise_broken")),
            ("breaches never found out", Some(&society.breaches_untold)),
            ("promises left open", Some(&society.promises_open)),
            ("actions prevented", system("prevent")),
        ];
        rows.into_iter().filter_map(|(what, count)| Some((what, count.filter(|count| count.times > 0)?))).collect()
    }

    pub(super) fn per_story(&self, times: u64) -> String {
        match times as f64 / self.runs as f64 {
            mean if mean >= 100.0 => grouped(mean.round() as u64),
            mean if mean > 0.0 && mean < 0.01 => "<0.01".to_owned(),
            mean => decimal(mean, if mean < 1.0 { 2 } else { 1 }),
        }
    }
}

impl Spread {
    /// The lowest and the highest bin that a chart of it needs.
    pub(super) fn range(&self) -> (i64, i64) {
        let bins = || self.start.0.keys().chain(self.end.0.keys()).copied();
        match self.scale {
            Scale::Bnumber => (-100, 100),
            Scale::Bool => (0, 100),
            Scale::Number => (bins().min().unwrap_or(0), bins().max().unwrap_or(0)),
        }
    }

    pub(super) fn shown(&self, hundredths: f64) -> String {
        decimal(hundredths / 100.0, 2)
    }

    /// "mean 0 → 0.31", or for a bool "true 0% → 12.5%".
    pub(super) fn movement(&self) -> String {
        let [start, end] = [&self.start, &self.end].map(|values| match self.scale {
            Scale::Bool => percent(values.0.get(&100).copied().unwrap_or(0), values.total()),
            _ => self.shown(values.mean()),
        });
        format!("{} {start} → {end}", if self.scale == Scale::Bool { "true" } else { "mean" })
    }
}
