//! Finding menu entries by what a player types.

use dramaturg_syntax::nfc;

pub(super) fn folded(text: &str) -> String {
    nfc(text).to_lowercase().replace(['’', '‘'], "'")
}

/// A number in the digits of any keyboard that the players' languages use: ASCII, Arabic, Persian or full-width.
pub(super) fn number(typed: &str) -> Option<usize> {
    let value =
        |c: char, zero: char| u32::from(c).checked_sub(zero.into()).and_then(|digit| char::from_digit(digit, 10));
    let digits = typed.chars().map(|c| ['0', '٠', '۰', '０'].into_iter().find_map(|zero| value(c, zero)));
    digits.collect::<Option<String>>()?.parse().ok()
}

/// The positions of the labels that hold every word typed, in any order and letter case.
pub(super) fn matching(labels: &[String], typed: &str) -> Vec<usize> {
    let typed = folded(typed);
    let fits = |label: String| typed.split_whitespace().all(|word| label.contains(word));
    (0..labels.len()).filter(|&index| fits(folded(&labels[index]))).collect()
}

/// Of the labels that match, those in which each word typed is a whole word, or else all of them.
/// So "south" is not in doubt because there is also a southeast.
pub(super) fn closest(labels: &[String], typed: &str) -> Vec<usize> {
    let words = |text: &str| -> Vec<_> {
        folded(text).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
    };
    let (all, wanted) = (matching(labels, typed), words(typed));
    let is_close = |label: Vec<String>| wanted.iter().all(|word| label.contains(word));
    let close: Vec<_> = all.iter().copied().filter(|&index| is_close(words(&labels[index]))).collect();
    if close.is_empty() { all } else { close }
}

/// The position of the label that is most likely meant: the one typed whole, else the first that starts with
/// those words, else the first of the closest.
pub(super) fn likeliest(labels: &[String], typed: &str) -> Option<usize> {
    let (close, start) = (closest(labels, typed), folded(typed).trim().to_owned() + " ");
    let starts = close.iter().find(|&&index| folded(&labels[index]).starts_with(&start));
    exactly(labels, typed).or(starts.or(close.first()).copied())
}

/// The position of the label that was typed whole.
pub(super) fn exactly(labels: &[String], typed: &str) -> Option<usize> {
    let typed = folded(typed);
    labels.iter().position(|label| folded(label).split_whitespace().eq(typed.split_whitespace()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_in_her_own_digits() {
        assert_eq!(["12", "１２", "١٢", "۱۲"].map(number), [Some(12); 4]);
        assert_eq!(["", "1a", "-1", &"9".repeat(30)].map(number), [None; 4]);
    }

    #[test]
    fn a_whole_word_beats_part_of_one() {
        let labels = ["Go southeast", "Go south, to Zoë’s"].map(str::to_owned);
        assert_eq!(matching(&labels, "south"), [0, 1]);
        assert_eq!(closest(&labels, "South"), [1]);
        assert_eq!(closest(&labels, "sou"), [0, 1]);
        assert_eq!(closest(&labels, "zoe\u{308}'s go"), [1]);
    }

    #[test]
    fn the_likeliest_label_is_the_one_typed_or_begun() {
        let labels = ["Wait for Tom", "Wait", "autosave 2 (1 choice)", "autosave 1 (2 choices)"].map(str::to_owned);
        assert_eq!(["wait", "autosave 1", "tom"].map(|typed| likeliest(&labels, typed)), [Some(1), Some(3), Some(0)]);
    }
}
