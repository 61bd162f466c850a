//! Who is notified of an action, and who witnesses it.

use dramaturg_world::{Audience, Nature, SystemVerb};

use super::Standard;
use super::readiness::actor_in;
use crate::collections::Set;
use crate::cycle::Observer;
use crate::cycle::{Action, Run};
use crate::facts::{Plan, Witnesses};
use crate::raw::{FATE, NOWHERE, Raw};

impl<O: Observer> Run<'_, Standard, O> {
    /// Whether it is a spy's coming or going, which nobody else notices.
    fn is_stealthy(&self, plan: &Plan) -> bool {
        let nature = &self.program.layout.verb(plan.verb).nature;
        matches!(nature, Nature::System(SystemVerb::DepartFor | SystemVerb::ArriveAt))
            && self.state.facts.cast.actor(plan.subject).is_spy()
    }

    pub(super) fn notified(&mut self, Action { plan, stage, .. }: &Action) -> Vec<Raw> {
        if self.is_stealthy(plan) {
            return Vec::new();
        }
        let verb = self.program.layout.verb(plan.verb);
        let mut stages = Set::from_iter([*stage]);
        stages.extend(matches!(verb.nature, Nature::System(SystemVerb::DepartFor)).then_some(plan.words[0]));
        stages.extend(verb.notify.iter().map(|stage| Raw::from(stage.0)));
        match verb.audience {
            Audience::Within(minutes) => stages.extend(self.schedule.atlas.within(self.state, *stage, minutes)),
            Audience::Everybody => stages.extend(NOWHERE + 1..self.state.facts.cast.stages.len() as Raw),
            _ => {}
        }
        let cast = &self.state.facts.cast;
        let present = stages.iter().flat_map(|&stage| self.state.evident_on(stage));
        let notified: Vec<Raw> =
            present.filter(|&actor| actor != plan.subject && cast.actor(actor).is_able()).collect();
        self.state.spend(stages.len() + notified.len());
        notified
    }

    pub(super) fn witnesses(&mut self, plan: &Plan, stage: Raw) -> Witnesses {
        let verb = self.program.layout.verb(plan.verb);
        let mut actors = std::mem::take(&mut self.schedule.scratch);
        actors.clear();
        match &verb.audience {
            _ if let Some(named) = self.schedule.named_witnesses.take() => actors.extend(named),
            _ if self.is_stealthy(plan) => {}
            Audience::UnderTheHood | Audience::FateAlone => return Witnesses::default(),
            Audience::Everybody => return self.everybody(),
            Audience::MentalState => {}
            Audience::Stage => actors.extend_from_slice(self.state.roster(stage)),
            Audience::Within(minutes) => {
                let stages = self.schedule.atlas.within(self.state, stage, *minutes);
                actors.extend(stages.into_iter().flat_map(|stage| self.state.roster(stage)));
            }
            Audience::CheekByJowl => actors.extend(verb.actor_socket(0).map(|at| plan.words[at])),
            Audience::Only(sockets) => {
                actors.extend(
                    sockets.iter().filter_map(|&at| actor_in(&verb.sockets[at as usize].ty, plan.words[at as usize])),
                );
            }
        }
        let whom = matches!(verb.nature, Nature::System(SystemVerb::Prevent)).then_some(plan.words[0]);
        for principal in whom.into_iter().chain([plan.subject]) {
            if !actors.contains(&principal) {
                actors.push(principal);
            }
        }
        actors.retain(|&actor| actor != FATE && self.state.facts.cast.actor(actor).is_able());
        actors.sort_unstable();
        actors.dedup();
        self.state.spend(actors.len());

        self.schedule.last_witnesses.grow(self.state.facts.cast.stages.len(), Witnesses::default());
        let last = &mut self.schedule.last_witnesses[stage as usize];
        let witnesses = self.state.facts.history.witnesses_of(&actors, *last);
        if witnesses.len() >= last.len() || verb.audience == Audience::Stage {
            *last = witnesses;
        }
        self.schedule.scratch = actors;
        witnesses
    }

    fn everybody(&mut self) -> Witnesses {
        let (cast, whereabouts) = (&self.state.facts.cast, &self.state.indexes.whereabouts);
        match self.schedule.everybody {
            Some((changes, witnesses)) if changes == whereabouts.ability_changes => witnesses,
            stale => {
                let able: Vec<Raw> =
                    whereabouts.active.iter().copied().filter(|&actor| cast.actor(actor).is_able()).collect();
                let witnesses = self.state.facts.history.witnesses_of(&able, stale.unwrap_or_default().1);
                self.schedule.everybody = Some((whereabouts.ability_changes, witnesses));
                self.state.spend(able.len());
                witnesses
            }
        }
    }
}
