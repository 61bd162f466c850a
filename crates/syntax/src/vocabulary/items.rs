//! Each word that starts a declaration or an item, with what it is for, as Markdown.

const NAME: &str = "`name \"…\"` is what players call it.";
const ABOUT: &str = "`about \"…\"` is what a player can read about it.";
const WAS: &str = "`was OLD_NAME` lets saved stories follow a rename. A reply gives its old label: `was \"…\"`.";
const PICTURE: &str = "`picture \"…\"` names a picture in the world's folder.";
const LOCATION: &str = "`location STAGE` is where it is when the story starts.";
const FORM: &str = "`form dative \"…\"` is a form of the name, which `{x as dative}` prints.";
const PLURAL: &str = "The name is plural, and verbs agree with it.";
const GENDER: &str = "`pronouns he`, `she`, `they` or `it` is the gender of the name. By default it is `it`.";
const ROLE: &str = "`role NAME when … { … }` is how a witness reacts. Each takes the first role that fits.";

items! {
    /// What stands at the top of a file.
    Declaration {
        World "world" "`world \"Title\" { protagonist NAME }` heads the storyworld.",
        Use "use" "`use NAME` brings in a bundled library.",
        Trait "trait" "`trait Low_High` gives each actor a value. Others have to guess one that is `hidden`, and never guess one that is `secret`.",
        Mood "mood" "`mood Low_High` gives each actor a feeling that fades.",
        Relation "relation" "`relation NAME` gives each actor a value toward each other actor.",
        Var "var" "`var NAME: TYPE` gives the story one value.",
        Words "words" "`words NAME { a, b }` makes a type with those members.",
        Kind "kind" "`kind NAME { … }` holds what several actors have in common.",
        Actor "actor" "`actor NAME { … }` is a character.",
        Stage "stage" "`stage NAME { … }` is a place.",
        Prop "prop" "`prop NAME { … }` is an object.",
        Verb "verb" "`verb NAME(socket: TYPE) { … }` is something that can be done.",
        Plotpoint "plotpoint" "`plotpoint NAME at MINUTE { … }` is performed by Fate, on time.",
        Scene "scene" "`scene NAME with A, B when … { … }` plays once its cast is together.",
        Ending "ending" "`ending \"name\" { text \"…\" }` is read when the story ends under that name.",
        On "on" "`on NAME { … }` adds to a verb, or to every verb with a tag.",
        Initiative "initiative" "`initiative NAME { … }` holds options for an actor with nothing to do.",
        Want "want" "`want NAME when … { until …; option … }` is something that an actor schemes to bring about.",
        Routine "routine" "`routine NAME from 20:00 to 21:00 in STAGE when …` brings people there every day.",
        Thread "thread" "`thread NAME(a: actor) { beat …: a does … }` is a pattern of events, which Fate marks when it is complete.",
        Act "act" "`act NAME until … { favour … }` is a part of the story. Acts follow one another.",
        Fn "fn" "`fn NAME(…) = VALUE` names a formula, and `fn NAME(…) { … }` some statements.",
        Options "options" "`options NAME { … }` holds options that several roles can `include`.",
        Test "test" "`test \"title\" { … }` is run by `dramaturg test`.",
        Role "role" ROLE,
    }
}

items! {
    /// A verb's items that are only a word and its values.
    VerbSetting {
        Name "name" NAME,
        About "about" ABOUT,
        Expression "expression" "`expression \"…\"` names the face that goes with the verb.",
        Tags "tags" "`tags a, b` puts the verb in classes, for `on` and `is`.",
        Prepare "prepare" "`prepare N` is the minutes from the plan until it is due.",
        Takes "takes" "`takes N` is the minutes for which the subject is busy.",
        Expires "expires" "`expires N` drops a plan that has waited so many minutes.",
        Cooldown "cooldown" "`cooldown N` is the minutes before an actor will choose the same sentence again.",
        Occupies "occupies" "`occupies SOCKET` keeps that actor busy too.",
        Importance "importance" "`importance X` is how momentous the event is, from -1 to 1.",
        Hijackable "hijackable" "Only one actor gets to answer the event.",
        Present "present" "`present SOCKET` must be on the subject's stage. By default that is the direct object.",
        Absent "absent" "`absent SOCKET` must not be on the subject's stage.",
        Alone "alone" "The plan waits until there is no bystander.",
        Witnessed "witnessed" "The plan waits until there is a bystander.",
        Audience "audience" "`audience …` says who sees the event. By default that is everyone on the stage.",
        Notify "notify" "`notify STAGE` sends the verb's notices there too.",
        Was "was" WAS,
    }
}

