//! Items that are a word and its values, such as `location Hall` and `takes 2`.

use std::{collections::HashSet, ops::Range};

use dramaturg_syntax::{Kind, Node, Token};
use dramaturg_world::{Constant, Name, TraitId, TraitValue, Type};

use super::FileExists;
use crate::{
    codes::Code,
    declare::{Owner, Quality},
    index::{Site, SymbolKind},
    report::Candidate,
    script::{Script, advice_for_constant, excerpt},
};

/// Items that add to what came before, rather than replacing it.
const ADDING: &[&str] =
    &["tags", "was", "unaware_of", "notify", "present", "absent", "occupies", "perceives", "confidence", "uses"];

pub(super) struct Setting {
    pub(super) node: Node,
    pub(super) word: Token,
    pub(super) values: Vec<Node>,
}

/// Puts a value in its place, unless it had an error.
pub(super) fn put<T>(place: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *place = value;
    }
}

/// The word that a value is, if it is just a word.
pub(super) fn word_of(value: &Node) -> Option<Token> {
    value.name().filter(|_| value.kind() == Kind::Name)
}

/// A value declared for a pole, as a value of the whole trait.
pub(super) fn from_pole(value: Constant, low: bool) -> Constant {
    match value {
        Constant::BNumber(value) if low => Constant::BNumber(0.0 - value),
        other => other,
    }
}

impl Setting {
    pub(super) fn new(node: &Node) -> Option<Self> {
        let word = node.name().filter(|_| node.kind() == Kind::Setting)?;
        Some(Self { node: node.clone(), word, values: node.exprs().collect() })
    }

    /// The settings in the block of something that holds nothing else, except an actor's overrides.
    pub(super) fn all(script: &Script, node: &Node, holder: &str) -> Vec<Self> {
        let stray = |item: &Node| item.kind() != Kind::Setting && !matches!(node.kind(), Kind::Actor | Kind::ActorKind);
        node.items().filter(stray).for_each(|item| script.misplaced(&item, holder));
        Self::among(script, node)
    }

    /// The settings among the items of a block.
    pub(super) fn among(script: &Script, node: &Node) -> Vec<Self> {
        let settings: Vec<_> = node.items().filter_map(|item| Self::new(&item)).collect();
        let mut seen = HashSet::new();
        for setting in &settings {
            let (word, when) = (setting.word.text(), setting.node.clause("when"));
            if let Some(when) =
                when.as_ref().filter(|_| word != "picture" || !matches!(node.kind(), Kind::Actor | Kind::ActorKind))
            {
                script.report.tell(
                    Code::BadItem,
                    when,
                    format!("`{word}` cannot have a `when` here"),
                    "remove the condition",
                );
            }
            let keys = match word {
                "at" | "audience" => &[],
                _ => setting.values.split_last().map_or(&[][..], |(_, keys)| keys),
            };
            let owner = Some(Owner::Actor).filter(|_| matches!(node.kind(), Kind::Actor | Kind::ActorKind));
            let whole_trait = owner.and_then(|owner| script.names.quality_token(owner, &setting.word, script.report));
            let key = (
                whole_trait.map_or(word, Token::text),
                keys.iter().chain(&when).map(Node::to_string).collect::<Vec<_>>(),
            );
            if !ADDING.contains(&word) && !seen.insert(key) {
                let message = format!("`{word}` is given again here, and only the last one counts");
                script.report.tell(Code::RepeatedItem, &setting.word, message, "remove one of them");
            }
        }
        settings
    }

    pub(super) fn malformed<T>(&self, script: &Script, form: &str) -> Option<T> {
        let word = self.word.text();
        let help = format!("write `{}`", format!("{word} {form}").trim_end());
        script.report.refuse(
            Code::BadItem,
            &self.word,
            format!("`{word}` does not have the values that it needs"),
            help,
        )
    }

    /// Its values, which must be as many as `form` shows.
    pub(super) fn take<const N: usize>(&self, script: &Script, form: &str) -> Option<&[Node; N]> {
        self.values.as_slice().try_into().ok().or_else(|| self.miscounted(script, N, form))
    }

