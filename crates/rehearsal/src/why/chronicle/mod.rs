//! How the numbers of a story move from event to event: one actor's, or one relation's among the cast.

mod gauges;
mod sampler;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use dramaturg_engine::tooling::{self, FATE, Note, Probe, Raw};
use dramaturg_world::Place;
use serde::Serialize;

use self::gauges::{Gauge, Measure, Track};
use self::sampler::Sampler;
use super::events::{name, tale};
use super::plans::Plans;
use super::watch::{Position, Watcher};
use super::{PlanHistory, Recording, Scheming, Tale, find_actor};
use crate::{Error, Inspector};

/// Ties are followed among so many actors, the busiest ones.
const MOST_ACTORS: usize = 20;
const MOST_SERIES: usize = 2000;
/// The newest of each are kept.
const MOST_PLANS: usize = 200;
const MOST_TALES: usize = 100;
/// Events that are followed at a time.
const STRETCH: u32 = 10_000;

/// A value at the first tick, and at each tick at which it changed. Nothing stands for `none`.
pub type Steps = Vec<(u32, Option<f64>)>;

/// One actor through a story, or the world's variables.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Chronicle {
    /// One for every event of a stretch of the story.
    pub ticks: Vec<Tick>,
    pub series: Vec<Series>,
    pub plans: Vec<PlanHistory>,
    /// The latest of what he has made of his wants, up to the end of the stretch.
    pub schemes: Vec<Scheming>,
}

/// A point at which values were read: once an event had had its consequences and reactions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tick {
    /// Nothing for the start of the story.
    pub page: Option<u32>,
    pub minute: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Series {
    pub kind: SeriesKind,
    pub name: String,
    /// Whom a relation or a perception is of.
    pub toward: Option<String>,
    /// What a belief is in, as the actor has it at the end.
    pub tale: Option<Tale>,
    /// Whether it is a bnumber. A bool is 0 or 1.
    pub bounded: bool,
    pub steps: Steps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum SeriesKind {
    Mood,
    Trait,
    Belief,
    Relation,
    Perception,
    Variable,
}

/// How the cast stand toward one another through a story, by one relation or perceived trait.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Web {
    pub ticks: Vec<Tick>,
    pub actors: Vec<String>,
    pub actors_omitted: usize,
    pub measure: String,
    /// All that could have been asked for.
    pub measures: Vec<String>,
    /// Without those that are never anything but 0 or `none`.
    pub ties: Vec<Tie>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "WebTie"))]
pub struct Tie {
    /// Positions among the web's actors.
    pub from: usize,
    pub to: usize,
    pub steps: Steps,
}

impl Inspector {
    /// Follows an actor through a story. Without one, it follows the variables and Fate's plans.
    /// Of a long story it takes the stretch `around` a page, or else the last.
    pub fn chronicle(
        &self,
        recording: &Recording,
        actor: Option<&str>,
        around: Option<u32>,
    ) -> Result<Chronicle, Error> {
        let mut story = recording.end.clone();
        let probe = tooling::probe(&mut story);
        let actor = actor.map_or(Ok(FATE), |name| find_actor(&probe, name))?;
        let mut tracks = match actor {
            FATE => gauges::variables(&probe),
            _ => [gauges::traits(&probe, actor), beliefs(&probe, actor), gauges::ties(&probe, actor, &busiest(&probe))]
                .concat(),
        };
        tracks.truncate(MOST_SERIES);

        let places = tracks.iter().map(|track| track.gauge.clone()).collect();
        let (sampler, from) = sampler_for(places, recording, around);
        let mut follower = Follower { sampler, actor, plans: Plans::default(), newest: 0 };
        let mut story = self.tell(&recording.question, from, &mut follower)?.story;
        let probe = tooling::probe(&mut story);
        follower.notice_plans(&probe);
        follower.plans.notice_cancellations(&probe);
        let (ticks, steps) = follower.sampler.finish(&probe);
        let series = tracks.into_iter().zip(steps).map(|(track, steps)| Series { steps, ..track.series }).collect();
        let schemes = recording.index.schemes.up_to(stretch(recording, around).end, actor);
        Ok(Chronicle { ticks, series, schemes, plans: follower.plans.histories(&probe) })
    }

