//! Pins the fields and variants that compiled worlds are made of. They may be added to, and no more.

use std::collections::BTreeSet;

use dramaturg_world::*;
use serde_reflection::{ContainerFormat, Tracer, TracerConfig};

/// One line for each field and each variant.
fn schema() -> BTreeSet<String> {
    let mut tracer = Tracer::new(TracerConfig::default());
    // An enum is traced in full only when it is asked for. `registry` names any that is left out.
    macro_rules! trace {
        ($($ty:ty),*) => { $(tracer.trace_simple_type::<$ty>().unwrap();)* };
    }
    trace!(TraitSort, Type, Constant, Entity, Pronouns, Given, Arithmetic, Order, Part, Detail, Collection, Lens);
    trace!(Quality, Property, Place, Op, QueryKind, Pronoun, Expr, Piece, Effect, Reactors, Aim, Fill, SystemVerb);
    trace!(Verbs, Term, Prototype);
    trace!(CastMember, Nature, Audience, Holder, Rules, Storyworld);
    let mut lines = BTreeSet::new();
    for (name, container) in tracer.registry().unwrap() {
        let parts: Vec<_> = match container {
            ContainerFormat::Struct(fields) => fields.iter().map(serde_json::to_string).collect(),
            ContainerFormat::Enum(variants) => variants.values().map(serde_json::to_string).collect(),
            other => vec![serde_json::to_string(&other)],
        };
        lines.extend(parts.into_iter().map(|part| format!("{name} {}", part.unwrap().replace('"', ""))));
    }
    lines
}

#[test]
fn the_types_are_those_of_the_compiled_world() {
    let (now, pinned) = (schema(), include_str!("v2.schema").lines().map(str::to_owned).collect());
    let gone: Vec<_> = BTreeSet::difference(&pinned, &now).collect();
    assert!(gone.is_empty(), "games' compiled worlds would no longer load without {gone:#?}");
    let new: Vec<_> = now.difference(&pinned).map(String::as_str).collect();
    assert!(new.is_empty(), "give each new field a default, and add these lines to v2.schema:\n{}\n", new.join("\n"));
}
