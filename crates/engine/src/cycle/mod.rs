//! The part of a story that all rules share: actions, Reaction Cycles and players' decisions.
//!
//! Nothing here calls itself or waits. Whatever is unfinished is plain data in [`Flow`], so a
//! story can be stopped, cloned or saved between any two pieces of work.

mod action;
mod decision;
pub(crate) mod initiatives;
mod menu;
mod namesakes;
mod narration;
mod observer;
mod options;
mod pace;
mod picking;
mod reaction;
mod repeats;
mod runaway;
mod schedule;
mod storybook;
mod subscriptions;
mod wording;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;

pub(crate) use action::{Action, Progress};
pub(crate) use decision::{Decision, Occasion, Offer, Question};
pub(crate) use menu::{Asking, Browser, Choices, Pick};
pub(crate) use narration::Player;
pub use observer::{Observer, Probe};
pub(crate) use options::{Best, Drafter, Taken};
pub(crate) use pace::Pace;
pub(crate) use runaway::failure;
pub(crate) use schedule::{Beat, Schedule};
pub(crate) use storybook::Shown;
pub(crate) use subscriptions::{Filter, Subscriptions};

use crate::collections::Map;
use crate::collections::{SharedMap, Table};
use crate::data::{Budget, Control, Narration, Step};
use crate::dice::Dice;
use crate::facts::Plan;
use crate::limits::{self, Excess};
use crate::lines::Told;
use crate::program::Program;
use crate::raw::{NONE, Raw};
use crate::script::State;
use crate::watch::Note;

/// What is under way, and who is playing.
#[derive(Clone)]
pub(crate) struct Flow {
    /// An action whose first two notices are not over.
    pub(crate) action: Option<Action>,
    /// The page whose Reaction Cycle is under way, or `none`.
    pub(crate) reacting_to: Raw,
    /// Those who are yet to react to it, the next one last.
    pub(crate) reactors: Vec<Raw>,
    /// The scene or reply that is yet to be answered, or `none`.
    pub(crate) awaiting_reply: Raw,
    pub(crate) decision: Option<Decision>,
    /// Whether the present minute is through, and the clock has only to move on.
    pub(crate) minute_over: bool,
    /// Whether the story's last event has started, after which no plan could be performed.
    pub(crate) closing: bool,
    pub(crate) over: bool,
    pub(crate) events_this_minute: u32,

    /// For each actor, as far as the last player.
    controls: Table<Control>,
    /// Everyone who is or has been a player, by actor.
    pub(crate) players: Map<Raw, Player>,
    /// What random players pick with.
    pub(crate) players_dice: Dice,

    /// What the host has not been given yet.
    pub(crate) outbox: VecDeque<Step>,
    /// Whether a notice was among that when the story was saved, and waits for subscriptions.
    pub(crate) unannounced: bool,
    pub(crate) narration: Narration,
    /// Under [`Narration::Everything`], each page's text as the protagonist would read it.
    pub(crate) transcript: SharedMap<Raw, Option<Arc<Told>>>,
    pub(crate) subscriptions: Subscriptions,
    /// The pages that the host has recorded, whose Reaction Cycles are yet to start.
    pub(crate) recorded: VecDeque<Raw>,
    /// The offers that it has acted on, which are performed as soon as nothing else is under way.
    pub(crate) chosen: VecDeque<Plan>,
    pub(crate) pace: Pace,
    /// Words and their scores, for the `choose`s under way.
    pub(crate) candidates: Vec<(Raw, f64)>,
}

