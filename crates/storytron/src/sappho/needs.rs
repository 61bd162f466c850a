//! What a script takes from its surroundings, through the custom operators that it calls too.

use std::ops::BitOr;

use super::{Kind, Op, Rule, Token, Type};
use crate::limits;
use crate::refusal::{Fault, Result};
use crate::stw::CustomOperator;

/// A set of needs.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Needs(u32);

impl BitOr for Needs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Needs {
    /// One bit for each kind of candidate that the script reads without binding it.
    pub(crate) const CANDIDATE: Self = Self(0xffff);
    pub(crate) const DRAWS: Self = Self(1 << 16);
    pub(crate) const REACTOR: Self = Self(1 << 17);
    /// The causes of the newest event.
    pub(crate) const CHAIN: Self = Self(1 << 18);
    /// It matters which socket of which verb the script belongs to.
    pub(crate) const SOCKET: Self = Self(1 << 19);
    pub(crate) const PERMITS_FATE: Self = Self(1 << 20);
    pub(crate) const FATES_ROLE: Self = Self(1 << 21);

    pub(crate) fn any(self, of: Self) -> bool {
        self.0 & of.0 != 0
    }

    pub(crate) fn candidate(kind: Kind) -> Self {
        Self(1 << kind as u32)
    }

    pub(crate) fn of(token: &Token, operators: &[Self]) -> Self {
        let inner = token.args.iter().fold(Self::default(), |all, arg| all | Self::of(arg, operators));
        let bound = match (&token.op, token.ty) {
            (Op::PickBest | Op::All, Type::Word(kind) | Type::Group(kind)) => Self::candidate(kind),
            (Op::Tally(kind) | Op::Sum(kind) | Op::Average(kind), _) => Self::candidate(*kind),
            (Op::Fixed(_, Rule::History), _) => Self::candidate(Kind::Event),
            _ => Self::default(),
        };
        Self(inner.0 & !bound.0) | Self::own(token, operators)
    }

    fn own(token: &Token, operators: &[Self]) -> Self {
        match (&token.op, token.ty) {
            (Op::Custom(index), _) => return operators[*index],
            (Op::Candidate, Type::Word(kind)) => return Self::candidate(kind),
            _ => {}
        }
        match token.label() {
            "Random" => Self::DRAWS,
            "MainClauseIs" => Self::candidate(Kind::Event),
            "PermitFateToReact" => Self::PERMITS_FATE,
            "FatesRole" => Self::FATES_ROLE | Self::REACTOR,
            "ReactingActor" | "ReactingActorIsAWitness" | "IfSubjectIsReactingActor" | "ConjugatedVerb" => {
                Self::REACTOR
            }
            "CausalEventHappened" | "LookUpCausalEvent" | "CountCausalEvents" => Self::CHAIN,
            "TheName" | "SameAsThisOne" | "IHaventDoneThisBefore" | "IHaventDoneThisSince" => Self::SOCKET,
            "IfSubjectIsNotProtagonist" | "ReactingActorIsInvolved" => Self::SOCKET | Self::REACTOR,
            label if label.ends_with("Pronoun") => Self::SOCKET | Self::REACTOR,
            _ => Self::default(),
        }
    }
}

/// The needs of each custom operator. One that calls itself, however indirectly, is refused.
pub(crate) fn needs_of_operators(operators: &[CustomOperator]) -> Result<Vec<Needs>> {
    let count = operators.len();
    let mut search =
        CallGraphWalk { operators, needs: vec![Needs::default(); count], done: vec![false; count], path: vec![] };
    (0..count).try_for_each(|index| search.enter(index, operators[index].body.at))?;
    Ok(search.needs)
}

struct CallGraphWalk<'a> {
    operators: &'a [CustomOperator],
    needs: Vec<Needs>,
    done: Vec<bool>,
    path: Vec<usize>,
}

impl CallGraphWalk<'_> {
    fn enter(&mut self, index: usize, at: usize) -> Result<()> {
        if self.done[index] {
            return Ok(());
        }
        let operator = &self.operators[index];
        if self.path.contains(&index) {
            let fault = Fault::new(at, format!("the custom operator `{}` calls itself", operator.label));
            return Err(fault.help("custom operators cannot be recursive"));
        }
        self.path.push(index);
        limits::NESTING.check(self.path.len(), at)?;
        let mut calls = Vec::new();
        operator.body.visit(&mut |token| {
            if let Op::Custom(called) = token.op {
                calls.push((called, token.at));
            }
        });
        calls.into_iter().try_for_each(|(called, at)| self.enter(called, at))?;
        self.path.pop();
        self.needs[index] = Needs::of(&operator.body, &self.needs);
        self.done[index] = true;
        Ok(())
    }
}
