//! Marks the identifiers of libraries' declarations that the world's own hide, to tell the two apart.

use std::collections::HashSet;

use dramaturg_world::{Aim, LIBRARY_MARK, Name, Storyworld, TraitSort, Verb};

/// Each group is of what a save or a host's path could confuse.
pub(super) fn mark(world: &mut Storyworld) {
    macro_rules! names {
        ($($list:ident),*) => { std::iter::empty()$(.chain(world.$list.iter_mut().map(|each| &mut each.name)))* };
    }
    mark_group(names!(actors, props, stages));
    mark_group(names!(functions, procedures));
    mark_group(names!(variables));
    mark_group(names!(word_types));
    mark_group(names!(kinds));
    mark_group(names!(initiatives));
    mark_group(names!(routines));
    world.word_types.iter_mut().for_each(|words| mark_group(words.members.iter_mut()));
    mark_group(names!(verbs));
    mark_replies(&mut world.verbs);
    let of_actors = world.traits.iter_mut().filter(|each| matches!(each.sort, TraitSort::Actor | TraitSort::Mood));
    mark_group(of_actors.map(|each| &mut each.name).chain(names!(relations)));
    for sort in [TraitSort::Prop, TraitSort::Stage] {
        mark_group(world.traits.iter_mut().filter(|each| each.sort == sort).map(|each| &mut each.name));
    }
}

fn mark_group<'a>(names: impl Iterator<Item = &'a mut Name>) {
    let (of_libraries, others): (Vec<_>, Vec<_>) = names.partition(|name| name.from_library);
    if !of_libraries.is_empty() {
        let taken: HashSet<&str> = others.iter().map(|name| name.id.as_str()).collect();
        of_libraries
            .into_iter()
            .filter(|name| taken.contains(name.id.as_str()))
            .for_each(|name| name.id += LIBRARY_MARK);
    }
}

/// A reply's identifier starts with its scene's.
fn mark_replies(verbs: &mut [Verb]) {
    let is_marked = |verb: &Verb| verb.name.from_library && verb.name.id.ends_with(LIBRARY_MARK);
    let mut waiting: Vec<usize> = (0..verbs.len()).filter(|&at| is_marked(&verbs[at])).collect();
    while let Some(at) = waiting.pop() {
        let verb = &mut verbs[at];
        if let Some(end) = verb.name.id.find('/') {
            verb.name.id.insert_str(end, LIBRARY_MARK);
        }
        waiting.extend(verb.replies.iter().filter_map(|reply| match reply.aim {
            Aim::Verb(reply) => Some(reply.index()),
            _ => None,
        }));
    }
}
