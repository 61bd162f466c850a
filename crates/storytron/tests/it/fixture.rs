//! Builds `.stw` files. Scripts are written as `Label(argument, …)`, with these short forms:
//! `0.5` is a BNumberConstant, `#5` a NumberConstant, `'text'` a TextConstant, `Actor:Ann` an ActorConstant (and so
//! for every kind), `$0` a parameter, `[Number]` stands for `(Number)` in a label, and `{…}` after a token is its note.

use std::fmt::Write;

use dramaturg_compiler::{Source, compile, render};
use dramaturg_world::Storyworld;

/// Three actors besides Fate, two stages, two props, a few traits, and the verb `begin`.
#[derive(Clone)]
pub(crate) struct Stw {
    version: &'static str,
    operators: String,
    verbs: Vec<Verb>,
    roles: Vec<String>,
    options: Vec<String>,
}

#[derive(Clone)]
struct Verb {
    label: String,
    sockets: Vec<(usize, String)>,
    body: String,
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

fn token(script: &str) -> (String, &str) {
    let script = script.trim_start();
    let length = match script.strip_prefix('\'') {
        Some(text) => text.find('\'').unwrap() + 2,
        None => script.find(['(', ')', ',', '{']).unwrap_or(script.len()),
    };
    let (word, mut rest) = (script[..length].trim(), &script[length..]);
    let constant = |kind: &str, value: &str| format!("Label=\"{kind}Constant\" Arg=\"{}\"", escaped(value));
    let attributes = match word.split_at(1) {
        ("'", text) => constant("Text", &text[..text.len() - 1]),
        ("#", number) => constant("Number", number),
        ("$", index) => format!("Parameter=\"true\" Arg=\"{index}\""),
        _ if word.parse::<f32>().is_ok() => constant("BNumber", word),
        _ if let Some((kind, label)) = word.split_once(':') => constant(kind, label),
        _ => format!("Label=\"{}\"", word.replace('[', "(").replace(']', ")")),
    };
    let mut xml = format!("<token {attributes}>");
    if rest.starts_with('(') {
        while !rest.starts_with(')') {
            let (argument, after) = token(&rest[1..]);
            xml += &argument;
            rest = after.trim_start();
        }
        rest = &rest[1..];
    }
    if let Some((note, after)) = rest.strip_prefix('{').and_then(|noted| noted.split_once('}')) {
        write!(xml, "<Description>{}</Description>", escaped(note)).unwrap();
        rest = after;
    }
    (xml + "</token>", rest)
}

fn script(element: &str, root: &str, text: &str) -> String {
    let text = if root.is_empty() { text.to_owned() } else { format!("{root}({text})") };
    format!("\n<{element}>{}</{element}>\n", token(&text).0)
}

fn attributes(values: &[(&str, &str)]) -> String {
    values.iter().map(|(name, value)| format!("<attribute Name=\"{name}\">{value}</attribute>\n")).collect()
}

fn actor(label: &str, female: &str, location: &str, rest: &[(&str, &str)]) -> String {
    let state = attributes(&[
        ("description", ""),
        ("active", "true"),
        ("female", female),
        ("dontMoveMe", "false"),
        ("unconscious", "false"),
        ("location", location),
        ("spyingOn", "Fate"),
        ("targetStage", "nowhere"),
        ("occupiedUntil", "0"),
        ("cBored", "0"),
        ("howLongToSpy", "0"),
    ]);
    format!("<actor Label=\"{label}\"><attributes>\n{state}{}</attributes></actor>\n", attributes(rest))
}

fn entities() -> String {
    let ann = [("Sad_Happy", "0.25"), ("Cool_Volatile", "0.5"), ("Mean_Kind", "0.5"), ("Mean_KindWeight", "0.75")];
    let actors = [
        actor("Fate", "true", "nowhere", &[]),
        actor("Ann", "true", "the quay", &[&ann[..], &[("accordMean_Kind", "0.25"), ("nickname", "Nan")]].concat()),
        actor(
            "Bob",
            "false",
            "the quay",
            &[("Mean_Kind", "-0.25"), ("Short_Tall", "0.75"), ("Mean_KindWeight", "0.5")],
        ),
        actor("Zoë", "true", "attic", &[("Mean_Kind", "0.75")]),
    ];
    let view =
        attributes(&[("pMean_Kind", "0.125"), ("cMean_Kind", "-0.5"), ("debt_Grace", "0.25"), ("stranger_Kin", "0.5")]);
    format!(
        r#"<outerTraits><attribute Label="Mean_Kind" visible="false"/><attribute Label="Short_Tall"/></outerTraits>
<propTraits><attribute Label="Cheap_Dear">What it would fetch.</attribute></propTraits>
<stageTraits><attribute Label="Dim_Bright"/></stageTraits>
<actorTextTraits><attribute Label="nickname"/></actorTextTraits>
<actorSet>{}</actorSet>
<pValueSet><pValues OfWhom="Fate"/><pValues OfWhom="Ann"><AboutWhom Label="Bob">{view}</AboutWhom></pValues></pValueSet>
<propSet>
<prop Label="ring"><description>Thin gold.</description><image>ring.png</image><carried>true</carried>
<visible>true</visible><inPlay>true</inPlay><owner>Ann</owner><location>the quay</location>
<attribute Name="Cheap_Dear">0.5</attribute></prop>
<prop Label="Bob's net"><description/><carried>false</carried><visible>false</visible><inPlay>true</inPlay>
<owner>Bob</owner><location>attic</location><knowsMe><ofWhom Label="Ann">false</ofWhom></knowsMe>
<attribute Name="Cheap_Dear">-0.25</attribute></prop>
</propSet>
<stageSet>
<stage Label="the quay"><description/><doorOpen>true</doorOpen><population>0</population><owner>Fate</owner>
<xCoord>0.0</xCoord><yCoord>0.0</yCoord><attribute Name="Dim_Bright">0.5</attribute></stage>
<stage Label="attic"><description/><doorOpen>true</doorOpen><population>0</population><owner>Bob</owner>
<xCoord>0.03125</xCoord><yCoord>-0.0625</yCoord>
<unwelcoming_Homey><ofWhom Label="Bob">0.75</ofWhom></unwelcoming_Homey>
<attribute Name="Dim_Bright">-0.75</attribute></stage>
</stageSet>"#,
        actors.concat()
    )
}

impl Stw {
    pub(crate) fn new() -> Self {
        Self { version: "0.939", operators: String::new(), verbs: vec![], roles: vec![], options: vec![] }
            .verb("begin", &[])
    }

