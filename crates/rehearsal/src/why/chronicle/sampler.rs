//! Reading gauges after each event of a stretch of a story.

use std::ops::Range;

use dramaturg_engine::tooling::{Note, Probe};

use super::gauges::Gauge;
use super::{Steps, Tick};
use crate::why::watch::Watcher;

pub(super) struct Sampler {
    gauges: Vec<Gauge>,
    pages: Range<u32>,
    ticks: Vec<Tick>,
    /// One for each gauge.
    steps: Vec<Steps>,
    /// Whether the last tick is the newest event, and scripts have run since it was read.
    is_stale: bool,
    /// Whether an action is under way, whose `before` and `during` blocks are no part of the last event.
    is_acting: bool,
}

impl Sampler {
    /// `start` is the story before its first page, if the stretch includes that.
    pub(super) fn new(gauges: Vec<Gauge>, pages: Range<u32>, start: Option<&Probe>) -> Self {
        let steps = vec![Vec::new(); gauges.len()];
        let mut sampler = Self { gauges, pages, ticks: Vec::new(), steps, is_stale: false, is_acting: false };
        if let Some(start) = start {
            (sampler.ticks, sampler.is_stale) = (vec![Tick { page: None, minute: start.now() }], true);
            sampler.sample(start);
        }
        sampler
    }

    fn sample(&mut self, probe: &Probe) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let tick = self.ticks.len() as u32 - 1;
        for (gauge, steps) in self.gauges.iter().zip(&mut self.steps) {
            steps.pop_if(|(at, _)| *at == tick);
            let value = gauge.read(probe);
            if steps.last().is_none_or(|&(_, last)| last != value) {
                steps.push((tick, value));
            }
        }
    }

    pub(super) fn finish(mut self, end: &Probe) -> (Vec<Tick>, Vec<Steps>) {
        self.sample(end);
        (self.ticks, self.steps)
    }
}

impl Watcher for Sampler {
    fn note(&mut self, note: Note, probe: &mut Probe) {
        match note {
            Note::Happened { page, .. } if probe.page_number(page).is_some_and(|page| self.pages.contains(&page)) => {
                self.ticks.push(Tick { page: probe.page_number(page), minute: probe.now() });
                self.is_stale = true;
            }
            // An event's tick can be read again while its minute lasts. A later reading would find moods relaxed.
            Note::Ran => {
                let newest = Tick { page: probe.next_page().checked_sub(1), minute: probe.now() };
                self.is_stale |= self.ticks.last() == Some(&newest) && !self.is_acting;
            }
            Note::Starts | Note::Settled => {
                self.sample(probe);
                self.is_acting = note == Note::Starts;
            }
            _ => {}
        }
    }

    fn has_seen_enough(&mut self, _: u32, pages: u32) -> bool {
        pages > self.pages.end
    }
}
