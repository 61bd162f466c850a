//! Source at the limits compiles, and source past them is refused.

use dramaturg_compiler::limits::{CHAIN, DIAGNOSTICS, SOURCE_BYTES};
use dramaturg_syntax::MAX_NESTING;
use dramaturg_world::limits::LIST_NESTING;

use crate::{with_base, world};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

#[track_caller]
fn refused(text: &str, code: &str) {
    let found = with_base(text);
    let codes: Vec<_> = found.diagnostics.iter().filter(|each| each.is_error()).map(|each| each.code).collect();
    assert!(found.world.is_none() && codes.iter().all(|each| *each == code), "{codes:?}");
}

#[test]
fn the_deepest_source_fits_a_test_thread() {
    let n = MAX_NESTING - 1;
    world(&format!("fn f() = {}now{}", "(1 + ".repeat(n), ")".repeat(n)));
    world(&format!("fn g(n: number) = n\nfn f() = {}1{}", "g(".repeat(n), ")".repeat(n)));
    world(&format!("relation R: actor\nfn f() = {}Ann{}", "Ann.R(".repeat(n), ")".repeat(n)));
    world(&format!("fn f() = {}1{}", "\"{".repeat(n), "}\"".repeat(n)));
    world(&format!("fn f() {{ {}{{ }} }}", "if true { } else ".repeat(n)));
    world(&format!("scene s with Ann {{ {}{} }}", "reply \"a\" { ".repeat(n), "}".repeat(n)));
}

#[test]
fn what_lowering_adds_counts_as_nesting() {
    refused(&format!("fn f() = {}true{}", "(true != ".repeat(150), ")".repeat(150)), "too-deep");
    refused(&format!("fn f() = \"{}\"", "{if true}".repeat(5000)), "too-deep");
}

#[test]
fn lists_nest_no_deeper_than_the_engine_takes() {
    let written = |levels| format!("var deep: {}number{}", "[".repeat(levels), "]".repeat(levels));
    let inferred = |levels| lines(levels, |n| format!("fn f{}() = [f{n}()]", n + 1)) + "fn f0() = 1";
    for source in [&written as &dyn Fn(usize) -> String, &inferred] {
        world(&source(LIST_NESTING));
        refused(&source(LIST_NESTING + 1), "too-deep");
    }
}

#[test]
fn a_keyed_trait_counts_though_nothing_has_it() {
    let words = lines(2000, |n| format!("w{n}"));
    refused(&format!("words W {{ {words} }}\n{}", lines(60, |n| format!("prop trait T{n}(W)"))), "too-large");
}

#[test]
fn chains_have_an_end() {
    let functions = |count| lines(count, |n| format!("fn f{}() = f{n}() + f{n}()", n + 1)) + "fn f0() = 1";
    assert_eq!(world(&functions(CHAIN - 1)).functions.len(), CHAIN);
    refused(&functions(3000), "too-deep");
    refused(&(lines(500, |n| format!("kind K{n} : K{} {{ }}", n + 1)) + "kind K500 { }"), "too-deep");
    let includes = lines(500, |n| format!("options o{n} {{ include o{} }}", n + 1));
    refused(&(includes + "options o500 { }\ninitiative i { include o0 }"), "too-deep");
}

#[test]
fn defaults_that_call_each_other_do_not_multiply() {
    let text = lines(60, |n| format!("fn f{}(a: number = f{n}() + f{n}()) = a", n + 1)) + "fn f0() = 1";
    assert_eq!(world(&text).functions.len(), 121);
}

#[test]
fn repetition_has_a_budget() {
    let padding = "x".repeat(50_000);
    let doubling = lines(40, |n| format!("options o{n} {{ include o{0}; include o{0} }}", n + 1));
    refused(&format!("{doubling}options o40 {{ // {padding}\n}}\ninitiative i {{ include o0 }}"), "too-large");
    let tagged = lines(1000, |n| format!("verb v{n} {{ tags t }}"));
    refused(&format!("{tagged}on t {{ // {padding}\n}}"), "too-large");
    let cast = lines(1000, |n| format!("actor A{n} : K {{ }}"));
    refused(&format!("{cast}kind K {{ about \"{padding}\" }}"), "too-large");
}

#[test]
fn sizes_have_limits() {
    refused(&" ".repeat(SOURCE_BYTES), "too-large");
    refused(&format!("fn f() {{\n{}}}", lines(101, |n| format!("let a{n} = 1"))), "too-large");
    let words = lines(4000, |n| format!("w{n}"));
    refused(
        &format!("words W {{ {words} }}\ntrait T(W)\n{}", lines(2600, |n| format!("actor A{n} {{ }}"))),
        "too-large",
    );
}

#[test]
fn a_flood_of_warnings_leaves_room_for_an_error() {
    let found = with_base(&(lines(2000, |n| format!("prop p{n} {{ picture \"a\" }}")) + "fn f() = x\nactor B { x }"));
    assert_eq!(found.diagnostics.iter().filter(|each| each.is_error()).count(), 2);
    assert_eq!(with_base(&lines(3000, |n| format!("prop p{n} {{ takes }}"))).diagnostics.len(), DIAGNOSTICS + 1);
}
