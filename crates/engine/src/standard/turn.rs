//! An actor's turn in the Action Cycle.

use super::readiness::Among;
use super::{Cue, Standard};
use crate::cycle::Observer;
use crate::cycle::initiatives::{self, Initiatives};
use crate::cycle::{Beat, Best, Choices, Decision, Occasion, Offer, Question, Run};
use crate::data::Control;
use crate::raw::{NOWHERE, Raw};
use crate::watch::Note;

/// Menus in one open turn of a stand-in's, who might never tire of what takes no time.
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
    /// Plays turns until one starts an action or a decision, or everyone has had one.
    pub(super) fn take_turns(&mut self, mut turn: Turn) -> Beat {
        let now = self.state.facts.now;
        let anyone_may_act =
            self.program.world().initiatives.iter().any(|initiative| now.is_multiple_of(initiative.every));
        let beat = loop {
            if turn.stage == TurnStage::Start {
                let next = match anyone_may_act {
                    true => self.state.next_active(turn.actor),
                    false => self.state.indexes.awake.next(turn.actor),
                };
                let Some(next) = next else {
                    self.schedule.considered.clear();
                    self.schedule.cue = Cue::Travel;
                    return Beat::Going;
                };
                turn.actor = next;
            }
            let cue = if self.program.world().attention { self.cue_for(turn.actor) } else { None };
            if self.program.layout.has_wants && turn.stage == TurnStage::Start {
                if cue.is_none() && !self.think(turn.actor) {
                    break Beat::Interrupted;
                }
                self.schedule.considered.clear();
            }
            let actor = self.state.facts.cast.actor(turn.actor);
            let has_open_turns = self.program.world().open_turns
                && !matches!(self.flow.control(turn.actor), Control::Engine | Control::Host);
            let resume = match (actor.is_able(), actor.occupied_until <= now, turn.stage) {
                (true, true, _) if has_open_turns => self.open_turn(turn),
                (true, true, TurnStage::Start) => match cue {
                    Some(page) => {
                        self.note(Note::Attends { actor: turn.actor, page });
                        self.perform_next_plan(turn.actor, Among::Answering(page)).and(None)
                    }
                    None => self.plain_turn(turn.actor, anyone_may_act),
                },
                (true, false, TurnStage::Start) => self.perform_next_plan(turn.actor, Among::Urgent).and(None),
                _ => None,
            };
            if resume.is_none() && turn.stage != TurnStage::Start {
                self.drop_passed_replies(turn);
            }
            turn = resume.unwrap_or(Turn::of(turn.actor + 1));
            if self.flow.is_busy() || self.state.machine.runaway.is_some() {
                break Beat::Going;
            } else if self.must_give_way() {
                break Beat::Interrupted;
            }
        };
        self.schedule.cue = Cue::Turn(turn);
        beat
    }

    fn plain_turn(&mut self, actor: Raw, any_initiative: bool) -> Option<Turn> {
        if !self.state.facts.plans.of(actor).is_empty() {
            self.perform_next_plan(actor, Among::All);
        } else if any_initiative && self.state.facts.cast.location(actor) != NOWHERE {
            self.take_initiative(actor);
        }
        None
    }

    fn open_turn(&mut self, turn: Turn) -> Option<Turn> {
        let actor = turn.actor;
        let is_on_stage = self.state.facts.cast.location(actor) != NOWHERE;
        match turn.stage {
            TurnStage::Start if is_on_stage && self.perform_next_plan(actor, Among::Pressing).is_some() => return None,
            TurnStage::Start
                if is_on_stage && self.is_free_to_scheme(actor) && self.pursue(actor, &mut Best::default()) =>
            {
                return None;
            }
            TurnStage::Start if is_on_stage => {}
            TurnStage::Start | TurnStage::Picked => {
                let pages_before = self.state.facts.history.pages.len() as u32;
                let verb = self
                    .perform_next_plan(actor, Among::All)
                    .filter(|&verb| self.program.takes(&self.state.facts, actor, verb) == 0)?;
                return Some(Turn { stage: TurnStage::Acted { verb, pages_before }, ..turn });
            }
            TurnStage::Acted { verb, pages_before } => {
                let deed = self.state.facts.history.pages.get(pages_before as usize);
                let may_go_on = turn.menus < MENUS || self.flow.control(actor) == Control::Human;
                deed.filter(|deed| (deed.subject, deed.verb) == (actor, verb) && is_on_stage && may_go_on)?;
                // What the deed has made pressing comes before another menu, as at the start of a turn.
                if self.perform_next_plan(actor, Among::Pressing).is_some() {
                    return None;
                }
            }
        }
        let replies = self.flow.players.entry(actor).or_default().replies.drain(..).collect();
        self.offer_initiatives(actor, replies, Occasion::OpenTurn);
        Some(Turn { actor, stage: TurnStage::Picked, menus: MENUS.min(turn.menus + 1) })
    }

    /// Ends an open turn: the replies that were kept for another menu of it are gone.
    fn drop_passed_replies(&mut self, turn: Turn) {
        let is_new = |offer: &Offer| matches!(turn.stage, TurnStage::Acted { pages_before, .. } if offer.cause >= pages_before.into());
        self.flow.players.entry(turn.actor).or_default().replies.retain(is_new);
    }

    fn take_initiative(&mut self, actor: Raw) {
        match self.flow.control(actor) {
            Control::Human | Control::Random => return self.offer_initiatives(actor, Vec::new(), Occasion::Initiative),
            Control::Host => return,
            Control::Engine | Control::Auto => {}
        }
        self.report_nones();
        let (mut best, mut open) = (Best::default(), Initiatives::of(self.program, self.state, actor, self.observer));
        while let Some(body) = open.next(self.state, self.observer) {
            let cause = initiatives::cause_of(self.state, body, actor);
            self.weigh(body, cause, &mut best);
        }
        if self.program.layout.has_wants && self.pursue(actor, &mut best) {
            return;
        }
        self.conclude(actor, Occasion::Initiative, best.pick.as_ref().filter(|_| best.inclination > 0.0));
    }

    /// Has a player decide among these offers and her initiatives.
    fn offer_initiatives(&mut self, actor: Raw, mut offers: Vec<Offer>, occasion: Occasion) {
        self.report_nones();
        let dice_before = Some(self.state.facts.dice.clone());
        offers.extend(initiatives::offers(self.program, self.state, actor, self.observer));
        let question = Question::Options(Choices { dice_before, ..Choices::new(offers, occasion) });
        self.flow.decision = Some(Decision { actor, question });
    }
}
