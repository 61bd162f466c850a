//! Fate's part in a storyminute: plotpoints, alarms, her own plans, and promises.

use dramaturg_world::{Entity, Nature, SystemVerb, Type};

use super::Standard;
use crate::cycle::Observer;
use crate::cycle::Run;
use crate::facts::{Errand, Meeting, Plan};
use crate::raw::{FATE, NONE, NOWHERE, Raw, ToRaw, index_of};

const HOUR: u32 = 60;
const DAY: u32 = 24 * HOUR;

impl<O: Observer> Run<'_, Standard, O> {
    pub(super) fn add_to_agenda(&mut self, verb: Raw, words: &[Raw], cause: Raw) {
        self.schedule.agenda.push_back(Plan::new(FATE, verb, words, self.state.facts.now, cause));
    }

    fn add_system_verb(&mut self, verb: SystemVerb, words: &[Raw]) {
        self.add_to_agenda(self.program.layout.system(verb), words, NONE);
    }

    pub(super) fn perform_for_fate(&mut self, plan: &Plan) {
        let stage = self.stage_for_fate(plan);
        if !self.aborts(plan, stage) {
            self.perform(plan, stage);
        }
    }

    /// Her events happen on their direct object's stage, else on their first stage socket.
    pub(super) fn stage_for_fate(&self, plan: &Plan) -> Raw {
        let (layout, words) = (&self.program.layout, plan.sentence().words);
        match layout.shape(plan.verb).object_in(words) {
            NONE => layout
                .verb(plan.verb)
                .sockets
                .iter()
                .position(|socket| socket.ty == Type::Stage)
                .map_or(NOWHERE, |at| words[at]),
            object => self.state.facts.cast.location(object),
        }
    }

    pub(super) fn schedule_plotpoints(&mut self) {
        let now = self.state.facts.now;
        let is_every = |period| now > 0 && now.is_multiple_of(period);
        let system = [
            (now == 0, SystemVerb::OnceUponATime),
            (is_every(HOUR), SystemVerb::HourlyPlotpoint),
            (is_every(DAY), SystemVerb::DailyPlotpoint),
        ];
        for (_, verb) in system.into_iter().filter(|&(is_due, _)| is_due) {
            self.add_system_verb(verb, &[]);
        }
        if self.program.has_drama {
            self.state.close_expired_threads();
            if now == 0 {
                self.change_act();
            }
        }
        for &verb in &self.program.plotpoints {
            let is_due = match self.program.layout.verb(verb).nature {
                Nature::At(minute) => minute == now,
                Nature::Every(period) => is_every(period),
                _ => false,
            };
            if is_due {
                self.add_to_agenda(verb, &[], NONE);
            }
        }
    }

    pub(super) fn schedule_time_alarms(&mut self) {
        if !self.state.facts.alarms.any_due(self.state.facts.now) {
            return;
        }
        let cast = &self.state.facts.cast;
        for owner in self.state.facts.alarms.take_due(self.state.facts.now, |_, owner| cast.actor(owner).active) {
            self.add_system_verb(SystemVerb::TimeAlarm, &[owner]);
        }
    }

    /// Marks the plans that are due as her turn starts. Those made during it must wait.
    pub(super) fn ripen_fates_plans(&mut self) {
        if self.state.facts.plans.of(FATE).is_empty() {
            return;
        }
        let now = self.state.facts.now;
        let plans = self.state.facts.plans.of_mut(FATE);
        plans.iter_mut().filter(|plan| plan.due <= now).for_each(|plan| plan.errand = Errand::Ripe);
        let waiting = plans.len();
        self.state.spend(waiting);
    }

    /// Gives false once there are none left.
    pub(super) fn perform_a_ripe_plan(&mut self) -> bool {
        let Some(at) = self.state.facts.plans.of(FATE).iter().position(|plan| plan.errand == Errand::Ripe) else {
            return false;
        };
        let Some(plan) = self.state.facts.plans.of_mut(FATE).remove(at) else { return false };
        self.state.spend(at);
        // She is everywhere already.
        let is_travel = matches!(
            self.program.layout.verb(plan.verb).nature,
            Nature::System(SystemVerb::DepartFor | SystemVerb::ArriveAt)
        );
        if !is_travel && !self.has_lapsed(&plan) {
            self.perform_for_fate(&plan);
        }
        true
    }

    pub(super) fn schedule_meetings(&mut self) {
        let state = &mut *self.state;
        if !std::mem::take(&mut state.indexes.whereabouts.changed) || state.facts.alarms.meetings.is_empty() {
            return;
        }
        state.spend(state.facts.alarms.meetings.len());
        let cast = &state.facts.cast;
        let has_come = |&mut Meeting { owner, sought }: &mut Meeting| {
            let actor = cast.actor(owner);
            owner != FATE
                && actor.active
                && match sought {
                    Entity::Stage(stage) => actor.location == stage.raw(),
                    _ if actor.location == NOWHERE => false,
                    Entity::Actor(other) => {
                        !actor.is_spy()
                            && cast.actor(other.raw()).is_evident()
                            && cast.location(other.raw()) == actor.location
                    }
                    Entity::Prop(prop) => {
                        cast.props[prop.index()].in_play && cast.props[prop.index()].location == actor.location
                    }
                }
        };
        let met: Vec<Meeting> = state.facts.alarms.meetings.extract_if(.., has_come).collect();
        for Meeting { owner, sought } in met {
            let verb = match sought {
                Entity::Actor(_) => SystemVerb::MeetingAlarm,
                Entity::Prop(_) => SystemVerb::PropAlarm,
                Entity::Stage(_) => SystemVerb::StageAlarm,
            };
            self.add_system_verb(verb, &[owner, index_of(sought)]);
        }
    }

    pub(super) fn schedule_settled_promises(&mut self) {
        if self.state.facts.promises.settled.is_empty() {
            return;
        }
        let mut settled = std::mem::take(&mut self.state.facts.promises.settled);
        settled.sort_by_key(|each| each.promise.order);
        for each in settled {
            let verb =
                self.program.layout.system(if each.kept { SystemVerb::PromiseKept } else { SystemVerb::PromiseBroken });
            self.add_to_agenda(verb, &[each.who, each.promise.to, each.promise.terms], each.cause);
            self.state.facts.promises.untold.push(each);
        }
    }

    /// The one who was promised learns how it turned out once he remembers the deed.
    pub(super) fn spread_promise_news(&mut self) {
        let state = &mut *self.state;
        if state.facts.promises.untold.is_empty() {
            return;
        }
        let mut untold = std::mem::take(&mut state.facts.promises.untold);
        state.spend(10 * untold.len());
        untold.sort_by_key(|each| each.page);
        for each in untold.into_iter().filter(|each| each.page != NONE) {
            if each.cause == NONE || state.facts.remembers(each.promise.to, each.cause) {
                state.reveal(each.page, each.promise.to, NONE);
            } else {
                state.facts.promises.keep_secret(each);
            }
        }
    }
}
