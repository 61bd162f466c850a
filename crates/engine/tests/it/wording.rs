//! How a line reads: capitals, articles, agreement, gaps, speech and emphasis.

use dramaturg_engine::{Budget, Control, Emphasis, Narration, Passage, Step, Story, World};

use crate::properties::load;

const CAST: &str = r#"
stage Hall { }
actor Nell { male false; location Hall }
actor Cook { name "the cook"; location Hall }
actor Guest { name "de Vries"; male false; form dative "der de Vries" }
actor Twins { name "the twins"; plural }
actor Children { name "the children"; plural }
prop apple { }
prop unicorn { }
prop hourglass { }
prop boots { plural; pronouns she }
var rain: bool
var note: text = "*kept*"
fn aside(): text = "{say Cook}*No*.{end}"
fn the(item: prop): text = "{item}"
fn after(words: text): text = "Then {words}"
"#;

pub(crate) fn passages(world: &World, minutes: u32) -> Vec<Passage> {
    let mut story = Story::new(world, 1);
    story.set_control(world.protagonist(), Control::Auto).unwrap();
    while let Step::Witnessed(_) = story.advance(Budget::through(minutes)) {}
    story.storybook(world.protagonist()).unwrap().to_vec()
}

/// Speech is in `<Speaker:…>`, and emphasis in `_` or `__` or `___`.
pub(crate) fn marked(passage: &Passage) -> String {
    assert_eq!(passage.spans.iter().map(|span| &*span.text).collect::<String>(), passage.text);
    let span = |span: &dramaturg_engine::Span| {
        let marks = [None, Some(Emphasis::Italic), Some(Emphasis::Bold)].iter().position(|each| *each == span.emphasis);
        let text = format!("{0}{1}{0}", "_".repeat(marks.unwrap_or(3)), span.text);
        span.speaker.as_ref().map_or(text.clone(), |speaker| format!("<{speaker}:{text}>"))
    };
    passage.spans.iter().map(span).collect()
}

#[track_caller]
fn assert_reads(language: &str, cases: &[(&str, &str)]) {
    let lines = cases.iter().enumerate().map(|(at, (text, _))| format!("plotpoint p{at} at 1 {{ text \"{text}\" }}\n"));
    let heading = format!("world \"W\" {{ protagonist Nell; language \"{language}\" }}");
    let read = passages(&load(&format!("{heading}{CAST}{}", String::from_iter(lines))), 1);
    assert_eq!(Vec::from_iter(read.iter().map(marked)), Vec::from_iter(cases.iter().map(|case| case.1)));
}

#[test]
fn capitals_start_sentences_and_nothing_else() {
    assert_reads(
        "en",
        &[
            ("Mr. {Guest} and Dr. {Guest}. {Guest}!", "Mr. de Vries and Dr. de Vries. De Vries!"),
            ("({Cook}.) {Cook}. [{Cook}] “{Cook}”", "(The cook.) The cook. [The cook] “the cook”"),
            ("No. — {Cook} came — {Cook} left.", "No. — The cook came — the cook left."),
            ("“Why?” {Cook} asks. “So.” {Cook} goes.", "“Why?” the cook asks. “So.” The cook goes."),
            ("{Nell as lower}, {Hall as lower}, {Cook as capital}", "you, hall, The cook"),
            ("{Nell: you=well|other=so}. {apple as indefinite}.", "Well. An apple."),
        ],
    );
}

#[test]
fn articles_and_verbs_fit_their_names() {
    assert_reads(
        "en",
        &[
            ("x {[unicorn, hourglass, boots] as indefinite}", "x a unicorn, an hourglass and boots"),
            ("x {Cook as indefinite}, the {Cook}, {the(apple) as indefinite}", "x a cook, the cook, an apple"),
            ("x {Twins.possessive} {Children.possessive} {Nell.possessive}", "x the twins' the children's your"),
            (
                "{Twins} {hurt/hurts} {Twins.themself}. {Twins.they} {cry/cries}.",
                "The twins hurt themselves. They cry.",
            ),
            ("{Nell} {wait/waits}. The {apple} {fall/falls}.", "You wait. The apple falls."),
            ("{Cook} {see/sees} that the {boots} {leak/leaks}.", "The cook sees that the boots leak."),
            ("{Nell}, with the {apple} {go/goes}", "You, with the apple go"),
            ("{Guest as dative}, {Cook as dative}, {Guest.name as dative}", "Der de Vries, the cook, der de Vries"),
        ],
    );
}

#[test]
fn the_first_form_that_fits_is_taken() {
    assert_reads(
        "en",
        &[
            ("x {Nell: you.he=a|you.she=b|you=c} {boots: she.plural=d} {apple: vowel=e|other=f}", "x b d e"),
            ("x {0: 0=no coins|other=coins} {2: one=a coin|other={2} coins\\|}", "x no coins 2 coins|"),
            (
                "x {[Cook, Guest]: one=is|other=are} {up: up=aloft|other=away} {rain: true=wet|false=dry}",
                "x are aloft dry",
            ),
        ],
    );
}

#[test]
fn what_prints_nothing_leaves_no_gap() {
    assert_reads(
        "en",
        &[
            ("a {if rain}b{end} c {if rain}d{end}.", "a c."),
            ("{if rain}a{end} {Cook} {Cook.about} b {if rain}c{end}", "The cook b"),
            ("a\\n{if not rain}\\nb\\n{end}\\nc\\n{if rain}\\nd\\n{end}", "a\nb\nc"),
            ("a\\n\\n{if rain}b{end}\\n\\nc", "a\n\nc"),
            ("a  b{if not rain} c{end} ({if rain}d{end} e)", "a  b c (e)"),
            ("{for a in cast where a.location == Hall}{a} {nod/nods}. {end}", "You nod. The cook nods."),
        ],
    );
}

