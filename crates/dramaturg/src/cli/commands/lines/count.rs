//! How many lines and words each speaker has.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use dramaturg_compiler::translation::ANYONE;

use super::Row;

pub(super) struct Count {
    pub(super) label: String,
    pub(super) lines: usize,
    pub(super) words: usize,
}

/// A line that several actors could speak counts for each, since each must record it, but once in the total.
pub(super) fn by_speaker(rows: &[Row]) -> Vec<Count> {
    let mut spoken: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for row in rows {
        row.speakers.iter().for_each(|speaker| spoken.entry(speaker).or_default().0 += 1);
        for speech in &row.line.speech {
            speech.speakers.iter().for_each(|speaker| spoken.entry(speaker).or_default().1 += speech.words);
        }
    }
    let count = |label: &str, (lines, words)| Count { label: label.to_owned(), lines, words };
    let anyone = spoken.remove(ANYONE).map(|sums| count("(anyone)", sums));
    let mut counts: Vec<_> = spoken.into_iter().map(|(speaker, sums)| count(speaker, sums)).collect();
    counts.sort_by_key(|each| std::cmp::Reverse(each.words));
    let unspoken = |is_narration: bool| {
        let rows =
            rows.iter().filter(|row| matches!(&*row.line.kind, "text" | "say" | "value" | "report") == is_narration);
        let words = rows.map(|row| row.line.narrated_words).filter(|&words| words > 0);
        words.fold((0, 0), |(lines, sum), words| (lines + 1, sum + words))
    };
    counts.extend(anyone);
    counts.extend([count("(narration)", unspoken(true)), count("(menus and names)", unspoken(false))]);
    counts.push(count("Total", (rows.len(), rows.iter().map(|row| row.words).sum())));
    counts
}

pub(super) fn write(out: &mut impl Write, counts: &[Count]) -> io::Result<()> {
    writeln!(out, "{:>7} {:>8}  Speaker", "Lines", "Words")?;
    counts.iter().try_for_each(|Count { label, lines, words }| writeln!(out, "{lines:>7} {words:>8}  {label}"))
}
