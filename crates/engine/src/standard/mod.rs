//! The standard rules: Crawford's Drama Cycle, with Phantasmal's three notices.

mod acts;
mod attention;
mod audience;
mod calendar;
mod drama_cycle;
mod fate;
mod hosted_travel;
mod journeys;
mod motives;
mod offers;
mod readiness;
mod records;
mod routes;
mod routines;
mod scenes;
mod schemes;
mod turn;
mod ways;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use dramaturg_world::{Nature, SystemVerb};

pub(crate) use drama_cycle::Cue;
pub(crate) use hosted_travel::Wish;
pub(crate) use offers::Toward;
pub(crate) use turn::{MENUS, Turn, TurnStage};

use crate::collections::{Shared, SharedMap, Table};
use crate::cycle::Observer;
use crate::cycle::{Action, Best, Run};
use crate::cycle::{Beat, Schedule};
use crate::data::{Narration, Travel};
use crate::dice::Dice;
use crate::facts::{Plan, Witnesses};
use crate::policy::Policy;
use crate::program::OptionsCode;
use crate::raw::{FATE, NONE, Raw};
use crate::script::State;

#[derive(Clone, Default)]
pub(crate) struct Standard {
    /// What comes next in the minute.
    pub(crate) cue: Cue,
    /// Fate's actions that have fallen due in the present step.
    pub(crate) agenda: VecDeque<Plan>,
    /// The minute of the last deed, or of the last recurring plotpoint that changed anything.
    pub(crate) last_activity: u32,
    /// By actor and stage: the minute until which he keeps away from it.
    pub(crate) shunned: SharedMap<(Raw, Raw), u32>,
    /// Fate's recurring plotpoints that have come round, and changed nothing, since anything last did.
    pub(crate) quiet_plotpoints: Vec<Raw>,
    /// One of those that is under way, with the facts' revision before it, unless they are known to have changed.
    pub(crate) plotpoint: Option<(Raw, Option<(usize, Dice)>)>,

    /// In a step that goes through the cast: the first actor that it has yet to come to.
    pub(crate) next_actor: Raw,
    /// The wants that have been thought over in the present turn, each with its actor.
    pub(crate) considered: Vec<(Raw, Raw)>,
    pub(crate) travel: Travel,
    /// By actor: the departures that have been left to the host.
    pub(crate) wishes: Shared<BTreeMap<Raw, Wish>>,
    /// Derived: when to wake each actor who is waiting to get bored.
    boredom: Shared<BTreeSet<(u32, Raw)>>,
    /// Derived.
    atlas: routes::Atlas,
    /// Derived: the last witnesses on each stage, which the next event is likely to share.
    last_witnesses: Table<Witnesses>,
    /// Derived: everybody, as of so many changes in who is able.
    everybody: Option<(u64, Witnesses)>,
    /// Derived: the longest that a journey can take, as of so many changes to the map.
    longest_journey: Option<(u64, u32)>,
    /// A search for a scheme that the host's budget has interrupted. A save has it finished.
    search: Option<Arc<schemes::Search>>,
    /// The witnesses that the host has named for the deed that it is recording.
    named_witnesses: Option<Vec<Raw>>,
    /// In a schedule that only plays what an actor imagines: how she is to answer.
    rehearsed: schemes::Answers,
    scratch: Vec<Raw>,
}

type Play<'r, 'a, O> = &'r mut Run<'a, Standard, O>;

impl Standard {
    pub(crate) fn with_travel(travel: Travel) -> Self {
        Self { travel, ..Self::default() }
    }

    pub(crate) fn is_searching(&self) -> bool {
        self.search.is_some()
    }
}

impl Schedule for Standard {
    const POLICY: Policy = Policy::STANDARD;
    const SERVES_GAMES: bool = true;

    fn prepare(state: &mut State) {
        for stage in 0..state.facts.cast.stages.len() as Raw {
            state.look_around(stage);
        }
    }

    fn step<O: Observer>(run: Play<O>) -> Beat {
        run.drama_cycle()
    }

    #[inline(always)]
    fn resume<O: Observer>(run: Play<O>) -> bool {
        run.schedule.search.is_none() || run.go_on_searching()
    }

    fn perform_chosen<O: Observer>(run: Play<O>, plan: Plan) {
        run.perform_chosen(plan);
    }

