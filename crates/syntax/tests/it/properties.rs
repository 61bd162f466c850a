//! What holds for any text, tried on damaged copies of a sample.

use dramaturg_syntax::{Kind, Token, format, parse};
use rand_xoshiro::{
    SplitMix64,
    rand_core::{RngCore, SeedableRng},
};

pub(crate) const SAMPLE: &str = include_str!("sample.drama");

const SPLICES: &[&str] = &[
    "",
    "\n",
    " // note\n",
    "\r",
    " ",
    ";",
    "\"",
    "\"\"\"",
    "{",
    "}",
    "(",
    ")",
    "[",
    "\\",
    "“",
    "é🙂",
    "\0",
    " and ",
    ",",
];

fn comments(source: &str) -> Vec<String> {
    let tokens = parse(source).root().all_tokens().filter(|token| token.kind() == Kind::Comment);
    tokens.map(|token| token.text().trim_end().to_owned()).collect()
}

fn holds_for(source: &str) {
    let parsed = parse(source);
    assert_eq!(parsed.root().to_string(), source);
    assert!(parsed.errors().iter().all(|error| source.get(error.range.clone()).is_some()), "{source}");
    if let Ok(once) = format(source) {
        assert_eq!(format(&once).as_ref(), Ok(&once), "{source}");
        assert_eq!(comments(&once), comments(source));
        assert_eq!(format(&format!("\n{source}\n\n")).unwrap(), once.replace("\r\n", "\n"), "left as it was: {source}");
    }
}

#[test]
fn any_text_is_kept_whole_and_formats_to_a_fixed_point() {
    let declarations: Vec<_> = parse(SAMPLE).root().nodes().map(|node| node.to_string()).collect();
    let mut random = SplitMix64::seed_from_u64(1);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    for _ in 0..3000 {
        let mut source = declarations[below(declarations.len())].clone();
        for _ in 0..=below(3) {
            let tokens: Vec<_> = parse(&source).root().all_tokens().map(|token: Token| token.range()).collect();
            let token = tokens[below(tokens.len())].clone();
            let end = if below(4) == 0 { token.end } else { token.start };
            let splice = SPLICES[if below(2) == 0 { below(6) } else { below(SPLICES.len()) }];
            source.replace_range(token.start..end, splice);
        }
        holds_for(&source);
    }
}
