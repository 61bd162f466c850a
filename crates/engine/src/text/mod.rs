//! Text: how events, sentences and values read.

mod defaults;
mod lines;
mod plain;
mod prose;
mod template;

pub(crate) use lines::{LineCode, LineUses};
pub(crate) use plain::graded;
pub(crate) use prose::{BLANK, Prose, capitalised};
pub(crate) use template::TemplateCode;
