//! A verb's roles: its own, the shared ones that it includes, and what `extend` does to them.

use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{Aim, Reactors, Role};

use super::verbs::Draft;
use crate::{
    codes::Code,
    declare::name_of,
    index::SymbolKind,
    report::Candidate,
    script::{Givens, LocalName, Script},
};

/// What is kept of a role for the `extend`s that may follow.
pub(super) struct RoleScope {
    pub(super) node: Node,
    /// The names that its `let`s leave in scope.
    locals: Vec<LocalName>,
}

impl<'a> Draft<'a> {
    fn role_script(&self, hearsay: bool) -> Script<'a> {
        self.script("a role", if hearsay { Givens::ME | Givens::TELLER } else { Givens::ME })
    }

    /// Adds a role or an `include`. `firsts` counts those that this block has put at the front.
    pub(super) fn role(&mut self, item: &Node, firsts: &mut usize) {
        let (names, report) = (self.script.names, self.script.report);
        let (role, scope) = if item.kind() == Kind::Role {
            item.name().inspect(|name| report.define(name, SymbolKind::Role));
            self.read_role(item)
        } else {
            let Some(shared) = self.script.included(item, &names.shared_roles, "role") else { return };
            report.for_verb(&self.verb.name.id, || self.read_role(shared))
        };
        let is_first = item.has("first") || scope.node.has("first");
        let position = if is_first { *firsts } else { self.verb.roles.len() };
        *firsts += usize::from(is_first);
        if report.afford(self.verb.roles.len() - position, item) {
            self.verb.roles.insert(position, role);
            self.role_scopes.insert(position, scope);
        }
    }

    fn read_role(&self, node: &Node) -> (Role, RoleScope) {
        let open_to = match (node.has("any"), node.has("fate")) {
            (true, _) => Reactors::Both,
            (_, true) => Reactors::Fate,
            _ => Reactors::Actors,
        };
        let (urgent, hearsay) = (node.has("urgent"), node.has("hearsay"));
        let mut script = self.role_script(hearsay);
        let (name, when) = (name_of(node, script.report), script.when(node));
        let mut role = Role { name, open_to, urgent, hearsay, when, statements: Vec::new(), options: Vec::new() };
        script.reaction(node, &mut role.statements, &mut role.options);
        (role, RoleScope { node: node.clone(), locals: script.locals })
    }

    pub(super) fn extend(&mut self, item: &Node) {
        let (names, report) = (self.script.names, self.script.report);
        let Some(token) = item.name().filter(|_| report.afford(self.verb.roles.len(), item)) else { return };
        let called = |name: &str| -> Vec<_> {
            (0..self.verb.roles.len()).filter(|index| self.verb.roles[*index].name.id == name).collect()
        };
        let mut named = called(&token.name());
        if named.is_empty() {
            let message = format!("`{}` has no role called `{}`", self.verb.name.id, token.text());
            let all: Vec<_> = self.verb.roles.iter().take(12).map(|role| role.name.id.as_str()).collect();
            let help = if all.is_empty() {
                "declare it with `role`".into()
            } else {
                format!("its roles are {}", all.join(", "))
            };
            report.unknown::<()>(Code::UnknownName, &token, message, help, || {
                let declared = self.role_scopes.iter().filter_map(|scope| scope.node.name());
                declared.map(|name| Candidate::declared(&name, SymbolKind::Role)).collect()
            });
            named = report.offered_for(&token).map(|meant| called(&meant)).unwrap_or_default();
        }
        let removals = item.items().filter(|item| item.kind() == Kind::Without).flat_map(|item| item.names());
        let removed: std::collections::HashSet<_> =
            removals.filter_map(|verb| names.find_verb(&verb, report)).collect();
        for index in named {
            let mut script = self.role_script(self.verb.roles[index].hearsay);
            let (role, scope) = (&mut self.verb.roles[index], &mut self.role_scopes[index]);
            if !report.afford(item.range().len() + role.options.len(), item) {
                return;
            }
            scope.node.name().inspect(|declared| report.refer(&token, declared));
            role.options.retain(|option| !matches!(option.aim, Aim::Verb(verb) if removed.contains(&verb)));
            script.locals = std::mem::take(&mut scope.locals);
            script.reaction(item, &mut role.statements, &mut role.options);
            scope.locals = script.locals;
        }
    }
}
