//! Finds the authored scene, if any, that is ready to play.

use super::Standard;
use crate::cycle::Observer;
use crate::cycle::Run;
use crate::program::{CastCode, SceneCode};
use crate::raw::{FATE, NONE, NOWHERE, Raw, wide};
use crate::script::{State, register};
use crate::watch::{Hitch, Note};

impl<O: Observer> Run<'_, Standard, O> {
    pub(super) fn play_a_scene(&mut self) {
        for &verb in &self.program.scenes {
            let (code, state) = (self.program.code(verb), &mut *self.state);
            let Some(scene) = &code.scene else { continue };
            let is_rested = |&last: &u32| scene.every.is_some_and(|period| state.facts.now - last >= period);
            if !state.facts.played.get(&verb).is_none_or(is_rested) {
                self.note(Note::Hindered { scene: verb, hitch: Hitch::Played });
                self.note(Note::Cast { scene: verb, ready: false });
                continue;
            }
            state.sweep();
            state.leave_event(NONE);
            (state.machine.registers[register::VERB], state.machine.registers[register::SUBJECT]) = (verb, FATE);
            state.machine.registers.range_mut(register::WORDS, scene.cast.len()).fill(NONE);
            let ready = self.cast_from(Casting { verb, scene, steps: code.steps }, 0);
            self.note(Note::Cast { scene: verb, ready });
            if ready {
                let state = &mut *self.state;
                let cast = state.machine.registers.range(register::WORDS, scene.cast.len()).to_vec();
                state.facts.played.insert(verb, state.facts.now);
                return self.add_to_agenda(verb, &cast, NONE);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Casting<'a> {
    verb: Raw,
    scene: &'a SceneCode,
    steps: usize,
}

impl<O: Observer> Run<'_, Standard, O> {
    /// Fills the parts from this one on, so that the scene's condition holds.
    fn cast_from(&mut self, casting: Casting, part: usize) -> bool {
        let state = &mut *self.state;
        let hitch = match casting.scene.cast.get(part) {
            None if casting.scene.when.holds(state) => return true,
            None => Hitch::Condition,
            Some(CastCode::Named(actor)) => match actor.get(state) {
                actor if could_join(state, part, actor) => return self.try_actor(casting, part, actor),
                actor => Hitch::Absent { part, actor },
            },
            Some(CastCode::Chosen(selection)) => {
                let mut candidates = Vec::new();
                selection.for_each_among(
                    state,
                    |state, actor| could_join(state, part, actor),
                    |_, actor| candidates.push(actor),
                );
                let scored = candidates.into_iter().map(|actor| (actor, selection.score_of(state, actor)));
                let mut scored: Vec<(Raw, Raw)> = scored.filter(|&(_, score)| score != NONE).collect();
                scored.sort_by(|a, b| (wide(b.1) + 0.0).total_cmp(&(wide(a.1) + 0.0)));
                if !scored.is_empty() {
                    return scored.into_iter().any(|(actor, _)| {
                        self.state.machine.registers[selection.register] = actor;
                        self.try_actor(casting, part, actor)
                    });
                }
                Hitch::NoCandidate { part }
            }
        };
        self.note(Note::Hindered { scene: casting.verb, hitch });
        false
    }

    fn try_actor(&mut self, casting: Casting, part: usize, actor: Raw) -> bool {
        let roles = [register::OBJECT, register::INDIRECT];
        let seat = |state: &mut State, actor| {
            for at in roles.get(part).copied().into_iter().chain([register::WORDS + part as u8]) {
                state.machine.registers[at] = actor;
            }
            state.machine.registers[register::HERE] =
                state.facts.cast.location(state.machine.registers[register::WORDS]);
        };
        seat(self.state, actor);
        let is_cast = self.state.spend(casting.steps) && self.cast_from(casting, part + 1);
        if !is_cast {
            seat(self.state, NONE);
        }
        is_cast
    }
}

/// Whether an actor is conscious, with those cast so far, and not one of them.
fn could_join(state: &State, part: usize, actor: Raw) -> bool {
    let so_far = state.machine.registers.range(register::WORDS, part);
    state.facts.cast.actors.get(actor as usize).is_some_and(|each| {
        let is_with_them = so_far.first().is_none_or(|&first| state.facts.cast.location(first) == each.location);
        actor != FATE
            && each.is_able()
            && each.is_evident()
            && each.location != NOWHERE
            && is_with_them
            && !so_far.contains(&actor)
    })
}
