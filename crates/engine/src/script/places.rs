//! Translates the reading of story state.

use dramaturg_world::{Constant, Expr, Lens, Place, Property, Quality, RelationId, TraitId, TraitSort, Type};

use super::{Builder, Get, Operand, State, all, binary, code, need, specialised, unary};
use crate::facts::{Aspect, Grid};
use crate::raw::{FATE, NONE, Raw, entity, number};

impl Builder<'_> {
    /// The common places have closures of their own, which skip the tests that [`State::read`] makes.
    pub(super) fn read(&mut self, place: &Place, of: &[Expr]) -> Operand {
        match (place, of) {
            (&Place::Variable(id), _) => code(move |state| state.facts.variables[id.index()]),
            (&Place::Quality(lens, Quality::AnyTrait(_)), [rest @ .., Expr::Constant(Constant::Trait(id))]) => {
                self.read(&Place::Quality(lens, Quality::Trait(*id)), rest)
            }
            (&Place::Quality(Lens::Truth, Quality::Trait(id)), [owner]) => self.read_trait(id, owner),
            (&Place::Quality(Lens::Truth, Quality::AnyTrait(_)), _) => binary(self.operands(of), |state, owner, id| {
                state.facts.truth(Aspect::Trait { id: TraitId(id as u32), owner, key: 0 })
            }),
            (&Place::Quality(lens @ (Lens::Perceived | Lens::Confidence), Quality::AnyTrait(_)), _) => {
                let [eye, owner, id] = self.operands(of);
                specialised!([eye, owner, id] code(move |state| {
                    let (eye, owner, id) = (need!(eye, state), need!(owner, state), TraitId(need!(id, state) as u32));
                    let (layout, grids) = (&state.facts.layout.traits[id.index()], state.facts.qualities.grids(lens));
                    let grid = grids.get(layout.grid(0)).filter(|_| layout.has_views);
                    grid.and_then(|grid| grid.get_quickly(eye, owner)).unwrap_or_else(|| view_of(state, lens, id, eye, owner))
                }))
            }
            (&Place::Quality(Lens::Truth, Quality::Relation(id)), _) => self.read_relation(id, of),
            (&Place::Quality(lens @ (Lens::Perceived | Lens::Confidence), Quality::Trait(id)), [_, _]) => {
                self.read_view(lens, id, of)
            }
            (&Place::Property(property), _) => self.read_property(property, of),
            (Place::Knows(Type::Actor), _) => binary(self.operands(of), |state, actor, other| {
                state.facts.cast.knows(actor, entity(&Type::Actor, other)).into()
            }),
            _ => {
                let (place, operands) = (place.clone(), self.all_operands(of));
                code(move |state| all(&operands, state).map_or(NONE, |address| state.facts.read(&place, address)))
            }
        }
    }

    fn read_property(&mut self, property: Property, of: &[Expr]) -> Operand {
        let [owner] = self.operands(of);
        match property {
            Property::ActorLocation => {
                unary(owner, |state, actor| state.facts.property(Property::ActorLocation, actor))
            }
            Property::PropLocation => unary(owner, |state, prop| state.facts.property(Property::PropLocation, prop)),
            Property::Owner => unary(owner, |state, prop| state.facts.property(Property::Owner, prop)),
            _ => unary(owner, move |state, owner| state.facts.property(property, owner)),
        }
    }

    fn read_trait(&mut self, id: TraitId, owner: &Expr) -> Operand {
        let layout = &self.layout.traits[id.index()];
        let (column, stride, sort) = (layout.column, layout.stride, layout.sort);
        let (owner, at) = (self.expr(owner), move |owner: Raw| owner as usize * stride + column);
        match sort {
            TraitSort::Mood if !self.layout.policy.moods_relax => {
                unary(owner, move |state, owner| number(state.facts.qualities.moods[at(owner) / 4][at(owner) % 4]))
            }
            TraitSort::Mood => unary(owner, move |state, owner| state.facts.mood(at(owner))),
            TraitSort::Actor => unary(owner, move |state, owner| state.facts.qualities.actor_traits[at(owner)]),
            TraitSort::Prop => unary(owner, move |state, owner| state.facts.qualities.prop_traits[at(owner)]),
            TraitSort::Stage => unary(owner, move |state, owner| state.facts.qualities.stage_traits[at(owner)]),
        }
    }

    fn read_relation(&mut self, id: RelationId, of: &[Expr]) -> Operand {
        let impersonal = if self.layout.policy.fate_has_personality { NONE } else { FATE };
        binary(self.operands(of), move |state, owner, other| {
            if owner == impersonal { NONE } else { state.facts.qualities.relations[id.index()].get(owner, other) }
        })
    }

    fn read_view(&mut self, lens: Lens, id: TraitId, of: &[Expr]) -> Operand {
        let layout = &self.layout.traits[id.index()];
        let formula = move |state: &State, eye, owner| view_of(state, lens, id, eye, owner);
        if !layout.has_views || layout.sort == TraitSort::Mood {
            return binary(self.operands(of), move |state, eye, owner| formula(state, eye, owner));
        }
        let grid = layout.grid(0);
        let read = move |grids: &[Grid], state: &State, eye, owner| {
            grids.get(grid).and_then(|grid| grid.get_quickly(eye, owner)).unwrap_or_else(|| formula(state, eye, owner))
        };
        match lens {
            Lens::Perceived => binary(self.operands(of), move |state, eye, owner| {
                read(&state.facts.qualities.perceptions, state, eye, owner)
            }),
            _ => binary(self.operands(of), move |state, eye, owner| {
                read(&state.facts.qualities.confidences, state, eye, owner)
            }),
        }
    }
}

/// Out of line, so that the closures that find a stored view stay small.
#[inline(never)]
fn view_of(state: &State, lens: Lens, id: TraitId, eye: Raw, owner: Raw) -> Raw {
    state.facts.seen(lens, [eye, NONE], Aspect::Trait { id, owner, key: 0 })
}
