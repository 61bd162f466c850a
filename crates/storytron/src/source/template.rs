//! Text templates: joining them, spacing them, and making them read like sentences.

use super::{Expr, Form};
use crate::sappho::Type;

/// Each pronoun, with what it says of the viewer.
const PRONOUNS: [(&str, &str); 4] = [("they", "you"), ("them", "you"), ("their", "your"), ("themself", "yourself")];

/// Punctuation that clings to the word before it.
const CLINGING: [&str; 7] = [".", ",", ";", ":", "!", "?", "'s"];

impl Expr {
    /// One template, from templates, prose and placeholders.
    pub(crate) fn template(parts: impl IntoIterator<Item = Self>) -> Self {
        let (mut joined, mut notes) = (Vec::<Self>::new(), Vec::new());
        for mut part in parts {
            notes.append(&mut part.notes);
            for part in if part.form == Form::Template { part.args } else { vec![part] } {
                match (joined.last_mut(), &part.form) {
                    (_, Form::Prose(more)) if more.is_empty() => {}
                    (Some(Self { form: Form::Prose(prose), size, .. }), Form::Prose(more)) => {
                        prose.push_str(more);
                        *size += part.size;
                    }
                    _ => joined.push(part),
                }
            }
        }
        Self { fallible: false, ..Self::new(Form::Template, Type::Text, joined) }.noted(notes)
    }

    pub(crate) fn prose(text: &str) -> Self {
        Self::template([Self::new(Form::Prose(text.to_owned()), Type::Text, vec![])])
    }

    /// What it says, if it is a template without placeholders.
    pub(crate) fn plain_text(&self) -> Option<&str> {
        match (&self.form, &self.args[..]) {
            (Form::Template, []) => Some(""),
            (Form::Template, [Self { form: Form::Prose(prose), .. }]) => Some(prose),
            _ => None,
        }
    }

    pub(crate) fn branch(test: Self, then: Self, otherwise: Self) -> Self {
        match test.truth() {
            Some(holds) => if holds { then } else { otherwise }.noted(test.notes),
            None if then.same(&otherwise) => then.noted(test.into_notes()),
            None if then.args.is_empty() && !test.fallible => Self::branch(test.negated(), otherwise, then),
            None => Self::template([Self::new(Form::Branch, Type::Text, vec![test, then, otherwise])]),
        }
    }

    /// A template as a value. Such text names everyone, so it must say "you" by itself.
    pub(crate) fn into_value(mut self) -> Self {
        if self.form != Form::Template {
            return self;
        }
        match &self.args[..] {
            [only] if only.form == Form::Branch => {
                let mut parts = self.args.remove(0).args.into_iter().map(Self::into_value);
                let mut next = || parts.next().unwrap_or_else(|| Self::prose(""));
                Self::conditional(next(), next(), next()).noted(self.notes)
            }
            [only] if only.ty == Type::Text && only.pronoun().is_none() && self.plain_text().is_none() => {
                self.args.remove(0).noted(self.notes)
            }
            _ => self.addressing_viewer(),
        }
    }

    fn addressing_viewer(mut self) -> Self {
        for part in &mut self.args {
            let said = if part.ty == Type::ACTOR { Some((part.clone(), "you")) } else { part.pronoun() };
            if let Some((actor, you)) = said {
                let test = actor.equals(Self::name("viewer", Type::ACTOR));
                *part =
                    Self::new(Form::Branch, Type::Text, vec![test, Self::prose(you), Self::template([part.clone()])]);
            } else if part.form == Form::Branch {
                let branches: Vec<Self> = part.args.drain(1..).map(Self::addressing_viewer).collect();
                part.args.extend(branches);
            }
        }
        self
    }

    fn pronoun(&self) -> Option<(Self, &'static str)> {
        let Form::Member(name) = &self.form else { return None };
        PRONOUNS.iter().find(|(pronoun, _)| pronoun == name).map(|(_, you)| (self.args[0].clone(), *you))
    }

    /// Storytron's pieces of a sentence as one template, with single spaces, a capital and a full stop.
    pub(crate) fn sentence(pieces: Vec<Self>) -> Self {
        let mut sentence = Self::prose("");
        for mut piece in pieces {
            piece.at_edge(true, &mut |part| part.edit_prose(|prose| prose.trim_end().to_owned()));
            piece.at_edge(false, &mut |part| part.edit_prose(|prose| prose.trim_start_matches(' ').to_owned()));
            if !sentence.args.is_empty() {
                piece.at_edge(false, &mut Self::space_before);
            }
            sentence = Self::template([sentence, piece]);
        }
        sentence.at_edge(false, &mut |part| part.edit_prose(capitalised));
        sentence.agree(&mut false);
        if sentence.lacks_full_stop() { Self::template([sentence, Self::prose(".")]) } else { sentence }
    }

