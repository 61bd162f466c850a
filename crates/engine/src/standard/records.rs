//! Deeds that the game has seen done.

use dramaturg_world::{Audience, Nature, Type};

use super::Standard;
use super::readiness::actor_in;
use crate::cycle::{Observer, Run};
use crate::data::Error;
use crate::facts::{Plan, Sentence};
use crate::limits;
use crate::raw::{FATE, NONE, Raw};

impl<O: Observer> Run<'_, Standard, O> {
    /// Gives the page. Nothing is asked of the deed's conditions, and the dead may be in it.
    pub(crate) fn record_deed(
        &mut self,
        deed: Sentence,
        stage: Option<Raw>,
        witnesses: Option<Vec<Raw>>,
    ) -> Result<Raw, Error> {
        self.check_room_for_a_deed()?;
        let (verb, facts) = (self.program.layout.verb(deed.verb), &self.state.facts);
        let party = |at: usize| actor_in(&verb.sockets[at].ty, deed.words[at]);
        if verb.nature != Nature::Ordinary {
            let advice = "only an ordinary verb can be; for travel, call `depart` and `arrive`";
            return Err(Error::Invalid(format!("`{}` cannot be recorded: {advice}", verb.name.id)));
        } else if !facts.is_deed(deed) || (0..verb.sockets.len()).any(|at| party(at) == Some(FATE)) {
            let deed = self.state.plain_sentence(deed);
            return Err(Error::Invalid(format!(
                "`{deed}` cannot be recorded: it must be complete, not negated, and have no Fate among its words"
            )));
        }
        let plan = Plan::new(deed.subject, deed.verb, deed.words, facts.now, NONE);
        let stage = stage.unwrap_or_else(|| {
            if plan.subject == FATE { self.stage_for_fate(&plan) } else { facts.cast.location(plan.subject) }
        });
        self.schedule.named_witnesses = witnesses;
        if self.schedule.named_witnesses.is_none() && matches!(verb.audience, Audience::Stage | Audience::Within(_)) {
            // Whoever it was done to knows of it, though the story may have him elsewhere.
            let audience = self.witnesses(&plan, stage);
            let parties = verb.present.iter().filter_map(|&at| party(at as usize));
            let audience = self.state.facts.history.actors_in(audience);
            self.schedule.named_witnesses = Some(audience.chain(parties).collect());
        }
        Ok(self.record(&plan, stage))
    }

    pub(super) fn check_room_for_a_deed(&self) -> Result<(), Error> {
        let why = if self.flow.over || self.flow.closing || self.state.machine.runaway.is_some() {
            "the story is over".to_owned()
        } else if self.flow.recorded.len() + self.flow.chosen.len() >= limits::HOST_DEEDS {
            format!("{} deeds are waiting for their reactions; call `advance` first", limits::HOST_DEEDS)
        } else if self.flow.events_this_minute >= limits::EVENTS / 2 {
            format!("{} events have happened in this minute; advance to the next", self.flow.events_this_minute)
        } else {
            return Ok(());
        };
        Err(Error::Invalid(why))
    }

    pub(super) fn refusal(&self, actor: Raw, why: &str) -> Error {
        Error::Invalid(format!("`{}` {why}", self.state.facts.identifier(&Type::Actor, actor)))
    }
}
