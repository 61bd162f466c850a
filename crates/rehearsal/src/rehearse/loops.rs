//! Notices when a chain of causes goes round the same verbs again and again.

use std::collections::BTreeMap;

use dramaturg_engine::tooling::Raw;

/// Verbs in the longest cycle that is looked for.
const LONGEST: usize = 8;

/// For each period, how many events must have matched the one that far up the chain. With the
/// first round, that makes at least 12 events and at least three rounds.
const REPEATS: [i16; LONGEST] = [11, 10, 9, 8, 10, 12, 14, 16];

/// Events in the shortest loop.
const SHORTEST: usize = REPEATS[0] as usize + 1;

/// Pages that are remembered. An older cause starts a new chain.
const WINDOW: usize = 1 << 14;

const NO_VERB: u16 = u16::MAX;

/// A cycle's verbs in the order that they happen, turned to the least that it can be.
pub(super) type Cycle = [u16; LONGEST];

/// A page, with what there is to know about the chain that leads to it.
#[derive(Clone, Copy)]
struct Link {
    /// Its verb, then those of its causes.
    trail: [u16; LONGEST],
    /// For each period, how many events in a row have matched the one that far up the chain.
    streaks: [i16; LONGEST],
    /// The position of the loop that it is part of, or `NONE`.
    part_of: u32,
}

const NO_LOOP: u32 = u32::MAX;
const NO_LINK: Link = Link { trail: [NO_VERB; LONGEST], streaks: [0; LONGEST], part_of: NO_LOOP };

/// One cycle's part in one story.
pub(super) struct Found {
    pub(super) cycle: Cycle,
    /// The page at which it first counted as a loop.
    pub(super) page: Raw,
    pub(super) events: u64,
    period: usize,
}

#[derive(Default)]
pub(super) struct Loops {
    links: Vec<Link>,
    found: Vec<Found>,
    positions: BTreeMap<Cycle, u32>,
}

/// The verbs of a cycle, by number.
pub(super) fn verbs_of(cycle: &Cycle) -> Vec<usize> {
    cycle.iter().take_while(|&&verb| verb != NO_VERB).map(|&verb| verb.into()).collect()
}

impl Loops {
    /// The loops among pages, each given as its verb and its cause.
    pub(super) fn in_story(&mut self, pages: impl ExactSizeIterator<Item = (Raw, Raw)>) -> &[Found] {
        if pages.len() < SHORTEST {
            return &[];
        }
        self.links.clear();
        if !self.found.is_empty() {
            self.found.clear();
            self.positions.clear();
        }
        (0..).zip(pages).for_each(|(page, (verb, cause))| self.add(page, verb, cause));
        &self.found
    }

    /// Every period is tested at once, in arrays that fit a vector register.
    #[inline(always)]
    fn add(&mut self, page: Raw, verb: Raw, cause: Raw) {
        let is_remembered = cause < page && ((page - cause) as usize) < WINDOW;
        let parent = if is_remembered { &self.links[cause as usize % WINDOW] } else { &NO_LINK };
        let verb = verb.min(Raw::from(NO_VERB) - 1) as u16;
        let streak = |at: usize| parent.streaks[at].saturating_add(1) & -i16::from(parent.trail[at] == verb);
        let mut link = Link {
            trail: std::array::from_fn(|at| if at == 0 { verb } else { parent.trail[at - 1] }),
            streaks: std::array::from_fn(streak),
            part_of: NO_LOOP,
        };
        if link.streaks.iter().zip(REPEATS).fold(false, |any, (&streak, enough)| any | (streak >= enough)) {
            link.part_of = self.go_round(&link, parent.part_of, page);
        }
        match self.links.get_mut(page as usize % WINDOW) {
            Some(oldest) => *oldest = link,
            None => self.links.push(link),
        }
    }

    #[inline(never)]
    fn go_round(&mut self, link: &Link, parents: u32, page: Raw) -> u32 {
        let period = 1 + link.streaks.iter().zip(REPEATS).take_while(|&(&streak, enough)| streak < enough).count();
        if let Some(found) = self.found.get_mut(parents as usize).filter(|found| found.period == period) {
            found.events += 1;
            return parents;
        }
        let turned = |by: usize| -> Cycle {
            std::array::from_fn(|at| if at < period { link.trail[period - 1 - (at + by) % period] } else { NO_VERB })
        };
        let cycle = (0..period).map(turned).min().unwrap_or([NO_VERB; LONGEST]);
        let position = *self.positions.entry(cycle).or_insert_with(|| {
            self.found.push(Found { cycle, page, events: 0, period });
            self.found.len() as u32 - 1
        });
        // The events that led up to it count as well, unless they did for a shorter loop.
        self.found[position as usize].events +=
            if parents == NO_LOOP { REPEATS[period - 1] as u64 + period as u64 } else { 1 };
        position
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The loops in one chain of causes, with their events.
    fn loops_in(verbs: impl IntoIterator<Item = Raw>) -> Vec<(Vec<usize>, u64)> {
        let pages: Vec<_> = (0..).zip(verbs).map(|(page, verb): (Raw, _)| (verb, page.wrapping_sub(1))).collect();
        Loops::default()
            .in_story(pages.into_iter())
            .iter()
            .map(|found| (verbs_of(&found.cycle), found.events))
            .collect()
    }

    #[test]
    fn a_loop_takes_twelve_events_and_three_rounds() {
        assert_eq!(loops_in([4; 11]), []);
        assert_eq!(loops_in([4; 12]), [(vec![4], 12)]);
        assert_eq!(loops_in((0..6).cycle().take(17)), []);
        assert_eq!(loops_in((0..6).cycle().take(18)), [(vec![0, 1, 2, 3, 4, 5], 18)]);
    }

    #[test]
    fn a_cycle_is_the_same_wherever_it_is_entered() {
        for start in 0..3 {
            assert_eq!(loops_in([7, 2, 2].into_iter().cycle().skip(start).take(30)), [(vec![2, 2, 7], 30)]);
        }
    }

    #[test]
    fn a_loop_outlasts_the_window() {
        assert_eq!(loops_in([1, 2].into_iter().cycle().take(5 * WINDOW)), [(vec![1, 2], 5 * WINDOW as u64)]);
    }

    #[test]
    fn events_without_a_cause_are_no_loop() {
        assert!(Loops::default().in_story([(3, dramaturg_engine::tooling::NONE); 100].into_iter()).is_empty());
    }
}
