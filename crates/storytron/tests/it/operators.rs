//! What each operator gives when its translation runs. Expected values follow the original's formulas.

use crate::fixture::Stw;
use crate::playing::{Told, tell};

fn stretch(b: f32) -> f32 {
    b / (1.0 - b.abs())
}

fn squash(n: f32) -> f32 {
    n / (1.0 + n.abs())
}

fn unit(b: f32) -> f32 {
    (1.0 + b) / 2.0
}

fn bipolar(u: f32) -> f32 {
    1.0 - 1.999 * (1.0 - u)
}

/// Page 0 is `begin`. At minute 1 Fate has Bob `show` the ring, and at minute 2 Bob does `probe`, to which Zoë reacts.
fn stage(world: Stw) -> Stw {
    let word = |group| (group, "0.0");
    world
        .role("Fate", "FatesRole", &[])
        .option("show", "true", "0.0", &[word("Actor2Group(Actor:Bob)"), word("Prop2Group(Prop:ring)")])
        .verb("show", &[(2, "Actor"), (3, "Prop")])
        .with("<trivial_Momentous>0.25</trivial_Momentous><timeToExecute>0</timeToExecute>")
        .role("shown", "AreSameActor(ReactingActor, ThisDirObject)", &[])
        .option(
            "probe",
            "true",
            "0.0",
            &[
                word("Actor2Group(Actor:Ann)"),
                word("Stage2Group(Stage:attic)"),
                word("Quantifier2Group(Quantifier:large)"),
            ],
        )
        .verb("probe", &[(2, "Actor"), (4, "Stage"), (6, "Quantifier")])
        .with("<timeToPrepare>1</timeToPrepare><timeToExecute>3</timeToExecute>")
        .consequence("SetStoryIsOver(true)")
}

/// Zoë runs the statements and then keeps the bnumber, or `none` for poison.
fn after(statements: &[&str], bnumber: &str) -> Option<f32> {
    let keep = format!("SetScore({bnumber})");
    let world = Stw::new()
        .operator("others", "ActorGroup", &[], "AllActorsWho(NOT(AreSameActor(CandidateActor, ReactingActor)))")
        .operator("either", "Boolean", &[("first", "Boolean"), ("who", "Actor")], "OR($0, Female($1))")
        .operator("its kindness", "BNumber", &[], "Mean_Kind(CandidateActor)")
        .operator("the place", "Stage", &[], "This5Stage");
    let world = stage(world).role("judge", "AreSameActor(ReactingActor, Actor:Zoë)", &[statements, &[&keep]].concat());
    tell(&world, 1).score
}

#[track_caller]
fn bnumbers(cases: &[(&str, f32)]) {
    for (script, expected) in cases {
        let got = after(&[], script);
        assert!(got.is_some_and(|got| (got - expected).abs() < 1e-5), "{script} is {got:?}, not {expected}");
    }
}

#[track_caller]
fn numbers(cases: &[(&str, f32)]) {
    for (script, expected) in cases {
        bnumbers(&[(&format!("Number2BNumber({script})"), squash(*expected))]);
    }
}

#[track_caller]
fn holds_after(statements: &[&str], script: &str) {
    assert_eq!(after(statements, &format!("PickUpperIf({script}, 0.5, -0.5)")), Some(0.5), "{script}");
}

#[track_caller]
fn truths(scripts: &[&str]) {
    scripts.iter().for_each(|script| holds_after(&[], script));
}

