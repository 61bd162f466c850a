//! Translates `set` and `adjust`.

use dramaturg_world::{Constant, Expr, Lens, Place, Quality, Spot, TraitId, TraitSort, Type};

use super::statements::{StatementCode, unless_none};
use super::{Builder, Get, Operand, all, specialised};
use crate::facts::{Aspect, Grids, Qualities};
use crate::raw::{FATE, NONE, Raw, some};
use crate::script::State;

/// What a `set` stores.
struct NewValue {
    value: Operand,
    ty: Type,
    /// A written `none` is stored. One that is computed makes the statement do nothing.
    clears: bool,
}

impl NewValue {
    #[inline(always)]
    fn get(&self, state: &mut State) -> Option<Raw> {
        let value = self.value.get(state);
        Some(state.keep(&self.ty, value)).filter(|&value| value != NONE || self.clears)
    }
}

impl Builder<'_> {
    pub(super) fn set(&mut self, place: &Place, of: &[Expr], value: &Expr, spot: Spot) -> StatementCode {
        let ty = self.layout.type_at(place);
        let clears = matches!(value, Expr::Constant(Constant::None));
        let ((place, of), value) = (self.address(place, of), self.root(value));
        let new = NewValue { value, ty, clears };
        match place {
            Place::Variable(id) => {
                unless_none(spot, move |state| new.get(state).map(|new| state.facts.variables.set(id.index(), new)))
            }
            Place::Quality(Lens::Truth, Quality::Trait(id))
                if of.len() == 1 && self.layout.traits[id.index()].sort != TraitSort::Mood =>
            {
                let layout = &self.layout.traits[id.index()];
                let (column, stride, sort) = (layout.column, layout.stride, layout.sort);
                let impersonal =
                    if layout.is_personal() && !self.layout.policy.fate_has_personality { FATE } else { NONE };
                unless_none(spot, move |state| {
                    let (owner, value) = (some(of[0].get(state))?, new.get(state)?);
                    if owner != impersonal {
                        state.facts.qualities.table_mut(sort).set(owner as usize * stride + column, value);
                    }
                    Some(())
                })
            }
            Place::Quality(Lens::Perceived, Quality::Trait(id)) if of.len() == 2 && self.is_just_stored(id) => {
                self.set_view(id, of, new, spot, |qualities| &mut qualities.perceptions)
            }
            Place::Quality(Lens::Confidence, Quality::Trait(id)) if of.len() == 2 && self.is_just_stored(id) => {
                self.set_view(id, of, new, spot, |qualities| &mut qualities.confidences)
            }
            Place::Property(property) if of.len() == 1 => unless_none(spot, move |state| {
                let (owner, value) = (some(of[0].get(state))?, new.get(state)?);
                state.set_property(property, owner, value);
                Some(())
            }),
            _ => unless_none(spot, move |state| {
                let (address, value) = (all(&of, state)?, new.get(state)?);
                state.write(&place, address, value);
                Some(())
            }),
        }
    }

    /// Sets a view of a trait that [is just stored](Self::is_just_stored), and so is a bnumber.
    fn set_view(
        &self,
        id: TraitId,
        of: Box<[Operand]>,
        NewValue { value, clears, .. }: NewValue,
        spot: Spot,
        grids: impl Fn(&mut Qualities) -> &mut Grids + Send + Sync + 'static,
    ) -> StatementCode {
        let (grid, mut of) = (self.layout.traits[id.index()].grid(0), of.into_iter());
        let [eye, owner] = std::array::from_fn(|_| of.next().unwrap_or(Operand::Constant(NONE)));
        specialised!([eye, owner, value] unless_none(spot, move |state| {
            let (eye, owner, value) = (some(eye.get(state))?, some(owner.get(state))?, value.get(state));
            let value = Some(state.keep(&Type::BNumber, value)).filter(|&value| value != NONE || clears)?;
            grids(&mut state.facts.qualities)[grid].set(eye, owner, value);
            Some(())
        }))
    }

    pub(super) fn adjust(&mut self, place: &Place, of: &[Expr], amount: &Expr, spot: Spot) -> StatementCode {
        let is_bounded = self.layout.type_at(place) == Type::BNumber;
        let ((place, of), amount) = (self.address(place, of), self.root(amount));
        if let Place::Quality(Lens::Truth, Quality::Trait(id)) = place
            && of.len() == 1
        {
            return unless_none(spot, move |state| {
                let (owner, amount) = (some(of[0].get(state))?, some(amount.get(state))?);
                state.facts.adjust_truth(Aspect::Trait { id, owner, key: 0 }, amount).then_some(())
            });
        }
        unless_none(spot, move |state| {
            let (address, amount) = (all(&of, state)?, some(amount.get(state))?);
            state.adjust(&place, is_bounded, address, amount).then_some(())
        })
    }

    /// A place and its operands, with a trait that is given as a constant made part of the place.
    fn address(&mut self, place: &Place, of: &[Expr]) -> (Place, Box<[Operand]>) {
        let mut of: Vec<Operand> = of.iter().map(|expr| self.root(expr)).collect();
        match (place, of.last()) {
            (&Place::Quality(lens, Quality::AnyTrait(_)), Some(&Operand::Constant(id))) if id != NONE => {
                of.pop();
                (Place::Quality(lens, Quality::Trait(TraitId(id as u32))), of.into())
            }
            _ => (place.clone(), of.into()),
        }
    }

    /// Whether anyone's view of anyone's value of a trait is kept as it is set, with no exception to look for.
    fn is_just_stored(&self, id: TraitId) -> bool {
        let is_plain = self.layout.world.traits[id.index()].is_plain();
        is_plain && self.layout.traits[id.index()].has_views && self.layout.policy.fate_has_personality
    }
}
