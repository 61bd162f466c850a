//! Fills the holes in forms.

use super::{Generator, Signature, TYPES, Ty, forms};

/// Every type that a hole can name, and the holes that are not types.
fn interned(name: &str) -> Ty {
    let lists = [
        "bnumbers",
        "bools",
        "stages",
        "verbs",
        "traits",
        "moods",
        "prop_traits",
        "stage_traits",
        "colours",
        "quantifiers",
        "directions",
        "minutes",
        "period",
    ];
    TYPES.iter().chain(&lists).find(|&&each| each == name).unwrap_or_else(|| panic!("no type `{name}`"))
}

fn list_of(ty: Ty) -> Ty {
    interned(&format!("{ty}s"))
}

impl Generator {
    pub(super) fn single_type(&mut self) -> Ty {
        let ty = self.dice.pick(TYPES);
        ty.strip_suffix('s').unwrap_or(ty)
    }

    pub(super) fn fill(&mut self, form: &str, depth: usize) -> String {
        let any = self.single_type();
        self.fill_for(form, any, depth)
    }

    pub(super) fn fill_for(&mut self, form: &str, any: Ty, depth: usize) -> String {
        let named = |name: &str| match name {
            "T" => any,
            "Ts" => list_of(any),
            name => interned(name),
        };
        self.with(&[], |this| {
            let (mut text, mut rest, mut it) = (String::new(), form, String::new());
            while let Some(start) = rest.find(['$', '#']) {
                let (before, hole) = rest.split_at(start);
                let length =
                    hole[1..].find(|c: char| !c.is_alphabetic() && !"_:".contains(c)).map_or(hole.len(), |at| at + 1);
                let (hole, after) = hole.split_at(length);
                text += before;
                text += &match hole.split_at(1) {
                    ("#", name) => this.literal(named(name)).unwrap(),
                    (_, "it") => it.clone(),
                    (_, "search") => {
                        let search = this.dice.pick(forms::SEARCHES).replace("$it", &it);
                        this.fill(&search, depth)
                    }
                    (_, "template") => this.template(depth),
                    (_, "does") => this.does(depth),
                    (_, "deed") => this.deed(100, |this, ty| this.word(ty, depth)),
                    (_, "block") => this.block(depth),
                    (_, name) => match name.strip_prefix("x:") {
                        Some(list) => {
                            let (list, from) = (named(list), this.expr(named(list), depth));
                            it = this.fresh("x");
                            this.scope.push((it.clone(), &list[..list.len() - 1]));
                            format!("{it} in {from}")
                        }
                        None => this.expr(named(name), depth),
                    },
                };
                rest = after;
            }
            text + rest
        })
    }

    pub(super) fn literal(&mut self, ty: Ty) -> Option<String> {
        Some(match ty {
            "actor" | "thing" if ty == "actor" || self.dice.percent(50) => self.dice.pick(&self.actors).to_owned(),
            "prop" | "thing" => self.dice.pick(&self.props).to_owned(),
            "stage" => self.dice.pick(&self.stages).to_owned(),
            "verb" => self.dice.pick(&self.verbs).name,
            "actors" | "props" | "things" | "numbers" | "texts" => {
                let member = &ty[..ty.len() - 1];
                format!("[{}, {}]", self.literal(member)?, self.literal(member)?)
            }
            _ if forms::literals(ty).is_empty() => return None,
            _ => self.dice.pick(forms::literals(ty)).to_owned(),
        })
    }

