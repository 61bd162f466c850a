//! The world's heading, its names, and the kinds of state that it declares.

use std::collections::BTreeSet;

use super::{Checked, Checker, at, minutes, require};
use crate::{ActorId, Kind, Name, Nature, Rules, Trait, TraitSort, Type, limits};

/// The sorts of the traits that every world starts with.
const BUILT_IN_TRAITS: [TraitSort; 6] =
    [TraitSort::Actor, TraitSort::Actor, TraitSort::Mood, TraitSort::Mood, TraitSort::Mood, TraitSort::Mood];
const BUILT_IN_RELATIONS: usize = 4;

/// How many quantifiers and directions there are at least.
const BUILT_IN_WORDS: [usize; 2] = [11, 12];

/// Saves join identifiers with these marks, and messages print them as they are.
pub(super) fn is_identifier(id: &str) -> bool {
    !id.is_empty() && !id.contains(|letter: char| letter.is_control() || ":#/".contains(letter))
}

/// A picture or a style sheet must be inside the world's folder.
pub(super) fn path(path: Option<&String>) -> Checked {
    let is_name = |part: &str| {
        !matches!(part, "" | "." | "..") && !part.contains(|letter: char| letter.is_control() || ":\\".contains(letter))
    };
    require(path.is_none_or(|path| path.split('/').all(is_name)), "a path leads out of the world's folder")
}

pub(super) fn distinct(names: &mut dyn Iterator<Item = &Name>) -> Checked {
    let mut seen = BTreeSet::new();
    for name in names {
        require(is_identifier(&name.id) && seen.insert(&name.id), "a name is malformed, or declared twice")?;
    }
    Ok(())
}

impl<'a> Checker<'a> {
    pub(super) fn heading(&self) -> Checked {
        let world = self.world;
        let sizes = [world.actors.len(), world.props.len(), world.stages.len(), world.verbs.len()];
        require(sizes.iter().all(|&size| size <= limits::CAST), "it has too many actors, props, stages or verbs")?;
        let has_built_ins = !world.stages.is_empty()
            && world.traits.len() >= BUILT_IN_TRAITS.len()
            && world.traits.iter().zip(BUILT_IN_TRAITS).all(|(each, sort)| each.sort == sort && each.is_plain())
            && world.relations.len() >= BUILT_IN_RELATIONS
            && world.relations[..BUILT_IN_RELATIONS].iter().all(|each| each.ty == Type::BNumber)
            && world.word_types.len() >= BUILT_IN_WORDS.len()
            && world.word_types.iter().zip(BUILT_IN_WORDS).all(|(each, least)| each.members.len() >= least);
        require(has_built_ins, "it lacks what every world has")?;
        let is_playable = |actor: &ActorId| *actor != ActorId::FATE && actor.index() < world.actors.len();
        require(world.other_protagonists.iter().chain([&world.protagonist]).all(is_playable), "it has no protagonist")?;
        require(world.starts.is_none_or(|time| time < crate::DAY), "it starts at no time of day")?;
        world.time_limit.into_iter().chain([world.idle_limit]).try_for_each(|limit| minutes(limit, 0))?;
        path(world.background.picture.as_ref())?;
        path(world.style.as_ref())?;
        let is_tag =
            |tag: &str| !tag.is_empty() && tag.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        require(world.languages.iter().all(|each| is_tag(&each.tag)), "a language has no proper tag")?;
        require(world.languages.len() <= limits::LANGUAGES, "it has too many languages")?;
        self.names()
    }

    fn names(&self) -> Checked {
        let world = self.world;
        distinct(&mut world.actors.iter().map(|each| &each.name))?;
        distinct(&mut world.props.iter().map(|each| &each.name))?;
        distinct(&mut world.stages.iter().map(|each| &each.name))?;
        distinct(&mut world.variables.iter().map(|each| &each.name))?;
        distinct(&mut world.relations.iter().map(|each| &each.name))?;
        distinct(&mut world.routines.iter().map(|each| &each.name))?;
        distinct(&mut world.initiatives.iter().map(|each| &each.name))?;
        distinct(&mut world.word_types.iter().map(|each| &each.name))?;
        world.word_types.iter().try_for_each(|words| distinct(&mut words.members.iter()))?;
        for sort in [TraitSort::Actor, TraitSort::Prop, TraitSort::Stage, TraitSort::Mood] {
            distinct(&mut world.traits.iter().filter(|each| each.sort == sort).map(|each| &each.name))?;
        }
        distinct(&mut world.verbs.iter().filter(|verb| verb.nature != Nature::Reply).map(|verb| &verb.name))?;
        let mut seen = BTreeSet::new();
        let mut replies = world.verbs.iter().filter(|verb| verb.nature == Nature::Reply).map(|verb| &verb.name.id);
        require(replies.all(|id| id.contains('/') && seen.insert(id)), "a reply is misnamed, or declared twice")
    }

    pub(super) fn declarations(&mut self) -> Result<(), String> {
        let world = self.world;
        self.each("trait", &world.traits, |each| &each.name, Self::declared_trait)?;
        let values = world.traits.iter().map(|each| {
            let owners = match each.sort {
                TraitSort::Actor | TraitSort::Mood => world.actors.len(),
                TraitSort::Prop => world.props.len(),
                TraitSort::Stage => world.stages.len(),
            };
            self.keys(each).saturating_mul(owners.max(limits::LEAST_OWNERS))
        });
        require(values.fold(0, usize::saturating_add) <= limits::TRAIT_VALUES, "it has too many trait values")?;
        self.each(
            "relation",
            &world.relations,
            |each| &each.name,
            |this, each| this.secrecy(each.secret, each.hidden).and(this.constant_of(&each.default, &each.ty)),
        )?;
        self.each(
            "variable",
            &world.variables,
            |each| &each.name,
            |this, each| this.constant_of(&each.initial, &each.ty),
        )?;
        self.each("kind", &world.kinds, |each| &each.name, Self::kind)?;
        Ok(world.socket_names.iter().try_for_each(|(_, ty)| self.ty(ty).map(drop))?)
    }

    fn declared_trait(&mut self, declared: &Trait) -> Checked {
        declared.key.map(|words| at(&self.world.word_types, words.0)).transpose()?;
        require(declared.sort != TraitSort::Mood || declared.is_plain(), "a mood is not a plain bnumber")?;
        self.secrecy(declared.secret, declared.hidden)?;
        self.constant_of(&declared.default, &declared.ty)
    }

    fn secrecy(&self, secret: bool, hidden: bool) -> Checked {
        require(!secret || hidden && self.world.rules == Rules::Standard, "it cannot be secret")
    }

    /// How many values a trait has for each owner.
    pub(super) fn keys(&self, declared: &Trait) -> usize {
        declared.key.map_or(1, |words| self.world.word_types[words.index()].members.len())
    }

    fn kind(&mut self, mut kind: &'a Kind) -> Checked {
        if let Some(member) = &kind.member {
            require(member.name.id == kind.name.id, "its member is not named after it")?;
            self.actor(member)?;
        }
        for _ in 0..=limits::CHAIN {
            let Some(parent) = kind.parent else { return Ok(()) };
            kind = at(&self.world.kinds, parent.0)?;
        }
        Err("its line of parents is too long")
    }
}
