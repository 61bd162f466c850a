//! What one actor knows: all that a front end for players is given.

mod cards;

use dramaturg_world::{ActorId, Entity, PropId, StageId, SystemVerb, Type};
use serde::{Deserialize, Serialize};

use super::value::widened;
use super::{Error, Story};
use crate::raw::{FATE, NONE, NOWHERE, Raw};
use crate::state::State;

/// The world as one actor knows it. It holds nothing that she could not know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct View {
    /// The present minute.
    pub minute: u32,
    /// Herself.
    pub you: Card,
    /// Where she is, unless she is on the road.
    pub stage: Option<Card>,
    /// The ways out of there.
    pub exits: Vec<Exit>,
    /// The other active actors whom she knows.
    pub people: Vec<Card>,
    /// The stages that she knows.
    pub places: Vec<Card>,
    /// The props in play that she knows.
    pub things: Vec<Card>,
    /// What she has been told, oldest first. Truth and lies look alike.
    pub rumours: Vec<Rumour>,
    /// The promises that she has made or been made, and still takes to be open.
    pub promises: Vec<Pledge>,
    /// Those that she knows to have been broken, oldest first.
    pub broken_promises: Vec<Pledge>,
}

/// An actor, a prop or a stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Card {
    /// Its identifier.
    pub id: String,
    /// Its display name.
    pub name: String,
    /// Its background.
    pub about: String,
    /// A path from the world's folder. For an actor in sight, it is the portrait for his mood.
    pub picture: Option<String>,
    /// Whether she can see it now.
    pub here: bool,
    /// For an actor in sight, his strongest mood if it shows, such as "angry".
    pub mood: Option<String>,
    /// For a prop in sight, the display name of whoever carries it.
    pub carried_by: Option<String>,
    /// Whether it is a prop that she carries.
    pub yours: bool,
    /// Its traits as she perceives them, without those on which she has no view.
    pub impressions: Vec<Impression>,
    /// Her own relations toward it, without those that are at 0.
    pub feelings: Vec<Impression>,
}

/// One trait or relation, as an actor has it in mind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Impression {
    /// The display name of the trait or relation.
    pub name: String,
    /// In words: "very honest", "strong affection", "aura red: 3".
    pub words: String,
    /// From −1 to 1, or a plain number for a hidden count.
    pub value: f64,
    /// How sure she is, from −1 to 1.
    pub confidence: f64,
}

/// A way out of a stage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Exit {
    /// Such as "north".
    pub direction: String,
    /// The display name of the stage that it leads to, if she knows that stage.
    pub to: Option<String>,
}

/// Something that an actor was told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Rumour {
    /// What is said to have happened.
    pub text: String,
    /// The display name of the teller.
    pub source: String,
    /// The minute in which she heard it.
    pub minute: u32,
    /// How far she believes it, from −1 to 1.
    pub belief: f64,
}

/// A promise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Pledge {
    /// In words: "Tom has promised you to pay Mara."
    pub text: String,
    /// Whether she is the one bound.
    pub yours: bool,
    /// The minute by which it is to be kept.
    pub deadline: Option<u32>,
}

impl Story {
    /// What an actor knows now. It needs `&mut` only to run text scripts; the story does not change.
    pub fn view(&mut self, actor: &str) -> Result<View, Error> {
        let (me, state) = (self.cast_member(actor)?, &mut self.state);
        // A text that runs away is cut short here. It stops the story only if it is narrated.
        let (runaway, left) = (state.runaway.take(), state.steps_left());
        state.steps = state.steps.max(0);
        let (rumours, promises, broken_promises) =
            state.aside(|state| (state.rumours(me), state.pledges(me), state.broken_pledges(me)));
        (state.steps, state.runaway) = (if runaway.is_some() { -1 } else { state.steps.max(0) }, runaway);
        state.allow_steps(left);

        let cast = &state.cast;
        let known = |entities: &mut dyn Iterator<Item = Entity>| -> Vec<Card> {
            entities.filter_map(|entity| state.card_if_known(me, entity)).collect()
        };
        Ok(View {
            people: known(
                &mut cast.active.iter().filter(|&&actor| actor != me).map(|&actor| Entity::Actor(ActorId(actor))),
            ),
            places: known(&mut (NOWHERE + 1..cast.stages.len() as Raw).map(|stage| Entity::Stage(StageId(stage)))),
            things: known(
                &mut (0..).zip(&cast.props).filter(|(_, prop)| prop.in_play).map(|(id, _)| Entity::Prop(PropId(id))),
            ),
            rumours,
            promises,
            broken_promises,
            ..self.glance(actor)?
        })
    }

