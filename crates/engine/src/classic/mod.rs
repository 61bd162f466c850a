//! The classic rules: the schedule of the original Storytron engine, for imported worlds.
//!
//! Some of its ways are plainly accidents. They are kept where stories depend on them, and each
//! is marked "as in the original".

mod conventions;
mod moment;
mod perceptions;
mod player;
mod travel;

use std::sync::Arc;

use dramaturg_world::{Audience, bnumber};
use smallvec::SmallVec;

pub(crate) use moment::{Cue, Pass};

use crate::cycle::Observer;
use crate::cycle::{Action, Occasion, Run};
use crate::cycle::{Beat, Schedule};
use crate::facts::{Errand, Plan};
use crate::policy::Policy;
use crate::program::{OptionsCode, Program};
use crate::raw::{FATE, NONE, Raw, ToRaw, some};
use crate::script::{State, register};

/// A story ends once its history is longer than this.
const LONGEST_HISTORY: usize = 1000;

#[derive(Clone)]
pub(crate) struct Classic {
    conventions: Arc<conventions::Conventions>,
    pub(crate) cue: Cue,
    /// Turns spent idling since anyone but Fate last did something physical.
    pub(crate) idle: u64,
    /// Moments since the protagonist last made a plan.
    pub(crate) player_idle: u32,
    /// Whether the newest event's subject is also its direct object, and perceives it as such.
    pub(crate) subject_perceives: bool,
}

type Play<'r, 'a, O> = &'r mut Run<'a, Classic, O>;

impl Classic {
    pub(crate) fn new(program: &Program) -> Self {
        Self {
            conventions: Arc::new(conventions::Conventions::of(&program.layout)),
            cue: Cue::Opening,
            idle: 0,
            player_idle: 0,
            subject_perceives: false,
        }
    }

    pub(crate) fn restart(&mut self) {
        (self.cue, self.idle, self.player_idle) = (Cue::Opening, 0, 0);
    }
}

impl Schedule for Classic {
    const POLICY: Policy = Policy {
        goes_back_on_words: false,
        anyone_fills_sockets: true,
        fate_hijacks: true,
        fate_has_personality: true,
        hood_hides_history: false,
        stores_all_perceptions: true,
        numbers_are_wide: false,
        moods_relax: false,
        stir: |mood, amount, volatility| bnumber::add(bnumber::multiply(amount, bnumber::unsigned(volatility)), mood),
        keeps_stages_current: false,
        narrates_on_reaction: true,
        previews_through_text: true,
        tidies_text: false,
        minutes_end_quietly: true,
        is_arrival: |verb| verb.name.display == conventions::ARRIVE_AT,
        plans_are_loose: true,
    };

    fn prepare(state: &mut State) {
        perceptions::fill_in_defaults(state);
    }

    #[inline]
    fn step<O: Observer>(run: Play<O>) -> Beat {
        run.moment()
    }

    /// An arrival cannot be, or the traveller would be lost.
    fn is_preventable(state: &State, plan: &Plan) -> bool {
        plan.subject != FATE && !(Self::POLICY.is_arrival)(state.facts.layout.verb(plan.verb))
    }

    fn notified<O: Observer>(run: Play<O>, action: &Action) -> Vec<Raw> {
        run.state.evident_on(action.stage).filter(|&actor| actor != action.plan.subject).collect()
    }

    /// These rules have no verb for it: the plan is simply gone.
    fn prevented<O: Observer>(_run: Play<O>, _action: &Action, _blocker: Raw, _reason: Raw) {}

    #[inline]
    fn before_consequences<O: Observer>(run: Play<O>, _plan: &Plan, page: Raw) {
        if page as usize >= LONGEST_HISTORY {
            run.state.facts.end_because("event limit");
        }
    }

    #[inline]
    fn after_consequences<O: Observer>(run: Play<O>, plan: &Plan) {
        if plan.verb == run.schedule.conventions.depart_for {
            run.depart(plan.subject);
        } else if plan.verb == run.schedule.conventions.arrive_at {
            run.arrive(plan.subject, plan.words[0]);
        }
        run.occupy(plan.subject, run.program.takes(&run.state.facts, plan.subject, plan.verb));
    }

