//! The lines as a table for a spreadsheet.

use anyhow::Result;
use csv::{Terminator, WriterBuilder};

use super::Row;
use crate::output::safe;

/// Without the byte-order mark, Excel would not take the file for UTF-8.
pub(super) fn csv(rows: &[Row]) -> Result<Vec<u8>> {
    let mut table = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    table.write_record(["id", "kind", "speakers", "text", "condition", "tags", "context", "file", "line", "words"])?;
    for Row { line, speakers, words } in rows {
        let (speakers, tags) = (speakers.join(" "), line.tags.join(" "));
        let condition = line.condition.as_deref().unwrap_or_default();
        let texts = [&line.id, &line.kind, &speakers, &line.text, condition, &tags, &line.context, &line.file];
        table.write_record(texts.map(as_text).into_iter().chain([line.line.to_string(), words.to_string()]))?;
    }
    Ok(table.into_inner()?)
}

/// With an apostrophe before whatever a spreadsheet would take for a formula, a number, a date or a truth value.
fn as_text(cell: &str) -> String {
    let (cell, start) = (safe(cell), cell.trim());
    let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_number = start.contains(|c: char| c.is_ascii_digit())
        && !start.contains(|c: char| c.is_alphabetic() && !"eE".contains(c));
    let is_truth = start.eq_ignore_ascii_case("true") || start.eq_ignore_ascii_case("false");
    if is_formula || is_number || is_truth { format!("'{cell}") } else { cell }
}
