//! The calls of a game that owns the clock, the map and the screen.

use dramaturg_world::Type;

use crate::cycle::{Observer, failure};
use crate::data::{Call, Error, Happening, Journey, Offer, Travel};
use crate::raw::Raw;
use crate::standard::Toward;
use crate::story::{Position, Story};

impl Story {
    /// Enters a deed that has been done in the game, and gives its page.
    ///
    /// Its page and its consequences come at once, so deeds keep their order. Nobody can prevent it, its
    /// conditions are not tested, and it may hold actors who are inactive. Reactions follow as the story advances.
    pub fn record(&mut self, happening: impl Into<Happening>) -> Result<u32, Error> {
        let happening = happening.into();
        let page = self.record_observed(&happening, &mut ())?;
        self.log(|| Call::Record(happening));
        Ok(page)
    }

    pub(super) fn record_observed(
        &mut self,
        happening: &Happening,
        observer: &mut impl Observer,
    ) -> Result<u32, Error> {
        let stage = happening.stage.as_ref().map(|stage| self.state.facts.find(&Type::Stage, stage)).transpose()?;
        let witnesses = happening.witnesses.as_ref().map(|all| all.iter().map(|each| self.cast_member(each)).collect());
        let (witnesses, deed) = (witnesses.transpose()?, self.state.sentence_from(&happening.deed)?);
        self.before_change();
        let page = self.under_standard_rules(observer, |run| run.record_deed(deed.borrow(), stage, witnesses))?;
        Ok(self.state.facts.history.number_of(page))
    }

    /// What an actor under [`Control::Host`](crate::Control::Host) could do now: the replies that wait for her,
    /// newest first, and then her initiatives. It changes nothing.
    ///
    /// With `toward`, they are only those that are done to that actor, prop or stage, or that answer him.
    pub fn offers(&self, actor: &str, toward: Option<&str>) -> Result<Vec<Offer>, Error> {
        let (actor, facts) = (self.cast_member(actor)?, &self.state.facts);
        let toward = toward.map(|name| match facts.find(&Type::Stage, name) {
            Ok(value) => Ok(Toward { is_stage: true, value }),
            Err(_) => facts.find(&Type::Thing, name).map(|value| Toward { is_stage: false, value }),
        });
        let (toward, mut copy) = (toward.transpose()?, self.clone());
        copy.state.renew_steps();
        let offers = copy.under_standard_rules(&mut (), |run| run.offers(actor, toward))?;
        copy.unless_stopped().map(|()| offers)
    }

    /// Has its subject do what was offered. It is performed by the next [`advance`](Self::advance), before anyone's
    /// turn, and others can prevent it. If it can no longer be done, [`Error::OfferWithdrawn`] says why.
    pub fn act(&mut self, offer: &Offer) -> Result<(), Error> {
        let (mut copy, steps) = (self.clone(), self.state.steps_left());
        copy.before_change();
        copy.state.renew_steps();
        copy.under_standard_rules(&mut (), |run| run.choose_offer(offer))?;
        copy.unless_stopped()?;
        copy.state.allow_steps(steps);
        *self = copy;
        self.log(|| Call::Act(offer.clone()));
        Ok(())
    }

    fn unless_stopped(&self) -> Result<(), Error> {
        failure(&self.state).map_or(Ok(()), |runaway| Err(Error::Invalid(runaway.message)))
    }

    /// Says who takes actors from stage to stage from now on. A save keeps it.
    pub fn set_travel(&mut self, travel: Travel) -> Result<(), Error> {
        self.under_standard_rules(&mut (), |run| {
            if std::mem::replace(&mut run.schedule.travel, travel) != travel {
                run.schedule.wishes.clear();
            }
            Ok(())
        })?;
        self.log(|| Call::Travel(travel));
        Ok(())
    }

    /// Everyone who is waiting to set out or is on the road, as a game needs after a load.
    pub fn journeys(&self) -> Vec<Journey> {
        let Position::Standard(schedule) = &self.position else { return Vec::new() };
        let active = self.state.indexes.whereabouts.active.iter();
        active.filter_map(|&actor| schedule.journey_of(&self.state.facts, actor)).collect()
    }

    /// Records that an actor has left his stage for another, whether he wanted to or not, and gives the page.
    pub fn depart(&mut self, actor: &str, to: &str) -> Result<u32, Error> {
        let page = self.travel_observed(actor, to, false, &mut ())?;
        self.log(|| Call::Depart { actor: actor.to_owned(), to: to.to_owned() });
        Ok(page)
    }

    /// Records that an actor who was on the road has come to a stage, the expected one or not, and gives the page.
    pub fn arrive(&mut self, actor: &str, at: &str) -> Result<u32, Error> {
        let page = self.travel_observed(actor, at, true, &mut ())?;
        self.log(|| Call::Arrive { actor: actor.to_owned(), at: at.to_owned() });
        Ok(page)
    }

    pub(super) fn travel_observed(
        &mut self,
        actor: &str,
        stage: &str,
        arrives: bool,
        observer: &mut impl Observer,
    ) -> Result<u32, Error> {
        let (actor, stage): (Raw, Raw) = (self.cast_member(actor)?, self.state.facts.find(&Type::Stage, stage)?);
        self.before_change();
        let page = self.under_standard_rules(observer, |run| {
            if arrives { run.arrive(actor, stage) } else { run.depart(actor, stage) }
        })?;
        Ok(self.state.facts.history.number_of(page))
    }

    /// Whether all of the present minute has been played. A budget of steps or events can pause before that.
    pub fn is_minute_over(&self) -> bool {
        self.flow.minute_over
    }
}
