//! The standard layout.

use dramaturg_syntax::format;

use crate::properties::SAMPLE;

#[track_caller]
fn becomes(source: &str, expected: &str) {
    assert_eq!(format(source).unwrap(), expected);
    assert_eq!(format(expected).unwrap(), expected);
}

#[test]
fn the_sample_is_restored_from_flat_and_from_wide_spacing() {
    let is_text = |line: &&str| line.contains("{other.they}") || line.contains("{call/calls}");
    let flat: Vec<_> = SAMPLE.lines().map(|line| if is_text(&line) { line } else { line.trim_start() }).collect();
    becomes(&flat.join("\n"), SAMPLE);
    becomes(&SAMPLE.replace(" = ", "\t=\u{a0} ").replace("; ", " ;; ").replace("\n\n", "\n \n\n"), SAMPLE);
}

#[test]
fn a_block_is_on_one_line_or_spread_out() {
    becomes("actor A:K{male;\n\n\nSad 0.1;}\nverb v{\n\n}", "actor A : K {\n  male\n\n  Sad 0.1\n}\nverb v { }\n");
    becomes("fn f() {\nif a {\nend\n}\nelse {end}\n}", "fn f() {\n  if a {\n    end\n  }\n  else { end }\n}\n");
}

#[test]
fn the_question_of_a_choose_may_start_a_line() {
    let source = "options o {\n  option perform choose p in me.promises\n    ask \"Which?\"\n}\n";
    becomes(&source.replace("    ask", "ask"), source);
    let (list, question) = ("x".repeat(60), "y".repeat(50));
    becomes(
        &format!("options o {{\noption v(choose a in {list} ask \"{question}\")\n}}"),
        &format!("options o {{\n  option v(choose a in {list}\n    ask \"{question}\")\n}}\n"),
    );
}

#[test]
fn comments_stay_where_they_are() {
    becomes(
        "\n//a \nverb v {//b\n\n//c\ndo { end };//d\n//e\n\n}//f\nfn f() = g(1,//g\n//h\n2)\n\n//i",
        "//a\nverb v {  //b\n  //c\n  do { end }  //d\n  //e\n}  //f\nfn f() = g(1,  //g\n  //h\n  2)\n\n//i\n",
    );
}

#[test]
fn a_long_line_breaks_at_its_loosest_joints() {
    let long = "x".repeat(60);
    becomes(
        &format!("role r {{ option v {{ inclination 0.5 when {long} and {long} because \"so\" }} }}"),
        &format!(
            "role r {{\n  option v {{\n    inclination 0.5\n      when {long}\n      and {long}\n      because \"so\"\n  }}\n}}\n"
        ),
    );
    becomes(&format!("words w {{ {long}, y, {long} }}"), &format!("words w {{\n  {long}, y,\n  {long}\n}}\n"));
}

#[test]
fn windows_line_ends_are_kept() {
    becomes(&SAMPLE.replace('\n', "\r\n").replace(" = ", "="), &SAMPLE.replace('\n', "\r\n"));
    becomes("\u{feff}use a\ruse b\r", "use a\nuse b\n");
    becomes(" \n", "");
}

#[test]
fn broken_source_is_refused() {
    assert_eq!(format("actor A {").unwrap_err()[0].message, "this `{` is never closed");
}