    /// An expression that has just this type wherever it stands, and binds like a name.
    pub(super) fn expr(&mut self, ty: Ty, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1).filter(|_| self.dice.percent(if ty == "actor" { 25 } else { 70 }))
        else {
            return self.leaf(ty);
        };
        let member = ty.strip_suffix('s');
        let functions: Vec<Signature> = self.routines.iter().filter(|each| each.result == Some(ty)).cloned().collect();
        let (forms, any) = match (self.dice.below(10), member) {
            (0, _) => (forms::GENERAL, ty),
            (1 | 2, Some(member)) => (forms::LISTS, member),
            (1, None) => (forms::FROM_LISTS, ty),
            (2 | 3, _) if !functions.is_empty() => {
                let function = self.dice.pick(&functions);
                return self.call(&function, depth);
            }
            (3 | 4, _) if !forms::places(ty).is_empty() => (forms::places(ty), ty),
            _ => (forms::operations(ty), self.single_type()),
        };
        let form = if forms.is_empty() { "" } else { self.dice.pick(forms) };
        if form.is_empty() || (form.contains("worth") && !self.may_weigh) {
            return self.leaf(ty);
        }
        format!("({})", self.fill_for(form, any, depth))
    }

    fn leaf(&mut self, ty: Ty) -> String {
        let names = |names: &[(String, Ty)]| -> Vec<String> {
            names.iter().filter(|(_, each)| *each == ty).map(|(name, _)| name.clone()).collect()
        };
        let collections = forms::COLLECTIONS.iter().filter(|(each, _)| *each == ty).map(|(_, name)| name.to_string());
        for (percent, names) in [(70, names(&self.scope)), (20, names(&self.variables)), (100, collections.collect())] {
            if !names.is_empty() && self.dice.percent(percent) {
                return self.dice.pick(&names);
            }
        }
        match ty {
            "bnumber" => self.fill("bnumber(#bnumber)", 0),
            "number" => self.fill("(now * 0 + #number)", 0),
            "thing" => self.fill("(if #bool then #actor else #prop)", 0),
            "things" => self.fill("[#prop, #actor]", 0),
            "event" => self.fill("(last $x:events)", 0),
            "sentence" => self.fill("(#actor does #verb)", 0),
            "actor" if self.dice.percent(3) => "(first fate in [Fate])".to_owned(),
            "stage" if self.dice.percent(3) => "Nowhere".to_owned(),
            "trait" | "mood" | "prop_trait" | "stage_trait" if self.dice.percent(50) => {
                self.fill_for("(last $x:Ts)", ty, 0)
            }
            _ if ty.ends_with('s') => self.fill_for("[$T]", &ty[..ty.len() - 1], 0),
            _ => self.literal(ty).unwrap(),
        }
    }

    /// An expression for a place that says which type it wants, and so takes bare literals too.
    pub(super) fn word(&mut self, ty: Ty, depth: usize) -> String {
        let literal = self.literal(ty).filter(|_| ty != "actor" && self.dice.percent(25));
        literal.unwrap_or_else(|| self.expr(ty, depth))
    }

    pub(super) fn call(&mut self, routine: &Signature, depth: usize) -> String {
        let arguments: Vec<String> = routine.parameters.iter().map(|(_, ty)| self.word(ty, depth)).collect();
        format!("{}({})", routine.name, arguments.join(", "))
    }

    /// A verb, with so many in a hundred of its sockets filled.
    pub(super) fn deed(&mut self, percent: usize, mut word: impl FnMut(&mut Self, Ty) -> String) -> String {
        let verb = self.dice.pick(&self.verbs);
        let mut words = Vec::new();
        for (name, ty) in &verb.parameters {
            if self.dice.percent(percent) {
                words.push(format!("{name}: {}", word(self, ty)));
            }
        }
        if words.is_empty() { verb.name } else { format!("{}({})", verb.name, words.join(", ")) }
    }

    fn does(&mut self, depth: usize) -> String {
        let subject = if self.dice.percent(10) { "anyone".to_owned() } else { self.expr("actor", depth) };
        let percent = self.dice.pick(&[30, 100]);
        let deed = self.deed(percent, |this, ty| {
            let is_pattern = ty == "event" && this.dice.percent(30);
            this.word(if is_pattern { "sentence" } else { ty }, depth)
        });
        format!("({subject} does {}{deed})", self.dice.pick(&["", "", "", "not "]))
    }

    pub(super) fn template(&mut self, depth: usize) -> String {
        let piece = |_| {
            let (piece, ty) = (self.dice.pick(forms::PIECES), self.dice.pick(TYPES));
            // A text that held texts could double each time that it is stored.
            self.fill_for(piece, if ty.starts_with("text") { "number" } else { ty }, depth.min(1))
        };
        let pieces: Vec<String> = (0..2).map(piece).collect();
        format!("\"{}\"", pieces.join(" "))
    }

    pub(super) fn block(&mut self, depth: usize) -> String {
        format!("{{\n{}}}", self.with(&[], |this| this.repeat(1, 3, |this| this.statement(depth))))
    }

    /// A `let` stays in scope.
    pub(super) fn statement(&mut self, depth: usize) -> String {
        let procedures: Vec<Signature> = self.routines.iter().filter(|each| each.result.is_none()).cloned().collect();
        let forms = match self.dice.below(14) {
            0 | 1 => return self.naming(),
            2..=6 => return self.change(),
            7 if depth > 0 => &["if $bool $block", "if $bool $block else $block", "for $x:Ts where $bool $block"],
            8 if self.has("me") => &["feel Happy $bnumber", "feel Calm 0.3"][..],
            9 if !procedures.is_empty() => {
                let procedure = self.dice.pick(&procedures);
                return self.call(&procedure, 2);
            }
            10 if !self.classic => forms::PROMISES,
            _ => forms::STATEMENTS,
        };
        let form = self.dice.pick(forms);
        self.fill(form, if form.contains("$block") { depth - 1 } else { 1 })
    }

    pub(super) fn naming(&mut self) -> String {
        let (name, ty) = (self.fresh("l"), self.dice.pick(TYPES));
        let value = self.expr(ty, 2);
        self.scope.push((name.clone(), ty));
        format!("let {name} = {value}")
    }

    fn change(&mut self) -> String {
        let (variable, ty) = self.dice.pick(&self.variables);
        let (place, ty) = if self.dice.percent(35) {
            (variable, ty)
        } else {
            let ty = self.dice.pick(&[
                "bnumber", "bnumber", "bnumber", "number", "bool", "actor", "stage", "text", "event", "actors",
            ]);
            let place = self.dice.pick(forms::places(ty));
            (self.fill(place, 1), ty)
        };
        match ty {
            // Or the story would soon have nobody left.
            "bool" if place.ends_with(".unconscious") => format!("set {place} = chance(0.3)"),
            "bool" if place.ends_with(".active") => format!("set {place} = chance(0.7)"),
            "number" | "bnumber" if self.dice.percent(50) => format!("adjust {place} by {}", self.word(ty, 2)),
            _ if self.dice.percent(4)
                && !place.ends_with(".x")
                && !place.ends_with(".y")
                && !["bool", "stage", "actor"].contains(&ty) =>
            {
                format!("set {place} = none")
            }
            _ => format!("set {place} = {}", self.word(ty, 3)),
        }
    }
}
