//! Names and pronouns: their forms, their gender and number, and what agrees with them.

use dramaturg_world::{Grammar, Pronoun, Pronouns, language::Term};

use super::{Case, Request, Writer};
use crate::lexicon::decimal;
use crate::{Noun, Phrase, Pole, Style, Word, letters};

/// What the next `{beg/begs}` goes by.
#[derive(Default)]
pub(super) struct Agreement {
    /// Whether it is the form for "you" and "they".
    pub(super) plural: bool,
    /// Where the last actor ends in the text.
    actor_end: Option<usize>,
    /// Where the last prop or stage does, and whether it is plural.
    thing: Option<(usize, bool)>,
}

impl<'a> Writer<'a> {
    /// What the present language, or else the first, says of a name.
    fn term(&self, noun: &Noun) -> Option<&'a Term> {
        self.lexicon().term(&noun.key).or_else(|| self.lexicons[0].term(&noun.key))
    }

    /// A translation inherits what it does not state.
    fn stated<T>(&self, noun: &Noun, part: impl Fn(&Grammar) -> Option<T>) -> Option<T> {
        [self.lexicon(), &self.lexicons[0]].into_iter().find_map(|lexicon| part(&lexicon.term(&noun.key)?.grammar))
    }

    fn gender_and_number(&self, noun: &Noun) -> (Pronouns, bool) {
        let pronouns = self.stated(noun, |grammar| grammar.pronouns).or(noun.pronouns);
        (pronouns.unwrap_or(Pronouns::It), self.stated(noun, |grammar| grammar.plural) == Some(true))
    }

    pub(super) fn noun(&mut self, phrase: &'a Phrase, noun: &'a Noun, request: Request<'a>) {
        let (pronouns, plural) = self.gender_and_number(noun);
        match request.pronoun {
            Some(Pronoun::Possessive) if !noun.is_reader => {
                self.name(phrase, noun, Request { form: Some("possessive"), ..request });
            }
            None if !noun.is_reader => self.name(phrase, noun, request),
            _ => self.pronoun(noun, request),
        }
        let end = self.prose.text().len();
        match request.pronoun {
            Some(Pronoun::They) => {
                let plural = plural || noun.is_reader || pronouns == Pronouns::They;
                self.agreement = Agreement { plural, actor_end: Some(end), thing: None };
            }
            Some(_) => {}
            None if !noun.is_entity => {}
            None if noun.pronouns.is_some() => {
                self.agreement = Agreement { plural: plural || noun.is_reader, actor_end: Some(end), thing: None };
            }
            None => self.agreement.thing = Some((end, plural)),
        }
    }

    fn name(&mut self, phrase: &'a Phrase, noun: &'a Noun, request: Request<'a>) {
        let term = self.term(noun);
        let (text, grammar) = term.map_or((noun.text.as_str(), None), |term| (&term.text, Some(&term.grammar)));
        let Some(pole) = noun.pole else { return self.inflected(phrase, text, grammar, request) };
        let agreeing = noun.said_of.as_ref().map(|owner| match self.gender_and_number(owner) {
            (_, true) => "plural",
            (pronouns, false) => pronouns.word(),
        });
        let whole =
            grammar.zip(request.form.or(agreeing)).and_then(|(grammar, form)| grammar.form(form)).unwrap_or(text);
        let part = match (pole, whole.split_once('_')) {
            (Pole::Low, Some((low, _))) => low,
            (Pole::High, Some((_, high))) => high,
            _ => whole,
        };
        self.leaf(&part.replace('_', " "), request);
    }

    /// A form is the name's own, else what a rule of the language makes, else just the name.
    pub(super) fn inflected(
        &mut self,
        phrase: &'a Phrase,
        text: &str,
        grammar: Option<&Grammar>,
        request: Request<'a>,
    ) {
        let Some(form) = request.form else { return self.leaf(text, request) };
        let lexicon = self.lexicon();
        match (grammar.and_then(|grammar| grammar.form(form)), lexicon.rule_for_form(form)) {
            (Some(own), _) => self.leaf(own, request),
            _ if text.is_empty() => {}
            (None, Some(rule)) => {
                // "The cook" is "a cook".
                let bare = lexicon.without_article(text).filter(|_| form == "indefinite");
                let bare = bare.map(|text| self.renamed(phrase, text));
                let style = if self.style == Style::Value { Style::Value } else { Style::Fragment };
                let mut apart = Writer::new(self.lexicons, self.language, style, self.tidies, self.prose.limit);
                (apart.depth, apart.parts) = (self.depth, self.parts);
                apart.pattern(rule, std::slice::from_ref(bare.as_ref().unwrap_or(phrase)));
                self.parts = apart.parts;
                self.leaf(apart.prose.text(), request);
            }
            _ if form == "singular" => self.leaf(&lexicon.singular(text), request),
            _ => self.leaf(text, request),
        }
    }

    /// The same thing under another name. A plural keeps the name that it has, which no article is put before.
    fn renamed(&self, phrase: &Phrase, text: &str) -> Phrase {
        match phrase {
            Phrase::Noun(noun) => match self.gender_and_number(noun) {
                (_, true) => phrase.clone(),
                (pronouns, false) => Noun { text: text.to_owned(), pronouns: Some(pronouns), ..Noun::default() }.into(),
            },
            _ => text.into(),
        }
    }

    fn pronoun(&mut self, noun: &Noun, request: Request) {
        let (pronouns, plural) = self.gender_and_number(noun);
        let (feminine, general) = match pronouns {
            _ if noun.is_reader => (Word::YouFeminine, Word::You),
            _ if plural => (Word::PluralFeminine, Word::Plural),
            Pronouns::He => (Word::He, Word::He),
            Pronouns::She => (Word::She, Word::She),
            Pronouns::They => (Word::They, Word::They),
            Pronouns::It => (Word::It, Word::It),
        };
        let own = self.lexicon().pronoun(feminine).filter(|_| pronouns == Pronouns::She);
        let Some(Term { text, grammar }) = own.or_else(|| self.lexicon().pronoun(general)) else { return };
        let (pronoun, form) = match (request.pronoun, request.form) {
            (Some(Pronoun::Possessive), form) => (Some(Pronoun::Their), form),
            (None, Some("possessive")) => (Some(Pronoun::Their), None),
            asked => asked,
        };
        let joint = pronoun.zip(form).and_then(|(pronoun, form)| grammar.form(&format!("{}.{form}", pronoun.word())));
        let by_case = form.filter(|_| matches!(pronoun, None | Some(Pronoun::They | Pronoun::Them)));
        let found = [by_case, pronoun.map(Pronoun::word)].into_iter().flatten().find_map(|form| grammar.form(form));
        self.leaf(joint.or(found).unwrap_or(text), request);
    }

    /// A prop or a stage governs the verb straight after it, unless it is singular and the sentence has an actor.
    pub(super) fn verb_form(&mut self, plural: &str, singular: &str) {
        let (Agreement { actor_end, thing, .. }, text) = (&self.agreement, self.prose.text());
        let has_actor = || actor_end.and_then(|end| text.get(end..)).is_some_and(|since| !letters::has_stop(since));
        if let &Some((end, is_plural)) = thing
            && self.tidies
            && text.get(end..) == Some(" ")
            && (is_plural || !has_actor())
        {
            self.agreement.plural = is_plural;
        }
        if self.is_at_sentence_start() {
            self.case = Some(Case::Capital);
        }
        self.leaf(if self.agreement.plural { plural } else { singular }, Request::default());
    }

    /// Whether a key of `{x: …}` fits a value.
    pub(super) fn fits(&mut self, value: &'a Phrase, key: &str) -> bool {
        self.parts += 1;
        let is_number = key.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-');
        if is_number { self.has(value, key) } else { key.split('.').all(|word| self.has(value, word)) }
    }

    fn has(&mut self, value: &'a Phrase, word: &str) -> bool {
        let lexicon = self.lexicon();
        let counts =
            |number| word == lexicon.category(number) || word.parse().is_ok_and(|key| decimal(key) == decimal(number));
        let is = |(pronouns, plural): (Pronouns, bool)| word == pronouns.word() || word == "plural" && plural;
        let stated = |grammar: &Grammar| is((grammar.pronouns.unwrap_or(Pronouns::It), grammar.plural == Some(true)));
        match value {
            _ if word == "other" => true,
            Phrase::Noun(noun) if word == noun.id => true,
            _ if word == "vowel" => lexicon.starts_with_vowel(&self.spelt(value)),
            _ if word == "sibilant" => lexicon.ends_in_sibilant(&self.spelt(value)),
            Phrase::Bool(holds) => word == if *holds { "true" } else { "false" },
            Phrase::Number(number) => counts(*number),
            Phrase::Noun(noun) => word == "you" && noun.is_reader || is(self.gender_and_number(noun)),
            Phrase::List(members) => {
                self.parts += members.len();
                counts(members.len() as f64)
                    || word == "plural" && members.len() > 1
                    || !members.is_empty()
                        && members.iter().all(|each| matches!(each, Phrase::Noun(_)) && self.has(each, word))
            }
            Phrase::Text(text) => self.term_of_text(text).is_some_and(|term| stated(&term.grammar)),
            Phrase::Line(line) => self.translation(&line.0, self.language).is_some_and(|(_, grammar)| stated(grammar)),
            _ => false,
        }
    }
}
