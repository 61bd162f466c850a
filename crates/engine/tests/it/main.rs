//! The engine's tests, through its API.

mod drama;
mod game;
mod host;
mod languages;
mod large_maps;
mod layers;
mod menus;
mod properties;
mod rules;
mod saves;
mod wording;
