//! Playing the story by the game's clock, and turning its steps into messages.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_time::{Time, Virtual};

use crate::engine::{Budget, Journey, Notice, Phase, Step};
use crate::error::{Request, report};
use crate::{Actor, Cause, LiveStory, StoryDecision, StoryEnded, StoryJourney, StoryLine, StoryNotice, cast};

/// The engine counts steps afresh in each call, and a call returns at each message. So a frame's steps are
/// handed out in slices of this many, one to a call.
const SLICE: u32 = 1000;

/// How fast the story goes, and how much of a frame it may take. It can be changed at any time.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Resource)]
pub struct StoryPace {
    /// The virtual time that a storyminute takes: a second by default, and at least a millisecond.
    pub minute: Duration,
    /// About how many script steps a frame may take: 48,000 by default. Each message counts as 1,000.
    pub steps_per_frame: u32,
}

impl Default for StoryPace {
    fn default() -> Self {
        Self { minute: Duration::from_secs(1), steps_per_frame: 48 * SLICE }
    }
}

/// An action that is about to happen, for a subscription that takes in [`Phase::Pending`].
/// Its observers run before the story goes on, and can stop it.
#[derive(Event, Debug)]
pub struct PendingAction {
    /// The action.
    pub notice: Notice,
    /// Who is about to do it.
    pub subject: Option<Entity>,
    veto: Option<Veto>,
}

#[derive(Debug)]
enum Veto {
    Silent,
    Narrated { blocker: Option<Entity>, reason: String },
}

impl PendingAction {
    /// Prevents it by a `prevent` event of the blocker's, or of Fate's. If the blocker cannot act, that is a
    /// [`StoryError`](crate::StoryError), and the action is stopped silently.
    pub fn veto(&mut self, blocker: Option<Entity>, reason: impl Into<String>) {
        self.veto = Some(Veto::Narrated { blocker, reason: reason.into() });
    }

    /// Prevents it with no event: nobody reads of it or reacts to it.
    pub fn veto_silently(&mut self) {
        self.veto = Some(Veto::Silent);
    }
}

/// Where the story stands against virtual time.
#[derive(Default)]
pub(crate) struct Clock {
    pub(crate) minutes_due: u32,
    into_minute: Duration,
    /// The frame in which a story starts is the game's, to set it up.
    is_running: bool,
    has_ended: bool,
}

impl Clock {
    fn tick(&mut self, delta: Duration, minute: Duration) {
        let (passed, minute) = (self.into_minute.saturating_add(delta), minute.max(Duration::from_millis(1)));
        let minutes = u32::try_from(passed.as_nanos() / minute.as_nanos()).unwrap_or(u32::MAX);
        self.into_minute = passed - minute * minutes;
        self.minutes_due = self.minutes_due.saturating_add(minutes);
    }
}

/// What came of one call of `advance`.
#[derive(PartialEq)]
enum Outcome {
    Delivered,
    OutOfSteps,
    /// It has reached the clock, though reactions to what the game did may be left.
    CaughtUp,
    /// It waits for a choice, or is over.
    Halted,
}

pub(crate) fn follow_clock(world: &mut World) {
    let (time, pace) = (*world.resource::<Time<Virtual>>(), *world.resource::<StoryPace>());
    let Some(mut story) = world.get_resource_mut::<LiveStory>() else { return };
    if !std::mem::replace(&mut story.clock.is_running, true) || time.is_paused() {
        return;
    }
    story.clock.tick(time.delta(), pace.minute);
    let mut steps_left = pace.steps_per_frame;
    loop {
        let outcome = advance(world, steps_left.min(SLICE));
        steps_left = steps_left.saturating_sub(SLICE);
        if steps_left == 0 || outcome == Outcome::Halted {
            return;
        } else if outcome == Outcome::CaughtUp {
            advance(world, steps_left);
            return;
        }
    }
}

/// Writes the messages that the story has lined up, so that a reload drops none.
pub(crate) fn deliver_waiting(world: &mut World) {
    while advance(world, 1) == Outcome::Delivered {}
}

fn advance(world: &mut World, steps: u32) -> Outcome {
    let Some(mut story) = world.get_resource_mut::<LiveStory>() else { return Outcome::Halted };
    let due = story.minute().saturating_add(story.clock.minutes_due);
    let step = story.advance(Budget::through(due).or_steps(steps));
    let is_over = matches!(step, Step::Ended(_) | Step::Failed(_));
    let is_halted = is_over || matches!(step, Step::Decision(_));
    story.clock.minutes_due = if is_halted { 0 } else { due.saturating_sub(story.minute()) };
    let had_ended = std::mem::replace(&mut story.clock.has_ended, is_over);
    match step {
        Step::Paused if story.minute() >= due && story.is_minute_over() => return Outcome::CaughtUp,
        Step::Paused => return Outcome::OutOfSteps,
        Step::Witnessed(passage) => {
            let speaker = passage.spans.iter().find_map(|span| span.speaker.as_deref());
            let speaker = speaker.and_then(|id| cast::entity_of(world, id));
            let viewer = cast::entity_of(world, &passage.viewer);
            world.write_message(StoryLine { passage, viewer, speaker });
        }
        Step::Notice(mut notice) => {
            story.renumber(&mut notice);
            write_notice(world, notice);
        }
        Step::Journey(journey) => write_journey(world, journey),
        Step::Decision(menu) => _ = world.write_message(StoryDecision(menu)),
        Step::Ended(ending) if !had_ended => _ = world.write_message(StoryEnded(Ok(ending))),
        Step::Failed(runaway) if !had_ended => {
            log::error!("the story has been stopped: {runaway}");
            world.write_message(StoryEnded(Err(runaway)));
        }
        _ => {}
    }
    if is_halted { Outcome::Halted } else { Outcome::Delivered }
}

pub(crate) fn write_journey(world: &mut World, journey: Journey) {
    if let Some(actor) = cast::entity_of(world, &journey.actor) {
        world.write_message(StoryJourney { journey, actor });
    }
}

fn write_notice(world: &mut World, notice: Notice) {
    let subject = notice.deed.subject.as_deref().and_then(|id| cast::entity_of(world, id));
    if notice.phase == Phase::Pending {
        let mut pending = PendingAction { notice: notice.clone(), subject, veto: None };
        world.trigger_ref(&mut pending);
        if let Some(Err(cause)) = pending.veto.map(|veto| stop(world, veto)) {
            report(world, Request::Veto, cause);
        }
        world.flush();
    }
    world.write_message(StoryNotice { notice, subject });
}

fn stop(world: &mut World, veto: Veto) -> Result<(), Cause> {
    let narrated = match veto {
        Veto::Silent => None,
        Veto::Narrated { blocker, reason } => Some(narrate_veto(world, blocker, &reason)),
    };
    if narrated != Some(Ok(())) {
        LiveStory::of(world)?.veto_silently()?;
    }
    narrated.unwrap_or(Ok(()))
}

fn narrate_veto(world: &mut World, blocker: Option<Entity>, reason: &str) -> Result<(), Cause> {
    let blocker = blocker.map(|entity| Actor::id_of(world, entity)).transpose()?;
    Ok(LiveStory::of(world)?.veto(blocker.as_deref(), reason)?)
}
