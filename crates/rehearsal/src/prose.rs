//! Numbers, lists and tables as people read them.

use unicode_width::UnicodeWidthStr;

/// 1,234,567.
pub(crate) fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// A count with its noun: "1 story", "2 stories".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    match noun.strip_suffix("ry") {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{} {stem}ries", grouped(count)),
        None => [&grouped(count), " ", noun, "s"].concat(),
    }
}

/// A share in percent. It reads as 0% or 100% only when that is exact.
pub(crate) fn percent(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole as f64 {
        _ if part == 0 => "0%".to_owned(),
        _ if part >= whole => "100%".to_owned(),
        share if share < 0.1 => "<0.1%".to_owned(),
        share => format!("{:.1}%", share.min(99.9)),
    }
}

/// At most so many decimals, and no trailing zeros.
pub(crate) fn decimal(number: f64, decimals: usize) -> String {
    let fixed = format!("{number:.decimals$}");
    let short = if decimals > 0 { fixed.trim_end_matches('0').trim_end_matches('.') } else { &fixed };
    if short == "-0" { "0" } else { short }.to_owned()
}

/// "a, b, c and 4 more".
pub(crate) fn listed<T: AsRef<str>>(items: &[T], most: usize) -> String {
    let mut parts: Vec<String> = items.iter().take(most).map(|item| item.as_ref().to_owned()).collect();
    parts.extend((items.len() > most).then(|| format!("{} more", grouped((items.len() - most) as u64))));
    match parts.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => parts.concat(),
    }
}

/// A world's text with no line break or other control code, so that it cannot pass for ours.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_whitespace, " ").replace(char::is_control, "\u{fffd}")
}

/// Text for HTML or XML, between tags or in a quoted attribute. XML has no way to write two of Unicode's non-characters.
pub(crate) fn markup(text: &str) -> String {
    html_escape::encode_quoted_attribute(&one_line(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")).into_owned()
}

/// At most so many characters, of which the last is "…" if any were cut.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// Lines up rows in columns. `sides` has `<` or `>` for each.
pub(crate) fn table(sides: &str, rows: &[Vec<String>]) -> Vec<String> {
    let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(|cell| one_line(cell)).collect()).collect();
    let width = |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.width()).max();
    let widths: Vec<usize> = (0..sides.len()).map(|column| width(column).unwrap_or(0)).collect();
    let padded = |((cell, side), width): ((&String, char), &usize)| {
        let gap = " ".repeat(width - cell.width());
        if side == '>' { gap + cell } else { format!("{cell}{gap}") }
    };
    let line =
        |row: &Vec<String>| row.iter().zip(sides.chars()).zip(&widths).map(padded).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
}

/// Indented lines of plain text.
#[derive(Default)]
pub(crate) struct Sheet(String);

impl Sheet {
    pub(crate) fn line(&mut self, depth: usize, text: impl AsRef<str>) {
        self.0 += &format!("{}{}\n", "  ".repeat(depth), one_line(text.as_ref()));
    }

    /// A paragraph, in lines of about `width` columns.
    pub(crate) fn wrapped(&mut self, depth: usize, width: usize, text: &str) {
        textwrap::wrap(&one_line(text), width).iter().for_each(|line| self.line(depth, line));
    }

    /// Items with commas between, and as many to a line as fit in `width` columns.
    pub(crate) fn packed(&mut self, depth: usize, width: usize, items: impl IntoIterator<Item = String>) {
        let mut lines: Vec<String> = Vec::new();
        for item in items {
            match lines.last_mut() {
                Some(line) if 2 * depth + line.width() + item.width() + 2 <= width => *line += &format!(", {item}"),
                _ => lines.push(item),
            }
        }
        lines.iter().for_each(|line| self.line(depth, line));
    }

    pub(crate) fn table(&mut self, depth: usize, sides: &str, rows: &[Vec<String>]) {
        table(sides, rows).iter().for_each(|line| self.line(depth, line));
    }

    /// Starts a paragraph.
    pub(crate) fn gap(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    pub(crate) fn heading(&mut self, text: impl AsRef<str>) {
        self.gap();
        self.line(0, text);
    }

    pub(crate) fn finish(self) -> String {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_never_round_to_none_or_all() {
        let shares = [0, 1, 5000, 99_999, 100_000].map(|part| percent(part, 100_000));
        assert_eq!(shares, ["0%", "<0.1%", "5.0%", "99.9%", "100%"]);
    }

    #[test]
    fn counts_and_lists_read_as_english() {
        assert_eq!([counted(1, "story"), counted(1_234_567, "story")], ["1 story", "1,234,567 stories"]);
        assert_eq!(
            [listed(&["a"], 2), listed(&["a", "b"], 2), listed(&["a", "b", "c"], 2)],
            ["a", "a and b", "a, b and 1 more"]
        );
    }

    #[test]
    fn columns_line_up_by_what_is_seen() {
        let rows = [vec!["物語".to_owned(), "1".to_owned()], vec!["a\nb".to_owned(), "10".to_owned()]];
        assert_eq!(table("<>", &rows), ["物語   1", "a b   10"]);
    }
}
