//! Which source lines cost most, in the engine's own steps, which are the same on every machine.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use dramaturg_engine::tooling;
use serde::Serialize;

use crate::playing::play_through;
use crate::prose::{Sheet, counted, grouped, percent, shortened};
use crate::report::Detail;
use crate::seeds::{self, Pool};
use crate::{Error, Inspector, Line, Progress, Rehearsal};

/// Lines that the brief form lists, and characters of each.
const BRIEF_LINES: usize = 15;
const LONGEST_QUOTE: usize = 70;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Costs {
    pub runs: u64,
    /// Storyminutes, and steps, in all the stories.
    pub minutes: u64,
    pub steps: u64,
    /// The costliest first, without those that cost nothing.
    pub lines: Vec<LineCost>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LineCost {
    pub line: Line,
    pub steps: u64,
    /// How often it ran.
    pub times: u64,
}

impl Inspector {
    /// Plays the rehearsal's stories in a copy of the world that counts steps by line.
    pub fn costs(&self, rehearsal: &Rehearsal, progress: Progress) -> Result<Costs, Error> {
        let mut profiled = self.clone();
        profiled.world = tooling::profiled(&self.world);
        let play = |mut pool: &Pool| {
            let mut minutes = 0;
            { pool }.drain(|seed| {
                let mut story = profiled.silent_story(seed, rehearsal.player.control());
                play_through(&mut story, rehearsal.minutes, &mut pool);
                minutes += u64::from(story.minute()) + 1;
            });
            minutes
        };
        let minutes = seeds::share(seeds::range(rehearsal.seed, rehearsal.runs)?, rehearsal.jobs, progress, play)?;

        // A line may have several parts, and a copy of each for every verb that it is folded into.
        let mut parts: BTreeMap<_, (u64, u64)> = BTreeMap::new();
        for (spot, steps, times) in tooling::line_costs(&profiled.world).into_iter().filter(|&(_, steps, _)| steps > 0)
        {
            let part = parts.entry(spot).or_default();
            *part = (part.0 + steps, part.1 + times);
        }
        let parts = Vec::from_iter(parts);
        let lines = parts.chunk_by(|(one, _), (next, _)| (one.file, one.line) == (next.file, next.line));
        let mut lines: Vec<_> = lines
            .map(|parts| LineCost {
                line: self.line(parts[0].0),
                steps: parts.iter().map(|(_, (steps, _))| steps).sum(),
                times: parts.iter().map(|&(_, (_, times))| times).max().unwrap_or(0),
            })
            .collect();
        lines.sort_by_key(|each| Reverse(each.steps));
        Ok(Costs {
            runs: rehearsal.runs,
            minutes: minutes.iter().sum(),
            steps: lines.iter().map(|each| each.steps).sum(),
            lines,
        })
    }
}

impl Costs {
    pub fn to_text(&self, detail: Detail) -> String {
        let mut sheet = Sheet::default();
        let (stories, minutes) = (counted(self.runs, "story"), counted(self.minutes, "minute"));
        sheet.line(
            0,
            format!(
                "{stories}, {minutes}: scripts took {} a minute",
                counted(self.steps / self.minutes.max(1), "step")
            ),
        );
        let shown = if detail == Detail::Brief { self.lines.len().min(BRIEF_LINES) } else { self.lines.len() };
        let row = |&LineCost { ref line, steps, times }: &LineCost| {
            let quote = shortened(&line.text, LONGEST_QUOTE);
            vec![percent(steps, self.steps), grouped(times), grouped(steps / times.max(1)), line.to_string(), quote]
        };
        let heads = ["share", "times", "steps each", "line", ""].map(str::to_owned).to_vec();
        if shown > 0 {
            sheet.gap();
            sheet.table(
                1,
                ">>><<",
                &[heads].into_iter().chain(self.lines[..shown].iter().map(row)).collect::<Vec<_>>(),
            );
        }
        if shown < self.lines.len() {
            sheet.line(1, format!("--all lists {}", counted((self.lines.len() - shown) as u64, "more line")));
        }
        sheet.finish()
    }
}
