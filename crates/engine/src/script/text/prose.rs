//! Writing values into running text: capitals, "you", pronouns and agreement.

use dramaturg_world::{Pronoun, Pronouns, Type};

use crate::data::BLANK;
use crate::facts::Sentence;
use crate::limits::{self, Excess};
use crate::raw::{NONE, PROP_THING, Raw, pattern_of};
use crate::script::{State, register};

/// A tale inside this many others prints as "…".
const DEEPEST_TALE: u32 = 8;

/// Bytes that are looked at to tell whether a sentence starts.
const LOOK_BACK: usize = 200;

/// Text being written for a reader.
pub(crate) struct Prose {
    pub(crate) text: String,
    /// Where each blank starts in `text`.
    blanks: Vec<usize>,
    /// The actor who is called "you", or `none`.
    viewer: Raw,
    /// Whether a placeholder at the very start takes a capital. It does not in a fragment.
    stands_alone: bool,
    /// Whether `none` is a word yet to be chosen, and prints as "…".
    pub(crate) shows_gaps: bool,
    /// In a preview, a bit for each socket that is still open. What depends on one prints as "…".
    pub(crate) unchosen: u16,
    /// Whether the next verb form is the one for "you" and "they".
    pub(super) plural: bool,
    /// Whether the next literal starts with a small letter.
    pub(super) lower_next: bool,
    tales: u32,
}

