//! The first pass: every name that a world declares, with its type, so that order does not matter.

mod collect;
mod layers;
mod lookup;
mod qualities;
mod signatures;
mod types;

use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::{BTreeMap, HashSet},
};

use dramaturg_syntax::{Kind, Node, Token};
use dramaturg_world::{
    Constant, Expr, FunctionId, KindId, Local, Name, Nature, ProcedureId, Relation, RelationId, SocketNameId, TagId,
    Trait, TraitId, TraitSort, Type, Variable, VariableId, VerbId, WordType, WordTypeId,
};

use crate::{files::Origin, index::SymbolKind, report::Report, script::Givens};
pub(crate) use layers::Layers;
pub(crate) use types::{list_of, unset};

/// What a top-level name stands for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Meaning {
    /// An actor, a prop, a stage, a verb or a word.
    Value(Constant),
    Tag(TagId),
    Kind(KindId),
    Variable(VariableId),
    /// An index into [`Names::functions`].
    Function(usize),
    Words(WordTypeId),
    /// Its declaration has an error, so its uses are passed over in silence.
    Broken,
}

pub(crate) struct Global {
    pub(crate) meaning: Meaning,
    pub(crate) kind: SymbolKind,
    pub(crate) token: Token,
}

/// What can have traits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Actor,
    Prop,
    Stage,
}

/// What a name after a dot stands for, if the world declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quality {
    Trait(TraitId),
    Relation(RelationId),
    Broken,
}

/// The traits, moods and relations of one sort of owner.
#[derive(Default)]
pub(crate) struct Qualities {
    declared: Layers<(Quality, Token)>,
    /// The full names that have each pole, and whether it is their low one.
    poles: Layers<Vec<(String, bool)>>,
}

/// A socket, or a parameter. It has no type if its declaration has an error.
#[derive(Clone)]
pub(crate) struct Slot {
    pub(crate) name: String,
    pub(crate) token: Token,
    pub(crate) ty: Option<Type>,
}

pub(crate) struct VerbHead {
    pub(crate) node: Node,
    pub(crate) name: Name,
    /// A plotpoint's schedule and a scene's cast are filled in later.
    pub(crate) nature: Nature,
    pub(crate) sockets: Vec<Slot>,
}

/// The sockets of all verbs that have one name and one type.
pub(crate) struct SharedSocket {
    pub(crate) id: SocketNameId,
    pub(crate) ty: Type,
    pub(crate) tokens: Vec<Token>,
    /// Where those are, once each.
    origins: Vec<Origin>,
}

pub(crate) struct FunctionHead {
    pub(crate) node: Node,
    pub(crate) parameters: Vec<Slot>,
    /// Set once its body is checked, which is before that of any caller.
    pub(crate) checked: OnceCell<Callable>,
}

pub(crate) struct Callable {
    /// `None` if its body has an error.
    pub(crate) target: Option<Target>,
    pub(crate) needs: Givens,
    pub(crate) defaults: Vec<Option<DefaultValue>>,
}

pub(crate) enum Target {
    Function(FunctionId, Type),
    Procedure(ProcedureId),
}

/// What stands in for an argument that is left out.
pub(crate) struct DefaultValue {
    pub(crate) needs: Givens,
    pub(crate) value: Fallback,
}

pub(crate) enum Fallback {
    /// Small enough to repeat at each call.
    Expr(Expr),
    /// A function of the arguments before it.
    FromEarlier(FunctionId),
}

/// What the scripts mention, for the lints.
#[derive(Default)]
pub(crate) struct Usage {
    pub(crate) qualities: HashSet<Quality>,
    /// The sorts whose collection is read.
    pub(crate) sorts: HashSet<TraitSort>,
    pub(crate) esteem: bool,
    /// Whether a prop's whereabouts are perceived.
    pub(crate) whereabouts: bool,
    /// Verbs named by `have` and `does`, each after the verb whose script names it, if any.
    pub(crate) deeds: Vec<(Option<VerbId>, VerbId)>,
    pub(crate) included: HashSet<Node>,
    /// The name that each `end` gives; `None` for one that is worked out as the story runs.
    pub(crate) endings: HashSet<Option<String>>,
}

/// Everything that is declared. Lists of nodes are in the order of their ids.
#[derive(Default)]
pub(crate) struct Names {
    pub(crate) globals: Layers<Global>,
    qualities: [Qualities; 3],
    pub(crate) shared_sockets: BTreeMap<String, Vec<SharedSocket>>,
    pub(crate) shared_roles: Layers<Node>,
    pub(crate) shared_options: Layers<Node>,

    pub(crate) actors: Vec<Node>,
    pub(crate) props: Vec<Node>,
    pub(crate) stages: Vec<Node>,
    pub(crate) kinds: Vec<Node>,
    pub(crate) verbs: Vec<VerbHead>,
    pub(crate) functions: Vec<FunctionHead>,
    pub(crate) traits: Vec<(Node, Trait)>,
    pub(crate) relations: Vec<(Node, Relation)>,
    pub(crate) variables: Vec<(Node, Variable)>,
    pub(crate) word_types: Vec<WordType>,
    pub(crate) tags: Vec<String>,
    pub(crate) socket_names: Vec<(String, Type)>,

    /// The `words` type whose members are the wants, if there are any.
    pub(crate) wants: Option<WordTypeId>,
    pub(crate) protagonist: OnceCell<Expr>,
    /// The minute of the day at which the story starts, and the world's `time_limit`.
    pub(crate) starts: Cell<u32>,
    pub(crate) time_limit: Cell<Option<u32>>,
    pub(crate) usage: RefCell<Usage>,
    locals: Cell<u32>,
}

impl Names {
    pub(crate) fn new(report: &Report) -> Self {
        let mut names = Self::default();
        names.collect(report);
        names.add_signatures(report);
        names
    }

    /// A number that no other local name in the world has.
    pub(crate) fn fresh_local(&self) -> Local {
        Local(self.locals.replace(self.locals.get() + 1))
    }

    pub(crate) fn qualities(&self, owner: Owner) -> &Qualities {
        &self.qualities[owner as usize]
    }
}

/// What the declaration at `node` is called, with the `was` of its heading.
pub(crate) fn name_of(node: &Node, report: &Report) -> Name {
    let token = node.name();
    let id = token.as_ref().map(|token| token.name().into_owned()).unwrap_or_default();
    let keeps_underscores = matches!(node.kind(), Kind::Trait | Kind::Mood | Kind::Relation);
    let display = if keeps_underscores { id.clone() } else { id.replace('_', " ") };
    let old = node.nodes().filter(|child| child.kind() == Kind::Was).flat_map(|was| was.names());
    let spot = token.map_or_else(|| report.spot(node), |token| report.spot(&token));
    let from_library = report.origin(node) == Origin::Library;
    Name { id, display, was: old.map(|old| old.name().into_owned()).collect(), spot, from_library }
}

impl Owner {
    pub(crate) fn of(ty: &Type) -> Option<Self> {
        [Self::Actor, Self::Prop, Self::Stage].into_iter().find(|owner| owner.ty() == *ty)
    }

    pub(crate) fn of_sort(sort: TraitSort) -> Self {
        match sort {
            TraitSort::Actor | TraitSort::Mood => Self::Actor,
            TraitSort::Prop => Self::Prop,
            TraitSort::Stage => Self::Stage,
        }
    }

    pub(crate) fn ty(self) -> Type {
        match self {
            Self::Actor => Type::Actor,
            Self::Prop => Type::Prop,
            Self::Stage => Type::Stage,
        }
    }
}
