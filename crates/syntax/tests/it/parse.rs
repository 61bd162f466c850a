//! Precedence, line joining and recovery.

use dramaturg_syntax::{Fault, Kind, MAX_NESTING, Node, parse};

/// An expression with parentheses around each part that has parts of its own.
fn grouped(source: &str) -> String {
    fn show(node: &Node) -> String {
        let mut parts: Vec<_> = node.tokens().map(|token| (token.range().start, token.text().to_owned())).collect();
        parts.extend(node.nodes().map(|child| (child.range().start, show(&child))));
        parts.sort();
        let inside = parts.into_iter().map(|part| part.1).collect::<Vec<_>>().join(" ");
        match node.kind() {
            Kind::Member | Kind::Call | Kind::Text => node.to_string(),
            Kind::Name | Kind::Literal | Kind::Clause => inside,
            _ => format!("({inside})"),
        }
    }
    let parsed = parse(&format!("fn f() = {source}\nfn g() = 1"));
    assert_eq!(parsed.errors(), [], "{source}");
    show(&parsed.root().nodes().next().unwrap().clause("=").unwrap())
}

/// The line and the sort of each error.
fn faults(source: &str) -> Vec<(usize, Fault)> {
    let line = |at| source[..at].matches('\n').count() + 1;
    parse(source).errors().iter().map(|error| (line(error.range.start), error.fault)).collect()
}

#[test]
fn operators_bind_in_their_order() {
    for (source, expected) in [
        ("a - b - c * -d.e", "((a - b) - (c * (- d.e)))"),
        ("not a == b and c or d otherwise e", "((((not (a == b)) and c) or d) otherwise e)"),
        ("exists a + b and c is K", "((exists (a + b)) and (c is K))"),
        ("a or if b then c else d or e", "(a or (if b then c else (d or e)))"),
        ("a and any x in l where b and c", "(a and (any x in l where (b and c)))"),
        ("best x in l where any y in m where b by c", "(best x in l where (any y in m where b) by c)"),
        ("e matches a does not v and b", "((e matches (a does not v)) and b)"),
    ] {
        assert_eq!(grouped(source), expected);
    }
}

#[test]
fn keywords_are_contextual() {
    assert_eq!(grouped("count + first * text"), "(count + (first * text))");
    assert_eq!(grouped("exists and invent or ask"), "((exists and invent) or ask)");
    assert_eq!(grouped("exists to and to in all"), "((exists to) and (to in all))");
    assert_eq!(faults("prop trait { }\nverb verb(text: text, stage: stage) { option perform; option nothing(1) }"), []);
}

#[test]
fn a_line_goes_on_after_an_operator_and_before_a_joining_word() {
    for source in ["a and\nb", "a // why\n\nand b", "a and // why\r\nb", "a\rand b"] {
        assert_eq!(grouped(source), "(a and b)");
    }
    assert_eq!(grouped("\nf(a,\nb\n) +\nc"), "(f(a,\nb\n) + c)");
    assert_eq!(faults("fn f() = a\n+ b"), [(2, Fault::Unexpected)]);
}

#[test]
fn an_unfinished_line_does_not_swallow_the_next() {
    let source =
        "verb v {\n  do {\n    set a =\n    set b = (1\n    set c = \"x\n    set d = 0,5\n    set e = 1\n  }\n}";
    let expected = [(3, Fault::Unexpected), (4, Fault::Unclosed), (5, Fault::Unclosed), (6, Fault::DecimalComma)];
    assert_eq!(faults(source), expected);
    assert_eq!(parse(source).root().descendants().filter(|node| node.kind() == Kind::Set).count(), 5);
}

#[test]
fn a_missing_brace_is_placed_by_the_indentation() {
    let source = "verb a {\n  role r {\n    feel Sad 0.1\n  role s { }\n}\nverb b { }\n";
    assert_eq!(faults(source), [(2, Fault::Unclosed)]);
    assert_eq!(parse(source).root().nodes().count(), 2);
    assert_eq!(faults("actor A {\nmale\nactor B { }\n"), [(1, Fault::Unclosed)]);
}

#[test]
fn slips_come_with_an_edit_that_mends_them() {
    for (slip, mended) in [
        ("actor A { about “Hi” }", "actor A { about \"Hi\" }"),
        ("actor A { about \"Hi”\n}", "actor A { about \"Hi\"\n}"),
        ("actor A { about “Hi\" }", "actor A { about \"Hi\" }"),
        ("actor A { name 'Al'; about \"Al's\" }", "actor A { name \"Al\"; about \"Al's\" }"),
        ("actor A { Sad –0.5 }", "actor A { Sad -0.5 }"),
        ("actor A { Sad -0,5 }", "actor A { Sad -0.5 }"),
        ("actor A { Sad: 0.5 }", "actor A { Sad 0.5 }"),
        ("actor A ｛ }", "actor A { }"),
        ("atcor A { }", "actor A { }"),
        ("# note", "// note"),
        ("fn f() = a && b", "fn f() = a and b"),
        ("fn f() = a&&b", "fn f() = a and b"),
        ("fn f() = !a", "fn f() = not a"),
        ("fn f() = a = b", "fn f() = a == b"),
        ("fn f() = a ≥ b", "fn f() = a >= b"),
        ("fn f() { a = 1 }", "fn f() { set a = 1 }"),
    ] {
        let parsed = parse(slip);
        let [error] = parsed.errors() else { panic!("{slip}: {:?}", parsed.errors()) };
        let mut text = slip.to_owned();
        text.replace_range(error.range.clone(), error.replacement.as_ref().expect(slip));
        assert_eq!(text, mended);
    }
}

#[test]
fn a_comma_between_two_values_is_not_a_slip() {
    assert_eq!(faults("stage S { at 0,5 }\nfn f() = g(0,5) + [1,2]\u{a0}+\u{200b} 3"), []);
}

#[test]
fn every_way_of_nesting_has_a_limit_and_spoils_one_declaration() {
    let shapes: [fn(usize) -> String; 8] = [
        |n| format!("fn f() = {}1{}", "(".repeat(n), ")".repeat(n)),
        |n| format!("fn f() = {}1{}", "(1 + ".repeat(n), ")".repeat(n)),
        |n| format!("fn f() = 1{}", " + 1".repeat(n)),
        |n| format!("fn f() = a{}", ".b".repeat(n)),
        |n| format!("fn f() = {}1", "if a then 1 else ".repeat(n)),
        |n| format!("fn f() = {}1{}", "\"{g(".repeat(n / 2), ")}\"".repeat(n / 2)),
        |n| format!("fn f() {{ {}{{ }} }}", "if a { } else ".repeat(n - 1)),
        |n| format!("var v: {}bool{}", "[".repeat(n), "]".repeat(n)),
    ];
    for shape in shapes {
        assert_eq!(faults(&shape(MAX_NESTING)), [], "{}", shape(2));
        for depth in [MAX_NESTING + 2, 5000] {
            assert_eq!(
                faults(&(shape(depth) + "\nvar x")),
                [(1, Fault::TooDeep), (2, Fault::Unexpected)],
                "{}",
                shape(2)
            );
        }
    }
}
