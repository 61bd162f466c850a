//! An app with a folder of assets and a clock of its own.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs, process::Command, thread};

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_dramaturg::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};

pub(crate) const VILLAGE: &str = include_str!("../../examples/village.drama");
const FRENCH: &str = r#"msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

msgctxt "actor.Hans"
msgid "Hans"
msgstr "Jean"
"#;

pub(crate) struct Game {
    pub(crate) app: App,
    pub(crate) folder: PathBuf,
    pub(crate) handle: Handle<StoryWorld>,
}

/// Messages that the test has yet to look at.
#[derive(Resource)]
struct Unread<M: Message>(Vec<M>);

fn keep<M: Message + Clone>(app: &mut App) {
    app.insert_resource(Unread::<M>(Vec::new()));
    app.add_systems(Last, |mut new: MessageReader<M>, mut all: ResMut<Unread<M>>| all.0.extend(new.read().cloned()));
}

pub(crate) fn strike(subject: &str, victim: &str) -> Deed {
    Deed::new(subject, "strike", [victim.into()])
}

impl Game {
    /// With no story yet. Ten frames make a storyminute.
    pub(crate) fn new(name: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(folder.join("locale")).unwrap();
        fs::write(folder.join("locale/fr.po"), FRENCH).unwrap();
        compile(&folder, VILLAGE);
        let assets = AssetPlugin { file_path: folder.to_str().unwrap().to_owned(), ..AssetPlugin::default() };
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, DramaturgPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
            .add_plugins((keep::<StoryStarted>, keep::<StoryReloaded>, keep::<StoryError>, keep::<StoryEnded>))
            .add_plugins((keep::<StoryLine>, keep::<StoryNotice>, keep::<StoryJourney>, keep::<StoryOffers>))
            .add_plugins((keep::<StoryDecision>, keep::<bevy_asset::AssetLoadFailedEvent<StoryWorld>>));
        let handle = app.world().resource::<AssetServer>().load("village.world");
        Self { app, folder, handle }
    }

    /// In the frame in which its story has started.
    pub(crate) fn started(name: &str) -> Self {
        let mut game = Self::new(name);
        game.start();
        game
    }

    pub(crate) fn start(&mut self) {
        let handle = self.handle.clone();
        self.command(|commands| commands.start_story(handle, 7));
        assert!(!self.wait_for::<StoryStarted>().is_resumed);
    }

    pub(crate) fn resume(&mut self, save: Vec<u8>) {
        let handle = self.handle.clone();
        self.command(|commands| commands.resume_story(handle, save));
    }

    /// Builds another edition, and tells the asset server as its file watcher would.
    pub(crate) fn edit(&mut self, source: &str) {
        compile(&self.folder, source);
        self.reload();
    }

    pub(crate) fn reload(&mut self) {
        self.app.world().resource::<AssetServer>().reload("village.world");
    }

    pub(crate) fn command<T>(&mut self, give: impl FnOnce(&mut Commands) -> T) -> T {
        let given = give(&mut self.app.world_mut().commands());
        self.app.world_mut().flush();
        given
    }

    pub(crate) fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.app.update());
    }

    pub(crate) fn take<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Unread<M>>().0)
    }

    /// Files are read on other threads, so the story's clock stands still meanwhile.
    pub(crate) fn wait_for<M: Message>(&mut self) -> M {
        let (since, running) = (Instant::now(), self.app.world_mut().remove_resource::<TimeUpdateStrategy>().unwrap());
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        loop {
            self.app.update();
            if let Some(message) = self.take().pop() {
                self.app.insert_resource(running);
                return message;
            }
            assert!(since.elapsed() < Duration::from_secs(120), "no {} came", std::any::type_name::<M>());
            thread::sleep(Duration::from_millis(2));
        }
    }

    pub(crate) fn story(&mut self) -> Mut<'_, LiveStory> {
        self.app.world_mut().resource_mut()
    }

    pub(crate) fn entity(&self, id: &str) -> Entity {
        self.app.world().resource::<Cast>().entity(id).unwrap()
    }

    /// The identifiers of all entities that are actors, sorted. Each must be found by its identifier too.
    pub(crate) fn actors(&mut self) -> Vec<String> {
        let mut query = self.app.world_mut().query::<(Entity, &Actor)>();
        let mut ids = Vec::new();
        for (entity, actor) in query.iter(self.app.world()) {
            assert_eq!(self.entity(actor.id()), entity);
            ids.push(actor.id().to_owned());
        }
        ids.sort();
        ids
    }

    pub(crate) fn errors(&mut self) -> Vec<String> {
        self.app.update();
        self.take::<StoryError>().iter().map(ToString::to_string).collect()
    }
}

fn compile(folder: &Path, source: &str) {
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/debug/dramaturg");
    fs::write(folder.join("village.drama"), source).unwrap();
    let built = Command::new(env::var_os("DRAMATURG").unwrap_or(usual.into()))
        .arg("build")
        .arg(folder.join("village.drama"))
        .arg("--out")
        .arg(folder.join("village.world"))
        .output()
        .expect("run `cargo build` in the repository's root, or set DRAMATURG to the program");
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
}
