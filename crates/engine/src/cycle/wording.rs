//! Puts a player's choices into words.

use dramaturg_world::{Type, Verb};

use super::menu::Reach;
use super::{Action, Asking, Browser, Choices, Drafter, Occasion, Pick};
use crate::host::{Entry, Menu, MenuKind};
use crate::program::{Filling, OptionCode, Target};
use crate::raw::Raw;
use crate::state::{OwnedSentence, Sentence, State};
use crate::text::{Prose, capitalised};

/// The sentence being built, as a menu shows it.
struct Wording {
    label: String,
    sentence: String,
    verb: Option<Raw>,
}

impl Browser<'_> {
    /// The menu for what [`Self::follow`] has just found is to be asked.
    pub(super) fn menu(&mut self, choices: &Choices, asking: &Asking) -> Menu {
        let actor = self.state.world().actors[self.actor as usize].name.id.clone();
        let option = choices.path.first().and_then(|&pick| self.option_of(choices, pick));
        let (kind, prompt, sentence, entries) = match (asking, option) {
            (Asking::Entry { step: Some(step), picks }, Some(option)) => {
                let entries = picks.iter().map(|&pick| self.word_entry(option, *step, pick)).collect();
                (MenuKind::Word, self.prompt(option, *step), self.wording(option, *step).sentence, entries)
            }
            (Asking::Text { step }, Some(option)) => {
                let entries = vec![self.word_entry(option, *step, Pick::Fallback)];
                (MenuKind::Text, self.prompt(option, *step), self.wording(option, *step).sentence, entries)
            }
            (Asking::Entry { picks, .. }, _) => {
                let kind = if choices.occasion.allows_waiting() { MenuKind::Turn } else { MenuKind::Reply };
                let prompt = if choices.occasion == Occasion::Reply { "How do you answer?" } else { "What do you do?" };
                (
                    kind,
                    prompt.to_owned(),
                    String::new(),
                    picks.iter().map(|&pick| self.option_entry(choices, pick)).collect(),
                )
            }
            _ => (MenuKind::Reply, String::new(), String::new(), Vec::new()),
        };
        Menu { actor, kind, prompt, sentence, entries, can_go_back: !choices.path.is_empty() }
    }

    fn option_entry(&mut self, choices: &Choices, pick: Pick) -> Entry {
        let Pick::Option { offer, index } = pick else { return Entry::plain("Wait") };
        let dice = self.state.dice.clone();
        let option = self.begin(&choices.offers[offer], index);
        let reach = self.reach(option, 0, &[]);
        let entry = self.entry(option, &reach, None);
        self.state.dice = dice;
        entry
    }

    fn word_entry(&mut self, option: &OptionCode, step: usize, pick: Pick) -> Entry {
        let (dice, registers, fill) = (self.state.dice.clone(), self.state.registers, &option.fills[step]);
        let word = match (pick, &fill.how) {
            (Pick::Word(word), _) => word,
            (_, Filling::Ask { fallback, .. }) => fallback.get(self.state),
            _ => crate::raw::NONE,
        };
        let label = self.say(|state, prose| prose.value(state, &fill.ty, word));
        let label = if word == self.actor && matches!(fill.ty, Type::Actor | Type::Thing) {
            "Yourself".to_owned()
        } else {
            label
        };
        let reach = self.state.put(fill, word).map_or(Reach::DeadEnd, |()| self.reach(option, step + 1, &[]));
        let mut entry = self.entry(option, &reach, Some(label));
        entry.word = self.state.name_of(&fill.ty, word).map(|name| name.id.clone());
        (self.state.dice, self.state.registers) = (dice, registers);
        entry
    }

    fn entry(&mut self, option: &OptionCode, reach: &Reach, word: Option<String>) -> Entry {
        let open_from = match *reach {
            Reach::Choose { step, .. } | Reach::Ask { step } => step,
            Reach::Complete | Reach::DeadEnd => option.fills.len(),
        };
        let Wording { label, sentence, verb } = self.wording(option, open_from);
        // Once the story has run away, no menu is shown.
        let verb: Option<&Verb> = verb.map(|verb| self.program.layout.verb(verb));
        let verb = verb.filter(|verb| self.state.spend(verb.about.len() + verb.name.id.len() + sentence.len()));
        Entry {
            about: verb.filter(|_| word.is_none()).map_or(String::new(), |verb| verb.about.clone()),
            label: word.unwrap_or(label),
            sentence,
            completes: matches!(reach, Reach::Complete),
            verb: verb.map(|verb| verb.name.id.clone()),
            word: None,
        }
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
        let Some(draft) = self.foreseen(option, open_from) else {
            let label = if matches!(option.target, Target::Nothing) { "Do nothing" } else { "Do …" };
            return Wording { label: label.to_owned(), sentence: label.to_owned(), verb: None };
        };
        let draft = draft.borrow();
        let preview = self.program.layout.policy.previews_through_text.then(|| self.state.preview(draft)).flatten();
        let label = match preview {
            Some(_) => capitalised(self.state.display_name(&Type::Verb, draft.verb)),
            None => self.state.label(draft),
        };
        Wording { sentence: preview.unwrap_or_else(|| label.clone()), label, verb: Some(draft.verb) }
    }

    fn prompt(&mut self, option: &OptionCode, step: usize) -> String {
        let fill = &option.fills[step];
        match (&fill.how, &fill.ty) {
            (Filling::Ask { prompt, .. }, _) => self.say(|state, prose| prompt.write(state, prose)),
            (_, Type::Actor) => "Who?".to_owned(),
            (_, Type::Stage) => "Where?".to_owned(),
            (_, ty) if *ty == Type::QUANTIFIER => "How much?".to_owned(),
            (Filling::Choose { prompt, .. }, _) => {
                let noun = prompt.trim_end_matches(|letter: char| letter.is_ascii_digit()).replace('_', " ");
                format!("Which {}?", noun.trim())
            }
            (Filling::Word(_), _) => String::new(),
        }
    }

    fn say(&mut self, write: impl FnOnce(&mut State, &mut Prose)) -> String {
        self.state.say(self.actor, write)
    }
}

impl State {
    /// Asks a player whether to stop the pending action.
    pub(super) fn prevention_menu(&mut self, player: Raw, action: &Action) -> Menu {
        let deed = self.intern_sentence(&action.plan.sentence().to_owned());
        let sentence = self.say(player, |state, prose| {
            prose.value(state, &Type::Actor, action.plan.subject);
            prose.literal(state, " is about to ");
            prose.value(state, &Type::Sentence, deed);
            prose.literal(state, ".");
        });
        let name = self.display_name(&Type::Actor, action.plan.subject);
        Menu {
            actor: self.world().actors[player as usize].name.id.clone(),
            kind: MenuKind::Prevent,
            prompt: format!("{sentence} Do you step in?"),
            sentence: String::new(),
            entries: vec![Entry::plain(&format!("Stop {name}")), Entry::plain("Let it happen")],
            can_go_back: false,
        }
    }
}
