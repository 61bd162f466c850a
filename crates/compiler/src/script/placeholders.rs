//! The placeholders that print something: a value, a pronoun, a form of either, or the form that fits.

use dramaturg_syntax::{Kind, Node, Token, nearest};
use dramaturg_world::{Piece, Pronoun, Pronouns, Type};

use super::Script;
use crate::{codes::Code, index::SymbolKind, report::Candidate};

/// One form, and a change of case.
const MOST_FORMS: usize = 2;

const CATEGORIES: [&str; 5] = ["zero", "one", "two", "few", "many"];

impl Script<'_> {
    /// `{VALUE}` or `{VALUE as FORM}`.
    pub(super) fn printed(&mut self, hole: &Node) -> Option<Piece> {
        let piece = self.value_or_pronoun(&hole.expr()?)?;
        if let Some(extra) = hole.names().nth(MOST_FORMS) {
            let help = "ask for one form, and then `as capital` or `as lower` if need be";
            return self.report.refuse(Code::BadForm, &extra, "this is one `as` too many", help);
        }
        Some(hole.names().fold(piece, |piece, form| Piece::As(Box::new(piece), form.name().into_owned())))
    }

    fn value_or_pronoun(&mut self, node: &Node) -> Option<Piece> {
        let word = node.name().filter(|_| node.kind() == Kind::Member && node.child(Kind::Args).is_none());
        let Some((pronoun, token)) = word.and_then(|word| Some((Pronoun::of(word.text())?, word))) else {
            return self.infer(node, None).map(|value| Piece::Value(value.ty, value.expr));
        };
        self.report.note(&token, || Candidate::built_in(token.text(), SymbolKind::Member, "A pronoun."));
        Some(Piece::Pronoun(pronoun, self.check(&node.expr()?, &Type::Thing)?))
    }

    /// `{VALUE: KEY=…|…}`.
    pub(super) fn selection(&mut self, hole: &Node) -> Option<Piece> {
        let value = self.infer(&hole.expr()?, None);
        let (mut forms, mut is_sound) = (Vec::new(), true);
        self.depth += 1;
        for form in hole.nodes().filter(|node| node.kind() == Kind::Form) {
            let key = form.head().zip(value.as_ref()).and_then(|(key, value)| self.key(&key, &value.ty));
            match key.zip(self.pieces(&form)) {
                Some(form) => forms.push(form),
                None => is_sound = false,
            }
        }
        self.depth -= 1;
        value.filter(|_| is_sound).map(|value| Piece::Select(value.ty, value.expr, forms))
    }

    fn key(&self, token: &Token, ty: &Type) -> Option<String> {
        let key = token.name().trim_start_matches('|').strip_suffix('=')?.trim().to_owned();
        let takes_numbers = matches!(ty, Type::Number | Type::BNumber | Type::List(_));
        if takes_numbers && key.starts_with(|c: char| c.is_ascii_digit() || c == '-') && key.parse::<f64>().is_ok() {
            return Some(key);
        }
        let (usual, members) = self.keys_for(ty);
        let Some(stranger) = key.split('.').find(|word| !usual.contains(word) && !members.contains(word)) else {
            return Some(key);
        };
        let help = match nearest(stranger, usual.iter().chain(&members).copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("the keys are {}{}", if takes_numbers { "numbers, and " } else { "" }, usual.join(", ")),
        };
        self.report.refuse(Code::BadForm, token, format!("{} never fits `{stranger}`", self.names.describe(ty)), help)
    }

    /// The words that a value may fit, and the members of its type if it is a `words` type.
    fn keys_for(&self, ty: &Type) -> (Vec<&'static str>, Vec<&str>) {
        let genders = Pronouns::ALL.map(Pronouns::word);
        let (mut usual, members) = match ty {
            Type::Number | Type::BNumber => (CATEGORIES.to_vec(), Vec::new()),
            Type::Bool => (vec!["true", "false"], Vec::new()),
            Type::Event | Type::Sentence => (Vec::new(), Vec::new()),
            Type::List(_) => ([&["you", "plural"], &genders[..], &CATEGORIES].concat(), Vec::new()),
            Type::Word(words) => {
                let members = self.names.word_types[words.index()].members.iter().map(|member| member.id.as_str());
                ([&genders[..], &["plural"]].concat(), members.collect())
            }
            _ => ([&["you"], &genders[..], &["plural"]].concat(), Vec::new()),
        };
        usual.extend(["vowel", "sibilant", "other"]);
        (usual, members)
    }
}
