//! Writes verbs, roles, options, initiatives and scenes.

use super::{Generator, Signature, TYPES, Ty, heading};

const HEADER: &[(usize, &str)] = &[
    (30, "tags loud"),
    (30, "prepare #period"),
    (50, "takes #minutes"),
    (60, "expires #period"),
    (25, "cooldown #period"),
    (30, "importance #bnumber"),
    (20, "hijackable"),
    (15, "expression \"grim\""),
    (10, "notify #stage"),
    (12, "abort when $bool"),
];

/// Each with its sockets that have a name of their own.
const SYSTEM_VERBS: &[(&str, &[(&str, Ty)])] = &[
    ("once_upon_a_time", &[]),
    ("the_end", &[]),
    ("time_alarm", &[("who", "actor")]),
    ("meeting_alarm", &[("who", "actor"), ("whom", "actor")]),
    ("prop_alarm", &[("who", "actor"), ("what", "prop")]),
    ("stage_alarm", &[("who", "actor"), ("place", "stage")]),
    ("depart_for", &[("destination", "stage")]),
    ("arrive_at", &[("destination", "stage")]),
    ("prevent", &[("whom", "actor"), ("attempt", "verb"), ("reason", "text")]),
    ("promise_kept", &[("who", "actor"), ("terms", "sentence")]),
    ("promise_broken", &[("who", "actor"), ("terms", "sentence")]),
];

type Sockets = &'static [(&'static str, Ty)];

/// What a classic world declares for itself, with the labels that its rules know them by.
const CLASSIC_VERBS: &[(&str, &str, Sockets)] = &[
    ("opening", "opening", &[("whom", "actor")]),
    ("depart_for", "depart for", &[("destination", "stage"), ("origin", "stage")]),
    ("arrive_at", "arrive at", &[("destination", "stage"), ("origin", "stage")]),
    ("penultimate", "penultimate verb", &[("whom", "actor")]),
    ("clock_alarm", "ClockAlarm", &[("whom", "actor")]),
    ("meeting_alarm", "MeetingAlarm", &[("who", "actor"), ("whom", "actor")]),
];

const ME: &[(&str, Ty)] = &[("me", "actor"), ("me", "actor")];
const VIEWER: &[(&str, Ty)] = &[("viewer", "actor")];
const PLAN: &[(&str, Ty)] = &[("plan", "sentence")];

fn borrowed(sockets: &[(String, Ty)]) -> Vec<(&str, Ty)> {
    sockets.iter().map(|(name, ty)| (name.as_str(), *ty)).collect()
}

impl Generator {
    pub(super) fn name_verbs(&mut self) {
        for number in 0..5 + self.dice.below(3) {
            // A name goes with one type, but for a few whose type differs from world to world.
            let socket = |at| match self.dice.pick(TYPES) {
                _ if at == 0 && (number == 0 || self.dice.percent(60)) => ("whom".to_owned(), "actor"),
                ty if self.dice.percent(30) => (format!("own{number}_{at}"), ty),
                ty => (format!("{ty}{at}"), ty),
            };
            let parameters = (0..[1, 2, 0, 1, 2, 3, 1][number]).map(socket).collect();
            self.verbs.push(Signature { name: format!("act{number}"), parameters, result: None });
        }
    }

    fn in_event<T>(&mut self, sockets: &[(&str, Ty)], write: impl FnOnce(&mut Self) -> T) -> T {
        self.with(&[&[("subject", "actor"), ("event", "event"), ("here", "stage")], sockets].concat(), write)
    }

