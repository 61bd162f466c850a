//! The history book, a window at a time, with the author's choices between its pages.

use dramaturg_engine::{
    Span, Story,
    tooling::{self, Raw},
};
use dramaturg_world::{Nature, Type};
use serde::{Deserialize, Serialize};

use crate::{
    Refusal,
    telling::{Reply, Telling},
};

/// Events in one window, and characters of each one's text and words.
const WINDOW: usize = 150;
const LONGEST_TEXT: usize = 300;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct TimelineQuery {
    /// The page to have in the middle. Without one, the window is the last.
    around: Option<u32>,
    /// By identifier. An actor's events are those that he did, or is a word of.
    stage: Option<String>,
    actor: Option<String>,
    /// Looked for in an event's verb, words and text.
    find: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Timeline {
    /// How many events pass the filters, and how many of those come before this window.
    total: usize,
    start: usize,
    events: Vec<TimelineEvent>,
    replies: Vec<Reply>,
    /// The pages to ask `around` for the windows on each side.
    earlier: Option<u32>,
    later: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct TimelineEvent {
    page: u32,
    minute: u32,
    stage: String,
    subject: String,
    verb: String,
    words: String,
    /// Its text, with speech and emphasis.
    spans: Vec<Span>,
    cause: Option<u32>,
    /// Whether the protagonist witnessed it.
    seen: bool,
    /// Whether its verb is one of the rules' own.
    routine: bool,
    /// The identifier of the want that it served.
    want: Option<String>,
}

pub(crate) fn window(telling: &mut Telling, wanted: &TimelineQuery) -> Result<Timeline, Refusal> {
    let story = telling.story();
    let pages = matching(story, wanted)?;
    let middle = wanted.around.map_or(pages.len(), |around| pages.partition_point(|&page| page < around));
    let start = middle.saturating_sub(WINDOW / 2).min(pages.len().saturating_sub(WINDOW));
    let end = pages.len().min(start + WINDOW);
    let events = pages[start..end].iter().filter_map(|&page| event(story, page)).collect();
    let (from, to) = (start.checked_sub(1).map_or(0, |before| pages[before] + 1), pages.get(end));
    let is_whole = pages.len() == tooling::probe(story).page_count();
    let replies =
        telling.replies().filter(|reply| is_whole && (from..=*to.unwrap_or(&u32::MAX)).contains(&reply.pages));
    Ok(Timeline {
        total: pages.len(),
        start,
        events,
        replies: replies.collect(),
        earlier: (start > 0).then(|| pages[start.saturating_sub(WINDOW / 2)]),
        later: to.map(|_| pages[(end + WINDOW / 2).min(pages.len() - 1)]),
    })
}

fn matching(story: &mut Story, wanted: &TimelineQuery) -> Result<Vec<u32>, Refusal> {
    let probe = tooling::probe(story);
    let find = |ty, id: &Option<String>| id.as_ref().map(|id| probe.find(&ty, id)).transpose();
    let (stage, actor) = (find(Type::Stage, &wanted.stage)?, find(Type::Actor, &wanted.actor)?);
    let involves = |event: &tooling::EventFacts, actor: Raw| {
        let mut words = probe.world().verbs[event.verb as usize].sockets.iter().zip(event.words);
        event.subject == actor
            || words.any(|(socket, &word)| matches!(socket.ty, Type::Actor | Type::Thing) && word == actor)
    };
    let fits = |event: tooling::EventFacts| {
        stage.is_none_or(|stage| stage == event.stage) && actor.is_none_or(|actor| involves(&event, actor))
    };
    let pages = (0..probe.page_count() as Raw).filter(|&page| probe.event(page).is_some_and(fits));
    let mut pages: Vec<u32> = pages.filter_map(|page| probe.page_number(page)).collect();
    if let Some(sought) = wanted.find.as_deref().map(plain) {
        pages.retain(|&page| {
            let says = |page: dramaturg_engine::Page| {
                [page.subject, page.verb]
                    .iter()
                    .chain(&page.words)
                    .chain(&page.text)
                    .any(|part| plain(part).contains(&sought))
            };
            story.page(page).is_some_and(says)
        });
    }
    Ok(pages)
}

/// So that a verb is found by its identifier as well as by its name.
fn plain(text: &str) -> String {
    text.to_lowercase().replace('_', " ")
}

fn event(story: &mut Story, number: u32) -> Option<TimelineEvent> {
    let page = story.page(number)?;
    let probe = tooling::probe(story);
    let position = probe.page_numbered(number)?;
    let (world, facts) = (probe.world(), probe.event(position)?);
    let verb = &world.verbs[facts.verb as usize];
    // A thread's beats are words too, but each has a row of its own.
    let spoken = if matches!(verb.nature, Nature::Thread(_)) { verb.spoken_sockets().len() } else { usize::MAX };
    Some(TimelineEvent {
        page: number,
        minute: page.minute,
        stage: page.stage,
        subject: page.subject,
        verb: cut(&page.verb),
        words: cut(&page.words[..page.words.len().min(spoken)].join(", ")),
        spans: cut_spans(page.spans),
        cause: page.cause,
        want: probe.want_served(position).and_then(|want| {
            let (at, _) = world.wants().nth(want as usize)?;
            Some(world.initiatives[at].name.id.clone())
        }),
        seen: probe.witnessed(probe.protagonist(), position),
        routine: matches!(verb.nature, Nature::System(_)),
    })
}

fn cut(text: &str) -> String {
    crate::shortened(text, LONGEST_TEXT)
}

fn cut_spans(spans: Vec<Span>) -> Vec<Span> {
    let mut room = LONGEST_TEXT;
    let fitting = spans.into_iter().map_while(|mut span| {
        let left = Some(room).filter(|&left| left > 0)?;
        room = room.saturating_sub(span.text.chars().count());
        span.text = crate::shortened(&span.text, left);
        Some(span)
    });
    fitting.collect()
}
