//! Every word that a sitting adds to a world's own. No other module holds text for a player.

use dramaturg_engine::{Ending, Loss};

use crate::{SaveKind, Summary, Topic};

// Turns of phrase

/// What stands for a word that is still to be picked, where a front end has only text.
pub(crate) const BLANK: &str = "…";

/// A name such as "the forge", as a heading.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// In its two largest units: "1 hour and 5 minutes".
pub(crate) fn duration(minutes: u32) -> String {
    let units = [(minutes / 1440, "day"), (minutes / 60 % 24, "hour"), (minutes % 60, "minute")];
    let largest = units.into_iter().skip_while(|(count, _)| *count == 0).take(2).filter(|(count, _)| *count > 0);
    let parts: Vec<_> = largest.map(|(count, unit)| counted(count, unit)).collect();
    if parts.is_empty() { "less than a minute".to_owned() } else { listed(&parts) }
}

/// "5 minutes ago", or "just now".
pub fn ago(minutes: u32) -> String {
    if minutes == 0 { "just now".to_owned() } else { format!("{} ago", duration(minutes)) }
}

pub(crate) fn with_aside(words: &str, aside: Option<impl AsRef<str>>) -> String {
    aside.map_or(words.to_owned(), |aside| format!("{words} ({})", aside.as_ref()))
}

/// Short remarks, as one line.
pub(crate) fn remarks(remarks: impl IntoIterator<Item = String>) -> String {
    capitalised(&Vec::from_iter(remarks).join(", "))
}

/// The start of a passage, cut at a word.
pub(crate) fn excerpt(text: &str) -> String {
    let Some((end, _)) = text.char_indices().nth(140) else { return text.to_owned() };
    format!("{} …", text[..end].rsplit_once(char::is_whitespace).map_or(&text[..end], |(words, _)| words))
}

// Prompts

pub(crate) const CONFIRM: &str = "Is that right?";
pub(crate) const YES: &str = "Yes, do it";
pub(crate) const NO: &str = "No, change it";
pub(crate) const CONSENT: &str = "Yes";
pub(crate) const REFUSE: &str = "No";
pub(crate) const REST: &str = "You have had nothing to decide for a while.";
pub(crate) const GO_ON: &str = "Go on";
pub(crate) const WAIT_LONG: &str = "Wait until something happens";
pub(crate) const THE_END: &str = "The end";
pub(crate) const FAILED: &str = "The story cannot go on";

pub(crate) fn ending(Ending { reason, minute, .. }: &Ending, seed: u64) -> String {
    // These are the engine's identifiers. Any other is the name that the author gave the ending.
    let why = match reason.as_str() {
        "the end" | "event limit" => "The story is over".to_owned(),
        "time limit" => "Time has run out".to_owned(),
        "stalled" | "inactivity" => "Nothing more happens".to_owned(),
        name => format!("Your ending: {name}"),
    };
    format!("{why}. This was seed {seed}, and it lasted {}.", duration(*minute))
}

/// For a choice that gave nothing to read. `quiet` counts from the last passage, so that waiting twice
/// does not show the same screen twice.
pub(crate) fn lull(minutes: u32, quiet: u32) -> String {
    let gone = format!("{} {} by.", duration(minutes), if matches!(minutes, 1 | 60 | 1440) { "goes" } else { "go" });
    if quiet > minutes { format!("{gone} All has been quiet for {}.", duration(quiet)) } else { gone }
}

// Notes and refusals

pub(crate) const STALE: &str = "That was meant for an earlier menu, so nothing was done.";
pub(crate) const NO_MENU: &str = "There is no menu to choose from.";
pub(crate) const NO_SUCH_ENTRY: &str = "That is not on the menu.";
pub(crate) const NOT_TYPED: &str = "You are not being asked for your own words.";
pub(crate) const NO_WORD_TO_TAKE_BACK: &str = "This is the start of your reply.";
pub(crate) const NOTHING_TO_UNDO: &str = "There is no choice to undo.";
pub(crate) const UNDONE: &str = "Your last choice is undone.";
pub(crate) const NEW_STORY: &str = "A new story begins.";
pub(crate) const LEAVE_UNSAVED: &str = "Your latest choices could not be saved, and will be lost. Leave this story?";

pub(crate) fn losses(losses: &[Loss]) -> String {
    let losses: Vec<_> = losses.iter().map(Loss::to_string).collect();
    format!("The world has changed since this was saved: {}. The save is kept as it was.", losses.join("; "))
}

// Saves

pub(crate) fn replace_save(name: &str) -> String {
    format!("There is already a save called “{name}”. Replace it?")
}

pub(crate) fn name_too_long(most: usize) -> String {
    format!("A save's name may have at most {most} characters.")
}

pub(crate) fn made_up_name(minute: u32) -> String {
    format!("Minute {minute}")
}

