//! Pins the shapes of the types that compiled worlds are made of.

use dramaturg_world::*;
use serde_reflection::{Tracer, TracerConfig};

/// One line for each type.
fn schema() -> String {
    let mut tracer = Tracer::new(TracerConfig::default());
    // An enum is traced in full only when it is asked for. `registry` names any that is left out.
    macro_rules! trace {
        ($($ty:ty),*) => { $(tracer.trace_simple_type::<$ty>().unwrap();)* };
    }
    trace!(TraitSort, Type, Constant, Entity, Pronouns, Given, Arithmetic, Order, Part, Detail, Collection, Lens);
    trace!(Quality, Property, Place, Op, QueryKind, Pronoun, Expr, Piece, Effect, Reactors, Aim, Fill, SystemVerb);
    trace!(CastMember, Nature, Audience, Holder, Rules, Storyworld);
    let registry = tracer.registry().unwrap();
    registry.iter().map(|(name, shape)| format!("{name} {}\n", serde_json::to_string(shape).unwrap())).collect()
}

#[test]
fn the_types_are_still_version_1_of_the_compiled_world() {
    let (schema, now) = (schema(), concat!(env!("CARGO_TARGET_TMPDIR"), "/now.schema"));
    std::fs::write(now, &schema).unwrap();
    assert!(
        schema.lines().eq(include_str!("v1.schema").lines()),
        "{now} differs from v1.schema, so games' compiled worlds would no longer load; docs/saves.md says how to add a version"
    );
}
