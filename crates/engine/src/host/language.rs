//! Choosing the language that a world is read in.

use dramaturg_world::Type;

use crate::data::Error;
use crate::story::{Story, World};

impl World {
    /// The tags of the languages that it can be read in, such as `de`. The one that it is written in comes first.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        let languages = &self.program.world().languages;
        languages.iter().map(|each| each.tag.as_str()).chain(languages.is_empty().then_some("en"))
    }

    /// The tag of the language that it is read in.
    pub fn language(&self) -> &str {
        self.languages().nth(self.language).unwrap_or_default()
    }

    /// What that language calls itself, such as "Deutsch", or else its tag.
    pub fn language_name(&self) -> &str {
        self.lexicon().name()
    }

    /// Whether that language is written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.lexicon().is_right_to_left()
    }

    /// The same world in another of its languages, and so every story that is started or loaded in it.
    ///
    /// The nearest is taken: `de-AT` and `de_AT.UTF-8` find `de`, and `pt` finds `pt-BR`.
    pub fn in_language(&self, tag: &str) -> Result<Self, Error> {
        let wanted = tag.trim().split(['.', '@']).next().unwrap_or_default();
        let nearness = |(at, known): (usize, &str)| {
            let pairs = known.split('-').zip(wanted.split(['-', '_']));
            let shared = pairs.take_while(|(known, wanted)| known.eq_ignore_ascii_case(wanted)).count();
            (shared > 0).then(|| (std::cmp::Reverse(shared), known.split('-').count(), at))
        };
        let Some((.., language)) = self.languages().enumerate().filter_map(nearness).min() else {
            let (tag, known) = (String::from_iter(tag.escape_debug().take(40)), Vec::from_iter(self.languages()));
            return Err(Error::Invalid(format!(
                "the world is not in the language `{tag}`; it has {}",
                known.join(", ")
            )));
        };
        Ok(Self { language, ..self.clone() })
    }

    /// The present language's own text for a key, or else the source's.
    pub(super) fn translated<'a>(&'a self, key: &str, original: &'a str) -> &'a str {
        let term = (self.language > 0).then(|| self.lexicon().term(key)).flatten();
        term.map_or(original, |term| &term.text)
    }
}

impl Story {
    /// What an actor is called in the story's language, as for a span's speaker.
    pub fn name(&self, actor: &str) -> Result<String, Error> {
        Ok(self.state.name(&Type::Actor, self.state.facts.find(&Type::Actor, actor)?))
    }

    /// Goes on in another of the world's [languages](World::in_language). What has been read is worded anew, and
    /// [`advance`](Self::advance) gives a pending menu again. Nothing that happens depends on it, and no save holds it.
    pub fn set_language(&mut self, tag: &str) -> Result<(), Error> {
        self.world = self.world.in_language(tag)?;
        if std::mem::replace(&mut self.state.machine.narrator.language, self.world.language) != self.world.language {
            self.flow.reword(&self.state);
        }
        Ok(())
    }
}
