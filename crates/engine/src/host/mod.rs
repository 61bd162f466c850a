//! The API that a game uses. Everything here goes by name, and everything handed out is plain data.

mod deciding;
mod error;
mod names;
mod notice;
mod page;
mod path;
mod step;
mod story;
mod value;
mod view;
mod world;

pub use deciding::{Entry, Menu, MenuKind};
pub use error::Error;
pub(crate) use notice::Subscriptions;
pub use notice::{Notice, Phase, Subscription, SubscriptionId};
pub use page::Page;
pub use step::{Budget, Ending, Passage, Runaway, Step};
pub use story::{Control, Narration, Story};
pub use value::{Deed, Value};
pub use view::{Card, Exit, Impression, Pledge, Rumour, View};
pub use world::World;
