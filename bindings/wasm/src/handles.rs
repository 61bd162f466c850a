//! The worlds and stories that JavaScript holds by number.

use std::collections::BTreeMap;

use dramaturg_engine::{Story, World};
use dramaturg_protocol::{Failure, FailureKind, Request, Session, describe, sitting::Seat};
use dramaturg_sitting::Sitting;
use serde_json::Value as Json;

enum Held {
    World(World),
    Story(Box<Session>),
    Seat(Box<Seat>),
}

/// A number is never given twice, so a closed handle cannot come to mean something else.
#[derive(Default)]
pub(crate) struct Handles {
    held: BTreeMap<u32, Held>,
    last: u32,
}

fn invalid(message: &str) -> Failure {
    Failure::new(FailureKind::Invalid, message)
}

impl Handles {
    pub(crate) fn open_world(&mut self, bytes: &[u8]) -> Result<Json, Failure> {
        self.add(Held::World(World::from_bytes(bytes)?))
    }

    pub(crate) fn open_story(&mut self, world: u32, seed: u64) -> Result<Json, Failure> {
        let story = self.start(world, seed)?;
        self.add(Held::Story(Box::new(story.into())))
    }

    pub(crate) fn open_reader(&mut self, world: u32, seed: u64) -> Result<Json, Failure> {
        let story = self.start(world, seed)?;
        self.add(Held::Seat(Box::new(Seat::new(Sitting::as_protagonist(story)))))
    }

    pub(crate) fn call(&mut self, handle: u32, request: &[u8]) -> Result<Json, Failure> {
        match self.get(handle)? {
            Held::World(world) => match serde_json::from_slice(request)? {
                Request::World { .. } => Ok(describe(world)),
                Request::Declarations { .. } => Ok(serde_json::json!(world.declarations())),
                _ => Err(invalid("a world answers only `world` and `declarations`; start a story of it")),
            },
            Held::Story(session) => session.handle(serde_json::from_slice(request)?),
            Held::Seat(seat) => seat.handle(serde_json::from_slice(request)?),
        }
    }

    pub(crate) fn copy(&mut self, handle: u32) -> Result<Json, Failure> {
        let copy = match self.get(handle)? {
            Held::World(world) => Held::World(world.clone()),
            Held::Story(session) => Held::Story(session.clone()),
            Held::Seat(_) => return Err(invalid("a player's sitting cannot be copied")),
        };
        self.add(copy)
    }

    pub(crate) fn close(&mut self, handle: u32) {
        self.held.remove(&handle);
    }

    fn start(&mut self, world: u32, seed: u64) -> Result<Story, Failure> {
        let Held::World(world) = self.get(world)? else { return Err(invalid("that handle is not a world's")) };
        Ok(Story::new(world, seed))
    }

    fn get(&mut self, handle: u32) -> Result<&mut Held, Failure> {
        self.held.get_mut(&handle).ok_or_else(|| invalid("that world or story has been closed"))
    }

    fn add(&mut self, held: Held) -> Result<Json, Failure> {
        self.last =
            self.last.checked_add(1).ok_or_else(|| invalid("the handles have run out; load the runtime again"))?;
        self.held.insert(self.last, held);
        Ok(self.last.into())
    }
}
