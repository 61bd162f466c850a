//! Adding reports together. The result is what one rehearsal of all their seeds would give.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::{
    Count, Histogram, Lengths, Loop, NoneMet, OptionCounts, Report, RoleCounts, SeedRange, Society, Spread, VerbCounts,
    WantCounts, Withdrawals,
};
use crate::Error;

/// Different endings, loops or runaways in one report.
const MOST_KINDS: usize = 1000;

/// Bounds a table whose keys a world can make up as it runs. The lowest keys stay: one of those is
/// also among the lowest in every part of the rehearsal, so its count is exact.
pub(crate) fn keep_first<K: Ord, V>(table: &mut BTreeMap<K, V>) {
    while table.len() > MOST_KINDS {
        table.pop_last();
    }
}

impl Report {
    /// Merges two rehearsals of the same world, player and minutes, over different seeds.
    /// The order does not matter.
    pub fn merge(self, other: Self) -> Result<Self, Error> {
        if let Some(difference) = self.difference_from(&other) {
            return Err(Error::Unmergeable(difference));
        }
        let seeds = joined([&self.seeds[..], &other.seeds[..]].concat())?;
        // The two may know the world by different paths. The one with the first seed is followed.
        let (first, second) = if self.seeds < other.seeds { (self, other) } else { (other, self) };
        Ok(Self { seeds, ..first.plus(second) }.with_findings())
    }

    fn difference_from(&self, other: &Self) -> Option<String> {
        let shape = |report: &Self| {
            [report.verbs.len(), report.roles.len(), report.options.len(), report.spreads.len(), report.wants.len()]
        };
        let (title, other_title) = (&self.world.title, &other.world.title);
        Some(if title != other_title {
            format!("one is of \"{title}\", and the other of \"{other_title}\"")
        } else if self.world.is_from_first_release() != other.world.is_from_first_release() {
            "they are from different releases of Dramaturg, which may tell different stories for a seed".to_owned()
        } else if self.world.fingerprint != other.world.fingerprint || shape(self) != shape(other) {
            format!("they are of different versions of \"{title}\"")
        } else if self.player != other.player {
            format!("one has the player `{}`, and the other `{}`", self.player, other.player)
        } else if self.protagonist != other.protagonist {
            let [one, other] = [self, other].map(|report| report.protagonist.as_deref().unwrap_or_default());
            format!("one is played as {one}, and the other as {other}")
        } else if self.minutes != other.minutes {
            format!("one stops after minute {}, and the other after minute {}", self.minutes, other.minutes)
        } else {
            return None;
        })
    }

    /// Adds up the counts, and leaves the seeds and findings as they are.
    pub(crate) fn plus(mut self, other: Self) -> Self {
        self.seconds += other.seconds;
        merge_tables(&mut self.ending_seeds, other.ending_seeds, |seed, other| *seed = other.min(*seed));
        merge_tables(&mut self.endings, other.endings, u64::absorb);
        merge_tables(&mut self.runaways, other.runaways, Count::absorb);
        merge_tables(&mut self.pacing, other.pacing, Count::absorb);
        keep_first(&mut self.pacing);
        keep_first(&mut self.ending_seeds);
        keep_first(&mut self.endings);
        keep_first(&mut self.runaways);
        self.nones = merged_rows(self.nones, other.nones, |none| none.spot).into_values().collect();
        // A cycle sorts as if it were padded with the highest verb, as it does while it is counted.
        let mut loops = merged_rows(self.loops, other.loops, |each| [&each.verbs[..], &[usize::MAX]].concat());
        keep_first(&mut loops);
        self.loops = loops.into_values().collect();
        self.runs.absorb(other.runs);
        self.events.absorb(other.events);
        self.length_in_events.absorb(other.length_in_events);
        self.length_in_minutes.absorb(other.length_in_minutes);
        // An older report does not say how its verbs are used.
        for (verb, other) in self.verbs.iter_mut().zip(&other.verbs).filter(|(verb, _)| verb.ordered_by.is_empty()) {
            verb.ordered_by.clone_from(&other.ordered_by);
            verb.only_named |= other.only_named;
        }
        self.verbs.absorb(other.verbs);
        self.roles.absorb(other.roles);
        self.options.absorb(other.options);
        self.wants.absorb(other.wants);
        self.stalled_at_once.absorb(other.stalled_at_once);
        self.society.absorb(other.society);
        self.spreads.absorb(other.spreads);
        self
    }
}

