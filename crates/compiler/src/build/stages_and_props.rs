//! Stages and props.

use dramaturg_syntax::Node;
use dramaturg_syntax::vocabulary::{PropSetting, StageSetting};
use dramaturg_world::{ActorId, Background, Constant, Grammar, Prop, Stage, StageId, TraitValue, Type};

use super::{
    FileExists, grammar,
    setting::{Setting, put},
};
use crate::{
    declare::{Owner, Quality, name_of},
    script::Script,
};

pub(super) fn stage(script: &mut Script, node: &Node, exists: FileExists) -> Stage {
    let (name, background) = (name_of(node, script.report), Background::default());
    let mut stage =
        Stage { name, background, x: 0.0, y: 0.0, capacity: None, door_open: true, exits: vec![], traits: vec![] };
    let mut grammar = Grammar::default();
    for setting in Setting::all(script, node, "a stage") {
        match StageSetting::of(setting.word.text()) {
            _ if setting.describes(script, &mut stage.name, &mut stage.background.about) => {}
            _ if grammar::apply(script, &setting, Owner::Stage, &mut grammar) => {}
            Some(StageSetting::Picture) => stage.background.picture = setting.path(script, exists),
            Some(StageSetting::At) => {
                if let Some([x, y]) = setting.take(script, "X, Y") {
                    put(&mut stage.x, script.number(x));
                    put(&mut stage.y, script.number(y));
                }
            }
            Some(StageSetting::Capacity) => {
                let most = dramaturg_world::limits::MINUTES.into();
                stage.capacity =
                    setting.take(script, "NUMBER").and_then(|[n]| script.whole(n, 0, most)).map(|n| n as u32);
            }
            Some(StageSetting::DoorOpen) => put(&mut stage.door_open, setting.flag(script)),
            Some(StageSetting::Exit) => {
                if let Some((direction, to)) = exit(script, &setting) {
                    stage.exits.retain(|earlier| earlier.0 != direction);
                    stage.exits.push((direction, to));
                }
            }
            Some(
                StageSetting::Name
                | StageSetting::About
                | StageSetting::Was
                | StageSetting::Form
                | StageSetting::Plural
                | StageSetting::Pronouns,
            )
            | None => stage.traits.extend(own_trait(script, &setting, Owner::Stage, StageSetting::WORDS)),
        }
    }
    script.report.texts.note_grammar(&stage.name, grammar);
    stage
}

fn exit(script: &mut Script, setting: &Setting) -> Option<(u32, StageId)> {
    let [direction, to] = setting.take(script, "DIRECTION STAGE")?;
    match (script.constant(direction, &Type::DIRECTION), script.constant(to, &Type::Stage)) {
        (Some(Constant::Word(_, direction)), Some(Constant::Stage(to))) => Some((direction, to)),
        _ => None,
    }
}

pub(super) fn prop(script: &mut Script, node: &Node, exists: FileExists) -> Prop {
    let mut prop = Prop {
        name: name_of(node, script.report),
        background: Background::default(),
        location: StageId::NOWHERE,
        owner: ActorId::FATE,
        carried: false,
        visible: true,
        in_play: true,
        traits: Vec::new(),
    };
    let mut grammar = Grammar::default();
    for setting in Setting::all(script, node, "a prop") {
        match PropSetting::of(setting.word.text()) {
            _ if setting.describes(script, &mut prop.name, &mut prop.background.about) => {}
            _ if grammar::apply(script, &setting, Owner::Prop, &mut grammar) => {}
            Some(PropSetting::Picture) => prop.background.picture = setting.path(script, exists),
            Some(PropSetting::Location) => put(&mut prop.location, setting.stage(script)),
            Some(PropSetting::Owner) => put(&mut prop.owner, setting.actor(script)),
            Some(PropSetting::Carried) => put(&mut prop.carried, setting.flag(script)),
            Some(PropSetting::Visible) => put(&mut prop.visible, setting.flag(script)),
            Some(PropSetting::InPlay) => put(&mut prop.in_play, setting.flag(script)),
            Some(
                PropSetting::Name
                | PropSetting::About
                | PropSetting::Was
                | PropSetting::Form
                | PropSetting::Plural
                | PropSetting::Pronouns,
            )
            | None => prop.traits.extend(own_trait(script, &setting, Owner::Prop, PropSetting::WORDS)),
        }
    }
    script.report.texts.note_grammar(&prop.name, grammar);
    prop
}

fn own_trait(script: &mut Script, setting: &Setting, owner: Owner, items: &[&str]) -> Option<TraitValue> {
    let (Quality::Trait(id), low) = setting.quality(script, owner, items)? else { return None };
    setting.trait_value(script, id, low)
}