pub(crate) const AUTOSAVE: &str = "Autosave";

pub(crate) fn save_detail(summary: &Summary, is_current: bool) -> String {
    let standing = match summary.kind {
        _ if is_current => Some("this story"),
        SaveKind::Undone => Some("left by an undo"),
        _ => summary.ended.then_some("finished"),
    };
    let parts = [
        standing.map(str::to_owned),
        summary.choices.map(|choices| counted(choices, "choice")),
        summary.seed.as_ref().map(|seed| format!("seed {seed}")),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

pub(crate) fn tidying_rule(few: u32, most: usize) -> String {
    format!(
        "Each story has its own autosave. Only scraps are tidied away: the newest {most} unfinished stories of under \
         {few} choices are kept, the newest {most} paths left by undoing under {few} choices, and the newest copy of a \
         save that you only looked at."
    )
}

// Where she is

pub(crate) const ON_THE_WAY: &str = "On the way";
pub(crate) const NOWHERE: &str = "Nowhere in particular";
pub(crate) const WITH_YOU: &str = "With you";
pub(crate) const ALSO_HERE: &str = "Also here";
pub(crate) const YOU_SEE: &str = "You see";
pub(crate) const WAYS_OUT: &str = "Ways out";
pub(crate) const YOU_CARRY: &str = "You carry";
pub(crate) const YOU_FEEL: &str = "You feel";

pub(crate) fn more(count: usize) -> String {
    format!("{count} more")
}

pub(crate) fn carried_by(holder: &str) -> String {
    format!("with {holder}")
}

// The notebook

pub(crate) const YOU: &str = "you";
pub(crate) const HERE: &str = "here";
pub(crate) const CARRIED_BY_YOU: &str = "with you";
pub(crate) const YOU_ARE: &str = "You are";
pub(crate) const YOUR_IMPRESSION: &str = "Your impression";
pub(crate) const YOUR_COUNT: &str = "By your count";
pub(crate) const NO_VIEWS: &str = "You have no view of anyone yet.";

pub(crate) fn topic_title(topic: Topic) -> &'static str {
    match topic {
        Topic::People => "People",
        Topic::Places => "Places",
        Topic::Things => "Things",
        Topic::Events => "Events",
        Topic::Rumours => "Rumours",
        Topic::Promises => "Promises",
    }
}

pub(crate) fn when_empty(topic: Topic) -> &'static str {
    match topic {
        Topic::People => "You know nobody yet.",
        Topic::Places => "You know of no place yet.",
        Topic::Things => "You know of no things yet.",
        Topic::Events => "You have seen nothing happen yet.",
        Topic::Rumours => "Nobody has told you any news yet.",
        Topic::Promises => "No promise binds you, and none is owed to you.",
    }
}

/// An impression, with as much doubt as her confidence in it calls for.
pub(crate) fn hedged(words: &str, confidence: f64) -> String {
    let hedge = match confidence {
        ..-0.3 => Some("a guess"),
        ..0.3 => Some("you think"),
        _ => None,
    };
    with_aside(words, hedge)
}

pub(crate) fn heard(source: &str, minutes_ago: u32, belief: f64) -> String {
    let credence = match belief {
        ..-0.7 => "You do not believe a word",
        ..-0.15 => "You doubt it",
        ..0.15 => "You do not know what to think",
        ..0.7 => "You believe it",
        _ => "You are sure of it",
    };
    format!("From {source}, {}. {credence}.", ago(minutes_ago))
}

pub(crate) fn open_promise(yours: bool, minutes_left: Option<u32>) -> String {
    let whose = if yours { "Yours to keep" } else { "Owed to you" };
    match minutes_left {
        None => format!("{whose}."),
        Some(0) => format!("{whose}, now."),
        Some(minutes) => format!("{whose}, within {}.", duration(minutes)),
    }
}

pub(crate) fn broken_promise(yours: bool) -> &'static str {
    if yours { "You did not keep it." } else { "It was not kept." }
}

/// The name of a trait or relation, with its two poles apart.
pub(crate) fn measure(name: &str) -> String {
    name.replacen('_', " – ", 1).replace('_', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_has_its_two_largest_units() {
        let worded = [0, 1, 65, 120, 1441, 3000].map(duration);
        assert_eq!(
            worded,
            ["less than a minute", "1 minute", "1 hour and 5 minutes", "2 hours", "1 day", "2 days and 2 hours"]
        );
    }

    #[test]
    fn an_excerpt_ends_at_a_word_or_else_at_a_letter() {
        assert_eq!(excerpt(&"word ".repeat(40)), format!("{}…", "word ".repeat(28)));
        assert_eq!(excerpt(&"宽".repeat(200)), format!("{} …", "宽".repeat(140)));
    }
}
