//! Gives types to traits, relations, variables, sockets and parameters.

use std::collections::HashMap;

use dramaturg_syntax::{Kind, Node, Token, poles};
use dramaturg_world::{
    Relation, RelationId, Rules, SocketNameId, Trait, TraitId, TraitSort, Type, VariableId, WordTypeId, limits,
};

use super::{Meaning, Names, Owner, Quality, SharedSocket, Slot, collect::duplicate, name_of, unset};
use crate::{
    codes::Code,
    files::Origin,
    index::SymbolKind,
    report::{Candidate, Report},
    script::builtins,
};

/// Whether a trait or a relation is hidden, and whether it is secret too.
fn secrecy(node: &Node, report: &Report) -> (bool, bool) {
    let secret = node.keyword("secret");
    if let Some(word) = secret.as_ref().filter(|_| report.files.rules == Rules::Classic) {
        let help = "write `hidden`, or use `rules standard`";
        report.tell(Code::NotClassic, word, "the classic rules have nothing secret", help);
    }
    (secret.is_some() || node.has("hidden"), secret.is_some())
}

impl Names {
    pub(super) fn add_signatures(&mut self, report: &Report) {
        for node in report.files.declarations() {
            match node.kind() {
                Kind::Trait | Kind::Mood => self.declare_trait(node, report),
                Kind::Relation => self.declare_relation(node, report),
                _ => {}
            }
        }
        for index in 0..self.variables.len() {
            self.type_variable(VariableId(index as u32), report);
        }
        for index in 0..self.functions.len() {
            self.functions[index].parameters = self.slots(&self.functions[index].node, limits::LOCALS, report);
        }
        let mut shared = HashMap::new();
        for index in 0..self.verbs.len() {
            let sockets = self.slots(&self.verbs[index].node, limits::SOCKETS, report);
            sockets
                .iter()
                .for_each(|socket| self.share_socket(socket, report.origin(&self.verbs[index].node), &mut shared));
            self.verbs[index].sockets = sockets;
        }
    }

    pub(crate) fn note_type(&self, token: &Token, kind: SymbolKind, ty: Option<&Type>, report: &Report) {
        report.note(token, || Candidate { ty: ty.map(|ty| self.spell(ty)), ..Candidate::declared(token, kind) });
    }

    fn type_variable(&mut self, id: VariableId, report: &Report) {
        let node = self.variables[id.index()].0.clone();
        let ty = node.child(Kind::Type).and_then(|ty| self.resolve_type(&ty, report));
        let Some(token) = node.name() else { return };
        self.note_type(&token, SymbolKind::Variable, ty.as_ref(), report);
        let variable = &mut self.variables[id.index()].1;
        if let Some(ty) = ty {
            (variable.initial, variable.ty) = (unset(&ty), ty);
        } else if let Some(global) =
            self.globals.layer_of(&token, report).get_mut(&variable.name.id).filter(|global| global.token == token)
        {
            global.meaning = Meaning::Broken;
        }
    }

    /// The declared type of a trait or relation, which is `bnumber` by default.
    fn quality_type(&self, node: &Node, report: &Report) -> Option<Type> {
        node.child(Kind::Type).map_or(Some(Type::BNumber), |ty| self.resolve_type(&ty, report))
    }

    fn key(&self, key: &Node, report: &Report) -> Option<WordTypeId> {
        self.find(&key.name()?, "`words` type", report, |meaning| match meaning {
            Meaning::Words(id) => Some(*id),
            _ => None,
        })
    }

    fn declare_trait(&mut self, node: Node, report: &Report) {
        let sort = match node.kind() {
            Kind::Mood => TraitSort::Mood,
            _ if node.has("prop") => TraitSort::Prop,
            _ if node.has("stage") => TraitSort::Stage,
            _ => TraitSort::Actor,
        };
        let (ty, (hidden, secret)) = (self.quality_type(&node, report), secrecy(&node, report));
        let key = node.child(Kind::Key).map(|key| self.key(&key, report));
        if sort == TraitSort::Mood
            && (hidden || key.is_some() || ty != Some(Type::BNumber) || node.clause("=").is_some())
        {
            let message = "a mood is always a bnumber that everyone can see, and it rests at 0";
            report.tell(Code::BadItem, &node, message, "write just `mood NAME`, or make it a `trait`");
        }
        let id = TraitId(self.traits.len() as u32);
        let sound = ty.is_some() && key != Some(None);
        let owner = Owner::of_sort(sort);
        let name = name_of(&node, report);
        self.add_quality(&node, owner, if sound { Quality::Trait(id) } else { Quality::Broken }, &ty, report);
        let ty = ty.unwrap_or(Type::BNumber);
        let (default, key, about) = (unset(&ty), key.flatten(), String::new());
        self.traits.push((node, Trait { name, about, sort, ty, key, hidden, secret, default }));
    }

