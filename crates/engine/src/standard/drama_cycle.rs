//! The Drama Cycle: one storyminute, in five steps.

use dramaturg_world::{Nature, SystemVerb};

use super::{Standard, Turn};
use crate::cycle::Beat;
use crate::cycle::Observer;
use crate::cycle::Run;
use crate::data::Control;
use crate::raw::{FATE, NONE, Raw};
use crate::script::State;

/// The next thing to do in a storyminute.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Cue {
    #[default]
    Plotpoints,
    TimeAlarms,
    OpeningScene,
    FatesTurn,
    FatesPlans,
    Wants,
    Appointments,
    Turn(Turn),
    Travel,
    Fulfilment,
    Meetings,
    Promises,
    PromiseNews,
    Scene,
    TheEnd,
    Curtain,
}

impl<O: Observer> Run<'_, Standard, O> {
    pub(super) fn drama_cycle(&mut self) -> Beat {
        if self.schedule.plotpoint.is_some() {
            self.judge_plotpoint();
        }
        if let Some(plan) = self.schedule.agenda.pop_front() {
            self.watch_plotpoint(plan.verb);
            self.perform_for_fate(&plan);
            return Beat::Going;
        }
        let cue = self.schedule.cue;
        self.schedule.cue = match cue {
            // 1. Fate's scheduled actions.
            Cue::Plotpoints => self.then(Self::schedule_plotpoints, Cue::TimeAlarms),
            Cue::TimeAlarms if self.state.facts.now == 0 => self.then(Self::schedule_time_alarms, Cue::OpeningScene),
            Cue::TimeAlarms => self.then(Self::schedule_time_alarms, Cue::FatesTurn),
            Cue::OpeningScene => self.then(Self::play_a_scene, Cue::FatesTurn),

            // 2. The Action Cycle.
            Cue::FatesTurn => self.then(Self::ripen_fates_plans, Cue::FatesPlans),
            Cue::FatesPlans if self.perform_a_ripe_plan() => Cue::FatesPlans,
            Cue::FatesPlans if self.program.has_drama => Cue::Wants,
            Cue::Wants if !self.review_wants() => return Beat::Interrupted,
            Cue::Wants => Cue::Appointments,
            Cue::Appointments if !self.make_appointments() => return Beat::Interrupted,
            Cue::FatesPlans | Cue::Appointments => Cue::Turn(Turn::of(FATE + 1)),
            Cue::Turn(_) if self.state.facts.is_skipping() => Cue::Travel,
            Cue::Turn(turn) => return self.take_turns(turn),
            // 3. The Travel Cycle.
            Cue::Travel if !self.travel_cycle() => return Beat::Interrupted,
            Cue::Travel if self.program.has_drama => Cue::Fulfilment,
            // 4. Fate's triggered actions.
            Cue::Fulfilment if !self.settle_wants() => return Beat::Interrupted,
            Cue::Travel | Cue::Fulfilment => Cue::Meetings,
            Cue::Meetings => self.then(Self::schedule_meetings, Cue::Promises),
            Cue::Promises => self.then(Self::schedule_settled_promises, Cue::PromiseNews),
            Cue::PromiseNews => {
                if self.program.has_drama && !self.state.facts.ended {
                    self.change_act();
                }
                self.then(Self::spread_promise_news, Cue::Scene)
            }
            Cue::Scene if self.state.facts.is_skipping() => Cue::TheEnd,
            Cue::Scene => self.then(Self::play_a_scene, Cue::TheEnd),

            // 5. The end?
            Cue::TheEnd if self.is_the_end() => self.then(Self::bring_down_the_curtain, Cue::Curtain),
            Cue::TheEnd => {
                self.schedule.cue = Cue::Plotpoints;
                return Beat::MinuteOver;
            }
            Cue::Curtain => return Beat::StoryOver,
        };
        Beat::Going
    }

    #[inline(always)]
    fn then(&mut self, step: impl FnOnce(&mut Self), next: Cue) -> Cue {
        step(self);
        next
    }

    /// Ends one actor's part in a step. Gives whether something else has to come before the next one's.
    #[inline(always)]
    pub(super) fn must_give_way(&mut self) -> bool {
        self.tick() || !self.state.facts.knowledge.tellings.is_empty()
    }

    /// Visits the actors that `next` finds from a position on, going on from where it last gave way.
    /// Gives whether it is through.
    #[inline(always)]
    pub(super) fn go_through(
        &mut self,
        next: impl Fn(&State, Raw) -> Option<Raw>,
        mut visit: impl FnMut(&mut Self, Raw),
    ) -> bool {
        let mut from = std::mem::take(&mut self.schedule.next_actor);
        while let Some(actor) = next(self.state, from) {
            visit(self, actor);
            from = actor + 1;
            if self.must_give_way() {
                self.schedule.next_actor = from;
                return false;
            }
        }
        true
    }

    fn is_the_end(&mut self) -> bool {
        let (world, now) = (self.program.world(), self.state.facts.now);
        if world.time_limit.is_some_and(|limit| now >= limit) {
            self.state.facts.end_because("time limit");
        } else if now - self.schedule.last_activity >= world.idle_limit && !self.anything_is_to_come() {
            self.state.facts.end_because("stalled");
        }
        self.state.facts.ended
    }

    fn anything_is_to_come(&self) -> bool {
        let is_ahead = |&verb: &Raw| matches!(self.program.layout.verb(verb).nature, Nature::At(minute) if minute > self.state.facts.now);
        self.program.plotpoints.iter().any(is_ahead)
            || self.calendar_may_change_things()
            || self.state.facts.alarms.times.values().any(|&owner| self.state.facts.cast.actor(owner).active)
            || self.state.facts.promises.any_deadline()
            || self.flow.players.keys().any(|&actor| self.flow.control(actor) == Control::Host)
    }

    fn bring_down_the_curtain(&mut self) {
        self.flow.closing = true;
        self.add_to_agenda(self.program.layout.system(SystemVerb::TheEnd), &[], NONE);
    }
}