#[test]
fn arithmetic() {
    numbers(&[
        ("sum(product(#2, #3), inverse(#1))", 5.0),
        ("difference(#1, difference(#2, quotient(#1, #4)))", -0.75),
        ("sum(absval(#-2), sum(bigger(#1, #3), smaller(#1, #3)))", 6.0),
        ("sum(Boolean2Number(true), BNumber2Number(0.75))", 4.0),
    ]);
    bnumbers(&[
        ("BSum(0.6, 0.6)", 0.75),
        ("BDifference(BProduct(0.75, 0.75), BQuotient(0.8, 0.5))", squash(9.0 - 4.0)),
        ("BSum3(0.5, 0.5, -0.75)", -0.5),
        ("BSum4(0.5, 0.5, 0.5, BAbsval(-0.5))", 0.8),
        ("BInverse(BSmaller(BBigger(0.1, 0.2), Maxi))", -0.2),
        ("MixedQuotient(0.5, #4)", 0.125),
        ("MixedQuotient(0.5, #-0.25)", -0.5),
        ("Blend(0.0, 0.8, 0.5)", 0.6),
        ("Blend3(0.3, 0.0, 0.6, 0.0, -0.6, -0.5)", 0.3 * 0.4 + 0.6 * 0.4 - 0.6 * 0.2),
        ("Blend4(0.4, 0.5, 0.8, -0.5, 0.0, 0.0, -0.4, 0.0)", 0.4 * 0.375 + 0.8 * 0.125 - 0.4 * 0.25),
        ("BlendBothily(0.5, -0.5, 0.5)", bipolar(0.75_f32.powf(0.75) * 0.25_f32.powf(0.25))),
        ("BNumber2UNumber(Mini)", unit(-0.9999)),
        ("UNumber2BNumber(0.25)", bipolar(0.25)),
        ("UNumber2BNumber(-0.25)", 0.0),
    ]);
}

#[test]
fn quantifiers() {
    bnumbers(&[
        ("Quantifier2BNumber(This7Quantifier)", 2.0 / 5.1),
        ("Quantifier2UNumber(This7Quantifier)", 7.0 / 10.2),
        ("Adverb2UNumber(Quantifier:how much?)", 0.0),
        ("Suitability(This7Quantifier, -0.25)", 1.0 - (0.25 + 2.0 / 5.1)),
        ("ScaleDown(0.5, This7Quantifier)", bipolar(squash(7.0 / 10.2 * stretch(0.75)))),
    ]);
    numbers(&[("sum(Quantifier2Scaler(Quantifier:tiny), Adverb2Scaler(Quantifier:huge))", 10.0 / 10.2)]);
    truths(&[
        "AreSameQuantifier(BNumber2Quantifier(0.35), Quantifier:large)",
        "AND(QuantifierIsInterrogative(Quantifier:how much?), NOT(QuantifierIsInterrogative(This7Quantifier)))",
        "AND3(NOT(IsAMemberOf3Set(This7Quantifier)), IsAMemberOf5Set(This7Quantifier), IsAMemberOf7Set(This7Quantifier))",
        "EOR(IsAMemberOf9Set(Quantifier:very small), IsAMemberOf9Set(Quantifier:small))",
    ]);
}

#[test]
fn the_story_and_its_sentences() {
    numbers(&[
        ("sum(StoryTime, sum(StoryMinute, sum(StoryHour, StoryDay)))", 4.0),
        ("sum(product(EventCount, #10), sum(ThisPageNumber, ThisTime))", 34.0),
        ("sum(product(TotalActors, TotalProps), product(TotalStages, TotalVerbs))", 21.0),
        ("sum(product(TimeToExecute(ThisVerb), #10), TimeToPrepare(ThisVerb))", 31.0),
        ("sum(OccupiedUntil(ThisSubject), ActorsOnStage(ThisLocation))", 7.0),
        ("sum(PastTime(ThisCausalEvent), PastPageNumber(PastCausalEvent(ThisCausalEvent)))", 1.0),
    ]);
    bnumbers(&[
        ("Trivial_Momentous(PastVerb(ThisCausalEvent))", 0.25),
        ("PastBelief(ThisSubject, ThisCausalEvent)", 0.0),
    ]);
    truths(&[
        "AND4(StoryIsOver, ReactingActorIsAWitness, NOT(ReactingActorIsInvolved), AreSameActor(ThisDirObject, Protagonist))",
        "AND3(NOT(ThisHijacked), NOT(PastHijacked(ThisCausalEvent)), ThisWhoKnows(ReactingActor))",
        "AND(NOT(ThisWhoKnows(ThisDirObject)), PastWhoKnows(ThisDirObject, ThisCausalEvent))",
        "AND(AreSameProp(Past4Prop(ThisCausalEvent), Prop:ring), AreSameActor(PastDirObject(ThisCausalEvent), ThisSubject))",
        "AND(AreSameStage(PastLocation(ThisCausalEvent), Stage:the quay), AreSameStage(the place, Stage:attic))",
    ]);
}

