//! Lines of input, however they end.

use std::io::{BufRead, Bytes};

use anyhow::{Result, ensure};

use crate::output::safe;

/// In bytes.
const LONGEST_LINE: usize = 100_000;

pub(super) struct Lines<R> {
    input: Bytes<R>,
    /// Whether the last line ended in CR. To wait and see if LF follows would hold up its answer.
    after_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input: input.bytes(), after_return: false }
    }

    /// The next line, trimmed and safe to show.
    pub(super) fn read(&mut self) -> Result<Option<String>> {
        let mut line = Vec::new();
        loop {
            let byte = self.input.next().transpose()?;
            match (byte, std::mem::replace(&mut self.after_return, byte == Some(b'\r'))) {
                (None, _) if line.is_empty() => return Ok(None),
                (Some(b'\n'), true) => {}
                (None | Some(b'\r' | b'\n'), _) => break,
                (Some(byte), _) => line.push(byte),
            }
            ensure!(line.len() <= LONGEST_LINE, "a line of input may have at most {LONGEST_LINE} bytes");
        }
        ensure!(!matches!(line[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]), "the input is in UTF-16; give it in UTF-8");
        Ok(Some(safe(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim())))
    }
}
