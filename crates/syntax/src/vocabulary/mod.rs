//! The words of the language: which can stand where, and what each is for.
//!
//! The parser and the compiler match on these tables, so neither builds until it handles a new item.
//! The language server reads them, and a test holds the editors' grammar to them.

/// Makes an enum of the items of one sort, from lines of `Variant "word" "meaning"`.
macro_rules! items {
    ($(#[$doc:meta])* $sort:ident { $($item:ident $word:literal $meaning:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $sort {
            $(#[doc = concat!("`", $word, "`")] $item,)*
        }

        impl $sort {
            /// The word of each.
            pub const WORDS: &[&str] = &[$($word),*];
            pub(super) const MEANINGS: &[(&str, &str)] = &[$(($word, $meaning)),*];

            /// The one that `word` starts.
            pub fn of(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$item),)*
                    _ => None,
                }
            }
        }
    };
}

mod items;

pub use items::*;

use crate::Kind;

/// What can come before `role`.
pub const ROLE_MARKS: &[&str] = &["first", "fate", "any", "urgent", "hearsay"];

/// The words that start a query when `NAME in` follows.
pub const QUERIES: &[&str] = &["any", "all", "count", "each", "sum", "best", "first", "last", "choose"];

/// The other words that can start a value.
pub const PREFIXES: &[&str] = &["if", "not", "exists", "invent", "ask"];

/// The words that join a value to what follows.
pub const OPERATORS: &[&str] = &["and", "or", "otherwise", "in", "is", "does", "matches", "keeps", "breaks"];

/// Each word that starts a declaration or an item, with what it is for. A word may come more than once.
pub fn meanings() -> impl Iterator<Item = (&'static str, &'static str)> {
    let sorts = [
        Declaration::MEANINGS,
        VerbSetting::MEANINGS,
        VerbItem::MEANINGS,
        Statement::MEANINGS,
        WantItem::MEANINGS,
        ThreadItem::MEANINGS,
        ActItem::MEANINGS,
        WorldSetting::MEANINGS,
        ActorSetting::MEANINGS,
        StageSetting::MEANINGS,
        PropSetting::MEANINGS,
        QualitySetting::MEANINGS,
        TestSetting::MEANINGS,
        TestItem::MEANINGS,
    ];
    sorts.into_iter().flatten().copied()
}

/// The words that can start an item in the block of a node of this kind, or in a file. It is empty
/// for the blocks whose items depend on what the world declares.
pub fn item_words(holder: Kind) -> Vec<&'static str> {
    match holder {
        Kind::File => Declaration::WORDS.to_vec(),
        Kind::Verb | Kind::Plotpoint | Kind::Scene | Kind::Reply | Kind::On => {
            let fits = |word: &&str| match *word {
                "option" | "without" => false,
                "reply" => matches!(holder, Kind::Scene | Kind::Reply),
                "inclination" => matches!(holder, Kind::On | Kind::Reply),
                "extend" | "first" => holder == Kind::On,
                _ => true,
            };
            [VerbItem::WORDS, VerbSetting::WORDS, ROLE_MARKS].concat().into_iter().filter(fits).collect()
        }
        Kind::Role => [&["option", "include"], Statement::WORDS].concat(),
        Kind::Extend => [&["option", "include", "without"], Statement::WORDS].concat(),
        Kind::Initiative => vec!["option", "include", "let", "cause"],
        Kind::Want => [WantItem::WORDS, &["option", "include", "let", "inclination", "report", "do"]].concat(),
        Kind::Thread => [ThreadItem::WORDS, &item_words(Kind::Verb)].concat(),
        Kind::Act => [ActItem::WORDS, &item_words(Kind::Verb)].concat(),
        Kind::Options => vec!["option", "include"],
        Kind::Option => vec!["inclination"],
        Kind::Override => vec!["text", "say", "choice", "takes", "do"],
        Kind::Ending => vec!["text"],
        Kind::Do | Kind::Before | Kind::During | Kind::After | Kind::If | Kind::For | Kind::Spawn | Kind::Function => {
            Statement::WORDS.to_vec()
        }
        _ => Vec::new(),
    }
}

/// The words that can go on from the start of a node of this kind.
pub fn clause_words(kind: Kind) -> &'static [&'static str] {
    use Kind::*;
    match kind {
        TextLine => &["when", "tags"],
        Hole => &["as"],
        Role | Option | Reply | Abort | Before | During | After => &["when"],
        Inclination | Worth => &["when", "because"],
        Initiative => &["every", "when"],
        Want => &["when"],
        Routine => &["from", "to", "in", "when"],
        Act => &["until"],
        Beat => &["where", "within"],
        Unless => &["where"],
        Favour => &["by", "when", "because"],
        Skip => &["to"],
        Spawn => &["named", "pronouns", "on", "carried_by"],
        Scene => &["with", "every", "when"],
        Plotpoint => &["at", "every"],
        Trait | Relation => &["hidden", "secret", "was"],
        Query => &["where", "by"],
        For | HoleFor => &["in", "where"],
        IfThen => &["then", "else"],
        Adjust => &["by"],
        Move => &["to"],
        Reveal => &["to", "from"],
        Promise => &["to", "within"],
        Alarm => &["in", "meets"],
        Have => &["do"],
        _ => &[],
    }
}
