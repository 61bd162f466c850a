//! All that one player has been shown.

use std::sync::{Arc, OnceLock};

use crate::collections::Table;
use crate::data::Passage;

#[derive(Debug, Default)]
pub(crate) struct Storybook {
    pub(crate) passages: Table<Arc<Passage>>,
    /// The same in one piece, once a host has asked for that.
    whole: OnceLock<Vec<Passage>>,
}

/// A copy shares the passages.
impl Clone for Storybook {
    fn clone(&self) -> Self {
        Self { passages: self.passages.clone(), whole: OnceLock::new() }
    }
}

impl Storybook {
    pub(crate) fn push(&mut self, passage: Passage) {
        self.whole.get_mut().into_iter().for_each(|whole| whole.push(passage.clone()));
        self.passages.push(Arc::new(passage));
    }

    pub(crate) fn as_slice(&self) -> &[Passage] {
        self.whole.get_or_init(|| self.passages.iter().map(|passage| Passage::clone(passage)).collect())
    }
}
