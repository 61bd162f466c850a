//! Tales and promises, as a probe sees them.

use super::Probe;
use crate::raw::{INVENTED, NONE, Raw, some};
use crate::script::register;

/// What a story has had so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct SocietyTotals {
    /// Invented events that have been told.
    pub lies: u64,
    /// Times that someone learned of an event from a teller.
    pub hearsay: u64,
    /// Those in which the hearer now believes a lie.
    pub lies_believed: u64,
    /// Those in which he now doubts what happened.
    pub truths_doubted: u64,
    pub promises_made: u64,
    pub promises_open: u64,
    /// Broken promises that the other party has not learned of.
    pub breaches_untold: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct PromiseFacts {
    pub who: Raw,
    pub to: Raw,
    /// A sentence.
    pub terms: Raw,
    pub deadline: Option<u32>,
    /// How many were made before it.
    pub order: u64,
}

impl Probe<'_> {
    /// `None` if nothing has been told, made up or promised.
    #[inline]
    pub fn society(&self) -> Option<SocietyTotals> {
        let facts = &self.state.facts;
        let is_quiet = facts.promises.made == 0 && facts.history.inventions.len() + facts.knowledge.hearings.len() == 0;
        (!is_quiet).then(|| self.society_totals())
    }

    fn society_totals(&self) -> SocietyTotals {
        let (promises, inventions) = (&self.state.facts.promises, &self.state.facts.history.inventions);
        let mut totals = SocietyTotals {
            lies: inventions.iter().filter(|(_, lie)| lie.minute != crate::facts::UNTOLD).count() as u64,
            promises_made: promises.made,
            promises_open: promises.binding.values().map(|each| each.len() as u64).sum(),
            breaches_untold: promises.all_untold().filter(|each| !each.kept).count() as u64,
            ..SocietyTotals::default()
        };
        for (&(_, event), hearing) in self.state.facts.knowledge.hearings.iter().filter(|(_, each)| each.source != NONE)
        {
            let (is_lie, believes) = (event & INVENTED != 0, hearing.belief >= 0.0);
            totals.hearsay += 1;
            totals.lies_believed += u64::from(is_lie && believes);
            totals.truths_doubted += u64::from(!is_lie && !believes);
        }
        totals
    }

    /// Who has told the reactor of the event that he is reacting to.
    pub fn teller(&self) -> Option<Raw> {
        some(self.state.machine.registers[register::TELLER])
    }

    /// From whom an actor has an event.
    pub fn source(&self, actor: Raw, event: Raw) -> Option<Raw> {
        some(self.state.facts.source(actor, event))
    }

    /// Who made up an event, unless it is real.
    pub fn inventor(&self, event: Raw) -> Option<Raw> {
        self.state.facts.history.invention(event).map(|(inventor, _)| inventor)
    }

    #[inline]
    pub fn promises_made(&self) -> u64 {
        self.state.facts.promises.made
    }

    /// The promises that still bind.
    pub fn promises(&self) -> impl Iterator<Item = PromiseFacts> {
        self.state.facts.promises.binding.iter().flat_map(|(&who, promises)| {
            promises.iter().map(move |each| PromiseFacts {
                who,
                to: each.to,
                terms: each.terms,
                deadline: each.deadline,
                order: each.order,
            })
        })
    }
}
