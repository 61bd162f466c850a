//! Keeps a file from overflowing the stack while it is read, as the CBOR reader sets no limit of its own.

use std::cell::Cell;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Constant, Effect, Expr, Piece, Type, limits};

/// A script's own levels, and those of a type or a constant at the bottom of it.
const DEEPEST: usize = 2 * limits::NESTING;

pub(super) const TOO_DEEP: &str = "nested too deeply";

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

/// Wraps what `#[serde(remote = "Self")]` derives. Every type that can hold itself must be here.
macro_rules! guarded {
    ($($name:ident),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $name::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let outer = DEPTH.get();
                if outer >= DEEPEST {
                    return Err(de::Error::custom(TOO_DEEP));
                }
                DEPTH.set(outer + 1);
                let read = $name::deserialize(deserializer);
                DEPTH.set(outer);
                read
            }
        }
    )*};
}

guarded!(Constant, Effect, Expr, Piece, Type);