    fn declare_relation(&mut self, node: Node, report: &Report) {
        if let Some(key) = node.child(Kind::Key) {
            report.tell(Code::BadItem, &key, "only a trait can have a key", "declare one relation for each word");
        }
        let ty = self.quality_type(&node, report);
        let id = RelationId(self.relations.len() as u32);
        self.add_quality(
            &node,
            Owner::Actor,
            if ty.is_some() { Quality::Relation(id) } else { Quality::Broken },
            &ty,
            report,
        );
        let (name, ty, (hidden, secret)) =
            (name_of(&node, report), ty.unwrap_or(Type::BNumber), secrecy(&node, report));
        self.relations.push((node, Relation { name, about: String::new(), default: unset(&ty), ty, hidden, secret }));
    }

    fn add_quality(&mut self, node: &Node, owner: Owner, quality: Quality, ty: &Option<Type>, report: &Report) {
        let Some(token) = node.name() else { return };
        self.note_type(&token, SymbolKind::Member, ty.as_ref(), report);
        let name = token.name().into_owned();
        if builtins::is_reserved_member(&owner.ty(), &name) {
            let message = format!("every {} already has `{name}`", self.spell(&owner.ty()));
            return report.tell(Code::DuplicateName, &token, message, "give this one another name");
        }
        let known = &mut self.qualities[owner as usize];
        if let Some((_, earlier)) = known.declared.rival(&token, report, |(_, earlier)| report.origin(earlier)) {
            return duplicate(&token, earlier, report);
        }
        if let Some((low, high)) = poles(&name).filter(|_| ty.as_ref().is_none_or(|ty| *ty == Type::BNumber)) {
            for (pole, is_low) in [(low, true), (high, false)] {
                known.poles.layer_of(&token, report).entry(pole.to_owned()).or_default().push((name.clone(), is_low));
            }
        }
        known.declared.layer_of(&token, report).insert(name, (quality, token));
    }

    /// The sockets of a verb, the cast of a scene, a thread's cast and beats, or the parameters of a function.
    fn slots(&self, node: &Node, most: usize, report: &Report) -> Vec<Slot> {
        let mut slots: Vec<Slot> = Vec::new();
        let beats = node.items().filter(|item| item.kind() == Kind::Beat);
        for param in node.child(Kind::Params).iter().flat_map(Node::nodes).chain(beats) {
            let Some(token) = param.name() else { continue };
            if slots.len() == most {
                let message = format!("there can be at most {most} of these, and `{}` is one too many", token.text());
                report.tell(Code::TooLarge, &token, message, "pass several as one list");
                break;
            }
            let ty = match node.kind() {
                Kind::Scene => Some(Type::Actor),
                _ if param.kind() == Kind::Beat => Some(Type::Event),
                _ => param.child(Kind::Type).and_then(|ty| self.resolve_type(&ty, report)),
            };
            if let Some(default) = param.clause("=").filter(|_| node.kind() != Kind::Function) {
                report.tell(Code::BadItem, &default, "a socket cannot have a default", "give the word in each option");
            }
            let name = token.name().into_owned();
            if let Some(earlier) = slots.iter().find(|slot| slot.name == name) {
                duplicate(&token, &earlier.token, report);
            }
            // A cast member who is simply named is still that actor to an editor.
            let named =
                self.globals.get(&token, report).filter(|_| node.kind() == Kind::Scene && param.expr().is_none());
            let token = named.map_or(token, |global| global.token.clone());
            if named.is_none() {
                self.note_type(&token, SymbolKind::Socket, ty.as_ref(), report);
            }
            slots.push(Slot { name, token, ty });
        }
        slots
    }

    fn share_socket(&mut self, socket: &Slot, origin: Origin, positions: &mut HashMap<(String, Type), usize>) {
        let Some(ty) = &socket.ty else { return };
        let alike = self.shared_sockets.entry(socket.name.clone()).or_default();
        let position = *positions.entry((socket.name.clone(), ty.clone())).or_insert(alike.len());
        if position == alike.len() {
            alike.push(SharedSocket {
                id: SocketNameId(self.socket_names.len() as u32),
                ty: ty.clone(),
                tokens: Vec::new(),
                origins: Vec::new(),
            });
            self.socket_names.push((socket.name.clone(), ty.clone()));
        }
        let shared = &mut alike[position];
        shared.tokens.push(socket.token.clone());
        shared.origins.push(origin);
        shared.origins.dedup();
    }
}
