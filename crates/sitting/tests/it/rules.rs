//! Random play, held to two rules: what she picked is what happens, and nothing played is lost unasked.

use std::collections::BTreeSet;

use dramaturg_engine::Story;
use dramaturg_sitting::{Error, Prompt, Purpose, Role, Sitting, Write};
use fastrand::Rng;

use crate::{Play, YARD, shelf::Shelf, sit, texts, world};

/// Answers the prompt at random. Gives the deed that she has seen whole and agreed to, if she has.
fn answer_somehow(sitting: &mut Sitting, rng: &mut Rng) -> Result<Option<String>, Error> {
    let (serial, sentence) = (sitting.serial(), sitting.sentence());
    match sitting.prompt().clone() {
        Prompt::Text { .. } => {
            let words = rng.u32(..).to_string();
            sitting.answer(serial, &words).map(|()| Some(sentence.replace('…', &words)))
        }
        Prompt::Menu { purpose, entries, .. } => {
            // The last entries end the story or wait for a week, so they come up less often.
            let index = if rng.u8(..20) == 0 { rng.usize(..entries.len()) } else { rng.usize(..entries.len().min(3)) };
            let entry = &entries[index];
            if entry.role == Role::WaitLong {
                return Ok(None);
            }
            sitting.choose(serial, index)?;
            let is_whole = entry.role == Role::Deed && purpose == Purpose::Turn && !sitting.prompt().can_go_back();
            Ok(if entry.role == Role::Yes { Some(sentence) } else { is_whole.then(|| entry.label.to_string()) })
        }
        Prompt::Busy | Prompt::Over { .. } => Ok(None),
    }
}

#[test]
fn what_she_picked_is_what_happens() {
    let world = world(YARD);
    let (mut deeds, mut refusals) = (0, 0);
    for seed in 0..60 {
        let (mut rng, mut sitting) = (Rng::with_seed(seed), sit(&world, seed));
        let mut serials = Vec::new();
        for _ in 0..80 {
            let (before, serial, prompt) = (texts(sitting.story()), sitting.serial(), sitting.prompt().clone());
            assert_eq!(BTreeSet::from_iter(sitting.labels()).len(), sitting.labels().len(), "{prompt:?}");
            match rng.u8(..12) {
                0 | 1 if !serials.is_empty() => {
                    let old = serials[rng.usize(..serials.len())];
                    let results = [
                        sitting.choose(old, rng.usize(..3)),
                        sitting.answer(old, "x"),
                        sitting.back(old),
                        sitting.undo(old),
                    ];
                    assert!(results.iter().all(|result| *result == Err(Error::Stale)), "seed {seed}");
                    assert_eq!((texts(sitting.story()), sitting.prompt()), (before, &prompt));
                }
                2 if sitting.undo(serial).is_ok() => assert!(before.starts_with(&texts(sitting.settle().story()))),
                3 if sitting.back(serial).is_ok() => assert_eq!(texts(sitting.settle().story()), before),
                4 if rng.u8(..4) == 0 => sitting.restart(rng.u64(..), false).unwrap(),
                5 if rng.u8(..4) == 0 => sitting.load(sitting.export().as_bytes(), None, false).unwrap(),
                roll => {
                    if roll == 6 {
                        sitting.story_mut().set("tired", rng.bool()).unwrap();
                    }
                    let deed = answer_somehow(&mut sitting, &mut rng).unwrap_or_else(|error| {
                        assert_eq!(error, Error::Stale);
                        refusals += 1;
                        None
                    });
                    deeds += usize::from(deed.is_some());
                    let expected = Vec::from_iter(before.into_iter().chain(deed));
                    assert_eq!(texts(sitting.settle().story()), expected, "seed {seed}, after {prompt:?}");
                }
            }
            if sitting.settle().serial() != serial {
                serials.push(serial);
            }
        }
    }
    assert!(deeds > 500 && refusals > 0, "{deeds} deeds and {refusals} refusals");
}

/// A page whose writes take a while.
struct Window {
    sitting: Sitting,
    writing: Option<Write>,
    /// Each point that she has played to, by its seed, minute and passages.
    played: Vec<(u64, u32, Vec<String>)>,
}

impl Window {
    fn finish_write(&mut self, shelf: &mut Shelf) {
        if let Some(write) = self.writing.take() {
            self.sitting.written(shelf.write(write));
            shelf.tidy(&self.sitting);
        }
    }

    /// Leaves the story. If she is asked, she sometimes agrees to lose what is not saved.
    fn leave(&mut self, rng: &mut Rng, mut leave: impl FnMut(&mut Sitting, bool) -> Result<(), Error>) {
        match leave(&mut self.sitting, false) {
            Err(Error::NeedsConsent(_)) if rng.bool() => {
                self.played.clear();
                leave(&mut self.sitting, true).unwrap();
            }
            Ok(()) | Err(Error::NeedsConsent(_)) => {}
            Err(error) => panic!("{error}"),
        }
    }

    fn act(&mut self, shelf: &mut Shelf, rng: &mut Rng) {
        match rng.u8(..20) {
            0 => {
                let seed = rng.u64(..);
                self.leave(rng, |sitting, anyway| sitting.restart(seed, anyway));
            }
            1 | 2 if !shelf.saves.is_empty() => {
                let key = rng.choice(shelf.saves.keys()).unwrap();
                self.leave(rng, |sitting, anyway| shelf.load(sitting, key, anyway));
            }
            3 | 4 => _ = self.sitting.undo(self.sitting.serial()),
            5 => {
                let write = self.sitting.save(["a", "b", " A"][rng.usize(..3)], &shelf.slots(), false);
                assert!(write.as_ref().map_or(true, |write| write.slot.is_none()), "a save is replaced unasked");
                write.into_iter().for_each(|write| _ = shelf.write(write));
            }
            _ => {
                if answer_somehow(&mut self.sitting, rng).unwrap().is_some() {
                    let story = self.sitting.settle().story();
                    self.played.push((story.seed(), story.minute(), texts(story)));
                }
            }
        }
        self.sitting.settle();
    }
}

#[test]
fn nothing_played_is_lost_unasked() {
    let world = world(YARD);
    let mut checked = 0;
    for seed in 0..150 {
        let (mut rng, mut shelf) = (Rng::with_seed(seed), Shelf::default());
        let mut windows = [1, 2].map(|seed| Window { sitting: sit(&world, seed), writing: None, played: Vec::new() });
        // Too few to make so many scraps that the oldest would be tidied away.
        for _ in 0..70 {
            shelf.is_full ^= rng.u8(..if shelf.is_full { 5 } else { 25 }) == 0;
            let window = &mut windows[rng.usize(..2)];
            window.act(&mut shelf, &mut rng);
            for _ in 0..rng.u8(..3) {
                window.finish_write(&mut shelf);
                window.writing = window.sitting.next_write();
            }
        }
        shelf.is_full = false;
        for window in &mut windows {
            window.finish_write(&mut shelf);
            window.sitting.flush();
            shelf.serve(&mut window.sitting);
        }
        let stories = shelf.stories(&world);
        for (story_seed, minute, passages) in windows.iter().flat_map(|window| &window.played) {
            let holds = |story: &Story| {
                story.seed() == *story_seed && story.minute() >= *minute && texts(story).starts_with(passages)
            };
            assert!(stories.iter().any(holds), "seed {seed} loses {passages:?}");
            checked += 1;
        }
    }
    assert!(checked > 1000, "{checked}");
}
