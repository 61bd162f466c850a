//! `dramaturg lsp`. The server's features are tested in its own crate.

use crate::support::Scratch;

fn framed(messages: &[&str]) -> String {
    messages.iter().map(|message| format!("Content-Length: {}\r\n\r\n{message}", message.len())).collect()
}

#[test]
fn it_answers_on_standard_output_and_ends_as_the_protocol_says() {
    let start = r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}"#;
    let (stop, exit) = (r#"{"jsonrpc":"2.0","id":2,"method":"shutdown"}"#, r#"{"jsonrpc":"2.0","method":"exit"}"#);
    let scratch = Scratch::new();
    let said = scratch.run_typing(&["lsp", "--stdio"], &framed(&[start, stop, exit])).ok();
    assert!(said.starts_with("Content-Length: ") && said.contains("\"hoverProvider\":true"), "{said}");
    scratch.run_typing(&["lsp"], &framed(&[start, exit])).refused();
    scratch.run_typing(&["lsp"], "hello\n").refused();
}
