//! The social libraries, and the worlds built on them.
