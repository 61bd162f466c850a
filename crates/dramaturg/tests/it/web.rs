//! `dramaturg publish`, `studio` and `play --web`.
