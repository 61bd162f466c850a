//! Dramaturg source as a tree, and its spelling as text.

mod expr;
mod logic;
mod spelling;
mod template;

pub(crate) use expr::{Expr, Form, Query, Slot, size_of_text};
pub(crate) use spelling::{print, quote, spell, width};

/// A declaration, an item or a statement: one logical line, and perhaps a block.
#[derive(Clone, Default)]
pub(crate) struct Item {
    /// Comments above it.
    pub notes: Vec<String>,
    pub pieces: Vec<Piece>,
    pub block: Option<Vec<Item>>,
}

#[derive(Clone)]
pub(crate) enum Piece {
    Words(String),
    Value(Expr),
    /// What a statement writes to.
    Place(Expr),
}

impl Item {
    pub(crate) fn new(words: impl Into<String>) -> Self {
        Self::default().words(words)
    }

    /// Only a comment.
    pub(crate) fn remark(note: impl Into<String>) -> Self {
        Self::default().noted([note.into()])
    }

    pub(crate) fn words(mut self, words: impl Into<String>) -> Self {
        self.pieces.push(Piece::Words(words.into()));
        self
    }

    /// Adds an expression. A note about the whole of it goes above the item.
    pub(crate) fn value(mut self, mut value: Expr) -> Self {
        let notes = std::mem::take(&mut value.notes);
        self.pieces.push(Piece::Value(value));
        self.noted(notes)
    }

    pub(crate) fn place(mut self, place: Expr) -> Self {
        self.pieces.push(Piece::Place(place));
        self
    }

    /// Adds `when CONDITION`, unless it always holds.
    pub(crate) fn when(self, condition: Expr) -> Self {
        if condition.truth() == Some(true) {
            self.noted(condition.notes)
        } else {
            self.words(" when ").value(condition)
        }
    }

    pub(crate) fn block(self, items: Vec<Item>) -> Self {
        Self { block: Some(items), ..self }
    }

    pub(crate) fn noted(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        add_notes(&mut self.notes, notes);
        self
    }

    /// The words that it starts with.
    pub(crate) fn heading(&self) -> &str {
        if let Some(Piece::Words(words)) = self.pieces.first() { words } else { "" }
    }

    /// Calls `visit` on each piece here and in the blocks within.
    pub(crate) fn each_piece(&mut self, visit: &mut impl FnMut(&mut Piece)) {
        self.pieces.iter_mut().for_each(&mut *visit);
        self.block.iter_mut().flatten().for_each(|item| item.each_piece(visit));
    }
}

/// How far back to look for an equal note. No author has more in one place; a hostile file may.
const NOTES_COMPARED: usize = 32;

/// Adds the notes that say something new.
pub(crate) fn add_notes(to: &mut Vec<String>, notes: impl IntoIterator<Item = String>) {
    for note in notes {
        let note = note.trim();
        if !note.is_empty() && !to.iter().rev().take(NOTES_COMPARED).any(|old| old == note) {
            to.push(note.to_owned());
        }
    }
}
