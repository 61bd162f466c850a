//! How values are held while a story runs.
//!
//! Scripts are statically typed, so a value needs no tag: 64 bits hold a float, a bool, an index
//! into the world, or a handle into the story's [`Heap`](crate::facts::Heap).

use dramaturg_world::{ActorId, Entity, PropId, StageId, Type};

/// A value of any type.
pub type Raw = u64;

/// `none`. As a float it is a NaN, and as an index it is past the end of every list.
pub const NONE: Raw = u64::MAX;
pub(crate) const FALSE: Raw = 0;
pub const TRUE: Raw = 1;

pub const FATE: Raw = ActorId::FATE.0 as Raw;
pub const NOWHERE: Raw = StageId::NOWHERE.0 as Raw;

/// Marks a thing as a prop. A thing that is an actor is just that actor.
pub const PROP_THING: Raw = 1 << 30;

/// Marks an event as invented; the other bits index the inventions. A real event is its page.
pub const INVENTED: Raw = 1 << 30;
/// Marks a sentence's `event` word as open to matching events; the other bits are a sentence.
pub(crate) const PATTERN: Raw = 1 << 31;
/// The event under way, before it has a page.
pub(crate) const PENDING: Raw = INVENTED - 1;

/// Reads a value as a bnumber, which a 32-bit float holds exactly.
#[inline(always)]
pub fn float(raw: Raw) -> f32 {
    wide(raw) as f32
}

/// Reads a value as a number.
#[inline(always)]
pub fn wide(raw: Raw) -> f64 {
    f64::from_bits(raw)
}

/// A number or a bnumber as a value: `none` if it is infinite or not a number.
#[inline(always)]
pub fn number(x: impl Into<f64>) -> Raw {
    let x = x.into();
    // Only a finite number gives 0 here. The test needs no constant, and `none` has every bit set.
    x.to_bits() | u64::from((x * 0.0).is_nan()).wrapping_neg()
}

/// Like [`number`], for what is known to be finite.
#[inline(always)]
pub(crate) fn finite(x: impl Into<f64>) -> Raw {
    x.into().to_bits()
}

/// A number of minutes as a span: rounded down, and not negative.
pub(crate) fn minutes(raw: Raw) -> u32 {
    wide(raw) as u32
}

/// The position of something in the world, as a value.
pub trait ToRaw: Copy {
    fn raw(self) -> Raw;
}

macro_rules! to_raw {
    ($($id:ident)*) => {$(
        impl ToRaw for dramaturg_world::$id {
            #[inline(always)]
            fn raw(self) -> Raw {
                self.0.into()
            }
        }
    )*};
}
to_raw!(ActorId PropId StageId VerbId TraitId WordTypeId);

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
        Type::Stage => Entity::Stage(StageId(raw as u32)),
        Type::Prop => Entity::Prop(PropId(raw as u32)),
        Type::Thing if raw & PROP_THING != 0 => Entity::Prop(PropId((raw & !PROP_THING) as u32)),
        _ => Entity::Actor(ActorId(raw as u32)),
    }
}

/// An entity's position in its own list.
pub(crate) fn index_of(entity: Entity) -> Raw {
    match entity {
        Entity::Actor(ActorId(index)) | Entity::Prop(PropId(index)) | Entity::Stage(StageId(index)) => index.into(),
    }
}
