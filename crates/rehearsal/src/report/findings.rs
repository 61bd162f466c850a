//! What in a report deserves an author's attention.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Count, Moment, OptionCounts, Report, RoleKind, VerbCounts, VerbKind, WantCounts};
use crate::prose::{counted, grouped, listed, percent};
use crate::replay::Replayer;
use crate::{Line, MINUTES};

/// One thing to look into, with a story that shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Finding {
    pub kind: FindingKind,
    /// The name of what it is about.
    pub subject: String,
    pub message: String,
    pub line: Option<Line>,
    /// For what never happened, the nearest that a story came to it.
    #[serde(flatten)]
    pub moment: Moment,
    /// A scene that never played, which `why` explains by its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scene: Option<String>,
    /// The command that shows it, quoted for a POSIX shell.
    pub replay: String,
}

/// From the most serious to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    Runaway,
    RunawayWant,
    Stall,
    Loop,
    Rut,
    Pacing,
    CutOff,
    None,
    HopelessWant,
    StuckPlan,
    UnreachedEnding,
    UnmetWant,
    UnusedVerb,
    UnusedRole,
    UnusedOption,
    NoReaction,
    DroppedPlan,
    Extreme,
}

impl FindingKind {
    /// A heading for findings of this kind.
    pub fn title(self) -> &'static str {
        match self {
            Self::Runaway => "Runaway stories",
            Self::RunawayWant => "Runaway wants",
            Self::HopelessWant => "Hopeless wants",
            Self::UnmetWant => "Wants never met",
            Self::Stall => "Stalls",
            Self::Loop => "Loops",
            Self::Rut => "Ruts",
            Self::Pacing => "Walking to and fro",
            Self::CutOff => "Stories that were cut off",
            Self::None => "Stopped by `none`",
            Self::StuckPlan => "Stuck plans",
            Self::UnreachedEnding => "Endings never reached",
            Self::UnusedVerb => "Verbs never performed",
            Self::UnusedRole => "Roles never taken",
            Self::UnusedOption => "Options never taken",
            Self::NoReaction => "Events that drew no reaction",
            Self::DroppedPlan => "Dropped plans",
            Self::Extreme => "Values driven to their limit",
        }
    }
}

/// Findings as they are gathered, each with a weight that orders those of one kind.
struct Findings<'a> {
    report: &'a Report,
    replayer: Replayer,
    found: Vec<(u64, Finding)>,
}

impl Report {
    pub(crate) fn with_findings(mut self) -> Self {
        // Where an option was first considered is kept only to show why it was never taken.
        self.options.iter_mut().filter(|each| each.taken.times > 0).for_each(|each| each.considered.first = None);
        let mut findings = Findings { report: &self, replayer: self.replayer(), found: Vec::new() };
        findings.broken_stories();
        findings.waste();
        findings.wants();
        findings.unused_verbs();
        findings.unused_roles();
        findings.unused_options();
        let mut found = findings.found;
        found.sort_by_key(|(weight, finding)| (finding.kind, Reverse(*weight)));
        Self { findings: found.into_iter().map(|(_, finding)| finding).collect(), ..self }
    }

    /// The findings, a kind at a time.
    pub fn findings_by_kind(&self) -> impl Iterator<Item = &[Finding]> {
        self.findings.chunk_by(|one, next| one.kind == next.kind)
    }
}

