//! The world that `new` writes gets a whole society from its libraries.

use std::fs;

use crate::support::Scratch;

const CLAIMS: &str = r#"
test "a few hours hold a whole society" over 20 stories {
  player auto
  always now <= 180
  odds any a in actors where any b in actors where a.Affection(b) > 0.35 and b.Affection(a) > 0.35 between 0.8 and 1
  odds any e in history where e.verb is hostile and e.cause.verb is hostile between 0.8 and 1
  odds any e in history where e.verb == tell and e.news.happened between 0.8 and 1
  odds any e in history where e.verb == tell and not e.news.happened between 0.8 and 1
  odds any e in history where e.verb == promise_broken between 0.8 and 1
}
"#;

#[test]
fn a_bare_cast_yields_friendships_quarrels_rumours_a_lie_and_a_broken_promise() {
    let scratch = Scratch::new();
    scratch.run(&["new", "ferry"]).ok();
    let source = fs::read_to_string(scratch.path("ferry/world.drama")).unwrap();
    let declared = |word| source.lines().filter(|line| line.starts_with(word)).count();
    assert!(source.lines().filter(|line| !line.is_empty()).count() <= 40);
    assert_eq!(["actor ", "stage ", "verb ", "on ", "initiative ", "scene "].map(declared), [5, 2, 0, 0, 0, 0]);
    scratch.write("ferry/claims.drama", CLAIMS).run(&["test", "ferry"]).ok();
}
