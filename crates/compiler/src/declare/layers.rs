//! Names in two layers: a world's own, in front of the built-in ones and the libraries'.

use std::collections::BTreeMap;

use dramaturg_syntax::Token;

use crate::{files::Origin, report::Report};

/// A world's source sees both layers. Bundled source sees only its own, so no world can change it.
pub(crate) struct Layers<T> {
    pub(super) own: BTreeMap<String, T>,
    pub(super) bundled: BTreeMap<String, T>,
}

impl<T> Default for Layers<T> {
    fn default() -> Self {
        Self { own: BTreeMap::new(), bundled: BTreeMap::new() }
    }
}

impl<T> Layers<T> {
    /// All that `token` could name, front layer first.
    pub(super) fn all(&self, token: &Token, report: &Report) -> impl Iterator<Item = &T> {
        let name = token.name();
        self.own.get(&*name).filter(|_| report.is_own(token)).into_iter().chain(self.bundled.get(&*name))
    }

    /// What `token` names.
    pub(crate) fn get(&self, token: &Token, report: &Report) -> Option<&T> {
        self.all(token, report).next()
    }

    /// What a name means in a world's own source.
    pub(crate) fn by_name(&self, name: &str) -> Option<&T> {
        self.own.get(name).or_else(|| self.bundled.get(name))
    }

    /// All that a world's own source can name, in alphabetical order.
    pub(crate) fn visible(&self) -> BTreeMap<&String, &T> {
        let mut all: BTreeMap<_, _> = self.bundled.iter().collect();
        all.extend(&self.own);
        all
    }

    /// The layer in which `token` declares a name.
    pub(super) fn layer_of(&mut self, token: &Token, report: &Report) -> &mut BTreeMap<String, T> {
        if report.is_own(token) { &mut self.own } else { &mut self.bundled }
    }

    /// What keeps `token` from declaring its name: anything earlier but a library's that it hides.
    pub(super) fn rival(&self, token: &Token, report: &Report, origin: impl Fn(&T) -> Origin) -> Option<&T> {
        self.get(token, report).filter(|earlier| !report.is_own(token) || origin(earlier) != Origin::Library)
    }
}
