//! Turns version 1 of the format, which went by position within many entries, into the present one.
//! Nothing else knows of version 1.

use serde_json::Value as Json;

/// Where to look, with `*` for each entry of a list; and the names of what is listed there.
/// Each is named before anything inside it is.
const NAMES: &[(&str, &[&str])] = &[
    ("verbs.*", &["name", "sockets", "roles"]),
    ("shared.*.does", DEED),
    ("shared.*.does_not", DEED),
    ("shared.*.lie", &["inventor", "sentence", "told"]),
    ("qualities.*.truth.*", CELL),
    ("qualities.*.perceived.*", CELL),
    ("qualities.*.confidence.*", CELL),
    ("qualities.*.nested.*", CELL),
    ("pages.*", &["minute", "deed", "stage", "cause", "audience", "hijacked"]),
    ("pages.*.deed", DEED),
    ("hearings.*", &["actor", "event", "source", "belief", "pages_then"]),
    ("promises.*.standing.settled", &["kept", "cause"]),
    ("promises.*.standing.untold", &["kept", "cause", "page"]),
    ("players.*.storybook.*", &["page", "minute", "stage", "subject", "expression", "text"]),
    ("players.*.replies.*.site.role", ROLE),
    ("flow.action", &["plan", "stage", "notified", "progress"]),
    ("flow.action.progress.prevented", &["blocker", "reason"]),
    ("flow.tellings.*", &["event", "hearer", "teller", "cause"]),
    ("flow.decision.*.prevent", &["reason", "answer"]),
    ("flow.decision.*.options", &["occasion", "offers", "picks"]),
    ("flow.decision.*.options.occasion.reaction", &["hijacks", "urgent"]),
    ("flow.decision.*.options.offers.*.site.role", ROLE),
    ("flow.decision.*.options.picks.*.option", &["offer", "aim", "ordinal", "sentence"]),
    ("flow.decision.*.options.picks.*.option.sentence", DEED),
    ("schedule.standard.next.picked", &["actor", "menus"]),
    ("schedule.standard.next.acted", &["actor", "menus", "verb", "pages"]),
];

const PLANS: [&str; 3] = ["actors.*.plans.*", "flow.action.plan", "schedule.standard.agenda.*"];
const DEED: &[&str] = &["subject", "verb", "words"];
const CELL: &[&str] = &["parties", "of", "value", "written"];
const ROLE: &[&str] = &["verb", "role"];

pub(super) fn upgrade(mut story: Json) -> Json {
    for (path, names) in NAMES {
        name(&mut story, path, names);
    }
    for plan in PLANS {
        name(&mut story, &format!("{plan}.deed"), DEED);
        name(&mut story, &format!("{plan}.errand.arrival"), &["from", "journey"]);
    }
    if let Some(fields) = story.as_object_mut()
        && let Some(dice) = fields.remove("whim")
    {
        fields.insert("players_dice".to_owned(), dice);
    }
    story
}

/// Makes an object of each list at a path. What is not as version 1 had it is left for the reader to refuse.
fn name(json: &mut Json, path: &str, names: &[&str]) {
    match (path.split_once('.').unwrap_or((path, "")), &mut *json) {
        (("", _), Json::Array(values)) if values.len() == names.len() => {
            *json = Json::Object(names.iter().map(|&name| name.to_owned()).zip(std::mem::take(values)).collect());
        }
        (("*", rest), Json::Array(entries)) => entries.iter_mut().for_each(|entry| name(entry, rest, names)),
        ((key, rest), Json::Object(fields)) => {
            fields.get_mut(key).into_iter().for_each(|field| name(field, rest, names))
        }
        _ => {}
    }
}
