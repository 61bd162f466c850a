//! Each of a game's calls.

use dramaturg_engine::{
    Budget, Control, Deed, Emphasis, Error, Happening, Journal, JournalEntry, Narration, Offer, Phase, Pronouns, Spawn,
    Step, Story, Subscription, Travel, Value,
};

use super::{GAME, deed, hamlet, pages, through};
use crate::properties::load;

/// Nobody in it does anything unprompted.
fn quiet_hamlet() -> Story {
    let source = GAME
        .replace("initiative mingle {", "initiative mingle when me.by_hand {")
        .replace("when me is Villager", "when false");
    let mut story = Story::new(&load(&source), 1);
    story.set_control("Pia", Control::Host).unwrap();
    through(&mut story, 0);
    story
}

fn deeds_from(story: &Story, first: u32) -> Vec<Deed> {
    pages(story).into_iter().filter(|page| page.page >= first).map(|page| page.ids.deed).collect()
}

fn offer(story: &Story, toward: &str, verb: &str) -> Offer {
    story.offers("Pia", Some(toward)).unwrap().into_iter().find(|offer| offer.deed.verb == verb).unwrap()
}

#[test]
fn recorded_deeds_have_their_pages_at_once_and_in_order() {
    let mut story = quiet_hamlet();
    let blows = ["Hans", "Other_Hans", "Hans"].map(|victim| deed("Pia", "strike", victim));
    let numbers = blows.clone().map(|blow| story.record(blow).unwrap());
    assert_eq!((deeds_from(&story, numbers[0]), story.get("blows")), (blows.to_vec(), Ok(3.0.into())));
    through(&mut story, 1);
    let answer = story.page(numbers[2] + 1).unwrap();
    assert_eq!((answer.ids.deed, answer.cause), (deed("Hans", "strike", "Pia"), Some(numbers[0])));
}

#[test]
fn the_game_can_say_where_a_deed_was_done_and_who_saw_it() {
    let mut story = quiet_hamlet();
    let mut seen = |happening: Happening| {
        let page = story.record(happening).unwrap();
        let ids = story.page(page).unwrap().ids;
        format!("{}: {}", ids.stage, ids.witnesses.join(" "))
    };
    let blow = || Happening::new(deed("Hans", "strike", "Warden"));
    assert_eq!(seen(blow()), "Green: Pia Hans Other_Hans Warden");
    assert_eq!(seen(blow().on("Inn")), "Inn: Hans Greta Warden Poet");
    assert_eq!(seen(blow().seen_by(["Poet"])), "Green: Hans Poet");
}

#[test]
fn a_killing_is_seen_and_talked_about() {
    let mut story = quiet_hamlet();
    story.set("Hans.active", false).unwrap();
    let killing = story.record(deed("Other_Hans", "strike", "Hans")).unwrap();
    story.set("Pia.location", "Inn").unwrap();
    let offers = story.offers("Pia", Some("Greta")).unwrap();
    story
        .act(offers.iter().find(|offer| offer.deed.words.get(1) == Some(&f64::from(killing).into())).unwrap())
        .unwrap();
    through(&mut story, 0);
    assert!(matches!(story.get("Greta.Grudge(Other_Hans)"), Ok(Value::Number(grudge)) if (grudge - 0.1).abs() < 1e-6));
}

#[test]
fn replies_wait_for_her_and_lapse() {
    let mut story = quiet_hamlet();
    let greeting = story.record(deed("Hans", "greet", "Pia")).unwrap();
    through(&mut story, 5);
    let replies = |story: &Story, toward| {
        let offers = story.offers("Pia", Some(toward)).unwrap().into_iter().filter(|offer| offer.is_reply);
        offers.map(|offer| (offer.label, offer.cause)).collect::<Vec<_>>()
    };
    assert_eq!(
        replies(&story, "Hans"),
        [("Greet Hans".to_owned(), Some(greeting)), ("Scoff".to_owned(), Some(greeting))]
    );
    assert_eq!(replies(&story, "Other_Hans"), []);
    let (scoff, mut later) = (offer(&story, "Hans", "scoff"), story.clone());
    story.act(&scoff).unwrap();
    assert!(matches!(story.act(&scoff), Err(Error::OfferWithdrawn(why)) if why.contains("answered")));
    through(&mut story, 5);
    assert_eq!(
        story.page(greeting + 1).map(|page| (page.verb, page.cause, page.minute)),
        Some(("scoff".into(), Some(greeting), 5))
    );
    through(&mut later, 11);
    assert_eq!((replies(&later, "Hans"), later.page_count()), (vec![], greeting + 1));
}

