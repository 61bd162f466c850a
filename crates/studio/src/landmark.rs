//! Finding an event again in a story that an edit may have changed, where its page is no guide.

use std::ops::Range;

use dramaturg_engine::tooling::Probe;
use dramaturg_world::Type;
use serde::{Deserialize, Serialize};

use crate::telling::Reply;

/// What happened, and where that stands among the author's choices and the events like it.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Landmark {
    /// The seed, and who was playing.
    story: String,
    deed: String,
    /// How many replies came before it.
    replies: usize,
    pub(crate) minute: u32,
    /// How many like it came before it in that minute.
    nth: usize,
    /// Whether there was no other like it between the same two replies.
    is_unique: bool,
}

pub(crate) struct EventFinder<'a> {
    pub(crate) story: String,
    pub(crate) replies: &'a [Reply],
    pub(crate) probe: Probe<'a>,
}

impl EventFinder<'_> {
    pub(crate) fn landmark(&self, page: u32) -> Option<Landmark> {
        let (deed, minute) = (self.deed(page)?, self.minute(page)?);
        let replies = self.replies.partition_point(|reply| reply.pages <= page);
        let alike = self.alike(&deed, self.after(replies)?);
        let nth = alike.iter().filter(|&&other| other < page && self.minute(other) == Some(minute)).count();
        Some(Landmark { story: self.story.clone(), deed, replies, minute, nth, is_unique: alike.len() == 1 })
    }

    /// The page of the same event. It may have moved to another minute only if no other could be taken for it.
    pub(crate) fn find(&self, landmark: &Landmark) -> Option<u32> {
        let alike = self.alike(&landmark.deed, self.after(landmark.replies).filter(|_| landmark.story == self.story)?);
        match alike[..] {
            [only] if landmark.is_unique => Some(only),
            _ => alike.into_iter().filter(|&page| self.minute(page) == Some(landmark.minute)).nth(landmark.nth),
        }
    }

    /// The pages that follow so many replies, up to the next.
    fn after(&self, replies: usize) -> Option<Range<u32>> {
        let first = replies.checked_sub(1).map_or(Some(0), |last| Some(self.replies.get(last)?.pages))?;
        Some(first..self.replies.get(replies).map_or(self.probe.next_page(), |next| next.pages))
    }

    fn alike(&self, deed: &str, pages: Range<u32>) -> Vec<u32> {
        let kept = (0..).map_while(|page| self.probe.page_number(page)).filter(|page| pages.contains(page));
        kept.filter(|&page| self.deed(page).is_some_and(|other| other == deed)).collect()
    }

    fn minute(&self, page: u32) -> Option<u32> {
        Some(self.probe.event(self.probe.page_numbered(page)?)?.minute)
    }

    /// By identifiers, which rewording leaves alone. A scene's reply goes by its scene, as its label is its name.
    fn deed(&self, page: u32) -> Option<String> {
        let (world, event) = (self.probe.world(), self.probe.event(self.probe.page_numbered(page)?)?);
        let verb = &world.verbs[event.verb as usize];
        let words = verb.sockets.iter().map(|socket| &socket.ty).zip(event.words.iter().copied());
        let ids = [(&Type::Actor, event.subject)].into_iter().chain(words).filter_map(|(ty, word)| match ty {
            Type::Thing | Type::Event | Type::Sentence => Some(crate::shortened(&self.probe.plain(ty, word), 200)),
            _ => self.probe.identifier(ty, word),
        });
        Some(verb.name.id.split('/').take(1).map(str::to_owned).chain(ids).collect::<Vec<_>>().join("|"))
    }
}
