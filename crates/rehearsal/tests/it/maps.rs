//! The web of verbs.

use dramaturg_rehearsal::map::Map;

use crate::{FLAWED, HOSTILE, VILLAGE, book, stories, timeless};

fn links(map: &Map) -> Vec<String> {
    map.links.iter().map(|link| format!("{} {}", map.nodes[link.from].name, map.nodes[link.to].name)).collect()
}

/// The position and width of each node, read back from a picture that must be well formed.
fn boxes(svg: &str) -> Vec<(f64, f64, f64)> {
    let picture = roxmltree::Document::parse(svg).unwrap();
    let nodes = picture.descendants().filter(|element| element.attribute("class") == Some("node"));
    let frame = |node: roxmltree::Node| {
        let (x, y) = node.attribute("transform")?.strip_prefix("translate(")?.strip_suffix(')')?.split_once(' ')?;
        let width = node.children().find_map(|child| child.attribute("width"))?;
        Some((x.parse().ok()?, y.parse().ok()?, width.parse().ok()?))
    };
    nodes.map(|node| frame(node).unwrap()).collect()
}

#[test]
fn a_weighted_map_as_dot() {
    let book = book(FLAWED);
    insta::assert_snapshot!(book.map(Some(&timeless(&book, stories(1, 30)))).unwrap().to_dot());
}

#[test]
fn scripts_and_rules_are_links_too() {
    let links = links(&book(VILLAGE).map(None).unwrap());
    for link in [
        "vow depart_for",
        "vow promise_broken",
        "depart_for prevent",
        "once_upon_a_time time_alarm",
        "steal vow",
        "alone alone/Sit down",
    ] {
        assert!(links.iter().any(|each| each == link), "{link} is not in {links:?}");
    }
}

#[test]
fn a_neighbourhood_reaches_both_ways() {
    let around = |name, depth| book(VILLAGE).map(None).unwrap().around(name, depth);
    assert_eq!(links(&around("Steal", 1).unwrap()), ["tease steal", "steal vow"]);
    assert!(links(&around("steal", 2).unwrap()).contains(&"once_upon_a_time tease".to_owned()));
    assert!(around("stael", 1).unwrap_err().to_string().contains("the nearest names are steal"));
}

#[test]
fn another_worlds_report_is_refused() {
    let refusal = book(VILLAGE).map(Some(&timeless(&book(FLAWED), stories(1, 1)))).unwrap_err();
    assert_eq!(refusal.to_string(), "the report is of \"Flawed\"; rehearse this one again");
}

#[test]
fn no_two_verbs_overlap_in_a_sparse_or_a_crowded_picture() {
    let tangle = (0..40).map(|at| {
        format!(
            "verb v{at} {{ role r {{ option v{}; option v{}; option v{at} }} }}\n",
            (at * 7 + 1) % 40,
            (at * 3 + 2) % 40
        )
    });
    let empty = "world \"Void\" { protagonist Ada }\nactor Ada { }\n";
    for world in [VILLAGE.to_owned(), format!("{empty}{}", tangle.collect::<String>()), empty.to_owned()] {
        let map = book(&world).map(None).unwrap();
        let boxes = boxes(&map.to_svg().unwrap());
        assert_eq!(boxes.len(), map.nodes.len());
        for (at, one) in boxes.iter().enumerate() {
            assert!(
                boxes[..at]
                    .iter()
                    .all(|other| (one.0 - other.0).abs() >= (one.2 + other.2) / 2.0 || (one.1 - other.1).abs() >= 26.0)
            );
        }
    }
}

#[test]
fn a_worlds_text_stays_text() {
    let map = book(&HOSTILE.replace("alert(1)", "\u{1b}\u{ffff}")).map(None).unwrap();
    let svg = map.to_svg().unwrap();
    assert_eq!(boxes(&svg).len(), 2);
    assert!(!svg.contains("<script") && !svg.contains("<img"));
    // Without what is quoted, there is one arrow.
    let dot = map.to_dot().replace("\\\\", "").replace("\\\"", "");
    assert_eq!(dot.split('"').step_by(2).collect::<String>().matches("->").count(), 1, "{dot}");
}
