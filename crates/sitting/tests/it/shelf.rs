//! A host's shelf, in memory.

use std::collections::BTreeMap;

use dramaturg_engine::{Story, World};
use dramaturg_sitting::{Error, Outcome, Sitting, Slot, Write};

#[derive(Default)]
pub(crate) struct Shelf {
    pub(crate) saves: BTreeMap<String, (Slot, String)>,
    pub(crate) is_full: bool,
    writes: u32,
}

impl Shelf {
    pub(crate) fn slots(&self) -> Vec<Slot> {
        self.saves.values().map(|(slot, _)| slot.clone()).collect()
    }

    /// Of the saves that open with no loss.
    pub(crate) fn stories(&self, world: &World) -> Vec<Story> {
        let opened = self.saves.values().map(|(_, text)| Story::load(world, text.as_bytes()).unwrap());
        opened.filter(|(_, losses)| losses.is_empty()).map(|(story, _)| story).collect()
    }

    pub(crate) fn write(&mut self, Write { slot, name, append, data, summary }: Write) -> Outcome {
        let old = slot.as_ref().and_then(|id| self.saves.get(&id.key)).cloned();
        if self.is_full {
            return Outcome::Failed { reason: "the shelf is full".to_owned() };
        } else if old.as_ref().map(|(slot, _)| slot.id()) != slot {
            return Outcome::Changed;
        }
        self.writes += 1;
        let key = slot.map_or(format!("slot {}", self.writes), |id| id.key);
        let text = if append { old.expect("only a slot can be added to").1 + &data } else { data };
        let slot =
            Slot { key: key.clone(), version: self.writes.to_string(), name, saved_at: self.writes.into(), summary };
        self.saves.insert(key, (slot.clone(), text));
        Outcome::Done { slot: slot.id() }
    }

    pub(crate) fn tidy(&mut self, sitting: &Sitting) {
        for scrap in sitting.listing(&self.slots()).tidy {
            self.saves.remove(&scrap.key);
        }
    }

    /// Writes all that is due.
    pub(crate) fn serve(&mut self, sitting: &mut Sitting) {
        while let Some(write) = sitting.next_write() {
            sitting.written(self.write(write));
        }
        self.tidy(sitting);
    }

    pub(crate) fn load(&self, sitting: &mut Sitting, key: &str, anyway: bool) -> Result<(), Error> {
        let (slot, text) = &self.saves[key];
        sitting.load(text.as_bytes(), Some(slot), anyway)
    }
}
