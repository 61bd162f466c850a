//! The host's own part in the three notices.

use dramaturg_world::Type;
use serde::{Deserialize, Serialize};

use super::{Deed, Error, Step, Story, names};
use crate::cycle::Progress;
use crate::raw::{FATE, NONE, Raw, some};
use crate::state::{Plan, State};

/// How far an action has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// It is about to happen, and [`Story::veto`] can stop it. The host hears before any actor.
    Pending,
    /// Nothing can stop it now.
    Committed,
    /// It has happened, and had its consequences.
    Done,
    /// It was pending, and has been prevented. A subscription to `Pending` gets this too.
    Cancelled,
}

/// The actions that a host wants to hear of. What is left unset matches all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
pub struct Subscription {
    verb: Option<String>,
    tag: Option<String>,
    stage: Option<String>,
    phase: Option<Phase>,
}

/// Tells one subscription from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(transparent)]
pub struct SubscriptionId(pub u32);

/// An action that has reached a phase.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Notice {
    /// The phase.
    pub phase: Phase,
    /// Who does what.
    pub deed: Deed,
    /// The stage that it takes place on.
    pub stage: String,
    /// The present minute.
    pub minute: u32,
    /// Its page, once it is done.
    pub page: Option<u32>,
    /// The subscriptions that it matches. It comes once, however many they are.
    pub subscriptions: Vec<SubscriptionId>,
}

impl Subscription {
    /// Every notice of every action.
    pub fn all() -> Self {
        Self::default()
    }

    /// Only actions with this verb.
    pub fn verb(self, verb: &str) -> Self {
        Self { verb: Some(verb.to_owned()), ..self }
    }

    /// Only actions whose verb has this tag.
    pub fn tag(self, tag: &str) -> Self {
        Self { tag: Some(tag.to_owned()), ..self }
    }

    /// Only actions on this stage, and departures for it.
    pub fn stage(self, stage: &str) -> Self {
        Self { stage: Some(stage.to_owned()), ..self }
    }

    /// Only this phase.
    pub fn phase(self, phase: Phase) -> Self {
        Self { phase: Some(phase), ..self }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Subscriptions {
    filters: Vec<Filter>,
    made: u32,
}

#[derive(Clone)]
struct Filter {
    id: SubscriptionId,
    verb: Option<Raw>,
    tag: Option<Raw>,
    stage: Option<Raw>,
    phase: Option<Phase>,
}

impl Subscriptions {
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.filters.is_empty()
    }

    /// The step that tells the host, if it wants to know.
    pub(crate) fn notice(&self, state: &State, phase: Phase, plan: &Plan, stage: Raw, page: Raw) -> Option<Step> {
        let verb = state.layout.verb(plan.verb);
        let is_departure = plan.verb == state.layout.system(dramaturg_world::SystemVerb::DepartFor);
        let matches = |filter: &&Filter| {
            filter.verb.is_none_or(|wanted| wanted == plan.verb)
                && filter.tag.is_none_or(|wanted| verb.tags.iter().any(|tag| tag.0 == wanted))
                && filter.stage.is_none_or(|wanted| wanted == stage || (is_departure && wanted == plan.words[0]))
                && filter
                    .phase
                    .is_none_or(|wanted| wanted == phase || (wanted, phase) == (Phase::Pending, Phase::Cancelled))
        };
        let subscriptions: Vec<_> = self.filters.iter().filter(matches).map(|filter| filter.id).collect();
        (!subscriptions.is_empty()).then(|| {
            let (deed, stage) = (state.deed_of(plan.sentence()), state.identifier(&Type::Stage, stage));
            Step::Notice(Notice { phase, deed, stage, minute: state.now, page: some(page), subscriptions })
        })
    }
}

impl Story {
    /// Has [`advance`](Self::advance) stop with a [`Step::Notice`] for the actions that match.
    /// Subscriptions are the host's, so a save does not keep them: subscribe again before advancing.
    pub fn subscribe(&mut self, subscription: &Subscription) -> Result<SubscriptionId, Error> {
        let layout = &self.state.layout;
        let find = |ty, name: &Option<String>| name.as_ref().map(|name| layout.find(&ty, name)).transpose();
        let tag = subscription.tag.as_deref().map(names::normalised).map(|name| {
            layout
                .world
                .tags
                .iter()
                .position(|tag| *tag == name)
                .map(|at| at as Raw)
                .ok_or(Error::Unknown { what: "tag", name })
        });
        let subscriptions = &mut self.flow.subscriptions;
        let id = SubscriptionId(subscriptions.made);
        let (verb, stage) = (find(Type::Verb, &subscription.verb)?, find(Type::Stage, &subscription.stage)?);
        subscriptions.filters.push(Filter { id, verb, tag: tag.transpose()?, stage, phase: subscription.phase });
        subscriptions.made = subscriptions.made.wrapping_add(1);
        if self.flow.unannounced {
            self.announce_again();
        }
        Ok(id)
    }

    /// Lines up the notice that the host had yet to get when the story was saved.
    fn announce_again(&mut self) {
        let (state, flow) = (&self.state, &mut self.flow);
        let notice = match (&flow.action, state.history.pages.get(flow.reacting_to as usize)) {
            (Some(action), _) => {
                let phase = if action.progress == Progress::Committed { Phase::Committed } else { Phase::Pending };
                flow.subscriptions.notice(state, phase, &action.plan, action.stage, NONE)
            }
            (None, Some(event)) => {
                let plan =
                    Plan::new(event.subject, event.verb, state.history.words_of(event), event.minute, event.cause);
                flow.subscriptions.notice(state, Phase::Done, &plan, event.stage, flow.reacting_to)
            }
            (None, None) => None,
        };
        flow.outbox.retain(|step| !matches!(step, Step::Notice(_)));
        flow.outbox.extend(notice);
    }

    /// Ends a subscription. Gives whether there was one.
    pub fn unsubscribe(&mut self, id: SubscriptionId) -> bool {
        self.flow.subscriptions.filters.extract_if(.., |filter| filter.id == id).count() > 0
    }

    /// Prevents the action whose [`Phase::Pending`] notice has just come. The `prevent` event that
    /// tells its subject is `blocker`'s, or Fate's if no actor is named.
    pub fn veto(&mut self, blocker: Option<&str>, reason: &str) -> Result<(), Error> {
        let blocker = blocker.map_or(Ok(FATE), |name| self.state.layout.find(&Type::Actor, name))?;
        if !self.state.cast.actor(blocker).is_able() {
            return Err(Error::Invalid("an inactive or unconscious actor cannot prevent anything".to_owned()));
        }
        let reason = self.state.raw_from(&Type::Text, &reason.into())?;
        let pending = self.flow.action.as_mut().filter(|action| action.progress == Progress::Pending(0));
        pending.ok_or(Error::NothingToVeto)?.progress = Progress::Prevented { blocker, reason };
        Ok(())
    }
}
