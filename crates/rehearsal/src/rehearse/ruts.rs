//! Notices when a story is cut off in a chain of causes that keeps coming back to one verb. Unlike
//! a loop, a rut may go a different way each time round.

use std::iter::successors;

use dramaturg_engine::tooling::Raw;

use super::census::Entry;

/// A chain is still going if it reaches one of so many last pages.
const RECENT: usize = 32;

/// Events in the shortest rut.
const SHORTEST: usize = 100;

/// Times that a rut must pass through its commonest verb.
const FEWEST_ROUNDS: u32 = 12;

#[derive(Debug, PartialEq)]
pub(super) struct Rut {
    pub(super) verb: Raw,
    /// The last time that it came round.
    pub(super) page: Raw,
    pub(super) events: u64,
}

/// The rut that a story's last pages are in, in a world of so many verbs.
pub(super) fn rut_in(pages: &[Entry], verbs: usize) -> Option<Rut> {
    let chain = |last| successors(Some(last), |&page: &usize| Some(pages[page].cause as usize).filter(|&up| up < page));
    let last = (0..pages.len()).rev().take(RECENT).find(|&page| chain(page).nth(SHORTEST - 1).is_some())?;

    // For each verb: its events in the chain, and the first of them.
    let mut visits = vec![(0, 0); verbs];
    for page in chain(last) {
        let (times, first) = &mut visits[pages[page].verb as usize];
        (*times, *first) = (*times + 1, page);
    }
    let most = visits.iter().map(|&(times, _)| times).max().filter(|&most| most >= FEWEST_ROUNDS)?;
    // Several verbs are in nearly every round. Naming the one that leads in keeps stories alike.
    let entrance = visits.iter().filter(|&&(times, _)| times >= most - most / 4).map(|&(_, first)| first).min()?;
    let verb = pages[entrance].verb;
    let page = chain(last).find(|&page| pages[page].verb == verb)? as Raw;
    Some(Rut { verb, page, events: visits.iter().map(|&(times, _)| u64::from(times)).sum() })
}

#[cfg(test)]
mod tests {
    use dramaturg_engine::tooling::NONE;

    use super::*;

    fn entry(verb: Raw, cause: Raw) -> Entry {
        Entry { verb, cause, drew_a_role: true, drew_a_plan: true }
    }

    fn chain(verbs: impl IntoIterator<Item = Raw>) -> Vec<Entry> {
        (0..).zip(verbs).map(|(page, verb): (Raw, _)| entry(verb, page.wrapping_sub(1))).collect()
    }

    /// An opening, then rounds of 5, 2 and something else.
    fn battle(rounds: Raw) -> Vec<Entry> {
        chain([0].into_iter().chain((0..rounds).flat_map(|round| [5, 2, 10 + round])))
    }

    #[test]
    fn a_rut_takes_a_hundred_events_and_is_named_for_the_verb_that_leads_in() {
        assert_eq!(rut_in(&battle(32), 50), None);
        assert_eq!(rut_in(&battle(33), 50), Some(Rut { verb: 5, page: 97, events: 100 }));
    }

    #[test]
    fn a_long_chain_that_moves_on_is_no_rut() {
        assert_eq!(rut_in(&chain(0..200), 200), None);
    }

    #[test]
    fn a_rut_is_seen_behind_other_events_until_it_is_over() {
        let mut pages = battle(40);
        pages.extend([entry(1, NONE); RECENT - 1]);
        assert_eq!(rut_in(&pages, 50).map(|rut| rut.verb), Some(5));
        pages.push(entry(1, NONE));
        assert_eq!(rut_in(&pages, 50), None);
    }
}
