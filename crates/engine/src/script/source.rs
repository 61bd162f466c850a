//! Collections, walked where they stand rather than copied into lists.

use dramaturg_world::{Collection, Constant, Expr, Nature, Op, Type, WordTypeId};

use super::event_query::{Cursor, EventQuery, Recall};
use super::{Builder, Operand, code};
use crate::indexes::Key;
use crate::raw::{FATE, NONE, NOWHERE, Raw, some};
use crate::script::State;

/// The quantifiers that say how much, as against the one that asks.
const GRADES: usize = 11;

pub(super) enum Source {
    /// Members that never change, in rising order.
    Fixed(Box<[Raw]>),
    /// The numbers below the second, from the first on: too many to list for each query.
    Range(Raw, Raw),
    Cast,
    Actors,
    Props,
    ActorsOn(Operand),
    PropsOn(Operand),
    Promises(Operand),
    Owed(Operand),
    Acquaintances(Operand),
    Neighbours(Operand),
    PropsOf(Operand),
    Threads(Operand),
    /// Those of an event's causes that a search's key admits.
    Causes(Operand, Box<EventQuery>),
    Events(Box<EventQuery>),
    List(Operand),
    /// The one member of a collection, if it has it, that a query's test asks for.
    Only(Box<Source>, Operand),
}

/// Events that are found only as they are visited, since a search may well end early.
enum Events<'a> {
    Causes(Causes),
    Found(Cursor<'a>),
}

/// The rest of a chain of causes, and what is looked for in it.
pub(super) struct Causes {
    next: Raw,
    key: Key,
}

impl Causes {
    #[inline(always)]
    pub(super) fn next(&mut self, state: &mut State) -> Option<Raw> {
        let (pages, mut page, mut passed) = (&state.facts.history.pages, self.next, 0);
        let found = loop {
            let Some(event) = pages.get(page as usize) else { break None };
            if self.key.admits(event) {
                self.next = event.cause;
                break Some(page);
            } else if self.key.verb != NONE && !event.chain_may_hold(self.key.verb) {
                break None;
            }
            (page, passed) = (event.cause, passed + 1);
        };
        state.spend(passed / 4);
        found
    }
}

impl Events<'_> {
    fn push(mut self, state: &mut State) {
        while let Some(event) = self.next(state) {
            state.machine.stack.push(event);
        }
    }

    #[inline(always)]
    fn next(&mut self, state: &mut State) -> Option<Raw> {
        match self {
            Self::Causes(causes) => causes.next(state),
            Self::Found(cursor) => cursor.step(state),
        }
    }
}

impl Builder<'_> {
    pub(super) fn source(&mut self, from: &Expr) -> Source {
        match from {
            Expr::Apply(Op::Collection(collection), of) => self.collection(*collection, of),
            Expr::Apply(Op::List(_), members) if self.optimise && is_listed_in_order(members) => {
                Source::Fixed(members.iter().filter_map(word_position).collect())
            }
            _ => Source::List(self.expr(from)),
        }
    }

    pub(super) fn collection(&mut self, collection: Collection, of: &[Expr]) -> Source {
        let world = &self.layout.world;
        let [owner] = self.operands(of);
        match collection {
            Collection::Actors => Source::Actors,
            Collection::Props => Source::Props,
            Collection::Cast => Source::Cast,
            Collection::Stages => Source::Range(NOWHERE + 1, world.stages.len() as Raw),
            Collection::Words(WordTypeId::QUANTIFIER) => Source::Fixed((0..GRADES as Raw).collect()),
            Collection::Words(id) => Source::Range(0, world.word_types[id.index()].members.len() as Raw),
            Collection::Verbs => {
                let listed = (0..)
                    .zip(&world.verbs)
                    .filter(|(_, verb)| !matches!(verb.nature, Nature::System(_) | Nature::Reply));
                Source::Fixed(listed.map(|(id, _)| id).collect())
            }
            Collection::Traits(sort) => {
                let listed = (0..).zip(&world.traits).filter(|(_, each)| each.sort == sort && each.is_plain());
                Source::Fixed(listed.map(|(id, _)| id).collect())
            }
            Collection::ActorsOn => Source::ActorsOn(owner),
            Collection::PropsOn => Source::PropsOn(owner),
            Collection::Promises => Source::Promises(owner),
            Collection::Owed => Source::Owed(owner),
            Collection::Acquaintances => Source::Acquaintances(owner),
            Collection::Neighbours => Source::Neighbours(owner),
            Collection::PropsOf => Source::PropsOf(owner),
            Collection::Causes => Source::Causes(owner, Box::default()),
            Collection::Threads => Source::Threads(owner),
            // In an actor's imagination it holds her memories.
            Collection::History if self.layout.has_wants => {
                Source::Events(EventQuery::of(code(|state| state.machine.imaginer), Recall::Believed))
            }
            Collection::History => Source::Events(Box::default()),
            Collection::Memories => Source::Events(EventQuery::of(owner, Recall::Believed)),
            Collection::Heard => Source::Events(EventQuery::of(owner, Recall::All)),
        }
    }
}

