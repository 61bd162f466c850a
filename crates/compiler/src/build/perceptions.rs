//! What an actor is declared to believe about others.

use dramaturg_syntax::{Kind, Node, Token};
use dramaturg_world::{Constant, Entity, Expr, Perception, Type};

use super::{actors::entity, setting::Setting};
use crate::{
    codes::Code,
    declare::{Owner, Quality},
    script::Script,
};

/// `perceives X.TRAIT …` or `confidence X.TRAIT …`, or a table of them: `perceives TRAIT { X … }`.
pub(super) fn perceptions(script: &mut Script, setting: &Setting, all: &mut Vec<Perception>) {
    let is_table = setting.node.child(Kind::Block).is_some();
    match setting.values.split_first() {
        Some((which, keys)) if is_table && which.kind() == Kind::Name => {
            for row in Setting::all(script, &setting.node, "a table of perceptions") {
                let values: Vec<_> = keys.iter().chain(&row.values).cloned().collect();
                all.extend(which.name().and_then(|which| perception(script, setting, &row.word, &which, &values)));
            }
        }
        Some((member, rest))
            if !is_table
                && member.expr().is_some_and(|owner| owner.kind() == Kind::Name)
                && member.kind() == Kind::Member =>
        {
            let keys = member.child(Kind::Args).into_iter().flat_map(|args| args.nodes()).filter_map(|key| key.expr());
            let values: Vec<_> = keys.chain(rest.iter().cloned()).collect();
            let names = member.expr().and_then(|owner| owner.name()).zip(member.name());
            all.extend(names.and_then(|(owner, which)| perception(script, setting, &owner, &which, &values)));
        }
        _ => _ = setting.malformed::<()>(script, "WHO.TRAIT VALUE"),
    }
}

/// `values` are the trait's key if it has one, then the value, then any `confidence VALUE`.
fn perception(
    script: &mut Script,
    setting: &Setting,
    owner: &Token,
    which: &Token,
    values: &[Node],
) -> Option<Perception> {
    let of = entity(script, owner)?;
    let holder = match of {
        Entity::Actor(actor) => {
            script.not_fate(&Expr::Constant(Constant::Actor(actor)), which).map(|()| Owner::Actor)?
        }
        Entity::Prop(_) => Owner::Prop,
        Entity::Stage(_) => Owner::Stage,
    };
    let (values, confidence) = match values {
        [before @ .., word, confidence] if word.to_string() == "confidence" => (before, Some(confidence)),
        [before @ .., confidence] if setting.word.text() == "confidence" => (before, Some(confidence)),
        _ => (values, None),
    };
    let as_item = Setting { node: setting.node.clone(), word: which.clone(), values: values.to_vec() };
    let (id, low) = match as_item.quality(script, holder, &[])? {
        (Quality::Trait(id), low) => (id, low),
        (Quality::Broken, _) => return None,
        (Quality::Relation(_), _) => {
            let help = "`set` it in `on once_upon_a_time { do { … } }`";
            return script.report.refuse(Code::BadItem, which, "a view of a relation cannot be declared", help);
        }
    };
    let confidence = confidence.and_then(|confidence| script.bnumber(confidence));
    if setting.word.text() == "perceives" {
        let seen = as_item.trait_value(script, id, low)?;
        return Some(Perception { of, id, key: seen.key, value: Some(seen.value), confidence });
    }
    let key = match (script.names.traits[id.index()].1.key, values, confidence) {
        (None, [], Some(_)) => 0,
        (Some(words), [key], Some(_)) => {
            if let Constant::Word(_, key) = script.constant(key, &Type::Word(words))? {
                key
            } else {
                return None;
            }
        }
        _ => return setting.malformed(script, "WHO.TRAIT BNUMBER"),
    };
    Some(Perception { of, id, key, value: None, confidence })
}
