//! Puts a player's choices into words.

use dramaturg_wording::{Noun, Phrase, Style, Word};
use dramaturg_world::{Type, Verb, term_key};

use super::menu::Reach;
use super::{Action, Asking, Browser, Choices, Drafter, Occasion, Pick, namesakes};
use crate::data::BLANK;
use crate::data::{Ending, Entry, Menu, MenuKind};
use crate::facts::{OWN_REASONS, OwnedSentence, Sentence};
use crate::lines;
use crate::program::{Filling, OptionCode, Target};
use crate::raw::Raw;
use crate::script::{Reader, State};

/// An entry of a menu, with what it stands for.
pub(super) struct Listing {
    pub(super) pick: Pick,
    pub(super) entry: Entry,
    /// The sentence as far as the entry settles it.
    pub(super) deed: Option<OwnedSentence>,
}

/// The sentence being built, as a menu shows it. The texts are in pieces, between their blanks.
struct Wording {
    label: Vec<String>,
    sentence: Vec<String>,
    deed: Option<OwnedSentence>,
}

impl Browser<'_> {
    /// The menu for what [`Self::follow`] has just found is to be asked.
    pub(super) fn menu(&mut self, choices: &Choices, asking: Asking) -> Menu {
        let actor = self.state.facts.identifier(&Type::Actor, self.actor);
        let option = choices.path.first().and_then(|&pick| self.option_of(choices, pick));
        let (kind, prompt, sentence_pieces) = match (&asking, option) {
            (&Asking::Entry { step: Some(step), .. }, Some(option)) => {
                (MenuKind::Word, self.prompt(option, step), self.wording(option, step).sentence)
            }
            (&Asking::Text { step }, Some(option)) => {
                (MenuKind::Text, self.prompt(option, step), self.wording(option, step).sentence)
            }
            _ => {
                let kind = if choices.occasion.allows_waiting() { MenuKind::Turn } else { MenuKind::Reply };
                let prompt = if choices.occasion == Occasion::Reply { Word::Answer } else { Word::Act };
                (kind, self.state.caption(&prompt.with([])), vec![String::new()])
            }
        };
        let entries = namesakes::told_apart(self.listings(choices, asking), self.state, self.actor);
        let (sentence, can_go_back) = (sentence_pieces.join(BLANK), !choices.path.is_empty());
        Menu { actor, kind, prompt, sentence, sentence_pieces, entries, can_go_back }
    }

    /// The entries for what [`Self::follow`] has just found is to be asked.
    pub(super) fn listings(&mut self, choices: &Choices, asking: Asking) -> Vec<Listing> {
        let option = choices.path.first().and_then(|&pick| self.option_of(choices, pick));
        let step = match asking {
            Asking::Entry { step, .. } => step,
            Asking::Text { step } => Some(step),
            Asking::Done(_) => None,
        };
        let listing = |pick| match option.zip(step) {
            Some((option, step)) => self.word_listing(option, step, pick),
            None => self.option_listing(choices, pick),
        };
        asking.into_picks().into_iter().map(listing).collect()
    }

    /// The entry that these words would make, if she is being asked for some.
    pub(crate) fn typed_entry(&mut self, choices: &mut Choices, words: &str) -> Option<Entry> {
        let Asking::Text { step } = self.catch_up(choices).then(|| self.follow(choices))? else { return None };
        let option = self.option_of(choices, *choices.path.first()?)?;
        let pick = if words.is_empty() { Pick::Fallback } else { Pick::Word(self.state.intern_text(words)) };
        Some(self.word_listing(option, step, pick).entry)
    }

    fn option_listing(&mut self, choices: &Choices, pick: Pick) -> Listing {
        let Pick::Option { offer, index } = pick else {
            let wait = Entry::plain(&self.state.caption(&Word::Wait.with([])));
            return Listing { pick, entry: Entry { waits: true, ..wait }, deed: None };
        };
        let dice = self.state.facts.dice.clone();
        let option = self.begin(&choices.offers[offer], index);
        let reach = self.reach(option, 0, &[]);
        let listing = self.listing(pick, option, &reach, None);
        self.state.facts.dice = dice;
        listing
    }

    fn word_listing(&mut self, option: &OptionCode, step: usize, pick: Pick) -> Listing {
        let (dice, registers, fill) =
            (self.state.facts.dice.clone(), self.state.machine.registers, &option.fills[step]);
        let word = match (pick, &fill.how) {
            (Pick::Word(word), _) => word,
            (_, Filling::Ask { fallback, .. }) => fallback.get(self.state),
            _ => crate::raw::NONE,
        };
        let label = match fill.ty {
            Type::Actor | Type::Thing if word == self.actor => self.state.caption(&Word::Yourself.with([])),
            // A suggestion stands for words that she might have typed, so it gains no capital.
            _ if matches!(fill.how, Filling::Ask { .. }) => {
                let suggestion = self.state.kept_text(word);
                self.state.fragment(&suggestion)
            }
            _ => self.say(|state, reader| state.phrase(reader, &fill.ty, word)),
        };
        let reach = self.state.put(fill, word).map_or(Reach::DeadEnd, |()| self.reach(option, step + 1, &[]));
        let mut listing = self.listing(pick, option, &reach, Some(label));
        listing.entry.word = self.state.facts.name_of(&fill.ty, word).map(|name| name.id.clone());
        (self.state.facts.dice, self.state.machine.registers) = (dice, registers);
        listing
    }

    fn listing(&mut self, pick: Pick, option: &OptionCode, reach: &Reach, word: Option<String>) -> Listing {
        let open_from = match *reach {
            Reach::Choose { step, .. } | Reach::Ask { step } => step,
            Reach::Complete | Reach::DeadEnd => option.fills.len(),
        };
        let Wording { label, sentence, deed } = self.wording(option, open_from);
        let completes = matches!(reach, Reach::Complete);
        // An open place in a finished sentence, as in a promise to tell nobody, is not hers to fill.
        let [label, sentence] = [label, sentence].map(|text| if completes { vec![text.join(BLANK)] } else { text });
        // Once the story has run away, no menu is shown.
        let verb: Option<&Verb> = deed.as_ref().map(|deed| self.program.layout.verb(deed.borrow().verb));
        let length: usize = sentence.iter().map(String::len).sum();
        let verb = verb.filter(|verb| self.state.spend(verb.about.len() + verb.name.id.len() + length));
        let entry = Entry {
            about: verb.filter(|_| word.is_none()).map_or(String::new(), |verb| self.state.about(verb)),
            completes,
            verb: verb.map(|verb| verb.name.id.clone()),
            ..Entry::new(word.map_or(label, |word| vec![word]), sentence)
        };
        Listing { pick, entry, deed }
    }

    /// The draft, whose steps from `open_from` on are not done. Those of them that do not depend
    /// on her picks are filled in for show.
    pub(crate) fn foreseen(&mut self, option: &OptionCode, open_from: usize) -> Option<OwnedSentence> {
        self.state.quietly(|state| {
            let rest = &option.fills[open_from..];
            state.reopen(rest);
            for fill in rest {
                if let Filling::Word(word) = &fill.how
                    && fill.is_foreseeable
                {
                    let word = word.get(state);
                    state.put(fill, word).ok();
                }
            }
            state.draft().map(Sentence::to_owned)
        })
    }

    fn wording(&mut self, option: &OptionCode, open_from: usize) -> Wording {
        let Some(deed) = self.foreseen(option, open_from) else {
            let is_nothing = matches!(option.target, Target::Nothing);
            let phrase = if is_nothing { Word::DoNothing.with([]) } else { Word::Do.with([Phrase::Blank]) };
            let label = self.state.word(&phrase, Style::Label).pieces();
            return Wording { sentence: label.clone(), label, deed: None };
        };
        let draft = deed.borrow();
        let preview =
            self.program.layout.policy.previews_through_text.then(|| lines::preview(self.state, draft)).flatten();
        let label = match preview {
            Some(_) => self.state.noun(&Type::Verb, draft.verb).into(),
            None => self.state.label(draft),
        };
        let label = self.state.word(&label, Style::Label).pieces();
        let preview = preview.map(|phrase| self.state.word(&phrase, Style::Passage).pieces());
        Wording { sentence: preview.unwrap_or_else(|| label.clone()), label, deed: Some(deed) }
    }

    fn prompt(&mut self, option: &OptionCode, step: usize) -> String {
        let fill = &option.fills[step];
        // "Who?" twice over would not say which person is meant.
        let is_first =
            !option.fills[..step].iter().any(|each| each.ty == fill.ty && matches!(each.how, Filling::Choose { .. }));
        let phrase = match (&fill.how, &fill.ty) {
            (Filling::Choose { question: Some(prompt), .. }, _) => {
                return self.say(|state, reader| prompt.phrase(state, reader));
            }
            (Filling::Ask { prompt, .. }, _) => return self.say(|state, reader| prompt.phrase(state, reader)),
            (_, Type::Actor) if is_first => Word::Who.with([]),
            (_, Type::Stage) if is_first => Word::Where.with([]),
            (_, ty) if *ty == Type::QUANTIFIER => Word::HowMuch.with([]),
            (Filling::Choose { prompt, .. }, _) => {
                let (text, key) = term_key::socket(prompt);
                Word::Which.with([Noun { key, text, ..Noun::default() }.into()])
            }
            (Filling::Word(_), _) => Phrase::Nothing,
        };
        self.state.caption(&phrase)
    }

    fn say(&mut self, phrase: impl FnOnce(&mut State, Reader) -> Phrase) -> String {
        let phrase = self.state.say(self.actor, phrase);
        self.state.caption(&phrase)
    }
}