    /// A view with only the people and things that are in sight, and no places, rumours or promises.
    /// Its cost does not grow with the cast or the story, so it suits a screen that is drawn often.
    pub fn glance(&self, actor: &str) -> Result<View, Error> {
        let (me, state) = (self.cast_member(actor)?, &self.state);
        let (cast, here) = (&state.cast, state.cast.location(me));
        let in_sight = |entity| state.card_if_known(me, entity).filter(|card| card.here);
        let exit = |&(direction, to): &(u32, StageId)| Exit {
            direction: state.plain(&Type::DIRECTION, direction),
            to: cast.knows(me, Entity::Stage(to)).then(|| state.plain(&Type::Stage, to.0)),
        };
        let others = cast.evident_on(here).filter(|&actor| actor != me);
        let props = if here == NOWHERE { &cast.loads[me as usize] } else { &cast.inventories[here as usize] };
        let props = props.iter().filter(|&&prop| cast.props[prop as usize].in_play);
        Ok(View {
            minute: state.now,
            you: state.card(me, Entity::Actor(ActorId(me)), true),
            stage: (here != NOWHERE).then(|| state.card(me, Entity::Stage(StageId(here)), true)),
            exits: state.world().stages[here as usize].exits.iter().map(exit).collect(),
            people: others.filter_map(|actor| in_sight(Entity::Actor(ActorId(actor)))).collect(),
            places: Vec::new(),
            things: props.filter_map(|&prop| in_sight(Entity::Prop(PropId(prop)))).collect(),
            rumours: Vec::new(),
            promises: Vec::new(),
            broken_promises: Vec::new(),
        })
    }
}

impl State {
    fn rumours(&mut self, me: Raw) -> Vec<Rumour> {
        let learned =
            self.knowledge.learned_by(me, NONE).map_or(Vec::new(), |list| self.knowledge.learned(list).to_vec());
        let rumour = |learned: crate::state::Learned| {
            let hearing =
                *self.knowledge.hearings.get(&(me, learned.event)).filter(|hearing| hearing.source != NONE)?;
            let telling = learned.pages_then.checked_sub(1).and_then(|page| self.history.pages.get(page as usize));
            Some(Rumour {
                minute: telling.map_or(0, |telling| telling.minute),
                text: self.say(me, |state, prose| prose.sentence_about(state, &Type::Event, learned.event)),
                source: self.plain(&Type::Actor, hearing.source),
                belief: widened(hearing.belief),
            })
        };
        learned.into_iter().filter_map(rumour).collect()
    }

    fn pledges(&mut self, me: Raw) -> Vec<Pledge> {
        let mine = self.open_promises(me);
        let pledge = |(who, promise): (Raw, crate::state::Promise)| Pledge {
            text: self.pledge_text(
                me,
                [who, promise.to, promise.terms],
                if who == me { " have promised " } else { " has promised " },
            ),
            yours: who == me,
            deadline: promise.deadline,
        };
        mine.into_iter().map(pledge).collect()
    }

    fn broken_pledges(&mut self, me: Raw) -> Vec<Pledge> {
        let verb = self.layout.system(SystemVerb::PromiseBroken);
        let breaches = (0..).zip(&self.history.pages).filter(|(_, event)| event.verb == verb);
        let hers = breaches.filter_map(|(page, event)| match *self.history.words_of(event) {
            [who, to, terms] if who == me || (to == me && self.knows_event(me, page)) => Some([who, to, terms]),
            _ => None,
        });
        let hers: Vec<[Raw; 3]> = hers.filter(|words| !words.contains(&NONE)).collect();
        let pledge = |words: [Raw; 3]| Pledge {
            text: self.pledge_text(me, words, " had promised "),
            yours: words[0] == me,
            deadline: None,
        };
        hers.into_iter().map(pledge).collect()
    }

    fn pledge_text(&mut self, me: Raw, [who, to, terms]: [Raw; 3], promised: &str) -> String {
        self.say(me, |state, prose| {
            prose.value(state, &Type::Actor, who);
            prose.literal(state, promised);
            if to != FATE {
                prose.value(state, &Type::Actor, to);
                prose.literal(state, " ");
            }
            prose.close_with_infinitive(state, terms);
        })
    }
}
