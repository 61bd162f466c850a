//! Gives each top-level name its meaning and its id.

use std::cell::OnceCell;

use dramaturg_syntax::{Kind, Node, Token};
use dramaturg_world::{
    ActorId, Constant, KindId, Name, Nature, PropId, Rules, StageId, SystemVerb, TagId, Type, Variable, VariableId,
    VerbId, WordType, WordTypeId, limits,
};

use super::{FunctionHead, Global, Layers, Meaning, Names, VerbHead, name_of};
use crate::{
    codes::Code,
    files::Origin,
    index::SymbolKind,
    libraries, library,
    report::{Candidate, Report},
    script::builtins,
};

/// In the order of `prelude/standard.drama`.
const SYSTEM_VERBS: [SystemVerb; 13] = {
    use SystemVerb::*;
    [
        OnceUponATime,
        TheEnd,
        HourlyPlotpoint,
        DailyPlotpoint,
        TimeAlarm,
        MeetingAlarm,
        PropAlarm,
        StageAlarm,
        DepartFor,
        ArriveAt,
        Prevent,
        PromiseKept,
        PromiseBroken,
    ]
};

/// Reports that `token` declares a name that `earlier` has taken.
pub(super) fn duplicate(token: &Token, earlier: &Token, report: &Report) {
    let message = format!("`{}` is already declared {}", token.text(), report.whereabouts(earlier));
    let is_verb = |token: &Token| token.parent().is_some_and(|node| node.kind() == Kind::Verb);
    let help = if is_verb(token) && is_verb(earlier) {
        format!("give this one another name, or add to the other with `on {} {{ … }}`", token.text())
    } else {
        "give this one another name".to_owned()
    };
    report.tell(Code::DuplicateName, token, message, help);
}

fn share(shared: &mut Layers<Node>, node: &Node, report: &Report) {
    let Some(token) = node.name() else { return };
    report.define(&token, SymbolKind::Role);
    let first = shared.layer_of(&token, report).entry(token.name().into_owned()).or_insert_with(|| node.clone());
    if let Some(earlier) = first.name().filter(|_| first != node) {
        duplicate(&token, &earlier, report);
    }
}

/// The id that the next entry of a list will have.
fn next_id(length: usize, what: &str, node: &Node, report: &Report) -> u32 {
    if length == limits::CAST {
        let message = format!("a world can have at most {} {what}", limits::CAST);
        report.tell(Code::TooLarge, node, message, "split the world, or leave some out");
    }
    length as u32
}

impl Names {
    pub(super) fn collect(&mut self, report: &Report) {
        for node in report.files.declarations() {
            self.declare(&node, report);
        }
        if let Some(wants) = self.wants.filter(|_| self.word_types.iter().filter(|ty| ty.name.id == "want").count() > 1)
        {
            self.word_types[wants.index()].name.id += " (built in)";
        }
        if report.files.rules == Rules::Classic {
            let grades = &mut self.word_types[WordTypeId::QUANTIFIER.index()].members;
            for grade in grades.iter_mut().filter(|grade| grade.id.starts_with("medium_")) {
                grade.display = grade.id.replace('_', "-");
            }
            grades.push(Name { id: "how_much".into(), display: "how much?".into(), ..Name::default() });
        }
    }

    fn declare(&mut self, node: &Node, report: &Report) {
        let (meaning, kind) = match node.kind() {
            Kind::Actor | Kind::Stage if self.redeclares_built_in(node, report) => return,
            Kind::Actor => {
                let id = ActorId(next_id(self.actors.len(), "actors", node, report));
                self.actors.push(node.clone());
                (Meaning::Value(Constant::Actor(id)), SymbolKind::Entity)
            }
            Kind::Prop => {
                let id = PropId(next_id(self.props.len(), "props", node, report));
                self.props.push(node.clone());
                (Meaning::Value(Constant::Prop(id)), SymbolKind::Entity)
            }
            Kind::Stage => {
                let id = StageId(next_id(self.stages.len(), "stages", node, report));
                self.stages.push(node.clone());
                (Meaning::Value(Constant::Stage(id)), SymbolKind::Entity)
            }
            Kind::Verb | Kind::Plotpoint | Kind::Scene | Kind::Thread | Kind::Act => {
                return self.declare_verb(node, report);
            }
            Kind::Want => {
                let id = *self.wants.get_or_insert(WordTypeId(self.word_types.len() as u32));
                if id.index() == self.word_types.len() {
                    let name = Name { id: "want".into(), display: "want".into(), ..Name::default() };
                    self.word_types.push(WordType { name, members: Vec::new() });
                }
                let members = &mut self.word_types[id.index()].members;
                members.push(name_of(node, report));
                (Meaning::Value(Constant::Word(id, members.len() as u32 - 1)), SymbolKind::Word)
            }
            Kind::ActorKind => {
                self.kinds.push(node.clone());
                (Meaning::Kind(KindId(self.kinds.len() as u32 - 1)), SymbolKind::Class)
            }
            Kind::Var => {
                let variable = Variable { name: name_of(node, report), ty: Type::Number, initial: Constant::None };
                self.variables.push((node.clone(), variable));
                (Meaning::Variable(VariableId(self.variables.len() as u32 - 1)), SymbolKind::Variable)
            }
            Kind::Function => {
                self.functions.push(FunctionHead {
                    node: node.clone(),
                    parameters: Vec::new(),
                    checked: OnceCell::new(),
                });
                (Meaning::Function(self.functions.len() - 1), SymbolKind::Function)
            }
            Kind::Words => return self.declare_words(node, report),
            Kind::On => return self.declare_tags(node, report),
            Kind::Role => return share(&mut self.shared_roles, node, report),
            Kind::Options => return share(&mut self.shared_options, node, report),
            Kind::Use => return node.names().for_each(|name| check_library(&name, report)),
            _ => return,
        };
        self.insert(node.name(), meaning, kind, report);
    }

