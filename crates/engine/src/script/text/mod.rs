//! Text: which line and arguments an event, a sentence or a value comes to. `dramaturg_wording` puts those into words.

mod defaults;
mod lines;
mod phrases;
mod plain;
mod reports;
mod template;
mod texts;
mod values;

pub(crate) use lines::LineCode;
pub(crate) use phrases::Reader;
pub(crate) use template::TemplateCode;
pub(crate) use texts::{Narrator, Texts};
