//! The `spawn` statement.

use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{ActorId, Constant, Effect, Expr, Given, Pronouns, Prototype, Type};

use super::{Givens, Script, text::Quoting};
use crate::{codes::Code, declare::Meaning};

impl Script<'_> {
    /// It binds the newcomer's name, so give it a scope.
    pub(super) fn spawn(&mut self, node: &Node) -> Option<Effect> {
        self.standard_only(node, "`spawn`");
        let prototype = node.names().nth(1).and_then(|token| {
            self.names.find(&token, "kind, actor or prop", self.report, |meaning| match meaning {
                Meaning::Kind(id) => Some(Prototype::Kind(*id)),
                Meaning::Value(Constant::Actor(id)) if *id != ActorId::FATE => Some(Prototype::Actor(*id)),
                Meaning::Value(Constant::Prop(id)) => Some(Prototype::Prop(*id)),
                _ => None,
            })
        });
        let ty = prototype.map(Prototype::ty);
        // A name is part of the story, which is the same in every language.
        let quoting = std::mem::replace(&mut self.quoting, Quoting::Verbatim);
        let name = self.check_some(node.clause("named"), &Type::Text);
        self.quoting = quoting;
        let pronouns = node.clause("pronouns").and_then(|word| self.pronouns(&word, ty.as_ref()));
        let place = self.birthplace(node, ty.as_ref());
        let local = self.bind(&node.name()?, ty).local;
        let (body, carried) = (self.block(node), node.clause("carried_by").is_some());
        Some(Effect::Spawn { local, prototype: prototype?, name, pronouns, place: place?, carried, body })
    }

    fn pronouns(&self, word: &Node, ty: Option<&Type>) -> Option<Pronouns> {
        if ty == Some(&Type::Prop) {
            let help = "leave it out; a prop takes after the one that it is a copy of";
            return self.report.refuse(Code::WrongType, word, "only an actor is spawned with pronouns", help);
        }
        let token = word.name().filter(|_| word.kind() == Kind::Name);
        let found = token.and_then(|token| Pronouns::ALL.into_iter().find(|each| each.word() == token.text()));
        let help = "write `he`, `she`, `they` or `it`";
        found.or_else(|| self.report.refuse(Code::WrongType, word, "these are no pronouns", help))
    }

    /// Its carrier, or else its stage.
    fn birthplace(&mut self, node: &Node, ty: Option<&Type>) -> Option<Expr> {
        match (node.clause("on"), node.clause("carried_by")) {
            (_, Some(carrier)) if ty == Some(&Type::Actor) => {
                self.report.refuse(Code::WrongType, &carrier, "only a prop can be carried", "write `on STAGE`")
            }
            (Some(stage), Some(_)) => {
                let message = "what is carried is on its carrier's stage";
                self.report.refuse(Code::Misplaced, &stage, message, "leave out `on …`")
            }
            (None, Some(carrier)) => self.check(&carrier, &Type::Actor),
            (Some(stage), None) => self.check(&stage, &Type::Stage),
            (None, None) => self.need(Givens::HERE, &node.head()?).map(|()| Expr::Given(Given::Here)),
        }
    }
}