    pub(crate) fn version(self, version: &'static str) -> Self {
        Self { version, ..self }
    }

    pub(crate) fn operator(mut self, label: &str, result: &str, parameters: &[(&str, &str)], body: &str) -> Self {
        let parameter = |(label, ty): &(&str, &str)| format!("<parameter Label=\"{label}\" Type=\"{ty}\"/>");
        let (parameters, body) =
            (parameters.iter().map(parameter).collect::<String>(), script("body", "Returned value", body));
        write!(
            self.operators,
            "<customOperator Label=\"{label}\" Type=\"{result}\">{parameters}{body}</customOperator>"
        )
        .unwrap();
        self
    }

    /// Adds a verb with these sockets, by index and type. What follows belongs to it.
    pub(crate) fn verb(mut self, label: &str, sockets: &[(usize, &str)]) -> Self {
        let sockets: Vec<(usize, String)> = sockets.iter().map(|(index, ty)| (*index, (*ty).to_owned())).collect();
        let socket = |(index, ty): &(usize, String)| {
            format!("<socket Index=\"{index}\" Type=\"{ty}\" Presence=\"NOT_REQUIRED\"/>\n")
        };
        self.verbs.push(Verb {
            label: label.to_owned(),
            body: [(0, "Subject".to_owned())].iter().chain(&sockets).map(socket).collect(),
            sockets,
        });
        self
    }

    /// Adds XML to the verb.
    pub(crate) fn with(mut self, xml: &str) -> Self {
        self.verbs.last_mut().unwrap().body += xml;
        self
    }

    pub(crate) fn text(self, index: usize, ty: &str, text: &str, suffix: &str) -> Self {
        let scripts = script("suffix", "WordsocketText", suffix) + &script("script", "WordsocketText", text);
        self.with(&format!("<socket Index=\"{index}\" Type=\"{ty}\" Presence=\"NOT_REQUIRED\">{scripts}</socket>"))
    }

    pub(crate) fn consequence(self, text: &str) -> Self {
        self.with(&script("script", "", text))
    }

    pub(crate) fn abort(self, text: &str) -> Self {
        self.with(&script("abort", "AbortIf", text))
    }

    /// Adds a role to the verb. The options that follow belong to it.
    pub(crate) fn role(mut self, label: &str, condition: &str, reactions: &[&str]) -> Self {
        let reactions: String = reactions.iter().map(|reaction| script("script", "", reaction)).collect();
        self.roles.push(script("assumeRoleIf", "AssumeRoleIf", condition) + &reactions);
        let index = self.roles.len() - 1;
        self.link_role(label, index)
    }

    pub(crate) fn link_role(self, label: &str, index: usize) -> Self {
        self.with(&format!("<rolelink Index=\"{index}\" Label=\"{label}\"/>"))
    }

    /// Adds an option, with an Acceptable and a Desirable script for each of its verb's sockets.
    pub(crate) fn option(mut self, verb: &str, acceptable: &str, desirable: &str, sockets: &[(&str, &str)]) -> Self {
        let mut xml = format!("<option Label=\"{verb}\">");
        xml += &(script("acceptable", "OptionAcceptable", acceptable) + &script("desirable", "Desirable", desirable));
        for (order, (words, score)) in sockets.iter().enumerate() {
            let scripts = script("script", &format!("Acceptable@{verb}@{order}@s"), words)
                + &script("script", "Desirable", score);
            write!(xml, "<socketSpecs Index=\"#{verb}#{order}#\">{scripts}</socketSpecs>").unwrap();
        }
        self.options.push(xml + "</option>");
        let index = self.options.len() - 1;
        self.link_option(index)
    }

