//! The one list of all that a player could read: the texts that the checker met, the world's names, and the engine's words.

use std::collections::HashSet;

use dramaturg_syntax::{Kind, Node};
use dramaturg_wording::{Sort, Word, key_of_text, parse_term, spell_forms};
use dramaturg_world::{
    Background, Fill, Grammar, Name, Nature, Pronouns, Spot, Storyworld, Type, WordTypeId, term_key,
};
use serde::Serialize;

use super::speakers::{Casting, Speech};
use super::texts::{Text, declaration_of, stamp_of};
use crate::{files::Origin, report::Report};

/// Something that a player could read.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// What passages and catalogues know it by.
    pub id: String,
    /// The item that it is: `text`, `say`, `choice`, `report`, `name` and so on.
    pub kind: String,
    /// As its author wrote it, with its placeholders.
    pub text: String,
    /// Each stretch of speech in it.
    pub speech: Vec<Speech>,
    /// How many of its words nobody speaks.
    pub narrated_words: usize,
    /// Its `when`.
    pub condition: Option<String>,
    /// Its `tags`.
    pub tags: Vec<String>,
    /// The declaration that holds it, such as `verb greet(friend: actor)`.
    pub context: String,
    /// Empty for what is built in.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// Whose it is.
    #[serde(skip)]
    pub provenance: Provenance,
    /// For the translator.
    #[serde(skip)]
    pub notes: Vec<String>,
    /// The byte of its file at which its id would be stamped, if it can be and has not been.
    #[serde(skip)]
    pub stamp_at: Option<usize>,
    #[serde(skip)]
    pub(super) role: Role,
}

/// Who wrote a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Provenance {
    /// The world's author.
    #[default]
    World,
    /// A bundled library.
    Library,
    /// The engine has it in every world.
    BuiltIn,
}

/// What becomes of a line's translation.
#[derive(Clone, Debug, Default)]
pub(super) enum Role {
    /// It lies beside its original.
    Template {
        has_words: bool,
    },
    /// It has no words of its own, as in `text f(x)`.
    #[default]
    Computed,
    /// A language has it under this key. With the grammar that the source gives, and whether it has two poles.
    Term(String, Grammar, bool),
    Word(Word),
}

impl Line {
    /// Whether a catalogue has an entry for it.
    pub fn is_translatable(&self) -> bool {
        !matches!(self.role, Role::Computed)
    }

    /// Whether a language can do without it. A text that is all placeholders needs a translation only to give them forms.
    pub(super) fn is_optional(&self) -> bool {
        match self.role {
            Role::Word(word) => word.sort() == Sort::Rule || matches!(word, Word::YouFeminine | Word::PluralFeminine),
            Role::Template { has_words } => !has_words,
            Role::Computed | Role::Term(..) => false,
        }
    }
}

pub(super) fn lines(world: &Storyworld, report: &Report) -> Vec<Line> {
    let (met, casting) = (report.texts.met.borrow(), report.texts.is_listing.then(|| Casting::new(world, report)));
    let texts = met
        .all
        .iter()
        .filter(|text| text.uses > 0)
        .map(|text| (report.spot(&text.node), of_text(text, casting.as_ref(), report)));
    let mut lines: Vec<_> = texts.chain(terms(world, report)).collect();
    lines.sort_by_key(|(spot, line)| (line.provenance, *spot));
    // A declared value is translated by its letters, so one entry serves for all that are alike.
    let mut keys = HashSet::new();
    lines.retain(|(_, line)| !matches!(&line.role, Role::Term(key, ..) if !keys.insert(key.clone())));
    lines.into_iter().map(|(_, line)| line).chain(Word::ALL.iter().map(|&word| of_word(word))).collect()
}

/// Only the names and the engine's words, which is all that a world without catalogues needs.
pub(super) fn without_texts(world: &Storyworld, report: &Report) -> Vec<Line> {
    terms(world, report).into_iter().map(|(_, line)| line).chain(Word::ALL.iter().map(|&word| of_word(word))).collect()
}

fn placed(spot: Spot, report: &Report) -> Line {
    let file = &report.files.all[spot.file as usize];
    match file.origin {
        _ if spot.line == 0 => Line { provenance: Provenance::BuiltIn, ..Line::default() },
        Origin::Own => Line { file: file.name.clone(), line: spot.line, ..Line::default() },
        _ => Line { file: file.name.clone(), line: spot.line, provenance: Provenance::Library, ..Line::default() },
    }
}

