//! Turns of phrase that are put together from several of the words.

use super::Words;

/// In characters.
const EXCERPT: usize = 140;

impl Words {
    /// A name such as "the forge", as a heading.
    pub(crate) fn capitalised(&self, text: &str) -> String {
        self.lexicon().capitalised(text)
    }

    /// In its two largest units: "1 hour and 5 minutes".
    pub(crate) fn duration(&self, minutes: u32) -> String {
        let units = [(minutes / 1440, "time.days"), (minutes / 60 % 24, "time.hours"), (minutes % 60, "time.minutes")];
        let largest = units.into_iter().skip_while(|(count, _)| *count == 0).take(2).filter(|(count, _)| *count > 0);
        let parts: Vec<_> = largest.map(|(count, key)| self.fill(key, &[("count", count.into())])).collect();
        match &parts[..] {
            [larger, smaller] => self.fill("time.both", &[("larger", larger.into()), ("smaller", smaller.into())]),
            [only] => only.clone(),
            _ => self.get("time.none"),
        }
    }

    /// "5 minutes ago", or "just now".
    pub fn ago(&self, minutes: u32) -> String {
        let key = if minutes == 0 { "time.now" } else { "time.ago" };
        self.fill(key, &[("time", (&self.duration(minutes)).into())])
    }

    /// "Tom (angry)", or only "Tom".
    pub fn with_aside(&self, words: &str, aside: Option<impl AsRef<str>>) -> String {
        let join = |aside: &str| self.fill("join.aside", &[("words", words.into()), ("aside", aside.into())]);
        aside.map_or(words.to_owned(), |aside| join(aside.as_ref()))
    }

    /// Short remarks, as one line.
    pub fn remarks(&self, remarks: impl IntoIterator<Item = String>) -> String {
        let join = |first: String, second: String| {
            self.fill("join.remarks", &[("first", (&first).into()), ("second", (&second).into())])
        };
        remarks.into_iter().filter(|remark| !remark.is_empty()).reduce(join).unwrap_or_default()
    }

    /// "Tom: very honest".
    pub fn labelled(&self, label: &str, text: &str) -> String {
        self.fill("join.label", &[("label", label.into()), ("text", text.into())])
    }
}

/// The start of a passage, cut at a word if one ends near the cut.
pub(crate) fn excerpt(text: &str) -> String {
    let Some((end, _)) = text.char_indices().nth(EXCERPT) else { return text.to_owned() };
    let at_a_word = text[..end].rsplit_once(char::is_whitespace).map(|(words, _)| words);
    format!("{} …", at_a_word.filter(|words| words.len() > end / 2).unwrap_or(&text[..end]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_has_its_two_largest_units() {
        let worded = [0, 1, 65, 120, 1441, 3000].map(|minutes| Words::default().duration(minutes));
        assert_eq!(
            worded,
            ["less than a minute", "1 minute", "1 hour and 5 minutes", "2 hours", "1 day", "2 days and 2 hours"]
        );
    }

    #[test]
    fn an_excerpt_ends_at_a_word_or_else_at_a_letter() {
        assert_eq!(excerpt(&"word ".repeat(40)), format!("{}…", "word ".repeat(28)));
        assert_eq!(excerpt(&format!("a {}", "宽".repeat(200))), format!("a {} …", "宽".repeat(138)));
    }
}
