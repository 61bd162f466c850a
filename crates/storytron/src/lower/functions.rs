//! Custom operators as functions, and the few functions that the translation adds.

use super::conditions::required;
use super::{Candidate, Lowering, Place, Scope, Situation};
use crate::names::{Namespace, snake_case};
use crate::refusal::Result;
use crate::sappho::{Kind, Needs, Token, Type};
use crate::source::{Expr, Form, Item};

pub(crate) struct Function {
    pub name: String,
    pub about: String,
    /// Locals.
    pub parameters: Vec<Expr>,
    pub body: Expr,
    /// The verb that it is written after, if it is only there for that verb.
    pub home: Option<usize>,
    /// The custom operator that it stands for.
    pub operator: Option<usize>,
}

impl Function {
    pub(crate) fn new(name: String, parameters: Vec<Expr>, body: Expr) -> Self {
        Self { name, about: String::new(), parameters, body, home: None, operator: None }
    }

    pub(crate) fn call(&self, args: Vec<Expr>) -> Expr {
        let call = Expr::call(&self.name, self.body.ty, args).failing(self.body.fallible);
        Expr { draws: call.draws || self.body.draws, blank: self.body.blank, ..call }
    }

    pub(crate) fn into_item(self) -> Item {
        let declared = |local: &Expr| match &local.form {
            Form::Local(name) => format!("{name}: {}", local.ty.keyword()),
            _ => String::new(),
        };
        let parameters: Vec<String> = self.parameters.iter().map(declared).collect();
        let parameters = parameters.chunks(4).map(|line| line.join(", ")).collect::<Vec<_>>().join(",\n  ");
        let result = if self.body.is_untyped() { ": bnumber" } else { "" };
        Item::new(format!("fn {}({parameters}){result} = ", self.name)).noted([self.about]).value(self.body)
    }
}

/// A custom operator as some of its callers see it. Most have one instance; one that leans on its caller's socket or
/// candidates has one for each situation, since a function cannot.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Instance {
    operator: usize,
    situation: Situation,
    candidates: Vec<Type>,
}

