//! Saves and compiled worlds.

mod resuming;