pub(super) fn one_line(source: &str) -> String {
    source.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What stands before a node's block or its `=`.
fn heading(node: &Node) -> String {
    let is_body = |child: &Node| {
        child.kind() == Kind::Block || child.kind() == Kind::Clause && child.to_string().starts_with('=')
    };
    let end = node.nodes().find(is_body).map_or(node.range().end, |body| body.range().start);
    let tokens = node.all_tokens().take_while(|token| token.range().start < end).take(200);
    let kept = tokens.filter(|token| !matches!(token.kind(), Kind::Comment | Kind::Stamp));
    one_line(&kept.map(|token| token.text().to_owned()).collect::<String>())
}

fn has_words(text: &Node) -> bool {
    let mut prose = text.all_tokens().filter(|token| matches!(token.kind(), Kind::Prose | Kind::Forms));
    prose.any(|token| token.text().replace("\\n", "").contains(char::is_alphabetic))
}

fn of_text(text: &Text, casting: Option<&Casting>, report: &Report) -> Line {
    let Text { node, id, original, .. } = text;
    let parent = node.parent().unwrap_or_else(|| node.clone());
    let word = parent.head().map(|word| word.text().to_owned()).unwrap_or_default();
    let (kind, note) = match parent.kind() {
        Kind::TextLine if word == "say" => ("say", "Speech, which needs no quotation marks."),
        Kind::TextLine => ("text", ""),
        Kind::Choice | Kind::Reply => {
            ("choice", "A menu entry. It is also printed inside sentences, as what is promised.")
        }
        Kind::Report => ("report", "A clause inside another sentence, with no full stop."),
        Kind::Prevent => ("reason", "Why an action is stopped."),
        Kind::EndStory => ("ending", "The name of an ending."),
        _ if word == "ask" => ("prompt", "A question for the player."),
        _ => ("value", "Other texts print this one."),
    };
    let (speech, narrated_words) = casting.map(|casting| casting.speech(node, kind == "say")).unwrap_or_default();
    let holders = node
        .ancestors()
        .filter(|above| above.kind() == Kind::Override || above.kind() == Kind::Reply && *above != parent);
    let context: Vec<_> =
        [declaration_of(node)].into_iter().chain(holders.take(1)).map(|each| heading(&each)).collect();
    let is_quoted = node.kind() == Kind::Text;
    Line {
        id: id.clone(),
        kind: kind.to_owned(),
        text: original.clone(),
        speech,
        narrated_words,
        condition: parent.clause("when").map(|test| one_line(&test.to_string())),
        tags: parent
            .child(Kind::Tags)
            .into_iter()
            .flat_map(|tags| tags.names())
            .map(|tag| tag.name().into_owned())
            .collect(),
        context: context.join(", "),
        notes: Vec::from_iter((!note.is_empty()).then(|| note.to_owned())),
        stamp_at: (is_quoted && report.is_own(node) && stamp_of(node).is_none()).then(|| node.range().end),
        role: match parse_term(original) {
            Ok(term) if text.is_plain => Role::Term(key_of_text(&term.text), Grammar::default(), false),
            _ if is_quoted && super::texts::is_for_players(node) => Role::Template { has_words: has_words(node) },
            _ => Role::Computed,
        },
        ..placed(report.spot(node), report)
    }
}

fn of_word(word: Word) -> Line {
    Line {
        id: word.key().to_owned(),
        kind: "built-in".to_owned(),
        text: word.english().to_owned(),
        provenance: Provenance::BuiltIn,
        notes: vec![word.note().to_owned()],
        role: Role::Word(word),
        ..Line::default()
    }
}

struct Terms<'a> {
    world: &'a Storyworld,
    report: &'a Report<'a>,
    lines: Vec<(Spot, Line)>,
    ids: HashSet<String>,
}

