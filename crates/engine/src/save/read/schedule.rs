//! Reads the rules' place in the minute.

use super::Reader;
use super::plans::Queue;
use crate::classic::{self, Classic, Pass};
use crate::data::Travel;
use crate::raw::{FATE, Raw};
use crate::save::stored::{self, Step};
use crate::standard::{Cue, MENUS, Standard, Turn, TurnStage, Wish};
use crate::story::Position;

impl Reader<'_> {
    pub(super) fn schedule(&mut self, position: &mut Position) -> Option<()> {
        match (&self.saved.schedule, position) {
            (stored::Schedule::Standard(saved), Position::Standard(standard)) => self.standard(saved, standard),
            (stored::Schedule::Classic(saved), Position::Classic(classic)) => self.classic(saved, classic),
            _ => None,
        }
    }

    fn standard(&mut self, saved: &stored::Standard, standard: &mut Standard) -> Option<()> {
        standard.last_activity = self.past(saved.last_activity)?;
        standard.quiet_plotpoints =
            saved.quiet_plotpoints.iter().filter_map(|verb| self.names.verbs.find_quietly(verb)).collect();
        standard.agenda = saved.agenda.iter().filter_map(|plan| self.plan(plan, Queue::Agenda)).collect();
        for (actor, stage, until) in &saved.shunned {
            let place = self.names.actors.find(actor).zip(self.names.stages.find(stage));
            standard.shunned.extend(place.zip(self.in_reach(*until)));
        }
        standard.plotpoint = saved.plotpoint.as_ref().and_then(|(verb, has_changed)| {
            Some((self.names.verbs.find_quietly(verb)?, (!has_changed).then(|| self.state.facts.revision())))
        });
        if let (Some(name), Step::Wants | Step::Appointments | Step::Travel | Step::Fulfilment) =
            (&saved.last_actor, &saved.next)
        {
            standard.next_actor = self.names.actors.find(name).map_or_else(|| self.next_after(name), |actor| actor + 1);
        }
        let considered = saved.considered.iter();
        standard.considered =
            considered.filter_map(|(actor, want)| self.names.actors.find(actor).zip(self.want(want))).collect();
        standard.travel = if saved.travel_by_host { Travel::Host } else { Travel::Story };
        *standard.wishes = saved.wishes.iter().filter_map(|wish| self.wish(wish)).collect();
        standard.cue = match &saved.next {
            Step::Plotpoints => Cue::Plotpoints,
            Step::TimeAlarms => Cue::TimeAlarms,
            Step::OpeningScene => Cue::OpeningScene,
            Step::FatesTurn => Cue::FatesTurn,
            Step::FatesPlans => Cue::FatesPlans,
            Step::Turn(None) => Cue::Turn(Turn::of(self.state.facts.cast.actors.len() as Raw)),
            Step::Turn(Some(actor)) => self.turn(actor, Some(TurnStage::Start), 0)?,
            Step::Picked { actor, menus } => self.turn(actor, Some(TurnStage::Picked), *menus)?,
            Step::Acted { actor, menus, verb, pages } => {
                let acted = self.names.verbs.find(verb).zip(self.pages_kept(*pages));
                self.turn(actor, acted.map(|(verb, pages_before)| TurnStage::Acted { verb, pages_before }), *menus)?
            }
            Step::Wants => Cue::Wants,
            Step::Appointments => Cue::Appointments,
            Step::Fulfilment => Cue::Fulfilment,
            Step::Travel => Cue::Travel,
            Step::Meetings => Cue::Meetings,
            Step::Promises => Cue::Promises,
            Step::PromiseNews => Cue::PromiseNews,
            Step::Scene => Cue::Scene,
            Step::TheEnd => Cue::TheEnd,
            Step::Curtain => Cue::Curtain,
        };
        Some(())
    }

    fn wish(&self, saved: &stored::Wish) -> Option<(Raw, Wish)> {
        let [from, to, goal] = [&saved.from, &saved.to, &saved.goal].map(|stage| self.names.stages.find(stage));
        let (cause, minute) = (self.page_if_any(saved.cause), self.past(saved.minute)?);
        Some((self.names.actors.find(&saved.actor)?, Wish { from: from?, to: to?, goal: goal?, cause, minute }))
    }

    /// `stage` is `None` if the turn cannot go on.
    fn turn(&self, name: &str, stage: Option<TurnStage>, menus: u8) -> Option<Cue> {
        let actor = self.names.actors.find(name);
        self.report.require(menus <= MENUS && actor != Some(FATE), "it is in a turn that cannot be")?;
        Some(Cue::Turn(match actor.zip(stage) {
            Some((actor, stage)) => Turn { actor, stage, menus },
            None => Turn::of(self.next_after(name)),
        }))
    }

    /// The first actor who came after this one and still exists, or else the end of the cast.
    fn next_after(&self, name: &str) -> Raw {
        let mut later = self.names.actors.roll.names.iter().skip_while(|(each, _)| **each != name).skip(1);
        later.find_map(|(_, actor)| *actor).unwrap_or(self.state.facts.cast.actors.len() as Raw)
    }

    fn classic(&mut self, saved: &stored::Classic, classic: &mut Classic) -> Option<()> {
        // Far fewer idle turns than this end any story, and it leaves room to go on counting.
        (classic.idle, classic.player_idle) = (saved.idle.min(u64::MAX / 2), saved.player_idle);
        classic.subject_perceives = saved.subject_perceives;
        classic.cue = match saved.pass {
            _ if !saved.started => classic::Cue::Opening,
            None => classic::Cue::Start,
            Some((ref name, next, did_physical, last_was_physical)) => {
                classic::Cue::Plans(match self.names.actors.find(name) {
                    Some(actor) => Pass { actor, next: next as usize, did_physical, last_was_physical },
                    // The end of the turn before the next actor's.
                    None => Pass {
                        actor: self.next_after(name) - 1,
                        next: usize::MAX,
                        did_physical: true,
                        last_was_physical: true,
                    },
                })
            }
        };
        Some(())
    }
}