items! {
    /// The other items of verbs, roles and options, each with a grammar of its own.
    VerbItem {
        Text "text" "`text \"…\"` is how the event reads. Give several for variety.",
        Say "say" "`say \"…\"` is a line of text that is all the subject's speech.",
        Choice "choice" "`choice \"…\"` is the verb's entry in the player's menu.",
        Report "report" "`report \"…\"` is how the event reads when it is told of.",
        Abort "abort" "`abort when …` drops the plan just before it would happen.",
        Worth "worth" "`worth X when …` is what the deed is worth to `me` in a deal.",
        Inclination "inclination" "`inclination X because \"…\"` is how much `me` wants to, from -1 to 1. The lines add up.",
        Before "before" "`before { … }` is run by each notified actor, who may `prevent` the action.",
        During "during" "`during { … }` is run by each notified actor, once the action is certain.",
        After "after" "`after { … }` is run by each notified actor, once it has happened.",
        Do "do" "`do { … }` holds the consequences.",
        Role "role" ROLE,
        Extend "extend" "`extend ROLE { … }` adds statements and options to a role.",
        Include "include" "`include NAME` puts a shared role, or shared options, here.",
        Without "without" "`without VERB` removes the role's options for that verb.",
        Option "option" "`option VERB(…) when … { inclination … }` is something that `me` may plan.",
        Reply "reply" "`reply \"…\" { … }` is an answer for the first of the scene's cast.",
    }
}

items! {
    /// The statements, but for the call of a procedure.
    Statement {
        Let "let" "`let NAME = VALUE` names a value until the end of the block.",
        Set "set" "`set PLACE = VALUE` changes a trait, a mood, a relation, a state or a variable.",
        Adjust "adjust" "`adjust PLACE by AMOUNT` adds to a value. A bnumber stays between -1 and 1.",
        Feel "feel" "`feel MOOD AMOUNT` adjusts a mood of `me`.",
        If "if" "`if CONDITION { … } else { … }` runs one block or the other.",
        For "for" "`for x in LIST where CONDITION { … }` runs a block for each member.",
        Move "move" "`move ACTOR to STAGE` puts an actor there at once, with no journey.",
        Reveal "reveal" "`reveal X to ACTOR` makes an event, an actor, a prop or a stage known.",
        Alarm "alarm" "`alarm ACTOR in MINUTES` and `alarm ACTOR meets X` have Fate perform an alarm then.",
        Prevent "prevent" "`prevent \"reason\"` stops the action, in a `before` block.",
        Proceed "proceed" "Runs the `do` that this override stands in for.",
        End "end" "`end \"name\"` ends the story when this minute is through.",
        Promise "promise" "`promise SENTENCE to ACTOR within N` binds the sentence's subject.",
        Release "release" "`release SENTENCE` ends such promises.",
        Have "have" "`have ACTOR do VERB(…)` puts that plan first.",
        Cancel "cancel" "`cancel ACTOR` drops the actor's plans.",
        Skip "skip" "`skip to 08:00` lets time pass with nobody taking a turn.",
        Spawn "spawn" "`spawn x: KIND named \"…\" on STAGE { … }` makes an actor or a prop, which its block knows as `x`.",
    }
}

items! {
    /// The items that only a want has. An initiative can have a `cause` too.
    WantItem {
        Until "until" "`until CONDITION` is what the actor wants to be so.",
        Steps "steps" "`steps N` is the most deeds in a scheme, not counting travel. It is 5 if left out.",
        Cause "cause" "`cause EVENT` is what the first deed answers.",
    }
}

items! {
    /// The items that only a thread has.
    ThreadItem {
        Beat "beat" "`beat NAME: ACTOR does VERB(…) where … within N` is the next event of the thread.",
        Unless "unless" "`unless ACTOR does VERB(…)` closes the thread, if it happens between the beats around it.",
    }
}

items! {
    /// The items that only an act has.
    ActItem {
        Favour "favour" "`favour NAME by X` inclines actors to a thread's next beat, or to a verb or a tag, while the act lasts.",
    }
}

