//! Turns one thread's counts into a report, with names and source lines.

use std::collections::{BTreeMap, HashMap};

use dramaturg_engine::tooling::{self, Gauge, Probe, Site, some};
use dramaturg_world::{TraitSort, VerbId};

use super::Rehearsal;
use super::census::{Census, OptionTally, Tally, Victim};
use super::closing::Closings;
use super::loops::verbs_of;
use super::spreads::{Drift, declaration};
use crate::names::{aim_of, is_own, option_name, option_title, site_name, site_title, verb_of};
use crate::report::{
    Count, Loop, Moment, NoneMet, OptionCounts, Report, RoleCounts, RoleKind, Society, Spread, SpreadKind, Subject,
    VERSION, VerbCounts, VerbKind, WantCounts, Withdrawals, WrittenEnding,
};
use crate::{Inspector, statements, uses};

impl Inspector {
    /// It still lacks its seeds, fingerprint and findings.
    pub(super) fn write_up(&self, rehearsal: &Rehearsal, census: Census, closings: Closings, probe: &Probe) -> Report {
        let world = self.storyworld();
        let [hearsay, lies, lies_believed, truths_doubted, promises_made, promises_open, breaches_untold] =
            closings.society.map(|tally| self.count(tally));
        let each_ending = |part: fn(&Tally) -> u64| {
            closings.endings.iter().map(|(name, tally)| (name.clone(), part(tally))).collect()
        };
        let a_loop =
            |(cycle, &(stories, events))| Loop { verbs: verbs_of(cycle), stories: self.count(stories), events };
        Report {
            version: VERSION,
            world: Subject { title: world.title.clone(), name: self.name.clone(), fingerprint: String::new() },
            player: rehearsal.player,
            protagonist: self.picked_protagonist().map(str::to_owned),
            minutes: rehearsal.minutes,
            seeds: Vec::new(),
            runs: closings.runs,
            events: closings.events,
            seconds: 0.0,
            endings: each_ending(|tally| tally.times),
            ending_seeds: each_ending(|tally| tally.first.seed),
            written_endings: self.written_endings(),
            verbs: self.verb_counts(&census, &closings),
            roles: self.role_counts(&census),
            options: self.option_counts(&census),
            wants: self.want_counts(&census),
            nones: self.nones(&census),
            loops: closings.loops.iter().map(a_loop).collect(),
            stalled_at_once: self.count(closings.stillborn),
            runaways: closings.runaways.iter().map(|(cause, &tally)| (cause.clone(), self.count(tally))).collect(),
            pacing: closings.pacing.iter().map(|(round, &tally)| (round.clone(), self.count(tally))).collect(),
            society: Society {
                hearsay,
                lies,
                lies_believed,
                truths_doubted,
                promises_made,
                promises_open,
                breaches_untold,
            },
            spreads: closings.drifts.iter().map(|drift| self.spread(drift, closings.runs, probe)).collect(),
            length_in_events: closings.event_counts,
            length_in_minutes: closings.minutes,
            findings: Vec::new(),
        }
    }

    fn count(&self, Tally { times, first }: Tally) -> Count {
        let moment = || Moment {
            seed: first.seed,
            minute: first.minute,
            page: some(first.page).map(|page| page as u32),
            actor: self.actors.get(first.actor as usize).cloned(),
        };
        Count { times, first: (times > 0).then(moment) }
    }

    fn written_endings(&self) -> Vec<WrittenEnding> {
        let world = self.storyworld();
        let mut written = BTreeMap::new();
        let when_met = statements::within(world, world.wants().map(|(_, want)| &want.consequences));
        for statement in world.verbs.iter().flat_map(|verb| statements::of_verb(world, verb)).chain(when_met) {
            for name in statements::endings_of(statement) {
                written.entry(name).or_insert(statement.spot);
            }
        }
        // Text for the endings that the rules give is a precaution, not an aim.
        for ending in world.endings.iter().filter(|ending| !matches!(&*ending.name, "stalled" | "time limit")) {
            written.entry(&ending.name).or_insert(ending.spot);
        }
        written.into_iter().map(|(name, spot)| WrittenEnding { name: name.to_owned(), line: self.line(spot) }).collect()
    }

    fn verb_counts(&self, census: &Census, closings: &Closings) -> Vec<VerbCounts> {
        let world = self.storyworld();
        let mut considered = vec![0; world.verbs.len()];
        for (option, tally) in tooling::options(&self.world).iter().zip(&census.options) {
            aim_of(option.get(world)).into_iter().for_each(|verb| considered[verb.index()] += tally.considered.times);
        }
        let rows = world.verbs.iter().zip(considered).zip(census.verbs.iter().zip(&closings.verbs));
        rows.zip(uses::of_verbs(world))
            .map(|(((verb, considered), (plans, events)), uses)| VerbCounts {
                name: verb.name.id.clone(),
                kind: VerbKind::of(verb),
                own: is_own(verb),
                can_end: statements::of_verb(world, verb).into_iter().any(statements::ends_the_story),
                line: self.line(verb.name.spot),
                ordered_by: uses.ordered_by,
                only_named: uses.only_named,
                considered,
                planned: self.count(plans.planned),
                performed: self.count(events.performed),
                stories: events.stories,
                prevented: self.count(plans.prevented),
                dropped: self.count(plans.dropped),
                stuck: self.count(events.stuck),
                unanswered: self.count(events.unanswered),
                ignored: self.count(events.ignored),
                stalled_after: self.count(events.stalled_after),
                ruts: self.count(events.ruts),
            })
            .collect()
    }