#[test]
fn loops_and_searches() {
    numbers(&[
        ("Actor@Tally(Female(CandidateActor))", 2.0),
        ("sum(Prop@Tally(Visible(CandidateProp)), Stage@Tally(true))", 3.0),
        ("sum(product(Event@Tally(true), #10), CountEvents(true))", 23.0),
        ("CountCausalEvents(AreSameActor(PastSubject(CandidateEvent), Actor:Fate))", 2.0),
        ("ElapsedTimeSince(MainClauseIs(Actor:Fate, Verb:show, ThisSubject))", 1.0),
        ("ElapsedTimeSince(false)", 2.0),
        ("sum(PastTime(LookUpEvent(true)), PastTime(LookUpCausalEvent(true)))", 3.0),
    ]);
    bnumbers(&[
        ("Actor@Sum(Female(CandidateActor), its kindness)", 0.8),
        ("Actor@Average(Female(CandidateActor), its kindness)", 0.4),
        ("Prop@Average(true, Cheap_Dear(CandidateProp))", squash(1.0 + stretch(-0.25)) / 2.0),
        ("Stage@Sum(true, Dim_Bright(CandidateStage))", squash(-2.0)),
        ("Event@Sum(true, 0.5)", squash(2.0)),
    ]);
    truths(&[
        "AreSameActor(PickBestActor(true, BInverse(its kindness)), Actor:Bob)",
        "AreSameProp(PickBestProp(true, 0.0), Prop:ring)",
        "AreSameStage(PickBestStage(true, Unwelcoming_Homey(ThisSubject, CandidateStage)), Stage:attic)",
        "AreSameVerb(PickBestVerb(true, Trivial_Momentous(CandidateVerb)), Verb:show)",
        "AreSameEvent(PickBestEvent(true, Trivial_Momentous(PastVerb(CandidateEvent))), ThisCausalEvent)",
        "AreSameActorTrait(PickBestActorTrait(VisibleActorTrait(CandidateActorTrait), 0.0), ActorTrait:Short_Tall)",
        "AreSameMoodTrait(PickBestMoodTrait(true, CorrespondingMoodTrait(Protagonist, CandidateMoodTrait)), MoodTrait:Sad_Happy)",
        "AreSameQuantifier(PickBestQuantifier(true, Suitability(CandidateQuantifier, 0.8)), Quantifier:huge)",
        "AND(EventHappened(AreSameVerb(PastVerb(CandidateEvent), ThisVerb)), NOT(CausalEventHappened(AreSameVerb(PastVerb(CandidateEvent), ThisVerb))))",
    ]);
}

#[test]
fn traits_and_perceptions() {
    bnumbers(&[
        ("BSum(Mean_KindWeight(Protagonist), CorrespondingWeight(ThisSubject, ActorTrait:Mean_Kind))", 0.8),
        ("CorrespondingPropTrait(Prop:ring, PickBestPropTrait(true, 0.0))", 0.5),
        ("CorrespondingStageTrait(This5Stage, PickBestStageTrait(true, 0.0))", -0.75),
        ("CorrespondingPActorTrait(Protagonist, ThisSubject, ActorTrait:Mean_Kind)", 0.125),
        ("CMean_Kind(Protagonist, ThisSubject)", -0.5),
        ("PMean_Kind(Protagonist, ReactingActor)", 0.5),
        ("PShort_Tall(Protagonist, ThisSubject)", 0.75),
        ("PMean_KindWeight(Protagonist, ThisSubject)", 0.25),
        ("GreatestCValue(Protagonist, ThisSubject)", 0.9999),
        ("LeastCValue(Protagonist, ThisSubject)", -0.5),
        ("BSum(PCheap_Dear(Protagonist, Prop:ring), PCheap_Dear(Protagonist, Prop:Bob's net))", 0.5),
        ("CDim_Bright(Protagonist, This5Stage)", 0.99),
        (
            "BDifference(Kinship(Protagonist, ThisSubject), Debt_Grace(Protagonist, ThisSubject))",
            squash(1.0 - stretch(0.25)),
        ),
        ("Blend(XCoord(This5Stage), YCoord(This5Stage), 0.0)", -0.015625),
    ]);
}

