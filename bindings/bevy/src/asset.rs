//! A compiled world as an asset.

use bevy_asset::{Asset, AssetLoader, LoadContext, io::Reader};
use bevy_reflect::TypePath;

use crate::engine;

/// A world, as `dramaturg build` writes it.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct StoryWorld(pub engine::World);

/// Loads `.world` files.
#[derive(TypePath, Default)]
pub struct StoryWorldLoader;

/// Why a `.world` file did not load.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoryWorldLoaderError {
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It is damaged, too new, or no compiled world.
    #[error(transparent)]
    World(#[from] engine::Error),
}

impl AssetLoader for StoryWorldLoader {
    type Asset = StoryWorld;
    type Settings = ();
    type Error = StoryWorldLoaderError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<StoryWorld, Self::Error> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(StoryWorld(engine::World::from_bytes(&bytes)?))
    }

    fn extensions(&self) -> &[&str] {
        &["world"]
    }
}