/// The text with a capital first letter.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Prose {
    pub(crate) fn for_viewer(viewer: Raw) -> Self {
        Self {
            text: String::new(),
            blanks: Vec::new(),
            viewer,
            stands_alone: true,
            shows_gaps: false,
            unchosen: 0,
            plural: false,
            lower_next: false,
            tales: 0,
        }
    }

    /// Text that may end up in the middle of another.
    pub(crate) fn fragment(viewer: Raw) -> Self {
        Self { stands_alone: false, ..Self::for_viewer(viewer) }
    }

    pub(crate) fn finish(self) -> String {
        self.text
    }

    /// The text between its blanks.
    pub(crate) fn into_pieces(self) -> Vec<String> {
        let starts = [0].into_iter().chain(self.blanks.iter().map(|at| at + BLANK.len()));
        let ends = self.blanks.iter().copied().chain([self.text.len()]);
        starts.zip(ends).map(|(start, end)| self.text[start..end].to_owned()).collect()
    }

    pub(super) fn is_viewer(&self, actor: Raw) -> bool {
        actor == self.viewer
    }

    /// Adds the author's own words.
    pub(crate) fn literal(&mut self, state: &mut State, words: &str) {
        if !state.spend(1 + words.len())
            || (self.text.len() + words.len() > limits::TEXT && !state.exceed(Excess::Text))
        {
            return;
        }
        if !words.is_empty() && std::mem::take(&mut self.lower_next) && !self.is_at_sentence_start() {
            let mut letters = words.chars();
            self.text.extend(letters.next().into_iter().flat_map(char::to_lowercase).chain(letters));
        } else {
            self.text.push_str(words);
        }
    }

    /// Adds what a placeholder stands for, with a capital if it starts a sentence.
    pub(super) fn word(&mut self, state: &mut State, word: &str) {
        self.lower_next = false;
        let word = match word.strip_prefix("the ").or_else(|| word.strip_prefix("The ")) {
            Some(rest) if state.facts.layout.policy.merges_articles && self.ends_with_article() => rest,
            _ => word,
        };
        if self.is_at_sentence_start() { self.literal(state, &capitalised(word)) } else { self.literal(state, word) }
    }

    fn ends_with_article(&self) -> bool {
        let before = self.text.strip_suffix("the ").or_else(|| self.text.strip_suffix("The "));
        before.is_some_and(|before| !before.ends_with(char::is_alphanumeric))
    }

    fn is_at_sentence_start(&self) -> bool {
        let tail = &self.text[self.text.floor_char_boundary(self.text.len().saturating_sub(LOOK_BACK))..];
        let before_quote = tail.strip_suffix(['"', '“', '‘', '«']).unwrap_or(tail);
        let before_space = before_quote.trim_end();
        if before_space.is_empty() {
            return self.stands_alone;
        }
        if before_quote[before_space.len()..].contains("\n\n") {
            return true;
        }
        // A question in quotes may go on with who asked it, but a full stop is one either way.
        let closed_stop = before_space.strip_suffix(['"', '”', '’', '»']).is_some_and(|quoted| quoted.ends_with('.'));
        before_space.len() < before_quote.len() && (closed_stop || before_space.ends_with(['.', '!', '?']))
    }

    pub(crate) fn value(&mut self, state: &mut State, ty: &Type, value: Raw) {
        match ty {
            _ if state.machine.steps < 0 => {}
            _ if value == NONE => self.gap(state),
            Type::Actor | Type::Thing if value & PROP_THING == 0 => {
                self.plural = self.is_viewer(value);
                let name = if self.plural { "you".to_owned() } else { state.facts.display_name(ty, value).to_owned() };
                self.word(state, &name);
            }
            Type::Event => match pattern_of(value) {
                Some(sentence) => self.value(state, &Type::Sentence, sentence),
                None => self.tale(state, |prose, state| prose.report(state, value)),
            },
            Type::Sentence => self.deed(state, value, ""),
            Type::List(member) => {
                let members = state.list(value).unwrap_or_default().to_vec();
                for (at, &each) in members.iter().enumerate() {
                    self.literal(
                        state,
                        if at == 0 {
                            ""
                        } else if at + 1 == members.len() {
                            " and "
                        } else {
                            ", "
                        },
                    );
                    self.value(state, member, each);
                }
                self.plural |= members.len() > 1;
            }
            _ => {
                let word = state.plain(ty, value);
                self.word(state, &word);
            }
        }
    }

    /// A value that ends a sentence.
    pub(crate) fn sentence_about(&mut self, state: &mut State, ty: &Type, value: Raw) {
        self.value(state, ty, value);
        self.close(state);
    }

    fn close(&mut self, state: &mut State) {
        self.text = capitalised(&self.text);
        if !self.text.trim_end_matches(['"', '”', '’']).ends_with(['.', '!', '?', '…']) {
            self.literal(state, ".");
        }
    }

    /// A sentence without its subject. The `particle` comes after any "not".
    fn deed(&mut self, state: &mut State, sentence: Raw, particle: &str) {
        self.tale(state, |prose, state| {
            if let Some(deed) = state.facts.heap.sentence(sentence).map(Sentence::to_owned) {
                if deed.borrow().negated {
                    prose.word(state, "not ");
                }
                if !particle.is_empty() {
                    prose.word(state, particle);
                }
                prose.lower_next = true;
                prose.choice(state, deed.borrow());
            }
        });
    }

    /// Ends the text with "to pay Mara." or "not to pay Mara."
    pub(crate) fn close_with_infinitive(&mut self, state: &mut State, sentence: Raw) {
        self.deed(state, sentence, "to ");
        self.close(state);
    }

    pub(super) fn gap(&mut self, state: &mut State) {
        if self.shows_gaps {
            let at = self.text.len();
            self.word(state, BLANK);
            self.blanks.extend((self.text.len() > at).then_some(at));
        }
    }

    /// Tells of another deed in the middle of this text, which then goes on as it was.
    fn tale(&mut self, state: &mut State, tell: impl FnOnce(&mut Self, &mut State)) {
        if self.tales >= DEEPEST_TALE {
            return self.word(state, "…");
        }
        let outer = (state.machine.registers, state.facts.dice.clone(), self.plural, self.shows_gaps);
        state.machine.registers[register::VIEWER] = self.viewer;
        self.tales += 1;
        state.spend(200);
        state.descend(dramaturg_world::limits::NESTING as u32 / 4, |state| tell(self, state));
        self.tales -= 1;
        (state.machine.registers, state.facts.dice, self.plural, self.shows_gaps) = outer;
    }

    /// An event as its verb's `report`.
    fn report(&mut self, state: &mut State, event: Raw) {
        let Some(&record) = state.facts.history.event(event) else { return };
        state.enter_event(event);
        state.machine.registers[register::ME] = record.subject;
        self.shows_gaps = false;
        match &state.machine.verbs.clone()[record.verb as usize].report {
            Some(report) => report.write(state, self),
            None => self.clause_from_words(state),
        }
    }

    /// A deed as its verb's `choice`.
    pub(crate) fn choice(&mut self, state: &mut State, deed: Sentence) {
        state.enter_sentence(deed);
        state.machine.registers[register::ME] = deed.subject;
        self.shows_gaps = true;
        let verbs = state.machine.verbs.clone();
        match verbs[deed.verb as usize].nearest(&state.facts, deed.subject, |scripts| scripts.choice.as_ref()) {
            Some(choice) => choice.write(state, self),
            None => self.command_from_words(state),
        }
    }

    pub(super) fn pronoun(&mut self, state: &mut State, pronoun: Pronoun, thing: Raw) {
        if thing == NONE {
            return self.gap(state);
        }
        let forms = match state.facts.cast.profile_of_thing(thing).map(|profile| profile.pronouns) {
            _ if self.is_viewer(thing) => ["you", "you", "your", "yourself"],
            Some(Pronouns::He) => ["he", "him", "his", "himself"],
            Some(Pronouns::She) => ["she", "her", "her", "herself"],
            Some(Pronouns::They) => ["they", "them", "their", "themself"],
            Some(Pronouns::It) | None => ["it", "it", "its", "itself"],
        };
        let word = match pronoun {
            Pronoun::They => {
                self.plural = matches!(forms[0], "you" | "they");
                forms[0].to_owned()
            }
            Pronoun::Them => forms[1].to_owned(),
            Pronoun::Their => forms[2].to_owned(),
            Pronoun::Themself => forms[3].to_owned(),
            Pronoun::Possessive if self.is_viewer(thing) => forms[2].to_owned(),
            Pronoun::Possessive => format!("{}'s", state.facts.display_name(&Type::Thing, thing)),
        };
        self.word(state, &word);
    }
}
