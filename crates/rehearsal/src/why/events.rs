//! Events and tales in words.

use dramaturg_engine::tooling::{Probe, Raw, float, some};
use dramaturg_world::{Nature, Place, Type};

use super::Tale;
use crate::names::reply_label;
use crate::prose::shortened;

/// Characters in one word, which may be a tale of a tale.
const LONGEST_WORD: usize = 200;

pub(super) fn name(probe: &Probe, actor: Raw) -> String {
    probe.plain(&Type::Actor, actor)
}

pub(super) fn word(probe: &Probe, ty: &Type, value: Raw) -> String {
    let word = shortened(&probe.plain(ty, value), LONGEST_WORD);
    if matches!(ty, Type::Text | Type::Event | Type::Sentence) { format!("\"{word}\"") } else { word }
}

/// "give (Mara, ring)".
pub(super) fn predicate(probe: &Probe, verb: Raw, words: &[Raw]) -> String {
    let verb = &probe.world().verbs[verb as usize];
    let sockets = verb.spoken_sockets();
    let words: Vec<_> = sockets.iter().zip(words).map(|(socket, &value)| word(probe, &socket.ty, value)).collect();
    match verb.nature {
        Nature::Reply => reply_label(verb),
        _ if words.is_empty() => verb.name.display.clone(),
        _ => format!("{} ({})", verb.name.display, words.join(", ")),
    }
}

/// "Tom: give (Mara, ring)".
pub(super) fn sentence(probe: &Probe, event: Raw) -> Option<String> {
    probe
        .event(event)
        .map(|event| format!("{}: {}", name(probe, event.subject), predicate(probe, event.verb, event.words)))
}

/// An event as one actor has it.
pub(super) fn tale(probe: &Probe, event: Raw, holder: Raw) -> Option<Tale> {
    let tellers = std::iter::successors(Some(holder), |&hearer| probe.source(hearer, event));
    Some(Tale {
        sentence: sentence(probe, event)?,
        page: probe.page_number(event),
        inventor: probe.inventor(event).map(|inventor| name(probe, inventor)),
        tellers: tellers.take(probe.actors().end as usize).map(|teller| name(probe, teller)).collect(),
        belief: some(probe.read(&Place::Belief, &[holder, event])).map(float),
    })
}