    /// Two values that are meant as one, as in `f(8)`, `xs[2]` and `60 - 5`.
    fn formula(&self) -> Option<Range<usize>> {
        let is_one = |pair: &&[Node]| match pair[1].kind() {
            Kind::Paren | Kind::List => pair[0].kind() == Kind::Name && pair[0].range().end == pair[1].range().start,
            Kind::Unary => pair[1].to_string().starts_with("- ") || pair[0].range().end == pair[1].range().start,
            _ => false,
        };
        self.values.windows(2).find(is_one).map(|pair| pair[0].range().start..pair[1].range().end)
    }

    fn miscounted<T>(&self, script: &Script, wanted: usize, form: &str) -> Option<T> {
        let Some(extra) = self.values.get(wanted) else { return self.malformed(script, form) };
        if script.decimal_comma(&self.values) {
            return None;
        }
        let word = self.word.text();
        if let Some(range) = self.formula() {
            let (message, site) = (format!("`{word}` takes a plain value, not a formula"), script.report.site(extra));
            script.report.add(Code::NotConstant, Site { range, ..site }, message, advice_for_constant(extra), None);
            return None;
        }
        let help = match self.values[0].kind() {
            Kind::Text if self.values[0].range().end == extra.range().start => {
                "the `\"` before it ends the text; inside a text, write `\\\"`".to_owned()
            }
            _ => format!("write `{word} {form}`; another item starts on a new line, or after `;`"),
        };
        script.report.refuse(
            Code::BadItem,
            extra,
            format!("`{}` is one value too many for `{word}`", excerpt(extra)),
            help,
        )
    }

    pub(super) fn value(&self, script: &mut Script, ty: &Type) -> Option<Constant> {
        if self.values.is_empty() && *ty == Type::Bool {
            return Some(Constant::Bool(true));
        }
        let [value] = self.take(script, &script.names.spell(ty).to_uppercase())?;
        script.constant(value, ty)
    }

    pub(super) fn flag(&self, script: &mut Script) -> Option<bool> {
        self.value(script, &Type::Bool).map(|value| value == Constant::Bool(true))
    }

    pub(super) fn string(&self, script: &mut Script) -> Option<String> {
        script.string(&self.take::<1>(script, "\"…\"")?[0])
    }

    pub(super) fn minutes(&self, script: &mut Script, least: u64) -> Option<u32> {
        script.minutes(&self.take::<1>(script, "MINUTES")?[0], least)
    }

    pub(super) fn actor(&self, script: &mut Script) -> Option<dramaturg_world::ActorId> {
        if let Constant::Actor(actor) = self.value(script, &Type::Actor)? { Some(actor) } else { None }
    }

    pub(super) fn stage(&self, script: &mut Script) -> Option<dramaturg_world::StageId> {
        if let Constant::Stage(stage) = self.value(script, &Type::Stage)? { Some(stage) } else { None }
    }

    /// Its values, which must be one or more words.
    pub(super) fn words(&self, script: &Script) -> Vec<Token> {
        let words: Option<Vec<_>> = self.values.iter().map(word_of).collect();
        words.filter(|words| !words.is_empty()).or_else(|| self.malformed(script, "NAME, NAME, …")).unwrap_or_default()
    }

    /// Which of the options its value at `position` is.
    pub(super) fn keyword<T: Clone>(&self, script: &Script, position: usize, options: &[(&str, T)]) -> Option<T> {
        let words: Vec<_> = options.iter().map(|option| option.0).collect();
        let Some(token) = self.values.get(position).and_then(word_of) else {
            return self.malformed(script, &words.join("|"));
        };
        if let Some((word, value)) = options.iter().find(|option| option.0 == token.text()) {
            script.report.note(&token, || Candidate::built_in(word, SymbolKind::Keyword, ""));
            return Some(value.clone());
        }
        let message = format!("`{}` cannot be `{}`", self.word.text(), token.text());
        script.report.unknown(Code::BadItem, &token, message, format!("it is one of {}", words.join(", ")), || {
            Candidate::keywords(&words)
        })
    }

    /// Like [`Self::keyword`], for an item that has no other value.
    pub(super) fn only_keyword<T: Clone>(&self, script: &Script, options: &[(&str, T)]) -> Option<T> {
        let value = self.keyword(script, 0, options)?;
        self.take::<1>(script, "WORD").map(|_| value)
    }

