//! What the classic rules recognise in a world by its labels.

use dramaturg_world::{Audience, TraitId, TraitSort, Type, Verb};

use crate::facts::Layout;
use crate::facts::Plan;
use crate::raw::{NONE, Raw};

pub(super) const ARRIVE_AT: &str = "arrive at";

/// A verb that the world lacks is `none`, and the rules then do without it.
pub(super) struct Conventions {
    pub(super) depart_for: Raw,
    pub(super) arrive_at: Raw,
    pub(super) penultimate: Raw,
    pub(super) clock_alarm: Raw,
    pub(super) meeting_alarm: Raw,
    pub(super) prop_alarm: Raw,
    pub(super) stage_alarm: Raw,
    /// For each verb: whether it uses up a turn.
    pub(super) is_physical: Vec<bool>,
    /// The number trait that says when an actor's spying lapses.
    pub(super) spying_until: Option<TraitId>,
    /// The traits that are discovered on arrival: of actors, props and stages.
    pub(super) visible: [Vec<TraitId>; 3],
    /// How many fours of moods an actor has.
    pub(super) mood_rows: usize,
}

impl Conventions {
    pub(super) fn of(layout: &Layout) -> Self {
        let world = &layout.world;
        let find = |label: &str, fits: fn(&Verb) -> bool| {
            world.verbs.iter().rposition(|verb| verb.name.display == label && fits(verb)).map_or(NONE, |at| at as Raw)
        };
        let any = |_: &Verb| true;
        let traits = || (0..).map(TraitId).zip(&world.traits);
        let visible = |sort| {
            traits()
                .filter(|(_, each)| each.sort == sort && each.is_plain() && !each.hidden)
                .map(|(id, _)| id)
                .collect()
        };
        let is_physical =
            |verb: &Verb| verb.takes > 0 && !matches!(verb.audience, Audience::MentalState | Audience::UnderTheHood);
        let is_deadline = |each: &dramaturg_world::Trait| {
            (each.name.id.as_str(), each.sort, &each.ty, each.key)
                == ("Spying_until", TraitSort::Actor, &Type::Number, None)
        };
        Self {
            depart_for: find("depart for", any),
            arrive_at: find(ARRIVE_AT, |verb| verb.sockets.first().is_some_and(|socket| socket.ty == Type::Stage)),
            penultimate: find("penultimate verb", any),
            clock_alarm: find("ClockAlarm", any),
            meeting_alarm: find("MeetingAlarm", any),
            prop_alarm: find("PropAlarm", any),
            stage_alarm: find("StageAlarm", any),
            is_physical: world.verbs.iter().map(is_physical).collect(),
            spying_until: traits().find(|(_, each)| is_deadline(each)).map(|(id, _)| id),
            visible: [TraitSort::Actor, TraitSort::Prop, TraitSort::Stage].map(visible),
            mood_rows: world.traits.iter().filter(|each| each.sort == TraitSort::Mood).count().div_ceil(4),
        }
    }
}

/// A plan that the rules make themselves. Each word goes into the first free socket of its type.
#[inline(always)]
pub(super) fn plan_with(layout: &Layout, subject: Raw, verb: Raw, words: &[(Type, Raw)], cause: Raw) -> Option<Plan> {
    let sockets = &layout.world.verbs.get(verb as usize)?.sockets;
    let mut plan = Plan { word_count: sockets.len() as u8, ..Plan::new(subject, verb, &[], 0, cause) };
    for (ty, word) in words {
        if let Some((_, free)) =
            sockets.iter().zip(&mut plan.words).find(|(socket, free)| socket.ty == *ty && **free == NONE)
        {
            *free = *word;
        }
    }
    Some(plan)
}
