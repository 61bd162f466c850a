//! How values are held while a story runs.
//!
//! Scripts are statically typed, so a value needs no tag: 32 bits hold a float, a bool, an index
//! into the world, or a handle into the story's [`Heap`](crate::state::Heap).

use dramaturg_world::{ActorId, Entity, PropId, StageId, Type};

/// A value of any type.
pub type Raw = u32;

/// `none`. As a float it is a NaN, and as an index it is past the end of every list.
pub const NONE: Raw = u32::MAX;
pub(crate) const FALSE: Raw = 0;
pub const TRUE: Raw = 1;

pub const FATE: Raw = ActorId::FATE.0;
pub const NOWHERE: Raw = StageId::NOWHERE.0;

/// Marks a thing as a prop. A thing that is an actor is just that actor.
pub const PROP_THING: Raw = 1 << 30;

/// Marks an event as invented; the other bits index the inventions. A real event is its page.
pub const INVENTED: Raw = 1 << 30;
/// Marks a sentence's `event` word as open to matching events; the other bits are a sentence.
pub(crate) const PATTERN: Raw = 1 << 31;
/// The event under way, before it has a page.
pub(crate) const PENDING: Raw = INVENTED - 1;

/// Reads a value as a number or bnumber.
#[inline(always)]
pub fn float(raw: Raw) -> f32 {
    f32::from_bits(raw)
}

/// A number as a value: `none` if it is infinite or not a number.
#[inline(always)]
pub fn number(x: f32) -> Raw {
    if x.is_finite() { x.to_bits() } else { NONE }
}

/// A count or a minute as a value.
#[inline(always)]
pub(crate) fn whole(n: u32) -> Raw {
    (n as f32).to_bits()
}

/// A number of minutes as a span: rounded down, and not negative.
pub(crate) fn minutes(raw: Raw) -> u32 {
    float(raw) as u32
}

/// `None` for `none`.
#[inline(always)]
pub fn some(raw: Raw) -> Option<Raw> {
    (raw != NONE).then_some(raw)
}

/// The sentence behind an `event` word that is a pattern.
pub(crate) fn pattern_of(event: Raw) -> Option<Raw> {
    (event != NONE && event & PATTERN != 0).then_some(event & !PATTERN)
}

/// What a value of type actor, prop, thing or stage refers to.
pub(crate) fn entity(ty: &Type, raw: Raw) -> Entity {
    match ty {
        Type::Stage => Entity::Stage(StageId(raw)),
        Type::Prop => Entity::Prop(PropId(raw)),
        Type::Thing if raw & PROP_THING != 0 => Entity::Prop(PropId(raw & !PROP_THING)),
        _ => Entity::Actor(ActorId(raw)),
    }
}

/// An entity's position in its own list.
pub(crate) fn index_of(entity: Entity) -> Raw {
    match entity {
        Entity::Actor(ActorId(index)) | Entity::Prop(PropId(index)) | Entity::Stage(StageId(index)) => index,
    }
}

/// A hash map that iterates in the order of insertion, the same on every platform.
pub(crate) type Map<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
/// The set that goes with [`Map`].
pub(crate) type Set<K> = indexmap::IndexSet<K, rustc_hash::FxBuildHasher>;

/// Calls `visit` with the position and both values wherever two runs differ. Few do, so they are
/// compared eight at a time.
#[inline(always)]
pub(crate) fn for_each_difference(old: &[Raw], new: &[Raw], mut visit: impl FnMut(usize, Raw, Raw)) {
    let mut at = 0;
    while at < old.len() {
        let eights = old[at..].as_chunks::<8>().0.iter().zip(new[at..].as_chunks::<8>().0);
        let whole = eights.len();
        at += 8 * eights.map(|(old, new)| old == new).position(|is_same| !is_same).unwrap_or(whole);
        let end = old.len().min(at + 8);
        for (at, (&old, &new)) in (at..).zip(old[at..end].iter().zip(&new[at..end])) {
            if old != new {
                visit(at, old, new);
            }
        }
        at = end;
    }
}
