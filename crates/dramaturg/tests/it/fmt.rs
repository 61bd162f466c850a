//! `dramaturg fmt`.