    pub(crate) fn link_option(mut self, index: usize) -> Self {
        write!(self.roles.last_mut().unwrap(), "<optionlink Index=\"{index}\"/>").unwrap();
        self
    }

    pub(crate) fn xml(&self) -> String {
        // An option may be written before its verb, whose sockets are filled in here.
        let (mut options, mut verbs) = (self.options.concat(), String::new());
        for Verb { label, sockets, body } in &self.verbs {
            for (order, (index, ty)) in sockets.iter().enumerate() {
                options = options
                    .replace(&format!("@{label}@{order}@"), ty)
                    .replace(&format!("#{label}#{order}#"), &index.to_string());
            }
            write!(verbs, "<verb Label=\"{label}\" Witnesses=\"EVERYBODY_EVERYWHERE\">\n{body}</verb>\n").unwrap();
        }
        let roles: String = self.roles.iter().map(|role| format!("<role>{role}</role>\n")).collect();
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<dictionary inactivityTimeout=\"10\">\n\
             <dictionaryVersion Label=\"{}\"/>\n{}\n<customOperatorSet>{}</customOperatorSet>\n\
             <optionSet>{options}</optionSet>\n<roleSet>{roles}</roleSet>\n\
             <categorySet><category Label=\"Small Talk\">\n{verbs}</category></categorySet>\n</dictionary>\n",
            self.version,
            entities(),
            self.operators
        )
    }

    /// The compiled world, or else the compiler's errors.
    pub(crate) fn try_compile(&self) -> Result<Storyworld, String> {
        let files = dramaturg_storytron::translate(self.xml().as_bytes()).unwrap().files;
        let sources: Vec<Source> = files.into_iter().map(|(name, text)| Source { name, text }).collect();
        let mut compiled = compile(&sources, &|_| true);
        compiled.diagnostics.retain(|diagnostic| diagnostic.is_error());
        compiled.world.ok_or_else(|| render(&compiled.diagnostics, &sources, false))
    }

    /// All of its source, with each run of white space as one space.
    pub(crate) fn source(&self) -> String {
        let files = dramaturg_storytron::translate(self.xml().as_bytes()).unwrap().files;
        files.iter().flat_map(|(_, text)| text.split_whitespace()).collect::<Vec<_>>().join(" ")
    }
}

/// A small world with something of everything.
pub(crate) fn harbour() -> Stw {
    let scold = "BDifference(Fearful_Angry(ReactingActor){How cross am I?}, PMean_Kind(ReactingActor, ThisSubject){Do I like her?})";
    Stw::new()
        .operator("is dear", "Boolean", &[("theProp", "Prop")], "TopGreaterThanBottom[BNumber](Cheap_Dear($0), 0.25)")
        .consequence("SetScore(0.0{Start in the middle.})")
        .role("Fate", "AND(PermitFateToReact, AreSameActor(ReactingActor, Actor:Fate))", &[])
        .option("greet", "true", "0.0", &[("AllActorsWho(AreSameActor(Actor:Ann, CandidateActor))", "0.99")])
        .verb("greet", &[(2, "Actor")])
        .text(1, "Verb", "ConjugatedVerb(TheName)", "''")
        .text(2, "DirObject", "AccusativePronoun(ThisDirObject)", "'!'")
        .role("Guest", "AreSameActor(ThisDirObject, ReactingActor)", &["AdjustSad_Happy(-0.25)"])
        .option(
            "show off",
            "true",
            "Random",
            &[
                ("Actor2Group(Actor:Bob)", "0.0"),
                ("AllPropsWhich(is dear(CandidateProp))", "Cheap_Dear(CandidateProp)"),
                (
                    "AllQuantifiersWhich(NOT(QuantifierIsInterrogative(CandidateQuantifier)))",
                    "Suitability(CandidateQuantifier, Score)",
                ),
            ],
        )
        .verb("show off", &[(2, "Actor"), (3, "Prop"), (5, "Quantifier")])
        .with("<description>Wave something about.</description><timeToExecute>2</timeToExecute>")
        .text(
            5,
            "Quantifier",
            "CalculatedText3('shyly.', 'gladly.', 'proudly.', Quantifier2BNumber(This6Quantifier))",
            "''",
        )
        .abort("NOT(Carried(This4Prop))")
        .consequence("SetMean_Kind(ThisSubject, BSum(Mean_Kind(ThisSubject), -0.125))")
        .role(
            "Onlooker",
            "AreSameActor(ReactingActor, ThisDirObject)",
            &["AdjustPActorTrait(ActorTrait:Mean_Kind, ThisSubject, -0.5)"],
        )
        .option("greet", "true", scold, &[("AllActorsWho(AreSameActor(CandidateActor, ThisSubject))", "0.0")])
        .option("part", "true", "0.25", &[])
        .verb("part", &[])
        .consequence("SetStoryIsOver(true)")
}
