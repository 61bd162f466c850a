//! Reads the players, and the action or Reaction Cycle that is under way.

use dramaturg_world::{Nature, Rules, Type};

use super::Reader;
use super::plans::Queue;
use crate::collections::Map;
use crate::cycle::{Action, Player, Progress};
use crate::data::{Control, Narration, Step};
use crate::facts::{EMPTY_TEXT, Telling};
use crate::limits;
use crate::raw::{FATE, NONE, NOWHERE, Raw, ToRaw, some};
use crate::save::stored;
use crate::watch::Site;

impl Reader<'_> {
    pub(super) fn players(&mut self) {
        let protagonist = self.state.facts.drama.protagonist;
        self.flow.seat(self.state, self.world.protagonist.raw(), Control::Engine);
        self.flow.players.clear();
        let mut vacant = None;
        for saved in &self.saved.players {
            let control = match saved.control {
                stored::Control::Engine => Control::Engine,
                stored::Control::Human => Control::Human,
                stored::Control::Auto => Control::Auto,
                stored::Control::Random => Control::Random,
                stored::Control::Host => Control::Host,
            };
            let Some(actor) = self.names.actors.find(&saved.actor) else {
                self.report.lose::<()>("the storybook of {} was dropped", &saved.actor);
                vacant = vacant.or(Some(control).filter(|&control| control != Control::Engine));
                continue;
            };
            let player = self.player(actor, saved);
            let is_new = self.flow.players.insert(actor, player).is_none();
            self.report.require(is_new && actor != FATE, "its players are not members of the cast");
            self.flow.seat(self.state, actor, control);
        }
        // A player whose actor is gone goes on as the protagonist.
        if let Some(control) = vacant.filter(|_| !self.flow.is_player(protagonist)) {
            self.flow.seat(self.state, protagonist, control);
        }
        self.flow.players.entry(protagonist).or_default();

        self.flow.narration = match self.saved.narration {
            stored::Narration::Off => Narration::Off,
            stored::Narration::Players => Narration::Players,
            stored::Narration::Everything => Narration::Everything,
            stored::Narration::Speech => Narration::Speech,
        };
        let transcript = self.transcript();
        self.flow.transcript.extend(transcript);
        let passages = self
            .flow
            .players
            .values()
            .flat_map(|player| player.storybook.passages.iter())
            .map(|passage| passage.bytes());
        self.state.machine.narrated_bytes =
            passages.chain(self.flow.transcript.iter().filter_map(|(_, told)| Some(told.as_ref()?.bytes))).sum();
        self.unread();
    }

    fn player(&mut self, actor: Raw, saved: &stored::Player) -> Player {
        let mut player = Player::default();
        saved
            .storybook
            .iter()
            .filter_map(|passage| self.passage(passage))
            .for_each(|passage| player.storybook.passages.push(passage.into()));
        for (verb, line) in &saved.lines_seen {
            self.names.verbs.find_quietly(verb).into_iter().for_each(|verb| player.line_uses.note(verb, *line));
        }
        player.replies.extend(saved.replies.iter().filter_map(|offer| self.offer(actor, offer)));
        let is_hosted = matches!(saved.control, stored::Control::Host);
        self.report
            .require(!is_hosted || self.world.rules == Rules::Standard, "a game is in charge of classic rules in it");
        player.replies.retain(|offer| match offer.site {
            Site::Role { .. } => true,
            Site::Replies { .. } => is_hosted && offer.cause == offer.event && self.can_be_answered(offer.cause),
            Site::Initiative { .. } => false,
        });
        player
    }

    fn unread(&mut self) {
        let mut counts: Map<Raw, usize> = Map::default();
        for reader in self.saved.unread.iter().rev().filter_map(|name| self.names.actors.find(name)) {
            let later = counts.entry(reader).or_default();
            match self.flow.players.get(&reader).and_then(|player| player.storybook.passages.iter().nth_back(*later)) {
                Some(shown) => self.flow.outbox.push_front(Step::Witnessed(shown.passage(self.state, reader))),
                None => drop(self.report.damage::<()>("a passage in it is in no storybook")),
            }
            *later += 1;
        }
    }

    pub(super) fn flow(&mut self) -> Option<()> {
        let saved = &self.saved.flow;
        let is_possible = (saved.events_this_minute <= limits::EVENTS || saved.failure.is_some())
            && (self.saved.minute < limits::LAST_MINUTE || saved.failure.is_some())
            && (saved.action.is_none() || saved.reacting.is_none());
        self.report.require(is_possible, "more is under way in it than can be")?;
        (self.flow.events_this_minute, self.flow.minute_over) = (saved.events_this_minute, saved.minute_over);
        (self.flow.closing, self.flow.over, self.flow.unannounced) = (saved.closing, saved.over, saved.unannounced);
        self.flow.action = saved.action.as_ref().and_then(|action| self.action(action));
        self.flow.unannounced &= self.flow.action.is_some() == saved.action.is_some();
        if let Some((page, reactors)) = &saved.reacting {
            self.reaction_cycle(*page, reactors);
        }
        for telling in &saved.tellings {
            self.telling(telling);
        }
        self.flow.recorded = saved.recorded.iter().filter_map(|&page| self.page(page)).collect();
        self.flow.chosen = saved.chosen.iter().filter_map(|plan| self.plan(plan, Queue::Chosen)).collect();
        let scene = self.page_if_any(saved.awaiting_reply);
        self.flow.awaiting_reply = if self.can_be_answered(scene) { scene } else { NONE };
        self.flow.decision = saved.decision.as_ref().and_then(|(actor, question)| self.decision(actor, question));
        self.state.facts.under_way = self.page_if_any(saved.cause);
        Some(())
    }

    fn action(&mut self, stored::Action { plan: saved, stage, notified, progress }: &stored::Action) -> Option<Action> {
        let plan = self.plan(saved, Queue::Action);
        let subject = self.actor_if_any(saved.deed.subject.as_ref());
        if plan.is_none() && self.is_arrival(saved) && self.state.facts.cast.location(subject) == NOWHERE {
            self.state.relocate(
                subject,
                self.program.start.facts.cast.actors.get(subject as usize).map_or(NOWHERE, |actor| actor.location),
            );
        }
        let plan = plan?;
        let stage = self.names.stages.find(stage).unwrap_or(self.state.facts.cast.location(plan.subject));
        let progress = match *progress {
            _ if !self.rules.is_preventable(self.state, &plan) => Progress::Committed,
            stored::Progress::Pending(asked) => {
                let asked =
                    notified.get(..asked as usize).or_else(|| self.report.damage("too many have had a notice"))?;
                Progress::Pending(self.distinct_actors(asked).len())
            }
            stored::Progress::Prevented { ref blocker, ref reason } => Progress::Prevented {
                blocker: self.names.actors.find(blocker).unwrap_or(FATE),
                reason: self.reason(reason),
            },
            stored::Progress::Cancelled => Progress::Cancelled,
            stored::Progress::Committed => Progress::Committed,
        };
        Some(Action { plan, stage, notified: self.distinct_actors(notified), progress })
    }

    /// Why an action is prevented.
    pub(super) fn reason(&mut self, reason: &str) -> Raw {
        self.value(&Type::Text, reason).and_then(some).unwrap_or(EMPTY_TEXT)
    }

    fn reaction_cycle(&mut self, page: u32, reactors: &[stored::Name]) -> Option<()> {
        // A host may have recorded later ones.
        let is_possible = page as usize + 1 == self.saved.pages.len() || self.world.rules == Rules::Standard;
        self.report.require(is_possible, "it is reacting to an old page")?;
        let (page, reactors, history) = (self.page(page)?, self.distinct_actors(reactors), &self.state.facts.history);
        // The classic rules make each a witness as his turn comes.
        let is_marked = self.world.rules == Rules::Standard;
        let is_due =
            |&actor: &Raw| actor == FATE || history.witnessed(actor, &history.pages[page as usize]) == is_marked;
        self.report.require(reactors.iter().all(is_due), "someone in it is reacting out of turn")?;
        (self.flow.reacting_to, self.flow.reactors) = (page, reactors);
        Some(())
    }

    fn telling(&mut self, stored::Telling { event, hearer, teller, cause }: &stored::Telling) -> Option<()> {
        let (event, hearer) = (self.known_event(event)?, self.names.actors.find(hearer)?);
        let teller = teller.as_ref().map_or(Some(NONE), |teller| self.names.actors.find(teller))?;
        let has_heard = self.state.facts.knowledge.hearings.get(&(hearer, event)).is_some();
        self.report.require(has_heard, "someone in it is reacting to what he has not heard")?;
        let cause = self.page_if_any(*cause);
        self.state.facts.knowledge.tellings.push_back(Telling { event, hearer, teller, cause });
        Some(())
    }

    /// Whether a page is a scene or a reply, with someone to answer it.
    pub(super) fn can_be_answered(&self, page: Raw) -> bool {
        self.state.facts.history.pages.get(page as usize).is_some_and(|event| {
            matches!(self.program.layout.verb(event.verb).nature, Nature::Scene(_) | Nature::Reply)
                && self.state.facts.history.words_of(event).first().is_some_and(|&first| first != NONE && first != FATE)
        })
    }
}
