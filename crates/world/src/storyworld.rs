//! A whole world.

use serde::{Deserialize, Serialize};

use crate::{
    Actor, ActorId, Background, Function, Initiative, Kind, Name, Procedure, Prop, Relation, Spot, Stage, Test,
    TextLine, Trait, Type, Variable, Verb, WordType,
};

/// Everything that a story needs besides a seed and choices. Lists are in declaration order,
/// after the built-in entries that the id types name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Storyworld {
    pub title: String,
    /// What saves know the world by.
    pub id: String,
    pub background: Background,
    /// A style sheet for the web player, as a path like a picture's.
    pub style: Option<String>,
    pub protagonist: ActorId,
    /// Those whom a player may pick instead.
    #[serde(default, skip_serializing_if = "crate::compiled::is_default")]
    pub other_protagonists: Vec<ActorId>,
    /// The minute of the day at which the story starts, if it has a clock.
    #[serde(default, skip_serializing_if = "crate::compiled::is_default")]
    pub starts: Option<u32>,
    /// Whether replies are kept next to their cues, and trifles left untold.
    #[serde(default, skip_serializing_if = "crate::compiled::is_default")]
    pub attention: bool,
    /// Whether actors keep in mind where they last knew each prop to be.
    #[serde(default, skip_serializing_if = "crate::compiled::is_default")]
    pub tracks_props: bool,
    pub rules: Rules,
    pub open_turns: bool,
    pub time_limit: Option<u32>,
    /// With the default applied: 1440, or 10 under the classic rules.
    pub idle_limit: u32,
    /// The source files' names, libraries too, for [`Spot`]s.
    pub files: Vec<String>,

    pub traits: Vec<Trait>,
    pub relations: Vec<Relation>,
    pub variables: Vec<Variable>,
    pub word_types: Vec<WordType>,
    pub kinds: Vec<Kind>,
    pub tags: Vec<String>,
    pub socket_names: Vec<(String, Type)>,

    pub actors: Vec<Actor>,
    pub props: Vec<Prop>,
    pub stages: Vec<Stage>,
    pub verbs: Vec<Verb>,
    pub initiatives: Vec<Initiative>,
    #[serde(default, skip_serializing_if = "crate::compiled::is_default")]
    pub routines: Vec<crate::Routine>,
    pub endings: Vec<EndingText>,
    pub functions: Vec<Function>,
    pub procedures: Vec<Procedure>,
    /// The one that it is written in comes first. Empty for plain English.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub languages: Vec<crate::Language>,
    /// A compiled world has none.
    #[serde(skip)]
    pub tests: Vec<Test>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rules {
    Standard,
    Classic,
}

/// An `ending`. Its lines are scripts of `the_end`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EndingText {
    pub name: String,
    pub text: Vec<TextLine>,
    pub spot: Spot,
}

impl Storyworld {
    /// The name of the value at `index` of a type whose values are declared, such as actors.
    pub fn name_of(&self, ty: &Type, index: u32) -> Option<&Name> {
        let index = index as usize;
        match ty {
            Type::Actor => self.actors.get(index).map(|actor| &actor.name),
            Type::Prop => self.props.get(index).map(|prop| &prop.name),
            Type::Stage => self.stages.get(index).map(|stage| &stage.name),
            Type::Verb => self.verbs.get(index).map(|verb| &verb.name),
            Type::Trait(_) => self.traits.get(index).map(|each| &each.name),
            Type::Word(words) => self.word_types.get(words.index())?.members.get(index),
            _ => None,
        }
    }

    /// What a player may read about an actor, a prop or a stage.
    pub fn background_of(&self, entity: crate::Entity) -> &Background {
        match entity {
            crate::Entity::Actor(id) => &self.actors[id.index()].background,
            crate::Entity::Prop(id) => &self.props[id.index()].background,
            crate::Entity::Stage(id) => &self.stages[id.index()].background,
        }
    }

    /// Each want with its position in `initiatives`. The `words` type that names wants has them in this order.
    pub fn wants(&self) -> impl Iterator<Item = (usize, &crate::Want)> {
        self.initiatives.iter().enumerate().filter_map(|(at, each)| Some((at, each.want.as_deref()?)))
    }

    /// The time of day in a minute of the story, as `18:05`.
    pub fn clock(&self, minute: u32) -> String {
        let time = (self.starts.unwrap_or(0) + minute % crate::DAY) % crate::DAY;
        format!("{:02}:{:02}", time / 60, time % 60)
    }

    /// A spot as `file:line`.
    pub fn locate(&self, spot: Spot) -> String {
        match self.files.get(spot.file as usize) {
            Some(file) if spot.line > 0 => format!("{file}:{}", spot.line),
            _ => "built in".to_owned(),
        }
    }
}
