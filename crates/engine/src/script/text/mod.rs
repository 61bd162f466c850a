//! Text: how events, sentences and values read.

mod defaults;
mod lines;
mod plain;
mod prose;
mod template;

pub(crate) use lines::LineCode;
pub(crate) use plain::graded;
pub(crate) use prose::{Prose, capitalised};
pub(crate) use template::TemplateCode;
