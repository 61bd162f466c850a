//! Bytes as text, a sixteenth shorter than base 64. published-worker.js reads it.
//!
//! It is Ascii85 with other digits, since the standard ones include characters that JSON in a page has to escape.

/// The printable characters from `#` on, without `<` and `\`.
fn digit(value: u32) -> char {
    let code = b'#' + value as u8;
    let code = code + u8::from(code >= b'<');
    char::from(code + u8::from(code >= b'\\'))
}

/// Five digits for each four bytes, and one more than its bytes for a last group of fewer.
pub(crate) fn encode(bytes: &[u8]) -> String {
    let digits = |group: &[u8]| {
        let number = u32::from_be_bytes(std::array::from_fn(|at| group.get(at).copied().unwrap_or(0)));
        (0..5).rev().take(group.len() + 1).map(move |power| digit(number / 85_u32.pow(power) % 85))
    };
    bytes.chunks(4).flat_map(digits).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_digits_need_no_escape() {
        let digits = String::from_iter((0..85).map(digit));
        assert!(digits.as_bytes().is_sorted_by(|a, b| a < b) && !digits.contains(['<', '\\', '"']));
        assert_eq!([encode(&[0, 0, 0, 86]), encode(&[0])], ["###$$", "##"]);
    }
}