impl Findings<'_> {
    /// Adds a finding that `evidence` shows, or with no evidence, that the first story lacks.
    fn add(&mut self, kind: FindingKind, subject: &str, line: Option<&Line>, evidence: &Count, message: String) {
        let seed = self.report.seeds.first().map_or(0, |range| range.first);
        let moment = evidence.first.clone().unwrap_or(Moment { seed, minute: 0, page: None, actor: None });
        let is_about_the_whole = matches!(kind, FindingKind::Runaway | FindingKind::CutOff | FindingKind::Extreme)
            || evidence.first.is_none();
        let is_scene = || self.report.verbs.iter().any(|verb| verb.kind == VerbKind::Scene && verb.name == subject);
        let scene = (kind == FindingKind::UnusedVerb && is_scene()).then(|| subject.to_owned());
        let replay = match &scene {
            Some(scene) => self.replayer.why_scene(moment.seed, scene),
            None if is_about_the_whole => self.replayer.run(moment.seed),
            None => self.replayer.why(&moment),
        };
        let finding =
            Finding { kind, subject: subject.to_owned(), message, line: line.cloned(), moment, scene, replay };
        self.found.push((evidence.times, finding));
    }

    fn stories(&self, count: &Count) -> String {
        format!("{} ({})", counted(count.times, "story"), percent(count.times, self.report.runs))
    }

    fn broken_stories(&mut self) {
        let report = self.report;
        for (cause, count) in &report.runaways {
            self.add(
                FindingKind::Runaway,
                cause,
                None,
                count,
                format!("{} had to be stopped because {cause}", self.stories(count)),
            );
        }
        if report.stalled_at_once.times > 0 {
            let message = format!("{} stalled before any actor did anything", self.stories(&report.stalled_at_once));
            self.add(FindingKind::Stall, "the opening", None, &report.stalled_at_once, message);
        }
        for VerbCounts { name, line, stalled_after, .. } in
            report.verbs.iter().filter(|verb| verb.stalled_after.times > 0)
        {
            let message = format!("{} stalled after `{name}`", self.stories(stalled_after));
            self.add(FindingKind::Stall, name, Some(line), stalled_after, message);
        }
        for each in &report.loops {
            let verbs: Vec<&VerbCounts> =
                each.verbs.iter().chain(each.verbs.first()).map(|&verb| &report.verbs[verb]).collect();
            let cycle = verbs.iter().map(|verb| verb.name.as_str()).collect::<Vec<_>>().join(" → ");
            let (stories, share) = (self.stories(&each.stories), percent(each.events, report.events));
            let message = format!("`{cycle}` goes round in {stories}, taking {share} of all events");
            let evidence = Count { times: each.events, first: each.stories.first.clone() };
            self.add(FindingKind::Loop, &cycle, verbs.first().map(|verb| &verb.line), &evidence, message);
        }
        for VerbCounts { name, line, ruts, .. } in report.verbs.iter().filter(|verb| verb.ruts.times > 0) {
            let message = format!("{} kept coming back to `{name}` until cut off", self.stories(ruts));
            self.add(FindingKind::Rut, name, Some(line), ruts, message);
        }
        for (round, count) in &report.pacing {
            // The story is shown by what made him leave, not by how he took his own leaving.
            let mut evidence = count.clone();
            let walker = evidence.first.as_mut().and_then(|first| first.actor.take()).unwrap_or_default();
            let message =
                format!("an actor kept walking `{round}` in {}; in the first it was {walker}", self.stories(count));
            self.add(FindingKind::Pacing, round, None, &evidence, message);
        }
        if let Some(&seed) = report.ending_seeds.get("stopped").filter(|_| report.minutes == MINUTES) {
            let first = Some(Moment { seed, minute: report.minutes, page: None, actor: None });
            let count = Count { times: report.cut_off(), first };
            let message = format!(
                "{} had not ended after minute {MINUTES}, so what never happened may yet have; give `--minutes` to play on",
                self.stories(&count)
            );
            self.add(FindingKind::CutOff, "stopped", None, &count, message);
        }
    }

    fn waste(&mut self) {
        let report = self.report;
        for none in &report.nones {
            let message = format!("`none` {}, {}", none.effect, counted(none.count.times, "time"));
            self.add(FindingKind::None, &none.line.to_string(), Some(&none.line), &none.count, message);
        }
        for verb @ VerbCounts { name, line, stuck, dropped, ignored, performed, .. } in &report.verbs {
            if stuck.times > 0 {
                let message =
                    format!("`{name}` was long overdue when the story ended, {}", counted(stuck.times, "time"));
                self.add(FindingKind::StuckPlan, name, Some(line), stuck, message);
            }
            // A verb that never happens has a finding of its own.
            if dropped.times > 0 && performed.times > 0 && verb.own {
                let message = format!("a plan for `{name}` was dropped {}", counted(dropped.times, "time"));
                self.add(FindingKind::DroppedPlan, name, Some(line), dropped, message);
            }
            if ignored.times > 0 && verb.kind == VerbKind::Verb && !verb.can_end {
                let (times, share) = (counted(ignored.times, "time"), percent(ignored.times, performed.times));
                let message = format!("nobody took a role for `{name}`, {times} ({share} of its events)");
                self.add(FindingKind::NoReaction, name, Some(line), ignored, message);
            }
        }
        // A few extremes are drama. When a quarter of all that moves ends there, the scale is used up.
        for spread in
            report.spreads.iter().filter(|each| each.extreme.times > 0 && each.extreme.times >= each.changed.times / 4)
        {
            let share = percent(spread.extreme.times, spread.changed.times);
            let message = format!(
                "of the values of {} `{}` that change, {share} end beyond ±0.95",
                spread.kind.noun(),
                spread.name
            );
            self.add(FindingKind::Extreme, &spread.name, Some(&spread.line), &spread.extreme, message);
        }
        for ending in
            report.written_endings.iter().filter(|each| each.line.is_own() && !report.endings.contains_key(&each.name))
        {
            let message = format!("no story ended with \"{}\"", ending.name);
            self.add(FindingKind::UnreachedEnding, &ending.name, Some(&ending.line), &Count::default(), message);
        }
    }

    fn wants(&mut self) {
        for want @ WantCounts { name, line, .. } in &self.report.wants {
            let of_all = |count: &Count| format!("{} of {}", grouped(count.times), grouped(want.searches()));
            if want.runaway.times > 0 {
                let message = format!("in {} searches for `{name}`, what was imagined ran away", of_all(&want.runaway));
                self.add(FindingKind::RunawayWant, name, Some(line), &want.runaway, message);
            }
            if want.cut_off.times > 0 {
                let message = format!(
                    "{} searches for `{name}` were cut off with no scheme; give it fewer `steps`, or aim its options",
                    of_all(&want.cut_off)
                );
                self.add(FindingKind::RunawayWant, name, Some(line), &want.cut_off, message);
            }
            let arose = counted(want.arose.times, "time");
            if want.found.times == 0 && want.fruitless.times > 0 {
                let message = format!("`{name}` arose {arose}, and no search ever found a scheme for it");
                self.add(FindingKind::HopelessWant, name, Some(line), &want.fruitless, message);
            } else if want.arose.times > 0 && want.met.times == 0 && line.is_own() {
                let evidence = if want.failed_steps.times > 0 { &want.failed_steps } else { &want.arose };
                self.add(
                    FindingKind::UnmetWant,
                    name,
                    Some(line),
                    evidence,
                    format!("`{name}` arose {arose}, and was never met"),
                );
            }
        }
    }

    fn unused_verbs(&mut self) {
        let (report, nothing) = (self.report, Count::default());
        let mut options = vec![Vec::new(); report.verbs.len()];
        report.options.iter().for_each(|option| option.verb.into_iter().for_each(|verb| options[verb].push(option)));
        for (verb, options) in report
            .verbs
            .iter()
            .zip(options)
            .filter(|(verb, _)| verb.own && verb.performed.times == 0 && !verb.only_named)
        {
            let nearest = options
                .iter()
                .max_by_key(|option| option.considered.times)
                .filter(|option| option.considered.times > 0);
            let role = options.iter().map(|option| &report.roles[option.role]).max_by_key(|role| role.considered.times);
            let (evidence, why) = match (nearest, role) {
                _ if verb.kind == VerbKind::Thread => (&nothing, "no story had all its beats, in order".to_owned()),
                _ if verb.kind == VerbKind::Act => (&nothing, "the act before it never ended".to_owned()),
                _ if verb.prevented.times > 0 => {
                    (&verb.prevented, format!("it was prevented {}", counted(verb.prevented.times, "time")))
                }
                _ if verb.dropped.times > 0 => {
                    (&verb.dropped, format!("its plan was dropped {}", counted(verb.dropped.times, "time")))
                }
                _ if verb.planned.times > 0 => {
                    (&verb.planned, format!("it was planned {}, to no avail", counted(verb.planned.times, "time")))
                }
                (Some(option), _) => (&option.considered, format!("its option {}", fate_of(option))),
                _ if !verb.ordered_by.is_empty() => order_of(verb, report),
                (None, Some(role)) if role.kind == RoleKind::Want && role.taken.times > 0 => {
                    (&role.taken, format!("no scheme for {} came to it", report.role_title(role)))
                }
                (None, Some(role)) => (
                    &role.considered,
                    format!("{}, which offers it, never came to its options", report.role_title(role)),
                ),
                _ if verb.kind == VerbKind::Scene => {
                    (&nothing, "its cast was never together while its condition held".to_owned())
                }
                _ if verb.kind == VerbKind::Plotpoint && report.cut_off() > 0 => {
                    (&nothing, format!("stories were cut off after minute {}", report.minutes))
                }
                _ if verb.kind == VerbKind::Plotpoint => (&nothing, "no story lasted that long".to_owned()),
                _ => (&nothing, "no option or `have` names it".to_owned()),
            };
            self.add(
                FindingKind::UnusedVerb,
                &verb.name,
                Some(&verb.line),
                evidence,
                format!("`{}` never happened: {why}", verb.name),
            );
        }
    }

    /// Those of a verb that never happened are left out, as that finding covers them.
    fn unused_roles(&mut self) {
        let report = self.report;
        for role in report.roles.iter().filter(|role| {
            role.line.is_own() && !matches!(role.kind, RoleKind::Replies | RoleKind::Routine) && role.taken.times == 0
        }) {
            let (evidence, why) = match role.verb.map(|verb| &report.verbs[verb].performed) {
                _ if role.kind == RoleKind::Want => (&role.considered, "it applied to nobody".to_owned()),
                _ if role.considered.times > 0 => {
                    (&role.considered, format!("its condition failed {}", counted(role.considered.times, "time")))
                }
                Some(events) if events.times == 0 => continue,
                Some(events) if role.kind == RoleKind::HearsayRole => {
                    (events, "no hearer got as far as testing it".to_owned())
                }
                Some(events) => (events, "no witness got as far as testing it".to_owned()),
                None => (&role.considered, "nobody was idle when it came round".to_owned()),
            };
            let title = report.role_title(role);
            let subject =
                role.verb.map_or(role.name.clone(), |verb| format!("{}/{}", report.verbs[verb].name, role.name));
            self.add(
                FindingKind::UnusedRole,
                &subject,
                Some(&role.line),
                evidence,
                format!("{title} was never taken: {why}"),
            );
        }
    }

    /// Those of a role that was never taken are left out likewise.
    fn unused_options(&mut self) {
        let report = self.report;
        let is_unused =
            |option: &&OptionCounts| option.line.is_own() && option.taken.times == 0 && option.name != "nothing";
        for option in report.options.iter().filter(is_unused) {
            let role = &report.roles[option.role];
            let (evidence, why) = match option.considered.times {
                // A reply is a verb as well, and has been found as one.
                _ if matches!(role.kind, RoleKind::Replies | RoleKind::Routine) => continue,
                // A step is known only by its verb, and is counted for the first option that has it.
                _ if role.kind == RoleKind::Want && report.options.iter().any(|other| is_taken_twin(option, other)) => {
                    continue;
                }
                0 if role.taken.times == 0 => continue,
                0 if role.kind == RoleKind::Want => (&role.taken, "was never a step of a scheme".to_owned()),
                0 => (&role.taken, "never came up, though its role was taken".to_owned()),
                _ => (&option.considered, fate_of(option)),
            };
            let message = ["`", &option.name, "` in ", &report.role_title(role), " ", &why].concat();
            self.add(
                FindingKind::UnusedOption,
                &[&role.name, "/", &option.name].concat(),
                Some(&option.line),
                evidence,
                message,
            );
        }
    }
}

