//! The operations that consult the world or the story.

use dramaturg_world::{Constant, Detail, Expr, Given, Holder, Op, Part, Type};

use super::{Builder, Operand, binary, code, need, unary};
use crate::raw::{FALSE, INVENTED, NONE, NOWHERE, PATTERN, PENDING, PROP_THING, Raw, float, number, whole};
use crate::state::{Event, Sentence, State, register};

impl Builder<'_> {
    pub(super) fn apply(&mut self, op: &Op, of: &[Expr]) -> Operand {
        if let Some(pure) = self.pure(op, of) {
            return pure;
        }
        match op.clone() {
            Op::Read(place) => self.read(&place, of),
            Op::Random => code(|state| state.dice.bnumber().to_bits()),
            Op::Chance => self.on(of, |state, odds| Raw::from(state.dice.fraction() < float(odds))),
            Op::Equal(ty) => self.between(of, move |state, a, b| Raw::from(state.keep(&ty, a) == state.keep(&ty, b))),
            Op::In(ty) => self.membership(ty, of),
            Op::List(_) => self.list(of),
            Op::Join => self.between(of, join),
            Op::Collection(collection) => self.collection(collection, of).into_list(),
            Op::IsKind(kind) => self.on(of, move |state, thing| match thing & PROP_THING {
                0 => state.layout.lineage(thing).any(|holder| holder == Holder::Kind(kind)).into(),
                _ => FALSE,
            }),
            Op::HasTag(tag) => self.on(of, move |state, verb| state.layout.verb(verb).tags.contains(&tag).into()),
            Op::Name(ty) => self.on(of, move |state, value| {
                let name = state.display_name(&ty, value).to_owned();
                state.intern_text(&name)
            }),
            Op::About(ty) => self.on(of, move |state, value| {
                let about = state.world().background_of(crate::raw::entity(&ty, value)).about.clone();
                state.intern_text(&about)
            }),
            Op::PropsAsThings => self.on(of, |state, props| {
                let start = state.stack.len();
                state.stack.extend(state.heap.list(props).unwrap_or_default().iter().map(|prop| prop | PROP_THING));
                state.pop_list(start)
            }),
            Op::Weight => self.between(of, |state, actor, id| state.weight(actor, id)),
            Op::Accordance => self.between(of, |state, actor, id| state.accordance(actor, id)),
            Op::Esteem => {
                self.nodes += 10 * self.layout.personality.len();
                self.between(of, |state, actor, other| state.esteem(actor, other))
            }
            Op::Hidden => self.on(of, |state, id| state.world().traits[id as usize].hidden.into()),
            Op::Distance => self.between(of, |state, a, b| match (a, b) {
                (NOWHERE, _) | (_, NOWHERE) => NONE,
                _ => number(state.distance(a, b) as f32),
            }),
            Op::Exit => self.between(of, |state, stage, way| {
                let exits = &state.world().stages[stage as usize].exits;
                exits.iter().find(|&&(direction, _)| direction == way).map_or(NONE, |(_, to)| to.0)
            }),
            Op::Prepare => self.on(of, |state, verb| whole(state.layout.verb(verb).prepare)),
            Op::Takes => self.on(of, |state, verb| whole(state.layout.verb(verb).takes)),
            Op::Importance => match of {
                [Expr::Constant(Constant::Verb(verb))] if self.optimise => {
                    Operand::Constant(number(self.layout.verb(verb.0).importance))
                }
                _ => self.on(of, |state, verb| number(state.layout.verb(verb).importance)),
            },
            Op::Played => self.on(of, |state, scene| state.played.contains_key(&scene).into()),
            _ => self.about_deeds(op, of),
        }
    }

    /// The operations on events and sentences.
    fn about_deeds(&mut self, op: &Op, of: &[Expr]) -> Operand {
        match *op {
            // A `choice` or a `worth` line has the current event's parts, though it has no event.
            Op::OfEvent(part) if matches!(of, [Expr::Given(Given::Event)]) => current(part),
            Op::OfEvent(Part::Subject) => self.of_event(of, |_, event| event.subject),
            Op::OfEvent(Part::Verb) => self.of_event(of, |_, event| event.verb),
            Op::OfEvent(Part::Object) => self.of_event(of, |_, event| event.object),
            Op::OfEvent(Part::Socket(name)) => {
                self.of_event(of, move |state, event| state.word_of(event, name).unwrap_or(NONE))
            }
            Op::OfEvent(part) => {
                self.of_event(of, move |state, event| state.part_of(state.history.sentence_of(event), part))
            }
            Op::OfSentence(part) => self.of_sentence(of, move |state, sentence| state.part_of(sentence, part)),
            Op::Negated => self.of_sentence(of, |_, sentence| sentence.negated.into()),
            Op::Detail(detail) => self.detail(detail, of),
            Op::KnowsEvent => self.between(of, |state, actor, event| state.knows_event(actor, event).into()),
            Op::Source => self.between(of, |state, actor, event| state.source(actor, event)),
            Op::Worth => self.between(of, State::worth),
            Op::SentenceOf => self.on(of, |state, event| match state.said_by(event).map(Sentence::to_owned) {
                Some(said) => state.intern_sentence(&said),
                None => NONE,
            }),
            Op::Matches => self.fit(of, |_| true),
            Op::Keeps => self.fit(of, |terms| !terms.negated),
            Op::Breaks => self.fit(of, |terms| terms.negated),
            Op::Pattern => self.on(of, |_, sentence| sentence | PATTERN),
            Op::Invent => self.on(of, |state, sentence| state.invent(state.registers[register::ME], sentence)),
            _ => Operand::Constant(NONE),
        }
    }

    fn on(&mut self, of: &[Expr], apply: impl Fn(&mut State, Raw) -> Raw + Send + Sync + 'static) -> Operand {
        let [a] = self.operands(of);
        unary(a, apply)
    }

    fn between(&mut self, of: &[Expr], apply: impl Fn(&mut State, Raw, Raw) -> Raw + Send + Sync + 'static) -> Operand {
        binary(self.operands(of), apply)
    }

    fn of_event(&mut self, of: &[Expr], read: impl Fn(&State, &Event) -> Raw + Send + Sync + 'static) -> Operand {
        match self.operands(of) {
            [Operand::Register(at)] => {
                code(move |state| state.history.event(state.registers[at]).map_or(NONE, |event| read(state, event)))
            }
            [event] => {
                unary(event, move |state, event| state.history.event(event).map_or(NONE, |event| read(state, event)))
            }
        }
    }

    fn of_sentence(&mut self, of: &[Expr], read: impl Fn(&State, Sentence) -> Raw + Send + Sync + 'static) -> Operand {
        self.on(of, move |state, sentence| state.heap.sentence(sentence).map_or(NONE, |sentence| read(state, sentence)))
    }

    fn detail(&mut self, detail: Detail, of: &[Expr]) -> Operand {
        match detail {
            Detail::Minute => {
                self.of_event(of, |_, event| if event.minute == NONE { NONE } else { whole(event.minute) })
            }
            Detail::Stage => self.of_event(of, |_, event| event.stage),
            Detail::Cause => self.of_event(of, |_, event| event.cause),
            Detail::Hijacked => self.of_event(of, |_, event| event.hijacked.into()),
            Detail::Page => self.on(of, |_, event| if event < PENDING { whole(event) } else { NONE }),
            Detail::Happened => self.on(of, |_, event| (event < INVENTED).into()),
            Detail::Inventor => self.on(of, |state, event| state.history.invention(event).map_or(NONE, |(by, _)| by)),
        }
    }

    /// `matches`, `keeps` or `breaks`, which differ in the terms that they `accept`.
    fn fit(&mut self, of: &[Expr], accept: fn(Sentence) -> bool) -> Operand {
        let verdict = move |state: &State, said: Option<Sentence>, terms| match (said, state.heap.sentence(terms)) {
            (Some(said), Some(terms)) => Raw::from(accept(terms) && state.fits(said, terms)),
            _ => NONE,
        };
        self.nodes += 5;
        match of {
            // An event is compared where it stands, without making a sentence of it.
            [Expr::Apply(Op::SentenceOf, event), terms] => {
                let ([event], terms) = (self.operands(event), self.expr(terms));
                binary([event, terms], move |state, event, terms| verdict(state, state.said_by(event), terms))
            }
            _ => self.between(of, move |state, said, terms| verdict(state, state.heap.sentence(said), terms)),
        }
    }

    fn list(&mut self, of: &[Expr]) -> Operand {
        let members = self.all_operands(of);
        code(move |state| {
            let start = state.stack.len();
            for member in &members {
                let member = member.get(state);
                if member == NONE {
                    state.stack.truncate(start);
                    return NONE;
                }
                state.stack.push(member);
            }
            state.pop_list(start)
        })
    }

    fn membership(&mut self, ty: Type, of: &[Expr]) -> Operand {
        let [member, among] = of else { return Operand::Constant(NONE) };
        if let Expr::Apply(Op::List(_), listed) = among
            && matches!(ty, Type::Actor | Type::Prop | Type::Thing | Type::Stage | Type::Verb | Type::Word(_))
        {
            let (member, listed) = (self.expr(member), self.all_operands(listed));
            let bit = |each: &Operand| if let &Operand::Constant(at) = each { 1_u64.checked_shl(at) } else { None };
            if let Some(set) = listed.iter().map(bit).try_fold(0, |set, bit| Some(set | bit?)) {
                return unary(member, move |_, member| set.checked_shr(member).map_or(FALSE, |rest| rest as Raw & 1));
            }
            return unary(member, move |state, member| {
                let mut found = false;
                for each in &listed {
                    found |= need!(each, state) == member;
                }
                found.into()
            });
        }
        let (member, among) = (self.expr(member), self.source(among));
        code(move |state| {
            let member = need!(member, state);
            among.contains(state, &ty, member).map_or(NONE, Raw::from)
        })
    }
}

fn current(part: Part) -> Operand {
    match part {
        Part::Subject => Operand::Register(register::SUBJECT),
        Part::Verb => Operand::Register(register::VERB),
        Part::Object => Operand::Register(register::OBJECT),
        Part::Indirect => Operand::Register(register::INDIRECT),
        Part::Socket(name) => code(move |state| {
            let shape = state.layout.shapes.get(state.registers[register::VERB] as usize);
            shape
                .and_then(|shape| shape.position_of(name))
                .map_or(NONE, |at| state.registers[register::WORDS + at as u8])
        }),
    }
}

fn join(state: &mut State, first: Raw, second: Raw) -> Raw {
    let start = state.stack.len();
    for list in [first, second] {
        state.stack.extend_from_slice(state.heap.list(list).unwrap_or_default());
    }
    state.pop_list(start)
}

impl State {
    /// The straight line between two stages.
    pub(crate) fn distance(&self, a: Raw, b: Raw) -> f64 {
        let (a, b) = (&self.cast.stages[a as usize], &self.cast.stages[b as usize]);
        libm::hypot(f64::from(a.x) - f64::from(b.x), f64::from(a.y) - f64::from(b.y))
    }
}
