//! What is known of each of a world's languages.

use std::sync::{Arc, LazyLock};

use dramaturg_world::{Language, language::Term};
use fixed_decimal::Decimal;
use icu_list::ListFormatter;
use icu_locale_core::Locale;
use icu_plurals::{PluralCategory, PluralRules};

use crate::writer::Writer;
use crate::{Pattern, Phrase, Sort, Span, Style, Word, Wording, key_of_text, letters, parse_term};

/// A world's languages. The first is the one that it is written in.
#[derive(Debug)]
pub struct Languages {
    all: Vec<Lexicon>,
    tidies: bool,
}

/// One language.
#[derive(Debug)]
pub struct Lexicon {
    language: Language,
    locale: Locale,
    /// For each [`Word`], whichever of the two its sort calls for.
    patterns: Vec<Pattern>,
    pronouns: Vec<Option<Term>>,
    /// The rules that make forms of names, by form.
    forms: Vec<(String, Pattern)>,
    /// Each as it is written, and with a capital.
    articles: Vec<[String; 2]>,
    abbreviations: Vec<[String; 2]>,
}

/// Stands for a member of a list while the words between the members are found.
const MEMBER: char = '\u{fffc}';

impl Languages {
    /// With none, it is English. Unless it `tidies`, gaps and doubled articles stay as they were written.
    pub fn new(languages: &[Language], tidies: bool) -> Self {
        let english = languages.is_empty().then(Language::english);
        Self { all: languages.iter().cloned().chain(english).map(Lexicon::new).collect(), tidies }
    }

    pub fn all(&self) -> &[Lexicon] {
        &self.all
    }

    /// Puts a phrase into the language at this position, in at most `limit` bytes.
    pub fn word(&self, phrase: &Phrase, language: usize, style: Style, limit: usize) -> Wording {
        Writer::new(&self.all, language, style, self.tidies, limit).finish(phrase)
    }

    /// The phrase in the first language, and in each other one in which it reads otherwise.
    pub fn word_in_all(&self, phrase: &Phrase, style: Style, limit: usize) -> Arc<[(usize, Vec<Span>)]> {
        let spans = |language| self.word(phrase, language, style, limit).spans();
        let first = spans(0);
        let others = (1..self.all.len()).map(|language| (language, spans(language)));
        let others: Vec<_> = others.filter(|(_, spans)| *spans != first).collect();
        [(0, first)].into_iter().chain(others).collect()
    }
}

