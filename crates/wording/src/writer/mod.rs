//! Writes phrases and their patterns as running text.

mod nouns;

use dramaturg_world::{Grammar, Pronoun};

use crate::prose::Prose;
use crate::{Emphasis, Lexicon, Line, Part, Pattern, Phrase, Span, Style, Word, Wording, letters};

/// Patterns under way at once. This protects the host's stack.
const DEEPEST: usize = 300;

/// Parts that one wording may go through, as they need not add any text.
const MOST_PARTS: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Case {
    Capital,
    /// Of a line's own first letter. A name that starts the line keeps its capital.
    Lower,
}

/// How a placeholder asks for its value.
#[derive(Clone, Copy, Default)]
struct Request<'a> {
    pronoun: Option<Pronoun>,
    form: Option<&'a str>,
    case: Option<Case>,
}

pub(crate) struct Writer<'a> {
    lexicons: &'a [Lexicon],
    /// The reader's language, or the first inside a line that is not translated.
    language: usize,
    style: Style,
    tidies: bool,
    prose: Prose,
    /// What the next letter is to be.
    case: Option<Case>,
    /// Whether the next words are the start of what a placeholder stands for.
    starts_value: bool,
    /// The form that was asked of the line under way, until one of its placeholders takes it.
    form: Option<&'a str>,
    agreement: nouns::Agreement,
    quotations: usize,
    depth: usize,
    parts: usize,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(lexicons: &'a [Lexicon], language: usize, style: Style, tidies: bool, limit: usize) -> Self {
        Self {
            lexicons,
            language,
            style,
            tidies,
            prose: Prose { limit, is_inset: style == Style::Inset, ..Prose::default() },
            case: None,
            starts_value: false,
            form: None,
            agreement: nouns::Agreement::default(),
            quotations: 0,
            depth: 0,
            parts: 0,
        }
    }

    pub(crate) fn finish(mut self, phrase: &'a Phrase) -> Wording {
        self.whole(phrase);
        if self.prose.after_gap && self.style != Style::Inset {
            self.prose.trim_end(&[' ', '\n']);
        }
        self.prose.wording
    }

    /// The author's own first letter stays as it is.
    fn whole(&mut self, phrase: &'a Phrase) {
        match phrase {
            Phrase::Spoken(spoken) => {
                self.prose.voice.speaker = Some(spoken.0.clone());
                self.whole(&spoken.1);
            }
            Phrase::Line(line) => {
                let is_translated = self.translation(&line.0, self.language).is_some();
                self.case = (self.style == Style::Label && is_translated).then_some(Case::Capital);
                self.line(&line.0, &line.1, None);
            }
            Phrase::Worded(wordings) => self.worded(wordings),
            _ => self.value(phrase, Request::default()),
        }
    }

    fn lexicon(&self) -> &'a Lexicon {
        &self.lexicons[self.language]
    }

    fn literal(&mut self, words: &str) {
        let mut words = words;
        if words.is_empty() {
            return;
        }
        if std::mem::take(&mut self.starts_value)
            && self.tidies
            && let Some(rest) = self.lexicon().without_doubled_article(self.prose.text(), words)
        {
            words = rest;
        }
        match self.case.take() {
            Some(Case::Capital) => self.prose.push(&self.lexicon().capitalised(words)),
            Some(Case::Lower) => self.prose.push(&letters::first_lowered(words, self.lexicon().keeps_dots())),
            None => self.prose.push(words),
        }
    }

    /// A placeholder's own letters, which a line's `lower` does not reach.
    fn leaf(&mut self, words: &str, request: Request) {
        self.case = self.case.filter(|&case| case == Case::Capital);
        match request.case {
            Some(Case::Lower) => self.literal(&letters::lowered(words, self.lexicon().keeps_dots())),
            _ => self.literal(words),
        }
    }

    fn gap(&mut self) {
        self.prose.wording.has_gap = true;
        self.prose.after_gap |= self.tidies && self.style != Style::Value;
    }

    fn is_at_sentence_start(&self) -> bool {
        self.style != Style::Fragment
            && self
                .lexicon()
                .starts_sentence(self.prose.text())
                .unwrap_or(matches!(self.style, Style::Passage | Style::Label))
    }

    /// What a placeholder stands for, with a capital if it starts a sentence.
    fn value(&mut self, phrase: &'a Phrase, request: Request<'a>) {
        let (length, case, starts_value) = (self.prose.text().len(), self.case, self.starts_value);
        let wanted = request.case.or_else(|| self.is_at_sentence_start().then_some(Case::Capital));
        self.case = if case == Some(Case::Capital) { case } else { wanted.or(case) };
        self.starts_value = true;
        self.deeper(|writer| writer.phrase(phrase, request));
        if self.prose.text().len() == length {
            (self.case, self.starts_value) = (case, starts_value);
            self.gap();
        }
    }

    fn deeper(&mut self, write: impl FnOnce(&mut Self)) {
        self.parts += 1;
        self.prose.wording.is_cut_short |= self.depth == DEEPEST || self.parts > MOST_PARTS;
        if !self.prose.wording.is_cut_short {
            self.depth += 1;
            write(self);
            self.depth -= 1;
        }
    }

    fn phrase(&mut self, phrase: &'a Phrase, request: Request<'a>) {
        match phrase {
            Phrase::Nothing | Phrase::Rounds(_) => {}
            Phrase::Blank => self.blank(),
            Phrase::Bool(_) => self.built_in(Word::Truth, std::slice::from_ref(phrase)),
            Phrase::Number(number) => self.leaf(&self.lexicon().number(*number), request),
            Phrase::Text(text) => match self.term_of_text(text) {
                Some(term) => self.inflected(phrase, &term.text, Some(&term.grammar), request),
                None => self.inflected(phrase, text, None, request),
            },
            Phrase::Noun(noun) => self.noun(phrase, noun, request),
            Phrase::List(members) => self.list(members, request),
            Phrase::Words(words) => {
                for (at, word) in words.iter().enumerate() {
                    self.literal(if at == 0 { "" } else { " " });
                    self.value(word, Request::default());
                }
            }
            Phrase::Line(line) => self.inset(phrase, &line.0, &line.1, request),
            Phrase::BuiltIn(word, arguments) => self.built_in(*word, arguments),
            Phrase::Sentence { clause, trails_off } => {
                self.value(clause, Request { case: Some(Case::Capital), ..request });
                if !letters::ends_in_stop(self.prose.text(), *trails_off) {
                    self.built_in(Word::FullStop, &[]);
                }
            }
            Phrase::Spoken(spoken) => self.phrase(&spoken.1, request),
            Phrase::Worded(wordings) => self.worded(wordings),
        }
    }

    fn blank(&mut self) {
        (self.case, self.starts_value) = (None, false);
        self.prose.push_blank();
    }

    fn term_of_text(&self, text: &str) -> Option<&'a dramaturg_world::language::Term> {
        self.lexicon().term_of_text(text).filter(|_| self.style != Style::Value)
    }

    fn worded(&mut self, wordings: &[(usize, Vec<Span>)]) {
        let own = wordings.iter().find(|(language, _)| *language == self.language);
        let outer = self.prose.voice.clone();
        for span in own.or(wordings.first()).into_iter().flat_map(|(_, spans)| spans) {
            self.prose.voice.speaker = span.speaker.clone().or_else(|| outer.speaker.clone());
            self.prose.voice.emphasis = span.emphasis.map(|own| own.within(outer.emphasis)).or(outer.emphasis);
            self.leaf(&span.text, Request::default());
        }
        self.prose.voice = outer;
    }

    fn list(&mut self, members: &'a [Phrase], request: Request<'a>) {
        let Some(last) = members.last() else { return };
        // All the joints in the middle of a long list are alike.
        let count = members.len().min(4);
        let joints = if count > 1 { self.lexicon().list_joints(count, &self.spelt(last)) } else { vec![] };
        let joint = |nth: usize| joints.get(nth).map_or("", String::as_str);
        let case = request.case.filter(|&case| case == Case::Lower);
        for (at, member) in members.iter().enumerate() {
            self.literal(joint(if at + 1 == members.len() { count - 1 } else { at.min(2) }));
            self.value(member, Request { case, ..request });
        }
        self.literal(joint(count));
        self.agreement.plural |= members.len() > 1;
    }

    /// A phrase by itself, for a rule that goes by its letters.
    fn spelt(&mut self, phrase: &'a Phrase) -> String {
        let style = if self.style == Style::Value { Style::Value } else { Style::Fragment };
        let mut apart = Self::new(self.lexicons, self.language, style, self.tidies, self.prose.limit);
        (apart.depth, apart.parts) = (self.depth, self.parts);
        apart.value(phrase, Request::default());
        self.parts = apart.parts + apart.prose.text().len() / 16;
        apart.prose.wording.text
    }

    fn built_in(&mut self, word: Word, arguments: &'a [Phrase]) {
        // Its placeholders may be empty under any rules.
        let outer = (std::mem::replace(&mut self.tidies, true), self.form.take());
        self.pattern(self.lexicon().pattern(word), arguments);
        if self.style == Style::Value || self.prose.after_gap {
            self.prose.trim_end(&[' ']);
        }
        (self.tidies, self.form) = outer;
    }

    fn translation(&self, line: &'a Line, language: usize) -> Option<(&'a Pattern, &'a Grammar)> {
        let found = line.translations.iter().find(|(each, ..)| *each == language && self.style != Style::Value);
        found.map(|(_, pattern, grammar)| (pattern, grammar))
    }

    /// A line inside another.
    fn inset(&mut self, phrase: &'a Phrase, line: &'a Line, arguments: &'a [Phrase], request: Request<'a>) {
        let grammar = self.translation(line, self.language).map(|(_, grammar)| grammar);
        if let Some(form) = grammar.zip(request.form).and_then(|(grammar, form)| grammar.form(form)) {
            return self.literal(form);
        }
        // Only a line that starts with a placeholder can leave a rule such as `indefinite` to that.
        let starts_with_value = matches!(line.original.0.first(), Some(Part::Value(..)));
        match request.form.and_then(|form| self.lexicon().rule_for_form(form)).filter(|_| !starts_with_value) {
            Some(rule) => self.pattern(rule, std::slice::from_ref(phrase)),
            None => {
                let outer = std::mem::take(&mut self.agreement);
                self.line(line, arguments, request.form);
                self.agreement = outer;
            }
        }
    }

    fn line(&mut self, line: &'a Line, arguments: &'a [Phrase], form: Option<&'a str>) {
        let outer = (self.language, std::mem::replace(&mut self.form, form));
        let own = self.translation(line, self.language);
        if own.is_none() && self.language != 0 && line.original.has_words() {
            (self.language, self.form) = (0, None);
        }
        let translation = own.or_else(|| self.translation(line, self.language));
        self.pattern(translation.map_or(&line.original, |(pattern, _)| pattern), arguments);
        (self.language, self.form) = outer;
    }

    fn pattern(&mut self, pattern: &'a Pattern, arguments: &'a [Phrase]) {
        for part in &pattern.0 {
            self.deeper(|writer| writer.part(part, arguments));
        }
    }

    fn part(&mut self, part: &'a Part, arguments: &'a [Phrase]) {
        let argument = |at: &usize| arguments.get(*at).unwrap_or(&Phrase::Nothing);
        match part {
            Part::Literal(words) => self.literal(words),
            Part::Value(at, pronoun, forms) => {
                let request = self.request(*pronoun, forms);
                self.value(argument(at), request);
            }
            Part::Agreement { plural, singular } => self.verb_form(plural, singular),
            Part::If(at, ..) | Part::For(at, _) if *argument(at) == Phrase::Blank => self.blank(),
            Part::If(at, then, otherwise) => {
                self.clause(if *argument(at) == Phrase::Bool(true) { then } else { otherwise }, arguments);
            }
            Part::For(at, body) => {
                self.gap();
                if let Phrase::Rounds(rounds) = argument(at) {
                    rounds.iter().for_each(|round| self.clause(body, round));
                }
            }
            Part::Select(at, forms) => self.select(argument(at), forms, arguments),
            Part::Speech(at, words) => self.speech(argument(at), words, arguments),
            Part::Emphasis { strong, words } => self.emphasis(*strong, words, arguments),
        }
    }

    fn request(&mut self, pronoun: Option<Pronoun>, forms: &'a [String]) -> Request<'a> {
        let mut request = Request { pronoun, ..Request::default() };
        for form in forms {
            match form.as_str() {
                "capital" => request.case = Some(Case::Capital),
                "lower" => request.case = Some(Case::Lower),
                form => request.form = Some(form),
            }
        }
        if request.form.is_none() && pronoun.is_none() {
            request.form = self.form.take();
        }
        request
    }

    /// What lies between two placeholders that print nothing themselves.
    fn clause(&mut self, pattern: &'a Pattern, arguments: &'a [Phrase]) {
        self.gap();
        self.pattern(pattern, arguments);
        self.gap();
    }

    fn select(&mut self, value: &'a Phrase, forms: &'a [(String, Pattern)], arguments: &'a [Phrase]) {
        let Some((_, form)) = forms.iter().find(|(key, _)| self.fits(value, key)) else { return self.gap() };
        let (length, case) = (self.prose.text().len(), self.case);
        // A value inside the form sees to its own capital.
        if matches!(form.0.first(), Some(Part::Literal(_))) && self.is_at_sentence_start() {
            self.case = Some(Case::Capital);
        }
        self.pattern(form, arguments);
        if self.prose.text().len() == length {
            self.case = case;
            self.gap();
        }
    }

    fn speech(&mut self, speaker: &Phrase, words: &'a Pattern, arguments: &'a [Phrase]) {
        let (opening, closing) = self.lexicon().quotes(self.quotations % 2 == 1);
        let (before, outer) = (self.prose.text().len(), self.prose.voice.speaker.clone());
        self.prose.push(opening);
        let start = self.prose.text().len();
        self.prose.voice.speaker = if let Phrase::Noun(noun) = speaker { Some(noun.id.clone()) } else { None };
        self.quotations += 1;
        self.clause(words, arguments);
        self.quotations -= 1;
        self.prose.voice.speaker = outer;
        self.prose.trim_end(&[' ', '\n']);
        if self.prose.text().len() <= start {
            self.prose.truncate(self.prose.text().floor_char_boundary(before));
        } else {
            self.prose.after_gap = false;
            self.prose.push(closing);
        }
    }

    fn emphasis(&mut self, strong: bool, words: &'a Pattern, arguments: &'a [Phrase]) {
        let (own, marks) = if strong { (Emphasis::Bold, "**") } else { (Emphasis::Italic, "*") };
        let (outer, marks) = (self.prose.voice.emphasis, if self.style == Style::Value { marks } else { "" });
        self.prose.voice.emphasis = Some(own.within(outer));
        self.prose.push(marks);
        self.pattern(words, arguments);
        self.prose.push(marks);
        self.prose.voice.emphasis = outer;
    }
}
