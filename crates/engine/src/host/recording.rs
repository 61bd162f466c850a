//! Recording a host's calls, and making them again.

use std::sync::Arc;

use crate::collections::Table;
use crate::cycle::{Filter, Observer, Pace, Probe};
use crate::data::{Budget, Call, Error, Loss, Moment, Step, SubscriptionId};
use crate::raw::NONE;
use crate::save;
use crate::story::{Playback, Story, Tape, World};
use crate::watch::{HostCall, Note};

/// Failed calls that a replay keeps the reasons for.
const FAULTS: usize = 100;

impl Story {
    /// Keeps a save of the story as it stands, and from now on every call that can change what happens.
    /// It replaces any earlier recording.
    pub fn start_recording(&mut self) -> Result<(), Error> {
        self.require_standard_rules()?;
        // It goes on from its own save, as a replay will. Who is awake, and so the ticks, depend on that.
        let start = self.save();
        self.go_on_from(Self::load(&self.world, &start)?.0);
        self.flow.pace.ticks = 0;
        self.tape = Some(Box::new(Tape::Recording { start: start.into(), calls: Table::default() }));
        if !self.flow.subscriptions.is_empty() {
            self.log(|| Call::Listen(true));
        }
        Ok(())
    }

    /// All that has been recorded so far, as ASCII text, or `None` if nothing is being recorded.
    /// `dramaturg why --recording` and [`replay`](Self::replay) open it.
    pub fn recording(&self) -> Option<Vec<u8>> {
        let Tape::Recording { start, calls } = self.tape.as_deref()? else { return None };
        Some(save::write_recording(start, calls.iter().map(|call| &**call), self.moment()))
    }

    /// Ends the recording, and gives it.
    pub fn stop_recording(&mut self) -> Option<Vec<u8>> {
        self.recording().inspect(|_| self.tape = None)
    }

    /// The story at the start of a recording. As it advances it makes the recorded calls by itself, each at its
    /// moment, and pauses once where the recording ends. Any call of yours that changes it ends the replay.
    pub fn replay(world: &World, recording: &[u8]) -> Result<(Self, Vec<Loss>), Error> {
        let (start, calls, end) = save::read_recording(recording)?;
        let (mut story, losses) = Self::load(world, start.as_bytes())?;
        story.require_standard_rules()?;
        story.tape = Some(Box::new(Tape::Playing(Playback { calls: calls.into(), next: 0, end, faults: Vec::new() })));
        Ok((story, losses))
    }

    /// The minute in which the recording ends, if it is being replayed and has not ended.
    pub fn replays_until(&self) -> Option<u32> {
        self.playback().filter(|playback| playback.next_stop().is_some()).map(|playback| playback.end.0)
    }

    /// Why recorded calls have failed in this replay, as they can in an edited world. It keeps the first hundred.
    pub fn replay_faults(&self) -> &[String] {
        self.playback().map_or(&[], |playback| &playback.faults)
    }

    fn playback(&self) -> Option<&Playback> {
        if let Tape::Playing(playback) = self.tape.as_deref()? { Some(playback) } else { None }
    }

    /// Comes after a call has succeeded.
    pub(super) fn log(&mut self, call: impl FnOnce() -> Call) {
        let moment = self.moment();
        match self.tape.as_deref_mut() {
            Some(Tape::Recording { calls, .. }) => {
                let entry = (moment, call());
                // A game may ask for the same menu in every frame.
                if entry.1 != Call::Ask || calls.iter().next_back().is_none_or(|last| **last != entry) {
                    calls.push(Arc::new(entry));
                }
            }
            Some(Tape::Playing(_)) => self.tape = None,
            None => {}
        }
    }

    #[inline(never)]
    pub(super) fn advance_on_tape(&mut self, budget: Budget, observer: &mut impl Observer) -> Step {
        match self.tape.take().map(|tape| *tape) {
            Some(Tape::Playing(mut playback)) => {
                let step = self.play_back(&mut playback, budget, observer);
                self.tape = Some(Box::new(Tape::Playing(playback)));
                step
            }
            tape => {
                self.tape = tape.map(Box::new);
                let step = self.play_on(budget, observer);
                if let Step::Decision(_) = step {
                    self.log(|| Call::Ask);
                }
                step
            }
        }
    }