    #[inline]
    fn line_up<O: Observer>(run: Play<O>, page: Raw) {
        let (cast, history) = (&run.state.facts.cast, &run.state.facts.history);
        let event = &history.pages[page as usize];
        let (subject, object, reactors) = (event.subject, event.object, &mut run.flow.reactors);
        let audience = &run.program.layout.verb(event.verb).audience;
        let object_perceives = match audience {
            Audience::Everybody | Audience::CheekByJowl => true,
            Audience::Stage | Audience::Within(_) => cast.location(object) == event.stage,
            Audience::Only(sockets) => sockets.iter().any(|&at| history.words_of(event)[at as usize] == object),
            Audience::MentalState | Audience::UnderTheHood | Audience::FateAlone => false,
        };
        // The subject is lined up in any case, to be marked as knowing.
        if subject != FATE {
            reactors.push(subject);
        }
        if object != FATE && object != NONE && object != subject && object_perceives {
            reactors.push(object);
        }
        let mut add = |actor: Raw| {
            if actor != subject && actor != object {
                reactors.push(actor);
            }
        };
        match audience {
            Audience::Stage | Audience::Within(_) => {
                run.state.indexes.whereabouts.rosters[event.stage as usize].iter().rev().for_each(|&actor| add(actor))
            }
            Audience::Everybody => (FATE + 1..cast.actors.len() as Raw).rev().for_each(add),
            Audience::Only(sockets) => {
                let named = sockets.iter().map(|&at| history.words_of(event)[at as usize]);
                let mut named: SmallVec<[Raw; 4]> =
                    named.filter(|actor| (FATE + 1..cast.actors.len() as Raw).contains(actor)).collect();
                named.sort_unstable_by(|a, b| b.cmp(a));
                named.dedup();
                named.into_iter().for_each(add);
            }
            Audience::CheekByJowl | Audience::MentalState | Audience::UnderTheHood | Audience::FateAlone => {}
        }
        run.schedule.subject_perceives = subject == object && object_perceives;
    }

    #[inline(always)]
    fn admits<O: Observer>(run: Play<O>, _page: Raw, actor: Raw) -> bool {
        let [subject, object, verb] =
            [register::SUBJECT, register::OBJECT, register::VERB].map(|at| run.state.machine.registers[at]);
        let state = run.state.facts.cast.actor(actor);
        let (knows, reacts) = if actor == object {
            let reacts = state.is_able() && (actor != subject || run.schedule.subject_perceives);
            if reacts && !run.program.layout.verb(verb).occupies.is_empty() {
                run.occupy(actor, run.program.takes(&run.state.facts, subject, verb));
            }
            (reacts || actor == subject, reacts)
        } else if actor == subject {
            (true, !matches!(run.program.layout.verb(verb).audience, Audience::UnderTheHood))
        } else {
            (state.is_able(), state.is_able() && !state.is_spy())
        };
        if knows {
            run.state.facts.history.add_witness(actor);
        }
        reacts
    }

    #[inline(always)]
    fn adopt<O: Observer>(run: Play<O>, plan: &Plan) -> u32 {
        if plan.subject == run.program.world().protagonist.raw() {
            run.schedule.player_idle = 0;
        }
        run.schedule_plan(plan)
    }

    fn play_at_random<O: Observer>(run: Play<O>, role: &OptionsCode, occasion: Occasion, cause: Raw) -> bool {
        run.play_by_reference_policy(role, occasion, cause);
        true
    }
}

impl<O: Observer> Run<'_, Classic, O> {
    /// As in the original, this can also free an actor early.
    #[inline(always)]
    fn occupy(&mut self, actor: Raw, minutes: u32) {
        self.state.facts.cast.actor_mut(actor).occupied_until = self.state.facts.now + minutes;
    }

    /// Adds a plan that is due after its verb's preparation, and any journey.
    #[inline(always)]
    fn schedule_plan(&mut self, plan: &Plan) -> u32 {
        let mut delay = self.program.layout.verb(plan.verb).prepare;
        if plan.verb == self.schedule.conventions.arrive_at {
            delay += self.travelling_time(plan);
        }
        if plan.subject != FATE {
            self.occupy(plan.subject, delay);
        }
        let errand = Errand::Expected { stage: self.stage_of_subject(plan) };
        self.state.add_plan_as(plan, self.state.facts.now + delay, errand)
    }

    /// Where the subject is, or for Fate her direct object.
    #[inline]
    fn stage_of_subject(&self, plan: &Plan) -> Raw {
        let actor = match plan.subject {
            FATE => some(self.program.layout.shape(plan.verb).object_in(&plan.words)).unwrap_or(FATE),
            subject => subject,
        };
        self.state.facts.cast.location(actor)
    }
}
