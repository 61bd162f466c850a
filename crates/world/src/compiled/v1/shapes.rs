//! The types of version 1, in the order that their fields and variants were stored. This never changes.

use super::Shape::{self, BNumber, Bool, Byte, Enum, List, Number, Optional, Struct, Text, Tuple, Unit, Whole};

static ACTOR: Shape = Struct(&[("name", &NAME), ("background", &BACKGROUND), ("portraits", &List(&PORTRAIT)),
    ("kind", &Optional(&Whole)), ("male", &Bool), ("pronouns", &PRONOUNS), ("location", &Whole), ("active", &Bool),
    ("unconscious", &Bool), ("dont_move_me", &Bool), ("spying_on", &Whole), ("target_stage", &Whole),
    ("traits", &List(&TRAIT_VALUE)), ("relations", &List(&Tuple(&[&Whole, &ENTITY, &CONSTANT]))),
    ("weights", &List(&Tuple(&[&Whole, &BNumber]))), ("accordances", &List(&Tuple(&[&Whole, &BNumber]))),
    ("perceptions", &List(&PERCEPTION)), ("unaware_of", &List(&ENTITY))]);
static AIM: Shape = Enum(&[("Nothing", &Unit), ("Verb", &Whole), ("Perform", &EXPR)]);
static ARITHMETIC: Shape = Enum(&[("Add", &Unit), ("Subtract", &Unit), ("Multiply", &Unit), ("Divide", &Unit)]);
static AUDIENCE: Shape = Enum(&[("Stage", &Unit), ("Everybody", &Unit), ("CheekByJowl", &Unit), ("MentalState", &Unit),
    ("UnderTheHood", &Unit), ("FateAlone", &Unit), ("Within", &Whole), ("Only", &List(&Byte))]);
static BACKGROUND: Shape = Struct(&[("about", &Text), ("picture", &Optional(&Text))]);
static BINDING: Shape = Struct(&[("local", &Whole), ("name", &Text), ("ty", &TYPE)]);
static CAST_MEMBER: Shape = Enum(&[("Named", &EXPR), ("Chosen", &CHOOSE)]);
static CHOOSE: Shape = Struct(&[("socket", &Optional(&Byte)), ("prompt", &Text), ("binding", &BINDING), ("from", &EXPR),
    ("acceptable", &Optional(&EXPR)), ("desirable", &Optional(&EXPR)), ("spot", &SPOT)]);
static COLLECTION: Shape = Enum(&[("Actors", &Unit), ("Cast", &Unit), ("Props", &Unit), ("Stages", &Unit),
    ("Verbs", &Unit), ("Traits", &TRAIT_SORT), ("Words", &Whole), ("History", &Unit), ("ActorsOn", &Unit),
    ("PropsOn", &Unit), ("Memories", &Unit), ("Heard", &Unit), ("Promises", &Unit), ("Causes", &Unit)]);
static CONDITION: Shape = Struct(&[("test", &EXPR), ("spot", &SPOT)]);
static CONSTANT: Shape = Enum(&[("None", &Unit), ("Bool", &Bool), ("Number", &Number), ("BNumber", &BNumber),
    ("Text", &Text), ("Actor", &Whole), ("Prop", &Whole), ("PropThing", &Whole), ("Stage", &Whole), ("Verb", &Whole),
    ("Trait", &Whole), ("Word", &Tuple(&[&Whole, &Whole])), ("List", &Tuple(&[&TYPE, &List(&CONSTANT)]))]);
static DETAIL: Shape = Enum(&[("Minute", &Unit), ("Stage", &Unit), ("Page", &Unit), ("Cause", &Unit),
    ("Hijacked", &Unit), ("Happened", &Unit), ("Inventor", &Unit)]);
static DOES: Shape = Struct(&[("subject", &Optional(&EXPR)), ("negated", &Bool), ("verb", &Whole),
    ("words", &List(&Optional(&EXPR)))]);