#[test]
fn an_offer_says_why_it_no_longer_stands() {
    let mut story = quiet_hamlet();
    let (greeting, save) = (offer(&story, "Other_Hans", "greet"), story.save());
    assert_eq!(greeting.deed, deed("Pia", "greet", "Other_Hans"));
    assert_eq!(story.save(), save);
    story.depart("Other_Hans", "Inn").unwrap();
    assert_eq!(story.act(&greeting).unwrap_err().to_string(), "that is no longer on offer: `Other_Hans` is not there");
    let mut forged = offer(&story, "Hans", "greet");
    forged.deed.verb = "strike".to_owned();
    assert!(matches!(story.act(&forged), Err(Error::OfferWithdrawn(_))));
    assert!(story.offers("Hans", None).unwrap_err().to_string().contains("set_control"));
}

#[test]
fn she_can_tell_a_lie_answer_a_scene_and_prevents_nothing_unasked() {
    let mut story = quiet_hamlet();
    story.give_plan(&deed("Hans", "strike", "Other_Hans")).unwrap();
    through(&mut story, 2);
    assert_eq!(story.get("blows"), Ok(2.0.into()));
    let lie = (2..40).find_map(|minute| {
        through(&mut story, minute);
        story
            .offers("Pia", Some("Hans"))
            .unwrap()
            .into_iter()
            .find(|offer| matches!(offer.deed.words.get(1), Some(Value::Deed(_))))
    });
    let (lie, next) = (lie.unwrap(), story.page_count());
    story.act(&lie).unwrap();
    story.set("Poet.location", "Green").unwrap();
    through(&mut story, lie.minute + 1);
    assert_eq!(story.page(next).unwrap().ids.deed, lie.deed);
    let yawn = story.offers("Pia", Some("Poet")).unwrap().into_iter().find(|offer| offer.label == "Yawn").unwrap();
    let mut story = Story::load(story.world(), &story.save()).unwrap().0;
    story.act(&yawn).unwrap();
    through(&mut story, 0);
    assert!(matches!(story.get("Poet.Grudge(Pia)"), Ok(Value::Number(grudge)) if grudge > 0.4));
}

#[test]
fn the_game_walks_those_who_want_to_go() {
    let mut story = quiet_hamlet();
    story.set_travel(Travel::Host).unwrap();
    story.set("Warden.dont_move_me", false).unwrap();
    story.set("Warden.target_stage", "Inn").unwrap();
    let wishes = |steps: Vec<Step>| -> Vec<String> {
        let journeys =
            steps.into_iter().filter_map(|step| if let Step::Journey(journey) = step { Some(journey) } else { None });
        journeys.map(|each| format!("{} {} {} {}", each.actor, each.from, each.to, each.goal)).collect()
    };
    assert_eq!(wishes(through(&mut story, 6)), ["Warden Mill Green Inn"]);
    assert_eq!(story.get("Warden.location"), Ok("Mill".into()));
    assert!(story.arrive("Warden", "Green").is_err());
    story.depart("Warden", "Green").unwrap();
    let mut story = Story::load(story.world(), &story.save()).unwrap().0;
    through(&mut story, 12);
    assert!(story.journeys().iter().any(|journey| journey.actor == "Warden" && journey.is_under_way));
    story.arrive("Warden", "Green").unwrap();
    assert!(wishes(through(&mut story, 15)).contains(&"Warden Green Inn Inn".to_owned()));
    story.depart("Warden", "Inn").unwrap();
    let arrival = story.arrive("Warden", "Inn").unwrap();
    through(&mut story, 17);
    assert!(deeds_from(&story, arrival).contains(&deed("Poet", "greet", "Warden")));
}

#[test]
fn a_guard_stops_a_departure_before_the_game_hears_of_it() {
    let mut story = quiet_hamlet();
    story.set_travel(Travel::Host).unwrap();
    story.set("Pia.location", "Mill").unwrap();
    story.act(&offer(&story, "Tower", "depart_for")).unwrap();
    through(&mut story, 0);
    assert_eq!((story.journeys(), pages(&story).pop().unwrap().verb), (vec![], "prevent".to_owned()));
}