fn is_taken_twin(option: &OptionCounts, other: &OptionCounts) -> bool {
    (other.role, other.verb) == (option.role, option.verb) && other.taken.times > 0
}

/// Why the `have`s for a verb came to nothing, and the nearest that a story got.
fn order_of<'a>(verb: &'a VerbCounts, report: &'a Report) -> (&'a Count, String) {
    let givers = verb.ordered_by.iter().map(|&giver| &report.verbs[giver]);
    match givers.clone().find(|giver| giver.performed.times > 0) {
        Some(giver) => {
            let why = format!("the `have` in `{}` was not reached, or its plan was not carried out", giver.name);
            (&giver.performed, why)
        }
        None => {
            let names: Vec<_> = givers.map(|giver| format!("`{}`", giver.name)).collect();
            (&verb.performed, format!("it is planned by a `have` in {}, which never happened", listed(&names, 3)))
        }
    }
}

/// What became of an option that came up and was never taken.
fn fate_of(option: &OptionCounts) -> String {
    let (considered, withdrawn) = (option.considered.times, option.withdrawn.total());
    match option.withdrawn.by_cause().into_iter().max() {
        Some((times, cause)) if withdrawn >= considered => {
            let mostly = if times < withdrawn { "mostly " } else { "" };
            ["was withdrawn ", &counted(withdrawn, "time"), ", ", mostly, "because ", cause].concat()
        }
        _ => format!("lost {}", counted(considered.saturating_sub(withdrawn), "time")),
    }
}
