//! Telling a paste from typing, where the terminal sends both as keys. Windows always does.

use std::time::Duration;

use ratatui::crossterm::event::KeyCode;

use super::terminal::Input;

/// Keys that are closer than this came together. A Windows console passes on a paste in pieces.
const TOGETHER: Duration = Duration::from_millis(if cfg!(windows) { 10 } else { 0 });

/// Once it is known to be a paste, its next piece is worth a longer wait.
const SAME_PASTE: Duration = Duration::from_millis(50);

/// How long to wait for another key that belongs with these.
pub(super) fn patience(burst: &[Input]) -> Duration {
    // Its start is enough to go by, and a long paste is then not read again for each key.
    if burst.len() > 200 || pasted(burst, cfg!(windows)).is_some() { SAME_PASTE } else { TOGETHER }
}

pub(super) fn character(input: &Input) -> Option<char> {
    match input {
        Input::Key(KeyCode::Char(c)) => Some(*c),
        Input::Key(KeyCode::Enter) => Some('\n'),
        Input::Key(KeyCode::Tab) => Some('\t'),
        _ => None,
    }
}

/// The text of keys that came together, if they are a paste in which a line break would make a choice.
///
/// Where a paste is mostly marked as one, a single line may be typing that a slow link has held up,
/// so it takes a second line. Where it is `never_marked`, any line break among other keys will do.
pub(super) fn pasted(burst: &[Input], never_marked: bool) -> Option<String> {
    let text: String = burst.iter().map_while(character).collect();
    let (first, rest) = text.split_once('\n')?;
    let is_paste = if never_marked { !first.is_empty() || !rest.is_empty() } else { !rest.trim().is_empty() };
    is_paste.then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_paste(keys: &str, never_marked: bool) -> bool {
        let key = |c| Input::Key(if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) });
        let text = pasted(&Vec::from_iter(keys.chars().map(key)), never_marked);
        text.inspect(|text| assert_eq!(text, keys)).is_some()
    }

    #[test]
    fn several_lines_are_a_paste_everywhere_and_one_key_nowhere() {
        for never_marked in [false, true] {
            assert!(["one\ntwo", "1\n1\n", "\nword"].iter().all(|keys| is_paste(keys, never_marked)));
            assert!(!["\n", "a", "word"].iter().any(|keys| is_paste(keys, never_marked)));
        }
    }

    #[test]
    fn one_line_is_a_paste_only_where_pastes_are_never_marked() {
        assert!(["word\n", "\n\n"].iter().all(|keys| is_paste(keys, true) && !is_paste(keys, false)));
    }
}
