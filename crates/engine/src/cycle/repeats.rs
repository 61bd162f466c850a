//! Leaves off a menu each option that offers only what earlier ones do.

use super::{Browser, Choices, Drafter, Pick};
use crate::facts::OwnedSentence;
use crate::program::{Filling, OptionCode, Target};
use crate::raw::{NONE, Raw};

/// The most deeds of one option that are looked for in others. One with more stays, whatever they are.
const COMPARED_DEEDS: usize = 200;

/// A sentence, or `None` for doing nothing, with whether she can type part of it.
type Deed = (Option<OwnedSentence>, bool);

impl Browser<'_> {
    pub(super) fn drop_repeats(&mut self, choices: &Choices, picks: &mut Vec<Pick>) {
        let mut kept: Vec<Pick> = Vec::new();
        for pick in std::mem::take(picks) {
            let Some(option) = self.option_of(choices, pick) else { continue };
            let is_rival = |earlier: &&Pick| {
                self.option_of(choices, **earlier).is_some_and(|earlier| match (&earlier.target, &option.target) {
                    (Target::Nothing, other) | (other, Target::Nothing) => matches!(other, Target::Nothing),
                    (_, Target::Verb(verb)) => earlier.may_plan(*verb),
                    (_, Target::Perform(_)) => true,
                })
            };
            let rivals: Vec<Pick> = kept.iter().filter(is_rival).copied().collect();
            let is_waiting = matches!(option.target, Target::Nothing) && choices.occasion.allows_waiting();
            if !is_waiting && (rivals.is_empty() || self.offers_more(choices, pick, &rivals)) {
                kept.push(pick);
            }
        }
        *picks = kept;
    }

    /// Whether an option can come to a deed that none of its rivals can.
    fn offers_more(&mut self, choices: &Choices, pick: Pick, rivals: &[Pick]) -> bool {
        let mut compared = 0;
        self.any_deed(choices, pick, None, &mut |browser, deed| {
            compared += 1;
            // The search for it among the rivals must not spoil the one that is under way.
            let registers = browser.state.machine.registers;
            let mut is_same = |_: &mut Self, other: &Deed| other == deed;
            let is_repeat = rivals.iter().any(|&rival| browser.any_deed(choices, rival, deed.0.as_ref(), &mut is_same));
            browser.state.machine.registers = registers;
            !is_repeat || compared >= COMPARED_DEEDS
        })
    }

    /// Whether an option can come to a deed that passes a test. Only those with the words of `like` need be tried.
    fn any_deed(
        &mut self,
        choices: &Choices,
        pick: Pick,
        like: Option<&OwnedSentence>,
        test: &mut dyn FnMut(&mut Self, &Deed) -> bool,
    ) -> bool {
        let Pick::Option { offer, index } = pick else { return false };
        let (dice, option) = (self.state.facts.dice.clone(), self.begin(&choices.offers[offer], index));
        let like = like.map(OwnedSentence::borrow);
        let words = like.filter(|_| matches!(option.target, Target::Verb(_))).map_or(&[][..], |like| like.words);
        let is_found =
            like.is_none_or(|like| option.may_plan(like.verb)) && self.any_completion(option, 0, words, test);
        self.state.facts.dice = dice;
        is_found
    }

    fn any_completion(
        &mut self,
        option: &OptionCode,
        step: usize,
        like: &[Raw],
        test: &mut dyn FnMut(&mut Self, &Deed) -> bool,
    ) -> bool {
        let Some(fill) = option.fills.get(step) else {
            let is_typed = option.fills.iter().any(|fill| matches!(fill.how, Filling::Ask { .. }));
            return self.state.finish_draft(option, false).is_ok() && {
                let deed = (self.state.draft().map(|deed| deed.to_owned()), is_typed);
                test(self, &deed)
            };
        };
        let words: Vec<Raw> = match &fill.how {
            Filling::Word(word) | Filling::Ask { fallback: word, .. } => {
                let word = word.get(self.state);
                vec![self.state.keep(&fill.ty, word)]
            }
            Filling::Choose { .. } => self.acceptable(option, step).unwrap_or_default().into_iter().collect(),
        };
        let wanted = fill.socket.and_then(|socket| like.get(socket as usize)).copied().unwrap_or(NONE);
        words.into_iter().filter(|word| [NONE, *word].contains(&wanted)).any(|word| {
            let dice = self.state.facts.dice.clone();
            let is_found = self.state.spend(option.steps)
                && self.state.put(fill, word).is_ok()
                && self.any_completion(option, step + 1, like, test);
            self.state.reopen(&option.fills[step..]);
            self.state.facts.dice = dice;
            is_found
        })
    }
}