    fn role_counts(&self, census: &Census) -> Vec<RoleCounts> {
        let world = self.storyworld();
        let rows = tooling::sites(&self.world).iter().zip(&census.sites);
        rows.map(|(&site, tally)| {
            let (name, spot) = site_name(world, site);
            RoleCounts {
                name: name.to_owned(),
                kind: RoleKind::of(world, site),
                verb: verb_of(site).map(VerbId::index),
                line: self.line(spot),
                considered: self.count(tally.considered),
                taken: self.count(tally.taken),
                hijacked: tally.hijacked,
            }
        })
        .collect()
    }

    fn option_counts(&self, census: &Census) -> Vec<OptionCounts> {
        let world = self.storyworld();
        let roles: HashMap<Site, usize> = tooling::sites(&self.world).iter().copied().zip(0..).collect();
        let rows = tooling::options(&self.world).iter().zip(&census.options);
        rows.map(|(option, &OptionTally { considered, taken, withdrawn })| {
            let [condition, none, no_word, cooldown, other] = withdrawn;
            OptionCounts {
                name: option_name(world, option.get(world)),
                role: roles[&option.site],
                verb: aim_of(option.get(world)).map(VerbId::index),
                line: self.line(option.get(world).spot),
                considered: self.count(considered),
                taken: self.count(taken),
                withdrawn: Withdrawals { condition, none, no_word, cooldown, other },
            }
        })
        .collect()
    }

    fn want_counts(&self, census: &Census) -> Vec<WantCounts> {
        let world = self.storyworld();
        let rows = world.wants().map(|(at, _)| &world.initiatives[at].name).zip(&census.wants.tallies);
        rows.map(|(name, tally)| WantCounts {
            name: name.id.clone(),
            line: self.line(name.spot),
            arose: self.count(tally.arose),
            stories: tally.stories,
            met: self.count(tally.met),
            lapsed: self.count(tally.lapsed),
            routes: tally.routes.iter().map(|(route, &tally)| (route.clone(), self.count(tally))).collect(),
            failed_steps: self.count(tally.failed_steps),
            found: self.count(tally.found),
            fruitless: self.count(tally.fruitless),
            cut_off: self.count(tally.cut_off),
            runaway: self.count(tally.runaway),
            imagined: tally.imagined,
            most_imagined: tally.most_imagined,
        })
        .collect()
    }

    fn nones(&self, census: &Census) -> Vec<NoneMet> {
        let world = self.storyworld();
        let rows = census.nones.iter().map(|(&spot, &(victim, tally))| NoneMet {
            spot: [spot.file, spot.line, spot.column],
            line: self.line(spot),
            effect: match victim {
                Victim::Option(at) => format!("withdrew {}", option_title(world, tooling::options(&self.world)[at])),
                Victim::Site(at) => format!("ruled out {}", site_title(world, tooling::sites(&self.world)[at])),
                Victim::Statement => "made a line do nothing".to_owned(),
            },
            count: self.count(tally),
        });
        rows.collect()
    }

    fn spread(&self, drift: &Drift, runs: u64, probe: &Probe) -> Spread {
        let world = self.storyworld();
        let (declared, _) = declaration(world, drift.gauge);
        let mut name = declared.id.clone();
        let kind = match drift.gauge {
            Gauge::Variable(_) => SpreadKind::Variable,
            Gauge::Relation(_) => SpreadKind::Relation,
            Gauge::Perception(_) => SpreadKind::Perception,
            Gauge::Trait(id, key) => {
                if let Some(words) = world.traits[id.index()].key {
                    name += &format!("({})", world.word_types[words.index()].members[key as usize].id);
                }
                match world.traits[id.index()].sort {
                    TraitSort::Actor => SpreadKind::Trait,
                    TraitSort::Mood => SpreadKind::Mood,
                    TraitSort::Prop => SpreadKind::PropTrait,
                    TraitSort::Stage => SpreadKind::StageTrait,
                }
            }
        };
        let (start, end) = drift.histograms(probe, runs);
        let (changed, extreme) = (self.count(drift.changed), self.count(drift.extreme));
        Spread { name, kind, scale: drift.scale, line: self.line(declared.spot), start, end, changed, extreme }
    }
}