static EFFECT: Shape = Enum(&[("Let", &Tuple(&[&BINDING, &EXPR])), ("Set", &Tuple(&[&PLACE, &List(&EXPR), &EXPR])),
    ("Adjust", &Tuple(&[&PLACE, &List(&EXPR), &EXPR])), ("If", &Tuple(&[&EXPR, &List(&STATEMENT), &List(&STATEMENT)])),
    ("For", &Struct(&[("local", &Whole), ("from", &EXPR), ("filter", &Optional(&EXPR)), ("body", &List(&STATEMENT))])),
    ("Call", &Tuple(&[&Whole, &List(&EXPR)])), ("Move", &Struct(&[("actor", &EXPR), ("stage", &EXPR)])),
    ("Reveal", &Struct(&[("ty", &TYPE), ("what", &EXPR), ("to", &EXPR), ("teller", &Optional(&EXPR))])),
    ("TimeAlarm", &Struct(&[("actor", &EXPR), ("minutes", &EXPR)])), ("MeetingAlarm", &Struct(&[("actor", &EXPR),
    ("ty", &TYPE), ("sought", &EXPR)])), ("Prevent", &Optional(&EXPR)), ("Proceed", &Unit), ("End", &Optional(&EXPR)),
    ("Promise", &Struct(&[("terms", &EXPR), ("to", &EXPR), ("within", &Optional(&EXPR))])), ("Release", &EXPR),
    ("Have", &EXPR), ("Cancel", &EXPR)]);
static ENDING_TEXT: Shape = Struct(&[("name", &Text), ("text", &List(&TEXT_LINE)), ("spot", &SPOT)]);
static ENTITY: Shape = Enum(&[("Actor", &Whole), ("Prop", &Whole), ("Stage", &Whole)]);
static EXPR: Shape = Enum(&[("Constant", &CONSTANT), ("Local", &Whole), ("Given", &GIVEN), ("Word", &Byte),
    ("Chosen", &Byte), ("Apply", &Tuple(&[&OP, &List(&EXPR)])), ("And", &List(&EXPR)), ("Or", &List(&EXPR)),
    ("If", &Tuple(&[&EXPR, &EXPR, &EXPR])), ("Otherwise", &Tuple(&[&EXPR, &EXPR])), ("Exists", &EXPR),
    ("Let", &Tuple(&[&Whole, &Tuple(&[&EXPR, &EXPR])])), ("Call", &Tuple(&[&Whole, &List(&EXPR)])), ("Query", &QUERY),
    ("Text", &List(&PIECE)), ("Sentence", &DOES)]);
static FILL: Shape = Enum(&[("Word", &Struct(&[("socket", &Byte), ("value", &EXPR), ("spot", &SPOT)])),
    ("Choose", &CHOOSE), ("Ask", &Struct(&[("socket", &Optional(&Byte)), ("binding", &BINDING),
    ("prompt", &List(&PIECE)), ("fallback", &EXPR), ("spot", &SPOT)]))]);
static FUNCTION: Shape = Struct(&[("name", &NAME), ("parameters", &List(&BINDING)), ("result", &TYPE),
    ("body", &EXPR)]);
static GIVEN: Shape = Enum(&[("Me", &Unit), ("Viewer", &Unit), ("Teller", &Unit), ("Event", &Unit), ("Subject", &Unit),
    ("Object", &Unit), ("Indirect", &Unit), ("Here", &Unit), ("Plan", &Unit), ("Now", &Unit), ("Settled", &Unit),
    ("Ended", &Unit), ("Ending", &Unit)]);
static HOLDER: Shape = Enum(&[("Actor", &Whole), ("Kind", &Whole)]);
static INCLINATION: Shape = Struct(&[("amount", &EXPR), ("when", &Optional(&EXPR)),
    ("because", &Optional(&List(&PIECE))), ("spot", &SPOT)]);
static INITIATIVE: Shape = Struct(&[("name", &NAME), ("every", &Whole), ("when", &Optional(&CONDITION)),
    ("statements", &List(&STATEMENT)), ("options", &List(&VERB_OPTION))]);
