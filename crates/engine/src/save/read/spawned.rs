//! Reads the actors and props that were made as the story ran, before anything can refer to them.

use dramaturg_world::{ActorId, KindId, Name, Pronouns, PropId, Storyworld};

use super::Report;
use crate::facts::{Facts, Newcomer, Pattern};
use crate::limits;
use crate::save::stored;

pub(super) fn add(saved: &stored::Story, facts: &mut Facts, report: &Report) -> Option<()> {
    for stored::Spawned { name, like, display, pronouns } in &saved.spawned {
        let pattern = pattern(like, facts.world(), report)?;
        let is_new = name.contains('@') && !name.contains('#') && facts.cast.spawned.position(name.as_str()).is_none();
        let fits = display.len().max(name.len()) <= limits::TEXT && facts.has_room_for(pattern);
        report.require(is_new && fits, "something that was spawned in it could not have been")?;
        let pronouns = pronouns.map(|pronouns| match pronouns {
            stored::Pronouns::He => Pronouns::He,
            stored::Pronouns::She => Pronouns::She,
            stored::Pronouns::They => Pronouns::They,
            stored::Pronouns::It => Pronouns::It,
        });
        facts.add_newcomer(name, Newcomer { pattern, name: display.clone(), pronouns }, false);
    }
    Some(())
}

/// One whose pattern is gone stays, with all that the save has of him.
fn pattern(like: &str, world: &Storyworld, report: &Report) -> Option<Pattern> {
    let (sort, id) = like.split_once(':').unwrap_or_default();
    let (found, otherwise) = match sort {
        "kind" => (
            position(world.kinds.iter().map(|each| &each.name), id).map(|at| Pattern::Kind(KindId(at))),
            Pattern::AnyActor,
        ),
        "actor" => (
            position(world.actors.iter().map(|each| &each.name), id).map(|at| Pattern::Actor(ActorId(at))),
            Pattern::AnyActor,
        ),
        "prop" => (
            position(world.props.iter().map(|each| &each.name), id).map(|at| Pattern::Prop(PropId(at))),
            Pattern::AnyProp,
        ),
        _ => return report.damage("something in it was spawned from no sort of thing"),
    };
    let found = found.filter(|pattern| pattern.name(world).is_some());
    if found.is_none() && !id.is_empty() {
        report.miss::<()>(sort, id);
    }
    Some(found.unwrap_or(otherwise))
}

fn position<'a>(mut names: impl Iterator<Item = &'a Name> + Clone, id: &str) -> Option<u32> {
    let exact = names.clone().position(|name| name.id == id);
    exact.or_else(|| names.position(|name| name.was_called(id))).map(|at| at as u32)
}
