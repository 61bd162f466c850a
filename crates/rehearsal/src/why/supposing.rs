//! Weighing a deliberation again, with some of its inputs changed.

use std::collections::BTreeMap;

use dramaturg_engine::tooling::{self, NONE, Note, OptionRef, Probe, Raw, number};
use dramaturg_world::{Effect, Type, bnumber};

use super::recording::{Checkpoint, Recording};
use super::thinking::Thinking;
use super::watch::{Cursor, Position, Watcher};
use super::{Deliberation, Question};
use crate::names::statements_of;
use crate::{Error, Inspector, inputs};

/// Numbers, by the paths of [inputs](crate::Input).
pub type Values = BTreeMap<String, f64>;

impl Inspector {
    /// Has a deliberation of the question's story weighed again, with other values for some
    /// inputs. The actor takes the same role, and the dice are as they were.
    pub fn reconsider(&self, question: &Question, deliberation: u64, values: &Values) -> Result<Deliberation, Error> {
        let recording = self.record_until(question, None, &mut |_, _, so_far| so_far > deliberation)?;
        Ok(self.reconsider_each(&recording, deliberation, std::slice::from_ref(values))?.remove(0))
    }

    /// Likewise for each set of values, from one snapshot just before the deliberation.
    pub fn reconsider_each(
        &self,
        recording: &Recording,
        id: u64,
        cases: &[Values],
    ) -> Result<Vec<Deliberation>, Error> {
        let from = recording.rewound(|checkpoint| checkpoint.cursor.deliberations < id);
        let mut approach = Approach { inspector: self, id, cursor: from.cursor, nearest: from.clone() };
        self.tell(&recording.question, from.position, &mut approach)?;
        // A path may name someone who is spawned after the snapshot.
        let mut end = recording.end.clone();
        let end = tooling::probe(&mut end);
        let weigh = |values| {
            let from = approach.nearest.clone();
            let mut supposer = Supposer::new(self, id, values, from.cursor, &end)?;
            let told = self.tell(&recording.question, from.position, &mut supposer);
            // What is supposed may well leave the player's later choices unfit.
            let missing = || told.err().unwrap_or(Error::Invalid(format!("this story has no deliberation {id}")));
            supposer.thinking.map(Thinking::finish).ok_or_else(missing)
        };
        cases.iter().map(weigh).collect()
    }
}

/// Finds the last point before a deliberation from which the story can be played on.
struct Approach<'a> {
    inspector: &'a Inspector,
    id: u64,
    cursor: Cursor,
    nearest: Checkpoint,
}

impl Watcher for Approach<'_> {
    fn note(&mut self, note: Note, probe: &mut Probe) {
        self.cursor.follow(note, &self.inspector.world, probe);
    }

    fn has_seen_enough(&mut self, _: u32, _: u32) -> bool {
        self.cursor.deliberations >= self.id
    }

    fn pass(&mut self, position: &mut Position) {
        if self.cursor.deliberations < self.id {
            (self.nearest.position, self.nearest.cursor) = (position.clone(), self.cursor);
        }
    }
}

struct Supposition<'a> {
    path: &'a str,
    value: Raw,
    /// What the story has there, once that is known.
    actual: Option<Raw>,
}

struct Supposer<'a> {
    inspector: &'a Inspector,
    id: u64,
    suppositions: Vec<Supposition<'a>>,
    cursor: Cursor,
    thinking: Option<Thinking<'a>>,
}

impl<'a> Supposer<'a> {
    fn new(
        inspector: &'a Inspector,
        id: u64,
        values: &'a Values,
        cursor: Cursor,
        probe: &Probe,
    ) -> Result<Self, Error> {
        let suppose = |(path, &value): (&'a String, &f64)| match probe.read_path(path)? {
            (Type::BNumber, _) if value.abs() <= 1.0 => {
                Ok(Supposition { path, value: number(bnumber::clamp(value as f32)), actual: None })
            }
            (Type::BNumber, _) => Err(Error::Invalid(format!("`{path}` is a bnumber, and lies between -1 and 1"))),
            (Type::Number, _) if value.is_finite() => Ok(Supposition { path, value: number(value), actual: None }),
            _ => Err(Error::Invalid(format!("only numbers can be supposed, and `{path}` cannot be {value}"))),
        };
        let suppositions = values.iter().map(suppose).collect::<Result<_, _>>()?;
        Ok(Self { inspector, id, suppositions, cursor, thinking: None })
    }

    /// Puts the values in as a site's first option comes up, and so after its statements. Those of
    /// its `let`s that depend on them are worked out again.
    fn apply(&mut self, first: OptionRef, probe: &mut Probe) {
        let world = self.inspector.storyworld();
        let lets = statements_of(world, first.site).iter().filter_map(|statement| match &statement.effect {
            Effect::Let(_, value) => Some(value),
            _ => None,
        });
        let lets: Vec<_> = (0..=u8::MAX).zip(lets).filter(|(_, value)| inputs::is_steady(world, value)).collect();
        // The paths were checked at the start.
        for each in &mut self.suppositions {
            let actual =
                *each.actual.get_or_insert_with(|| probe.read_path(each.path).map_or(NONE, |(_, value)| value));
            probe.write_path(each.path, actual).ok();
        }
        let before: Vec<Raw> = lets.iter().map(|(_, value)| probe.evaluate(value, Some(first))).collect();
        for each in &self.suppositions {
            probe.write_path(each.path, each.value).ok();
        }
        for ((position, value), before) in lets.into_iter().zip(before) {
            let after = probe.evaluate(value, Some(first));
            if after != before {
                probe.write_let(position, after);
            }
        }
    }
}

impl Watcher for Supposer<'_> {
    fn note(&mut self, note: Note, probe: &mut Probe) {
        if self.cursor.follow(note, &self.inspector.world, probe) && self.cursor.deliberations == self.id {
            self.thinking = Some(Thinking::new(self.inspector, self.cursor, note, probe));
        }
        if self.cursor.deliberations != self.id || self.cursor.actor == NONE {
            return;
        }
        if let Note::Considers { option } = note
            && let first @ OptionRef { index: 0, .. } = tooling::options(&self.inspector.world)[option]
        {
            self.apply(first, probe);
        }
        self.thinking.iter_mut().for_each(|thinking| thinking.note(note, probe));
    }

    fn has_seen_enough(&mut self, _: u32, _: u32) -> bool {
        self.cursor.deliberations > self.id
    }
}
