//! Reading, setting and adjusting story state.

use dramaturg_world::{Constant, Expr, Lens, Place, Property, Quality, RelationId, TraitId, TraitSort, Type, bnumber};

use super::{Builder, Get, Operand, all, binary, code, need, specialised, unary};
use crate::raw::{self, FATE, NONE, Raw, TRUE, float, number};
use crate::state::{Aspect, Grid, State};

/// A place's operands once they are evaluated; those that it lacks are 0.
pub(crate) type Address = [Raw; 4];

/// The perceivers and the aspect that a quality's operands name.
#[inline(always)]
fn locate(lens: Lens, quality: Quality, address: Address) -> ([Raw; 2], Aspect) {
    let (eyes, [owner, extra]) = match (lens, address) {
        (Lens::Truth, [owner, extra, ..]) => ([NONE, NONE], [owner, extra]),
        (Lens::Perceived | Lens::Confidence, [eye, owner, extra, _]) => ([eye, NONE], [owner, extra]),
        (Lens::Nested, [first, second, owner, extra]) => ([first, second], [owner, extra]),
    };
    let aspect = match quality {
        Quality::Trait(id) => Aspect::Trait { id, owner, key: extra },
        Quality::AnyTrait(_) => Aspect::Trait { id: TraitId(extra), owner, key: 0 },
        Quality::Relation(id) => Aspect::Relation { id, owner, other: extra },
    };
    (eyes, aspect)
}

impl State {
    /// The type of a place's value.
    pub(crate) fn type_at(&self, place: &Place) -> Type {
        self.layout.type_at(place)
    }

    pub(crate) fn read(&self, place: &Place, address: Address) -> Raw {
        let [first, second, ..] = address;
        match place {
            Place::Variable(id) => self.variables[id.index()],
            Place::Quality(lens, quality) => {
                let (eyes, aspect) = locate(*lens, *quality, address);
                self.seen(*lens, eyes, aspect)
            }
            Place::Property(property) => self.property(*property, first),
            Place::Knows(ty) => self.cast.knows(first, raw::entity(ty, second)).into(),
            Place::Belief => self.belief(first, second),
            Place::Ended => self.ended.into(),
        }
    }

    /// `value` must be kept.
    #[inline]
    pub(crate) fn write(&mut self, place: &Place, address: Address, value: Raw) {
        let [first, second, ..] = address;
        match place {
            Place::Variable(id) => self.variables[id.index()] = value,
            Place::Quality(lens, quality) => {
                let (eyes, aspect) = locate(*lens, *quality, address);
                self.set_seen(*lens, eyes, aspect, value);
            }
            Place::Property(property) => self.set_property(*property, first, value),
            Place::Knows(ty) => self.cast.set_knows(first, raw::entity(ty, second), value == TRUE),
            Place::Belief => self.set_belief(first, second, value),
            Place::Ended if value == TRUE => self.ended = true,
            Place::Ended => (self.ended, self.ending) = (false, NONE),
        }
    }

    /// `adjust`. Gives false if it met `none`.
    #[inline]
    pub(crate) fn adjust(&mut self, place: &Place, is_bounded: bool, address: Address, amount: f32) -> bool {
        if let Place::Quality(lens, quality) = place {
            let (eyes, aspect) = locate(*lens, *quality, address);
            return self.adjust_seen(*lens, eyes, aspect, amount);
        }
        let new = match self.read(place, address) {
            NONE => NONE,
            old if is_bounded => number(bnumber::add(float(old), amount)),
            old => number(float(old) + amount),
        };
        if new != NONE {
            self.write(place, address, new);
        }
        new != NONE
    }
}

impl crate::program::Layout {
    pub(crate) fn type_at(&self, place: &Place) -> Type {
        match place {
            Place::Variable(id) => self.world.variables[id.index()].ty.clone(),
            Place::Quality(Lens::Confidence, _) | Place::Quality(_, Quality::AnyTrait(_)) | Place::Belief => {
                Type::BNumber
            }
            Place::Quality(_, Quality::Trait(id)) => self.world.traits[id.index()].ty.clone(),
            Place::Quality(_, Quality::Relation(id)) => self.world.relations[id.index()].ty.clone(),
            Place::Property(Property::ActorLocation | Property::TargetStage | Property::PropLocation) => Type::Stage,
            Place::Property(Property::SpyingOn | Property::Owner) => Type::Actor,
            Place::Property(Property::OccupiedUntil | Property::Capacity | Property::X | Property::Y) => Type::Number,
            Place::Property(_) | Place::Knows(_) | Place::Ended => Type::Bool,
        }
    }
}

