//! What held the story, or one actor, in a minute: skipped time, a routine, and attention.

use std::collections::BTreeMap;

use dramaturg_engine::tooling::{Note, Probe, Raw};
use dramaturg_world::{Routine, Storyworld, Type};

use super::Topic;
use super::events::{name, sentence};
use crate::prose::listed;

pub(super) struct Circumstances {
    topic: Topic,
    actor: Option<Raw>,
    skips_to: Option<u32>,
    routine: Option<usize>,
    /// Who was held by each page.
    attending: BTreeMap<Raw, Vec<Raw>>,
    has_pursued: bool,
}

impl Circumstances {
    pub(super) fn new(topic: Topic, actor: Option<Raw>) -> Self {
        Self { topic, actor, skips_to: None, routine: None, attending: BTreeMap::new(), has_pursued: false }
    }

    pub(super) fn note(&mut self, note: Note, probe: &Probe) {
        if self.topic != Topic::Minute(probe.now()) {
            return;
        }
        self.skips_to = probe.skips_to();
        self.routine = self.actor.filter(|actor| probe.actors().contains(actor)).and_then(|actor| probe.routine(actor));
        match note {
            Note::Attends { actor, page } if self.actor.is_none_or(|asked| asked == actor) => {
                self.attending.entry(page).or_default().push(actor);
            }
            Note::Pursues { actor, .. } => self.has_pursued |= self.actor == Some(actor),
            _ => {}
        }
    }

    /// Whether they say what became of the actor's turn.
    pub(super) fn account_for_the_turn(&self) -> bool {
        self.skips_to.is_some() || !self.attending.is_empty() || self.has_pursued
    }

    pub(super) fn in_words(&self, probe: &Probe) -> Vec<String> {
        let world = probe.world();
        let skip = self.skips_to.map(|minute| {
            let clock = world.starts.map(|_| format!(" ({})", world.clock(minute))).unwrap_or_default();
            format!("Time was being skipped, and nobody took a turn until minute {minute}{clock}.")
        });
        let routine = self.routine.zip(self.actor).map(|(at, actor)| {
            let routine = &world.routines[at];
            let stage = probe.plain(&Type::Stage, routine.stage.0.into());
            format!("{} was due at {stage} for {}.", name(probe, actor), routine_title(world, routine))
        });
        let attention = self.attending.iter().map(|(&page, actors)| {
            let names: Vec<_> = actors.iter().map(|&actor| name(probe, actor)).collect();
            let (deed, page) = (sentence(probe, page).unwrap_or_default(), probe.page_number(page).unwrap_or_default());
            format!("Page {page} ({deed}) held the attention of {}, who could only answer it.", listed(&names, 12))
        });
        skip.into_iter().chain(routine).chain(attention).collect()
    }
}

/// "routine `dinner`, from 20:00 to 21:00".
pub(super) fn routine_title(world: &Storyworld, routine: &Routine) -> String {
    let [from, to] = [routine.from, routine.from + routine.lasts].map(|minute| world.clock(minute));
    format!("routine `{}`, from {from} to {to}", routine.name.id)
}