fn word_position(expr: &Expr) -> Option<Raw> {
    match expr {
        Expr::Constant(Constant::Word(_, position)) => Some(Raw::from(*position)),
        _ => None,
    }
}

/// Whether a list is of words that are written out in their own order, as in `[tiny, medium, huge]`.
fn is_listed_in_order(members: &[Expr]) -> bool {
    members.iter().map(word_position).is_sorted_by(|a, b| a < b)
        && members.iter().all(|each| word_position(each).is_some())
}

impl Source {
    /// Whether no member can come twice, and [`Self::contains`] is quick.
    pub(super) fn is_set(&self) -> bool {
        !matches!(
            self,
            Self::List(_)
                | Self::Promises(_)
                | Self::Owed(_)
                | Self::Neighbours(_)
                | Self::Threads(_)
                | Self::Causes(..)
                | Self::Only(..)
        )
    }

    /// Calls `visit` on each member for as long as it gives true. `None` if the collection is `none`.
    #[inline(always)]
    pub(super) fn walk(
        &self,
        state: &mut State,
        backward: bool,
        mut visit: impl FnMut(&mut State, Raw) -> bool,
    ) -> Option<()> {
        let mut events = match self {
            Self::Events(search) => Events::Found(search.open(state, backward)?),
            Self::Causes(..) if !backward => Events::Causes(self.causes(state)?),
            _ => {
                let start = state.machine.stack.len();
                self.push(state)?;
                if backward {
                    state.machine.stack[start..].reverse();
                }
                for at in start..state.machine.stack.len() {
                    if !visit(state, state.machine.stack[at]) {
                        break;
                    }
                }
                state.machine.stack.truncate(start);
                return Some(());
            }
        };
        while events.next(state).is_some_and(|event| visit(state, event)) {}
        Some(())
    }

    /// Whether it is the causes of a named event, none of which has the verb that is looked for.
    #[inline(always)]
    pub(super) fn has_no_such_cause(&self, state: &State) -> bool {
        let Self::Causes(Operand::Register(event), search) = self else { return false };
        let Some(Operand::Constant(verb)) = search.verb else { return false };
        let event = state.facts.history.pages.get(state.machine.registers[*event] as usize);
        let may_hold =
            |page: Raw| state.facts.history.pages.get(page as usize).is_some_and(|it| it.chain_may_hold(verb));
        event.is_some_and(|event| !may_hold(event.cause))
    }

    /// `None` if it is another collection, or `none`.
    #[inline(always)]
    pub(super) fn causes(&self, state: &mut State) -> Option<Causes> {
        let Self::Causes(event, search) = self else { return None };
        let event = event.get(state);
        let next = state.facts.history.event(event)?.cause;
        Some(search.key(state).map_or(Causes { next: NONE, key: Key::ANY }, |key| Causes { next, key }))
    }

    pub(super) fn is_seldom_empty(&self) -> bool {
        matches!(self, Self::Fixed(_) | Self::Range(..) | Self::Cast | Self::Actors | Self::Props)
    }

    /// Whether a search for any member is best made from the end.
    pub(super) fn is_newest_last(&self) -> bool {
        matches!(self, Self::Events(_))
    }

