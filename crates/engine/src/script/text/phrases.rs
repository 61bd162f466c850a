//! What a value comes to for a reader: a name, a list, an event's report or a deed's choice.

use dramaturg_wording::{BLANK, Noun, Phrase, Pole, Word};
use dramaturg_world::{Trait, TraitSort, Type, term_key};

use crate::facts::Sentence;
use crate::raw::{NONE, PROP_THING, Raw, TRUE, pattern_of, wide};
use crate::script::{State, register};

/// A tale inside this many others prints as "…".
const DEEPEST_TALE: u32 = 8;

/// The grade at which a trait is at neither pole.
const MIDDLE: Raw = 5;

/// Whom a phrase is for.
#[derive(Clone, Copy)]
pub(crate) struct Reader {
    /// The actor who is called "you", or `none`.
    viewer: Raw,
    /// Whether `none` is a word yet to be chosen.
    shows_gaps: bool,
    /// In a preview, a bit for each socket that is still open. What depends on one is a blank.
    pub(super) unchosen: u16,
    tales: u32,
}

impl Reader {
    pub(crate) fn new(viewer: Raw) -> Self {
        Self { viewer, shows_gaps: false, unchosen: 0, tales: 0 }
    }

    /// The subject of a sentence that she is still building.
    pub(crate) fn previewing(deed: Sentence) -> Self {
        let unchosen = deed.words.iter().rev().fold(0, |open, &word| open << 1 | u16::from(word == NONE));
        Self { shows_gaps: true, unchosen, ..Self::new(deed.subject) }
    }

    pub(super) fn gap(self) -> Phrase {
        if self.shows_gaps { Phrase::Blank } else { Phrase::Nothing }
    }
}

impl State {
    pub(crate) fn phrase(&mut self, reader: Reader, ty: &Type, value: Raw) -> Phrase {
        match ty {
            _ if !self.spend(4) => Phrase::Nothing,
            _ if value == NONE => reader.gap(),
            Type::Number | Type::BNumber => Phrase::Number(wide(value)),
            Type::Bool => Phrase::Bool(value == TRUE),
            Type::Text => self.kept_text(value),
            Type::Event => match pattern_of(value) {
                Some(sentence) => self.phrase(reader, &Type::Sentence, sentence),
                None => self.tale(reader, |state, reader| state.report(Reader { shows_gaps: false, ..reader }, value)),
            },
            Type::Sentence => self.deed(reader, value, [Word::Deed, Word::DeedNot]),
            Type::List(member) => {
                let members = self.list(value).unwrap_or_default().to_vec();
                let phrase = |each| (self.machine.steps >= 0).then(|| self.phrase(reader, member, each));
                Phrase::List(members.into_iter().map_while(phrase).collect())
            }
            Type::Actor | Type::Thing if value == reader.viewer => {
                Noun { is_reader: true, ..self.noun(ty, value) }.into()
            }
            Type::Actor | Type::Thing | Type::Prop => {
                let thing = if *ty == Type::Prop { value | PROP_THING } else { value };
                let Some(profile) = self.facts.cast.profile_of_thing(thing) else { return Phrase::Nothing };
                Phrase::Noun(profile.noun.get_or_init(|| self.noun(ty, value).into()).clone())
            }
            _ => {
                let noun = self.noun(ty, value);
                self.spend(10 + (noun.text.len() + 2 * noun.id.len()) / 8);
                noun.into()
            }
        }
    }

    /// The name of a value whose type has names.
    pub(crate) fn noun(&self, ty: &Type, value: Raw) -> Noun {
        let Some(name) = self.facts.name_of(ty, value) else { return Noun::default() };
        let declared = match ty {
            Type::Thing if value & PROP_THING != 0 => &Type::Prop,
            Type::Thing => &Type::Actor,
            Type::Trait(_) => &Type::Trait(self.world().traits[value as usize].sort),
            _ => ty,
        };
        let has_terms = !self.world().languages.is_empty();
        Noun {
            key: if has_terms { term_key::name(self.world(), declared, &name.id) } else { String::new() },
            id: name.id.clone(),
            text: name.display.clone(),
            pronouns: (*declared == Type::Actor).then(|| self.facts.cast.profile(value).pronouns),
            is_entity: matches!(declared, Type::Actor | Type::Prop | Type::Stage),
            ..Noun::default()
        }
    }