static KIND: Shape = Struct(&[("name", &NAME), ("parent", &Optional(&Whole))]);
static LENS: Shape = Enum(&[("Truth", &Unit), ("Perceived", &Unit), ("Confidence", &Unit), ("Nested", &Unit)]);
static NAME: Shape = Struct(&[("id", &Text), ("display", &Text), ("was", &List(&Text)), ("spot", &SPOT)]);
static NATURE: Shape = Enum(&[("Ordinary", &Unit), ("System", &SYSTEM_VERB), ("At", &Whole), ("Every", &Whole),
    ("Scene", &SCENE), ("Reply", &Unit)]);
static NOTICE_BLOCK: Shape = Struct(&[("when", &Optional(&CONDITION)), ("body", &List(&STATEMENT))]);
static OP: Shape = Enum(&[("Plain", &ARITHMETIC), ("Bounded", &ARITHMETIC), ("Remainder", &Unit), ("Power", &Unit),
    ("Negate", &Unit), ("Abs", &Unit), ("Min", &Unit), ("Max", &Unit), ("Floor", &Unit), ("Blend", &TYPE),
    ("Bound", &Unit), ("Unbound", &Unit), ("Unsigned", &Unit), ("AsNumber", &Unit), ("AsBNumber", &Unit),
    ("QuantifierValue", &Unit), ("QuantifierGrade", &Unit), ("Quantify", &Unit), ("Random", &Unit), ("Chance", &Unit),
    ("Not", &Unit), ("Equal", &TYPE), ("Compare", &Tuple(&[&ORDER, &TYPE])), ("In", &TYPE), ("List", &TYPE),
    ("Join", &Unit), ("Collection", &COLLECTION), ("PropAsThing", &Unit), ("PropsAsThings", &Unit),
    ("ThingAsActor", &Unit), ("ThingAsProp", &Unit), ("IsActor", &Unit), ("IsKind", &Whole), ("HasTag", &Whole),
    ("Read", &PLACE), ("Name", &TYPE), ("About", &TYPE), ("Weight", &Unit), ("Accordance", &Unit), ("Esteem", &Unit),
    ("Hidden", &Unit), ("Distance", &Unit), ("Exit", &Unit), ("Prepare", &Unit), ("Takes", &Unit),
    ("Importance", &Unit), ("Played", &Unit), ("OfEvent", &PART), ("OfSentence", &PART), ("Detail", &DETAIL),
    ("Negated", &Unit), ("KnowsEvent", &Unit), ("Source", &Unit), ("Worth", &Unit), ("SentenceOf", &Unit),
    ("Matches", &Unit), ("Keeps", &Unit), ("Breaks", &Unit), ("Pattern", &Unit), ("Invent", &Unit)]);
static ORDER: Shape = Enum(&[("Less", &Unit), ("AtMost", &Unit), ("Greater", &Unit), ("AtLeast", &Unit)]);
static OVERRIDE: Shape = Struct(&[("holder", &HOLDER), ("text", &List(&TEXT_LINE)),
    ("choice", &Optional(&List(&PIECE))), ("takes", &Optional(&Whole)), ("consequences", &List(&List(&STATEMENT)))]);
static PART: Shape = Enum(&[("Subject", &Unit), ("Verb", &Unit), ("Object", &Unit), ("Indirect", &Unit),
    ("Socket", &Whole)]);
static PERCEPTION: Shape = Struct(&[("of", &ENTITY), ("id", &Whole), ("key", &Whole), ("value", &Optional(&CONSTANT)),
    ("confidence", &Optional(&BNumber))]);
static PIECE: Shape = Enum(&[("Literal", &Text), ("Value", &Tuple(&[&TYPE, &EXPR])),
    ("Pronoun", &Tuple(&[&PRONOUN, &EXPR])), ("Agreement", &Struct(&[("plural", &Text), ("singular", &Text)])),
    ("If", &Tuple(&[&EXPR, &List(&PIECE), &List(&PIECE)]))]);
static PLACE: Shape = Enum(&[("Variable", &Whole), ("Quality", &Tuple(&[&LENS, &QUALITY])), ("Property", &PROPERTY),
    ("Knows", &TYPE), ("Belief", &Unit), ("Ended", &Unit)]);
