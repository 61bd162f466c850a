//! A value that copies share until one of them changes it.

use std::ops::{Deref, DerefMut};

use triomphe::Arc;

use super::Store;

/// For what is small, or seldom changes: the first change after a copy copies all of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shared<T> {
    value: Arc<T>,
    writes: usize,
}

impl<T> Shared<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value: Arc::new(value), writes: 0 }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Clone> DerefMut for Shared<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.writes = self.writes.wrapping_add(1);
        Arc::make_mut(&mut self.value)
    }
}

impl<T: Clone> Store for Shared<T> {
    #[inline]
    fn roll_back(&mut self, mark: &Self) {
        if self.writes != mark.writes {
            self.clone_from(mark);
        }
    }

    fn changes(&self) -> usize {
        self.writes
    }
}