    /// The same in the host's language.
    pub(crate) fn name(&self, ty: &Type, value: Raw) -> String {
        self.fragment(&self.noun(ty, value).into())
    }

    /// A quantifier beside a trait.
    pub(super) fn graded(&mut self, reader: Reader, grade: Raw, of: Raw) -> Phrase {
        let ty = Type::Trait(TraitSort::Actor);
        let declared = self.world().traits.get(of as usize);
        declared.and_then(|declared| Self::grade_of(declared, self.noun(&ty, of), grade)).unwrap_or_else(|| {
            Phrase::Words([self.phrase(reader, &Type::QUANTIFIER, grade), self.phrase(reader, &ty, of)].into())
        })
    }

    /// "Very honest". A low grade of `Low_High` speaks of the low pole. `None` for what is not one of the eleven grades.
    pub(crate) fn grade_of(declared: &Trait, name: Noun, grade: Raw) -> Option<Phrase> {
        let pole = |pole| Noun { pole: Some(pole), ..name.clone() }.into();
        Some(match grade {
            11.. => return None,
            _ if declared.name.display.matches('_').count() != 1 => {
                Word::Degree.with([(grade as f64).into(), pole(Pole::Both)])
            }
            MIDDLE => Word::Neither.with([pole(Pole::Low), pole(Pole::High)]),
            _ => Word::Leaning.with([
                (grade.abs_diff(MIDDLE) as f64).into(),
                pole(if grade < MIDDLE { Pole::Low } else { Pole::High }),
            ]),
        })
    }

    /// A sentence without its subject, inside the first of two words, or the second if it is negated.
    pub(crate) fn deed(&mut self, reader: Reader, sentence: Raw, words: [Word; 2]) -> Phrase {
        self.tale(reader, |state, reader| {
            let Some(deed) = state.facts.heap.sentence(sentence).map(Sentence::to_owned) else {
                return Phrase::Nothing;
            };
            words[usize::from(deed.borrow().negated)].with([state.choice(reader, deed.borrow())])
        })
    }

    /// Tells of another deed in the middle of a text, which then goes on as it was.
    fn tale(&mut self, reader: Reader, tell: impl FnOnce(&mut Self, Reader) -> Phrase) -> Phrase {
        if reader.tales >= DEEPEST_TALE {
            return BLANK.into();
        }
        self.spend(200);
        self.quietly(|state| {
            state.machine.registers[register::VIEWER] = reader.viewer;
            let inner = Reader { tales: reader.tales + 1, unchosen: 0, ..reader };
            state.descend(dramaturg_world::limits::NESTING as u32 / 4, |state| tell(state, inner)).unwrap_or_default()
        })
    }

    /// An event as its verb's `report`.
    fn report(&mut self, reader: Reader, event: Raw) -> Phrase {
        let Some(&record) = self.facts.history.event(event) else { return Phrase::Nothing };
        self.enter_event(event);
        self.machine.registers[register::ME] = record.subject;
        match &self.texts().of(record.verb).report {
            Some(report) => report.phrase(self, reader, event),
            None => self.clause_from_words(reader),
        }
    }

    /// A deed as its verb's `choice`.
    pub(super) fn choice(&mut self, reader: Reader, deed: Sentence) -> Phrase {
        self.enter_sentence(deed);
        self.machine.registers[register::ME] = deed.subject;
        let reader = Reader { shows_gaps: true, ..reader };
        match self.texts().of(deed.verb).choice(&self.facts, deed.subject) {
            Some(choice) => choice.phrase(self, reader),
            None => self.command_from_words(reader),
        }
    }
}
