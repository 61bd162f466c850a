//! Capitals, and where sentences start and end.

/// Bytes that are looked at to tell whether a sentence starts.
const LOOK_BACK: usize = 200;

const STOPS: [char; 9] = ['.', '!', '?', '。', '！', '？', '؟', '।', '۔'];

/// Each opens a quotation or a bracket if a word follows at once.
const OPENERS: [char; 15] = ['"', '\'', '“', '‘', '«', '»', '„', '‚', '‹', '「', '『', '(', '[', '¿', '¡'];

const CLOSERS: [char; 12] = ['"', '\'', '”', '’', '»', '«', '“', '›', '」', '』', ')', ']'];

const DASHES: [char; 3] = ['—', '–', '―'];

/// The text with its first letter changed. That may come after a quotation mark or a bracket.
fn recased(text: &str, change: impl Fn(char, &mut String)) -> String {
    let (marks, rest) = text.split_at(text.len() - text.trim_start_matches(OPENERS).len());
    let (mut changed, mut letters) = (marks.to_owned(), rest.chars());
    letters.next().into_iter().for_each(|first| change(first, &mut changed));
    changed + letters.as_str()
}

/// In Turkish and Azerbaijani, the dot of an i belongs to it in either case.
pub(crate) fn capitalised(text: &str, keeps_dots: bool) -> String {
    recased(text, |first, changed| match first {
        'i' if keeps_dots => changed.push('İ'),
        // Georgian has capitals only for whole words.
        'ა'..='ჿ' => changed.push(first),
        _ => changed.extend(first.to_uppercase()),
    })
}

pub(crate) fn lowered(text: &str, keeps_dots: bool) -> String {
    if keeps_dots { text.replace('I', "ı").replace('İ', "i").to_lowercase() } else { text.to_lowercase() }
}

pub(crate) fn first_lowered(text: &str, keeps_dots: bool) -> String {
    recased(text, |first, changed| *changed += &lowered(first.encode_utf8(&mut [0; 4]), keeps_dots))
}

/// Whether a word after `text` would start a sentence. `None` if it would start the text.
pub(crate) fn starts_sentence(text: &str, abbreviations: &[String]) -> Option<bool> {
    // Most words follow another.
    if let [.., letter, b' '] = text.as_bytes()
        && letter.is_ascii_alphanumeric()
    {
        return Some(false);
    }
    let tail = &text[text.floor_char_boundary(text.len().saturating_sub(LOOK_BACK))..];
    // French sets a no-break space inside its quotation marks.
    let tight = tail.trim_end_matches(['\u{a0}', '\u{202f}']);
    let tail = tail.strip_suffix("« ").unwrap_or(if tight.ends_with(['«', '‹']) { tight } else { tail });
    let before_marks = tail.trim_end_matches(OPENERS);
    let before_dash = before_marks.trim_end().strip_suffix(DASHES).unwrap_or(before_marks);
    let before = before_dash.trim_end();
    let space = &before_dash[before.len()..];
    if before.is_empty() {
        return None;
    } else if space.contains("\n\n") || space.contains('\n') && before_dash.len() < before_marks.len() {
        return Some(true);
    }
    let last_word = before.rsplit(|c: char| c.is_whitespace() || OPENERS.contains(&c)).next().unwrap_or_default();
    let is_abbreviation = || abbreviations.iter().any(|each| each == last_word);
    // A question in quotes may go on with who asked it, but a full stop is one either way.
    let unquoted = before.trim_end_matches(|c| CLOSERS.contains(&c) || c.is_whitespace());
    let has_stop = unquoted.ends_with('.') || before.ends_with(STOPS);
    Some(!space.is_empty() && has_stop && !is_abbreviation())
}

pub(crate) fn has_stop(text: &str) -> bool {
    text.contains(STOPS)
}

pub(crate) fn ends_in_stop(text: &str, trails_off: bool) -> bool {
    let unquoted =
        text.trim_end_matches(|c: char| CLOSERS.contains(&c) && !matches!(c, ')' | ']') || c.is_whitespace());
    unquoted.ends_with(STOPS) || trails_off && unquoted.ends_with('…')
}

/// Whether it starts with a mark that follows its word without a space.
pub(crate) fn clings(text: &str) -> bool {
    text.starts_with(STOPS) || text.starts_with([',', ';', ':', ')', ']', '”', '،', '、', '\n'])
}

/// Whether a word would follow it without a space.
pub(crate) fn awaits_word(text: &str) -> bool {
    // Either guillemet may close a quotation, even after a space.
    let before_marks = text.trim_end_matches(|c| OPENERS.contains(&c) && !matches!(c, '«' | '»'));
    before_marks.is_empty() || before_marks.ends_with([' ', '\n', '\u{a0}', '\u{202f}'])
}
