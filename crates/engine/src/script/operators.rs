//! The operations that consult the world or the story.

use dramaturg_world::{Constant, Detail, Expr, Given, Holder, Op, Part, Type};

use super::{Builder, Operand, binary, code, need, unary};
use crate::facts::{Event, Sentence, UNTOLD};
use crate::raw::{FALSE, INVENTED, NONE, NOWHERE, PATTERN, PENDING, PROP_THING, Raw, ToRaw, finite, number, wide};
use crate::script::{State, register};

impl Builder<'_> {
    pub(super) fn apply(&mut self, op: &Op, of: &[Expr]) -> Operand {
        if let Some(operand) = self.pure(op, of).or_else(|| self.of_drama(op, of)) {
            return operand;
        }
        match op.clone() {
            Op::Read(place) => self.read(&place, of),
            Op::Random => code(|state| finite(state.facts.dice.bnumber())),
            Op::Chance => self.on(of, |state, odds| Raw::from(f64::from(state.facts.dice.fraction()) < wide(odds))),
            Op::Equal(ty) => self.between(of, move |state, a, b| Raw::from(state.keep(&ty, a) == state.keep(&ty, b))),
            Op::In(ty) => self.membership(ty, of),
            Op::List(_) => self.list(of),
            Op::Join => self.between(of, join),
            Op::Collection(collection) => self.collection(collection, of).into_list(),
            Op::IsKind(kind) => self.on(of, move |state, thing| match thing & PROP_THING {
                0 => state.facts.lineage(thing).any(|holder| holder == Holder::Kind(kind)).into(),
                _ => FALSE,
            }),
            Op::HasTag(tag) => self.on(of, move |state, verb| state.facts.layout.verb(verb).tags.contains(&tag).into()),
            Op::Name(ty) => self.on(of, move |state, value| state.name_value(&ty, value)),
            Op::About(ty) => self.on(of, move |state, value| state.about_value(&ty, value)),
            Op::PropsAsThings => self.on(of, |state, props| {
                let start = state.machine.stack.len();
                state.push_list(props);
                state.machine.stack[start..].iter_mut().for_each(|prop| *prop |= PROP_THING);
                state.pop_list(start)
            }),
            Op::Weight => self.between(of, |state, actor, id| state.facts.weight(actor, id)),
            Op::Accordance => self.between(of, |state, actor, id| state.facts.accordance(actor, id)),
            Op::Esteem => {
                self.nodes += 10 * self.layout.personality.len();
                self.between(of, |state, actor, other| state.facts.esteem(actor, other))
            }
            Op::Hidden => self.on(of, |state, id| state.world().traits[id as usize].hidden.into()),
            Op::Distance => self.between(of, |state, a, b| match (a, b) {
                (NOWHERE, _) | (_, NOWHERE) => NONE,
                _ => state.facts.layout.number(state.facts.cast.distance(a, b)),
            }),
            Op::Exit => self.between(of, |state, stage, way| {
                let exits = &state.world().stages[stage as usize].exits;
                exits.iter().find(|&&(direction, _)| Raw::from(direction) == way).map_or(NONE, |(_, to)| to.raw())
            }),
            Op::Prepare => self.on(of, |state, verb| finite(state.facts.layout.verb(verb).prepare)),
            Op::Takes => self.on(of, |state, verb| finite(state.facts.layout.verb(verb).takes)),
            Op::Importance => match of {
                [Expr::Constant(Constant::Verb(verb))] if self.optimise => {
                    Operand::Constant(number(self.layout.verb(verb.raw()).importance))
                }
                _ => self.on(of, |state, verb| number(state.facts.layout.verb(verb).importance)),
            },
            Op::Played => self.on(of, |state, scene| state.facts.played.get(&scene).is_some().into()),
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
                self.of_event(of, move |state, event| state.facts.word_of(event, name).unwrap_or(NONE))
            }
            Op::OfEvent(part) => {
                self.of_event(of, move |state, event| state.facts.part_of(state.facts.history.sentence_of(event), part))
            }
            Op::OfSentence(part) => self.of_sentence(of, move |state, sentence| state.facts.part_of(sentence, part)),
            Op::Negated => self.of_sentence(of, |_, sentence| sentence.negated.into()),
            Op::Detail(detail) => self.detail(detail, of),
            Op::KnowsEvent => self.between(of, |state, actor, event| state.facts.knows_event(actor, event).into()),
            Op::Source => self.between(of, |state, actor, event| state.facts.source(actor, event)),
            Op::Worth => self.between(of, State::worth),
            Op::SentenceOf => self.on(of, |state, event| match state.facts.said_by(event).map(Sentence::to_owned) {
                Some(said) => state.intern_sentence(&said),
                None => NONE,
            }),
            Op::Matches => self.fit(of, |_| true),
            Op::Keeps => self.fit(of, |terms| !terms.negated),
            Op::Breaks => self.fit(of, |terms| terms.negated),
            Op::Pattern => self.on(of, |_, sentence| sentence | PATTERN),
            Op::Invent => {
                self.on(of, |state, sentence| state.facts.invent(state.machine.registers[register::ME], sentence))
            }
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
            [Operand::Register(at)] => code(move |state| {
                state.facts.history.event(state.machine.registers[at]).map_or(NONE, |event| read(state, event))
            }),
            [event] => unary(event, move |state, event| {
                state.facts.history.event(event).map_or(NONE, |event| read(state, event))
            }),
        }
    }

    fn of_sentence(&mut self, of: &[Expr], read: impl Fn(&State, Sentence) -> Raw + Send + Sync + 'static) -> Operand {
        self.on(of, move |state, sentence| {
            state.facts.heap.sentence(sentence).map_or(NONE, |sentence| read(state, sentence))
        })
    }

    fn detail(&mut self, detail: Detail, of: &[Expr]) -> Operand {
        match detail {
            Detail::Minute => {
                self.of_event(of, |_, event| if event.minute == UNTOLD { NONE } else { finite(event.minute) })
            }
            Detail::Stage => self.of_event(of, |_, event| event.stage),
            Detail::Cause => self.of_event(of, |_, event| event.cause),
            Detail::Hijacked => self.of_event(of, |_, event| event.hijacked.into()),
            Detail::Page => {
                self.on(
                    of,
                    |state, event| if event < PENDING { finite(state.facts.history.number_of(event)) } else { NONE },
                )
            }
            Detail::Happened => self.on(of, |_, event| (event < INVENTED).into()),
            Detail::Inventor => {
                self.on(of, |state, event| state.facts.history.invention(event).map_or(NONE, |(by, _)| by))
            }
        }
    }

    /// `matches`, `keeps` or `breaks`, which differ in the terms that they `accept`.
    fn fit(&mut self, of: &[Expr], accept: fn(Sentence) -> bool) -> Operand {
        let verdict = move |state: &State, said: Option<Sentence>, terms| match (said, state.facts.heap.sentence(terms))
        {
            (Some(said), Some(terms)) => Raw::from(accept(terms) && state.facts.fits(said, terms)),
            _ => NONE,
        };
        self.nodes += 5;
        match of {
            // An event is compared where it stands, without making a sentence of it.
            [Expr::Apply(Op::SentenceOf, event), terms] => {
                let ([event], terms) = (self.operands(event), self.expr(terms));
                binary([event, terms], move |state, event, terms| verdict(state, state.facts.said_by(event), terms))
            }
            _ => self.between(of, move |state, said, terms| verdict(state, state.facts.heap.sentence(said), terms)),
        }
    }

    fn list(&mut self, of: &[Expr]) -> Operand {
        let members = self.all_operands(of);
        code(move |state| {
            let start = state.machine.stack.len();
            for member in &members {
                let member = member.get(state);
                if member == NONE {
                    state.machine.stack.truncate(start);
                    return NONE;
                }
                state.machine.stack.push(member);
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
            let bit = |each: &Operand| {
                if let &Operand::Constant(at) = each { 1_u64.checked_shl(at.min(64) as u32) } else { None }
            };
            if let Some(set) = listed.iter().map(bit).try_fold(0, |set, bit| Some(set | bit?)) {
                return unary(member, move |_, member| set.checked_shr(member as u32).map_or(FALSE, |rest| rest & 1));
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
            let shape = state.facts.layout.shapes.get(state.machine.registers[register::VERB] as usize);
            shape
                .and_then(|shape| shape.position_of(name))
                .map_or(NONE, |at| state.machine.registers[register::WORDS + at as u8])
        }),
    }
}

fn join(state: &mut State, first: Raw, second: Raw) -> Raw {
    let start = state.machine.stack.len();
    for list in [first, second] {
        state.push_list(list);
    }
    state.pop_list(start)
}
