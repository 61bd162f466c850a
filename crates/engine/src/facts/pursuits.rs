//! The wants that apply to each actor, and how far she has come with each.

use super::{Drama, Facts};
use crate::collections::Shared;
use crate::raw::{NONE, Raw};

/// Minutes for which a want rests, however much she learns.
const LEAST_REST: u32 = 5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pursuit {
    /// Its position among the world's wants.
    pub(crate) want: Raw,
    /// The steps that she has yet to take.
    pub(crate) scheme: Vec<Step>,
    /// What they cost her, to be taken from the want's inclination.
    pub(crate) cost: f32,
    pub(crate) begun: Option<Begun>,
    /// The page of her latest deed for it, or `none`.
    pub(crate) latest: Raw,
    /// Since when she has been at the place of her next step, without taking it.
    pub(crate) waiting_since: Option<u32>,
    /// Whether something has not been as she expected, so that she has to go over her scheme again.
    pub(crate) is_in_doubt: bool,
    /// The minute in which she found no scheme, and that in which she will look again.
    pub(crate) rest: Option<(u32, u32)>,
    /// Each deed that has failed her, with the minute until which she will not try it again.
    pub(crate) failures: Vec<(Raw, u32)>,
}

/// Its sentences have a pattern in place of any event that is yet to happen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    pub(crate) stage: Raw,
    /// `none` if she has only to go there.
    pub(crate) deed: Raw,
    /// The replies that she means to give, against her inclination. `none` is `option nothing`.
    pub(crate) answers: Vec<Raw>,
    /// What she expects to be done in reply, by herself too.
    pub(crate) replies: Vec<Raw>,
}

/// A step that she has started, and whose outcome she has yet to judge.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Begun {
    pub(crate) step: Step,
    pub(crate) minute: u32,
    /// `none` unless the deed has happened.
    pub(crate) page: Raw,
}

impl Pursuit {
    pub(crate) fn new(want: Raw) -> Self {
        Self {
            want,
            scheme: Vec::new(),
            cost: 0.0,
            begun: None,
            latest: NONE,
            waiting_since: None,
            is_in_doubt: false,
            rest: None,
            failures: Vec::new(),
        }
    }

    /// She has found no scheme. If she has learned something while she looked, she soon looks again.
    pub(crate) fn rest(&mut self, now: u32, minutes: u32) {
        let minutes = if std::mem::take(&mut self.is_in_doubt) { LEAST_REST } else { minutes };
        self.rest = Some((now, now + minutes));
    }

    /// Whether she has a scheme in hand.
    pub(crate) fn is_afoot(&self) -> bool {
        !self.scheme.is_empty() || self.begun.is_some()
    }
}

impl Drama {
    #[inline]
    pub(crate) fn pursuits_of(&self, actor: Raw) -> &[Pursuit] {
        self.pursuits.get(actor as usize).map_or(&[], |pursuits| pursuits)
    }

    pub(crate) fn pursuits_mut(&mut self, actor: Raw) -> &mut Vec<Pursuit> {
        if actor as usize >= self.pursuits.len() {
            self.pursuits.grow(actor as usize + 1, Shared::default());
        }
        &mut self.pursuits[actor as usize]
    }

    #[inline]
    pub(crate) fn pursuit(&self, actor: Raw, want: Raw) -> Option<&Pursuit> {
        self.pursuits_of(actor).iter().find(|pursuit| pursuit.want == want)
    }

    /// Adds a pursuit, which is new.
    pub(crate) fn take_up(&mut self, actor: Raw, pursuit: Pursuit) {
        let pursuits = self.pursuits_mut(actor);
        pursuits.insert(pursuits.partition_point(|each| each.want < pursuit.want), pursuit);
    }
}

impl Facts {
    /// An actor has learned something, which may spoil her schemes or make one possible.
    pub(crate) fn give_pause(&mut self, actor: Raw) {
        let is_moved = |pursuit: &Pursuit| match pursuit.rest {
            Some((since, until)) => until > since + LEAST_REST,
            None => !pursuit.is_in_doubt,
        };
        if self.drama.pursuits_of(actor).iter().any(is_moved) {
            for pursuit in self.drama.pursuits_mut(actor) {
                pursuit.is_in_doubt = pursuit.rest.is_none();
                pursuit.rest = pursuit.rest.map(|(since, until)| (since, until.min(since + LEAST_REST)));
            }
        }
    }
}