impl Flow {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            action: None,
            reacting_to: NONE,
            reactors: Vec::new(),
            awaiting_reply: NONE,
            decision: None,
            minute_over: false,
            closing: false,
            over: false,
            events_this_minute: 0,
            controls: Table::default(),
            players: Map::default(),
            players_dice: Dice::new(!seed),
            outbox: VecDeque::new(),
            unannounced: false,
            narration: Narration::Players,
            transcript: SharedMap::default(),
            subscriptions: Subscriptions::default(),
            recorded: VecDeque::new(),
            chosen: VecDeque::new(),
            pace: Pace::default(),
            candidates: Vec::new(),
        }
    }

    /// Starts over, with the same players, narration and subscriptions.
    pub(crate) fn restart(&mut self, state: &mut State, seed: u64) {
        (self.action, self.decision, self.reacting_to, self.awaiting_reply) = (None, None, NONE, NONE);
        (self.minute_over, self.closing, self.over, self.events_this_minute) = (false, false, false, 0);
        if self.controls.len() > state.facts.cast.actors.len() {
            self.unseat_newcomers(state.facts.cast.actors.len());
        }
        self.reactors.clear();
        self.recorded.clear();
        self.chosen.clear();
        self.pace.ticks = 0;
        for at in 0..self.players.len() {
            self.players[at].restart();
            let actor = self.players.keys()[at];
            self.seat(state, actor, self.control(actor));
        }
        self.players_dice = Dice::new(!seed);
        self.outbox.clear();
        self.unannounced = false;
        if self.transcript.len() > 0 {
            self.transcript = SharedMap::default();
        }
    }

    #[cold]
    fn unseat_newcomers(&mut self, cast: usize) {
        self.players.retain(|&actor, _| (actor as usize) < cast);
        self.controls = self.controls.iter().take(cast).copied().collect();
    }

    /// Whether an action or a decision has been started, which must be seen through first.
    #[inline]
    pub(crate) fn is_busy(&self) -> bool {
        self.action.is_some() || self.reacting_to != NONE || self.decision.is_some()
    }

    #[inline(always)]
    pub(crate) fn control(&self, actor: Raw) -> Control {
        self.controls.get(actor as usize).copied().unwrap_or(Control::Engine)
    }

    /// Says who decides for an actor.
    pub(crate) fn seat(&mut self, state: &mut State, actor: Raw, control: Control) {
        self.controls.grow(actor as usize + 1, Control::Engine);
        if std::mem::replace(&mut self.controls[actor as usize], control) == Control::Host && control != Control::Host {
            self.players.entry(actor).or_default().replies.clear();
        }
        state.facts.cast.actor_mut(actor).by_hand = matches!(control, Control::Human | Control::Random | Control::Host);
        if control != Control::Engine {
            self.players.entry(actor).or_default();
        }
    }

    #[inline(always)]
    pub(crate) fn is_player(&self, actor: Raw) -> bool {
        self.control(actor) != Control::Engine
    }
}

/// A story being played, under one schedule and before one observer.
pub(crate) struct Run<'a, S, O> {
    pub(crate) program: &'a Program,
    pub(crate) state: &'a mut State,
    pub(crate) flow: &'a mut Flow,
    pub(crate) schedule: &'a mut S,
    pub(crate) observer: &'a mut O,
}

