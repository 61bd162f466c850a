//! Writing to the terminal.
//!
//! Commands never use `println!`, which panics on a closed pipe. They write to [`stdout`] and pass
//! the error up, and `main` ends quietly.

use std::{
    fmt,
    io::{self, BufWriter, Write},
};

use anyhow::Result;
use serde::Serialize;

/// A failure that the user has already been told about: the exit status is 1, and nothing more is printed.
#[derive(Debug)]
pub(crate) struct Reported;

impl fmt::Display for Reported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the world has errors")
    }
}

impl std::error::Error for Reported {}

/// Buffered standard output, for results. Flush it at the end, so that a failure is seen.
pub(crate) fn stdout() -> impl Write {
    BufWriter::new(io::stdout().lock())
}

/// Whether the error is only that nobody reads the output any more.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let direct = cause.downcast_ref::<io::Error>().map(io::Error::kind);
        let kind = direct.or_else(|| cause.downcast_ref::<serde_json::Error>()?.io_error_kind());
        kind == Some(io::ErrorKind::BrokenPipe)
    })
}

/// Writes one line to standard error, made [`safe`].
pub(crate) fn note(line: impl fmt::Display) {
    // There is nowhere left to report that standard error is closed.
    let _ = writeln!(io::stderr(), "{}", safe(&line.to_string()));
}

/// Writes diagnostics to standard error, in colour if it shows colour.
pub(crate) fn diagnostics(render: impl FnOnce(bool) -> String) {
    let coloured = anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
    let _ = anstream::stderr().write_all(render(coloured).as_bytes());
}

/// Whether a terminal would obey this character, or reorder the line for it.
fn obeyed(c: char) -> bool {
    c.is_control() && c != '\n' || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A world's text as it may be sent to a terminal. Line breaks stay, a tab becomes a space, and
/// any other control code becomes a visible sign.
pub(crate) fn safe(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\t', " ").replace(obeyed, "\u{fffd}")
}

/// Writes a value as one line of JSON, with every control code escaped.
pub(crate) fn json_line(out: &mut impl Write, value: &impl Serialize) -> Result<()> {
    let mut line = serde_json::to_string(value)?;
    line.push('\n');
    let mut written = 0;
    // JSON itself only demands it below U+0020. In UTF-8, the others start with one of these bytes.
    for at in memchr::memchr3_iter(0x7f, 0xc2, 0xe2, line.as_bytes()) {
        if let Some(c) = line[at..].chars().next().filter(|&c| obeyed(c)) {
            write!(out, "{}\\u{:04x}", &line[written..at], u32::from(c))?;
            written = at + c.len_utf8();
        }
    }
    Ok(out.write_all(&line.as_bytes()[written..])?)
}

/// A count with its noun: "1 error", "2 errors".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_never_reach_the_terminal() {
        assert_eq!(
            safe("a\u{1b}[2J\u{9b}\u{7}\r\u{202e}\tb\r\nc"),
            "a\u{fffd}[2J\u{fffd}\u{fffd}\u{fffd}\u{fffd} b\nc"
        );
    }

    #[test]
    fn json_escapes_them_without_loss() {
        let (text, mut out) = ("é\u{1b}\u{9b}\u{7f}\u{202e}!", Vec::new());
        json_line(&mut out, &text).unwrap();
        assert_eq!(str::from_utf8(&out).unwrap(), "\"é\\u001b\\u009b\\u007f\\u202e!\"\n");
        assert_eq!(serde_json::from_slice::<String>(&out).unwrap(), text);
    }
}
