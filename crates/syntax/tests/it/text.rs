//! What texts say.

use dramaturg_syntax::{Kind, Piece, parse, pieces, quote};

/// The pieces of a text, with forms as `<a|b>` and placeholders as `<…>`.
fn said(source: &str) -> String {
    let parsed = parse(&format!("fn f() = {source}"));
    assert_eq!(parsed.errors(), [], "{source}");
    let show = |piece| match piece {
        Piece::Prose(words) => words,
        Piece::Forms(first, second) => format!("<{first}|{second}>"),
        _ => "<…>".to_owned(),
    };
    pieces(&parsed.root().descendants().find(|node| node.kind() == Kind::Text).unwrap()).into_iter().map(show).collect()
}

#[test]
fn forms_are_told_from_divisions() {
    assert_eq!(
        said(r#""{go/goes} {don't go/doesn’t go} {/s} {a / b} {a/b/c} {a/2}""#),
        "<go|goes> <don't go|doesn’t go> <|s> <…> <…> <…>"
    );
}

#[test]
fn placeholders_hold_texts_of_their_own() {
    assert_eq!(said(r#""a{f("b {c}", "}")}{"d"}{if e then "f" else "g"}z""#), "a<…><…><…>z");
    assert_eq!(said(r#""{exists "a \"b\""}{not "c" in d}{any e in f where "g" == e}""#), "<…><…><…>");
}

#[test]
fn long_texts_lose_their_common_indentation() {
    for end in ["\n", "\r\n", "\r"] {
        let source =
            "\"\"\"  \n    one  \n\n      {two}\n    th\\\n      ree \\\n    four\\n\n  \"\"\"".replace('\n', end);
        assert_eq!(said(&source), "one\n\n  <…>\nthree four\n");
    }
    assert_eq!(said("\"\"\"say \"no\"\"\"\""), "say \"no\"");
    assert_eq!(said("\"\"\"first\n     second\"\"\""), "first\nsecond");
}

#[test]
fn a_quoted_text_says_what_it_was_given() {
    for text in ["", " a\n  b ", "\"{a/b}\" \\n \\", "\"\""] {
        assert_eq!(said(&quote(text)), text);
    }
    assert_eq!(said("\"Zoe\u{308}\""), "Zoë");
}
