//! An actor's turn in the Action Cycle.

use super::Standard;
use crate::cycle::{Best, Decision, Occasion, Offer, Run};
use crate::host::Control;
use crate::program::OptionsCode;
use crate::raw::{NONE, NOWHERE, Raw, TRUE};
use crate::state::register;
use crate::tooling::{Note, Observer};

/// Menus in one open turn.
pub(crate) const MENUS: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turn {
    /// At the start of a turn, the first actor who has not had one.
    pub(crate) actor: Raw,
    pub(crate) stage: TurnStage,
    /// How many menus this turn has had.
    pub(crate) menus: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TurnStage {
    Start,
    /// A player has answered her open turn's menu.
    Picked,
    /// A player has performed a verb that takes no time, unless it was prevented.
    Acted {
        verb: Raw,
        pages_before: u32,
    },
}

impl Turn {
    pub(crate) fn of(actor: Raw) -> Self {
        Self { actor, stage: TurnStage::Start, menus: 0 }
    }
}

impl<O: Observer> Run<'_, Standard, O> {
    /// Plays turns until one starts an action or a decision. Gives where to go on from,
    /// or `None` once everyone has had a turn.
    pub(super) fn take_turns(&mut self, mut turn: Turn) -> Option<Turn> {
        let now = self.state.now;
        let anyone_may_act =
            self.program.world().initiatives.iter().any(|initiative| now.is_multiple_of(initiative.every));
        loop {
            if turn.stage == TurnStage::Start {
                let active = &self.state.cast.active;
                turn.actor = *match anyone_may_act {
                    true => active.get(active.partition_point(|&actor| actor < turn.actor))?,
                    false => self.state.awake.range(turn.actor..).next()?,
                };
            }
            let actor = self.state.cast.actor(turn.actor);
            let may_act = actor.is_able() && actor.occupied_until <= now;
            let has_open_turns = self.program.world().open_turns && self.flow.is_player(turn.actor);
            let resume = match may_act {
                true if has_open_turns => self.open_turn(turn),
                true if turn.stage == TurnStage::Start => self.plain_turn(turn.actor, anyone_may_act),
                _ => None,
            };
            turn = resume.unwrap_or(Turn::of(turn.actor + 1));
            if self.flow.is_busy() || self.state.runaway.is_some() {
                return Some(turn);
            }
        }
    }

    fn plain_turn(&mut self, actor: Raw, any_initiative: bool) -> Option<Turn> {
        if !self.state.plans.of(actor).is_empty() {
            self.perform_next_plan(actor, false);
        } else if any_initiative && self.state.cast.location(actor) != NOWHERE {
            self.take_initiative(actor);
        }
        None
    }

    fn open_turn(&mut self, turn: Turn) -> Option<Turn> {
        let actor = turn.actor;
        let is_on_stage = self.state.cast.location(actor) != NOWHERE;
        match turn.stage {
            TurnStage::Start if is_on_stage && self.perform_next_plan(actor, true).is_some() => return None,
            TurnStage::Start if is_on_stage => {}
            TurnStage::Start | TurnStage::Picked => {
                let pages_before = self.state.history.pages.len() as u32;
                let verb = self.perform_next_plan(actor, false).filter(|&verb| self.program.takes(actor, verb) == 0)?;
                return Some(Turn { stage: TurnStage::Acted { verb, pages_before }, ..turn });
            }
            TurnStage::Acted { verb, pages_before } => {
                let deed = self.state.history.pages.get(pages_before as usize);
                deed.filter(|deed| (deed.subject, deed.verb) == (actor, verb) && is_on_stage && turn.menus < MENUS)?;
                // What the deed has made pressing comes before another menu, as at the start of a turn.
                if self.perform_next_plan(actor, true).is_some() {
                    return None;
                }
            }
        }
        let mut offers: Vec<Offer> = self.flow.players.entry(actor).or_default().replies.drain(..).collect();
        self.for_each_initiative(actor, |run, body| offers.push(Offer::of(run.state, body, NONE)));
        self.flow.decision = Some(Decision::among(actor, offers, Occasion::OpenTurn));
        Some(Turn { actor, stage: TurnStage::Picked, menus: turn.menus + 1 })
    }

    fn take_initiative(&mut self, actor: Raw) {
        if matches!(self.flow.control(actor), Control::Human | Control::Random) {
            let mut offers = Vec::new();
            self.for_each_initiative(actor, |run, body| offers.push(Offer::of(run.state, body, NONE)));
            self.flow.decision = Some(Decision::among(actor, offers, Occasion::Initiative));
        } else {
            let mut best = Best::default();
            self.for_each_initiative(actor, |run, body| run.weigh(body, NONE, &mut best));
            self.conclude(actor, Occasion::Initiative, best.pick.as_ref().filter(|_| best.inclination > 0.0));
        }
    }

    /// Visits the initiatives whose conditions hold, each with its `let`s done.
    fn for_each_initiative(&mut self, actor: Raw, mut visit: impl FnMut(&mut Self, &OptionsCode)) {
        let program = self.program;
        self.state.heap.sweep();
        self.state.leave_event(self.state.cast.location(actor));
        (self.state.registers[register::ME], self.state.registers[register::TELLER]) = (actor, NONE);
        self.report_nones();
        self.note(Note::Idles { actor });
        for (body, initiative) in program.initiatives.iter().zip(&program.world().initiatives) {
            if self.state.spend(1) && self.state.now.is_multiple_of(initiative.every) {
                let verdict = body.when.get(self.state);
                self.note(Note::Tested { site: body.number, actor, verdict });
                if verdict == TRUE && self.state.spend(body.steps) {
                    body.statements.run(self.state);
                    visit(self, body);
                }
            }
        }
    }
}