#[test]
fn emphasis_follows_commonmark() {
    assert_reads(
        "en",
        &[
            ("*a* **b** ***c*** *d **e** f*", "_a_ __b__ ___c___ _d ____e____ f_"),
            ("3 * 4 * 5, \\*a\\*, *b *, **c*", "3 * 4 * 5, *a*, *b *, *_c_"),
            ("un*seen*ly a*“b”*c *{Cook}*", "un_seen_ly a*“b”*c _the cook_"),
            ("*a**b* {note} *c\\n\\nd*", "_a**b_ *kept* *c\n\nd*"),
        ],
    );
}

#[test]
fn speech_has_its_speaker_and_the_languages_marks() {
    assert_reads(
        "en",
        &[
            ("{say Cook}{Guest} said {say Guest}*no*{end}.{end}", "“<Cook:De Vries said ‘><Guest:_no_><Cook:’.>”"),
            ("a {say Cook}{if rain}b{end}{end} c", "a c"),
            ("{aside()} {after(aside())}", "“<Cook:_No_><Cook:.>” Then “<Cook:_No_><Cook:.>”"),
        ],
    );
    assert_reads("de", &[("{say Cook}Ja.{end} {Nell as dative} {Cook.they as dative}", "„<Cook:Ja.>“ Dir ihm")]);
    assert_reads("fr", &[("{say Cook}{Nell} ?{end}", "«\u{a0}<Cook:Vous ?>\u{a0}»")]);
}

#[test]
fn lists_numbers_and_plurals_come_from_cldr() {
    assert_reads("en-US", &[("{[1, 2, 1928.5]}", "1, 2, and 1928.5")]);
    assert_reads("es", &[("x {[\"a\", \"b\"]}; {[\"a\", \"iris\"]}; {-2.5}", "x a y b; a e iris; -2,5")]);
    assert_reads("pl", &[("x {for n in [1, 22, 25, 1.5]}{n: one=a|few=b|many=c|other=d}{end}", "x abcd")]);
    assert_reads("ar-EG", &[("{12.5} {2: two=a|other=b}{103: few=c|other=d}", "١٢٫٥ ac")]);
    assert_reads("tr", &[("{\"iyi\"}", "İyi")]);
}

#[test]
fn no_new_word_is_reserved() {
    let world = load(
        r#"world "W" { protagonist A }
        trait plural: bool; trait form: number; var say: number = 1; var for: number = 2; var as: number = 3
        actor A { plural; form 4 }
        on once_upon_a_time { text "{say} {say + for} {as} {A.form} {A.plural}" }"#,
    );
    assert_eq!(passages(&world, 0)[0].text, "1 3 3 4 true");
}

#[test]
fn a_line_has_its_id_and_tags_and_a_save_keeps_them() {
    let world = load(
        r#"world "W" { protagonist A }; stage S { }; actor A { location S }; actor B { location S }
        on once_upon_a_time { do { have B do scoff } }
        verb scoff { say "*Ha*." #scoff tags icy, close_up when now < 5 }"#,
    );
    let mut story = Story::new(&world, 1);
    story.set_narration(Narration::Everything);
    let Step::Witnessed(passage) = story.advance(Budget::minutes(5)) else { panic!() };
    assert_eq!((passage.line.as_deref(), marked(&passage)), (Some("scoff"), "<B:_Ha_><B:.>".to_owned()));
    assert_eq!(passage.tags, ["icy", "close_up"]);
    let (loaded, _) = Story::load(&world, &story.save()).unwrap();
    assert_eq!(loaded.page(1).map(|page| (page.line, page.spans)), Some((passage.line.clone(), passage.spans.clone())));
    assert_eq!(loaded.storybook("A").unwrap(), [passage]);
}

#[test]
fn lines_that_all_have_a_condition_come_before_a_librarys_and_leave_it_the_rest() {
    let world = load(
        r#"use mud
        world "W" { protagonist A }; stage S { }; actor A { location S }
        plotpoint often every 1 { do { have A do inventory } }
        on inventory { text "Mine." when now < 3 }"#,
    );
    let read: Vec<_> = passages(&world, 3).into_iter().map(|passage| passage.text).collect();
    assert_eq!(read[..2], ["Mine.", "Mine."]);
    assert!(read[2].contains("empty"), "{read:?}");
}

#[test]
fn a_report_tells_how_things_stood_for_what_its_reader_knows_now() {
    let world = load(
        r#"world "W" { protagonist A }; stage S { }; stage T { }
        actor A { location S; unaware_of poker }; actor B { location T }; prop poker { owner B; carried }
        var score: number
        fn tool(): text = if viewer.knows(poker) then "{poker.owner.possessive} poker" else "something"
        on once_upon_a_time { do { have B do force } }
        verb force { report "{subject} used {tool()} at {score}{for p in subject.props}, holding {p}{end}"; do { set score = 1 } }
        plotpoint later at 3 { do { set poker.owner = A; reveal poker to A } }
        plotpoint recap at 4 { text "{first e in history where e.verb == force}." }"#,
    );
    let mut story = Story::new(&world, 1);
    while story.advance(Budget::through(3)) != Step::Paused {}
    for mut story in [Story::load(&world, &story.save()).unwrap().0, story] {
        let Step::Witnessed(recap) = story.advance(Budget::minutes(5)) else { panic!() };
        assert_eq!(recap.text, "B used B's poker at 0, holding poker.");
    }
}
