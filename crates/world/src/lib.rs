//! The checked, immutable form of a storyworld.