    /// Calls `edit` on the first or last part of a template, or on that of each of its branches.
    fn at_edge(&mut self, end: bool, edit: &mut impl FnMut(&mut Self)) {
        match if end { self.args.last_mut() } else { self.args.first_mut() } {
            Some(part) if part.form == Form::Branch => {
                part.args[1..].iter_mut().for_each(|branch| branch.at_edge(end, edit));
            }
            Some(part) => edit(part),
            None => {}
        }
        let parts = std::mem::take(&mut self.args).into_iter().map(Self::with_common_space_outside);
        *self = Self::template(parts).noted(std::mem::take(&mut self.notes));
    }

    fn edit_prose(&mut self, edit: impl Fn(&str) -> String) {
        if let Form::Prose(prose) = &mut self.form {
            *prose = edit(prose);
        }
    }

    fn space_before(&mut self) {
        let clings = |prose: &str| prose.starts_with('\n') || CLINGING.iter().any(|mark| prose.starts_with(mark));
        if !matches!(&self.form, Form::Prose(prose) if clings(prose)) {
            *self = Self::template([Self::prose(" "), self.clone()]);
        }
    }

    /// ` {if c}a{else}b{end}` for `{if c} a{else} b{end}`.
    fn with_common_space_outside(mut self) -> Self {
        let spaced = |branch: &Self| matches!(branch.args.first(), Some(Self { form: Form::Prose(p), .. }) if p.starts_with(' '));
        if self.form != Form::Branch || !self.args[1..].iter().all(spaced) {
            return self;
        }
        for branch in &mut self.args[1..] {
            branch.args[0].edit_prose(|prose| prose[1..].to_owned());
            *branch = Self::template([branch.clone()]);
        }
        Self::template([Self::prose(" "), self])
    }

    /// Turns "say if the subject is you, else says" into `{say/says}` wherever that follows `{subject}`.
    fn agree(&mut self, after_subject: &mut bool) {
        for part in &mut self.args {
            if let Some(agreement) = part.as_agreement().filter(|_| *after_subject) {
                *part = agreement;
            } else if part.form == Form::Branch {
                let mut after = [*after_subject; 2];
                part.args[1].agree(&mut after[0]);
                after[1] &= after[0];
                part.args[2].agree(&mut after[1]);
                *after_subject = after == [true; 2] && (*after_subject);
            } else if part.ty == Type::ACTOR {
                *after_subject = part.is_name("subject");
            } else if part.form == Form::Member("they".to_owned()) {
                *after_subject = part.args[0].is_name("subject");
            }
        }
        *self = Self::template(std::mem::take(&mut self.args)).noted(std::mem::take(&mut self.notes));
    }

    fn as_agreement(&self) -> Option<Self> {
        let (Form::Branch, [test, second, third]) = (&self.form, &self.args[..]) else { return None };
        let (Form::Infix("=="), [who, reader]) = (&test.form, &test.args[..]) else { return None };
        let is_form = |text: &&str| {
            !text.is_empty() && text.trim() == *text && text.chars().all(|c| c.is_alphabetic() || "'- ".contains(c))
        };
        let (second, third) = (second.plain_text().filter(is_form)?, third.plain_text().filter(is_form)?);
        (who.is_name("subject") && (reader.is_name("viewer") || reader.is_name("protagonist"))).then(|| {
            // `{give/gives} up`, not `{give up/gives up}`.
            let (second, third, rest) = match (second.split_once(' '), third.split_once(' ')) {
                (Some((you, rest)), Some((other, same))) if rest == same => (you, other, format!(" {rest}")),
                _ => (second, third, String::new()),
            };
            let agreement = Self::new(Form::Agreement(second.to_owned(), third.to_owned()), Type::Text, vec![]);
            Self::template([agreement, Self::prose(&rest)]).noted(self.clone().into_notes())
        })
    }

    /// Whether it is sure to end in a word. What a function gives may end any way.
    fn lacks_full_stop(&self) -> bool {
        self.ends_in_word(self.args.len()) == Some(true)
    }

    /// How the first `count` parts end, or `None` if they say nothing.
    fn ends_in_word(&self, count: usize) -> Option<bool> {
        let last = self.args[..count].last()?;
        Some(match &last.form {
            Form::Prose(prose) => prose.ends_with(char::is_alphanumeric),
            Form::Branch => last.args[1..].iter().all(|branch| {
                branch.ends_in_word(branch.args.len()).or_else(|| self.ends_in_word(count - 1)) == Some(true)
            }),
            Form::Call(_) => false,
            _ => true,
        })
    }
}

fn capitalised(prose: &str) -> String {
    let mut letters = prose.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
