//! `dramaturg rehearse`, `why`, `test` and `map`.