items! {
    /// The items of the world's heading.
    WorldSetting {
        Protagonist "protagonist" "`protagonist ACTOR` is whom the player plays. Given several, she picks one.",
        Starts "starts" "`starts 18:00` is the time of day in minute 0.",
        Attention "attention" "`attention` keeps a reply next to its cue, and leaves trifles untold. A world with a want or an act has it, unless it says `attention false`.",
        Id "id" "`id \"…\"` is how saves recognise the world.",
        About "about" ABOUT,
        Picture "picture" PICTURE,
        Language "language" "`language \"fr\"` is the language that the world is written in. By default that is English.",
        Style "style" "`style \"…\"` names a style sheet for the web player.",
        Rules "rules" "`rules classic` plays the world by Storytron's rules.",
        Turns "turns" "`turns open` gives the player one menu a turn.",
        TimeLimit "time_limit" "`time_limit N` is the minute in which the story ends at the latest.",
        IdleLimit "idle_limit" "`idle_limit N` is how many uneventful minutes count as a stalled story.",
    }
}

items! {
    /// The items of an actor or a kind, besides its traits.
    ActorSetting {
        Name "name" NAME,
        About "about" ABOUT,
        Picture "picture" PICTURE,
        Was "was" WAS,
        Male "male" "`male false` makes the actor female.",
        Pronouns "pronouns" "`pronouns he`, `she`, `they` or `it`. By default they follow `male`.",
        Form "form" FORM,
        Plural "plural" PLURAL,
        Location "location" LOCATION,
        Active "active" "`active false` keeps the actor out of the story.",
        Unconscious "unconscious" "The actor can neither act nor witness.",
        DontMoveMe "dont_move_me" "The actor never leaves the stage.",
        SpyingOn "spying_on" "`spying_on ACTOR` is whom the actor follows unseen.",
        TargetStage "target_stage" "`target_stage STAGE` is where the actor wants to be.",
        Weight "weight" "`weight TRAIT X` is what the actor hopes to find in others.",
        Accordance "accordance" "`accordance TRAIT X` is the actor's bias in judging it.",
        Perceives "perceives" "`perceives X.TRAIT VALUE` is the actor's view of it.",
        Confidence "confidence" "`confidence X.TRAIT VALUE` is how sure that view is.",
        UnawareOf "unaware_of" "`unaware_of X, …` lists what the actor does not know of yet.",
        Override "override" "`override VERB { … }` is this actor's way of doing it.",
    }
}

items! {
    /// The items of a stage, besides its traits.
    StageSetting {
        Name "name" NAME,
        About "about" ABOUT,
        Picture "picture" PICTURE,
        Was "was" WAS,
        Form "form" FORM,
        Plural "plural" PLURAL,
        Pronouns "pronouns" GENDER,
        At "at" "`at X, Y` is the stage's position. Distance is travel time in minutes.",
        Capacity "capacity" "`capacity N` is how many actors fit.",
        DoorOpen "door_open" "`door_open false` lets nobody come or go.",
        Exit "exit" "`exit DIRECTION STAGE` is a way out, in one direction only.",
    }
}

items! {
    /// The items of a prop, besides its traits.
    PropSetting {
        Name "name" NAME,
        About "about" ABOUT,
        Picture "picture" PICTURE,
        Was "was" WAS,
        Form "form" FORM,
        Plural "plural" PLURAL,
        Pronouns "pronouns" GENDER,
        Location "location" LOCATION,
        Owner "owner" "`owner ACTOR` is whose the prop is.",
        Carried "carried" "The prop goes wherever its owner does.",
        Visible "visible" "`visible false` hides the prop from those on its stage.",
        InPlay "in_play" "`in_play false` keeps the prop out of the story.",
    }
}

items! {
    /// The items of a trait, a mood or a relation.
    QualitySetting {
        Name "name" NAME,
        About "about" ABOUT,
    }
}

items! {
    /// A test's items that are only a word and its values.
    TestSetting {
        Seed "seed" "`seed N` picks the story, or the first of them.",
        Protagonist "protagonist" "`protagonist NAME` says whom to play, in a world that offers a choice.",
        Player "player" "`player random` or `player auto` says who stands in for the player.",
        Minutes "minutes" "`minutes N` cuts each story off there.",
        Uses "uses" "`uses every verb` claims that each verb happens in some story.",
    }
}

items! {
    /// A test's steps and claims, but for `do`.
    TestItem {
        Choose "choose" "`choose VERB(…)` or `choose \"label\"` picks from the player's menu.",
        Play "play" "`play N`, `play until …` and `play to the end` move the story on.",
        Expect "expect" "`expect CONDITION` must hold at this step.",
        Always "always" "`always CONDITION` must hold of every story.",
        Never "never" "`never CONDITION` must hold of no story.",
        Sometimes "sometimes" "`sometimes CONDITION` must hold of some story.",
        Odds "odds" "`odds CONDITION between LOW and HIGH` bounds the share of stories of which it holds.",
    }
}
