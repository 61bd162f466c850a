//! Actors, and the kinds that give them defaults.

use dramaturg_syntax::vocabulary::ActorSetting;
use dramaturg_syntax::{Node, Token};
use dramaturg_world::{
    self as world, Actor, Constant, Entity, Grammar, KindId, Portrait, Pronouns, RelationId, TraitId, TraitSort,
};

use super::{
    FileExists, grammar,
    perceptions::perceptions,
    setting::{Setting, from_pole, put, word_of},
};
use crate::{
    codes::Code,
    declare::{Meaning, Owner, Quality, name_of},
    limits,
    script::Script,
};

/// An actor or a kind, with what its kinds gave it.
#[derive(Clone)]
struct Draft {
    actor: Actor,
    display: Option<String>,
    pronouns: Option<Pronouns>,
    grammar: Grammar,
    /// The bytes of source that went into it.
    size: usize,
}

pub(super) fn build(script: &mut Script, exists: FileExists, can_spawn: bool) -> (Vec<world::Kind>, Vec<Actor>) {
    let (names, nodes) = (script.names, &script.names.kinds);
    let kind = |node| world::Kind { name: name_of(node, script.report), parent: parent(script, node), member: None };
    let mut kinds: Vec<_> = nodes.iter().map(kind).collect();
    let depths: Vec<_> = (0..kinds.len()).map(|index| depth(script, &mut kinds, index)).collect();
    let mut order: Vec<_> = (0..kinds.len()).collect();
    order.sort_by_key(|index| depths[*index]);
    let mut drafts: Vec<Option<Draft>> = vec![None; kinds.len()];
    for index in order {
        drafts[index] = Some(Draft::read(script, &nodes[index], kinds[index].parent, &drafts, exists));
    }
    let actor = |node| {
        let draft = Draft::read(script, node, parent(script, node), &drafts, exists);
        script.report.texts.note_grammar(&draft.actor.name, draft.grammar.clone());
        draft.finish()
    };
    let actors = names.actors.iter().map(actor).collect();
    for ((id, kind), draft) in (0..).zip(&mut kinds).zip(drafts).filter(|_| can_spawn) {
        kind.member = draft.map(|draft| Box::new(Actor { kind: Some(KindId(id)), ..draft.finish() }));
    }
    (kinds, actors)
}

fn parent(script: &Script, node: &Node) -> Option<KindId> {
    let is_kind = |meaning: &Meaning| if let Meaning::Kind(id) = meaning { Some(*id) } else { None };
    script.names.find(&node.names().nth(1)?, "kind", script.report, is_kind)
}

/// How many ancestors a kind has. A line that is circular or too long is reported, and cut.
fn depth(script: &Script, kinds: &mut [world::Kind], index: usize) -> usize {
    let line = std::iter::successors(kinds[index].parent, |kind| kinds[kind.index()].parent);
    let ancestors: Vec<_> = line.take(limits::CHAIN + 1).collect();
    let (node, name) = (&script.names.kinds[index], &kinds[index].name.id);
    if ancestors.contains(&KindId(index as u32)) {
        script.report.tell(
            Code::Circular,
            node,
            format!("`{name}` is a kind of itself"),
            "remove the parent of one kind in the ring",
        );
    } else if ancestors.len() > limits::CHAIN {
        let message = format!("`{name}` has more than {} kinds above it", limits::CHAIN);
        script.report.tell(Code::TooDeep, node, message, "join some of them");
    } else {
        return ancestors.len();
    }
    kinds[index].parent = None;
    0
}

impl Draft {
    fn blank() -> Self {
        Self { actor: Actor::default(), display: None, pronouns: None, grammar: Grammar::default(), size: 0 }
    }

    fn read(
        script: &mut Script,
        node: &Node,
        kind: Option<KindId>,
        kinds: &[Option<Draft>],
        exists: FileExists,
    ) -> Self {
        let inherited =
            kind.and_then(|kind| kinds[kind.index()].as_ref()).filter(|draft| script.report.afford(draft.size, node));
        let mut draft = inherited.cloned().unwrap_or_else(Self::blank);
        (draft.actor.name, draft.actor.kind) = (name_of(node, script.report), kind);
        for setting in Setting::all(script, node, "an actor") {
            draft.size += setting.node.range().len();
            draft.apply(script, &setting, exists);
        }
        draft
    }

    fn finish(self) -> Actor {
        let Self { mut actor, display, pronouns, .. } = self;
        put(&mut actor.name.display, display);
        actor.pronouns = pronouns.unwrap_or(if actor.male { Pronouns::He } else { Pronouns::She });
        actor
    }

