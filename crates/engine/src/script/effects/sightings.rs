//! How actors come to know where props are: by looking, by witnessing and by believing.

use crate::raw::Raw;
use crate::script::State;

impl State {
    /// Those on a stage see the props that are there, and miss those that they thought were. Gives the steps taken.
    pub(super) fn look_for_props(&mut self, stage: Raw) -> usize {
        let cast = &self.facts.cast;
        let lookers: Vec<Raw> =
            self.roster(stage).iter().copied().filter(|&actor| cast.actor(actor).is_able()).collect();
        let (layout, mut steps) = (self.facts.layout.clone(), 0);
        let carried =
            self.roster(stage).iter().filter_map(|&actor| layout.first_holdings.get(actor as usize)).flatten();
        let here = self.indexes.whereabouts.inventories[stage as usize]
            .iter()
            .chain(&layout.first_inventories[stage as usize]);
        let mut props: Vec<Raw> = here.chain(carried).copied().collect();
        let shared = props.len();
        for actor in lookers {
            props.truncate(shared);
            props.extend(self.facts.drama.sightings.sparse_row(actor).map(|(prop, _)| prop));
            for &prop in &props {
                let (state, known) = (&self.facts.cast.props[prop as usize], self.facts.last_known(actor, prop));
                let truth = self.facts.true_sighting(prop);
                if state.location == stage && self.facts.cast.shows(state) {
                    self.facts.note_sighting(actor, prop, truth);
                } else if known.visible && self.facts.stage_of(known) == stage && !truth.agrees_with(known) {
                    self.facts.note_sighting(actor, prop, known.lost(truth.pages_then));
                }
            }
            steps += 3 * props.len();
        }
        steps
    }

    /// Those who witnessed the newest page learn what its consequences did to props.
    pub(crate) fn witness_moves(&mut self) {
        let page = self.facts.history.pages.len() as Raw - 1;
        let mut props = std::mem::take(&mut self.machine.moved_props);
        props.sort_unstable();
        props.dedup();
        let witnesses = Vec::from_iter(self.facts.history.actors_in(self.facts.history.pages[page as usize].witnesses));
        for prop in props {
            let sighting = self.facts.true_sighting(prop);
            self.facts.drama.moves.push((page, prop, sighting));
            witnesses.iter().for_each(|&actor| self.facts.note_sighting(actor, prop, sighting));
            self.spend(10 * witnesses.len());
        }
    }

    /// What she has just been told waits until the roles of the telling have settled how far she believes it.
    pub(super) fn set_belief(&mut self, actor: Raw, event: Raw, belief: Raw) {
        self.facts.set_belief(actor, event, belief);
        let mut tellings = self.facts.knowledge.tellings.iter();
        if self.world().tracks_props && !tellings.any(|telling| (telling.hearer, telling.event) == (actor, event)) {
            self.facts.take_in(actor, event);
        }
    }
}