    /// Under the classic rules, a world may give Fate and Nowhere their items.
    fn redeclares_built_in(&mut self, node: &Node, report: &Report) -> bool {
        let (list, name) =
            if node.kind() == Kind::Actor { (&mut self.actors, "Fate") } else { (&mut self.stages, "Nowhere") };
        let Some(token) = node.name().filter(|token| report.files.rules == Rules::Classic && token.text() == name)
        else {
            return false;
        };
        let Some(first) = list.first_mut().filter(|first| report.origin(&**first) == Origin::BuiltIn) else {
            return false;
        };
        *first = node.clone();
        report.define(&token, SymbolKind::Entity);
        self.globals.bundled.entry(name.to_owned()).and_modify(|global| global.token = token);
        true
    }

    fn declare_verb(&mut self, node: &Node, report: &Report) {
        let id = VerbId(next_id(self.verbs.len(), "verbs", node, report));
        let nature = match node.kind() {
            Kind::Verb if report.origin(node) == Origin::BuiltIn => Nature::System(SYSTEM_VERBS[id.index()]),
            _ => Nature::Ordinary,
        };
        self.verbs.push(VerbHead { node: node.clone(), name: name_of(node, report), nature, sockets: Vec::new() });
        self.insert(node.name(), Meaning::Value(Constant::Verb(id)), SymbolKind::Verb, report);
        self.declare_tags(node, report);
    }

    /// A tag is declared by the first `tags` item that names it, so a world shares the libraries' tags.
    fn declare_tags(&mut self, node: &Node, report: &Report) {
        for token in Self::tag_names(node) {
            match self.tag(&token, report) {
                Some((_, first)) => report.refer(&token, first),
                None => {
                    self.tags.push(token.name().into_owned());
                    self.insert(
                        Some(token),
                        Meaning::Tag(TagId(self.tags.len() as u32 - 1)),
                        SymbolKind::Class,
                        report,
                    );
                }
            }
        }
    }

    /// The names in the `tags` items of a verb or an `on`.
    pub(crate) fn tag_names(node: &Node) -> impl Iterator<Item = Token> + use<> {
        let is_tags =
            |item: &Node| item.kind() == Kind::Setting && item.name().is_some_and(|word| word.text() == "tags");
        let values = node.items().filter(is_tags).flat_map(|item| item.exprs());
        values.filter(|value| value.kind() == Kind::Name).filter_map(|value| value.name())
    }

    fn declare_words(&mut self, node: &Node, report: &Report) {
        let id = WordTypeId(self.word_types.len() as u32);
        self.insert(node.name(), Meaning::Words(id), SymbolKind::Type, report);
        let mut members = Vec::new();
        for member in node.items() {
            let meaning = Meaning::Value(Constant::Word(id, members.len() as u32));
            self.insert(member.name(), meaning, SymbolKind::Word, report);
            members.push(name_of(&member, report));
        }
        if members.is_empty() {
            report.tell(Code::BadItem, node, "this list of words is empty", "write them in it: `{ red, green }`");
        }
        self.word_types.push(WordType { name: name_of(node, report), members });
    }

    fn insert(&mut self, token: Option<Token>, meaning: Meaning, kind: SymbolKind, report: &Report) {
        let Some(token) = token else { return };
        let name = token.name().into_owned();
        let is_variable = matches!(meaning, Meaning::Variable(_));
        if dramaturg_syntax::is_reserved(&name) || is_variable && builtins::is_given(&name) {
            let message = format!("`{name}` already means something in the language");
            return report.tell(Code::DuplicateName, &token, message, "choose another name");
        }
        report.define(&token, kind);
        if let Some(earlier) = self.globals.rival(&token, report, |earlier| report.origin(&earlier.token)) {
            let Meaning::Value(Constant::Verb(verb)) = earlier.meaning else {
                return duplicate(&token, &earlier.token, report);
            };
            let head = &mut self.verbs[verb.index()];
            if !matches!(head.nature, Nature::System(SystemVerb::PromiseKept | SystemVerb::PromiseBroken)) {
                return duplicate(&token, &earlier.token, report);
            }
            head.name.id = format!("{name} (built in)");
        }
        self.globals.layer_of(&token, report).insert(name, Global { meaning, kind, token });
    }
}

fn check_library(name: &Token, report: &Report) {
    let candidate = |name: &str| Candidate::built_in(name, SymbolKind::Library, "A library that ships with Dramaturg.");
    if library(name.text()).is_some() {
        return report.note(name, || candidate(name.text()));
    }
    let message = format!("there is no library called `{}`", name.text());
    let help = format!("the libraries are {}", libraries().collect::<Vec<_>>().join(", "));
    report.unknown::<()>(Code::UnknownLibrary, name, message, help, || libraries().map(candidate).collect());
}