    fn apply(&mut self, script: &mut Script, setting: &Setting, exists: FileExists) {
        let actor = &mut self.actor;
        match ActorSetting::of(setting.word.text()) {
            Some(ActorSetting::Name) => self.display = setting.string(script),
            _ if setting.describes(script, &mut actor.name, &mut actor.background.about) => {}
            Some(ActorSetting::Form | ActorSetting::Plural)
                if grammar::apply(script, setting, Owner::Actor, &mut self.grammar) => {}
            Some(ActorSetting::Picture) => match setting.node.clause("when") {
                Some(mood) => actor.portraits.extend(portrait(script, setting, &mood, exists)),
                None => actor.background.picture = setting.path(script, exists),
            },
            Some(ActorSetting::Male) => put(&mut actor.male, setting.flag(script)),
            Some(ActorSetting::Pronouns) => self.pronouns = grammar::pronouns(script, setting),
            Some(ActorSetting::Location) => put(&mut actor.location, setting.stage(script)),
            Some(ActorSetting::Active) => put(&mut actor.active, setting.flag(script)),
            Some(ActorSetting::Unconscious) => put(&mut actor.unconscious, setting.flag(script)),
            Some(ActorSetting::DontMoveMe) => put(&mut actor.dont_move_me, setting.flag(script)),
            Some(ActorSetting::SpyingOn) => put(&mut actor.spying_on, setting.actor(script)),
            Some(ActorSetting::TargetStage) => put(&mut actor.target_stage, setting.stage(script)),
            Some(ActorSetting::Weight) => actor.weights.extend(leaning(script, setting)),
            Some(ActorSetting::Accordance) => actor.accordances.extend(leaning(script, setting)),
            Some(ActorSetting::Perceives | ActorSetting::Confidence) => {
                perceptions(script, setting, &mut actor.perceptions)
            }
            Some(ActorSetting::UnawareOf) => {
                actor.unaware_of.extend(setting.words(script).iter().filter_map(|name| entity(script, name)))
            }
            Some(
                ActorSetting::About
                | ActorSetting::Was
                | ActorSetting::Override
                | ActorSetting::Form
                | ActorSetting::Plural,
            )
            | None => match setting.quality(script, Owner::Actor, ActorSetting::WORDS) {
                Some((Quality::Trait(id), low)) => actor.traits.extend(setting.trait_value(script, id, low)),
                Some((Quality::Relation(id), low)) => actor.relations.extend(relation(script, setting, id, low)),
                _ => {}
            },
        }
    }
}

fn portrait(script: &mut Script, setting: &Setting, mood: &Node, exists: FileExists) -> Option<Portrait> {
    let picture = setting.path(script, exists);
    let pole = word_of(mood).or_else(|| setting.malformed(script, "\"…\" when MOOD"))?;
    let (mood, low) = script.names.plain_trait(&pole, TraitSort::Mood, script.report)?;
    Some(Portrait { mood, high: !low, picture: picture? })
}

/// A `weight` or an `accordance`.
fn leaning(script: &mut Script, setting: &Setting) -> Option<(TraitId, f32)> {
    let [which, value] = setting.take(script, "TRAIT BNUMBER")?;
    let which = word_of(which).or_else(|| setting.malformed(script, "TRAIT BNUMBER"))?;
    let (id, low) = script.names.plain_trait(&which, TraitSort::Actor, script.report)?;
    script.bnumber(value).map(|value| (id, if low { 0.0 - value } else { value }))
}

fn as_entity(constant: &Constant) -> Option<Entity> {
    match *constant {
        Constant::Actor(id) => Some(Entity::Actor(id)),
        Constant::Prop(id) => Some(Entity::Prop(id)),
        Constant::Stage(id) => Some(Entity::Stage(id)),
        _ => None,
    }
}

pub(super) fn entity(script: &Script, name: &Token) -> Option<Entity> {
    let is_entity = |meaning: &Meaning| if let Meaning::Value(constant) = meaning { as_entity(constant) } else { None };
    script.names.find(name, "actor, prop or stage", script.report, is_entity)
}

fn relation(
    script: &mut Script,
    setting: &Setting,
    id: RelationId,
    low: bool,
) -> Option<(RelationId, Entity, Constant)> {
    let (other, value) = setting.keyed_value(script, &id.toward(), &script.names.relations[id.index()].1.ty)?;
    Some((id, as_entity(&other)?, from_pole(value, low)))
}
