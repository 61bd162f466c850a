//! Wants, routines and threads.

use super::types::WRONG_TYPE;
use super::{Checked, Checker, at, minutes, require};
use crate::{DAY, Pattern, Routine, StageId, Term, Thread, Type, Verbs, Want, limits};

impl Checker<'_> {
    pub(super) fn want(&mut self, want: &Want) -> Checked {
        require((1..=limits::SCHEME_STEPS).contains(&want.steps), "its number of steps is out of range")?;
        self.condition(Some(&want.until))?;
        self.inclinations(&want.inclinations)?;
        self.templates(&want.report)?;
        self.script.is_reaction = true;
        self.block(&want.consequences)
    }

    pub(super) fn routine(&mut self, routine: &Routine) -> Checked {
        require(routine.from < DAY && (1..=DAY).contains(&routine.lasts), "its times are out of range")?;
        at(&self.world.stages, routine.stage.0)?;
        require(routine.stage != StageId::NOWHERE, "it is in Nowhere")?;
        self.condition(routine.when.as_ref())
    }

    pub(super) fn thread(&mut self, thread: &Thread) -> Checked {
        for beat in &thread.beats {
            minutes(beat.within.unwrap_or(0), 0)?;
            beat.unless.iter().chain([&beat.pattern]).try_for_each(|pattern| self.pattern(pattern))?;
        }
        Ok(())
    }

    fn pattern(&mut self, pattern: &Pattern) -> Checked {
        let words: Vec<&Type> = match pattern.verbs {
            Verbs::One(verb) => at(&self.world.verbs, verb.0)?.sockets.iter().map(|socket| &socket.ty).collect(),
            Verbs::Tagged(tag) => at(&self.world.tags, tag.0).map(|_| vec![&Type::Actor; 2])?,
        };
        require(words.len() == pattern.words.len(), "a beat has too few or too many words")?;
        for (term, ty) in pattern.terms().zip([&Type::Actor].into_iter().chain(words)) {
            match term {
                Term::Any => {}
                Term::Name(name) => require(at(self.script.words, (*name).into())?.ty == *ty, WRONG_TYPE)?,
                Term::Value(value) => self.expr_of(value, self.ty(ty)?)?,
            }
        }
        self.optional(pattern.when.as_ref(), Type::Bool)
    }
}
