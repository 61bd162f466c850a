//! Every telling in which the author has made a choice. One goes only when another holds all its choices, or she deletes it.
//!
//! What is stored is never written over. A telling that moves on is stored under a new key before its old one is
//! removed, so neither a kill nor a second studio on the same world can lose anything.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::{
    Refusal,
    playthrough::{Playthrough, StandIn, by_reply},
};

const LATEST_REPLIES: usize = 3;
const GONE: &str = "that telling has been played on or deleted since the list was shown";

/// Where the host keeps the tellings of one world. Its errors are words for the author.
pub trait Storage: Send {
    /// Each key, with when it was added in milliseconds since 1970, oldest first.
    fn list(&self) -> Result<Vec<(String, u64)>, String>;
    fn read(&self, key: &str) -> Result<String, String>;
    /// Stores the whole text or nothing, and gives its new key and the time.
    fn add(&mut self, text: &str) -> Result<(String, u64), String>;
    fn remove(&mut self, key: &str) -> Result<(), String>;
}

struct Kept {
    /// How the pages name it, until it moves on.
    id: u32,
    playthrough: Playthrough,
    /// Its key and time, unless it could not be stored.
    stored: Option<(String, u64)>,
}

pub(crate) struct Shelf {
    storage: Box<dyn Storage>,
    /// Oldest first.
    kept: Vec<Kept>,
    next_id: u32,
    /// The id of the one that is being played, once it has a choice.
    current: Option<u32>,
    /// Keys to remove as soon as everything is stored.
    superseded: Vec<String>,
    unreadable: BTreeSet<String>,
    /// Why the last attempt to store failed.
    pub(crate) failure: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct TellingList {
    /// Newest first.
    tellings: Vec<KeptTelling>,
    /// Those that are damaged, or from a later version. They are left as they are.
    unreadable: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct KeptTelling {
    id: u32,
    seed: String,
    protagonist: Option<String>,
    stand_in: Option<StandIn>,
    replies: usize,
    minute: u32,
    /// Her last few replies, in order.
    latest: Vec<String>,
    /// Milliseconds since 1970, unless it could not be stored.
    saved_at: Option<u64>,
    is_current: bool,
}

impl Shelf {
    pub(crate) fn open(storage: Box<dyn Storage>) -> Self {
        let (kept, superseded, unreadable) = Default::default();
        let mut shelf = Self { storage, kept, next_id: 0, current: None, superseded, unreadable, failure: None };
        shelf.read_new();
        shelf
    }

    /// Takes in what is stored and not yet known.
    fn read_new(&mut self) {
        let stored = self.storage.list().map_err(|failure| self.failure = Some(failure)).unwrap_or_default();
        let own = self.kept.iter().filter_map(|kept| Some(&kept.stored.as_ref()?.0));
        let known: BTreeSet<String> = own.chain(&self.superseded).chain(&self.unreadable).cloned().collect();
        for (key, time) in stored.into_iter().filter(|(key, _)| !known.contains(key)) {
            match self.storage.read(&key).ok().and_then(|text| Playthrough::from_json(&text)) {
                Some(playthrough) => drop(self.add(playthrough, Some((key, time)))),
                None => drop(self.unreadable.insert(key)),
            }
        }
    }

    fn add(&mut self, playthrough: Playthrough, stored: Option<(String, u64)>) -> u32 {
        self.next_id += 1;
        self.kept.push(Kept { id: self.next_id, playthrough, stored });
        self.next_id
    }

    fn get(&self, id: Option<u32>) -> Option<&Kept> {
        self.kept.iter().find(|kept| Some(kept.id) == id)
    }

    fn discard(&mut self, fits: impl Fn(&Kept) -> bool) {
        let gone = self.kept.extract_if(.., |kept| fits(kept));
        self.superseded.extend(gone.filter_map(|kept| Some(kept.stored?.0)));
    }

    /// Stores the telling that is being played, in place of how it stood before.
    pub(crate) fn keep(&mut self, playthrough: &Playthrough) {
        let is_unchanged =
            self.get(self.current).map_or(playthrough.picks.is_empty(), |kept| kept.playthrough == *playthrough);
        if is_unchanged {
            return;
        }
        let current = self.current;
        self.discard(|kept| Some(kept.id) == current || kept.playthrough.is_contained_in(playthrough));
        self.current = (!playthrough.picks.is_empty()).then(|| self.add(playthrough.clone(), None));
        self.store();
    }

    fn store(&mut self) {
        let mut unstored = self.kept.iter_mut().filter(|kept| kept.stored.is_none());
        let added = unstored.try_for_each(|kept| {
            self.storage.add(&kept.playthrough.to_json()).map(|stored| kept.stored = Some(stored))
        });
        self.failure = added.err();
        if self.failure.is_none() {
            self.superseded.retain(|key| self.storage.remove(key).is_err());
        }
    }

    /// Whatever is kept next is another telling.
    pub(crate) fn leave(&mut self) {
        let current = self.current.take();
        let holds_it = |other: &Kept| {
            self.get(current)
                .is_some_and(|left| left.id != other.id && left.playthrough.is_contained_in(&other.playthrough))
        };
        if self.kept.iter().any(holds_it) {
            self.discard(|kept| Some(kept.id) == current);
            self.store();
        }
    }

    /// Makes a kept telling the one that is being played.
    pub(crate) fn take_up(&mut self, id: u32) -> Result<Playthrough, Refusal> {
        let playthrough = self.get(Some(id)).ok_or(GONE)?.playthrough.clone();
        if self.current != Some(id) {
            self.leave();
        }
        // Stored afresh, it is the newest, and so the one that the studio starts with.
        self.discard(|kept| kept.id == id);
        self.current = Some(self.add(playthrough.clone(), None));
        self.store();
        Ok(playthrough)
    }

    /// Goes on with the telling that was played last.
    pub(crate) fn take_up_newest(&mut self) -> Option<Playthrough> {
        let newest = self.kept.last()?;
        self.current = Some(newest.id);
        Some(newest.playthrough.clone())
    }

    /// The newest that she has played from its start.
    pub(crate) fn her_own(&self) -> Option<u32> {
        self.kept.iter().rfind(|kept| kept.playthrough.stand_in.is_none()).map(|kept| kept.id)
    }

    pub(crate) fn delete(&mut self, id: u32) -> Result<(), Refusal> {
        let at = self.kept.iter().position(|kept| kept.id == id).ok_or(GONE)?;
        if self.current == Some(id) {
            return Err("this telling is being played; open another before you delete it".into());
        }
        self.kept[at].stored.iter().try_for_each(|(key, _)| self.storage.remove(key))?;
        self.kept.remove(at);
        Ok(())
    }

    /// Differs whenever the list does.
    pub(crate) fn version(&self) -> (u32, usize) {
        (self.next_id, self.kept.len())
    }

    pub(crate) fn list(&mut self) -> TellingList {
        self.read_new();
        let describe = |Kept { id, playthrough, stored }: &Kept| {
            let replies: Vec<_> = by_reply(&playthrough.picks).filter_map(<[_]>::last).collect();
            let latest = &replies[replies.len().saturating_sub(LATEST_REPLIES)..];
            KeptTelling {
                id: *id,
                seed: playthrough.seed.to_string(),
                protagonist: playthrough.protagonist.clone(),
                stand_in: playthrough.stand_in,
                replies: replies.len(),
                minute: playthrough.minute,
                latest: latest.iter().map(|pick| crate::shortened(&pick.wording(), 120)).collect(),
                saved_at: stored.as_ref().map(|&(_, time)| time),
                is_current: self.current == Some(*id),
            }
        };
        TellingList { tellings: self.kept.iter().rev().map(describe).collect(), unreadable: self.unreadable.len() }
    }
}
