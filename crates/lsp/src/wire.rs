//! Reading an editor's messages. `lsp-server`'s own reader gives up at text that is not valid Unicode,
//! which editors do send.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::json;

/// The next message, or why it is not one. It is an error only if the messages can no longer be told apart.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<serde_json::Result<Message>>> {
    let invalid = |what: &str| io::Error::new(io::ErrorKind::InvalidData, format!("a message from the editor {what}"));
    let mut length = None;
    loop {
        let mut line = String::new();
        if input.read_line(&mut line)? == 0 {
            return Ok(None);
        }
        match line.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => length = value.trim().parse().ok(),
            Some(_) => {}
            None if line.trim().is_empty() => break,
            None => return Err(invalid("has a malformed header")),
        }
    }
    let mut body = Vec::new();
    input.take(length.ok_or_else(|| invalid("has no Content-Length"))?).read_to_end(&mut body)?;
    replace_unpaired_surrogates(&mut body);
    Ok(Some(serde_json::from_str(&String::from_utf8_lossy(&body))))
}

/// Tells the editor of a message that could not be understood, and so has no id to answer by.
pub(crate) fn refuse(output: &mut impl Write, fault: &serde_json::Error) -> io::Result<()> {
    let code = if fault.is_data() { ErrorCode::InvalidRequest } else { ErrorCode::ParseError };
    let error = json!({ "code": code as i32, "message": fault.to_string() });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

/// Each becomes U+FFFD, which is one UTF-16 code unit too, so that positions still agree.
fn replace_unpaired_surrogates(json: &mut [u8]) {
    const ESCAPE: &[u8] = br"\ufffd";
    let unit = |json: &[u8], at: usize| {
        let digits = json.get(at..at + ESCAPE.len())?.strip_prefix(br"\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while let Some(gap) = json.get(at..).and_then(|rest| rest.iter().position(|&byte| byte == b'\\')) {
        at += gap;
        at += match unit(json, at) {
            Some(0xd800..0xdc00) if matches!(unit(json, at + ESCAPE.len()), Some(0xdc00..0xe000)) => 2 * ESCAPE.len(),
            Some(0xd800..0xe000) => {
                json[at..at + ESCAPE.len()].copy_from_slice(ESCAPE);
                ESCAPE.len()
            }
            // The next character is escaped, and may be a backslash.
            _ => 2,
        };
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_unpaired_surrogates_are_replaced() {
        let mut json = br"\ud83d\ude42 \uD83D\uD83D\uDE42 \ude42 \\ud83d \\\ud83d\n \u00e9 \ud8".to_vec();
        super::replace_unpaired_surrogates(&mut json);
        assert_eq!(json, br"\ud83d\ude42 \ufffd\uD83D\uDE42 \ufffd \\ud83d \\\ufffd\n \u00e9 \ud8");
    }
}
