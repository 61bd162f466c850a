//! Renaming, which is refused unless every name goes on meaning what it did.

use std::collections::HashMap;

use dramaturg_compiler::index::{Occurrence, Symbol};
use dramaturg_syntax::{is_name, nfc, poles};
use gen_lsp_types::{PrepareRenamePlaceholder, PrepareRenameResult, TextEdit, WorkspaceEdit};

use crate::{
    analysis::Analysis,
    documents::{Cursor, Documents},
    navigation::occurrences,
};

/// What is at the cursor and each place that names it, if all of them are the writer's to change.
fn target(cursor: &Cursor) -> Result<(&Occurrence, &Symbol, Vec<&Occurrence>), String> {
    let analysis = &cursor.analysis;
    let here = analysis.at(cursor.file, cursor.offset).first().ok_or("there is nothing to rename here")?;
    let (symbol, places) = (analysis.symbol(here), occurrences(cursor));
    if symbol.definition.is_none() || places.iter().any(|place| !analysis.files[place.site.file].is_own) {
        return Err(format!("the language or a library relies on the name `{}`", symbol.name));
    }
    Ok((here, symbol, places))
}

pub(crate) fn prepare(cursor: &Cursor) -> Result<PrepareRenameResult, String> {
    let (here, symbol, _) = target(cursor)?;
    let range = cursor.analysis.files[cursor.file].text.range(&here.site.range);
    Ok(PrepareRenamePlaceholder { range, placeholder: symbol.name.clone() }.into())
}

/// What takes the place of `spelling`, which is the old name or one of its poles.
fn respell<'a>(spelling: &str, old: &str, new: &'a str) -> Result<&'a str, String> {
    let spelling = nfc(spelling);
    match (poles(old).filter(|_| spelling != old), poles(new)) {
        (Some((low, _)), Some((new_low, _))) if spelling == low => Ok(new_low),
        (Some((low, _)), None) if spelling == low => {
            Err(format!("`{low}` is in use, so the new name needs two poles, like `{old}`"))
        }
        (Some(_), Some((_, new_high))) => Ok(new_high),
        _ => Ok(new),
    }
}

/// For each name in the world, the first place that means the same.
fn bindings(analysis: &Analysis) -> Vec<usize> {
    let mut first = HashMap::new();
    analysis.index.occurrences.iter().enumerate().map(|(at, each)| *first.entry(each.symbol).or_insert(at)).collect()
}

pub(crate) fn rename(workspace: &dyn Documents, cursor: &Cursor, new: &str) -> Result<WorkspaceEdit, String> {
    let (analysis, new) = (&cursor.analysis, new.trim());
    let (_, symbol, places) = target(cursor)?;
    if !is_name(new) {
        return Err(format!("`{new}` cannot be a name: use letters, digits and `_`, and no spaces"));
    }
    let (mut sources, mut changes) = (analysis.sources(), HashMap::new());
    for places in places.chunk_by(|one, other| one.site.file == other.site.file) {
        let file = &analysis.files[places[0].site.file];
        let (mut edits, mut text, mut copied) = (Vec::new(), String::new(), 0);
        for Occurrence { site, .. } in places {
            let spelling = respell(analysis.spelling(site), &symbol.name, new)?;
            edits.push(TextEdit::new(file.text.range(&site.range), spelling.to_owned()));
            text.extend([&file.text.content[copied..site.range.start], spelling]);
            copied = site.range.end;
        }
        sources[places[0].site.file - analysis.bundled()].text = text + &file.text.content[copied..];
        changes.insert(workspace.address(&file.name).ok_or("one of the files has no address")?.0, edits);
    }
    let renamed = Analysis::new(sources, None, None);
    if renamed.errors().count() > analysis.errors().count() || bindings(&renamed) != bindings(analysis) {
        return Err(format!("`{new}` would clash with another name, and change what the world means"));
    }
    Ok(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() })
}
