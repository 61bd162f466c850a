//! What a host gives and is given, as plain data.

mod control;
mod error;
mod loss;
mod menu;
mod notice;
mod page;
mod step;
mod value;
mod view;

pub use control::{Control, Narration};
pub use dramaturg_wording::{Emphasis, Span};
pub use error::Error;
pub use loss::Loss;
pub(crate) use menu::BLANK;
pub use menu::{Entry, Menu, MenuKind};
pub use notice::{Notice, Phase, Subscription, SubscriptionId};
pub use page::Page;
pub use step::{Budget, Ending, Passage, Runaway, Step};
pub use value::{Deed, Value};
pub use view::{Card, Exit, Impression, Pledge, Rumour, View};
