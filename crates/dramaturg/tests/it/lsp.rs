//! `dramaturg lsp`.
