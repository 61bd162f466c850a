//! The random player of the reference stories.
//!
//! Unlike a human she is offered options that cannot be completed. At a dead end she strikes the
//! option out and picks again, and no draw is taken back.

use smallvec::SmallVec;

use super::Classic;
use crate::cycle::Observer;
use crate::cycle::{Drafter, Occasion, Run};
use crate::program::{Filling, OptionCode, OptionsCode};
use crate::raw::Raw;
use crate::script::register;
use crate::watch::{Note, Withdrawal};

impl<O: Observer> Run<'_, Classic, O> {
    pub(super) fn play_by_reference_policy(&mut self, role: &OptionsCode, occasion: Occasion, cause: Raw) {
        let mut menu = SmallVec::<[&OptionCode; 16]>::new();
        for option in &role.options {
            let verdict = self.state.is_open(option);
            self.note_offer(option.number, verdict);
            if verdict.is_ok() {
                menu.push(option);
            }
        }
        let me = self.state.machine.registers[register::ME];
        while !menu.is_empty() {
            let option = menu.remove(self.flow.players_dice.pick(menu.len()));
            match self.fill_at_random(option) {
                Ok(()) => {
                    let mut taken = None;
                    self.state.take_into(option, cause, &mut taken);
                    return self.conclude(me, occasion, taken.as_ref());
                }
                Err(reason) => self.note(Note::Withdrawn { option: option.number, reason }),
            }
        }
        self.conclude(me, occasion, None);
    }

    fn fill_at_random(&mut self, option: &OptionCode) -> Result<(), Withdrawal> {
        self.state.start_draft(option);
        for fill in &option.fills {
            let word = match &fill.how {
                Filling::Word(word) | Filling::Ask { fallback: word, .. } => word.get(self.state),
                Filling::Choose { words, .. } => {
                    let menu = &mut self.flow.candidates;
                    let gathered = self.state.gather(fill, words, menu);
                    let word = menu.get(self.flow.players_dice.pick(menu.len())).map(|&(word, _)| word);
                    menu.clear();
                    gathered.and(word.ok_or(Withdrawal::NoWord(fill.spot)))?
                }
            };
            self.state.put(fill, word)?;
        }
        self.state.finish_draft(option, false)
    }
}
