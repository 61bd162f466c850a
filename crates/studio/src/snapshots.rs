//! Copies of the story along the way, so that going back replays only a little of it.

use dramaturg_engine::Story;

use crate::playthrough::Playthrough;

/// When there are more, every second one of the older half is let go.
const MOST_SNAPSHOTS: usize = 64;

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) story: Story,
    /// How many picks had been made, and how many answers the engine had been given.
    pub(crate) picks: usize,
    pub(crate) choices: usize,
    /// Whether the stand-in had just played a minute through. If not, the story was at the first menu of a reply.
    pub(crate) has_stand_in: bool,
}

/// Oldest first.
#[derive(Default)]
pub(crate) struct Snapshots(Vec<Snapshot>);

impl Snapshots {
    pub(crate) fn add(&mut self, snapshot: Snapshot) {
        self.0.retain(|each| each.has_stand_in || each.picks < snapshot.picks);
        if self.0.len() == MOST_SNAPSHOTS {
            let mut positions = 0..;
            self.0.retain(|_| positions.next().is_some_and(|at| at % 2 == 0 || at >= MOST_SNAPSHOTS / 2));
        }
        self.0.push(snapshot);
    }

    /// Keeps those of `old` that `new` passes through, and gives the last. The two share their first `picks`.
    pub(crate) fn cut_back(&mut self, old: &Playthrough, new: &Playthrough, picks: usize) -> Option<Snapshot> {
        let opening = |each: &Playthrough| (each.seed, each.protagonist.clone(), each.stand_in.map(|it| it.player));
        let handover = new.stand_in.and_then(|stand_in| stand_in.handover);
        let is_shared = |each: &Snapshot| match each.has_stand_in {
            true => each.story.minute() <= handover.unwrap_or(new.minute),
            false => {
                let is_reached = each.picks < new.picks.len() || each.story.minute() <= new.minute;
                old.stand_in == new.stand_in && each.picks <= picks && is_reached
            }
        };
        self.0.retain(|each| opening(old) == opening(new) && is_shared(each));
        self.0.last().cloned()
    }
}
