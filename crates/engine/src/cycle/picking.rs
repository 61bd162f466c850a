//! Takes a human's picks, and holds each to what she was shown.
//!
//! The host can change the story while a menu is open. What her picks and the menu meant is noted
//! before the first change. Afterwards her picks are made again by their meaning, or not at all.

use super::{Asking, Browser, Choices, Pick, initiatives};
use crate::data::Error;
use crate::facts::OwnedSentence;
use crate::raw::{NOWHERE, Raw};
use crate::watch::Site;

/// What a pick and the entries of a menu meant before the host changed the story.
#[derive(Clone, Debug)]
pub(crate) struct Remembered {
    /// One for each pick of the path.
    picks: Vec<Meaning>,
    menu: Vec<Meaning>,
}

#[derive(Clone, Debug, PartialEq)]
struct Meaning {
    source: Source,
    deed: Option<OwnedSentence>,
    completes: bool,
    reads: Vec<String>,
}

/// Like a [`Pick`], but the same however the offers are listed.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    Wait,
    Option(Site, usize),
    Word(Raw),
    /// Typed words mean what the author's suggestion does.
    Text,
}

impl Choices {
    /// Takes back the last pick, if there is one.
    pub(crate) fn back(&mut self) -> bool {
        self.remembered.iter_mut().for_each(|remembered| drop(remembered.picks.pop()));
        self.path.pop().is_some()
    }
}

impl Browser<'_> {
    /// Picks an entry of the menu that was last shown, or answers it in her own words.
    pub(crate) fn pick(&mut self, choices: &mut Choices, index: usize, typed: Option<&str>) -> Result<(), Error> {
        if choices.shown != Some(choices.path.len()) {
            return Err(Error::MenuChanged);
        }
        let picks = match &choices.remembered {
            Some(remembered) => remembered.menu.iter().map(|meaning| meaning.source.stand_in()).collect(),
            None => self.follow(choices).into_picks(),
        };
        let pick = match (typed, *picks.get(index).ok_or(Error::NoSuchEntry { index, entries: picks.len() })?) {
            (None, pick) | (Some(""), pick @ Pick::Fallback) => pick,
            (Some(words), Pick::Fallback) => Pick::Word(self.state.intern_text(words)),
            _ => return Err(Error::Invalid("this menu takes one of its entries, not typed words".to_owned())),
        };
        choices.path.push(pick);
        let Some(remembered) = &mut choices.remembered else { return Ok(()) };
        remembered.picks.push(remembered.menu[index].clone());
        let mut present = choices.clone();
        if self.catch_up(&mut present) && !present.path.is_empty() {
            return Ok(());
        }
        choices.back();
        Err(Error::MenuChanged)
    }

    /// Notes what her picks and her menu mean, unless that has been done since she was last asked.
    pub(crate) fn remember(&mut self, choices: &mut Choices) {
        if choices.remembered.is_some() {
            return;
        }
        let mut remembered = Remembered { picks: Vec::new(), menu: Vec::new() };
        let mut so_far = Choices { path: Vec::new(), ..choices.clone() };
        for depth in 0..choices.path.len() + usize::from(choices.shown == Some(choices.path.len())) {
            let menu = self.meanings(&mut so_far);
            if let Some(&pick) = choices.path.get(depth) {
                let picked = menu.iter().find(|(each, _)| *each == pick || *each == Pick::Fallback);
                remembered.picks.extend(picked.map(|(_, meaning)| meaning.clone()));
                so_far.path.push(pick);
            }
            if choices.shown == Some(depth) {
                remembered.menu = menu.into_iter().map(|(_, meaning)| meaning).collect();
            }
        }
        choices.remembered = Some(remembered);
    }

    /// Brings a decision up to date with the host's changes. She starts again if her picks no longer
    /// mean what they did. Gives false if she can no longer decide at all.
    pub(crate) fn catch_up(&mut self, choices: &mut Choices) -> bool {
        let Some(remembered) = choices.remembered.take() else { return true };
        let actor = *self.state.facts.cast.actor(self.actor);
        if !actor.is_able() || (actor.location == NOWHERE && choices.occasion.allows_waiting()) {
            return false;
        }
        if choices.occasion.allows_waiting() {
            self.renew_initiatives(choices);
        }
        choices.shown = None;
        let old_path = std::mem::take(&mut choices.path);
        for (old_pick, meaning) in old_path.iter().zip(&remembered.picks) {
            match self.meanings(choices).into_iter().find(|(_, each)| each == meaning) {
                Some((Pick::Fallback, _)) => choices.path.push(*old_pick),
                Some((pick, _)) => choices.path.push(pick),
                None => break,
            }
        }
        if choices.path.len() < old_path.len() {
            choices.path.clear();
        }
        true
    }

    /// Looks at the initiatives again, with the luck that she had the first time.
    fn renew_initiatives(&mut self, choices: &mut Choices) {
        choices.offers.retain(|offer| !matches!(offer.site, Site::Initiative { .. }));
        self.state.facts.dice = choices.dice_before.get_or_insert_with(|| self.state.facts.dice.clone()).clone();
        choices.offers.extend(initiatives::offers(self.program, self.state, self.actor, &mut ()));
    }

    /// The entries of the menu that her picks lead to.
    fn meanings(&mut self, choices: &mut Choices) -> Vec<(Pick, Meaning)> {
        let dice = self.state.facts.dice.clone();
        let asking = self.follow(choices);
        // An entry means the same in every language.
        let language = std::mem::take(&mut self.state.machine.narrator.language);
        let listings = self.listings(choices, asking);
        self.state.machine.narrator.language = language;
        self.state.facts.dice = dice;
        let source = |pick| match pick {
            Pick::Wait => Source::Wait,
            Pick::Option { offer, index } => Source::Option(choices.offers[offer].site, index),
            Pick::Word(word) => Source::Word(word),
            Pick::Fallback => Source::Text,
        };
        let meaning = |each: super::wording::Listing| {
            let (completes, reads) = (each.entry.completes, each.entry.sentence_pieces);
            (each.pick, Meaning { source: source(each.pick), deed: each.deed, completes, reads })
        };
        listings.into_iter().map(meaning).collect()
    }
}

impl Source {
    /// Holds its place in the path until [`Browser::catch_up`] finds the real pick.
    fn stand_in(self) -> Pick {
        if self == Self::Text { Pick::Fallback } else { Pick::Wait }
    }
}

impl Asking {
    pub(super) fn into_picks(self) -> Vec<Pick> {
        match self {
            Self::Entry { picks, .. } => picks,
            Self::Text { .. } => vec![Pick::Fallback],
            Self::Done(_) => Vec::new(),
        }
    }
}