impl Lexicon {
    fn new(language: Language) -> Self {
        // Plain `en` is American to CLDR, with a comma before "and". A world that wants that says `en-US`.
        let tag = if language.tag == "en" { "en-GB" } else { &language.tag };
        let locale = tag.parse().unwrap_or(Locale::UNKNOWN);
        let (patterns, pronouns, forms, articles, abbreviations) = Default::default();
        let mut lexicon = Self { language, locale, patterns, pronouns, forms, articles, abbreviations };
        for &word in Word::ALL {
            let spellings = || lexicon.word(word.key()).into_iter().chain([word.english()]);
            // Where a language has no feminine pronoun of its own, the general one serves.
            let is_optional = matches!(word, Word::YouFeminine | Word::PluralFeminine);
            let (pattern, term) = match word.sort() {
                Sort::Text => (spellings().find_map(|text| Pattern::parse(text, word.arguments()).ok()), None),
                Sort::Term if is_optional && lexicon.word(word.key()).is_none() => (None, None),
                Sort::Term => (None, spellings().find_map(|text| parse_term(text).ok())),
                Sort::Rule => (None, None),
            };
            lexicon.patterns.push(pattern.unwrap_or_default());
            lexicon.pronouns.push(term);
        }
        let own = lexicon.language.words.iter().map(|(key, rule)| (key.as_str(), rule.as_str()));
        let usual = [Word::Indefinite, Word::Possessive].map(|word| (word.key(), lexicon.rule(word)));
        let form = |(key, rule): (&str, &str)| {
            let form = key.strip_prefix("form.").filter(|_| !rule.is_empty())?;
            Some((form.to_owned(), Pattern::parse(rule, &["x"]).ok()?))
        };
        lexicon.forms = own.chain(usual).filter_map(form).collect();
        let spellings = |word: &str| [word.to_owned(), lexicon.capitalised(word)];
        [lexicon.articles, lexicon.abbreviations] = [Word::Articles, Word::Abbreviations]
            .map(|list| lexicon.rule(list).split_whitespace().map(spellings).collect());
        lexicon
    }

    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::new(Language::english()));
        &ENGLISH
    }

    /// Such as `de` or `pt-BR`.
    pub fn tag(&self) -> &str {
        &self.language.tag
    }

    /// What it calls itself, or else its tag.
    pub fn name(&self) -> &str {
        Some(self.rule(Word::LanguageName)).filter(|name| !name.is_empty()).unwrap_or(self.tag())
    }

    pub fn is_right_to_left(&self) -> bool {
        self.language.right_to_left
    }

    /// What the world's catalogue has for one of the engine's or the players' own words.
    pub fn word(&self, key: &str) -> Option<&str> {
        found(&self.language.words, key).map(String::as_str)
    }

    /// A name or a background, if the language has its own.
    pub fn term(&self, key: &str) -> Option<&Term> {
        found(&self.language.terms, key)
    }

    pub(crate) fn term_of_text(&self, text: &str) -> Option<&Term> {
        if self.language.terms.is_empty() { None } else { self.term(&key_of_text(text)) }
    }

    /// Fills in a text whose placeholders are these names. One that cannot be read is given as it is.
    pub fn fill(&self, text: &str, arguments: &[(&str, Phrase)]) -> String {
        let (names, arguments): (Vec<&str>, Vec<Phrase>) = arguments.iter().cloned().unzip();
        let Ok(original) = Pattern::parse(text, &names) else { return text.to_owned() };
        let line = Phrase::line(&Arc::new(crate::Line { original, translations: Vec::new() }), arguments);
        Writer::new(std::slice::from_ref(self), 0, Style::Fragment, true, usize::MAX).finish(&line).text
    }

    /// With at most two decimals. Digits are not grouped, as the number may be a year.
    pub fn number(&self, number: f64) -> String {
        let (signs, plain) = (&self.language.numerals, decimal(number));
        let sign = |letter| "-.0123456789".find(letter).and_then(|at| signs.get(at)).cloned();
        plain.chars().map(|letter| sign(letter).unwrap_or_else(|| letter.into())).collect()
    }

    /// The CLDR category of a number as it is printed, such as `one` or `few`.
    pub fn category(&self, number: f64) -> &'static str {
        let rules = PluralRules::try_new_cardinal((&self.locale).into()).ok();
        let operands = decimal(number.abs()).parse::<Decimal>().ok();
        match rules.zip(operands).map(|(rules, operands)| rules.category_for(&operands)) {
            Some(PluralCategory::Zero) => "zero",
            Some(PluralCategory::One) => "one",
            Some(PluralCategory::Two) => "two",
            Some(PluralCategory::Few) => "few",
            Some(PluralCategory::Many) => "many",
            Some(PluralCategory::Other) | None => "other",
        }
    }

    /// "A, B and C".
    pub fn list(&self, members: &[String]) -> String {
        match ListFormatter::try_new_and((&self.locale).into(), Default::default()) {
            Ok(formatter) => formatter.format(members.iter()).to_string(),
            Err(_) => members.join(", "),
        }
    }

    /// What comes before each member of a list, and after the last. Spanish and Hebrew go by how that one starts.
    pub(crate) fn list_joints(&self, count: usize, last: &str) -> Vec<String> {
        let start: String = last.chars().take_while(|&letter| letter != MEMBER).take(8).collect();
        let members = (1..=count).map(|nth| format!("{}{MEMBER}", if nth == count { &start[..] } else { "" }));
        let mut joints: Vec<String> = self.list(&Vec::from_iter(members)).split(MEMBER).map(str::to_owned).collect();
        if let Some(joint) = joints.get_mut(count.wrapping_sub(1)) {
            joint.truncate(joint.strip_suffix(&start).map_or(joint.len(), str::len));
        }
        joints
    }

    pub fn capitalised(&self, text: &str) -> String {
        letters::capitalised(text, self.keeps_dots())
    }

    /// In the marks that speech has.
    pub fn quoted(&self, text: &str) -> String {
        let (opening, closing) = self.quotes(false);
        [opening, text, closing].concat()
    }

    pub(crate) fn keeps_dots(&self) -> bool {
        matches!(self.locale.id.language.as_str(), "tr" | "az")
    }

    pub(crate) fn quotes(&self, is_inner: bool) -> (&str, &str) {
        let word = if is_inner { Word::InnerQuotes } else { Word::Quotes };
        self.word(word.key()).unwrap_or(word.english()).split_once("{speech}").unwrap_or_default()
    }

    pub(crate) fn pattern(&self, word: Word) -> &Pattern {
        &self.patterns[word as usize]
    }

    pub(crate) fn pronoun(&self, word: Word) -> Option<&Term> {
        self.pronouns[word as usize].as_ref()
    }

    pub(crate) fn rule_for_form(&self, form: &str) -> Option<&Pattern> {
        self.forms.iter().find(|(each, _)| each == form).map(|(_, rule)| rule)
    }

    pub(crate) fn rule(&self, word: Word) -> &str {
        self.word(word.key()).unwrap_or(if self.locale.id.language.as_str() == "en" { word.english() } else { "" })
    }

    pub(crate) fn starts_with_vowel(&self, text: &str) -> bool {
        let text = text.trim_start_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase();
        let starts = self.rule(Word::Vowels).split_whitespace().map(|each| (each.trim_start_matches('-'), each));
        let longest = starts.filter(|(start, _)| text.starts_with(start)).max_by_key(|(start, _)| start.len());
        longest.is_some_and(|(start, written)| start == written)
    }

    pub(crate) fn ends_in_sibilant(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.rule(Word::Sibilants).split_whitespace().any(|end| text.ends_with(end))
    }

    /// The rest of a text that starts with an article.
    pub(crate) fn without_article<'t>(&self, text: &'t str) -> Option<&'t str> {
        after_any(self.articles.as_flattened(), text)
    }

    /// The same, if the words before it end in that article.
    pub(crate) fn without_doubled_article<'t>(&self, before: &str, text: &'t str) -> Option<&'t str> {
        let before = before.strip_suffix(' ')?;
        let ends_in = |word: &str| before.strip_suffix(word).is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
        // A capital letter by itself is likelier to be a name, as in "plan A".
        let spellings =
            self.articles.iter().find(|[plain, capital]| ends_in(plain) || plain.len() > 1 && ends_in(capital))?;
        after_any(spellings, text)
    }

    /// Whether a word after `text` would start a sentence. `None` if it would start the text.
    pub(crate) fn starts_sentence(&self, text: &str) -> Option<bool> {
        letters::starts_sentence(text, self.abbreviations.as_flattened())
    }

    /// A verb as it goes with one other person.
    pub(crate) fn singular(&self, name: &str) -> String {
        let (verb, rest) = name.split_at(name.find(' ').unwrap_or(name.len()));
        let changed = |rule: &str| {
            let (old, new) = rule.split_once('>')?;
            let stem = old.strip_prefix('^').map_or(verb.strip_suffix(old), |whole| (whole == verb).then_some(""))?;
            Some([stem, new, rest].concat())
        };
        self.rule(Word::VerbEndings).split_whitespace().find_map(changed).unwrap_or_else(|| name.to_owned())
    }
}

fn after_any<'t>(words: &[String], text: &'t str) -> Option<&'t str> {
    words.iter().find_map(|word| text.strip_prefix(word)?.strip_prefix(' '))
}

fn found<'a, T>(sorted: &'a [(String, T)], key: &str) -> Option<&'a T> {
    sorted.binary_search_by(|(each, _)| each.as_str().cmp(key)).ok().map(|at| &sorted[at].1)
}

/// At most two decimals, and no trailing zeros.
pub(crate) fn decimal(number: f64) -> String {
    let fixed = format!("{number:.2}");
    match fixed.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        short => short.to_owned(),
    }
}
