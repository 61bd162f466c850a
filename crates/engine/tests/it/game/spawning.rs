//! The `spawn` statement.

use dramaturg_engine::{Deed, Story, Value, World};

use super::{pages, through};
use crate::properties::load;

/// A story in which Ann has done a deed with this script.
fn after(script: &str) -> (World, Story) {
    let world = load(&format!(
        r#"world "Births" {{ protagonist Ann }}
        relation Kin
        var runs: number
        var nobody: actor
        stage Hut {{ }}
        stage Field {{ }}
        kind Villager {{ location Field; dont_move_me }}
        actor Ann {{ location Hut; dont_move_me; active false }}
        prop bread {{ in_play false }}
        fn spawn(times: number) {{ adjust runs by times }}
        initiative cry every 2 when me is Villager {{ option wail {{ inclination 0.5 }} }}
        verb wail {{ }}
        verb bear {{ do {{ {script} }} }}"#
    ));
    let mut story = Story::new(&world, 1);
    story.record(Deed::new("Ann", "bear", [])).unwrap();
    (world, story)
}

#[test]
fn newcomers_are_set_up_by_their_block_and_saved() {
    let (world, mut story) = after(
        r#"spawn baby: Villager named "Child of {subject.name}" pronouns she {
             set baby.Kin(subject) = 0.5
             spawn loaf: bread carried_by baby { set loaf.visible = false }
           }
           spawn twin: Ann on Field
           set runs = count a in actors where a is Villager"#,
    );
    let (mut loaded, losses) = Story::load(&world, &story.save()).unwrap();
    assert!(losses.is_empty());
    for story in [&mut story, &mut loaded] {
        assert_eq!(Vec::from_iter(story.actors()), ["Ann", "Villager@1", "Ann@3"]);
        assert_eq!(story.name("Villager@1").unwrap(), "Child of Ann");
        let values: [(_, Value); 7] = [
            ("Villager@1.Kin(Ann)", 0.5.into()),
            ("Villager@1.location", "Hut".into()),
            ("Villager@1.male", false.into()),
            ("bread@2.owner", "Villager@1".into()),
            ("bread@2.visible", false.into()),
            ("Ann@3.location", "Field".into()),
            ("runs", 1.0.into()),
        ];
        values.into_iter().for_each(|(path, value)| assert_eq!(story.get(path).unwrap(), value, "{path}"));
        through(story, 6);
    }
    let deeds = |story| Vec::from_iter(pages(story).into_iter().map(|page| (page.minute, page.subject, page.verb)));
    assert_eq!(deeds(&story), deeds(&loaded));
    assert!(deeds(&story).iter().any(|(_, subject, _)| subject == "Child of Ann"));
}

#[test]
fn with_none_or_nowhere_nothing_is_made_and_the_block_does_not_run() {
    for clause in ["on Nowhere", "on nobody.location", "carried_by nobody", "carried_by Fate"] {
        let (_, story) = after(&format!("spawn loaf: bread {clause} {{ adjust runs by 1 }}"));
        assert_eq!((story.props().len(), story.get("runs").unwrap()), (1, 0.0.into()), "{clause}");
    }
}

#[test]
fn a_long_name_is_cut_and_a_blank_one_is_left_out() {
    let (_, story) = after(&format!(r#"spawn a: Villager named "{}"; spawn b: Villager named " ""#, "語".repeat(400)));
    assert_eq!(story.name("Villager@1").unwrap(), "語".repeat(333));
    assert_eq!(story.name("Villager@2").unwrap(), "Villager");
}

#[test]
fn a_procedure_may_be_called_spawn() {
    assert_eq!(after("spawn(3)").1.get("runs").unwrap(), 3.0.into());
}