static PORTRAIT: Shape = Struct(&[("mood", &Whole), ("high", &Bool), ("picture", &Text)]);
static PROCEDURE: Shape = Struct(&[("name", &NAME), ("parameters", &List(&BINDING)), ("body", &List(&STATEMENT))]);
static PRONOUN: Shape = Enum(&[("They", &Unit), ("Them", &Unit), ("Their", &Unit), ("Themself", &Unit),
    ("Possessive", &Unit)]);
static PRONOUNS: Shape = Enum(&[("He", &Unit), ("She", &Unit), ("They", &Unit), ("It", &Unit)]);
static PROP: Shape = Struct(&[("name", &NAME), ("background", &BACKGROUND), ("location", &Whole), ("owner", &Whole),
    ("carried", &Bool), ("visible", &Bool), ("in_play", &Bool), ("traits", &List(&TRAIT_VALUE))]);
static PROPERTY: Shape = Enum(&[("Male", &Unit), ("ActorLocation", &Unit), ("Active", &Unit), ("Unconscious", &Unit),
    ("DontMoveMe", &Unit), ("SpyingOn", &Unit), ("TargetStage", &Unit), ("OccupiedUntil", &Unit),
    ("PropLocation", &Unit), ("Owner", &Unit), ("Carried", &Unit), ("Visible", &Unit), ("InPlay", &Unit),
    ("DoorOpen", &Unit), ("Capacity", &Unit), ("X", &Unit), ("Y", &Unit)]);
static QUALITY: Shape = Enum(&[("Trait", &Whole), ("AnyTrait", &TRAIT_SORT), ("Relation", &Whole)]);
static QUERY: Shape = Struct(&[("kind", &QUERY_KIND), ("local", &Whole), ("from", &EXPR), ("filter", &Optional(&EXPR)),
    ("score", &Optional(&EXPR))]);
static QUERY_KIND: Shape = Enum(&[("Any", &Unit), ("All", &Unit), ("Count", &Unit), ("Sum", &Unit),
    ("BoundedSum", &Unit), ("Best", &Unit), ("First", &Unit), ("Last", &Unit), ("Each", &Unit)]);
static REACTORS: Shape = Enum(&[("Actors", &Unit), ("Fate", &Unit), ("Both", &Unit)]);
static RELATION: Shape = Struct(&[("name", &NAME), ("about", &Text), ("ty", &TYPE), ("hidden", &Bool),
    ("default", &CONSTANT)]);
static ROLE: Shape = Struct(&[("name", &NAME), ("open_to", &REACTORS), ("urgent", &Bool), ("hearsay", &Bool),
    ("when", &Optional(&CONDITION)), ("statements", &List(&STATEMENT)), ("options", &List(&VERB_OPTION))]);
pub(super) static RULES: Shape = Enum(&[("Standard", &Unit), ("Classic", &Unit)]);
static SCENE: Shape = Struct(&[("cast", &List(&CAST_MEMBER)), ("every", &Optional(&Whole)),
    ("when", &Optional(&CONDITION))]);
static SOCKET: Shape = Struct(&[("name", &NAME), ("shared_name", &Whole), ("ty", &TYPE)]);
static SPOT: Shape = Struct(&[("file", &Whole), ("line", &Whole), ("column", &Whole)]);
static STAGE: Shape = Struct(&[("name", &NAME), ("background", &BACKGROUND), ("x", &Number), ("y", &Number),
    ("capacity", &Optional(&Whole)), ("door_open", &Bool), ("exits", &List(&Tuple(&[&Whole, &Whole]))),
    ("traits", &List(&TRAIT_VALUE))]);
static STATEMENT: Shape = Struct(&[("effect", &EFFECT), ("spot", &SPOT)]);
pub(super) static STORYWORLD: Shape = Struct(&[("title", &Text), ("id", &Text), ("background", &BACKGROUND),
    ("style", &Optional(&Text)), ("protagonist", &Whole), ("rules", &RULES), ("open_turns", &Bool),
    ("time_limit", &Optional(&Whole)), ("idle_limit", &Whole), ("files", &List(&Text)), ("traits", &List(&TRAIT)),
    ("relations", &List(&RELATION)), ("variables", &List(&VARIABLE)), ("word_types", &List(&WORD_TYPE)),
    ("kinds", &List(&KIND)), ("tags", &List(&Text)), ("socket_names", &List(&Tuple(&[&Text, &TYPE]))),
    ("actors", &List(&ACTOR)), ("props", &List(&PROP)), ("stages", &List(&STAGE)), ("verbs", &List(&VERB)),
    ("initiatives", &List(&INITIATIVE)), ("endings", &List(&ENDING_TEXT)), ("functions", &List(&FUNCTION)),
    ("procedures", &List(&PROCEDURE))]);