#[test]
fn statements() {
    let changed = |statement, script, expected: f32| {
        let got = after(&[statement], script);
        assert!(got.is_some_and(|got| (got - expected).abs() < 1e-5), "{script} is {got:?}, not {expected}");
    };
    let moved = squash(stretch(0.5 * 0.5) + stretch(-0.125));
    let reconsider = "AdjustPActorTrait(ActorTrait:Mean_Kind, ThisSubject, 0.5)";
    changed(reconsider, "PMean_Kind(ReactingActor, ThisSubject)", moved);
    changed(reconsider, "CMean_Kind(ReactingActor, ThisSubject)", bipolar(0.25) / 2.0);
    changed("AdjustFearful_Angry(-0.75)", "Fearful_Angry(ReactingActor)", -0.75);
    changed(
        "AdjustDebt_Grace(Protagonist, ThisSubject, 0.5)",
        "Debt_Grace(Protagonist, ThisSubject)",
        squash(4.0 / 3.0),
    );
    changed("SetKinship(ThisSubject, Protagonist, 0.5)", "Kinship(ThisSubject, Protagonist)", 0.5);
    changed("SetPDim_Bright(Protagonist, This5Stage, 0.25)", "PDim_Bright(Protagonist, This5Stage)", 0.25);
    changed("SetCCheap_Dear(Protagonist, Prop:ring, 0.25)", "CCheap_Dear(Protagonist, Prop:ring)", 0.25);
    changed("SetUnwelcoming_Homey(Protagonist, This5Stage, 0.25)", "Unwelcoming_Homey(Protagonist, This5Stage)", 0.25);
    changed("SetXCoord(This5Stage, 0.5)", "XCoord(This5Stage)", 0.0);
    changed("FillRoleBNumberBox(0.25)", "BSum(RoleBNumberBox, VerbBNumberBox)", 0.25);
    holds_after(
        &["SetActive(ThisSubject, false)", "SetDontMoveMe(ThisSubject, true)"],
        "EOR(Active(ThisSubject), DontMoveMe(ThisSubject))",
    );
    holds_after(
        &["SetKnowsProp(Protagonist, Prop:Bob's net, true)", "SetKnowsActor(Protagonist, ThisSubject, false)"],
        "AND(KnowsProp(Protagonist, Prop:Bob's net), NOT(KnowsActor(Protagonist, ThisSubject)))",
    );
    holds_after(
        &["SetOwner(Prop:ring, StageOwner(This5Stage))", "SetLocation(Prop:ring, This5Stage)"],
        "AND(AreSameActor(Owner(Prop:ring), Actor:Bob), AreSameStage(PropLocation(Prop:ring), This5Stage))",
    );
    holds_after(&["SetDoorOpen(This5Stage, false)"], "AreSameNumber(Stage@Tally(true), #1)");
    holds_after(
        &["FillGlobalStageBox(This5Stage)"],
        "AND(AreSameStage(GlobalStageBox, This5Stage), AreSameProp(RolePropBox, Prop:nothing))",
    );
    // The original exchanges the arguments of these two.
    holds_after(
        &["SetOnThePhoneWith(Protagonist, ThisSubject)"],
        "AreSameActor(OnThePhoneWith(ThisSubject), Protagonist)",
    );
    holds_after(&["SetSpyingOn(Protagonist, ThisSubject, #3.5)"], "AreSameActor(SpyingOn(ReactingActor), ThisSubject)");
}

