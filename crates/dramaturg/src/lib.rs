//! Character-driven interactive storytelling.