static SYSTEM_VERB: Shape = Enum(&[("OnceUponATime", &Unit), ("TheEnd", &Unit), ("HourlyPlotpoint", &Unit),
    ("DailyPlotpoint", &Unit), ("TimeAlarm", &Unit), ("MeetingAlarm", &Unit), ("PropAlarm", &Unit),
    ("StageAlarm", &Unit), ("DepartFor", &Unit), ("ArriveAt", &Unit), ("Prevent", &Unit), ("PromiseKept", &Unit),
    ("PromiseBroken", &Unit)]);
static TEXT_LINE: Shape = Struct(&[("template", &Optional(&List(&PIECE))), ("when", &Optional(&EXPR)),
    ("spot", &SPOT)]);
static TRAIT: Shape = Struct(&[("name", &NAME), ("about", &Text), ("sort", &TRAIT_SORT), ("ty", &TYPE),
    ("key", &Optional(&Whole)), ("hidden", &Bool), ("default", &CONSTANT)]);
static TRAIT_SORT: Shape = Enum(&[("Actor", &Unit), ("Prop", &Unit), ("Stage", &Unit), ("Mood", &Unit)]);
static TRAIT_VALUE: Shape = Struct(&[("id", &Whole), ("key", &Whole), ("value", &CONSTANT)]);
static TYPE: Shape = Enum(&[("BNumber", &Unit), ("Number", &Unit), ("Bool", &Unit), ("Text", &Unit), ("Actor", &Unit),
    ("Prop", &Unit), ("Stage", &Unit), ("Thing", &Unit), ("Verb", &Unit), ("Trait", &TRAIT_SORT), ("Event", &Unit),
    ("Sentence", &Unit), ("Word", &Whole), ("List", &TYPE)]);
static VARIABLE: Shape = Struct(&[("name", &NAME), ("ty", &TYPE), ("initial", &CONSTANT)]);
static VERB: Shape = Struct(&[("name", &NAME), ("about", &Text), ("nature", &NATURE), ("from_library", &Bool),
    ("sockets", &List(&SOCKET)), ("tags", &List(&Whole)), ("expression", &Optional(&Text)), ("text", &List(&TEXT_LINE)),
    ("choice", &Optional(&List(&PIECE))), ("report", &Optional(&List(&PIECE))), ("prepare", &Whole), ("takes", &Whole),
    ("expires", &Optional(&Whole)), ("cooldown", &Whole), ("importance", &BNumber), ("hijackable", &Bool),
    ("occupies", &List(&Byte)), ("present", &List(&Byte)), ("absent", &List(&Byte)), ("alone", &Bool),
    ("witnessed", &Bool), ("audience", &AUDIENCE), ("notify", &List(&Whole)), ("abort", &List(&CONDITION)),
    ("before", &List(&NOTICE_BLOCK)), ("during", &List(&NOTICE_BLOCK)), ("consequences", &List(&List(&STATEMENT))),
    ("after", &List(&NOTICE_BLOCK)), ("roles", &List(&ROLE)), ("inclinations", &List(&INCLINATION)),
    ("worth", &List(&INCLINATION)), ("overrides", &List(&OVERRIDE)), ("replies", &List(&VERB_OPTION))]);
static VERB_OPTION: Shape = Struct(&[("aim", &AIM), ("when", &Optional(&CONDITION)), ("fills", &List(&FILL)),
    ("inclinations", &List(&INCLINATION)), ("spot", &SPOT)]);
static WORD_TYPE: Shape = Struct(&[("name", &NAME), ("members", &List(&NAME))]);
