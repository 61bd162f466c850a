//! What a host gives and is given, as plain data.

mod call;
mod control;
mod declarations;
mod error;
mod game;
mod loss;
mod menu;
mod notice;
mod page;
mod step;
mod value;
mod view;

pub(crate) use call::{Call, Moment};
pub use control::{Control, Narration, Travel};
pub use declarations::{Declarations, Field, TraitInfo, VerbInfo};
pub use dramaturg_wording::{Emphasis, Span};
pub use error::Error;
pub use game::{Happening, Journey, Offer, Pronouns, Spawn};
pub use loss::Loss;
pub(crate) use menu::BLANK;
pub use menu::{Entry, Menu, MenuKind};
pub use notice::{Notice, Phase, Subscription, SubscriptionId};
pub use page::{Page, PageIds};
pub use step::{Budget, Ending, Passage, Runaway, Step};
pub use value::{Deed, Value};
pub use view::{Card, Exit, Impression, Pledge, Rumour, View};
