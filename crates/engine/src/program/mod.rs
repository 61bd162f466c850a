//! A world with its scripts translated, shared by all of its stories.

mod code;
mod wants;

use std::sync::Arc;

use dramaturg_world::{Nature, Storyworld};

pub(crate) use code::{
    CastCode, Concerned, FillCode, Filling, NoticeCode, OptionCode, OptionsCode, RoleCode, SceneCode, Target, VerbCode,
};

pub(crate) use wants::WantCode;

use crate::facts::Heap;
use crate::facts::{Facts, Layout};
use crate::policy::Policy;
use crate::raw::{Raw, ToRaw};
use crate::script::State;
use crate::script::Translation;
use crate::script::{Builder, Operand, Routines, Texts, VerbScripts};
use crate::watch::{OptionRef, Site};

pub(crate) struct Program {
    pub(crate) layout: Arc<Layout>,
    pub(crate) scripts: Arc<[VerbScripts]>,
    pub(crate) routines: Arc<Routines>,
    pub(crate) verbs: Vec<VerbCode>,
    pub(crate) initiatives: Vec<OptionsCode>,
    pub(crate) wants: Vec<WantCode>,
    /// The condition of each routine.
    pub(crate) routine_tests: Vec<Operand>,
    pub(crate) acts: Vec<(Raw, Option<Operand>)>,
    /// Whether it has anything that has to be seen to as each minute starts and ends.
    pub(crate) has_drama: bool,
    /// The verbs that Fate performs on schedule, and the scenes.
    pub(crate) plotpoints: Vec<Raw>,
    pub(crate) scenes: Vec<Raw>,
    /// Every role and initiative, and every option, by the numbers that observers are given.
    pub(crate) sites: Vec<Site>,
    pub(crate) options: Vec<OptionRef>,
    pub(crate) start: State,
}

impl Program {
    pub(crate) fn new(world: Storyworld, policy: Policy, translation: Translation) -> Self {
        let mut heap = Heap::new();
        let layout = Arc::new(Layout::new(world, policy, &mut heap));
        let world = &layout.world;
        let routines = Arc::new(Routines::build(&layout, &mut heap, translation));
        let texts = Texts::new(&layout, &routines, translation != Translation::WordForWord);

        let mut builder = Builder::new(&layout, &routines, &mut heap, translation != Translation::WordForWord);
        let mut numbering = code::Numbering::default();
        let (mut verbs, mut scripts) = (Vec::new(), Vec::new());
        for (verb, id) in world.verbs.iter().zip(0..) {
            builder.verb = Some(id);
            scripts.push(builder.verb_scripts(verb));
            verbs.push(builder.verb_code(id, &mut numbering));
        }
        builder.verb = None;
        let initiatives = (0..world.initiatives.len()).map(|at| builder.initiative_code(at, &mut numbering)).collect();

        let wants = builder.wants();
        let routine_tests: Vec<_> = world.routines.iter().map(|routine| builder.when(routine.when.as_ref())).collect();
        let act = |(id, verb): (Raw, &dramaturg_world::Verb)| match &verb.nature {
            Nature::Act(act) => Some((id, act.until.as_ref().map(|until| builder.when(Some(until))))),
            _ => None,
        };
        let acts: Vec<_> = (0..).zip(&world.verbs).filter_map(act).collect();
        let scripts: Arc<[VerbScripts]> = scripts.into();
        let start = State::new(Facts::declared(&layout, heap), scripts.clone(), texts);

        let having = |test: fn(&Nature) -> bool| {
            (0..).zip(&world.verbs).filter(|(_, verb)| test(&verb.nature)).map(|(id, _)| id).collect()
        };
        Self {
            plotpoints: having(|nature| matches!(nature, Nature::At(_) | Nature::Every(_))),
            scenes: having(|nature| matches!(nature, Nature::Scene(_))),
            has_drama: !(wants.is_empty()
                && routine_tests.is_empty()
                && acts.is_empty()
                && layout.listeners.is_empty()),
            wants,
            routine_tests,
            acts,
            layout,
            scripts,
            routines,
            verbs,
            initiatives,
            sites: numbering.sites,
            options: numbering.options,
            start,
        }
    }

    #[inline]
    pub(crate) fn world(&self) -> &Storyworld {
        &self.layout.world
    }

    #[inline(always)]
    pub(crate) fn code(&self, verb: Raw) -> &VerbCode {
        &self.verbs[verb as usize]
    }

    pub(crate) fn options_at(&self, site: Site) -> &OptionsCode {
        match site {
            Site::Role { verb, index } => &self.code(verb.raw()).roles[index].body,
            Site::Replies { verb } => &self.code(verb.raw()).replies,
            Site::Initiative { index } => &self.initiatives[index],
        }
    }

    /// How long an actor takes over a verb.
    #[inline(always)]
    pub(crate) fn takes(&self, facts: &Facts, actor: Raw, verb: Raw) -> u32 {
        let declared = self.layout.verb(verb);
        if declared.overrides.is_empty() { declared.takes } else { self.overridden_takes(facts, actor, verb) }
    }

    #[inline(never)]
    fn overridden_takes(&self, facts: &Facts, actor: Raw, verb: Raw) -> u32 {
        let mut overrides = self.scripts[verb as usize].overrides_for(facts, actor);
        overrides.find_map(|(_, each)| each.takes).unwrap_or(self.layout.verb(verb).takes)
    }
}