    #[inline(always)]
    fn hands_over<O: Observer>(run: Play<O>, plan: &Plan, stage: Raw) -> bool {
        run.schedule.travel == Travel::Host && run.leave_to_host(plan, stage)
    }

    fn is_preventable(state: &State, plan: &Plan) -> bool {
        let nature = &state.facts.layout.verb(plan.verb).nature;
        plan.subject != FATE && matches!(nature, Nature::Ordinary | Nature::System(SystemVerb::DepartFor))
    }

    fn notified<O: Observer>(run: Play<O>, action: &Action) -> Vec<Raw> {
        run.notified(action)
    }

    fn prevented<O: Observer>(run: Play<O>, action: &Action, blocker: Raw, reason: Raw) {
        let Plan { subject, verb, cause, .. } = action.plan;
        let layout = &run.program.layout;
        if verb == layout.system(SystemVerb::DepartFor) {
            run.give_up_on(subject, action.plan.words[0]);
        }
        if blocker == NONE {
            return;
        }
        let prevention = Plan::new(
            blocker,
            layout.system(SystemVerb::Prevent),
            &[subject, verb, reason],
            run.state.facts.now,
            cause,
        );
        run.perform(&prevention, run.state.facts.cast.location(subject));
    }

    fn before_consequences<O: Observer>(run: Play<O>, plan: &Plan, page: Raw) {
        let (program, verb) = (run.program, run.program.layout.verb(plan.verb));
        let until = run.state.facts.now + program.takes(&run.state.facts, plan.subject, plan.verb);
        for actor in verb.occupies.iter().map(|&socket| plan.words[socket as usize]).chain([plan.subject]) {
            if actor != FATE
                && let Some(occupied) = run.state.facts.cast.actors.get_mut(actor as usize)
            {
                occupied.occupied_until = occupied.occupied_until.max(until);
            }
        }
        run.state.facts.history.pages[page as usize].witnesses =
            run.witnesses(plan, run.state.facts.history.pages[page as usize].stage);
        if program.has_drama {
            run.note_drama(plan, page);
        }
        run.state.machine.moved_props.clear();
        match verb.nature {
            Nature::Ordinary => run.note_activity(),
            Nature::System(SystemVerb::ArriveAt) => run.state.relocate(plan.subject, plan.words[0]),
            Nature::System(SystemVerb::PromiseKept | SystemVerb::PromiseBroken) => {
                run.state.note_announcement(plan, page);
            }
            _ => {}
        }
        // Travel is told with the traveller on the stage where it is seen.
        if program.world().attention && run.flow.narration != Narration::Speech && run.is_trifle(plan, page) {
            run.pass_over(page);
        } else {
            run.narrate(page);
        }
        if matches!(verb.nature, Nature::System(SystemVerb::DepartFor)) {
            run.set_out(plan, page);
        }
    }

    #[inline]
    fn after_consequences<O: Observer>(run: Play<O>, plan: &Plan) {
        if !run.state.machine.moved_props.is_empty() {
            run.state.witness_moves();
        }
        if run.program.has_drama {
            run.follow_threads(plan);
        }
    }

    #[inline]
    fn overrule<O: Observer>(run: Play<O>, role: &OptionsCode, cause: Raw, best: &mut Best) {
        if run.program.has_drama {
            run.answer_as_schemed(role, cause, best);
        }
    }

    /// Bystanders in order, then the direct object, then the subject.
    fn line_up<O: Observer>(run: Play<O>, page: Raw) {
        let history = &run.state.facts.history;
        let event = &history.pages[page as usize];
        if run.program.code(event.verb).witness_roles.is_empty() && !O::WANTS_EVERY_REACTOR {
            return;
        }
        let object = if event.object == event.subject { NONE } else { event.object };
        let principals = [event.subject, object];
        let bystanders = history.actors_in(event.witnesses).rev().filter(|actor| !principals.contains(actor));
        run.flow
            .reactors
            .extend(principals.into_iter().filter(|&actor| history.witnessed(actor, event)).chain(bystanders));
    }

    #[inline]
    fn admits<O: Observer>(run: Play<O>, _page: Raw, actor: Raw) -> bool {
        run.state.facts.cast.actor(actor).is_able()
    }

    fn adopt<O: Observer>(run: Play<O>, plan: &Plan) -> u32 {
        run.state.add_plan(Plan { due: run.state.facts.now + run.program.layout.verb(plan.verb).prepare, ..*plan })
    }
}