    /// Applies `name`, `about` or `was`, and gives false for anything else.
    pub(super) fn describes(&self, script: &mut Script, name: &mut Name, about: &mut String) -> bool {
        match self.word.text() {
            "name" => put(&mut name.display, self.string(script)),
            "about" => put(about, self.string(script)),
            "was" if self.values.iter().all(|value| word_of(value).is_some()) && !self.values.is_empty() => {
                name.was.extend(self.words(script).iter().map(|old| old.name().into_owned()));
            }
            _ => return false,
        }
        true
    }

    /// The path of a file in the world's folder.
    pub(super) fn path(&self, script: &mut Script, exists: FileExists) -> Option<String> {
        let given = self.string(script)?.replace('\\', "/");
        let parts: Vec<_> = given.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        let path = parts.join("/");
        if given.starts_with('/')
            || path.is_empty()
            || parts.contains(&"..")
            || path.contains(|c: char| c == ':' || c.is_control())
        {
            let message = format!("`{given}` is not a file inside the world's folder");
            return script.report.refuse(
                Code::BadPath,
                &self.values[0],
                message,
                "copy it there, and write a path like \"art/tom.svg\"",
            );
        }
        if !exists(&path) {
            let help = "the path starts from the world's folder, and capital letters matter";
            script.report.tell(Code::MissingPicture, &self.values[0], format!("there is no file `{path}`"), help);
        }
        Some(path)
    }

    pub(super) fn unknown(&self, script: &Script, holder: &str, candidates: impl FnOnce() -> Vec<Candidate>) {
        let message = format!("{holder} has nothing called `{}`", self.word.text());
        let help = match self.node.parent().and_then(|block| block.parent()).map(|holder| holder.kind()) {
            Some(Kind::Actor | Kind::ActorKind) => {
                format!("if it is a trait, declare it: `trait {}`", self.word.text())
            }
            Some(Kind::Prop) => format!("if it is a trait, declare it: `prop trait {}`", self.word.text()),
            Some(Kind::Stage) => format!("if it is a trait, declare it: `stage trait {}`", self.word.text()),
            _ => "remove it, or check its spelling".to_owned(),
        };
        script.report.unknown::<()>(Code::UnknownMember, &self.word, message, help, candidates);
    }

    /// The trait, mood or relation that its word names. `items` are the owner's other words.
    pub(super) fn quality(&self, script: &Script, owner: Owner, items: &[&str]) -> Option<(Quality, bool)> {
        let names = script.names;
        if names.quality_token(owner, &self.word, script.report).is_none() {
            self.unknown(script, &names.describe(&owner.ty()), || {
                names.quality_candidates(owner, |_, _| true).into_iter().chain(Candidate::keywords(items)).collect()
            });
        }
        names.quality(owner, &self.word, script.report)
    }

    /// `TRAIT [KEY] VALUE`.
    pub(super) fn trait_value(&self, script: &mut Script, id: TraitId, low: bool) -> Option<TraitValue> {
        let declared = &script.names.traits[id.index()].1;
        let Some(words) = declared.key else {
            return Some(TraitValue {
                id,
                key: 0,
                value: from_pole(self.last_value(script, 0, &declared.ty, "")?, low),
            });
        };
        let (Constant::Word(_, key), value) = self.keyed_value(script, &Type::Word(words), &declared.ty)? else {
            return None;
        };
        Some(TraitValue { id, key, value: from_pole(value, low) })
    }

    /// Its two values: a key, or the other party to a relation, and what is held for that.
    pub(super) fn keyed_value(&self, script: &mut Script, key: &Type, ty: &Type) -> Option<(Constant, Constant)> {
        let value = self.last_value(script, 1, ty, &script.names.spell(key));
        // Where the key was left out, the error about the value has said so.
        let given = self.values.first().filter(|given| given.kind() == Kind::Name || value.is_some())?;
        script.constant(given, key).zip(value)
    }

    /// The value after `before` others, which are of the sort `what`. A `true` may be left out.
    fn last_value(&self, script: &mut Script, before: usize, ty: &Type, what: &str) -> Option<Constant> {
        match self.values.get(before..) {
            Some([]) if *ty == Type::Bool => Some(Constant::Bool(true)),
            Some([value]) => script.initial(value, ty),
            _ => self.miscounted(
                script,
                before + 1,
                format!("{what} {}", script.names.spell(ty)).to_uppercase().trim_start(),
            ),
        }
    }
}
