//! Types by name, and names for types.

use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{Constant, TraitSort, Type, limits};

use super::{Meaning, Names};
use crate::{
    codes::Code,
    index::SymbolKind,
    report::{Candidate, Report},
};

static TYPES: [(&str, Type, &str); 15] = [
    ("bnumber", Type::BNumber, "A number between −1 and 1, whose arithmetic stays inside that range."),
    ("number", Type::Number, "An ordinary number."),
    ("bool", Type::Bool, "`true` or `false`."),
    ("text", Type::Text, "Words in quotes."),
    ("actor", Type::Actor, "A character."),
    ("prop", Type::Prop, "An object."),
    ("stage", Type::Stage, "A place."),
    ("thing", Type::Thing, "An actor or a prop."),
    ("verb", Type::Verb, "A verb."),
    ("trait", Type::Trait(TraitSort::Actor), "One of the actors' bnumber traits."),
    ("prop_trait", Type::Trait(TraitSort::Prop), "One of the props' bnumber traits."),
    ("stage_trait", Type::Trait(TraitSort::Stage), "One of the stages' bnumber traits."),
    ("mood", Type::Trait(TraitSort::Mood), "One of the moods."),
    ("event", Type::Event, "Something that happened, or is said to have."),
    ("sentence", Type::Sentence, "A deed that is described but not done."),
];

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
        match ty {
            Type::Word(id) => self.word_types[id.index()].name.id.clone(),
            Type::List(member) => format!("[{}]", self.spell(member)),
            _ => TYPES.iter().find(|(_, known, _)| known == ty).map_or("", |found| found.0).to_owned(),
        }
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
