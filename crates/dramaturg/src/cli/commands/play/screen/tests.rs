//! The screens, drawn into memory.
