//! Finds the authored scene, if any, that is ready to play.

use super::Standard;
use crate::cycle::Run;
use crate::program::{CastCode, SceneCode};
use crate::raw::{FATE, NONE, NOWHERE, Raw, float};
use crate::state::{State, register};
use crate::tooling::Observer;

impl<O: Observer> Run<'_, Standard, O> {
    pub(super) fn play_a_scene(&mut self) {
        for &verb in &self.program.scenes {
            let (code, state) = (self.program.code(verb), &mut *self.state);
            let Some(scene) = &code.scene else { continue };
            let is_rested = |&last: &u32| scene.every.is_some_and(|period| state.now - last >= period);
            if !state.played.get(&verb).is_none_or(is_rested) {
                continue;
            }
            state.heap.sweep();
            state.leave_event(NONE);
            (state.registers[register::VERB], state.registers[register::SUBJECT]) = (verb, FATE);
            state.registers.range_mut(register::WORDS, scene.cast.len()).fill(NONE);
            if (Casting { scene, steps: code.steps }).cast_from(state, 0) {
                let cast = state.registers.range(register::WORDS, scene.cast.len()).to_vec();
                state.played.insert(verb, state.now);
                return self.add_to_agenda(verb, &cast, NONE);
            }
        }
    }
}

struct Casting<'a> {
    scene: &'a SceneCode,
    steps: usize,
}

impl Casting<'_> {
    /// Fills the parts from this one on, so that the scene's condition holds.
    fn cast_from(&self, state: &mut State, part: usize) -> bool {
        let Some(member) = self.scene.cast.get(part) else { return self.scene.when.holds(state) };
        match member {
            CastCode::Named(actor) => {
                let actor = actor.get(state);
                could_join(state, part, actor) && self.try_actor(state, part, actor)
            }
            CastCode::Chosen(selection) => {
                let mut candidates = Vec::new();
                selection.for_each_among(
                    state,
                    |state, actor| could_join(state, part, actor),
                    |_, actor| candidates.push(actor),
                );
                let scored = candidates.into_iter().map(|actor| (actor, selection.score_of(state, actor)));
                let mut scored: Vec<(Raw, Raw)> = scored.filter(|&(_, score)| score != NONE).collect();
                scored.sort_by(|a, b| (float(b.1) + 0.0).total_cmp(&(float(a.1) + 0.0)));
                scored.into_iter().any(|(actor, _)| {
                    state.registers[selection.register] = actor;
                    self.try_actor(state, part, actor)
                })
            }
        }
    }

    fn try_actor(&self, state: &mut State, part: usize, actor: Raw) -> bool {
        let roles = [register::OBJECT, register::INDIRECT];
        let seat = |state: &mut State, actor| {
            for at in roles.get(part).copied().into_iter().chain([register::WORDS + part as u8]) {
                state.registers[at] = actor;
            }
            state.registers[register::HERE] = state.cast.location(state.registers[register::WORDS]);
        };
        seat(state, actor);
        let is_cast = state.spend(self.steps) && self.cast_from(state, part + 1);
        if !is_cast {
            seat(state, NONE);
        }
        is_cast
    }
}

/// Whether an actor is conscious, with those cast so far, and not one of them.
fn could_join(state: &State, part: usize, actor: Raw) -> bool {
    let so_far = state.registers.range(register::WORDS, part);
    state.cast.actors.get(actor as usize).is_some_and(|each| {
        let is_with_them = so_far.first().is_none_or(|&first| state.cast.location(first) == each.location);
        actor != FATE
            && each.is_able()
            && each.is_evident()
            && each.location != NOWHERE
            && is_with_them
            && !so_far.contains(&actor)
    })
}
