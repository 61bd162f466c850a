//! Finding menu entries by what a player types.

use dramaturg_syntax::nfc;

fn folded(text: &str) -> String {
    nfc(text).to_lowercase().replace(['’', '‘'], "'")
}

/// The positions of the labels that hold every word typed, in any order and letter case.
pub(super) fn matching(labels: &[String], typed: &str) -> Vec<usize> {
    let typed = folded(typed);
    let fits = |label: String| typed.split_whitespace().all(|word| label.contains(word));
    (0..labels.len()).filter(|&index| fits(folded(&labels[index]))).collect()
}

/// The position of the label that was typed whole.
pub(super) fn exactly(labels: &[String], typed: &str) -> Option<usize> {
    let typed = folded(typed);
    labels.iter().position(|label| folded(label).split_whitespace().eq(typed.split_whitespace()))
}
