//! What starts a scene, and what keeps it from playing.

use dramaturg_rehearsal::why::Question;

use crate::book;

const INN: &str = r#"world "Inn" { protagonist Ada; time_limit 12 }
var open: bool
var coins: number = 0
stage Hall { }
stage Yard { at 1, 0 }
actor Ada { location Hall }
actor Bram { location Yard; dont_move_me }
fn is_rich() = coins > 5
plotpoint bell at 4 { do { set Bram.dont_move_me = false; move Bram to Hall; set Bram.dont_move_me = true } }
plotpoint unlock at 8 { do { set open = true } }
plotpoint lock at 99 { do { set open = false } }
verb earn { do { adjust coins by 1 } }
verb wave { }
verb spit { }
scene welcome with Ada when now == 2 { }
scene feast with Ada, Bram when open and is_rich() { }
scene thanks with Ada when played(welcome) and (any e in history where e.verb == wave)
  and not any e in history where e.verb == spit { }"#;

#[test]
fn what_kept_a_scene_from_playing() {
    let book = book(INN);
    let accounts = ["feast", "Welcome"].map(|scene| book.why_scene(&Question::default(), scene).unwrap().to_text());
    insta::assert_snapshot!(accounts.join("\n"));
    let unknown = book.why_scene(&Question::default(), "earn").unwrap_err().to_string();
    assert_eq!(unknown, "the world has no scene called `earn`; it has welcome, feast and thanks");
}

#[test]
fn a_scenes_account_keeps_up_as_its_story_grows_and_is_cut_back() {
    let (book, mut recording) = (book(&INN.replace("time_limit 12", "time_limit 400")), None);
    for (minutes, scene) in [(150, "feast"), (300, "feast"), (90, "feast"), (200, "thanks"), (200, "feast")] {
        let question = Question { minutes, ..Question::default() };
        let earlier = recording.take();
        let recording = recording.insert(book.record(&question, earlier).unwrap());
        assert_eq!(book.explain_scene(recording, scene), book.why_scene(&question, scene));
    }
}

#[test]
fn the_map_links_a_scene_to_what_can_make_its_condition_true() {
    let map = book(INN).map(None).unwrap();
    let links = map.links.iter().filter(|link| link.ways == ["when"]);
    let mut links: Vec<_> = links.map(|link| [link.from, link.to].map(|at| &*map.nodes[at].name).join(" ")).collect();
    links.sort();
    assert_eq!(links, ["earn feast", "unlock feast", "wave thanks", "welcome thanks"]);
}
