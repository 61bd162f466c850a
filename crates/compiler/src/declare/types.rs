//! Types by name, and names for types.

use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{Constant, TYPES, Type, limits};

use super::{Meaning, Names};
use crate::{
    codes::Code,
    index::SymbolKind,
    report::{Candidate, Report},
};

/// What a place of this type holds until it is set.
pub(crate) fn unset(ty: &Type) -> Constant {
    match ty {
        Type::BNumber => Constant::BNumber(0.0),
        Type::Number => Constant::Number(0.0),
        Type::Bool => Constant::Bool(false),
        Type::Text => Constant::Text(String::new()),
        Type::List(member) => Constant::List((**member).clone(), Vec::new()),
        _ => Constant::None,
    }
}

/// The type of a list with such members, unless that is too many lists inside lists.
pub(crate) fn list_of(member: Type, node: &Node, report: &Report) -> Option<Type> {
    let mut levels =
        std::iter::successors(Some(&member), |ty| if let Type::List(inner) = ty { Some(inner) } else { None });
    if levels.nth(limits::LIST_NESTING).is_some() {
        let message = format!("this has more than {} lists inside each other", limits::LIST_NESTING);
        return report.refuse(Code::TooDeep, node, message, "join some of them with `+`");
    }
    Some(member.list())
}

impl Names {
    pub(crate) fn resolve_type(&self, node: &Node, report: &Report) -> Option<Type> {
        if let Some(member) = node.child(Kind::Type) {
            return list_of(self.resolve_type(&member, report)?, node, report);
        }
        let token = node.name()?;
        let built_in = TYPES.iter().find(|(name, ..)| *name == token.text());
        let candidate =
            |(name, _, meaning): &(&str, Type, &'static str)| Candidate::built_in(name, SymbolKind::Type, meaning);
        if let Some(global) = self.globals.get(&token, report)
            && let Meaning::Words(id) = global.meaning
        {
            report.refer(&token, &global.token);
            return Some(Type::Word(id));
        }
        if let Some(found) = built_in {
            report.note(&token, || candidate(found));
            return Some(found.1.clone());
        }
        if let Some(wants) = self.wants.filter(|_| token.text() == "want") {
            return Some(Type::Word(wants));
        }
        let message = format!("there is no type called `{}`", token.text());
        let help = "the usual types are actor, prop, stage, bnumber, number, bool, text and event";
        report.unknown(Code::UnknownName, &token, message, help, || {
            let mut all = self.candidates(|meaning| matches!(meaning, Meaning::Words(_)));
            all.extend(TYPES.iter().map(candidate));
            all
        })
    }

    /// A type as source.
    pub(crate) fn spell(&self, ty: &Type) -> String {
        ty.spell(&|id| &self.word_types[id.index()].name.id)
    }

    /// A type as it reads in a message: "an actor".
    pub(crate) fn describe(&self, ty: &Type) -> String {
        match ty {
            Type::Bool => "a condition (true or false)".to_owned(),
            Type::List(member) => format!("a list of {}s", self.spell(member)),
            _ => with_article(&self.spell(ty)),
        }
    }

    /// The type of an actor, a prop, a stage, a verb or a word.
    pub(crate) fn type_of(constant: &Constant) -> Option<Type> {
        Some(match constant {
            Constant::Actor(_) => Type::Actor,
            Constant::Prop(_) => Type::Prop,
            Constant::Stage(_) => Type::Stage,
            Constant::Verb(_) => Type::Verb,
            Constant::Word(id, _) => Type::Word(*id),
            _ => return None,
        })
    }
}

pub(super) fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}
