//! Wants, threads and routines, as a probe sees them.

use dramaturg_world::Type;

use crate::cycle::Probe;
use crate::facts::Step;
use crate::raw::{Raw, some};
use crate::script::register;

/// A want that applies to an actor.
#[derive(Clone, Debug, PartialEq)]
pub struct PursuitFacts {
    /// Its position among the world's wants.
    pub want: Raw,
    /// The step whose outcome she is waiting for, and those after it.
    pub begun: Option<StepFacts>,
    pub scheme: Vec<StepFacts>,
    /// If she found no scheme: the minute in which she will look again.
    pub rests_until: Option<u32>,
    /// The deeds that have failed her, each with the minute until which she will not try it again.
    pub failures: Vec<(String, u32)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StepFacts {
    pub stage: Raw,
    /// `None` if she has only to go there.
    pub deed: Option<String>,
    pub replies: Vec<String>,
}

/// An open thread.
#[derive(Clone, Debug, PartialEq)]
pub struct ThreadFacts {
    pub verb: Raw,
    /// Its cast and its beats, with `NONE` for those to come.
    pub words: Vec<Raw>,
    /// The position of the beat that it waits for, and the last minute in which that can come.
    pub beat: usize,
    pub deadline: u32,
}

impl Probe<'_> {
    /// The actor whom the story is about.
    pub fn protagonist(&self) -> Raw {
        self.state.facts.drama.protagonist
    }

    pub fn pursuits(&self, actor: Raw) -> Vec<PursuitFacts> {
        let plain = |sentence: Raw| self.state.plain(&Type::Sentence, sentence);
        let step = |step: &Step| StepFacts {
            stage: step.stage,
            deed: some(step.deed).map(plain),
            replies: step.replies.iter().copied().map(plain).collect(),
        };
        let pursuits = self.state.facts.drama.pursuits_of(actor).iter().map(|pursuit| PursuitFacts {
            want: pursuit.want,
            begun: pursuit.begun.as_ref().map(|begun| step(&begun.step)),
            scheme: pursuit.scheme.iter().map(step).collect(),
            rests_until: pursuit.rest.map(|(_, until)| until),
            failures: pursuit.failures.iter().map(|&(deed, until)| (plain(deed), until)).collect(),
        });
        pursuits.collect()
    }

    /// A want's `report` for an actor, with everyone named, if it has one.
    pub fn want_report(&mut self, actor: Raw, want: Raw) -> Option<String> {
        let (program, want) = (self.program, &self.program.wants[want as usize]);
        let report = want.report.as_ref()?;
        Some(self.state.aside(|state| {
            want.enter(program, state, actor);
            state.clause(crate::raw::NONE, report)
        }))
    }

    /// Looks into a copy of the story in which an actor is `me`, as she is for her wants.
    pub fn as_actor<T>(&self, actor: Raw, look: impl FnOnce(&mut Probe) -> T) -> T {
        let mut state = self.state.clone();
        state.leave_event(state.facts.cast.location(actor));
        state.machine.registers[register::ME] = actor;
        look(&mut Probe::new(self.program, &mut state))
    }

    /// While time is being skipped, the minute in which turns are taken again.
    pub fn skips_to(&self) -> Option<u32> {
        self.state.facts.is_skipping().then_some(self.state.facts.drama.skips_to)
    }

    /// The want that a page served, if any.
    pub fn want_served(&self, page: Raw) -> Option<Raw> {
        some(self.state.facts.drama.served_by(page))
    }

    /// The position of the routine that holds an actor, if any does.
    pub fn routine(&self, actor: Raw) -> Option<usize> {
        some(self.state.facts.drama.routine_of(actor)).map(|routine| routine as usize)
    }

    /// The one that has waited longest first.
    pub fn open_threads(&self) -> impl Iterator<Item = ThreadFacts> {
        self.state.facts.drama.threads.open.values().map(|thread| ThreadFacts {
            verb: thread.verb,
            words: thread.words.to_vec(),
            beat: thread.beat,
            deadline: thread.deadline(self.program.world()),
        })
    }
}
