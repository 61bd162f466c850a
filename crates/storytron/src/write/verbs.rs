//! A verb's declaration.

use super::socket_names::SocketNames;
use super::{about, display_name};
use crate::lower::{Lowering, Place, Scope};
use crate::names::{Namespace, is_language_word, snake_case};
use crate::refusal::Result;
use crate::sappho::Kind;
use crate::source::{Item, quote};
use crate::stw::{Presence, Verb, Witnesses};

/// The items of a verb that come from scripts.
pub(super) fn scripts(lowering: &mut Lowering, index: usize) -> Result<Vec<Item>> {
    let world = lowering.world;
    let verb = &world.verbs[index];
    let text = lowering.sentence(index)?;
    let mut items = vec![if text.args.is_empty() { Item::new("text none") } else { Item::new("text ").value(text) }];
    if let Some(script) = &verb.abort {
        let test = lowering.test(script, &Scope::of_verb(index, Place::Abort))?;
        items.extend((test.truth() != Some(false)).then(|| Item::new("abort when ").value(test)));
    }
    let consequences = lowering.statements(&verb.consequences, &Scope::of_verb(index, Place::Consequence))?;
    items.extend((!consequences.is_empty()).then(|| Item::new("do").block(consequences)));
    let mut labels = Namespace::default();
    for (label, role) in &verb.roles {
        let mut label = snake_case(label);
        if is_language_word(&label) && !matches!(label.as_str(), "subject" | "protagonist" | "actor") {
            label += " role";
        }
        let name = labels.claim(if label.trim().is_empty() { "reactor" } else { &label }, "");
        items.extend(lowering.role(&name, &world.roles[role], index)?);
    }
    Ok(items)
}

pub(super) fn declaration(lowering: &Lowering, sockets: &mut SocketNames, index: usize, scripts: Vec<Item>) -> Item {
    let Lowering { world, names, .. } = lowering;
    let (verb, name) = (&world.verbs[index], names.word(Kind::Verb, index));
    let notes: Vec<String> = verb.sockets.iter().filter_map(|(i, s)| sockets.explain(index, *i, &s.note)).collect();
    let socket = |socket: usize| sockets.name(index, socket);
    let declared: Vec<String> = verb.words().map(|(i, s)| format!("{}: {}", socket(i), s.kind.keyword())).collect();
    let mut heading = format!("verb {name}");
    if !declared.is_empty() {
        heading += &format!("({})", declared.chunks(5).map(|line| line.join(", ")).collect::<Vec<_>>().join(",\n  "));
    }
    let mut items = Vec::from_iter(display_name(&world.labels.of(Kind::Verb)[index], &name.replace('_', " ")));
    items.extend(about(&verb.about));
    let settings = settings(verb, &socket);
    items.extend((!settings.is_empty()).then(|| Item::new(settings.join("; "))));
    items.extend(scripts);
    Item::new(heading).noted([notes.join("; ")]).block(items)
}

/// The items that differ from the language's defaults.
fn settings<'a>(verb: &Verb, socket: &dyn Fn(usize) -> &'a str) -> Vec<String> {
    let object = verb.actor_sockets().next();
    let those = |test: &dyn Fn(usize) -> bool| {
        verb.actor_sockets().filter(|index| test(*index)).map(socket).collect::<Vec<_>>().join(", ")
    };
    let or = |names: String, none: &str| if names.is_empty() { none.to_owned() } else { names };
    let present = those(&|index| verb.sockets[&index].presence == Presence::Required);
    let absent = those(&|index| verb.sockets[&index].presence == Presence::Absent);
    let audience = match verb.witnesses {
        Witnesses::OnStage => None,
        Witnesses::Everybody => Some("everybody".to_owned()),
        Witnesses::SubjectOnly => Some("mental_state".to_owned()),
        Witnesses::Nobody => Some("under_the_hood".to_owned()),
        Witnesses::Custom => Some(format!("only {}", or(those(&|index| verb.sockets[&index].witness), "subject"))),
    };
    let expression = verb.expression.trim();
    [
        (!matches!(expression, "" | "null")).then(|| format!("expression {}", quote(expression))),
        (verb.prepare != 1).then(|| format!("prepare {}", verb.prepare.max(0))),
        (verb.takes != 1).then(|| format!("takes {}", verb.takes.max(0))),
        (verb.importance != 0.0).then(|| format!("importance {}", verb.importance)),
        verb.hijackable.then(|| "hijackable".to_owned()),
        audience.map(|audience| format!("audience {audience}")),
        object
            .filter(|object| present != socket(*object))
            .map(|_| format!("present {}", or(present.clone(), "nobody"))),
        (!absent.is_empty()).then(|| format!("absent {absent}")),
        object.filter(|_| verb.occupies_object).map(|object| format!("occupies {}", socket(object))),
    ]
    .into_iter()
    .flatten()
    .collect()
}
