//! A world's texts and languages. Each is made ready when it is first read, so a story that nobody reads pays for none.

use std::sync::{Arc, OnceLock};

use dramaturg_wording::{Languages, Lexicon, Phrase, Style, Wording};
use dramaturg_world::{Holder, SystemVerb, Template, TextLine};

use super::reports::{Dependence, ReportCode};
use super::{LineCode, TemplateCode};
use crate::collections::Map;
use crate::facts::{Facts, Heap, Layout};
use crate::limits;
use crate::raw::{NONE, Raw, some};
use crate::script::{Builder, Routines, State};

pub(crate) struct Texts {
    layout: Arc<Layout>,
    routines: Arc<Routines>,
    optimise: bool,
    verbs: Box<[OnceLock<Box<VerbTexts>>]>,
    endings: Box<[OnceLock<Vec<LineCode>>]>,
    /// For each function.
    dependences: OnceLock<Vec<Dependence>>,
    languages: OnceLock<Languages>,
}

pub(crate) struct VerbTexts {
    own: Overridable,
    overrides: Map<Holder, Overridable>,
    pub(crate) report: Option<ReportCode>,
}

struct Overridable {
    lines: Vec<LineCode>,
    choice: Option<TemplateCode>,
}

/// The evaluator's working memory for text.
#[derive(Clone)]
pub(crate) struct Narrator {
    pub(crate) texts: Arc<Texts>,
    /// The position of the language that the host has asked for. No script can read it.
    pub(crate) language: usize,
    /// Whether the scripts under way are only for a reader.
    pub(super) is_reading: bool,
    /// The text that a script made last, and what it was made of.
    pub(super) latest: Option<(Raw, Phrase)>,
    /// A minute, and the steps that translations have taken in it. `None` while they are taking them.
    pub(super) translating: Option<(u32, i64)>,
}

impl Narrator {
    pub(crate) fn new(texts: Arc<Texts>) -> Self {
        Self { texts, language: 0, is_reading: false, latest: None, translating: Some((0, 0)) }
    }
}

impl Texts {
    pub(crate) fn new(layout: &Arc<Layout>, routines: &Arc<Routines>, optimise: bool) -> Self {
        Self {
            verbs: layout.world.verbs.iter().map(|_| OnceLock::new()).collect(),
            endings: layout.world.endings.iter().map(|_| OnceLock::new()).collect(),
            layout: layout.clone(),
            routines: routines.clone(),
            optimise,
            dependences: OnceLock::new(),
            languages: OnceLock::new(),
        }
    }

    pub(crate) fn languages(&self) -> &Languages {
        self.languages.get_or_init(|| Languages::new(&self.layout.world.languages, self.layout.policy.tidies_text))
    }

    fn build<T>(&self, verb: Raw, build: impl FnOnce(&mut Builder) -> T) -> T {
        let mut unused = Heap::new();
        let mut builder = Builder::new(&self.layout, &self.routines, &mut unused, self.optimise);
        (builder.verb, builder.is_late) = (some(verb), true);
        build(&mut builder)
    }

    pub(crate) fn of(&self, id: Raw) -> &VerbTexts {
        let verb = self.layout.verb(id);
        let overridable = |builder: &mut Builder, lines: &[TextLine], choice: &Option<Template>| Overridable {
            lines: builder.lines(lines),
            choice: choice.as_ref().map(|choice| builder.describing(|builder| builder.template(choice))),
        };
        let build = |builder: &mut Builder| VerbTexts {
            own: overridable(builder, &verb.text, &verb.choice),
            overrides: (verb.overrides.iter())
                .map(|each| (each.holder, overridable(builder, &each.text, &each.choice)))
                .collect(),
            report: verb.report.as_ref().map(|report| {
                builder.report(report, self.dependences.get_or_init(|| Dependence::of_functions(&self.layout.world)))
            }),
        };
        self.verbs[id as usize].get_or_init(|| Box::new(self.build(id, build)))
    }

    /// The lines of the `ending` that this event is, if it is one.
    pub(crate) fn ending(&self, facts: &Facts, verb: Raw) -> Option<&[LineCode]> {
        let name = facts.ending_name().filter(|_| verb != NONE && verb == self.layout.system(SystemVerb::TheEnd))?;
        let endings = &self.layout.world.endings;
        let at = endings.iter().rposition(|ending| ending.name == name)?;
        Some(self.endings[at].get_or_init(|| self.build(verb, |builder| builder.lines(&endings[at].text))))
    }
}

impl VerbTexts {
    /// From the nearest override that has it, else the verb's own.
    fn nearest<'a, T>(&'a self, facts: &Facts, actor: Raw, part: impl Fn(&'a Overridable) -> Option<T>) -> Option<T> {
        let overrides = facts.lineage(actor).filter_map(|holder| self.overrides.get(&holder));
        overrides.chain([&self.own]).find_map(part)
    }

    pub(crate) fn lines(&self, facts: &Facts, subject: Raw) -> Option<&[LineCode]> {
        self.nearest(facts, subject, |each| Some(&each.lines[..]).filter(|lines| !lines.is_empty()))
    }

    pub(super) fn choice(&self, facts: &Facts, subject: Raw) -> Option<&TemplateCode> {
        self.nearest(facts, subject, |each| each.choice.as_ref())
    }

    pub(crate) fn has_own_choice(&self) -> bool {
        self.own.choice.is_some()
    }
}

impl State {
    pub(crate) fn texts(&self) -> Arc<Texts> {
        self.machine.narrator.texts.clone()
    }

    pub(crate) fn languages(&self) -> &Languages {
        self.machine.narrator.texts.languages()
    }

    /// The host's language.
    pub(crate) fn lexicon(&self) -> &Lexicon {
        &self.languages().all()[self.machine.narrator.language]
    }

    /// A phrase in the host's language. A translation that says nothing, or too much, gives way to its original.
    pub(crate) fn word(&self, phrase: &Phrase, style: Style) -> Wording {
        let word = |language| self.languages().word(phrase, language, style, limits::TEXT);
        let (language, wording) = (self.machine.narrator.language, word(self.machine.narrator.language));
        if language > 0 && (wording.is_cut_short || wording.text.trim().is_empty()) { word(0) } else { wording }
    }

    /// A name or a few words, which gain no capital.
    pub(crate) fn fragment(&self, phrase: &Phrase) -> String {
        self.word(phrase, Style::Fragment).text
    }
}
