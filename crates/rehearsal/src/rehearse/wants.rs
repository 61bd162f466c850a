//! Counts what becomes of each want, and what looking for schemes costs.

use std::collections::BTreeMap;

use dramaturg_engine::World;
use dramaturg_engine::tooling::{self, Outcome, Probe, Raw, Reasoning, Site, WantChange};
use dramaturg_world::{Aim, Nature};

use super::census::{Focus, Tally};
use super::closing::count_under;
use crate::names::aim_of;

/// Of a longer route, only the last steps are kept.
const LONGEST_ROUTE: usize = 8;

#[derive(Clone, Default)]
pub(super) struct WantTally {
    pub(super) arose: Tally,
    pub(super) stories: u64,
    pub(super) met: Tally,
    pub(super) lapsed: Tally,
    pub(super) routes: BTreeMap<String, Tally>,
    pub(super) failed_steps: Tally,
    pub(super) found: Tally,
    pub(super) fruitless: Tally,
    pub(super) cut_off: Tally,
    pub(super) runaway: Tally,
    pub(super) imagined: u64,
    pub(super) most_imagined: u64,
    /// The last story that it arose in.
    last_seed: Option<u64>,
}

pub(super) struct Wants {
    pub(super) tallies: Vec<WantTally>,
    /// The number of each want's site.
    pub(super) sites: Vec<usize>,
    /// The want that each option is a means to, if any, and the verb that it plans.
    means: Vec<Option<(Raw, Option<Raw>)>>,
    /// By actor and want, the verbs of the steps that she has taken since it arose.
    steps: BTreeMap<(Raw, Raw), Vec<Raw>>,
}

impl Wants {
    pub(super) fn new(world: &World) -> Self {
        let storyworld = tooling::storyworld(world);
        let wants: Vec<Site> = storyworld.wants().map(|(index, _)| Site::Initiative { index }).collect();
        let sites = (0..).zip(tooling::sites(world)).filter(|(_, site)| wants.contains(site));
        let means = tooling::options(world).iter().map(|at| {
            let option = Some(at.get(storyworld)).filter(|option| option.aim != Aim::Nothing)?;
            Some((wants.iter().position(|&site| site == at.site)? as Raw, aim_of(option).map(|verb| verb.0.into())))
        });
        Self {
            tallies: vec![WantTally::default(); wants.len()],
            sites: sites.map(|(number, _)| number).collect(),
            means: means.collect(),
            steps: BTreeMap::new(),
        }
    }

    pub(super) fn begin(&mut self) {
        // Clearing a tree is not free even when it is empty.
        if !self.steps.is_empty() {
            self.steps.clear();
        }
    }

    /// `focus` is on the one who has the want, here and below.
    pub(super) fn change(&mut self, want: Raw, change: WantChange, focus: Focus, probe: &Probe) {
        let (tally, mark) = (&mut self.tallies[want as usize], focus.mark(probe));
        let steps = self.steps.remove(&(focus.actor, want)).unwrap_or_default();
        match change {
            WantChange::Arises => {
                tally.arose.add(1, || mark);
                tally.stories += u64::from(tally.last_seed.replace(focus.seed) != Some(focus.seed));
            }
            WantChange::Lapses => tally.lapsed.add(1, || mark),
            WantChange::Met => {
                tally.met.add(1, || mark);
                count_under(&mut tally.routes, &route(&steps, probe), mark);
            }
        }
    }

    /// Gives the option that the step is counted for, unless it is only travel.
    pub(super) fn step(&mut self, actor: Raw, want: Raw, verb: Raw) -> Option<usize> {
        let steps = self.steps.entry((actor, want)).or_default();
        steps.push(verb);
        let option = |aim| self.means.iter().position(|&each| each == Some((want, aim)));
        option(Some(verb)).or_else(|| option(None))
    }

    /// A player has picked an option, which may be one of a want's.
    #[inline(always)]
    pub(super) fn picked(&mut self, actor: Raw, option: usize, verb: Raw) {
        if let Some((want, _)) = self.means[option] {
            self.step(actor, want, verb);
        }
    }

    pub(super) fn step_fails(&mut self, want: Raw, deed: Raw, focus: Focus, probe: &Probe) {
        self.tallies[want as usize].failed_steps.add(1, || focus.mark(probe));
        let verb = probe.sentence(deed).map(|(_, verb, _)| verb);
        self.steps.entry((focus.actor, want)).or_default().pop_if(|last| Some(*last) == verb);
    }

    pub(super) fn reasoned(&mut self, reasoning: &Reasoning, focus: Focus, probe: &Probe) {
        let tally = &mut self.tallies[reasoning.want as usize];
        tally.imagined += u64::from(reasoning.imagined);
        tally.most_imagined = tally.most_imagined.max(reasoning.imagined.into());
        let outcomes = match reasoning.outcome {
            Outcome::Found(_) => &mut tally.found,
            Outcome::Nothing | Outcome::SeemsMet => &mut tally.fruitless,
            Outcome::GaveUp => &mut tally.cut_off,
            Outcome::Runaway => &mut tally.runaway,
            Outcome::Confirmed(_) => return,
        };
        outcomes.add(1, || focus.mark(probe));
    }
}

/// "take → unlock → burn".
fn route(steps: &[Raw], probe: &Probe) -> String {
    let verbs = steps.iter().filter_map(|&verb| probe.world().verbs.get(verb as usize));
    let deeds = verbs.filter(|verb| !matches!(verb.nature, Nature::System(_)));
    let mut names: Vec<&str> = deeds.map(|verb| &*verb.name.id).collect();
    names.dedup();
    if names.len() > LONGEST_ROUTE {
        names.splice(..names.len() - LONGEST_ROUTE, ["…"]);
    }
    match (names.is_empty(), steps.is_empty()) {
        (true, true) => "(no step taken)".to_owned(),
        (true, false) => "(travel alone)".to_owned(),
        _ => names.join(" → "),
    }
}
