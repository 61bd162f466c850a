//! Writes a world's state, cast and routines.

use super::{Generator, Signature, TYPES, heading, spelt};

const STATE: &[&str] = &[
    "trait Timid_Bold hidden",
    "trait Plain_Fair = #bnumber",
    "trait Coins: number = 2",
    "trait Aura(colour): number hidden = 1",
    "trait Friend: actor hidden",
    "trait Motto: text",
    "mood Calm_Tense",
    "prop trait Cheap_Dear",
    "prop trait Fake_Real hidden",
    "stage trait Dark_Light",
    "stage trait Regulars: [actor]",
    "relation Liking hidden",
    "relation Owed: number = #minutes",
    "relation Grudge: event",
];

/// Each with how many in a hundred have it.
const ACTOR_ITEMS: &[(usize, &str)] = &[
    (50, "male false"),
    (10, "pronouns they"),
    (8, "active false"),
    (5, "unconscious"),
    (20, "dont_move_me"),
    (8, "spying_on #actor"),
    (20, "target_stage #stage"),
    (70, "Cool_Volatile 1"),
    (60, "Timid #bnumber"),
    (30, "Happy #bnumber"),
    (30, "Aura #colour #number"),
    (30, "Friend #actor"),
    (40, "Liking #actor #bnumber"),
    (60, "Familiarity #actor #bnumber"),
    (30, "Unwelcoming_Homey #stage #bnumber"),
    (30, "weight Timid_Bold #bnumber"),
    (30, "accordance Timid_Bold #bnumber"),
    (30, "perceives #actor.Bold #bnumber confidence #bnumber"),
    (20, "confidence #prop.Fake_Real #bnumber"),
    (40, "unaware_of #actor, #prop, #stage"),
];

const PROP_ITEMS: &[(usize, &str)] = &[
    (80, "location #stage"),
    (60, "owner #actor"),
    (20, "visible false"),
    (10, "in_play false"),
    (50, "Dear #bnumber"),
    (50, "Fake_Real #bnumber"),
];

const STAGE_ITEMS: &[(usize, &str)] = &[
    (60, "at #minutes, #minutes"),
    (15, "capacity 2"),
    (8, "door_open false"),
    (40, "about \"A place.\""),
    (40, "Light #bnumber"),
    (30, "Regulars #actors"),
];

impl Generator {
    pub(super) fn declarations(&mut self) -> Vec<String> {
        self.name_verbs();
        let rules = match self.classic {
            true => "rules classic\nidle_limit 30\n".to_owned(),
            false => self.some(&[(50, "turns open"), (50, "idle_limit 12")]),
        };
        let header = self.some(&[(100, "protagonist #actor"), (30, "time_limit 25")]);
        let mut colours = ["red", "green", "blue"];
        self.dice.shuffle(&mut colours);
        let mut parts = vec![
            format!("world \"Generated\" {{\n{header}{rules}}}"),
            format!("words colour {{ {} }}", colours.join(", ")),
        ];
        parts.extend(STATE.iter().map(|form| self.fill(form, 0)));
        for number in 0..10 {
            let (name, ty) = (format!("v{number}"), if number < 2 { "bnumber" } else { self.dice.pick(TYPES) });
            let initial = self.literal(ty).map_or(String::new(), |value| format!(" = {value}"));
            parts.push(format!("var {name}: {}{initial}", spelt(ty)));
            self.variables.push((name, ty));
        }
        let exits = if self.dice.percent(30) { 80 } else { 0 };
        for stage in self.stages.clone() {
            let items = self.some(STAGE_ITEMS) + &self.some(&[(exits, "exit north #stage"), (exits, "exit up #stage")]);
            parts.push(format!("stage {stage} {{\n{items}}}"));
        }
        for prop in self.props.clone() {
            let items =
                if self.dice.percent(30) { self.fill("owner #actor; carried", 0) } else { self.some(PROP_ITEMS) };
            parts.push(format!("prop {prop} {{\n{items}}}"));
        }
        parts.push(format!("kind Guard {{\nCoins 5\n{}}}", self.overrides()));
        parts.push(format!("kind Captain : Guard {{\n{}}}", self.overrides()));
        for actor in self.actors.clone() {
            let kind = self.dice.pick(&["", "", " : Guard", " : Captain"]);
            let stage = if self.dice.percent(70) { self.stages[0] } else { self.dice.pick(&self.stages) };
            parts.push(format!(
                "actor {actor}{kind} {{\nlocation {stage}\n{}{}}}",
                self.some(ACTOR_ITEMS),
                self.overrides()
            ));
        }
        parts
    }

    /// Each calls only those before it.
    pub(super) fn routines(&mut self) -> Vec<String> {
        let routine = |number| {
            let parameters: Vec<_> =
                (0..self.dice.below(4)).map(|at| (format!("p{at}"), self.dice.pick(TYPES))).collect();
            let result =
                (number < 6).then(|| self.dice.pick(&["bool", "bnumber", "number", "actor", "event", "actors"]));
            self.scope.clone_from(&parameters);
            let body = match result {
                Some(ty) => format!(": {} = {}", spelt(ty), self.word(ty, 2)),
                None => format!(" {}", self.block(1)),
            };
            let heading = if parameters.is_empty() { "()".to_owned() } else { heading(&parameters) };
            self.routines.push(Signature { name: format!("f{number}"), parameters, result });
            format!("fn f{number}{heading}{body}")
        };
        let routines = (0..9).map(routine).collect();
        self.scope.clear();
        self.may_weigh = true;
        routines
    }
}
