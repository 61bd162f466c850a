//! Attention: who holds his business while something is under way, and what is not worth telling.

use dramaturg_world::{Nature, SystemVerb};

use super::Standard;
use super::readiness::actor_in;
use crate::cycle::{Observer, Run};
use crate::facts::{Errand, Event, Plan};
use crate::raw::{NONE, NOWHERE, Raw};
use crate::script::State;

/// The least importance of a deed that holds a stage, and that a schemer thinks over.
pub(super) const IMPORTANT: f32 = 0.3;
/// Minutes after a deed in which a reply to it is still awaited.
const REPLY_TIME: u32 = 2;
/// An exchange holds a stage for so many deeds at most.
const LONGEST_EXCHANGE: usize = 8;
/// Minutes after a trifle in which a player is told of no other.
const QUIET_TIME: u32 = 10;
/// Events that are looked back over, on a crowded stage.
const LOOK_BACK: usize = 50;

/// The newest page on a stage, of the last few minutes, that passes a test.
fn recent(state: &mut State, stage: Raw, minutes: u32, test: impl Fn(Raw, &Event) -> bool) -> Option<Raw> {
    let (history, index) = (&state.facts.history, &mut state.indexes.events);
    let chain = index.of_stage(history, stage);
    let mut walk = index.links.walk(chain, state.facts.now.saturating_sub(minutes), true, &mut 0);
    let mut pages = std::iter::from_fn(|| index.links.next(&mut walk, true)).take(LOOK_BACK);
    pages.find(|&page| test(page as Raw, &history.pages[page])).map(|page| page as Raw)
}

/// A page and its causes, for as long as each followed soon on the one before.
pub(super) fn exchange(state: &State, page: Raw) -> impl Iterator<Item = Raw> {
    let pages = &state.facts.history.pages;
    let cause = |&page: &Raw| {
        let event = &pages[page as usize];
        pages.get(event.cause as usize).filter(|cause| cause.minute + REPLY_TIME >= event.minute).map(|_| event.cause)
    };
    std::iter::successors(Some(page), cause).take(LONGEST_EXCHANGE)
}

impl<O: Observer> Run<'_, Standard, O> {
    /// The page that an actor has to attend to, so that he does nothing but answer it.
    pub(super) fn cue_for(&mut self, actor: Raw) -> Option<Raw> {
        let (layout, stage, now) = (&self.program.layout, self.state.facts.cast.location(actor), self.state.facts.now);
        if stage == NOWHERE || self.flow.is_player(actor) {
            return None;
        }
        let is_deed = |_, event: &Event| {
            use Nature::{Ordinary, Reply, Scene, System};
            matches!(layout.verb(event.verb).nature, Ordinary | Reply | Scene(_) | System(SystemVerb::Prevent))
        };
        let page = recent(self.state, stage, REPLY_TIME, is_deed)?;
        let cue = self.state.facts.history.pages[page as usize];
        let is_important = layout.verb(cue.verb).importance >= IMPORTANT;
        let players = self.flow.players.iter();
        let mut players =
            players.filter(|&(&each, _)| self.state.facts.cast.location(each) == stage && self.flow.is_player(each));
        if !(is_important || players.clone().next().is_some()) || exchange(self.state, page).count() == LONGEST_EXCHANGE
        {
            return None;
        }
        let is_bystander = actor != cue.subject && actor != cue.object;
        if (is_important && is_bystander && cue.minute + 1 >= now)
            || players.any(|(_, player)| player.replies.iter().any(|offer| offer.cause == page))
        {
            return Some(page);
        }
        let (history, plans) = (&self.state.facts.history, &self.state.facts.plans);
        let free = history.actors_in(cue.witnesses).filter(|&each| self.state.facts.cast.location(each) == stage);
        let replies: Vec<Plan> = free
            .flat_map(|each| plans.of(each))
            .filter(|plan| plan.cause == page && plan.due <= now + 1)
            .copied()
            .collect();
        self.state.spend(cue.witnesses.len());
        replies.iter().any(|reply| self.conditions(reply, stage).is_ok()).then_some(page)
    }

    /// Whether a page is small talk among others, or a coming or going of no moment.
    pub(super) fn is_trifle(&mut self, plan: &Plan, page: Raw) -> bool {
        let (layout, facts) = (&self.program.layout, &self.state.facts);
        let (verb, stage) = (layout.verb(plan.verb), facts.history.pages[page as usize].stage);
        let mut parties = verb.sockets.iter().zip(plan.words).filter_map(|(socket, word)| actor_in(&socket.ty, word));
        if self.flow.players.is_empty()
            || self.flow.is_player(plan.subject)
            || parties.any(|party| self.flow.is_player(party))
        {
            return false;
        }
        let (traveller, appointment) = (facts.cast.actor(plan.subject), facts.appointment(plan.subject));
        match verb.nature {
            Nature::System(SystemVerb::ArriveAt) => traveller.target_stage != NOWHERE || appointment == stage,
            Nature::System(SystemVerb::DepartFor) => {
                let is_passing = traveller.here_since + 1 >= facts.now && traveller.target_stage != NOWHERE;
                let is_idle =
                    plan.cause == NONE && traveller.target_stage == NOWHERE && facts.drama.served_by(page) == NONE;
                is_passing || is_idle
            }
            Nature::Ordinary if verb.importance < 0.0 && plan.errand != Errand::Pressing => {
                let is_other_trifle = |each, event: &Event| each != page && layout.verb(event.verb).importance < 0.0;
                recent(self.state, stage, QUIET_TIME, is_other_trifle).is_some()
            }
            _ => false,
        }
    }
}
