//! Copying a script in Storytron copied its notes. A file needs each of them once.

use indexmap::IndexSet;

use crate::source::{Form, Item, Piece};

/// Takes off an expression any note that the file has already given on one of its kind.
pub(super) fn drop_echoes(items: &mut [Item]) {
    let mut written: IndexSet<(String, Form)> = IndexSet::new();
    for item in items {
        item.each_piece(&mut |piece| {
            if let Piece::Value(expr) | Piece::Place(expr) = piece {
                expr.visit_mut(&mut |part| part.notes.retain(|note| written.insert((note.clone(), part.form.clone()))));
            }
        });
    }
}