#[test]
fn what_is_spawned_takes_part_and_is_saved() {
    let (world, mut story) = hamlet(3);
    let (mut journal, mut file) = (Journal::default(), Vec::new());
    let mut keep = |story: &Story| match journal.record(story) {
        JournalEntry::Whole(bytes) => file = bytes,
        JournalEntry::Append(bytes) => file.extend(bytes),
    };
    keep(&story);
    let baby = story.spawn(&Spawn::new("Villager").named(" Zoe\u{308} ").pronouns(Pronouns::They).on("Inn")).unwrap();
    let coin = story.spawn(&Spawn::new("coin").carried_by(&baby)).unwrap();
    assert_eq!((&*baby, &*coin, story.name(&baby)), ("Villager@1", "coin@2", Ok("Zoë".to_owned())));
    let read = |story: &Story, paths: [&str; 3]| paths.map(|path| story.get(path).unwrap());
    let paths = ["Villager@1.Strength", "Villager@1.Grudge(Warden)", "coin@2.location"];
    assert_eq!(read(&story, paths), [2.0.into(), 0.2.into(), "Inn".into()]);
    story.set("Villager@1.Grudge(Warden)", 0.0).unwrap();
    keep(&story);
    through(&mut story, 30);
    keep(&story);
    assert!(pages(&story).iter().any(|page| page.subject == "Zoë"));
    let (loaded, losses) = Story::load(&world, &file).unwrap();
    assert_eq!((read(&loaded, paths), pages(&loaded), losses), (read(&story, paths), pages(&story), vec![]));

    let edited = load(
        &GAME
            .replace("kind Villager", "actor Ada { location Inn }\nkind Villager")
            .replace("prop coin { in_play false }", ""),
    );
    let (loaded, losses) = Story::load(&edited, &story.save()).unwrap();
    assert_eq!(
        (read(&loaded, paths), losses[0].to_string()),
        (read(&story, paths), "the prop `coin` no longer exists".to_owned())
    );
    story.set_control(&baby, Control::Host).unwrap();
    story.restart(3);
    assert_eq!((story.actors().len(), story.props().len()), (6, 2));
    through(&mut story, 5);
}

#[test]
fn speech_alone_can_be_asked_for() {
    let mut story = quiet_hamlet();
    story.set_narration(Narration::Speech);
    for _ in 0..2 {
        story.record(deed("Hans", "greet", "Pia")).unwrap();
        story.record(deed("Hans", "strike", "Pia")).unwrap();
    }
    let said = story.storybook("Pia").unwrap();
    assert_eq!(
        said[said.len() - 2..].iter().map(|passage| &*passage.text).collect::<Vec<_>>(),
        ["Good day, Pia. Fine weather."; 2]
    );
    let spans = &said.last().unwrap().spans;
    assert!(spans.iter().all(|span| span.speaker.as_deref() == Some("Hans")));
    assert!(spans.iter().any(|span| span.emphasis == Some(Emphasis::Italic)));
}

#[test]
fn forgetting_keeps_what_is_referred_to_under_its_own_number() {
    let mut story = quiet_hamlet();
    story.set("Pia.location", "Mill").unwrap();
    let mut blow =
        |subject, victim| story.record(Happening::new(deed(subject, "strike", victim)).seen_by(["Pia"])).unwrap();
    let (in_a_variable, idle, told) = (blow("Hans", "Greta"), blow("Greta", "Poet"), blow("Poet", "Warden"));
    through(&mut story, 35);
    let in_a_thread = story.record(Happening::new(deed("Warden", "strike", "Hans")).seen_by(["Pia"])).unwrap();
    through(&mut story, 45);
    story.record(Deed::new("Pia", "tell", ["Warden".into(), f64::from(told).into()])).unwrap();
    let (before, count) = (story.clone(), story.page_count());
    assert!(story.forget_before(45).unwrap() >= 2);
    for story in [&story, &Story::load(story.world(), &story.save()).unwrap().0] {
        assert_eq!(
            (story.page(idle), story.page_count(), story.get("worst")),
            (None, count, Ok(f64::from(in_a_variable).into()))
        );
        for page in [in_a_variable, told, in_a_thread, count - 1] {
            assert_eq!(story.page(page), before.page(page));
        }
        assert_eq!(story.view("Warden").unwrap().rumours, before.view("Warden").unwrap().rumours);
    }
    assert!(story.set("worst", f64::from(idle)).is_err());
    assert_eq!(story.record(deed("Hans", "greet", "Greta")), Ok(count));
}

#[test]
fn a_save_stays_small_with_forgetting() {
    let (_, mut story) = hamlet(5);
    let sizes = Vec::from_iter((1..=12).map(|round| {
        story.record(deed("Hans", "strike", "Greta")).unwrap();
        through(&mut story, round * 60);
        story.forget_before((round - 1) * 60).unwrap();
        story.save().len()
    }));
    assert!(sizes[11] < 2 * sizes[1], "{sizes:?}");
}

