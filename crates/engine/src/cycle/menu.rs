//! A player's way through her options, word by word, never into a dead end.
//!
//! All that is kept between menus is the list of her picks. Each menu is worked out afresh by
//! following them from the same random state, so only the draws on the confirmed path count.

use super::options::Taken;
use super::picking::Remembered;
use super::{Drafter, Occasion, Offer};
use crate::collections::Set;
use crate::dice::Dice;
use crate::program::{Filling, OptionCode, Program, Target};
use crate::raw::Raw;
use crate::script::State;
use crate::watch::Withdrawal;

#[derive(Clone, Debug)]
pub(crate) struct Choices {
    pub(crate) offers: Vec<Offer>,
    pub(crate) occasion: Occasion,
    /// What she has picked so far: an option, then each word that she was asked for.
    pub(crate) path: Vec<Pick>,
    /// The random state in which the initiatives among the offers were looked at.
    pub(crate) dice_before: Option<Dice>,
    /// How long the path was when the host was last given a menu.
    pub(crate) shown: Option<usize>,
    pub(crate) remembered: Option<Remembered>,
}

impl Choices {
    pub(crate) fn new(offers: Vec<Offer>, occasion: Occasion) -> Self {
        Self { offers, occasion, path: Vec::new(), dice_before: None, shown: None, remembered: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pick {
    Wait,
    /// Positions among the offers, and among that offer's options.
    Option {
        offer: usize,
        index: usize,
    },
    Word(Raw),
    /// For a text that she could have typed: the author's.
    Fallback,
}

/// What the picks so far lead to.
pub(crate) enum Asking {
    /// The decision is made, or there was none to make.
    Done(Option<Taken>),
    /// One of these, for the option itself or else for this step of it.
    Entry {
        step: Option<usize>,
        picks: Vec<Pick>,
    },
    Text {
        step: usize,
    },
}

/// How far an option's steps could be taken.
pub(super) enum Reach {
    DeadEnd,
    Complete,
    Choose { step: usize, words: Vec<Raw> },
    Ask { step: usize },
}

pub(crate) struct Browser<'a> {
    pub(crate) program: &'a Program,
    pub(crate) state: &'a mut State,
    pub(crate) actor: Raw,
}

impl<'a> Browser<'a> {
    /// Follows her picks. If they no longer lead anywhere, she starts again.
    /// The registers are left holding the sentence so far.
    pub(crate) fn follow(&mut self, choices: &mut Choices) -> Asking {
        let dice = self.state.facts.dice.clone();
        if let Some(asking) = self.follow_path(choices) {
            return asking;
        }
        choices.path.clear();
        self.state.facts.dice = dice;
        let mut picks = self.first_picks(choices);
        let only_nothing = picks
            .iter()
            .all(|&pick| matches!(self.option_of(choices, pick), Some(OptionCode { target: Target::Nothing, .. })));
        if self.state.machine.runaway.is_some() || (only_nothing && choices.occasion != Occasion::OpenTurn) {
            return Asking::Done(None);
        }
        picks.extend(choices.occasion.allows_waiting().then_some(Pick::Wait));
        Asking::Entry { step: None, picks }
    }

    fn follow_path(&mut self, choices: &Choices) -> Option<Asking> {
        let (&first, words) = choices.path.split_first()?;
        let open = self.conditions(&choices.offers);
        let Pick::Option { offer, index } = first else { return Some(Asking::Done(None)) };
        open.iter().find(|&&(each, at, verdict)| (each, at) == (offer, index) && verdict.is_ok())?;
        let option = self.begin(&choices.offers[offer], index);
        Some(match self.reach(option, 0, words) {
            Reach::DeadEnd => return None,
            Reach::Complete => Asking::Done(Some(self.state.taken(option, choices.offers[offer].cause))),
            Reach::Choose { step, words } => {
                Asking::Entry { step: Some(step), picks: words.into_iter().map(Pick::Word).collect() }
            }
            Reach::Ask { step } => Asking::Text { step },
        })
    }

    pub(crate) fn option_of(&self, choices: &Choices, pick: Pick) -> Option<&'a OptionCode> {
        let Pick::Option { offer, index } = pick else { return None };
        self.program.options_at(choices.offers.get(offer)?.site).options.get(index)
    }

    /// The options that can be completed, without any that offers only what earlier ones do.
    fn first_picks(&mut self, choices: &Choices) -> Vec<Pick> {
        let open = self.survey(&choices.offers).into_iter().filter(|(.., verdict)| verdict.is_ok());
        let mut picks: Vec<Pick> = open.map(|(offer, index, _)| Pick::Option { offer, index }).collect();
        if self.program.layout.policy.goes_back_on_words {
            self.drop_repeats(choices, &mut picks);
        }
        picks
    }

    /// For each option of each offer, whether it can be completed, or why not.
    pub(super) fn survey(&mut self, offers: &[Offer]) -> Vec<(usize, usize, Result<(), Withdrawal>)> {
        let mut verdicts = self.conditions(offers);
        let dice = self.state.facts.dice.clone();
        for (offer, index, verdict) in verdicts.iter_mut().filter(|(.., verdict)| verdict.is_ok()) {
            let option = self.begin(&offers[*offer], *index);
            *verdict = self.complete(option, 0);
            self.state.facts.dice = dice.clone();
        }
        verdicts
    }

    /// Evaluates the `when` of every option, in order.
    fn conditions(&mut self, offers: &[Offer]) -> Vec<(usize, usize, Result<(), Withdrawal>)> {
        let mut verdicts = Vec::new();
        for (at, offer) in offers.iter().enumerate() {
            offer.enter(self.state, self.actor);
            let body = self.program.options_at(offer.site);
            self.state.spend(body.steps);
            verdicts
                .extend(body.options.iter().enumerate().map(|(index, option)| (at, index, self.state.is_open(option))));
        }
        verdicts
    }

    pub(super) fn begin(&mut self, offer: &Offer, index: usize) -> &'a OptionCode {
        offer.enter(self.state, self.actor);
        let option = &self.program.options_at(offer.site).options[index];
        self.state.start_draft(option);
        option
    }

