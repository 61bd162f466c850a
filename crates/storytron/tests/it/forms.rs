//! One storyworld, saved in the ways that editors and platforms save it.

use dramaturg_storytron::{Translation, translate};

use crate::fixture::{Stw, harbour};

fn xml() -> String {
    harbour().with("<description>One line,\nand another.</description>").xml()
}

fn clean() -> Translation {
    translate(xml().as_bytes()).unwrap()
}

#[test]
fn line_ends_marks_and_spacing_make_no_difference() {
    let forms = [
        format!("\u{feff}{}", xml()),
        xml().replace('\n', "\r\n"),
        xml().replace('\n', "\r"),
        xml().replace(">\n<", "><"),
        xml().replace(">\n<", ">\n\t  <!-- tidied -->\n<"),
        xml().replace('"', "'").replace("'Bob's net'", "\"Bob's net\""),
        xml().replace("Thin gold.", "<![CDATA[Thin gold.]]>"),
        xml().replace('ë', "&#235;"),
        xml().replace('ë', "e\u{308}"),
        xml().replace(">true<", "> TRUE <"),
        xml().replace(">0.03125<", ">3.125E-2<"),
        xml().split_once('\n').unwrap().1.to_owned(),
    ];
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(translate(form.as_bytes()), Ok(clean()), "form {index}");
    }
}

#[test]
fn the_mark_or_else_the_declaration_gives_the_encoding() {
    let marked = format!("\u{feff}{}", xml());
    let latin = xml().replace("UTF-8", "ISO-8859-1");
    let forms: [Vec<u8>; 5] = [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.replace("UTF-8", "UTF-16").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        latin.chars().map(|c| u8::try_from(c).unwrap()).collect(),
        format!("\u{feff}{latin}").into(),
        xml().replace("UTF-8", "UTF-16").into(),
    ];
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(translate(form), Ok(clean()), "form {index}");
    }
}

#[test]
fn a_byte_of_another_encoding_is_placed() {
    let bytes: Vec<u8> = xml().chars().map(|c| u8::try_from(c).unwrap()).collect();
    let refusal = translate(&bytes).unwrap_err();
    assert_eq!(refusal.message, "the bytes here are not UTF-8 text");
    assert_eq!(xml().lines().nth(refusal.line - 1).unwrap().chars().nth(refusal.column - 1), Some('ë'));
}

#[test]
fn before_0_939_a_pronoun_speaks_of_its_own_socket() {
    let world = |version, pronoun, name| {
        let verb = Stw::new().version(version).verb("lend", &[(2, "Prop"), (3, "Actor")]);
        verb.text(2, "Prop", name, "''").text(3, "Actor", &format!("Concat({pronoun}, '?')"), "''").source()
    };
    let current = world("0.939", "AccusativePronoun(This4Actor)", "TheName");
    assert_eq!(world("0.938", "AccusativePronoun", "GenitivePronoun"), current);
    assert_eq!(world("0.937", "AccusativePronoun", "GenitivePronoun"), current);
}

#[test]
fn version_0_937_loses_the_verb_ok() {
    let role = || Stw::new().role("all", "true", &[]);
    let old =
        role().version("0.937").option("OK", "true", "0.5", &[]).link_option(7).option("nod", "true", "0.25", &[]);
    let new = role().option("nod", "true", "0.25", &[]);
    let abort = |world: Stw, verb| world.verb("nod", &[]).abort(&format!("AreSameVerb(ThisVerb, {verb})")).source();
    assert_eq!(abort(old.verb("OK", &[]), "Verb:OK"), abort(new, "?Verb?"));
}

#[test]
fn verbs_may_stand_without_categories() {
    let xml = xml().replace("<categorySet><category Label=\"Small Talk\">", "<verbSet>");
    let files = translate(xml.replace("</category></categorySet>", "</verbSet>").as_bytes()).unwrap().files;
    let verbs =
        |files: &[(String, String)]| files.iter().find(|(path, _)| path.starts_with("verbs/")).cloned().unwrap();
    assert_eq!(verbs(&files), ("verbs/01-verbs.drama".to_owned(), verbs(&clean().files).1));
}
