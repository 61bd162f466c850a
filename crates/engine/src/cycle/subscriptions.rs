//! Which actions the host has asked to hear of.

use dramaturg_world::Type;

use crate::data::{Notice, Phase, Step, SubscriptionId};
use crate::facts::Plan;
use crate::raw::{Raw, some};
use crate::script::State;

#[derive(Clone, Default)]
pub(crate) struct Subscriptions {
    pub(crate) filters: Vec<Filter>,
    pub(crate) made: u32,
}

#[derive(Clone)]
pub(crate) struct Filter {
    pub(crate) id: SubscriptionId,
    pub(crate) verb: Option<Raw>,
    pub(crate) tag: Option<Raw>,
    pub(crate) stage: Option<Raw>,
    pub(crate) phase: Option<Phase>,
}

impl Subscriptions {
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.filters.is_empty()
    }

    /// The step that tells the host, if it wants to know.
    pub(crate) fn notice(&self, state: &State, phase: Phase, plan: &Plan, stage: Raw, page: Raw) -> Option<Step> {
        let verb = state.facts.layout.verb(plan.verb);
        let is_departure = plan.verb == state.facts.layout.system(dramaturg_world::SystemVerb::DepartFor);
        let matches = |filter: &&Filter| {
            filter.verb.is_none_or(|wanted| wanted == plan.verb)
                && filter.tag.is_none_or(|wanted| verb.tags.iter().any(|tag| Raw::from(tag.0) == wanted))
                && filter.stage.is_none_or(|wanted| wanted == stage || (is_departure && wanted == plan.words[0]))
                && filter
                    .phase
                    .is_none_or(|wanted| wanted == phase || (wanted, phase) == (Phase::Pending, Phase::Cancelled))
        };
        let subscriptions: Vec<_> = self.filters.iter().filter(matches).map(|filter| filter.id).collect();
        (!subscriptions.is_empty()).then(|| {
            let (deed, stage) = (state.deed_of(plan.sentence()), state.facts.identifier(&Type::Stage, stage));
            Step::Notice(Notice {
                phase,
                deed,
                stage,
                minute: state.facts.now,
                page: some(page).map(|page| state.facts.history.number_of(page)),
                subscriptions,
            })
        })
    }
}
