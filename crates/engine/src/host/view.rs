//! Puts together what one actor knows.

mod cards;

use std::sync::Arc;

use dramaturg_wording::{Phrase, Style, Word};
use dramaturg_world::{ActorId, Entity, PropId, StageId, SystemVerb, Type};

use crate::data::{Card, Error, Exit, Pledge, Rumour, View};
use crate::raw::{FATE, NONE, NOWHERE, Raw, ToRaw};
use crate::script::widened;
use crate::script::{Reader, State};
use crate::story::Story;

impl Story {
    /// What an actor knows now.
    pub fn view(&self, actor: &str) -> Result<View, Error> {
        // Its texts are scripts, so they run on a copy. One that runs away is cut short, and stops nothing.
        let (me, mut state) = (self.cast_member(actor)?, self.state.clone());
        (state.machine.steps, state.machine.runaway) = (0, None);
        let (rumours, promises, broken_promises) =
            state.aside(|state| (state.rumours(me), state.pledges(me), state.broken_pledges(me)));

        let wants = state.aside(|state| self.wants_of(state, me));
        let cast = &state.facts.cast;
        let known = |entities: &mut dyn Iterator<Item = Entity>| -> Vec<Card> {
            entities.filter_map(|entity| state.card_if_known(me, entity)).collect()
        };
        Ok(View {
            people: known(
                &mut state
                    .indexes
                    .whereabouts
                    .active
                    .iter()
                    .filter(|&&actor| actor != me)
                    .map(|&actor| Entity::Actor(ActorId(actor as u32))),
            ),
            places: known(
                &mut (NOWHERE + 1..cast.stages.len() as Raw).map(|stage| Entity::Stage(StageId(stage as u32))),
            ),
            things: known(
                &mut (0..)
                    .zip(cast.props.iter())
                    .filter(|(_, prop)| prop.in_play)
                    .map(|(id, _)| Entity::Prop(PropId(id as u32))),
            ),
            rumours,
            wants,
            promises,
            broken_promises,
            ..self.glance(actor)?
        })
    }

    /// A view with only the people and things that are in sight, and no places, wants, rumours or promises.
    /// Its cost does not grow with the cast or the story, so it suits a screen that is drawn often.
    pub fn glance(&self, actor: &str) -> Result<View, Error> {
        let (me, state) = (self.cast_member(actor)?, &self.state);
        let (cast, here) = (&state.facts.cast, state.facts.cast.location(me));
        let in_sight = |entity| state.card_if_known(me, entity).filter(|card| card.here);
        let exit = |&(direction, to): &(u32, StageId)| Exit {
            direction: state.name(&Type::DIRECTION, direction.into()),
            to: cast.knows(me, Entity::Stage(to)).then(|| state.name(&Type::Stage, to.raw())),
            to_id: cast.knows(me, Entity::Stage(to)).then(|| state.facts.identifier(&Type::Stage, to.raw())),
        };
        let others = state.evident_on(here).filter(|&actor| actor != me);
        let props = if here == NOWHERE {
            &state.indexes.whereabouts.holdings[me as usize]
        } else {
            &state.indexes.whereabouts.inventories[here as usize]
        };
        let props = props.iter().filter(|&&prop| cast.props[prop as usize].in_play);
        Ok(View {
            minute: state.facts.now,
            clock: self.world.clock(state.facts.now),
            wants: Vec::new(),
            you: state.card(me, Entity::Actor(ActorId(me as u32)), true),
            stage: (here != NOWHERE).then(|| state.card(me, Entity::Stage(StageId(here as u32)), true)),
            exits: state.world().stages[here as usize].exits.iter().map(exit).collect(),
            people: others.filter_map(|actor| in_sight(Entity::Actor(ActorId(actor as u32)))).collect(),
            places: Vec::new(),
            things: props.filter_map(|&prop| in_sight(Entity::Prop(PropId(prop as u32)))).collect(),
            rumours: Vec::new(),
            promises: Vec::new(),
            broken_promises: Vec::new(),
        })
    }

    /// The reports of the wants that apply to an actor. One without a report is not for her notebook.
    fn wants_of(&self, state: &mut State, me: Raw) -> Vec<String> {
        let program = &self.world.program;
        let report = |want: &crate::program::WantCode| {
            let report = want.report.as_ref()?;
            let applies = want.applies(program, state, me);
            applies.then(|| state.clause(me, report))
        };
        program.wants.iter().filter_map(report).collect()
    }
}

impl State {
    fn rumours(&mut self, me: Raw) -> Vec<Rumour> {
        let told: Vec<_> = self.facts.knowledge.learned_by(me).filter(|(_, hearing)| hearing.source != NONE).collect();
        let rumour = |(event, hearing): (Raw, crate::facts::Hearing)| {
            let telling =
                hearing.pages_then?.checked_sub(1).and_then(|page| self.facts.history.pages.get(page as usize));
            Some(Rumour {
                minute: telling.map_or(0, |telling| telling.minute),
                text: self.sentence_for(me, |state, reader| state.phrase(reader, &Type::Event, event)),
                source: self.name(&Type::Actor, hearing.source),
                source_id: self.facts.identifier(&Type::Actor, hearing.source),
                belief: widened(hearing.belief),
            })
        };
        told.into_iter().filter_map(rumour).collect()
    }

    fn pledges(&mut self, me: Raw) -> Vec<Pledge> {
        let mine = self.open_promises(me);
        let pledge = |(who, promise): (Raw, crate::facts::Promise)| Pledge {
            text: self.pledge_text(me, [who, promise.to, promise.terms], Word::Promised),
            yours: who == me,
            deadline: promise.deadline,
        };
        mine.into_iter().map(pledge).collect()
    }

    fn broken_pledges(&mut self, me: Raw) -> Vec<Pledge> {
        let verb = self.facts.layout.system(SystemVerb::PromiseBroken);
        let breaches = (0..).zip(self.facts.history.pages.iter()).filter(|(_, event)| event.verb == verb);
        let hers = breaches.filter_map(|(page, event)| match *self.facts.history.words_of(event) {
            [who, to, terms] if who == me || (to == me && self.facts.knows_event(me, page)) => Some([who, to, terms]),
            _ => None,
        });
        let hers: Vec<[Raw; 3]> = hers.filter(|words| !words.contains(&NONE)).collect();
        let pledge = |words: [Raw; 3]| Pledge {
            text: self.pledge_text(me, words, Word::HadPromised),
            yours: words[0] == me,
            deadline: None,
        };
        hers.into_iter().map(pledge).collect()
    }

    fn pledge_text(&mut self, me: Raw, [who, to, terms]: [Raw; 3], promised: Word) -> String {
        self.sentence_for(me, |state, reader| {
            let to = if to == FATE { Phrase::Nothing } else { state.phrase(reader, &Type::Actor, to) };
            let who = state.phrase(reader, &Type::Actor, who);
            promised.with([who, to, state.deed(reader, terms, [Word::Terms, Word::TermsNot])])
        })
    }

    fn sentence_for(&mut self, me: Raw, clause: impl FnOnce(&mut Self, Reader) -> Phrase) -> String {
        let sentence = Phrase::Sentence { clause: Arc::new(self.say(me, clause)), trails_off: true };
        self.word(&sentence, Style::Passage).text
    }
}
