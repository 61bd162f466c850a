//! A bare name: a local, a socket, something declared, or one of the language's own.

use dramaturg_syntax::{Kind, Node, Token};
use dramaturg_world::{Collection, Constant, Expr, Given, Op, Part, Place, TraitSort, Type, WordTypeId};

use super::{
    Givens, LocalName, Script, Typed, apply,
    builtins::{self, BuiltIn, How},
    types::conversion,
};
use crate::{
    codes::Code,
    declare::{Global, Meaning, Names, Owner, Quality, Slot, Target},
    files::Origin,
    index::SymbolKind,
    report::Candidate,
};

const OWNERS: [Owner; 3] = [Owner::Actor, Owner::Prop, Owner::Stage];

impl Script<'_> {
    fn local(&self, name: &str, is_earlier_choice: bool) -> Option<&LocalName> {
        self.locals.iter().rfind(|local| local.is_earlier_choice == is_earlier_choice && local.slot.name == name)
    }

    /// Whether `token` is in a library, which has a meaning for it that this name of the world's must not take.
    fn is_kept_by_library(&self, token: &Token, slot: &Slot) -> bool {
        !self.report.is_own(token)
            && self.report.is_own(&slot.token)
            && (self.names.globals.get(token, self.report).is_some()
                || builtins::find(builtins::NAMES, token.text()).is_some())
            && !self.is_socket(token)
    }

    /// Whether the world declares the name, which then hides a `let` of a library's role that it extends.
    fn is_kept_by_world(&self, token: &Token, slot: &Slot) -> bool {
        !self.report.is_own(&slot.token)
            && self.names.globals.get(token, self.report).is_some_and(|global| self.report.is_own(&global.token))
    }

    /// The owner that has a trait of this name, the world's own first.
    fn owner_with(&self, token: &Token) -> Option<(Owner, &Token)> {
        let found = OWNERS.map(|owner| Some((owner, self.names.quality_token(owner, token, self.report)?)));
        found.into_iter().flatten().min_by_key(|(_, declared)| self.report.origin(*declared) == Origin::Library)
    }

    /// The top-level declaration that `token` names. One of a library's is hidden by the world's own
    /// choices, sockets and traits too, unless only it has the type that is wanted.
    fn global(&self, token: &Token, want: Option<&Type>) -> Option<&Global> {
        let (names, report) = (self.names, self.report);
        let global = names.globals.get(token, report)?;
        if report.origin(&global.token) != Origin::Library || !report.is_own(token) {
            return Some(global);
        }
        let ty = self.meaning_type(&global.meaning).filter(|_| global.kind != SymbolKind::Function);
        let choice = self.local(&token.name(), true).and_then(|local| local.slot.ty.as_ref());
        let sockets = if self.in_function { names.sockets_called(token, report) } else { Vec::new() };
        let socket = sockets.first().filter(|socket| socket.tokens.last().is_some_and(|last| report.is_own(last)));
        let is_hidden = match choice.or(socket.map(|socket| &socket.ty)) {
            Some(own) => want.is_none() || ty.as_ref() != want || Some(own) == want,
            None => ty.is_none() && self.owner_with(token).is_some_and(|(_, declared)| report.is_own(declared)),
        };
        Some(global).filter(|_| !is_hidden)
    }

    pub(super) fn is_bound(&self, name: &str) -> bool {
        self.local(name, false).is_some() || self.sockets.iter().any(|socket| socket.name == name)
    }

    /// Whether a name can only be that of a trait.
    pub(super) fn is_bare_trait(&self, node: &Node) -> bool {
        let Some(token) = node.name() else { return false };
        self.owner_with(&token).is_some_and(|(_, declared)| {
            let is_hidden =
                |global: &Global| self.report.is_own(declared) && self.report.origin(&global.token) == Origin::Library;
            !self.is_bound(&token.name()) && self.names.globals.get(&token, self.report).is_none_or(is_hidden)
        })
    }

    pub(super) fn slot(&self, token: &Token, slot: &Slot, expr: Expr) -> Option<Typed> {
        self.report.refer(token, &slot.token);
        Some(Typed::new(expr, slot.ty.clone()?))
    }

    pub(crate) fn name(&mut self, token: &Token, want: Option<&Type>) -> Option<Typed> {
        let name = token.name();
        let is_seen = |local: &&LocalName| {
            !self.is_kept_by_library(token, &local.slot) && !self.is_kept_by_world(token, &local.slot)
        };
        if let Some(found) = self.local(&name, false).filter(is_seen) {
            return self.slot(token, &found.slot, Expr::Local(found.local));
        }
        if let Some(position) =
            self.sockets.iter().position(|socket| socket.name == name && !self.is_kept_by_library(token, socket))
        {
            return self.slot(token, &self.sockets[position], Expr::Word(position as u8));
        }
        let built_in = builtins::find(builtins::NAMES, &name);
        let global = self.global(token, want);
        let is_wanted =
            global.is_some_and(|global| want.is_some() && self.meaning_type(&global.meaning).as_ref() == want);
        if let Some(Type::Trait(sort)) = want.filter(|_| !is_wanted)
            && self.names.quality_token(Owner::of_sort(*sort), token, self.report).is_some()
        {
            return self.trait_value(token, *sort);
        }
        let gives_way = |global: &&Global| {
            let is_value = global.kind != SymbolKind::Verb && self.meaning_type(&global.meaning).is_some();
            !is_wanted
                && built_in.is_some_and(|found| found.is_reserved || !is_value || global.kind == SymbolKind::Function)
        };
        if let Some(global) = global.filter(|global| !gives_way(global)) {
            self.report.refer(token, &global.token);
            return self.declared(token, &global.meaning);
        }
        match built_in {
            Some(built_in) => self.built_in_name(token, built_in),
            None => self.last_resort(token, want),
        }
    }

    /// The type that a top-level name gives, or its function's calls.
    fn meaning_type(&self, meaning: &Meaning) -> Option<Type> {
        match meaning {
            Meaning::Value(constant) => Names::type_of(constant),
            Meaning::Variable(id) => Some(self.names.variables[id.index()].1.ty.clone()),
            Meaning::Words(id) => Some(Type::Word(*id).list()),
            Meaning::Function(index) => match self.names.functions[*index].checked.get()?.target.as_ref()? {
                Target::Function(_, ty) => Some(ty.clone()),
                Target::Procedure(_) => None,
            },
            Meaning::Tag(_) | Meaning::Kind(_) | Meaning::Broken => None,
        }
    }

    fn declared(&self, token: &Token, meaning: &Meaning) -> Option<Typed> {
        let name = token.text();
        let not_a_value = format!("`{name}` is {}, not a value", self.names.sort_of(meaning));
        let expr = match meaning {
            Meaning::Value(constant) => Expr::Constant(constant.clone()),
            Meaning::Variable(id) => Expr::Apply(Op::Read(Place::Variable(*id)), Vec::new()),
            Meaning::Words(id) => Expr::Apply(Op::Collection(Collection::Words(*id)), Vec::new()),
            Meaning::Function(_) => {
                self.report.offer(
                    Code::WrongType,
                    token,
                    not_a_value,
                    &format!("call it: `{name}(…)`"),
                    format!("{name}()"),
                );
                return None;
            }
            Meaning::Tag(_) | Meaning::Kind(_) => {
                return self.report.refuse(
                    Code::WrongType,
                    token,
                    not_a_value,
                    format!("test for it with `… is {name}`"),
                );
            }
            Meaning::Broken => return None,
        };
        Some(Typed::new(expr, self.meaning_type(meaning)?))
    }

    pub(super) fn note_built_in(&self, token: &Token, built_in: &BuiltIn, kind: SymbolKind) {
        self.report.note(token, || self.typed_candidate(built_in.candidate(kind), built_in.ty().as_ref(), None));
    }

    fn built_in_name(&mut self, token: &Token, built_in: &BuiltIn) -> Option<Typed> {
        self.note_built_in(token, built_in, SymbolKind::Variable);
        let expr = match &built_in.how {
            How::Given(given, needed) => self.need(*needed, token).map(|()| Expr::Given(*given))?,
            How::Op(op) => {
                if let Op::Collection(Collection::Traits(sort)) = op {
                    self.names.usage.borrow_mut().sorts.insert(*sort);
                }
                Expr::Apply(op.clone(), Vec::new())
            }
            _ if built_in.name == "time_limit" => Expr::Constant(
                self.names.time_limit.get().map_or(Constant::None, |limit| Constant::Number(limit.into())),
            ),
            _ => self.names.protagonist.get()?.clone(),
        };
        Some(Typed::new(expr, built_in.ty()?))
    }

    fn trait_value(&self, token: &Token, sort: TraitSort) -> Option<Typed> {
        let (id, low) = self.names.plain_trait(token, sort, self.report)?;
        self.names.usage.borrow_mut().qualities.insert(Quality::Trait(id));
        if low {
            let full = &self.names.traits[id.index()].1.name.id;
            let message =
                format!("`{}` is the low pole of `{full}`, and a value can only hold the whole trait", token.text());
            let help = format!("write `{full}`, or say whose it is, as in `me.{}`", token.text());
            return self.report.refuse(Code::WrongType, token, message, help);
        }
        Some(Typed::new(Expr::Constant(Constant::Trait(id)), Type::Trait(sort)))
    }

    fn last_resort(&mut self, token: &Token, want: Option<&Type>) -> Option<Typed> {
        let name = token.name();
        if let Some(found) = self.local(&name, true) {
            return self.slot(token, &found.slot, Expr::Local(found.local));
        }
        if self.in_function && self.is_socket(token) {
            self.need(Givens::EVENT, token)?;
            let socket = self.names.shared_socket(token, self.report)?;
            let expr = apply(Op::OfEvent(Part::Socket(socket.id)), Expr::Given(Given::Event));
            return Some(Typed::new(expr, socket.ty.clone()));
        }
        if name == "how_much" && self.is_classic() {
            let grade = self.names.word_types[WordTypeId::QUANTIFIER.index()].members.len() - 1;
            return Some(Typed::new(
                Expr::Constant(Constant::Word(WordTypeId::QUANTIFIER, grade as u32)),
                Type::QUANTIFIER,
            ));
        }
        let Some((owner, _)) = self.owner_with(token) else {
            return self.unknown_name(token, want);
        };
        match self.names.quality(owner, token, self.report)?.0 {
            Quality::Trait(id) if self.names.traits[id.index()].1.is_plain() => {
                self.trait_value(token, self.names.traits[id.index()].1.sort)
            }
            Quality::Broken => None,
            _ => {
                let message = format!("`{}` belongs to {}", token.text(), self.names.describe(&owner.ty()));
                self.report.refuse(Code::WrongType, token, message, format!("say whose it is: `….{}`", token.text()))
            }
        }
    }

    fn unknown_name(&self, token: &Token, want: Option<&Type>) -> Option<Typed> {
        let name = token.text();
        let named =
            want.filter(|ty| Owner::of(ty).is_some() || matches!(ty, Type::Verb | Type::Word(_) | Type::Trait(_)));
        let message = match named {
            Some(ty) => format!("there is no {} called `{name}`", self.names.spell(ty)),
            None => format!("there is nothing called `{name}` here"),
        };
        let planned = self.planned.map_or(&[][..], |planned| &self.names.verbs[planned.verb.index()].sockets);
        if planned.iter().any(|socket| socket.name == token.name()) {
            let help = format!("a word of the plan is read as `plan.{name}`");
            self.report.offer(Code::UnknownName, token, message, &help, format!("plan.{name}"));
            return None;
        }
        let help = match name {
            "anyone" => "`anyone` can only be the subject of a `does`",
            _ if token.parent().and_then(|name| name.parent()).is_some_and(|above| above.kind() == Kind::Hole) => {
                "a placeholder holds a value, as in `{subject}`, or two forms with no spaces, as in `{beg/begs}`"
            }
            _ if want == Some(&Type::Text) => "if it is meant as text, put it in quotes",
            _ if want == Some(&Type::BNumber) => "write a number from -1 to 1, or declare this name",
            _ => "declare it, or check its spelling",
        };
        self.report.unknown(Code::UnknownName, token, message, help, || self.names_in_scope(want))
    }

    pub(super) fn typed_candidate(&self, candidate: Candidate, ty: Option<&Type>, want: Option<&Type>) -> Candidate {
        let fits = want.is_none_or(|want| ty.is_some_and(|ty| conversion(ty, want).is_some()));
        Candidate { fits, ty: ty.map(|ty| self.names.spell(ty)), ..candidate }
    }

    /// Everything that could start an expression here, nearest first.
    pub(super) fn names_in_scope(&self, want: Option<&Type>) -> Vec<Candidate> {
        let mut all = self.names_in_any_script(want);
        if self.place == super::DECLARATION {
            all.retain(|each| !matches!(each.kind, SymbolKind::Variable | SymbolKind::Function));
        }
        all
    }

    fn names_in_any_script(&self, want: Option<&Type>) -> Vec<Candidate> {
        let slot =
            |slot: &Slot, kind| self.typed_candidate(Candidate::declared(&slot.token, kind), slot.ty.as_ref(), want);
        let mut all: Vec<_> = self.locals.iter().rev().map(|local| slot(&local.slot, SymbolKind::Local)).collect();
        all.extend(self.sockets.iter().map(|socket| slot(socket, SymbolKind::Socket)));
        for (table, kind) in [(builtins::NAMES, SymbolKind::Variable), (builtins::FUNCTIONS, SymbolKind::Function)] {
            let exists = |each: &&BuiltIn| !matches!(each.how, How::Given(_, needed) if !self.givens.has(needed));
            let typed = |each: &BuiltIn| self.typed_candidate(each.candidate(kind), each.ty().as_ref(), want);
            all.extend(table.iter().filter(exists).map(typed));
        }
        for global in self.names.globals.visible().into_values().filter(|global| global.kind != SymbolKind::Class) {
            if let Meaning::Function(index) = global.meaning
                && self.names.functions[index].checked.get().is_some_and(|checked| !self.givens.has(checked.needs))
            {
                continue;
            }
            let ty = self.meaning_type(&global.meaning);
            all.push(self.typed_candidate(Candidate::declared(&global.token, global.kind), ty.as_ref(), want));
        }
        if let Some(Type::Trait(sort)) = want {
            all.extend(self.names.quality_candidates(
                Owner::of_sort(*sort),
                |quality, _| matches!(quality, Quality::Trait(id) if self.names.traits[id.index()].1.sort == *sort),
            ));
        }
        let truth = |word| self.typed_candidate(word, Some(&Type::Bool), want);
        all.extend(Candidate::keywords(&["true", "false"]).into_iter().map(truth));
        all
    }
}
