//! Reading gauges after each event of a story.

use dramaturg_engine::tooling::{Note, Probe};

use super::Tick;
use super::dials::Gauge;
use crate::why::watch::Watcher;

/// A story with more events than this is read after every second one, or third, and so on.
const MOST_TICKS: usize = 400;

pub(super) struct Sampler {
    gauges: Vec<Gauge>,
    stride: u32,
    last_page: u32,
    ticks: Vec<Tick>,
    /// For each gauge, its value at each tick that has been read.
    values: Vec<Vec<Option<f32>>>,
    /// How many ticks have been read, and whether the last of them is still the newest event.
    read: usize,
    is_open: bool,
}

impl Sampler {
    /// For a story that will have so many pages.
    pub(super) fn new(gauges: Vec<Gauge>, pages: usize, start: &Probe) -> Self {
        Self {
            values: gauges.iter().map(|gauge| vec![gauge.read(start)]).collect(),
            gauges,
            stride: pages.div_ceil(MOST_TICKS).max(1) as u32,
            last_page: pages.saturating_sub(1) as u32,
            ticks: vec![Tick { page: None, minute: 0 }],
            read: 1,
            is_open: false,
        }
    }

    /// An event's tick is read again and again while its minute lasts. A later reading would find moods relaxed.
    fn sample(&mut self, probe: &Probe) {
        let at = self.ticks.len() - 1;
        if self.is_open && (self.read == at || self.ticks[at].minute == probe.now()) {
            for (gauge, values) in self.gauges.iter().zip(&mut self.values) {
                values.truncate(at);
                values.push(gauge.read(probe));
            }
            self.read = at + 1;
        }
    }

    pub(super) fn finish(mut self, end: &Probe) -> (Vec<Tick>, Vec<Vec<Option<f32>>>) {
        self.sample(end);
        for values in &mut self.values {
            values.truncate(values.windows(2).rposition(|pair| pair[0] != pair[1]).map_or(1, |at| at + 2));
        }
        (self.ticks, self.values)
    }
}

impl Watcher for Sampler {
    fn note(&mut self, note: Note, probe: &mut Probe) {
        match note {
            Note::Happened { page, .. } => {
                self.sample(probe);
                self.is_open = page.is_multiple_of(self.stride) || page == self.last_page;
                self.ticks.extend(self.is_open.then(|| Tick { page: Some(page), minute: probe.now() }));
            }
            Note::Reacts { .. } | Note::Ran | Note::Idles { .. } | Note::Attempts { .. } => self.sample(probe),
            _ => {}
        }
    }

    fn has_seen_enough(&self, _: u32, _: u32) -> bool {
        false
    }
}
