//! Brings a catalogue up to date with its world. No translation is ever dropped.

use std::collections::{HashMap, HashSet};

use ferrocat_po::{Header, MsgStr, PoItem, SerializeOptions, stringify_po};

use super::catalogue::{Catalogue, Entry};
use super::{ANYONE, Line, Provenance, Script, locales};
use crate::{Diagnostic, Source};

/// Starts the note that gives a fuzzy translation's earlier original.
const WAS: &str = "Was: ";

/// Left-over translations of one declaration that a new text is compared with, and how much of each.
const COMPARED: usize = 100;
const COMPARED_BYTES: usize = 400;

/// How alike two texts must be for one to count as the other, reworded.
const ALIKE: f64 = 0.4;

/// What a catalogue should have an entry for.
#[derive(Clone, Debug)]
pub struct Wanted {
    /// Its `msgctxt`.
    pub id: String,
    /// Its `msgid`.
    pub text: String,
    /// For the translator.
    pub notes: Vec<String>,
    /// `file:line`.
    pub place: Option<String>,
    /// Whether it already comes in the language, and so has an entry only if it had one.
    pub is_supplied: bool,
    /// What a new entry starts with.
    pub suggestion: String,
}

/// What an updated catalogue holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Entries with a translation.
    pub translated: usize,
    /// Those whose original has changed since.
    pub fuzzy: usize,
    /// Those with none.
    pub missing: usize,
    /// Translations of texts that the world no longer has.
    pub obsolete: usize,
}

impl Script {
    /// What a catalogue in this language is for. With `built_in`, that includes what the engine has in it already.
    pub fn wanted(&self, language: &str, built_in: bool) -> Vec<Wanted> {
        let shipped = locales::shipped(language).map(Catalogue::read).unwrap_or_default();
        let is_needed = |line: &&Line| {
            line.is_translatable() && (line.provenance != Provenance::World || language != self.language)
        };
        let wanted = |line: &Line| {
            let mut speakers: Vec<_> =
                line.speech.iter().flat_map(|each| &each.speakers).filter(|each| *each != ANYONE).cloned().collect();
            speakers.dedup();
            let facts = [
                ("In", line.context.clone()),
                ("When", line.condition.clone().unwrap_or_default()),
                ("Spoken by", speakers.join(", ")),
            ];
            let facts =
                facts.into_iter().filter(|(_, fact)| !fact.is_empty()).map(|(label, fact)| format!("{label}: {fact}"));
            let own = shipped.find(&line.id, &line.text).filter(|_| line.provenance == Provenance::BuiltIn);
            Wanted {
                id: line.id.clone(),
                text: line.text.clone(),
                notes: line.notes.iter().cloned().chain(facts).collect(),
                place: (!line.file.is_empty()).then(|| format!("{}:{}", line.file, line.line)),
                is_supplied: match line.provenance {
                    Provenance::World => false,
                    Provenance::Library => locales::is_english(language),
                    Provenance::BuiltIn => !built_in && (own.is_some() || locales::is_english(language)),
                },
                suggestion: own.map(|entry| shipped.entries[entry].text().to_owned()).unwrap_or_default(),
            }
        };
        self.lines.iter().filter(is_needed).map(wanted).collect()
    }
}

fn has_work(entry: &Entry) -> bool {
    entry.item.msgstr.iter().any(|text| !text.is_empty()) || !entry.item.comments.is_empty()
}

fn owner(id: &str) -> &str {
    id.rsplit_once('.').map_or(id, |(owner, _)| owner)
}

fn likeness(one: &str, other: &str) -> f64 {
    let [one, other] = [one, other].map(|text| &text[..text.floor_char_boundary(COMPARED_BYTES)]);
    strsim::sorensen_dice(one, other)
}

/// For each wanted text, the old entry that goes on as its own.
fn pair_up(wanted: &[Wanted], old: &[Entry]) -> Vec<Option<usize>> {
    let (mut pairs, mut taken) = (vec![None; wanted.len()], vec![false; old.len()]);
    // Where two fit, one with work in it comes first, and then one that is not obsolete.
    let mut order: Vec<usize> = (0..old.len()).filter(|&at| old[at].item.msgid_plural.is_none()).collect();
    order.sort_by_key(|&at| (!has_work(&old[at]), old[at].item.obsolete));
    type Key = for<'t> fn(&'t str, &'t str) -> (&'t str, &'t str);
    let passes: [Key; 4] = [|id, text| (id, text), |id, _| (id, ""), |_, text| ("", text), |id, _| (owner(id), "")];
    for (pass, key) in passes.into_iter().enumerate() {
        let mut free: HashMap<_, Vec<usize>> = HashMap::new();
        for &at in order.iter().filter(|&&at| !taken[at] && (pass == 0 || has_work(&old[at]))) {
            free.entry(key(old[at].id(), &old[at].item.msgid)).or_default().push(at);
        }
        let mut offers = Vec::new();
        for (position, each) in
            wanted.iter().enumerate().filter(|(at, each)| pairs[*at].is_none() && (pass < 2 || !each.is_supplied))
        {
            let candidates = free.get(&key(&each.id, &each.text)).into_iter().flatten().take(COMPARED);
            let score = |at: usize| if pass < 3 { 1.0 } else { likeness(&each.text, &old[at].item.msgid) };
            offers.extend(candidates.map(|&at| (score(at), position, at)).filter(|(score, ..)| *score >= ALIKE));
        }
        offers.sort_by(|one, other| other.0.total_cmp(&one.0));
        for (_, position, at) in offers {
            if pairs[position].is_none() && !taken[at] {
                (pairs[position], taken[at]) = (Some(at), true);
            }
        }
    }
    pairs
}