#[test]
fn poison_spreads_but_a_missing_word_is_only_unequal() {
    let poisoned = [
        "?BNumber?",
        "GlobalBNumberBox",
        "BQuotient(0.5, 0.0)",
        "MixedQuotient(0.5, #0)",
        "Cheap_Dear(This4Prop)",
        "Mean_Kind(PickBestActor(false, 0.0))",
        "Actor@Average(false, 0.5)",
        "PickUpperIf(true, 0.5, ?BNumber?)",
        "PickUpperIf(?Boolean?, 0.5, 0.25)",
        "PickUpperIf(either(true, ?Actor?), 0.5, 0.25)",
        "Number2BNumber(Boolean2Number(NOT(AreSameProp(Past4Prop(LookUpEvent(false)), Prop:ring))))",
    ];
    for script in poisoned {
        assert_eq!(after(&[], script), None, "{script}");
    }
    truths(&[
        "NOT(AreSameProp(Past5Prop(ThisCausalEvent), Prop:ring))",
        "OR(AreSameStage(Past5Stage(ThisCausalEvent), This5Stage), true)",
        "NOT(AreSameEvent(PastCausalEvent(PastCausalEvent(ThisCausalEvent)), ThisCausalEvent))",
        "OR(true, ?Boolean?)",
        "NOT(EventHappened(?Boolean?))",
    ]);
}

/// How many numbers a story draws before Zoë keeps one.
fn draws_in(world: impl Fn(Stw) -> Stw) -> usize {
    let keep = |world: Stw| world.role("judge", "AreSameActor(ReactingActor, Actor:Zoë)", &["SetScore(Random)"]);
    let after_draws =
        |count| keep((0..count).fold(stage(Stw::new()), |world, _| world.consequence("SetScore(Random)")));
    let kept = tell(&keep(world(stage(Stw::new()))), 7).score;
    (0..12).position(|count| tell(&after_draws(count), 7).score == kept).unwrap()
}

#[test]
fn every_draw_of_the_original_is_made() {
    let never = "TopGreaterThanBottom[BNumber](Random, Maxi)";
    let keeping = |script: &str| draws_in(|world| world.consequence(&format!("SetScore({script})")));
    assert_eq!(keeping("PickUpperIf(true, 0.0, Random)"), 1);
    assert_eq!(keeping("Mean_Kind(PickBestActor(Female(CandidateActor), Random))"), 3);
    assert_eq!(keeping("Mean_Kind(PickBestActor(?Boolean?, Random))"), 0);
    assert_eq!(keeping(&format!("Actor@Average(NOT({never}), 0.5)")), 3);
    assert_eq!(
        keeping(&format!(
            "PickUpperIf(EventHappened(AND(NOT({never}), AreSameVerb(PastVerb(CandidateEvent), ThisVerb))), 0.0, 0.0)"
        )),
        1
    );
    // Fate runs every role's condition, and Zoë comes next.
    assert_eq!(draws_in(|world| world.role("nobody", never, &[])), 2);
    let choosing = |words: &str, score| {
        draws_in(|world| {
            world.role("Fate", "FatesRole", &[]).option(
                "show",
                "true",
                "0.0",
                &[(words, score), ("Prop2Group(Prop:ring)", "0.0")],
            )
        })
    };
    assert_eq!(choosing("Actor2Group(Protagonist)", "Random"), 1);
    assert_eq!(choosing(&format!("AllActorsWho({never})"), "0.0"), 4);
}

#[test]
fn choices() {
    let chosen = |world: Stw, words: &str, score: &str| {
        let world = world.role("Fate", "FatesRole", &[]).option("pick", "true", "0.0", &[(words, score)]);
        let world = world.verb("pick", &[(2, "Actor")]).role(
            "again",
            "AND(FatesRole, TopLessThanBottom[Number](EventCount, #5))",
            &[],
        );
        let Told { events, .. } = tell(&world.link_option(0).verb("penultimate verb", &[(2, "Actor")]), 1);
        events.iter().filter_map(|event| event.strip_prefix("Fate pick ")).collect::<Vec<_>>().join(" ")
    };
    let kindness = "Mean_Kind(CandidateActor)";
    assert_eq!(chosen(Stw::new(), "AllActorsWho(IHaventDoneThisBefore)", kindness), "Zoë Ann Bob");
    assert_eq!(chosen(Stw::new(), "AllActorsWho(IHaventDoneThisSince(#1))", kindness), "Zoë Ann Bob Zoë");
    assert_eq!(
        chosen(Stw::new(), "ActorGroup2(Actor2Group(Actor:Fate), AllActorsWho(true))", "0.0"),
        "Fate Fate Fate Fate"
    );
    assert_eq!(chosen(Stw::new(), "AllActorsWho(AreSameActor(CandidateActor, ThisSubject))", "0.0"), "");
    assert_eq!(chosen(Stw::new(), "AllActorsWho(true)", "?BNumber?"), "Ann Ann Ann Ann");
}