impl<S: Schedule, O: Observer> Run<'_, S, O> {
    /// Plays until there is something to tell the host, or the budget is spent.
    pub(crate) fn advance(&mut self, budget: Budget) -> Step {
        let (mut minutes, first_page) = (0, self.state.facts.history.pages.len());
        if std::mem::replace(&mut self.state.machine.gathers_nones, O::WATCHES) != O::WATCHES {
            self.state.machine.nones.clear();
        }
        let budget = if S::SERVES_GAMES { budget } else { budget.with_steps_as_events() };
        if S::SERVES_GAMES {
            self.flow.pace.allow(budget.steps(), self.state.steps_left());
        }
        loop {
            self.report_nones();
            if let Some(step) = self.flow.outbox.pop_front() {
                return step;
            } else if let Some(runaway) = failure(self.state) {
                return Step::Failed(runaway);
            } else if self.must_pause() || !S::resume(self) {
                return Step::Paused;
            } else if self.flow.decision.is_some() {
                if let Some(menu) = self.decide() {
                    return Step::Decision(menu);
                }
            } else if self.flow.action.is_some() {
                self.continue_action();
            } else if self.flow.reacting_to != NONE {
                if !self.continue_reactions() {
                    continue;
                }
            } else if self.flow.over {
                return Step::Ended(self.state.ending());
            } else if S::SERVES_GAMES
                && let Some(page) = self.flow.recorded.pop_front()
            {
                self.react_to_record(page);
            } else if let Some(telling) = self.state.facts.knowledge.tellings.pop_front() {
                self.react_to_telling(telling);
            } else if self.flow.awaiting_reply != NONE {
                self.ask_for_reply();
            } else if S::SERVES_GAMES
                && let Some(plan) = self.flow.chosen.pop_front()
            {
                S::perform_chosen(self, plan);
            } else if self.follow_schedule(budget, &mut minutes, first_page).is_break() {
                return Step::Paused;
            } else {
                continue;
            }
            self.tick();
        }
    }

    /// Sees an action through, with all reactions to it, in a story that has no players. `after` follows each part.
    pub(crate) fn see_through(&mut self, mut after: impl FnMut(&mut Self)) {
        while self.state.machine.runaway.is_none() {
            after(self);
            if self.flow.action.is_some() {
                self.continue_action();
            } else if self.flow.reacting_to != NONE {
                self.continue_reactions();
            } else if let Some(telling) = self.state.facts.knowledge.tellings.pop_front() {
                self.react_to_telling(telling);
            } else {
                break;
            }
        }
    }

    /// Goes on until there may be something else to see to, or breaks when the budget is spent.
    #[inline(always)]
    fn follow_schedule(&mut self, budget: Budget, minutes: &mut u32, first_page: usize) -> ControlFlow<()> {
        self.note(Note::Settled);
        let events = self.state.facts.history.pages.len() - first_page;
        loop {
            if self.flow.minute_over {
                let is_awaited = S::SERVES_GAMES && self.state.facts.now >= self.flow.pace.stop.0;
                if budget.ends_at(*minutes, self.state.facts.now) || is_awaited {
                    return ControlFlow::Break(());
                } else if !self.start_next_minute() {
                    return ControlFlow::Continue(());
                }
            }
            if budget.ends_after(events) || self.must_pause() {
                return ControlFlow::Break(());
            }
            let beat = S::step(self);
            match beat {
                Beat::Going => {}
                Beat::Interrupted => return ControlFlow::Continue(()),
                Beat::MinuteOver => (self.flow.minute_over, *minutes) = (true, *minutes + 1),
                Beat::StoryOver => self.flow.over = true,
            }
            self.tick();
            if !(S::POLICY.minutes_end_quietly && beat == Beat::MinuteOver && self.state.machine.steps >= 0) {
                return ControlFlow::Continue(());
            }
            self.report_nones();
        }
    }

    /// False if the story has gone on too long for that.
    fn start_next_minute(&mut self) -> bool {
        self.state.facts.now += 1;
        let steps_left = self.state.steps_left();
        self.state.renew_steps();
        if S::SERVES_GAMES {
            self.flow.pace.ticks = 0;
            self.flow.pace.charge(self.state.steps_left() - steps_left);
        }
        (self.flow.minute_over, self.flow.events_this_minute) = (false, 0);
        self.state.facts.now < limits::LAST_MINUTE || self.state.exceed(Excess::Minutes)
    }

    #[inline(always)]
    pub(crate) fn note(&mut self, note: Note) {
        self.observer.note(note, &mut Probe::new(self.program, self.state));
    }

    #[inline(always)]
    pub(crate) fn report_nones(&mut self) {
        if O::WATCHES && !self.state.machine.nones.is_empty() {
            self.drain_nones();
        }
    }

    #[cold]
    fn drain_nones(&mut self) {
        let mut nones = std::mem::take(&mut self.state.machine.nones);
        nones.drain(..).for_each(|spot| self.note(Note::MetNone { spot }));
        self.state.machine.nones = nones;
    }
}
