//! Identifiers for the things that Storytron knows by free-form labels.

use indexmap::{IndexMap, IndexSet};

use crate::sappho::Kind;
use crate::stw::{FIXED_TRAITS, MOODS, QUANTIFIERS, Storyworld};

/// Words that the language gives a meaning, and that would therefore confuse as a name even where it allows them.
const LANGUAGE: &str = "true false none not if then else and or otherwise where by when because in is exists matches \
    keeps breaks does any all count sum best first last each choose invent ask_for anyone nothing nobody perform end \
    do me subject object indirect event here now protagonist plan viewer teller ended ending settled Fate Nowhere \
    actors cast props stages verbs traits prop_traits stage_traits moods quantifiers history blend abs min max floor \
    random chance unsigned distance power bound unbound played number bnumber bool text actor prop stage thing verb \
    trait prop_trait stage_trait mood quantifier sentence direction north northeast east southeast south southwest \
    west northwest up down inside outside anything prevent proceed the_end";

/// The `classic` library's functions.
pub(crate) const LIBRARY: &str = "unipolar bipolar sum3 sum4 mixed_quotient blend3 blend4 weighted3 weighted4 \
    blend_bothily pick_upper_if one_if truncate required score_if scaler share suitability nearness scale_down \
    story_minute story_hour story_day event_count total_actors total_stages total_verbs actors_on if_active if_in_play \
    if_open recent perceived_weight greatest_confidence least_confidence adjust_perception set_story_over \
    set_clock_alarm set_meeting_alarm set_prop_alarm set_stage_alarm grade3 grade5 grade7 grade9 grade11";

/// What an actor, prop, stage or event has by a dot or as an item, without any declaration.
const MEMBERS: &str = "name about picture male pronouns location active unconscious dont_move_me spying_on target_stage \
    occupied_until weight accordance perceives perceived confidence esteem knows unaware_of override was at capacity \
    door_open exit owner carried visible in_play x y memories heard belief source promises worth they them their \
    themself possessive minute page cause causes importance hijacked happened inventor negated hidden Familiarity \
    Debt_Grace Stranger_Kin Unwelcoming_Homey Spying_until Stage_owner On_the_phone_with Cast_number";

/// A set of identifiers that hands out new ones.
#[derive(Clone, Default)]
pub(crate) struct Namespace {
    taken: IndexSet<String>,
    /// The last number tried after each stem, so that many equal labels cost no more than many different ones.
    numbered: IndexMap<String, usize>,
}

impl Namespace {
    pub(crate) fn has(&self, name: &str) -> bool {
        self.taken.contains(name)
    }

    pub(crate) fn reserve(&mut self, name: &str) {
        self.taken.insert(name.to_owned());
    }

    /// An identifier like `label`. The word for what it is completes one that is empty or taken.
    pub(crate) fn claim(&mut self, label: &str, what: &str) -> String {
        let plain = identifier(label, what);
        let mut name = plain.clone();
        if self.has(&name) && !what.is_empty() && !plain.ends_with(what) {
            name = format!("{plain}_{what}");
        }
        while self.has(&name) {
            let number = self.numbered.entry(plain.clone()).or_insert(1);
            *number += 1;
            name = format!("{plain}_{number}");
        }
        self.taken.insert(name.clone());
        name
    }
}

/// The label's words, joined by underscores.
pub(crate) fn identifier(label: &str, what: &str) -> String {
    let label = label.replace(['\'', '’'], "");
    let words = label.split(|c| c == '_' || !unicode_ident::is_xid_continue(c)).filter(|word| !word.is_empty());
    let mut words: Vec<&str> = words.collect();
    if !words.first().is_some_and(|first| first.starts_with(unicode_ident::is_xid_start)) {
        words.insert(0, if what.is_empty() { "unnamed" } else { what });
    }
    words.join("_")
}

