//! The host's own part in the three notices.

use dramaturg_world::Type;

use crate::cycle::{Filter, Progress};
use crate::data::{Call, Error, Phase, Step, Subscription, SubscriptionId};
use crate::facts::normalised;
use crate::raw::{FATE, NONE, Raw};
use crate::story::Story;

impl Story {
    /// Has [`advance`](Self::advance) stop with a [`Step::Notice`] for the actions that match.
    /// Subscriptions are the host's, so a save does not keep them: subscribe again before advancing.
    pub fn subscribe(&mut self, subscription: &Subscription) -> Result<SubscriptionId, Error> {
        let layout = &self.state.facts.layout;
        let find = |ty, name: &Option<String>| name.as_ref().map(|name| layout.find(&ty, name)).transpose();
        let tag = subscription.tag.as_deref().map(normalised).map(|name| {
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
        if self.flow.subscriptions.filters.len() == 1 {
            self.log(|| Call::Listen(true));
        }
        Ok(id)
    }

    /// Lines up the notice that the host had yet to get when the story was saved.
    fn announce_again(&mut self) {
        let (state, flow) = (&self.state, &mut self.flow);
        let notice = match (&flow.action, state.facts.history.pages.get(flow.reacting_to as usize)) {
            (Some(action), _) => {
                let phase = if action.progress == Progress::Committed { Phase::Committed } else { Phase::Pending };
                flow.subscriptions.notice(state, phase, &action.plan, action.stage, NONE)
            }
            (None, Some(_)) => {
                let (plan, stage) = state.facts.history.as_planned(flow.reacting_to);
                flow.subscriptions.notice(state, Phase::Done, &plan, stage, flow.reacting_to)
            }
            (None, None) => None,
        };
        flow.outbox.retain(|step| !matches!(step, Step::Notice(_)));
        flow.outbox.extend(notice);
    }

    /// Ends a subscription. Gives whether there was one.
    pub fn unsubscribe(&mut self, id: SubscriptionId) -> bool {
        let had_one = self.flow.subscriptions.filters.extract_if(.., |filter| filter.id == id).count() > 0;
        if had_one && self.flow.subscriptions.is_empty() {
            self.log(|| Call::Listen(false));
        }
        had_one
    }

    /// Prevents the action whose [`Phase::Pending`] notice has just come. The `prevent` event that
    /// tells its subject is `blocker`'s, or Fate's if no actor is named.
    pub fn veto(&mut self, blocker: Option<&str>, reason: &str) -> Result<(), Error> {
        let actor = blocker.map_or(Ok(FATE), |name| self.state.facts.find(&Type::Actor, name))?;
        if !self.state.facts.cast.actor(actor).is_able() {
            return Err(Error::Invalid("an inactive or unconscious actor cannot prevent anything".to_owned()));
        }
        let text = self.state.raw_from(&Type::Text, &reason.into())?;
        self.stop_pending(Progress::Prevented { blocker: actor, reason: text })?;
        self.log(|| Call::Veto { blocker: blocker.map(str::to_owned), reason: Some(reason.to_owned()) });
        Ok(())
    }

    /// Like [`veto`](Self::veto), with no event: nobody reads of it or reacts to it.
    pub fn veto_silently(&mut self) -> Result<(), Error> {
        self.stop_pending(Progress::Cancelled)?;
        self.log(|| Call::Veto { blocker: None, reason: None });
        Ok(())
    }

    fn stop_pending(&mut self, outcome: Progress) -> Result<(), Error> {
        let pending = self.flow.action.as_mut().filter(|action| action.progress == Progress::Pending(0));
        pending.ok_or(Error::NothingToVeto)?.progress = outcome;
        Ok(())
    }
}
