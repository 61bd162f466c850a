//! Functions and procedures. Each is checked before those that call it, which needs no recursion.

use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{Binding, Expr, Function, FunctionId, Name, Procedure, ProcedureId, Type};

use crate::{
    codes::Code,
    declare::{Callable, DefaultValue, Fallback, FunctionHead, Target, name_of},
    index::SymbolKind,
    limits,
    script::{Givens, Script},
};

#[derive(Default)]
struct Built {
    functions: Vec<Function>,
    procedures: Vec<Procedure>,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Open,
    /// With the length of the longest chain of calls that starts at it.
    Done(usize),
}

pub(super) fn build(script: &Script) -> (Vec<Function>, Vec<Procedure>) {
    let heads = &script.names.functions;
    let calls = |index: usize| -> Vec<(Node, usize)> {
        let calls = heads[index].node.descendants().filter(|node| matches!(node.kind(), Kind::Call | Kind::Run));
        calls.filter_map(|call| script.own_function(&call).map(|callee| (call, callee))).collect()
    };
    let (mut built, mut progress) = (Built::default(), vec![Progress::Waiting; heads.len()]);
    for first in 0..heads.len() {
        let mut stack = Vec::new();
        if progress[first] == Progress::Waiting {
            stack.push((first, calls(first), 1));
        }
        while let Some((caller, waiting, chain)) = stack.last_mut() {
            progress[*caller] = Progress::Open;
            let Some((call, callee)) = waiting.last() else {
                progress[*caller] = Progress::Done(*chain);
                heads[*caller].checked.get_or_init(|| built.add(script, &heads[*caller]));
                stack.pop();
                continue;
            };
            match progress[*callee] {
                Progress::Waiting => {
                    let callee = *callee;
                    stack.push((callee, calls(callee), 1));
                    continue;
                }
                Progress::Open => {
                    let message = "this call leads back to the function that makes it";
                    script.report.tell(
                        Code::Circular,
                        call,
                        message,
                        "a function cannot call itself; use a query or `for`",
                    );
                }
                Progress::Done(limits::CHAIN) => {
                    let message = format!("calls are chained more than {} deep here", limits::CHAIN);
                    script.report.tell(Code::TooDeep, call, message, "join some of the functions");
                }
                Progress::Done(below) => *chain = (*chain).max(below + 1),
            }
            waiting.pop();
        }
    }
    (built.functions, built.procedures)
}

fn reads_any(expr: &Expr, parameters: &[Binding]) -> bool {
    let mut found = matches!(expr, Expr::Local(local) if parameters.iter().any(|parameter| parameter.local == *local));
    expr.for_each_child(&mut |child| found = found || reads_any(child, parameters));
    found
}

impl Built {
    fn function(&mut self, name: Name, parameters: Vec<Binding>, result: Type, body: Expr) -> FunctionId {
        self.functions.push(Function { name, parameters, result, body });
        FunctionId(self.functions.len() as u32 - 1)
    }

    fn add(&mut self, outer: &Script, head: &FunctionHead) -> Callable {
        let (names, report, node) = (outer.names, outer.report, &head.node);
        let (mut script, name) = (Script::function(names, report), name_of(node, report));
        let (mut parameters, mut defaults, mut sound) = (Vec::new(), Vec::new(), true);
        for slot in &head.parameters {
            let default = slot.token.parent().and_then(|parameter| parameter.clause("="));
            let value =
                default.as_ref().zip(slot.ty.as_ref()).and_then(|(default, ty)| Some((script.check(default, ty)?, ty)));
            sound &= value.is_some() == default.is_some();
            let needs = std::mem::replace(&mut script.needs, Givens::NONE);
            let id = format!("{}.{}", name.id, slot.name);
            let name = Name { display: id.clone(), id, ..name.clone() };
            defaults.push(
                value.map(|(value, ty)| DefaultValue { needs, value: self.fallback(name, &parameters, ty, value) }),
            );
            parameters.push(script.bind(&slot.token, slot.ty.clone()));
        }
        let result = node.child(Kind::Type).map(|ty| names.resolve_type(&ty, report));
        let target = if node.child(Kind::Block).is_some() {
            if let Some(ty) = node.child(Kind::Type) {
                report.tell(
                    Code::BadItem,
                    &ty,
                    "a function with statements gives no value",
                    "remove the type, or write `= VALUE`",
                );
            }
            self.procedures.push(Procedure { name, parameters, body: script.block(node) });
            Some(Target::Procedure(ProcedureId(self.procedures.len() as u32 - 1)))
        } else {
            let body = node.clause("=").and_then(|body| match result {
                Some(ty) => ty.and_then(|ty| Some((script.check(&body, &ty)?, ty))),
                None => script.infer(&body, None).map(|typed| (typed.expr, typed.ty)),
            });
            node.name().inspect(|token| {
                names.note_type(token, SymbolKind::Function, body.as_ref().map(|body| &body.1), report)
            });
            body.map(|(body, ty)| Target::Function(self.function(name, parameters, ty.clone(), body), ty))
        };
        Callable { target: target.filter(|_| sound), needs: script.needs, defaults }
    }

    /// Anything but the smallest default becomes a function, so that calls do not multiply it.
    fn fallback(&mut self, name: Name, earlier: &[Binding], ty: &Type, value: Expr) -> Fallback {
        let is_small = match &value {
            Expr::Constant(constant) => !matches!(constant, dramaturg_world::Constant::Text(text) if text.len() > 100),
            Expr::Apply(_, operands) => operands.is_empty(),
            other => matches!(other, Expr::Given(_)),
        };
        if is_small {
            Fallback::Expr(value)
        } else if reads_any(&value, earlier) {
            Fallback::FromEarlier(self.function(name, earlier.to_vec(), ty.clone(), value))
        } else {
            Fallback::Expr(Expr::Call(self.function(name, Vec::new(), ty.clone(), value), Vec::new()))
        }
    }
}