    pub(super) fn verbs(&mut self) -> Vec<String> {
        let mut parts: Vec<String> = self.verbs.clone().iter().map(|verb| self.verb(verb)).collect();
        parts.push("on act0 { tags loud }".to_owned());
        let shared = self.in_event(&[], |this| this.with(ME, |this| (this.reaction(), this.option())));
        parts.push(format!("role onlooker {}\noptions usual {{ {} }}", shared.0, shared.1));
        parts.push(format!("on loud {{ {} }}", self.in_event(&[], |this| this.fill("do $block", 1))));
        let leaning = |this: &mut Self| this.with(&[ME, PLAN].concat(), |this| this.inclinations("inclination"));
        parts.push(format!("on anything {{\n{}}}\non act1 {{\n{}}}", leaning(self), leaning(self)));
        if self.classic {
            for (name, label, sockets) in CLASSIC_VERBS {
                let own: Vec<_> = sockets.iter().map(|&(name, ty)| (name.to_owned(), ty)).collect();
                let travel = "role traveller when me == subject { option arrive_at(destination, origin) }\n";
                let first = if *name == "depart_for" { travel } else { "audience everybody\n" };
                parts.push(format!(
                    "verb {name}{} {{\nname \"{label}\"\n{first}{}}}",
                    heading(&own),
                    self.scripts(sockets)
                ));
            }
            return parts;
        }
        for (name, sockets) in SYSTEM_VERBS {
            if self.dice.percent(60) {
                parts.push(format!("on {name} {{\n{}}}", self.scripts(sockets)));
            }
        }
        parts.push(format!("plotpoint dawn at {} {{\n{}}}", self.dice.below(4), self.scripts(&[])));
        parts.push(format!("plotpoint bell every {} {{\n{}}}", 3 + self.dice.below(9), self.scripts(&[])));
        parts.extend((0..2).map(|number| self.initiative(number)));
        parts.push(self.scene());
        let text = self.in_event(&[], Self::text);
        parts.push(format!("ending \"{}\" {{\n{text}}}", self.dice.pick(&["sudden", "time limit", "stalled"])));
        parts
    }

    fn verb(&mut self, verb: &Signature) -> String {
        let sockets = borrowed(&verb.parameters);
        let mut items = self.in_event(&sockets, |this| {
            let weighs = std::mem::replace(&mut this.may_weigh, false);
            let worth = this.with(ME, |this| this.inclinations("worth"));
            this.may_weigh = weighs;
            let choice = this.with(ME, |this| this.some(&[(50, "choice $template")]));
            worth + &choice + &this.some(HEADER) + &this.some(&[(50, "report \"{subject} did that to {$actor}\"")])
        });
        let mut audiences = vec!["stage"; 6];
        audiences.extend(["everybody", "everybody", "within 3", "mental_state", "under_the_hood"]);
        let mut conditions = vec!["", "", "", "", "present nobody", "present nobody", "alone", "witnessed"];
        if sockets.contains(&("whom", "actor")) {
            audiences.extend(["cheek_by_jowl", "only whom"]);
            conditions.extend(["absent whom", "occupies whom"]);
        }
        items += &format!("audience {}\n{}\n", self.dice.pick(&audiences), self.dice.pick(&conditions));
        format!("verb {}{} {{\n{items}{}}}", verb.name, heading(&verb.parameters), self.scripts(&sockets))
    }

    /// What any verb can have: text, notices, consequences and roles.
    fn scripts(&mut self, sockets: &[(&str, Ty)]) -> String {
        self.in_event(sockets, |this| {
            let objections: &[_] = match this.pure_objections {
                true => &[(40, "before when chance(0.2) { if $bool { prevent $text } }")],
                false => &[
                    (25, "before when chance(0.2) { prevent $text }"),
                    (15, "before $block\nbefore when chance(0.1) { prevent }"),
                ],
            };
            let notices = this.with(ME, |this| {
                this.some(objections) + &this.some(&[(15, "during $block"), (15, "after when $bool $block")])
            });
            let told = sockets.iter().find(|(_, ty)| *ty == "event").map_or(String::new(), |(news, _)| {
                format!("do {{ for hearer in here.actors {{ reveal {news} to hearer from subject }} }}\n")
            });
            let roles = this.with(ME, |this| this.repeat(1, 3, Self::role) + &this.some(&[(30, "include onlooker")]));
            this.text() + &notices + &told + &this.some(&[(70, "do $block")]) + &roles
        })
    }

    fn text(&mut self) -> String {
        self.with(VIEWER, |this| {
            this.some(&[
                (100, "text $template"),
                (40, "say $template tags aside"),
                (30, "text $template when $bool"),
                (5, "text none when $bool"),
            ])
        })
    }

    pub(super) fn overrides(&mut self) -> String {
        let verb = self.dice.pick(&self.verbs);
        let items = self.in_event(&borrowed(&verb.parameters), |this| {
            let choice = this.with(ME, |this| this.some(&[(30, "choice $template")]));
            choice + &this.text() + &this.some(&[(30, "takes #minutes"), (60, "do { if $bool $block\nproceed }")])
        });
        format!("override {} {{\n{items}}}\n", verb.name)
    }

