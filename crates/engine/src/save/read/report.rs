//! What reading a save has had to drop, and whether the save makes sense.

use std::cell::{OnceCell, RefCell};

use crate::collections::Map;
use crate::data::Error;
use crate::save::{Loss, damaged, quoted};

#[derive(Default)]
pub(super) struct Report {
    /// The first contradiction.
    damage: OnceCell<String>,
    losses: RefCell<Map<String, usize>>,
}

impl Report {
    pub(super) fn damage<T>(&self, why: &str) -> Option<T> {
        self.damage.get_or_init(|| why.to_owned());
        None
    }

    pub(super) fn require(&self, holds: bool, otherwise: &str) -> Option<()> {
        if holds { Some(()) } else { self.damage(otherwise) }
    }

    /// Notes a loss. `name` takes the place of `{}`.
    pub(super) fn lose<T>(&self, message: &str, name: &str) -> Option<T> {
        *self.losses.borrow_mut().entry(message.replace("{}", &quoted(name))).or_default() += 1;
        None
    }

    /// Notes, once only, that something is no longer declared.
    pub(super) fn miss<T>(&self, what: &str, name: &str) -> Option<T> {
        self.losses.borrow_mut().insert(format!("the {} {} no longer exists", what.replace('_', " "), quoted(name)), 1);
        None
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.damage.get().map_or(Ok(()), |why| Err(damaged(why)))
    }

    pub(super) fn into_losses(self) -> Vec<Loss> {
        self.losses.into_inner().into_iter().map(|(message, count)| Loss { message, count }).collect()
    }
}