    /// Finds some way to do an option's steps from this one on.
    fn complete(&mut self, option: &OptionCode, first: usize) -> Result<(), Withdrawal> {
        for (step, fill) in option.fills.iter().enumerate().skip(first) {
            if let Filling::Word(word) | Filling::Ask { fallback: word, .. } = &fill.how {
                let word = word.get(self.state);
                self.state.put(fill, word)?;
                continue;
            }
            let mut outcome = Err(Withdrawal::NoWord(fill.spot));
            for word in self.acceptable(option, step)? {
                outcome = self.leads_somewhere(option, step, word);
                if outcome.is_ok() || self.state.machine.runaway.is_some() {
                    break;
                }
            }
            return outcome;
        }
        self.state.finish_draft(option, false)
    }

    pub(super) fn acceptable(&mut self, option: &OptionCode, step: usize) -> Result<Set<Raw>, Withdrawal> {
        let (fill, mut words) = (&option.fills[step], Vec::new());
        if let Filling::Choose { words: selection, .. } = &fill.how {
            self.state.gather(fill, selection, &mut words)?;
        }
        Ok(words.into_iter().map(|(word, _)| self.state.keep(&fill.ty, word)).collect())
    }

    /// Whether the option can be completed with this word. Leaves the sentence as it found it.
    fn leads_somewhere(&mut self, option: &OptionCode, step: usize, word: Raw) -> Result<(), Withdrawal> {
        self.state.spend(option.steps);
        let dice = self.state.facts.dice.clone();
        let outcome = self.state.put(&option.fills[step], word).and_then(|()| self.complete(option, step + 1));
        self.state.reopen(&option.fills[step..]);
        self.state.facts.dice = dice;
        outcome
    }

    /// Does an option's steps from this one on, as far as her picks go.
    pub(super) fn reach(&mut self, option: &OptionCode, first: usize, picks: &[Pick]) -> Reach {
        let mut picks = picks.iter();
        for (step, fill) in option.fills.iter().enumerate().skip(first) {
            let word = match &fill.how {
                Filling::Word(word) => word.get(self.state),
                Filling::Ask { fallback, .. } => match (fallback.get(self.state), picks.next()) {
                    (_, Some(&Pick::Word(typed))) => typed,
                    (fallback, Some(_)) => fallback,
                    (_, None) => return Reach::Ask { step },
                },
                Filling::Choose { .. } => {
                    let acceptable = self.acceptable(option, step).unwrap_or_default().into_iter();
                    let words: Vec<Raw> =
                        acceptable.filter(|&word| self.leads_somewhere(option, step, word).is_ok()).collect();
                    match words[..] {
                        [] => return Reach::DeadEnd,
                        [only] => only,
                        _ => match picks.next() {
                            Some(Pick::Word(word)) if words.contains(word) => *word,
                            Some(_) => return Reach::DeadEnd,
                            None => return Reach::Choose { step, words },
                        },
                    }
                }
            };
            if self.state.put(fill, word).is_err() {
                return Reach::DeadEnd;
            }
        }
        let is_whole = picks.next().is_none() && self.state.finish_draft(option, false).is_ok();
        if is_whole { Reach::Complete } else { Reach::DeadEnd }
    }
}