/// `dirObject`, `DirObject` and `Dir object` as `dir_object`.
pub(crate) fn snake_case(label: &str) -> String {
    let mut snake = String::new();
    let mut after_small = false;
    for letter in label.chars() {
        if after_small && (letter.is_uppercase() || letter.is_numeric()) {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
        after_small = letter.is_lowercase();
    }
    snake
}

pub(crate) fn is_language_word(word: &str) -> bool {
    LANGUAGE.split(' ').any(|known| known == word)
}

pub(crate) fn is_member(word: &str) -> bool {
    MEMBERS.split(' ').any(|known| known == word)
}

/// The identifiers of a world's words.
pub(crate) struct Names {
    /// Everything at the top level. Traits are here too, since a bare trait name is a value.
    pub top: Namespace,
    words: [Vec<String>; Kind::WORDS.len()],
    text_traits: [Vec<String>; 3],
    /// The low and high poles of each trait or mood that can go by them.
    poles: IndexMap<String, (String, String)>,
}

impl Names {
    pub(crate) fn new(world: &Storyworld) -> Self {
        let mut top = Namespace::default();
        top.taken.extend(LANGUAGE.split(' ').chain(LIBRARY.split(' ')).map(str::to_owned));
        let mut words: [Vec<String>; Kind::WORDS.len()] = Default::default();
        let built_in: [(Kind, &[&str]); 5] = [
            (Kind::Actor, &["Fate"]),
            (Kind::Stage, &["Nowhere"]),
            (Kind::ActorTrait, &FIXED_TRAITS),
            (Kind::MoodTrait, &MOODS),
            (Kind::Quantifier, &QUANTIFIERS),
        ];
        for (kind, labels) in built_in {
            words[kind as usize] = labels.iter().map(|label| identifier(label, "")).collect();
            top.taken.extend(words[kind as usize].iter().cloned());
        }
        let mut claim = |label: &str, what: &str| match what == "trait" && is_member(&identifier(label, what)) {
            true => top.claim(&format!("{label} trait"), what),
            false => top.claim(label, what),
        };
        for kind in Kind::WORDS {
            let what = if kind.keyword().ends_with("trait") { "trait" } else { kind.keyword() };
            let named = &mut words[kind as usize];
            named.extend(world.labels.of(kind)[named.len()..].iter().map(|label| claim(label, what)));
        }
        let text_traits = world
            .sorts
            .each_ref()
            .map(|sort| sort.text_traits.iter().map(|each| claim(&each.label, "trait")).collect());
        let mut names = Self { top, words, text_traits, poles: IndexMap::new() };
        names.find_poles();
        names
    }

    fn find_poles(&mut self) {
        let kinds = [Kind::ActorTrait, Kind::PropTrait, Kind::StageTrait, Kind::MoodTrait];
        let numeric = || kinds.iter().flat_map(|kind| &self.words[*kind as usize]).map(String::as_str);
        let others = self.text_traits.iter().flatten().map(String::as_str).chain(MEMBERS.split(' '));
        let parts: Vec<&str> = numeric().chain(others).flat_map(|name| name.split('_')).collect();
        let stands_alone = |pole: &str| {
            pole.starts_with(char::is_uppercase) && parts.iter().filter(|part| **part == pole).count() == 1
        };
        self.poles = numeric()
            .filter_map(|name| Some((name, name.split_once('_')?)))
            .filter(|(_, (low, high))| stands_alone(low) && stands_alone(high))
            .map(|(name, (low, high))| (name.to_owned(), (low.to_owned(), high.to_owned())))
            .collect();
    }

    pub(crate) fn word(&self, kind: Kind, index: usize) -> &str {
        &self.words[kind as usize][index]
    }

    pub(crate) fn text_trait(&self, owner: Kind, index: usize) -> &str {
        &self.text_traits[owner as usize][index]
    }

    /// How a trait or mood reads after a dot: `Honest` for `False_Honest`.
    pub(crate) fn quality(&self, kind: Kind, index: usize) -> &str {
        let name = self.word(kind, index);
        self.poles.get(name).map_or(name, |(_, high)| high)
    }

    /// `False` for `Honest`, and the other way round.
    pub(crate) fn opposite(&self, pole: &str) -> Option<&str> {
        let other = |(low, high): &(String, String)| [high, low].iter().position(|each| *each == pole);
        self.poles.values().find_map(|pair| Some([pair.0.as_str(), pair.1.as_str()][other(pair)?]))
    }
}
