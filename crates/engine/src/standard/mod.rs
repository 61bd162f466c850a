//! The standard rules: Crawford's Drama Cycle, with Phantasmal's three notices.

mod audience;
mod drama_cycle;
mod fate;
mod journeys;
mod motives;
mod readiness;
mod routes;
mod scenes;
mod turn;

use std::collections::{BTreeSet, VecDeque};

use dramaturg_world::{Nature, SystemVerb, bnumber};

pub(crate) use drama_cycle::Cue;
pub(crate) use turn::{MENUS, Turn, TurnStage};

use crate::cycle::{Action, Run};
use crate::policy::Policy;
use crate::raw::{FATE, Map, NONE, Raw};
use crate::schedule::{Beat, Schedule};
use crate::state::{Plan, Span, State};
use crate::tooling::Observer;

#[derive(Clone, Default)]
pub(crate) struct Standard {
    /// What comes next in the minute.
    pub(crate) cue: Cue,
    /// Fate's actions that have fallen due in the present step.
    pub(crate) agenda: VecDeque<Plan>,
    /// The minute of the last event that was not a system verb or a plotpoint.
    pub(crate) last_activity: u32,
    /// By actor and stage: the minute until which he keeps away from it.
    pub(crate) shunned: Map<(Raw, Raw), u32>,

    /// Derived: when to wake each actor who is waiting to get bored.
    boredom: BTreeSet<(u32, Raw)>,
    /// Derived.
    atlas: routes::Atlas,
    /// Derived: the last witnesses on each stage, which the next event is likely to share.
    last_witnesses: Vec<Span>,
    /// Derived: everybody, as of so many changes in who is able.
    everybody: Option<(u64, Span)>,
    scratch: Vec<Raw>,
}

type Play<'r, 'a, O> = &'r mut Run<'a, Standard, O>;

impl Schedule for Standard {
    const POLICY: Policy = Policy {
        goes_back_on_words: true,
        anyone_fills_sockets: false,
        fate_hijacks: false,
        fate_has_personality: false,
        hood_hides_history: true,
        stores_all_perceptions: false,
        moods_relax: true,
        stir,
        keeps_stages_current: true,
        narrates_on_reaction: false,
        previews_through_text: false,
        merges_articles: true,
        minutes_end_quietly: false,
        is_arrival: |verb| verb.nature == Nature::System(SystemVerb::ArriveAt),
        plans_are_loose: false,
    };

    fn prepare(state: &mut State) {
        for stage in 0..state.cast.stages.len() as Raw {
            state.cast.look_around(stage);
        }
    }

    fn step<O: Observer>(run: Play<O>) -> Beat {
        run.drama_cycle()
    }

    fn is_preventable(state: &State, plan: &Plan) -> bool {
        let nature = &state.layout.verb(plan.verb).nature;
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
        let prevention =
            Plan::new(blocker, layout.system(SystemVerb::Prevent), &[subject, verb, reason], run.state.now, cause);
        run.perform(&prevention, run.state.cast.location(subject));
    }

    fn before_consequences<O: Observer>(run: Play<O>, plan: &Plan, page: Raw) {
        let (program, verb) = (run.program, run.program.layout.verb(plan.verb));
        let until = run.state.now + program.takes(plan.subject, plan.verb);
        for actor in verb.occupies.iter().map(|&socket| plan.words[socket as usize]).chain([plan.subject]) {
            if let Some(occupied) = run.state.cast.actors.get_mut(actor as usize).filter(|_| actor != FATE) {
                occupied.occupied_until = occupied.occupied_until.max(until);
            }
        }
        run.state.history.pages[page as usize].witnesses =
            run.witnesses(plan, run.state.history.pages[page as usize].stage);
        let mut ending = None;
        match verb.nature {
            Nature::Ordinary => run.schedule.last_activity = run.state.now,
            Nature::System(SystemVerb::ArriveAt) => run.state.relocate(plan.subject, plan.words[0]),
            Nature::System(SystemVerb::TheEnd) => {
                ending = run.state.ending_name().and_then(|name| program.endings.get(name))
            }
            Nature::System(SystemVerb::PromiseKept | SystemVerb::PromiseBroken) => {
                run.state.note_announcement(plan, page);
            }
            _ => {}
        }
        // Travel is told with the traveller on the stage where it is seen.
        run.narrate(page, ending.map(Vec::as_slice));
        if matches!(verb.nature, Nature::System(SystemVerb::DepartFor)) {
            run.set_out(plan, page);
        }
    }

    /// Bystanders in order, then the direct object, then the subject.
    fn line_up<O: Observer>(run: Play<O>, page: Raw) {
        let history = &run.state.history;
        let event = &history.pages[page as usize];
        if run.program.code(event.verb).witness_roles.is_empty() && !O::WANTS_EVERY_REACTOR {
            return;
        }
        let object = if event.object == event.subject { NONE } else { event.object };
        let principals = [event.subject, object];
        let bystanders = history.actors_in(event.witnesses).iter().rev().filter(|actor| !principals.contains(actor));
        run.flow.reactors.extend(principals.iter().filter(|&&actor| history.witnessed(actor, event)).chain(bystanders));
    }

    #[inline]
    fn admits<O: Observer>(run: Play<O>, _page: Raw, actor: Raw) -> bool {
        run.state.cast.actor(actor).is_able()
    }

    fn adopt<O: Observer>(run: Play<O>, plan: &Plan) -> u32 {
        run.state.add_plan(Plan { due: run.state.now + run.program.layout.verb(plan.verb).prepare, ..*plan })
    }
}

/// A hothead overreacts, and the perfectly cool are not moved at all.
fn stir(mood: f32, amount: f32, volatility: f32) -> f32 {
    if volatility <= -bnumber::MAX {
        return mood;
    }
    bnumber::bound(bnumber::unbound(mood) + bnumber::unbound(amount) * (1.0 + volatility) / (1.0 - volatility))
}
