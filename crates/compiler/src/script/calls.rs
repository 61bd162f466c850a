//! Calls of functions and procedures, the world's and the language's.

use dramaturg_syntax::{Kind, Node, Token};
use dramaturg_world::{Binding, Constant, Effect, Expr, Op, Statement, Type};

use super::{
    Script, Typed, apply,
    builtins::{self, BuiltIn, How},
    types::is_numeric,
};
use crate::{
    codes::Code,
    declare::{Fallback, Meaning, Target},
    index::SymbolKind,
};

/// A call's arguments, after any that had to be bound because a default reads them.
struct Call<'a> {
    target: &'a Target,
    bound: Vec<(Binding, Expr)>,
    arguments: Vec<Expr>,
}

impl<'a> Script<'a> {
    /// The declared function that a call names.
    pub(crate) fn own_function(&self, node: &Node) -> Option<usize> {
        let token = node.name()?;
        match self.names.globals.get(&token, self.report)?.meaning {
            Meaning::Function(index) => Some(index),
            _ => None,
        }
    }

    pub(super) fn call(&mut self, node: &Node, want: Option<&Type>) -> Option<Typed> {
        let token = node.name()?;
        let built_in = builtins::find(builtins::FUNCTIONS, token.text());
        match built_in.filter(|_| self.own_function(node).is_none()) {
            Some(built_in) => self.built_in_call(node, built_in, want),
            None => self.function_call(node, &token, want),
        }
    }

    fn function_call(&mut self, node: &Node, token: &Token, want: Option<&Type>) -> Option<Typed> {
        let Call { target, bound, arguments } = self.own_call(node, token, want)?;
        let Target::Function(id, ty) = target else {
            let message = format!("`{}` does something, and gives no value", token.text());
            return self.report.refuse(Code::WrongType, token, message, "call it on a line of its own");
        };
        let bind = |inner, (binding, value): (Binding, Expr)| Expr::Let(binding.local, Box::new([value, inner]));
        Some(Typed::new(bound.into_iter().rfold(Expr::Call(*id, arguments), bind), ty.clone()))
    }

    pub(super) fn run(&mut self, node: &Node) -> Option<Effect> {
        let token = node.name()?;
        let Call { target, bound, arguments } = self.own_call(node, &token, None)?;
        let Target::Procedure(id) = target else {
            let message = format!("`{}` gives a value, and nothing is done with it", token.text());
            return self.report.refuse(Code::WrongType, &token, message, "keep the value with `let` or `set`");
        };
        let call = Effect::Call(*id, arguments);
        if bound.is_empty() {
            return Some(call);
        }
        self.within_limits((1, bound.len()), node)?;
        let lets = bound.into_iter().map(|(binding, value)| Effect::Let(binding, value));
        Some(self.grouped(lets.chain([call]), node))
    }

    /// Several effects as one, with a scope of their own.
    pub(super) fn grouped(&self, effects: impl IntoIterator<Item = Effect>, node: &Node) -> Effect {
        let spot = self.report.spot(node);
        let block = effects.into_iter().map(|effect| Statement { effect, spot }).collect();
        Effect::If(Expr::Constant(Constant::Bool(true)), block, Vec::new())
    }