impl Lowering<'_> {
    pub(super) fn custom_call(&mut self, operator: usize, token: &Token, scope: &Scope, as_test: bool) -> Result<Expr> {
        let mut args: Vec<Expr> = self.arguments(token, scope)?.into_iter().map(Expr::into_value).collect();
        let (instance, candidates) = self.instance(operator, scope);
        let function = self.function(&instance)?;
        let function = &self.functions[function];
        // A poisoned argument poisons the call, even where the body would not have read it.
        let unread = |(arg, local): &(&Expr, &Expr)| {
            arg.fallible && !arg.blank && !arg.draws && !function.body.fails_with(local)
        };
        let known =
            Expr::all(args.iter().zip(&function.parameters).filter(unread).map(|(arg, _)| arg.clone().exists()));
        args.extend(candidates);
        let call = function.call(args);
        Ok(match token.ty {
            _ if known.truth().is_some() => call,
            Type::Boolean => Expr::all([if as_test { known } else { required(known) }, call]),
            Type::Text => call,
            ty => Expr::conditional(known, call, self.missing(ty)),
        })
    }

    /// What of the caller's scope the operator can tell, and the candidates that it must be handed.
    fn instance(&self, operator: usize, scope: &Scope) -> (Instance, Vec<Expr>) {
        let (needs, caller) = (self.needs[operator], scope.situation);
        let place = match caller.place {
            Place::Abort if needs.any(Needs::CHAIN) => Place::Abort,
            _ if !needs.any(Needs::REACTOR) => Place::Role,
            Place::Abort => Place::Consequence,
            Place::Suffix => Place::Text,
            place => place,
        };
        let seen = if needs.any(Needs::SOCKET) { caller } else { Situation { place, ..Situation::default() } };
        let mut candidates: Vec<Expr> = Vec::new();
        for Candidate { local, .. } in &scope.candidates {
            candidates.retain(|outer| outer.ty != local.ty);
            if needs.any(Needs::SOCKET) || matches!(local.ty, Type::Word(kind) if needs.any(Needs::candidate(kind))) {
                candidates.push(local.clone());
            }
        }
        let situation = Situation { in_function: true, fate_may_react: true, ..seen };
        (Instance { operator, situation, candidates: candidates.iter().map(|local| local.ty).collect() }, candidates)
    }

    fn function(&mut self, instance: &Instance) -> Result<usize> {
        if let Some(known) = self.instances.get(instance) {
            return Ok(*known);
        }
        let operator = &self.world.operators[instance.operator];
        let mut scope = Scope { situation: instance.situation, ..Scope::default() };
        let mut own = Namespace::default();
        for (label, ty) in &operator.parameters {
            let mut name = own.claim(&parameter_name(label), ty.keyword().trim_matches(['[', ']']));
            while self.names.top.has(&name) {
                name = own.claim(&format!("the_{name}"), "");
            }
            scope.parameters.push(Expr::local(&name, *ty));
        }
        for ty in &instance.candidates {
            let kind = if let Type::Word(kind) = ty { *kind } else { Kind::Event };
            scope = self.enter(kind, &operator.body, &scope)?.1;
        }
        let body = self.value(&operator.body, &scope)?.into_value();
        let parameters = scope.parameters.into_iter().chain(scope.candidates.into_iter().map(|each| each.local));
        let function = Function {
            about: operator.about.clone(),
            operator: Some(instance.operator),
            ..Function::new(operator.label.clone(), parameters.collect(), body)
        };
        let index = self.define(function);
        self.instances.insert(instance.clone(), index);
        Ok(index)
    }

    /// Adds a function under a free name like its own, unless the same one is there already.
    pub(super) fn define(&mut self, mut function: Function) -> usize {
        let same = |old: &Function| {
            old.operator == function.operator
                && old.parameters.len() == function.parameters.len()
                && old.parameters.iter().zip(&function.parameters).all(|(one, other)| one.same(other))
                && old.body.same(&function.body)
        };
        self.functions.iter().position(same).unwrap_or_else(|| {
            function.name = self.names.top.claim(&function.name, "");
            self.functions.push(function);
            self.functions.len() - 1
        })
    }

    /// Keeps the custom operators that nothing calls, if they make sense without a caller.
    pub(crate) fn unused_operators(&mut self) -> Result<()> {
        for (operator, definition) in self.world.operators.iter().enumerate() {
            let used = self.functions.iter().any(|function| function.operator == Some(operator));
            let needs = self.needs[operator];
            if used || needs.any(Needs::SOCKET) {
                continue;
            }
            let mut scope = Scope::default();
            for kind in Kind::WORDS.into_iter().chain([Kind::Event]).filter(|kind| needs.any(Needs::candidate(*kind))) {
                scope = self.enter(kind, &definition.body, &scope)?.1;
            }
            self.function(&self.instance(operator, &scope).0)?;
        }
        Ok(())
    }

    /// An expression that reads `value` several times but evaluates it once. Only a function can say that.
    pub(super) fn with_value(
        &mut self,
        value: Expr,
        name: &str,
        scope: &Scope,
        body: impl FnOnce(&Expr) -> Expr,
    ) -> Expr {
        let local = Expr::local(&self.fresh(name, scope), value.ty);
        let body = body(&local);
        let outer = scope.parameters.iter().chain(scope.candidates.iter().map(|candidate| &candidate.local));
        let outer: Vec<Expr> = outer.filter(|each| body.mentions(each)).cloned().collect();
        let function = Function::new(format!("{name}_score"), [vec![local], outer.clone()].concat(), body);
        let index = self.define(function);
        self.functions[index].call([vec![value], outer].concat())
    }
}

/// `theCandidateProp` as `candidate_prop`.
fn parameter_name(label: &str) -> String {
    let name = snake_case(label).replace(' ', "_");
    name.strip_prefix("the_").filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(&name).to_owned()
}
