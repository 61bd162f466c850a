//! Holds operations and places to their signatures.

use super::types::{Ty, WRONG_TYPE};
use super::{Checked, Checker, require};
use crate::{Expr, Op, Place, Signature, Type};

const MISUSED: &str = "an operation is misused, or refers to something that is not declared";

impl Checker<'_> {
    pub(super) fn operation(&mut self, op: &Op, of: &[Expr]) -> Checked<Ty> {
        // These take their types from their operands.
        match (op, of) {
            (Op::Negate | Op::Abs, [a]) => self.expr(a)?.numeric(),
            (Op::Min | Op::Max, [a, b]) => self.expr(a)?.join(self.expr(b)?)?.numeric(),
            (Op::Join, [a, b]) => Ok(self.expr(a)?.join(self.expr(b)?)?.member()?.list()),
            (Op::Hidden, [a]) => {
                require(matches!(self.expr(a)?, Ty::None | Ty::Of(0, Type::Trait(_))), WRONG_TYPE)?;
                Ok(Type::Bool.into())
            }
            _ => {
                let (operands, result) = self.types_of(op, of.len())?;
                self.operands(of, &operands).map(|()| result)
            }
        }
    }

    /// Kept out of line, since its frame is large and scripts nest.
    #[inline(never)]
    fn types_of(&mut self, op: &Op, operands: usize) -> Checked<(Vec<Ty>, Ty)> {
        match op {
            Op::List(ty) => return Ok((vec![self.ty(ty)?; operands], self.ty(ty)?.list())),
            // A list of the deepest type that there can be is still searched.
            Op::In(ty) => return Ok((vec![self.ty(ty)?, self.ty(ty)?.list()], Type::Bool.into())),
            Op::Pattern => return Err(MISUSED),
            Op::Advances(_) => self.need_plan()?,
            Op::Invent => self.need_inventor()?,
            _ => {}
        }
        self.checked(self.world.signature(op))
    }

    pub(super) fn place(&self, place: &Place) -> Checked<(Vec<Ty>, Ty)> {
        self.checked(self.world.place_signature(place))
    }

    fn checked(&self, signature: Option<Signature>) -> Checked<(Vec<Ty>, Ty)> {
        let Signature { operands, result } = signature.ok_or(MISUSED)?;
        Ok((operands.iter().map(|ty| self.ty(ty)).collect::<Checked<_>>()?, self.ty(&result)?))
    }
}
