//! Saves and compiled worlds.
