//! Matching arguments with the sockets or parameters that they fill.

use dramaturg_syntax::{Kind, Node, Token};
use dramaturg_world::{Expr, Type};

use super::Script;
use crate::{
    Fix,
    codes::Code,
    declare::Slot,
    index::{Site, SymbolKind},
    report::Candidate,
};

pub(super) fn arguments(node: &Node) -> Vec<Node> {
    node.child(Kind::Args).iter().flat_map(Node::nodes).filter(|arg| arg.kind() == Kind::Arg).collect()
}

fn count(number: usize) -> String {
    match number {
        0 => "nothing".to_owned(),
        1 => "one value".to_owned(),
        _ => format!("{number} values"),
    }
}

impl Script<'_> {
    /// The value for each slot, from the arguments of `node`, whose name is `callee`.
    pub(crate) fn match_arguments(&mut self, node: &Node, callee: &Token, slots: &[Slot]) -> Option<Vec<Option<Node>>> {
        let arguments = arguments(node);
        if arguments.len() > slots.len() {
            return self.wrong_count(node, callee, slots.len(), &self.usage(callee, slots));
        }
        let mut values = vec![None; slots.len()];
        let mut sound = true;
        for (index, argument) in arguments.iter().enumerate() {
            let position = argument.name().map_or(Some(index), |label| self.labelled(&label, callee, slots));
            match position.zip(argument.expr()) {
                Some((position, _)) if values[position].is_some() => {
                    let message = format!("`{}` is given twice", slots[position].name);
                    self.report.tell(Code::WrongArguments, argument, message, self.usage(callee, slots));
                    sound = false;
                }
                Some((position, value)) => values[position] = Some(value),
                None => sound = false,
            }
        }
        sound.then_some(values)
    }

    fn labelled(&self, label: &Token, callee: &Token, slots: &[Slot]) -> Option<usize> {
        if let Some(position) = slots.iter().position(|slot| slot.name == label.name()) {
            self.report.refer(label, &slots[position].token);
            return Some(position);
        }
        let message = format!("`{}` takes nothing called `{}`", callee.text(), label.text());
        self.report.unknown(Code::WrongArguments, label, message, self.usage(callee, slots), || {
            slots.iter().map(|slot| Candidate::declared(&slot.token, SymbolKind::Socket)).collect()
        })
    }

    fn usage(&self, callee: &Token, slots: &[Slot]) -> String {
        let typed =
            |slot: &Slot| format!("{}: {}", slot.name, slot.ty.as_ref().map_or("…".into(), |ty| self.names.spell(ty)));
        format!("it is declared as `{}({})`", callee.text(), slots.iter().map(typed).collect::<Vec<_>>().join(", "))
    }

    pub(super) fn missing_argument<T>(&self, callee: &Token, slots: &[Slot], position: usize) -> Option<T> {
        let message = format!("`{}` needs a value for `{}`", callee.text(), slots[position].name);
        self.report.refuse(Code::WrongArguments, callee, message, self.usage(callee, slots))
    }

    fn wrong_count<T>(&mut self, node: &Node, callee: &Token, wanted: usize, help: &str) -> Option<T> {
        let arguments = arguments(node);
        if arguments.len() > wanted && self.decimal_comma(&arguments) {
            return None;
        }
        self.skim::<()>(node);
        let message = format!("`{}` takes {}, but is given {}", callee.text(), count(wanted), count(arguments.len()));
        self.report.refuse(Code::WrongArguments, callee, message, help)
    }

    /// Checks the names in arguments that have no place to go, so that their own errors are not hidden.
    pub(super) fn skim<T>(&mut self, node: &Node) -> Option<T> {
        // After a `choose`, a name may be one that it would have bound.
        let values = arguments(node).into_iter().filter_map(|argument| argument.expr());
        for value in values.take_while(|value| !value.unwrapped().has("choose")) {
            if matches!(value.kind(), Kind::Name | Kind::Member | Kind::Call) {
                self.infer(&value, None);
            }
        }
        None
    }

    /// Among too many values, reports two that look like one number with a decimal comma.
    pub(crate) fn decimal_comma(&self, values: &[Node]) -> bool {
        let whole =
            |token: &Token| token.kind() == Kind::Number && token.text().bytes().all(|byte| byte.is_ascii_digit());
        let split = values.windows(2).find_map(|pair| {
            let (before, after) = (pair[0].all_tokens().last()?, pair[1].all_tokens().next()?);
            (whole(&before) && whole(&after) && before.range().end + 1 == after.range().start)
                .then_some((before, after))
        });
        let Some((before, after)) =
            split.filter(|(_, after)| after.previous().is_some_and(|t| t.kind() == Kind::Comma))
        else {
            return false;
        };
        let range = before.range().start..after.range().end;
        let message = format!("`{},{}` has a comma where a number has a point", before.text(), after.text());
        let replacement = format!("{}.{}", before.text(), after.text());
        let (help, site) =
            (format!("write `{replacement}`"), Site { range: range.clone(), ..self.report.site(&before) });
        self.report.add(Code::DecimalComma, site, message, &help, Some(Fix { range, replacement }));
        true
    }

    /// Exactly `wanted` values without labels, for something built in.
    pub(super) fn positional(&mut self, node: &Node, wanted: usize, help: &str) -> Option<Vec<Node>> {
        let (arguments, callee) = (arguments(node), node.name()?);
        if arguments.len() != wanted {
            return self.wrong_count(node, &callee, wanted, help);
        }
        if let Some(label) = arguments.iter().find_map(Node::name) {
            let message = format!("`{}` takes its values in order, without names", callee.text());
            return self.report.refuse(Code::WrongArguments, &label, message, format!("leave out `{}:`", label.text()));
        }
        arguments.iter().map(Node::expr).collect()
    }

    pub(super) fn typed_arguments(&mut self, node: &Node, types: &[Type], help: &str) -> Option<Vec<Expr>> {
        let nodes = self.positional(node, types.len(), help)?;
        let exprs: Vec<_> = nodes.iter().zip(types).map(|(node, ty)| self.check(node, ty)).collect();
        exprs.into_iter().collect()
    }
}