impl Builder<'_> {
    /// The common places have closures of their own, which skip the tests that [`State::read`] makes.
    pub(super) fn read(&mut self, place: &Place, of: &[Expr]) -> Operand {
        match (place, of) {
            (&Place::Variable(id), _) => code(move |state| state.variables[id.index()]),
            (&Place::Quality(lens, Quality::AnyTrait(_)), [rest @ .., Expr::Constant(Constant::Trait(id))]) => {
                self.read(&Place::Quality(lens, Quality::Trait(*id)), rest)
            }
            (&Place::Quality(Lens::Truth, Quality::Trait(id)), [owner]) => self.read_trait(id, owner),
            (&Place::Quality(Lens::Truth, Quality::AnyTrait(_)), _) => binary(self.operands(of), |state, owner, id| {
                state.truth(Aspect::Trait { id: TraitId(id), owner, key: 0 })
            }),
            (&Place::Quality(lens @ (Lens::Perceived | Lens::Confidence), Quality::AnyTrait(_)), _) => {
                let [eye, owner, id] = self.operands(of);
                specialised!([eye, owner, id] code(move |state| {
                    let (eye, owner, id) = (need!(eye, state), need!(owner, state), TraitId(need!(id, state)));
                    let (layout, grids) = (&state.layout.traits[id.index()], state.qualities.grids(lens));
                    let grid = grids.get(layout.grid(0)).filter(|_| layout.has_views);
                    grid.and_then(|grid| grid.get_quickly(eye, owner)).unwrap_or_else(|| view_of(state, lens, id, eye, owner))
                }))
            }
            (&Place::Quality(Lens::Truth, Quality::Relation(id)), _) => self.read_relation(id, of),
            (&Place::Quality(lens @ (Lens::Perceived | Lens::Confidence), Quality::Trait(id)), [_, _]) => {
                self.read_view(lens, id, of)
            }
            (&Place::Property(property), _) => self.read_property(property, of),
            _ => {
                let (place, operands) = (place.clone(), self.all_operands(of));
                code(move |state| all(&operands, state).map_or(NONE, |address| state.read(&place, address)))
            }
        }
    }

    fn read_property(&mut self, property: Property, of: &[Expr]) -> Operand {
        let [owner] = self.operands(of);
        match property {
            Property::ActorLocation => unary(owner, |state, actor| state.property(Property::ActorLocation, actor)),
            Property::PropLocation => unary(owner, |state, prop| state.property(Property::PropLocation, prop)),
            Property::Owner => unary(owner, |state, prop| state.property(Property::Owner, prop)),
            _ => unary(owner, move |state, owner| state.property(property, owner)),
        }
    }

    fn read_trait(&mut self, id: TraitId, owner: &Expr) -> Operand {
        let layout = &self.layout.traits[id.index()];
        let (first, stride) = (layout.position(0, 0), layout.stride);
        match self.expr(owner) {
            owner if layout.relaxes => unary(owner, move |state, owner| state.mood(first + owner as usize * stride)),
            owner if stride == 1 => unary(owner, move |state, owner| state.qualities.values[first + owner as usize]),
            owner => unary(owner, move |state, owner| state.qualities.values[first + owner as usize * stride]),
        }
    }

    fn read_relation(&mut self, id: RelationId, of: &[Expr]) -> Operand {
        let impersonal = if self.layout.policy.fate_has_personality { NONE } else { FATE };
        binary(self.operands(of), move |state, owner, other| {
            if owner == impersonal { NONE } else { state.qualities.relations[id.index()].get(owner, other) }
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
                read(&state.qualities.perceptions, state, eye, owner)
            }),
            _ => binary(self.operands(of), move |state, eye, owner| {
                read(&state.qualities.confidences, state, eye, owner)
            }),
        }
    }
}

/// Out of line, so that the closures that find a stored view stay small.
#[inline(never)]
fn view_of(state: &State, lens: Lens, id: TraitId, eye: Raw, owner: Raw) -> Raw {
    state.seen(lens, [eye, NONE], Aspect::Trait { id, owner, key: 0 })
}
