//! The translation, on small storyworlds written for these tests.

mod fixture;
mod forms;
mod refusals;
mod source;