fn entry_for(wanted: &Wanted, old: Option<&Entry>) -> PoItem {
    let mut item = old.map_or_else(
        || PoItem { msgstr: MsgStr::from(wanted.suggestion.clone()), ..PoItem::new(2) },
        |old| old.item.clone(),
    );
    let mut was = item.extracted_comments.iter().find(|note| note.starts_with(WAS)).cloned();
    match old {
        Some(old) if old.is_fuzzy() && was.is_some() => {}
        Some(old) if old.item.msgid != wanted.text && !old.text().is_empty() => {
            was = Some(format!("{WAS}{}", old.item.msgid));
            (!old.is_fuzzy()).then(|| item.flags.push("fuzzy".to_owned()));
        }
        _ => was = None,
    }
    let notes = wanted.notes.iter().chain(&was).map(|note| super::listing::one_line(note));
    item.extracted_comments = notes.collect();
    item.references = wanted.place.iter().map(|place| place.replace(char::is_control, " ")).collect();
    PoItem { msgctxt: Some(wanted.id.clone()), msgid: wanted.text.clone(), obsolete: false, ..item }
}

/// The catalogue as it should now be, given the file as it is. One that cannot be read gives its errors.
pub fn update(
    file: &Source,
    title: &str,
    language: &str,
    wanted: &[Wanted],
) -> Result<(String, Tally), Vec<Diagnostic>> {
    let Catalogue { mut heading, entries, faults, .. } = Catalogue::read(&file.text);
    if !faults.is_empty() {
        let faults = faults.into_iter().take(crate::limits::DIAGNOSTICS);
        return Err(faults
            .map(|(bytes, fault)| {
                Diagnostic::error("bad-translation", fault.message, file, bytes).with_help(fault.help)
            })
            .collect());
    }
    let pairs = pair_up(wanted, &entries);
    let kept = wanted.iter().zip(&pairs).filter(|(each, old)| !each.is_supplied || old.is_some());
    heading.items = kept.map(|(each, old)| entry_for(each, old.map(|at| &entries[at]))).collect();
    let paired: HashSet<usize> = pairs.into_iter().flatten().collect();
    let key = |item: &PoItem| (item.msgctxt.clone(), item.msgid.clone());
    let mut positions: HashMap<_, _> = heading.items.iter().enumerate().map(|(at, item)| (key(item), at)).collect();
    for (_, entry) in entries.iter().enumerate().filter(|(at, entry)| !paired.contains(at) && has_work(entry)) {
        // gettext refuses two entries for one text, even if one is obsolete.
        if let Some(&twin) = positions.get(&key(&entry.item)) {
            let texts =
                entry.item.msgstr.iter().map(|text| format!("Also translated as: {}", text.replace('\n', "\\n")));
            heading.items[twin].comments.extend(entry.item.comments.iter().cloned().chain(texts));
            continue;
        }
        positions.insert(key(&entry.item), heading.items.len());
        let obsolete = entry.item.obsolete || !entry.id().starts_with("form.");
        heading.items.push(PoItem {
            obsolete,
            references: Default::default(),
            extracted_comments: Default::default(),
            ..entry.item.clone()
        });
    }
    set_headers(&mut heading.headers, title, language);
    let text = stringify_po(&heading, &SerializeOptions::default());
    let is_crlf = file.text.find(['\r', '\n']).is_some_and(|at| file.text[at..].starts_with("\r\n"));
    Ok((if is_crlf { text.replace('\n', "\r\n") } else { text }, tally(&heading.items)))
}

fn set_headers(headers: &mut Vec<Header>, title: &str, language: &str) {
    const TYPE: (&str, &str) = ("Content-Type", "text/plain; charset=UTF-8");
    let (title, language) = (super::listing::one_line(title), language.replace('-', "_"));
    let usual = [
        ("Project-Id-Version", &*title),
        ("PO-Revision-Date", ""),
        ("Last-Translator", ""),
        ("Language-Team", ""),
        ("Language", &language),
        ("MIME-Version", "1.0"),
        TYPE,
        ("Content-Transfer-Encoding", "8bit"),
    ];
    for (key, value) in usual {
        match headers.iter_mut().find(|header| header.key.eq_ignore_ascii_case(key)) {
            Some(header) if key == TYPE.0 => header.value = value.to_owned(),
            Some(_) => {}
            None => headers.push(Header { key: key.to_owned(), value: value.to_owned() }),
        }
    }
}

fn tally(items: &[PoItem]) -> Tally {
    let mut tally = Tally::default();
    for item in items {
        *match item.msgstr.first().unwrap_or_default() {
            _ if item.obsolete => &mut tally.obsolete,
            "" => &mut tally.missing,
            _ if item.flags.iter().any(|flag| flag == "fuzzy") => &mut tally.fuzzy,
            _ => &mut tally.translated,
        } += 1;
    }
    tally
}
