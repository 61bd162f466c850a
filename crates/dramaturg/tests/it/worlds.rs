//! The bundled worlds.
