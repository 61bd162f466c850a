//! The engine's host API as JSON, for callers in other languages.
//!
//! A request is an object whose `op` names a [`Request`]. The reply is `{"ok": VALUE}` or
//! `{"error": {"kind": …, "message": …}}`, and after an error the story is as it was.
//!
//! ```no_run
//! # fn play(world: &dramaturg_engine::World) {
//! let mut session = dramaturg_protocol::Session::new(world, 7);
//! let step = session.call(r#"{"op": "advance", "minutes": 60}"#);
//! # }
//! ```
//!
//! Later releases only add: operations, optional fields of requests, fields of replies, and kinds
//! of step and of error.

#[doc(hidden)]
mod reply;
mod request;
mod saves;
mod session;
#[doc(hidden)]
pub mod sitting;

pub use reply::{Failure, FailureKind, reply};
pub use request::{Request, Seed};
pub use session::{Session, describe};
