//! A world, ready for play.

use std::fmt;

use dramaturg_world::{compiled, term_key};

use crate::data::Error;
use crate::script::Translation;
use crate::story::World;

impl World {
    /// Loads a compiled world, as `dramaturg build` and [`to_bytes`](Self::to_bytes) write it.
    /// One that is damaged, unsound or too new gives [`Error::Unreadable`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        compiled::read(bytes)
            .map(|world| Self::translate(world, Translation::Optimised))
            .map_err(|refusal| Error::Unreadable(refusal.to_string()))
    }

    /// The compiled world, for a game to ship. It leaves out the world's tests.
    pub fn to_bytes(&self) -> Vec<u8> {
        compiled::write(self.program.world())
    }

    /// Whether these bytes are meant as a compiled world, sound or not. The first 16 are enough.
    pub fn is_compiled(bytes: &[u8]) -> bool {
        compiled::is_compiled(bytes)
    }

    /// The title.
    pub fn title(&self) -> &str {
        self.translated(term_key::TITLE, &self.program.world().title)
    }

    /// What saves know the world by.
    pub fn id(&self) -> &str {
        &self.program.world().id
    }

    /// The author's description.
    pub fn about(&self) -> &str {
        self.translated(term_key::BLURB, &self.program.world().background.about)
    }

    /// The cover picture's path, from the world's folder.
    pub fn picture(&self) -> Option<&str> {
        self.program.world().background.picture.as_deref()
    }

    /// The actor whom a new story has a human play.
    pub fn protagonist(&self) -> &str {
        let world = self.program.world();
        &world.actors[world.protagonist.index()].name.id
    }

    /// Those whom a player may pick with [`Story::set_protagonist`](crate::Story::set_protagonist), the usual one first.
    pub fn protagonists(&self) -> impl Iterator<Item = &str> {
        let world = self.program.world();
        [&world.protagonist]
            .into_iter()
            .chain(&world.other_protagonists)
            .map(|id| world.actors[id.index()].name.id.as_str())
    }

    /// The time of day in a minute of the story, such as "18:05", if the world says when it `starts`.
    pub fn clock(&self, minute: u32) -> Option<String> {
        self.program.world().starts.map(|_| self.program.world().clock(minute))
    }

    /// Every actor but Fate, in order.
    pub fn actors(&self) -> impl Iterator<Item = &str> {
        self.program.world().actors.iter().skip(1).map(|actor| actor.name.id.as_str())
    }

    /// Every prop, in order.
    pub fn props(&self) -> impl Iterator<Item = &str> {
        self.program.world().props.iter().map(|prop| prop.name.id.as_str())
    }

    /// Every stage but Nowhere, in order.
    pub fn stages(&self) -> impl Iterator<Item = &str> {
        self.program.world().stages.iter().skip(1).map(|stage| stage.name.id.as_str())
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("World").field("title", &self.title()).finish_non_exhaustive()
    }
}
