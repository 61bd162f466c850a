//! Sappho, Storytron's script language: its types, its operators, and scripts as checked trees of tokens.

mod fixed;
mod needs;
mod operators;

pub(crate) use fixed::Rule;
pub(crate) use needs::{Needs, needs_of_operators};
pub(crate) use operators::{Op, Operator, Operators, Sentence, TraitUse};

/// A sort of thing that has an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Kind {
    Actor,
    Prop,
    Stage,
    Verb,
    ActorTrait,
    PropTrait,
    StageTrait,
    MoodTrait,
    Quantifier,
    Event,
}

impl Kind {
    /// Those that can fill a socket.
    pub(crate) const WORDS: [Self; 9] = [
        Self::Actor,
        Self::Prop,
        Self::Stage,
        Self::Verb,
        Self::ActorTrait,
        Self::PropTrait,
        Self::StageTrait,
        Self::MoodTrait,
        Self::Quantifier,
    ];

    /// Those that have traits, each with the kind of its traits.
    pub(crate) const ENTITIES: [(Self, Self); 3] =
        [(Self::Actor, Self::ActorTrait), (Self::Prop, Self::PropTrait), (Self::Stage, Self::StageTrait)];

    pub(crate) fn parse(label: &str) -> Option<Self> {
        Self::WORDS.into_iter().chain([Self::Event]).find(|kind| format!("{kind:?}") == label)
    }

    /// The name of its type in Dramaturg.
    pub(crate) fn keyword(self) -> &'static str {
        match self {
            Self::Actor => "actor",
            Self::Prop => "prop",
            Self::Stage => "stage",
            Self::Verb => "verb",
            Self::ActorTrait => "trait",
            Self::PropTrait => "prop_trait",
            Self::StageTrait => "stage_trait",
            Self::MoodTrait => "mood",
            Self::Quantifier => "quantifier",
            Self::Event => "event",
        }
    }

    /// Whether index 0 is a stand-in (Fate, `nothing`, `nowhere`, the opening verb) that `All…` never lists.
    pub(crate) fn skips_first(self) -> bool {
        matches!(self, Self::Actor | Self::Prop | Self::Stage | Self::Verb)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Type {
    Boolean,
    Number,
    BNumber,
    Text,
    Word(Kind),
    Group(Kind),
    Procedure,
}

impl Type {
    pub(crate) const ACTOR: Self = Self::Word(Kind::Actor);
    pub(crate) const EVENT: Self = Self::Word(Kind::Event);

    /// A type that a value can have, from its name in Storytron.
    pub(crate) fn parse(label: &str) -> Option<Self> {
        let plain = [Self::Boolean, Self::Number, Self::BNumber, Self::Text].into_iter().find(|ty| ty.label() == label);
        let group = || label.strip_suffix("Group").and_then(Kind::parse).map(Self::Group);
        plain.or_else(|| Kind::parse(label).map(Self::Word)).or_else(group)
    }

    /// Its name in Storytron.
    pub(crate) fn label(self) -> String {
        match self {
            Self::Word(kind) => format!("{kind:?}"),
            Self::Group(kind) => format!("{kind:?}Group"),
            _ => format!("{self:?}"),
        }
    }

    /// Its name in Dramaturg.
    pub(crate) fn keyword(self) -> String {
        match self {
            Self::Boolean => "bool".to_owned(),
            Self::Word(kind) => kind.keyword().to_owned(),
            Self::Group(kind) => format!("[{}]", kind.keyword()),
            _ => self.label().to_lowercase(),
        }
    }
}

/// An operator with its arguments, which are of the right number and types.
#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub op: Op,
    pub ty: Type,
    pub args: Vec<Token>,
    /// The author's comments.
    pub notes: Vec<String>,
    pub at: usize,
}

impl Token {
    pub(crate) fn new(op: Op, ty: Type, args: Vec<Token>, at: usize) -> Self {
        Self { op, ty, args, notes: Vec::new(), at }
    }

    /// The label of a fixed operator, and else nothing.
    pub(crate) fn label(&self) -> &'static str {
        if let Op::Fixed(label, _) = self.op { label } else { "" }
    }

    /// The conditions that must all hold for this one to hold.
    pub(crate) fn conjuncts(&self) -> Vec<&Token> {
        match self.op {
            Op::Fixed(_, Rule::And) => self.args.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }

    pub(crate) fn visit(&self, visit: &mut impl FnMut(&Token)) {
        visit(self);
        self.args.iter().for_each(|arg| arg.visit(visit));
    }
}
