//! The plug-in in a headless app. Worlds are compiled by the program that `DRAMATURG` names, or else the debug build.

mod actors;
mod game;
mod playing;
mod reloading;
