//! Why an actor took no part.

use dramaturg_engine::tooling::{FATE, NOWHERE, Probe, Raw, TRUE, wide};
use dramaturg_world::{Audience, Nature, Place, Property, Rules, SystemVerb, Type};

use super::events::name;
use crate::prose::counted;

fn state(probe: &Probe, actor: Raw, property: Property) -> Raw {
    probe.read(&Place::Property(property), &[actor])
}

/// Completes "he was …", if he can neither act nor witness.
pub(super) fn incapacity(probe: &Probe, actor: Raw) -> Option<&'static str> {
    match (state(probe, actor, Property::Active), state(probe, actor, Property::Unconscious)) {
        (TRUE, TRUE) => Some("unconscious"),
        (TRUE, _) => None,
        _ => Some("inactive"),
    }
}

/// What keeps an actor from taking a turn in this minute.
pub(super) fn hindrance(probe: &Probe, actor: Raw, minute: u32) -> Option<String> {
    let until = wide(state(probe, actor, Property::OccupiedUntil)) as u32;
    let why = incapacity(probe, actor)
        .map(str::to_owned)
        .or((until > minute).then(|| format!("occupied until minute {until}")))?;
    Some(format!("{} was {why}", name(probe, actor)))
}

/// Why an actor took no part, if he had not been spawned.
fn unborn(probe: &Probe, actor: Raw) -> Option<String> {
    (!probe.actors().contains(&actor)).then(|| "This actor was spawned only later.".to_owned())
}

/// Why an actor would not react to a page, judged as it happens.
pub(super) fn from_event(probe: &Probe, page: Raw, actor: Raw, is_recorded: bool) -> Option<String> {
    if let unborn @ Some(_) = unborn(probe, actor) {
        return unborn;
    }
    let (event, world, who) = (probe.event(page)?, probe.world(), name(probe, actor));
    let (verb, location) = (&world.verbs[event.verb as usize], state(probe, actor, Property::ActorLocation));
    let place = |stage| if stage == NOWHERE { "Nowhere".to_owned() } else { probe.plain(&Type::Stage, stage) };
    let is_spy = |actor| state(probe, actor, Property::SpyingOn) != FATE;
    let is_travel = matches!(verb.nature, Nature::System(SystemVerb::DepartFor | SystemVerb::ArriveAt));
    let elsewhere = || format!("{who} was at {}, and it happened at {}", place(location), place(event.stage));
    let only = |whom: &str| format!("the audience of `{}` is {whom}", verb.name.id);
    let unseen = match &verb.audience {
        _ if actor == FATE => return Some(format!("Fate knows of it, but `{}` has no role for her.", verb.name.id)),
        _ if let Some(state) = incapacity(probe, actor) => format!("{who} was {state}"),
        _ if probe.witnessed(actor, page) => {
            return Some(format!("{who} saw it, but was inactive or unconscious by the time to react."));
        }
        _ if is_travel && is_spy(event.subject) => {
            format!("{} was spying, and nobody notices a spy come or go", name(probe, event.subject))
        }
        _ if is_recorded && location == event.stage && verb.audience == Audience::Stage => {
            "the game named its witnesses".to_owned()
        }
        Audience::UnderTheHood => only("`under_the_hood`, so not even its subject sees it"),
        Audience::FateAlone => only("Fate alone"),
        Audience::MentalState => only("`mental_state`: its subject alone"),
        Audience::CheekByJowl => only("`cheek_by_jowl`: its subject and direct object"),
        Audience::Only(sockets) => {
            let sockets: Vec<_> = sockets.iter().map(|&at| verb.sockets[at as usize].name.id.as_str()).collect();
            only(&format!("`only {}`", sockets.join(", ")))
        }
        Audience::Within(minutes) => {
            format!("{}, more than {} away", elsewhere(), counted((*minutes).into(), "minute"))
        }
        Audience::Stage if location != event.stage => elsewhere(),
        _ if world.rules == Rules::Classic && is_spy(actor) => {
            return Some(format!("{who} saw it, but under the classic rules a spy does not react."));
        }
        _ if world.rules == Rules::Classic => format!("its consequences took {who} away, or out of action"),
        _ => "it happened in Nowhere, where nobody is present".to_owned(),
    };
    Some(format!("{who} did not witness it: {unseen}."))
}

/// Why an actor would weigh nothing in a minute, judged as it starts.
pub(super) fn from_minute(probe: &Probe, minute: u32, actor: Raw) -> String {
    if let Some(unborn) = unborn(probe, actor) {
        return unborn;
    }
    let who = name(probe, actor);
    let why = hindrance(probe, actor, minute).unwrap_or_else(|| match actor {
        FATE => "she takes no initiatives".to_owned(),
        _ if probe.plans(actor).next().is_some() => format!("{who} had a plan already"),
        _ if state(probe, actor, Property::ActorLocation) == NOWHERE => format!("{who} was in Nowhere"),
        _ if probe.world().initiatives.is_empty() => "the world has no initiatives".to_owned(),
        _ => "none came round while there was a turn to take it in".to_owned(),
    });
    format!("{who} reacted to nothing in this minute, and weighed no initiative: {why}.")
}