impl State {
    #[inline(never)]
    pub(super) fn ending(&mut self) -> Ending {
        let reason = self.facts.ending_name().unwrap_or("the end").to_owned();
        let caption = match self.world().languages.len() {
            _ if OWN_REASONS.contains(&reason.as_str()) => None,
            0 => Some(reason.clone()),
            _ => {
                let name = self.aside(|state| state.kept_text(state.facts.ending));
                Some(self.fragment(&name))
            }
        };
        Ending { reason, minute: self.facts.now, caption }
    }

    /// Asks a player whether to stop the pending action.
    pub(super) fn prevention_menu(&mut self, player: Raw, action: &Action) -> Menu {
        let deed = self.intern_sentence(&action.plan.sentence().to_owned());
        let prompt = self.say(player, |state, reader| {
            let subject = state.phrase(reader, &Type::Actor, action.plan.subject);
            Word::StepIn.with([subject, state.phrase(reader, &Type::Sentence, deed)])
        });
        let answers =
            [Word::Stop.with([self.noun(&Type::Actor, action.plan.subject).into()]), Word::LetItHappen.with([])];
        Menu {
            actor: self.facts.identifier(&Type::Actor, player),
            kind: MenuKind::Prevent,
            prompt: self.caption(&prompt),
            sentence: String::new(),
            sentence_pieces: vec![String::new()],
            entries: answers.iter().map(|answer| Entry::plain(&self.caption(answer))).collect(),
            can_go_back: false,
        }
    }
}
