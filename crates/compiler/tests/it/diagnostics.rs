//! What is reported, and where.
//!
//! In the files under `refused/`, a line that must draw a diagnostic ends in `//~`, the code, and
//! any words that the message or its help must hold. No other line may draw one.

use dramaturg_compiler::{compile, explanations, render};

use crate::{source, with_base};

#[track_caller]
fn draws_what_it_says(text: &str) {
    let marks = text.lines().zip(1..).filter_map(|(line, number)| Some((number, line.split_once("//~ ")?.1)));
    let marks: Vec<_> = marks.map(|(line, mark)| (line, mark.split_once(' ').unwrap_or((mark, "")))).collect();
    let found = with_base(text).diagnostics;
    let expected: Vec<_> = marks.iter().map(|(line, (code, _))| (*line, *code)).collect();
    let places: Vec<_> = found.iter().map(|each| (each.line, each.code)).collect();
    assert_eq!(places, expected, "{}", render(&found, &[source(text)], false));
    for (each, (_, (_, words))) in found.iter().zip(marks) {
        let said = format!("{} {}", each.message, each.help.as_ref().unwrap());
        assert!(said.contains(words), "line {}: {said}", each.line);
    }
}

#[test]
fn faults_in_declarations() {
    draws_what_it_says(include_str!("refused/declarations.drama"));
}

#[test]
fn faults_in_scripts() {
    draws_what_it_says(include_str!("refused/scripts.drama"));
}

#[test]
fn faults_inside_values() {
    draws_what_it_says(include_str!("refused/values.drama"));
}

#[test]
fn the_slips_of_a_new_writer() {
    draws_what_it_says(include_str!("refused/slips.drama"));
}

#[test]
fn each_fix_mends_what_it_is_offered_for() {
    let text = include_str!("refused/slips.drama");
    let fixable: Vec<_> = with_base(text).diagnostics.into_iter().filter(|each| each.fix.is_some()).collect();
    assert!(fixable.len() > 20);
    for fault in fixable {
        let (fix, mut mended) = (fault.fix.unwrap(), text.to_owned());
        mended.replace_range(fix.range.clone(), &fix.replacement);
        let line = fault.line + fix.replacement.matches('\n').count();
        let left = with_base(&mended).diagnostics.into_iter().find(|each| each.line == line);
        assert_eq!(left, None, "after mending: {}", fault.message);
    }
}

#[test]
fn warnings() {
    draws_what_it_says(include_str!("refused/warnings.drama"));
}

#[test]
fn a_syntax_error_hides_nothing_on_other_lines() {
    draws_what_it_says(
        "atcor Bob { location Hall } //~ syntax\n\
         verb greet(friend actor) { //~ syntax\n\
           role r when me == friend and { //~ syntax\n\
             option greet(Bbo) //~ unknown-name `Bob`\n\
             feel Happy (0.5 //~ unclosed\n\
             feel Hapy 0.5 //~ unknown-name `Happy`\n\
           }\n\
         }",
    );
}

#[test]
fn each_example_draws_its_code_and_nothing_else() {
    for each in explanations().filter(|each| !each.example.is_empty()) {
        let is_whole = each.example.starts_with("world") || each.code == "no-world";
        let found = if is_whole { compile(&[source(each.example)], &|_| false) } else { with_base(each.example) };
        let codes: Vec<_> = found.diagnostics.iter().map(|found| (found.code, found.severity)).collect();
        assert_eq!(codes, [(each.code, each.severity)]);
    }
}

#[test]
fn columns_count_characters_whatever_the_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        let text =
            format!("\u{feff}// é{end}actor Zoë {{ about \"{}\"; location Ha\u{308}ll }}{end}", "🙂".repeat(100));
        let found = serde_json::to_value(with_base(&text).diagnostics).unwrap();
        let expected = serde_json::json!([{
            "severity": "error", "code": "unknown-name", "message": "there is no stage called `Ha\u{308}ll`",
            "help": "did you mean `Hall`?", "file": "test.drama", "line": 2, "column": 132,
        }]);
        assert_eq!(found, expected);
    }
}

#[test]
fn a_fault_is_shown_under_its_line_without_control_codes() {
    let text = "actor Bob {\r\tabout \"\u{1b}[2J\"; location Hal\r}\rprop \u{7}";
    insta::assert_snapshot!(render(&with_base(text).diagnostics, &[source(text)], false), @r#"
    error[unknown-name]: there is no stage called `Hal`
     --> test.drama:2:25
      |
    2 |     about "�[2J"; location Hal
      |                            ^^^
      |
      = help: did you mean `Hall`?

    error[odd-character]: the control character U+0007 is not part of the language
     --> test.drama:4:6
      |
    4 | prop �
      |      ^
      |
      = help: remove it, or put it inside a text
    "#);
}