    /// Puts the members on the stack. `None`, with the stack as it was, if the collection is `none`.
    pub(super) fn push(&self, state: &mut State) -> Option<()> {
        let start = state.machine.stack.len();
        match self {
            Self::Fixed(members) => state.machine.stack.extend_from_slice(members),
            Self::Range(first, end) => state.machine.stack.extend(*first..*end),
            Self::Cast => state.machine.stack.extend(FATE + 1..state.facts.cast.actors.len() as Raw),
            Self::Actors => state.machine.stack.extend_from_slice(&state.indexes.whereabouts.active),
            Self::Props => {
                state.spend(state.facts.cast.props.len() / 4);
                let mut end = start;
                state.machine.stack.resize(start + state.facts.cast.props.len(), NONE);
                let stack = &mut state.machine.stack[..];
                for (id, prop) in (0..).zip(state.facts.cast.props.iter()) {
                    stack[end] = id;
                    end += usize::from(prop.in_play);
                }
                state.machine.stack.truncate(end);
            }
            Self::ActorsOn(stage) => {
                let stage = some(stage.get(state))?;
                state.machine.stack.extend(state.indexes.whereabouts.evident_on(&state.facts.cast, stage));
            }
            Self::PropsOn(stage) => {
                let stage = some(stage.get(state))?;
                let props = state.indexes.whereabouts.inventories[stage as usize].iter();
                state.machine.stack.extend(props.filter(|&&prop| state.facts.cast.props[prop as usize].in_play));
            }
            Self::Promises(actor) => {
                let actor = some(actor.get(state))?;
                state.machine.stack.extend(state.facts.promises.of(actor).iter().map(|promise| promise.terms));
            }
            Self::Owed(actor) => {
                let actor = some(actor.get(state))?;
                let open = state.open_promises(actor);
                state.spend(10 * open.len() + state.facts.promises.settled.len() + state.facts.promises.untold.len());
                let owed = open.into_iter().filter(|(_, promise)| promise.to == actor);
                state.machine.stack.extend(owed.map(|(_, promise)| promise.terms));
            }
            Self::Acquaintances(actor) => {
                let actor = some(actor.get(state))?;
                state.push_acquaintances(actor);
            }
            Self::Neighbours(stage) => {
                let stage = some(stage.get(state))?;
                state.push_neighbours(stage);
            }
            Self::PropsOf(actor) => {
                let actor = some(actor.get(state))?;
                let owned = state.indexes.whereabouts.holdings[actor as usize].iter();
                state.machine.stack.extend(owned.filter(|&&prop| state.facts.cast.props[prop as usize].in_play));
            }
            Self::Threads(actor) => {
                let actor = some(actor.get(state))?;
                state.push_threads(actor);
            }
            Self::Causes(..) => Events::Causes(self.causes(state)?).push(state),
            Self::Events(search) => Events::Found(search.open(state, false)?).push(state),
            Self::List(list) => {
                let list = list.get(state);
                state.push_list(list)?;
            }
            Self::Only(among, wanted) => {
                let wanted = wanted.get(state);
                if among.holds(state, wanted)? {
                    state.machine.stack.push(wanted);
                }
            }
        }
        state.spend((state.machine.stack.len() - start) / 4);
        Some(())
    }

    /// `in`.
    pub(super) fn contains(&self, state: &mut State, ty: &Type, member: Raw) -> Option<bool> {
        if self.is_set() {
            return self.holds(state, member);
        }
        let (member, mut found) = (state.keep(ty, member), false);
        self.walk(state, false, |state, each| {
            found = state.keep(ty, each) == member;
            !found
        })?;
        Some(found)
    }

    /// [`Self::contains`] for a set. `none` is in no set.
    #[inline]
    fn holds(&self, state: &mut State, member: Raw) -> Option<bool> {
        Some(match self {
            Self::Fixed(members) => members.binary_search(&member).is_ok(),
            Self::Range(first, end) => (*first..*end).contains(&member),
            Self::Cast => (FATE + 1..state.facts.cast.actors.len() as Raw).contains(&member),
            Self::Actors => {
                member != FATE && state.facts.cast.actors.get(member as usize).is_some_and(|actor| actor.active)
            }
            Self::Props => state.facts.cast.props.get(member as usize).is_some_and(|prop| prop.in_play),
            Self::ActorsOn(stage) => {
                let stage = some(stage.get(state))?;
                let actor = state.facts.cast.actors.get(member as usize).filter(|_| member != FATE && stage != NOWHERE);
                actor.is_some_and(|actor| actor.location == stage && actor.is_evident())
            }
            Self::PropsOn(stage) => {
                let stage = some(stage.get(state))?;
                state.facts.cast.props.get(member as usize).is_some_and(|prop| prop.location == stage && prop.in_play)
            }
            Self::Events(search) => search.holds(state, member)?,
            Self::Acquaintances(actor) => {
                let actor = some(actor.get(state))?;
                state.is_acquainted(actor, member)
            }
            Self::PropsOf(actor) => {
                let actor = some(actor.get(state))?;
                state.facts.cast.props.get(member as usize).is_some_and(|prop| prop.owner == actor && prop.in_play)
            }
            Self::List(_)
            | Self::Promises(_)
            | Self::Owed(_)
            | Self::Neighbours(_)
            | Self::Threads(_)
            | Self::Causes(..)
            | Self::Only(..) => false,
        })
    }

    /// The collection as a value.
    pub(super) fn into_list(self) -> Operand {
        code(move |state| {
            let start = state.machine.stack.len();
            self.push(state).map_or(NONE, |()| state.pop_list(start))
        })
    }
}
