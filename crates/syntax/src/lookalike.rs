//! Signs that word processors, other keyboards and other languages put in place of ours.

use unicode_normalization::UnicodeNormalization;

/// The sign that was probably meant.
pub(crate) fn meant(sign: &str) -> Option<String> {
    let known = match sign {
        "–" | "—" | "‐" | "‑" | "−" => "-",
        "×" | "·" => "*",
        "÷" => "/",
        "≠" | "<>" | "!==" => "!=",
        "===" => "==",
        "≤" | "=<" => "<=",
        "≥" | "=>" => ">=",
        "、" | "،" => ",",
        "。" | "٫" => ".",
        "&&" | "&" => "and",
        "||" | "|" => "or",
        "!" => "not",
        _ => {
            let plain: String = sign.nfkc().collect();
            let ours = plain.len() == 1 && "{}()[],;:.=+-*/%<>0123456789".contains(&plain);
            return ours.then_some(plain);
        }
    };
    Some(known.to_owned())
}

/// The marks that could close a text opened by `mark`, if that is a quotation mark but not ours.
pub(crate) fn closers(mark: char) -> Option<&'static [char]> {
    match mark {
        '“' | '”' | '„' | '‟' | '＂' => Some(&['”', '“', '＂', '"']),
        '«' | '»' => Some(&['»', '«']),
        '「' => Some(&['」']),
        '‘' | '’' | '‚' | '\'' => Some(&['’', '‘', '\'']),
        _ => None,
    }
}

/// Names a sign so that a reader can tell it from the one that it looks like.
pub(crate) fn describe(sign: &str) -> String {
    let Some(first) = sign.chars().next().filter(|c| !c.is_ascii_graphic()) else {
        return format!("`{sign}`");
    };
    let name = match first {
        '“' | '”' | '„' | '‟' | '‘' | '’' | '‚' => "the curly quote",
        '«' | '»' | '「' => "the quotation mark",
        '–' | '—' | '‐' | '‑' => "the dash",
        '−' => "the typeset minus",
        '\u{ff01}'..='\u{ff5e}' => "the full-width sign",
        _ if first.is_control() => return format!("the control character U+{:04X}", first as u32),
        _ => "the character",
    };
    format!("{name} `{first}` (U+{:04X})", first as u32)
}
