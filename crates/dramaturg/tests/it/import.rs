//! `dramaturg import`.
