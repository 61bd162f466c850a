//! From a story to its stored form.

mod cast;
mod drama;
mod flow;
mod forgetting;
mod history;
mod qualities;
mod text;
mod values;

use std::borrow::Cow;
use std::cell::RefCell;

use dramaturg_world::{Storyworld, Type};

use self::forgetting::Kept;
pub(super) use self::forgetting::without_the_past;
use super::names::distinct;
use super::stored;
use crate::collections::{BitSet, Map, Table};
use crate::facts::Facts;
use crate::raw::{Raw, some};
use crate::script::State;
use crate::story::Story;

/// What the records of one file hold so far, for later ones to refer to.
#[derive(Clone, Debug, Default)]
pub(super) struct Written {
    /// The position in `shared` of each value that has an entry.
    held: Map<values::Held, usize>,
    shared: usize,
    audiences: usize,
}

struct Writer<'a> {
    story: &'a Story,
    state: &'a State,
    world: &'a Storyworld,
    /// The story as the file has it, if this is an addition.
    earlier: Option<&'a Story>,
    /// What changes are measured from: that story's facts, or else the world's first.
    before: &'a Facts,
    initiatives: Vec<stored::Name>,
    written: &'a mut Written,
    shared: Vec<stored::Shared>,
    /// The pages that what has been written refers to.
    referred: RefCell<BitSet>,
    /// What is not forgotten, unless nothing is.
    kept: Option<Kept>,
}

/// The whole story, or what has to be added to a file that holds an earlier one.
pub(super) fn story(story: &Story, earlier: Option<&Story>, written: &mut Written) -> stored::Story {
    write(story, earlier, written, None).0
}

fn write(
    story: &Story,
    earlier: Option<&Story>,
    written: &mut Written,
    forgets_before: Option<u32>,
) -> (stored::Story, Option<Kept>) {
    // Following a player's picks runs scripts, which only a copy may do.
    let mut story = Cow::Borrowed(story);
    let trail = flow::Trail::of(&mut story);
    let (state, world) = (&story.state, story.state.world());
    let initiatives = distinct(world.initiatives.iter().map(|each| &each.name.id));
    let before = &earlier.map_or(&story.world.program.start, |earlier| &earlier.state).facts;
    let mut writer = Writer {
        story: &story,
        state,
        world,
        earlier,
        before,
        initiatives,
        written,
        shared: Vec::new(),
        referred: RefCell::default(),
        kept: None,
    };
    writer.kept = forgets_before.map(|minute| writer.find_what_is_kept(minute, &trail));
    writer.told_lies();
    let (audiences, first_page, pages) = writer.pages();
    let variable = |at: usize| (&world.variables[at], state.facts.variables[at]);
    let variables: Vec<_> =
        writer.listed(&state.facts.variables, &before.variables).into_iter().map(variable).collect();
    let attempts = changed(state.facts.attempts.entries(), before.attempts.entries()).into_iter();
    let attempts = attempts.map(|at| state.facts.attempts.entries()[at]);
    let attempts: Vec<_> =
        attempts.filter(|&attempt| writer.kept.is_none() || writer.is_cooling_down(attempt)).collect();
    let (transcript, transcript_lines) = writer.transcript();
    let numbering = &state.facts.history.numbering;
    // The world's names are in the first record.
    let names = earlier.is_none().then_some(world);
    let stored = stored::Story {
        world: world.id.clone(),
        seed: state.facts.seed,
        dice: state.facts.dice.state(),
        players_dice: story.flow.players_dice.state(),
        minute: state.facts.now,
        ended: state.facts.ended,
        ending: writer.value(&Type::Text, state.facts.ending),
        verbs: names.iter().flat_map(|world| &world.verbs).map(verb_names).collect(),
        words: names
            .iter()
            .flat_map(|world| &world.word_types)
            .map(|each| (each.name.id.clone(), ids(&each.members)))
            .collect(),
        hints: names.map(super::names::hints),
        variables: variables
            .into_iter()
            .map(|(each, value)| (each.name.id.clone(), writer.value(&each.ty, value)))
            .collect(),
        actors: writer.actors(),
        props: writer.props(),
        stages: writer.stages(),
        qualities: writer.qualities(),
        spawned: writer.spawned(),
        numbering: names.map_or_else(Default::default, |_| (numbering.kept.clone(), numbering.forgotten)),
        audiences,
        first_page,
        pages,
        hearings: writer.hearings(),
        time_alarms: writer.time_alarms(),
        meeting_alarms: writer.meeting_alarms(),
        promises: writer.promises(),
        attempts: attempts.into_iter().map(|(deed, minute)| (writer.value(&Type::Sentence, deed), minute)).collect(),
        played: state.facts.played.iter().map(|(&scene, &minute)| (writer.verb(scene), minute)).collect(),
        players: writer.players(),
        narration: writer.narration(),
        transcript,
        transcript_lines,
        as_stood: writer.as_stood(),
        unread: writer.unread(),
        drama: writer.drama(),
        flow: writer.flow(&trail),
        schedule: writer.schedule(),
        initiatives: names.map_or(Vec::new(), |_| writer.initiatives),
        shared: writer.shared,
    };
    (stored, writer.kept)
}

fn ids(names: &[dramaturg_world::Name]) -> Vec<stored::Name> {
    distinct(names.iter().map(|name| &name.id))
}

fn verb_names(verb: &dramaturg_world::Verb) -> stored::Verb {
    let sockets = distinct(verb.sockets.iter().map(|socket| &socket.name.id));
    stored::Verb { name: verb.name.id.clone(), sockets, roles: distinct(verb.roles.iter().map(|role| &role.name.id)) }
}

/// The positions of the entries that are new, or have changed.
fn changed<T: Clone + PartialEq>(now: &Table<T>, before: &Table<T>) -> Vec<usize> {
    let mut positions = Vec::new();
    now.for_each_difference(before, |at| positions.push(at));
    positions
}

impl Writer<'_> {
    /// The positions to write of a table that a whole save lists in full.
    fn listed<T: Clone + PartialEq>(&self, now: &Table<T>, before: &Table<T>) -> Vec<usize> {
        if self.earlier.is_some() { changed(now, before) } else { (0..now.len()).collect() }
    }

    fn page_if_any(&self, page: Raw) -> Option<stored::PageNumber> {
        self.referred.borrow_mut().insert(some(page)?);
        Some(page as u32)
    }

    fn name(&self, ty: &Type, value: Raw) -> stored::Name {
        self.state.facts.identifier(ty, value)
    }

    fn actor(&self, actor: Raw) -> stored::Name {
        self.name(&Type::Actor, actor)
    }

    fn actor_if_any(&self, actor: Raw) -> Option<stored::Name> {
        some(actor).map(|actor| self.actor(actor))
    }

    fn actor_list(&self, actors: &[Raw]) -> Vec<stored::Name> {
        actors.iter().map(|&actor| self.actor(actor)).collect()
    }

    fn stage(&self, stage: Raw) -> stored::Name {
        self.name(&Type::Stage, stage)
    }

    fn verb(&self, verb: Raw) -> stored::Name {
        self.name(&Type::Verb, verb)
    }
}