#[test]
fn alarms() {
    let world = Stw::new().consequence("CreateClockAlarm(PickBestActor(true, Mean_Kind(CandidateActor)), #2.9)");
    let world = world
        .consequence("SetTargetStage(Actor:Bob, Stage:attic)")
        .consequence("CreatePropAlarm(Actor:Bob, Prop:Bob's net)");
    let world = world
        .consequence("CreateStageAlarm(Actor:Bob, Stage:attic)")
        .consequence("createMeetingAlarm(Actor:Bob, Actor:Zoë)");
    let stages = [(2, "Stage"), (3, "Stage")];
    let world = world.verb("depart for", &stages).role("traveller", "AreSameActor(ReactingActor, ThisSubject)", &[]);
    let world = world.option(
        "arrive at",
        "true",
        "0.0",
        &[("AllStagesWhich(SameAsThisOne)", "0.0"), ("Stage2Group(ThisLocation)", "0.0")],
    );
    let world = world
        .verb("arrive at", &stages)
        .verb("ClockAlarm", &[(2, "Actor")])
        .verb("PropAlarm", &[(2, "Actor"), (3, "Prop")]);
    let world =
        world.verb("StageAlarm", &[(2, "Actor"), (4, "Stage")]).verb("MeetingAlarm", &[(2, "Actor"), (4, "Actor")]);
    let expected = [
        "Fate begin",
        "Bob depart for attic the quay",
        "Fate ClockAlarm Zoë",
        "Bob arrive at attic the quay",
        "Fate PropAlarm Bob Bob's net",
        "Fate StageAlarm Bob attic",
        "Fate MeetingAlarm Bob Zoë",
    ];
    assert_eq!(tell(&world.verb("penultimate verb", &[(2, "Actor")]), 1).events[..7], expected);
}

#[test]
fn text() {
    let reads = |script: &str, expected: &str| {
        let world = stage(Stw::new()).text(1, "Verb", "IfSubjectIsNotProtagonist('probes')", "''");
        let told = tell(
            &world.text(2, "Actor", "AccusativePronoun(ThisDirObject)", "'in'").text(6, "Quantifier", "''", script),
            1,
        );
        assert_eq!(told.texts[2], format!("Bob probes you in attic {expected}"));
    };
    reads("Concat4(GenitivePronoun(ThisSubject), ' and ', GenitivePronoun(Protagonist), '!')", "his and your!");
    reads(
        "Concat3(NominativePronoun(ThisSubject), ConjugatedVerb(' like'), Concat(' ', ReflexivePronoun(ThisSubject)))",
        "he likes himself.",
    );
    reads("Concat3(ActorName(ThisDirObject), nickname(Protagonist), TheName)", "AnnNanlarge.");
    reads(
        "Concat3(ActorTraitName(ActorTrait:Mean_Kind), VerbName(ThisVerb), PropName(Past4Prop(ThisCausalEvent)))",
        "Mean_Kindprobering.",
    );
    reads("PickUpperTextIf(Female(ThisSubject), 'she', IfSubjectIsReactingActor('you', 'he'))", "he.");
    for count in [3_u8, 5, 7, 9, 11] {
        let texts: String = (0..count).map(|index| format!("'{index}.', ")).collect();
        let step = 2.0 * (1.0 / f32::from(count));
        let top = 1.0 - step;
        let lowest = (2..count).fold(top, |threshold, _| threshold - step);
        for (level, expected) in [(lowest, 0), (lowest.next_up(), 1), (top, count - 2), (top.next_up(), count - 1)] {
            reads(&format!("CalculatedText{count}({texts}{level})"), &format!("{expected}."));
        }
    }
}
