//! Turns a version 1 body, which is postcard and goes by position, into the CBOR of version 2.
//!
//! It goes by a frozen table of shapes and uses none of the crate's types, so they are free to grow.

#[rustfmt::skip]
mod shapes;

use minicbor::Encoder;
use serde::Deserialize;

use super::Refusal;

/// More than any world that nests within the limits can leave to be read.
const MOST_PENDING: usize = 20_000;

enum Shape {
    Unit,
    Bool,
    Byte,
    Whole,
    BNumber,
    /// Stored in 32 bits, where it now has 64.
    Number,
    Text,
    Optional(&'static Shape),
    List(&'static Shape),
    Tuple(&'static [&'static Shape]),
    Struct(&'static [(&'static str, &'static Shape)]),
    Enum(&'static [(&'static str, &'static Shape)]),
}

/// What is still to be read. A stack of these takes the place of recursion.
enum Pending {
    Values(&'static Shape, usize),
    Fields(&'static [(&'static str, &'static Shape)]),
}

struct Migration<'a> {
    rest: &'a [u8],
    out: Encoder<Vec<u8>>,
    pending: Vec<Pending>,
    /// The rules are stored ahead of every number.
    is_classic: bool,
}

pub(super) fn migrate(body: &[u8]) -> Result<Vec<u8>, Refusal> {
    let pending = vec![Pending::Values(&shapes::STORYWORLD, 1)];
    let mut migration = Migration { rest: body, out: Encoder::new(Vec::new()), pending, is_classic: false };
    while let Some(next) = migration.pending.pop() {
        migration.step(next).ok_or_else(Refusal::not_a_world)?;
        if migration.pending.len() > MOST_PENDING {
            return Err(Refusal::too_deep());
        }
    }
    if migration.rest.is_empty() { Ok(migration.out.into_writer()) } else { Err(Refusal::not_a_world()) }
}

impl<'a> Migration<'a> {
    fn take<T: Deserialize<'a>>(&mut self) -> Option<T> {
        let (value, rest) = postcard::take_from_bytes(self.rest).ok()?;
        self.rest = rest;
        Some(value)
    }

    fn step(&mut self, next: Pending) -> Option<()> {
        match next {
            Pending::Values(_, 0) | Pending::Fields([]) => Some(()),
            Pending::Values(shape, count) => {
                self.pending.push(Pending::Values(shape, count - 1));
                self.value(shape)
            }
            Pending::Fields([(name, shape), others @ ..]) => {
                self.pending.push(Pending::Fields(others));
                self.out.str(name).ok()?;
                self.value(shape)
            }
        }
    }

    fn value(&mut self, shape: &'static Shape) -> Option<()> {
        let written = match shape {
            Shape::Unit => return None,
            Shape::Bool => self.take().map(|value| self.out.bool(value).is_ok()),
            Shape::Byte => self.take().map(|value| self.out.u8(value).is_ok()),
            Shape::Whole => self.take().map(|value| self.out.u32(value).is_ok()),
            Shape::BNumber => self.take().map(|value| self.out.f32(value).is_ok()),
            Shape::Number => self.number().map(|value| self.out.f64(value).is_ok()),
            Shape::Text => self.take().map(|value| self.out.str(value).is_ok()),
            Shape::Optional(inner) if self.take()? => return self.value(inner),
            Shape::Optional(_) => Some(self.out.null().is_ok()),
            Shape::List(member) => {
                let length = self.take()?;
                self.pending.push(Pending::Values(member, length));
                Some(self.out.array(length as u64).is_ok())
            }
            Shape::Tuple(parts) => {
                self.pending.extend(parts.iter().rev().map(|part| Pending::Values(part, 1)));
                Some(self.out.array(parts.len() as u64).is_ok())
            }
            Shape::Struct(fields) => {
                self.pending.push(Pending::Fields(fields));
                Some(self.out.map(fields.len() as u64).is_ok())
            }
            Shape::Enum(variants) => {
                let variant = variants.get(self.take::<usize>()?)?;
                if std::ptr::eq(shape, &shapes::RULES) {
                    self.is_classic = variant.0 == "Classic";
                }
                if matches!(variant.1, Shape::Unit) {
                    return self.out.str(variant.0).ok().map(drop);
                }
                self.pending.push(Pending::Fields(std::slice::from_ref(variant)));
                Some(self.out.map(1).is_ok())
            }
        };
        written?.then_some(())
    }

    /// A standard world gets the decimal that its author wrote, and a classic one keeps its exact value.
    fn number(&mut self) -> Option<f64> {
        let value: f32 = self.take()?;
        if self.is_classic { Some(value.into()) } else { value.to_string().parse().ok() }
    }
}
