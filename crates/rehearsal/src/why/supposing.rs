//! Weighing a deliberation again, with some of its inputs changed.

use std::collections::BTreeMap;

use dramaturg_engine::Story;
use dramaturg_engine::tooling::{self, NONE, Note, OptionRef, Probe, Raw, number};
use dramaturg_world::{Effect, Type, bnumber};

use super::Deliberation;
use super::thinking::Thinking;
use super::watch::{Cursor, Watcher};
use crate::names::statements_of;
use crate::{Error, Promptbook, inputs};

struct Supposition<'a> {
    path: &'a str,
    value: Raw,
    /// What the story has there, once that is known.
    actual: Option<Raw>,
}

pub(super) struct Supposer<'a> {
    book: &'a Promptbook,
    id: u64,
    suppositions: Vec<Supposition<'a>>,
    cursor: Cursor,
    thinking: Option<Thinking<'a>>,
}

impl<'a> Supposer<'a> {
    pub(super) fn new(book: &'a Promptbook, id: u64, values: &'a BTreeMap<String, f32>) -> Result<Self, Error> {
        let mut story = Story::new(&book.world, 0);
        let probe = tooling::probe(&mut story);
        let suppose = |(path, &value): (&'a String, &f32)| match probe.read_path(path)? {
            (Type::BNumber, _) if value.abs() <= 1.0 => {
                Ok(Supposition { path, value: number(bnumber::clamp(value)), actual: None })
            }
            (Type::BNumber, _) => Err(Error::Invalid(format!("`{path}` is a bnumber, and lies between -1 and 1"))),
            (Type::Number, _) if value.is_finite() => Ok(Supposition { path, value: number(value), actual: None }),
            _ => Err(Error::Invalid(format!("only numbers can be supposed, and `{path}` cannot be {value}"))),
        };
        let suppositions = values.iter().map(suppose).collect::<Result<_, _>>()?;
        Ok(Self { book, id, suppositions, cursor: Cursor::START, thinking: None })
    }

    pub(super) fn finish(self) -> Option<Deliberation> {
        self.thinking.map(Thinking::finish)
    }

    /// Puts the values in as a site's first option comes up, and so after its statements. Those of
    /// its `let`s that depend on them are worked out again.
    fn apply(&mut self, first: OptionRef, probe: &mut Probe) {
        let world = self.book.storyworld();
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
        if self.cursor.follow(note, &self.book.world) && self.cursor.deliberations == self.id {
            self.thinking = Some(Thinking::new(self.book, self.cursor, note, probe));
        }
        if self.cursor.deliberations != self.id || self.cursor.actor == NONE {
            return;
        }
        if let Note::Considers { option } = note
            && let first @ OptionRef { index: 0, .. } = tooling::options(&self.book.world)[option]
        {
            self.apply(first, probe);
        }
        self.thinking.iter_mut().for_each(|thinking| thinking.note(note, probe));
    }

    fn has_seen_enough(&self, _: u32, _: u32) -> bool {
        self.cursor.deliberations > self.id
    }
}