/// Sorts ranges, and makes one of those that touch.
fn joined(mut ranges: Vec<SeedRange>) -> Result<Vec<SeedRange>, Error> {
    ranges.sort();
    let mut joined: Vec<SeedRange> = Vec::new();
    for range in ranges {
        match joined.last_mut() {
            Some(before) if range.first <= before.last => {
                return Err(Error::Unmergeable(format!("the story with seed {} is in both", range.first)));
            }
            Some(before) if range.first - 1 == before.last => before.last = range.last,
            _ => joined.push(range),
        }
    }
    Ok(joined)
}

fn merge_tables<K: Ord, V>(
    table: &mut BTreeMap<K, V>,
    other: impl IntoIterator<Item = (K, V)>,
    merge: impl Fn(&mut V, V),
) {
    for (key, value) in other {
        match table.entry(key) {
            Entry::Occupied(mut entry) => merge(entry.get_mut(), value),
            Entry::Vacant(entry) => _ = entry.insert(value),
        }
    }
}

fn merged_rows<K: Ord, V: Absorb>(rows: Vec<V>, other: Vec<V>, key: impl Fn(&V) -> K) -> BTreeMap<K, V> {
    let mut table = BTreeMap::new();
    merge_tables(&mut table, rows.into_iter().chain(other).map(|row| (key(&row), row)), V::absorb);
    table
}

trait Absorb {
    fn absorb(&mut self, other: Self);
}

macro_rules! by_fields {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl Absorb for $name {
            fn absorb(&mut self, other: Self) {
                $(self.$field.absorb(other.$field);)*
            }
        }
    )*};
}

by_fields! {
    VerbCounts {
        considered, planned, performed, stories, prevented, dropped, stuck, unanswered, ignored, stalled_after, ruts
    }
    RoleCounts { considered, taken, hijacked }
    OptionCounts { considered, taken, withdrawn }
    Withdrawals { condition, none, no_word, cooldown, other }
    Loop { stories, events }
    Society { hearsay, lies, lies_believed, truths_doubted, promises_made, promises_open, breaches_untold }
    Spread { start, end, changed, extreme }
}

impl Absorb for u64 {
    fn absorb(&mut self, other: Self) {
        *self = self.saturating_add(other);
    }
}

impl<T: Absorb> Absorb for Vec<T> {
    fn absorb(&mut self, other: Self) {
        self.iter_mut().zip(other).for_each(|(row, other)| row.absorb(other));
    }
}

impl Count {
    fn comes_before(&self, other: &Self) -> bool {
        self.first.as_ref().is_some_and(|own| other.first.as_ref().is_none_or(|other| own.seed < other.seed))
    }
}

impl Absorb for Count {
    fn absorb(&mut self, other: Self) {
        self.times.absorb(other.times);
        if other.comes_before(self) {
            self.first = other.first;
        }
    }
}

impl Absorb for WantCounts {
    fn absorb(&mut self, other: Self) {
        self.arose.absorb(other.arose);
        self.stories.absorb(other.stories);
        self.met.absorb(other.met);
        self.lapsed.absorb(other.lapsed);
        merge_tables(&mut self.routes, other.routes, Count::absorb);
        keep_first(&mut self.routes);
        self.failed_steps.absorb(other.failed_steps);
        self.found.absorb(other.found);
        self.fruitless.absorb(other.fruitless);
        self.cut_off.absorb(other.cut_off);
        self.runaway.absorb(other.runaway);
        self.imagined.absorb(other.imagined);
        self.most_imagined = self.most_imagined.max(other.most_imagined);
    }
}

impl Absorb for NoneMet {
    fn absorb(&mut self, mut other: Self) {
        if other.count.comes_before(&self.count) {
            std::mem::swap(self, &mut other);
        }
        self.count.absorb(other.count);
    }
}

impl Absorb for Histogram {
    fn absorb(&mut self, other: Self) {
        other.0.into_iter().for_each(|(bin, count)| self.add(bin, count));
    }
}

impl Absorb for Lengths {
    fn absorb(&mut self, other: Self) {
        // A thread may have come too late for any story.
        if !other.histogram.0.is_empty() {
            self.note_records(other.shortest, other.longest);
            self.total.absorb(other.total);
            self.histogram.absorb(other.histogram);
        }
    }
}