impl Terms<'_> {
    fn add(&mut self, key: String, kind: &str, text: &str, spot: Spot, note: String) -> Option<&mut Line> {
        if text.trim().is_empty() || !self.ids.insert(key.clone()) {
            return None;
        }
        let line = Line {
            role: Role::Term(key.clone(), Grammar::default(), false),
            id: key,
            kind: kind.to_owned(),
            text: spell_forms(text, &[]),
            narrated_words: super::speakers::count_words(text),
            notes: vec![note],
            ..placed(spot, self.report)
        };
        self.lines.push((spot, line));
        self.lines.last_mut().map(|(_, line)| line)
    }

    fn entity(&mut self, ty: &Type, name: &Name, background: &Background, pronouns: Option<Pronouns>) {
        let key = term_key::name(self.world, ty, &name.id);
        let grammar = self.report.texts.grammars.borrow().get(&name.spot).cloned().unwrap_or_default();
        let gender = grammar.pronouns.or(pronouns).unwrap_or(Pronouns::It).word();
        let number = if grammar.plural == Some(true) { "|plural" } else { "" };
        let note =
            format!("A name, which is {{forms: {gender}{number}}} unless yours ends in its own gender and forms.");
        if let Some(line) = self.add(key.clone(), "name", &name.display, name.spot, note) {
            line.text = spell_forms(&name.display, &grammar.forms);
            line.role = Role::Term(key.clone(), grammar, false);
        }
        self.add(term_key::about(&key), "about", &background.about, name.spot, format!("About {}.", name.display));
    }

    fn quality(&mut self, key: String, name: &Name, ty: &Type) {
        let has_poles = *ty == Type::BNumber && name.display.matches('_').count() == 1;
        let note =
            if has_poles { "Two opposite poles, joined by `_`. Each is printed by itself." } else { "A quality." };
        if let Some(line) = self.add(key.clone(), "name", &name.display, name.spot, note.to_owned()) {
            line.role = Role::Term(key, Grammar::default(), has_poles);
        }
    }

    fn verbs(&mut self) {
        let world = self.world;
        for verb in &world.verbs {
            let (key, name) = (term_key::name(world, &Type::Verb, &verb.name.id), &verb.name);
            if verb.nature != Nature::Reply || verb.choice.is_none() {
                let note = "A verb's name. It is printed where the verb has no `text`, `choice` or `report`.";
                self.add(key.clone(), "name", &name.display, name.spot, note.to_owned());
            }
            self.add(term_key::about(&key), "about", &verb.about, name.spot, "Help for a menu entry.".to_owned());
        }
        let roles = world.verbs.iter().flat_map(|verb| &verb.roles).map(|role| &role.options);
        for option in roles.chain(world.initiatives.iter().map(|each| &each.options)).flatten() {
            let mut types = Vec::new();
            for choose in
                option.fills.iter().filter_map(|fill| if let Fill::Choose(choose) = fill { Some(choose) } else { None })
            {
                let ty = &choose.binding.ty;
                let has_own_prompt =
                    *ty == Type::QUANTIFIER || matches!(ty, Type::Actor | Type::Stage) && !types.contains(&ty);
                if choose.question.is_none() && !has_own_prompt {
                    let (text, key) = term_key::socket(&choose.prompt);
                    self.add(key, "prompt", &text, choose.spot, format!("The noun in the prompt “Which {text}?”"));
                }
                types.push(ty);
            }
        }
    }
}

/// The world's names and backgrounds.
fn terms(world: &Storyworld, report: &Report) -> Vec<(Spot, Line)> {
    let mut terms = Terms { world, report, lines: Vec::new(), ids: HashSet::new() };
    let heading = report.files.declarations().find(|node| node.kind() == Kind::World);
    let heading = heading.map(|node| report.spot(&node)).unwrap_or_default();
    terms.add(term_key::TITLE.to_owned(), "name", &world.title, heading, "The title.".to_owned());
    terms.add(term_key::BLURB.to_owned(), "about", &world.background.about, heading, "The blurb.".to_owned());
    world.actors.iter().for_each(|each| terms.entity(&Type::Actor, &each.name, &each.background, Some(each.pronouns)));
    world.props.iter().for_each(|each| terms.entity(&Type::Prop, &each.name, &each.background, None));
    world.stages.iter().for_each(|each| terms.entity(&Type::Stage, &each.name, &each.background, None));
    for each in world.traits.iter().filter(|each| each.ty == Type::BNumber || each.ty == Type::Number && each.hidden) {
        terms.quality(term_key::name(world, &Type::Trait(each.sort), &each.name.id), &each.name, &each.ty);
    }
    for each in world.relations.iter().filter(|each| each.ty == Type::BNumber) {
        terms.quality(term_key::relation(&each.name.id), &each.name, &each.ty);
    }
    for (words, id) in world.word_types.iter().zip(0..) {
        for member in &words.members {
            let key = term_key::name(world, &Type::Word(WordTypeId(id)), &member.id);
            terms.add(key, "name", &member.display, member.spot, format!("One of the words `{}`.", words.name.id));
        }
    }
    terms.verbs();
    terms.lines
}