    fn play_back(&mut self, playback: &mut Playback, budget: Budget, observer: &mut impl Observer) -> Step {
        let (from, was_over, first_page) = (self.minute(), self.flow.minute_over, self.page_count());
        loop {
            let stop = playback.next_stop();
            self.flow.pace.stop = stop.unwrap_or(Pace::NEVER);
            let step = self.play_on(budget.rest(from, was_over, (self.page_count() - first_page) as usize), observer);
            self.flow.pace.stop = Pace::NEVER;
            // In an edited world a minute may have fewer ticks, and a human may be asked sooner.
            let is_due = stop.is_some_and(|stop| match step {
                Step::Paused => {
                    self.moment() >= stop || (self.flow.minute_over && self.minute() >= stop.0 && self.is_idle())
                }
                Step::Decision(_) => true,
                _ => false,
            });
            if !is_due {
                return step;
            }
            playback.next += 1;
            let Some((_, call)) = playback.calls.get(playback.next - 1) else { return Step::Paused };
            if let Err(error) = self.make_observed(call, observer)
                && playback.faults.len() < FAULTS
            {
                playback.faults.push(format!("minute {}: {error}", self.minute()));
            }
        }
    }

    /// Whether nothing is under way or waiting to be.
    fn is_idle(&self) -> bool {
        let (flow, tellings) = (&self.flow, &self.state.facts.knowledge.tellings);
        !flow.is_busy()
            && flow.recorded.is_empty()
            && flow.chosen.is_empty()
            && tellings.is_empty()
            && flow.awaiting_reply == NONE
    }

    fn make_observed(&mut self, call: &Call, observer: &mut impl Observer) -> Result<(), Error> {
        let sort = match call {
            Call::Set { .. } => HostCall::Set,
            Call::GivePlan(_) => HostCall::GivePlan,
            Call::Record(_) | Call::Depart { .. } | Call::Arrive { .. } => HostCall::Record,
            Call::Act(_) => HostCall::Act,
            Call::Spawn(_) => HostCall::Spawn,
            Call::Forget { .. } => HostCall::Forget,
            _ => HostCall::Other,
        };
        observer.note(Note::Calls(sort), &mut Probe::new(&self.world.program, &mut self.state));
        let outcome = self.make(call, observer);
        observer.note(Note::Called(sort), &mut Probe::new(&self.world.program, &mut self.state));
        outcome
    }

    fn make(&mut self, call: &Call, observer: &mut impl Observer) -> Result<(), Error> {
        match call {
            Call::Set { path, value } => self.set(path, value.clone()),
            Call::GivePlan(deed) => self.give_plan(deed),
            Call::Record(happening) => self.record_observed(happening, observer).map(drop),
            Call::Act(offer) => self.act(offer),
            Call::Spawn(spawn) => self.spawn(spawn).map(drop),
            Call::Depart { actor, to } => self.travel_observed(actor, to, false, observer).map(drop),
            Call::Arrive { actor, at } => self.travel_observed(actor, at, true, observer).map(drop),
            Call::Control { actor, control } => self.set_control(actor, *control),
            Call::Protagonist(actor) => self.set_protagonist(actor),
            Call::Travel(travel) => self.set_travel(*travel),
            Call::Forget { before } => self.forget_before(*before).map(drop),
            Call::Listen(listens) => {
                let deaf =
                    Filter { id: SubscriptionId(u32::MAX), verb: Some(NONE), tag: None, stage: None, phase: None };
                self.flow.subscriptions.filters = Vec::from_iter(listens.then_some(deaf));
                Ok(())
            }
            Call::Veto { blocker, reason: Some(reason) } => self.veto(blocker.as_deref(), reason),
            Call::Veto { reason: None, .. } => self.veto_silently(),
            Call::Ask => self.under_standard_rules(observer, |run| run.decide().map(drop).ok_or(Error::NoDecision)),
            Call::Choose(index) => self.choose(*index),
            Call::Answer(words) => self.answer(words),
            Call::Back => self.back().then_some(()).ok_or(Error::NoDecision),
        }
    }
}

impl Playback {
    /// `None` once the recording has ended.
    fn next_stop(&self) -> Option<Moment> {
        self.calls.get(self.next).map(|&(moment, _)| moment).or((self.next == self.calls.len()).then_some(self.end))
    }
}
