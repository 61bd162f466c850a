//! What each name in a save stands for in the world as it is now.

use dramaturg_world::{Nature, ReplyBody, Storyworld, Type, Verb, VerbId, limits, replies};

use super::Report;
use crate::collections::{Map, Set};
use crate::facts::Facts;
use crate::raw::{FATE, NOWHERE, Raw};
use crate::save::names::{Declared, RELATION, Roll, SORTS, guess_libraries};
use crate::save::{quoted, stored};

/// The names of one sort.
pub(super) struct List<'a> {
    what: &'static str,
    pub(super) roll: Roll<'a>,
    report: &'a Report,
}

/// A verb or a `words` type that still exists, with the names inside it.
pub(super) struct Parts<'a> {
    /// The sockets or the members.
    pub(super) members: List<'a>,
    pub(super) roles: List<'a>,
}

pub(super) struct Directory<'a> {
    pub(super) actors: List<'a>,
    pub(super) props: List<'a>,
    pub(super) stages: List<'a>,
    pub(super) verbs: List<'a>,
    pub(super) variables: List<'a>,
    pub(super) initiatives: List<'a>,
    pub(super) word_types: List<'a>,
    /// By the stored name of the sort.
    pub(super) qualities: Map<&'static str, List<'a>>,
    /// By the position in the world.
    pub(super) verb_parts: Map<Raw, Parts<'a>>,
    pub(super) word_parts: Map<Raw, Parts<'a>>,
}

impl<'a> List<'a> {
    /// Reports a name that no longer exists.
    pub(super) fn find(&self, name: &str) -> Option<Raw> {
        self.find_quietly(name).or_else(|| self.report.miss(self.what, name))
    }

    pub(super) fn find_quietly(&self, name: &str) -> Option<Raw> {
        let unlisted = || self.report.damage(&format!("it speaks of {}, which it does not list", quoted(name)));
        *self.roll.names.get(name).or_else(unlisted)?
    }
}

impl<'a> Directory<'a> {
    /// `None` if the save lists a name twice.
    pub(super) fn new(saved: &'a stored::Story, facts: &Facts, report: &'a Report) -> Option<Self> {
        let world = facts.world();
        let from_libraries =
            saved.hints.as_ref().map(|hints| Set::from_iter(hints.from_libraries.iter().map(String::as_str)));
        // `key` is what the hints call the list.
        let keyed_list = |what, key: &str, listed: Vec<&'a String>, declared: &[Declared]| {
            let were_library = match &from_libraries {
                Some(known) => listed.iter().map(|name| known.contains(&*format!("{key}:{name}"))).collect(),
                None => guess_libraries(&listed, declared),
            };
            Some(List { what, roll: Roll::call(&listed, &were_library, declared)?, report })
        };
        let list = |what, listed, declared: Vec<Declared>| keyed_list(what, what, listed, &declared);
        let (saved_replies, saved_verbs) =
            saved.verbs.iter().map(|each| &each.name).partition(|name| name.contains('/'));
        let actors = Declared::all((0..).map_while(|actor| facts.name_of(&Type::Actor, actor)));
        let props = Declared::all((0..).map_while(|prop| facts.name_of(&Type::Prop, prop)));
        let stages = Declared::all(world.stages.iter().map(|each| &each.name));
        let variables = Declared::all(world.variables.iter().map(|each| &each.name));
        let initiatives = Declared::all(world.initiatives.iter().map(|each| &each.name));
        let word_types = Declared::all(world.word_types.iter().map(|each| &each.name));
        let mut names = Self {
            actors: keyed_list("actor", "actor", saved.actors.iter().map(|each| &each.name).collect(), &actors)?,
            props: list("prop", saved.props.iter().map(|each| &each.name).collect(), props)?,
            stages: list("stage", saved.stages.iter().map(|each| &each.name).collect(), stages)?,
            verbs: list("verb", saved_verbs, declared_verbs(world))?,
            variables: list("variable", saved.variables.iter().map(|each| &each.0).collect(), variables)?,
            initiatives: list("initiative", saved.initiatives.iter().collect(), initiatives)?,
            word_types: list("words type", saved.words.iter().map(|each| &each.0).collect(), word_types)?,
            qualities: Map::default(),
            verb_parts: Map::default(),
            word_parts: Map::default(),
        };
        add_replies(&mut names.verbs.roll, &saved_replies, saved.hints.as_ref(), world)?;
        let first = |list: &List| list.roll.names.first().and_then(|(_, meaning)| *meaning);
        let is_whole = first(&names.actors) == Some(FATE) && first(&names.stages) == Some(NOWHERE);
        report.require(is_whole, "it lacks Fate or Nowhere");