    /// Follows one of the web's measures through a story, likewise. If the world has none of that
    /// name, it takes the one that the story has most to say about.
    pub fn web(&self, recording: &Recording, wanted: &str, around: Option<u32>) -> Result<Web, Error> {
        let (mut start, mut end) = (recording.start().clone(), recording.end.clone());
        let (start, end) = (tooling::probe(&mut start), tooling::probe(&mut end));
        let (cast, measures) = (busiest(&end), gauges::measures(end.world()));
        let everyone = || 0..cast.len();
        let pairs: Vec<_> =
            everyone().flat_map(|from| everyone().map(move |to| (from, to))).filter(|(from, to)| from != to).collect();
        let gauges = |measure: &Measure| -> Vec<_> {
            pairs.iter().map(|&(from, to)| measure.between(cast[from], cast[to])).collect()
        };
        let interest = |measure: &&Measure| {
            let gauges = gauges(measure);
            let changed = gauges.iter().filter(|gauge| gauge.read(&start) != gauge.read(&end)).count();
            let values = gauges.iter().map(|gauge| gauge.read(&end)).filter(|&value| is_set(value));
            let variety = values.flatten().map(f64::to_bits).collect::<BTreeSet<_>>().len();
            (measure.name == wanted, variety > 0, measure.is_declared_relation(), changed, variety)
        };
        let none = || Error::Invalid("this world has no relation between actors".to_owned());
        let measure = measures.iter().max_by_key(interest).ok_or_else(none)?;

        let (mut sampler, from) = sampler_for(gauges(measure), recording, around);
        let mut story = self.tell(&recording.question, from, &mut sampler)?.story;
        let (ticks, steps) = sampler.finish(&tooling::probe(&mut story));
        let ties = pairs.iter().zip(steps).map(|(&(from, to), steps)| Tie { from, to, steps });
        Ok(Web {
            ticks,
            actors: cast.iter().map(|&actor| name(&end, actor)).collect(),
            actors_omitted: end.actors().end as usize - 1 - cast.len(),
            measure: measure.name.clone(),
            measures: measures.iter().map(|each| each.name.clone()).collect(),
            ties: ties.filter(|tie| tie.steps.iter().any(|&(_, value)| is_set(value))).collect(),
        })
    }
}

/// A sampler for a stretch of the story, and where to play from.
fn sampler_for(gauges: Vec<Gauge>, recording: &Recording, around: Option<u32>) -> (Sampler, Position) {
    let pages = stretch(recording, around);
    let mut from = recording.rewound(|checkpoint| checkpoint.pages() < pages.start).position;
    let start = (pages.start == recording.index.first_page).then(|| tooling::probe(&mut from.story));
    (Sampler::new(gauges, pages, start.as_ref()), from)
}

fn stretch(recording: &Recording, around: Option<u32>) -> Range<u32> {
    let pages = recording.end.page_count();
    let first = around.unwrap_or(pages).saturating_sub(STRETCH / 2).min(pages.saturating_sub(STRETCH));
    let first = first.max(recording.index.first_page);
    first..pages.min(first.saturating_add(STRETCH))
}

fn is_set(value: Option<f64>) -> bool {
    value.is_some_and(|value| value != 0.0)
}

/// The protagonist and those who have done most, in the world's order.
fn busiest(probe: &Probe) -> Vec<Raw> {
    let mut deeds = vec![0; probe.actors().end as usize];
    (0..).map_while(|page| probe.event(page)).for_each(|event| deeds[event.subject as usize] += 1);
    deeds[probe.protagonist() as usize] = usize::MAX;
    let mut cast: Vec<Raw> = (FATE + 1..deeds.len() as Raw).collect();
    cast.sort_by_key(|&actor| Reverse(deeds[actor as usize]));
    cast.truncate(MOST_ACTORS);
    cast.sort_unstable();
    cast
}

fn beliefs(probe: &Probe, actor: Raw) -> Vec<Track> {
    let events: Vec<Raw> = probe.learned(actor).collect();
    let belief = |&event: &Raw| {
        let tale = tale(probe, event, actor)?;
        let mut track = Track::new(SeriesKind::Belief, &tale.sentence, Place::Belief, vec![actor, event], probe);
        track.series.tale = Some(tale);
        Some(track)
    };
    events[events.len().saturating_sub(MOST_TALES)..].iter().filter_map(belief).collect()
}

/// Reads an actor's values, and follows his plans.
struct Follower {
    sampler: Sampler,
    actor: Raw,
    plans: Plans,
    /// The serial number of the last plan that has been looked at.
    newest: u32,
}

impl Follower {
    fn notice_plans(&mut self, probe: &Probe) {
        if probe.plans_made() != self.newest {
            self.plans.follow_since(self.newest, self.actor, probe);
            self.plans.keep_newest(MOST_PLANS);
            self.newest = probe.plans_made();
        }
    }
}

impl Watcher for Follower {
    fn note(&mut self, note: Note, probe: &mut Probe) {
        self.sampler.note(note, probe);
        self.notice_plans(probe);
        self.plans.note(note, probe);
    }

    fn has_seen_enough(&mut self, minute: u32, pages: u32) -> bool {
        self.sampler.has_seen_enough(minute, pages)
    }
}