    fn role(&mut self) -> String {
        let sort = self.dice.pick(&["", "", "", "", "", "fate ", "any ", "hearsay ", "hearsay ", "urgent "]);
        let name = self.dice.pick(&["one", "other", "third"]);
        let teller: &[_] = if sort == "hearsay " { &[("teller", "actor")] } else { &[] };
        format!("{sort}role {name} {}", self.with(teller, Self::reaction))
    }

    fn reaction(&mut self) -> String {
        let when = self.dice.pick(&["when $bool ", "when me == $actor ", "when chance(0.4) ", "when me != subject "]);
        self.with(&[], |this| {
            let (when, statements) = (this.fill(when, 2), this.repeat(0, 2, |this| this.statement(1)));
            format!(
                "{when}{{\n{statements}{}{}}}",
                this.repeat(0, 3, Self::option),
                this.some(&[(15, "include usual")])
            )
        })
    }

    fn initiative(&mut self, number: usize) -> String {
        self.with(&[ME, &[("here", "stage")]].concat(), |this| {
            let heading = this.dice.pick(&["", "every #period", "when $bool"]);
            let (heading, lets) = (this.fill(heading, 2), this.repeat(0, 2, Self::naming));
            format!("initiative idea{number} {heading} {{\n{lets}{}}}", this.repeat(2, 3, Self::option))
        })
    }

    fn option(&mut self) -> String {
        let when = if self.dice.percent(25) { self.fill(" when $bool", 2) } else { String::new() };
        let aim = self.with(PLAN, |this| match this.dice.below(12) {
            0 => "nothing".to_owned(),
            1 => this.fill("perform (choose $x:sentences)", 1),
            2 => format!("perform me does {}", this.deed(100, |this, ty| this.choice(ty, 1))),
            3 => format!("depart_for({}{})", this.choice("stage", 1), if this.classic { ", here" } else { "" }),
            _ => this.deed(100, |this, ty| this.choice(ty, 2)),
        });
        let inclinations =
            self.with(if aim == "nothing" { &[] } else { PLAN }, |this| this.inclinations("inclination"));
        format!("option {aim}{when} {{\ninclination 0.4\n{inclinations}}}")
    }

    /// A word of an option, which a player may have a say in.
    fn choice(&mut self, ty: Ty, depth: usize) -> String {
        match ty {
            "text" if self.dice.percent(50) => self.fill("ask $template otherwise $text", 1),
            "event" | "sentence" if depth > 0 && self.dice.percent(50) => {
                let (subject, deed) = (self.choice("actor", 0), self.deed(100, |this, ty| this.choice(ty, depth - 1)));
                format!("{}({subject}) does {deed}", if ty == "event" { "invent " } else { "" })
            }
            _ if !ty.ends_with('s') && self.dice.percent(55) => {
                let form = self.dice.pick(&[
                    "choose $x:Ts by random()",
                    "choose $x:Ts where $bool",
                    "choose $x:Ts by $number",
                ]);
                // A player's menus multiply, and history can be long.
                let form = if ty == "event" { "choose $x:events where now - $it.minute < 2" } else { form };
                self.fill_for(form, ty, 1)
            }
            _ => self.word(ty, 1),
        }
    }

    fn inclinations(&mut self, word: &str) -> String {
        let reason = if word == "worth" { "" } else { " because $template" };
        self.some(&[
            (50, &format!("{word} $bnumber otherwise 0")),
            (25, &format!("{word} $bnumber when $bool{reason}")),
        ])
    }

    fn scene(&mut self) -> String {
        let (first, every) = (self.dice.pick(&self.actors), self.dice.pick(&["", "every 4"]));
        let cast = [(first, "actor"), ("rival", "actor")];
        let when = self.with(&cast, |this| this.fill("chance(0.5) or $bool", 1));
        let body = self.in_event(&cast, |this| this.text() + &this.with(ME, |this| this.replies(2)));
        format!("scene meeting with {first}, rival: choose c in actors by random() {every} when {when} {{\n{body}}}")
    }

    fn replies(&mut self, depth: usize) -> String {
        self.repeat(depth, 2, |this| {
            let (label, when) = (this.dice.pick(&["Yes", "No", "Ask {rival}"]), this.some(&[(20, " when $bool")]));
            let further = if depth > 0 { this.replies(depth - 1) } else { String::new() };
            let items = this.text() + &this.inclinations("inclination") + &this.some(&[(50, "do $block")]);
            format!("reply \"{label}\"{} {{\n{items}{further}}}", when.trim_end())
        })
    }
}