    fn own_call(&mut self, node: &Node, token: &Token, want: Option<&Type>) -> Option<Call<'a>> {
        let Some(index) = self.own_function(node) else { return self.unknown_function(node, token, want) };
        let head = &self.names.functions[index];
        self.report.refer(token, &head.node.name()?);
        let nodes = self.match_arguments(node, token, &head.parameters)?;
        let mut given = Vec::new();
        for (node, parameter) in nodes.iter().zip(&head.parameters) {
            given.push(node.as_ref().map(|node| self.check(node, parameter.ty.as_ref()?)));
        }
        self.complete(index, token, given)
    }

    /// Adds the defaults to the arguments that were given.
    fn complete(&mut self, index: usize, token: &Token, given: Vec<Option<Option<Expr>>>) -> Option<Call<'a>> {
        let head = &self.names.functions[index];
        // The first declarations are read before any function is checked.
        if head.checked.get().is_none() && self.place == super::DECLARATION {
            return self.not_constant(&token.parent()?);
        }
        let checked = head.checked.get()?;
        self.need(checked.needs, token)?;
        let mut call = Call { target: checked.target.as_ref()?, bound: Vec::new(), arguments: Vec::new() };
        for (position, given) in given.into_iter().enumerate() {
            let argument = match (given, &checked.defaults[position]) {
                (Some(given), _) => given?,
                (None, None) => return self.missing_argument(token, &head.parameters, position),
                (None, Some(default)) => match self.need(default.needs, token).map(|()| &default.value)? {
                    Fallback::Expr(expr) => expr.clone(),
                    Fallback::FromEarlier(function) => {
                        self.report.afford(position * 8, token).then_some(())?;
                        for (argument, slot) in call.arguments.iter_mut().zip(&head.parameters).skip(call.bound.len()) {
                            let binding = Binding {
                                local: self.names.fresh_local(),
                                name: slot.name.clone(),
                                ty: slot.ty.clone()?,
                            };
                            let value = std::mem::replace(argument, Expr::Local(binding.local));
                            call.bound.push((binding, value));
                        }
                        Expr::Call(*function, call.arguments.clone())
                    }
                },
            };
            call.arguments.push(argument);
        }
        Some(call)
    }

    fn unknown_function<T>(&self, node: &Node, token: &Token, want: Option<&Type>) -> Option<T> {
        let name = token.text();
        if let Some(global) = self.names.globals.get(token, self.report) {
            let message = format!("`{name}` is {}, not a function", self.names.sort_of(&global.meaning));
            let help = match (global.kind, node.kind()) {
                (SymbolKind::Verb, Kind::Run) => {
                    format!("offer it with `option {name}(…)`, or force it with `have … do {name}(…)`")
                }
                (SymbolKind::Verb, _) => format!("say who does it: `… does {name}(…)`"),
                _ => "leave out the brackets".to_owned(),
            };
            return self.report.refuse(Code::WrongType, token, message, help);
        }
        let help = match self.names.quality_token(crate::declare::Owner::Actor, token, self.report) {
            Some(_) => format!("say whose it is, as in `me.{name}(…)`"),
            None => "declare it with `fn`, or `use` the library that has it".to_owned(),
        };
        self.report.unknown(Code::UnknownName, token, format!("there is no function called `{name}`"), help, || {
            self.names_in_scope(want).into_iter().filter(|each| each.kind == SymbolKind::Function).collect()
        })
    }

    fn built_in_call(&mut self, node: &Node, built_in: &BuiltIn, want: Option<&Type>) -> Option<Typed> {
        self.note_built_in(&node.name()?, built_in, SymbolKind::Function);
        match (&built_in.how, built_in.name) {
            (How::Op(op), _) => {
                let operands = self.typed_arguments(node, &op.signature()?.operands, built_in.meaning)?;
                if let (Op::Played, Some(Expr::Constant(Constant::Verb(verb)))) = (op, operands.first())
                    && !matches!(self.names.verbs[verb.index()].node.kind(), Kind::Scene | Kind::Thread | Kind::Act)
                {
                    let help = "for a verb, write `any e in history where e.verb == …`";
                    return self.report.refuse(
                        Code::WrongType,
                        node,
                        "`played` takes a scene, a thread or an act",
                        help,
                    );
                }
                if let (Op::Chance, [Expr::Constant(Constant::Number(odds))]) = (op, &operands[..])
                    && *odds > 1.0
                {
                    let help = "a probability lies between 0 and 1: `chance(0.5)` is even odds";
                    self.report.tell(Code::NoEffect, node, format!("`{node}` is always true"), help);
                }
                Some(Typed::apply(op.clone(), operands, built_in.ty()?))
            }
            (_, "number" | "bnumber") => self.conversion(node, built_in),
            _ => self.on_either_scale(node, built_in, want),
        }
    }

    fn conversion(&mut self, node: &Node, built_in: &BuiltIn) -> Option<Typed> {
        let to = built_in.ty()?;
        let other = if to == Type::Number { Type::BNumber } else { Type::Number };
        let operand = self.positional(node, 1, built_in.meaning)?.pop()?;
        let value = self.one_of(&operand, &[other, Type::QUANTIFIER, to.clone()])?;
        let op = match (&value.ty, &to) {
            (from, _) if *from == to => return Some(value),
            (Type::BNumber, _) => Op::AsNumber,
            (Type::Number, _) => Op::AsBNumber,
            (_, Type::Number) => Op::QuantifierGrade,
            _ => Op::QuantifierValue,
        };
        Some(Typed::new(apply(op, value.expr), to))
    }

    /// `abs`, `min`, `max` and `blend`, which take numbers or bnumbers.
    fn on_either_scale(&mut self, node: &Node, built_in: &BuiltIn, want: Option<&Type>) -> Option<Typed> {
        let count = match built_in.name {
            "abs" => 1,
            "blend" => 3,
            _ => 2,
        };
        let mut nodes = self.positional(node, count, built_in.meaning)?;
        let weight = nodes.pop_if(|_| count == 3).map(|weight| self.check(&weight, &Type::BNumber));
        let (mut operands, ty) = self.alike(&nodes, want)?;
        if !is_numeric(&ty) {
            return self.mismatch(&nodes[0], &ty, "a number or a bnumber");
        }
        let op = match built_in.name {
            "abs" => Op::Abs,
            "min" => Op::Min,
            "max" => Op::Max,
            _ => {
                operands.push(weight??);
                Op::Blend(ty.clone())
            }
        };
        Some(Typed::apply(op, operands, ty))
    }
}