#[test]
fn a_silent_veto_leaves_no_page() {
    let mut story = quiet_hamlet();
    story.subscribe(&Subscription::all().phase(Phase::Pending)).unwrap();
    story.give_plan(&deed("Hans", "depart_for", "Inn")).unwrap();
    let count = story.page_count();
    assert_eq!(story.veto_silently(), Err(Error::NothingToVeto));
    assert!(matches!(story.advance(Budget::minutes(1)), Step::Notice(_)));
    story.veto_silently().unwrap();
    let mut loaded = Story::load(story.world(), &story.save()).unwrap().0;
    assert!(matches!(&through(&mut story, 2)[..], [Step::Notice(notice)] if notice.phase == Phase::Cancelled));
    through(&mut loaded, 2);
    assert_eq!([story.page_count(), loaded.page_count()], [count; 2]);
}

#[test]
fn a_call_that_would_do_nothing_says_so() {
    let mut story = quiet_hamlet();
    story.record(deed("Greta", "take", "cup")).unwrap();
    let save = story.save();
    let refusals = [
        (story.set("Warden.location", "Inn"), "pinned"),
        (story.set("cup.location", "Mill"), "carrier"),
        (story.set("Fate.Strength", 1.0), "Fate"),
        (story.set("Hans.perceived(Greta.Strength)", 9.0), "seen as it is"),
        (story.depart("Warden", "Green").map(drop), "pinned"),
        (story.depart("Hans", "Green").map(drop), "already"),
        (story.record(deed("Hans", "depart_for", "Inn")).map(drop), "`depart`"),
        (story.record(deed("Hans", "strike", "Fate")).map(drop), "Fate"),
        (story.spawn(&Spawn::new("coin")).map(drop), "which stage"),
        (story.spawn(&Spawn::new("Villager").named(" ")).map(drop), "a name"),
        (story.spawn(&Spawn::new("Green")).map(drop), "no kind"),
    ];
    for (refusal, cause) in refusals {
        assert!(
            refusal.as_ref().is_err_and(|error| error.to_string().contains(cause)),
            "{refusal:?} should say {cause}"
        );
    }
    assert_eq!(story.save(), save);
    assert_eq!(story.set("Warden.location", "Mill"), Ok(()));
}

#[test]
fn a_world_lists_what_it_declares() {
    let declared = hamlet(0).0.declarations();
    let tell = declared.verbs.iter().find(|verb| verb.id == "tell").unwrap();
    let sockets = Vec::from_iter(tell.sockets.iter().map(|socket| format!("{}: {}", socket.id, socket.value_type)));
    assert_eq!(sockets, ["hearer: actor", "news: event"]);
    let grudge = declared.traits.iter().find(|each| each.id == "Grudge").unwrap();
    assert_eq!(
        (&*grudge.sort, &*grudge.value_type, grudge.key_type.as_deref()),
        ("relation", "bnumber", Some("actor"))
    );
    assert_eq!((declared.kinds, &*declared.variables[1].value_type), (vec!["Villager".to_owned()], "event"));
    assert!(declared.tags.contains(&"hostile".to_owned()));
}

#[test]
fn a_search_ends_though_the_game_changes_the_story_in_every_frame() {
    let (_, mut story) = hamlet(1);
    for frame in 0..20_000 {
        story.advance(Budget::through(3).or_steps(50));
        story.set("blows", f64::from(frame)).unwrap();
    }
    assert!(story.minute() == 3 && story.is_minute_over());
}

#[test]
fn offers_find_a_tagged_deed_in_a_long_history() {
    let world = load(
        r#"world "Feud" { protagonist Pia }
        stage Yard { }
        actor Pia { location Yard }
        actor Hans { location Yard }
        actor Otto { location Yard }
        verb strike(victim: actor) { tags hostile, from_game }
        verb wave(other: actor) { tags from_game }
        verb console(other: actor) { }
        initiative care when me == Pia {
          option console(choose a in actors where any e in history where e.verb is hostile and e.object == a)
        }"#,
    );
    let mut story = Story::new(&world, 1);
    story.set_control("Pia", Control::Host).unwrap();
    for page in 0..400 {
        story.record(if page == 350 { deed("Otto", "strike", "Hans") } else { deed("Hans", "wave", "Otto") }).unwrap();
    }
    for story in [Story::load(&world, &story.save()).unwrap().0, story] {
        let offers = story.offers("Pia", None).unwrap();
        assert_eq!(Vec::from_iter(offers.into_iter().map(|offer| offer.deed)), [deed("Pia", "console", "Hans")]);
    }
}