        let qualities = |sort| saved.qualities.iter().filter(|each| each.sort == sort).map(|each| &each.name).collect();
        for (sort, what) in SORTS {
            let (ids, traits): (Vec<Raw>, Vec<_>) =
                (0..).zip(&world.traits).filter(|(_, each)| each.sort == sort).unzip();
            let mut declared = Declared::all(traits.iter().map(|each| &each.name));
            declared.iter_mut().zip(ids).for_each(|(each, id)| each.value = id);
            names.qualities.insert(what, list(what, qualities(what), declared)?);
        }
        let relations = Declared::all(world.relations.iter().map(|each| &each.name));
        names.qualities.insert(RELATION, list(RELATION, qualities(RELATION), relations)?);

        let renamed: Map<&str, &[String]> =
            actors.iter().filter(|each| !each.was.is_empty()).map(|each| (&*each.id, &*each.was)).collect();
        for stored::Verb { name, sockets, roles } in &saved.verbs {
            report.require(sockets.len() <= limits::SOCKETS, "a verb in it has too many sockets");
            if let Some(id) = names.verbs.find_quietly(name) {
                let verb = &world.verbs[id as usize];
                let members = list("socket", sockets.iter().collect(), declared_sockets(verb, &renamed))?;
                let declared = Declared::all(verb.roles.iter().map(|role| &role.name));
                let roles = keyed_list("role", &format!("role:{name}"), roles.iter().collect(), &declared)?;
                names.verb_parts.insert(id, Parts { members, roles });
            }
        }
        for (name, members) in &saved.words {
            if let Some(id) = names.word_types.find_quietly(name) {
                let declared = Declared::all(world.word_types[id as usize].members.iter());
                let members = list("word", members.iter().collect(), declared)?;
                names.word_parts.insert(id, Parts { members, roles: list("role", Vec::new(), Vec::new())? });
            }
        }
        Some(names)
    }
}

fn declared_verbs(world: &Storyworld) -> Vec<Declared> {
    let mut verbs = Declared::all(world.verbs.iter().map(|verb| &verb.name));
    verbs.retain(|each| world.verbs[each.value as usize].nature != Nature::Reply);
    verbs
}

/// A reply follows its scene through a rename, and is found again when it is reworded.
fn add_replies<'a>(
    verbs: &mut Roll<'a>,
    listed: &[&'a String],
    hints: Option<&stored::Hints>,
    world: &Storyworld,
) -> Option<()> {
    let bodies = hints.into_iter().flat_map(|hints| &hints.reply_bodies);
    let bodies: Map<&String, ReplyBody> =
        bodies.map(|&(ref id, wording, behaviour)| (id, ReplyBody { wording, behaviour })).collect();
    let then: Vec<_> =
        listed.iter().map(|&id| replies::Record { id: id.clone(), body: bodies.get(id).copied() }).collect();
    let now = replies::follow_from(&then, world, &|scene| (*verbs.names.get(scene)?).map(|id| VerbId(id as u32)));
    listed.iter().try_for_each(|&id| verbs.add(id, now.get(id).map(|reply| Raw::from(reply.0))))
}

/// A member of a scene's cast may be named after its actor, and so follows him through a rename.
fn declared_sockets(verb: &Verb, renamed_actors: &Map<&str, &[String]>) -> Vec<Declared> {
    let mut sockets = Declared::all(verb.sockets.iter().map(|socket| &socket.name));
    if matches!(verb.nature, Nature::Scene(_) | Nature::Reply) {
        for socket in &mut sockets {
            socket.was.extend_from_slice(renamed_actors.get(&*socket.id).copied().unwrap_or_default());
        }
    }
    sockets
}
