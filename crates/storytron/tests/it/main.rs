//! The translation, on small storyworlds written for these tests.

mod fixture;
mod forms;
mod operators;
mod playing;
mod refusals;
mod source;
