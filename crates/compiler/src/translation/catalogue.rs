//! Reads a `.po` file, and keeps the place of each entry.

use std::collections::HashMap;
use std::ops::Range;

use dramaturg_syntax::nfc;
use ferrocat_po::{PoFile, PoItem, parse_po};

/// What is wrong with a catalogue, or with one translation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Complaint {
    pub(crate) message: String,
    pub(crate) help: String,
}

#[derive(Default)]
pub(super) struct Catalogue {
    /// Its header, and no entries.
    pub(super) heading: PoFile,
    pub(super) entries: Vec<Entry>,
    pub(super) faults: Vec<(Range<usize>, Complaint)>,
    /// The entries that are not obsolete, by id and original. One without an id has an empty one.
    live: HashMap<(String, String), usize>,
}

pub(super) struct Entry {
    pub(super) item: PoItem,
    /// The bytes of its `msgstr` line.
    pub(super) place: Range<usize>,
}

/// The lines of one entry, each with where it starts.
type Lines<'a> = Vec<(usize, &'a str)>;

impl Complaint {
    pub(crate) fn about_forms(message: String) -> Self {
        Self { message, help: "a name ends in its grammar, as in `Tor {forms: it|dative=dem Tor}`".to_owned() }
    }

    fn new(message: &str, help: &str) -> Self {
        Self { message: message.to_owned(), help: help.to_owned() }
    }
}

impl Entry {
    pub(super) fn id(&self) -> &str {
        self.item.msgctxt.as_deref().unwrap_or_default()
    }

    pub(super) fn text(&self) -> &str {
        self.item.msgstr.first().unwrap_or_default()
    }

    pub(super) fn is_fuzzy(&self) -> bool {
        self.item.flags.iter().any(|flag| flag == "fuzzy")
    }

    /// As gettext has it, a fuzzy translation waits for review.
    pub(super) fn is_usable(&self) -> bool {
        !self.item.obsolete && !self.text().is_empty() && !self.is_fuzzy()
    }
}

/// A line without the mark of an obsolete entry.
fn unmarked(line: &str) -> &str {
    line.strip_prefix("#~").filter(|rest| !rest.starts_with('|')).map_or(line, str::trim_start)
}

/// The library takes a file whole and gives no entry's line, so it is given one entry at a time.
fn split(text: &str) -> Vec<Lines<'_>> {
    let (mut entries, mut start, mut has_translation) = (vec![Lines::new()], 0, false);
    for whole in text.split_inclusive(['\n', '\r']) {
        let line = whole.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let (at, line) = (start + whole.len() - line.len(), line.trim_end());
        start += whole.len();
        if unmarked(line).is_empty() {
            continue;
        }
        if has_translation && ["#", "msgctxt", "msgid"].iter().any(|word| unmarked(line).starts_with(word)) {
            entries.push(Lines::new());
            has_translation = false;
        }
        has_translation |= unmarked(line).starts_with("msgstr");
        entries.last_mut().into_iter().for_each(|entry| entry.push((at, line)));
    }
    entries
}

/// The library passes over what gettext refuses, and would lose words by it.
fn check_line(line: &str, before: &str) -> Result<(), Complaint> {
    let keyword = line.split(|c: char| c == '"' || c.is_whitespace()).next().unwrap_or_default();
    let follows = match keyword {
        "" => !before.is_empty(),
        "msgctxt" => before.is_empty(),
        "msgid" => matches!(before, "" | "msgctxt"),
        "msgid_plural" | "msgstr" => before == "msgid",
        _ if keyword.starts_with("msgstr[") => before == "msgid_plural" || before.starts_with("msgstr["),
        _ => {
            let help = "each line of a text goes in `\"`, and a comment starts with `#`";
            return Err(Complaint::new("this line is no part of an entry", help));
        }
    };
    if !follows {
        return Err(Complaint::new(
            "this line is out of place",
            "an entry is one `msgctxt`, one `msgid` and one `msgstr`",
        ));
    }
    let help = "put straight quotes, `\"`, around it, and write `\\\"` for one inside it";
    let unquoted = || Complaint::new("this text is not in one pair of quotes", help);
    let mut letters = line[keyword.len()..].trim_start().strip_prefix('"').ok_or_else(unquoted)?.chars();
    loop {
        match letters.next().ok_or_else(unquoted)? {
            '"' => return if letters.next().is_none() { Ok(()) } else { Err(unquoted()) },
            '\\' if !letters.next().is_some_and(|next| "\"\\'?abfnrtvx01234567".contains(next)) => {
                return Err(Complaint::new(
                    "this backslash starts no escape of a `.po` file",
                    "write it twice: `\\\\`",
                ));
            }
            _ => {}
        }
    }
}

impl Catalogue {
    pub(super) fn read(text: &str) -> Self {
        let mut catalogue = Self::default();
        for lines in split(text) {
            if let Err(fault) = catalogue.add(&lines) {
                catalogue.faults.push(fault);
            }
        }
        catalogue
    }

    fn add(&mut self, lines: &Lines) -> Result<(), (Range<usize>, Complaint)> {
        let (mut before, mut place) = ("", 0..0);
        for &(at, line) in lines.iter().filter(|(_, line)| !unmarked(line).starts_with('#')) {
            check_line(unmarked(line), before).map_err(|complaint| (at..at + line.len(), complaint))?;
            let keyword = unmarked(line).split(|c: char| c == '"' || c.is_whitespace()).next().unwrap_or_default();
            if !keyword.is_empty() {
                (before, place) = (keyword, at..at + line.len());
            }
        }
        if !before.is_empty() && !before.starts_with("msgstr") {
            return Err((place, Complaint::new("this entry has no `msgstr`", "the file may have been cut short")));
        }
        let text: String = lines.iter().flat_map(|(_, line)| [line, "\n"]).collect();
        let parsed = parse_po(&nfc(&text));
        let mut file =
            parsed.map_err(|error| (place.clone(), Complaint::new(error.message(), "mend it in an editor")))?;
        let Some(item) = file.items.pop() else {
            if self.heading.headers.is_empty() {
                self.heading = file;
            }
            return Ok(());
        };
        let entry = Entry { item, place };
        let key = (entry.id().to_owned(), entry.item.msgid.clone());
        if !entry.item.obsolete && self.live.insert(key, self.entries.len()).is_some() {
            return Err((entry.place, Complaint::new("this text has an earlier entry too", "remove one of the two")));
        }
        self.entries.push(entry);
        Ok(())
    }

    /// The position of the entry for a text: the one with its id, or else one with none.
    pub(super) fn find(&self, id: &str, original: &str) -> Option<usize> {
        let with = |id: &str| self.live.get(&(id.to_owned(), original.to_owned())).copied();
        with(id).filter(|&at| self.entries[at].is_usable()).or_else(|| with("")).or_else(|| with(id))
    }
}
